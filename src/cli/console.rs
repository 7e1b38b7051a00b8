//! Where results, messages and progress go.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::config::files;
use crate::net::Progress;
use crate::output::safe;
use crate::output::terminal::Paint;

/// Writes results to a file, or else to standard output. A reader that has gone away is no error.
pub fn emit(file: Option<&Path>, write: impl FnOnce(Paint, &mut dyn Write) -> io::Result<()>) -> Result<()> {
    if let Some(path) = file {
        return files::write_atomically(path, |out| write(Paint(false), out));
    }
    let paint = Paint(anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(paint, &mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// A line on standard error.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", safe::line(message));
}

pub fn complain(message: &str) {
    let style = anstyle::AnsiColor::BrightRed.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error{style:#}: {}", safe::line(message));
}

/// A bar on standard error, if that is a terminal and the work takes long enough to notice.
pub struct Bar {
    bar: Option<ProgressBar>,
    started: Instant,
}

impl Bar {
    pub fn new() -> Self {
        let style = || {
            ProgressStyle::with_template("checking {bar:32} {pos}/{len} {elapsed}")
                .unwrap_or_else(|_| ProgressStyle::default_bar())
        };
        let bar = io::stderr()
            .is_terminal()
            .then(|| ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style()));
        Self { bar, started: Instant::now() }
    }
}

impl Progress for Bar {
    fn add(&self, tasks: usize) {
        self.bar.iter().for_each(|bar| bar.inc_length(tasks as u64));
    }

    fn finish_one(&self) {
        let Some(bar) = &self.bar else { return };
        if bar.is_hidden() && self.started.elapsed() > Duration::from_millis(200) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        bar.inc(1);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
