//! A drill's catch rates and misses, for a terminal.

use std::io::{self, Write};

use super::safe;
use super::terminal::Paint;
use crate::gate::drill::{Drill, Kind, Trial};
use crate::report::percent;

pub fn write(drill: &Drill, paint: Paint, out: &mut dyn Write) -> io::Result<()> {
    for miss in drill.trials.iter().filter(|trial| trial.caught_by.is_none()) {
        writeln!(out, "{} {} at {}:{}", paint.bold("missed:"), miss.kind.title(), safe::line(&miss.path), miss.line)?;
        writeln!(out, "  was: {}\n  now: {}\n", safe::line(&miss.before), safe::line(&miss.after))?;
    }
    writeln!(
        out,
        "{}",
        paint.bold(format_args!("{:<20}{:>8}{:>8}{:>8}{:>9}", "defect", "planted", "caught", "rate", "blocked"))
    )?;
    let mut row = |title: &str, trials: Vec<&Trial>| {
        let (caught, blocked) = (
            trials.iter().filter(|trial| trial.caught_by.is_some()).count(),
            trials.iter().filter(|trial| trial.blocked).count(),
        );
        let rate = if trials.is_empty() { "–".to_owned() } else { percent(caught as f64 / trials.len() as f64) };
        writeln!(out, "{title:<20}{:>8}{caught:>8}{rate:>8}{blocked:>9}", trials.len())
    };
    for kind in Kind::ALL {
        row(kind.title(), drill.trials.iter().filter(|trial| trial.kind == kind).collect())?;
    }
    row("all", drill.trials.iter().collect())
}
