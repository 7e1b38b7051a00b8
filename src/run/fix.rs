//! `factdesk doi --fix`: puts in the right DOI where it is certain, and otherwise drops the wrong one.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::config::files;
use crate::draft::{DoiMention, Draft, ReferenceKind, SIZE_LIMIT, is_bibliographic};
use crate::report::{DraftReport, Rule};
use crate::text::{Span, edited, sha256};

pub struct Fix {
    pub before: String,
    pub after: String,
    /// What was done about each wrong DOI, or why nothing was.
    pub notes: Vec<String>,
}

pub fn plan(draft: &Draft, report: &DraftReport) -> Result<Option<Fix>> {
    let wrong: Vec<_> =
        report.standing().filter(|finding| matches!(finding.rule, Rule::DoiMismatch | Rule::DoiNotFound)).collect();
    if wrong.is_empty() {
        return Ok(None);
    }
    // The draft's own text has its credentials starred out, so the edits are made to the file's.
    let bytes = files::read(Path::new(&draft.path), SIZE_LIMIT)?;
    ensure!(sha256(&bytes) == draft.sha256, "it changed while it was being checked");
    let before = String::from_utf8(bytes)
        .ok()
        .filter(|text| text.len() == draft.text.len())
        .context("only text files in UTF-8 can be fixed")?;
    let (mut edits, mut notes) = (Vec::new(), Vec::new());
    for finding in wrong {
        let Some(first) = draft.dois.iter().find(|mention| mention.span == finding.span.bytes()) else { continue };
        let (reference, old) = (first.reference.map(|reference| &draft.references[reference]), &first.doi.name);
        let mentions =
            draft.dois.iter().filter(|mention| (mention.reference, &mention.doi) == (first.reference, &first.doi));
        let done = match (reference, &finding.replacement) {
            (Some(reference), _) if reference.kind == ReferenceKind::Bibliography => {
                format!("left {old}: it is in a bibliography file")
            }
            _ if first.doi.guessed => format!("left {old}: it is part of a publisher's address"),
            (_, Some(right)) => {
                edits.extend(mentions.map(|mention| replaced(&before, mention, right)));
                format!("replaced {old} with {right}")
            }
            // Without its DOI the entry must still be searched for, or an invented reference would pass.
            (Some(reference), None)
                if reference.kind == ReferenceKind::Entry
                    && reference.sources.len() == 1
                    && is_bibliographic(&reference.description) =>
            {
                edits.extend(mentions.map(|mention| dropped(&before, mention.span)));
                format!("dropped {old}")
            }
            _ => format!("left {old}: without it, nothing would show that the reference is unconfirmed"),
        };
        notes.push(format!("{}:{}: {done}", draft.path, finding.span.line));
    }
    Ok(Some(Fix { after: edited(&before, edits), before, notes }))
}

fn replaced(text: &str, mention: &DoiMention, right: &str) -> (Span, String) {
    let written = mention.span.of(text);
    let (lower, is_plain) = (
        written.to_ascii_lowercase(),
        right.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./-_".contains(&byte)),
    );
    let places: Vec<_> = lower
        .match_indices(&mention.doi.name)
        .map(|(at, old)| (Span::new(at, at + old.len()), right.to_owned()))
        .collect();
    // An escaped or percent-encoded DOI is not found as it is, and a link may hold it twice.
    if is_plain
        && !places.is_empty()
        && places.len() == lower.matches("10.").count().min(lower.matches(&mention.doi.name[..7]).count())
    {
        return (mention.span, edited(written, places));
    }
    let address = crate::text::doi::address(right);
    (mention.span, words_of_link(written).map_or_else(|| address.clone(), |words| format!("[{words}]({address})")))
}

/// The text of a Markdown link, unless that is only the DOI again.
fn words_of_link(written: &str) -> Option<&str> {
    written.strip_prefix('[')?.rsplit_once("](").map(|(words, _)| words).filter(|words| !words.contains("10."))
}

/// Takes the DOI out with its label and its brackets.
fn dropped(text: &str, span: Span) -> (Span, String) {
    if let Some(words) = words_of_link(span.of(text)) {
        return (span, words.to_owned());
    }
    let (mut before, mut after) = (text[..span.start].trim_end_matches(' '), &text[span.end..]);
    let labelled = before.trim_end_matches([':', '：', ' ']);
    if labelled.get(labelled.len().saturating_sub(3)..).is_some_and(|label| label.eq_ignore_ascii_case("doi")) {
        before = &labelled[..labelled.len() - 3];
    }
    if let Some((outside, rest)) = before.strip_suffix('(').zip(after.strip_prefix(')')) {
        (before, after) = (outside, rest);
    }
    before = before.trim_end_matches([' ', ',']);
    after = after.strip_prefix('.').filter(|_| before.ends_with('.')).unwrap_or(after);
    (Span::new(before.len(), text.len() - after.len()), String::new())
}
