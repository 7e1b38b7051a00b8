//! The open full text of a DOI's work, or failing that its abstract.

use url::Url;

use super::services::Service;
use super::{Net, probe};
use crate::draft::SourceId;
use crate::evidence::extract::Extracted;
use crate::evidence::liveness::Reply;
use crate::evidence::records::DoiRecord;
use crate::evidence::source::Origin;
use crate::evidence::work::Work;
use crate::text::terms::terms;
use crate::text::urls;
use crate::text::urls::encode;

/// A web page with less text than this is taken for a landing page, not a paper.
const SHORTEST_PAPER: usize = 20_000;

pub async fn fetch(net: &Net<'_>, doi: &str, record: &DoiRecord) {
    let (id, replace) = (SourceId::Doi(doi.to_owned()), net.options.refresh);
    if *record == DoiRecord::Missing || net.cache.slot(&id).has_text() && !replace {
        return;
    }
    net.progress.add(1);
    if let Some((text, from)) = best_text(net, doi, record.work()).await {
        // A paywall met today must not replace the full text fetched earlier.
        let replace = replace && text.partial.is_none();
        net.store(id, move |slot| slot.offer_text(&text, Origin::Fetched, &from, replace)).await;
    }
    net.progress.finish_one();
}

async fn best_text(net: &Net<'_>, doi: &str, work: Option<&Work>) -> Option<(Extracted, String)> {
    let services = &net.client.services;
    let get = async |url: Url, service: Option<&Service>| {
        probe::fetch(net, &url, service).await.ok().filter(|reply| reply.fault().is_none() && is_about(reply, work))
    };
    let arxiv = doi
        .strip_prefix("10.48550/arxiv.")
        .map(|id| (services.arxiv.at(&format!("pdf/{}", encode(id))), Some(&services.arxiv)));
    let links = work.iter().flat_map(|work| &work.full_text_links).filter_map(|link| Some((urls::parse(link)?, None)));
    for (url, service) in arxiv.into_iter().chain(links) {
        if let Some(reply) = get(url, service).await.filter(is_whole) {
            return text_of(reply);
        }
    }
    let landing = get(services.doi.at(&encode(doi)), Some(&services.doi)).await;
    let pdf = landing
        .as_ref()
        .and_then(|landing| urls::parse(landing.url.join(landing.page()?.citation_pdf.as_ref()?).ok()?.as_str()));
    if let Some(pdf) = pdf
        && let Some(reply) = get(pdf, None).await.filter(is_whole)
    {
        return text_of(reply);
    }
    let partial = Some("only the abstract is open".to_owned());
    match landing {
        Some(landing) if is_whole(&landing) => text_of(landing),
        Some(landing) => text_of(landing).map(|(text, from)| (Extracted { partial, ..text }, from)),
        None => work.and_then(|work| {
            let text = format!("{}\n{}", work.titles.join("\n"), work.summary.as_ref()?);
            Some((Extracted { text, partial, page: None }, "the registry's record".to_owned()))
        }),
    }
}

fn text_of(reply: Reply) -> Option<(Extracted, String)> {
    Some((reply.body?, urls::canonical(&reply.url)))
}

fn is_whole(reply: &Reply) -> bool {
    reply.body.as_ref().is_some_and(|body| {
        body.partial.is_none() && body.page.as_ref().is_none_or(|page| page.content.len() >= SHORTEST_PAPER)
    })
}

/// A publisher's error or sign-up page does not have the words of the paper's title.
fn is_about(reply: &Reply, work: Option<&Work>) -> bool {
    let Some(body) = &reply.body else { return false };
    let opening: Vec<u32> =
        terms(&body.text[..body.text.floor_char_boundary(30_000)]).iter().map(|term| term.key).collect();
    let is_there = |title: &String| {
        let title = terms(title);
        title.iter().filter(|term| opening.contains(&term.key)).count() * 2 >= title.len()
    };
    work.is_none_or(|work| work.titles.is_empty() || work.titles.iter().any(is_there))
}
