//! The article as a reader would see it, built from the prose alone, so that none of the draft's own markup gets through.

use std::collections::BTreeMap;

use super::entry::{Entry, TONES};
use crate::config::Checker;
use crate::draft::{Block, BlockKind, CELL_BREAK, Draft, PLACEHOLDER};
use crate::report::{DraftReport, Finding, Status};
use crate::text::{Span, excerpt};

pub enum Token {
    /// Our own tags.
    Markup(String),
    Text(String),
    /// Opens a marked stretch. An inner one is a quote or a figure within a sentence.
    Mark {
        note: usize,
        is_inner: bool,
    },
    /// The number of a row among the references, if the citation resolves.
    Citation(Option<usize>),
}

/// What is shown beside one mark.
pub struct Note<'a> {
    pub tone: &'static str,
    pub words: String,
    pub entries: Vec<Entry<'a>>,
}

pub struct Article<'a> {
    pub tokens: Vec<Token>,
    pub notes: Vec<Note<'a>>,
}

struct Writer<'a, 'b> {
    draft: &'a Draft,
    article: Article<'a>,
    /// The quotes and figures that have a note, by their start in the prose.
    inner: BTreeMap<usize, (Span, usize)>,
    /// The note of each sentence.
    outer: BTreeMap<usize, usize>,
    row_of: &'b [Option<usize>],
}

/// `findings` are those that lie in a sentence. `row_of` gives each reference's row.
pub fn build<'a>(
    draft: &'a Draft,
    report: &'a DraftReport,
    findings: Vec<(usize, &'a Finding)>,
    row_of: &[Option<usize>],
) -> Article<'a> {
    let mut writer = Writer {
        draft,
        article: Article { tokens: Vec::new(), notes: Vec::new() },
        inner: BTreeMap::new(),
        outer: BTreeMap::new(),
        row_of,
    };
    let parts = draft
        .figures
        .iter()
        .map(|figure| figure.quantity.span)
        .chain(draft.quotations.iter().map(|quotation| quotation.prose));
    let inner: BTreeMap<Span, Span> = parts.map(|prose| (draft.prose.to_file(prose), prose)).collect();
    // One finding may take in both ends of a range.
    let part_at = |finding: &Finding| {
        let span = finding.span.bytes();
        let within =
            || inner.range(Span::new(span.start, 0)..Span::new(span.end, 0)).map(|(_, &prose)| prose).reduce(Span::to);
        inner.get(&span).copied().or_else(|| within().filter(|_| finding.checker == Some(Checker::Numbers)))
    };
    for (sentence, finding) in findings {
        writer.add(part_at(finding), sentence, Entry::of_finding(finding, &report.path));
    }
    for (checker, badge) in
        [(Checker::Quotes, "quote found"), (Checker::Numbers, "figure traced"), (Checker::Coverage, "claim covered")]
    {
        for item in report
            .checks
            .get(&checker)
            .into_iter()
            .flat_map(|check| &check.items)
            .filter(|item| item.status == Status::Ok)
        {
            if let Some(sentence) = super::sentence_holding(draft, item.span.bytes()) {
                writer.add(
                    inner.get(&item.span.bytes()).copied().filter(|_| checker != Checker::Coverage),
                    sentence,
                    Entry::of_item(item, badge),
                );
            }
        }
    }
    for blocks in draft.blocks.chunk_by(|a, b| is_row(a) && is_row(b) && a.group == b.group) {
        writer.markup(if is_row(&blocks[0]) { "<div class=\"scroll\"><table>" } else { "" });
        blocks.iter().for_each(|block| writer.block(block));
        writer.markup(if is_row(&blocks[0]) { "</table></div>\n" } else { "" });
    }
    writer.article
}

fn is_row(block: &Block) -> bool {
    matches!(block.kind, BlockKind::Row | BlockKind::HeaderRow)
}

impl<'a> Writer<'a, '_> {
    fn add(&mut self, inner: Option<Span>, sentence: usize, entry: Entry<'a>) {
        let (fresh, notes) = (self.article.notes.len(), &mut self.article.notes);
        let note = match inner {
            Some(prose) => self.inner.entry(prose.start).or_insert((prose, fresh)).1,
            None => *self.outer.entry(sentence).or_insert(fresh),
        };
        if note == fresh {
            let words = excerpt(
                &inner
                    .unwrap_or(self.draft.sentences[sentence].prose)
                    .of(&self.draft.prose.text)
                    .replace(PLACEHOLDER, "…"),
                100,
            );
            notes.push(Note { tone: "ok", words, entries: Vec::new() });
        }
        notes[note].tone = TONES.into_iter().find(|tone| [entry.tone, notes[note].tone].contains(tone)).unwrap_or("ok");
        notes[note].entries.push(entry);
    }

    fn markup(&mut self, markup: &str) {
        self.article.tokens.push(Token::Markup(markup.to_owned()));
    }

    fn block(&mut self, block: &Block) {
        let quoted = if block.block_quote.is_some() { " quoted" } else { "" };
        let (opening, closing) = match block.kind {
            BlockKind::Heading(level) => (format!("<h{level}>"), format!("</h{level}>")),
            BlockKind::Item(depth) => {
                (format!("<p class=\"item{quoted}\" style=\"--depth: {}\">", depth.min(8)), "</p>".to_owned())
            }
            BlockKind::Note => ("<p class=\"footnote\">".to_owned(), "</p>".to_owned()),
            BlockKind::Paragraph => (format!("<p class=\"{quoted}\">"), "</p>".to_owned()),
            BlockKind::Row | BlockKind::HeaderRow => ("<tr>".to_owned(), "</tr>".to_owned()),
        };
        self.markup(&opening);
        for sentence in block.sentences.clone() {
            let (own, text) = (&self.draft.sentences[sentence], &self.draft.prose.text);
            // A row's own mark goes on its first cell.
            let cells: Vec<Span> = if is_row(block) {
                block.prose.of(text).split_terminator(CELL_BREAK).map(|cell| Span::locate(cell, text)).collect()
            } else {
                vec![own.prose]
            };
            for (column, &cell) in cells.iter().enumerate() {
                let note = self.outer.get(&sentence).copied().filter(|_| column == 0);
                self.markup(if block.kind == BlockKind::Row {
                    "<td>"
                } else if block.kind == BlockKind::HeaderRow {
                    "<th>"
                } else {
                    ""
                });
                self.article.tokens.extend(note.map(|note| Token::Mark { note, is_inner: false }));
                self.stretch(cell, None);
                self.markup(if note.is_some() { "</span>" } else { "" });
            }
            let mut cited: Vec<Option<usize>> = self.draft.citations[own.citations.clone()]
                .iter()
                .map(|citation| self.row_of[citation.reference?])
                .collect();
            cited.dedup();
            self.article.tokens.extend(cited.into_iter().map(Token::Citation));
            self.markup(if text[own.prose.end..].starts_with(' ') { " " } else { "" });
        }
        self.markup(&(closing + "\n"));
    }

    /// Writes prose with its quotes and figures marked. `within` is the start of the mark that is open.
    fn stretch(&mut self, prose: Span, within: Option<usize>) {
        // A quote of several sentences is marked in each.
        let running = self
            .inner
            .range(..prose.start)
            .rev()
            .take(20)
            .find(|(_, (span, _))| within.is_none() && span.end > prose.start);
        let marks: Vec<(Span, usize)> =
            running.into_iter().chain(self.inner.range(prose.start..prose.end)).map(|(_, &mark)| mark).collect();
        let mut from = prose.start;
        for (span, note) in marks.into_iter().filter(|(span, _)| Some(span.start) != within) {
            let part = Span::new(span.start.max(prose.start), span.end.min(prose.end));
            if part.start >= from {
                self.text(Span::new(from, part.start));
                self.article.tokens.push(Token::Mark { note, is_inner: true });
                if within.is_none() {
                    self.stretch(part, Some(span.start))
                } else {
                    self.text(part)
                }
                self.markup("</span>");
                from = part.end;
            }
        }
        self.text(Span::new(from, prose.end));
    }

    fn text(&mut self, prose: Span) {
        self.article.tokens.push(Token::Text(self.draft.words_at(prose)));
    }
}
