//! The command line. The comments here are its help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use crate::config::Share;
use crate::evidence::extract::{Kind, isolated};
use crate::output::Format;

const EXITS: &str = "Exit codes: 0 pass, 1 revise or escalate, 2 could not run, 3 incomplete";

/// Holds a draft's quotes, numbers, claims, DOIs and links against evidence before it is published.
#[derive(Parser)]
#[command(name = "factdesk", version, after_help = EXITS, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// What to print
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Write to this file, whole or not at all
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Show notes too, and every finding on its own
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// Open no socket, and use what the cache recorded
    #[arg(long, global = true)]
    pub offline: bool,
    /// A file, URL or DOI that backs every quote and number (repeatable)
    #[arg(long, global = true, value_name = "FILE")]
    pub source: Vec<String>,
    /// A fact registry, instead of the project's (repeatable)
    #[arg(long, global = true, value_name = "FILE")]
    pub facts: Vec<PathBuf>,
    /// A BibTeX or CSL-JSON file, or a research bundle (repeatable)
    #[arg(long, global = true, value_name = "FILE")]
    pub bibliography: Vec<PathBuf>,
    /// The least share of claims that must be covered [default: 0.95]
    #[arg(long, global = true, value_name = "SHARE", value_parser = share)]
    pub min_coverage: Option<Share>,
    /// Count doubtful sentences as claims
    #[arg(long, global = true)]
    pub strict: bool,
    /// The source cache [default: source-cache]
    #[arg(long, global = true, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
    /// The file of overrides and sign-offs [default: overrides.jsonl]
    #[arg(long, global = true, value_name = "FILE")]
    pub overrides: Option<PathBuf>,
    /// The config [default: the nearest factdesk.toml]
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "no_config")]
    pub config: Option<PathBuf>,
    /// Read no config
    #[arg(long, global = true)]
    pub no_config: bool,
    /// Take the config and overrides from another checkout, such as a pull request's base
    #[arg(long, global = true, value_name = "DIR", conflicts_with_all = ["config", "no_config", "overrides"])]
    pub rules_from: Option<PathBuf>,
    /// The whole time for one request [default: 20]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Requests in flight to one host
    #[arg(long, global = true, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..=64))]
    pub per_host: u16,
    /// Reuse answers younger than this, such as 30m, 12h or 7d
    #[arg(long, global = true, value_name = "AGE", value_parser = age)]
    pub max_age: Option<Duration>,
    /// Let links lead to loopback and private addresses
    #[arg(long, global = true)]
    pub allow_private: bool,
}

#[derive(Args)]
pub struct Paths {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args, Default)]
pub struct Verdicts {
    /// Add each verdict to this ledger, and escalate a draft that fails again after a revision
    #[arg(long, value_name = "FILE")]
    pub ledger: Option<PathBuf>,
    /// Pass only a text that an editor has signed
    #[arg(long)]
    pub require_signoff: bool,
    /// An earlier audit's JSON: fail only on what is new or worse
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run every checker, then the gate
    Check {
        #[command(flatten)]
        drafts: Paths,
        #[command(flatten)]
        verdicts: Verdicts,
    },
    /// Check that each quotation stands in its source, word for word
    Quotes(Paths),
    /// Trace each figure to the fact registry or a source
    Numbers(Paths),
    /// Measure the share of claims that are cited
    Coverage(Paths),
    /// Check that each DOI exists and is the work described
    Doi {
        #[command(flatten)]
        drafts: Paths,
        /// Replace a wrong DOI where the right one is certain, and otherwise drop it
        #[arg(long)]
        fix: bool,
        /// Show what --fix would change, and change nothing
        #[arg(long)]
        diff: bool,
    },
    /// Check that each link is alive
    Links(Paths),
    /// Check that each claim's source has enough authority
    Tiers(Paths),
    /// Apply the project's banned phrases, glossary and refusal list
    House(Paths),
    /// Check that a translation keeps its original's citations, claims and figures
    Parity { original: PathBuf, translation: PathBuf },
    /// Have a second model judge the writing by a rubric
    Critic(Critic),
    /// Combine saved JSON reports into the verdict
    Gate {
        #[arg(required = true, value_name = "REPORT")]
        reports: Vec<PathBuf>,
        #[command(flatten)]
        verdicts: Verdicts,
    },
    /// Grade a backlog, or merge saved audits and reports
    Audit {
        #[command(flatten)]
        drafts: Paths,
        /// An earlier audit's JSON: fail only on what is new or worse
        #[arg(long, value_name = "FILE")]
        baseline: Option<PathBuf>,
    },
    /// Fill, inspect and prune the source cache
    #[command(subcommand)]
    Cache(Cache),
    /// Lift a finding, a source or an axis, with a name and a reason
    Override(Override),
    /// Record an editor's sign-off on a draft's exact text
    Sign {
        draft: PathBuf,
        /// The editor
        #[arg(long, value_name = "NAME")]
        by: String,
    },
    /// Review a ledger: rates, causes and overrides
    Ledger(Ledger),
    /// Plant defects in sound drafts, in memory, and see which the gate catches
    Drill {
        #[command(flatten)]
        drafts: Paths,
        /// The same seed plants the same defects
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// How many defects to plant
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
        count: u16,
    },
    /// List the facts and sources added or edited since another checkout, as Markdown
    Changes {
        /// The earlier checkout
        #[arg(value_name = "DIR")]
        since: PathBuf,
    },
    /// Explain a rule, or list them all
    Explain { rule: Option<String> },
    /// Write a starter config and fact registry
    Init,
    /// Print a JSON Schema
    Schema { of: Schema },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    #[command(name = isolated::SUBCOMMAND, hide = true)]
    ExtractText {
        kind: Kind,
        #[arg(long)]
        charset: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum Cache {
    /// Fetch all that some drafts cite
    Fetch {
        #[command(flatten)]
        drafts: Paths,
        /// Replace cached text with what the source says now
        #[arg(long)]
        refresh: bool,
        /// Keep the archived copy of a dead page as its text
        #[arg(long)]
        archived: bool,
    },
    /// Supply a source's text from a file
    Add {
        /// A URL, DOI or citation key
        #[arg(value_name = "SOURCE")]
        name: String,
        file: PathBuf,
        /// The file is only part of the work, so that a miss proves nothing
        #[arg(long)]
        partial: bool,
    },
    /// List the cached sources
    List,
    /// Print a source's cached text
    Show {
        /// A URL, DOI or citation key
        #[arg(value_name = "SOURCE")]
        name: String,
    },
    /// Remove the entries that no draft of the project names
    Prune {
        /// Further drafts whose sources to keep
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Only list what would be removed
        #[arg(long)]
        dry_run: bool,
        /// Remove unused entries that were supplied by hand, too
        #[arg(long)]
        all: bool,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("target").required(true).args(["finding", "source", "axis"])))]
pub struct Override {
    pub draft: PathBuf,
    /// A finding's fingerprint
    #[arg(long, value_name = "FINGERPRINT")]
    pub finding: Option<String>,
    /// A source's URL, DOI, path or key
    #[arg(long, value_name = "SOURCE")]
    pub source: Vec<String>,
    /// coverage, authority, fidelity, liveness, or a checker's name
    #[arg(long, value_name = "NAME")]
    pub axis: Option<String>,
    /// The editor
    #[arg(long, value_name = "NAME")]
    pub by: String,
    /// Why it may stand
    #[arg(long, value_name = "TEXT")]
    pub reason: String,
}

#[derive(Args)]
pub struct Critic {
    pub draft: PathBuf,
    /// The critic, as the endpoint in FACTDESK_CRITIC_URL names it
    #[arg(long, value_name = "MODEL")]
    pub model: String,
    /// The model that wrote the draft
    #[arg(long, value_name = "MODEL")]
    pub writer_model: String,
    /// Accept a critic of the writer's own family
    #[arg(long)]
    pub allow_same_family: bool,
    /// What the piece was meant to be
    #[arg(long, value_name = "FILE")]
    pub brief: Option<PathBuf>,
    /// A rubric, instead of the project's or the built-in one
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
}

#[derive(Args)]
pub struct Ledger {
    /// The ledger [default: ledger.jsonl in the project root]
    #[arg(conflicts_with = "ledger")]
    pub file: Option<PathBuf>,
    /// The ledger, as `check` names it
    #[arg(long, value_name = "FILE")]
    pub ledger: Option<PathBuf>,
    /// Only verdicts from this day on, as YYYY-MM-DD
    #[arg(long, value_name = "DATE")]
    pub since: Option<jiff::civil::Date>,
    /// Draw this many passed drafts at random, for a spot check
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub sample: usize,
    /// The same seed draws the same sample
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Schema {
    Report,
    Config,
    Bundle,
}

fn share(text: &str) -> Result<Share, String> {
    text.parse::<f64>().map_err(|_| "write 95% as 0.95".to_owned())?.try_into()
}

fn seconds(text: &str) -> Result<Duration, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, up to a day".to_owned())
}

fn age(text: &str) -> Result<Duration, String> {
    let span: jiff::Span =
        if text.ends_with(|c: char| c.is_ascii_digit()) { format!("{text}s") } else { text.to_owned() }
            .parse()
            .map_err(|_| "expected an age such as 30m, 12h or 7d")?;
    span.to_duration(jiff::SpanRelativeTo::days_are_24_hours())
        .map(|age| age.unsigned_abs())
        .map_err(|_| "give it in days at most".to_owned())
}
