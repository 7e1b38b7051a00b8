//! The coverage floor.

use crate::config::Checker;
use crate::report::{DraftReport, Finding, Rule, Tally, percent};
use crate::text::{Span, count};

/// How many more claims must be covered. Exactly the floor passes.
fn needed(covered: usize, claims: usize, floor: f64) -> usize {
    ((floor * claims as f64 - 1e-9).ceil() as usize).saturating_sub(covered)
}

/// The error for a draft under the floor. A claim whose own finding `is_overridden` counts as covered.
pub fn shortfall(report: &DraftReport, floor: f64, is_overridden: impl Fn(&Finding) -> bool) -> Option<Finding> {
    let check = report.checks.get(&Checker::Coverage)?;
    let tally = Tally::of(&check.items);
    let is_uncovered = |finding: &&Finding| {
        let item = check
            .items
            .binary_search_by_key(&finding.span.start, |item| item.span.start)
            .map(|at| check.items[at].status);
        matches!(finding.rule, Rule::ClaimUncited | Rule::CitationUnrelated)
            && item == Ok(crate::report::Status::Failed)
    };
    let covered =
        tally.ok + report.findings.iter().filter(is_uncovered).filter(|finding| is_overridden(finding)).count();
    let short = Some(needed(covered, tally.judged(), floor)).filter(|&short| short > 0)?;
    let failing: Vec<_> =
        check.sections.iter().filter(|section| needed(section.covered, section.claims, floor) > 0).collect();
    let named = failing.iter().take(12).map(|section| {
        let title =
            if section.title.is_empty() { "the opening".to_owned() } else { format!("“{}”", section.title) };
        format!("{title} ({} of {})", section.covered, section.claims)
    });
    let sections: Vec<String> =
        named.chain((failing.len() > 12).then(|| format!("and {} more", failing.len() - 12))).collect();
    let message = format!(
        "claim coverage is {} ({covered} of {}), under the floor of {}: {} a citation",
        percent(covered as f64 / tally.judged() as f64),
        tally.judged(),
        percent(floor),
        count(short, "more claim") + if short == 1 { " needs" } else { " need" },
    );
    let finding = Finding::new(Rule::CoverageLow, Span::default(), message)
        .help(format!("sections under the floor: {}", sections.join(", ")));
    Some(Finding { checker: Some(Checker::Coverage), ..finding })
}
