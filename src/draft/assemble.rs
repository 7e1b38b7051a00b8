//! Builds the prose: joins wrapped lines into blocks, takes the markers out, and splits what is left into sentences.

use anyhow::Result;

use super::author_year::Shape;
use super::bibliography::Bibliographies;
use super::layout::{Layout, Line};
use super::markers::{self, Marker, Pointer, Shown};
use super::references::Register;
use super::{Block, BlockKind, Citation, Draft, PLACEHOLDER, Sentence, entries, figures, quotations, structure};
use crate::config::Config;
use crate::text::lang::is_word_char;
use crate::text::{Lang, Span, raised, sentences};

/// A label in a marker, and the reference that it names if there is one.
type Resolved = (String, Option<usize>);

pub fn assemble(draft: Draft, layout: &Layout, config: &Config, bibliographies: &Bibliographies) -> Result<Draft> {
    let (entries, is_prose) = entries::find(layout);
    let mut register = Register::new(draft, config, bibliographies);
    register.add_entries(layout, entries);
    let cites_by_author = register.has_unlabelled_list();
    let mut assembler = Assembler { layout, register, cites_by_author, unsure: Vec::new() };
    let prose: Vec<&Line> =
        layout.lines.iter().zip(&is_prose).filter(|(_, keep)| **keep).map(|(line, _)| line).collect();
    for lines in prose.chunk_by(|line, next| wraps(layout, line, next)) {
        assembler.block(lines[0], lines[0].raw.to(lines[lines.len() - 1].raw))?;
    }
    let mut draft = assembler.register.finish();
    draft.lang = Lang::of(&draft.prose.text);
    draft.plain_fences.clone_from(&layout.plain_fences);
    let left_out = layout
        .lines
        .iter()
        .zip(&is_prose)
        .filter(|(line, keep)| !**keep && matches!(line.place.kind, BlockKind::Heading(_)));
    structure::add_sections(&mut draft, left_out.map(|(line, _)| (layout.text(line.raw), layout.to_file(line.raw))));
    structure::add_groups(&mut draft);
    draft.quotations = quotations::find(&draft);
    draft.figures = figures::find(&draft);
    Ok(draft)
}

/// Whether a line break is mere wrapping. Writers also use one to set off a title, a label or a home-made bullet.
fn wraps(layout: &Layout, line: &Line, next: &Line) -> bool {
    let (text, following) = (layout.text(line.raw), layout.text(next.raw));
    let is_numbered = following.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with([')', '、', '）']);
    let opens_with_label = || {
        layout
            .inlines_in(next.raw)
            .first()
            .is_some_and(|first| first.raw.start == next.raw.start && layout.is_bold(first.raw))
    };
    let is_mid_sentence =
        || line.continues && layout.raw.text[..line.raw.start].trim_end().ends_with(char::is_lowercase);
    let is_set_off = text.ends_with([':', '：'])
        || layout.is_bold(line.raw) && !is_mid_sentence()
        || opens_with_label() && !text.ends_with(char::is_lowercase);
    let is_adjacent = layout.raw.text[line.raw.end..next.raw.start].trim().is_empty();
    let is_bullet = following.starts_with(['•', '·', '◦', '▪', '●', '—', '|']) || is_numbered;
    let is_in_quotation = || {
        let mut marks = layout.raw.text[..line.raw.end].chars().rev().take(400).filter(|c| "“”«»".contains(*c));
        matches!(marks.next(), Some('“' | '«'))
    };
    let carries_on = || !is_set_off || following.starts_with(char::is_lowercase) || is_in_quotation();
    next.continues && is_adjacent && !is_bullet && carries_on()
}

struct Assembler<'a> {
    layout: &'a Layout,
    register: Register<'a>,
    cites_by_author: bool,
    /// Author-year citations of this block that nothing answers to. Beside a citation that resolves they are only words.
    unsure: Vec<Span>,
}

impl Assembler<'_> {
    fn block(&mut self, first: &Line, raw: Span) -> Result<()> {
        let (start, mut from) = (self.register.draft.prose.text.len(), raw.start);
        let mut citations = Vec::new();
        for marker in markers::find(self.layout, raw) {
            let (targets, shown) = self.resolve(&marker)?;
            let (source, prose) = (&self.layout.raw, &mut self.register.draft.prose);
            let (before, after) = (Span::new(from, marker.raw.start), &source.text[marker.raw.end..raw.end]);
            let closes_up = shown == Shown::Nothing && !after.starts_with(is_word_char);
            prose.copy(
                source,
                if closes_up {
                    Span::locate(before.of(&source.text).trim_end_matches(' '), &source.text)
                } else {
                    before
                },
            );
            match &shown {
                Shown::Itself => prose.copy(source, marker.raw),
                Shown::Other(text) => prose.push_instead(text, marker.span),
                Shown::Nothing => {}
            }
            let (at, whole) = (prose.text.len(), marker.span.to(source.to_file(marker.raw)));
            if shown == Shown::Nothing
                && after.starts_with(is_word_char)
                && prose.text[start..].ends_with(|c: char| c.is_ascii_graphic())
            {
                prose.push(" ", Span::new(whole.end, whole.end));
            }
            citations.extend(
                targets
                    .into_iter()
                    .map(|(label, reference)| (Citation { span: marker.span, at, label, reference }, whole)),
            );
            from = marker.raw.end;
        }
        let prose = &mut self.register.draft.prose;
        prose.copy(&self.layout.raw, Span::new(from, raw.end));
        let span = self.layout.to_file(raw);
        if prose.text[start..].trim().is_empty() {
            prose.push(PLACEHOLDER, span);
        }
        let extent = Span::new(start, prose.text.len());
        prose.push("\n", Span::new(span.end, span.end));
        let sentences = self.add_sentences(first.place.kind, extent, citations);
        let (kind, group, block_quote) = (first.place.kind, first.place.group, first.place.block_quote);
        self.register.draft.blocks.push(Block { kind, span, prose: extent, section: 0, group, block_quote, sentences });
        Ok(())
    }

    /// Each citation comes with the bytes of its marker and of the brackets around that.
    fn add_sentences(
        &mut self,
        kind: BlockKind,
        extent: Span,
        citations: Vec<(Citation, Span)>,
    ) -> std::ops::Range<usize> {
        let draft = &mut self.register.draft;
        let text = extent.of(&draft.prose.text);
        let parts = match kind {
            BlockKind::Heading(_) | BlockKind::Row | BlockKind::HeaderRow => {
                vec![Span::new(0, text.len()).trimmed(text)]
            }
            _ => sentences::split(text),
        };
        let (first, mut citations) = (draft.sentences.len(), citations.into_iter().peekable());
        for (index, part) in parts.iter().enumerate() {
            let prose = part.shifted(extent.start);
            // A marker after the full stop belongs to the sentence before it.
            let next_start = parts.get(index + 1).map_or(usize::MAX, |next| extent.start + next.start);
            let mut own: Vec<_> =
                std::iter::from_fn(|| citations.next_if(|(citation, _)| citation.at <= next_start)).collect();
            let span = own.iter().fold(draft.prose.to_file(prose), |span, (_, whole)| span.to(*whole));
            if own.iter().any(|(citation, _)| citation.reference.is_some()) {
                own.retain(|(citation, _)| {
                    citation.reference.is_some() || self.unsure.binary_search(&citation.span).is_err()
                });
            }
            let from = draft.citations.len();
            draft.citations.extend(own.into_iter().map(|(citation, _)| citation));
            draft.sentences.push(Sentence {
                span,
                prose,
                block: draft.blocks.len(),
                citations: from..draft.citations.len(),
            });
        }
        self.unsure.clear();
        first..draft.sentences.len()
    }

    /// The labels that a marker cites, each with its reference, and what is left of the marker in the prose.
    fn resolve(&mut self, marker: &Marker) -> Result<(Vec<Resolved>, Shown)> {
        let (register, span, text) = (&mut self.register, marker.span, self.layout.text(marker.raw));
        let by_label = |register: &Register<'_>, labels: &[String]| -> Vec<_> {
            labels.iter().map(|label| (label.clone(), register.labelled(label, span.start))).collect()
        };
        let no_citation = |shown: Shown| Ok((Vec::new(), shown));
        let targets = match &marker.pointer {
            Pointer::Labels { labels, tentative } => {
                let targets = by_label(register, labels);
                let is_raised = !text.contains(['[', '【', '［']);
                if *tentative
                    && targets.iter().all(|(_, reference)| reference.is_none())
                    && !(is_raised && register.has_labels())
                {
                    return no_citation(if is_raised { Shown::Other(raised(text)) } else { Shown::Itself });
                }
                targets
            }
            Pointer::Keys { keys, tentative } => {
                let mut targets = Vec::new();
                for key in keys.iter().filter(|key| !is_cross_reference(key)) {
                    targets.push((format!("@{key}"), register.keyed(key, span)?));
                }
                if *tentative && targets.iter().any(|(_, reference)| reference.is_none()) {
                    return no_citation(Shown::Itself);
                }
                targets
            }
            Pointer::Link { target, words, labels } => match target.strip_prefix('#') {
                Some(id) if let Some(note) = register.labelled(&id.to_lowercase(), span.start) => {
                    vec![(id.to_owned(), Some(note))]
                }
                Some(_) => by_label(register, labels),
                None => {
                    let description = words.map_or("", |words| self.layout.text(words));
                    let found = register.inline_link(target, description, span, words.is_some());
                    found.map_or_else(|| by_label(register, labels), |reference| vec![(String::new(), Some(reference))])
                }
            },
            Pointer::Doi(doi) => vec![(String::new(), Some(register.inline_doi(doi.clone(), span)))],
            Pointer::Note(raw) => {
                let reference = register.written_out(self.layout, *raw, span, None);
                if register.draft.references[reference].sources.is_empty() {
                    register.draft.references.pop();
                    return no_citation(Shown::Itself);
                }
                vec![(String::new(), Some(reference))]
            }
            Pointer::Authors(cited) => {
                let found = cited.iter().map(|cited| (cited, register.by_author(cited))).collect::<Vec<_>>();
                let any_resolves = found.iter().any(|(_, reference)| reference.is_some());
                let kept = found.into_iter().filter(|(cited, reference)| {
                    any_resolves || reference.is_some() || self.cites_by_author && cited.shape == Shape::Likely
                });
                let targets = kept.map(|(cited, reference)| (cited.label(), reference)).collect();
                if !any_resolves {
                    self.unsure.push(span);
                    return Ok((targets, Shown::Itself));
                }
                targets
            }
            Pointer::Nothing => Vec::new(),
        };
        Ok((targets, marker.shown.clone()))
    }
}

/// pandoc-crossref keys point within the draft.
fn is_cross_reference(key: &str) -> bool {
    key.split_once([':', '-']).is_some_and(|(kind, _)| {
        ["fig", "tbl", "eq", "sec", "lst"].iter().any(|known| kind.eq_ignore_ascii_case(known))
    })
}
