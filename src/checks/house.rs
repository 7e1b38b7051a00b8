//! The project's own rules: banned phrases, glossary spellings and the refusal list.

use std::sync::LazyLock;

use super::Outcome;
use crate::config::{Config, House};
use crate::draft::{BlockKind, Draft};
use crate::report::{Finding, Item, Rule, Status};
use crate::text::Span;
use crate::text::lang::lowercase;
use crate::text::lexicon::Phrases;
use crate::text::lexicon::claims::{NAMELESS_AUTHORITY, PADDING};

static REFUSALS: LazyLock<Phrases> = LazyLock::new(|| Phrases::of_lists(&[&PADDING, &NAMELESS_AUTHORITY]));

pub fn check(draft: &Draft, config: &Config) -> Outcome {
    let lower = lowercase(&draft.prose.text);
    let mut findings = own_rules(draft, &lower, &config.settings.house);
    let candidate = |prose: Span, what: &'static str| {
        Finding::new(Rule::RefusalCandidate, draft.prose.to_file(prose), what)
            .help("the editor's call; it never blocks")
    };
    for (list, prose) in REFUSALS.find_all(&lower).filter(|&(_, prose)| !is_quoted(draft, prose)) {
        let is_cited = || !draft.sentences[draft.sentence_at(prose.start)].citations.is_empty();
        findings.extend(if list == 0 {
            Some(candidate(prose, "padding"))
        } else {
            (!is_cited()).then(|| candidate(prose, "an appeal to studies or experts that names none"))
        });
    }
    let headings = draft.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Heading(_)));
    findings.extend(
        headings
            .filter(|heading| is_ranked_list(heading.prose.of(&lower)))
            .map(|heading| candidate(heading.prose, "a top-ten list")),
    );
    let item = |finding: &Finding| {
        Item::new(if finding.blocks() { Status::Failed } else { Status::Skipped }, finding.span.bytes())
            .because(finding.message.clone())
    };
    Outcome { items: findings.iter().map(item).collect(), findings }
}

/// Someone else's words may not be changed to suit the house.
fn is_quoted(draft: &Draft, prose: Span) -> bool {
    let earlier =
        &draft.quotations[..draft.quotations.partition_point(|quotation| quotation.prose.start <= prose.start)];
    earlier.last().is_some_and(|quotation| quotation.prose.contains(prose) && quotation.prose.len() > prose.len() + 8)
}

fn is_ranked_list(heading: &str) -> bool {
    let is_count = |word: &str| word.parse::<u8>().is_ok() || matches!(word, "five" | "seven" | "ten" | "twenty");
    let words: Vec<&str> = heading.split([' ', '-']).take(12).collect();
    heading.contains("十大")
        || words.windows(2).any(|pair| {
            matches!(pair[0], "top" | "топ") && is_count(pair[1])
                || is_count(pair[0]) && matches!(pair[1], "best" | "лучших")
        })
}

enum Entry<'a> {
    Banned,
    Refused,
    /// A wrong spelling of this term, or the term itself, which may be in the wrong case.
    Glossary(&'a str),
}

fn own_rules(draft: &Draft, lower: &str, house: &House) -> Vec<Finding> {
    let spellings = house
        .glossary
        .iter()
        .flat_map(|(right, wrong)| wrong.iter().chain([right]).map(|spelling| (spelling, Entry::Glossary(right))));
    let listed = house
        .banned
        .iter()
        .map(|phrase| (phrase, Entry::Banned))
        .chain(house.refusals.iter().map(|phrase| (phrase, Entry::Refused)));
    let entries: Vec<(String, Entry<'_>)> = listed
        .chain(spellings)
        .map(|(phrase, entry)| (lowercase(phrase.trim()), entry))
        .filter(|(phrase, _)| !phrase.trim_end_matches('*').is_empty())
        .collect();
    if entries.is_empty() {
        return Vec::new();
    }
    let phrases = Phrases::new(entries.iter().map(|(phrase, _)| phrase.as_str()).enumerate());
    let found: Vec<(usize, Span)> = phrases.find_all(lower).filter(|&(_, prose)| !is_quoted(draft, prose)).collect();
    let is_right = |right: &str, prose: Span| {
        let written = prose.of(&draft.prose.text);
        written == right || !right.contains(char::is_uppercase) && lowercase(written) == right
    };
    let finding = |(at, &(entry, prose)): (usize, &(usize, Span))| {
        let (span, written) = (draft.prose.to_file(prose), prose.of(&draft.prose.text));
        // "Bio" may be wrong alone and right within "bio filter".
        let is_within_right = || {
            found[at.saturating_sub(4)..].iter().take(9).any(|&(other, whole)| {
                whole.contains(prose) && matches!(entries[other].1, Entry::Glossary(right) if is_right(right, whole))
            })
        };
        match entries[entry].1 {
            Entry::Banned => Some(
                Finding::new(Rule::BannedPhrase, span, format!("“{written}” is banned here"))
                    .help("say it another way"),
            ),
            Entry::Refused => Some(
                Finding::new(Rule::RefusalCandidate, span, "on the project's refusal list")
                    .help("the editor's call; it never blocks"),
            ),
            Entry::Glossary(right) => (!is_within_right()).then(|| {
                let finding =
                    Finding::new(Rule::GlossarySpelling, span, format!("the glossary spells “{written}” as “{right}”"));
                Finding { replacement: Some(right.to_owned()), ..finding.help(format!("write “{right}”")) }
            }),
        }
    };
    found.iter().enumerate().filter_map(finding).collect()
}
