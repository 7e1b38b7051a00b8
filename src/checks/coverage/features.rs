//! What the claim model sees of a sentence. The trainer and the checker share this, so they cannot drift apart.

use std::sync::LazyLock;

use crate::text::lang::{is_word_char, lowercase, word_count};
use crate::text::lexicon::Phrases;
use crate::text::lexicon::claims::*;
use crate::text::scan::Runs;

#[derive(Clone, Copy)]
pub enum Cue {
    Research,
    Attribution,
    Signpost,
    Advice,
    Opinion,
    Hedge,
    Evaluation,
    Event,
    Definition,
    /// The sentence opens with a command.
    Imperative,
}

const CUE_NAMES: [&str; 10] = [
    "<research>",
    "<attribution>",
    "<signpost>",
    "<advice>",
    "<opinion>",
    "<hedge>",
    "<evaluation>",
    "<event>",
    "<definition>",
    "<imperative>",
];

static CUES: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::of_lists(&[
        &RESEARCH,
        &ATTRIBUTIONS,
        &SIGNPOSTS,
        &ADVICE,
        &OPINIONS,
        &HEDGES,
        &EVALUATIONS,
        &EVENTS,
        &DEFINITIONS,
        &IMPERATIVES,
    ])
});

pub struct Features<'a> {
    pub text: &'a str,
    pub lower: String,
    pub words: usize,
    /// Capitalised words inside the sentence. In Chinese: words in Latin letters, and titles in 《》.
    pub names: usize,
    cues: [u8; 10],
}

impl<'a> Features<'a> {
    pub fn of(text: &'a str) -> Self {
        let text = &text[..text.floor_char_boundary(2000)];
        let (lower, mut cues) = (lowercase(text), [0u8; 10]);
        // A list item's label, as in "Cost: …", is in title case and names nobody.
        let body = text
            .find([':', '：'])
            .filter(|&colon| colon < 60 && colon + 12 < text.len())
            .map_or(0, |colon| text.ceil_char_boundary(colon + 1));
        let opening = text.len() - text[body..].trim_start().len();
        for (tag, span) in CUES.find_all(&lower) {
            cues[tag] = cues[tag]
                .saturating_add(u8::from(tag != Cue::Imperative as usize || span.start == 0 || span.start == opening));
        }
        let opens_name = |&(at, _): &(usize, &str)| {
            at > opening && !text[..at].ends_with(is_word_char) && !text[at..].starts_with("I ")
        };
        let names = text.match_indices(|c: char| c < 'Ԁ' && c.is_uppercase() || c == '《').filter(opens_name).count();
        Self { text, words: word_count(text), names, lower, cues }
    }

    pub fn count(&self, cue: Cue) -> u8 {
        self.cues[cue as usize]
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.count(cue) > 0
    }

    /// What it has of shape and cues, named in angle brackets.
    fn shape(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (text, commas) = (self.text, self.text.matches(',').count());
        let shape = [
            ("<bias>", true),
            ("<digit>", text.bytes().any(|byte| byte.is_ascii_digit())),
            ("<name>", self.names >= 1),
            ("<two-names>", self.names >= 2),
            ("<four-names>", self.names >= 4),
            ("<under-8-words>", self.words < 8),
            ("<under-14-words>", self.words < 14),
            ("<over-22-words>", self.words > 22),
            ("<over-32-words>", self.words > 32),
            ("<comma>", commas >= 1),
            ("<three-commas>", commas >= 3),
            ("<brackets>", text.contains('(')),
            ("<quotation>", text.contains(['"', '“'])),
            ("<label>", text.contains(": ")),
            ("<ends-with-colon>", text.ends_with(':')),
            ("<no-full-stop>", !text.ends_with(['.', '"', '”', ':'])),
            ("<exclamation>", text.ends_with('!')),
            ("<past-tense>", self.lower.contains("ed ")),
            ("<opens-with-ing>", self.lower.split(' ').next().is_some_and(|first| first.ends_with("ing"))),
            (
                "<opens-with-pointer>",
                ["this ", "these ", "that", "there ", "here "].iter().any(|word| self.lower.starts_with(word)),
            ),
        ];
        let cues = CUE_NAMES.into_iter().zip(self.cues.map(|count| count > 0));
        shape.into_iter().chain(cues).filter_map(|(name, has)| has.then_some(name))
    }

    /// The first six letters of each distinct word.
    pub fn stems(&self) -> Vec<&str> {
        let words = Runs::new(&self.lower).filter(|run| !run.has_other);
        let mut stems: Vec<&str> =
            words.map(|run| &self.lower[run.span.start..run.span.end.min(run.span.start + 6)]).collect();
        stems.sort_unstable_by_key(|stem| stem.bytes().fold(0u64, |key, byte| key << 8 | u64::from(byte)));
        stems.dedup();
        stems
    }

    /// Its features other than its words, with their values. Words that are `rare` in general use make it specific.
    pub fn measures(&self, stems: usize, rare: usize) -> impl Iterator<Item = (&'static str, f32)> {
        let rarity = [("<rare-words>", (rare as f32).sqrt()), ("<rare-share>", rare as f32 / stems.max(1) as f32)];
        self.shape().map(|name| (name, 1.0)).chain(rarity)
    }
}
