//! The ledger of verdicts: one JSON object a line, only ever added to.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use jiff::civil::Date;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::config::{date_of, files};
use crate::report::{AppliedOverride, Axis, Critique, DraftReport, Rule, Verdict};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Entry {
    version: u32,
    time: Timestamp,
    draft: String,
    sha256: String,
    verdict: Verdict,
    scores: BTreeMap<Axis, Option<f64>>,
    /// The rules that blocked, with how often.
    causes: BTreeMap<Rule, usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    overrides: Vec<AppliedOverride>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signed_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    critique: Option<Critique>,
}

/// The entries on the lines that are `wanted`, and how many of those were torn.
fn parse(text: &str, wanted: impl Fn(&str) -> bool + Sync) -> Result<(Vec<Entry>, usize)> {
    let lines = text.trim_start_matches('\u{FEFF}').par_lines().filter(|line| !line.trim().is_empty() && wanted(line));
    let parsed: Vec<Option<Entry>> = lines.map(|line| serde_json::from_str(line).ok()).collect();
    let (all, entries): (usize, Vec<Entry>) = (parsed.len(), parsed.into_iter().flatten().collect());
    ensure!(entries.iter().all(|entry| entry.version <= VERSION), "written by a later factdesk; upgrade to read it");
    let first = text.trim_start_matches('\u{FEFF}').trim_start();
    ensure!(first.is_empty() || first.starts_with("{\"v"), "not a factdesk ledger");
    let torn = all - entries.len();
    Ok((entries, torn))
}

/// Adds the verdicts. A draft that fails again, in other words than it failed before, is escalated first.
pub fn record(path: &Path, reports: &mut [&mut DraftReport]) -> Result<()> {
    files::append(path, |text| {
        let names: FxHashSet<String> =
            reports.iter().map(|report| serde_json::Value::from(report.project_path.as_str()).to_string()).collect();
        let is_ours = |line: &str| {
            line.split_once("\"draft\":")
                .and_then(|(_, rest)| rest.split_once(",\"sha256\""))
                .is_none_or(|(name, _)| names.contains(name))
        };
        let mut rejected = FxHashMap::<String, Vec<String>>::default();
        for entry in parse(text, is_ours)?.0 {
            match entry.verdict {
                Verdict::Pass => drop(rejected.remove(&entry.draft)),
                Verdict::Revise | Verdict::Escalate => rejected.entry(entry.draft).or_default().push(entry.sha256),
                Verdict::Incomplete => {}
            }
        }
        let (time, mut lines) = (Timestamp::from_second(Timestamp::now().as_second())?, String::new());
        for report in reports {
            if report.verdict == Verdict::Revise
                && rejected
                    .get(&report.project_path)
                    .is_some_and(|texts| texts.iter().any(|text| *text != report.sha256))
            {
                report.verdict = Verdict::Escalate;
            }
            let entry = Entry {
                version: VERSION,
                time,
                draft: report.project_path.clone(),
                sha256: report.sha256.clone(),
                verdict: report.verdict,
                scores: Axis::ALL.into_iter().filter_map(|axis| Some((axis, report.tally(axis)?.score()))).collect(),
                causes: super::counts(
                    report.findings.iter().filter(|finding| finding.blocks()).map(|finding| finding.rule),
                )
                .into_iter()
                .collect(),
                overrides: report.overrides.clone(),
                signed_by: report.signed_by.clone(),
                critique: report.checks.values().find_map(|check| check.critique.clone()),
            };
            lines += &(serde_json::to_string(&entry)? + "\n");
        }
        Ok(lines)
    })
}

/// The periodic review. A text that was judged several times counts once, by its last verdict.
#[derive(Serialize)]
pub struct Review {
    pub schema: u32,
    pub submissions: usize,
    pub passed: usize,
    pub incomplete: usize,
    /// `revise` and `escalate` together.
    pub rejected: usize,
    pub escalated: usize,
    pub rejection_rate: Option<f64>,
    pub escalation_rate: Option<f64>,
    /// Each rule, with the number of rejections in which it stood.
    pub causes: Vec<(Rule, usize)>,
    /// Each rule, with the number of overrides that lifted it.
    pub overridden: Vec<(Rule, usize)>,
    pub overrides: Vec<(String, AppliedOverride)>,
    pub spot_check: Vec<String>,
    pub torn_lines: usize,
}

pub fn review(path: &Path, since: Option<Date>, sample: usize, seed: Option<u64>) -> Result<Review> {
    let read = || parse(&String::from_utf8_lossy(&files::read(path, u64::MAX)?), |_| true);
    let (entries, torn_lines) = read().with_context(|| files::shown(path))?;
    let entries: Vec<&Entry> =
        entries.iter().filter(|entry| since.is_none_or(|since| date_of(entry.time) >= since)).collect();
    let mut seen = FxHashSet::default();
    let latest: Vec<&Entry> =
        entries.iter().rev().copied().filter(|entry| seen.insert((&entry.draft, &entry.sha256))).collect();
    let with = |verdict: Verdict| latest.iter().filter(move |entry| entry.verdict == verdict);
    let rejections = || with(Verdict::Revise).chain(with(Verdict::Escalate));
    let rate = |count: usize| (!latest.is_empty()).then(|| count as f64 / latest.len() as f64);

    let mut seen = FxHashSet::default();
    let listed = entries.iter().flat_map(|entry| entry.overrides.iter().map(|applied| (&entry.draft, applied)));
    let overrides: Vec<_> = listed
        .filter(|&(draft, applied)| seen.insert((draft, &applied.target, &applied.reason)))
        .map(|(draft, applied)| (draft.clone(), applied.clone()))
        .collect();
    let lifted =
        overrides.iter().flat_map(|(_, applied)| super::counts(applied.lifts.iter().copied())).map(|(rule, _)| rule);

    let mut passed: Vec<&String> = with(Verdict::Pass).map(|entry| &entry.draft).collect();
    passed.sort();
    passed.dedup();
    seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed).shuffle(&mut passed);
    Ok(Review {
        schema: VERSION,
        submissions: latest.len(),
        passed: with(Verdict::Pass).count(),
        incomplete: with(Verdict::Incomplete).count(),
        rejected: rejections().count(),
        escalated: with(Verdict::Escalate).count(),
        rejection_rate: rate(rejections().count()),
        escalation_rate: rate(with(Verdict::Escalate).count()),
        causes: super::counts(rejections().flat_map(|entry| entry.causes.keys().copied())),
        overridden: super::counts(lifted),
        spot_check: passed.into_iter().take(sample).cloned().collect(),
        overrides,
        torn_lines,
    })
}
