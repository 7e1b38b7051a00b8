//! Looks DOIs up: Crossref in batches, then singly, then the handle API, DataCite and content negotiation.

use futures_util::future::{join, join_all};

use super::client::{JSON, Response};
use super::hosts::Pace;
use super::services::Service;
use super::{Net, crossref};
use crate::draft::SourceId;
use crate::evidence::records::{Answer, DoiRecord};
use crate::evidence::work::Work;
use crate::text::urls::encode;

struct Lookup<'a> {
    net: &'a Net<'a>,
    resolver_pace: Pace,
    datacite_pace: Pace,
}

pub async fn look_up(net: &Net<'_>, dois: Vec<String>) -> Vec<(String, Answer<DoiRecord>)> {
    net.progress.add(dois.len());
    // DataCite allows 500 requests in five minutes, so only a short list may go faster than that rate.
    let lookup = &Lookup {
        net,
        resolver_pace: Pace::per_second(5),
        datacite_pace: Pace::per_second(if dois.len() <= 400 { 8 } else { 1 }),
    };
    let (arxiv, others): (Vec<String>, _) = dois.into_iter().partition(|doi| doi.starts_with("10.48550/"));
    let (batches, odd) = crossref::batches(others);
    let singly = join_all(arxiv.into_iter().chain(odd).map(|doi| lookup.conclude(doi, Ok(None))));
    let (batched, singly) = join(join_all(batches.into_iter().map(|batch| lookup.batch(batch))), singly).await;
    batched.into_iter().flatten().chain(singly).collect()
}

impl Lookup<'_> {
    async fn batch(&self, dois: Vec<String>) -> Vec<(String, Answer<DoiRecord>)> {
        let works = self.net.crossref.batch(&self.net.client, &dois).await;
        let own = |doi: &String| {
            works.as_ref().map(|works| works.iter().find(|work| work.doi == *doi).cloned()).map_err(String::clone)
        };
        join_all(dois.iter().map(|doi| self.conclude(doi.clone(), own(doi)))).await
    }

    async fn conclude(&self, doi: String, from_batch: Answer<Option<Work>>) -> (String, Answer<DoiRecord>) {
        let answer = match from_batch {
            Ok(Some(work)) => Ok(found(work)),
            Ok(None) => self.single(&doi).await,
            Err(reason) => Err(reason),
        };
        self.net.record(SourceId::Doi(doi), answer).await
    }

    async fn single(&self, doi: &str) -> Answer<DoiRecord> {
        let is_arxiv = doi.starts_with("10.48550/");
        let usual =
            if is_arxiv { self.datacite(doi).await? } else { self.net.crossref.single(&self.net.client, doi).await? };
        if let Some(work) = usual {
            return Ok(found(work));
        }
        if !self.exists(doi).await? {
            // A few DOIs end in the full stop that was taken for the sentence's.
            return Ok(if self.exists(&format!("{doi}.")).await? { DoiRecord::Exists } else { DoiRecord::Missing });
        }
        if !is_arxiv && let Some(work) = self.datacite(doi).await? {
            return Ok(found(work));
        }
        let negotiated = self
            .ask(
                &self.net.client.services.doi,
                &self.resolver_pace,
                &encode(doi),
                "application/vnd.citationstyles.csl+json",
            )
            .await;
        let work = negotiated
            .ok()
            .filter(|response| response.status == 200)
            .and_then(|response| Work::from_csl(&response.json()?));
        Ok(work.map_or(DoiRecord::Exists, found))
    }

    async fn ask(&self, service: &Service, pace: &Pace, path: &str, accept: &str) -> Answer<Response> {
        pace.wait().await;
        let client = &self.net.client;
        let response = client.get(service.at(path), accept, Some(service)).await;
        // With no network there is nobody to be polite to.
        if !client.has_answer.get() {
            pace.interval.take();
        }
        response.map_err(|failure| {
            format!("{} could not be asked: {failure}", service.0.host_str().unwrap_or("the registry"))
        })
    }

    /// Only the handle API's code 100 says that a DOI does not exist.
    async fn exists(&self, doi: &str) -> Answer<bool> {
        let response = self
            .ask(&self.net.client.services.doi, &self.resolver_pace, &format!("api/handles/{}", encode(doi)), JSON)
            .await?;
        match response.json().and_then(|body| body["responseCode"].as_u64()) {
            Some(1 | 200) => Ok(true),
            Some(100) => Ok(false),
            _ => Err(format!("doi.org gave no usable answer (status {})", response.status)),
        }
    }

    async fn datacite(&self, doi: &str) -> Answer<Option<Work>> {
        let response = self
            .ask(&self.net.client.services.datacite, &self.datacite_pace, &format!("dois/{}", encode(doi)), JSON)
            .await?;
        match (response.status, response.json().and_then(|body| Work::from_datacite(&body["data"]["attributes"]))) {
            (200, Some(work)) => Ok(Some(work)),
            (404, _) => Ok(None),
            (status, _) => Err(format!("DataCite gave no usable answer (status {status})")),
        }
    }
}

fn found(work: Work) -> DoiRecord {
    DoiRecord::Found(Box::new(work))
}
