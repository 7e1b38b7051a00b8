//! Properties of the parsers and the matcher. The seed is fixed; set `PROPTEST_CASES` and `PROPTEST_RNG_SEED` to fuzz for longer.

use factdesk::Checker::{self, Coverage, Doi, House, Links, Numbers, Quotes, Tiers};
use factdesk::report::{DraftReport, Item, Status};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random { ProptestConfig { rng_seed: RngSeed::Fixed(1), ..config } } else { config }
}

const WORDS: [&str; 16] = [
    "pond",
    "water",
    "the",
    "of",
    "filter",
    "significant",
    "it's",
    "well-known",
    "1.5",
    "40%",
    "café",
    "shrimp,",
    "Tan",
    "вода",
    "ясная",
    "flow",
];

/// Words that are all different, so that a passage stands in one place only.
fn source() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(select(&WORDS[..]), 12..40).prop_map(|words| {
        words.iter().enumerate().flat_map(|(at, word)| [word.to_string(), format!("w{at}x")]).collect()
    })
}

fn passage(words: &[String], start: Index, length: usize) -> Vec<String> {
    words[start.index(words.len() - length)..][..length].to_vec()
}

fn harmless(word: &str, change: u8) -> String {
    match change {
        0 => word.replace('\'', "’").replace('-', "‑"),
        1 => word.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        2 => word.replace('é', "e\u{301}").replace('4', "４"),
        3 => format!("{word}\u{A0}"),
        4 => format!("{word}\n"),
        5 => word.replace("ter", "t\u{AD}er"),
        _ => word.to_owned(),
    }
}

fn check(draft: &str, source: &str, checkers: &[Checker]) -> DraftReport {
    factdesk::check(draft, &[("s.txt", source)], checkers).unwrap()
}

fn quote(words: &str, source: &str) -> (String, Item) {
    let draft = format!("Ёж said, “{words}” ([source](s.txt)).");
    let item = check(&draft, source, &[Quotes]).checks[&Quotes].items[0].clone();
    (draft, item)
}

/// Pieces of every syntax that the parsers know, to be thrown together.
const SCRAPS: &[&str] = &[
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "    ",
    ".",
    ". ",
    ",",
    ":",
    "-",
    "–",
    "/",
    "…",
    "...",
    "。",
    "？",
    "“",
    "”",
    "\"",
    "'",
    "‘",
    "’",
    "«",
    "»",
    "[",
    "]",
    "(",
    ")",
    "（",
    "）",
    "【",
    "】",
    "^",
    "@",
    "$",
    "%",
    "\\",
    "*",
    "**",
    "`",
    "```",
    "{{",
    "}}",
    "<",
    ">",
    "|",
    "|-|-|\n",
    "# ",
    "- ",
    "1. ",
    "> ",
    "[^1]",
    "[^1]: ",
    "[1]",
    "[1-3]",
    "<sup>",
    "</sup>",
    "<p>",
    "<td>",
    "<tr>",
    "<li>",
    "<a href=\"s.txt\">",
    "</a>",
    "&amp;",
    "](s.txt)",
    "([s](s.txt))",
    ":cite:",
    "References",
    "https://a:b@example.org/",
    "doi:",
    "10.5555/",
    "arXiv:",
    "0",
    "1",
    "2",
    "12",
    "000",
    "2024",
    "3.5",
    "1e",
    "10",
    "²",
    "½",
    "５",
    " million",
    " and a half",
    "twenty",
    " in ",
    " to ",
    "third",
    "May",
    " pm",
    " mg/L",
    "°C",
    "US$",
    "minus ",
    "一",
    "十",
    "万",
    "点",
    "分之",
    "百分之",
    "成",
    "年",
    "月",
    "日",
    "第",
    "负",
    "比",
    "水",
    "тыс.",
    "вода",
    "İ",
    "ß",
    "ﬁ",
    "\u{301}",
    "\u{FFFC}",
    "\u{C}",
    "\u{1}",
    "said ",
    "not ",
    "pond",
    "Tan et al.",
    "e.g.",
];

fn scraps() -> impl Strategy<Value = String> {
    prop::collection::vec(select(SCRAPS), 1..60).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_passage_is_found_under_harmless_changes(words in source(), start: Index, length in 4..12usize, changes in prop::collection::vec((0..10u8, 0..10u8), 80)) {
        let changed = |words: &[String], side: fn(&(u8, u8)) -> u8| words.iter().zip(&changes).map(|(word, change)| harmless(word, side(change))).collect::<Vec<_>>().join(" ");
        let mut own = passage(&words, start, length);
        own[1] = format!("**{}**", own[1]);
        let own = changed(&own, |change| change.0);
        let (draft, item) = quote(own.trim_end(), &changed(&words, |change| change.1).replace("shrimp", "shr-\nimp"));
        prop_assert_eq!(item.status, Status::Ok);
        prop_assert_eq!(&draft[item.span.start..item.span.end], own.trim_end());
    }

    #[test]
    fn no_edit_of_one_word_is_found(words in source(), start: Index, length in 5..12usize, at: Index, edit in 0..4u8, other in select(&["its", "15", "ponds", "very", "40"][..])) {
        let mut own = passage(&words, start, length);
        let inner = 1 + at.index(length - 2);
        match edit {
            0 => own[at.index(length)] = other.to_owned(),
            1 => own.insert(inner, other.to_owned()),
            2 => drop(own.remove(inner)),
            _ => own.swap(inner, inner + 1),
        }
        // Closing punctuation is free, and so a closing "%" may be left off.
        prop_assume!(own.last().is_some_and(|last| last != "40"));
        prop_assert_eq!(quote(&own.join(" "), &words.join(" ")).1.status, Status::Failed);
    }

    #[test]
    fn a_figure_is_read_back_from_the_right_bytes(value in 2200..999_999_999u64, lead in select(&["", "**Итог** &amp; ", "> - 水`x`[^n] \\* "][..])) {
        let digits = value.to_string();
        let grouped = digits.as_bytes().rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect::<Vec<_>>().join(",");
        let draft = format!("{lead}The farms on the estuary sold ${grouped} of shrimp.");
        let item = check(&draft, "", &[Numbers]).checks[&Numbers].items[0].clone();
        prop_assert_eq!((draft[item.span.start..item.span.end].to_owned(), item.value), (format!("${grouped}"), Some(digits)));
    }

    #[test]
    fn nothing_breaks_a_checker_or_leaves_the_file(draft in scraps(), source in scraps(), quoted: Index) {
        let from = source.floor_char_boundary(quoted.index(source.len()));
        let draft = format!("{draft}\n\nShe said, “{}” ([s](s.txt)).", &source[from..]);
        if let Ok(report) = factdesk::check(&draft, &[("s.txt", &source)], &[Quotes, Numbers, Coverage, Doi, Links, Tiers, House]) {
            let spans = report.checks.values().flat_map(|check| &check.items).map(|item| item.span).chain(report.findings.iter().map(|finding| finding.span));
            for span in spans {
                prop_assert!(draft.get(span.start..span.end).is_some(), "{span:?}");
            }
        }
    }
}
