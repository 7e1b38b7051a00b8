//! Every quotation must stand, word for word, in a source in its scope.

mod gaps;
mod intent;
mod nearest;
mod negation;
mod seek;
mod walk;

use super::{Outcome, parity, sources};
use crate::draft::{Draft, Quotation};
use crate::evidence::Evidence;
use crate::evidence::source::{Held, Source};
use crate::report::{Excerpt, Finding, Item, Rule, Status};
use crate::text::lang::word_count;
use crate::text::{Lang, Span, excerpt};
use gaps::Fit;
use intent::Intent;
pub use negation::is_negated;
pub use seek::{Quote, Seeker};

/// Below this many words, a span that nobody is said to have spoken is a term.
const TERM_WORDS: usize = 4;
/// From this many words, a cited span is a quotation even so.
const SENTENCE_WORDS: usize = 7;

pub fn check(draft: &Draft, evidence: &Evidence<'_>) -> Outcome {
    let quotes = quotes_of(draft);
    let originals = evidence.original.as_ref().map(|(original, texts)| {
        let evidence =
            Evidence { facts: evidence.facts, texts: texts.clone(), records: Default::default(), original: None };
        (original, check(original, &evidence).items)
    });
    let has_text = evidence.texts.iter().any(|held| matches!(held, Held::Text(_)));
    let judge = Judge {
        draft,
        evidence,
        quotes: &quotes,
        seeker: Seeker::new(if has_text { &quotes } else { &[] }),
        originals,
    };
    let mut outcome = Outcome::default();
    let excerpts = (draft.quotations.len()..quotes.len()).map(|index| judge.excerpt(index));
    for (item, finding) in (0..draft.quotations.len()).map(|index| judge.quotation(index)).chain(excerpts) {
        outcome.items.push(item);
        outcome.findings.extend(finding);
    }
    outcome
}

/// The draft's quotations, and then its bundles' excerpts.
pub fn quotes_of(draft: &Draft) -> Vec<Quote> {
    let own = draft.quotations.iter().map(|quotation| Quote {
        text: draft.words_at(quotation.prose),
        lead_in: intent::lead_in(draft, quotation).to_owned(),
    });
    own.chain(draft.excerpts.iter().map(|excerpt| Quote { text: excerpt.text.clone(), lead_in: String::new() }))
        .collect()
}

/// The sources that any sentence of a quotation rests on. A citation often follows its last.
pub fn scope_of(draft: &Draft, quotation: &Quotation) -> Vec<usize> {
    let sentences =
        &draft.sentences[draft.sentence_at(quotation.prose.start)..=draft.sentence_at(quotation.prose.end - 1)];
    let cited: Vec<_> = sentences.iter().filter(|sentence| draft.references_of(sentence).next().is_some()).collect();
    let resting = if cited.is_empty() { vec![&sentences[0]] } else { cited };
    crate::draft::distinct(resting.into_iter().flat_map(|sentence| draft.scope(sentence)))
}

struct Judge<'a> {
    draft: &'a Draft,
    evidence: &'a Evidence<'a>,
    quotes: &'a [Quote],
    seeker: Seeker<'a>,
    /// For a translation: the original, and the items of its quotations.
    originals: Option<(&'a Draft, Vec<Item>)>,
}

type Judgement = (Item, Option<Finding>);

fn judgement(status: Status, finding: Finding) -> Judgement {
    (
        Item {
            evidence: finding.evidence.clone(),
            ..Item::new(status, finding.span.bytes()).because(finding.message.clone())
        },
        Some(finding),
    )
}

impl Judge<'_> {
    /// The judgement on a quote that a source in scope holds.
    fn found(&self, index: usize, scope: &[usize], span: Span) -> Option<Judgement> {
        let texts = || scope.iter().filter_map(|&source| self.evidence.text(source));
        let rank = |(_, found): &(&Source, seek::Found)| (found.misleads.is_some(), found.fit);
        let whole = texts().filter_map(|source| Some((source, self.seeker.find(index, source)?))).min_by_key(rank);
        let (source, found) =
            whole.or_else(|| texts().find_map(|source| Some((source, self.seeker.find_broken(index, source)?))))?;
        let shown = sources::passage(source, source.sentence_around(found.span, 100));
        if let Some(how) = found.misleads {
            let finding =
                Finding::new(Rule::QuoteMisleading, span, format!("this quote turns its source round: {how}"));
            return Some(judgement(
                Status::Failed,
                finding.help("keep the negation, inside the marks or in your own words").showing([shown]),
            ));
        }
        let warning =
            (found.fit == Fit::Punctuation && word_count(&self.quotes[index].text) >= TERM_WORDS).then(|| {
                let exact = excerpt(found.span.of(&source.text), 1200);
                let finding = Finding::new(
                    Rule::QuotePunctuation,
                    span,
                    "the words are the source's, but the punctuation or case is not",
                );
                finding.help(format!("the source has “{exact}”")).showing([shown.clone()])
            });
        Some((
            Item { source: Some(source.name.clone()), evidence: vec![shown], ..Item::new(Status::Ok, span) },
            warning,
        ))
    }

    fn quotation(&self, index: usize) -> Judgement {
        let (draft, quotation, text) = (self.draft, &self.draft.quotations[index], self.quotes[index].text.as_str());
        let (span, scope) = (draft.prose.to_file(quotation.prose), scope_of(draft, quotation));
        if let Some(judgement) = self.found(index, &scope, span) {
            return judgement;
        }
        let (words, intent) = (word_count(text), intent::of(draft, quotation));
        let is_attributed = intent == Intent::Attributed && words >= 2;
        let is_cited = scope.iter().any(|source| !draft.given().contains(source));
        let is_long = words >= SENTENCE_WORDS
            && intent != Intent::Mention
            && if quotation.is_block { is_cited } else { !scope.is_empty() };
        let near = (words >= 3 || is_attributed).then(|| self.nearest(text, &scope)).flatten();
        let skipped = |reason| (Item::new(Status::Skipped, span).because(reason), None);
        if words < TERM_WORDS && (!is_attributed || scope.is_empty()) && near.is_none() {
            return skipped("a term or a title");
        }
        if quotation.is_block && !is_attributed && !is_cited && near.is_none() {
            return skipped("a block quote with no speaker or citation");
        }
        if let Some(judgement) =
            self.originals.as_ref().and_then(|(original, items)| self.translated(index, span, original, items))
        {
            return judgement;
        }
        let is_quotation = is_attributed || is_long || near.is_some();
        if let Some(source) =
            sources::lacking(&self.evidence.texts, &scope).filter(|_| is_quotation || intent != Intent::Mention)
        {
            return judgement(Status::Unverified, sources::unavailable(draft, self.evidence, source, span));
        }
        let others = (0..draft.sources.len())
            .filter(|source| !scope.contains(source))
            .filter_map(|source| self.evidence.text(source));
        if let Some((source, found)) = others
            .filter(|_| is_quotation || !scope.is_empty())
            .find_map(|source| Some((source, self.seeker.find(index, source)?)))
        {
            let finding = Finding::new(
                Rule::QuoteWrongSource,
                span,
                format!("these words are in {}, which is not cited here", source.name),
            );
            return judgement(
                Status::Failed,
                finding
                    .help("cite that source for this quote")
                    .showing([sources::passage(source, source.sentence_around(found.span, 100))]),
            );
        }
        if !is_quotation {
            let finding = Finding::new(Rule::QuoteUnmatched, span, "these words in quotation marks are in no source");
            return judgement(
                Status::Skipped,
                finding.help("if they are someone's words, cite the source; a title or an example needs nothing"),
            );
        }
        let in_hand = || scope.iter().filter_map(|&source| self.evidence.text(source));
        if in_hand().next().is_none() {
            let finding = Finding::new(Rule::QuoteNoSource, span, "this quote has no source to be checked against");
            return judgement(Status::Failed, finding.help("cite where it was said or written, or link a transcript"));
        }
        if let Some(source) = in_hand().find(|source| near.is_none() && source.lang != Lang::of(text)) {
            let finding = Finding::new(
                Rule::QuoteTranslated,
                span,
                format!("this quote is not in the language of {}", source.name),
            );
            return judgement(
                Status::Unverified,
                finding
                    .help("have an editor compare it and override this, or paraphrase it without quotation marks")
                    .about(&source.name),
            );
        }
        let finding = Finding::new(Rule::QuoteNotFound, span, "these words are not in the source");
        judgement(
            Status::Failed,
            Finding { fetched: sources::fetched(draft, self.evidence, &scope), ..with_nearest(finding, near) },
        )
    }

    fn nearest(&self, text: &str, scope: &[usize]) -> Option<Excerpt> {
        let found = scope
            .iter()
            .filter_map(|&source| self.evidence.text(source))
            .filter_map(|source| Some((source, nearest::find(text, source)?)));
        let least = if word_count(text) < SENTENCE_WORDS { 0.59 } else { 0.45 };
        let (source, near) =
            found.filter(|(_, near)| near.likeness >= least).min_by(|a, b| b.1.likeness.total_cmp(&a.1.likeness))?;
        Some(Excerpt {
            diff: Some(nearest::diff(text, near.span.of(&source.text))),
            ..sources::passage(source, near.span)
        })
    }

    /// A translated quote stands or falls with its counterpart in the original.
    fn translated(&self, index: usize, span: Span, original: &Draft, items: &[Item]) -> Option<Judgement> {
        let counterpart = parity::counterpart_of_quotation(original, self.draft, index)?;
        let shown = Excerpt::new(
            original.path.clone(),
            excerpt(original.quotations[counterpart].prose.of(&original.prose.text), 1200),
        );
        Some(match items[counterpart].status {
            Status::Ok | Status::Skipped => {
                let item = Item {
                    source: items[counterpart].source.clone(),
                    evidence: vec![shown],
                    ..Item::new(items[counterpart].status, span)
                };
                (item.because("it translates a quote of the original"), None)
            }
            status => {
                let rule = if status == Status::Failed { Rule::QuoteNotFound } else { Rule::QuoteTranslated };
                let finding = Finding::new(rule, span, "this translates a quote that does not pass in the original");
                judgement(status, finding.help(format!("mend {} first", original.path)).showing([shown]))
            }
        })
    }

    /// A researcher's excerpt is checked like any quote, and reported where the draft first cites its source.
    fn excerpt(&self, index: usize) -> Judgement {
        let bundled = &self.draft.excerpts[index - self.draft.quotations.len()];
        let reference = &self.draft.references[bundled.reference];
        if let Some(judgement) = self.found(index, &reference.sources, reference.span) {
            return judgement;
        }
        if let Some(source) = sources::lacking(&self.evidence.texts, &reference.sources) {
            return judgement(
                Status::Unverified,
                sources::unavailable(self.draft, self.evidence, source, reference.span),
            );
        }
        let section = bundled.section.as_ref().map(|section| format!(" for “{section}”")).unwrap_or_default();
        let message = format!("the bundle's excerpt{section}, “{}”, is not in this source", excerpt(&bundled.text, 80));
        judgement(
            Status::Failed,
            with_nearest(
                Finding::new(Rule::ExcerptNotFound, reference.span, message),
                self.nearest(&bundled.text, &reference.sources),
            ),
        )
    }
}

fn with_nearest(finding: Finding, near: Option<Excerpt>) -> Finding {
    match near {
        Some(near) => Finding {
            replacement: Some(near.text.clone()),
            ..finding.help(format!("quote the source's own words: “{}”", near.text)).showing([near])
        },
        None => {
            finding.help("nothing like it is there; quote what the source says, or paraphrase without quotation marks")
        }
    }
}
