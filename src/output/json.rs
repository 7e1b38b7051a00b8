//! JSON, with the sequences that a terminal or a CI runner would obey written as escapes.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::View;
use crate::config::TOOL;
use crate::report::SCHEMA;

pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    write_inert(&serde_json::to_vec_pretty(value)?, out)?;
    writeln!(out)
}

/// A [`crate::report::Report`], with each draft on a line of its own. The drafts are serialised in parallel.
pub(super) fn write_report(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"schema\":{SCHEMA},\"tool\":\"{TOOL}\",\"drafts\":[")?;
    let mut separator = "\n";
    for batch in view.checked.chunks(64) {
        for draft in batch.par_iter().map(|(_, report)| serde_json::to_vec(report)).collect::<Vec<_>>() {
            out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
            write_inert(&draft?, out)?;
        }
    }
    write!(out, "\n],\"unreadable\":")?;
    write_inert(&serde_json::to_vec(view.unreadable)?, out)?;
    writeln!(out, "}}")
}

/// JSON leaves `##[` and the C1 controls as they are. Both can only stand inside a string.
fn write_inert(json: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut from = 0;
    for at in memchr::memchr2_iter(b'#', 0xC2, json) {
        let (code, length) = match json[at..] {
            [b'#', b'#', b'[', ..] => (b'#', 1),
            [0xC2, control @ 0x80..0xA0, ..] => (control, 2),
            _ => continue,
        };
        out.write_all(&json[from..at])?;
        write!(out, "\\u{code:04x}")?;
        from = at + length;
    }
    out.write_all(&json[from..])
}
