//! Folds text to its bare letters and digits, with a way back to the original.
//!
//! Two passages with the same words have the same letters, whatever their case, spacing and punctuation. The reverse
//! does not hold ("1.5" and "15"), so a match on letters is a candidate whose gaps are then compared.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::lang::is_han;

/// The folded text is tied to the original about this often.
const STEP: usize = 256;

pub struct Folded {
    pub letters: Vec<u8>,
    /// Pairs of offsets, in the letters and in the original.
    ties: Vec<(u32, u32)>,
}

/// For each byte: its lower case if it is an ASCII letter or digit, and else zero.
const ASCII_LETTERS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { 0 };
        byte += 1;
    }
    table
};

impl Folded {
    pub fn new(text: &str) -> Self {
        let (mut letters, mut ties, mut at) =
            (Vec::with_capacity(text.len()), Vec::with_capacity(text.len() / STEP + 1), 0);
        while at < text.len() {
            ties.push((letters.len() as u32, at as u32));
            let end = text.floor_char_boundary(at + STEP);
            let mut rest = &text[at..end];
            while !rest.is_empty() {
                let ascii = if rest.is_ascii() { rest.len() } else { rest.bytes().take_while(u8::is_ascii).count() };
                push_ascii(&rest.as_bytes()[..ascii], &mut letters);
                let mut chars = rest[ascii..].chars();
                chars
                    .next()
                    .into_iter()
                    .for_each(|c| fold(c, |letter| letters.extend(letter.encode_utf8(&mut [0; 4]).bytes())));
                rest = chars.as_str();
            }
            at = end;
        }
        Self { letters, ties }
    }

    /// The offset in `text` of the character that gave the letter at `offset`.
    pub fn origin(&self, text: &str, offset: usize) -> usize {
        let (mut folded, start) = self.ties[self.ties.partition_point(|tie| tie.0 as usize <= offset) - 1];
        let mut letters = Letters::new(text, start as usize);
        let found = letters.find(|letter| {
            folded += letter.folded.len_utf8() as u32;
            folded as usize > offset
        });
        found.map_or(text.len(), |letter| letter.start)
    }
}

/// With no branch on the kind of byte, which would be mispredicted at every word.
fn push_ascii(bytes: &[u8], letters: &mut Vec<u8>) {
    let (mut kept, mut count) = ([0; STEP], 0);
    for &byte in bytes {
        let letter = ASCII_LETTERS[usize::from(byte)];
        kept[count % STEP] = letter;
        count += usize::from(letter != 0);
    }
    letters.extend_from_slice(&kept[..count]);
}

/// Gives the letters that a character folds to: none for a space or a mark, two for a ligature.
fn fold(c: char, mut emit: impl FnMut(char)) {
    match c {
        _ if c.is_ascii_alphanumeric() => emit(c.to_ascii_lowercase()),
        // Taken apart, ½ would read as 12.
        '¼'..='¾' | '⅐'..='⅞' => emit(c),
        _ if is_han(c) && c < '\u{F900}' => emit(c),
        'ʼ' | 'º' | '\u{FE00}'..='\u{FE0F}' => {}
        _ if !c.is_ascii() && (c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{2E80}'..='\u{2FDF}')) => {
            decompose_compatible(c, |part| {
                part.to_lowercase()
                    .filter(|&part| part.is_alphanumeric() || is_combining_mark(part))
                    .for_each(&mut emit)
            });
        }
        _ => {}
    }
}

/// One folded letter, and the character that it came from.
#[derive(Clone, Copy)]
pub struct Letter {
    pub folded: char,
    pub written: char,
    pub start: usize,
}

impl Letter {
    pub fn end(self) -> usize {
        self.start + self.written.len_utf8()
    }
}

/// The letters of a text from an offset on.
#[derive(Clone)]
pub struct Letters<'a> {
    text: &'a str,
    at: usize,
    /// How many letters of the character at `at` have been given.
    given: usize,
}

impl<'a> Letters<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, given: 0 }
    }
}

impl Iterator for Letters<'_> {
    type Item = Letter;

    fn next(&mut self) -> Option<Letter> {
        loop {
            let written = self.text[self.at..].chars().next()?;
            let (mut count, mut found) = (0, None);
            fold(written, |folded| {
                if count == self.given {
                    found = Some(Letter { folded, written, start: self.at });
                }
                count += 1;
            });
            self.given += 1;
            if self.given >= count {
                (self.at, self.given) = (self.at + written.len_utf8(), 0);
            }
            if found.is_some() {
                return found;
            }
        }
    }
}

/// The words of a text, each folded. Every Chinese character is a word.
pub fn words(text: &str) -> Vec<(super::Span, String)> {
    let mut words: Vec<(super::Span, String)> = Vec::new();
    for letter in Letters::new(text, 0) {
        let joins = |span: super::Span, word: &str| {
            span.end >= letter.start && !is_han(letter.folded) && !word.ends_with(is_han)
        };
        match words.last_mut().filter(|(span, word)| joins(*span, word)) {
            Some((span, word)) => {
                span.end = letter.end();
                word.push(letter.folded);
            }
            None => words.push((super::Span::new(letter.start, letter.end()), letter.folded.into())),
        }
    }
    words
}
