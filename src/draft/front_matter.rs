//! The YAML or TOML block at the head of a draft. It can name evidence, and can set no threshold.

use anyhow::{Context, Result};
use jiff::civil::Date;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::text::Span;

#[derive(Debug, Default)]
pub struct FrontMatter {
    pub span: Span,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub sources: Vec<String>,
    pub bibliography: Vec<String>,
    pub translation_of: Option<String>,
}

/// Front matter belongs to the site's generator, so other keys, and other shapes of these keys, pass unread.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    #[serde(alias = "Title")]
    title: Value,
    #[serde(alias = "Date")]
    date: Value,
    #[serde(alias = "Sources")]
    sources: Value,
    #[serde(alias = "Bibliography")]
    bibliography: Value,
    #[serde(alias = "translation-of", alias = "translationOf")]
    translation_of: Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Value {
    Text(String),
    List(Vec<Value>),
    Date(toml::value::Datetime),
    Linked { url: String },
    Other(IgnoredAny),
}

impl Default for Value {
    fn default() -> Self {
        Value::Other(IgnoredAny)
    }
}

impl Value {
    fn texts(self) -> Vec<String> {
        match self {
            Value::Text(text) | Value::Linked { url: text } => vec![text],
            Value::List(values) => values.into_iter().flat_map(Value::texts).collect(),
            Value::Date(date) => vec![date.to_string()],
            Value::Other(_) => Vec::new(),
        }
    }
}

impl FrontMatter {
    /// The front matter, and the offset at which the body begins.
    pub(super) fn split(text: &str) -> Result<(FrontMatter, usize)> {
        let mut lines = text.trim_start_matches('\u{FEFF}').trim_start().split_inclusive('\n');
        let opener = lines.next().unwrap_or("");
        let fence = opener.trim_end();
        // A rule at the top of a draft is followed by prose, not by a key.
        let first = lines.clone().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("");
        let has_key =
            first.split_once([':', '=']).is_some_and(|(key, _)| key.is_ascii() && !key.trim().contains([' ', '*']));
        let is_closer = |line: &&str| line.trim_end() == fence || line.trim_end() == "...";
        let Some(closer) = (matches!(fence, "---" | "+++") && has_key).then(|| lines.find(is_closer)).flatten() else {
            return Ok((FrontMatter::default(), 0));
        };
        let span = Span::locate(opener, text).to(Span::locate(closer, text));
        // The opening line stays, blank, so that the parsers' line numbers are the file's.
        let block = &text[span.start + fence.len()..span.end - closer.len()];
        let keys: Result<Keys> = if fence == "+++" {
            toml::from_str(block).map_err(Into::into)
        } else {
            yaml_serde::from_str(block).map_err(Into::into)
        };
        let keys = match keys {
            // Templates and stray colons often break front matter; that matters only if it names evidence.
            Err(_) if !["sources", "bibliography", "translation"].iter().any(|key| block.contains(key)) => {
                Keys::default()
            }
            keys => keys.context("the front matter cannot be read")?,
        };
        let front_matter = FrontMatter {
            span,
            title: keys.title.texts().pop(),
            date: keys.date.texts().pop().and_then(|date| date.get(..10)?.parse().ok()),
            sources: keys.sources.texts(),
            bibliography: keys.bibliography.texts(),
            translation_of: keys.translation_of.texts().pop(),
        };
        Ok((front_matter, span.end))
    }

    /// Where a value is written.
    pub fn locate(&self, value: &str, text: &str) -> Span {
        let found = self.span.of(text).find(value);
        found.map_or(Span::new(self.span.start, self.span.start), |at| {
            Span::new(at, at + value.len()).shifted(self.span.start)
        })
    }
}
