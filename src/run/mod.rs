//! The thin orchestrator: read the drafts, gather what they cite, check them in parallel, and gate.

pub mod cache;
pub mod changes;
pub mod critic;
pub mod drill;
pub mod fix;
pub mod inputs;
pub mod memory;
mod order;
pub mod saved;

mod desk;
mod wanted;

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use rayon::iter::Either;
use rayon::prelude::*;

use crate::config::Checker;
use crate::draft::{Draft, SourceId};
use crate::evidence::records::Records;
use crate::gate::Gate;
use crate::net::{Progress, Session};
use crate::report::{DraftReport, Unreadable};
pub use desk::Desk;
use inputs::Input;

/// Drafts are parsed and held this many bytes at a time, so that memory does not grow with the backlog.
const WAVE_BYTES: u64 = 8 << 20;

/// Which checkers a run uses.
#[derive(Clone, Copy)]
pub enum Plan {
    Required,
    Only(Checker),
}

impl Plan {
    fn checkers(self, draft: &Draft, desk: &Desk<'_>) -> Vec<Checker> {
        match self {
            Plan::Required => crate::gate::required(draft, desk.config)
                .into_iter()
                .filter(|&checker| checker != Checker::Critic)
                .collect(),
            Plan::Only(checker) => vec![checker],
        }
    }
}

pub struct Results<T> {
    pub done: Vec<T>,
    pub unreadable: Vec<Unreadable>,
}

impl<T> Default for Results<T> {
    fn default() -> Self {
        Self { done: Vec::new(), unreadable: Vec::new() }
    }
}

impl<T> Results<T> {
    fn add(&mut self, outcomes: impl IntoIterator<Item = Result<T, Unreadable>>) {
        for outcome in outcomes {
            match outcome {
                Ok(done) => self.done.push(done),
                Err(unreadable) => self.unreadable.push(unreadable),
            }
        }
    }
}

fn unreadable(path: &str, error: &anyhow::Error) -> Unreadable {
    Unreadable { path: path.to_owned(), message: format!("{error:#}") }
}

/// Checks and gates each draft, and keeps what `keep` makes of it.
pub fn check<T: Send>(
    desk: &Desk<'_>,
    gate: &Gate<'_>,
    inputs: Vec<Input>,
    plan: Plan,
    progress: &dyn Progress,
    keep: impl Fn(Draft, DraftReport) -> T + Sync,
) -> Result<Results<T>> {
    let (mut results, mut answers) = (Results::default(), Records::default());
    let session =
        (!desk.config.network.offline).then(|| Session::new(&desk.config.network, desk.cache, progress)).transpose()?;
    progress.add(inputs.len());
    let judge = |(draft, checkers): (Draft, Vec<Checker>), answers: &Records| {
        let report = desk.check(&draft, &checkers, answers, gate);
        progress.finish_one();
        report.map_err(|error| unreadable(&draft.path, &error)).map(|report| keep(draft, report))
    };
    // A draft with nothing to fetch and no text to share need not wait for its wave.
    let judge_early = |draft: Draft| {
        let waits = !desk.config.network.offline || desk.library.has_texts_for(&draft);
        let checkers = plan.checkers(&draft, desk);
        if waits {
            Either::Left((draft, checkers))
        } else {
            Either::Right(judge((draft, checkers), &Records::default()))
        }
    };
    let unread = in_waves(desk, inputs, judge_early, |wave| {
        let waiting =
            || wave.iter().filter_map(|job| job.as_ref().left()).map(|(draft, checkers)| (draft, checkers.as_slice()));
        if let Some(session) = &session {
            session.gather(wanted::of(waiting()), &mut answers)?;
        }
        let reading = waiting().filter(|(_, checkers)| Checker::any_reads_sources(checkers));
        desk.library.announce(reading.map(|(draft, _)| draft));
        let sources =
            wave.iter().map(|job| job.as_ref().either(|(draft, _)| draft.source_ids().collect(), |_| Vec::new()));
        let turns = order::turns(&sources.collect::<Vec<_>>());
        let mut queue: Vec<_> = wave.into_iter().enumerate().collect();
        queue.sort_by_cached_key(|&(index, _)| turns[index]);
        // Unlike a split range, a bridge hands the drafts out in turn.
        let judged =
            queue.into_iter().par_bridge().map(|(index, job)| (index, job.right_or_else(|job| judge(job, &answers))));
        results.add(judged.collect::<BTreeMap<_, _>>().into_values());
        Ok(())
    });
    session.into_iter().for_each(Session::close);
    results.unreadable.extend(unread?);
    Ok(results)
}

/// Parses the drafts a wave at a time, and gives those that could not be read.
fn in_waves<T: Send>(
    desk: &Desk<'_>,
    inputs: Vec<Input>,
    on_parsed: impl Fn(Draft) -> T + Sync,
    mut each: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<Vec<Unreadable>> {
    let (mut failed, mut named) = (Vec::new(), HashSet::new());
    // A text or HTML file that was only found in a folder is no draft if a draft names it as its source.
    let (later, first): (Vec<Input>, _) = inputs.into_iter().partition(Input::may_be_source);
    for mut inputs in [first, later] {
        inputs.retain(|input| {
            !input.may_be_source() || !named.contains(&SourceId::File(desk.config.project.name_of(&input.path)))
        });
        let mut bytes = 0;
        let is_full = |input: &Input| {
            bytes = if bytes >= WAVE_BYTES { 0 } else { bytes } + input.size.max(2000);
            bytes >= WAVE_BYTES
        };
        for wave in inputs.split_inclusive(is_full) {
            let parse = |input: &Input| {
                let draft = input.parse(&desk.parser).map_err(|error| unreadable(&input.name(), &error))?;
                let files = draft.source_ids().filter(|id| matches!(id, SourceId::File(_)));
                Ok((files.cloned().collect::<Vec<_>>(), on_parsed(draft)))
            };
            let mut parsed = Results::default();
            parsed.add(wave.par_iter().with_max_len(1).map(parse).collect::<Vec<_>>());
            let (files, done): (Vec<_>, _) = parsed.done.into_iter().unzip();
            failed.extend(parsed.unreadable);
            named.extend(files.into_iter().flatten());
            each(done)?;
        }
    }
    Ok(failed)
}
