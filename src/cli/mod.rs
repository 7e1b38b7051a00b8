//! Arguments, progress and exit codes.

mod args;
mod cache;
mod checking;
mod console;
mod editing;
mod reference;

use std::path::{Path, PathBuf, absolute};
use std::process::ExitCode;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;

use crate::config::{Checker, Config, ConfigFile, Network, files};
use crate::evidence::cache::Cache;
use crate::evidence::extract::isolated;
use crate::output::Format;
use crate::report::Verdict;
use crate::run::{Desk, Plan};
use args::{Cli, Command, Options, Verdicts};

/// In rising order of gravity, which is not that of the codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Pass,
    Incomplete,
    Revise,
    CouldNotRun,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Exit {
        match verdict {
            Verdict::Pass => Exit::Pass,
            Verdict::Incomplete => Exit::Incomplete,
            Verdict::Revise | Verdict::Escalate => Exit::Revise,
        }
    }
}

/// Runs the `factdesk` command with the process's own arguments.
pub fn main() -> ExitCode {
    let exit = run(Cli::parse()).unwrap_or_else(|error| {
        console::complain(&format!("{error:#}"));
        Exit::CouldNotRun
    });
    ExitCode::from(match exit {
        Exit::Pass => 0,
        Exit::Revise => 1,
        Exit::CouldNotRun => 2,
        Exit::Incomplete => 3,
    })
}

/// What every command that works on a project is given.
struct Context<'a> {
    options: &'a Options,
    desk: Desk<'a>,
}

impl Context<'_> {
    fn output(&self) -> Option<&Path> {
        self.options.output.as_deref()
    }

    /// Refuses a format that the command does not have, before any work is done.
    fn allow(&self, formats: &[Format]) -> Result<()> {
        let names: Vec<String> = formats.iter().map(|format| format!("{format:?}").to_lowercase()).collect();
        ensure!(formats.contains(&self.options.format), "this command prints only these formats: {}", names.join(", "));
        Ok(())
    }
}

fn run(Cli { command, options }: Cli) -> Result<Exit> {
    let (output, done) = (options.output.as_deref(), |result: Result<()>| result.map(|()| Exit::Pass));
    match &command {
        Command::Explain { rule } => return done(reference::explain(rule.as_deref(), output)),
        Command::Init => return done(reference::init()),
        Command::Schema { of } => return done(reference::schema(*of, output)),
        Command::Completions { shell } => return done(reference::completions(*shell, output)),
        Command::ExtractText { kind, charset } => return done(isolated::serve(*kind, charset.as_deref())),
        _ => {}
    }
    let config = configure(&options, &command)?;
    let cache = Cache::new(&config.settings.cache_dir);
    let mut context = Context { options: &options, desk: Desk::new(&config, &cache)? };
    let alone = |context: &Context<'_>, paths: &[PathBuf], checker| {
        checking::check(context, paths, Plan::Only(checker), &Verdicts::default())
    };
    match command {
        Command::Check { drafts, verdicts } => checking::check(&context, &drafts.paths, Plan::Required, &verdicts),
        Command::Quotes(drafts) => alone(&context, &drafts.paths, Checker::Quotes),
        Command::Numbers(drafts) => alone(&context, &drafts.paths, Checker::Numbers),
        Command::Coverage(drafts) => alone(&context, &drafts.paths, Checker::Coverage),
        Command::Doi { drafts, fix, diff } if fix || diff => checking::fix_dois(&context, &drafts.paths, diff),
        Command::Doi { drafts, .. } => alone(&context, &drafts.paths, Checker::Doi),
        Command::Links(drafts) => alone(&context, &drafts.paths, Checker::Links),
        Command::Tiers(drafts) => alone(&context, &drafts.paths, Checker::Tiers),
        Command::House(drafts) => alone(&context, &drafts.paths, Checker::House),
        Command::Parity { original, translation } => {
            context.desk.original = Some(original);
            alone(&context, &[translation], Checker::Parity)
        }
        Command::Critic(request) => checking::critic(&context, &request),
        Command::Gate { reports, verdicts } => checking::gate(&context, &reports, &verdicts),
        Command::Audit { drafts, baseline } => checking::audit(&context, &drafts.paths, baseline),
        Command::Drill { drafts, seed, count } => checking::drill(&context, &drafts.paths, count.into(), seed),
        Command::Cache(command) => cache::run(&context, command),
        Command::Override(request) => done(editing::add_override(&context, &request)),
        Command::Sign { draft, by } => done(editing::sign(&context, &draft, &by)),
        Command::Changes { since } => done(editing::list_changes(&context, &since)),
        Command::Ledger(request) => done(editing::review_ledger(&context, request)),
        Command::Explain { .. }
        | Command::Init
        | Command::Schema { .. }
        | Command::Completions { .. }
        | Command::ExtractText { .. } => Ok(Exit::Pass),
    }
}

/// The config file under the command line's flags.
fn configure(options: &Options, command: &Command) -> Result<Config> {
    let mut config = Config::load(match (&options.config, &options.rules_from) {
        (Some(file), _) => ConfigFile::Named(file),
        (_, Some(checkout)) => ConfigFile::OfCheckout(checkout),
        _ if options.no_config => ConfigFile::None,
        _ => ConfigFile::Nearest,
    })?;
    let (settings, all_absolute) =
        (&mut config.settings, |paths: &[PathBuf]| paths.iter().map(absolute).collect::<Result<Vec<_>, _>>());
    if !options.facts.is_empty() {
        settings.facts = Some(all_absolute(&options.facts)?);
    }
    settings.bibliography.extend(all_absolute(&options.bibliography)?);
    settings.cache_dir = absolute(options.cache_dir.as_ref().unwrap_or(&settings.cache_dir))?;
    settings.overrides = absolute(options.overrides.as_ref().unwrap_or(&settings.overrides))?;
    settings.coverage.min = options.min_coverage.unwrap_or(settings.coverage.min);
    settings.coverage.strict |= options.strict;
    config.network = Network {
        offline: options.offline,
        timeout: options.timeout.unwrap_or(config.network.timeout),
        per_host: options.per_host.into(),
        allow_private: options.allow_private,
        max_age: options.max_age,
        refresh: matches!(command, Command::Cache(args::Cache::Fetch { refresh: true, .. })),
    };
    config.given_sources.clone_from(&options.source);
    match command {
        Command::Check { verdicts, .. } | Command::Gate { verdicts, .. } => {
            settings.require_signoff |= verdicts.require_signoff
        }
        Command::Critic(request) => settings.critic.rubric = request.rubric.clone().or(settings.critic.rubric.take()),
        // An audit that was interrupted goes on from the answers that it has.
        Command::Audit { .. } => {
            config.network.max_age = options.max_age.or(Some(std::time::Duration::from_secs(3600)))
        }
        Command::Drill { .. } => config.network.offline = true,
        // Here --source names the override's target, and the findings are those on record.
        Command::Override(_) => (config.given_sources, config.network.offline) = (Vec::new(), true),
        _ => {}
    }
    for path in config
        .given_sources
        .iter()
        .filter(|source| matches!(crate::draft::SourceId::parse(source), crate::draft::SourceId::Key(_)))
    {
        Path::new(path)
            .metadata()
            .ok()
            .with_context(|| format!("--source {}: no such file", files::slashed(path.as_ref())))?;
    }
    Ok(config)
}
