//! The text of a JATS article, or of any other XML.

use anyhow::{Context, Result};
use roxmltree::{Document, ParsingOptions};

use super::Extracted;
use crate::text::raised;

pub fn extract(xml: &str) -> Result<Extracted> {
    let document = Document::parse_with_options(xml, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })
        .context("its XML is damaged")?;
    let mut text = String::new();
    for node in document.descendants() {
        match node.tag_name().name() {
            "" if node.is_text() => {
                let words = node.text().unwrap_or("").replace('\n', " ");
                text += &if node.parent().is_some_and(|parent| parent.has_tag_name("sup")) {
                    raised(&words)
                } else {
                    words
                };
            }
            "" | "italic" | "bold" | "sup" | "sub" | "sc" | "xref" | "ext-link" | "underline" | "monospace"
            | "named-content" | "styled-content" | "uri" | "inline-formula" => {}
            "td" | "th" => text.push('\t'),
            _ if !text.ends_with('\n') => text.push('\n'),
            _ => {}
        }
    }
    let root = document.root_element();
    let lacks_body = root.has_tag_name("article") && !root.children().any(|child| child.has_tag_name("body"));
    Ok(Extracted {
        text: text.trim().to_owned(),
        partial: lacks_body.then(|| "only the abstract is open".to_owned()),
        page: None,
    })
}
