//! Walks a quote and a source letter by letter from a candidate start. Only this can pass a quote.

use super::gaps::{self, Fit, Seam, is_quotation_mark};
use crate::evidence::source::{PAGE_BREAK, Source};
use crate::text::fold::{Letter, Letters};
use crate::text::lang::{lowercase, word_count};
use crate::text::lexicon::quotes::SPEECH;
use crate::text::{RAISED_DIGITS, Span};

/// Words that must stand together in the source.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// A bracket supplies the start or the end of its word, as in "[w]e" and "walk[ed]".
    pub starts_mid_word: bool,
    pub ends_mid_word: bool,
}

impl<'a> Piece<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, starts_mid_word: false, ends_mid_word: false }
    }
}

#[derive(Clone, Copy)]
pub struct Match {
    pub span: Span,
    pub fit: Fit,
}

/// Matches `piece` with the source from the offset `start`.
pub fn walk(piece: Piece<'_>, source: &Source, start: usize) -> Option<Match> {
    let text = source.text.as_str();
    let (mut quote, mut letters) = (Letters::new(piece.text, 0), Letters::new(text, start));
    let (own, found) = (quote.next()?, letters.next()?);
    let before = &text[text.floor_char_boundary(found.start.saturating_sub(16))..found.start];
    if own.folded != found.folded || !piece.starts_mid_word && !gaps::opens(&piece.text[..own.start], before, found) {
        return None;
    }
    let mut walker = Walker { piece, source, skips_left: 40 };
    let (end, fit) = walker.go_on(quote, letters, (own, found), 0)?;
    Some(Match { span: Span::new(found.start, end), fit })
}

struct Walker<'a> {
    piece: Piece<'a>,
    source: &'a Source,
    /// Bounds the backtracking.
    skips_left: usize,
}

type Pair = (Letter, Letter);

impl<'a> Walker<'a> {
    fn go_on(
        &mut self,
        mut quote: Letters<'a>,
        mut letters: Letters<'a>,
        mut last: Pair,
        depth: usize,
    ) -> Option<(usize, Fit)> {
        let (words, text) = (self.piece.text, self.source.text.as_str());
        let mut fit = Fit::Exact;
        // The places at which the source may have been interrupted. Its next word can begin like the quote's by chance.
        let mut breaks: Vec<(Letters<'a>, Pair, Fit)> = Vec::new();
        loop {
            let at_break = quote.clone();
            let Some(own) = quote.next() else {
                let after = &text[last.1.end()..text.floor_char_boundary(last.1.end() + 16)];
                if self.piece.ends_mid_word || gaps::closes(&words[last.0.end()..], after, last.1) {
                    return Some((last.1.end(), fit));
                }
                break;
            };
            let Some(found) = letters.next() else { break };
            let (own_gap, gap) =
                (words.get(last.0.end()..own.start).unwrap_or(""), text.get(last.1.end()..found.start).unwrap_or(""));
            if gap.contains(|c| c != ' ') || RAISED_DIGITS.contains(&found.written) {
                breaks.push((at_break, last, fit));
            }
            let seam = Seam {
                quote: own_gap,
                source: gap,
                before: last.1,
                after: found,
                lead: &text[..last.1.end()],
                rest: &text[found.start..],
                is_loose: self.source.is_paged(),
            };
            let is_power = |letter: Letter| last.1.written.is_ascii_digit() && RAISED_DIGITS.contains(&letter.written);
            let step = if own.folded != found.folded || gap.is_empty() && is_power(own) != is_power(found) {
                Fit::Differs
            } else {
                seam.fit()
            };
            if step == Fit::Differs {
                break;
            }
            let by_case =
                if own.written.is_uppercase() == found.written.is_uppercase() { Fit::Exact } else { Fit::Punctuation };
            (fit, last) = (fit.max(step).max(by_case), (own, found));
        }
        breaks
            .into_iter()
            .rev()
            .take(if depth < 12 { 3 } else { 0 })
            .find_map(|(quote, last, fit)| self.resume(quote, last, depth).map(|(end, later)| (end, fit.max(later))))
    }

    fn resume(&mut self, mut quote: Letters<'a>, last: Pair, depth: usize) -> Option<(usize, Fit)> {
        let (own, text) = (quote.next()?, self.source.text.as_str());
        let is_mid_word = own.start == last.0.end() && crate::text::lang::is_word_char(own.written);
        if is_mid_word && !text[last.1.end()..].starts_with('-') {
            return None;
        }
        resumptions(self.source, last.1).into_iter().find_map(|at| {
            let mut letters = Letters::new(text, at);
            let found = letters.next().filter(|found| found.folded == own.folded)?;
            self.skips_left = self.skips_left.checked_sub(1)?;
            self.go_on(quote.clone(), letters, (own, found), depth + 1)
        })
    }
}

/// Where the author's words may go on, if something that is not theirs follows the letter `last`.
fn resumptions(source: &Source, last: Letter) -> Vec<usize> {
    let (text, from) = (source.text.as_str(), last.end());
    let ahead = &text[from..text.floor_char_boundary(from + 6000)];
    let gap = &ahead[..ahead.find(char::is_alphanumeric).unwrap_or(ahead.len())];
    let mut found = Vec::new();
    // A citation marker: [12], [1, 4–6] or raised digits.
    let marker = ahead[gap.len()..]
        .trim_start_matches(|c: char| c.is_ascii_digit() || RAISED_DIGITS.contains(&c) || ",–-⁻ ][".contains(c));
    let is_raised = ahead[gap.len()..].starts_with(RAISED_DIGITS) && !(gap.is_empty() && last.written.is_ascii_digit());
    if is_raised || gap.ends_with('[') {
        let end = if is_raised {
            ahead[gap.len()..].trim_start_matches(|c| RAISED_DIGITS.contains(&c) || ",⁻".contains(c)).len()
        } else {
            marker.len() + ahead[..ahead.len() - marker.len()].rsplit(']').next().map_or(0, str::len)
        };
        found.extend((ahead.len() - end > gap.len()).then_some(from + ahead.len() - end));
    }
    // "…," she said, "…" and «…, — сказала она, — …»
    let is_delimiter = |c: char| is_quotation_mark(c) || c == '—';
    if gap.contains(is_delimiter) {
        let aside = &ahead[gap.len()..ahead.floor_char_boundary(gap.len() + 250)];
        let mut reopenings = aside
            .match_indices(is_delimiter)
            .filter(|&(at, _)| !aside[..at].ends_with(crate::text::lang::is_word_char));
        let is_attribution =
            |&(at, _): &(usize, &str)| word_count(&aside[..at]) <= 30 && SPEECH.is_in(&lowercase(&aside[..at]));
        found.extend(reopenings.next().filter(is_attribution).map(|(at, _)| from + gap.len() + at));
    }
    // A running head, footnote or caption, which lies on lines of its own. Within a page it breaks only an unfinished sentence.
    if source.is_paged() && gap.contains('\n') {
        let page_break = ahead.find(PAGE_BREAK).filter(|&at| gap.contains("\n\n") || at < 300);
        let is_unfinished = !gap.contains(['.', '?', '!', '。']);
        let line_starts = ahead
            .match_indices(['\n', PAGE_BREAK])
            .map(|(at, _)| at + 1)
            .filter(|&at| at > gap.len() && !ahead[at..].starts_with(['\n', PAGE_BREAK]));
        found.extend(
            line_starts
                .filter(|&at| match page_break.filter(|&page_break| at > page_break) {
                    Some(page_break) if at - page_break < 300 && (is_unfinished || page_break < 300) => true,
                    _ => {
                        is_unfinished
                            && gap.contains(['\n', PAGE_BREAK])
                            && gap.matches(['\n', PAGE_BREAK]).count() > 1
                            && ahead[..at].ends_with("\n\n")
                    }
                })
                .map(|at| from + at),
        );
    }
    found
}
