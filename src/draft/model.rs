//! What one parse of a draft yields.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use url::Url;

use super::{Figure, Format, FrontMatter, PLACEHOLDER, Prose, Quotation};
use crate::text::doi::Doi;
use crate::text::terms::{Term, terms};
use crate::text::{Lang, Span};

/// A parsed draft. Fields named `span` are bytes of [`Draft::text`]; fields named `prose` are bytes of [`Draft::prose`].
/// The `usize` fields are positions in the lists here.
#[derive(Debug, Default)]
pub struct Draft {
    /// As the user named it.
    pub path: String,
    /// From the project root, with forward slashes: the name under which overrides and baselines know it.
    pub project_path: String,
    pub format: Format,
    /// The file as written (for DOCX, its content as HTML), with credentials in URLs starred out.
    pub text: String,
    pub sha256: String,
    pub front_matter: FrontMatter,
    pub lang: Lang,
    pub prose: Prose,
    pub sections: Vec<Section>,
    pub blocks: Vec<Block>,
    pub groups: Vec<Group>,
    pub sentences: Vec<Sentence>,
    pub citations: Vec<Citation>,
    pub references: Vec<Reference>,
    /// Each source once, however often it is named.
    pub sources: Vec<NamedSource>,
    pub links: Vec<Link>,
    pub dois: Vec<DoiMention>,
    pub quotations: Vec<Quotation>,
    pub figures: Vec<Figure>,
    pub(super) terms: OnceLock<Vec<Term>>,
    /// The hashes of the bibliography files that it uses.
    pub bibliographies: Vec<String>,
    /// The passages that a research bundle says its cited sources hold.
    pub excerpts: Vec<BundledExcerpt>,
    /// The contents of code fences that name no language.
    pub plain_fences: Vec<Span>,
}

/// A heading and what follows it up to the next. The first section holds what precedes every heading.
#[derive(Debug, Default)]
pub struct Section {
    pub title: String,
    pub level: u8,
    pub span: Span,
    pub blocks: Range<usize>,
    /// The sources that it and its subsections cite.
    pub sources: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Heading(u8),
    Paragraph,
    /// A paragraph of a list item, at this depth from 1.
    Item(u8),
    /// Table rows have their cells joined by [`CELL_BREAK`].
    HeaderRow,
    Row,
    /// A footnote's commentary.
    Note,
}

pub const CELL_BREAK: char = '\t';

/// A run of prose that no sentence crosses.
#[derive(Debug)]
pub struct Block {
    pub kind: BlockKind,
    pub span: Span,
    pub prose: Span,
    pub section: usize,
    pub group: usize,
    /// The same number for all blocks of one block quote.
    pub block_quote: Option<usize>,
    pub sentences: Range<usize>,
}

/// A paragraph, or a whole list, table or block quote.
#[derive(Debug, Default)]
pub struct Group {
    pub blocks: Range<usize>,
    /// The sentences outside it that introduce or caption it.
    pub captions: Vec<usize>,
    /// What it and its captions cite.
    pub sources: Vec<usize>,
}

/// A sentence, a heading or a table row.
#[derive(Debug)]
pub struct Sentence {
    /// Takes in the markers that follow the full stop.
    pub span: Span,
    pub prose: Span,
    pub block: usize,
    pub citations: Range<usize>,
}

/// One pointer from a sentence to a reference. `[1-3]` makes three, with one span.
#[derive(Debug)]
pub struct Citation {
    pub span: Span,
    /// Where in the prose it stood.
    pub at: usize,
    /// The number, key or name by which it points.
    pub label: String,
    /// `None` when nothing answers to the label.
    pub reference: Option<usize>,
}

/// An entry of a reference list or bibliography, a footnote, or a link that serves as one.
#[derive(Debug, Default)]
pub struct Reference {
    pub label: Option<String>,
    /// The whole entry. For one in a bibliography file, its first citation.
    pub span: Span,
    pub kind: ReferenceKind,
    /// What it says of the work, as plain text without URLs, DOIs or its label.
    pub description: String,
    /// What it identifies. Empty for commentary.
    pub sources: Vec<usize>,
    pub cited: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReferenceKind {
    /// Written out in the draft, in a list or a note.
    #[default]
    Entry,
    /// In a BibTeX or CSL-JSON file.
    Bibliography,
    /// A link or identifier in running text; the description is the link's text, which may be any words.
    Inline,
}

/// The identity of a source, the same for all its spellings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SourceId {
    /// See [`crate::text::urls::canonical`].
    Url(String),
    Doi(String),
    /// From the project root, with forward slashes.
    File(String),
    /// A work with no identifier, such as a book. The key is the bibliography's, or is made from the entry's words.
    Key(String),
}

impl SourceId {
    pub fn name(&self) -> &str {
        let (Self::Url(name) | Self::Doi(name) | Self::File(name) | Self::Key(name)) = self;
        name
    }

    pub fn of_url(url: &Url) -> Self {
        match crate::text::doi::from_url(url).filter(|doi| !doi.guessed) {
            Some(doi) => Self::Doi(doi.name),
            None => Self::Url(crate::text::urls::canonical(url)),
        }
    }

    /// Reads a URL, DOI or citation key from the command line.
    pub fn parse(written: &str) -> Self {
        let written = written.trim();
        let url = crate::text::urls::parse(written).map(|url| Self::of_url(&url));
        let doi = || crate::text::doi::parse(written).map(|doi| Self::Doi(doi.name));
        url.or_else(doi).unwrap_or_else(|| Self::Key(written.trim_start_matches('@').to_owned()))
    }
}

impl fmt::Display for SourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Debug)]
pub struct NamedSource {
    pub id: SourceId,
    /// Where the draft first names it.
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// In a reference that nothing cites.
    Listed,
    Cited,
    /// In the front matter: it backs the whole draft.
    Given,
    /// Named by `--source`. It too backs the whole draft and, being the user's choice, may lie anywhere.
    Flag,
}

#[derive(Debug)]
pub struct BundledExcerpt {
    pub reference: usize,
    pub text: String,
    /// The section that it is meant for.
    pub section: Option<String>,
}

/// One occurrence of a web address, whether or not it is a citation. doi.org and arXiv links are [`DoiMention`]s instead.
#[derive(Debug)]
pub struct Link {
    pub url: Url,
    /// Its [`SourceId::Url`] name.
    pub page: String,
    pub span: Span,
    pub reference: Option<usize>,
}

impl Link {
    /// The fragment, if it names an element: not a text fragment, an app's route or a PDF's page.
    pub fn fragment(&self) -> Option<String> {
        let fragment = self
            .url
            .fragment()?
            .split(":~:")
            .next()
            .filter(|name| !matches!(*name, "" | "top") && !name.contains(['/', '=', '!']))?;
        Some(percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into_owned())
    }
}

/// One occurrence of a DOI or arXiv id.
#[derive(Debug)]
pub struct DoiMention {
    pub doi: Doi,
    /// The DOI itself, or the whole link or URL that holds it.
    pub span: Span,
    pub reference: Option<usize>,
}

impl Draft {
    pub fn source_ids(&self) -> impl Iterator<Item = &SourceId> {
        self.sources.iter().map(|source| &source.id)
    }

    pub fn sentence_text(&self, sentence: &Sentence) -> &str {
        sentence.prose.of(&self.prose.text)
    }

    /// A stretch of the prose, with its code, math and addresses put back as they are written.
    pub fn words_at(&self, prose: Span) -> String {
        let parts = prose.of(&self.prose.text).split_inclusive(PLACEHOLDER).flat_map(|part| {
            let words = part.trim_end_matches(PLACEHOLDER);
            [
                words,
                self.prose
                    .to_file(Span::locate(&part[words.len()..], &self.prose.text))
                    .of(&self.text)
                    .trim_matches('`'),
            ]
        });
        parts.collect()
    }

    /// The content words that begin in a stretch of the prose.
    pub fn terms_in(&self, prose: Span) -> &[Term] {
        let all = self.terms.get_or_init(|| terms(&self.prose.text));
        let at = |offset: usize| all.partition_point(|term| (term.start as usize) < offset);
        &all[at(prose.start)..at(prose.end)]
    }

    /// The figures of a sentence that need evidence.
    pub fn figures_in(&self, sentence: usize) -> impl Iterator<Item = &Figure> + Clone {
        let from = self.figures.partition_point(|figure| figure.sentence < sentence);
        self.figures[from..]
            .iter()
            .take_while(move |figure| figure.sentence == sentence)
            .filter(|figure| figure.exempt.is_none())
    }

    /// The position of the sentence that holds, or last precedes, an offset of the prose.
    pub fn sentence_at(&self, prose_offset: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.prose.start <= prose_offset).saturating_sub(1)
    }

    /// The section that holds an offset of the file.
    pub fn section_at(&self, offset: usize) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.span.start <= offset).saturating_sub(1)]
    }

    /// The references that a sentence cites and that identify a source.
    pub fn references_of<'a>(&'a self, sentence: &Sentence) -> impl Iterator<Item = &'a Reference> + use<'a> {
        let cited = self.citations[sentence.citations.clone()].iter().filter_map(|citation| citation.reference);
        cited.map(|reference| &self.references[reference]).filter(|reference| !reference.sources.is_empty())
    }

    /// The sources that a sentence itself cites.
    pub fn cited_by(&self, sentence: &Sentence) -> Vec<usize> {
        distinct(self.references_of(sentence).flat_map(|reference| reference.sources.iter().copied()))
    }

    /// The sources that back the whole draft. They come first in `sources`.
    pub fn given(&self) -> Range<usize> {
        0..self.sources.partition_point(|source| source.role >= Role::Given)
    }

    /// The sources against which a sentence is checked: those it cites, or else those its group cites, and the given ones.
    pub fn scope(&self, sentence: &Sentence) -> Vec<usize> {
        let (block, own) = (&self.blocks[sentence.block], self.cited_by(sentence));
        let around = match block.kind {
            _ if !own.is_empty() => &own,
            BlockKind::Heading(_) => &self.sections[block.section].sources,
            _ => &self.groups[block.group].sources,
        };
        distinct(around.iter().copied().chain(self.given()))
    }

    /// The heading of the table column in which an offset of the prose lies.
    pub fn column_heading(&self, prose_offset: usize) -> Option<&str> {
        let row = &self.blocks[self.sentences.get(self.sentence_at(prose_offset))?.block];
        let header = &self.blocks[self.groups[row.group].blocks.start];
        if (header.kind, row.kind) != (BlockKind::HeaderRow, BlockKind::Row) {
            return None;
        }
        let column = self.prose.text[row.prose.start..prose_offset].matches(CELL_BREAK).count();
        header.prose.of(&self.prose.text).split(CELL_BREAK).nth(column)
    }
}

/// The positions in rising order, each once.
pub fn distinct(positions: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut all: Vec<usize> = positions.collect();
    all.sort_unstable();
    all.dedup();
    all
}
