//! Whether an ellipsis, a bracket or the cut itself drops or adds the negation that governs a quote's words.

use crate::text::Span;
use crate::text::lang::lowercase;
use crate::text::lexicon::quotes::{CLAUSE_OPENERS, DENIALS, FALSE_NEGATIONS, NEGATIONS};

const CLAUSE_ENDS: [char; 17] =
    ['.', ',', ';', ':', '!', '?', '—', '"', '“', '”', '。', '，', '；', '：', '！', '？', '\t'];

fn negations(lower: &str) -> impl Iterator<Item = Span> + '_ {
    NEGATIONS
        .find_all(lower)
        .filter(move |&negation| !FALSE_NEGATIONS.find_all(lower).any(|phrase| phrase.contains(negation)))
}

pub fn is_negated(text: &str) -> bool {
    negations(&lowercase(text)).next().is_some()
}

/// The negation in `before` that governs `words`, which follow it, if the words between them are `near` enough.
pub fn governing<'a>(before: &'a str, words: &str, near: fn(&str) -> bool) -> Option<&'a str> {
    let clause = before.rsplit(CLAUSE_ENDS).next().unwrap_or(before);
    let words = lowercase(&words[..words.floor_char_boundary(32)]);
    let lower = lowercase(clause);
    // Taken with the words after it, so that "not" and "only" are seen together.
    let joined = format!("{lower}{words}");
    let negation = negations(&joined).filter(|negation| negation.end <= lower.len()).last()?;
    let between = &lower[negation.end..];
    let governs = near(between.trim_matches([' ', '\n', '-']))
        && !CLAUSE_OPENERS.is_in(between)
        && CLAUSE_OPENERS.at_start(&words).is_none();
    governs.then(|| negation.of(clause))
}

/// Whether the draft's own words before a quote keep a negation.
pub fn is_kept(lead_in: &str) -> bool {
    is_negated(lead_in) || DENIALS.is_in(&lowercase(lead_in))
}
