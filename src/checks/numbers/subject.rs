//! What a figure is said of, and how well a place in a source speaks of the same thing.

use crate::draft::{BlockKind, CELL_BREAK, Draft, Figure};
use crate::evidence::facts::Wording;
use crate::evidence::source::Source;
use crate::text::lang::is_han;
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
    /// The symbol that it is the value of, as in "p = 0.03".
    symbol: Option<u32>,
    /// The name nearest to it.
    name: Option<u32>,
    pub lang: Lang,
}

/// How well the words about a number in a source fit a subject. Shares are from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// The share of the subject in the number's own sentence, weighed by nearness; beyond that a word counts a quarter.
    pub close: f32,
    /// The share that stands anywhere about the number.
    pub wide: f32,
    pub counts_the_same: bool,
    pub has_the_symbol: bool,
    /// It counts something, and the subject's own noun is nowhere in its sentence.
    pub counts_another: bool,
    /// The subject's name is not in its sentence.
    pub lacks_name: bool,
}

fn nearness(distance: usize, lang: Lang) -> f32 {
    // Chinese has a term for every character.
    1.0 / (1.0 + distance as f32 * if lang == Lang::Zh { 0.1 } else { 0.2 })
}

/// The term that directly follows a number, or in Chinese its measure word.
fn counted(after: Option<&Term>, number: Span, text: &str) -> Option<u32> {
    let measure_word = text[number.end..]
        .trim_start_matches([' ', '多', '余'])
        .chars()
        .next()
        .filter(|&c| is_han(c))
        .map(|c| u32::from(if "名位".contains(c) { '人' } else { c }));
    measure_word.or(after
        .filter(|term| matches!(&text[number.end..term.start as usize], " " | "-") && !term.is_number(text))
        .map(|term| term.key))
}

fn symbol(before: &[Term], number: Span, text: &str) -> Option<u32> {
    before.last().filter(|_| text[..number.start].trim_end().ends_with(['=', '<', '>', '≤', '≥'])).map(|term| term.key)
}

/// The terms on both sides of a number, each with its distance from it.
fn outward<'a>(before: &'a [Term], after: &'a [Term], reach: usize) -> impl Iterator<Item = (usize, &'a Term)> {
    before.iter().rev().take(reach).enumerate().chain(after.iter().take(reach).enumerate())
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
        let is_name = |term: &Term| {
            term.start as usize > sentence.prose.start && text[term.start as usize..].starts_with(char::is_uppercase)
        };
        let name = outward(before, after, 4)
            .filter(|(_, term)| is_name(term))
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, term)| term.key);
        let own_lang = if before.len() + after.len() < 2 { draft.lang } else { lang };
        let mut subject = Subject {
            keys: Vec::with_capacity(24),
            total: 0.0,
            counted: counted(after.first(), own, text),
            symbol: symbol(before, own, text),
            name,
            lang: own_lang,
        };
        for (distance, term) in outward(before, after, REACH) {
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
        for (distance, term) in outward(before, after, REACH) {
            if let Some(slot) = self.keys.iter().position(|&(key, _)| key == term.key).and_then(|at| best.get_mut(at)) {
                let is_inside = (sentence.start..sentence.end).contains(&(term.start as usize));
                *slot = slot.max(if is_inside { 0.5 + 0.5 * nearness(distance, self.lang) } else { 0.25 });
            }
        }
        let share = |weigh: fn(f32) -> f32| {
            self.keys.iter().zip(best).map(|(&(_, weight), found)| weight * weigh(found)).sum::<f32>()
                / self.total.max(0.1)
        };
        let counts_the_same = self.counted.is_some_and(|key| match self.lang {
            Lang::Zh => counted(None, number, &source.text) == Some(key),
            _ => after.iter().take(3).any(|term| term.key == key),
        });
        let is_in_sentence = |key: u32| self.keys.iter().zip(best).any(|(&(own, _), found)| own == key && found > 0.3);
        let counts_another = !counts_the_same
            && self.counted.is_some_and(|key| !is_in_sentence(key))
            && counted(after.first(), number, &source.text).is_some();
        let lacks_name = self.name.is_some_and(|key| !is_in_sentence(key));
        let has_the_symbol = self.symbol.is_some() && self.symbol == symbol(before, number, &source.text);
        Fit {
            close: share(|found| found),
            wide: share(f32::ceil),
            counts_the_same,
            has_the_symbol,
            counts_another,
            lacks_name,
        }
    }

    /// Whether most of the subject is nowhere in a source.
    pub fn is_foreign_to(&self, source: &Source) -> bool {
        let absent = self.keys.iter().filter(|(key, _)| source.terms().positions(*key).next().is_none());
        absent.map(|(_, weight)| weight).sum::<f32>() * 2.0 > self.total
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
