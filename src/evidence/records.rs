//! What servers and registries answered: about links, about DOIs, and to searches.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::source::Source;
use super::work::Work;
use crate::draft::{Draft, Reference, ReferenceKind, SourceId, key_of};
use crate::text::Digest;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Liveness {
    #[default]
    Alive,
    Dead,
    /// The server would not say.
    Unverified,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct LinkRecord {
    pub state: Liveness,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// Whether the page has each fragment that a draft has asked for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fragments: BTreeMap<String, bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citation_title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citation_doi: Option<String>,
    /// A copy of a dead page in the Wayback Machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archived: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum DoiRecord {
    Found(Box<Work>),
    /// It is registered, with no metadata to be had.
    Exists,
    Missing,
}

impl DoiRecord {
    pub fn work(&self) -> Option<&Work> {
        if let DoiRecord::Found(work) = self { Some(work) } else { None }
    }
}

/// The one work that a search found and the cross-check confirmed, if any.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct SearchRecord {
    pub found: Option<Work>,
}

/// A record, or why there is none.
pub type Answer<T> = Result<T, String>;

/// Answers by the name of what was asked.
#[derive(Default)]
pub struct Records {
    pub links: FxHashMap<String, Answer<LinkRecord>>,
    pub dois: FxHashMap<String, Answer<DoiRecord>>,
    pub searches: FxHashMap<String, Answer<SearchRecord>>,
    /// For a source that the draft quotes: its cached text, and the different text that its page has now.
    pub changed: Vec<(usize, Source, Source)>,
    /// The works with no identifier whose text someone has supplied.
    pub supplied: Vec<usize>,
}

/// The name under which a search for a reference is kept.
pub fn search_id(reference: &Reference) -> Option<SourceId> {
    (reference.kind != ReferenceKind::Inline && !reference.sources.is_empty())
        .then(|| SourceId::Key(key_of(&reference.description)))
}

impl Records {
    /// A draft's records: this run's answers, and for the rest the cache's.
    pub fn of(draft: &Draft, fresh: &Records, cache: &Cache) -> Records {
        let cache = cache.exists().then_some(cache);
        fn copy<T: Clone + DeserializeOwned>(
            id: SourceId,
            fresh: &FxHashMap<String, Answer<T>>,
            cache: Option<&Cache>,
            into: &mut FxHashMap<String, Answer<T>>,
        ) {
            if !into.contains_key(id.name()) {
                let answer = fresh.get(id.name()).cloned().or_else(|| cache?.slot(&id).record().map(Ok));
                into.extend(answer.map(|answer| (id.name().to_owned(), answer)));
            }
        }
        let mut records = Records::default();
        if cache.is_none() && fresh.links.is_empty() && fresh.dois.is_empty() && fresh.searches.is_empty() {
            return records;
        }
        for link in &draft.links {
            copy(SourceId::Url(link.page.clone()), &fresh.links, cache, &mut records.links);
        }
        for mention in &draft.dois {
            copy(SourceId::Doi(mention.doi.name.clone()), &fresh.dois, cache, &mut records.dois);
        }
        let is_searched = |reference: &&Reference| {
            reference
                .sources
                .iter()
                .any(|&source| matches!(draft.sources[source].id, SourceId::Doi(_) | SourceId::Key(_)))
        };
        for id in draft.references.iter().filter(is_searched).filter_map(search_id) {
            copy(id, &fresh.searches, cache, &mut records.searches);
        }
        for (index, (source, cache)) in draft.sources.iter().zip(cache.into_iter().cycle()).enumerate() {
            match &source.id {
                SourceId::Url(_) if !draft.quotations.is_empty() => {
                    let slot = cache.slot(&source.id);
                    records.changed.extend(slot.live_text().and_then(|live| Some((index, slot.text().ok()??, live))));
                }
                SourceId::Key(_) if cache.slot(&source.id).text().is_ok_and(|text| text.is_some()) => {
                    records.supplied.push(index)
                }
                _ => {}
            }
        }
        records
    }

    pub fn work(&self, doi: &str) -> Option<&Work> {
        self.dois.get(doi)?.as_ref().ok()?.work()
    }

    pub fn search(&self, reference: &Reference) -> Option<&Answer<SearchRecord>> {
        if self.searches.is_empty() { None } else { self.searches.get(search_id(reference)?.name()) }
    }
}

/// A hash of each answer that is on record, for a report to be held to later.
pub fn digests<T: Serialize>(answers: &FxHashMap<String, Answer<T>>) -> impl Iterator<Item = (String, String)> {
    answers.iter().filter_map(|(name, answer)| {
        Some((format!("the record of {name}"), Digest::of(serde_json::to_vec(answer.as_ref().ok()?))))
    })
}
