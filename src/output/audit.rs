//! An audit for a terminal, a spreadsheet or a browser.

use std::io::{self, Write};

use askama::Template;

use super::safe;
use super::terminal::Paint;
use crate::gate::audit::{Audit, Grade, Spread};
use crate::report::{Axis, percent};
use crate::text::count;

/// How many rows of each list a terminal is shown.
const TOP: usize = 10;

fn score(grade: &Grade, axis: Axis) -> String {
    grade.score(axis).map_or("–".to_owned(), percent)
}

/// The audit as an editor would report it.
fn headline(audit: &Audit) -> String {
    let summary = &audit.summary;
    // Where nothing could be checked, "in 0 of 20" would be a false comfort.
    let fault = |name: &str, articles: usize, axis: Axis| {
        let has_judged = audit.articles.iter().any(|grade| grade.score(axis).is_some());
        has_judged.then(|| format!("{name} in {articles} of {}", summary.articles))
    };
    let parts = [
        summary.axes.get(&Axis::ClaimCoverage).map(|spread| format!("mean claim coverage {}", percent(spread.mean))),
        fault("bad DOIs", summary.with_bad_dois, Axis::ReferenceLiveness),
        fault("dead links", summary.with_dead_links, Axis::ReferenceLiveness),
        fault("quote drift", summary.with_quote_drift, Axis::QuoteFidelity).filter(|_| {
            summary.with_quote_drift > 0
                || summary.axes.get(&Axis::QuoteFidelity).is_some_and(|spread| spread.max > 0.0)
        }),
        fault("unsupported numbers", summary.with_unsupported_numbers, Axis::Numbers),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
        .filter(|line| !line.is_empty())
        .unwrap_or("nothing to score".to_owned())
}

/// What is in no score.
fn caveats(audit: &Audit) -> Vec<String> {
    let summary = &audit.summary;
    let all = [
        (
            summary.unchecked,
            format!(
                "{} in {} could not be checked",
                count(summary.unchecked, "item"),
                count(summary.with_unchecked, "article")
            ),
        ),
        (
            summary.page_may_have_changed,
            format!(
                "{} not found on a page that was first fetched long after the article's date, and may have changed",
                count(summary.page_may_have_changed, "item")
            ),
        ),
        (audit.unreadable.len(), format!("{} could not be read", count(audit.unreadable.len(), "file"))),
    ];
    all.into_iter().filter(|(number, _)| *number > 0).map(|(_, caveat)| caveat).collect()
}

pub fn write_text(audit: &Audit, paint: Paint, out: &mut dyn Write) -> io::Result<()> {
    let summary = &audit.summary;
    let verdicts: Vec<String> = summary
        .verdicts
        .iter()
        .map(|(&verdict, articles)| paint.verdict(verdict, format_args!("{articles} {}", verdict.name())))
        .collect();
    writeln!(
        out,
        "{}: {}\n{}\n",
        paint.bold(count(summary.articles, "article")),
        verdicts.join(", "),
        headline(audit)
    )?;
    writeln!(
        out,
        "{}",
        paint.bold(format_args!(
            "{:<20}{:>7}{:>8}{:>8}{:>8}{:>8}",
            "axis", "scored", "mean", "lowest", "median", "highest"
        ))
    )?;
    for axis in Axis::ALL {
        let figures = summary.axes.get(&axis).map_or(["–"; 4].map(str::to_owned), |spread| {
            [spread.mean, spread.min, spread.median, spread.max].map(percent)
        });
        writeln!(
            out,
            "{:<20}{:>7}{}",
            axis.title(),
            summary.axes.get(&axis).map_or(0, |spread| spread.scored),
            figures.map(|figure| format!("{figure:>8}")).concat()
        )?;
    }
    let mut section = |title: &str, lines: Vec<String>| super::terminal::write_list(title, &lines, paint, out);
    let worst = audit.articles.iter().take(TOP).filter(|grade| grade.error_count() > 0);
    section(
        "Worst articles",
        worst
            .map(|grade| {
                format!(
                    "{:>10}, coverage {:>5}  {}",
                    count(grade.error_count(), "error"),
                    score(grade, Axis::ClaimCoverage),
                    grade.path
                )
            })
            .collect(),
    )?;
    section(
        "Commonest causes",
        summary
            .causes
            .iter()
            .take(TOP)
            .map(|&(rule, articles)| format!("{rule:<24}{}", count(articles, "article")))
            .collect(),
    )?;
    section(
        "Dead sources that most articles depend on",
        summary
            .dead_sources
            .iter()
            .take(TOP)
            .map(|(source, articles)| format!("{:>11}  {source}", count(*articles, "article")))
            .collect(),
    )?;
    section("Counted apart, and in no score", caveats(audit))?;
    section(
        "New or worse since the baseline",
        audit
            .articles
            .iter()
            .flat_map(|grade| grade.new.iter().map(|finding| format!("{}:{finding}", grade.path)))
            .collect(),
    )?;
    section(
        "Baseline",
        (summary.held_back > 0)
            .then(|| format!("{} held back", count(summary.held_back, "finding")))
            .into_iter()
            .collect(),
    )
}

pub fn write_csv(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    // Excel reads a file as UTF-8 only with the byte-order mark.
    out.write_all("\u{FEFF}".as_bytes())?;
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["path", "verdict"].into_iter().chain(Axis::ALL.map(Axis::title)).chain([
        "errors",
        "not checked",
        "page may have changed",
        "causes",
    ]))?;
    for grade in &audit.articles {
        let scores = Axis::ALL.map(|axis| grade.score(axis).map(|score| format!("{score:.4}")).unwrap_or_default());
        let counts =
            [grade.error_count(), grade.unchecked, grade.page_may_have_changed].map(|number| number.to_string());
        let causes = grade.errors.keys().map(|rule| rule.id()).collect::<Vec<_>>().join(" ");
        table.write_record(
            [safe::cell(&grade.path), grade.verdict.name().to_owned()]
                .into_iter()
                .chain(scores)
                .chain(counts)
                .chain([causes]),
        )?;
    }
    for draft in &audit.unreadable {
        table.write_record(
            [safe::cell(&draft.path), "unreadable".to_owned()]
                .into_iter()
                .chain(vec![String::new(); 8])
                .chain([safe::cell(&draft.message)]),
        )?;
    }
    table.flush()
}

#[derive(Template)]
#[template(path = "dashboard.html")]
struct Dashboard<'a> {
    audit: &'a Audit,
    headline: String,
    caveats: Vec<String>,
    axes: Vec<(Axis, Option<&'a Spread>)>,
    nonce: String,
}

impl Dashboard<'_> {
    fn score(&self, grade: &Grade, axis: &Axis) -> String {
        score(grade, *axis)
    }

    fn percent(&self, share: &f64) -> String {
        percent(*share)
    }

    /// A bar's length, in percent of the longest.
    fn length(&self, value: &usize, most: &usize) -> usize {
        value * 100 / most.max(&1)
    }
}

pub fn write_html(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let axes = Axis::ALL.into_iter().map(|axis| (axis, audit.summary.axes.get(&axis))).collect();
    let nonce = crate::text::Digest::of(audit.articles.iter().map(|grade| &grade.sha256));
    let page = Dashboard { audit, headline: headline(audit), caveats: caveats(audit), axes, nonce }
        .render()
        .map_err(io::Error::other)?;
    out.write_all(safe::page(&page).as_bytes())
}
