//! The passage nearest to a quote that was not found. It is only ever shown: nothing here can pass a quote.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::evidence::source::Source;
use crate::text::terms::terms;
use crate::text::{Lang, Span, excerpt, fold};

/// Longer quotes are compared by their opening.
const MOST_WORDS: usize = 300;

pub struct Near {
    pub span: Span,
    /// The share of the quote's words that need no edit, or of its content words that are there in some form.
    pub likeness: f64,
}

/// The stretches of a source that hold most of a quote's content words, best first.
pub fn windows(quote: &str, source: &Source) -> Vec<Span> {
    let mut keys: Vec<(u32, f32)> = terms(quote).into_iter().take(MOST_WORDS).map(|term| (term.key, 1.0)).collect();
    let (width, index) = (keys.len() + 4, source.terms());
    keys.sort_by_key(|&(key, _)| key);
    keys.dedup();
    let mut found: Vec<_> =
        index.windows(&keys, width).filter(|(weight, _)| *weight * 3.0 >= keys.len() as f32).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut spans: Vec<Span> = Vec::new();
    for (_, window) in found {
        let span =
            Span::new(index.terms[*window.start()].start as usize, index.terms[*window.end()].start as usize + 1);
        if spans.len() < 6 && !spans.iter().any(|known| known.overlaps(span)) {
            spans.push(span);
        }
    }
    spans
}

pub fn find(quote: &str, source: &Source) -> Option<Near> {
    let (text, windows) = (source.text.as_str(), windows(quote, source));
    let own: Vec<String> = fold::words(quote).into_iter().take(MOST_WORDS).map(|(_, word)| word).collect();
    let (margin, content) = (quote.len().min(200) + 20, terms(&quote[..quote.floor_char_boundary(2000)]));
    let aligned = windows.into_iter().filter_map(|window| {
        let from = text.floor_char_boundary(window.start.saturating_sub(margin));
        let words = fold::words(&text[from..text.floor_char_boundary((window.end + margin).min(from + 8000))]);
        let (edits, first, last) = align(&own, &words)?;
        let span = words[first].0.to(words[last].0).shifted(from);
        let there = terms(&text[window.start..text.floor_char_boundary(window.end + 30)]);
        let shared = content.iter().filter(|term| there.iter().any(|known| known.key == term.key)).count();
        let by_content =
            if shared >= 2 && Lang::of(quote) != Lang::Zh { 0.9 * shared as f64 / content.len() as f64 } else { 0.0 };
        let by_edits = 1.0 - edits as f64 / own.len() as f64;
        Some(Near { span, likeness: by_edits.max(by_content) })
    });
    aligned.min_by(|a, b| b.likeness.total_cmp(&a.likeness))
}

/// The fewest word edits that turn some stretch of `words` into `own`, and that stretch's first and last word.
fn align(own: &[String], words: &[(Span, String)]) -> Option<(usize, usize, usize)> {
    let mut row: Vec<(usize, usize)> = (0..=words.len()).map(|start| (0, start)).collect();
    for word in own {
        let mut diagonal = row[0];
        row[0].0 += 1;
        for (column, (_, other)) in words.iter().enumerate() {
            let options = [
                (diagonal.0 + usize::from(word != other), diagonal.1),
                (row[column + 1].0 + 1, row[column + 1].1),
                (row[column].0 + 1, row[column].1),
            ];
            diagonal = std::mem::replace(&mut row[column + 1], options.into_iter().min()?);
        }
    }
    let (end, &(edits, start)) =
        row.iter().enumerate().min_by_key(|&(end, &(edits, start))| (edits, (end - start).abs_diff(own.len())))?;
    (start < end).then_some((edits, start, end.saturating_sub(1)))
}

/// `[-only in the quote-]{+only in the passage+}`, among the passage's own words.
pub fn diff(quote: &str, passage: &str) -> String {
    let (own, other) = (fold::words(quote), fold::words(passage));
    let folded =
        |words: &[(Span, String)]| words.iter().take(2 * MOST_WORDS).map(|(_, word)| word.clone()).collect::<Vec<_>>();
    let stretch = |words: &[(Span, String)]| words.iter().map(|(span, _)| *span).reduce(Span::to);
    let (mut shown, mut from) = (String::new(), 0);
    for change in capture_diff_slices(Algorithm::Myers, &folded(&own), &folded(&other))
        .iter()
        .filter(|change| change.tag() != DiffTag::Equal)
    {
        let (removed, added) = (stretch(&own[change.old_range()]), stretch(&other[change.new_range()]));
        let at = added
            .map_or_else(
                || other.get(change.new_range().start).map_or(passage.len(), |(next, _)| next.start),
                |added| added.start,
            )
            .max(from);
        shown += &passage[from..at];
        let space = if added.is_none() && quote.contains(' ') { " " } else { "" };
        shown.extend(removed.map(|removed| format!("{space}[-{}-]{space}", removed.of(quote))));
        shown.extend(added.map(|added| format!("{{+{}+}}", added.of(passage))));
        from = added.map_or(at, |added| added.end.max(at));
    }
    excerpt(&(shown + &passage[from..]), 1200)
}
