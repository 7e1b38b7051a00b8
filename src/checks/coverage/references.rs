//! Faults of the citations and the reference list themselves.

use rustc_hash::FxHashMap;

use crate::draft::{Draft, Reference, ReferenceKind};
use crate::report::{Excerpt, Finding, Rule};
use crate::text::terms::terms;
use crate::text::{Lang, excerpt};

pub fn findings(draft: &Draft) -> Vec<Finding> {
    dangling(draft).chain(unused(draft)).chain(conflicts(draft)).collect()
}

fn dangling(draft: &Draft) -> impl Iterator<Item = Finding> {
    draft.citations.chunk_by(|a, b| a.span == b.span).filter_map(|marker| {
        let labels: Vec<&str> = marker
            .iter()
            .filter(|citation| citation.reference.is_none())
            .map(|citation| citation.label.as_str())
            .collect();
        let help = if labels.first()?.starts_with('@') {
            "add the key to a bibliography named in the front matter, the config or --bibliography"
        } else {
            "add the entry, or correct the citation"
        };
        Some(
            Finding::new(
                Rule::CitationDangling,
                marker[0].span,
                format!("no reference answers to {}", excerpt(&labels.join(", "), 80)),
            )
            .help(help),
        )
    })
}

fn listed(draft: &Draft) -> impl Iterator<Item = &Reference> {
    draft.references.iter().filter(|reference| reference.kind == ReferenceKind::Entry && !reference.sources.is_empty())
}

fn unused(draft: &Draft) -> impl Iterator<Item = Finding> {
    listed(draft).filter(|reference| !reference.cited).map(|reference| {
        Finding::new(Rule::ReferenceUnused, reference.span, "nothing cites this reference")
            .help("cite it where it is used, or take it out")
    })
}

/// One address listed under two descriptions that have next to nothing in common.
fn conflicts(draft: &Draft) -> impl Iterator<Item = Finding> {
    let mut first_listed = FxHashMap::<usize, &Reference>::default();
    listed(draft).filter_map(move |reference| {
        let source = reference.sources[0];
        let first = *first_listed.entry(source).or_insert(reference);
        if first.description == reference.description
            || Lang::of(&first.description) != Lang::of(&reference.description)
        {
            return None;
        }
        let (own, other) = (terms(&reference.description), terms(&first.description));
        let (shared, fewest) = (
            own.iter().filter(|term| other.iter().any(|known| known.key == term.key)).count(),
            own.len().min(other.len()),
        );
        (fewest >= 3 && shared * 4 < fewest).then(|| {
            let finding = Finding::new(
                Rule::ReferenceConflict,
                reference.span,
                format!("{} is already listed as another work", draft.sources[source].id),
            );
            finding
                .help("one of the two entries has the wrong address")
                .showing([Excerpt::new("the earlier entry", excerpt(&first.description, 200))])
        })
    })
}
