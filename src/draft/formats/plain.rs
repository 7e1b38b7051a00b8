//! Plain text: blank lines part paragraphs, and a short line on its own is a heading.

use crate::draft::BlockKind;
use crate::draft::layout::{Builder, Layout};
use crate::text::Span;
use crate::text::lang::word_count;

pub fn lay_out(text: &str, body: usize) -> Layout {
    let mut out = Builder::default();
    let mut lines = text[body..].lines().map(str::trim).peekable();
    let mut opens_paragraph = true;
    while let Some(line) = lines.next() {
        let (span, closes_paragraph) = (Span::locate(line, text), lines.peek().is_none_or(|next| next.is_empty()));
        if opens_paragraph {
            out.set_leaf((closes_paragraph && is_title(line)).then_some(BlockKind::Heading(1)));
        }
        out.text(line, span);
        out.wrap(Span::new(span.end, span.end));
        opens_paragraph = closes_paragraph;
    }
    out.finish()
}

fn is_title(line: &str) -> bool {
    word_count(line) <= 8 && line.ends_with(char::is_alphabetic) && !line.contains("://")
}
