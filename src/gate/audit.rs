//! A backlog's grades. Only a summary of each draft is kept, so memory stays small.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::counts;
use crate::config::TOOL;
use crate::report::{Axis, DraftReport, Finding, Lifted, Rule, SCHEMA, Severity, Tally, Unreadable, Verdict};

/// A page first fetched more days than this after the article's date may have changed in between.
const STALE_DAYS: i64 = 180;

#[derive(Deserialize, Serialize)]
pub struct Audit {
    pub schema: u32,
    pub tool: String,
    #[serde(skip_deserializing)]
    pub summary: Summary,
    /// The worst first.
    pub articles: Vec<Grade>,
    #[serde(default)]
    pub unreadable: Vec<Unreadable>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Grade {
    pub path: String,
    pub project_path: String,
    pub sha256: String,
    pub verdict: Verdict,
    pub axes: BTreeMap<Axis, Tally>,
    /// The errors of each rule, whether or not a baseline holds them back.
    pub errors: BTreeMap<Rule, usize>,
    /// What could not be checked.
    pub unchecked: usize,
    /// Misses against pages that were fetched long after the article's date. They are in no score.
    pub page_may_have_changed: usize,
    pub held_back: usize,
    /// With a baseline: what is new or worse, as `line: rule: message`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub new: Vec<String>,
    pub dead_sources: Vec<String>,
    /// What a baseline made from this audit holds back.
    pub fingerprints: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub articles: usize,
    pub verdicts: BTreeMap<Verdict, usize>,
    pub axes: BTreeMap<Axis, Spread>,
    /// The number of articles with each kind of fault.
    pub with_bad_dois: usize,
    pub with_dead_links: usize,
    pub with_quote_drift: usize,
    pub with_unsupported_numbers: usize,
    pub unchecked: usize,
    pub with_unchecked: usize,
    pub page_may_have_changed: usize,
    pub held_back: usize,
    /// Each rule, with the number of articles that break it.
    pub causes: Vec<(Rule, usize)>,
    /// Each dead source, with the number of articles that depend on it.
    pub dead_sources: Vec<(String, usize)>,
}

/// An axis's scores over the articles that have one.
#[derive(Serialize)]
pub struct Spread {
    pub scored: usize,
    pub mean: f64,
    pub min: f64,
    pub median: f64,
    pub max: f64,
    /// How many scores fall in each tenth, from 0 to 10% up to 90 to 100%.
    pub tenths: [usize; 10],
}

impl Grade {
    pub fn of(report: &DraftReport, has_baseline: bool) -> Grade {
        let date = |text: &Option<String>| text.as_ref()?.parse::<Date>().ok();
        let is_stale = |finding: &Finding| {
            date(&report.date)
                .zip(date(&finding.fetched))
                .is_some_and(|(written, fetched)| fetched.duration_since(written).as_hours() / 24 > STALE_DAYS)
        };
        let real = || report.findings.iter().filter(|finding| !matches!(finding.lifted, Some(Lifted::Override { .. })));
        let errors = || real().filter(|finding| finding.severity == Severity::Error && !is_stale(finding));
        let tally = |axis: Axis| {
            let stale = report
                .findings
                .iter()
                .filter(|finding| {
                    is_stale(finding) && finding.checker.is_some_and(|checker| axis.checkers().contains(&checker))
                })
                .count();
            report.tally(axis).map(|tally| {
                (
                    axis,
                    Tally { failed: tally.failed.saturating_sub(stale), unverified: tally.unverified + stale, ..tally },
                )
            })
        };
        let dead = errors()
            .filter(|finding| matches!(finding.rule, Rule::LinkDead | Rule::DoiNotFound | Rule::DoiRetracted))
            .filter_map(|finding| finding.source.clone());
        let new = report.findings.iter().filter(|finding| has_baseline && finding.blocks());
        Grade {
            path: report.path.clone(),
            project_path: report.project_path.clone(),
            sha256: report.sha256.clone(),
            verdict: report.verdict,
            axes: Axis::ALL.into_iter().filter_map(tally).collect(),
            errors: counts(errors().map(|finding| finding.rule)).into_iter().collect(),
            unchecked: real()
                .filter(|finding| finding.severity == Severity::Unverified || finding.rule == Rule::LinkUnverified)
                .count(),
            page_may_have_changed: real().filter(|finding| is_stale(finding)).count(),
            held_back: report.findings.iter().filter(|finding| finding.lifted == Some(Lifted::Baseline)).count(),
            new: new.map(|finding| format!("{}: {}: {}", finding.span.line, finding.rule, finding.message)).collect(),
            dead_sources: counts(dead).into_iter().map(|(source, _)| source).collect(),
            fingerprints: report
                .findings
                .iter()
                .filter(|finding| super::baseline::is_recorded(finding))
                .map(|finding| finding.fingerprint.clone())
                .collect(),
        }
    }

    pub fn score(&self, axis: Axis) -> Option<f64> {
        self.axes.get(&axis)?.score()
    }

    pub fn error_count(&self) -> usize {
        self.errors.values().sum()
    }
}

impl Audit {
    pub fn of(mut articles: Vec<Grade>, unreadable: Vec<Unreadable>) -> Audit {
        let coverage = |grade: &Grade| grade.score(Axis::ClaimCoverage).unwrap_or(1.0);
        articles.sort_by(|a, b| {
            b.error_count().cmp(&a.error_count()).then(coverage(a).total_cmp(&coverage(b))).then(a.path.cmp(&b.path))
        });
        let with = |rules: &[Rule]| {
            articles.iter().filter(|grade| rules.iter().any(|rule| grade.errors.contains_key(rule))).count()
        };
        let summary = Summary {
            articles: articles.len(),
            verdicts: counts(articles.iter().map(|grade| grade.verdict)).into_iter().collect(),
            axes: Axis::ALL
                .into_iter()
                .filter_map(|axis| {
                    Some((axis, Spread::of(articles.iter().filter_map(|grade| grade.score(axis)).collect())?))
                })
                .collect(),
            with_bad_dois: with(&[Rule::DoiNotFound, Rule::DoiMismatch, Rule::DoiRetracted]),
            with_dead_links: with(&[Rule::LinkDead, Rule::LinkMismatch]),
            with_quote_drift: with(&[Rule::QuoteNotFound, Rule::QuoteMisleading, Rule::QuoteWrongSource]),
            with_unsupported_numbers: with(&[Rule::NumberNotFound, Rule::NumberMismatch, Rule::FactExpired]),
            unchecked: articles.iter().map(|grade| grade.unchecked).sum(),
            with_unchecked: articles.iter().filter(|grade| grade.unchecked > 0).count(),
            page_may_have_changed: articles.iter().map(|grade| grade.page_may_have_changed).sum(),
            held_back: articles.iter().map(|grade| grade.held_back).sum(),
            causes: counts(articles.iter().flat_map(|grade| grade.errors.keys().copied())),
            dead_sources: counts(articles.iter().flat_map(|grade| grade.dead_sources.iter().cloned())),
        };
        Audit { schema: SCHEMA, tool: TOOL.to_owned(), summary, articles, unreadable }
    }
}

impl Spread {
    fn of(mut scores: Vec<f64>) -> Option<Spread> {
        scores.sort_by(f64::total_cmp);
        let (&min, &max, scored, mut tenths) = (scores.first()?, scores.last()?, scores.len(), [0; 10]);
        scores.iter().for_each(|score| tenths[((score * 10.0) as usize).min(9)] += 1);
        Some(Spread {
            scored,
            mean: scores.iter().sum::<f64>() / scored as f64,
            min,
            median: scores[(scored - 1) / 2].midpoint(scores[scored / 2]),
            max,
            tenths,
        })
    }
}
