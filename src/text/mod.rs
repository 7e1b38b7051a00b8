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
    let mut line = String::with_capacity(text.len().min(most.saturating_mul(4)));
    let spaced = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    for (count, c) in spaced.skip(1).enumerate() {
        if count == most {
            line.push('…');
            break;
        }
        line.push(c);
    }
    line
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
