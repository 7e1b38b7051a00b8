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
    /// That of another checkout, with its overrides. The working folder is then the project root.
    OfCheckout(&'a Path),
    None,
}

impl Config {
    /// The project root is the config file's folder, or else the working folder.
    pub fn load(file: ConfigFile<'_>) -> Result<Config> {
        let working_folder = canonical(Path::new("."))?;
        let file: Option<PathBuf> = match file {
            ConfigFile::Nearest => {
                working_folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.exists())
            }
            ConfigFile::Named(path) => Some(working_folder.join(path)),
            ConfigFile::None => None,
            ConfigFile::OfCheckout(folder) => {
                return Config::of_checkout(folder).map(|other| other.applied_in(working_folder));
            }
        };
        let settings = file.as_deref().map(read_toml).transpose()?.unwrap_or_default();
        let root = canonical(file.as_deref().and_then(Path::parent).unwrap_or(&working_folder))?;
        Ok(Config::new(Project::new(root, working_folder), settings))
    }

    /// The config of the project whose root is `folder`.
    pub fn of_checkout(folder: &Path) -> Result<Config> {
        let root = canonical(folder)?;
        let settings = Some(root.join(FILE_NAME)).filter(|file| file.exists()).as_deref().map(read_toml).transpose()?;
        Ok(Config::new(Project::new(root.clone(), root), settings.unwrap_or_default()))
    }

    /// These rules and overrides, on the drafts and evidence of another checkout.
    fn applied_in(self, root: PathBuf) -> Config {
        let (mut settings, own_root) = (self.settings, self.project.root);
        let evidence =
            settings.facts.iter_mut().flatten().chain(&mut settings.bibliography).chain([&mut settings.cache_dir]);
        evidence.for_each(|path| *path = path.strip_prefix(&own_root).unwrap_or(path).to_owned());
        Config::new(Project::new(root.clone(), root), settings)
    }

    pub fn new(project: Project, mut settings: Settings) -> Config {
        let others = [&mut settings.cache_dir, &mut settings.overrides].into_iter().chain(&mut settings.critic.rubric);
        for path in settings.facts.iter_mut().flatten().chain(&mut settings.bibliography).chain(others) {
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

    pub fn fact_files(&self) -> Vec<PathBuf> {
        let usual = ["facts.toml", "facts.csv", "facts.json"].into_iter().map(|name| self.project.path_of(name));
        self.settings.facts.clone().unwrap_or_else(|| usual.filter(|path| path.exists()).collect())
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

fn canonical(folder: &Path) -> Result<PathBuf> {
    folder.canonicalize().ok().with_context(|| format!("cannot find the folder {}", folder.display()))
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
