//! English and Russian number words, alone or after digits.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Kind, Numeral, after_gap, with_lowercase, word_at};
use crate::text::lexicon::numbers::{CARDINALS, IMPLIED, MONTHS, MULTIPLES, ORDINALS, PARTS, SCALES};

#[derive(Clone, Copy, PartialEq)]
pub enum Word {
    Cardinal(f64),
    Scale(f64),
    Ordinal(f64),
    Part(f64),
    Multiple(f64),
    Implied(f64),
    Month(f64),
}

pub struct Vocabulary {
    words: FxHashMap<&'static str, Word>,
    /// Rules out most English words by their first letters and length, before any hashing.
    sieve: [u64; 256],
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    type Table = (&'static str, fn(f64) -> Word);
    let tables: [Table; 7] = [
        (CARDINALS, Word::Cardinal),
        (SCALES, Word::Scale),
        (ORDINALS, Word::Ordinal),
        (PARTS, Word::Part),
        (MULTIPLES, Word::Multiple),
        (IMPLIED, Word::Implied),
        (MONTHS, Word::Month),
    ];
    let mut vocabulary = Vocabulary { words: FxHashMap::default(), sieve: [0; 256] };
    for (table, meaning) in tables {
        for mut line in table.lines().map(str::split_whitespace) {
            let value =
                line.next().and_then(|value| value.parse().ok()).expect("each line of a table opens with its value");
            vocabulary.words.extend(line.map(|word| (word, meaning(value))));
        }
    }
    for slot in vocabulary.words.keys().filter_map(|word| sieve_slot(word.as_bytes())) {
        vocabulary.sieve[slot / 64] |= 1 << (slot % 64);
    }
    vocabulary
});

fn sieve_slot(word: &[u8]) -> Option<usize> {
    let [a, b, c] = *word.first_chunk()?;
    let key = u32::from_le_bytes([a, b, c, word[word.len() - 1]]) | 0x2020_2020;
    Some((key.wrapping_add(word.len() as u32).wrapping_mul(0x9E37_79B1) >> 18) as usize)
}

impl Vocabulary {
    pub fn may_hold(&self, ascii_word: &[u8]) -> bool {
        sieve_slot(ascii_word).is_some_and(|slot| self.sieve[slot / 64] >> (slot % 64) & 1 == 1)
    }
}

pub fn meaning(word: &str) -> Option<Word> {
    if word.is_ascii() && word.len() > 2 && !VOCABULARY.may_hold(word.as_bytes()) {
        return None;
    }
    with_lowercase(word, |lower| VOCABULARY.words.get(lower).copied())
}

/// The word after the one that ends at `end`, and its own end.
pub fn next(text: &str, end: usize) -> (&str, usize) {
    let at = after_gap(text, end);
    let word = word_at(text, at);
    (word, at + word.len())
}

fn next_meaning(text: &str, end: usize) -> Option<(Word, usize)> {
    let (word, end) = next(text, end);
    Some((meaning(word)?, end))
}

/// The offset after the next word, if that is one of `words`.
pub fn skip(text: &str, end: usize, words: &[&str]) -> Option<usize> {
    let (word, end) = next(text, end);
    words.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)).then_some(end)
}

/// Reads the number that begins with the word `first`, which ends at `end`.
pub fn read(text: &str, start: usize, first: Word, end: usize) -> Option<Numeral> {
    let after_article = || ["a ", "A ", "a-"].iter().any(|article| text[..start].ends_with(article));
    let fraction =
        |denominator: f64| Numeral { step: 0.01, kind: Kind::Fraction, ..Numeral::whole(end, 1.0 / denominator) };
    match first {
        Word::Cardinal(value) => Some(with_scales(text, below_a_thousand(text, Numeral::whole(end, value)))),
        // "Millions" and "several hundred" state no number.
        Word::Scale(scale) => {
            let is_one = after_article() && !text[..end].ends_with('s')
                || ["тысяча", "тысячу", "миллион", "миллиард"].contains(&&text[start..end]);
            is_one.then(|| with_scales(text, Numeral::whole(end, 1.0).scaled(scale, end)))
        }
        Word::Ordinal(rank) if rank >= 3.0 && after_article() && skip(text, end, &["of"]).is_some() => {
            Some(with_scales(text, fraction(rank)))
        }
        Word::Ordinal(rank) => Some(Numeral { kind: Kind::Ordinal, ..Numeral::whole(end, rank) }),
        Word::Part(denominator) => {
            let numeral = with_scales(text, fraction(denominator));
            let is_period = text[start..].starts_with(['q', 'Q'])
                && numeral.end == end
                && !(after_article() && skip(text, end, &["of"]).is_some());
            (!is_period && !text[..end].ends_with('s')).then_some(numeral)
        }
        Word::Multiple(value) | Word::Implied(value) => {
            Some(Numeral { kind: Kind::Implied, ..Numeral::whole(end, value) })
        }
        Word::Month(_) => None,
    }
}

/// Carries a cardinal on through "twenty-one", "two hundred and six" and "five point five".
fn below_a_thousand(text: &str, mut numeral: Numeral) -> Numeral {
    loop {
        let room = if numeral.value % 100.0 == 0.0 {
            100.0
        } else if numeral.value % 10.0 == 0.0 && numeral.value % 100.0 >= 20.0 {
            10.0
        } else {
            0.0
        };
        let from = skip(text, numeral.end, &["and"]).filter(|_| room == 100.0).unwrap_or(numeral.end);
        match next_meaning(text, from) {
            Some((Word::Scale(100.0), end)) if numeral.value < 100.0 && from == numeral.end => {
                numeral = Numeral::whole(end, numeral.value * 100.0)
            }
            Some((Word::Cardinal(more), end)) if more < room && more > 0.0 && numeral.value > 0.0 => {
                numeral = Numeral::whole(end, numeral.value + more)
            }
            Some((Word::Ordinal(more), end)) if more < room && room == 10.0 => {
                return Numeral { kind: Kind::Ordinal, ..Numeral::whole(end, numeral.value + more) };
            }
            _ => break,
        }
    }
    let mut from = skip(text, numeral.end, &["point"]);
    while let Some((Word::Cardinal(digit @ ..10.0), end)) = from.and_then(|from| next_meaning(text, from)) {
        numeral =
            Numeral { end, value: numeral.value + digit * numeral.step / 10.0, step: numeral.step / 10.0, ..numeral };
        from = Some(end);
    }
    match next_meaning(text, numeral.end) {
        Some((Word::Part(denominator) | Word::Ordinal(denominator @ 3.0..), end))
            if is_fraction(text, numeral, denominator, end) =>
        {
            Numeral { end, value: numeral.value / denominator, step: 0.01, kind: Kind::Fraction, ..numeral }
        }
        _ => numeral,
    }
}

/// Not "two third parties" or "three quarters in a row".
fn is_fraction(text: &str, numerator: Numeral, denominator: f64, end: usize) -> bool {
    let is_plural = text[..end].ends_with('s') || !text[numerator.end..end].is_ascii();
    numerator.value < denominator
        && (is_plural
            || numerator.value == 1.0
            || text[numerator.end..].starts_with('-') && skip(text, end, &["of", "majority"]).is_some())
}

/// "and a half", "and three quarters": the part, and its end.
fn and_a_part(text: &str, end: usize) -> Option<(f64, usize)> {
    let and = skip(text, end, &["and", "с"])?;
    let (numerator, from) = match next_meaning(text, and) {
        Some((Word::Cardinal(numerator), end)) => (numerator, end),
        _ => (1.0, skip(text, and, &["a"]).unwrap_or(and)),
    };
    match next_meaning(text, from)? {
        (Word::Part(denominator), end)
            if from > and || !text[and..end].is_ascii() || skip(text, end, &["of"]).is_none() =>
        {
            Some((numerator / denominator, end))
        }
        (Word::Ordinal(denominator @ 3.0..), end) if from > and && next(text, end).0.is_empty() => {
            Some((numerator / denominator, end))
        }
        _ => None,
    }
}

/// Carries any number on through "and a half", "million", "of a million" and "million two hundred thousand".
pub fn with_scales(text: &str, mut numeral: Numeral) -> Numeral {
    for _ in 0..8 {
        if let Some((part, end)) = and_a_part(text, numeral.end) {
            numeral =
                Numeral { end, value: numeral.value + part * numeral.scale, step: numeral.scale / 100.0, ..numeral };
        }
        let of = skip(text, numeral.end, &["of"]).unwrap_or(numeral.end);
        let from = skip(text, of, &["a"]).filter(|_| numeral.kind == Kind::Fraction).unwrap_or(numeral.end);
        match next_meaning(text, from) {
            Some((Word::Scale(scale), end)) if scale > numeral.scale => {
                let is_abbreviated = !text[from..end].is_ascii()
                    && text[end..].starts_with(". ")
                    && text[end + 2..].starts_with(char::is_lowercase);
                numeral = numeral.scaled(scale, end + usize::from(is_abbreviated));
            }
            _ => match smaller_part(text, numeral) {
                Some(part) => numeral = Numeral { value: numeral.value + part.value, ..part },
                None => break,
            },
        }
    }
    numeral
}

fn smaller_part(text: &str, large: Numeral) -> Option<Numeral> {
    let from = skip(text, large.end, &["and"]).unwrap_or(large.end);
    let (Word::Cardinal(value), end) = next_meaning(text, from).filter(|_| large.scale >= 100.0)? else { return None };
    let mut part = below_a_thousand(text, Numeral::whole(end, value));
    if let Some((Word::Scale(scale), end)) = next_meaning(text, part.end) {
        part = part.scaled(scale, end);
    }
    (part.value < large.scale && part.kind == Kind::Amount).then_some(part)
}
