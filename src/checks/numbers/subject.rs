//! What a figure is said of, and how well a place in a source speaks of the same thing.

use crate::draft::{BlockKind, CELL_BREAK, Draft, Figure};
use crate::evidence::facts::Wording;
use crate::evidence::source::Source;
use crate::text::terms::{Term, terms};
use crate::text::{Lang, Span};

/// How many terms on each side of a number can bear on it.
const REACH: usize = 30;

/// The words around a figure, weighed by their nearness to it.
pub struct Subject {
    keys: Vec<(u32, f32)>,
    total: f32,
    /// The word that it counts, as in "18 points".
    counted: Option<u32>,
    pub lang: Lang,
}

/// From 0 to 1: the share of a subject that stands near a number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// In its own sentence, weighed by nearness.
    pub close: f32,
    /// Anywhere about it.
    pub wide: f32,
    pub counts_the_same: bool,
}

fn nearness(distance: usize, lang: Lang) -> f32 {
    // Chinese has a term for every character.
    1.0 / (1.0 + distance as f32 * if lang == Lang::Zh { 0.1 } else { 0.2 })
}

/// The term that directly follows a number.
fn counted(after: Option<&Term>, number: Span, text: &str) -> Option<u32> {
    after
        .filter(|term| {
            text[number.end..term.start as usize].len() <= 1 && !text[number.end..].starts_with([',', '.', '\n', '\t'])
        })
        .map(|term| term.key)
}

impl Subject {
    pub fn of(draft: &Draft, figure: &Figure) -> Subject {
        let (sentence, own, text) =
            (&draft.sentences[figure.sentence], figure.quantity.span, draft.prose.text.as_str());
        let lang = Lang::of(
            &text[text.floor_char_boundary(own.start.saturating_sub(200)).max(sentence.prose.start)
                ..text.floor_char_boundary(own.end + 200).min(sentence.prose.end)],
        );
        let (before, after) = (
            draft.terms_in(Span::new(sentence.prose.start, own.start)),
            draft.terms_in(Span::new(own.end, sentence.prose.end.max(own.end))),
        );
        let mut subject = Subject {
            keys: Vec::with_capacity(24),
            total: 0.0,
            counted: counted(after.first(), own, text),
            lang: if before.len() + after.len() < 2 { draft.lang } else { lang },
        };
        for (distance, term) in before.iter().rev().take(REACH).enumerate().chain(after.iter().take(REACH).enumerate())
        {
            subject.add(term.key, nearness(distance, lang) * if term.is_number(text) { 0.5 } else { 1.0 });
        }
        let block = &draft.blocks[sentence.block];
        if block.kind == BlockKind::Row {
            let row_heading = sentence
                .prose
                .of(text)
                .split(CELL_BREAK)
                .next()
                .filter(|cell| Span::locate(cell, text).end <= own.start);
            for heading in row_heading.into_iter().chain(draft.column_heading(own.start)) {
                terms(heading).iter().take(REACH).for_each(|term| subject.add(term.key, 1.0));
            }
        }
        subject
    }

    fn add(&mut self, key: u32, weight: f32) {
        match self.keys.iter_mut().find(|(known, _)| *known == key) {
            Some((_, known)) => self.total += weight.max(*known) - std::mem::replace(known, weight.max(*known)),
            None => {
                self.keys.push((key, weight));
                self.total += weight;
            }
        }
    }

    pub fn keys(&self) -> &[(u32, f32)] {
        &self.keys
    }

    /// Too few words to say what the figure is about.
    pub fn is_thin(&self) -> bool {
        self.total < 1.5
    }

    pub fn fit(&self, source: &Source, number: Span) -> Fit {
        let (index, sentence) = (source.terms(), source.sentence_around(number, 400));
        let (before, after) =
            (&index.terms[..index.position_at(number.start)], &index.terms[index.position_at(number.end)..]);
        let mut best = [0.0f32; 128];
        for (distance, term) in before.iter().rev().take(REACH).enumerate().chain(after.iter().take(REACH).enumerate())
        {
            if let Some(slot) = self.keys.iter().position(|&(key, _)| key == term.key).and_then(|at| best.get_mut(at)) {
                let is_inside = (sentence.start..sentence.end).contains(&(term.start as usize));
                *slot = slot.max(if is_inside { 0.5 + 0.5 * nearness(distance, self.lang) } else { 0.25 });
            }
        }
        let share = |weigh: fn(f32) -> f32| {
            self.keys.iter().zip(best).map(|(&(_, weight), found)| weight * weigh(found)).sum::<f32>()
                / self.total.max(0.1)
        };
        let counts_the_same = self.counted.is_some_and(|key| after.iter().take(3).any(|term| term.key == key));
        Fit { close: share(|found| found), wide: share(|found| found.ceil()), counts_the_same }
    }

    /// The share of a fact's wording that the subject has.
    pub fn share_of(&self, wording: &Wording) -> f32 {
        let shared = self.keys.iter().filter(|(key, _)| wording.subject.contains(key));
        let (count, weight) = shared.fold((0.0f32, 0.0), |(count, total), (_, weight)| (count + 1.0, total + weight));
        (count / wording.subject.len().max(1) as f32).max(weight / self.total.max(0.1) * count.min(2.0) / 2.0)
    }

    /// The share of the thinner of two subjects that both have.
    pub fn overlap(&self, other: &Subject) -> f32 {
        let shared = self.keys.iter().filter_map(|(key, weight)| {
            other.keys.iter().find(|(known, _)| known == key).map(|(_, known)| weight.min(*known))
        });
        shared.sum::<f32>() / self.total.min(other.total).max(0.1)
    }
}
