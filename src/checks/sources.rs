//! What the checkers that read sources say alike: of a file that may not be read, and of a text that is not in hand.

use crate::config::Refusal;
use crate::draft::{Draft, Role, SourceId};
use crate::evidence::Evidence;
use crate::evidence::records::Liveness;
use crate::evidence::source::{Held, Origin, Source};
use crate::report::{Excerpt, Finding, Rule};
use crate::text::{Span, excerpt};

pub fn refused<'a>(draft: &'a Draft, evidence: &'a Evidence<'_>) -> impl Iterator<Item = Finding> + 'a {
    draft.sources.iter().zip(&evidence.texts).filter(|(source, _)| source.role > Role::Listed).filter_map(
        |(source, held)| {
            let (rule, cause, help) = match held {
                Held::Refused(refusal @ Refusal::Missing) => {
                    (Rule::SourceMissing, refusal.to_string(), "a source's path is relative to the draft")
                }
                Held::Refused(refusal) => {
                    (Rule::SourceOutsideProject, refusal.to_string(), "copy it into a source folder of the project")
                }
                Held::Barred(cause) => {
                    (Rule::SourceOutsideProject, (*cause).to_owned(), "cite what it rests on, kept in a source folder")
                }
                Held::Text(_) | Held::Unavailable(_) => return None,
            };
            Some(
                Finding::new(rule, source.span, format!("the source {} {cause}", source.id))
                    .help(help)
                    .about(source.id.name()),
            )
        },
    )
}

/// The first source in scope whose whole text is not in hand. While there is one, a miss proves nothing.
pub fn lacking(texts: &[Held], scope: &[usize]) -> Option<usize> {
    scope.iter().copied().find(|&source| match &texts[source] {
        Held::Text(text) => text.partial.is_some(),
        Held::Unavailable(_) => true,
        Held::Refused(_) | Held::Barred(_) => false,
    })
}

pub fn unavailable(draft: &Draft, evidence: &Evidence<'_>, source: usize, span: Span) -> Finding {
    let id = &draft.sources[source].id;
    let link = evidence.records.links.get(id.name()).and_then(|answer| answer.as_ref().ok());
    let cause = match (&evidence.texts[source], link) {
        (Held::Text(text), _) => text.partial.as_deref().unwrap_or_default(),
        (_, Some(link)) if link.state != Liveness::Alive => &link.reason,
        (Held::Unavailable(cause), _) => cause,
        _ => "",
    };
    let supply = || format!("factdesk cache add {} FILE", shell_word(id.name()));
    let is_unasked = link.is_none() && evidence.text(source).is_none() && evidence.records.work(id.name()).is_none();
    let help = match id {
        SourceId::File(_) => "replace the file with one whose whole text can be read".to_owned(),
        SourceId::Url(_) if link.is_some_and(|link| link.archived.is_some()) => {
            format!("take the archived copy with `factdesk cache fetch --archived {}`", shell_word(&draft.path))
        }
        SourceId::Url(_) | SourceId::Doi(_) if is_unasked => {
            format!("run without --offline, or supply its text with `{}`", supply())
        }
        _ => format!("supply its text with `{}`", supply()),
    };
    Finding::new(Rule::SourceUnavailable, span, format!("cannot be checked against {id}: {cause}"))
        .help(help)
        .about(id.name())
}

/// `text` as one word of a command that may be pasted into a shell.
pub fn shell_word(text: &str) -> String {
    let is_safe = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/.:_-%@".contains(&byte));
    if is_safe { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn passage(source: &Source, span: Span) -> Excerpt {
    let name = match source.origin {
        Origin::Archived => format!("{} (archived copy)", source.name),
        Origin::SuppliedByHand => format!("{} (supplied by hand)", source.name),
        Origin::Fetched | Origin::Local => source.name.clone(),
    };
    Excerpt { page: source.page_at(span.start), ..Excerpt::new(name, excerpt(span.of(&source.text), 1200)) }
}

/// The latest day on which a web page in scope was fetched, for a miss that a change to the page could explain.
pub fn fetched(draft: &Draft, evidence: &Evidence<'_>, scope: &[usize]) -> Option<String> {
    let pages = scope
        .iter()
        .filter(|&&source| matches!(draft.sources[source].id, SourceId::Url(_)))
        .filter_map(|&source| evidence.text(source));
    pages
        .filter(|page| page.origin == Origin::Fetched)
        .filter_map(|page| page.fetched)
        .max()
        .map(|date| date.to_string())
}
