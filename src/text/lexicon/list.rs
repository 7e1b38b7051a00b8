use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashSet;

use crate::text::Span;
use crate::text::lang::is_word_char;

/// Lower-case words or phrases, separated by commas. A final `*` stands for any ending.
///
/// Every method expects lower-case text (see [`crate::text::lang::lowercase`]). Look-up tables are built on first use.
pub struct WordList {
    languages: [&'static str; 3],
    words: OnceLock<FxHashSet<&'static str>>,
    phrases: OnceLock<Phrases>,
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

    /// Every entry that stands in `text` as whole words, in the order of their ends.
    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        self.phrases.get_or_init(|| Phrases::of_lists(&[self])).find_all(text).map(|(_, span)| span)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find_all(text).next().is_some()
    }

    /// The longest entry with which `text` begins.
    pub fn at_start(&self, text: &str) -> Option<Span> {
        self.find_all(&text[..text.ceil_char_boundary(REACH)]).filter(|span| span.start == 0).last()
    }

    /// The longest entry with which `text` ends.
    pub fn at_end(&self, text: &str) -> Option<Span> {
        let from = text.floor_char_boundary(text.len().saturating_sub(REACH));
        self.find_all(&text[from..]).map(|span| span.shifted(from)).filter(|span| span.end == text.len()).min()
    }
}

/// More bytes than any entry has.
const REACH: usize = 64;

/// Finds many phrases in one pass, as whole words where the script has spaces.
pub struct Phrases {
    automaton: AhoCorasick,
    /// For each pattern: its tag, and whether any ending may follow.
    patterns: Vec<(usize, bool)>,
}

impl Phrases {
    /// Each entry is tagged with the position of its list.
    pub fn of_lists(lists: &[&WordList]) -> Self {
        Self::new(lists.iter().enumerate().flat_map(|(tag, list)| list.entries().map(move |entry| (tag, entry))))
    }

    pub fn new<'a>(tagged: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let (mut texts, mut patterns) = (Vec::new(), Vec::new());
        for (tag, entry) in tagged {
            let text = entry.trim_end_matches('*');
            let curly = text.contains('\'').then(|| text.replace('\'', "’"));
            for spelling in curly.into_iter().chain([text.to_owned()]) {
                texts.push(spelling);
                patterns.push((tag, entry.ends_with('*')));
            }
        }
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false).build(texts);
        Self { automaton: automaton.expect("word lists are far below the automaton's size limit"), patterns }
    }

    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, Span)> + 'a {
        let splits_a_word = |at: usize| text[..at].ends_with(is_word_char) && text[at..].starts_with(is_word_char);
        self.automaton.find_overlapping_iter(text).filter_map(move |found| {
            let (tag, any_ending) = self.patterns[found.pattern()];
            if splits_a_word(found.start()) || (!any_ending && splits_a_word(found.end())) {
                return None;
            }
            let rest = &text[found.end()..];
            let ending = if any_ending { rest.len() - rest.trim_start_matches(is_word_char).len() } else { 0 };
            Some((tag, Span::new(found.start(), found.end() + ending)))
        })
    }
}
