//! Tests the gate itself: plants known defects in sound drafts, one at a time and in memory, and sees which are caught.

mod defects;

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{Desk, Plan};
use crate::draft::Draft;
use crate::evidence::records::Records;
use crate::gate::Gate;
use crate::gate::drill::{Drill, Kind, Trial};
use crate::report::{DraftReport, Finding, SCHEMA, Severity};
use crate::text::lines::Lines;
use crate::text::{Span, edited, excerpt};
use defects::{Defect, Planter};

/// How often chance may pick an unsuitable or repeated place before a kind counts as used up.
const TRIES: usize = 200;

pub fn run(desk: &Desk<'_>, gate: &Gate<'_>, sound: &[(Draft, DraftReport)], count: usize, seed: u64) -> Result<Drill> {
    let usable: Vec<&(Draft, DraftReport)> = sound.iter().filter(|(draft, _)| draft.format.has_lines()).collect();
    let (mut rng, mut kinds, mut planted) =
        (fastrand::Rng::with_seed(seed), Kind::ALL.to_vec(), Vec::<(Kind, usize, Defect)>::new());
    while planted.len() < count && !kinds.is_empty() && !usable.is_empty() {
        let kind = kinds.remove(0);
        let fresh = (0..TRIES).find_map(|_| {
            let index = rng.usize(..usable.len());
            let defect = Planter { draft: &usable[index].0, report: &usable[index].1, rng: &mut rng }.plant(kind)?;
            Some((kind, index, defect)).filter(|new| !planted.contains(new))
        });
        kinds.extend(fresh.is_some().then_some(kind));
        planted.extend(fresh);
    }
    ensure!(
        !planted.is_empty(),
        "there is nowhere to plant a defect: the drafts need quotes, figures or citations that pass offline"
    );
    desk.library.announce(planted.iter().map(|&(_, index, _)| &usable[index].0));
    let trials = planted
        .par_iter()
        .map(|(kind, index, defect)| trial(desk, gate, usable[*index], *kind, defect))
        .collect::<Result<_>>()?;
    Ok(Drill { schema: SCHEMA, seed, trials })
}

fn trial(
    desk: &Desk<'_>,
    gate: &Gate<'_>,
    (sound, earlier): &(Draft, DraftReport),
    kind: Kind,
    defect: &Defect,
) -> Result<Trial> {
    let text = edited(&sound.text, defect.edits.clone());
    // Where an offset lands once the edits up to it are made.
    let moved = |offset: usize, is_made: &dyn Fn(Span) -> bool| {
        edited(&sound.text[..offset], defect.edits.iter().filter(|(span, _)| is_made(*span)).cloned().collect()).len()
    };
    let Span { start, end } = defect.place;
    let place =
        Span::new(moved(start, &|edit| edit.start < start && edit.end <= start), moved(end, &|edit| edit.end <= end));
    let draft = desk.parser.parse(Path::new(&sound.path), text.as_bytes())?;
    let report = desk.check(&draft, &Plan::Required.checkers(&draft, desk), &Records::default(), gate)?;
    let rules_at = |report: &DraftReport, place: Span| {
        let is_there = |finding: &&Finding| finding.severity < Severity::Note && finding.span.bytes().overlaps(place);
        report.standing().filter(is_there).map(|finding| (finding.severity, finding.rule)).collect::<Vec<_>>()
    };
    let known = rules_at(earlier, defect.place);
    Ok(Trial {
        kind,
        path: sound.path.clone(),
        line: Lines::new(&sound.text).position(defect.place.start).0,
        before: excerpt(defect.place.of(&sound.text), 240),
        after: excerpt(text.get(place.start..place.end).unwrap_or_default(), 240),
        caught_by: rules_at(&report, place)
            .into_iter()
            .filter(|found| !known.contains(found))
            .min()
            .map(|(_, rule)| rule),
        blocked: report.findings.iter().filter(|finding| finding.blocks()).count()
            > earlier.findings.iter().filter(|finding| finding.blocks()).count(),
    })
}
