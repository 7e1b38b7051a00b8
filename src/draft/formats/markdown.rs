//! Markdown and MDX.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{html, masks};
use crate::draft::BlockKind;
use crate::draft::layout::{Builder, Container, InlineKind, Layout};
use crate::text::Span;
use crate::text::lang::word_count;

const LINK: InlineKind = InlineKind::Link(String::new());

pub fn lay_out(text: &str, body: usize) -> Layout {
    let masked = masks::mask(&text[body..]);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    let mut reader =
        Reader { masked: &masked, body, out: Builder::default(), html: html::Reader::default(), run: None };
    let mut events = Parser::new_ext(&masked, options).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let span = Span::from(range);
        if let Event::Text(text) = &event
            && **text == *span.of(&masked)
        {
            reader.extend_run(span);
            continue;
        }
        reader.end_run();
        let in_file = span.shifted(body);
        match event {
            Event::Start(tag @ (Tag::CodeBlock(_) | Tag::Image { .. } | Tag::HtmlBlock)) => {
                let end = Event::End(tag.to_end());
                let inside = events.by_ref().take_while(|(event, _)| *event != end);
                reader.whole(&tag, inside.map(|(_, range)| Span::from(range)).reduce(Span::to), span);
            }
            // `[1][2]`, with both defined as links, is two markers and not the text "1" linked to the second.
            Event::Start(Tag::Link { link_type: LinkType::Reference, dest_url, .. })
                if let Some((first, _)) = span.of(&masked)[1..].split_once("][")
                    && let Some(definition) = events.reference_definitions().get(first)
                    && first.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                let middle = span.start + first.len() + 2;
                reader.link(&definition.dest, Span::new(span.start, middle));
                reader.link(&dest_url, Span::new(middle, span.end));
                events.by_ref().find(|(event, _)| *event == Event::End(TagEnd::Link));
            }
            Event::Start(tag) => reader.start(tag, span),
            Event::End(tag) => reader.end(tag, in_file),
            Event::Text(text) if !reader.html.is_hidden() => reader.out.text(&text, in_file),
            Event::Code(code) => reader.code(&code, in_file),
            Event::InlineHtml(_) => reader.html.feed(&mut reader.out, span.of(&masked), in_file.start),
            Event::FootnoteReference(_) => reader.out.text(span.of(&masked), in_file),
            Event::SoftBreak | Event::HardBreak => reader.out.wrap(in_file),
            _ => {}
        }
    }
    reader.end_run();
    reader.out.finish()
}

struct Reader<'a> {
    masked: &'a str,
    body: usize,
    out: Builder,
    html: html::Reader,
    /// Literal text not yet added. The parser cuts it at every bracket and star.
    run: Option<Span>,
}

impl Reader<'_> {
    fn extend_run(&mut self, span: Span) {
        if self.run.is_some_and(|run| run.end != span.start) {
            self.end_run();
        }
        self.run = Some(self.run.map_or(span, |run| run.to(span)));
    }

    fn end_run(&mut self) {
        if let Some(run) = self.run.take().filter(|_| !self.html.is_hidden()) {
            self.out.text(run.of(self.masked), run.shifted(self.body));
        }
    }

    fn link(&mut self, target: &str, span: Span) {
        self.out.open_inline(InlineKind::Link(target.to_owned()), self.body + span.start);
        self.out.text(span.of(self.masked), span.shifted(self.body));
        self.out.close_inline(&LINK, self.body + span.end);
    }

    /// An element whose content is not read as Markdown.
    fn whole(&mut self, tag: &Tag<'_>, content: Option<Span>, span: Span) {
        match (tag, content) {
            (Tag::CodeBlock(CodeBlockKind::Fenced(language)), Some(content)) if language.is_empty() => {
                self.out.plain_fence(content.shifted(self.body));
            }
            // Writers indent paragraphs, not knowing that Markdown takes them for code.
            (Tag::CodeBlock(CodeBlockKind::Indented), Some(content)) if reads_as_prose(content.of(self.masked)) => {
                for line in content.of(self.masked).lines().map(str::trim) {
                    self.out.end_block();
                    self.out.text(line, Span::locate(line, self.masked).shifted(self.body));
                }
                self.out.end_block();
            }
            (Tag::HtmlBlock, _) => {
                self.out.end_block();
                self.html.feed(&mut self.out, span.of(self.masked), self.body + span.start);
                self.out.end_block();
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, span: Span) {
        let start = self.body + span.start;
        match tag {
            Tag::Paragraph => self.out.end_block(),
            Tag::Heading { level, .. } => self.out.set_leaf(Some(BlockKind::Heading(level as u8))),
            Tag::BlockQuote(Some(_alert)) => self.out.open(Container::Table),
            Tag::BlockQuote(None) => self.out.open(Container::Quote),
            Tag::List(_) => self.out.open(Container::List),
            // A number alone on its line is no list.
            Tag::Item
                if span
                    .of(self.masked)
                    .trim_end()
                    .strip_suffix('.')
                    .is_some_and(|digits| digits.parse::<u32>().is_ok()) =>
            {
                self.out.text(span.of(self.masked).trim_end(), span.trimmed(self.masked).shifted(self.body));
            }
            Tag::Item => {
                let written = span.of(self.masked).trim_start().split(|c: char| !c.is_ascii_digit()).next();
                self.out.start_item(written.and_then(|digits| digits.parse().ok()), start);
            }
            Tag::FootnoteDefinition(label) => {
                self.out.end_block();
                self.out.note = Some((label.to_lowercase(), start));
            }
            Tag::Table(_) => self.out.open(Container::Table),
            Tag::TableHead => self.out.set_leaf(Some(BlockKind::HeaderRow)),
            Tag::TableRow => self.out.set_leaf(Some(BlockKind::Row)),
            Tag::Strong => self.out.open_inline(InlineKind::Strong, start),
            Tag::Link { dest_url, .. } => self.out.open_inline(InlineKind::Link(dest_url.into_string()), start),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, span: Span) {
        match tag {
            TagEnd::Paragraph => {
                self.html.end_paragraph();
                self.out.end_block();
            }
            TagEnd::Heading(_) | TagEnd::TableHead | TagEnd::TableRow => self.out.set_leaf(None),
            TagEnd::BlockQuote(Some(_)) | TagEnd::Table => self.out.close(Container::Table),
            TagEnd::BlockQuote(None) => self.out.close(Container::Quote),
            TagEnd::List(_) => self.out.close(Container::List),
            TagEnd::FootnoteDefinition => {
                self.out.end_block();
                self.out.note = None;
            }
            TagEnd::TableCell => self.out.cell_break(span.end),
            TagEnd::Strong => self.out.close_inline(&InlineKind::Strong, span.end),
            TagEnd::Link => self.out.close_inline(&LINK, span.end),
            _ => {}
        }
    }

    /// Code is no prose, but after a Sphinx or MyST `cite` role it holds citation keys.
    fn code(&mut self, code: &str, span: Span) {
        let line = self.out.current();
        let name = line.trim_end_matches(|c: char| c.is_ascii_lowercase() || matches!(c, ':' | '}'));
        let role = &line[name.len() - usize::from(name.ends_with('{'))..];
        let role = role.find([':', '{']).map_or("", |at| &role[at..]);
        let (length, cites) = (role.len(), role.contains("cite"));
        if length < 3 || !role.ends_with([':', '}']) {
            return self.out.placeholder(span);
        }
        self.out.retract(length);
        let keys: Vec<String> = code.split(',').map(|key| format!("@{}", key.trim())).collect();
        let whole = Span::new(span.start.saturating_sub(length), span.end);
        if cites { self.out.text(&format!("[{}]", keys.join("; ")), whole) } else { self.out.placeholder(whole) }
    }
}

fn reads_as_prose(block: &str) -> bool {
    let is_sentence = |line: &str| {
        line.trim_end_matches([' ', '"', '”', ']', ')', '^', '['])
            .trim_end_matches(char::is_numeric)
            .trim_end_matches(['[', '^', ' '])
            .ends_with(['.', '。', '！', '？', '；'])
    };
    !block.contains(['=', '{', '#', '<', '_']) && word_count(block) >= 5 && block.lines().any(is_sentence)
}
