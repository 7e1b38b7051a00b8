//! Language-aware text handling. Nothing here knows what a draft is.

pub mod doi;
pub mod fold;
pub mod lang;
pub mod lexicon;
pub mod lines;
pub mod quantity;
pub mod scan;
pub mod sentences;
pub mod terms;
pub mod urls;

mod digest;

mod span;

pub use digest::{Digest, sha256};
pub use lang::Lang;
pub use span::Span;

/// `text` on one line, cut to `most` characters.
pub fn excerpt(text: &str, most: usize) -> String {
    let text = text.trim();
    let (kept, rest) = text.split_at(if text.len() <= most {
        text.len()
    } else {
        text.char_indices().nth(most).map_or(text.len(), |(at, _)| at)
    });
    let is_spaced_evenly = !kept.bytes().fold(false, |found, byte| found | (byte < b' ')) && !kept.contains("  ");
    let line = if is_spaced_evenly { kept.to_owned() } else { kept.split_whitespace().collect::<Vec<_>>().join(" ") };
    if rest.is_empty() { line } else { line + "…" }
}

/// "1 claim", "2 claims".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Superscript text with its digits and signs raised, so that 10² stays apart from 102.
pub fn raised(text: &str) -> String {
    let raise = |c: char| {
        c.to_digit(10).map_or(if "-−–".contains(c) { '⁻' } else { c }, |digit| RAISED_DIGITS[digit as usize])
    };
    text.chars().map(raise).collect()
}

/// `text` with each span replaced. Of two edits that overlap, the first stands.
pub fn edited(text: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort();
    let (mut result, mut from) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in &edits {
        if span.start >= from {
            result.extend([&text[from..span.start], replacement]);
            from = span.end;
        }
    }
    result + &text[from..]
}
