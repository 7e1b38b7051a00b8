//! BibTeX and CSL-JSON files. A research bundle is CSL-JSON whose items carry excerpts.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use biblatex::ChunksExt;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::{files, line_at};
use crate::text::{doi, sha256};

#[derive(Debug, Default)]
pub struct Work {
    /// The entry as a reference list would print it.
    pub description: String,
    pub doi: Option<doi::Doi>,
    /// A URL, or a file's path from the bibliography.
    pub location: Option<String>,
    pub excerpts: Vec<Excerpt>,
}

pub struct Bibliography {
    pub path: PathBuf,
    pub sha256: String,
    /// By key, in lower case.
    pub works: FxHashMap<String, Work>,
}

#[derive(Default)]
pub struct Bibliographies(Mutex<FxHashMap<PathBuf, Arc<Bibliography>>>);

impl Bibliographies {
    pub fn load(&self, path: &Path) -> Result<Arc<Bibliography>> {
        let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bibliography) = loaded.get(path) {
            return Ok(bibliography.clone());
        }
        let read = || {
            let text = files::read_text(path)?;
            let works = match files::extension(path).as_str() {
                "json" => from_csl(&text)?,
                "md" => from_aliases(&text),
                _ => from_bibtex(&text)?,
            };
            anyhow::Ok(Bibliography { path: path.to_owned(), sha256: sha256(text.replace('\r', "")), works })
        };
        let bibliography = Arc::new(read().with_context(|| format!("the bibliography {}", files::shown(path)))?);
        loaded.insert(path.to_owned(), bibliography.clone());
        Ok(bibliography)
    }
}

impl Bibliography {
    /// The aliases that a draft defines for itself.
    pub fn of_aliases(path: PathBuf, text: &str) -> Self {
        Self { path, sha256: String::new(), works: from_aliases(text) }
    }
}

/// Where a key leads that is itself an identifier, such as `doi:10.5555/1` or `pmid:1`.
pub fn address_of(key: &str) -> Option<String> {
    match key.split_once(':')? {
        ("doi" | "arxiv" | "http" | "https", _) => Some(key.to_owned()),
        ("url", address) => Some(address.to_owned()),
        ("pmid" | "pubmed", id) => Some(format!("https://pubmed.ncbi.nlm.nih.gov/{id}/")),
        ("pmcid" | "pmc", id) => Some(format!("https://pmc.ncbi.nlm.nih.gov/articles/{id}/")),
        _ => None,
    }
}

/// Manubot's aliases: lines such as `[@tag:name]: doi:10.5555/1`.
fn from_aliases(text: &str) -> FxHashMap<String, Work> {
    let alias = |line: &str| {
        let (key, target) = line.strip_prefix("[@")?.split_once("]:")?;
        let address = address_of(target.trim())?;
        let doi = doi::parse(&address).filter(|doi| !doi.guessed);
        Some((key.to_lowercase(), Work { location: doi.is_none().then_some(address), doi, ..Work::default() }))
    };
    text.lines().filter_map(alias).collect()
}

fn describe(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ")
}

fn from_bibtex(text: &str) -> Result<FxHashMap<String, Work>> {
    let located = |error: biblatex::ParseError| anyhow!("line {}: {}", line_at(text, error.span.start), error.kind);
    // BibTeX itself lets the first of two entries with one key stand, and real files rely on that.
    let mut raw = biblatex::RawBibliography::parse(text).map_err(located)?;
    let mut keys = rustc_hash::FxHashSet::default();
    raw.entries.retain(|entry| keys.insert(entry.v.key.v.to_lowercase()));
    let work = |entry: &biblatex::Entry| {
        let field = |names: &[&str]| names.iter().find_map(|name| entry.get(name)).map(ChunksExt::format_verbatim);
        let eprint = field(&["eprint"]).and_then(|id| doi::from_arxiv(&id));
        let venue = field(&["journal", "journaltitle", "booktitle", "publisher", "institution", "school"]);
        let preprint = venue.as_deref().and_then(doi::parse);
        Work {
            description: describe([
                field(&["author", "editor"]),
                field(&["year", "date"]),
                field(&["title"]),
                venue,
                field(&["volume"]),
                field(&["pages"]),
            ]),
            doi: field(&["doi"]).and_then(|written| doi::parse(&written)).or(eprint).or(preprint),
            location: field(&["url"]).or_else(|| {
                let how = field(&["howpublished", "note"])?;
                crate::text::urls::find(&how).next().map(|url| url.of(&how).to_owned())
            }),
            excerpts: Vec::new(),
        }
    };
    let entries = biblatex::Bibliography::from_raw(raw).map_err(located)?;
    Ok(entries.iter().map(|entry| (entry.key.to_lowercase(), work(entry))).collect())
}

/// One source of a research bundle: a CSL-JSON item. A bundle is an array of them.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct BundleItem {
    /// The draft cites the item as `[@id]`.
    id: Scalar,
    title: Option<String>,
    #[serde(default)]
    author: Vec<Name>,
    issued: Option<Issued>,
    container_title: Option<String>,
    publisher: Option<String>,
    volume: Option<Scalar>,
    page: Option<Scalar>,
    #[serde(rename = "DOI", alias = "doi")]
    doi: Option<String>,
    /// A web address, or a file's path from the bundle.
    #[serde(rename = "URL", alias = "url")]
    url: Option<String>,
    /// Passages of the source. Each is checked against it.
    #[serde(default)]
    excerpts: Vec<Excerpt>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// The source's exact words.
    pub text: String,
    /// The section of the draft that it is for.
    pub section: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Name {
    family: Option<String>,
    given: Option<String>,
    literal: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Issued {
    #[serde(default, rename = "date-parts")]
    date_parts: Vec<Vec<Option<Scalar>>>,
    raw: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Scalar {
    Text(String),
    Number(i64),
}

impl Scalar {
    fn text(self) -> String {
        match self {
            Scalar::Text(text) => text,
            Scalar::Number(number) => number.to_string(),
        }
    }
}

fn from_csl(text: &str) -> Result<FxHashMap<String, Work>> {
    let work = |item: BundleItem| {
        let names = item.author.into_iter().flat_map(|name| [name.family, name.given, name.literal]).flatten();
        let year = item
            .issued
            .and_then(|date| date.date_parts.into_iter().flatten().flatten().next().map(Scalar::text).or(date.raw));
        let description = describe([
            Some(names.collect::<Vec<_>>().join(", ")),
            year,
            item.title,
            item.container_title.or(item.publisher),
            item.volume.map(Scalar::text),
            item.page.map(Scalar::text),
        ]);
        let doi = item.doi.and_then(|written| doi::parse(&written));
        (item.id.text().to_lowercase(), Work { description, doi, location: item.url, excerpts: item.excerpts })
    };
    Ok(serde_json::from_str::<Vec<BundleItem>>(text)?.into_iter().map(work).collect())
}
