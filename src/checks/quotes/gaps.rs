//! Compares what stands between two letters of a quote with what stands between the same two in its source.

use crate::text::fold::Letter;
use crate::text::lang::{is_han, is_word_char};
use crate::text::{RAISED_DIGITS, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The words are the same; their punctuation or case is not.
    Punctuation,
    /// A word or a value is changed.
    Differs,
}

const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '`', '´'];
const DASHES: [char; 9] = ['-', '‐', '‑', '‒', '–', '—', '―', '−', '－'];

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{FE00}'..='\u{FE0F}')
}

pub fn is_quotation_mark(c: char) -> bool {
    APOSTROPHES.contains(&c) || "\"“”„‚«»‹›「」『』＂".contains(c)
}

/// A gap's marks in one shape each, without spaces, quotation marks or emphasis.
fn marks(gap: &str) -> String {
    let shape = |c: char| match c {
        _ if DASHES.contains(&c) => '-',
        '。' | '…' => '.',
        '、' => ',',
        'º' | '◦' | '˚' | '∘' => '°',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        _ => c,
    };
    let kept =
        gap.chars().filter(|&c| !(c.is_whitespace() || is_invisible(c) || is_quotation_mark(c) || "*_[]".contains(c)));
    let mut marks: Vec<char> = kept.map(shape).collect();
    marks.dedup();
    marks.into_iter().collect()
}

/// The marks that carry a value.
fn symbols(gap: &str) -> String {
    marks(gap).chars().filter(|&c| "%‰$€£¥₽₹+<>≤≥=±°&".contains(c)).collect()
}

/// A minus sign, if the gap before a digit ends with one.
fn is_minus(gap: &str, opens_text: bool) -> bool {
    gap.strip_suffix(DASHES).is_some_and(|rest| {
        rest.ends_with(|c: char| c.is_whitespace() || "(=\"“".contains(c)) || rest.is_empty() && opens_text
    }) && !gap.ends_with('—')
}

/// Two letters, and the gaps between them on each side.
pub struct Seam<'a> {
    pub quote: &'a str,
    pub source: &'a str,
    /// In the source.
    pub before: Letter,
    pub after: Letter,
    /// The source up to the gap, and from the second letter on.
    pub lead: &'a str,
    pub rest: &'a str,
    /// The source's spacing is a PDF's guess.
    pub is_loose: bool,
}

impl Seam<'_> {
    pub fn fit(&self) -> Fit {
        let (quote, source, before, after) = (self.quote, self.source, self.before.folded, self.after.folded);
        if quote == source {
            return Fit::Exact;
        }
        if symbols(quote) != symbols(source)
            || after.is_ascii_digit() && is_minus(quote, false) != is_minus(source, false) && !before.is_ascii_digit()
        {
            return Fit::Differs;
        }
        let by_marks = if marks(quote) == marks(source) { Fit::Exact } else { Fit::Punctuation };
        let is_closed = |gap: &str| gap.chars().all(is_invisible);
        if before.is_ascii_digit()
            && after.is_ascii_digit()
            && !(quote.contains(char::is_whitespace) && source.contains(char::is_whitespace))
        {
            let is_grouping = |gap: &str| {
                matches!(marks(gap).as_str(), "" | ",") && self.rest.bytes().take_while(u8::is_ascii_digit).count() == 3
            };
            let is_raised = RAISED_DIGITS.contains(&self.after.written);
            return match by_marks {
                Fit::Exact if is_closed(quote) == is_closed(source) || is_raised => Fit::Exact,
                _ if is_grouping(quote) && is_grouping(source) => Fit::Punctuation,
                _ => Fit::Differs,
            };
        }
        let is_line_end_hyphen = source.contains('\n') && (marks(source) == "-" || source.contains('\u{AD}'));
        if is_closed(quote) == is_closed(source) || is_han(before) || is_han(after) {
            return by_marks;
        }
        // One side has two words where the other has one.
        let open = if is_closed(quote) { source } else { quote };
        let is_space = open.trim().is_empty();
        let is_seam_anyway = before.is_ascii_digit() != after.is_ascii_digit()
            || self.rest.starts_with("n't")
            || is_closed(source) && self.before.written.is_lowercase() && self.after.written.is_uppercase()
            || ('ﬀ'..='ﬆ').contains(&self.before.written);
        // After a short prefix a hyphen makes another word: re-sign, co-op.
        let is_idle_hyphen = || {
            marks(open) == "-"
                && (self.is_loose
                    || open.chars().count() == 1
                        && self.lead.chars().rev().take(3).filter(|c| c.is_alphabetic()).count() == 3)
        };
        match () {
            () if is_line_end_hyphen || open.chars().all(|c| "[]*_".contains(c)) => Fit::Exact,
            () if is_space && (self.is_loose || is_seam_anyway) => Fit::Exact,
            () if open == "." || is_seam_anyway && !open.contains(APOSTROPHES) || is_idle_hyphen() => Fit::Punctuation,
            () => Fit::Differs,
        }
    }
}

/// Whether a match may begin here: not inside a word or a number, and with the sign that the source has.
pub fn opens(quote_lead: &str, source_before: &str, first: Letter) -> bool {
    let gap = &source_before[source_before.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    let previous = source_before[..source_before.len() - gap.len()].chars().next_back();
    if !first.folded.is_ascii_digit() {
        let starts_anew = |c: char| c.is_numeric() || c.is_lowercase() && first.written.is_uppercase();
        return is_han(first.folded)
            || !gap.chars().all(is_invisible)
            || previous.is_none_or(|c| !is_word_char(c) || starts_anew(c));
    }
    let is_inside = matches!(gap, "" | "." | ",")
        && previous.is_some_and(|c| c.is_ascii_digit() || gap.is_empty() && is_word_char(c));
    !is_inside
        && is_minus(quote_lead, true) == is_minus(gap, previous.is_none())
        && symbols(gap).ends_with(&symbols(quote_lead))
}

/// Whether a match may end here. "Can" is not found in "can't", nor "1" in "1.5".
pub fn closes(quote_tail: &str, source_after: &str, last: Letter) -> bool {
    let Some(next) = fold::Letters::new(source_after, 0).next() else {
        return symbols(source_after).starts_with(&symbols(quote_tail));
    };
    let gap = &source_after[..next.start];
    let runs_on = match gap {
        _ if is_han(last.folded) || is_han(next.folded) => false,
        "" if RAISED_DIGITS.contains(&next.written) => last.written.is_ascii_digit(),
        "" => !(last.written.is_lowercase() && next.written.is_uppercase()),
        "." | "," => last.folded.is_ascii_digit() && next.written.is_ascii_digit(),
        _ => gap.chars().all(is_invisible) || gap.chars().all(|c| APOSTROPHES.contains(&c)) && next.folded == 't',
    };
    !runs_on && symbols(gap).starts_with(&symbols(quote_tail))
}
