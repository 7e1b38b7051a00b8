//! How much of a sentence a source holds. Shared words show that two texts are related, never that a claim is true.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::draft::{Draft, Sentence};
use crate::evidence::source::Source;
use crate::text::lexicon::claims::COMMON_WORDS;
use crate::text::terms::terms;
use crate::text::{Lang, Span};

/// Below this share, a source has nothing to do with a sentence.
const RELATED: f32 = 0.17;
/// From this share, it holds the sentence's substance.
pub const HELD: f32 = 0.6;

static COMMON: LazyLock<FxHashSet<u32>> =
    LazyLock::new(|| COMMON_WORDS.entries().flat_map(terms).map(|term| term.key).collect());

/// A sentence's distinct content words, weighed by how much they say.
pub struct Substance {
    pub keys: Vec<(u32, f32)>,
    total: f32,
    lang: Lang,
}

pub enum Relation {
    /// The two cannot be compared: the source is partial or in another language, or the sentence says too little.
    Unknown,
    Unrelated,
    /// The source has this share of the sentence, about this place.
    Related(f32, Span),
}

impl Substance {
    pub fn of(draft: &Draft, sentence: &Sentence) -> Self {
        let weigh = |term: &crate::text::terms::Term| {
            if COMMON.contains(&term.key) {
                0.25
            } else if term.is_number(&draft.prose.text) {
                0.6
            } else {
                1.0
            }
        };
        let mut keys: Vec<(u32, f32)> =
            draft.terms_in(sentence.prose).iter().take(200).map(|term| (term.key, weigh(term))).collect();
        keys.sort_unstable_by_key(|&(key, _)| key);
        keys.dedup_by_key(|(key, _)| *key);
        Self { total: keys.iter().map(|(_, weight)| weight).sum(), keys, lang: Lang::of(draft.sentence_text(sentence)) }
    }

    pub fn relation(&self, source: &Source) -> Relation {
        if source.lang != self.lang || self.total < 1.5 {
            return Relation::Unknown;
        }
        // About a hundred words.
        let (index, width) = (source.terms(), if self.lang == Lang::Zh { 130 } else { 60 });
        let best = index
            .windows(&self.keys, width)
            .min_by(|a, b| b.0.total_cmp(&a.0).then((a.1.end() - a.1.start()).cmp(&(b.1.end() - b.1.start()))));
        let (weight, window) = best.unwrap_or((0.0, 0..=0));
        let span = || {
            // The sentence where the shared words lie thickest.
            let inside = &index.terms[window.clone()];
            let is_shared =
                |term: &&crate::text::terms::Term| self.keys.binary_search_by_key(&term.key, |&(key, _)| key).is_ok();
            let shared: Vec<usize> = inside.iter().filter(is_shared).map(|term| term.start as usize).collect();
            let thickest = shared
                .windows(shared.len().min(4))
                .min_by_key(|run| run[run.len() - 1] - run[0])
                .map_or(0, |run| run[run.len() / 2]);
            Span::new(thickest, thickest)
        };
        match weight / self.total {
            share @ RELATED.. => Relation::Related(share, span()),
            _ if source.partial.is_some() || self.total < 3.0 => Relation::Unknown,
            _ => Relation::Unrelated,
        }
    }

    /// The share of this sentence that another has.
    pub fn share_in(&self, other: &Substance) -> f32 {
        let shared = self.keys.iter().filter(|(key, _)| other.keys.binary_search_by_key(key, |&(key, _)| key).is_ok());
        shared.map(|(_, weight)| weight).sum::<f32>() / self.total.max(1.5)
    }
}
