//! Each DOI must exist, and be the work that its reference describes.

use super::{Outcome, sources};
use crate::draft::{DoiMention, Draft, Reference, ReferenceKind, SourceId, is_bibliographic};
use crate::evidence::Evidence;
use crate::evidence::cross_check::{Comparison, compare};
use crate::evidence::records::{DoiRecord, Records, SearchRecord};
use crate::evidence::work::Work;
use crate::report::{Excerpt, Finding, Item, Rule, Status};
use crate::text::Span;

pub(super) fn check(draft: &Draft, evidence: &Evidence<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let is_repeat =
        |a: &DoiMention, b: &DoiMention| a.reference.is_some() && (a.reference, &a.doi) == (b.reference, &b.doi);
    for mention in draft.dois.chunk_by(is_repeat).map(|same| &same[0]) {
        let (item, findings) = judge(draft, mention, &evidence.records);
        outcome.items.push(Item { doi: Some(mention.doi.name.clone()), ..item });
        outcome.findings.extend(findings.into_iter().map(|finding| finding.about(&mention.doi.name)));
    }
    for reference in draft.references.iter().filter(|reference| reference.cited && !reference.description.is_empty()) {
        if let [source] = reference.sources[..]
            && let SourceId::Key(key) = &draft.sources[source].id
            && draft.sources[source].span == reference.span
        {
            let (item, findings) =
                without_identifier(reference, key, evidence.records.supplied.contains(&source), &evidence.records);
            outcome.items.push(Item { source: Some(key.clone()), ..item });
            outcome.findings.extend(findings.into_iter().map(|finding| finding.about(key)));
        }
    }
    outcome
}

/// What a reference says of its work. A link's text may be any words, and counts only if it reads like an entry.
pub fn description(reference: &Reference) -> &str {
    let text = reference.description.as_str();
    let is_citation = || is_bibliographic(text) || text.contains(" et al") && text.len() < 40;
    if reference.kind != ReferenceKind::Inline || is_citation() { text } else { "" }
}

fn shown(work: &Work) -> Excerpt {
    Excerpt::new(format!("the record of {}", work.doi), work.describe())
}

fn judge(draft: &Draft, mention: &DoiMention, records: &Records) -> (Item, Vec<Finding>) {
    let (doi, span, reference) =
        (&mention.doi.name, mention.span, mention.reference.map(|reference| &draft.references[reference]));
    let item = |status| Item::new(status, span);
    let failed = |finding: Finding| {
        let right = reference.and_then(|reference| records.search(reference)?.as_ref().ok()?.found.as_ref());
        let help = right.map_or("take the DOI from the work itself".to_owned(), |work| {
            format!("the work described is {}; `factdesk doi --fix` puts that in", work.doi)
        });
        (
            item(Status::Failed),
            vec![Finding {
                replacement: right.map(|work| work.doi.clone()),
                ..finding.help(help).showing(right.map(shown))
            }],
        )
    };
    let work = match records.dois.get(doi) {
        Some(Ok(DoiRecord::Found(work))) => work,
        Some(Ok(DoiRecord::Exists)) => {
            return (item(Status::Ok).because("it exists; its registry has no metadata to compare"), Vec::new());
        }
        _ if mention.doi.guessed => {
            return (
                item(Status::Skipped).because("only guessed from a publisher's address, which is checked as a link"),
                Vec::new(),
            );
        }
        Some(Ok(DoiRecord::Missing)) => {
            return failed(Finding::new(Rule::DoiNotFound, span, format!("the DOI {doi} does not exist")));
        }
        unanswered => {
            let cause = unanswered
                .and_then(|answer| answer.as_ref().err())
                .map_or("the cache has no record of it", String::as_str);
            let finding = Finding::new(Rule::DoiUnverified, span, format!("{doi} was not looked up: {cause}"))
                .help("run again with the network");
            return (item(Status::Unverified), vec![finding]);
        }
    };
    // An entry that cites two works describes neither exactly.
    let shares_entry = reference.is_some_and(|reference| {
        reference.sources.iter().filter(|&&source| matches!(draft.sources[source].id, SourceId::Doi(_))).count() > 1
    });
    let (reason, slips) = match compare(reference.map_or("", description), work) {
        Comparison::Different(_)
            if shares_entry
                && draft.dois.iter().filter(|other| other.reference == mention.reference).all(|other| {
                    records
                        .work(&other.doi.name)
                        .is_none_or(|work| reference.is_some_and(|reference| is_described_in_part(reference, work)))
                }) =>
        {
            ("it exists, in an entry that cites several works", Vec::new())
        }
        Comparison::Different(how) => {
            return failed(
                Finding::new(Rule::DoiMismatch, span, format!("{doi} is not the work described: {how}"))
                    .showing([shown(work)]),
            );
        }
        Comparison::NothingToCompare(why) => (why, Vec::new()),
        Comparison::Same { slips, .. } => ("it is the work described", slips),
    };
    let detail = (!slips.is_empty()).then(|| {
        Finding::new(Rule::DoiDetail, span, format!("by the record, {}", slips.join(" and ")))
            .help("correct the reference")
            .showing([shown(work)])
    });
    with_notices(Item { evidence: vec![shown(work)], ..item(Status::Ok).because(reason) }, work, span, detail)
}

fn is_described_in_part(reference: &Reference, work: &Work) -> bool {
    reference.description.split(';').any(|part| matches!(compare(part, work), Comparison::Same { .. }))
}

fn with_notices(mut item: Item, work: &Work, span: Span, detail: Option<Finding>) -> (Item, Vec<Finding>) {
    let notice = match work.notices.iter().find(|notice| notice.retracts()) {
        Some(notice) => {
            item = Item { status: Status::Failed, ..item.because("it has been retracted") };
            let finding = Finding::new(
                Rule::DoiRetracted,
                span,
                format!("this work has been retracted, by the notice {}", notice.doi),
            );
            Some(
                finding
                    .help("cite other work; to write about the retraction itself, have an editor override this")
                    .showing([shown(work)]),
            )
        }
        None => {
            let updates = work.notices.iter().filter(|notice| notice.kind != "new_version" || notice.doi != work.doi);
            let named: Vec<String> =
                updates.map(|notice| format!("{} ({})", notice.kind.replace('_', " "), notice.doi)).collect();
            (!named.is_empty()).then(|| {
                Finding::new(Rule::DoiUpdated, span, format!("this work has been updated: {}", named.join(", ")))
                    .help("check that what you cite still stands")
            })
        }
    };
    (item, detail.into_iter().chain(notice).collect())
}

/// A cited entry with no DOI, URL or file. Invented books look like this.
fn without_identifier(reference: &Reference, key: &str, is_supplied: bool, records: &Records) -> (Item, Vec<Finding>) {
    let item = |status| Item::new(status, reference.span);
    let cause = match records.search(reference) {
        Some(Ok(SearchRecord { found: Some(work) })) => {
            return with_notices(
                Item {
                    doi: Some(work.doi.clone()),
                    evidence: vec![shown(work)],
                    ..item(Status::Ok).because("a search found it")
                },
                work,
                reference.span,
                None,
            );
        }
        _ if is_supplied => return (item(Status::Ok).because("its text was supplied by hand"), Vec::new()),
        Some(Ok(_)) => "no search finds it",
        Some(Err(cause)) => cause,
        None => "it has not been searched for",
    };
    let help = format!(
        "add its DOI or URL, supply its text with `factdesk cache add {} FILE`, or have an editor vouch for it with an override",
        sources::shell_word(key)
    );
    (
        item(Status::Unverified),
        vec![
            Finding::new(
                Rule::ReferenceNotFound,
                reference.span,
                format!("this reference has no DOI, URL or file, and {cause}"),
            )
            .help(help),
        ],
    )
}
