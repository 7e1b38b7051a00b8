//! Every figure must be in the fact registry or in a source in its scope.

mod derive;
mod restate;
mod subject;
mod trace;

use super::{Outcome, sources};
use crate::config::Config;
use crate::draft::{Draft, Figure};
use crate::evidence::Evidence;
use crate::evidence::facts::Fact;
use crate::evidence::source::Source;
use crate::report::{Excerpt, Finding, Item, Rule, Status};
use crate::text::quantity::{self, Dimension};
use crate::text::{Span, excerpt};
use subject::Subject;
pub use trace::{FactTrace, Stated};
use trace::{Place, Trace};

type Judged = (Item, Option<Finding>);

pub fn check(draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Outcome {
    let mut judged: Vec<Judged> = Vec::with_capacity(draft.figures.len());
    for figures in draft.figures.chunk_by(|a, b| a.sentence == b.sentence) {
        let scope = draft.scope(&draft.sentences[figures[0].sentence]);
        let texts: Vec<&Source> = scope.iter().filter_map(|&source| evidence.text(source)).collect();
        let judge = Judge { draft, evidence, config, scope: &scope, texts: &texts };
        for figure in figures {
            judged.push(judge.figure(figure));
        }
    }
    restate::allow_conversions(draft, &mut judged);
    restate::allow_restatements(draft, &mut judged);
    join_findings(draft, &mut judged);
    let (items, findings): (Vec<Item>, Vec<Option<Finding>>) = judged.into_iter().unzip();
    Outcome { items, findings: findings.into_iter().flatten().chain(unchecked_blocks(draft)).collect() }
}

/// The two ends of a range, and the parts of a date, share one finding when they fail alike.
fn join_findings(draft: &Draft, judged: &mut [Judged]) {
    for (index, pair) in draft.figures.windows(2).enumerate().rev() {
        let (first, second) = (&pair[0].quantity, &pair[1].quantity);
        let are_one = first.partner == Some(second.value)
            || first.is_date() && second.is_date() && second.span.start <= first.span.end + 2;
        if let [(_, Some(kept)), (_, later)] = &mut judged[index..=index + 1]
            && let Some(joined) = later.take_if(|later| {
                are_one && later.rule == kept.rule && later.replacement.is_none() && later.help == kept.help
            })
        {
            let text = &draft.prose.text;
            if kept.rule == Rule::NumberNotFound {
                kept.message =
                    kept.message.replacen(first.span.of(text), first.span.to(second.span).of(text), 1).into();
            }
            kept.span.end = joined.span.end;
        }
    }
}

pub fn stated<'a>(draft: &Draft, figure: &'a Figure) -> Stated<'a> {
    Stated {
        quantity: &figure.quantity,
        bound: figure.quantity.bound(&draft.prose.text),
        subject: Subject::of(draft, figure),
    }
}

struct Judge<'a> {
    draft: &'a Draft,
    evidence: &'a Evidence<'a>,
    config: &'a Config,
    scope: &'a [usize],
    texts: &'a [&'a Source],
}

fn of_place(place: &Place<'_>) -> Excerpt {
    sources::passage(place.source, place.source.sentence_around(place.quantity.span, 100))
}

fn of_fact(fact: &Fact) -> Excerpt {
    Excerpt::new(fact.name(), fact.describe())
}

impl Judge<'_> {
    fn figure(&self, figure: &Figure) -> Judged {
        let span = self.draft.prose.to_file(figure.quantity.span);
        let value = figure.quantity.value.is_finite().then(|| figure.quantity.decimal());
        let item = |status| Item { value, unit: figure.quantity.unit_symbol(), ..Item::new(status, span) };
        match figure.exempt.map_or_else(|| self.trace(figure, span).map(Ok), |reason| Ok(Err(reason))) {
            Ok(Ok(shown)) => {
                (Item { source: Some(shown.source.clone()), evidence: vec![shown], ..item(Status::Ok) }, None)
            }
            Ok(Err(reason)) => (item(Status::Skipped).because(reason), None),
            Err(finding) => (
                item(if finding.rule == Rule::SourceUnavailable { Status::Unverified } else { Status::Failed }),
                Some(*finding),
            ),
        }
    }

    fn trace(&self, figure: &Figure, span: Span) -> Result<Excerpt, Box<Finding>> {
        let has_evidence = !self.texts.is_empty() || !self.evidence.facts.all.is_empty();
        let stated = has_evidence.then(|| stated(self.draft, figure));
        let in_facts =
            stated.as_ref().map_or(FactTrace::Absent, |stated| stated.in_facts(self.evidence.facts, self.config.today));
        if let FactTrace::Found(fact) = in_facts
            && !fact.has_expired(self.config.today)
        {
            return Ok(of_fact(fact));
        }
        let in_sources = stated.as_ref().map_or(Trace::Absent, |stated| stated.in_sources(self.texts));
        let written = excerpt(figure.quantity.span.of(&self.draft.prose.text), 40);
        let finding = match (in_facts, in_sources, sources::lacking(&self.evidence.texts, self.scope)) {
            (_, Trace::Found(place), _) => return Ok(of_place(&place)),
            (FactTrace::Found(fact), ..) => {
                let message =
                    format!("the fact `{}` behind {written} expired on {}", fact.id, fact.expires.unwrap_or_default());
                Finding::new(Rule::FactExpired, span, message)
                    .help("check the figure, then renew `expires` in the registry")
                    .showing([of_fact(fact)])
            }
            (_, _, Some(source)) => sources::unavailable(self.draft, self.evidence, source, span),
            (FactTrace::Contradicted(fact), ..) => {
                mismatch(span, &written, "registry", &fact.value).showing([of_fact(fact)])
            }
            (_, missed, None) => self.miss(span, &written, stated.as_ref(), missed),
        };
        Err(Box::new(finding))
    }

    fn miss(&self, span: Span, written: &str, stated: Option<&Stated<'_>>, trace: Trace<'_>) -> Finding {
        let not_found = |message: String| Finding::new(Rule::NumberNotFound, span, message);
        let Some(stated) = stated.filter(|_| !self.texts.is_empty()) else {
            return not_found(format!("{written} has no source and is not in the fact registry"))
                .help("cite its source, add it to the registry, or take it out");
        };
        let help = "use the source's figure, cite the source that has this one, or add it to the registry";
        let finding = match (derive::derivation(stated, self.texts), trace) {
            (Some(way), _) => not_found(format!("{written} is not in the source"))
                .help(format!("it could be {way}; if it is your own calculation, add it to the fact registry")),
            (_, Trace::Contradicted(rival)) => {
                mismatch(span, written, "source", &excerpt(rival.quantity.span.of(&rival.source.text), 40))
                    .showing([of_place(&rival)])
            }
            (_, Trace::Elsewhere(place)) => not_found(format!("the source has {written} only for something else"))
                .help(help)
                .showing([of_place(&place)]),
            _ => not_found(format!("{written} is not in the source")).help(help),
        };
        let nearest = || {
            stated
                .rivals(self.texts)
                .into_iter()
                .take(1)
                .filter(|rival| rival.fit.close >= 0.15)
                .map(|rival| of_place(&rival))
                .collect()
        };
        let nearest: Vec<Excerpt> = if finding.evidence.is_empty() { nearest() } else { Vec::new() };
        Finding { fetched: sources::fetched(self.draft, self.evidence, self.scope), ..finding.showing(nearest) }
    }
}

fn mismatch(span: Span, written: &str, whose: &str, value: &str) -> Finding {
    let finding = Finding::new(Rule::NumberMismatch, span, format!("the {whose} says {value}, not {written}"));
    Finding {
        replacement: Some(value.to_owned()),
        ..finding.help(format!("write {value}, or cite the source that has {written}"))
    }
}

/// A fence with no language may be prose that slips past every checker.
fn unchecked_blocks(draft: &Draft) -> impl Iterator<Item = Finding> {
    let holds_claims = |fence: &&Span| {
        let text = fence.of(&draft.text);
        let is_figure = |found: &quantity::Quantity| {
            found.unit.is_some_and(|unit| {
                unit.dimension == Dimension::Percent
                    || matches!(unit.dimension, Dimension::Money(_)) && found.value >= 10.0
            })
        };
        let is_marker = |(at, _): (usize, &str)| {
            text[at + 2..]
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .strip_prefix(']')
                .is_some_and(|_| !text[at + 2..].starts_with(']'))
        };
        quantity::read(text, draft.lang).iter().any(is_figure)
            || text.match_indices(" [").chain(text.match_indices("[^")).any(is_marker)
    };
    draft.plain_fences.iter().filter(holds_claims).map(|fence| {
        let first_line = Span::locate(
            fence.of(&draft.text).lines().find(|line| !line.trim().is_empty()).unwrap_or(fence.of(&draft.text)),
            &draft.text,
        );
        Finding::new(Rule::UncheckedBlock, first_line, "this code fence holds figures or citations, and is not checked")
            .help("if it is prose or a table, take it out of the fence; if it is code, name its language")
    })
}
