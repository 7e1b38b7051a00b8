//! The ratchet: an earlier audit's findings no longer block, and only what is new or worse does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::audit::{Audit, Grade};
use crate::report::{Axis, DraftReport, Finding, Lifted, Rule};

pub struct Baseline {
    by_path: FxHashMap<String, Grade>,
    /// So that a draft that was only moved is still known.
    path_by_hash: FxHashMap<String, String>,
}

/// Whether an audit keeps a finding's fingerprint. Uncited claims are kept to tell whether low coverage got worse.
pub(super) fn is_recorded(finding: &Finding) -> bool {
    finding.checker.is_some() && (finding.severity.blocks() || finding.rule == Rule::ClaimUncited)
}

impl Baseline {
    pub fn new(audit: Audit) -> Self {
        let path_by_hash =
            audit.articles.iter().map(|grade| (grade.sha256.clone(), grade.project_path.clone())).collect();
        Self {
            by_path: audit.articles.into_iter().map(|grade| (grade.project_path.clone(), grade)).collect(),
            path_by_hash,
        }
    }

    pub(super) fn hold_back(&self, report: &mut DraftReport) {
        let Some(earlier) =
            self.by_path.get(&report.project_path).or_else(|| self.by_path.get(self.path_by_hash.get(&report.sha256)?))
        else {
            return;
        };
        let known: FxHashSet<&String> = earlier.fingerprints.iter().collect();
        let (then, now) = (
            earlier.axes.get(&Axis::ClaimCoverage).copied().unwrap_or_default(),
            report.tally(Axis::ClaimCoverage).unwrap_or_default(),
        );
        let has_new_claim = now.failed > then.failed
            || report
                .standing()
                .any(|finding| finding.rule == Rule::ClaimUncited && !known.contains(&finding.fingerprint));
        let is_no_worse = earlier.errors.contains_key(&Rule::CoverageLow)
            && (!has_new_claim || now.failed <= then.failed && now.score() >= then.score());
        for finding in report.findings.iter_mut().filter(|finding| finding.lifted.is_none()) {
            if if finding.rule == Rule::CoverageLow { is_no_worse } else { known.contains(&finding.fingerprint) } {
                finding.lifted = Some(Lifted::Baseline);
            }
        }
    }
}
