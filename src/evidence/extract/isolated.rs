//! Runs a parser in a child process, so that a hang, a stack overflow or a memory bomb costs one source and not the run.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use wait_timeout::ChildExt;

use super::{Extracted, Kind};
use crate::config::files;

/// The hidden subcommand that answers with [`serve`].
pub const SUBCOMMAND: &str = "extract-text";

pub(super) fn extract(kind: Kind, bytes: &[u8], charset: Option<&str>) -> Result<Extracted> {
    let time_limit = Duration::from_secs(10 + bytes.len() as u64 / 1_000_000);
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg(SUBCOMMAND)
        .args(kind.to_possible_value().as_ref().map(|kind| kind.get_name()))
        .args(charset.map(|label| format!("--charset={label}")));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .context("its parser could not be started")?;
    let (input, output) = (child.stdin.take(), child.stdout.take());
    std::thread::scope(|scope| {
        scope.spawn(move || input.map(|mut input| input.write_all(bytes)));
        let answer = scope.spawn(move || files::read_stream(output?, 2 * files::SIZE_LIMIT).ok());
        let has_ended = child.wait_timeout(time_limit).is_ok_and(|status| status.is_some());
        if !has_ended {
            let _ = child.kill().and_then(|()| child.wait());
            bail!("its parser did not finish in {} seconds", time_limit.as_secs());
        }
        let answer = answer
            .join()
            .ok()
            .flatten()
            .and_then(|json| serde_json::from_slice::<Result<Extracted, String>>(&json).ok());
        answer.context("it broke its parser")?.map_err(|reason| anyhow!(reason))
    })
}

/// The child's side: the source on standard input, the result as JSON on standard output.
pub fn serve(kind: Kind, charset: Option<&str>) -> Result<()> {
    #[cfg(unix)]
    {
        // The limit on processor time ends a child whose parent was killed. Lower limits that are in force already stay.
        let _ = rlimit::Resource::AS.set(4 << 30, 4 << 30);
        let _ = rlimit::Resource::CPU.set(120, 120);
        let _ = rlimit::Resource::CORE.set(0, 0);
    }
    let bytes = files::read_stream(std::io::stdin(), files::SIZE_LIMIT)?;
    let result = super::in_process(kind, &bytes, charset).map_err(|error| format!("{error:#}"));
    Ok(std::io::stdout().write_all(&serde_json::to_vec(&result)?)?)
}
