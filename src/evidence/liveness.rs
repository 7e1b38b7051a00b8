//! Judges what a server sent for a link, including pages that only look alive.

use rustc_hash::FxHashSet;
use url::Url;

use super::extract::{Extracted, Page};
use super::records::Liveness;
use crate::text::lang::{lowercase, word_count};
use crate::text::lexicon::pages::{LOGIN_PATHS, NOT_FOUND, PARKED, SHORTENERS, WALLS};
use crate::text::terms::terms;
use crate::text::urls::is_home_page;

/// The end of a chain of redirects.
pub struct Reply {
    pub asked: Url,
    pub url: Url,
    pub status: u16,
    /// `None` when the body has no text that can be read.
    pub body: Option<Extracted>,
}

/// A page with no more words than this may be only a notice.
const NOTICE_WORDS: usize = 80;

impl Reply {
    pub fn page(&self) -> Option<&Page> {
        self.body.as_ref()?.page.as_ref()
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// What the reply shows by itself. `None` means that it looks alive.
    pub fn fault(&self) -> Option<(Liveness, String)> {
        let (liveness, reason) = match self.status {
            404 | 410 => return Some((Liveness::Dead, format!("the server answers {}", self.status))),
            200..300 => self.fault_of_page()?,
            status => return Some((Liveness::Unverified, format!("the server answers {status}"))),
        };
        Some((liveness, reason.to_owned()))
    }

    fn fault_of_page(&self) -> Option<(Liveness, &'static str)> {
        let page = self.page()?;
        let words = word_count(&page.content[..page.content.floor_char_boundary(4000)]);
        let notice =
            if words <= NOTICE_WORDS { lowercase(&format!("{} {}", page.title, page.content)) } else { String::new() };
        let is_login_path =
            |url: &Url| LOGIN_PATHS.is_in(&lowercase(&url[url::Position::BeforeHost..url::Position::AfterPath]));
        let was_sent_to_login = is_login_path(&self.url) && !is_login_path(&self.asked);
        let is_deep = !is_home_page(&self.asked) && !SHORTENERS.has(self.asked.host_str().unwrap_or(""));
        let says_not_found = NOT_FOUND.is_in(&notice)
            && (words <= 25 || NOT_FOUND.is_in(&lowercase(&page.title)) && word_count(&page.title) <= 8 && words <= 50);
        Some(if PARKED.is_in(&notice) && (words <= 40 || is_home_page(&self.url)) {
            (Liveness::Dead, "the domain is parked")
        } else if was_sent_to_login || page.has_password_field && words <= NOTICE_WORDS && !is_login_path(&self.asked) {
            (Liveness::Unverified, "the site asks for a login")
        } else if WALLS.is_in(&notice) && (words <= 40 || page.is_interactive) {
            (Liveness::Unverified, "the site turns away automated readers")
        } else if is_deep && is_home_page(&self.url) {
            (Liveness::Dead, "it leads only to the site's home page")
        } else if says_not_found {
            (Liveness::Dead, "the page says that it was not found")
        } else if words < 10 && (page.is_interactive || words == 0) {
            (Liveness::Unverified, "the page is empty until its scripts run")
        } else {
            return None;
        })
    }

    /// Whether two replies are one page, but for the words of their own addresses.
    pub fn is_same_page(&self, other: &Reply) -> bool {
        let (Some(page), Some(other_page)) = (self.page(), other.page()) else { return false };
        let keys = |text: &str| terms(text).into_iter().map(|term| term.key).collect::<FxHashSet<u32>>();
        let echoed = keys(&format!("{} {}", self.asked, other.asked));
        let differences = |a: &str, b: &str| {
            let (a, b) = (keys(a), keys(b));
            (a.symmetric_difference(&b).filter(|key| !echoed.contains(key)).count(), a.union(&b).count())
        };
        other.is_success() && differences(&page.title, &other_page.title).0 == 0 && {
            // An error page may show a request's id or the time.
            let (differing, all) = differences(&page.content, &other_page.content);
            differing * 5 <= all && differing <= 12 || differing <= 2 && all > differing * 2
        }
    }

    /// The verdict on a page that is the same as the site's answer for a made-up address.
    pub fn as_catch_all(&self, home: Option<&Reply>) -> (Liveness, String) {
        let is_whole_site = home.is_some_and(|home| self.is_same_page(home));
        let (liveness, reason) = match is_whole_site {
            true if self.page().is_some_and(|page| page.is_interactive) => {
                (Liveness::Unverified, "the site sends one page for every address")
            }
            true => (Liveness::Dead, "the site sends one page for every address"),
            false => (Liveness::Dead, "the site sends the same page for a made-up address"),
        };
        (liveness, reason.to_owned())
    }
}

/// An address beside `url` that cannot exist. It keeps only the first folder, since many sites ignore a last part
/// that follows an id.
pub fn made_up_sibling(url: &Url) -> Url {
    let folder = url.path()[1..]
        .split_once('/')
        .map(|(first, _)| first)
        .filter(|first| !first.contains(|c: char| c.is_ascii_digit()));
    let mut sibling = url.clone();
    sibling.set_query(None);
    sibling.set_fragment(None);
    sibling.set_path(&format!("{}/factdesk-probe-kqzxvwjh", folder.unwrap_or("")));
    sibling
}
