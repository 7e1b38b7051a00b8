//! The ledger's review, for a terminal.

use std::io::{self, Write};

use super::terminal::{Paint, write_list};
use crate::gate::ledger::Review;
use crate::report::percent;
use crate::text::count;

pub fn write(review: &Review, paint: Paint, out: &mut dyn Write) -> io::Result<()> {
    let rate = |rate: Option<f64>| rate.map_or("–".to_owned(), percent);
    writeln!(
        out,
        "{}: {} passed, {} rejected, {} incomplete",
        paint.bold(count(review.submissions, "submission")),
        review.passed,
        review.rejected,
        review.incomplete
    )?;
    writeln!(
        out,
        "  rejection rate  {:>6}\n  escalation rate {:>6}",
        rate(review.rejection_rate),
        rate(review.escalation_rate)
    )?;
    let mut section = |title: &str, lines: Vec<String>| write_list(title, &lines, paint, out);
    let share = |rejections: usize| percent(rejections as f64 / review.rejected as f64);
    section(
        "Causes, by share of rejections",
        review
            .causes
            .iter()
            .map(|&(rule, rejections)| format!("{rule:<24}{:>6}  ({rejections})", share(rejections)))
            .collect(),
    )?;
    section(
        "Most overridden rules",
        review.overridden.iter().map(|(rule, overrides)| format!("{rule:<24}{overrides:>6}")).collect(),
    )?;
    let listed = review.overrides.iter().map(|(draft, applied)| {
        format!("{}  {draft}: {} by {}: {}", applied.date, applied.target, applied.by, applied.reason)
    });
    section("Overrides", listed.collect())?;
    section("Passed drafts to spot-check", review.spot_check.clone())?;
    section(
        "Damage",
        (review.torn_lines > 0)
            .then(|| format!("{} could not be read", count(review.torn_lines, "line")))
            .into_iter()
            .collect(),
    )
}
