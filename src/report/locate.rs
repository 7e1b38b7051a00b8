//! Gives findings their line, section, words and fingerprint.

use rustc_hash::FxHashMap;

use super::{Finding, Item, Location};
use crate::draft::Draft;
use crate::text::lines::Lines;
use crate::text::{Digest, Span, excerpt};

pub struct Locator<'a> {
    draft: &'a Draft,
    lines: Lines<'a>,
}

/// How much of a sentence or entry, on either side of a finding, counts as the text that it judges.
const REACH: usize = 1000;

impl<'a> Locator<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        Self { draft, lines: Lines::new(&draft.text) }
    }

    fn place(&self, location: &mut Location) {
        (location.line, location.column) = self.lines.position(location.start);
    }

    pub fn items(&self, items: &mut [Item]) {
        items.iter_mut().for_each(|item| self.place(&mut item.span));
    }

    pub fn findings(&self, findings: &mut [Finding]) {
        findings.sort_by_key(|finding| (finding.span, finding.rule));
        let mut seen = FxHashMap::<String, usize>::default();
        for finding in findings {
            let span = finding.span.bytes();
            self.place(&mut finding.span);
            finding.section.clone_from(&self.draft.section_at(span.start).title);
            finding.text = excerpt(span.of(&self.draft.text), 120);
            // A finding with no span is about the whole draft: its message is what it judges.
            let (judged, own) = if span.is_empty() {
                (&*finding.message, "")
            } else {
                (self.judged(span).of(&self.draft.text), span.of(&self.draft.text))
            };
            let digest = Digest::of([
                finding.rule.id().as_bytes(),
                finding.source.as_deref().unwrap_or("").as_bytes(),
                &unspaced(judged),
                &unspaced(own),
            ]);
            let count = seen.entry(digest.clone()).or_default();
            *count += 1;
            finding.fingerprint = if *count == 1 { digest } else { Digest::of([digest, count.to_string()]) };
        }
    }

    /// The sentence or reference entry that holds a span.
    fn judged(&self, span: Span) -> Span {
        let (sentences, text) = (&self.draft.sentences, &self.draft.text);
        let sentence = sentences
            .get(sentences.partition_point(|sentence| sentence.span.end <= span.start))
            .map(|sentence| sentence.span);
        let line = || {
            // Without its label, so that renumbering a list changes nothing.
            let line = self.lines.line(self.lines.position(span.start).0).of(text);
            Span::locate(line.trim_start_matches(|c: char| !c.is_alphabetic()), text)
        };
        let whole = sentence.filter(|sentence| sentence.overlaps(span)).unwrap_or_else(line);
        Span::new(
            text.floor_char_boundary(span.start.saturating_sub(REACH)).max(whole.start).min(span.start),
            text.floor_char_boundary(span.end + REACH).min(whole.end).max(span.end),
        )
    }
}

/// Wrapping a line anew, or saving it on Windows, is no change to the text.
fn unspaced(text: &str) -> Vec<u8> {
    let (mut kept, mut count) = (vec![0; text.len()], 0);
    for byte in text.bytes() {
        kept[count] = byte;
        count += usize::from(byte > b' ');
    }
    kept.truncate(count);
    kept
}
