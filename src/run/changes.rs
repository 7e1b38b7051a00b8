//! The facts and sources that differ between two checkouts of a project, for the reviewer of a pull request.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::config::{Config, files};
use crate::evidence::cache::Cache;
use crate::evidence::facts::Facts;
use crate::evidence::source::Origin;
use crate::text::sha256;

/// Each piece of evidence by its name: how to describe it, and a value that changes when it does.
type Inventory = BTreeMap<String, (String, String)>;

/// One line for each fact, local source and cached text that `now` adds or edits.
pub fn since(then: &Config, now: &Config) -> Result<Vec<String>> {
    let before = inventory(then)?;
    let line = |(name, (description, state)): (String, (String, String))| match before.get(&name) {
        None => Some(format!("added {name}{description}")),
        Some((_, earlier)) => (*earlier != state).then(|| format!("edited {name}{description}")),
    };
    Ok(inventory(now)?.into_iter().filter_map(line).collect())
}

fn inventory(config: &Config) -> Result<Inventory> {
    let mut all = Inventory::new();
    for fact in Facts::load(&config.fact_files())?.all {
        let expiry = fact.expires.map(|date| format!(", until {date}")).unwrap_or_default();
        let description = format!(" ({}{expiry})", fact.describe());
        all.insert(format!("the fact {}", fact.id), (description.clone(), description));
    }
    let cache = Cache::new(&config.settings.cache_dir);
    for id in cache.list().into_iter().flatten() {
        let slot = cache.slot(&id);
        if let Ok(Some(text)) = slot.text() {
            let origin = if text.origin == Origin::SuppliedByHand { " (supplied by hand)" } else { "" };
            all.insert(format!("the cached text of {id}"), (origin.to_owned(), text.sha256));
        }
        all.extend(
            slot.record::<serde_json::Value>()
                .map(|record| (format!("the record of {id}"), (String::new(), record.to_string()))),
        );
    }
    let entries = ignore::WalkBuilder::new(&config.project.root).git_ignore(false).ignore(false).build().flatten();
    for path in entries
        .map(ignore::DirEntry::into_path)
        .filter(|path| !path.starts_with(&config.settings.cache_dir) && could_be_source(config, path))
    {
        let name = format!("the local file {}", config.project.name_of(&path));
        all.extend(files::read(&path, files::SIZE_LIMIT).map(|bytes| (name, (String::new(), sha256(bytes)))));
    }
    Ok(all)
}

fn could_be_source(config: &Config, path: &Path) -> bool {
    let is_data = crate::draft::SOURCE_ENDINGS.contains(&files::extension(path).as_str())
        || matches!(files::extension(path).as_str(), "html" | "htm" | "bib");
    config.in_source_folder(&config.project.name_of(path)) || is_data
}
