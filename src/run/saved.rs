//! Saved reports and audits: reads them, refuses stale ones, and combines the rest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Desk, Results};
use crate::config::{Checker, Config, files};
use crate::draft::{Draft, Parser};
use crate::evidence::records::Records;
use crate::gate::Gate;
use crate::gate::audit::{Audit, Grade};
use crate::report::{DraftReport, Locator, Report, SCHEMA};

pub enum Saved {
    Report(Report),
    Audit(Audit),
}

pub fn read(path: &Path) -> Result<Saved> {
    #[derive(Deserialize)]
    struct Head {
        schema: u32,
        articles: Option<IgnoredAny>,
    }
    fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
        serde_json::from_str(text).context("not a factdesk report")
    }
    let read = || {
        let bytes = if path == Path::new("-") {
            files::read_stream(std::io::stdin(), 1 << 32)
        } else {
            files::read(path, 1 << 32)
        }?;
        let text = files::decode(&bytes)?;
        let head: Head = parse(&text)?;
        ensure!(head.schema <= SCHEMA, "written by a later factdesk (schema {}); upgrade to read it", head.schema);
        if head.articles.is_some() { parse(&text).map(Saved::Audit) } else { parse(&text).map(Saved::Report) }
    };
    read().with_context(|| files::shown(path))
}

pub fn read_audit(path: &Path) -> Result<Audit> {
    match read(path)? {
        Saved::Audit(audit) => Ok(audit),
        Saved::Report(_) => {
            bail!("{} is a checker's report; a baseline comes from `factdesk audit --format json`", files::shown(path))
        }
    }
}

/// Adds the grades in saved audits, and those of the drafts in saved reports.
pub fn add_grades(desk: &Desk<'_>, gate: &Gate<'_>, paths: &[PathBuf], results: &mut Results<Grade>) -> Result<()> {
    let mut reports = Vec::new();
    for path in paths {
        match read(path)? {
            Saved::Report(report) => reports.push((path.clone(), report)),
            Saved::Audit(audit) => {
                ensure!(
                    gate.baseline.is_none(),
                    "{} is already graded; give --baseline to the run that makes it",
                    files::shown(path)
                );
                results.done.extend(audit.articles);
                results.unreadable.extend(audit.unreadable);
            }
        }
    }
    if !reports.is_empty() {
        let combined = combine(desk, gate, reports)?;
        results.done.extend(combined.done.iter().map(|(_, report)| Grade::of(report, gate.baseline.is_some())));
        results.unreadable.extend(combined.unreadable);
    }
    results.done.sort_by(|a, b| a.project_path.cmp(&b.project_path));
    results.done.dedup_by(|a, b| (&a.project_path, &a.sha256) == (&b.project_path, &b.sha256));
    let twice = results.done.windows(2).find(|pair| pair[0].project_path == pair[1].project_path);
    twice.map_or(Ok(()), |pair| Err(anyhow::anyhow!("the inputs grade two versions of {}", pair[0].path)))
}

/// Combines the reports on each draft into one, and gates it.
pub fn combine(
    desk: &Desk<'_>,
    gate: &Gate<'_>,
    reports: Vec<(PathBuf, Report)>,
) -> Result<Results<(Draft, DraftReport)>> {
    let (mut results, mut by_draft) = (Results::default(), Vec::<Vec<(String, DraftReport)>>::new());
    let mut positions = BTreeMap::new();
    for (path, report) in reports {
        for unreadable in report.unreadable {
            if !results.unreadable.iter().any(|known| known.path == unreadable.path) {
                results.unreadable.push(unreadable);
            }
        }
        for part in report.drafts {
            let position = *positions.entry(part.project_path.clone()).or_insert(by_draft.len());
            by_draft.resize_with(by_draft.len().max(position + 1), Vec::new);
            by_draft[position].push((files::shown(&path), part));
        }
    }
    ensure!(!by_draft.is_empty() || !results.unreadable.is_empty(), "the reports are on no draft");
    let combined: Vec<Result<_>> = by_draft.into_par_iter().map(|parts| combine_one(desk, gate, parts)).collect();
    results.done = combined.into_iter().collect::<Result<_>>()?;
    Ok(results)
}

/// Reads the draft as the checkers did, with the sources that they were given.
fn reread(config: &Config, parts: &[(String, DraftReport)]) -> Result<Draft> {
    let (file, first) = &parts[0];
    ensure!(
        first.path != "-",
        "{file} is a report on standard input, which cannot be read again; check a file instead"
    );
    let given = parts.iter().map(|(_, part)| &part.given_sources).max_by_key(|given| given.len()).into_iter().flatten();
    let as_flag = |name: &String| {
        if config.project.path_of(name).exists() { files::slashed(&config.project.path_of(name)) } else { name.clone() }
    };
    let config = Config {
        given_sources: given.map(as_flag).chain(config.given_sources.iter().cloned()).collect(),
        ..config.clone()
    };
    let mut draft = Parser::new(&config)
        .read(&config.project.path_of(&first.project_path))
        .with_context(|| format!("{file} is a report on {}", first.path))?;
    draft.path.clone_from(&first.path);
    Ok(draft)
}

fn combine_one(desk: &Desk<'_>, gate: &Gate<'_>, parts: Vec<(String, DraftReport)>) -> Result<(Draft, DraftReport)> {
    let draft = reread(desk.config, &parts)?;
    let checkers: Vec<Checker> = parts.iter().flat_map(|(_, part)| part.checks.keys().copied()).collect();
    let evidence = desk.evidence(&draft, &checkers, &Records::default()).with_context(|| draft.path.clone())?;
    let mut combined = DraftReport::on(&draft);
    for (file, part) in parts {
        ensure!(
            part.sha256 == draft.sha256,
            "{file} was made from another version of {}; run its checker again",
            draft.path
        );
        let mut spans = part
            .findings
            .iter()
            .map(|finding| finding.span)
            .chain(part.checks.values().flat_map(|check| &check.items).map(|item| item.span));
        ensure!(
            spans.all(|span| draft.text.get(span.start..span.end).is_some()),
            "{file} is damaged: it has a span that is not in {}",
            draft.path
        );
        for (checker, check) in part.checks {
            if let Some(changed) = first_change(&check.relied_on, &desk.relied_on(checker, &draft, &evidence)) {
                bail!("{file} is out of date: {changed} is not what `{checker}` relied on; run it again");
            }
            let own = part.findings.iter().filter(|finding| finding.checker == Some(checker));
            let is_known = |finding: &&crate::report::Finding| {
                combined
                    .findings
                    .iter()
                    .any(|known| (known.checker, &known.fingerprint) == (finding.checker, &finding.fingerprint))
            };
            // A second report from one checker can add findings, and never takes one away.
            let added: Vec<_> =
                own.filter(|finding| !combined.checks.contains_key(&checker) || !is_known(finding)).cloned().collect();
            combined.findings.extend(added);
            combined.checks.entry(checker).or_insert(check);
        }
        if part.local_sources.len() > combined.local_sources.len() {
            combined.local_sources = part.local_sources;
        }
    }
    gate.judge(&draft, &Locator::new(&draft), &mut combined);
    Ok((draft, combined))
}

/// A record counts as changed only if both sides have it, since an online run's answers may not be in this cache.
fn first_change<'a>(then: &'a BTreeMap<String, String>, now: &'a BTreeMap<String, String>) -> Option<&'a String> {
    then.keys().chain(now.keys()).find(|name| match (then.get(*name), now.get(*name)) {
        (Some(then), Some(now)) => then != now,
        _ => !name.starts_with("the record of "),
    })
}
