//! Word lists, as data: one file a topic, each list in every language.

pub mod citations;
pub mod claims;
pub mod grammar;
pub mod numbers;
pub mod pages;
pub mod quotes;
pub mod units;

mod list;
mod phrases;

pub use list::WordList;
pub use phrases::Phrases;
