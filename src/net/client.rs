//! One polite, guarded and bounded GET, and the redirects and retry around it.

use std::cell::{Cell, OnceCell};
use std::error::Error;
use std::fmt;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::header::{ACCEPT, CONNECTION, CONTENT_TYPE, HeaderMap, LOCATION, RETRY_AFTER, USER_AGENT};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};
use url::Url;

use super::guard::{self, LookupError, Resolver};
use super::hosts::{Hosts, Pace};
use super::services::{Service, Services};
use crate::config::{Network, files};
use crate::text::urls;

pub const MOST_REDIRECTS: usize = 10;
/// Sockets open at once, well under the lowest common limit on open files.
pub const MOST_CONNECTIONS: usize = 96;
/// A host that never answered is given up after this many time-outs in a row; any other gets a round more.
const SILENT: usize = 2;
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const AGENT: &str = concat!("factdesk/", env!("CARGO_PKG_VERSION"));
pub const DOCUMENTS: &str = "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8";
pub const JSON: &str = "application/json";

pub struct Response {
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// The body stalled, broke off or passed the limit.
    pub is_cut: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Private,
    NotWeb,
    NoSuchHost,
    /// Our own resolver or proxy is at fault.
    NoRoute,
    Unreachable,
    TimedOut,
    Certificate(String),
    Loop,
    TooManyRedirects,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Failure::Private => "it leads to a private address, which needs --allow-private",
            Failure::NotWeb => "it redirects to something other than a web page",
            Failure::NoSuchHost => "there is no such host",
            Failure::NoRoute => "the network or the proxy is not working",
            Failure::Unreachable => "the connection failed",
            Failure::TimedOut => "the server did not answer in time",
            Failure::Certificate(reason) => return write!(f, "its certificate is not valid ({reason})"),
            Failure::Loop => "it redirects in a loop",
            Failure::TooManyRedirects => "it redirects more than 10 times",
        })
    }
}

impl Response {
    pub fn header(&self, name: impl reqwest::header::AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn json(&self) -> Option<serde_json::Value> {
        serde_json::from_slice(&self.body).ok()
    }

    pub fn redirect(&self) -> Option<Result<Url, Failure>> {
        let location = String::from_utf8_lossy(
            self.headers.get(LOCATION).filter(|_| (300..400).contains(&self.status))?.as_bytes(),
        );
        Some(self.resolve(&location))
    }

    pub fn resolve(&self, location: &str) -> Result<Url, Failure> {
        self.url.join(location).ok().and_then(|url| urls::parse(url.as_str())).ok_or(Failure::NotWeb)
    }

    /// The media type's last word, such as `html`, and its charset.
    pub fn media_type(&self) -> (String, Option<String>) {
        let label = self.header(CONTENT_TYPE).unwrap_or("text/html").to_ascii_lowercase();
        let subtype =
            label.split(';').next().and_then(|essence| essence.rsplit('/').next()).unwrap_or("").trim().to_owned();
        (
            subtype,
            label
                .split_once("charset=")
                .map(|(_, charset)| charset.split(';').next().unwrap_or("").trim_matches([' ', '"']).to_owned()),
        )
    }

    /// How long to wait before one more try, if the fault may pass soon.
    pub fn pause(&self) -> Option<Duration> {
        let until = |date: &str| {
            Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        };
        let asked = self
            .header(RETRY_AFTER)
            .and_then(|value| value.trim().parse().ok().map(Duration::from_secs).or_else(|| until(value)));
        let usual = Duration::from_millis(if self.status == 429 { 1000 } else { 300 });
        Some(asked.unwrap_or(usual))
            .filter(|&pause| matches!(self.status, 408 | 429 | 500 | 502..=504) && pause <= LONGEST_PAUSE)
    }
}

pub struct Client {
    pub services: Services,
    pub hosts: Hosts,
    pub archive_pace: Pace,
    options: Network,
    proxies: Matcher,
    connections: Semaphore,
    guarded: OnceCell<Option<reqwest::Client>>,
    trusted: OnceCell<Option<reqwest::Client>>,
    /// Some server has answered, so the network is up.
    pub has_answer: Cell<bool>,
}

pub fn builder(timeout: Duration) -> reqwest::ClientBuilder {
    reqwest::Client::builder().user_agent(AGENT).redirect(reqwest::redirect::Policy::none()).timeout(timeout)
}

impl Client {
    pub fn new(options: &Network) -> Result<Self> {
        let (guarded, trusted, has_answer) = Default::default();
        let (hosts, connections) = (Hosts::new(options.per_host), Semaphore::new(MOST_CONNECTIONS));
        Ok(Self {
            services: Services::from_environment()?,
            hosts,
            archive_pace: Pace::per_second(8),
            options: options.clone(),
            proxies: Matcher::from_env(),
            connections,
            guarded,
            trusted,
            has_answer,
        })
    }

    fn proxy_for(&self, url: &str) -> Option<String> {
        self.proxies.intercept(&url.parse().ok()?)?.uri().host().map(str::to_owned)
    }

    fn proxy_hosts(&self) -> Vec<String> {
        ["http://proxied.invalid/", "https://proxied.invalid/"]
            .into_iter()
            .filter_map(|url| self.proxy_for(url))
            .collect()
    }

    /// Built on first use, since loading the system's certificates takes a while.
    fn http(&self, is_trusted: bool) -> Option<&reqwest::Client> {
        let build = || {
            let resolver =
                Resolver { allow_private: is_trusted || self.options.allow_private, exempt: self.proxy_hosts() };
            builder(self.options.timeout)
                .cookie_store(true)
                .dns_resolver(resolver)
                .pool_idle_timeout(Duration::from_secs(3))
                .build()
                .ok()
        };
        if is_trusted { self.trusted.get_or_init(build).as_ref() } else { self.guarded.get_or_init(build).as_ref() }
    }

    /// Follows redirects, and tries once more after a passing fault. Only hops within `service` are exempt from the guard.
    pub async fn get(&self, url: Url, accept: &str, service: Option<&Service>) -> Result<Response, Failure> {
        let mut visited = vec![url];
        loop {
            let response = self.get_twice(&visited[visited.len() - 1], accept, service).await?;
            let Some(next) = response.redirect() else { return Ok(response) };
            follow(&mut visited, next?)?;
        }
    }

    async fn get_twice(&self, url: &Url, accept: &str, service: Option<&Service>) -> Result<Response, Failure> {
        let (host, first) = (self.hosts.of(url), self.get_once(url, accept, service).await);
        let pause = match &first {
            Ok(response) => response.pause().filter(|_| host.refusals.get() < 3),
            Err(failure) => {
                (*failure == Failure::Unreachable && host.refusals.get() < 3).then_some(Duration::from_millis(100))
            }
        };
        let Some(pause) = pause else { return first };
        let until = Instant::now() + pause;
        if first.is_ok_and(|response| response.status == 429) {
            host.quiet_until.set(Some(until));
        }
        sleep_until(until).await;
        let second = self.get_once(url, accept, service).await;
        host.refusals.set(if second.as_ref().ok().is_none_or(|response| response.pause().is_some()) {
            host.refusals.get() + 1
        } else {
            0
        });
        second
    }

    pub async fn get_once(&self, url: &Url, accept: &str, service: Option<&Service>) -> Result<Response, Failure> {
        let is_trusted = service.is_some_and(|service| service.0.origin() == url.origin());
        let is_proxy = || self.proxy_hosts().iter().any(|proxy| url.host_str() == Some(proxy));
        if !is_trusted && !self.options.allow_private && (guard::has_private_host(url) || is_proxy()) {
            return Err(Failure::Private);
        }
        let host = self.hosts.of(url);
        let _slot = host.slots.acquire().await;
        if let Some(until) = host.quiet_until.get() {
            sleep_until(until).await;
        }
        if host.time_outs.get() >= if host.has_answered.get() { self.options.per_host + SILENT } else { SILENT } {
            return Err(Failure::TimedOut);
        }
        let _connection = self.connections.acquire().await;
        let mut request = self.http(is_trusted).ok_or(Failure::NoRoute)?.get(url.clone()).header(ACCEPT, accept);
        if let Some(address) = self.services.mailto.as_ref().filter(|_| is_trusted) {
            request = request.header(USER_AGENT, format!("{AGENT} (mailto:{address})"));
        }
        // Idle connections to a thousand hosts would use up the open files.
        if !is_trusted && host.queued.get() < self.options.per_host {
            request = request.header(CONNECTION, "close");
        }
        match request.send().await {
            Ok(response) => {
                host.time_outs.set(0);
                host.has_answered.set(true);
                self.has_answer.set(true);
                Ok(read(response).await)
            }
            Err(error) => {
                let failure = classify(&error, self.proxy_for(url.as_str()).is_some());
                host.time_outs.set(host.time_outs.get() + usize::from(failure == Failure::TimedOut));
                Err(failure)
            }
        }
    }
}

/// Adds a hop. A site may send us back once to where we were, to see its cookie.
pub fn follow(visited: &mut Vec<Url>, next: Url) -> Result<(), Failure> {
    if visited.iter().filter(|url| **url == next).count() >= 2 {
        return Err(Failure::Loop);
    }
    if visited.len() > MOST_REDIRECTS {
        return Err(Failure::TooManyRedirects);
    }
    visited.push(next);
    Ok(())
}

async fn read(mut response: reqwest::Response) -> Response {
    let mut read = Response {
        url: response.url().clone(),
        status: response.status().as_u16(),
        headers: std::mem::take(response.headers_mut()),
        body: Vec::new(),
        is_cut: true,
    };
    let is_media = read.header(CONTENT_TYPE).is_some_and(|label| {
        ["image/", "audio/", "video/", "application/zip"].iter().any(|kind| label.starts_with(kind))
    });
    let limit = if read.status >= 300 { 1 << 16 } else { files::SIZE_LIMIT };
    while !is_media && response.content_length().is_none_or(|length| length <= files::SIZE_LIMIT) {
        match response.chunk().await {
            Ok(Some(chunk)) if (read.body.len() + chunk.len()) as u64 <= limit => read.body.extend_from_slice(&chunk),
            Ok(None) => return Response { is_cut: false, ..read },
            Ok(Some(_)) => return Response { body: Vec::new(), ..read },
            Err(_) => break,
        }
    }
    read
}

fn classify(error: &reqwest::Error, is_proxied: bool) -> Failure {
    let causes = || std::iter::successors(Some(error as &dyn Error), |&cause| cause.source());
    let certificate = causes().find_map(|cause| {
        Some(
            cause
                .to_string()
                .split_once("invalid peer certificate: ")?
                .1
                .split([':', '{', '('])
                .next()?
                .trim()
                .to_owned(),
        )
    });
    match (causes().find_map(|cause| cause.downcast_ref::<LookupError>()), certificate) {
        (Some(LookupError::Private), _) => Failure::Private,
        (_, Some(reason)) => Failure::Certificate(reason),
        (Some(LookupError::NoSuchHost), _) if !is_proxied => Failure::NoSuchHost,
        (Some(_), _) => Failure::NoRoute,
        _ if error.is_timeout() => Failure::TimedOut,
        _ if is_proxied && error.is_connect() => Failure::NoRoute,
        _ => Failure::Unreachable,
    }
}
