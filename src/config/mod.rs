//! Settings, the project root and today's date.

pub mod files;

mod project;
mod settings;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::civil::Date;
use jiff::{Timestamp, tz::TimeZone};

pub use project::{Project, Refusal};
pub use settings::*;

pub const FILE_NAME: &str = "factdesk.toml";
pub const TOOL: &str = concat!("factdesk ", env!("CARGO_PKG_VERSION"));

/// What a run goes by: the config file, with its paths made absolute, under the command line's flags.
#[derive(Clone, Debug)]
pub struct Config {
    pub project: Project,
    pub settings: Settings,
    /// Paths, URLs and DOIs that back every draft.
    pub given_sources: Vec<String>,
    pub network: Network,
    pub today: Date,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub offline: bool,
    /// The whole time for one request.
    pub timeout: Duration,
    pub per_host: usize,
    pub allow_private: bool,
    /// Answers younger than this are not asked for again.
    pub max_age: Option<Duration>,
    /// Replace cached text with what the source says now.
    pub refresh: bool,
}

impl Default for Network {
    fn default() -> Self {
        Self {
            offline: false,
            timeout: Duration::from_secs(20),
            per_host: 6,
            allow_private: false,
            max_age: None,
            refresh: false,
        }
    }
}

/// Which config file to read.
pub enum ConfigFile<'a> {
    Nearest,
    Named(&'a Path),
    None,
}

impl Config {
    /// The project root is `root`, or else the config file's folder, or else the working folder.
    pub fn load(file: ConfigFile<'_>, root: Option<&Path>) -> Result<Config> {
        let working_folder = Path::new(".").canonicalize().context("cannot find the working folder")?;
        let file: Option<PathBuf> = match file {
            ConfigFile::Nearest => {
                working_folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.exists())
            }
            ConfigFile::Named(path) => Some(working_folder.join(path)),
            ConfigFile::None => None,
        };
        let settings = file.as_deref().map(read_toml).transpose()?.unwrap_or_default();
        let root = root.or(file.as_deref().and_then(Path::parent)).unwrap_or(&working_folder);
        let root = root.canonicalize().with_context(|| format!("cannot find the project root {}", root.display()))?;
        Ok(Config::new(Project::new(root, working_folder), settings))
    }

    pub fn new(project: Project, mut settings: Settings) -> Config {
        let defaults = || {
            ["facts.toml", "facts.csv", "facts.json"]
                .map(|name| project.path_of(name))
                .into_iter()
                .filter(|path| path.exists())
                .collect()
        };
        let facts = settings.facts.get_or_insert_with(defaults);
        let others = [&mut settings.cache_dir, &mut settings.overrides].into_iter().chain(&mut settings.critic.rubric);
        for path in facts.iter_mut().chain(&mut settings.bibliography).chain(others) {
            *path = project.root.join(&*path);
        }
        Config {
            project,
            settings,
            given_sources: Vec::new(),
            network: Network::default(),
            today: date_of(Timestamp::now()),
        }
    }

    /// Whether a file, named from the root, lies under a folder of sources.
    pub fn in_source_folder(&self, name: &str) -> bool {
        let path = format!("/{name}");
        self.settings.source_folders.iter().any(|folder| {
            let folder = folder.trim_start_matches("./").trim_matches('/');
            let pattern = format!("/{folder}/");
            if folder.contains('/') { path.starts_with(&pattern) } else { path.contains(&pattern) }
        })
    }
}

/// Dates are in UTC, so that two machines agree on them.
pub fn date_of(moment: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(moment).date()
}

/// Reads a TOML file; an error names the file, the line and the cause.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || parse_toml(&files::read_text(path)?);
    read().with_context(|| files::shown(path))
}

pub fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map_or(1, |span| line_at(text, span.start));
        anyhow::anyhow!("line {line}: {}", error.message())
    })
}

pub fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count() + 1
}
