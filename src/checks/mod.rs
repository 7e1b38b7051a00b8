//! One module a checker. Each is a pure function from a draft and its evidence to items and findings.

pub mod coverage;
pub mod critic;

pub mod doi;
mod house;
mod links;
mod numbers;
mod parity;
mod quotes;
pub mod sources;
mod tiers;

use crate::config::{Checker, Config};
use crate::draft::Draft;
use crate::evidence::Evidence;
use crate::report::{Check, Finding, Item, Locator, Tally};

/// What a checker has to say, before its places are turned into lines and columns.
#[derive(Default)]
pub struct Outcome {
    pub items: Vec<Item>,
    pub findings: Vec<Finding>,
}

/// The critic is not run here, since it needs a model's reply: see [`critic::judge`].
pub fn run(checker: Checker, draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Outcome {
    let mut outcome = match checker {
        Checker::Quotes => quotes::check(draft, evidence),
        Checker::Numbers => numbers::check(draft, evidence, config),
        Checker::Coverage => coverage::check(draft, evidence, config),
        Checker::Doi => doi::check(draft, evidence),
        Checker::Links => links::check(draft, evidence, config),
        Checker::Tiers => tiers::check(draft, evidence, config),
        Checker::House => house::check(draft, config),
        Checker::Parity => {
            evidence.original.as_ref().map(|(original, _)| parity::check(original, draft)).unwrap_or_default()
        }
        Checker::Critic => Outcome::default(),
    };
    if checker.reads_sources() {
        outcome.findings.extend(sources::refused(draft, evidence));
    }
    outcome
}

impl Outcome {
    /// Its part of the report, and its findings.
    pub fn finish(mut self, checker: Checker, draft: &Draft, locator: &Locator<'_>) -> (Check, Vec<Finding>) {
        locator.items(&mut self.items);
        locator.findings(&mut self.findings);
        self.findings.iter_mut().for_each(|finding| finding.checker = Some(checker));
        let sections = if checker == Checker::Coverage { coverage::by_section(draft, &self.items) } else { Vec::new() };
        (
            Check { score: Tally::of(&self.items).score(), items: self.items, sections, ..Check::default() },
            self.findings,
        )
    }
}
