//! Reading and writing files, within limits and without ever leaving half of one.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

/// The most bytes that a source, or any other file but a draft, may have.
pub const SIZE_LIMIT: u64 = 100_000_000;

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let about = fs::metadata(path).map_err(plain)?;
    // Opening a named pipe would wait for ever.
    ensure!(about.is_file(), "not a regular file");
    ensure!(about.len() <= limit, "{}", too_large(limit));
    fs::read(path).map_err(plain)
}

pub fn read_stream(stream: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(plain)?;
    ensure!(bytes.len() as u64 <= limit, "{}", too_large(limit));
    Ok(bytes)
}

pub fn too_large(limit: u64) -> String {
    format!("larger than the limit of {} MB", limit / 1_000_000)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path, SIZE_LIMIT)?)?.into_owned())
}

/// UTF-8, or what a byte-order mark declares.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(memchr::memchr(0, text.as_bytes()).is_none(), "a binary file, not text");
    if is_malformed {
        let line = text.split('\u{FFFD}').next().unwrap_or("").matches('\n').count() + 1;
        return Err(anyhow!("line {line} is not UTF-8; save the file with the encoding UTF-8"));
    }
    Ok(text)
}

/// Replaces a file whole or not at all.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let attempt = || {
        let existing = fs::metadata(path).ok();
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if existing.as_ref().is_some_and(|about| !about.is_file()) {
            return write(&mut File::create(path)?);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut temporary = tempfile::Builder::new()
            .prefix(".factdesk-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        let mut buffered = std::io::BufWriter::new(temporary.as_file_mut());
        write(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        existing.map_or(Ok(()), |about| temporary.as_file().set_permissions(about.permissions()))?;
        temporary.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(plain).with_context(|| format!("cannot write {}", shown(path)))
}

/// Adds lines to a file that other runs may be adding to. `lines` is given the file's text, read under the same lock.
pub fn append(path: &Path, lines: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(plain)?;
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(plain)?;
        file.lock()?;
        file.seek(SeekFrom::Start(0))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let added = lines(&String::from_utf8_lossy(&bytes))?;
        // A torn last line must not swallow the next.
        let break_first = if bytes.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
        file.write_all(format!("{break_first}{added}").as_bytes()).map_err(plain)
    };
    attempt().with_context(|| shown(path))
}

/// An I/O error without its "(os error 2)".
fn plain(error: std::io::Error) -> anyhow::Error {
    let message = error.to_string().to_lowercase();
    anyhow!("{}", message.split(" (os error").next().unwrap_or(&message))
}

/// The file's ending, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default()
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path as messages give it: from the working folder, if it lies within that.
pub fn shown(path: &Path) -> String {
    slashed(std::env::current_dir().ok().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path))
}
