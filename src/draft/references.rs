//! Registers a draft's references, sources, links and DOIs, and resolves markers to references.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::author_year::AuthorYear;
use super::bibliography::{Bibliographies, Bibliography, address_of};
use super::entries::{Entry, is_bibliographic};
use super::layout::Layout;
use super::markers::{self, Pointer};
use super::{BundledExcerpt, DoiMention, Draft, Link, NamedSource, Reference, ReferenceKind, Role, SourceId};
use crate::config::{Config, files};
use crate::text::doi::{self, Doi};
use crate::text::lang::lowercase;
use crate::text::lexicon::citations::IBID;
use crate::text::{Digest, Span, urls};

/// A relative link to a file with one of these endings names a source.
pub const SOURCE_ENDINGS: [&str; 8] = ["txt", "text", "pdf", "csv", "tsv", "json", "xml", "nxml"];

pub struct Register<'a> {
    pub draft: Draft,
    config: &'a Config,
    loader: &'a Bibliographies,
    bibliographies: Option<Vec<Arc<Bibliography>>>,
    sources: FxHashMap<SourceId, usize>,
    notes: FxHashMap<String, usize>,
    /// A draft may number its references afresh in each section.
    lists: Vec<List>,
    keys: FxHashMap<String, Option<usize>>,
    authors: FxHashMap<String, Option<usize>>,
    listed: usize,
}

#[derive(Default)]
struct List {
    end: usize,
    labels: FxHashMap<String, usize>,
}

impl<'a> Register<'a> {
    pub fn new(draft: Draft, config: &'a Config, loader: &'a Bibliographies) -> Self {
        let (sources, notes, keys, authors) = Default::default();
        let mut register = Self {
            draft,
            config,
            loader,
            bibliographies: None,
            sources,
            notes,
            lists: Vec::new(),
            keys,
            authors,
            listed: 0,
        };
        register.add_given();
        register
    }

    fn add_given(&mut self) {
        let flags = self.config.given_sources.iter().map(|written| (written.clone(), Role::Flag));
        let named = self.draft.front_matter.sources.iter().map(|written| (written.clone(), Role::Given));
        for (written, role) in flags.chain(named).collect::<Vec<_>>() {
            let span = self.draft.front_matter.locate(&written, &self.draft.text);
            let id = match (urls::parse(&written), role) {
                (Some(_), _) => self.address(&written, span, None),
                (None, _) if let Some(doi) = doi::parse(&written) => Some(self.doi(doi, span, None)),
                (None, Role::Flag) => Some(SourceId::File(self.config.project.name_of(Path::new(&written)))),
                (None, _) => {
                    Some(SourceId::File(self.config.project.name_of(&self.folder().join(written.replace('\\', "/")))))
                }
            };
            if let Some(id) = id {
                self.source(id, span, role);
            }
        }
    }

    fn folder(&self) -> PathBuf {
        self.config.project.folder_of(&self.draft.project_path)
    }

    fn source(&mut self, id: SourceId, span: Span, role: Role) -> usize {
        let sources = &mut self.draft.sources;
        *self.sources.entry(id).or_insert_with_key(|id| {
            sources.push(NamedSource { id: id.clone(), span, role });
            sources.len() - 1
        })
    }

    fn doi(&mut self, doi: Doi, span: Span, reference: Option<usize>) -> SourceId {
        let id = SourceId::Doi(doi.name.clone());
        self.draft.dois.push(DoiMention { doi, span, reference });
        id
    }

    /// Notes a link for the link and DOI checkers, and says which source it names.
    fn address(&mut self, target: &str, span: Span, reference: Option<usize>) -> Option<SourceId> {
        let Some(url) = urls::parse(target) else {
            return match target.split_once(':') {
                Some((scheme, _)) if ["doi", "arxiv"].contains(&lowercase(scheme).as_str()) => {
                    Some(self.doi(doi::parse(target)?, span, reference))
                }
                Some(_) => None,
                None => self.local_file(&self.folder(), target),
            };
        };
        match doi::from_url(&url) {
            Some(doi) if !doi.guessed => return Some(self.doi(doi, span, reference)),
            Some(doi) => drop(self.doi(doi, span, reference)),
            None => {}
        }
        let page = urls::canonical(&url);
        self.draft.links.push(Link { url, page: page.clone(), span, reference });
        Some(SourceId::Url(page))
    }

    /// A relative link is a source if it leads to a kind of file that can be one.
    fn local_file(&self, folder: &Path, target: &str) -> Option<SourceId> {
        let written = percent_decode_str(target.split(['#', '?']).next()?).decode_utf8_lossy().replace('\\', "/");
        let path = Path::new(&written);
        let name = self.config.project.name_of(&folder.join(path));
        let is_source = match files::extension(path).as_str() {
            _ if written.starts_with('/') || name == self.draft.project_path => false,
            ending if SOURCE_ENDINGS.contains(&ending) => true,
            "md" | "markdown" | "mdx" => self.config.in_source_folder(&name),
            // Between a site's own pages, a link to a page that is yet to be built is navigation.
            "html" | "htm" => {
                self.config.in_source_folder(&name)
                    || self.draft.format != super::Format::Html && folder.join(path).exists()
            }
            _ => path.file_name().is_some_and(|file| file.as_encoded_bytes().starts_with(b".")),
        };
        is_source.then_some(SourceId::File(name))
    }

    fn next_reference(&self) -> Option<usize> {
        Some(self.draft.references.len())
    }

    fn add(&mut self, mut reference: Reference, ids: Vec<SourceId>) -> usize {
        for id in ids {
            let source = self.source(id, reference.span, Role::Listed);
            if !reference.sources.contains(&source) {
                reference.sources.push(source);
            }
        }
        self.draft.references.push(reference);
        self.draft.references.len() - 1
    }

    pub fn add_entries(&mut self, layout: &Layout, entries: Vec<Entry>) {
        let mut after_prose = false;
        for entry in entries {
            after_prose |= entry.follows_prose;
            let reference = self.written_out(layout, entry.raw, entry.span, entry.label.clone());
            let Some(label) = entry.label else { continue };
            if entry.is_note {
                self.notes.entry(label).or_insert(reference);
                continue;
            }
            let is_repeat = self.lists.last().is_some_and(|list| list.labels.contains_key(&label));
            if self.lists.is_empty() || is_repeat && after_prose {
                self.lists.push(List::default());
            }
            after_prose = false;
            let last = self.lists.len() - 1;
            self.lists[last].end = entry.span.end;
            // Of two lists back to back, the first is further reading and the markers point into the second.
            self.lists[last].labels.insert(label, reference);
        }
        self.listed = self.draft.references.len();
    }

    /// A reference that the draft spells out, in a list or a note.
    pub fn written_out(&mut self, layout: &Layout, raw: Span, span: Span, label: Option<String>) -> usize {
        let (mut ids, mut description, mut from) = (Vec::new(), String::new(), raw.start);
        for marker in markers::identifiers(layout, raw) {
            if marker.shown != markers::Shown::Itself && marker.raw.start >= from {
                description += layout.text(Span::new(from, marker.raw.start));
                from = marker.raw.end;
            }
            ids.extend(match marker.pointer {
                Pointer::Link { target, .. } => self.address(&target, marker.span, self.next_reference()),
                Pointer::Doi(doi) => Some(self.doi(doi, marker.span, self.next_reference())),
                _ => None,
            });
        }
        description += layout.text(Span::new(from, raw.end));
        let description =
            description.trim_matches(|c: char| c.is_whitespace() || "-–—:：,".contains(c)).replace('\t', " ");
        if ids.is_empty() && is_bibliographic(&description) {
            ids.push(SourceId::Key(key_of(&description)));
        }
        let mut reference = Reference { label, span, description, ..Reference::default() };
        if ids.is_empty() && IBID.at_start(&lowercase(&reference.description)).is_some() {
            reference.sources = self.draft.references.last().map(|last| last.sources.clone()).unwrap_or_default();
        }
        self.add(reference, ids)
    }

    /// A link in running text. It is `None` if it names no source; `is_mention` lets a home page be none.
    pub fn inline_link(&mut self, target: &str, words: &str, span: Span, is_mention: bool) -> Option<usize> {
        let id = self.address(target, span, self.next_reference())?;
        let link = self.draft.links.last_mut().filter(|link| link.span == span);
        if let Some(link) = link.filter(|link| is_mention && urls::is_home_page(&link.url)) {
            link.reference = None;
            return None;
        }
        Some(self.inline(id, words, span))
    }

    pub fn inline_doi(&mut self, doi: Doi, span: Span) -> usize {
        let id = self.doi(doi, span, self.next_reference());
        self.inline(id, "", span)
    }

    fn inline(&mut self, id: SourceId, words: &str, span: Span) -> usize {
        self.add(
            Reference { span, kind: ReferenceKind::Inline, description: words.to_owned(), ..Reference::default() },
            vec![id],
        )
    }

    /// The footnote of this name, or else the entry in the first list after `at`.
    pub fn labelled(&self, label: &str, at: usize) -> Option<usize> {
        let list = self.lists.get(self.lists.partition_point(|list| list.end < at)).or(self.lists.last());
        self.notes.get(label).or_else(|| list?.labels.get(label)).copied()
    }

    pub fn by_author(&mut self, cited: &AuthorYear) -> Option<usize> {
        let entries = &self.draft.references[..self.listed];
        let find = || entries.iter().position(|entry| !entry.sources.is_empty() && cited.matches(&entry.description));
        *self.authors.entry(format!("{} {}", cited.names.join(" "), cited.year)).or_insert_with(find)
    }

    /// Whether the draft has a list that only names and years could point into.
    pub fn has_unlabelled_list(&self) -> bool {
        self.draft.references[..self.listed]
            .iter()
            .take(50)
            .any(|entry| entry.label.is_none() && is_bibliographic(&entry.description))
    }

    pub fn has_labels(&self) -> bool {
        !self.lists.is_empty() || !self.notes.is_empty()
    }

    /// A Pandoc key: an identifier such as `doi:10.5555/1`, or an entry of a bibliography.
    pub fn keyed(&mut self, key: &str, span: Span) -> Result<Option<usize>> {
        if let Some(target) = address_of(key) {
            return Ok(self.inline_link(&target, "", span, false));
        }
        let lower = key.to_lowercase();
        if let Some(&known) = self.keys.get(&lower) {
            return Ok(known);
        }
        let bibliographies = self.bibliographies()?;
        let found = bibliographies.iter().find_map(|file| Some((file, file.works.get(&lower)?))).map(|(file, work)| {
            let reference = self.draft.references.len();
            let mut ids: Vec<SourceId> =
                work.doi.iter().map(|doi| self.doi(doi.clone(), span, Some(reference))).collect();
            ids.extend(work.location.as_ref().and_then(|location| match urls::parse(location) {
                Some(url) if ids.contains(&SourceId::of_url(&url)) => None,
                Some(_) => self.address(location, span, Some(reference)),
                None => self.local_file(file.path.parent()?, location),
            }));
            if ids.is_empty() {
                ids.push(SourceId::Key(key.to_owned()));
            }
            let excerpts = work.excerpts.iter().map(|excerpt| BundledExcerpt {
                reference,
                text: excerpt.text.clone(),
                section: excerpt.section.clone(),
            });
            self.draft.excerpts.extend(excerpts);
            let description = work.description.clone();
            self.add(
                Reference {
                    label: Some(format!("@{key}")),
                    span,
                    kind: ReferenceKind::Bibliography,
                    description,
                    ..Reference::default()
                },
                ids,
            )
        });
        self.keys.insert(lower, found);
        Ok(found)
    }

    /// Read on the first key, so that a draft with none pays nothing.
    fn bibliographies(&mut self) -> Result<Vec<Arc<Bibliography>>> {
        if self.bibliographies.is_none() {
            let mut paths = Vec::new();
            for written in &self.draft.front_matter.bibliography {
                let name = self.config.project.name_of(&self.folder().join(written));
                paths.push(self.config.project.confine(&name).with_context(|| format!("the bibliography {written}"))?);
            }
            let all = paths.iter().chain(&self.config.settings.bibliography).map(|path| self.loader.load(path));
            let mut loaded: Vec<_> = all.collect::<Result<_>>()?;
            self.draft.bibliographies = loaded.iter().map(|file| file.sha256.clone()).collect();
            loaded.push(Arc::new(Bibliography::of_aliases(
                self.config.project.path_of(&self.draft.project_path),
                &self.draft.text,
            )));
            self.bibliographies = Some(loaded);
        }
        Ok(self.bibliographies.clone().unwrap_or_default())
    }

    /// Marks a reference, and the entries that list its sources, as cited.
    pub fn finish(mut self) -> Draft {
        let draft = &mut self.draft;
        for reference in draft.citations.iter().filter_map(|citation| citation.reference) {
            draft.references[reference].cited = true;
            for &source in &draft.references[reference].sources {
                draft.sources[source].role = draft.sources[source].role.max(Role::Cited);
            }
        }
        for reference in &mut draft.references {
            reference.cited |= reference.sources.iter().any(|&source| draft.sources[source].role > Role::Listed);
        }
        // A footnote with commentary is read twice, as an entry and as prose.
        draft.links.sort_by_key(|link| link.span);
        draft.links.dedup_by(|a, b| (a.span, &a.page) == (b.span, &b.page));
        draft.dois.sort_by_key(|mention| mention.span);
        draft.dois.dedup_by(|a, b| (a.span, &a.doi) == (b.span, &b.doi));
        self.draft
    }
}

/// A short name for a work with no identifier, by which `cache add` can supply its text: "tan-2024-3fa91c0d".
pub fn key_of(description: &str) -> String {
    let lower = lowercase(description);
    let words = || lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words().find(|word| word.chars().count() > 1).unwrap_or("work");
    let year = super::entries::years(&lower).next().map_or("", |year| year.of(&lower));
    format!("{}-{year}-{}", &name[..name.floor_char_boundary(24)], &Digest::of(words())[..8])
}
