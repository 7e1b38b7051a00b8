//! Finds the entries of word lists in a text.
//!
//! An entry can begin only where a word does, so a small table of openings serves. It costs next to nothing to build,
//! which a general automaton would not, and a run uses dozens of lists.

use std::borrow::Cow;

use super::WordList;
use crate::text::Span;
use crate::text::lang::is_word_char;

const BUCKETS: usize = 2048;

pub struct Phrases<'a> {
    /// By bucket, and within one the shortest first.
    entries: Vec<Entry<'a>>,
    /// Where each bucket begins among the entries.
    starts: Vec<u32>,
    /// For each byte, whether an entry of under three bytes opens with it.
    opens_short: [bool; 256],
}

struct Entry<'a> {
    text: Cow<'a, str>,
    tag: usize,
    any_ending: bool,
}

/// Entries of under three bytes share the last bucket.
fn bucket(bytes: &[u8]) -> usize {
    bytes
        .first_chunk()
        .map_or(BUCKETS, |&[a, b, c]| (u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 21) as usize)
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
        let (mut entries, mut starts, mut opens_short) = (Vec::new(), vec![0; BUCKETS + 2], [false; 256]);
        for (tag, entry) in tagged {
            let (text, any_ending) = (entry.trim_end_matches('*'), entry.ends_with('*'));
            let curly = text.contains('\'').then(|| Cow::Owned(text.replace('\'', "’")));
            entries.extend(curly.into_iter().chain([Cow::Borrowed(text)]).map(|text| Entry { text, tag, any_ending }));
        }
        entries.sort_by_cached_key(|entry| (bucket(entry.text.as_bytes()), entry.text.len()));
        for bytes in entries.iter().map(|entry| entry.text.as_bytes()) {
            starts[bucket(bytes) + 1] += 1;
            opens_short[usize::from(bytes[0])] |= bytes.len() < 3;
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        Self { entries, starts, opens_short }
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

    #[inline]
    fn add_at(&self, text: &str, start: usize, found: &mut Vec<(usize, Span)>) {
        let rest = &text.as_bytes()[start..];
        let entries = |bucket: usize| &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        let short = if self.opens_short[usize::from(rest[0])] { entries(BUCKETS) } else { &[] };
        let long = if rest.len() >= 3 { entries(bucket(rest)) } else { &[] };
        for entry in short.iter().chain(long) {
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
