//! The tier of a source, from its DOI's record or its domain.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::ValueEnum;
use rustc_hash::FxHashMap;

use super::work::Work;
use crate::config::Tier;

static BUILT_IN: LazyLock<FxHashMap<&str, Tier>> = LazyLock::new(|| {
    let mut table = FxHashMap::with_capacity_and_hasher(1024, rustc_hash::FxBuildHasher);
    for section in include_str!("tiers.txt").split("\n[").skip(1) {
        let (name, lines) = section.split_once(']').expect("each section of the registry opens with [its tier]");
        let tier = Tier::from_str(name, false).expect("the registry names only known tiers");
        table.extend(
            lines
                .lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(str::split_ascii_whitespace)
                .map(|name| (name, tier)),
        );
    }
    table
});

/// The project's own entries come first. Among either, the most specific wins.
pub fn of_url(url: &str, own: &BTreeMap<String, Tier>) -> Option<Tier> {
    let (_, address) = url.split_once("://")?;
    let host = &address[..address.find(['/', ':']).unwrap_or(address.len())];
    let with_folder = address.match_indices('/').nth(1).map_or(address, |(at, _)| &address[..at]);
    let parents = host.match_indices('.').map(|(at, _)| &host[at + 1..]);
    let names = [with_folder.trim_start_matches("www."), host].into_iter().chain(parents);
    let built_in = || names.clone().find_map(|name| BUILT_IN.get(name).copied()).or_else(|| by_ending(host));
    names.clone().find_map(|name| own.get(name).copied()).or_else(built_in)
}

/// Many countries reserve gov.xx, edu.xx and the like.
fn by_ending(host: &str) -> Option<Tier> {
    let mut labels = host.rsplit('.');
    match (labels.next()?, labels.next()?) {
        ("gov" | "mil", _) => Some(Tier::Government),
        ("edu" | "int", _) => Some(Tier::Institutional),
        (country, "gov" | "gouv" | "gob" | "govt" | "go") if country.len() == 2 => Some(Tier::Government),
        (country, "edu" | "ac") if country.len() == 2 => Some(Tier::Institutional),
        _ => None,
    }
}

pub fn of_doi(doi: &str, work: Option<&Work>, own: &BTreeMap<String, Tier>) -> Option<Tier> {
    let prefix = doi.split('/').next()?;
    let by_record = || match work?.kind.as_str() {
        "journal-article" | "article-journal" | "proceedings-article" | "JournalArticle" | "ConferencePaper" => {
            Some(Tier::PeerReviewed)
        }
        "posted-content" | "Preprint" => Some(Tier::Preprint),
        "standard" | "Standard" => Some(Tier::Standards),
        "report" | "dissertation" | "book" | "monograph" | "edited-book" | "book-chapter" | "dataset" | "Report"
        | "Dissertation" | "Book" | "Dataset" => Some(Tier::Institutional),
        _ => None,
    };
    own.get(prefix).or_else(|| BUILT_IN.get(prefix)).copied().or_else(by_record)
}
