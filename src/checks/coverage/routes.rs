//! The four routes by which a claim is covered.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::support::{HELD, Relation, Substance};
use crate::checks::numbers::{self, FactTrace};
use crate::checks::{quotes, sources};
use crate::config::Config;
use crate::draft::{BlockKind, Draft, distinct};
use crate::evidence::Evidence;
use crate::evidence::source::{Held, Source};
use crate::report::{Excerpt, Route};
use crate::text::Lang;
use crate::text::lang::lowercase;
use crate::text::lexicon::claims::{CONNECTIVES, CONTINUATIONS};

/// How many sentences in a row may lean on one citation.
const LONGEST_CHAIN: usize = 3;

#[derive(Clone)]
pub struct Cover {
    pub route: Route,
    pub source: String,
    /// The passage or fact, when it is in hand.
    pub shown: Option<Excerpt>,
}

pub struct Router<'a> {
    draft: &'a Draft,
    evidence: &'a Evidence<'a>,
    config: &'a Config,
    substances: Vec<OnceCell<Substance>>,
}

impl<'a> Router<'a> {
    pub fn new(draft: &'a Draft, evidence: &'a Evidence<'a>, config: &'a Config) -> Self {
        Self { draft, evidence, config, substances: draft.sentences.iter().map(|_| OnceCell::new()).collect() }
    }

    fn substance(&self, sentence: usize) -> &Substance {
        self.substances[sentence].get_or_init(|| Substance::of(self.draft, &self.draft.sentences[sentence]))
    }

    /// The best of some sources for a sentence. One that has nothing to do with it, or may not be read, covers nothing.
    pub fn through(&self, sentence: usize, sources: &[usize], route: Route) -> Option<Cover> {
        let covers = sources.iter().filter_map(|&source| match &self.evidence.texts[source] {
            Held::Refused(_) | Held::Barred(_) => None,
            Held::Unavailable(_) => Some((0.0, source, None)),
            Held::Text(text) => match self.substance(sentence).relation(text) {
                Relation::Unrelated => None,
                Relation::Unknown => Some((0.0, source, None)),
                Relation::Related(share, span) => Some((share, source, Some((text, span)))),
            },
        });
        let covers: Vec<(f32, usize, _)> = covers.collect();
        let &(share, source, passage) = covers.iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
        // Two sources on one topic share words, so a swapped citation shows only by how much better the other fits.
        let is_all_read = covers.iter().all(|(_, _, passage)| passage.is_some_and(|(text, _)| text.partial.is_none()));
        let fits_far_better = |text: &Source| matches!(self.substance(sentence).relation(text), Relation::Related(other @ 0.75.., _) if other >= share + 0.35);
        if route == Route::Citation
            && is_all_read
            && share < HELD
            && self.evidence.texts.iter().take(100).filter_map(Held::text).any(fits_far_better)
        {
            return None;
        }
        let shown = passage.map(|(text, span)| sources::passage(text, text.sentence_around(span, 140)));
        Some(Cover { route, source: self.draft.sources[source].id.name().to_owned(), shown })
    }

    /// It continues a cited sentence, or stands in a list or table that is introduced or captioned with a citation.
    pub fn by_context(&self, index: usize) -> Option<Cover> {
        let (draft, block) = (self.draft, &self.draft.blocks[self.draft.sentences[index].block]);
        let cited =
            |sentence: usize| Some(draft.cited_by(&draft.sentences[sentence])).filter(|sources| !sources.is_empty());
        let leaning = (block.sentences.start + 1..=index)
            .rev()
            .take(LONGEST_CHAIN)
            .take_while(|&sentence| self.continues(sentence));
        let continued = leaning.map(|sentence| sentence - 1).find_map(cited);
        let group = &draft.groups[block.group];
        let parent = match block.kind {
            BlockKind::Item(depth) => draft.blocks[group.blocks.start..draft.sentences[index].block]
                .iter()
                .rev()
                .take(50)
                .find(|other| matches!(other.kind, BlockKind::Item(outer) if outer < depth)),
            BlockKind::Row => {
                Some(&draft.blocks[group.blocks.start]).filter(|first| first.kind == BlockKind::HeaderRow)
            }
            _ => None,
        };
        let introducing =
            group.captions.iter().copied().chain(parent.and_then(|parent| parent.sentences.clone().last()));
        let sources = distinct(
            introducing.filter_map(cited).chain(continued).chain(self.same_quotation(index).and_then(cited)).flatten(),
        );
        self.through(index, &sources, Route::Context)
    }

    fn continues(&self, sentence: usize) -> bool {
        let text = self.draft.sentence_text(&self.draft.sentences[sentence]);
        let opening = lowercase(&text[..text.floor_char_boundary(64)]);
        let rest =
            opening[CONNECTIVES.at_start(&opening).map_or(0, |word| word.end)..].trim_start_matches([',', '，', ' ']);
        let is_empty_subject =
            ["it is ", "it's ", "there is ", "there are ", "其他", "其次"].iter().any(|words| rest.starts_with(words));
        CONTINUATIONS.at_start(rest).is_some() && !is_empty_subject
    }

    /// The last sentence of a quotation that runs on from this one, where its citation stands.
    fn same_quotation(&self, sentence: usize) -> Option<usize> {
        let (quotations, end) = (&self.draft.quotations, self.draft.sentences[sentence].prose.end);
        let last = quotations[..quotations.partition_point(|quotation| quotation.prose.start < end)]
            .last()
            .filter(|quotation| quotation.prose.end > end)?;
        Some(self.draft.sentence_at(last.prose.end - 1))
    }

    /// The first of some sources that is in hand and holds the sentence's substance, figures included.
    pub fn holding(&self, sentence: usize, sources: impl IntoIterator<Item = usize>) -> Option<Cover> {
        sources.into_iter().filter_map(|source| self.evidence.text(source)).find_map(|text| {
            let Relation::Related(HELD.., span) = self.substance(sentence).relation(text) else { return None };
            let has_figures = self
                .draft
                .figures_in(sentence)
                .take(50)
                .all(|figure| numbers::stated(self.draft, figure).candidates(text).next().is_some());
            has_figures.then(|| Cover {
                route: Route::Source,
                source: text.name.clone(),
                shown: Some(sources::passage(text, text.sentence_around(span, 140))),
            })
        })
    }

    /// It states registry facts, and no figure besides.
    pub fn by_facts(&self, sentence: usize) -> Option<Cover> {
        let (facts, today) = (self.evidence.facts, self.config.today);
        facts.all.first()?;
        let traced = self.draft.figures_in(sentence).map(|figure| {
            match numbers::stated(self.draft, figure).in_facts(facts, today) {
                FactTrace::Found(fact) if !fact.has_expired(today) => Some(fact),
                _ => None,
            }
        });
        let fact = traced.collect::<Option<Vec<_>>>()?.pop().or_else(|| {
            let (keys, text) =
                (&self.substance(sentence).keys, self.draft.sentence_text(&self.draft.sentences[sentence]));
            let is_stated = |wording: &crate::evidence::facts::Wording| {
                let shared = keys.iter().filter(|(key, _)| wording.subject.contains(key)).count();
                shared * 10 >= wording.subject.len() * 7
                    && shared * 2 >= keys.len()
                    && wording.lang == Lang::of(text)
                    && quotes::is_negated(text) == quotes::is_negated(&wording.text)
            };
            facts
                .sharing(keys.iter().map(|&(key, _)| key))
                .find(|fact| fact.value.is_empty() && !fact.has_expired(today) && fact.wordings.iter().any(is_stated))
        })?;
        Some(Cover { route: Route::Fact, source: fact.name(), shown: Some(Excerpt::new(fact.name(), fact.describe())) })
    }

    /// For each open sentence, a covered one that it restates: with the same words, figures and sense.
    pub fn restated(&self, open: &[usize], covered: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
        let mut having = FxHashMap::<u32, Vec<usize>>::default();
        for sentence in covered.take_while(|_| !open.is_empty()) {
            self.substance(sentence).keys.iter().for_each(|&(key, _)| having.entry(key).or_default().push(sentence));
        }
        let draft = self.draft;
        let restates = |own: usize, other: usize| {
            let is_there = |figure: &crate::draft::Figure| {
                let bound = figure.quantity.bound(&draft.prose.text);
                draft
                    .figures_in(other)
                    .take(50)
                    .any(|known| figure.quantity.agreement(bound, &known.quantity).is_some())
            };
            let is_negated = |sentence: usize| quotes::is_negated(draft.sentence_text(&draft.sentences[sentence]));
            let least = if draft.figures_in(own).any(|figure| !figure.quantity.is_date()) { 0.6 } else { 0.8 };
            self.substance(own).share_in(self.substance(other)) >= least
                && draft.figures_in(own).take(50).all(is_there)
                && is_negated(own) == is_negated(other)
        };
        let original = |&own: &usize| {
            // A restatement has most of the words, and so one of any three that the covered claims have.
            let mut lists: Vec<&Vec<usize>> =
                self.substance(own).keys.iter().filter_map(|(key, _)| having.get(key)).collect();
            lists.sort_by_key(|list| list.len());
            let is_possible = lists.len() * 2 >= self.substance(own).keys.len();
            lists
                .into_iter()
                .take(if is_possible { 3 } else { 0 })
                .flatten()
                .take(60)
                .find(|&&other| restates(own, other))
                .map(|&other| (own, other))
        };
        if having.is_empty() { Vec::new() } else { open.iter().filter_map(original).collect() }
    }
}
