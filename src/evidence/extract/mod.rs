//! Turns the bytes of a source into its text.

pub mod isolated;

mod html;
mod jats;
mod pdf;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::config::files;
pub use html::Page;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Extracted {
    /// With line feeds alone for line ends.
    pub text: String,
    /// Why the text is not the whole work, if it is not.
    pub partial: Option<String>,
    /// What an HTML page says of itself.
    pub page: Option<Page>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Html,
    Pdf,
    Xml,
    Json,
    Markdown,
    Plain,
}

impl Kind {
    /// Goes by a file's ending or a media type's last word. Servers mislabel PDFs, so their signature comes first.
    pub fn of(label: &str, bytes: &[u8]) -> Kind {
        match label {
            _ if bytes.starts_with(b"%PDF-") => Kind::Pdf,
            "pdf" => Kind::Pdf,
            "html" | "htm" | "xhtml" | "xhtml+xml" => Kind::Html,
            "xml" | "nxml" | "jats+xml" => Kind::Xml,
            "json" => Kind::Json,
            "md" | "markdown" | "mdx" => Kind::Markdown,
            _ => Kind::Plain,
        }
    }
}

pub fn from_file(path: &Path) -> Result<Extracted> {
    let bytes = files::read(path, files::SIZE_LIMIT)?;
    extract(Kind::of(&files::extension(path), &bytes), &bytes, None)
}

/// `charset` is what the server declared, if anything.
pub fn extract(kind: Kind, bytes: &[u8], charset: Option<&str>) -> Result<Extracted> {
    // The HTML parser's time grows with the square of the nesting depth, which the number of tags bounds.
    let may_hang = kind == Kind::Pdf || kind == Kind::Html && memchr::memchr_iter(b'<', bytes).count() > 20_000;
    if may_hang { isolated::extract(kind, bytes, charset) } else { in_process(kind, bytes, charset) }
}

fn in_process(kind: Kind, bytes: &[u8], charset: Option<&str>) -> Result<Extracted> {
    let encoding = charset.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let decoded = || encoding.map_or_else(|| files::decode(bytes), |encoding| Ok(encoding.decode(bytes).0));
    let whole = |text: String| Extracted { text, ..Extracted::default() };
    let mut extracted = match kind {
        Kind::Html => html::extract(bytes, encoding),
        Kind::Pdf => pdf::extract(bytes)?,
        Kind::Xml => jats::extract(&decoded()?)?,
        Kind::Json => whole(json_text(&decoded()?)?),
        Kind::Markdown => whole(markdown_text(&decoded()?)),
        Kind::Plain => whole(decoded()?.into_owned()),
    };
    if memchr::memchr2(b'\r', 0, extracted.text.as_bytes()).is_some() {
        extracted.text = extracted.text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "");
    }
    ensure!(extracted.page.is_some() || !extracted.text.trim().is_empty(), "it has no text");
    Ok(extracted)
}

fn markdown_text(markdown: &str) -> String {
    use pulldown_cmark::{Event, Options, Parser, TagEnd};
    let mut text = String::with_capacity(markdown.len());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES) {
        match event {
            Event::Text(words) | Event::Code(words) | Event::Html(words) => text += &words,
            Event::SoftBreak => text.push(' '),
            Event::End(TagEnd::TableCell) => text.push('\t'),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) | Event::HardBreak => text.push('\n'),
            _ => {}
        }
    }
    text
}

/// One line for each object's plain fields, so that a value stays beside its keys.
fn json_text(json: &str) -> Result<String> {
    use serde_json::Value;
    fn write(value: &Value, text: &mut String) {
        match value {
            Value::String(words) => *text += &format!("{words}; "),
            Value::Array(values) => values.iter().for_each(|value| write(value, text)),
            Value::Object(fields) => {
                for (key, value) in fields {
                    *text += &format!("{}: ", key.replace('_', " "));
                    write(value, text);
                }
                text.push('\n');
            }
            other => *text += &format!("{other}; "),
        }
    }
    let mut text = String::new();
    write(&serde_json::from_str(json)?, &mut text);
    Ok(text)
}
