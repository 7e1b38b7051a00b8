//! Finds DOIs and arXiv ids, in running text and in URLs.

use percent_encoding::percent_decode_str;
use url::Url;

use super::Span;
use super::urls::{up_to_delimiter, without_trailing_punctuation};

/// A DOI in its one spelling: lower case, decoded, with plain hyphens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doi {
    pub name: String,
    /// Cut from a publisher's URL, so that its absence from the registries proves nothing.
    pub guessed: bool,
}

/// The DOIs and `arXiv:` ids that stand in `text`, which holds no URL.
pub fn find(text: &str) -> Vec<(Span, Doi)> {
    let mut found: Vec<(Span, Doi)> = Vec::new();
    let mut read_to = 0;
    for start in memchr::memmem::find_iter(text.as_bytes(), "10.") {
        if start < read_to || text[..start].ends_with(|c: char| c.is_ascii_digit()) || !has_prefix(&text[start..]) {
            continue;
        }
        let written = without_trailing_punctuation(up_to_delimiter(&text[start..], super::lang::is_han));
        read_to = start + written.len();
        found.extend(named(written, false).map(|doi| (Span::locate(written, text), doi)));
    }
    for colon in memchr::memchr_iter(b':', text.as_bytes()).filter(|&colon| colon >= 5) {
        if text.as_bytes()[colon - 5..colon].eq_ignore_ascii_case(b"arxiv") {
            let rest = text[colon + 1..].trim_start_matches(' ');
            let id = without_trailing_punctuation(up_to_delimiter(rest, |c| c == '[' || c == ':' || !c.is_ascii()));
            found.extend(from_arxiv(id).map(|doi| (Span::new(colon - 5, Span::locate(id, text).end), doi)));
        }
    }
    found.sort_by_key(|(span, _)| *span);
    found
}

/// Reads a field that holds one DOI, as a bibliography or a command line gives it.
pub fn parse(written: &str) -> Option<Doi> {
    match super::urls::parse(written) {
        Some(url) => from_url(&url),
        None => find(&written.replace('\\', "")).into_iter().next().map(|(_, doi)| doi),
    }
}

/// The DOI that a doi.org or arXiv link names, or that a publisher's URL seems to hold.
pub fn from_url(url: &Url) -> Option<Doi> {
    let path = &url.path()[1..];
    match url.host_str()?.trim_start_matches("www.") {
        "doi.org" | "dx.doi.org" => {
            let sici_end = if url.fragment().is_some() && path.ends_with(";2-") { "#" } else { "" };
            named(&format!("{}{sici_end}", path.trim_end_matches('/')), false)
        }
        "arxiv.org" | "export.arxiv.org" => {
            let id = ["abs/", "pdf/", "html/"].iter().find_map(|folder| path.strip_prefix(folder))?;
            from_arxiv(id.trim_end_matches('/').trim_end_matches(".pdf"))
        }
        _ => from_publisher_path(url.path()),
    }
}

pub fn from_arxiv(id: &str) -> Option<Doi> {
    let id = without_version(id);
    let digits =
        |part: &str, lengths: &[usize]| lengths.contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let is_id = match id.split_once('/') {
        Some((_, number)) => digits(number, &[7]),
        None => id.split_once('.').is_some_and(|(month, number)| digits(month, &[4]) && digits(number, &[4, 5])),
    };
    is_id.then(|| Doi { name: format!("10.48550/arxiv.{}", id.to_ascii_lowercase()), guessed: false })
}

fn from_publisher_path(path: &str) -> Option<Doi> {
    const ENDINGS: [&str; 16] = [
        "/",
        "/abstract",
        "/full",
        "/pdf",
        "/epdf",
        "/summary",
        "/short",
        "/meta",
        "/html",
        ".pdf",
        ".html",
        ".htm",
        ".xml",
        ".full",
        ".full-text",
        ".abstract",
    ];
    let mut rest = path[path.find("/10.")? + 1..].split(";jsessionid").next()?;
    while let Some(shorter) = ENDINGS.iter().find_map(|ending| rest.strip_suffix(ending)) {
        rest = shorter;
    }
    let is_biorxiv = rest.starts_with("10.1101/") || rest.starts_with("10.64898/");
    named(if is_biorxiv { without_version(rest) } else { rest }, true)
}

fn without_version(id: &str) -> &str {
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.strip_suffix('v').filter(|_| stem.len() < id.len()).unwrap_or(id)
}

/// `10.`, four to nine digits and a slash. ISBN-A prefixes have a second dot.
fn has_prefix(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("10.") else { return false };
    let length = rest.bytes().take(14).take_while(|b| b.is_ascii_digit() || *b == b'.').count();
    let is_registrant = (4..=9).contains(&length) && !rest[..length].contains('.') || rest.starts_with("978.");
    is_registrant && ["/", "%2F", "%2f"].iter().any(|slash| rest[length..].starts_with(slash))
}

fn named(written: &str, guessed: bool) -> Option<Doi> {
    let name =
        percent_decode_str(written).decode_utf8_lossy().replace(['‐', '‑', '‒', '–', '−'], "-").to_ascii_lowercase();
    let (_, suffix) = name.split_once('/').filter(|_| has_prefix(&name))?;
    (1..=200).contains(&suffix.len()).then_some(Doi { name, guessed })
}

/// The doi.org link for a DOI.
pub fn address(doi: &str) -> String {
    format!("https://doi.org/{}", super::urls::encode(doi))
}
