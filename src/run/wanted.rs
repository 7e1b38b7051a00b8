//! What must be asked of the network before some drafts can be checked.

use crate::checks::doi::description;
use crate::config::Checker;
use crate::draft::{Draft, Role, SourceId};
use crate::evidence::records::search_id;
use crate::net::{Search, Wanted};

pub fn of<'a>(drafts: impl Iterator<Item = (&'a Draft, &'a [Checker])>) -> Wanted {
    let mut wanted = Wanted::default();
    for (draft, checkers) in drafts {
        let runs = |checker| checkers.contains(&checker);
        let reads_sources = Checker::any_reads_sources(checkers);
        for source in draft.sources.iter().filter(|source| reads_sources && source.role > Role::Listed) {
            match &source.id {
                SourceId::Url(page) => drop(wanted.pages.entry(page.clone()).or_default()),
                SourceId::Doi(doi) => drop(wanted.full_texts.insert(doi.clone())),
                SourceId::File(_) | SourceId::Key(_) => {}
            }
        }
        for link in draft.links.iter().filter(|_| runs(Checker::Links)) {
            wanted.pages.entry(link.page.clone()).or_default().extend(link.fragment());
        }
        if !(runs(Checker::Doi) || runs(Checker::Tiers)) {
            continue;
        }
        wanted.dois.extend(draft.dois.iter().map(|mention| mention.doi.name.clone()));
        for reference in draft.references.iter().filter(|reference| !description(reference).is_empty()) {
            let doi = match reference
                .sources
                .iter()
                .map(|&source| &draft.sources[source].id)
                .find(|id| matches!(id, SourceId::Doi(_) | SourceId::Key(_)))
            {
                Some(SourceId::Doi(doi)) => Some(doi.clone()),
                Some(_) if reference.cited => None,
                _ => continue,
            };
            if let Some(id) = search_id(reference) {
                let search = wanted
                    .searches
                    .entry(id.to_string())
                    .or_insert_with(|| Search { description: reference.description.clone(), dois: Vec::new() });
                search.dois.push(doi);
            }
        }
    }
    wanted.dois.extend(wanted.full_texts.iter().cloned());
    wanted
}
