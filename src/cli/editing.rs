//! The editor's commands: overrides, sign-offs and the ledger's review.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};

use super::{Context, args, checking, console};
use crate::config::{Checker, Config, files};
use crate::draft::{Draft, SourceId};
use crate::gate::ledger;
use crate::gate::overrides::{Entry, Target, checkers_of, text_resting_on, whole_text};
use crate::output::{self, Format};
use crate::report::Rule;
use crate::run::Plan;

pub fn read_draft(context: &Context<'_>, path: &Path) -> Result<Draft> {
    context.desk.parser.read(path).with_context(|| files::slashed(path))
}

fn record(context: &Context<'_>, draft: &Draft, target: Target, by: &str, reason: &str) -> Result<()> {
    let config = context.desk.config;
    let entry = Entry::new(draft, target, by, reason, config.today)?;
    entry.append_to(&config.settings.overrides)?;
    console::say(&format!(
        "recorded in {}: {} of {}",
        files::shown(&config.settings.overrides),
        entry.target.describe(),
        draft.path
    ));
    Ok(())
}

pub fn sign(context: &Context<'_>, path: &Path, by: &str) -> Result<()> {
    let draft = read_draft(context, path)?;
    record(context, &draft, Target::SignOff { text: whole_text(&draft) }, by, "")
}

pub fn add_override(context: &Context<'_>, request: &args::Override) -> Result<()> {
    let draft = read_draft(context, &request.draft)?;
    let target = match (&request.finding, request.source.as_slice(), &request.axis) {
        (Some(fingerprint), ..) => finding(context, &request.draft, fingerprint)?,
        (_, [written], _) => {
            let project = &context.desk.config.project;
            let names = [
                SourceId::parse(written).to_string(),
                project.name_of(written.as_ref()),
                project.name_of(&project.folder_of(&draft.project_path).join(written)),
            ];
            let found = names
                .into_iter()
                .find_map(|source| Some(Target::Source { text: text_resting_on(&draft, &source)?, source }));
            found.with_context(|| format!("{} does not name that source", draft.path))?
        }
        (.., Some(axis)) => {
            ensure!(
                checkers_of(axis).is_some(),
                "there is no axis `{axis}`; name coverage, authority, fidelity, liveness, or a checker"
            );
            Target::Axis { axis: axis.clone(), text: whole_text(&draft) }
        }
        _ => bail!("an override names one source"),
    };
    record(context, &draft, target, &request.by, &request.reason)
}

/// Looks the finding up, so that a mistyped fingerprint is refused and the ledger learns the rule.
fn finding(context: &Context<'_>, path: &Path, fingerprint: &str) -> Result<Target> {
    let results = checking::run_checkers(
        context,
        &checking::open_gate(context, None, false)?,
        &[path.to_owned()],
        Plan::Required,
    )?;
    let mut findings = results.done.iter().flat_map(|(_, report)| &report.findings);
    let found: Option<(Rule, Checker)> = findings
        .find(|finding| finding.fingerprint == fingerprint)
        .and_then(|finding| Some((finding.rule, finding.checker?)));
    let (rule, checker) = found.with_context(|| {
        format!("{} has no finding {fingerprint} now; for one of the critic's, or one that needs --source, override its axis", files::slashed(path))
    })?;
    Ok(Target::Finding { fingerprint: fingerprint.to_owned(), rule, checker })
}

pub fn review_ledger(context: &Context<'_>, request: args::Ledger) -> Result<()> {
    context.allow(&[Format::Text, Format::Json])?;
    let path = request.file.or(request.ledger).unwrap_or_else(|| context.desk.config.project.path_of("ledger.jsonl"));
    let review = ledger::review(&path, request.since, request.sample, request.seed)?;
    console::emit(context.output(), |paint, out| {
        if context.options.format == Format::Json {
            output::json::write(&review, out)
        } else {
            output::ledger::write(&review, paint, out)
        }
    })
}

pub fn list_changes(context: &Context<'_>, since: &Path) -> Result<()> {
    let changes = crate::run::changes::since(&Config::of_checkout(since)?, context.desk.config)?;
    console::emit(context.output(), |_, out| output::markdown::write_changes(&changes, out))
}
