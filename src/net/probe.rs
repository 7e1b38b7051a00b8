//! Fetches pages, a queue for each host. One download gives a page's liveness and its text.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use futures_util::StreamExt;
use futures_util::future::{join, join_all};
use futures_util::stream::{self, FuturesUnordered};
use rustc_hash::FxHashMap;
use tokio::sync::OnceCell;
use url::Url;

use super::client::{DOCUMENTS, Failure, MOST_CONNECTIONS, follow};
use super::services::Service;
use super::{Net, guard, hosts, wayback};
use crate::draft::SourceId;
use crate::evidence::extract::{self, Kind};
use crate::evidence::liveness::{Reply, made_up_sibling};
use crate::evidence::records::{Answer, LinkRecord, Liveness};
use crate::evidence::source::Origin;
use crate::text::urls;

/// Fetches a document and reads it, following redirects of both kinds.
pub async fn fetch(net: &Net<'_>, url: &Url, service: Option<&Service>) -> Result<Reply, Failure> {
    let mut visited = vec![url.clone()];
    loop {
        let mut response = net.client.get(visited[visited.len() - 1].clone(), DOCUMENTS, service).await?;
        let (bytes, (label, charset)) = (std::mem::take(&mut response.body), response.media_type());
        let read = move || {
            extract::extract(Kind::of(&label, &bytes), &bytes, charset.as_deref()).ok().filter(|_| !bytes.is_empty())
        };
        let mut body =
            if response.status < 300 { tokio::task::spawn_blocking(read).await.ok().flatten() } else { None };
        if let Some(body) = body.as_mut().filter(|_| response.is_cut) {
            body.partial = Some("the download broke off".to_owned());
        }
        let reply = Reply { asked: url.clone(), url: response.url.clone(), status: response.status, body };
        match reply.page().and_then(|page| page.refresh.as_ref().filter(|_| page.content.len() < 2000)) {
            Some(target) => follow(&mut visited, response.resolve(target)?)?,
            None => return Ok(reply),
        }
    }
}

struct Link {
    page: String,
    url: Url,
    fragments: BTreeSet<String>,
}

struct Prober<'a> {
    net: &'a Net<'a>,
    /// What sites answer for made-up addresses and for their home pages, asked once each.
    controls: RefCell<FxHashMap<Url, Rc<Control>>>,
    archived_texts: bool,
}

/// What a site answers for a page that cannot exist, asked once.
type Control = OnceCell<Option<Rc<Reply>>>;

pub async fn all(
    net: &Net<'_>,
    pages: BTreeMap<String, BTreeSet<String>>,
    archived_texts: bool,
) -> Vec<(String, Answer<LinkRecord>)> {
    net.progress.add(pages.len());
    let mut by_host = BTreeMap::<String, VecDeque<Link>>::new();
    for (url, page, fragments) in
        pages.into_iter().filter_map(|(page, fragments)| Some((urls::parse(&page)?, page, fragments)))
    {
        by_host.entry(hosts::name_of(&url).to_owned()).or_default().push_back(Link { page, url, fragments });
    }
    // The longest queue sets the run's length, so it starts first.
    let mut queues: Vec<RefCell<VecDeque<Link>>> = by_host.into_values().map(RefCell::new).collect();
    queues.sort_by_key(|queue| std::cmp::Reverse(queue.borrow().len()));
    let prober = Prober { net, controls: RefCell::default(), archived_texts };
    // Twice as many workers as a host has slots, so that reading one page does not delay asking for the next.
    let workers: Vec<_> = queues
        .iter()
        .flat_map(|queue| std::iter::repeat_n(queue, queue.borrow().len().min(2 * net.options.per_host)))
        .collect();
    let done: Vec<_> =
        stream::iter(workers).map(|queue| prober.work(queue)).buffer_unordered(2 * MOST_CONNECTIONS).concat().await;
    let (mut answers, mut failed) = (Vec::new(), Vec::new());
    for (link, outcome) in done {
        match outcome {
            Ok(record) => answers.push((link.page, Ok(record))),
            Err(failure) => failed.push((link, failure)),
        }
    }
    answers.extend(prober.settle(failed).await);
    answers
}

impl Prober<'_> {
    async fn work(&self, queue: &RefCell<VecDeque<Link>>) -> Vec<(Link, Result<LinkRecord, Failure>)> {
        let mut done = Vec::new();
        loop {
            let Some(link) = queue.borrow_mut().pop_front() else { return done };
            let left = queue.borrow().len();
            self.net.client.hosts.of(&link.url).queued.set(left);
            // On a busy host the control is asked beside the first page, so that the queue never waits for it.
            let early_control = async {
                if left > self.net.options.per_host { self.control(made_up_sibling(&link.url)).await } else { None }
            };
            let outcome = match join(fetch(self.net, &link.url, None), early_control).await.0 {
                Ok(reply) => Ok(self.conclude(&link, self.judge(&link, reply).await).await),
                Err(failure) => Err(failure),
            };
            done.push((link, outcome));
        }
    }

    async fn control(&self, url: Url) -> Option<Rc<Reply>> {
        let cell = self.controls.borrow_mut().entry(url.clone()).or_default().clone();
        cell.get_or_init(|| async { fetch(self.net, &url, None).await.ok().filter(Reply::is_success).map(Rc::new) })
            .await
            .clone()
    }

    async fn catch_all(&self, reply: &Reply) -> Option<(Liveness, String)> {
        reply.page().filter(|_| !urls::is_home_page(&reply.asked))?;
        let control = self.control(made_up_sibling(&reply.asked)).await?;
        // A site may send every wrong address to one real page, which is then not itself dead.
        if control.url == reply.asked || !reply.is_same_page(&control) {
            return None;
        }
        Some(reply.as_catch_all(self.control(reply.asked.join("/").ok()?).await.as_deref()))
    }

    async fn judge(&self, link: &Link, reply: Reply) -> LinkRecord {
        let fault = match reply.fault() {
            None => self.catch_all(&reply).await,
            fault => fault,
        };
        if let Some((state, reason)) = fault {
            return LinkRecord { state, reason, ..LinkRecord::default() };
        }
        let id = SourceId::Url(link.page.clone());
        let page = reply.page().cloned();
        // Other drafts' fragments stay on record.
        let earlier = self.net.cache.slot(&id).record::<LinkRecord>().unwrap_or_default().fragments;
        let has = |fragment: &str| {
            page.as_ref().is_none_or(|page| {
                page.anchors.iter().any(|anchor| anchor.trim_start_matches("user-content-") == fragment)
            })
        };
        let fragments = earlier
            .into_keys()
            .chain(link.fragments.iter().cloned())
            .map(|fragment| (has(&fragment), fragment))
            .map(|(has, fragment)| (fragment, has))
            .collect();
        if let Some(body) = reply.body {
            let (from, replace) = (urls::canonical(&reply.url), self.net.options.refresh);
            self.net.store(id, move |slot| slot.offer_text(&body, Origin::Fetched, &from, replace)).await;
        }
        let page = page.unwrap_or_default();
        LinkRecord {
            fragments,
            citation_title: page.citation_title,
            citation_doi: page.citation_doi,
            ..LinkRecord::default()
        }
    }

    /// Looks for a dead page in the archive, and puts the answer on record.
    async fn conclude(&self, link: &Link, mut record: LinkRecord) -> LinkRecord {
        let id = SourceId::Url(link.page.clone());
        if record.state == Liveness::Dead {
            let known = self.net.cache.slot(&id).record::<LinkRecord>().and_then(|earlier| earlier.archived);
            record.archived = if known.is_some() { known } else { wayback::find(self.net, &link.page).await };
            if let Some(copy) = record.archived.as_ref().filter(|_| self.archived_texts) {
                wayback::keep_text(self.net, &link.page, copy).await;
            }
        }
        let _ = self.net.record(id, Ok(record.clone())).await;
        record
    }

    /// Judges the links that gave no reply, now that it is known whether the fault may be our own.
    async fn settle(&self, failed: Vec<(Link, Failure)>) -> Vec<(String, Answer<LinkRecord>)> {
        let client = &self.net.client;
        let any = |kinds: &[Failure]| failed.iter().any(|(_, failure)| kinds.contains(failure));
        let resolver = &client.services.doi;
        let is_online = client.has_answer.get()
            || any(&[Failure::TimedOut, Failure::Unreachable])
                && client.get_once(&resolver.at(""), DOCUMENTS, Some(resolver)).await.is_ok();
        let names_resolve = any(&[Failure::NoSuchHost])
            && join_all(resolver.0.domain().map(guard::look_up)).await.iter().any(Result::is_ok);
        let settled = failed.into_iter().map(|(link, failure)| async move {
            let state = match failure {
                Failure::Loop => Ok(Liveness::Dead),
                Failure::NoSuchHost if names_resolve => Ok(Liveness::Dead),
                Failure::TimedOut | Failure::Unreachable if is_online => Ok(Liveness::Unverified),
                Failure::Certificate(_) | Failure::TooManyRedirects | Failure::NotWeb => Ok(Liveness::Unverified),
                Failure::Private => Err(failure.to_string()),
                _ => Err(Failure::NoRoute.to_string()),
            };
            match state {
                Ok(state) => (
                    link.page.clone(),
                    Ok(self
                        .conclude(&link, LinkRecord { state, reason: failure.to_string(), ..LinkRecord::default() })
                        .await),
                ),
                Err(reason) => self.net.record(SourceId::Url(link.page), Err(reason)).await,
            }
        });
        settled.collect::<FuturesUnordered<_>>().collect().await
    }
}
