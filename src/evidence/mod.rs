//! What drafts are held against: the texts of sources, the fact registry, and what servers and registries answered.

pub mod cache;
pub mod cross_check;
pub mod extract;
pub mod facts;
pub mod library;
pub mod liveness;
pub mod records;
pub mod source;
pub mod tiers;
pub mod work;

use crate::draft::Draft;
use facts::Facts;
use records::Records;
use source::{Held, Source};

/// The evidence for one draft.
pub struct Evidence<'a> {
    pub facts: &'a Facts,
    /// One for each of the draft's sources, in its order. Empty when no checker reads them.
    pub texts: Vec<Held>,
    pub records: Records,
    /// For a translation: its original, with the texts of that one's sources.
    pub original: Option<(Draft, Vec<Held>)>,
}

impl Evidence<'_> {
    pub fn text(&self, source: usize) -> Option<&Source> {
        self.texts.get(source)?.text()
    }
}
