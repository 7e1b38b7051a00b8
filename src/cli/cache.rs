//! `factdesk cache`.

use anyhow::{Context as _, Result, ensure};

use super::args::Cache;
use super::console::{self, Bar};
use super::{Context, Exit, checking};
use crate::draft::SourceId;
use crate::evidence::source::Origin;
use crate::output::{Format, json, safe};
use crate::run::cache::{self, Holding};
use crate::run::inputs;
use crate::text::count;

pub fn run(context: &Context<'_>, command: Cache) -> Result<Exit> {
    context.allow(&[Format::Text, Format::Json])?;
    let (desk, config) = (&context.desk, context.desk.config);
    match command {
        Cache::Fetch { drafts, archived, .. } => {
            ensure!(!config.network.offline, "nothing can be fetched with --offline");
            let (holdings, unreadable) =
                cache::fetch(desk, inputs::find(&drafts.paths, None, config)?, archived, &Bar::new())?;
            print(context, &holdings)?;
            let is_whole = holdings.iter().all(|holding| holding.text == "whole");
            return Ok(checking::report_unreadable(&unreadable).max(if is_whole {
                Exit::Pass
            } else {
                Exit::Incomplete
            }));
        }
        Cache::Add { name, file, partial } => {
            print(context, &[cache::add(desk.cache, &SourceId::parse(&name), &file, partial)?])?
        }
        Cache::List => print(context, &cache::list(desk.cache)?)?,
        Cache::Show { name } => {
            let id = SourceId::parse(&name);
            let source = desk
                .cache
                .slot(&id)
                .text()
                .with_context(|| id.to_string())?
                .with_context(|| format!("the cache has no text for {id}"))?;
            console::say(&describe(&cache::holding(desk.cache, &id)));
            console::emit(context.output(), |_, out| {
                source
                    .text
                    .lines()
                    .try_for_each(|line| writeln!(out, "{}", safe::line(line.trim_start_matches('\u{C}'))))
            })?;
        }
        Cache::Prune { mut paths, dry_run, all } => {
            paths.push(config.project.root.clone());
            let unused = cache::unused(desk, inputs::find(&paths, None, config)?, all)?;
            print(context, &unused.iter().map(|id| cache::holding(desk.cache, id)).collect::<Vec<_>>())?;
            unused.iter().filter(|_| !dry_run).try_for_each(|id| desk.cache.slot(id).remove())?;
            console::say(&format!(
                "{} {}",
                if dry_run { "would remove" } else { "removed" },
                count(unused.len(), "source")
            ));
        }
    }
    Ok(Exit::Pass)
}

fn describe(holding: &Holding) -> String {
    let origin = holding.origin.and_then(|origin| match origin {
        Origin::Archived => Some("archived copy"),
        Origin::SuppliedByHand => Some("supplied by hand"),
        Origin::Fetched | Origin::Local => None,
    });
    let remarks: Vec<&str> = origin.into_iter().chain(holding.remark.as_deref()).collect();
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) };
    let fetched = holding.fetched.map_or("–".to_owned(), |date| date.to_string());
    format!("{:<8}{:<11}{fetched:<11}{}{remarks}", holding.text, holding.state.unwrap_or("–"), holding.source)
}

fn print(context: &Context<'_>, holdings: &[Holding]) -> Result<()> {
    console::emit(context.output(), |paint, out| {
        if context.options.format == Format::Json {
            return json::write(&holdings, out);
        }
        if !holdings.is_empty() {
            writeln!(out, "{}", paint.bold("text    state      since      source"))?;
        }
        holdings.iter().try_for_each(|holding| writeln!(out, "{}", safe::line(&describe(holding))))
    })
}
