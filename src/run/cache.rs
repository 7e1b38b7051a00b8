//! The work behind `factdesk cache`.

use std::collections::BTreeSet;
use std::convert::identity;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use serde::Serialize;

use super::inputs::Input;
use super::{Desk, in_waves, wanted};
use crate::config::{Checker, files};
use crate::draft::{Role, SourceId};
use crate::evidence::cache::Cache;
use crate::evidence::extract;
use crate::evidence::records::{DoiRecord, LinkRecord, Liveness, Records, SearchRecord, search_id};
use crate::evidence::source::Origin;
use crate::net::{Progress, Session, Wanted};
use crate::report::Unreadable;

/// What the cache has for one source.
#[derive(Serialize)]
pub struct Holding {
    pub source: String,
    /// `whole`, `partial`, `damaged` or `none`.
    pub text: &'static str,
    pub origin: Option<Origin>,
    pub fetched: Option<jiff::civil::Date>,
    /// What its server or registry last answered.
    pub state: Option<&'static str>,
    /// Why its text is not whole.
    pub remark: Option<String>,
}

pub fn holding(cache: &Cache, id: &SourceId) -> Holding {
    let slot = cache.slot(id);
    let link = slot.record::<LinkRecord>().filter(|_| matches!(id, SourceId::Url(_)));
    let state = match id {
        SourceId::Url(_) => link.as_ref().map(|link| match link.state {
            Liveness::Alive => "alive",
            Liveness::Dead => "dead",
            Liveness::Unverified => "unverified",
        }),
        SourceId::Doi(_) => {
            slot.record().map(|record: DoiRecord| if record == DoiRecord::Missing { "missing" } else { "registered" })
        }
        _ => slot.record().map(|record: SearchRecord| if record.found.is_some() { "found" } else { "not found" }),
    };
    let none = Holding {
        source: id.to_string(),
        text: "none",
        origin: None,
        fetched: None,
        state,
        remark: link.map(|link| link.reason).filter(|reason| !reason.is_empty()),
    };
    match slot.text() {
        Ok(Some(text)) => Holding {
            text: if text.partial.is_some() { "partial" } else { "whole" },
            origin: Some(text.origin),
            fetched: text.fetched,
            remark: text.partial,
            ..none
        },
        Ok(None) => none,
        Err(error) => Holding { text: "damaged", remark: Some(format!("{error:#}")), ..none },
    }
}

pub fn list(cache: &Cache) -> Result<Vec<Holding>> {
    let ids: Vec<SourceId> = cache.list().into_iter().collect::<Result<_>>()?;
    Ok(ids.par_iter().map(|id| holding(cache, id)).collect())
}

/// Fetches all that the drafts cite. Gives what the cache then has of it, and the drafts that could not be read.
pub fn fetch(
    desk: &Desk<'_>,
    inputs: Vec<Input>,
    archived_texts: bool,
    progress: &dyn Progress,
) -> Result<(Vec<Holding>, Vec<Unreadable>)> {
    let (session, mut answers, mut cited) =
        (Session::new(&desk.config.network, desk.cache, progress)?, Records::default(), BTreeSet::new());
    let unreadable = in_waves(desk, inputs, identity, |drafts| {
        let sources = drafts
            .iter()
            .flat_map(|draft| &draft.sources)
            .filter(|source| source.role > Role::Listed && !matches!(source.id, SourceId::File(_)));
        cited.extend(sources.map(|source| source.id.clone()));
        session.gather(
            Wanted { archived_texts, ..wanted::of(drafts.iter().map(|draft| (draft, &Checker::STANDARD[..]))) },
            &mut answers,
        )
    });
    session.close();
    let with_cause = |id: &SourceId| {
        let (holding, name) = (holding(desk.cache, id), id.name());
        let cause = answers
            .links
            .get(name)
            .and_then(|answer| answer.clone().err())
            .or_else(|| answers.dois.get(name)?.clone().err());
        Holding { remark: holding.remark.clone().or(cause), ..holding }
    };
    Ok((cited.iter().map(with_cause).collect(), unreadable?))
}

pub fn add(cache: &Cache, id: &SourceId, file: &Path, is_partial: bool) -> Result<Holding> {
    let mut extracted = extract::from_file(file).with_context(|| files::shown(file))?;
    extracted.partial = extracted
        .partial
        .filter(|_| extracted.page.is_none())
        .or(is_partial.then(|| "only part of it was supplied".to_owned()));
    cache.slot(id).put_text(
        &extracted,
        Origin::SuppliedByHand,
        &file.file_name().unwrap_or_default().to_string_lossy(),
    )?;
    Ok(holding(cache, id))
}

/// The entries that none of the drafts names. Those supplied by hand cannot be fetched again, so they need `all`.
pub fn unused(desk: &Desk<'_>, inputs: Vec<Input>, all: bool) -> Result<Vec<SourceId>> {
    let mut used = BTreeSet::new();
    let unreadable = in_waves(desk, inputs, identity, |drafts| {
        for draft in &drafts {
            used.extend(
                draft
                    .sources
                    .iter()
                    .map(|source| source.id.clone())
                    .chain(draft.references.iter().filter_map(search_id)),
            );
            used.extend(
                draft
                    .links
                    .iter()
                    .map(|link| SourceId::Url(link.page.clone()))
                    .chain(draft.dois.iter().map(|mention| SourceId::Doi(mention.doi.name.clone()))),
            );
        }
        Ok(())
    })?;
    if let Some(Unreadable { path, message }) =
        unreadable.iter().find(|draft| !draft.message.starts_with(crate::draft::NO_PROSE))
    {
        bail!("{path}: {message}; nothing was pruned, since what it cites is not known");
    }
    let is_kept = |id: &SourceId| {
        used.contains(id)
            || !all
                && desk
                    .cache
                    .slot(id)
                    .text()
                    .map_or(true, |text| text.is_some_and(|text| text.origin == Origin::SuppliedByHand))
    };
    Ok(desk.cache.list().into_par_iter().flatten().filter(|id| !is_kept(id)).collect())
}
