//! factdesk holds a draft's quotes, numbers, claims, DOIs and links against evidence before it is published.
//!
//! The command line is the product, and its JSON report is the interface for programs. This library offers the
//! command itself ([`main`]), the types of that [`report`], and [`check`] for a draft held in memory.
//!
//! Data flows one way, and a module imports only from those before it: `config`, `text`, `draft`, `evidence`, `net`,
//! `report`, `checks`, `gate`, `output`, `run`, `cli`.

#![forbid(unsafe_code)]

pub mod report;

mod checks;
mod cli;
mod config;
mod draft;
mod evidence;
mod gate;
mod net;
mod output;
mod run;
mod text;

pub use cli::main;
pub use config::{Checker, Tier};
pub use run::memory::check;
#[doc(hidden)]
pub use run::memory::claim_features;
