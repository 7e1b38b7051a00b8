//! Word lists, as data: one file a topic, each list in every language.

pub mod citations;
pub mod claims;
pub mod grammar;
pub mod numbers;
pub mod pages;
pub mod quotes;
pub mod units;

mod list;

pub use list::{Phrases, WordList};
