//! Each claim must rest on a source of enough authority.

use super::Outcome;
use super::coverage::claims::{Standing, classify};
use crate::config::{Config, Level, Tier};
use crate::draft::{BlockKind, Draft, Role, SourceId};
use crate::evidence::{Evidence, tiers};
use crate::report::{Finding, Item, Rule, Severity, Status};
use crate::text::lang::lowercase;
use crate::text::lexicon::claims::RESEARCH;

#[derive(Clone, Copy, PartialEq)]
enum Authority {
    FirstParty,
    Known(Tier),
    Unclassified,
}

pub fn check(draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Outcome {
    let settings = &config.settings.tiers;
    let authorities = authorities(draft, evidence, config);
    let (mut findings, mut is_too_low) = (Vec::new(), vec![false; draft.sources.len()]);
    let mut report = |level: Level, finding: Finding| {
        let severity = if level == Level::Error { Severity::Error } else { Severity::Warning };
        findings.extend((level != Level::Off).then_some(Finding { severity, ..finding }));
    };
    for (index, sentence) in
        draft.sentences.iter().enumerate().filter(|(_, sentence)| {
            !sentence.citations.is_empty() && draft.blocks[sentence.block].kind != BlockKind::Note
        })
    {
        let cited = draft.cited_by(sentence);
        let Some((source, message, help)) = fault(draft, index, &cited, &authorities) else { continue };
        is_too_low[source] = settings.too_low != Level::Off;
        let citing = draft.citations[sentence.citations.clone()].iter().find(|citation| {
            citation.reference.is_some_and(|reference| draft.references[reference].sources.contains(&source))
        });
        report(
            settings.too_low,
            Finding::new(Rule::TierTooLow, citing.map_or(sentence.span, |citation| citation.span), message)
                .help(help)
                .about(draft.sources[source].id.name()),
        );
    }
    let mut items = Vec::new();
    for ((source, authority), is_too_low) in
        draft.sources.iter().zip(authorities).zip(is_too_low).filter(|((source, _), _)| source.role > Role::Listed)
    {
        let item = |status| Item { source: Some(source.id.name().to_owned()), ..Item::new(status, source.span) };
        items.push(match authority {
            Authority::FirstParty => item(Status::Ok).because("first-party"),
            Authority::Known(tier) => {
                Item { tier: Some(tier), ..item(if is_too_low { Status::Failed } else { Status::Ok }) }
            }
            // A DOI's tier comes with its record, whose absence is reported already.
            Authority::Unclassified if matches!(&source.id, SourceId::Doi(doi) if evidence.records.work(doi).is_none()) => item(Status::Unverified).because("unclassified"),
            Authority::Unclassified => {
                let finding = Finding::new(
                    Rule::TierUnclassified,
                    source.span,
                    format!("the tier of {} is not known", source.id),
                );
                report(
                    settings.unclassified,
                    finding
                        .help("give its domain or DOI prefix a tier under [tiers.sources] in factdesk.toml")
                        .about(source.id.name()),
                );
                item(Status::Unverified).because("unclassified")
            }
        });
    }
    Outcome { items, findings }
}

fn authorities(draft: &Draft, evidence: &Evidence<'_>, config: &Config) -> Vec<Authority> {
    let own = &config.settings.tiers.sources;
    let of_doi = |doi: &str| tiers::of_doi(doi, evidence.records.work(doi), own);
    let of_source = |id: &SourceId| match id {
        SourceId::File(_) => Authority::FirstParty,
        SourceId::Url(url) => tiers::of_url(url, own).map_or(Authority::Unclassified, Authority::Known),
        SourceId::Doi(doi) => of_doi(doi).map_or(Authority::Unclassified, Authority::Known),
        SourceId::Key(key) => own.get(key).copied().map_or(Authority::Unclassified, Authority::Known),
    };
    let mut authorities: Vec<Authority> = draft.sources.iter().map(|source| of_source(&source.id)).collect();
    // A work has the tier of its DOI's record wherever it is hosted, and also when a search found that record.
    let by_doi = draft
        .dois
        .iter()
        .filter_map(|mention| Some((&draft.references[mention.reference?], of_doi(&mention.doi.name)?)));
    let by_search = draft.references.iter().filter(|_| !evidence.records.searches.is_empty()).filter_map(|reference| {
        let work = evidence.records.search(reference)?.as_ref().ok()?.found.as_ref()?;
        Some((reference, tiers::of_doi(&work.doi, Some(work), own)?))
    });
    for (reference, tier) in by_doi.chain(by_search) {
        for &source in &reference.sources {
            if authorities[source] == Authority::Unclassified {
                authorities[source] = Authority::Known(tier);
            }
        }
    }
    authorities
}

/// The source that lets a sentence down, what is wrong, and what to do.
fn fault(
    draft: &Draft,
    sentence: usize,
    cited: &[usize],
    authorities: &[Authority],
) -> Option<(usize, String, &'static str)> {
    let name = |source: usize| &draft.sources[source].id;
    if let Some(&source) = cited.iter().find(|&&source| authorities[source] == Authority::Known(Tier::Other)) {
        return Some((
            source,
            format!("{} is of the tier `other`, which may not be cited in the body", name(source)),
            "cite the source that it draws on",
        ));
    }
    let known = cited
        .iter()
        .map(|&source| if let Authority::Known(tier) = authorities[source] { Some((tier, source)) } else { None });
    let tiers: Vec<(Tier, usize)> = known.collect::<Option<_>>()?;
    let &(best, source) = tiers.iter().min().filter(|(best, _)| *best > Tier::Government)?;
    if RESEARCH.is_in(&lowercase(draft.sentence_text(&draft.sentences[sentence]))) {
        return Some((
            source,
            format!("a research finding rests on {}, of the tier `{best}`", name(source)),
            "cite the study itself: a paper, a preprint, a standard or a government source",
        ));
    }
    let is_carried =
        tiers.iter().all(|&(tier, _)| tier == Tier::Industry) && classify(draft, sentence).0 == Standing::Claim;
    is_carried.then(|| {
        (
            source,
            format!("this claim rests only on {}, of the tier `industry`", name(source)),
            "add an independent source",
        )
    })
}
