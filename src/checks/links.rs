//! Every URL must lead to a live page, and to the page that its reference describes.

use super::quotes::{self, Seeker};
use super::{Outcome, doi};
use crate::config::Config;
use crate::draft::{Draft, Link, SourceId};
use crate::evidence::Evidence;
use crate::evidence::cross_check::{Comparison, compare};
use crate::evidence::records::{LinkRecord, Liveness};
use crate::evidence::work::Work;
use crate::report::{Excerpt, Finding, Item, Rule, Severity, Status};

pub fn check(draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Outcome {
    let mut outcome = Outcome { items: Vec::with_capacity(draft.links.len()), findings: drifted(draft, evidence) };
    for link in &draft.links {
        let finding = |rule, message: String| Finding::new(rule, link.span, message);
        let (status, finding) = match evidence.records.links.get(&link.page) {
            Some(Ok(record)) => match record.state {
                Liveness::Alive => match mismatch(draft, link, record, evidence) {
                    Some(finding) => (Status::Failed, Some(finding)),
                    None => (Status::Ok, missing_fragment(link, record)),
                },
                Liveness::Dead => {
                    let help = record
                        .archived
                        .as_ref()
                        .map_or("find where the page has moved, or cite another source".to_owned(), |copy| {
                            format!("an archived copy is at {copy}")
                        });
                    (
                        Status::Failed,
                        Some(Finding {
                            replacement: record.archived.clone(),
                            ..finding(Rule::LinkDead, format!("this link is dead: {}", record.reason)).help(help)
                        }),
                    )
                }
                Liveness::Unverified => {
                    let finding =
                        finding(Rule::LinkUnverified, format!("this link could not be confirmed: {}", record.reason))
                            .help("open it in a browser");
                    let severity =
                        if config.settings.links.unverified_blocks { Severity::Unverified } else { finding.severity };
                    (Status::Unverified, Some(Finding { severity, ..finding }))
                }
            },
            Some(Err(cause)) => (
                Status::Unverified,
                Some(
                    finding(Rule::LinkUnchecked, format!("this link was not checked: {cause}"))
                        .help("run again once it can be reached"),
                ),
            ),
            None => (
                Status::Unverified,
                Some(
                    Finding::new(
                        Rule::LinkUnchecked,
                        link.span,
                        "this link was not checked: the cache has no record of it",
                    )
                    .help("run without --offline"),
                ),
            ),
        };
        outcome.items.push(Item {
            url: Some(link.url.as_str().to_owned()),
            source: Some(link.page.clone()),
            ..Item::new(status, link.span)
        });
        outcome.findings.extend(finding.map(|finding| finding.about(&link.page)));
    }
    outcome
}

fn missing_fragment(link: &Link, record: &LinkRecord) -> Option<Finding> {
    let fragment = link.fragment().filter(|fragment| record.fragments.get(fragment) == Some(&false))?;
    Some(
        Finding::new(Rule::LinkFragmentMissing, link.span, format!("the page has no #{fragment}"))
            .help("link to a part that exists, or to the page as a whole"),
    )
}

/// The page's own `citation_*` tags name another paper than the reference does.
fn mismatch(draft: &Draft, link: &Link, record: &LinkRecord, evidence: &Evidence<'_>) -> Option<Finding> {
    let (reference, title) = (&draft.references[link.reference?], record.citation_title.as_ref()?);
    let ids = || reference.sources.iter().map(|&source| &draft.sources[source].id);
    let page_doi = record.citation_doi.as_deref().and_then(crate::text::doi::parse).map(|doi| doi.name);
    if ids().any(|id| Some(id.name()) == page_doi.as_deref())
        || ids().filter(|id| matches!(id, SourceId::Url(_))).count() > 1
    {
        return None;
    }
    let work = page_doi
        .and_then(|doi| evidence.records.work(&doi).cloned())
        .unwrap_or_else(|| Work { titles: vec![title.clone()], ..Work::default() });
    let Comparison::Different(_) = compare(doi::description(reference), &work) else { return None };
    let finding =
        Finding::new(Rule::LinkMismatch, link.span, "this page is another paper than the reference describes");
    Some(
        finding
            .help("link to the paper described, or describe this one")
            .showing([Excerpt::new("the page's own title", title.clone())]),
    )
}

/// The quotes that a cached text holds and its live page no longer does.
fn drifted(draft: &Draft, evidence: &Evidence<'_>) -> Vec<Finding> {
    let quotes = if evidence.records.changed.is_empty() { Vec::new() } else { quotes::quotes_of(draft) };
    let seeker = std::cell::LazyCell::new(|| Seeker::new(&quotes));
    let mut findings = Vec::new();
    for (source, cached, live) in &evidence.records.changed {
        for (index, quotation) in draft
            .quotations
            .iter()
            .enumerate()
            .filter(|(_, quotation)| quotes::scope_of(draft, quotation).contains(source))
        {
            if seeker.find_anywhere(index, cached).is_some() && seeker.find_anywhere(index, live).is_none() {
                let finding = Finding::new(
                    Rule::SourceDrifted,
                    draft.prose.to_file(quotation.prose),
                    format!("{} no longer has these words, which its cached text has", cached.name),
                );
                findings.push(
                    finding
                        .help("see whether the page was corrected; `factdesk cache fetch --refresh` takes its new text")
                        .about(&cached.name),
                );
            }
        }
    }
    findings
}
