//! The only code that opens a socket.

pub mod chat;

mod client;
mod crossref;
mod full_text;
mod guard;
mod hosts;
mod probe;
mod registries;
mod services;
mod wayback;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use futures_util::future::{join, join_all};

use crate::config::Network;
use crate::draft::SourceId;
use crate::evidence::cache::{Cache, Slot};
use crate::evidence::cross_check::{Comparison, compare};
use crate::evidence::records::{Answer, DoiRecord, Records, SearchRecord};
use client::Client;
use crossref::Crossref;

/// What a set of drafts needs asked, each thing once.
#[derive(Default)]
pub struct Wanted {
    /// Pages, with the fragments that are linked on each.
    pub pages: BTreeMap<String, BTreeSet<String>>,
    pub dois: BTreeSet<String>,
    /// The DOIs whose text is needed too.
    pub full_texts: BTreeSet<String>,
    /// References to search for, by their search's name.
    pub searches: BTreeMap<String, Search>,
    /// Keep the archived copy of a dead page as its text.
    pub archived_texts: bool,
}

pub struct Search {
    pub description: String,
    /// The DOI that each entry with this description gives. If all prove right, no search is needed.
    pub dois: Vec<Option<String>>,
}

/// Told of work as it is found and as it is finished.
pub trait Progress: Sync {
    fn add(&self, tasks: usize);
    fn finish_one(&self);
}

/// One run's connections, queues and limits.
pub struct Session<'a> {
    runtime: tokio::runtime::Runtime,
    net: Net<'a>,
}

struct Net<'a> {
    client: Client,
    crossref: Crossref,
    options: &'a Network,
    cache: &'a Cache,
    progress: &'a dyn Progress,
    /// The first failure to write to the cache. Carrying on would lose texts silently.
    write_error: RefCell<Option<anyhow::Error>>,
}

fn runtime() -> Result<tokio::runtime::Runtime> {
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(32).build()?)
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Network, cache: &'a Cache, progress: &'a dyn Progress) -> Result<Self> {
        let client = Client::new(options)?;
        let crossref = Crossref::new(client.services.mailto.is_some());
        Ok(Self {
            runtime: runtime()?,
            net: Net { client, crossref, options, cache, progress, write_error: RefCell::default() },
        })
    }

    /// Asks for all that `answers` lacks, and stores what is learned there and in the cache.
    pub fn gather(&self, mut wanted: Wanted, answers: &mut Records) -> Result<()> {
        let net = &self.net;
        let lacks_fragment = |page: &String, fragments: &BTreeSet<String>| {
            let record = net.cache.slot(&SourceId::Url(page.clone())).record::<crate::evidence::records::LinkRecord>();
            record.is_some_and(|record| {
                record.reason.is_empty() && fragments.iter().any(|fragment| !record.fragments.contains_key(fragment))
            })
        };
        wanted.pages.retain(|page, fragments| {
            let is_known = answers.links.contains_key(page) || net.is_recent(&SourceId::Url(page.clone()));
            !is_known || !fragments.is_empty() && lacks_fragment(page, fragments)
        });
        let Wanted { pages, dois, full_texts, searches, archived_texts } = wanted;
        let Records { links, dois: known, searches: searched, .. } = answers;
        let works = async {
            let dois: Vec<String> = dois.into_iter().filter(|doi| !known.contains_key(doi)).collect();
            let (recent, due): (Vec<String>, _) =
                dois.into_iter().partition(|doi| net.is_recent(&SourceId::Doi(doi.clone())));
            known.extend(
                recent
                    .into_iter()
                    .filter_map(|doi| Some((doi.clone(), Ok(net.cache.slot(&SourceId::Doi(doi)).record()?)))),
            );
            known.extend(registries::look_up(net, due).await);
            let record = |doi: &String| known.get(doi).and_then(|answer| answer.as_ref().ok());
            let due = searches.into_iter().filter(|(name, search)| {
                !searched.contains_key(name) && search.is_needed(record) && !net.is_recent(&SourceId::Key(name.clone()))
            });
            let texts = full_texts.iter().filter_map(|doi| Some(full_text::fetch(net, doi, record(doi)?)));
            let (found, _) = join(join_all(due.map(|(name, search)| net.search(name, search))), join_all(texts)).await;
            searched.extend(found);
        };
        let (probed, ()) = self.runtime.block_on(join(probe::all(net, pages, archived_texts), works));
        links.extend(probed);
        net.write_error.take().map_or(Ok(()), Err)
    }

    /// Ends without waiting for name look-ups that hang.
    pub fn close(self) {
        self.runtime.shutdown_background();
    }
}

impl Search {
    fn is_needed<'r>(&self, record: impl Fn(&String) -> Option<&'r DoiRecord>) -> bool {
        let is_wrong = |doi: &String| match record(doi) {
            Some(DoiRecord::Found(work)) => matches!(compare(&self.description, work), Comparison::Different(_)),
            Some(DoiRecord::Missing) => true,
            Some(DoiRecord::Exists) | None => false,
        };
        self.dois.iter().any(|doi| doi.as_ref().is_none_or(is_wrong))
    }
}

impl Net<'_> {
    fn is_recent(&self, id: &SourceId) -> bool {
        self.options.max_age.is_some_and(|age| self.cache.slot(id).was_asked_within(age))
    }

    /// Writes to a source's slot, off the thread that drives the sockets.
    async fn store(&self, id: SourceId, write: impl FnOnce(&Slot) -> Result<()> + Send + 'static) {
        let slot = self.cache.slot(&id);
        if let Err(error) =
            tokio::task::spawn_blocking(move || write(&slot)).await.unwrap_or_else(|failure| Err(failure.into()))
        {
            self.write_error.borrow_mut().get_or_insert(
                error.context("the source cache cannot be written; name another with --cache-dir, or use --offline"),
            );
        }
    }

    /// Puts an answer on record. No answer leaves the old record alone.
    async fn record<T>(&self, id: SourceId, answer: Answer<T>) -> (String, Answer<T>)
    where
        T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + Clone + Send + 'static,
    {
        let name = id.name().to_owned();
        if let Ok(record) = answer.clone() {
            self.store(id, move |slot| slot.put_record(&record)).await;
        }
        self.progress.finish_one();
        (name, answer)
    }

    /// A search always finds something, so a hit counts only if it alone passes the cross-check.
    async fn search(&self, name: String, search: Search) -> (String, Answer<SearchRecord>) {
        self.progress.add(1);
        let answer = self.crossref.search(&self.client, &search.description).await.map(|mut hits| {
            hits.retain(|work| matches!(compare(&search.description, work), Comparison::Same { certain: true, .. }));
            // A paper and its preprint are one work.
            if hits.iter().any(|work| work.kind != "posted-content") {
                hits.retain(|work| work.kind != "posted-content");
            }
            SearchRecord { found: hits.pop().filter(|_| hits.is_empty()) }
        });
        self.record(SourceId::Key(name), answer).await
    }
}
