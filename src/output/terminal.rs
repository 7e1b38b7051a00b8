//! Findings as a compiler shows them, then a scorecard.

use std::fmt::Write as _;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use rayon::prelude::*;

use super::{Shown, View, safe, scorecard, shown, source_of};
use crate::draft::Draft;
use crate::report::{DraftReport, Severity, Verdict};
use crate::text::lines::Lines;
use crate::text::{Span, count};

/// How many characters of a long line are shown on each side of a finding, and of the finding itself.
const MARGIN: usize = 36;
const LONGEST: usize = 110;

/// Styles text, or leaves it alone when the output is no terminal.
#[derive(Clone, Copy)]
pub struct Paint(pub bool);

impl Paint {
    pub fn bold(self, text: impl std::fmt::Display) -> String {
        self.with(Style::new().bold(), text)
    }

    pub fn verdict(self, verdict: Verdict, text: impl std::fmt::Display) -> String {
        let colour = match verdict {
            Verdict::Pass => AnsiColor::Green,
            Verdict::Incomplete => AnsiColor::Yellow,
            Verdict::Revise | Verdict::Escalate => AnsiColor::Red,
        };
        self.with(colour.on_default().bold(), text)
    }

    fn with(self, style: Style, text: impl std::fmt::Display) -> String {
        if self.0 { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

pub(super) fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    for batch in view.checked.chunks(64) {
        let pages: Vec<String> = batch.par_iter().map(|(draft, report)| page(draft, report, view)).collect();
        pages.iter().try_for_each(|page| out.write_all(page.as_bytes()))?;
    }
    if view.checked.len() + view.unreadable.len() > 1 {
        let verdicts = crate::gate::counts(view.checked.iter().map(|(_, report)| report.verdict));
        let parts = verdicts
            .iter()
            .map(|&(verdict, drafts)| Paint(view.colour).verdict(verdict, format_args!("{drafts} {}", verdict.name())));
        let parts: Vec<String> = parts
            .chain((!view.unreadable.is_empty()).then(|| format!("{} unreadable", view.unreadable.len())))
            .collect();
        writeln!(out, "{}: {}", count(view.checked.len() + view.unreadable.len(), "draft"), parts.join(", "))?;
    }
    Ok(())
}

fn page(draft: &Draft, report: &DraftReport, view: &View<'_>) -> String {
    let (lines, paint) = (Lines::new(&draft.text), Paint(view.colour));
    let renderer = if view.colour { Renderer::styled() } else { Renderer::plain() }.term_width(1000);
    let mut page: String = shown(report, view.verbose)
        .par_iter()
        .map(|shown| diagnostic(draft, &lines, shown, &renderer, paint) + "\n\n")
        .collect();
    let totals = Some(scorecard::totals(report))
        .filter(|totals| !totals.is_empty())
        .map(|totals| format!(" ({totals})"))
        .unwrap_or_default();
    let _ = writeln!(
        page,
        "{}: {}{totals}",
        paint.bold(safe::line(&report.path)),
        paint.verdict(report.verdict, report.verdict.name())
    );
    for row in scorecard::rows(report) {
        let score = format!("{:>6}", row.score);
        let score = match row.blocked_by {
            Some(Severity::Error) => paint.verdict(Verdict::Revise, score),
            Some(_) => paint.verdict(Verdict::Incomplete, score),
            None => score,
        };
        let _ = writeln!(page, "  {:<19}{score}  {}", row.title, row.detail);
    }
    for (label, remark) in scorecard::remarks(report) {
        let _ = writeln!(page, "  {label}: {}", safe::line(&remark));
    }
    if !view.verbose && report.standing().any(|finding| finding.severity == Severity::Note) {
        page += "  --verbose shows the notes\n";
    }
    if view.checked.len() > 1 { page + "\n" } else { page }
}

fn diagnostic(draft: &Draft, lines: &Lines<'_>, shown: &Shown<'_>, renderer: &Renderer, paint: Paint) -> String {
    let finding = shown.finding;
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Unverified => Level::WARNING.with_name("unverified"),
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(safe::line(&finding.message)).id(finding.rule.id()));
    let (span, path) = (finding.span.bytes(), safe::line(&draft.path));
    let mut cut_column = None;
    if span.is_empty() {
        group = group.element(Origin::path(path));
    } else if draft.format.has_lines() {
        let (text, marked) = window(&draft.text, lines.line(finding.span.line), span);
        cut_column = Some(text[..marked.start].chars().count() + 1);
        group = group.element(
            Snippet::source(text)
                .path(path)
                .line_start(finding.span.line)
                .annotation(AnnotationKind::Primary.span(marked.start..marked.end)),
        );
    } else {
        group = group.element(Origin::path(path)).element(
            Level::NOTE
                .with_name("at")
                .message(safe::line(&format!("“{}”, under “{}”", finding.text, finding.section)).into_owned()),
        );
    }
    for excerpt in &finding.evidence {
        let text = excerpt
            .diff
            .as_ref()
            .map_or_else(|| safe::line(&excerpt.text).into_owned(), |diff| painted_diff(&safe::line(diff), paint));
        group = group
            .element(Level::NOTE.with_name("evidence").message(format!("{}\n{text}", safe::line(&source_of(excerpt)))));
    }
    group = group.elements(shown.others(draft.format.has_lines()).map(|others| Level::NOTE.message(others)));
    group = group.element(Level::HELP.message(safe::line(&finding.help)));
    let fingerprint = (finding.blocks() && finding.checker.is_some() && shown.likewise.is_empty())
        .then(|| Level::NOTE.with_name("fingerprint").message(&finding.fingerprint));
    let rendered = renderer.render(&[group.elements(fingerprint)]);
    // The renderer counts the column from where the line was cut.
    let place = |column: usize| format!(":{}:{column}\n", finding.span.line);
    match cut_column.filter(|&column| column != finding.span.column) {
        Some(column) => rendered.replacen(&place(column), &place(finding.span.column), 1),
        None => rendered,
    }
}

/// The part of a line around a span, and the span within that. A draft's line is often a whole paragraph.
fn window(text: &str, line: Span, span: Span) -> (String, Span) {
    let (start, end) = (span.start.clamp(line.start, line.end), span.end.clamp(line.start, line.end));
    // Chinese characters take two columns.
    let fitting = |chars: &mut dyn Iterator<Item = char>, columns: usize| {
        let mut used = 0;
        let fits = |c: &char| {
            used += if c.len_utf8() > 2 { 2 } else { 1 };
            used <= columns
        };
        chars.take_while(fits).map(char::len_utf8).sum::<usize>()
    };
    let marked = fitting(&mut text[start..end].chars(), LONGEST);
    let margin = if marked > LONGEST - 2 * MARGIN { MARGIN / 3 } else { MARGIN };
    let (from, to) = (
        start - fitting(&mut text[line.start..start].chars().rev(), margin),
        start + marked + fitting(&mut text[start + marked..line.end].chars(), margin),
    );
    let (lead, trail) = (if from > line.start { "…" } else { "" }, if to < line.end { "…" } else { "" });
    (format!("{lead}{}{trail}", safe::line(&text[from..to])), Span::new(0, marked).shifted(lead.len() + start - from))
}

fn painted_diff(diff: &str, paint: Paint) -> String {
    let (red, green) = (AnsiColor::Red.on_default(), AnsiColor::Green.on_default());
    match paint.0 {
        true => diff
            .replace("[-", &format!("{red}[-"))
            .replace("-]", &format!("-]{red:#}"))
            .replace("{+", &format!("{green}{{+"))
            .replace("+}", &format!("+}}{green:#}")),
        false => diff.to_owned(),
    }
}

/// A titled list, or nothing if it is empty.
pub fn write_list(title: &str, lines: &[String], paint: Paint, out: &mut dyn Write) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "\n{}", paint.bold(title))?;
    }
    lines.iter().try_for_each(|line| writeln!(out, "  {}", safe::line(line)))
}
