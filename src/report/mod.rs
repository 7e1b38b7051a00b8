//! The report: the one shape that every checker prints and every output format shows.
//! The comments on these types are the descriptions in its JSON Schema.

mod finding;
mod locate;
mod rules;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::Checker;
use crate::draft::{Draft, Role};
pub use finding::*;
pub use locate::Locator;
pub use rules::{Rule, Severity};

/// The version of the report's format.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Deserialize, Serialize, JsonSchema)]
pub struct Report {
    pub schema: u32,
    pub tool: String,
    pub drafts: Vec<DraftReport>,
    /// The drafts that could not be read.
    #[serde(default)]
    pub unreadable: Vec<Unreadable>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct Unreadable {
    pub path: String,
    pub message: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct DraftReport {
    /// As it was named on the command line.
    pub path: String,
    /// From the project root.
    pub project_path: String,
    /// Of the file's bytes.
    pub sha256: String,
    /// The article's own date, from its front matter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    pub verdict: Verdict,
    pub checks: BTreeMap<Checker, Check>,
    pub findings: Vec<Finding>,
    /// The local files that were read as sources.
    #[serde(default)]
    pub local_sources: Vec<String>,
    /// The sources that `--source` named, from the project root.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given_sources: Vec<String>,
    /// The overrides in force.
    #[serde(default)]
    pub overrides: Vec<AppliedOverride>,
    /// The editor who signed this exact text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signed_by: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    #[default]
    Incomplete,
    Revise,
    Escalate,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::Incomplete => "incomplete",
            Verdict::Revise => "revise",
            Verdict::Escalate => "escalate",
        }
    }
}

/// One checker's part of a report.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Check {
    /// Items that are `ok`, as a share of those that are `ok` or `failed`; null when there are none.
    pub score: Option<f64>,
    pub items: Vec<Item>,
    /// Coverage by section.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<SectionCoverage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critique: Option<Critique>,
    /// A hash of each thing besides the draft that the result depends on.
    #[serde(default)]
    pub relied_on: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct SectionCoverage {
    pub title: String,
    pub line: usize,
    pub covered: usize,
    pub claims: usize,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub struct Critique {
    pub model: String,
    pub writer_model: String,
    /// From 1 to 5 for each dimension of the rubric.
    pub scores: BTreeMap<String, u8>,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub struct AppliedOverride {
    /// The finding, source or axis.
    pub target: String,
    pub by: String,
    pub reason: String,
    pub date: String,
    /// The rule of each finding that it lifts.
    pub lifts: Vec<Rule>,
}

/// The number of items with each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Tally {
    pub ok: usize,
    pub failed: usize,
    pub unverified: usize,
}

impl Tally {
    pub fn of(items: &[Item]) -> Tally {
        let count = |status| items.iter().filter(|item| item.status == status).count();
        Tally { ok: count(Status::Ok), failed: count(Status::Failed), unverified: count(Status::Unverified) }
    }

    pub fn judged(self) -> usize {
        self.ok + self.failed
    }

    pub fn score(self) -> Option<f64> {
        (self.judged() > 0).then(|| self.ok as f64 / self.judged() as f64)
    }
}

impl std::ops::Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            ok: self.ok + other.ok,
            failed: self.failed + other.failed,
            unverified: self.unverified + other.unverified,
        }
    }
}

/// What an editor is shown a score for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    ClaimCoverage,
    SourceAuthority,
    QuoteFidelity,
    ReferenceLiveness,
    Numbers,
}

impl Axis {
    pub const ALL: [Axis; 5] =
        [Self::ClaimCoverage, Self::SourceAuthority, Self::QuoteFidelity, Self::ReferenceLiveness, Self::Numbers];

    pub fn title(self) -> &'static str {
        match self {
            Axis::ClaimCoverage => "claim coverage",
            Axis::SourceAuthority => "source authority",
            Axis::QuoteFidelity => "quote fidelity",
            Axis::ReferenceLiveness => "reference liveness",
            Axis::Numbers => "numbers traced",
        }
    }

    pub fn checkers(self) -> &'static [Checker] {
        match self {
            Axis::ClaimCoverage => &[Checker::Coverage],
            Axis::SourceAuthority => &[Checker::Tiers],
            Axis::QuoteFidelity => &[Checker::Quotes],
            Axis::ReferenceLiveness => &[Checker::Doi, Checker::Links],
            Axis::Numbers => &[Checker::Numbers],
        }
    }
}

impl DraftReport {
    /// A report on which no checker has spoken yet.
    pub fn on(draft: &Draft) -> Self {
        let given = draft.sources.iter().filter(|source| source.role == Role::Flag);
        Self {
            path: draft.path.clone(),
            project_path: draft.project_path.clone(),
            sha256: draft.sha256.clone(),
            date: draft.front_matter.date.map(|date| date.to_string()),
            given_sources: given.map(|source| source.id.to_string()).collect(),
            ..Self::default()
        }
    }

    /// `None` if none of the axis's checkers ran.
    pub fn tally(&self, axis: Axis) -> Option<Tally> {
        axis.checkers()
            .iter()
            .filter_map(|checker| self.checks.get(checker))
            .map(|check| Tally::of(&check.items))
            .reduce(std::ops::Add::add)
    }

    /// The findings that nothing has lifted.
    pub fn standing(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.lifted.is_none())
    }
}

/// A share as a percentage, rounded down so that 94.96% never reads as the 95% it misses.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0 + 1e-6).floor() / 10.0)
}
