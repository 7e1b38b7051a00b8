//! Which sentences are claims, and which of those are covered. The gate holds the result to the floor.

pub mod claims;
pub mod features;

mod references;
mod routes;
mod support;

use super::Outcome;
use crate::config::Config;
use crate::draft::{BlockKind, Draft};
use crate::evidence::Evidence;
use crate::report::{Finding, Item, Route, Rule, SectionCoverage, Status, Tally};
use claims::Standing;
use routes::{Cover, Router};

pub(super) fn check(draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Outcome {
    let router = Router::new(draft, evidence, config);
    let mut findings = references::findings(draft);
    let standings: Vec<(Standing, &str)> =
        (0..draft.sentences.len()).map(|index| claims::classify(draft, index)).collect();
    let mut covers: Vec<Option<Cover>> = Vec::with_capacity(standings.len());
    let mut miscited = vec![false; standings.len()];
    for (index, sentence) in draft.sentences.iter().enumerate() {
        let cited = draft.cited_by(sentence);
        let by_citation = router.through(index, &cited, Route::Citation);
        if let Some(source) = cited
            .iter()
            .find_map(|&source| evidence.text(source))
            .filter(|_| by_citation.is_none() && !crate::draft::is_source_line(draft.sentence_text(sentence)))
        {
            let finding = Finding::new(
                Rule::CitationUnrelated,
                sentence.span,
                format!("{} does not seem to be the source of this sentence", source.name),
            );
            findings.push(
                finding.help(suggestion(&router, draft, index).unwrap_or("cite the source that says this".into())),
            );
            miscited[index] = true;
        }
        // A sentence whose own citation fails cannot lean on its neighbour's.
        let by_context = || sentence.citations.is_empty().then(|| router.by_context(index)).flatten();
        let around =
            || draft.given().chain(draft.groups[draft.blocks[sentence.block].group].sources.iter().copied().take(50));
        let by_other = || router.by_facts(index).or_else(by_context).or_else(|| router.holding(index, around()));
        covers.push((standings[index].0 != Standing::NoClaim).then(|| by_citation.or_else(by_other)).flatten());
    }
    let is_open = |&index: &usize| {
        covers[index].is_none()
            && standings[index].0 != Standing::NoClaim
            && draft.sentences[index].citations.is_empty()
    };
    let open: Vec<usize> = (0..covers.len()).filter(is_open).collect();
    for (own, other) in router.restated(&open, (0..covers.len()).filter(|&index| covers[index].is_some())) {
        covers[own] = covers[other].clone().map(|cover| Cover { route: Route::Context, ..cover });
    }

    let mut items = Vec::with_capacity(covers.len());
    for (index, (cover, (standing, reason))) in covers.into_iter().zip(standings).enumerate() {
        let span = draft.sentences[index].span;
        let item = |status| Item::new(status, span).because(reason);
        items.push(match (cover, standing) {
            (_, Standing::NoClaim)
                if matches!(draft.blocks[draft.sentences[index].block].kind, BlockKind::Heading(_)) =>
            {
                continue;
            }
            (_, Standing::NoClaim) => item(Status::Skipped),
            (Some(Cover { route, source, shown }), _) => Item {
                route: Some(route),
                source: Some(source),
                in_hand: shown.is_some(),
                evidence: shown.into_iter().collect(),
                ..item(Status::Ok)
            },
            (None, _) if miscited[index] => item(Status::Failed),
            (None, Standing::Doubtful) if !config.settings.coverage.strict => {
                findings.push(
                    Finding::new(Rule::ClaimDoubtful, span, "this may be a claim, and has no citation")
                        .help("cite it if a reader could ask how you know"),
                );
                item(Status::Unverified)
            }
            (None, _) => {
                let finding = Finding::new(Rule::ClaimUncited, span, format!("this claim has no citation: {reason}"));
                findings.push(
                    finding.help(suggestion(&router, draft, index).unwrap_or("cite its source, or take it out".into())),
                );
                item(Status::Failed)
            }
        });
    }
    Outcome { items, findings }
}

fn suggestion(router: &Router<'_>, draft: &Draft, sentence: usize) -> Option<crate::report::Text> {
    let cover = router.holding(sentence, (0..draft.sources.len()).take(100))?;
    Some(format!("{} seems to hold it: “{}”", cover.source, crate::text::excerpt(&cover.shown?.text, 160)).into())
}

/// The counts of each section that has claims, from items that have their lines.
pub(super) fn by_section(draft: &Draft, items: &[Item]) -> Vec<SectionCoverage> {
    let section = |item: &Item| draft.section_at(item.span.start);
    let counted = |items: &[Item]| {
        let tally = Tally::of(items);
        (tally.judged() > 0).then(|| SectionCoverage {
            title: section(&items[0]).title.clone(),
            line: items[0].span.line,
            covered: tally.ok,
            claims: tally.judged(),
        })
    };
    items.chunk_by(|a, b| std::ptr::eq(section(a), section(b))).filter_map(counted).collect()
}
