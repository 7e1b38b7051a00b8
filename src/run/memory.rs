//! Checks texts that are held in memory, for programs that embed factdesk.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::checks::coverage::claims::{Standing, by_rule};
use crate::config::{Checker, Config, Project, Settings};
use crate::draft::{Draft, Parser};
use crate::evidence::Evidence;
use crate::evidence::facts::Facts;
use crate::evidence::source::{Held, Origin, Source};
use crate::gate::Gate;
use crate::report::DraftReport;

fn defaults() -> Config {
    Config::new(Project::new("/".into(), "/".into()), Settings::default())
}

fn parse(config: &Config, markdown: &str) -> Result<Draft> {
    Parser::new(config).parse(Path::new("draft.md"), markdown.as_bytes())
}

/// Runs `checkers` on a Markdown draft under the default settings, without the network or the source cache.
///
/// Each source is a name and a text. The name is the URL, DOI or relative path by which the draft cites it.
///
/// ```
/// use factdesk::{Checker, report::Rule};
///
/// let draft = "Survival reached 98% ([trial](trial.txt)).";
/// let report = factdesk::check(draft, &[("trial.txt", "Survival reached 88%.")], &[Checker::Numbers])?;
/// assert_eq!(report.findings[0].rule, Rule::NumberMismatch);
/// # anyhow::Ok(())
/// ```
///
/// # Errors
///
/// If the draft has no prose, or its front matter cannot be read or names a bibliography.
pub fn check(markdown: &str, sources: &[(&str, &str)], checkers: &[Checker]) -> Result<DraftReport> {
    let (config, facts) = (defaults(), Facts::default());
    let draft = parse(&config, markdown)?;
    let held = |name: &str| match sources.iter().find(|(known, _)| *known == name) {
        Some((name, text)) => Held::Text(Arc::new(Source::new(name, (*text).to_owned(), Origin::Local))),
        None => Held::Unavailable("its text was not given".to_owned()),
    };
    let texts = draft.sources.iter().map(|source| held(source.id.name())).collect();
    let evidence = Evidence { facts: &facts, texts, records: Default::default(), original: None };
    let gate = Gate { config: &config, overrides: Default::default(), baseline: None, is_final: false };
    Ok(super::desk::judge(&draft, &evidence, checkers, &gate))
}

/// What the claim model sees of a sentence: its stems, and its other features with their values.
pub type ClaimFeatures = (Vec<String>, Vec<(&'static str, f32)>);

/// For the trainer: a rule's verdict on whether a sentence is a claim, or else its features.
pub fn claim_features(sentence: &str, is_rare: impl Fn(&str) -> bool) -> Result<bool, ClaimFeatures> {
    let Some(draft) = parse(&defaults(), sentence).ok().filter(|draft| !draft.sentences.is_empty()) else {
        return Ok(false);
    };
    let longest = (0..draft.sentences.len()).max_by_key(|&index| draft.sentences[index].prose.len()).unwrap_or(0);
    by_rule(&draft, longest).map(|(standing, _)| standing == Standing::Claim).map_err(|features| {
        let stems: Vec<String> = features.stems().into_iter().map(|stem| stem.letters()).collect();
        let measures = features.measures(stems.len(), stems.iter().filter(|stem| is_rare(stem)).count()).collect();
        (stems, measures)
    })
}
