//! `source-cache/`: plain files that read well in a diff, each written whole, with no index to conflict on.
//!
//! A source's text shares one file with its hash, so that neither a kill nor a second run can part them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::extract::Extracted;
use super::source::{Origin, Source};
use crate::config::{date_of, files, parse_toml};
use crate::draft::SourceId;
use crate::text::{Digest, sha256};

const VERSION: u32 = 1;
/// What changes with every run is kept here, out of git.
const LOCAL: &str = ".local";

pub struct Cache {
    folder: PathBuf,
}

#[derive(Deserialize, Serialize)]
struct Header {
    version: u32,
    source: String,
    origin: Origin,
    /// The address or file that the text was read from.
    from: String,
    time: Timestamp,
    sha256: String,
    partial: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct Record<T> {
    version: u32,
    source: String,
    answer: T,
}

/// A source's files, without their endings.
pub struct Slot {
    name: String,
    stem: PathBuf,
    local: PathBuf,
}

impl Cache {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    pub fn exists(&self) -> bool {
        self.folder.exists()
    }

    /// `example.org/ponds-survey-3fa91c0d52e7b604`: readable, and unique by the hash.
    pub fn slot(&self, id: &SourceId) -> Slot {
        let name = id.name();
        let (group, rest) = match id {
            SourceId::Url(url) => {
                url.split_once("://").and_then(|(_, rest)| rest.split_once('/')).unwrap_or(("web", url))
            }
            SourceId::Doi(doi) => ("doi", doi.as_str()),
            SourceId::File(_) | SourceId::Key(_) => ("works", name),
        };
        let hash = Digest::of([name]);
        Slot {
            name: name.to_owned(),
            stem: self.folder.join(slug(group)).join(format!("{}-{hash}", slug(rest))),
            local: self.folder.join(LOCAL).join(hash),
        }
    }

    /// Every source that has a file here, in the order of the files' names.
    pub fn list(&self) -> Vec<Result<SourceId>> {
        use rayon::prelude::*;
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let groups = entries(&self.folder).filter(|group| !group.ends_with(LOCAL));
        let mut paths: Vec<PathBuf> = groups
            .flat_map(|group| entries(&group))
            .filter(|path| matches!(files::extension(path).as_str(), "txt" | "json"))
            .collect();
        paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        paths.dedup_by(|a, b| a.file_stem() == b.file_stem());
        let named = |path: &PathBuf| {
            let name = match files::extension(path).as_str() {
                "txt" => read_entry(path).map(|(header, _)| header.source),
                _ => read_record::<serde::de::IgnoredAny>(path).map(|record| record.source),
            };
            name.map(|name| SourceId::parse(&name)).with_context(|| files::shown(path))
        };
        paths.par_iter().map(named).collect()
    }
}

fn slug(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty());
    let mut slug = words.take(12).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(60);
    if slug.is_empty() { "index".to_owned() } else { slug.trim_end_matches(['.', '-']).to_owned() }
}

fn check_version(version: u32) -> Result<()> {
    ensure!(version <= VERSION, "written by a later factdesk (format {version}); upgrade to read it");
    Ok(())
}

/// A committed cache is not trusted to point at other files.
fn read_plain_file(path: &Path) -> Result<String> {
    ensure!(!path.is_symlink() && !path.parent().is_some_and(Path::is_symlink), "a symbolic link");
    files::read_text(path)
}

fn read_entry(path: &Path) -> Result<(Header, String)> {
    let mut text = read_plain_file(path)?;
    // git may have turned the line ends into CRLF.
    if text.contains('\r') {
        text.retain(|c| c != '\r');
    }
    let Some((header, body)) = text.strip_prefix("+++\n").and_then(|rest| rest.split_once("\n+++\n")) else {
        bail!("its header is missing")
    };
    let header: Header = parse_toml(header)?;
    check_version(header.version)?;
    Ok((header, body.strip_suffix('\n').unwrap_or(body).to_owned()))
}

fn read_record<T: DeserializeOwned>(path: &Path) -> Result<Record<T>> {
    let record: Record<T> = serde_json::from_str(&read_plain_file(path)?)?;
    check_version(record.version)?;
    Ok(record)
}

fn write(path: &Path, content: &str) -> Result<()> {
    ensure!(
        !path.is_symlink() && !path.parent().is_some_and(Path::is_symlink),
        "{} is a symbolic link",
        files::shown(path)
    );
    files::write_atomically(path, |file| file.write_all(content.as_bytes()))
}

impl Slot {
    fn path(&self, ending: &str) -> PathBuf {
        self.stem.with_added_extension(ending)
    }

    pub fn has_text(&self) -> bool {
        self.path("txt").exists()
    }

    /// The cached text. It is an error if that cannot be trusted.
    pub fn text(&self) -> Result<Option<Source>> {
        self.read_text(&self.path("txt"))
    }

    /// What the page said when it was last fetched, if that is not the cached text.
    pub fn live_text(&self) -> Option<Source> {
        self.read_text(&self.local.with_extension("txt")).ok()?
    }

    fn read_text(&self, path: &Path) -> Result<Option<Source>> {
        if !path.exists() {
            return Ok(None);
        }
        let (header, text) = read_entry(path).context("its cache entry cannot be read")?;
        let mut source = Source::new(&self.name, text, header.origin);
        ensure!(
            source.sha256 == header.sha256 && header.source == self.name,
            "its cached text no longer matches its hash"
        );
        (source.partial, source.fetched) = (header.partial, Some(date_of(header.time)));
        Ok(Some(source))
    }

    fn write_text(&self, path: &Path, extracted: &Extracted, origin: Origin, from: &str) -> Result<()> {
        let time = Timestamp::from_second(Timestamp::now().as_second())?;
        let (source, sha256, partial) = (self.name.clone(), sha256(&extracted.text), extracted.partial.clone());
        let header = toml::to_string(&Header {
            version: VERSION,
            source,
            origin,
            from: from.to_owned(),
            time,
            sha256,
            partial,
        })?;
        write(path, &format!("+++\n{header}+++\n{}\n", extracted.text))
    }

    pub fn put_text(&self, extracted: &Extracted, origin: Origin, from: &str) -> Result<()> {
        let _ = fs::remove_file(self.local.with_extension("txt"));
        self.write_text(&self.path("txt"), extracted, origin, from)
    }

    /// Stores text just fetched. Cached text is evidence: it stays unless `replace` is set, and what a person supplied always stays.
    pub fn offer_text(&self, extracted: &Extracted, origin: Origin, from: &str, replace: bool) -> Result<()> {
        match self.text() {
            Ok(None) => self.put_text(extracted, origin, from),
            Ok(Some(cached)) if cached.origin == Origin::SuppliedByHand || cached.text == extracted.text => {
                let _ = fs::remove_file(self.local.with_extension("txt"));
                Ok(())
            }
            _ if replace => self.put_text(extracted, origin, from),
            _ if extracted.partial.is_some() => Ok(()),
            _ => self
                .ignore_local()
                .and_then(|()| self.write_text(&self.local.with_extension("txt"), extracted, origin, from)),
        }
    }

    /// A record that cannot be read is no record.
    pub fn record<T: DeserializeOwned>(&self) -> Option<T> {
        read_record(&self.path("json")).ok().filter(|record| record.source == self.name).map(|record| record.answer)
    }

    /// Notes that we have just asked, and changes the committed record only if the answer has changed.
    pub fn put_record<T: Serialize + DeserializeOwned + PartialEq>(&self, answer: &T) -> Result<()> {
        if self.record::<T>().as_ref() != Some(answer) {
            let record = Record { version: VERSION, source: self.name.clone(), answer };
            write(&self.path("json"), &(serde_json::to_string_pretty(&record)? + "\n"))?;
        }
        self.ignore_local()?;
        write(&self.local, "")
    }

    fn ignore_local(&self) -> Result<()> {
        let marker = self.local.with_file_name(".gitignore");
        if marker.exists() { Ok(()) } else { write(&marker, "*\n") }
    }

    pub fn was_asked_within(&self, age: Duration) -> bool {
        let asked = fs::metadata(&self.local).and_then(|about| about.modified());
        asked.is_ok_and(|asked| SystemTime::now().duration_since(asked).is_ok_and(|since| since <= age))
    }

    pub fn remove(&self) -> Result<()> {
        for path in [self.path("txt"), self.path("json"), self.local.with_extension("txt"), self.local.clone()]
            .iter()
            .filter(|path| path.exists())
        {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", files::shown(path)))?;
        }
        // This fails, as it should, while the folder holds other entries.
        let _ = self.stem.parent().map(fs::remove_dir);
        Ok(())
    }
}
