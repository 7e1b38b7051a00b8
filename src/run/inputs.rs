//! Turns the command line's paths into drafts to read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::config::{Config, files};
use crate::draft::{self, Draft, Format, Parser};

pub struct Input {
    pub path: PathBuf,
    pub size: u64,
    /// It was found in a folder, not named.
    was_found: bool,
}

impl Input {
    pub fn name(&self) -> String {
        files::slashed(&self.path)
    }

    pub(super) fn may_be_source(&self) -> bool {
        self.was_found && matches!(Format::of(&self.path), Ok(Format::Plain | Format::Html))
    }

    pub fn parse(&self, parser: &Parser<'_>) -> Result<Draft> {
        if self.path == Path::new("-") {
            parser.parse(&self.path, &files::read_stream(std::io::stdin(), draft::SIZE_LIMIT)?)
        } else {
            parser.read(&self.path)
        }
    }
}

/// Files as named, and the drafts in folders. `output` is the file that this run writes, which is no draft.
pub fn find(paths: &[PathBuf], output: Option<&Path>, config: &Config) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        match path.metadata() {
            Ok(about) if about.is_dir() => inputs.extend(walk(path, config)),
            about => {
                inputs.push(Input { path: path.clone(), size: about.map_or(0, |about| about.len()), was_found: false })
            }
        }
    }
    let output = output.map(|path| config.project.name_of(path));
    ensure!(
        !inputs.iter().any(|input| !input.was_found && Some(config.project.name_of(&input.path)) == output),
        "--output would overwrite a draft"
    );
    let mut seen: HashSet<String> = output.into_iter().collect();
    inputs.retain(|input| seen.insert(config.project.name_of(&input.path)));
    let named: Vec<String> = paths.iter().map(|path| files::slashed(path)).collect();
    ensure!(!inputs.is_empty(), "no drafts found in {}", named.join(", "));
    Ok(inputs)
}

fn walk(folder: &Path, config: &Config) -> Vec<Input> {
    let (config, cache) = (config.clone(), config.project.name_of(&config.settings.cache_dir));
    let is_entered = move |entry: &ignore::DirEntry| {
        entry.file_type().is_none_or(|kind| !kind.is_dir()) || {
            let name = config.project.name_of(entry.path());
            name != cache && entry.file_name() != "source-cache" && !config.in_source_folder(&format!("{name}/"))
        }
    };
    let entries = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .git_global(false)
        .ignore(false)
        .sort_by_file_name(std::ffi::OsStr::cmp)
        .filter_entry(is_entered)
        .build();
    let input = |entry: Result<ignore::DirEntry, ignore::Error>| match entry {
        Ok(entry) => {
            let path = entry.path().strip_prefix("./").unwrap_or(entry.path());
            let size = entry.metadata().ok().filter(|about| about.is_file() && is_draft(path))?.len();
            Some(Input { path: path.to_owned(), size, was_found: true })
        }
        // A folder that cannot be listed is reported like a draft that cannot be read.
        Err(ignore::Error::WithPath { path, .. }) => Some(Input { path, size: 0, was_found: false }),
        Err(_) => None,
    };
    entries.filter_map(input).collect()
}

fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // Word keeps a lock file beside an open document.
    let is_housekeeping = name.starts_with("~$")
        || ["robots.txt", "requirements.txt", "license.txt", "cmakelists.txt"].contains(&name.as_str());
    path.extension().is_some() && Format::of(path).is_ok() && !is_housekeeping
}
