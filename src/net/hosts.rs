//! Politeness towards one host: how many requests at once, when to wait, and when to give up.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::Semaphore;
use tokio::time::Instant;
use url::Url;

pub struct Host {
    pub slots: Semaphore,
    /// Links still queued for it. While there are many, connections are kept open.
    pub queued: Cell<usize>,
    /// Set by Retry-After, for all requests to the host.
    pub quiet_until: Cell<Option<Instant>>,
    /// Requests since its last answer that timed out.
    pub time_outs: Cell<usize>,
    pub has_answered: Cell<bool>,
    /// Requests in a row that it refused even when they were tried again.
    pub refusals: Cell<usize>,
}

pub struct Hosts {
    per_host: usize,
    known: RefCell<FxHashMap<String, Rc<Host>>>,
}

impl Hosts {
    pub fn new(per_host: usize) -> Self {
        Self { per_host, known: RefCell::default() }
    }

    pub fn of(&self, url: &Url) -> Rc<Host> {
        let (queued, quiet_until, time_outs, has_answered, refusals) = Default::default();
        let fresh = || {
            Rc::new(Host {
                slots: Semaphore::new(self.per_host),
                queued,
                quiet_until,
                time_outs,
                has_answered,
                refusals,
            })
        };
        self.known.borrow_mut().entry(name_of(url).to_owned()).or_insert_with(fresh).clone()
    }
}

pub fn name_of(url: &Url) -> &str {
    &url[url::Position::BeforeHost..url::Position::AfterPort]
}

/// Spaces out the requests of one kind to a service.
pub struct Pace {
    pub interval: Cell<Duration>,
    last: tokio::sync::Mutex<Option<Instant>>,
}

impl Pace {
    pub fn per_second(requests: u32) -> Self {
        Self { interval: Cell::new(Duration::from_secs(1) / requests), last: tokio::sync::Mutex::default() }
    }

    pub async fn wait(&self) {
        let mut last = self.last.lock().await;
        // The interval is read anew as we wait, since an answer may shorten it.
        while let Some(left) =
            last.map(|last| self.interval.get().saturating_sub(last.elapsed())).filter(|left| !left.is_zero())
        {
            tokio::time::sleep(left.min(Duration::from_millis(50))).await;
        }
        *last = Some(Instant::now());
    }
}
