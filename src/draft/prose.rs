//! A draft's readable text, and the way back from it to the file.

use crate::text::Span;

/// Stands in for inline code, math and addresses, so that a sentence keeps its shape without them.
pub const PLACEHOLDER: &str = "\u{FFFC}";

/// Text without markup or citation markers. A line feed separates blocks, and appears nowhere else.
#[derive(Debug, Default)]
pub struct Prose {
    pub text: String,
    pieces: Vec<Piece>,
}

/// From `at` to the next piece, the text came from `origin`.
#[derive(Clone, Copy, Debug)]
struct Piece {
    at: usize,
    origin: Span,
    is_byte_for_byte: bool,
}

impl Prose {
    /// The bytes of the file from which a stretch of the prose came.
    pub fn to_file(&self, prose: Span) -> Span {
        let start = self.origin(prose.start, false);
        Span::new(start, if prose.is_empty() { start } else { self.origin(prose.end, true).max(start) })
    }

    fn origin(&self, offset: usize, is_end: bool) -> usize {
        self.origin_in(self.piece_at(offset - usize::from(is_end)), offset, is_end)
    }

    fn origin_in(&self, index: usize, offset: usize, is_end: bool) -> usize {
        let Some(&Piece { at, origin, is_byte_for_byte }) = self.pieces.get(index) else { return 0 };
        match (is_byte_for_byte, is_end) {
            (true, _) => origin.start + (offset - at),
            (false, true) => origin.end,
            (false, false) => origin.start,
        }
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.at <= offset).saturating_sub(1)
    }

    fn end_of(&self, index: usize) -> usize {
        self.pieces.get(index + 1).map_or(self.text.len(), |next| next.at)
    }

    pub(super) fn push(&mut self, text: &str, origin: Span) {
        self.push_piece(text, origin, text.len() == origin.len());
    }

    /// Appends text that stands for `origin` only as a whole, even if the two are of one length.
    pub(super) fn push_instead(&mut self, text: &str, origin: Span) {
        self.push_piece(text, origin, false);
    }

    fn push_piece(&mut self, text: &str, origin: Span, is_byte_for_byte: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece { at: self.text.len(), origin, is_byte_for_byte });
            self.text.push_str(text);
        }
    }

    pub(super) fn truncate(&mut self, length: usize) {
        let last = self.piece_at(length);
        if length < self.text.len() {
            self.pieces[last].origin = self.to_file(Span::new(self.pieces[last].at, length));
            self.pieces.truncate(last + usize::from(self.pieces[last].at < length));
            self.text.truncate(length);
        }
    }

    /// Appends a stretch of another text, keeping its origins.
    pub(super) fn copy(&mut self, from: &Prose, stretch: Span) {
        let (mut at, mut index) = (stretch.start, from.piece_at(stretch.start));
        while at < stretch.end {
            let part = Span::new(at, from.end_of(index).min(stretch.end));
            let origin = Span::new(from.origin_in(index, part.start, false), from.origin_in(index, part.end, true));
            self.push_piece(part.of(&from.text), origin, from.pieces[index].is_byte_for_byte);
            (at, index) = (part.end, index + 1);
        }
    }
}
