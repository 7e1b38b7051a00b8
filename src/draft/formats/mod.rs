//! One reader for each kind of file that can be a draft.

mod docx;
mod html;
mod markdown;
mod masks;
mod plain;

use std::path::Path;

use anyhow::{Result, bail};

use super::layout::Layout;
use crate::config::files;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Markdown,
    Html,
    Docx,
    Plain,
}

impl Format {
    /// Goes by the file's ending. With none, as on standard input, it is Markdown.
    pub fn of(path: &Path) -> Result<Format> {
        Ok(match files::extension(path).as_str() {
            "" | "md" | "markdown" | "mdx" | "qmd" | "rmd" => Format::Markdown,
            "html" | "htm" | "xhtml" => Format::Html,
            "docx" => Format::Docx,
            "txt" | "text" => Format::Plain,
            "pdf" => bail!("a PDF can be a source but not a draft; check the file that it was made from"),
            "doc" | "odt" | "rtf" | "pages" => bail!("this format is not read; save the document as .docx"),
            other => bail!(
                "drafts are Markdown, HTML, DOCX or plain text, not .{other}; convert it, as with `pandoc FILE -o draft.md`"
            ),
        })
    }

    /// Whether lines and columns mean anything to the draft's writer.
    pub fn has_lines(self) -> bool {
        self != Format::Docx
    }

    pub(super) fn text(self, bytes: &[u8]) -> Result<String> {
        if self == Format::Docx {
            return docx::to_html(bytes);
        }
        let text = files::decode(bytes)?;
        // The byte-order mark stays, so that offsets are the file's.
        Ok(if bytes.starts_with("\u{FEFF}".as_bytes()) { format!("\u{FEFF}{text}") } else { text.into_owned() })
    }

    /// Lays out `text` from the offset `body`.
    pub(super) fn lay_out(self, text: &str, body: usize) -> Layout {
        let body = text.len() - text[body..].trim_start_matches('\u{FEFF}').len();
        match self {
            Format::Markdown => markdown::lay_out(text, body),
            Format::Html | Format::Docx => html::lay_out(text, body),
            Format::Plain => plain::lay_out(text, body),
        }
    }
}
