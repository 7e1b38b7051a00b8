//! Whether quotation marks claim someone's words, or only set off a term, a title or an example.

use crate::draft::{Draft, Quotation};
use crate::text::Span;
use crate::text::lang::{lowercase, word_count};
use crate::text::lexicon::quotes::{MENTIONS, SPEECH};

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Attributed,
    Mention,
    Unknown,
}

/// The words of its sentence before a quotation, or for one that opens a block, of the sentence that leads into it.
pub fn lead_in<'a>(draft: &'a Draft, quotation: &Quotation) -> &'a str {
    let (text, index) = (draft.prose.text.as_str(), draft.sentence_at(quotation.prose.start));
    let from = |sentence: Span, end: usize| {
        &text[text.floor_char_boundary(end.saturating_sub(300)).max(sentence.start).min(end)..end]
    };
    let own = from(draft.sentences[index].prose, quotation.prose.start);
    let previous = index
        .checked_sub(1)
        .map(|previous| draft.sentences[previous].prose)
        .filter(|previous| previous.of(text).ends_with([':', '：']));
    previous.filter(|_| !own.contains(char::is_alphanumeric)).map_or(own, |previous| from(previous, previous.end))
}

pub fn of(draft: &Draft, quotation: &Quotation) -> Intent {
    let text = draft.prose.text.as_str();
    let before = lowercase(lead_in(draft, quotation));
    let after = &text[quotation.prose.end..text.floor_char_boundary(quotation.prose.end + 80)];
    let is_credited = quotation.is_block
        && after
            .trim_start_matches(|c: char| c.is_whitespace() || ".。\"”»".contains(c))
            .starts_with(['—', '–', '―', '-']);
    let after = lowercase(after.split(['\n', '\t', '.', '。', ';']).next().unwrap_or(after));
    let mention = MENTIONS
        .find_all(&before)
        .filter(|mention| word_count(&before[mention.end..]) == 0 || before[mention.end..].contains(['"', '”']))
        .last();
    let is_speech = |text: &str, verb: Span| !MENTIONS.find_all(text).any(|mention| mention.contains(verb));
    // A short span is someone's words only if the verb is close by.
    let reach = if word_count(quotation.prose.of(text)) >= 4 { 25 } else { 6 };
    let verb_before =
        SPEECH.find_all(&before).any(|verb| is_speech(&before, verb) && word_count(&before[verb.end..]) <= reach);
    let is_set_off = after.chars().take(3).any(|c| ",，—".contains(c))
        || quotation.prose.of(text).ends_with([',', '，', '?', '!', '。']);
    let verb_after = is_set_off
        && SPEECH.find_all(&after).any(|verb| is_speech(&after, verb) && word_count(&after[..verb.start]) <= 5);
    match mention {
        Some(_) => Intent::Mention,
        None if verb_before || verb_after || is_credited => Intent::Attributed,
        None if is_title(quotation.prose.of(text)) => Intent::Mention,
        None => Intent::Unknown,
    }
}

/// Every word of any length has a capital.
fn is_title(words: &str) -> bool {
    words
        .split(' ')
        .filter(|word| word.len() > 4)
        .all(|word| word.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit()))
        && words.starts_with(char::is_uppercase)
}
