//! The review page: one HTML file that needs no network.

mod article;
mod entry;

use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;

use super::{View, safe, scorecard, source_of};
use crate::checks::sources::shell_word;
use crate::config::Checker;
use crate::draft::{Draft, Reference, ReferenceKind, SourceId};
use crate::report::{DraftReport, Finding, Item, Rule, SectionCoverage, Status, Unreadable};
use crate::text::{Digest, Lang, Span, excerpt};
use article::{Article, Token};
use entry::{Entry, diff_parts};

#[derive(Template)]
#[template(path = "review.html")]
struct Review<'a> {
    pages: Vec<Page<'a>>,
    unreadable: &'a [Unreadable],
    nonce: String,
}

struct Page<'a> {
    report: &'a DraftReport,
    title: &'a str,
    lang: &'static str,
    shell_path: String,
    totals: String,
    rows: Vec<scorecard::Row>,
    remarks: Vec<(&'static str, String)>,
    /// Findings with no place in the article or among the references.
    general: Vec<Entry<'a>>,
    article: Article<'a>,
    sections: &'a [SectionCoverage],
    references: Vec<ReferenceRow<'a>>,
    refusals: Vec<&'a Finding>,
}

struct ReferenceRow<'a> {
    description: String,
    /// Each with its address, if it is on the web.
    sources: Vec<(&'a str, Option<String>)>,
    tier: String,
    /// A tone and a word.
    state: (&'static str, &'static str),
    entries: Vec<Entry<'a>>,
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let pages = view.checked.iter().map(|(draft, report)| page(draft, report)).collect();
    let nonce = Digest::of(view.checked.iter().map(|(draft, _)| &draft.sha256));
    let html = Review { pages, unreadable: view.unreadable, nonce }.render().map_err(io::Error::other)?;
    out.write_all(safe::page(&html).as_bytes())
}

fn sentence_holding(draft: &Draft, span: Span) -> Option<usize> {
    let index = draft.sentences.partition_point(|sentence| sentence.span.end <= span.start);
    draft.sentences.get(index).filter(|sentence| sentence.span.overlaps(span)).map(|_| index)
}

fn page<'a>(draft: &'a Draft, report: &'a DraftReport) -> Page<'a> {
    let (mut references, row_of) = reference_rows(draft, report);
    let (mut general, mut in_prose) = (Vec::new(), Vec::new());
    let entries: BTreeMap<usize, usize> = draft
        .references
        .iter()
        .enumerate()
        .filter(|(_, reference)| reference.kind == ReferenceKind::Entry)
        .map(|(index, reference)| (reference.span.start, index))
        .collect();
    for finding in report.findings.iter().filter(|finding| finding.rule != Rule::TierUnclassified) {
        let span = finding.span.bytes();
        let listed = entries
            .range(..=span.start)
            .next_back()
            .filter(|&(_, &index)| !span.is_empty() && draft.references[index].span.overlaps(span))
            .and_then(|(_, &index)| row_of[index]);
        match (sentence_holding(draft, span), listed) {
            // The row's own state says as much.
            (_, Some(_)) if finding.rule == Rule::LinkUnchecked => {}
            (Some(sentence), _) => in_prose.push((sentence, finding)),
            (None, Some(row)) => references[row - 1].entries.push(Entry::of_finding(finding, &report.path)),
            (None, None) => general.push(Entry::of_finding(finding, &report.path)),
        }
    }
    let heading = draft.sections.iter().map(|section| section.title.as_str()).find(|title| !title.is_empty());
    Page {
        report,
        title: draft.front_matter.title.as_deref().or(heading).unwrap_or(&report.path),
        lang: match draft.lang {
            Lang::En => "en",
            Lang::Zh => "zh",
            Lang::Ru => "ru",
        },
        shell_path: shell_word(&report.path),
        totals: scorecard::totals(report),
        rows: scorecard::rows(report),
        remarks: scorecard::remarks(report),
        general,
        article: article::build(draft, report, in_prose, &row_of),
        sections: report.checks.get(&Checker::Coverage).map_or(&[], |check| &check.sections),
        references,
        refusals: report.findings.iter().filter(|finding| finding.rule == Rule::RefusalCandidate).collect(),
    }
}

/// The rows, and for each reference its row's number. A link to a source that has a row shares it.
fn reference_rows<'a>(draft: &'a Draft, report: &'a DraftReport) -> (Vec<ReferenceRow<'a>>, Vec<Option<usize>>) {
    let by_source = |checkers: &[Checker]| {
        let items = checkers.iter().filter_map(|checker| report.checks.get(checker)).flat_map(|check| &check.items);
        let mut found = BTreeMap::<&str, &Item>::new();
        for (name, item) in items.filter_map(|item| Some((item.source.as_deref().or(item.doi.as_deref())?, item))) {
            found
                .entry(name)
                .and_modify(|known| *known = if item.status < known.status { item } else { known })
                .or_insert(item);
        }
        found
    };
    let (tiers, states) = (by_source(&[Checker::Tiers]), by_source(&[Checker::Doi, Checker::Links]));
    let row = |reference: &'a Reference| {
        let ids = || reference.sources.iter().map(|&source| &draft.sources[source].id);
        let address = |id: &SourceId| match id {
            SourceId::Url(url) => Some(url.clone()),
            SourceId::Doi(doi) => Some(crate::text::doi::address(doi)),
            SourceId::File(_) | SourceId::Key(_) => None,
        };
        let tier = ids().find_map(|id| tiers.get(id.name())).map(|item| {
            item.tier.map_or_else(|| item.reason.clone().unwrap_or_default().into_owned(), |tier| tier.to_string())
        });
        let state = match ids().filter_map(|id| states.get(id.name())).map(|item| item.status).min() {
            Some(Status::Ok) => ("ok", "✓ confirmed"),
            Some(Status::Failed) => ("failed", "✗ fails"),
            None if ids().any(|id| report.local_sources.iter().any(|name| name == id.name())) => ("ok", "✓ on file"),
            _ => ("unverified", "? not checked"),
        };
        ReferenceRow {
            description: excerpt(&reference.description, 400),
            sources: ids().map(|id| (id.name(), address(id))).collect(),
            tier: tier.unwrap_or("–".to_owned()),
            state,
            entries: Vec::new(),
        }
    };
    let (mut rows, mut known) = (Vec::new(), BTreeMap::<&[usize], usize>::new());
    let number = |reference: &'a Reference| {
        let shared =
            known.get(reference.sources.as_slice()).copied().filter(|_| reference.kind == ReferenceKind::Inline);
        (!reference.sources.is_empty()).then(|| {
            shared.unwrap_or_else(|| {
                rows.push(row(reference));
                known.entry(&reference.sources).or_insert(rows.len());
                rows.len()
            })
        })
    };
    let row_of = draft.references.iter().map(number).collect();
    (rows, row_of)
}
