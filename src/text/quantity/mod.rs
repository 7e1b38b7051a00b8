//! The one reader of quantities, for drafts, sources and facts alike.

mod chinese;
mod compare;
mod dates;
mod digits;
mod reader;
mod units;
mod words;

pub use compare::{Agreement, Bound};
pub use reader::read;
pub use units::{Dimension, Unit};

use super::Span;

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    /// The number with its sign, currency and unit.
    pub span: Span,
    /// With its multiplier applied: 1.2 million is 1200000.
    pub value: f64,
    /// The place of the last digit written, to which it may have been rounded.
    pub step: f64,
    pub unit: Option<&'static Unit>,
    pub per: Option<&'static Unit>,
    pub kind: Kind,
    pub in_words: bool,
    /// The other end, if it is one end of a range or a score.
    pub partner: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Amount,
    /// "Two thirds", "nine in ten": a share of 1.
    Fraction,
    Ordinal,
    /// One side of "3-0" or "2:1", which says nothing without the other.
    Score,
    Year,
    Decade,
    /// A month or day of a date. The parts that the text leaves out are zero.
    Month {
        year: u16,
    },
    Day {
        month: u8,
        year: u16,
    },
    /// The value is hours and minutes as one number: 1430.
    Time,
    /// Digits within a name or a version: GPT-4, 1.2.3.
    Name,
    /// A word that implies a count without stating it: "both".
    Implied,
}

impl Quantity {
    fn new(span: Span, value: f64, kind: Kind) -> Self {
        Self { span, value, step: 1.0, unit: None, per: None, kind, in_words: false, partner: None }
    }

    /// The value as a decimal string, without the noise of binary arithmetic.
    pub fn decimal(&self) -> String {
        decimal(self.value)
    }

    pub fn unit_symbol(&self) -> Option<String> {
        let unit = self.unit?.symbol;
        Some(self.per.map_or_else(|| unit.to_owned(), |per| format!("{unit}/{}", per.symbol)))
    }

    pub fn is_date(&self) -> bool {
        matches!(self.kind, Kind::Year | Kind::Decade | Kind::Month { .. } | Kind::Day { .. })
    }

    /// How many digits it has between its first and last that are not zero.
    pub fn significant_digits(&self) -> u32 {
        let mut digits = (self.value.abs() / self.step).round().min(1e18) as u64;
        while digits >= 10 && digits.is_multiple_of(10) {
            digits /= 10;
        }
        digits.checked_ilog10().map_or(1, |log| log + 1)
    }
}

pub fn decimal(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e18 {
        return (value as i64).to_string();
    }
    format!("{value:.14e}").parse::<f64>().unwrap_or(value).to_string()
}

/// A number as written, before its unit and its context are looked at.
#[derive(Clone, Copy)]
struct Numeral {
    end: usize,
    value: f64,
    step: f64,
    /// The multiplier that was written after it, or 1.
    scale: f64,
    kind: Kind,
}

impl Numeral {
    fn whole(end: usize, value: f64) -> Self {
        Self { end, value, step: 1.0, scale: 1.0, kind: Kind::Amount }
    }

    fn scaled(self, scale: f64, end: usize) -> Self {
        let kind = if self.kind == Kind::Fraction { Kind::Amount } else { self.kind };
        Self { end, value: self.value * scale, step: self.step * scale, scale: self.scale * scale, kind }
    }
}

/// The offset after the one space or hyphen at `at`, if one is there.
fn after_gap(text: &str, at: usize) -> usize {
    at + text[at..]
        .chars()
        .next()
        .filter(|c| matches!(c, ' ' | '-' | '\n' | '\u{A0}' | '\u{202F}' | '\u{2009}' | '‑'))
        .map_or(0, char::len_utf8)
}

/// The run of letters at `at`, which is empty in Chinese.
fn word_at(text: &str, at: usize) -> &str {
    let rest = &text[at..];
    &rest[..rest
        .find(
            |c: char| {
                if c.is_ascii() { !c.is_ascii_alphabetic() } else { !super::lang::is_word_char(c) || c.is_numeric() }
            },
        )
        .unwrap_or(rest.len())]
}

/// Calls `read` with the lower case of a short word, without allocating.
fn with_lowercase<T>(word: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    let mut buffer = [0; 48];
    let copy = buffer.get_mut(..word.len())?;
    if !word.is_ascii() {
        return read(&super::lang::lowercase(word));
    }
    copy.copy_from_slice(word.as_bytes());
    copy.make_ascii_lowercase();
    read(str::from_utf8(copy).ok()?)
}
