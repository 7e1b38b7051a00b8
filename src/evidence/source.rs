//! The text of one source, and its indexes. Each is built once, when a checker first needs it.

use std::sync::{Arc, OnceLock};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::config::Refusal;
use crate::text::fold::Folded;
use crate::text::quantity::{self, Quantity};
use crate::text::terms::TermIndex;
use crate::text::{Lang, Span, sha256};

/// Parts the pages of a PDF's text.
pub const PAGE_BREAK: char = '\u{C}';

/// What we have of a source.
#[derive(Clone)]
pub enum Held {
    Text(Arc<Source>),
    /// There is no text, for this reason.
    Unavailable(String),
    Refused(Refusal),
    /// A local file that may not serve, for this reason.
    Barred(&'static str),
}

impl Held {
    pub fn text(&self) -> Option<&Source> {
        if let Held::Text(source) = self { Some(source) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    #[default]
    Fetched,
    Archived,
    SuppliedByHand,
    #[serde(skip)]
    Local,
}

pub struct Source {
    pub name: String,
    pub text: String,
    pub sha256: String,
    /// Why the text is not the whole work, if it is not.
    pub partial: Option<String>,
    pub origin: Origin,
    pub fetched: Option<Date>,
    pub lang: Lang,
    page_breaks: OnceLock<Vec<usize>>,
    terms: OnceLock<TermIndex>,
    quantities: OnceLock<Vec<Quantity>>,
    folded: OnceLock<Folded>,
}

impl Source {
    pub fn new(name: &str, text: String, origin: Origin) -> Self {
        let (page_breaks, terms, quantities, folded) = Default::default();
        let (sha256, lang) = (sha256(&text), Lang::of(&text));
        Self {
            name: name.to_owned(),
            text,
            sha256,
            partial: None,
            origin,
            fetched: None,
            lang,
            page_breaks,
            terms,
            quantities,
            folded,
        }
    }

    pub fn terms(&self) -> &TermIndex {
        self.terms.get_or_init(|| TermIndex::new(&self.text))
    }

    pub fn quantities(&self) -> &[Quantity] {
        self.quantities.get_or_init(|| quantity::read(&self.text, self.lang))
    }

    pub fn folded(&self) -> &Folded {
        self.folded.get_or_init(|| Folded::new(&self.text))
    }

    /// Whether it came from a PDF, whose spacing cannot be trusted.
    pub fn is_paged(&self) -> bool {
        self.text.ends_with(PAGE_BREAK)
    }

    pub fn page_at(&self, offset: usize) -> Option<usize> {
        let breaks =
            || self.page_breaks.get_or_init(|| self.text.match_indices(PAGE_BREAK).map(|(at, _)| at).collect());
        self.is_paged().then(|| breaks().partition_point(|&at| at < offset) + 1)
    }

    /// The sentence around a span, or as much of it as lies within `reach` bytes on each side.
    pub fn sentence_around(&self, span: Span, reach: usize) -> Span {
        let (text, bytes) = (&self.text, self.text.as_bytes());
        let (from, to) =
            (text.ceil_char_boundary(span.start.saturating_sub(reach)), text.floor_char_boundary(span.end + reach));
        let ends_sentence = |at: &usize| match bytes[*at] {
            b'.' | b'!' | b'?' => {
                matches!(bytes[at + 1..], [] | [b'\n' | b'"', ..] | [b' ', b'A'..=b'Z' | b'"' | b'\n' | 0x80.., ..])
                    && !is_title(&bytes[..*at])
            }
            b'\n' => !self.is_paged() && !bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase),
            0x82 | 0x81 | 0x9F => ["。", "！", "？"].iter().any(|stop| bytes[..=*at].ends_with(stop.as_bytes())),
            _ => false,
        };
        let start = (from..span.start)
            .rev()
            .find(ends_sentence)
            .map_or_else(|| from + text[from..span.start].find(' ').filter(|_| from > 0).unwrap_or(0), |at| at + 1);
        let end = (span.end..to).find(ends_sentence).map_or_else(
            || text[span.end..to].rfind(' ').filter(|_| to < text.len()).map_or(to, |at| span.end + at),
            |at| at + 1,
        );
        Span::new(start, end).trimmed(text)
    }
}

/// Whether text ends with an initial or a short title such as "Dr". Full sentence splitting is too slow for sources.
fn is_title(before: &[u8]) -> bool {
    matches!(before, [.., b' ' | b'.', b'A'..=b'Z'] | [.., b' ', b'D' | b'M' | b'S' | b'J', b'r' | b's' | b't'])
}
