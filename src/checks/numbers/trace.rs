//! Traces one figure to a fact or to a place in a source.

use super::subject::{Fit, Subject};
use crate::evidence::facts::{Fact, Facts};
use crate::evidence::source::Source;
use crate::text::quantity::{Agreement, Bound, Dimension, Kind, Quantity};

/// How many places with the right value are weighed in one source.
const MOST_CANDIDATES: usize = 100;

pub struct Stated<'a> {
    pub quantity: &'a Quantity,
    pub bound: Bound,
    pub subject: Subject,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a Source,
    pub quantity: &'a Quantity,
    pub fit: Fit,
}

pub enum Trace<'a> {
    Found(Place<'a>),
    /// The source gives another value for this thing.
    Contradicted(Place<'a>),
    /// The value is there, but said of something else.
    Elsewhere(Place<'a>),
    Absent,
}

pub enum FactTrace<'a> {
    Found(&'a Fact),
    Contradicted(&'a Fact),
    Absent,
}

/// How much of a fact's wording a sentence must have to be about it, and to be held to its value.
const ABOUT_FACT: f32 = 0.4;
const SURELY_ABOUT_FACT: f32 = 0.7;

impl Stated<'_> {
    /// How unlikely it is that a source holds this value by chance: 41.8% rarely, 3 and 2019 often.
    fn is_telling(&self) -> bool {
        let quantity = self.quantity;
        // There are only a hundred whole percentages, so that unit tells nothing.
        let has_unit = quantity.unit.is_some_and(|unit| unit.dimension != Dimension::Percent);
        let digits = quantity.significant_digits() + u32::from(has_unit || quantity.value.abs() >= 1000.0);
        matches!(quantity.kind, Kind::Day { month: 1.., .. })
            || matches!(quantity.kind, Kind::Amount | Kind::Time) && digits >= 3
    }

    pub fn in_facts<'a>(&self, facts: &'a Facts, today: jiff::civil::Date) -> FactTrace<'a> {
        let agrees = |quantities: &[Quantity]| {
            quantities.iter().any(|known| self.quantity.agreement(self.bound, known).is_some())
        };
        let has_value =
            |fact: &Fact| agrees(&fact.quantities) || fact.wordings.iter().any(|wording| agrees(&wording.quantities));
        let share =
            |fact: &Fact| fact.wordings.iter().map(|wording| self.subject.share_of(wording)).fold(0.0, f32::max);
        let mut about: Vec<(f32, &Fact)> = facts
            .sharing(self.subject.keys().iter().map(|&(key, _)| key))
            .map(|fact| (share(fact), fact))
            .filter(|&(share, _)| share >= ABOUT_FACT)
            .collect();
        about.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.has_expired(today).cmp(&b.1.has_expired(today))));
        let rival = about.iter().find(|(share, fact)| {
            *share >= SURELY_ABOUT_FACT
                && !has_value(fact)
                && fact.quantities.iter().any(|known| self.quantity.is_comparable(known))
        });
        let holding = about.iter().filter(|(share, fact)| {
            has_value(fact) && rival.is_none_or(|(rival, _)| *share >= SURELY_ABOUT_FACT || share + 0.2 > *rival)
        });
        // Words are never compared across languages: there value and unit decide.
        let is_foreign =
            |fact: &&Fact| fact.wordings.iter().all(|wording| wording.lang != self.subject.lang) && has_value(fact);
        match (
            holding
                .min_by_key(|(_, fact)| fact.has_expired(today))
                .map(|(_, fact)| *fact)
                .or_else(|| facts.all.iter().find(is_foreign)),
            rival,
        ) {
            (Some(fact), _) => FactTrace::Found(fact),
            (None, Some((_, fact))) => FactTrace::Contradicted(fact),
            (None, None) => FactTrace::Absent,
        }
    }

    /// The places in a source whose value, unit and bound agree with the figure.
    pub fn candidates<'a>(&self, source: &'a Source) -> impl Iterator<Item = (&'a Quantity, Agreement)> {
        let agreeing =
            source.quantities().iter().filter_map(|known| Some((known, self.quantity.agreement(self.bound, known)?)));
        agreeing
            .filter(|(known, _)| self.bound == Bound::Exact || !self.bound.contradicts(known.bound(&source.text)))
            .take(MOST_CANDIDATES)
    }

    pub fn in_sources<'a>(&self, sources: &[&'a Source]) -> Trace<'a> {
        let mut best: Option<(Place<'a>, Agreement)> = None;
        let strength = |&(place, agreement): &(Place<'_>, Agreement)| {
            place.fit.close
                + if agreement == Agreement::Exact { 0.15 } else { 0.0 }
                + if place.fit.counts_the_same { 0.15 } else { 0.0 }
        };
        for &source in sources {
            for (quantity, agreement) in self.candidates(source) {
                if source.lang != self.subject.lang {
                    return Trace::Found(Place { source, quantity, fit: Fit::default() });
                }
                let candidate = (Place { source, quantity, fit: self.subject.fit(source, quantity.span) }, agreement);
                if agreement == Agreement::Exact && candidate.0.fit.close >= 0.6 {
                    return Trace::Found(candidate.0);
                }
                best = best.filter(|best| strength(best) >= strength(&candidate)).or(Some(candidate));
            }
        }
        let rival = self.rivals(sources).into_iter().next();
        let Some((place, agreement)) = best else {
            return rival.filter(|rival| rival.fit.close >= 0.4).map_or(Trace::Absent, Trace::Contradicted);
        };

        let is_pair = self.quantity.in_words && self.quantity.value == 2.0 && self.quantity.unit.is_none();
        match rival.filter(|rival| self.is_outdone(place, agreement, *rival)) {
            _ if self.subject.is_thin() || is_pair => Trace::Found(place),
            Some(rival) => Trace::Contradicted(rival),
            None if self.is_said_of_something_else(place, agreement) => Trace::Elsewhere(place),
            None => Trace::Found(place),
        }
    }

    /// Whether another value fits the subject so much better that the right value is there by chance.
    fn is_outdone(&self, own: Place<'_>, agreement: Agreement, rival: Place<'_>) -> bool {
        let is_other_end = self.quantity.partner.is_some()
            && rival.quantity.partner == self.quantity.partner
            && own.quantity.partner != self.quantity.partner;
        let (own, rival) = (own.fit, rival.fit);
        let is_poor = own.close < 0.3 || agreement == Agreement::Unitless && own.close + 0.2 < rival.close;
        rival.counts_the_same && rival.close > own.close && own.wide < 0.4
            || rival.close >= 0.6
                && (self.quantity.unit.is_some() && is_poor || is_other_end && rival.close > own.close)
    }

    /// The less telling a figure is, the more of its subject must stand by it.
    fn is_said_of_something_else(&self, Place { source, quantity, fit }: Place<'_>, agreement: Agreement) -> bool {
        let is_weak =
            !self.is_telling() || self.quantity.partner.is_some_and(|partner| quantity.partner != Some(partner));
        let is_foreign = || self.subject.is_foreign_to(source);
        !fit.counts_the_same
            && (fit.lacks_name && (fit.wide < 0.2 || is_foreign())
                || is_weak && (fit.wide < 0.05 || fit.close < 0.4 && is_foreign())
                || agreement == Agreement::Loose && fit.close < 0.3
                || fit.counts_another && fit.wide < 0.4 && (is_weak || agreement != Agreement::Exact))
    }

    /// Other values of the same kind in the passages that speak most of the subject, best first.
    pub fn rivals<'a>(&self, sources: &[&'a Source]) -> Vec<Place<'a>> {
        let is_rival = |known: &Quantity| {
            self.quantity.is_comparable(known) && self.quantity.agreement(self.bound, known).is_none()
        };
        let mut rivals: Vec<Place<'a>> = self
            .neighbours(sources)
            .filter(|(_, known)| is_rival(known))
            .map(|(source, quantity)| Place { source, quantity, fit: self.subject.fit(source, quantity.span) })
            .collect();
        let strength = |place: &Place<'_>| place.fit.close + if place.fit.has_the_symbol { 0.2 } else { 0.0 };
        rivals.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        rivals
    }

    /// The quantities in and around the passage of each source that speaks most of the subject.
    pub fn neighbours<'a>(&self, sources: &[&'a Source]) -> impl Iterator<Item = (&'a Source, &'a Quantity)> {
        sources.iter().filter(|source| source.lang == self.subject.lang).flat_map(|&source| {
            let (index, all) = (source.terms(), source.quantities());
            let best =
                index.windows(self.subject.keys(), 16).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, window)| window);
            let at = |term: usize, margin: isize| {
                all.partition_point(|known| {
                    known.span.start < (index.terms[term].start as usize).saturating_add_signed(margin)
                })
            };
            best.map_or(&all[..0], |window| &all[at(*window.start(), -150)..at(*window.end(), 150)])
                .iter()
                .take(40)
                .map(move |known| (source, known))
        })
    }
}
