//! The fact registry: figures and statements that the publisher vouches for.

mod formats;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::files;
use crate::text::quantity::{self, Kind, Quantity};
use crate::text::terms::terms;
use crate::text::{Digest, Lang};

#[derive(Debug)]
pub struct Fact {
    pub id: String,
    /// Empty for a fact with no figure.
    pub value: String,
    pub quantities: Vec<Quantity>,
    pub wordings: Vec<Wording>,
    /// The last day on which it holds.
    pub expires: Option<Date>,
}

/// What a fact is about, in one language.
#[derive(Debug)]
pub struct Wording {
    pub text: String,
    pub lang: Lang,
    pub quantities: Vec<Quantity>,
    /// The keys of its words.
    pub subject: FxHashSet<u32>,
}

#[derive(Debug, Default)]
pub struct Facts {
    pub all: Vec<Fact>,
    /// Changes when a fact does, and not with the files' layout.
    pub digest: String,
    by_term: FxHashMap<u32, Vec<usize>>,
}

impl Facts {
    pub fn load(paths: &[PathBuf]) -> Result<Facts> {
        let (mut facts, mut places, mut digest) = (Facts::default(), FxHashMap::default(), Digest::default());
        for path in paths {
            for (line, row) in formats::read(path).with_context(|| files::shown(path))? {
                let place = format!("{}: line {line}", files::shown(path));
                let fact = Fact::new(row).context(place.clone())?;
                if let Some(first) = places.insert(fact.id.clone(), place.clone()) {
                    bail!("{place}: the id `{}` is already used at {first}", fact.id);
                }
                digest =
                    digest.with(fact.describe()).with(fact.expires.map(|date| date.to_string()).unwrap_or_default());
                for &key in fact.wordings.iter().flat_map(|wording| &wording.subject) {
                    facts.by_term.entry(key).or_default().push(facts.all.len());
                }
                facts.all.push(fact);
            }
        }
        facts.digest = digest.finish();
        Ok(facts)
    }

    /// The facts whose wording has any of these terms, in the registry's order.
    pub fn sharing(&self, keys: impl Iterator<Item = u32>) -> impl Iterator<Item = &Fact> {
        let mut found: Vec<usize> = keys.filter_map(|key| self.by_term.get(&key)).flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|position| &self.all[position])
    }
}

impl Fact {
    fn new(row: formats::Row) -> Result<Fact> {
        let wording = |text: String| {
            let (lang, subject) = (
                Lang::of(&text),
                terms(&text).into_iter().filter(|term| !term.is_number(&text)).map(|term| term.key).collect(),
            );
            Wording { quantities: quantity::read(&text, lang), lang, subject, text }
        };
        let wordings: Vec<Wording> = row
            .about
            .into_iter()
            .map(|text| text.trim().to_owned())
            .filter(|text| !text.is_empty())
            .map(wording)
            .collect();
        let (id, value) = (row.id.trim().to_owned(), row.value.trim().to_owned());
        ensure!(!id.is_empty(), "a fact needs an `id`");
        ensure!(!wordings.is_empty(), "the fact `{id}` needs an `about` that says what it is a figure for");
        let lang = if value.chars().any(char::is_alphabetic) { Lang::of(&value) } else { wordings[0].lang };
        let quantities = quantity::read(&value, lang);
        let is_readable = quantities
            .iter()
            .any(|quantity| !matches!(quantity.kind, Kind::Name | Kind::Implied) && quantity.value.is_finite());
        ensure!(
            value.is_empty() || is_readable,
            "the value `{value}` of `{id}` holds no figure; for a fact without one, leave the value out"
        );
        let expires = Some(row.expires.trim()).filter(|date| !date.is_empty()).map(read_date).transpose()?;
        Ok(Fact { id, value, quantities, wordings, expires })
    }

    pub fn has_expired(&self, today: Date) -> bool {
        self.expires.is_some_and(|last_day| last_day < today)
    }

    pub fn name(&self) -> String {
        format!("fact:{}", self.id)
    }

    pub fn describe(&self) -> String {
        let about = self.wordings.iter().map(|wording| wording.text.as_str()).collect::<Vec<_>>().join(" / ");
        if self.value.is_empty() { about } else { format!("{about}: {}", self.value) }
    }
}

/// A date in any spelling that can mean only one day.
fn read_date(written: &str) -> Result<Date> {
    let parts: Vec<Option<u8>> = written.split(['/', '-', ' ']).take(2).map(|part| part.parse().ok()).collect();
    if let [Some(first @ 1..=12), Some(second @ 1..=12)] = parts[..] {
        ensure!(first == second, "`{written}` could be either of two days; write it as YYYY-MM-DD");
    }
    let day = quantity::read(written, Lang::En).into_iter().find_map(|quantity| match quantity.kind {
        Kind::Day { month, year } if year > 0 => Date::new(year as i16, month as i8, quantity.value as i8).ok(),
        _ => None,
    });
    day.with_context(|| format!("`{written}` is not a date; write it as YYYY-MM-DD"))
}
