//! The content words of a text as comparable keys: what "the same subject" and "a related source" rest on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::Span;
use super::lang::{is_han, is_word_char};
use super::lexicon::grammar::STOP_WORDS;
use super::scan::Runs;

/// A content word's stem, a run of digits, or two neighbouring Chinese characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The byte offset at which it begins.
    pub start: u32,
    /// Equal for the forms of one word, whatever their case.
    pub key: u32,
}

impl Term {
    pub fn is_number(self, text: &str) -> bool {
        text.as_bytes()[self.start as usize].is_ascii_digit()
    }
}

/// The terms of `text`, in order.
pub fn terms(text: &str) -> Vec<Term> {
    let (bytes, stop_words) = (text.as_bytes(), &*STOP);
    let mut found = Vec::with_capacity(text.len() / 8);
    for run in Runs::new(text) {
        let Span { start, end } = run.span;
        if !run.has_other || bytes[start..end].is_ascii() {
            found.extend(ascii_term(bytes, run.span, stop_words));
        } else {
            add_mixed(text, run.span, &mut found);
        }
    }
    found
}

fn ascii_term(bytes: &[u8], word: Span, stop_words: &FxHashSet<u64>) -> Option<Term> {
    if word.len() <= 8 && stop_words.contains(&packed(bytes, word.start, word.len())) {
        return None;
    }
    let stem = packed(bytes, word.start, english_stem_length(&bytes[word.start..word.end]));
    Some(Term { start: word.start as u32, key: key(stem) })
}

/// Adds the terms of a run that holds other scripts, accents or marks.
fn add_mixed(text: &str, run: Span, found: &mut Vec<Term>) {
    let stop_words = &*STOP;
    let is_content = |c: char| is_han(c) && !stop_words.contains(&u64::from(c));
    let mut rest = run.of(text);
    while let Some(first) = rest.chars().next() {
        let word = &rest[..rest.len() - rest.trim_start_matches(is_word_char).len()];
        let term = |stem: u64| Term { start: Span::locate(rest, text).start as u32, key: key(stem) };
        found.extend(if word.is_empty() {
            let second = rest.chars().nth(1).filter(|&second| is_content(first) && is_content(second));
            second.map(|second| term(u64::from(first) << 32 | u64::from(second)))
        } else if word.is_ascii() {
            ascii_term(text.as_bytes(), Span::locate(word, text), stop_words)
        } else {
            (!stop_words.contains(&hashed(word, usize::MAX))).then(|| term(hashed(word, inflected_stem_length(word))))
        });
        rest = &rest[word.len().max(first.len_utf8())..];
    }
}

static STOP: LazyLock<FxHashSet<u64>> = LazyLock::new(|| {
    let code = |word: &str| match word.chars().next() {
        Some(c) if is_han(c) => u64::from(c),
        _ if word.is_ascii() => packed(word.as_bytes(), 0, word.len().min(8)),
        _ => hashed(word, usize::MAX),
    };
    STOP_WORDS.entries().map(code).collect()
});

/// One to eight ASCII letters or digits as one lower-case integer.
fn packed(bytes: &[u8], start: usize, length: usize) -> u64 {
    let eight = bytes[start..].first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 8];
        padded[..length].copy_from_slice(&bytes[start..start + length]);
        padded
    });
    (u64::from_le_bytes(eight) | 0x2020_2020_2020_2020) & (u64::MAX >> (64 - 8 * length))
}

fn hashed(word: &str, letters: usize) -> u64 {
    let lower = word.chars().take(letters).flat_map(char::to_lowercase);
    lower.fold(0xCBF2_9CE4_8422_2325, |hash, c| (hash ^ u64::from(c)).wrapping_mul(0x100_0000_01B3))
}

fn key(stem: u64) -> u32 {
    ((stem ^ stem >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Drops an inflection, then keeps six letters: crude, but it joins "survive", "survived" and "survival" quickly.
fn english_stem_length(word: &[u8]) -> usize {
    if word[0].is_ascii_digit() {
        return word.len().min(8);
    }
    let ending = match word {
        [_, _, _, .., b'i', b'n', b'g', b's'] => 4,
        [_, _, _, .., b'i', b'e', b's' | b'd'] | [_, _, _, .., b'i', b'n', b'g'] => 3,
        [_, _, _, .., b'e', b's' | b'd'] => 2,
        [.., b's', b's'] => 0,
        [_, _, _, .., b's' | b'e' | b'y'] => 1,
        _ => 0,
    };
    (word.len() - ending).min(6)
}

/// The same for Russian, whose endings are vowels, some closed by one consonant.
fn inflected_stem_length(word: &str) -> usize {
    let open = ["ами", "ями", "ого", "его", "ов", "ев", "ах", "ях", "ам", "ям", "ом", "ем", "ых", "их", "ым", "им"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    let stem = open.unwrap_or(word).trim_end_matches(|c| "аеёийоуыьэюя".contains(c));
    stem.chars().count().clamp(3, 6)
}

/// The terms of a source, with the places of each.
pub struct TermIndex {
    pub terms: Vec<Term>,
    /// The positions of the terms, grouped by their keys' hashes, and where each group begins.
    grouped: Vec<u32>,
    starts: Vec<u32>,
}

const MOST_PLACES: usize = 400;

impl TermIndex {
    pub fn new(text: &str) -> Self {
        let mut terms = terms(text);
        terms.shrink_to_fit();
        let mask = (terms.len() / 3).next_power_of_two() - 1;
        let (mut starts, mut grouped) = (vec![0; mask + 2], vec![0; terms.len()]);
        terms.iter().for_each(|term| starts[term.key as usize & mask] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        for (position, term) in terms.iter().enumerate().rev() {
            let start = &mut starts[term.key as usize & mask];
            *start -= 1;
            grouped[*start as usize] = position as u32;
        }
        Self { terms, grouped, starts }
    }

    /// The positions in `terms` at which `key` stands, in rising order.
    pub fn positions(&self, key: u32) -> impl Iterator<Item = usize> + '_ {
        let group = key as usize & (self.starts.len() - 2);
        let positions = &self.grouped[self.starts[group] as usize..self.starts[group + 1] as usize];
        positions.iter().map(|&at| at as usize).filter(move |&at| self.terms[at].key == key)
    }

    /// Windows of at most `width` terms, each with the total weight of the distinct keys in it: one for every place at
    /// which a key stands. Positions are in `terms`, ends included.
    pub fn windows(&self, keys: &[(u32, f32)], width: usize) -> impl Iterator<Item = (f32, RangeInclusive<usize>)> {
        // A key that stands everywhere marks no passage, so its later places can be left out.
        let mut places: Vec<u64> = Vec::with_capacity(16 * keys.len());
        for (index, &(key, _)) in (0..).zip(keys) {
            places.extend(self.positions(key).take(MOST_PLACES).map(|at| (at as u64) << 32 | index));
        }
        places.sort_unstable();
        let places: Vec<(u32, u32)> = places.into_iter().map(|place| ((place >> 32) as u32, place as u32)).collect();
        let (mut counts, mut weight, mut first) = (vec![0u32; keys.len()], 0.0, 0);
        (0..places.len()).map(move |last| {
            let (at, index) = (places[last].0 as usize, places[last].1 as usize);
            counts[index] += 1;
            weight += if counts[index] == 1 { keys[index].1 } else { 0.0 };
            while places[first].0 as usize + width <= at {
                let index = places[first].1 as usize;
                counts[index] -= 1;
                weight -= if counts[index] == 0 { keys[index].1 } else { 0.0 };
                first += 1;
            }
            (weight, places[first].0 as usize..=at)
        })
    }

    /// The position of the first term that begins at or after a byte offset.
    pub fn position_at(&self, offset: usize) -> usize {
        self.terms.partition_point(|term| (term.start as usize) < offset)
    }
}
