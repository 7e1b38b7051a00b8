//! GitHub's workflow commands and GitLab's Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{View, in_full, safe, scorecard, shown};
use crate::report::Severity;
use crate::text::lines::Lines;
use crate::text::{Digest, excerpt};

/// A path as CI systems want it: from the working folder, which is the repository's root.
pub(super) fn repository_path(path: &str) -> String {
    crate::config::files::shown(path.as_ref()).trim_start_matches("./").to_owned()
}

fn data(text: &str) -> String {
    text.lines().map(|line| safe::line(&excerpt(line, 900)).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn write_annotations(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    for unreadable in view.unreadable {
        writeln!(out, "::error file={}::{}", property(&repository_path(&unreadable.path)), data(&unreadable.message))?;
    }
    for (draft, report) in view.checked {
        let (lines, file) = (Lines::new(&draft.text), property(&repository_path(&report.path)));
        for shown in shown(report, view.verbose) {
            let (finding, (end_line, end_column)) = (shown.finding, lines.position(shown.finding.span.end));
            let level = match finding.severity {
                Severity::Error | Severity::Unverified => "error",
                Severity::Warning => "warning",
                Severity::Note => "notice",
            };
            let place = match finding.span {
                span if span.start == span.end || !draft.format.has_lines() => String::new(),
                span if span.line == end_line => {
                    format!(",line={end_line},endLine={end_line},col={},endColumn={end_column}", span.column)
                }
                span => format!(",line={},endLine={end_line}", span.line),
            };
            let message = in_full(finding)
                + &shown.others(draft.format.has_lines()).map(|others| format!("\n{others}")).unwrap_or_default();
            writeln!(out, "::{level} file={file}{place},title={}::{}", finding.rule, data(&message))?;
        }
        writeln!(
            out,
            "factdesk: {}: {} ({})",
            safe::line(&report.path),
            report.verdict.name(),
            scorecard::totals(report)
        )?;
    }
    Ok(())
}

pub fn code_quality(view: &View<'_>) -> Vec<Value> {
    let issue = |path: &str, line: usize, name: &str, severity: &str, description: &str, fingerprint: &str| {
        // GitLab shows issues with one fingerprint as one, whatever their files.
        json!({"description": description, "check_name": name, "fingerprint": Digest::of([path, fingerprint]), "severity": severity,
               "location": {"path": repository_path(path), "lines": {"begin": line}}})
    };
    let unreadable = view
        .unreadable
        .iter()
        .map(|draft| issue(&draft.path, 1, "unreadable", "blocker", &draft.message, "unreadable"));
    let findings = view.checked.iter().flat_map(|(draft, report)| {
        shown(report, view.verbose).into_iter().map(move |super::Shown { finding, .. }| {
            let severity = match finding.severity {
                Severity::Error => "critical",
                Severity::Unverified => "major",
                Severity::Warning => "minor",
                Severity::Note => "info",
            };
            let line = if draft.format.has_lines() { finding.span.line } else { 1 };
            issue(
                &report.path,
                line,
                finding.rule.id(),
                severity,
                &format!("{}; {}", finding.message, finding.help),
                &finding.fingerprint,
            )
        })
    });
    unreadable.chain(findings).collect()
}
