//! The commands that give a verdict.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};

use super::args::{self, Verdicts};
use super::console::{self, Bar};
use super::{Context, Exit};
use crate::config::{Checker, files};
use crate::gate::audit::{Audit, Grade};
use crate::gate::baseline::Baseline;
use crate::gate::overrides::Overrides;
use crate::gate::{Gate, ledger};
use crate::output::{self, Checked, Format, View};
use crate::report::Unreadable;
use crate::run::saved::{self, Saved};
use crate::run::{self, Plan, Results, inputs};

const REPORT_FORMATS: [Format; 7] =
    [Format::Text, Format::Json, Format::Sarif, Format::Github, Format::Gitlab, Format::Markdown, Format::Html];

pub fn open_gate<'a>(context: &Context<'a>, baseline: Option<&Path>, is_final: bool) -> Result<Gate<'a>> {
    let config = context.desk.config;
    let baseline = baseline.map(saved::read_audit).transpose()?.map(Baseline::new);
    Ok(Gate { config, overrides: Overrides::load(&config.settings.overrides)?, baseline, is_final })
}

pub fn run_checkers(context: &Context<'_>, gate: &Gate<'_>, paths: &[PathBuf], plan: Plan) -> Result<Results<Checked>> {
    let inputs = inputs::find(paths, context.output(), context.desk.config)?;
    run::check(&context.desk, gate, inputs, plan, &Bar::new(), |draft, report| (draft, report))
}

/// Names the drafts that could not be read, and gives the exit that they call for.
pub fn report_unreadable(unreadable: &[Unreadable]) -> Exit {
    unreadable.iter().for_each(|draft| console::complain(&format!("{}: {}", draft.path, draft.message)));
    if unreadable.is_empty() { Exit::Pass } else { Exit::CouldNotRun }
}

fn conclude(context: &Context<'_>, mut results: Results<Checked>, ledger: Option<&Path>) -> Result<Exit> {
    if let Some(path) = ledger {
        ledger::record(path, &mut results.done.iter_mut().map(|(_, report)| report).collect::<Vec<_>>())?;
    }
    let Results { done: checked, unreadable } = &results;
    console::emit(context.output(), |paint, out| {
        output::write(
            context.options.format,
            &View { checked, unreadable, verbose: context.options.verbose, colour: paint.0 },
            out,
        )
    })?;
    let exit = checked.iter().map(|(_, report)| report.verdict.into()).fold(report_unreadable(unreadable), Exit::max);
    // The process is about to end, and freeing a backlog's reports one by one would only delay that.
    std::mem::forget(results);
    Ok(exit)
}

pub fn check(context: &Context<'_>, paths: &[PathBuf], plan: Plan, verdicts: &Verdicts) -> Result<Exit> {
    context.allow(&REPORT_FORMATS)?;
    let gate = open_gate(context, verdicts.baseline.as_deref(), matches!(plan, Plan::Required))?;
    conclude(context, run_checkers(context, &gate, paths, plan)?, verdicts.ledger.as_deref())
}

pub fn gate(context: &Context<'_>, paths: &[PathBuf], verdicts: &Verdicts) -> Result<Exit> {
    context.allow(&REPORT_FORMATS)?;
    let read = |path: &PathBuf| match saved::read(path)? {
        Saved::Report(report) => Ok((path.clone(), report)),
        Saved::Audit(_) => bail!("{} is an audit; `factdesk audit` merges those", files::shown(path)),
    };
    let (reports, gate) =
        (paths.iter().map(read).collect::<Result<_>>()?, open_gate(context, verdicts.baseline.as_deref(), true)?);
    conclude(context, saved::combine(&context.desk, &gate, reports)?, verdicts.ledger.as_deref())
}

pub fn critic(context: &Context<'_>, request: &args::Critic) -> Result<Exit> {
    context.allow(&REPORT_FORMATS)?;
    let draft = super::editing::read_draft(context, &request.draft)?;
    let request = run::critic::Request {
        model: &request.model,
        writer_model: &request.writer_model,
        allow_same_family: request.allow_same_family,
        brief: request.brief.as_deref(),
        time_limit: context.desk.config.network.timeout,
    };
    let report = run::critic::critique(&context.desk, &open_gate(context, None, false)?, &draft, &request)?;
    conclude(context, Results { done: vec![(draft, report)], unreadable: Vec::new() }, None)
}

pub fn fix_dois(context: &Context<'_>, paths: &[PathBuf], only_show: bool) -> Result<Exit> {
    let results = run_checkers(context, &open_gate(context, None, false)?, paths, Plan::Only(Checker::Doi))?;
    let (mut diff, mut has_changed) = (String::new(), false);
    for (draft, report) in &results.done {
        let Some(fix) = run::fix::plan(draft, report).with_context(|| format!("{} cannot be fixed", draft.path))?
        else {
            continue;
        };
        if only_show {
            diff += &similar::TextDiff::from_lines(&fix.before, &fix.after)
                .unified_diff()
                .context_radius(1)
                .header(&draft.path, &draft.path)
                .to_string();
        } else if fix.after != fix.before {
            files::write_atomically(draft.path.as_ref(), |out| out.write_all(fix.after.as_bytes()))?;
            has_changed = true;
        }
        fix.notes.iter().filter(|note| !only_show || note.contains(": left ")).for_each(|note| console::say(note));
    }
    if only_show {
        console::emit(context.output(), |_, out| {
            diff.lines().try_for_each(|line| writeln!(out, "{}", output::safe::line(line)))
        })?;
        return Ok(results
            .done
            .iter()
            .map(|(_, report)| report.verdict.into())
            .fold(report_unreadable(&results.unreadable), Exit::max));
    }
    if has_changed {
        check(context, paths, Plan::Only(Checker::Doi), &Verdicts::default())
    } else {
        conclude(context, results, None)
    }
}

pub fn audit(context: &Context<'_>, paths: &[PathBuf], baseline: Option<PathBuf>) -> Result<Exit> {
    context.allow(&[Format::Text, Format::Json, Format::Csv, Format::Html])?;
    let (gate, has_baseline) = (open_gate(context, baseline.as_deref(), false)?, baseline.is_some());
    let (files, drafts): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().cloned().partition(|path| files::extension(path) == "json");
    let mut results = match drafts.is_empty() {
        true => Results::default(),
        false => run::check(
            &context.desk,
            &gate,
            inputs::find(&drafts, context.output(), context.desk.config)?,
            Plan::Required,
            &Bar::new(),
            |_, report| Grade::of(&report, has_baseline),
        )?,
    };
    saved::add_grades(&context.desk, &gate, &files, &mut results)?;
    let audit = Audit::of(results.done, results.unreadable);
    console::emit(context.output(), |paint, out| match context.options.format {
        Format::Json => output::json::write(&audit, out),
        Format::Csv => output::audit::write_csv(&audit, out),
        Format::Html => output::audit::write_html(&audit, out),
        _ => output::audit::write_text(&audit, paint, out),
    })?;
    let verdicts = audit.articles.iter().filter(|_| has_baseline).map(|grade| grade.verdict.into());
    Ok(verdicts.fold(report_unreadable(&audit.unreadable), Exit::max))
}

pub fn drill(context: &Context<'_>, paths: &[PathBuf], count: usize, seed: u64) -> Result<Exit> {
    context.allow(&[Format::Text, Format::Json])?;
    let gate = open_gate(context, None, false)?;
    let sound = run_checkers(context, &gate, paths, Plan::Required)?;
    let exit = report_unreadable(&sound.unreadable);
    let drill = run::drill::run(&context.desk, &gate, &sound.done, count, seed)?;
    console::emit(context.output(), |paint, out| {
        if context.options.format == Format::Json {
            output::json::write(&drill, out)
        } else {
            output::drill::write(&drill, paint, out)
        }
    })?;
    Ok(exit)
}
