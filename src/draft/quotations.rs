//! Finds what a draft puts in quotation marks or block quotes.

use super::structure::is_source_line;
use super::{Block, BlockKind, CELL_BREAK, Draft};
use crate::text::Span;
use crate::text::lang::{is_han, is_word_char};
use crate::text::scan::Marks;

#[derive(Debug)]
pub struct Quotation {
    /// Without its marks. It may run over several blocks.
    pub prose: Span,
    pub is_block: bool,
}

/// The most bytes that a pair of marks may enclose.
const LONGEST: usize = 20_000;
static MARKS: Marks =
    Marks::new(&['"', '\'', CELL_BREAK, '“', '”', '‘', '’', '„', '‚', '«', '»', '「', '」', '『', '』', '＂']);

pub(super) fn find(draft: &Draft) -> Vec<Quotation> {
    let (text, mut found) = (draft.prose.text.as_str(), Vec::new());
    for blocks in draft.blocks.chunk_by(|a, b| a.block_quote == b.block_quote) {
        let (first_found, mut carried) = (found.len(), None);
        for block in blocks {
            carried = in_block(text, block, carried, &mut found);
        }
        if blocks[0].block_quote.is_some() {
            let is_credit = |block: &&Block| {
                block.prose.of(text).starts_with(['—', '–', '―', '-']) || is_source_line(block.prose.of(text))
            };
            let body = blocks.iter().take_while(|block| !is_credit(block)).map(|block| block.prose).reduce(Span::to);
            let marked: usize = found[first_found..].iter().map(|inner| inner.prose.len()).sum();
            // A block quote that is mostly in marks has been found already; the rest of it says who spoke.
            match body.map(|body| without_credit(text, body)).filter(|body| marked * 2 < body.len()) {
                Some(prose) => found.insert(first_found, Quotation { prose, is_block: true }),
                None => found[first_found..].iter_mut().for_each(|inner| inner.is_block = true),
            }
        }
    }
    found.retain(|quotation| quotation.prose.of(text).contains(char::is_alphanumeric));
    found
}

/// Drops a closing "— Mei Tan".
fn without_credit(text: &str, body: Span) -> Span {
    let words = body.of(text);
    let credit = [". —", ". –", ". --", "。——", ".—"]
        .iter()
        .filter_map(|dash| words.rfind(dash))
        .max()
        .filter(|at| words.len() - at < 100);
    Span::new(body.start, credit.map_or(body.end, |at| body.start + at)).trimmed(text)
}

/// An opening mark that waits for its partner, and the offset just after it.
type Open = (char, usize);

/// Adds the outermost quotations of a block. One left open goes on if the next paragraph opens with the same mark.
fn in_block(text: &str, block: &Block, carried: Option<Open>, found: &mut Vec<Quotation>) -> Option<Open> {
    let words = block.prose.of(text);
    let carried = carried.filter(|&(mark, start)| words.starts_with(mark) && block.prose.start - start < LONGEST);
    let mut open: Vec<Open> = carried.into_iter().collect();
    for (at, mark) in MARKS.find_all(words).filter(|&(at, _)| at > 0 || carried.is_none()) {
        let (before, after) = (words[..at].chars().next_back(), &words[at + mark.len_utf8()..]);
        let partner = open.iter().rposition(|&(opener, _)| closes(opener, mark));
        if mark == CELL_BREAK {
            open.clear();
        } else if let Some(partner) =
            partner.filter(|&partner| can_close(mark, before, after, &text[open[partner].1..block.prose.start + at]))
        {
            let prose = Span::new(open[partner].1, block.prose.start + at).trimmed(text);
            open.truncate(partner);
            let outer = found.partition_point(|inner| inner.prose.start < prose.start);
            if prose.len() <= LONGEST {
                found.truncate(outer);
                found.push(Quotation { prose, is_block: false });
            }
        } else if can_open(mark, before, after) {
            // A mark of the same kind that was never closed was no quotation mark.
            open.retain(|&(opener, _)| opener != mark || matches!(mark, '«' | '「' | '“'));
            if open.len() == 4 {
                open.remove(0);
            }
            open.push((mark, block.prose.start + at + mark.len_utf8()));
        }
    }
    open.first().copied().filter(|&(mark, _)| block.kind == BlockKind::Paragraph && mark != '\'')
}

fn closes(opener: char, mark: char) -> bool {
    match opener {
        '"' | '“' => matches!(mark, '"' | '”'),
        '\'' | '‘' => matches!(mark, '\'' | '’'),
        '„' => matches!(mark, '“' | '”' | '"'),
        '‚' => mark == '‘',
        '«' => mark == '»',
        '»' => mark == '«',
        '「' => mark == '」',
        '『' => mark == '』',
        _ => mark == opener,
    }
}

fn can_open(mark: char, before: Option<char>, after: &str) -> bool {
    let follows_gap = before.is_none_or(|c| c.is_whitespace() || is_han(c) || "([{—–-/:：，。、；（“\"‘".contains(c));
    match mark {
        '“' | '„' | '‚' | '«' | '「' | '『' | '＂' => true,
        '"' => (follows_gap || after.starts_with(is_han)) && after.starts_with(|c: char| !c.is_whitespace()),
        '»' => follows_gap && after.starts_with(char::is_alphanumeric),
        // Not '90s, 'em or rock 'n' roll.
        '\'' | '‘' => {
            let word = &after[..after.find(|c| !is_word_char(c)).unwrap_or(after.len())];
            let is_elision = matches!(word, "n" | "em" | "til" | "tis" | "s" | "cause")
                || word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit());
            follows_gap && !is_elision && after.starts_with(|c: char| !c.is_whitespace())
        }
        _ => false,
    }
}

fn can_close(mark: char, before: Option<char>, after: &str, inside: &str) -> bool {
    let is_apostrophe = matches!(mark, '\'' | '’');
    if after.starts_with(is_word_char)
        && (is_apostrophe && before.is_some_and(is_word_char)
            || matches!(mark, '"' | '\'') && before.is_some_and(char::is_whitespace))
    {
        return false;
    }
    // In ‘the farmers’ union agreed’ the first mark is a possessive, if a closer comes before any opener.
    let is_plural = is_apostrophe && inside.ends_with('s') && after.starts_with(' ');
    let next_mark = || {
        after.char_indices().take(400).find(|&(at, c)| {
            "'‘’".contains(c)
                && !(after[..at].ends_with(is_word_char) && after[at + c.len_utf8()..].starts_with(is_word_char))
        })
    };
    !(is_plural && next_mark().is_some_and(|(at, _)| !after[..at].ends_with([' ', 's'])))
}
