//! What a checker says: an item for all that it looked at, and a finding for all that is wrong.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rule, Severity};
use crate::config::{Checker, Tier};
use crate::text::Span;

pub type Text = Cow<'static, str>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
pub struct Location {
    /// A byte offset into the file as written.
    pub start: usize,
    pub end: usize,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Location {
    pub fn bytes(self) -> Span {
        Span::new(self.start, self.end)
    }
}

impl From<Span> for Location {
    fn from(span: Span) -> Self {
        Self { start: span.start, end: span.end, line: 0, column: 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Failed,
    /// It could not be checked. For a sentence: it may or may not be a claim.
    Unverified,
    Ok,
    /// Seen, and needs no check.
    #[default]
    Skipped,
}

/// How a claim is covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    /// It carries a citation that resolves.
    Citation,
    /// It continues or restates a cited sentence, or stands in a cited list or table.
    Context,
    /// A given source, or one that its paragraph cites, holds its substance.
    Source,
    /// It states registry facts.
    Fact,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Item {
    pub status: Status,
    pub span: Location,
    /// Why it has this status, or why a sentence counts as a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text>,
    /// A number as a decimal string, with its multiplier applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doi: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The source, or `fact:` and the fact's id, that it rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// For a covered claim: its source's text was read, and is related to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_hand: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<Tier>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Excerpt>,
}

impl Item {
    pub fn new(status: Status, span: Span) -> Self {
        Self { status, span: span.into(), ..Self::default() }
    }

    pub fn because(self, reason: impl Into<Text>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }
}

/// What a source, a record or a fact really says.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Excerpt {
    pub source: String,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// From the draft's words to the source's: `[-only in the draft-]` and `{+only in the source+}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

impl Excerpt {
    pub fn new(source: impl Into<String>, text: impl Into<String>) -> Self {
        Self { source: source.into(), text: text.into(), page: None, diff: None }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// Absent when the gate itself raised it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker: Option<Checker>,
    pub span: Location,
    pub section: String,
    /// The draft's words at the span, shortened.
    pub text: String,
    pub message: Text,
    pub help: Text,
    pub evidence: Vec<Excerpt>,
    /// The source that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What should stand here instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replacement: Option<String>,
    /// The day on which the text that it was held against was fetched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fetched: Option<String>,
    /// Made from the rule and the words judged, so that edits elsewhere leave it unchanged.
    pub fingerprint: String,
    /// Set when it no longer blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifted: Option<Lifted>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Lifted {
    Override { by: String, reason: String },
    Baseline,
}

impl Finding {
    pub fn new(rule: Rule, span: Span, message: impl Into<Text>) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            checker: None,
            span: span.into(),
            section: String::new(),
            text: String::new(),
            message: message.into(),
            help: Text::default(),
            evidence: Vec::new(),
            source: None,
            replacement: None,
            fetched: None,
            fingerprint: String::new(),
            lifted: None,
        }
    }

    pub fn help(self, help: impl Into<Text>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn about(self, source: &str) -> Self {
        Self { source: Some(source.to_owned()), ..self }
    }

    pub fn showing(mut self, evidence: impl IntoIterator<Item = Excerpt>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    /// Whether it stands in the way of a pass.
    pub fn blocks(&self) -> bool {
        self.severity.blocks() && self.lifted.is_none()
    }
}
