//! HTML articles, and the HTML inside Markdown. Tokens are read rather than a tree, since they keep their offsets.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::draft::BlockKind;
use crate::draft::layout::{Builder, Container, InlineKind, Layout};
use crate::text::Span;

pub fn lay_out(text: &str, body: usize) -> Layout {
    let (mut out, main) = (Builder::default(), main_content(&text[body..]).shifted(body));
    Reader::default().feed(&mut out, main.of(text), main.start);
    out.finish()
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> + '_ {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// The page's `main` element, or else the stretch of its `article`s, or else all of it.
fn main_content(html: &str) -> Span {
    let (mut main, mut articles) = (Vec::new(), Vec::new());
    for token in tokens(html) {
        let (name, span) = match &token {
            Token::StartTag(tag) => (&tag.name, tag.span),
            Token::EndTag(tag) => (&tag.name, tag.span),
            _ => continue,
        };
        match name.as_slice() {
            b"main" => main.push(Span::new(span.start, span.end)),
            b"article" => articles.push(Span::new(span.start, span.end)),
            _ => {}
        }
    }
    let closed = [main, articles].into_iter().find(|tags| tags.len() >= 2);
    closed.and_then(|tags| tags.into_iter().reduce(Span::to)).unwrap_or(Span::new(0, html.len()))
}

#[derive(Default)]
pub struct Reader {
    /// The element whose content is being passed over, and how deep in its namesakes we are.
    hidden: Option<(Vec<u8>, usize)>,
    /// For each open list, the number of its next item.
    lists: Vec<Option<u32>>,
    /// The element that holds the footnote being read.
    note_element: Option<Vec<u8>>,
}

impl Reader {
    pub fn is_hidden(&self) -> bool {
        self.hidden.is_some()
    }

    /// A tag that prose only mentions, and never closes, must not hide the rest of the draft.
    pub fn end_paragraph(&mut self) {
        self.hidden = None;
    }

    /// Reads HTML that stands at the offset `base` in the file.
    pub fn feed(&mut self, out: &mut Builder, html: &str, base: usize) {
        for token in tokens(html) {
            match (token, &mut self.hidden) {
                (Token::StartTag(tag), Some((name, depth))) => *depth += usize::from(**tag.name == **name),
                (Token::EndTag(tag), Some((name, depth))) => {
                    *depth -= usize::from(**tag.name == **name);
                    if *depth == 0 {
                        self.hidden = None;
                    }
                }
                (Token::StartTag(tag), None) => {
                    self.start(out, &tag, Span::new(tag.span.start, tag.span.end).shifted(base))
                }
                (Token::EndTag(tag), None) => self.end(out, &tag.name, base + tag.span.end),
                (Token::String(text), None) => {
                    add_text(out, html.get(text.span.start..text.span.end).unwrap_or(""), base + text.span.start);
                }
                _ => {}
            }
        }
    }

    fn start(&mut self, out: &mut Builder, tag: &StartTag<usize>, span: Span) {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let name = tag.name.as_slice();
        let is_backlink =
            attribute("href").is_some_and(|to| ["#fnref", "#cite_ref", "#_ftnref"].iter().any(|id| to.starts_with(id)));
        let is_furniture = matches!(
            name,
            b"head"
                | b"title"
                | b"script"
                | b"style"
                | b"nav"
                | b"noscript"
                | b"template"
                | b"svg"
                | b"pre"
                | b"button"
                | b"select"
        );
        let is_opaque = matches!(name, b"code" | b"kbd" | b"math");
        if (is_backlink || is_furniture || is_opaque) && !tag.self_closing {
            if is_opaque {
                out.placeholder(span);
            }
            self.hidden = Some((name.to_vec(), 1));
            return;
        }
        if let Some(kind) = inline_kind(name, attribute("href").map(String::from)) {
            return out.open_inline(kind, span.start);
        }
        match name {
            b"ul" | b"ol" => {
                self.lists.push((name == b"ol").then(|| attribute("start").and_then(|n| n.parse().ok()).unwrap_or(1)));
                out.open(Container::List);
            }
            b"li" => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                out.start_item(number.map(|next| std::mem::replace(next, next.saturating_add(1))), span.start);
            }
            b"blockquote" => out.open(Container::Quote),
            b"table" => out.open(Container::Table),
            b"tr" => out.set_leaf(Some(BlockKind::Row)),
            b"th" if out.current().trim().is_empty() => out.leaf = Some(BlockKind::HeaderRow),
            b"td" => out.leaf = Some(BlockKind::Row),
            [b'h', level @ b'1'..=b'6'] => out.set_leaf(Some(BlockKind::Heading(level - b'0'))),
            b"br" => out.wrap(span),
            b"q" => out.text("“", span),
            _ if is_block(name) => break_block(out, span),
            _ => {}
        }
        if let Some(id) = attribute("id").filter(|id| is_note_id(id) && (name == b"li" || is_block(name))) {
            (out.note, self.note_element) = (Some((id.to_lowercase(), span.start)), Some(name.to_vec()));
        }
    }

    fn end(&mut self, out: &mut Builder, name: &[u8], end: usize) {
        if let Some(kind) = inline_kind(name, Some(String::new())) {
            return out.close_inline(&kind, end);
        }
        match name {
            b"ul" | b"ol" if self.lists.pop().is_some() => out.close(Container::List),
            b"blockquote" => out.close(Container::Quote),
            b"table" => {
                out.set_leaf(None);
                out.close(Container::Table);
            }
            b"td" | b"th" => out.cell_break(end),
            b"tr" | [b'h', b'1'..=b'6'] => out.set_leaf(None),
            b"q" => out.text("”", Span::new(end, end)),
            _ if name == b"li" || is_block(name) => break_block(out, Span::new(end, end)),
            _ => {}
        }
        if self.note_element.take_if(|element| element == name || matches!(name, b"ol" | b"ul")).is_some() {
            out.note = None;
        }
    }
}

fn inline_kind(name: &[u8], target: Option<String>) -> Option<InlineKind> {
    match name {
        b"a" => target.map(InlineKind::Link),
        b"sup" => Some(InlineKind::Raised),
        b"b" | b"strong" => Some(InlineKind::Strong),
        _ => None,
    }
}

fn is_block(name: &[u8]) -> bool {
    const BLOCKS: [&str; 16] = [
        "p",
        "div",
        "section",
        "article",
        "aside",
        "header",
        "footer",
        "figure",
        "figcaption",
        "caption",
        "dt",
        "dd",
        "details",
        "summary",
        "center",
        "hr",
    ];
    BLOCKS.iter().any(|block| block.as_bytes() == name)
}

/// A paragraph inside a table cell does not end the row.
fn break_block(out: &mut Builder, span: Span) {
    if out.leaf.is_some() { out.space(span) } else { out.end_block() }
}

/// The ids that Pandoc, kramdown, MediaWiki, GitHub and Word give to footnotes.
fn is_note_id(id: &str) -> bool {
    let label = ["fn", "footnote", "endnote", "cite_note", "user-content-fn", "_ftn"]
        .iter()
        .find_map(|prefix| id.strip_prefix(prefix));
    label.is_some_and(|label| label.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | ':' | '_')))
}

/// Adds text with its entities decoded one by one, so that the rest maps byte for byte.
fn add_text(out: &mut Builder, text: &str, base: usize) {
    let mut at = 0;
    while let Some(found) = text[at..].find('&').map(|found| at + found) {
        let length = text.as_bytes()[found..].iter().take(12).position(|&byte| byte == b';').map_or(1, |last| last + 1);
        let entity = Span::new(found, found + length);
        out.text(&text[at..found], Span::new(at, found).shifted(base));
        out.text(&html_escape::decode_html_entities(entity.of(text)), entity.shifted(base));
        at = entity.end;
    }
    out.text(&text[at..], Span::new(at, text.len()).shifted(base));
}
