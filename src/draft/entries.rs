//! Tells reference lists and footnotes from prose, line by line.

use super::BlockKind;
use super::layout::{Layout, Line};
use crate::text::lang::{Lang, lowercase, word_count};
use crate::text::lexicon::citations::{IMPRINTS, REFERENCE_HEADINGS};
use crate::text::{Span, doi, urls};

/// An entry of a reference list, or a footnote.
pub struct Entry {
    pub label: Option<String>,
    pub is_note: bool,
    /// There is prose between it and the entry before.
    pub follows_prose: bool,
    /// Its text, after the label.
    pub raw: Span,
    pub span: Span,
    lines: std::ops::Range<usize>,
}

/// The entries, and for each line whether it is prose.
pub fn find(layout: &Layout) -> (Vec<Entry>, Vec<bool>) {
    let (mut entries, mut is_prose) = (Vec::new(), vec![true; layout.lines.len()]);
    let mut at = 0;
    while let Some(line) = layout.lines.get(at) {
        let found = if line.place.note.is_some() {
            vec![note(layout, at)]
        } else if let Some(level) = heading_level(layout, line) {
            let list = under_heading(layout, at + 1, level);
            is_prose[at] = list.is_empty();
            list
        } else {
            unheaded(layout, at)
        };
        for entry in &found {
            is_prose[entry.lines.clone()].fill(entry.is_note && is_commentary(layout, entry.raw));
        }
        // Between a list's entries stand only its subheadings and remarks on it.
        if let [first, .., last] = found.as_slice() {
            let between = first.lines.start..last.lines.end;
            between.for_each(|at| is_prose[at] &= word_count(layout.text(layout.lines[at].raw)) > 8);
        }
        at = found.last().map_or(at + 1, |last| last.lines.end);
        for mut entry in found {
            entry.follows_prose =
                is_prose[entries.last().map_or(0, |last: &Entry| last.lines.end)..entry.lines.start].contains(&true);
            entries.push(entry);
        }
    }
    (entries, is_prose)
}

fn note(layout: &Layout, first: usize) -> Entry {
    let note = &layout.lines[first].place.note;
    let count = layout.lines[first..].iter().take_while(|line| line.place.note == *note).count();
    let raw = layout.lines[first].raw.to(layout.lines[first + count - 1].raw);
    let (label, start) = note.clone().unwrap_or_default();
    Entry {
        label: Some(label),
        is_note: true,
        follows_prose: false,
        raw,
        span: Span::new(start, layout.to_file(raw).end),
        lines: first..first + count,
    }
}

/// For a line that announces references: the deepest heading that would end them.
fn heading_level(layout: &Layout, line: &Line) -> Option<u8> {
    let text = layout.text(line.raw);
    if text.len() > 80
        || matches!(line.place.kind, BlockKind::Row | BlockKind::HeaderRow)
        || has_identifier(layout, line.raw)
    {
        return None;
    }
    let lower = lowercase(text);
    let (level, most_words) = match line.place.kind {
        BlockKind::Heading(level) => (level, 7),
        _ if text.ends_with(['.', '。']) => return None,
        _ => (6, 4),
    };
    let mut parts = lower.split(['(', '（', '/', '&', '与', '及', '和']).flat_map(|part| part.split(" and "));
    let names_references =
        parts.any(|part| REFERENCE_HEADINGS.at_end(part.trim_end_matches(|c: char| !c.is_alphanumeric())).is_some());
    (names_references && word_count(text) <= most_words).then_some(level)
}

/// The list that follows a heading, unless it turns out to be an ordinary section ("Sources of ammonia", "Notes").
fn under_heading(layout: &Layout, from: usize, level: u8) -> Vec<Entry> {
    let mut list: Vec<Entry> = Vec::new();
    let (mut at, mut passed_over) = (from, 0);
    while let Some(line) = layout.lines.get(at).filter(|line| line.place.note.is_none() && passed_over < 3) {
        let entry = match line.place.kind {
            BlockKind::Heading(deeper) if deeper > level => None,
            BlockKind::Heading(_) => break,
            _ => Some(entry_at(layout, at, list.last())),
        };
        let is_labelled_list = list.last().is_some_and(|last| last.label.is_some());
        let belongs = |entry: &Entry| match entry.label {
            Some(_) => {
                line.item.is_none()
                    || is_labelled_list && line.place.group == layout.lines[at - 1].place.group
                    || identifies(layout, entry.raw)
            }
            None => is_entry(
                layout,
                entry.raw,
                line.item.is_some()
                    && (list.is_empty() || !is_labelled_list || line.place.group == layout.lines[at - 1].place.group),
            ),
        };
        match entry.filter(|entry| belongs(entry) || list.is_empty() && entry.label.is_some()) {
            Some(entry) => {
                (at, passed_over) = (entry.lines.end, 0);
                list.push(entry);
            }
            None if !list.is_empty() && word_count(layout.text(line.raw)) > 8 && line.item.is_none() => break,
            None => (at, passed_over) = (at + 1, passed_over + usize::from(line.item.is_none())),
        }
    }
    let is_bracketed =
        list.first().is_some_and(|first| bracket_label(layout.text(layout.lines[first.lines.start].raw)).is_some());
    let identified = list.iter().filter(|entry| identifies(layout, entry.raw)).count();
    if is_bracketed || identified * 3 >= list.len() { list } else { Vec::new() }
}

/// Lines that begin "[1]" and name a source need no heading, nor does a numbered list of links that ends the draft.
fn unheaded(layout: &Layout, from: usize) -> Vec<Entry> {
    let first = &layout.lines[from];
    let follows_prose = first.continues && !layout.text(layout.lines[from - 1].raw).ends_with([':', '：']);
    let is_bracketed = |line: &Line| bracket_label(layout.text(line.raw)).is_some();
    let is_last_list = first.item.is_some_and(|item| item.number == Some(1))
        && layout.lines.last().is_some_and(|last| last.place.group == first.place.group)
        && layout.raw.text[..first.raw.start].contains("[1");
    let mut list: Vec<Entry> = Vec::new();
    let mut at = from;
    while !follows_prose && layout.lines.get(at).is_some_and(|line| is_bracketed(line) || is_last_list) {
        let entry = entry_at(layout, at, list.last());
        if !identifies(layout, entry.raw) && (list.is_empty() || is_last_list) {
            break;
        }
        at = entry.lines.end;
        list.push(entry);
    }
    list
}

/// The entry that begins at a line, with the lines that carry it on.
fn entry_at(layout: &Layout, first: usize, previous: Option<&Entry>) -> Entry {
    let line = &layout.lines[first];
    let written = |line: &Line| written_label(layout, line);
    let (label, raw) = match (written(line), line.item.and_then(|item| item.number)) {
        (Some((label, rest)), _) => (Some(label.to_lowercase()), Span::locate(rest, &layout.raw.text)),
        (None, number) => {
            // A list may give every item the number 1.
            let before = previous.filter(|entry| layout.lines[entry.lines.start].place.group == line.place.group);
            let least = before
                .and_then(|entry| entry.label.as_ref()?.parse::<u32>().ok())
                .map_or(0, |last| last.saturating_add(1));
            (number.map(|number| number.max(least).to_string()), line.raw)
        }
    };
    let mut entry =
        Entry { label, is_note: false, follows_prose: false, raw, span: Span::default(), lines: first..first + 1 };
    for next in layout.lines[first + 1..].iter().take(12) {
        let is_nested = matches!((line.place.kind, next.place.kind), (BlockKind::Item(outer), BlockKind::Item(inner)) if inner > outer || inner == outer && next.item.is_none());
        let is_bare_address = layout.text(next.raw).starts_with("http") && next.item.is_none();
        let lacks_address = || !has_identifier(layout, entry.raw);
        let carries_on = match entry.label {
            _ if written(next).is_some() => false,
            Some(_) => next.continues || (is_nested || is_bare_address) && lacks_address(),
            None => {
                next.continues
                    && (line.item.is_some()
                        || lacks_address()
                            && !(identifies(layout, entry.raw) && opens_with_author(layout.text(next.raw))))
            }
        };
        if !carries_on {
            break;
        }
        (entry.raw.end, entry.lines.end) = (next.raw.end, entry.lines.end + 1);
    }
    entry.span = layout.to_file(line.raw.to(entry.raw));
    entry.span.start = line.item.map_or(entry.span.start, |item| item.start.min(entry.span.start));
    entry
}

/// A label that Markdown left in the text ("[1]", "1、"), and the text after it.
fn written_label<'a>(layout: &'a Layout, line: &Line) -> Option<(&'a str, &'a str)> {
    let text = layout.text(line.raw);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_link = || {
        layout
            .links_in(line.raw)
            .next()
            .is_some_and(|(link, _)| link.raw == Span::new(0, digits).shifted(line.raw.start))
    };
    let numbered = || {
        let rest = text[digits..]
            .strip_prefix(['.', ')', '、', '．', '\t'])
            .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let rest = if is_link() { Some(text) } else { rest.filter(|_| line.item.is_none()) };
        rest.filter(|_| (1..=3).contains(&digits)).map(|rest| (&text[..digits], rest.trim_start()))
    };
    bracket_label(text).or_else(numbered)
}

fn bracket_label(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix(['[', '【', '［'])?.trim_start_matches('[');
    let (label, rest) = inner.split_once([']', '】', '］'])?;
    let number = label.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let is_number = (1..=4).contains(&number.len())
        && label.len() - number.len() <= 3
        && number.bytes().all(|b| b.is_ascii_digit());
    let label = label.strip_prefix('^').or(is_number.then_some(label))?;
    // A line of nothing but markers cites the paragraph above.
    Some((label, rest.trim_start_matches([']', ':', '：', '.', ' ', '\t'])))
        .filter(|(_, rest)| rest.contains(char::is_alphabetic))
}

fn has_identifier(layout: &Layout, raw: Span) -> bool {
    let text = layout.text(raw);
    layout.links_in(raw).any(|(_, target)| !target.starts_with('#'))
        || urls::find(text).next().is_some()
        || !doi::find(text).is_empty()
}

fn identifies(layout: &Layout, raw: Span) -> bool {
    has_identifier(layout, raw) || is_bibliographic(layout.text(raw))
}

/// Whether an unlabelled line under a references heading is an entry, and not prose that goes on after them.
fn is_entry(layout: &Layout, raw: Span, is_item: bool) -> bool {
    let text = layout.text(raw);
    let linked: usize = layout.links_in(raw).map(|(link, _)| link.raw).chain(urls::find(text)).map(Span::len).sum();
    let is_sentence = text.ends_with(['.', '。']) && !is_item;
    is_bibliographic(text) || has_identifier(layout, raw) && (linked * 2 > text.len() || !is_sentence)
}

/// Whether a footnote says something of its own, which must be checked like any prose.
fn is_commentary(layout: &Layout, raw: Span) -> bool {
    let text = layout.text(raw);
    let linked: usize = layout.links_in(raw).map(|(link, _)| word_count(layout.text(link.raw))).sum();
    let is_wordy =
        word_count(text).saturating_sub(linked) >= 12 && (capitalised_share(text) < 0.3) && Lang::of(text) != Lang::Zh;
    !is_bibliographic(text) && (is_wordy || !has_identifier(layout, raw))
}

/// Whether text with no identifier still describes a published work: it has a year and the shape of an entry.
pub fn is_bibliographic(text: &str) -> bool {
    let Some(year) = years(text).next().filter(|_| text.len() < 1500 && word_count(text) >= 4) else { return false };
    let is_bracketed = text[..year.start].ends_with(['(', '（'])
        && text[year.end..].trim_start_matches([')', '）']).starts_with(['.', ',', '，', ':']);
    let ends_with_year = years(text).any(|year| {
        text[..year.start].trim_end().ends_with([',', '，', '(', '.']) && word_count(&text[year.end..]) <= 3
    });
    let is_titled = capitalised_share(text) >= 0.5 || Lang::of(text) == Lang::Zh;
    let has_parts = text.matches(['.', ',', '，', ':']).count() >= 2;
    has_parts
        && (opens_with_author(text)
            || (is_bracketed || ends_with_year) && (is_titled || IMPRINTS.is_in(&lowercase(text)))
            || is_bracketed && year.start < 60)
        || has_parts && capitalised_share(text) >= 0.35 && IMPRINTS.is_in(&lowercase(text))
        || ["[J]", "[M]", "[C]", "[D]", "[R]"].iter().any(|kind| text.contains(kind))
}

/// "Tan, M.", "Tan MK,", "M. Tan" and "Иванов И. И."
fn opens_with_author(text: &str) -> bool {
    let is_initials = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic());
        word.ends_with(['.', ','])
            && (1..=3).contains(&letters.clone().count())
            && letters.clone().all(char::is_uppercase)
    };
    let mut words = text.split_whitespace();
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_name = |word: &str| {
        word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && !matches!(word, "The" | "In" | "A")
    };
    is_name(first) && is_initials(second)
        || is_initials(first) && first.ends_with('.') && (is_name(second) || is_initials(second))
}

fn capitalised_share(text: &str) -> f64 {
    let words = text
        .split_whitespace()
        .filter(|word| !word.contains("://"))
        .filter_map(|word| word.chars().find(|c| c.is_alphabetic()));
    let (capitals, all) =
        words.fold((0u32, 0u32), |(capitals, all), c| (capitals + u32::from(c.is_uppercase()), all + 1));
    f64::from(capitals) / f64::from(all.max(1))
}

/// The runs of exactly four digits that could be a year of publication.
pub fn years(text: &str) -> impl Iterator<Item = Span> + '_ {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| run.len() == 4 && ("1500".."2100").contains(run));
    runs.map(|run| Span::locate(run, text))
}
