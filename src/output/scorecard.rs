//! The scores and remarks that close every view of a draft, worded once.

use crate::config::Checker;
use crate::report::{Axis, DraftReport, Lifted, Severity, Tally, percent};
use crate::text::count;

pub struct Row {
    pub title: &'static str,
    /// A percentage, or a dash when there was nothing to score.
    pub score: String,
    pub detail: String,
    /// The gravest standing finding of its checkers that blocks.
    pub blocked_by: Option<Severity>,
}

pub fn rows(report: &DraftReport) -> Vec<Row> {
    let row = |axis: Axis, tally: Tally| {
        let own = report
            .standing()
            .filter(|finding| finding.checker.is_some_and(|checker| axis.checkers().contains(&checker)));
        let blocked_by = own.map(|finding| finding.severity).min().filter(|severity| severity.blocks());
        Row {
            title: axis.title(),
            score: tally.score().map_or("–".to_owned(), percent),
            detail: detail(report, axis, tally),
            blocked_by,
        }
    };
    Axis::ALL.into_iter().filter_map(|axis| Some(row(axis, report.tally(axis)?))).collect()
}

fn detail(report: &DraftReport, axis: Axis, tally: Tally) -> String {
    let (noun, unsure) = match axis {
        Axis::ClaimCoverage => ("claim", "doubtful"),
        Axis::SourceAuthority => ("source", "unclassified"),
        Axis::QuoteFidelity => ("quote", "not checked"),
        Axis::ReferenceLiveness => ("reference", "not checked"),
        Axis::Numbers => ("figure", "not checked"),
    };
    let in_hand = || report.checks[&Checker::Coverage].items.iter().filter(|item| item.in_hand).count();
    let parts = [
        (tally.judged() > 0).then(|| format!("{} of {}", tally.ok, count(tally.judged(), noun))),
        (axis == Axis::ClaimCoverage && tally.ok > 0).then(|| format!("{} with the source in hand", in_hand())),
        (axis == Axis::Numbers && tally.failed > 0).then(|| format!("{} unsupported", tally.failed)),
        (tally.unverified > 0).then(|| format!("{} {unsure}", tally.unverified)),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
        .filter(|detail| !detail.is_empty())
        .unwrap_or_else(|| format!("no {noun}s"))
}

/// Such as "2 errors, 1 warning".
pub fn totals(report: &DraftReport) -> String {
    let total = |severity: Severity| {
        let found = report.standing().filter(|finding| finding.severity == severity).count();
        (found > 0).then(|| {
            if severity == Severity::Unverified { format!("{found} unverified") } else { count(found, severity.name()) }
        })
    };
    [Severity::Error, Severity::Unverified, Severity::Warning, Severity::Note]
        .into_iter()
        .filter_map(total)
        .collect::<Vec<_>>()
        .join(", ")
}

/// What else the verdict rests on, each with a label.
pub fn remarks(report: &DraftReport) -> Vec<(&'static str, String)> {
    let mut remarks = Vec::new();
    for critique in report.checks.values().filter_map(|check| check.critique.as_ref()) {
        let scores = critique.scores.iter().map(|(name, score)| format!("{name} {score}, ")).collect::<String>();
        remarks.push((
            "critic",
            format!("{scores}by {} ({} tokens)", critique.model, critique.prompt_tokens + critique.completion_tokens),
        ));
    }
    remarks.extend((!report.local_sources.is_empty()).then(|| ("local files", report.local_sources.join(", "))));
    for applied in &report.overrides {
        remarks.push((
            "override",
            format!(
                "{} by {} on {}, lifting {}: {}",
                applied.target,
                applied.by,
                applied.date,
                count(applied.lifts.len(), "finding"),
                applied.reason
            ),
        ));
    }
    let held_back = report.findings.iter().filter(|finding| finding.lifted == Some(Lifted::Baseline)).count();
    remarks.extend((held_back > 0).then(|| ("baseline", format!("{} held back", count(held_back, "finding")))));
    remarks.extend(report.signed_by.clone().map(|editor| ("signed by", editor)));
    remarks
}
