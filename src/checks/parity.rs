//! A translation uses its original's citations, adds no claim and changes no figure, section by section.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Outcome;
use super::coverage::claims::{Standing, classify};
use crate::draft::{Block, Draft, Figure, Section, SourceId};
use crate::report::{Excerpt, Finding, Item, Rule, Status};
use crate::text::lang::word_count;
use crate::text::quantity::{self, Bound, Kind, Quantity};
use crate::text::{Span, excerpt};

/// The blocks of one section, or of a whole draft.
#[derive(Clone)]
struct Part<'a> {
    draft: &'a Draft,
    blocks: &'a [Block],
}

impl Part<'_> {
    fn sentences(&self) -> Range<usize> {
        self.blocks
            .first()
            .zip(self.blocks.last())
            .map_or(0..0, |(first, last)| first.sentences.start..last.sentences.end)
    }

    fn prose(&self) -> Span {
        self.blocks.iter().map(|block| block.prose).reduce(Span::to).unwrap_or_default()
    }

    /// Each source cited, with its first citation.
    fn cited(&self) -> BTreeMap<&SourceId, Span> {
        let citations = self
            .sentences()
            .flat_map(|sentence| &self.draft.citations[self.draft.sentences[sentence].citations.clone()]);
        let sources = citations.flat_map(|citation| {
            citation
                .reference
                .iter()
                .flat_map(|&reference| &self.draft.references[reference].sources)
                .map(|&source| (&self.draft.sources[source].id, citation.span))
        });
        sources.rev().collect()
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sentences().flat_map(|sentence| self.draft.figures_in(sentence))
    }

    /// Every number, figure or not: "one" may be a turn of phrase on one side and "1" on the other.
    fn quantities(&self) -> Vec<Quantity> {
        quantity::read(self.prose().of(&self.draft.prose.text), self.draft.lang)
    }
}

/// The sections in pairs. If their number differs, the one pair is the whole drafts.
fn pairs<'a>(original: &'a Draft, translation: &'a Draft) -> Vec<(Part<'a>, Part<'a>)> {
    let parts = |draft: &'a Draft| {
        draft
            .sections
            .iter()
            .filter(|section| !section.blocks.is_empty())
            .map(move |section: &Section| Part { draft, blocks: &draft.blocks[section.blocks.clone()] })
    };
    let whole = |draft: &'a Draft| Part { draft, blocks: &draft.blocks };
    if parts(original).count() == parts(translation).count() {
        parts(original).zip(parts(translation)).collect()
    } else {
        vec![(whole(original), whole(translation))]
    }
}

pub fn check(original: &Draft, translation: &Draft) -> Outcome {
    let mut outcome = Outcome::default();
    let sections = |draft: &Draft| draft.sections.iter().filter(|section| !section.blocks.is_empty()).count();
    if sections(original) != sections(translation) {
        let message = format!(
            "the translation has {} sections and the original {}, so they are compared as wholes",
            sections(translation),
            sections(original)
        );
        outcome
            .findings
            .push(Finding::new(Rule::ParityStructure, Span::default(), message).help("keep the original's headings"));
    }
    for (from, to) in pairs(original, translation) {
        let Some(opening) = to.blocks.first().map(|block| block.span) else { continue };
        let findings: Vec<Finding> =
            [citations(&from, &to, opening), figures(&from, &to, opening), added_claims(&from, &to)].concat();
        outcome.items.push(Item::new(if findings.is_empty() { Status::Ok } else { Status::Failed }, opening));
        outcome.findings.extend(findings);
    }
    outcome
}

fn citations(from: &Part<'_>, to: &Part<'_>, opening: Span) -> Vec<Finding> {
    let (known, own) = (from.cited(), to.cited());
    let added = own
        .iter()
        .filter(|(id, _)| !known.contains_key(*id))
        .map(|(id, &span)| (span, format!("the original does not cite {id} in this section"), id));
    let lost = known
        .keys()
        .filter(|id| !own.contains_key(*id))
        .map(|id| (opening, format!("this section lacks the original's citation of {id}"), id));
    added
        .chain(lost)
        .map(|(span, message, id)| {
            Finding::new(Rule::ParityCitation, span, message).help("cite what the original cites").about(id.name())
        })
        .collect()
}

/// The figures of one side that the other has no number for.
fn unmatched<'a>(part: &'a Part<'_>, other: &Part<'_>) -> Vec<&'a Figure> {
    let (known, text) = (other.quantities(), other.prose().of(&other.draft.prose.text));
    let is_there = |own: &Quantity| {
        let bound = own.bound(&part.draft.prose.text);
        let agrees = |known: &Quantity| {
            own.agreement(Bound::Exact, known).is_some_and(|agreement| agreement > quantity::Agreement::Loose)
                || own.value == known.value && (own.unit.is_none() || known.unit.is_none())
        };
        known.iter().any(|known| agrees(known) && !bound.contradicts(known.bound(text)))
    };
    // Small numbers in words come and go with a language's idiom.
    let is_idiom = |own: &Quantity| {
        own.in_words && (own.value <= 10.0 && own.unit.is_none() || own.kind == Kind::Ordinal) || own.value == 1.0
    };
    part.figures().filter(|figure| !is_idiom(&figure.quantity) && !is_there(&figure.quantity)).collect()
}

fn figures(from: &Part<'_>, to: &Part<'_>, opening: Span) -> Vec<Finding> {
    let written = |part: &Part<'_>, figure: &Figure| excerpt(figure.quantity.span.of(&part.draft.prose.text), 40);
    let shown = |figure: &Figure| {
        Excerpt::new(
            from.draft.path.clone(),
            excerpt(from.draft.sentence_text(&from.draft.sentences[figure.sentence]), 300),
        )
    };
    let (mut lost, mut findings) = (unmatched(from, to), Vec::new());
    for figure in unmatched(to, from) {
        let finding =
            |message: String| Finding::new(Rule::ParityFigure, to.draft.prose.to_file(figure.quantity.span), message);
        findings.push(
            match lost.iter().position(|known| known.quantity.is_comparable(&figure.quantity)).map(|at| lost.remove(at))
            {
                Some(known) => {
                    finding(format!("the original has {}, not {}", written(from, known), written(to, figure)))
                        .showing([shown(known)])
                }
                None => finding(format!("{} is not in this section of the original", written(to, figure))),
            },
        );
    }
    findings.extend(lost.into_iter().map(|known| {
        Finding::new(Rule::ParityFigure, opening, format!("this section lacks the original's {}", written(from, known)))
            .showing([shown(known)])
    }));
    findings.into_iter().map(|finding| finding.help("keep the original's figures")).collect()
}

/// Words cannot be compared across languages, so an addition shows as more sentences and more text than the original has.
fn added_claims(from: &Part<'_>, to: &Part<'_>) -> Vec<Finding> {
    let lengths = |part: &Part<'_>| {
        part.sentences()
            .map(|sentence| word_count(part.draft.sentence_text(&part.draft.sentences[sentence])) as f32)
            .collect::<Vec<_>>()
    };
    let (known, own) = (lengths(from), lengths(to));
    let scale =
        (word_count(&to.draft.prose.text) as f32 / word_count(&from.draft.prose.text).max(1) as f32).clamp(0.7, 1.15);
    let surplus = own.iter().sum::<f32>() - scale * known.iter().sum::<f32>();
    if own.len() <= known.len() || known.len() * own.len() > 4_000_000 {
        return Vec::new();
    }
    let added = unaligned(&known.iter().map(|length| length * scale).collect::<Vec<_>>(), &own).into_iter();
    let claims = added
        .filter(|&at| surplus >= own[at] * 0.6)
        .map(|at| to.sentences().start + at)
        .filter(|&sentence| classify(to.draft, sentence).0 == Standing::Claim);
    let finding = |sentence: usize| {
        Finding::new(
            Rule::ParityClaim,
            to.draft.sentences[sentence].span,
            "this claim seems to have no counterpart in the original",
        )
        .help("take it out, or add it to the original first")
    };
    claims.map(finding).collect()
}

/// Aligns two runs of sentences by their lengths, and gives those of `own` that are best left without a partner.
fn unaligned(known: &[f32], own: &[f32]) -> Vec<usize> {
    // How many sentences a step takes from each side, and its cost before their lengths are compared.
    const STEPS: [(usize, usize, f32); 7] =
        [(1, 1, 0.0), (1, 2, 1.0), (2, 1, 1.0), (1, 3, 2.0), (2, 2, 2.0), (0, 1, 2.5), (1, 0, 2.5)];
    let mut table = vec![vec![(f32::INFINITY, 0); own.len() + 1]; known.len() + 1];
    table[0][0].0 = 0.0;
    for (row, column) in (0..=known.len()).flat_map(|row| (0..=own.len()).map(move |column| (row, column))) {
        for (step, &(down, across, cost)) in
            STEPS.iter().enumerate().filter(|(_, step)| step.0 <= row && step.1 <= column)
        {
            let (a, b): (f32, f32) = (known[row - down..row].iter().sum(), own[column - across..column].iter().sum());
            let total = table[row - down][column - across].0
                + cost
                + if down * across == 0 { 0.0 } else { (a - b).powi(2) / (0.6 * (a + b) + 4.0) };
            if total < table[row][column].0 {
                table[row][column] = (total, step);
            }
        }
    }
    let (mut row, mut column, mut alone) = (known.len(), own.len(), Vec::new());
    while row + column > 0 {
        let (down, across, _) = STEPS[table[row][column].1];
        (row, column) = (row - down, column - across);
        alone.extend((down == 0).then_some(column));
    }
    alone
}

/// The original's quotation that stands where this one of the translation does.
pub fn counterpart_of_quotation(original: &Draft, translation: &Draft, index: usize) -> Option<usize> {
    let (from, to) = pairs(original, translation)
        .into_iter()
        .find(|(_, to)| to.prose().contains(translation.quotations[index].prose))?;
    let within = |part: &Part<'_>, least_words: usize| {
        let (draft, prose) = (part.draft, part.prose());
        (0..draft.quotations.len())
            .filter(|&at| {
                prose.contains(draft.quotations[at].prose)
                    && word_count(draft.quotations[at].prose.of(&draft.prose.text)) >= least_words
            })
            .collect::<Vec<_>>()
    };
    // Languages differ in which terms they put in marks, so failing a full pairing only the longer spans are paired.
    let (known, own) = [0, 4]
        .into_iter()
        .map(|least| (within(&from, least), within(&to, least)))
        .find(|(known, own)| known.len() == own.len())?;
    own.iter().position(|&at| at == index).map(|at| known[at])
}
