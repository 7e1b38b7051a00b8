//! All the visible text of a page. Picking out the main content could drop the very passage that a draft quotes.

use ego_tree::iter::Edge;
use ego_tree::{NodeId, NodeRef};
use encoding_rs::{Encoding, UTF_8};
use scraper::node::Element;
use scraper::{Html, Node};
use serde::{Deserialize, Serialize};

use super::Extracted;
use crate::text::{excerpt, raised};

/// What a page says of itself.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Page {
    pub title: String,
    /// The text outside navigation, header, footer and sidebars.
    pub content: String,
    pub anchors: Vec<String>,
    pub refresh: Option<String>,
    pub has_password_field: bool,
    /// It has a script, a frame or a form.
    pub is_interactive: bool,
    pub is_paywalled: bool,
    pub citation_title: Option<String>,
    pub citation_doi: Option<String>,
    pub citation_pdf: Option<String>,
}

pub fn extract(bytes: &[u8], served_as: Option<&'static Encoding>) -> Extracted {
    let parse = |encoding: &'static Encoding| Html::parse_document(&encoding.decode(bytes).0);
    let mut document = parse(served_as.unwrap_or(UTF_8));
    if let Some(declared) = declared_encoding(&document).filter(|&declared| served_as.is_none() && declared != UTF_8) {
        document = parse(declared);
    }
    let (mut walk, mut insets) = (Walk::default(), String::new());
    for edge in document.tree.root().traverse() {
        match edge {
            Edge::Open(node) => match node.value() {
                Node::Element(element) => {
                    if walk.inset.is_none() && is_inset(node, element) {
                        walk.inset = Some((node.id(), walk.text.len()));
                    }
                    walk.open(element);
                }
                Node::Text(words) => walk.words(
                    words,
                    node.parent().and_then(|parent| parent.value().as_element()).map_or("", Element::name),
                ),
                _ => {}
            },
            Edge::Close(node) => {
                node.value().as_element().into_iter().for_each(|element| walk.close(element));
                if let Some((_, start)) = walk.inset.take_if(|(id, _)| *id == node.id()) {
                    let inset = walk.text.split_off(walk.text.floor_char_boundary(start));
                    insets.extend(["\n", inset.trim()]);
                }
            }
        }
    }
    walk.text += &insets;
    let is_abstract = walk.page.citation_title.is_some() && walk.page.content.len() < 12_000;
    let partial = if walk.page.is_paywalled {
        Some("the page is behind a paywall")
    } else {
        is_abstract.then_some("the page has only the abstract")
    };
    Extracted { text: walk.text.trim().to_owned(), partial: partial.map(str::to_owned), page: Some(walk.page) }
}

fn declared_encoding(document: &Html) -> Option<&'static Encoding> {
    let mut metas = document.tree.values().filter_map(Node::as_element).filter(|element| element.name() == "meta");
    let label = metas
        .find_map(|meta| meta.attr("charset").or_else(|| Some(meta.attr("content")?.split_once("charset=")?.1)))?;
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

#[derive(Default)]
struct Walk {
    text: String,
    page: Page,
    hidden: usize,
    furniture: usize,
    raised: usize,
    /// The inset being read, and where its text begins.
    inset: Option<(NodeId, usize)>,
}

fn is_hidden(name: &str) -> bool {
    matches!(name, "script" | "style" | "template" | "noscript" | "svg" | "iframe" | "select" | "annotation")
}

/// A hover card, tooltip or sidenote in the middle of a sentence. Its text is kept, but at the end.
fn is_inset(node: NodeRef<'_, Node>, element: &Element) -> bool {
    let is_set_aside = |value: &str| {
        [
            "tooltip-text",
            "tooltiptext",
            "popover",
            "hovercard",
            "sidenote",
            "sr-only",
            "visually-hidden",
            "screen-reader",
            "display:none",
            "display: none",
        ]
        .iter()
        .any(|word| value.contains(word))
    };
    let is_link_list = || {
        let links = node.children().filter(|child| child.value().as_element().is_some_and(|child| child.name() == "a"));
        links.count() >= 3
            && node.children().filter_map(|child| child.value().as_text()).all(|words| words.trim().is_empty())
    };
    element.name() == "span"
        && (element.attr("hidden").is_some()
            || element.attr("role") == Some("tooltip")
            || ["class", "style"].into_iter().filter_map(|name| element.attr(name)).any(is_set_aside)
            || is_link_list())
}

fn is_furniture(name: &str) -> bool {
    matches!(name, "head" | "nav" | "footer" | "aside")
}

fn separator(name: &str) -> Option<char> {
    match name {
        "a" | "abbr" | "b" | "bdi" | "cite" | "code" | "data" | "del" | "dfn" | "em" | "font" | "i" | "ins" | "kbd"
        | "mark" | "q" | "s" | "small" | "span" | "strong" | "sub" | "sup" | "time" | "u" | "var" | "wbr"
        | "script" | "style" | "mi" | "mn" | "mo" | "math" | "mrow" => None,
        "td" | "th" | "img" => Some('\t'),
        _ if name.contains('-') => Some('\t'),
        _ => Some('\n'),
    }
}

impl Walk {
    fn open(&mut self, element: &Element) {
        let (name, page) = (element.name(), &mut self.page);
        self.hidden += usize::from(is_hidden(name));
        self.furniture += usize::from(is_furniture(name));
        self.raised += usize::from(name == "sup");
        page.anchors
            .extend(element.attr("id").or_else(|| element.attr("name").filter(|_| name == "a")).map(str::to_owned));
        page.is_interactive |= matches!(name, "script" | "iframe" | "form");
        page.has_password_field |= name == "input" && element.attr("type") == Some("password");
        if let ("meta", Some(content)) = (name, element.attr("content")) {
            match element.attr("name").or(element.attr("http-equiv")).unwrap_or("").to_ascii_lowercase().as_str() {
                "citation_title" => page.citation_title = Some(excerpt(content, 500)),
                "citation_doi" => page.citation_doi = Some(excerpt(content, 300)),
                "citation_pdf_url" => page.citation_pdf = Some(content.to_owned()),
                "refresh" if self.hidden == 0 => page.refresh = refresh_target(content),
                _ => {}
            }
        }
        self.separate(name);
    }

    fn close(&mut self, element: &Element) {
        let name = element.name();
        self.hidden -= usize::from(is_hidden(name));
        self.furniture -= usize::from(is_furniture(name));
        self.raised -= usize::from(name == "sup");
        self.separate(name);
    }

    fn separate(&mut self, name: &str) {
        if let Some(separator) = separator(name) {
            self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
            if !self.text.ends_with('\n') {
                self.text.push(separator);
            }
        }
    }

    fn words(&mut self, words: &str, parent: &str) {
        if parent == "script" {
            let mut flags =
                words.split("isAccessibleForFree").skip(1).map(|rest| rest.trim_start_matches(['"', ':', ' ']));
            self.page.is_paywalled |= flags.any(|flag| flag.starts_with("false") || flag.starts_with("False"));
        }
        if self.hidden > 0 {
            return;
        }
        if parent == "title" && self.page.title.is_empty() {
            self.page.title = excerpt(words, 500);
        }
        let from = self.text.len();
        for (index, word) in words.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 && !self.text.ends_with([' ', '\n', '\t']) {
                self.text.push(' ');
            }
            if self.raised > 0 { self.text += &raised(word) } else { self.text += word }
        }
        if self.furniture == 0 && !self.text[from..].trim().is_empty() {
            self.page.content.extend([&self.text[from..], " "]);
        }
    }
}

/// The address in `0; url=/next`, unless the page only reloads itself after a long while.
fn refresh_target(content: &str) -> Option<String> {
    let (delay, target) = content.split_once([';', ','])?;
    let target = target.trim();
    let target = target
        .split_once('=')
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"))
        .map_or(target, |(_, address)| address);
    (delay.trim().parse::<f64>().ok()? <= 10.0).then(|| target.trim_matches([' ', '\'', '"']).to_owned())
}
