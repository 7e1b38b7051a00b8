//! An editor's overrides and sign-offs: one JSON object a line, in a committed file outside the drafts.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::config::{Checker, files};
use crate::draft::Draft;
use crate::report::{AppliedOverride, Axis, DraftReport, Finding, Lifted, Rule};
use crate::text::{Digest, Span};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
pub struct Entry {
    version: u32,
    /// The draft's path from the project root.
    draft: String,
    #[serde(flatten)]
    pub target: Target,
    by: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    reason: String,
    date: String,
}

/// What was judged. `text` is a hash of the words that the judgement rests on.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Target {
    Finding { fingerprint: String, rule: Rule, checker: Checker },
    Source { source: String, text: String },
    Axis { axis: String, text: String },
    SignOff { text: String },
}

/// The checkers behind an axis, which may be named as the scorecard or as the command line does.
pub fn checkers_of(axis: &str) -> Option<Vec<Checker>> {
    let name = axis.to_lowercase().replace(['-', '_'], " ");
    let by_title =
        Axis::ALL.into_iter().find(|axis| axis.title() == name || axis.title().split(' ').next_back() == Some(&name));
    Checker::from_str(&name, true).ok().map(|checker| vec![checker]).or(by_title.map(|axis| axis.checkers().to_vec()))
}

/// A hash of the draft that is the same under any line ends.
pub fn whole_text(draft: &Draft) -> String {
    if draft.format.has_lines() {
        Digest::of(draft.text.trim_start_matches('\u{FEFF}').lines())
    } else {
        Digest::of([&draft.text])
    }
}

/// A hash of what rests on a source: its entries, and the sentences that are checked against it.
pub fn text_resting_on(draft: &Draft, source: &str) -> Option<String> {
    let is_linked = || {
        draft.links.iter().any(|link| link.page == source)
            || draft.dois.iter().any(|mention| mention.doi.name == source)
    };
    let Some(index) = draft.sources.iter().position(|named| named.id.name() == source) else {
        return is_linked().then(|| Digest::of([source]));
    };
    let entries = draft
        .references
        .iter()
        .filter(|reference| reference.sources.contains(&index))
        .map(|reference| reference.description.as_str());
    let is_body = |sentence: &&crate::draft::Sentence| {
        !matches!(draft.blocks[sentence.block].kind, crate::draft::BlockKind::Heading(_))
            || draft.figures.iter().any(|figure| sentence.prose.contains(figure.quantity.span))
    };
    let sentences = draft
        .sentences
        .iter()
        .filter(|sentence| draft.scope(sentence).contains(&index))
        .filter(is_body)
        .map(|sentence| draft.sentence_text(sentence));
    Some(Digest::of(entries.chain(sentences).flat_map(str::split_whitespace)))
}

impl Entry {
    pub fn new(draft: &Draft, target: Target, by: &str, reason: &str, date: jiff::civil::Date) -> Result<Entry> {
        let entry = Entry {
            version: VERSION,
            draft: draft.project_path.clone(),
            target,
            by: by.trim().to_owned(),
            reason: reason.trim().to_owned(),
            date: date.to_string(),
        };
        entry.validate()?;
        Ok(entry)
    }

    fn validate(&self) -> Result<()> {
        ensure!(self.version <= VERSION, "written by a later factdesk (format {}); upgrade to read it", self.version);
        ensure!(!self.by.trim().is_empty(), "the editor's name is missing");
        ensure!(
            !self.reason.trim().is_empty() || matches!(self.target, Target::SignOff { .. }),
            "an override needs a reason"
        );
        Ok(())
    }

    pub fn append_to(&self, path: &Path) -> Result<()> {
        files::append(path, |_| Ok(serde_json::to_string(self)? + "\n"))
    }
}

impl Target {
    pub fn describe(&self) -> String {
        match self {
            Target::Finding { fingerprint, rule, .. } => format!("finding {fingerprint} ({rule})"),
            Target::Source { source, .. } => format!("source {source}"),
            Target::Axis { axis, .. } => format!("axis {axis}"),
            Target::SignOff { .. } => "sign-off".to_owned(),
        }
    }

    /// Whether the text that it judged is unchanged. A finding's fingerprint sees to that by itself.
    fn holds(&self, draft: &Draft) -> bool {
        match self {
            Target::Finding { .. } => true,
            Target::Source { source, text } => text_resting_on(draft, source).as_ref() == Some(text),
            Target::Axis { text, .. } | Target::SignOff { text } => whole_text(draft) == *text,
        }
    }

    fn covers(&self, finding: &Finding) -> bool {
        match self {
            Target::Finding { fingerprint, .. } => finding.fingerprint == *fingerprint,
            Target::Source { source, .. } => finding.source.as_ref() == Some(source),
            Target::Axis { axis, .. } => finding
                .checker
                .is_some_and(|checker| checkers_of(axis).is_some_and(|checkers| checkers.contains(&checker))),
            Target::SignOff { .. } => false,
        }
    }
}

#[derive(Default)]
pub struct Overrides(FxHashMap<String, Vec<Entry>>);

impl Overrides {
    pub fn load(path: &Path) -> Result<Overrides> {
        let mut overrides = Overrides::default();
        let text =
            if path.exists() { files::read_text(path).with_context(|| files::shown(path))? } else { String::new() };
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let read = || {
                let entry: Entry = serde_json::from_str(line).map_err(super::without_position)?;
                entry.validate().map(|()| entry)
            };
            let entry = read().with_context(|| format!("{}: line {}", files::shown(path), index + 1))?;
            overrides.0.entry(entry.draft.clone()).or_default().push(entry);
        }
        Ok(overrides)
    }

    fn of(&self, draft: &Draft) -> &[Entry] {
        self.0.get(&draft.project_path).map_or(&[], Vec::as_slice)
    }

    /// Whether an override names this very finding.
    pub(super) fn names(&self, draft: &Draft, finding: &Finding) -> bool {
        self.of(draft)
            .iter()
            .any(|entry| matches!(entry.target, Target::Finding { .. }) && entry.target.covers(finding))
    }

    pub(super) fn signer(&self, draft: &Draft) -> Option<String> {
        self.of(draft)
            .iter()
            .rev()
            .find(|entry| matches!(entry.target, Target::SignOff { .. }) && entry.target.holds(draft))
            .map(|entry| entry.by.clone())
    }

    /// Lifts what the overrides cover, lists them in the report, and gives a warning for each that has lapsed.
    pub(super) fn apply(&self, draft: &Draft, report: &mut DraftReport) -> Vec<Finding> {
        let (mut lapsed, mut renewed) = (Vec::new(), Vec::new());
        report.overrides.clear();
        // The latest entry for a target replaces the earlier ones.
        for entry in self.of(draft).iter().rev().filter(|entry| !matches!(entry.target, Target::SignOff { .. })) {
            let (target, holds) = (entry.target.describe(), entry.target.holds(draft));
            if renewed.contains(&target) {
                continue;
            }
            renewed.push(target.clone());
            let covered = report.findings.iter_mut().filter(|finding| holds && entry.target.covers(finding));
            let lift = |finding: &mut Finding| {
                finding.lifted = Some(Lifted::Override { by: entry.by.clone(), reason: entry.reason.clone() });
                finding.rule
            };
            let lifts: Vec<Rule> = covered.map(lift).collect();
            if !holds
                || matches!(entry.target, Target::Finding { checker, .. } if lifts.is_empty() && report.checks.contains_key(&checker))
            {
                let finding = Finding::new(
                    Rule::OverrideLapsed,
                    Span::default(),
                    format!("{}'s override of {target} has lapsed: what it judged has changed", entry.by),
                );
                lapsed.push(
                    finding
                        .help("override it afresh if it is still needed, and delete its line from the overrides file"),
                );
            } else {
                report.overrides.insert(
                    0,
                    AppliedOverride {
                        target,
                        by: entry.by.clone(),
                        reason: entry.reason.clone(),
                        date: entry.date.clone(),
                        lifts,
                    },
                );
            }
        }
        lapsed
    }
}
