//! Small views of one report, one for each reader: a terminal, a program, a CI system, an editor.

pub mod audit;
pub mod drill;
pub mod json;
pub mod ledger;
pub mod markdown;
pub mod safe;
pub mod terminal;

mod ci;

mod review;
mod sarif;
mod scorecard;

use std::io::{self, Write};

use clap::ValueEnum;

use crate::draft::Draft;
use crate::report::{DraftReport, Finding, Rule, Severity, Unreadable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// Revision notes, a job summary or a pull-request comment
    Markdown,
    /// The review page, or for an audit the dashboard
    Html,
    /// For an audit only
    Csv,
}

/// A draft and its report.
pub type Checked = (Draft, DraftReport);

pub struct View<'a> {
    pub checked: &'a [Checked],
    pub unreadable: &'a [Unreadable],
    /// Show notes, and every finding that would be grouped.
    pub verbose: bool,
    pub colour: bool,
}

pub fn write(format: Format, view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text | Format::Csv => terminal::write(view, out),
        Format::Json => json::write_report(view, out),
        Format::Sarif => json::write(&sarif::log(view), out),
        Format::Github => ci::write_annotations(view, out),
        Format::Gitlab => json::write(&ci::code_quality(view), out),
        Format::Markdown => markdown::write(view, out),
        Format::Html => review::write(view, out),
    }
}

/// A finding to show, with the others that say the same and need no place of their own.
struct Shown<'a> {
    finding: &'a Finding,
    likewise: Vec<&'a Finding>,
}

/// The standing findings as people are shown them. A source that is not in hand is shown once, with all that it holds
/// up, and so is a run's whole want of a network.
fn shown(report: &DraftReport, verbose: bool) -> Vec<Shown<'_>> {
    let (mut all, mut positions) = (Vec::<Shown<'_>>::new(), rustc_hash::FxHashMap::default());
    for finding in report.standing().filter(|finding| verbose || finding.severity < Severity::Note) {
        let key = match finding.rule {
            _ if verbose => None,
            Rule::SourceUnavailable | Rule::LinkUnchecked | Rule::LinkUnverified | Rule::LinkDead => Some((
                finding.rule,
                if finding.rule == Rule::LinkUnchecked { Some(&*finding.message) } else { finding.source.as_deref() },
            )),
            Rule::TierUnclassified => Some((finding.rule, None)),
            _ => None,
        };
        match key.map(|key| *positions.entry(key).or_insert(all.len())).filter(|&position| position < all.len()) {
            Some(position) => all[position].likewise.push(finding),
            None => all.push(Shown { finding, likewise: Vec::new() }),
        }
    }
    all
}

impl Shown<'_> {
    /// Such as "the same holds for 3 more, on lines 4, 9".
    fn others(&self, has_lines: bool) -> Option<String> {
        let mut lines: Vec<usize> = self.likewise.iter().map(|finding| finding.span.line).collect();
        lines.dedup();
        let listed: Vec<String> =
            lines.iter().take(10).map(usize::to_string).chain((lines.len() > 10).then(|| "…".to_owned())).collect();
        let places = if has_lines {
            format!(", on line{} {}", if lines.len() == 1 { "" } else { "s" }, listed.join(", "))
        } else {
            String::new()
        };
        (!lines.is_empty()).then(|| format!("the same holds for {} more{places}", self.likewise.len()))
    }
}

/// A finding's message, evidence and help as plain lines.
fn in_full(finding: &Finding) -> String {
    let evidence = finding
        .evidence
        .iter()
        .map(|excerpt| format!("\n{}: {}", source_of(excerpt), excerpt.diff.as_ref().unwrap_or(&excerpt.text)));
    format!("{}{}\n{}", finding.message, evidence.collect::<String>(), finding.help)
}

fn source_of(excerpt: &crate::report::Excerpt) -> String {
    excerpt.page.map_or_else(|| excerpt.source.clone(), |page| format!("{}, page {page}", excerpt.source))
}
