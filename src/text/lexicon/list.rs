use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Phrases;
use crate::text::Span;

/// Lower-case words or phrases, separated by commas. A final `*` stands for any ending.
///
/// Every method expects lower-case text (see [`crate::text::lang::lowercase`]). Look-up tables are built on first use.
pub struct WordList {
    languages: [&'static str; 3],
    words: OnceLock<FxHashSet<&'static str>>,
    phrases: OnceLock<Phrases<'static>>,
}

impl WordList {
    pub const fn new(en: &'static str, zh: &'static str, ru: &'static str) -> Self {
        Self { languages: [en, zh, ru], words: OnceLock::new(), phrases: OnceLock::new() }
    }

    pub fn entries(&self) -> impl Iterator<Item = &'static str> {
        self.languages.into_iter().flat_map(|list| list.split(',')).map(str::trim).filter(|entry| !entry.is_empty())
    }

    /// Whether `word` is exactly an entry.
    pub fn has(&self, word: &str) -> bool {
        self.words.get_or_init(|| self.entries().collect()).contains(word)
    }

    fn phrases(&self) -> &Phrases<'static> {
        self.phrases.get_or_init(|| Phrases::of_lists(&[self]))
    }

    /// Every entry that stands in `text` as whole words, in order.
    pub fn find_all(&self, text: &str) -> impl Iterator<Item = Span> + use<> {
        self.phrases().find_all(text).map(|(_, span)| span)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find_all(text).next().is_some()
    }

    /// The longest entry with which `text` begins.
    pub fn at_start(&self, text: &str) -> Option<Span> {
        self.phrases().at_start(text).map(|(_, span)| span)
    }

    /// The longest entry with which `text` ends.
    pub fn at_end(&self, text: &str) -> Option<Span> {
        let from = text.floor_char_boundary(text.len().saturating_sub(REACH));
        self.find_all(&text[from..]).map(|span| span.shifted(from)).filter(|span| span.end == text.len()).min()
    }
}

/// More bytes than any entry has.
const REACH: usize = 48;
