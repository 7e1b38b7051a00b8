//! Reads a file into a [`Draft`]: sections, sentences, citations, references and quotations, all with byte spans.
//!
//! A format's reader lays the file out as lines. `entries` takes the reference lists out of them, `markers` finds what
//! points at those, and `assemble` builds the prose from the rest.

mod assemble;
mod author_year;
mod bibliography;
mod entries;
mod figures;
mod formats;
mod front_matter;
mod layout;
mod markers;
mod model;
mod prose;
mod quotations;
mod references;
mod structure;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::config::{Config, files};
use crate::text::{lines, sha256, urls};
pub use bibliography::{Bibliographies, BundleItem};
pub use entries::is_bibliographic;
pub use figures::Figure;
pub use formats::Format;
pub use front_matter::FrontMatter;
pub use model::*;
pub use prose::{PLACEHOLDER, Prose};
pub use quotations::Quotation;
pub use references::{SOURCE_ENDINGS, key_of};
pub use structure::is_source_line;

/// The most bytes that a draft may have.
pub const SIZE_LIMIT: u64 = 20_000_000;

/// How the error for a draft with no prose begins.
pub const NO_PROSE: &str = "the draft has nothing to check";

/// Parses drafts, reading each bibliography once however many of them use it.
pub struct Parser<'a> {
    config: &'a Config,
    bibliographies: Bibliographies,
}

impl<'a> Parser<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config, bibliographies: Bibliographies::default() }
    }

    pub fn read(&self, path: &Path) -> Result<Draft> {
        Format::of(path)?;
        self.parse(path, &files::read(path, SIZE_LIMIT)?)
    }

    pub fn parse(&self, path: &Path, bytes: &[u8]) -> Result<Draft> {
        let format = Format::of(path)?;
        let mut text = format.text(bytes)?;
        urls::mask_credentials(&mut text);
        lines::replace_lone_returns(&mut text);
        let (front_matter, body) = match format {
            Format::Markdown | Format::Plain => FrontMatter::split(&text)?,
            Format::Html | Format::Docx => (FrontMatter::default(), 0),
        };
        let layout = format.lay_out(&text, body);
        let is_blank = text[body..].trim_start_matches('\u{FEFF}').trim().is_empty();
        ensure!(
            !layout.lines.is_empty(),
            "{NO_PROSE}: {}",
            if is_blank { "it is empty" } else { "it is all code or markup" }
        );
        let draft = Draft {
            path: files::slashed(path),
            project_path: self.config.project.name_of(path),
            sha256: sha256(bytes),
            format,
            text,
            front_matter,
            ..Draft::default()
        };
        assemble::assemble(draft, &layout, self.config, &self.bibliographies)
    }
}
