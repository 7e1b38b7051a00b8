//! Revision notes, by section, so that each goes back to its writer.

use std::io::{self, Write};

use super::safe::markdown as text;
use super::{View, scorecard, shown, source_of};

pub fn write_changes(changes: &[String], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "## Facts and sources that this change adds or edits\n")?;
    changes.iter().try_for_each(|change| writeln!(out, "- {}", text(change)))?;
    writeln!(out, "{}", if changes.is_empty() { "None.\n" } else { "" })
}

pub(super) fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    for unreadable in view.unreadable {
        writeln!(out, "## {}: unreadable\n\n{}\n", text(&unreadable.path), text(&unreadable.message))?;
    }
    for (draft, report) in view.checked {
        writeln!(out, "## {}: {}\n\n| Axis | Score | |\n|---|--:|---|", text(&report.path), report.verdict.name())?;
        for row in scorecard::rows(report) {
            writeln!(out, "| {} | {} | {} |", row.title, row.score, row.detail)?;
        }
        for (label, remark) in scorecard::remarks(report) {
            writeln!(out, "\n**{label}:** {}", text(&remark))?;
        }
        let mut notes = shown(report, view.verbose);
        notes.sort_by_key(|shown| shown.finding.span);
        let heading = |shown: &super::Shown<'_>| match shown.finding.section.as_str() {
            _ if shown.finding.span.end == 0 => "The whole draft".to_owned(),
            "" => "The opening".to_owned(),
            title => text(title),
        };
        for section in notes.chunk_by(|a, b| heading(a) == heading(b)) {
            writeln!(out, "\n### {}\n", heading(&section[0]))?;
            for shown in section {
                let finding = shown.finding;
                let line = if draft.format.has_lines() && finding.span.end > 0 {
                    format!(", line {}", finding.span.line)
                } else {
                    String::new()
                };
                writeln!(
                    out,
                    "- **{}** `{}`{line}: {}",
                    finding.severity.name(),
                    finding.rule,
                    text(&finding.message)
                )?;
                let quoted = (!finding.text.is_empty()).then(|| format!("Draft: “{}”", finding.text));
                let evidence = finding
                    .evidence
                    .iter()
                    .map(|excerpt| format!("Evidence, {}: “{}”", source_of(excerpt), excerpt.text));
                for detail in quoted
                    .into_iter()
                    .chain(evidence)
                    .chain(shown.others(draft.format.has_lines()))
                    .chain([format!("To do: {}", finding.help)])
                {
                    writeln!(out, "  - {}", text(&detail))?;
                }
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
