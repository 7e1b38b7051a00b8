//! Finds URLs in running text, and gives each one spelling.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use super::Span;

/// Every bare `http://` or `https://` address in `text`.
pub fn find(text: &str) -> impl Iterator<Item = Span> + '_ {
    let mut from = 0;
    memchr::memmem::find_iter(text.as_bytes(), "://").filter_map(move |colon| {
        let is_scheme = |scheme: &&str| {
            let written = colon.checked_sub(scheme.len()).and_then(|start| text.get(start..colon));
            written.is_some_and(|written| written.eq_ignore_ascii_case(scheme))
        };
        let start = colon - ["https", "http"].into_iter().find(is_scheme)?.len();
        if start < from {
            return None;
        }
        let address = up_to_delimiter(&text[start..], |c| matches!(c, '<' | '>' | '`' | '|'));
        from = start + address.len();
        let address = without_trailing_punctuation(address);
        (start + address.len() > colon + 3).then(|| Span::locate(address, text))
    })
}

/// `text` up to white space, a quotation mark, Chinese punctuation, a bracket that it did not open, or `also`.
pub(super) fn up_to_delimiter(text: &str, also: impl Fn(char) -> bool) -> &str {
    let mut depth = 0usize;
    let end = text.char_indices().filter(|(_, c)| !c.is_ascii_alphanumeric()).find(|&(at, c)| {
 match c {
            // A citation marker can follow with no space.
            '[' if text[at..].starts_with("[^") => return true,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => return true,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        let is_mark = matches!(c, '"' | '“' | '”' | '‘' | '’' | '«' | '»' | '…' | '—' | '\u{3000}'..='\u{303F}' | '\u{FF01}'..='\u{FF65}');
        c.is_whitespace() || c.is_control() || is_mark || also(c)
    });
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

pub(super) fn without_trailing_punctuation(text: &str) -> &str {
    text.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(', '[', '\\'])
}

/// A web address without its credentials, which must never reach a report, the cache or a server.
pub fn parse(written: &str) -> Option<Url> {
    let mut url = Url::parse(written).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    if !url.username().is_empty() || url.password().is_some() {
        url.set_username("").ok()?;
        url.set_password(None).ok()?;
    }
    Some(url)
}

/// `text` with the `user:password@` of each URL in it starred out, byte for byte.
pub fn mask_credentials(text: &mut String) {
    let secrets: Vec<Span> = memchr::memmem::find_iter(text.as_bytes(), "://")
        .filter_map(|colon| {
            let rest = &text[colon + 3..];
            let authority =
                rest.split(|c: char| matches!(c, '/' | '?' | '#') || c.is_whitespace() || !c.is_ascii()).next()?;
            authority.rfind('@').map(|length| Span::new(colon + 3, colon + 3 + length))
        })
        .collect();
    for secret in secrets {
        text.replace_range(secret.start..secret.end, &"*".repeat(secret.len()));
    }
}

/// The address of the page itself: no fragment and no tracking parameters.
pub fn canonical(url: &Url) -> String {
    let page = &url[..url::Position::AfterPath];
    let kept: Vec<&str> = url.query().unwrap_or("").split('&').filter(|pair| !is_tracking(pair)).collect();
    if kept.is_empty() { page.to_owned() } else { format!("{page}?{}", kept.join("&")) }
}

fn is_tracking(pair: &str) -> bool {
    const NAMES: [&str; 10] =
        ["", "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "srsltid"];
    let name = pair.split('=').next().unwrap_or(pair);
    name.starts_with("utm_") || NAMES.contains(&name)
}

/// Whether the address names a site rather than a page of it.
pub fn is_home_page(url: &Url) -> bool {
    let path = url.path().trim_matches('/');
    let is_language = matches!(path.as_bytes(), [b'a'..=b'z', b'a'..=b'z'] | [_, _, b'-' | b'_', _, _]);
    let has_query = url.query().is_some_and(|query| !query.split('&').all(is_tracking));
    !has_query && (path.is_empty() || is_language || matches!(path, "home" | "index.html" | "index.htm" | "index.php"))
}

/// A DOI, a path or a query as part of an address. Slashes stay, but not where they would climb out of the path.
pub fn encode(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');
    utf8_percent_encode(text, RESERVED).to_string().replace("/.", "%2F.")
}
