//! Splits English, Chinese and Russian prose into sentences.

use super::Span;
use super::lang::{is_han, is_word_char, lowercase};
use super::lexicon::grammar::{LEADING_ABBREVIATIONS, NUMBER_LABELS, SENTENCE_OPENERS, TRAILING_ABBREVIATIONS};
use super::scan::Marks;

const STOPS: [char; 7] = ['.', '!', '?', '…', '。', '！', '？'];
static ANY_STOP: Marks = Marks::new(&STOPS);
const WIDE_STOPS: [char; 3] = ['。', '！', '？'];
const CLOSERS: [char; 14] = ['"', '\'', '”', '’', '»', '」', '』', ')', '）', ']', '】', '》', '*', '_'];

/// The sentences of one paragraph, without the white space between them.
pub fn split(text: &str) -> Vec<Span> {
    let (mut sentences, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some((found, _)) = ANY_STOP.find_all(&text[at..]).next() {
        let stop = at + found;
        let marks_end = end_of_marks(text, stop);
        at = end_of_closers(text, marks_end);
        if ends_sentence(&text[start..stop], &text[stop..marks_end], &text[marks_end..at], &text[at..]) {
            sentences.push(Span::new(start, at).trimmed(text));
            start = at;
        }
    }
    sentences.push(Span::new(start, text.len()).trimmed(text));
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Passes a run of stops, "?!" or ". . ." alike.
fn end_of_marks(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start_matches(STOPS).len();
        match text[at..].strip_prefix(" .") {
            Some(after) if !after.starts_with(is_word_char) => at += 1,
            _ => return at,
        }
    }
}

fn end_of_closers(text: &str, at: usize) -> usize {
    // With no spaces to go by, a straight mark after 。 closes only if one is open.
    let recent = &text[text.floor_char_boundary(at.saturating_sub(1000))..at];
    if text[at..].starts_with('"') && recent.ends_with(WIDE_STOPS) && recent.matches('"').count().is_multiple_of(2) {
        return at;
    }
    text.len() - text[at..].trim_start_matches(CLOSERS).len()
}

fn ends_sentence(before: &str, marks: &str, closers: &str, after: &str) -> bool {
    let next = after.trim_start();
    if next.starts_with([',', ';', ':', '，', '、', '；']) || next.starts_with(STOPS) {
        return false;
    }
    if marks.contains(WIDE_STOPS) {
        // “好吗？”他问 and 《为什么？》一书 go on after the mark.
        return closers.is_empty() || marks.contains('。') || !next.starts_with(is_han);
    }
    if next.len() == after.len() {
        return marks.contains(['!', '?']) && closers.is_empty() && next.starts_with(is_han);
    }
    let dots = marks.matches('.').count() + 3 * marks.matches('…').count();
    let next_word = next.trim_start_matches(|c: char| !c.is_alphanumeric());
    let next_word = &next_word[..next_word.find(|c| !is_word_char(c)).unwrap_or(next_word.len())];
    // "pH" and "iPhone" begin sentences; other lower-case words go on with one.
    let goes_on = next_word.starts_with(char::is_lowercase) && !next_word.contains(char::is_uppercase);
    if goes_on || before.ends_with(['[', '(']) || (dots == 3 && (before.ends_with(' ') || next_word == "I")) {
        return false;
    }
    if next.starts_with(['–', '—']) && is_within_guillemets(before, closers) {
        return false;
    }
    marks != "." || !closers.is_empty() || full_stop_ends(before, next, next_word)
}

fn is_within_guillemets(before: &str, closers: &str) -> bool {
    let recent = before.chars().rev().take(500).find(|c| matches!(c, '«' | '»'));
    recent == Some('«') && !closers.contains('»')
}

/// Whether a lone full stop ends the sentence, rather than an abbreviation, an initial or a list number.
fn full_stop_ends(before: &str, next: &str, next_word: &str) -> bool {
    let rest = before.trim_end_matches(|c: char| is_word_char(c) || matches!(c, '.' | '°'));
    let word = &before[rest.len()..];
    let lower = lowercase(word);
    let is_initial =
        next_word.chars().count() == 1 && next[next.find(next_word).unwrap_or(0)..].chars().nth(1) == Some('.');
    let opens =
        || !is_initial && next_word.starts_with(char::is_uppercase) && SENTENCE_OPENERS.has(&lowercase(next_word));
    let number_follows = next.starts_with(|c: char| c.is_ascii_digit());
    let after_number = rest.trim_end().ends_with(|c: char| c.is_ascii_digit());
    if rest.trim_start().is_empty()
        && word.len() <= 4
        && word.bytes().all(|b| b.is_ascii_digit() || b"IVX.".contains(&b))
    {
        return false;
    }
    // Units such as "5 ms" and "10 см" are spelled like titles.
    if LEADING_ABBREVIATIONS.has(&lower) && !(after_number && matches!(word, "ms" | "см" | "V" | "MT" | "Mt")) {
        return opens() && matches!(lower.as_str(), "st" | "v" | "им" | "рис");
    }
    if NUMBER_LABELS.has(&lower) && number_follows {
        return false;
    }
    let is_letters = word.split('.').all(|part| part.chars().count() <= 2 && part.starts_with(char::is_alphabetic));
    let is_single = word.chars().count() == 1 && is_letters && !rest.ends_with(['/', '\'', '’', '-', '&']);
    if (is_single && after_number) || (!word.is_ascii() && TRAILING_ABBREVIATIONS.has(&lower)) {
        // "5 g.", "2024 г." and "млн." end a sentence unless a figure or a currency's country follows.
        return next_word.starts_with(char::is_uppercase) && next_word != "США";
    }
    if is_single || (is_letters && word.contains('.')) || TRAILING_ABBREVIATIONS.has(&lower) {
        let is_title = matches!(word, "P.M" | "A.M") && LEADING_ABBREVIATIONS.has(&lowercase(next_word));
        return opens()
            || is_title
            || next.starts_with(is_han)
            || (lower == "etc" && next.starts_with(char::is_uppercase));
    }
    true
}
