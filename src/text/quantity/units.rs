//! Finds the unit beside a number.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{after_gap, with_lowercase, word_at};
use crate::text::lang::{is_han, is_word_char};
use crate::text::lexicon::units::UNITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Percent,
    /// Percentage points, which are not percent.
    Points,
    Times,
    Money(&'static str),
    Length,
    Area,
    Volume,
    Mass,
    Concentration,
    Molarity,
    Duration,
    /// Months and years, which are no exact number of days.
    Calendar,
    Temperature,
    Speed,
    Power,
    Energy,
    Data,
    Frequency,
}

#[derive(Debug, PartialEq)]
pub struct Unit {
    pub symbol: &'static str,
    pub dimension: Dimension,
    pub size: f64,
}

static ALL: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let unit = |&(dimension, size, spellings): &(_, _, &'static str)| Unit {
        symbol: spellings.split(", ").next().unwrap_or(spellings),
        dimension,
        size,
    };
    UNITS.iter().map(unit).collect()
});

/// Each spelling under its first word or character, longest first.
type Spellings = FxHashMap<&'static str, Vec<(&'static str, &'static Unit)>>;

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    let mut table = Spellings::default();
    for (unit, (.., spellings)) in ALL.iter().zip(UNITS) {
        for spelling in spellings.split(", ") {
            table.entry(head(spelling)).or_default().push((spelling, unit));
        }
    }
    table.values_mut().for_each(|spellings| spellings.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len())));
    table
});

/// An English word whole, but only the first character of anything else, whose end is not known yet.
fn head(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..if letters > 0 { letters } else { text.ceil_char_boundary(1) }]
}

pub fn named(symbol: &str) -> Option<&'static Unit> {
    at(symbol, 0).map(|(unit, _)| unit)
}

/// The unit that begins at an offset, and its end.
pub fn at(text: &str, start: usize) -> Option<(&'static Unit, usize)> {
    let rest = &text[start..];
    let find = |key: &str, any_case: bool| {
        SPELLINGS.get(key)?.iter().find_map(|&(spelling, unit)| {
            let stem = spelling.trim_end_matches('*');
            let written = rest.get(..stem.len())?;
            let is_same = written == stem || (any_case || stem.len() > 4) && written.eq_ignore_ascii_case(stem);
            let ending = if stem.len() < spelling.len() { word_at(rest, stem.len()).len() } else { 0 };
            let runs_on = stem.ends_with(is_word_char)
                && rest[stem.len() + ending..].starts_with(|c: char| is_word_char(c) && !c.is_numeric());
            (is_same && !runs_on && ending <= 6).then_some((unit, start + stem.len() + ending))
        })
    };
    let first = head(rest);
    find(first, false).or_else(|| {
        (first.len() > 2 && first.starts_with(|c: char| c.is_ascii_uppercase()))
            .then(|| with_lowercase(first, |lower| find(lower, true)))?
    })
}

/// The unit after a number that ends at `end`, what it is per, and the end of both.
pub fn after(text: &str, end: usize) -> Option<(&'static Unit, Option<&'static Unit>, usize)> {
    let start = after_gap(text, end);
    let start = start
        + text[start..].chars().next().filter(|c| matches!(c, '多' | '余' | '餘' | '+')).map_or(0, char::len_utf8);
    let (unit, end) = at(text, start).or_else(|| at(text, after_gap(text, start)))?;
    // "3 x 4" is a product.
    if unit.dimension == Dimension::Times
        && text[end..].trim_start().starts_with(|c: char| c.is_ascii_digit())
        && end - start <= 2
    {
        return None;
    }
    Some(per(text, end).map_or((unit, None, end), |(per, end)| (unit, Some(per), end)))
}

/// "/L", " per litre" and " L⁻¹".
pub fn per(text: &str, end: usize) -> Option<(&'static Unit, usize)> {
    let rest = &text[end..];
    let Some(after) = ["/", " / ", " per ", " an ", " a ", "每"].iter().find_map(|word| rest.strip_prefix(word))
    else {
        let (unit, end) = rest.starts_with([' ', '·']).then(|| at(text, text.ceil_char_boundary(end + 1)))??;
        return ["⁻¹", "-1", "−1"]
            .iter()
            .find_map(|power| text[end..].starts_with(power).then_some((unit, end + power.len())));
    };
    at(text, text.len() - after.len()).filter(|_| !after.starts_with(is_han) || rest.starts_with(['/', '每']))
}

/// The currency before a number that starts at `start`, and where that begins.
pub fn before(text: &str, start: usize) -> Option<(&'static Unit, usize)> {
    let lead = text[..start].strip_suffix([' ', '\u{A0}']).unwrap_or(&text[..start]);
    let sign = lead.chars().next_back().filter(|c| "$€£¥￥₽₹₩".contains(*c)).map_or(0, char::len_utf8);
    let letters = lead[..lead.len() - sign].bytes().rev().take(5).take_while(u8::is_ascii_alphabetic).count();
    let money = |from: usize| {
        at(lead, from).filter(|(unit, _)| matches!(unit.dimension, Dimension::Money(_))).map(|(unit, _)| (unit, from))
    };
    let from = lead.len() - sign - letters;
    let is_code = (2..=3).contains(&letters) && lead[from..].starts_with(|c: char| c.is_ascii_uppercase());
    if sign == 0 {
        return is_code.then(|| money(from))?;
    }
    // "US$" is one sign.
    money(from).or_else(|| money(lead.len() - sign).map(|(unit, at)| (unit, if is_code { from } else { at })))
}
