//! What every format's reader produces: lines of plain text that still hold their citation markers.

use super::{BlockKind, CELL_BREAK, PLACEHOLDER, Prose};
use crate::text::Span;
use crate::text::lang::is_han;

/// Masks over bytes that are not prose: the first leaves a placeholder, the second nothing.
pub const OPAQUE: u8 = 1;
pub const ERASED: u8 = 2;

#[derive(Default)]
pub struct Layout {
    pub raw: Prose,
    pub lines: Vec<Line>,
    /// In the order of their ends.
    pub inlines: Vec<Inline>,
    pub plain_fences: Vec<Span>,
}

#[derive(Clone)]
pub struct Line {
    pub raw: Span,
    pub place: Place,
    /// It is wrapped from the line before.
    pub continues: bool,
    /// It is the first line of a list item, with the number that the item shows.
    pub item: Option<Item>,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub number: Option<u32>,
    pub start: usize,
}

/// What encloses a line.
#[derive(Clone)]
pub struct Place {
    pub kind: BlockKind,
    pub group: usize,
    pub block_quote: Option<usize>,
    /// The label of the footnote that it defines, and where that starts in the file.
    pub note: Option<(String, usize)>,
}

pub struct Inline {
    pub raw: Span,
    /// In the file, with its markup.
    pub span: Span,
    pub kind: InlineKind,
}

pub enum InlineKind {
    Link(String),
    Raised,
    Strong,
}

impl Layout {
    pub fn text(&self, raw: Span) -> &str {
        raw.of(&self.raw.text)
    }

    /// The inline elements that end within a stretch.
    pub fn inlines_in(&self, raw: Span) -> &[Inline] {
        let after = |offset: usize| self.inlines.partition_point(|inline| inline.raw.end <= offset);
        &self.inlines[after(raw.start)..after(raw.end)]
    }

    pub fn links_in(&self, raw: Span) -> impl Iterator<Item = (&Inline, &str)> {
        self.inlines_in(raw).iter().filter_map(move |inline| match &inline.kind {
            InlineKind::Link(target) if raw.contains(inline.raw) => Some((inline, target.as_str())),
            _ => None,
        })
    }

    pub fn is_bold(&self, raw: Span) -> bool {
        let words = Span::locate(self.text(raw).trim_end_matches([':', '：', ' ']), &self.raw.text);
        self.inlines_in(raw)
            .iter()
            .any(|inline| matches!(inline.kind, InlineKind::Strong) && inline.raw.contains(words))
    }

    /// The bytes of the file that a stretch came from, with the markup of links at its ends.
    pub fn to_file(&self, raw: Span) -> Span {
        self.links_in(raw).fold(self.raw.to_file(raw), |span, (link, _)| span.to(link.span))
    }
}

/// Builds a [`Layout`] from a reader's events.
#[derive(Default)]
pub struct Builder {
    layout: Layout,
    line_start: usize,
    continues: bool,
    item: Option<Item>,
    pub leaf: Option<BlockKind>,
    pub note: Option<(String, usize)>,
    group: usize,
    list_depth: u8,
    quote_depth: usize,
    containers: usize,
    quotes_seen: usize,
    open_inlines: Vec<(usize, usize, InlineKind)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    List,
    Quote,
    Table,
}

impl Builder {
    /// Adds text that stands at `origin` in the file.
    pub fn text(&mut self, text: &str, origin: Span) {
        let is_special = |byte: &u8| *byte < b' ' || *byte == b'*';
        if text.len() != origin.len() || !text.as_bytes().iter().fold(false, |any, byte| any | is_special(byte)) {
            return self.words(text, origin);
        }
        let mut at = 0;
        for run in text.as_bytes().chunk_by(|a, b| a == b || !(is_special(a) || is_special(b))) {
            let part = Span::new(at, at + run.len());
            at = part.end;
            match run {
                [OPAQUE, ..] => self.words(PLACEHOLDER, part.shifted(origin.start)),
                // Markdown leaves the stars of **“快”** in Chinese text.
                [ERASED, ..] | [b'*', b'*', ..] => {}
                [byte, ..] if *byte < b' ' => self.space(part.shifted(origin.start)),
                _ => self.words(part.of(text), part.shifted(origin.start)),
            }
        }
    }

    fn words(&mut self, text: &str, origin: Span) {
        if text.bytes().fold(false, |any, byte| any | (byte < b' ')) {
            return self.layout.raw.push(&text.replace(|c: char| c < ' ', " "), origin);
        }
        self.layout.raw.push(text, origin);
    }

    pub fn placeholder(&mut self, origin: Span) {
        self.words(PLACEHOLDER, origin);
    }

    pub fn space(&mut self, origin: Span) {
        if !self.current().is_empty() && !self.current().ends_with(' ') {
            self.words(" ", origin);
        }
    }

    pub fn cell_break(&mut self, at: usize) {
        self.layout.raw.push(CELL_BREAK.encode_utf8(&mut [0; 4]), Span::new(at, at));
    }

    /// The line so far.
    pub fn current(&self) -> &str {
        &self.layout.raw.text[self.line_start..]
    }

    /// Takes the last bytes of the line out of the prose.
    pub fn retract(&mut self, bytes: usize) {
        let length = self.layout.raw.text.len() - bytes;
        let is_free = |end: usize| end <= length;
        if self.layout.inlines.last().is_none_or(|last| is_free(last.raw.end))
            && self.open_inlines.last().is_none_or(|open| is_free(open.0))
        {
            self.layout.raw.truncate(length);
        }
    }

    /// Ends a line that wraps. Chinese wraps without a space.
    pub fn wrap(&mut self, origin: Span) {
        if matches!(self.leaf, Some(BlockKind::Row | BlockKind::HeaderRow | BlockKind::Heading(_))) {
            return self.space(origin);
        }
        let needs_space = !self.current().ends_with(|c| is_han(c) || "，。；：、".contains(c));
        self.continues |= self.end_line();
        if needs_space {
            self.words(" ", origin);
            self.line_start += 1;
        }
    }

    pub fn end_block(&mut self) {
        self.end_line();
        self.continues = false;
        self.open_inlines.clear();
        self.group += usize::from(self.containers == 0);
    }

    fn end_line(&mut self) -> bool {
        let raw = &self.layout.raw.text;
        let whole = Span::new(std::mem::replace(&mut self.line_start, raw.len()), raw.len());
        if whole.of(raw).trim().is_empty() {
            return false;
        }
        let kind = match (self.leaf, &self.note) {
            (Some(kind), _) => kind,
            (None, Some(_)) => BlockKind::Note,
            (None, None) if self.list_depth > 0 => BlockKind::Item(self.list_depth),
            (None, None) => BlockKind::Paragraph,
        };
        let block_quote = (self.quote_depth > 0).then_some(self.quotes_seen);
        let place = Place { kind, group: self.group, block_quote, note: self.note.clone() };
        let trimmed = Span::locate(whole.of(raw).trim_matches(|c: char| c != CELL_BREAK && c.is_whitespace()), raw);
        self.layout.lines.push(Line { raw: trimmed, place, continues: self.continues, item: self.item.take() });
        true
    }

    pub fn open(&mut self, container: Container) {
        self.end_block();
        self.containers += 1;
        match container {
            Container::List => self.list_depth = self.list_depth.saturating_add(1),
            Container::Quote => {
                self.quotes_seen += usize::from(self.quote_depth == 0);
                self.quote_depth += 1;
            }
            Container::Table => {}
        }
    }

    pub fn close(&mut self, container: Container) {
        self.end_line();
        self.containers = self.containers.saturating_sub(1);
        match container {
            Container::List => self.list_depth = self.list_depth.saturating_sub(1),
            Container::Quote => self.quote_depth = self.quote_depth.saturating_sub(1),
            Container::Table => {}
        }
        self.item = None;
        self.end_block();
    }

    pub fn start_item(&mut self, number: Option<u32>, start: usize) {
        self.end_block();
        self.item = Some(Item { number, start });
    }

    /// Ends the block so far, and makes what follows a heading or a row, or with `None` ordinary text.
    pub fn set_leaf(&mut self, leaf: Option<BlockKind>) {
        self.end_block();
        self.leaf = leaf;
    }

    pub fn open_inline(&mut self, kind: InlineKind, start: usize) {
        self.open_inlines.push((self.layout.raw.text.len(), start, kind));
    }

    /// Closes the innermost open element of the same kind as `like`.
    pub fn close_inline(&mut self, like: &InlineKind, end: usize) {
        let same = |open: &(usize, usize, InlineKind)| std::mem::discriminant(&open.2) == std::mem::discriminant(like);
        let Some(depth) = self.open_inlines.iter().rev().take(16).position(same) else { return };
        let (raw_start, start, kind) = self.open_inlines.remove(self.open_inlines.len() - 1 - depth);
        let raw = Span::new(raw_start, self.layout.raw.text.len()).trimmed(&self.layout.raw.text);
        let raw = Span::new(raw.start, self.layout.inlines.last().map_or(raw.end, |last| raw.end.max(last.raw.end)));
        if !raw.is_empty() {
            self.layout.inlines.push(Inline { raw, span: Span::new(start, end), kind });
        }
    }

    pub fn plain_fence(&mut self, span: Span) {
        self.layout.plain_fences.push(span);
    }

    pub fn finish(mut self) -> Layout {
        self.end_block();
        self.layout
    }
}
