//! Hides what Markdown dialects add and a Markdown parser would take for prose: math, template tags and MDX code.
//! Each hidden byte is overwritten, so that offsets stay the file's.

use crate::draft::layout::{ERASED, OPAQUE};
use crate::text::lang::is_han;

/// How far a closing delimiter is sought, which keeps a file of openers linear.
const REACH: usize = 4000;

pub fn mask(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mut hidden_to = 0;
    let line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
    for start in line_starts {
        // With a marker after it a fence would not close, and the rest of the draft would pass as code.
        if text[start..].starts_with("``` [") {
            fill(&mut bytes[start + 3..start + text[start..].lines().next().map_or(3, str::len)], b' ');
        }
        // Text pasted from a page has a no-break space after a heading's marks.
        let marks_end = text.len() - text[start..].trim_start_matches('#').len();
        if marks_end > start && text[marks_end..].starts_with('\u{A0}') {
            fill(&mut bytes[marks_end..marks_end + 2], b' ');
        }
        if let Some(length) = (start >= hidden_to).then(|| directive(&text[start..])).flatten() {
            hidden_to = start + length;
            fill(&mut bytes[start..hidden_to], b' ');
        }
    }
    hidden_to = 0;
    for at in memchr::memchr3_iter(b'$', b'{', b'\\', text.as_bytes()) {
        if at < hidden_to || bytes[at] == b' ' {
            continue;
        }
        let (before, rest) = (&text[..at], &text[at..text.floor_char_boundary(at + REACH)]);
        let found = match template_tag(rest) {
            Some(length) if before.ends_with("](") => Some((length, b'#')),
            Some(length) => Some((length, ERASED)),
            // Pandoc's attributes, as in `![](a.png){height="11px"}`.
            None if before.ends_with([')', ']'])
                && let Some(inner) = enclosed(rest, "{", "}").filter(|inner| inner.contains('=')) =>
            {
                Some((inner.len() + 2, ERASED))
            }
            None => math(before, rest).map(|length| (length, OPAQUE)),
        };
        if let Some((length, filler)) = found.filter(|&(length, _)| !rest[..length].contains('`')) {
            hidden_to = at + length;
            fill(&mut bytes[at..hidden_to], filler);
        }
    }
    String::from_utf8(bytes).expect("whole characters are replaced by ASCII")
}

fn fill(bytes: &mut [u8], filler: u8) {
    bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = filler);
}

/// The length of an MDX `import` or `export`, an admonition's fence, or a template's code block, at a line's start.
fn directive(rest: &str) -> Option<usize> {
    let line = || rest.lines().next().unwrap_or(rest);
    let near = || &rest[..rest.floor_char_boundary(REACH)];
    if rest.starts_with(":::") || rest.starts_with("!!! ") {
        return Some(line().len());
    }
    if rest.starts_with("import ") || rest.starts_with("export ") {
        let is_code = line().contains(['{', '=']) || line().trim_end_matches([';', ' ']).ends_with(['"', '\'']);
        return is_code
            .then(|| near().split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum());
    }
    let blocks =
        [("{% highlight", "endhighlight %}"), ("{% comment", "endcomment %}"), ("{{< highlight", "/highlight >}}")];
    let (_, closer) = blocks.into_iter().find(|(opener, _)| rest.starts_with(opener))?;
    near().find(closer).map(|at| at + closer.len())
}

fn template_tag(rest: &str) -> Option<usize> {
    let tags = [
        ("{{", "}}"),
        ("{%", "%}"),
        ("{/*", "*/}"),
        ("{:", "}"),
        ("{#", "}"),
        ("{.", "}"),
        ("{ width", "}"),
        ("{width", "}"),
    ];
    let (opener, closer) = tags.into_iter().find(|(opener, _)| rest.starts_with(opener))?;
    enclosed(rest, opener, closer).map(|inner| opener.len() + inner.len() + closer.len())
}

fn enclosed<'a>(rest: &'a str, opener: &str, closer: &str) -> Option<&'a str> {
    let after = rest.strip_prefix(opener)?;
    Some(&after[..memchr::memmem::find(after.as_bytes(), closer.as_bytes())?])
}

fn math(before: &str, rest: &str) -> Option<usize> {
    let has_notation = |inner: &str| inner.contains(['\\', '^', '_', '=']);
    if before.ends_with('\\') {
        return None;
    }
    if rest.starts_with("$$") {
        let inner = enclosed(rest, "$$", "$$")?;
        return (has_notation(inner) || inner.len() < 40 && !inner.contains('\n')).then_some(inner.len() + 4);
    }
    if let Some(inner) = enclosed(rest, "\\(", "\\)").or_else(|| enclosed(rest, "\\[", "\\]")) {
        // `\[[1](#references)\]` is a citation in escaped brackets.
        return (has_notation(inner) && !inner.contains("](") && !inner.starts_with('^')).then_some(inner.len() + 4);
    }
    let inner = enclosed(rest, "$", "$")?;
    let has_words = inner.contains(is_han)
        || inner.split(' ').filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic)).count() > 1;
    let is_price = before.ends_with(|c: char| c.is_ascii_alphanumeric())
        || rest[inner.len() + 2..].starts_with(|c: char| c.is_ascii_digit())
        || inner.starts_with(|c: char| c.is_ascii_digit() || c == '/') && !has_notation(inner) && inner.len() > 3;
    let is_tight = inner.trim() == inner && !has_words;
    let is_math = !inner.contains('\n') && !inner.contains("://") && (is_tight || inner.contains('\\'));
    (is_math && !is_price).then_some(inner.len() + 2)
}
