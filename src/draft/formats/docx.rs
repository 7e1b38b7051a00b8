//! Word documents, turned into HTML for the HTML reader.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use html_escape::{encode_double_quoted_attribute, encode_text};
use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

/// The most bytes that one part may unpack to.
const PART_LIMIT: u64 = 50_000_000;
const DEPTH_LIMIT: usize = 64;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn to_html(bytes: &[u8]) -> Result<String> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).context("not a Word document, or one locked with a password")?;
    ensure!(archive.index_for_name("word/document.xml").is_some(), "not a Word document: it has no word/document.xml");
    let styles = pairs(&part(&mut archive, "word/styles.xml")?, "style", |style| {
        Some((attribute(style, "styleId")?, setting(style, "name")?))
    })?;
    let numbered = numbered_lists(&part(&mut archive, "word/numbering.xml")?)?;
    let mut html = String::new();
    for name in ["document", "footnotes", "endnotes"] {
        let links = pairs(&part(&mut archive, &format!("word/_rels/{name}.xml.rels"))?, "Relationship", |link| {
            Some((attribute(link, "Id")?, attribute(link, "Target")?))
        })?;
        let xml = part(&mut archive, &format!("word/{name}.xml"))?;
        let document = Document::parse(&xml).with_context(|| format!("word/{name}.xml is damaged"))?;
        let mut writer =
            Writer { html: &mut html, styles: &styles, numbered: &numbered, links, list: None, field: None };
        writer.children(document.root_element(), 0);
    }
    Ok(html)
}

/// A part's XML. One that is absent reads as empty.
fn part(archive: &mut Archive<'_>, name: &str) -> Result<String> {
    let Ok(file) = archive.by_name(name) else { return Ok("<absent/>".to_owned()) };
    let mut xml = String::new();
    let length = file.take(PART_LIMIT + 1).read_to_string(&mut xml).with_context(|| format!("{name} is damaged"))?;
    ensure!(length as u64 <= PART_LIMIT, "{name} unpacks to more than {} MB", PART_LIMIT / 1_000_000);
    Ok(xml)
}

type Pairs = FxHashMap<String, String>;

fn pairs(xml: &str, element: &str, pair: impl for<'a> Fn(Node<'a, 'a>) -> Option<(&'a str, &'a str)>) -> Result<Pairs> {
    let document = Document::parse(xml).context("the document is damaged")?;
    let found = document.descendants().filter(|node| node.tag_name().name() == element).filter_map(pair);
    Ok(found.map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
}

/// The ids of the lists that show numbers rather than bullets.
fn numbered_lists(xml: &str) -> Result<Vec<String>> {
    let formats =
        pairs(xml, "abstractNum", |list| Some((attribute(list, "abstractNumId")?, setting(list, "numFmt")?)))?;
    let lists = pairs(xml, "num", |list| Some((attribute(list, "numId")?, setting(list, "abstractNumId")?)))?;
    Ok(lists
        .into_iter()
        .filter(|(_, kind)| formats.get(kind).is_some_and(|format| format == "decimal"))
        .map(|(id, _)| id)
        .collect())
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The `val` of the first element of this name within `node`.
fn setting<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    attribute(node.descendants().find(|inner| inner.tag_name().name() == name)?, "val")
}

struct Writer<'a> {
    html: &'a mut String,
    styles: &'a Pairs,
    numbered: &'a [String],
    links: Pairs,
    /// The tag of the list that is open.
    list: Option<&'static str>,
    /// The instruction of the field being read, such as `HYPERLINK "https://…"`.
    field: Option<String>,
}

impl Writer<'_> {
    fn children(&mut self, node: Node<'_, '_>, depth: usize) {
        for child in node.children().filter(|_| depth < DEPTH_LIMIT) {
            self.element(child, depth + 1);
        }
        if matches!(node.tag_name().name(), "body" | "tc" | "footnote" | "endnote") {
            self.set_list(None);
        }
    }

    fn enclose(&mut self, tag: &str, attributes: &str, node: Node<'_, '_>, depth: usize) {
        *self.html += &format!("<{tag}{attributes}>");
        self.children(node, depth);
        *self.html += &format!("</{tag}>");
    }

    fn element(&mut self, node: Node<'_, '_>, depth: usize) {
        let id = || encode_double_quoted_attribute(attribute(node, "id").unwrap_or("")).into_owned();
        match node.tag_name().name() {
            // Deleted text and the second copy of a text box are not part of the article.
            "del" | "moveFrom" | "Fallback" | "pPr" | "rPr" => {}
            "t" => *self.html += &encode_text(node.text().unwrap_or("")),
            "tab" => self.html.push(' '),
            "noBreakHyphen" => self.html.push('-'),
            "br" | "cr" => *self.html += "<br>",
            "oMath" => *self.html += "<math></math>",
            "p" => self.paragraph(node, depth),
            "r" => match setting(node, "vertAlign") {
                Some("superscript") => self.enclose("sup", "", node, depth),
                _ => self.children(node, depth),
            },
            "tbl" => {
                self.set_list(None);
                self.enclose("table", "", node, depth);
            }
            "tr" => self.enclose("tr", "", node, depth),
            "tc" => {
                let in_first_row = node
                    .parent()
                    .is_some_and(|row| row.prev_siblings().skip(1).all(|other| other.tag_name().name() != "tr"));
                self.enclose(if in_first_row { "th" } else { "td" }, "", node, depth);
            }
            "hyperlink" => self.enclose("a", &href(self.links.get(&id()).map_or("#", String::as_str)), node, depth),
            "fldSimple" => self.enclose("a", &href(field_target(attribute(node, "instr").unwrap_or(""))), node, depth),
            "instrText" => *self.field.get_or_insert_default() += node.text().unwrap_or(""),
            "fldChar" => match attribute(node, "fldCharType") {
                Some("separate") => {
                    *self.html += &format!("<a{}>", href(field_target(&self.field.take().unwrap_or_default())))
                }
                Some("end") => *self.html += "</a>",
                _ => self.field = None,
            },
            kind @ ("footnote" | "endnote") => self.enclose("div", &format!(" id=\"{kind}-{}\"", id()), node, depth),
            "footnoteReference" => *self.html += &format!("[^footnote-{}]", id()),
            "endnoteReference" => *self.html += &format!("[^endnote-{}]", id()),
            _ => self.children(node, depth),
        }
    }

    fn paragraph(&mut self, node: Node<'_, '_>, depth: usize) {
        let style = setting(node, "pStyle")
            .map(|id| self.styles.get(id).map_or(id, String::as_str).to_lowercase())
            .unwrap_or_default();
        let heading = style
            .strip_prefix("heading")
            .and_then(|level| level.trim().parse::<u8>().ok())
            .or((style == "title").then_some(1));
        let list = setting(node, "numId")
            .filter(|&id| id != "0")
            .map(|id| self.numbered.iter().any(|numbered| numbered == id));
        let list =
            list.or(style.starts_with("list ").then_some(style.contains("number"))).filter(|_| heading.is_none());
        self.set_list(list.map(|is_numbered| if is_numbered { "ol" } else { "ul" }));
        let tag = match heading {
            Some(level) => format!("h{}", level.clamp(1, 6)),
            None if list.is_some() => "li".to_owned(),
            None if style.contains("quote") || style == "block text" => "blockquote".to_owned(),
            None if style.contains("code") => "pre".to_owned(),
            None => "p".to_owned(),
        };
        self.enclose(&tag, "", node, depth);
        self.html.push('\n');
    }

    fn set_list(&mut self, list: Option<&'static str>) {
        if self.list != list {
            self.html.extend(self.list.map(|tag| format!("</{tag}>")));
            self.html.extend(list.map(|tag| format!("<{tag}>")));
            self.list = list;
        }
    }
}

fn href(target: &str) -> String {
    format!(" href=\"{}\"", encode_double_quoted_attribute(target))
}

fn field_target(instruction: &str) -> &str {
    instruction.trim().strip_prefix("HYPERLINK \"").and_then(|rest| rest.split('"').next()).unwrap_or("#")
}
