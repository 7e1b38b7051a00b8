//! Keeps a draft's text from acting as anything but text.

use std::borrow::Cow;

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// One line for a terminal or a CI log: no escape sequence, no line break, and no workflow command.
/// Its length in bytes is unchanged, so that spans into it hold.
pub fn line(text: &str) -> Cow<'_, str> {
    let is_suspect = |byte: u8| byte < b' ' || matches!(byte, 0x7F | 0xC2 | 0xE2 | b'#');
    if !text.trim_start().starts_with("::")
        && (!text.bytes().any(is_suspect) || !text.contains(is_unsafe) && !text.contains("##["))
    {
        return Cow::Borrowed(text);
    }
    let stand_in = |c: char| match c.len_utf8() {
        _ if !is_unsafe(c) => c,
        _ if matches!(c, '\t' | '\n' | '\r') => ' ',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    let safe = text.chars().map(stand_in).collect::<String>().replace("##[", "#_[");
    Cow::Owned(if safe.trim_start().starts_with("::") { safe.replacen(':', "_", 1) } else { safe })
}

/// Text within a line of Markdown. It also makes no link, and mentions nobody.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in line(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '@' => escaped += "@\u{200B}",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '>' | '!' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A spreadsheet takes a cell that opens with one of these for a formula.
pub fn cell(text: &str) -> String {
    let text = line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into_owned() }
}

/// A whole HTML page, which may be printed to a log like any other output.
pub fn page(html: &str) -> String {
    html.split('\n').map(|text| line(text.trim_start())).collect::<Vec<_>>().join("\n")
}
