//! Sorts blocks into sections and groups, and works out what each of those cites.

use super::model::distinct;
use super::{Block, BlockKind, Draft, Group, PLACEHOLDER, Section};
use crate::text::lang::{lowercase, word_count};
use crate::text::lexicon::WordList;
use crate::text::lexicon::citations::{CAPTIONS, SOURCE_LINES};
use crate::text::{Span, excerpt};

/// `other_headings` are those of reference lists, which are not prose.
pub fn add_sections<'a>(draft: &mut Draft, other_headings: impl Iterator<Item = (&'a str, Span)>) {
    let section = |title: &str, level, span| Section {
        title: excerpt(title.replace(PLACEHOLDER, "…").trim(), 100),
        level,
        span,
        ..Section::default()
    };
    let headings = draft.blocks.iter().filter_map(|block| match block.kind {
        BlockKind::Heading(level) => Some(section(block.prose.of(&draft.prose.text), level, block.span)),
        _ => None,
    });
    let mut sections: Vec<Section> = std::iter::once(Section::default()).chain(headings).collect();
    sections.extend(other_headings.map(|(title, span)| section(title, 6, span)));
    sections.sort_by_key(|section| section.span.start);
    let mut end = draft.text.len();
    for section in sections.iter_mut().rev() {
        section.span.end = std::mem::replace(&mut end, section.span.start);
    }
    for index in 0..draft.blocks.len() {
        let at = sections.partition_point(|section| section.span.start <= draft.blocks[index].span.start) - 1;
        draft.blocks[index].section = at;
        sections[at].blocks = index - sections[at].blocks.len()..index + 1;
        sections[at].sources.extend(cited_in(draft, draft.blocks[index].sentences.clone()));
    }
    // Backwards, so that each section gathers its subsections. The title takes in the whole draft.
    let mut below: Vec<(u8, Vec<usize>)> = Vec::new();
    for (index, section) in sections.iter_mut().enumerate().rev() {
        while let Some((_, sources)) =
            below.pop_if(|(level, _)| *level > section.level || index <= 1 && section.level <= 1)
        {
            section.sources.extend(sources);
        }
        section.sources = distinct(section.sources.iter().copied());
        below.push((section.level, section.sources.clone()));
    }
    draft.sections = sections;
}

fn cited_in(draft: &Draft, sentences: impl Iterator<Item = usize>) -> Vec<usize> {
    distinct(
        sentences
            .flat_map(|sentence| draft.references_of(&draft.sentences[sentence]))
            .flat_map(|reference| reference.sources.iter().copied()),
    )
}

pub fn add_groups(draft: &mut Draft) {
    let mut groups: Vec<Group> = Vec::new();
    let mut first = 0;
    // What follows "…as follows:" on the next line of a paragraph is a list of its own.
    let together = |a: &Block, b: &Block| {
        a.group == b.group && !(a.kind == BlockKind::Paragraph && a.block_quote.is_none() && ends_with_colon(draft, a))
    };
    for blocks in draft.blocks.chunk_by(together) {
        groups.push(Group { blocks: first..first + blocks.len(), ..Group::default() });
        first += blocks.len();
    }
    for (index, group) in groups.iter_mut().enumerate() {
        group.captions = captions(draft, group);
        let own = draft.blocks[group.blocks.start].sentences.start..draft.blocks[group.blocks.end - 1].sentences.end;
        group.sources = cited_in(draft, own.chain(group.captions.iter().copied()));
        draft.blocks[group.blocks.clone()].iter_mut().for_each(|block| block.group = index);
    }
    draft.groups = groups;
}

fn ends_with_colon(draft: &Draft, block: &Block) -> bool {
    block.prose.of(&draft.prose.text).trim_end().ends_with([':', '：'])
}

/// The sentence that leads into a list, table or block quote, and a line after any group that gives its source.
fn captions(draft: &Draft, group: &Group) -> Vec<usize> {
    let first = &draft.blocks[group.blocks.start];
    let is_display =
        first.block_quote.is_some() || matches!(first.kind, BlockKind::Item(_) | BlockKind::Row | BlockKind::HeaderRow);
    let before =
        group.blocks.start.checked_sub(1).map(|index| &draft.blocks[index]).filter(|before| match before.kind {
            BlockKind::Paragraph => is_display || ends_with_colon(draft, before),
            BlockKind::Heading(_) => is_display,
            _ => false,
        });
    let after = draft.blocks.get(group.blocks.end).filter(|after| {
        let text = after.prose.of(&draft.prose.text);
        let is_caption = is_display && opens_with(&CAPTIONS, text);
        after.kind == BlockKind::Paragraph && (is_source_line(text) || is_caption)
    });
    let own_source_line =
        draft.blocks[group.blocks.clone()].last().filter(|last| is_source_line(last.prose.of(&draft.prose.text)));
    let closing = after.into_iter().chain(own_source_line).flat_map(|block| block.sentences.clone());
    before.and_then(|before| before.sentences.clone().last()).into_iter().chain(closing).collect()
}

fn opens_with(words: &WordList, text: &str) -> bool {
    let opening = lowercase(text[..text.floor_char_boundary(48)].trim_start_matches(|c: char| !c.is_alphanumeric()));
    words.at_start(&opening).is_some_and(|word| {
        opening[word.end..].trim_start().starts_with(|c: char| !c.is_alphabetic()) || word.end == opening.len()
    })
}

/// "Source: …", or nothing but citations.
pub fn is_source_line(text: &str) -> bool {
    text.len() < 400 && (opens_with(&SOURCE_LINES, text) || text.len() < 24 && word_count(text) == 0)
}
