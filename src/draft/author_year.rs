//! Author-year citations: "(Tan et al., 2024; Lee 2020)" and "Tan and Lee (2024)".

use super::entries::years;
use crate::text::Span;
use crate::text::lang::{is_han, is_word_char, lowercase};
use crate::text::lexicon::citations::{AUTHOR_JOINS, LEAD_INS, NOT_AUTHORS};
use crate::text::scan::Marks;

pub struct AuthorYear {
    /// The first author, or the names among which to look for one.
    pub names: Vec<String>,
    pub year: String,
    pub shape: Shape,
}

/// How sure it is that a citation is meant, should no entry answer to it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Shape {
    /// "Jaws (1975)", "(Paris 2015)".
    Possible,
    /// "(Halvorsen, 2021)", "Tan et al. (2024)".
    Likely,
}

impl AuthorYear {
    pub fn label(&self) -> String {
        format!("{} {}", self.names[0], self.year)
    }

    /// Whether a reference entry opens with one of the names and has the year.
    pub fn matches(&self, description: &str) -> bool {
        let opening = &description[..description.floor_char_boundary(48)];
        let opens_with = |name: &String| {
            let is_han_author = name.starts_with(is_han)
                && opening.split(|c| !is_han(c)).next().is_some_and(|first| first.len() >= 6 && name.ends_with(first));
            is_han_author
                || opening.match_indices(name.as_str()).any(|(at, _)| {
                    !opening[..at].ends_with(is_word_char) && !opening[at + name.len()..].starts_with(is_word_char)
                })
        };
        description.contains(&self.year) && self.names.iter().any(opens_with)
    }
}

/// Each pair of round brackets that cites, with its citations.
pub fn find(text: &str) -> impl Iterator<Item = (Span, Vec<AuthorYear>)> + '_ {
    static OPENERS: Marks = Marks::new(&['(', '（']);
    OPENERS.find_all(text).filter_map(|(at, opener)| {
        let rest = &text[at + opener.len_utf8()..];
        let (length, closer) = rest[..rest.floor_char_boundary(300)].match_indices([')', '）', '(', '（']).next()?;
        let inner = Some(&rest[..length]).filter(|_| matches!(closer, ")" | "）"))?;
        let cited = match years(inner).next()? {
            year if year.start == 0 && is_locator(&inner[year.end..]) => vec![narrative(&text[..at], year.of(inner))?],
            _ => inner.split([';', '；']).map(parenthetical).collect::<Option<_>>()?,
        };
        Some((Span::new(at, at + opener.len_utf8() + length + closer.len()), cited))
    })
}

/// What may follow the year: a letter, more years, or a page.
fn is_locator(rest: &str) -> bool {
    rest.split(|c: char| !c.is_alphabetic())
        .all(|word| word.chars().count() <= 2 && !word.contains(is_han) || word == "年")
        && !rest.starts_with(['-', '–', '%'])
}

fn is_name(word: &str) -> bool {
    (word.starts_with(char::is_uppercase) || word.starts_with(is_han))
        && !word.contains(|c: char| c.is_ascii_digit())
        && !NOT_AUTHORS.has(&lowercase(word))
}

fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "et" | "al" | "al." | "and" | "&" | "van" | "von" | "de" | "der" | "del" | "of" | "и" | "др." | "соавт."
    )
}

fn bare_name(word: &str) -> String {
    word.trim_end_matches("'s").trim_end_matches("’s").trim_end_matches(['等', '人', '.', ',']).to_owned()
}

fn parenthetical(part: &str) -> Option<AuthorYear> {
    let year = years(part).next().filter(|year| is_locator(&part[year.end..]))?;
    let written = part[..year.start].trim();
    let lead_in = LEAD_INS.at_start(&lowercase(written)).map_or(0, |lead_in| lead_in.end);
    let words: Vec<&str> =
        written[lead_in..].split([' ', ',', '，', '、', ':', '：']).filter(|word| !word.is_empty()).collect();
    let first = words
        .iter()
        .find(|word| is_name(word))
        .filter(|_| words.len() <= 8 && words.iter().all(|word| is_name(word) || is_particle(word)))?;
    let is_likely = written.ends_with([',', '，']) || AUTHOR_JOINS.is_in(&lowercase(written));
    Some(AuthorYear {
        names: vec![bare_name(first)],
        year: year.of(part).to_owned(),
        shape: if is_likely { Shape::Likely } else { Shape::Possible },
    })
}

fn narrative(before: &str, year: &str) -> Option<AuthorYear> {
    let before = before[before.floor_char_boundary(before.len().saturating_sub(80))..].trim_end();
    let words = before
        .rsplit([' ', '，', '。'])
        .take(6)
        .take_while(|word| is_name(word) || is_particle(word) || *word == "colleagues");
    let mut names: Vec<String> =
        words.filter(|word| is_name(word)).map(bare_name).filter(|name| !name.is_empty()).collect();
    let is_likely = AUTHOR_JOINS.at_end(&lowercase(before)).is_some();
    if !is_likely {
        names.reverse();
    }
    (!names.is_empty()).then(|| AuthorYear {
        names,
        year: year.to_owned(),
        shape: if is_likely { Shape::Likely } else { Shape::Possible },
    })
}
