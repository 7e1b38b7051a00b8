//! Finds the entries of word lists in a text.
//!
//! An entry can begin only where a word does, so a small table of openings serves. It costs next to nothing to build,
//! which a general automaton would not, and a run uses dozens of lists.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::WordList;
use crate::text::Span;
use crate::text::lang::is_word_char;

pub struct Phrases<'a> {
    /// By their first three bytes, and of those alike the shortest first.
    entries: Vec<Entry<'a>>,
    /// The stretch of entries for each opening. Those of under three bytes open with their first byte alone.
    stretches: FxHashMap<u32, (u32, u32)>,
    /// A bit for each opening's hash, which rules out most words without a look-up.
    sieve: [u64; 256],
    has_short: bool,
}

struct Entry<'a> {
    text: Cow<'a, str>,
    tag: usize,
    any_ending: bool,
}

fn opening(bytes: &[u8]) -> u32 {
    bytes.first_chunk().map_or(u32::from(bytes[0]), |&[a, b, c]| u32::from_le_bytes([a, b, c, 1]))
}

fn sieve_bit(opening: u32) -> (usize, u64) {
    let hash = opening.wrapping_mul(0x9E37_79B1) >> 18;
    (hash as usize / 64, 1 << (hash % 64))
}

fn splits_a_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_word_char) && text[at..].starts_with(is_word_char)
}

impl<'a> Phrases<'a> {
    /// Each entry is tagged with the position of its list.
    pub fn of_lists(lists: &[&WordList]) -> Self {
        Self::new(lists.iter().enumerate().flat_map(|(tag, list)| list.entries().map(move |entry| (tag, entry))))
    }

    pub fn new(tagged: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let (mut entries, mut stretches, mut sieve) = (Vec::new(), FxHashMap::default(), [0; 256]);
        for (tag, entry) in tagged {
            let (text, any_ending) = (entry.trim_end_matches('*'), entry.ends_with('*'));
            let curly = text.contains('\'').then(|| Cow::Owned(text.replace('\'', "’")));
            entries.extend(curly.into_iter().chain([Cow::Borrowed(text)]).map(|text| Entry { text, tag, any_ending }));
        }
        entries.sort_by_cached_key(|entry| (opening(entry.text.as_bytes()), entry.text.len()));
        for (index, opening) in (0..).zip(entries.iter().map(|entry| opening(entry.text.as_bytes()))) {
            stretches.entry(opening).or_insert((index, index)).1 += 1;
            sieve[sieve_bit(opening).0] |= sieve_bit(opening).1;
        }
        Self { has_short: entries.iter().any(|entry| entry.text.len() < 3), entries, stretches, sieve }
    }

    /// Each entry that stands in `text` as whole words, with its tag, by start and then by length.
    pub fn find_all(&self, text: &str) -> std::vec::IntoIter<(usize, Span)> {
        let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
        while let Some(&byte) = bytes.get(at) {
            self.add_at(text, at, &mut found);
            at += match byte {
                _ if byte.is_ascii_alphanumeric() => {
                    bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
                }
                _ => (byte.leading_ones() as usize).max(1),
            };
            at += usize::from(bytes.get(at) == Some(&b' '));
        }
        found.into_iter()
    }

    /// The longest entry with which `text` begins.
    pub fn at_start(&self, text: &str) -> Option<(usize, Span)> {
        let mut found = Vec::new();
        if !text.is_empty() {
            self.add_at(text, 0, &mut found);
        }
        found.pop()
    }

    #[inline(always)]
    fn add_at(&self, text: &str, start: usize, found: &mut Vec<(usize, Span)>) {
        let rest = &text.as_bytes()[start..];
        let may_open = |opening: &u32| self.sieve[sieve_bit(*opening).0] & sieve_bit(*opening).1 != 0;
        if let Some(opening) = self.has_short.then(|| opening(&rest[..1])).filter(may_open) {
            self.add_with(opening, text, start, found);
        }
        if let Some(opening) = (rest.len() >= 3).then(|| opening(rest)).filter(may_open) {
            self.add_with(opening, text, start, found);
        }
    }

    fn add_with(&self, opening: u32, text: &str, start: usize, found: &mut Vec<(usize, Span)>) {
        let (rest, (from, to)) = (&text.as_bytes()[start..], self.stretches.get(&opening).copied().unwrap_or_default());
        for entry in &self.entries[from as usize..to as usize] {
            let (own, end) = (entry.text.as_bytes(), start + entry.text.len());
            let is_there = rest.get(own.len() - 1) == own.last() && rest.starts_with(own);
            if is_there && !splits_a_word(text, start) && (entry.any_ending || !splits_a_word(text, end)) {
                let end = if entry.any_ending {
                    text.len() - text[end..].trim_start_matches(is_word_char).len()
                } else {
                    end
                };
                found.push((entry.tag, Span::new(start, end)));
            }
        }
    }
}
