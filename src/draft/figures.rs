//! Tells a draft's figures from its other numbers.

use super::{Block, BlockKind, CELL_BREAK, Citation, Draft};
use crate::text::Span;
use crate::text::lang::{is_han, is_word_char, lowercase, word_count};
use crate::text::lexicon::citations::AUTHOR_JOINS;
use crate::text::lexicon::numbers::{DATELINES, IDIOMS, LABELS, NUMBERED_PARTS, OWN_PARTS, OWN_SCOPE, SURVEYING};
use crate::text::quantity::{self, Dimension, Kind, Quantity};

/// A number in the prose.
#[derive(Debug)]
pub struct Figure {
    /// Its span is in the prose.
    pub quantity: Quantity,
    pub sentence: usize,
    /// Why it needs no evidence, if it does not.
    pub exempt: Option<&'static str>,
}

const ITEM_NUMBER: &str = "the number of a section or an item";
const LABEL: &str = "a label, not a figure";

pub(super) fn find(draft: &Draft) -> Vec<Figure> {
    let text = draft.prose.text.as_str();
    let mut figures: Vec<Figure> = Vec::new();
    for block in &draft.blocks {
        let mut sentence = block.sentences.start;
        for mut quantity in quantity::read(block.prose.of(text), draft.lang) {
            quantity.span = quantity.span.shifted(block.prose.start);
            while sentence + 1 < block.sentences.end && draft.sentences[sentence + 1].prose.start <= quantity.span.start
            {
                sentence += 1;
            }
            let is_bare_month = quantity.kind == Kind::Month { year: 0 } && !quantity.span.of(text).ends_with('月');
            if quantity.kind == Kind::Implied || is_bare_month {
                continue;
            }
            // "Figures 3 and 4", "steps 1-3".
            let continues_label = figures.last().is_some_and(|last| {
                let link = text.get(last.quantity.span.end..quantity.span.start).unwrap_or("?").trim();
                last.exempt == Some(LABEL)
                    && quantity.unit.is_none()
                    && matches!(link, "," | "and" | ", and" | "&" | "-" | "–" | "to" | "、" | "." | "or")
            });
            let exempt = if continues_label { Some(LABEL) } else { exemption(draft, block, &quantity) };
            figures.push(Figure { quantity, sentence, exempt });
        }
    }
    figures
}

fn exemption(draft: &Draft, block: &Block, quantity: &Quantity) -> Option<&'static str> {
    let (text, span) = (draft.prose.text.as_str(), quantity.span);
    if quantity.kind == Kind::Name {
        return Some("part of a name or version");
    }
    if quantity.unit.is_some_and(|unit| matches!(unit.dimension, Dimension::Percent | Dimension::Money(_)))
        && !quantity.in_words
    {
        return None;
    }
    let (before, written, after) =
        (&text[block.prose.start..span.start], span.of(text), &text[span.end..block.prose.end]);
    if before.trim_end_matches(['-', '−', '(', '{']).ends_with('^') {
        return Some("part of a formula");
    }
    if matches!(block.kind, BlockKind::Heading(_))
        && before.is_empty()
        && written.split_once(' ').is_some_and(|(number, unit)| number.contains('.') && unit.starts_with(is_han))
    {
        return Some(ITEM_NUMBER);
    }
    if quantity.in_words && is_turn_of_phrase(quantity, before, written, after) {
        return Some("a turn of phrase");
    }
    let around = Span::new(
        text.floor_char_boundary(span.start.saturating_sub(24)).max(block.prose.start),
        text.floor_char_boundary(span.end + 40).min(block.prose.end),
    );
    let lower = lowercase(around.of(text));
    let own = Span::new(span.start - around.start, span.end - around.start);
    let (lead, trail) = (lower[..own.start].trim_end(), lower[own.end..].trim_start_matches([' ', '-']));
    let is_plain = quantity.unit.is_none() && quantity.kind == Kind::Amount && quantity.step <= 1.0;
    if IDIOMS.find_all(&lower).any(|idiom| idiom.overlaps(own) && (quantity.unit.is_none() || idiom.contains(own))) {
        Some("a set phrase")
    } else if is_plain && is_list_number(block, before, written, after) {
        Some(ITEM_NUMBER)
    } else if is_plain && is_label(lead, before, quantity) && !points_into_another_work(after)
        || quantity.kind == Kind::Ordinal && NUMBERED_PARTS.at_start(trail).is_some()
    {
        Some(LABEL)
    } else if is_plain
        && (counts_own_parts(quantity, trail, after) || quantity.in_words && SURVEYING.at_end(lead).is_some())
    {
        Some("a count of the draft's own parts")
    } else if quantity.kind == Kind::Year && (is_citation_year(lead, after) || ends_link_text(draft, span, lead)) {
        Some("the year of a citation")
    } else if quantity.is_date() && is_dateline(draft, block) {
        Some("the article's own date")
    } else if quantity.kind == Kind::Year
        && OWN_SCOPE.is_in(&lowercase(
            before[before.floor_char_boundary(before.len().saturating_sub(160))..]
                .rsplit(['.', '。'])
                .next()
                .unwrap_or(""),
        ))
    {
        Some("the period that the draft says it covers")
    } else {
        None
    }
}

/// Number words that state no measure: "one of", "first", 一个, 四川.
fn is_turn_of_phrase(quantity: &Quantity, before: &str, written: &str, after: &str) -> bool {
    if written.ends_with(is_han) {
        let is_counted = after.starts_with(|c| "人名位家次座所项条起例只艘辆架场枚届台套份户".contains(c));
        let is_small = quantity.value.abs() <= 10.0 && quantity.step >= 1.0 && quantity.kind != Kind::Fraction;
        let is_measure = quantity.unit.is_some()
            && (quantity.value > 1.0 || written.ends_with('成'))
            && !written.ends_with(['元', '周', '米']);
        return is_small && !is_measure && !(is_counted && quantity.value > 2.0 && quantity.kind == Kind::Amount);
    }
    let is_name = written.starts_with(char::is_uppercase)
        && before.ends_with(' ')
        && before.trim_end().ends_with(is_word_char)
        && after.trim_start().starts_with(char::is_uppercase);
    match quantity.kind {
        Kind::Ordinal => {
            quantity.value <= 2.0 || is_name || after.starts_with([',', ':']) || after.starts_with("-party")
        }
        Kind::Fraction => after.starts_with('-') || before.ends_with('-'),
        _ => {
            is_name
                || quantity.value <= 1.0
                    && quantity.unit.is_none_or(|unit| matches!(unit.dimension, Dimension::Duration | Dimension::Times))
                    && quantity.step >= 1.0
        }
    }
}

/// "2.1 Method", "(3)", "1)" and the first column of a table.
fn is_list_number(block: &Block, before: &str, written: &str, after: &str) -> bool {
    let opens_block = before.len() < 12 && !before.contains(char::is_alphanumeric);
    let is_heading = matches!(block.kind, BlockKind::Heading(_));
    let has_point = written.len() > 2;
    // "Myth 4: …", and "on (1) speed and (2) cost".
    let is_in_label = before.len() < 20 && word_count(before) == 1 && after.starts_with([':', '：']) && !has_point;
    let is_bracketed = written.len() == 1
        && before.ends_with(['(', '（'])
        && after.starts_with([')', '）'])
        && !after[after.ceil_char_boundary(1)..].starts_with(['.', ',', '，', '。']);
    let is_marked = after.starts_with(['.', ')', '、', '）', ':', '：', '\t', '．']);
    let is_enumerated = after.starts_with([')', '）'])
        && !has_point
        && before.trim_end_matches(['(', '（']).trim_end().ends_with([':', ';', ',', '.', '：', '；', '，', '。', 'd']);
    let is_outline = after.trim_start().starts_with(|c: char| c.is_uppercase() || is_han(c))
        && after.starts_with(' ')
        && has_point
        && (is_heading || block.prose.len() < 80);
    let numbers_item = is_marked && (after.len() > 1 || !has_point);
    let numbers_heading = is_heading && after.starts_with(' ') && !after.trim_start().starts_with(char::is_lowercase);
    opens_block && (numbers_item || is_outline || numbers_heading) || is_enumerated || is_in_label || is_bracketed
}

/// After "Figure" or "step", or in a name such as "Boeing 737".
fn is_label(lead: &str, before: &str, quantity: &Quantity) -> bool {
    let mut words = before.strip_suffix(' ').unwrap_or("").rsplit([' ', CELL_BREAK, '(', '，']);
    let (name, earlier) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    let is_product = name.contains(char::is_uppercase)
        && name.chars().all(is_word_char)
        && name.len() > 2
        && (earlier.ends_with(is_word_char)
            || name.chars().skip(1).any(char::is_uppercase) && name.contains(char::is_lowercase))
        && !quantity.in_words;
    LABELS.at_end(lead).is_some() && quantity.value < 100_000.0
        || is_product && quantity.value < 1000.0 && !crate::text::lexicon::grammar::STOP_WORDS.has(&lowercase(name))
}

/// "Section 50 of the Income Tax Act" is a pinpoint that a source must bear out.
fn points_into_another_work(after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '(' | ')'));
    rest.strip_prefix(" of ").is_some_and(|work| work.trim_start_matches("the ").starts_with(char::is_uppercase))
}

fn counts_own_parts(quantity: &Quantity, trail: &str, after: &str) -> bool {
    let near = |part: Span| {
        word_count(&trail[..part.start]) <= 2
            && (part.start <= 9 || trail.is_ascii())
            && (part.len() > 3 || part.start == 0 && quantity.in_words)
            && !trail[..part.start].contains([',', '.', '，', '。'])
    };
    let leads_into_list = quantity.in_words && after.len() < 80 && after.trim_end().ends_with([':', '：']);
    let is_word_count = trail.starts_with("word");
    is_word_count || quantity.value <= 12.0 && (leads_into_list || OWN_PARTS.find_all(trail).any(near))
}

/// The year in "[Long (2023)](…)".
fn ends_link_text(draft: &Draft, year: Span, lead: &str) -> bool {
    let next = draft.citations.get(draft.citations.partition_point(|citation| citation.at < year.end));
    let is_link =
        |citation: &Citation| citation.at <= year.end + 3 && citation.span.contains(draft.prose.to_file(year));
    lead.ends_with(['(', '（', ',']) && next.is_some_and(is_link)
}

fn is_citation_year(lead: &str, after: &str) -> bool {
    let authors = lead.trim_end_matches([',', '(', '（', '，', ' ']);
    authors.len() < lead.len()
        && AUTHOR_JOINS.at_end(authors).is_some_and(|join| join.len() > 3 || !authors.is_ascii())
        && after.starts_with([')', '）', ';', ',', 'a', 'b'])
}

/// A short line at the top or the bottom that is little but a date.
fn is_dateline(draft: &Draft, block: &Block) -> bool {
    let is_at_edge = block.sentences.start < 4 || block.sentences.end + 2 > draft.sentences.len();
    if !is_at_edge || block.prose.len() > 100 || !matches!(block.kind, BlockKind::Paragraph | BlockKind::Item(_)) {
        return false;
    }
    let line = lowercase(block.prose.of(&draft.prose.text));
    let words = word_count(&line);
    let is_sentence = line.ends_with(['.', '。']);
    DATELINES.at_start(&line).is_some() && words <= 7 || !is_sentence && (words <= 4 || line.starts_with("by "))
}
