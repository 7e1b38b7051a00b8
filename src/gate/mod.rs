//! Turns checkers' results into a verdict. `check` and `gate` both end here, which is why they agree.

pub mod audit;
pub mod baseline;
pub mod drill;
pub mod ledger;
pub mod overrides;

mod floor;

use rustc_hash::FxHashSet;

use crate::config::{Checker, Config};
use crate::draft::Draft;
use crate::report::{DraftReport, Finding, Locator, Rule, Severity, Verdict};
use crate::text::Span;
use baseline::Baseline;
use overrides::Overrides;

pub struct Gate<'a> {
    pub config: &'a Config,
    pub overrides: Overrides,
    pub baseline: Option<Baseline>,
    /// The verdict is on the draft as a whole, not on one checker's part: it needs every required report.
    pub is_final: bool,
}

/// The checkers without whose report a draft cannot pass.
pub fn required(draft: &Draft, config: &Config) -> Vec<Checker> {
    let extra = [
        (Checker::Parity, draft.front_matter.translation_of.is_some()),
        (Checker::Critic, config.settings.critic.required),
    ];
    let listed = config.settings.required.iter().copied().filter(|&checker| checker != Checker::Parity);
    let mut all: Vec<Checker> =
        listed.chain(extra.into_iter().filter_map(|(checker, applies)| applies.then_some(checker))).collect();
    all.sort();
    all.dedup();
    all
}

impl Gate<'_> {
    /// Whatever an earlier gate said in the report is dropped, and judged anew.
    pub fn judge(&self, draft: &Draft, locator: &Locator<'_>, report: &mut DraftReport) {
        report.findings.retain(|finding| finding.checker.is_some() && finding.rule != Rule::CoverageLow);
        report.findings.sort_by_key(|finding| (finding.span, finding.rule, finding.checker));
        report.findings.iter_mut().for_each(|finding| finding.lifted = None);
        // Three checkers read sources, and each reports a missing one.
        let mut seen = FxHashSet::default();
        report.findings.retain(|finding| {
            !matches!(finding.rule, Rule::SourceMissing | Rule::SourceOutsideProject)
                || seen.insert(finding.fingerprint.clone())
        });

        let mut own: Vec<Finding> = floor::shortfall(report, self.config.settings.coverage.min.0, |finding| {
            self.overrides.names(draft, finding)
        })
        .into_iter()
        .collect();
        report.signed_by = self.overrides.signer(draft);
        if self.is_final {
            own.extend(self.missing(draft, report));
        }
        locator.findings(&mut own);
        report.findings.extend(own);
        let mut lapsed = self.overrides.apply(draft, report);
        locator.findings(&mut lapsed);
        report.findings.extend(lapsed);
        if let Some(baseline) = &self.baseline {
            baseline.hold_back(report);
        }
        report.verdict = match report.standing().map(|finding| finding.severity).min() {
            Some(Severity::Error) => Verdict::Revise,
            Some(Severity::Unverified) => Verdict::Incomplete,
            _ => Verdict::Pass,
        };
    }

    fn missing(&self, draft: &Draft, report: &DraftReport) -> Vec<Finding> {
        let absent = required(draft, self.config).into_iter().filter(|checker| !report.checks.contains_key(checker));
        let checkers = absent.map(|checker| {
            let finding = Finding::new(
                Rule::CheckerMissing,
                Span::default(),
                format!("there is no report from the required checker `{checker}`"),
            );
            finding.help(format!(
                "save one with `factdesk {checker} --format json`, and give it to `factdesk gate` with the others"
            ))
        });
        let sign_off = (self.config.settings.require_signoff && report.signed_by.is_none()).then(|| {
            Finding::new(Rule::SignoffMissing, Span::default(), "no editor has signed this exact text")
                .help("an editor signs with `factdesk sign DRAFT --by NAME`")
        });
        checkers.chain(sign_off).collect()
    }
}

/// A JSON error about one line of a file, without the "at line 1" that would mislead.
fn without_position(error: serde_json::Error) -> anyhow::Error {
    anyhow::anyhow!("{}", error.to_string().split(" at line ").next().unwrap_or_default())
}

/// Each distinct value with how often it comes, the commonest first.
pub fn counts<T: Ord>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
