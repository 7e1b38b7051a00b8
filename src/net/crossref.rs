//! Crossref's REST API, within the limits that its headers give.

use std::cell::Cell;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::Semaphore;
use url::Url;

use super::client::{Client, JSON, Response};
use super::hosts::Pace;
use crate::evidence::records::Answer;
use crate::evidence::work::{CROSSREF_FIELDS, Work};
use crate::text::urls::encode;

const BATCH_SIZE: usize = 50;
const BATCH_BYTES: usize = 3500;

pub struct Crossref {
    /// Lists and single works are counted apart.
    lists: Pace,
    singles: Pace,
    in_flight: Semaphore,
    most_in_flight: Cell<usize>,
    /// Set once asking again is pointless, so that the rest fail at once.
    failure: Cell<Option<&'static str>>,
}

/// Parts DOIs into batches, and those that must be asked singly: a comma or an odd prefix would fail a whole batch.
pub fn batches(dois: Vec<String>) -> (Vec<Vec<String>>, Vec<String>) {
    let is_plain = |doi: &String| {
        !doi.contains([',', ' '])
            && doi[3..].split('/').next().is_some_and(|prefix| prefix.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let (plain, odd): (Vec<String>, _) = dois.into_iter().partition(is_plain);
    let (mut batches, mut bytes) = (Vec::<Vec<String>>::new(), 0);
    for doi in plain {
        let length = encode(&doi).len() + ",doi:".len();
        match batches.last_mut().filter(|batch| batch.len() < BATCH_SIZE && bytes + length <= BATCH_BYTES) {
            Some(batch) => {
                batch.push(doi);
                bytes += length;
            }
            None => {
                batches.push(vec![doi]);
                bytes = length;
            }
        }
    }
    (batches, odd)
}

impl Crossref {
    /// Starts at the published limits of the public pool, or of the polite one.
    pub fn new(is_polite: bool) -> Self {
        let (lists, singles, in_flight) = if is_polite { (3, 10, 3) } else { (1, 5, 1) };
        let (lists, singles) = (Pace::per_second(lists), Pace::per_second(singles));
        Self {
            lists,
            singles,
            in_flight: Semaphore::new(in_flight),
            most_in_flight: Cell::new(in_flight),
            failure: Cell::new(None),
        }
    }

    async fn ask(&self, client: &Client, url: &Url, pace: &Pace) -> Answer<Response> {
        for attempt in 0..3 {
            let permit = self.in_flight.acquire().await;
            if let Some(failure) = self.failure.get() {
                return Err(failure.to_owned());
            }
            pace.wait().await;
            match client.get_once(url, JSON, Some(&client.services.crossref)).await {
                Ok(response) => {
                    drop(permit);
                    self.heed(&response, pace);
                    let Some(pause) = response.pause() else { return Ok(response) };
                    tokio::time::sleep(pause * (attempt + 1)).await;
                }
                Err(_) if attempt == 0 && client.has_answer.get() => {}
                Err(_) => self.failure.set(Some("Crossref could not be reached")),
            }
        }
        let failure = self.failure.get().unwrap_or("Crossref is overloaded");
        self.failure.set(Some(failure));
        Err(failure.to_owned())
    }

    fn heed(&self, response: &Response, pace: &Pace) {
        let number =
            |name: &str| response.header(name)?.trim_end_matches('s').parse::<u32>().ok().filter(|&number| number > 0);
        if let (Some(limit), Some(seconds)) = (number("x-rate-limit-limit"), number("x-rate-limit-interval")) {
            pace.interval.set((Duration::from_secs(seconds.into()) / limit).min(Duration::from_secs(10)));
        }
        if let Some(limit) = number("x-concurrency-limit").map(|limit| limit.min(16) as usize) {
            let now = self.most_in_flight.get();
            self.in_flight.add_permits(limit.saturating_sub(now));
            self.most_in_flight.set(now.max(limit) - self.in_flight.forget_permits(now.saturating_sub(limit)));
        }
    }

    fn list_url(client: &Client, query: &str, rows: usize) -> Url {
        client.services.crossref.at(&format!("works?{query}&rows={rows}&select={CROSSREF_FIELDS}"))
    }

    /// The works of a batch. Unknown DOIs and aliases are simply absent.
    pub async fn batch(&self, client: &Client, dois: &[String]) -> Answer<Vec<Work>> {
        let filter = dois.iter().map(|doi| format!("doi:{}", encode(doi))).collect::<Vec<_>>().join(",");
        let response =
            self.ask(client, &Self::list_url(client, &format!("filter={filter}"), dois.len()), &self.lists).await?;
        match (response.status, dois.split_at(dois.len() / 2)) {
            (400 | 414 | 431, ([], _)) => Ok(Vec::new()),
            (400 | 414 | 431, (first, second)) => {
                Ok([Box::pin(self.batch(client, first)).await?, Box::pin(self.batch(client, second)).await?].concat())
            }
            _ => works(&response),
        }
    }

    /// One work, under its prime DOI if this is an alias. `None` says only that Crossref does not have it.
    pub async fn single(&self, client: &Client, doi: &str) -> Answer<Option<Work>> {
        let mut response =
            self.ask(client, &client.services.crossref.at(&format!("works/{}", encode(doi))), &self.singles).await?;
        if let Some(Ok(prime)) = response.redirect() {
            response = self.ask(client, &prime, &self.singles).await?;
        }
        if matches!(response.status, 400 | 404) {
            Ok(None)
        } else {
            message(&response).map(|record| Work::from_csl(&record))
        }
    }

    pub async fn search(&self, client: &Client, reference: &str) -> Answer<Vec<Work>> {
        let query = format!("query.bibliographic={}", encode(&reference[..reference.floor_char_boundary(800)]));
        works(&self.ask(client, &Self::list_url(client, &query, 5), &self.lists).await?)
    }
}

fn message(response: &Response) -> Answer<Value> {
    let message = response
        .json()
        .and_then(|mut body| body.get_mut("message").map(Value::take))
        .filter(|message| response.status == 200 && message.is_object());
    message.ok_or_else(|| format!("Crossref gave no usable answer (status {})", response.status))
}

fn works(response: &Response) -> Answer<Vec<Work>> {
    let message = message(response)?;
    let items = message["items"].as_array().ok_or("Crossref gave no list of works")?;
    Ok(items.iter().filter_map(Work::from_csl).collect())
}
