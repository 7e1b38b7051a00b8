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

/// The first six letters of an English word, as one integer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stem(u64);

impl Stem {
    pub fn of(word: &str) -> Stem {
        Stem(word.bytes().take(6).fold(0, |stem, letter| stem << 8 | u64::from(letter)))
    }

    pub fn letters(self) -> String {
        self.0.to_be_bytes().into_iter().filter(|&letter| letter != 0).map(char::from).collect()
    }
}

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
        let body = text[..text.floor_char_boundary(64)]
            .find([':', '：'])
            .filter(|&colon| colon < 60 && colon + 12 < text.len())
            .map_or(0, |colon| text.ceil_char_boundary(colon + 1));
        let opening = text.len() - text[body..].trim_start().len();
        for (tag, span) in CUES.find_all(&lower) {
            cues[tag] = cues[tag]
                .saturating_add(u8::from(tag != Cue::Imperative as usize || span.start == 0 || span.start == opening));
        }
        let opens_name = |&(at, _): &(usize, u8)| {
            at > opening && !text[..at].ends_with(is_word_char) && !text[at..].starts_with("I ")
        };
        let is_capital = |&(at, byte): &(usize, u8)| {
            byte.is_ascii_uppercase()
                || matches!(byte, 0xC3 | 0xD0 | 0xE3)
                    && text[at..].starts_with(|c: char| c == '《' || c < 'Ԁ' && c.is_uppercase())
        };
        let names = text.bytes().enumerate().filter(is_capital).filter(opens_name).take(4).count();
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
        let (text, commas) = (self.text, self.text.bytes().filter(|&byte| byte == b',').count());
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
            ("<quotation>", text.contains('"') || text.contains('“')),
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

    /// Each distinct word's stem.
    pub fn stems(&self) -> Vec<Stem> {
        let mut stems = Vec::with_capacity(self.words + 8);
        stems.extend(Runs::new(&self.lower).filter(|run| !run.has_other).map(|run| Stem::of(run.span.of(&self.lower))));
        stems.sort_unstable();
        stems.dedup();
        stems
    }

    /// Its features other than its words, with their values. Words that are `rare` in general use make it specific.
    pub fn measures(&self, stems: usize, rare: usize) -> impl Iterator<Item = (&'static str, f32)> {
        let rarity = [("<rare-words>", (rare as f32).sqrt()), ("<rare-share>", rare as f32 / stems.max(1) as f32)];
        self.shape().map(|name| (name, 1.0)).chain(rarity)
    }
}
