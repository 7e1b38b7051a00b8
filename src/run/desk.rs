//! Lays out the evidence for one draft, and runs checkers on it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::checks;
use crate::config::{Checker, Config, files};
use crate::draft::{Draft, Parser, Role, SourceId};
use crate::evidence::Evidence;
use crate::evidence::cache::Cache;
use crate::evidence::facts::Facts;
use crate::evidence::library::Library;
use crate::evidence::records::{Records, digests};
use crate::gate::Gate;
use crate::report::{DraftReport, Locator};
use crate::text::Digest;

/// What all the drafts of a run share.
pub struct Desk<'a> {
    pub config: &'a Config,
    pub cache: &'a Cache,
    pub parser: Parser<'a>,
    pub(super) library: Library<'a>,
    facts: Facts,
    /// The original of every draft, when the command line names it.
    pub original: Option<std::path::PathBuf>,
}

impl<'a> Desk<'a> {
    pub fn new(config: &'a Config, cache: &'a Cache) -> Result<Self> {
        let facts = Facts::load(&config.fact_files())?;
        Ok(Self {
            config,
            cache,
            parser: Parser::new(config),
            library: Library::new(config, cache),
            facts,
            original: None,
        })
    }

    pub(super) fn evidence(&self, draft: &Draft, checkers: &[Checker], answers: &Records) -> Result<Evidence<'_>> {
        let texts = if Checker::any_reads_sources(checkers) { self.library.borrow(draft) } else { Vec::new() };
        let original = if checkers.contains(&Checker::Parity) || checkers.contains(&Checker::Quotes) {
            self.original_of(draft)?
        } else {
            None
        };
        let original = original.map(|original| {
            self.library.announce([&original].into_iter());
            let texts = self.library.borrow(&original);
            (original, texts)
        });
        Ok(Evidence { facts: &self.facts, texts, records: Records::of(draft, answers, self.cache), original })
    }

    fn original_of(&self, draft: &Draft) -> Result<Option<Draft>> {
        let project = &self.config.project;
        let path = match (&self.original, &draft.front_matter.translation_of) {
            (Some(path), _) => path.clone(),
            (None, Some(written)) => {
                let name = project.name_of(&project.folder_of(&draft.project_path).join(written));
                project.confine(&name).with_context(|| format!("its original, {written}"))?
            }
            (None, None) => return Ok(None),
        };
        let shown = files::shown(&path);
        let mut original = self.parser.read(&path).with_context(|| format!("its original, {shown}"))?;
        anyhow::ensure!(original.sha256 != draft.sha256, "a draft cannot be a translation of itself");
        original.path = shown;
        Ok(Some(original))
    }

    pub(super) fn check(
        &self,
        draft: &Draft,
        checkers: &[Checker],
        answers: &Records,
        gate: &Gate<'_>,
    ) -> Result<DraftReport> {
        let evidence = self.evidence(draft, checkers, answers)?;
        let mut report = judge(draft, &evidence, checkers, gate);
        report
            .checks
            .iter_mut()
            .for_each(|(&checker, check)| check.relied_on = self.relied_on(checker, draft, &evidence));
        Ok(report)
    }

    /// A hash of everything besides the draft on which a checker's result depends.
    pub(super) fn relied_on(
        &self,
        checker: Checker,
        draft: &Draft,
        evidence: &Evidence<'_>,
    ) -> BTreeMap<String, String> {
        let (settings, records) = (&self.config.settings, &evidence.records);
        let own = match checker {
            Checker::Coverage => serde_json::json!(settings.coverage.strict),
            Checker::Links => serde_json::json!(settings.links),
            Checker::Tiers => serde_json::json!(settings.tiers),
            Checker::House => serde_json::json!(settings.house),
            Checker::Critic => {
                serde_json::json!([settings.critic.min_mean, settings.critic.min_score, settings.critic.max_hard_fails])
            }
            _ => serde_json::Value::Null,
        };
        let shared = format!("{own} {} {}", settings.confine_sources, settings.source_folders.join("\n"));
        let mut all = BTreeMap::from([("the settings".to_owned(), Digest::of([shared]))]);
        all.extend(
            (!draft.bibliographies.is_empty())
                .then(|| ("the bibliography".to_owned(), Digest::of(&draft.bibliographies))),
        );
        if checker.reads_sources() {
            let texts = evidence.texts.iter().filter_map(|held| held.text());
            all.extend(texts.map(|text| {
                (
                    format!("the text of {}", text.name),
                    text.sha256[..16].to_owned() + if text.partial.is_some() { " (partial)" } else { "" },
                )
            }));
        }
        let expired = || self.facts.all.iter().filter(|fact| fact.has_expired(self.config.today)).count();
        match checker {
            Checker::Numbers | Checker::Coverage => {
                all.extend([("the fact registry".to_owned(), format!("{}, {} expired", self.facts.digest, expired()))])
            }
            Checker::Doi | Checker::Tiers => all.extend(digests(&records.dois).chain(digests(&records.searches))),
            Checker::Links => all.extend(digests(&records.links)),
            Checker::Quotes | Checker::Parity => all.extend(
                evidence
                    .original
                    .iter()
                    .map(|(original, _)| (format!("the original, {}", original.project_path), original.sha256.clone())),
            ),
            Checker::Critic => {
                all.extend(settings.critic.rubric.iter().map(|path| {
                    ("the rubric".to_owned(), Digest::of(files::read_text(path).unwrap_or_default().lines()))
                }))
            }
            Checker::House => {}
        }
        all
    }
}

/// Runs checkers on a draft whose evidence is laid out, and gates the result.
pub(super) fn judge(draft: &Draft, evidence: &Evidence<'_>, checkers: &[Checker], gate: &Gate<'_>) -> DraftReport {
    let (locator, mut report) = (Locator::new(draft), DraftReport::on(draft));
    let run = |&checker: &Checker| {
        (checker, checks::run(checker, draft, evidence, gate.config).finish(checker, draft, &locator))
    };
    for (checker, (check, findings)) in checkers.par_iter().map(run).collect::<Vec<_>>() {
        report.checks.insert(checker, check);
        report.findings.extend(findings);
    }
    let read = draft
        .sources
        .iter()
        .zip(&evidence.texts)
        .filter(|(source, held)| source.role > Role::Listed && held.text().is_some());
    report.local_sources = read
        .filter(|(source, _)| matches!(source.id, SourceId::File(_)))
        .map(|(source, _)| source.id.to_string())
        .collect();
    gate.judge(draft, &locator, &mut report);
    report
}
