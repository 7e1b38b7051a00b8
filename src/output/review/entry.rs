//! What the review page says of one finding or one item.

use crate::checks::sources::shell_word;
use crate::report::{Excerpt, Finding, Item, Lifted, Route, Rule, Severity};

pub struct Entry<'a> {
    /// The class that gives it its colour and its sign.
    pub tone: &'static str,
    pub badge: &'static str,
    pub rule: Option<Rule>,
    pub message: String,
    pub evidence: &'a [Excerpt],
    pub help: String,
    pub command: Option<String>,
}

/// From the gravest.
pub const TONES: [&str; 6] = ["failed", "unverified", "warning", "lifted", "note", "ok"];

impl<'a> Entry<'a> {
    pub fn of_finding(finding: &'a Finding, path: &str) -> Self {
        let tone = match (finding.rule, finding.severity) {
            (Rule::ClaimUncited, _) | (_, Severity::Error) => "failed",
            (Rule::ClaimDoubtful, _) => "unverified",
            (_, severity) => severity.name(),
        };
        let (tone, badge, help) = match &finding.lifted {
            Some(Lifted::Override { by, reason }) => ("lifted", "overridden", format!("by {by}: {reason}")),
            Some(Lifted::Baseline) => ("lifted", "in the baseline", finding.help.to_string()),
            None => (tone, finding.severity.name(), finding.help.to_string()),
        };
        let can_be_overridden =
            finding.lifted.is_none() && finding.checker.is_some() && finding.severity < Severity::Note;
        let command = can_be_overridden.then(|| {
            format!("factdesk override {} --finding {} --by NAME --reason 'WHY'", shell_word(path), finding.fingerprint)
        });
        Self {
            tone,
            badge,
            rule: Some(finding.rule),
            message: finding.message.to_string(),
            evidence: &finding.evidence,
            help,
            command,
        }
    }

    /// An item that is `ok`.
    pub fn of_item(item: &'a Item, badge: &'static str) -> Self {
        let source = item.source.as_deref().unwrap_or_default();
        let message = match item.route {
            Some(Route::Citation) => format!("it cites {source}"),
            Some(Route::Context) => format!("it continues, restates or stands under a citation of {source}"),
            Some(Route::Source) => format!("{source} holds its substance"),
            Some(Route::Fact) => "it states a fact of the registry".to_owned(),
            None => item.reason.as_deref().unwrap_or("the evidence has it").to_owned(),
        };
        let help = match (item.route, &item.reason) {
            (Some(_), Some(reason)) => format!(
                "A claim, since {reason}. {}",
                if item.in_hand {
                    "Read the passage: shared words do not show that it is true."
                } else {
                    "It was not compared with its source."
                }
            ),
            _ => String::new(),
        };
        Self { tone: "ok", badge, rule: None, message, evidence: &item.evidence, help, command: None }
    }
}

/// An excerpt's words, each stretch with its element: `del` and `ins` for a diff's changes.
pub fn diff_parts(excerpt: &Excerpt) -> Vec<(&'static str, &str)> {
    let Some(mut rest) = excerpt.diff.as_deref() else { return vec![("span", &excerpt.text)] };
    let mut parts = Vec::new();
    let next = |rest: &str| {
        [("[-", "-]", "del"), ("{+", "+}", "ins")]
            .into_iter()
            .filter_map(|(opener, closer, tag)| Some((rest.find(opener)?, closer, tag)))
            .min()
    };
    while let Some((at, closer, tag)) = next(rest) {
        let (changed, after) = rest[at + 2..].split_once(closer).unwrap_or((&rest[at + 2..], ""));
        parts.extend([("span", &rest[..at]), (tag, changed)]);
        rest = after;
    }
    parts.push(("span", rest));
    parts
}
