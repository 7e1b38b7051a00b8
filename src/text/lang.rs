//! Tells the three languages apart, by script.

/// Any text in Latin letters counts as English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lang {
    #[default]
    En,
    Zh,
    Ru,
}

impl Lang {
    /// The language of most of `text`. A long text is sampled at even steps.
    pub fn of(text: &str) -> Lang {
        let (mut latin, mut han, mut cyrillic) = (0usize, 0usize, 0usize);
        // A character's first byte tells its script, so nothing needs decoding.
        for byte in text.as_bytes().chunks(256).step_by(text.len() / 4096 + 1).flatten() {
            latin += usize::from(byte.is_ascii_alphabetic());
            han += usize::from(matches!(byte, 0xE4..=0xE9));
            cyrillic += usize::from(matches!(byte, 0xD0..=0xD1));
        }
        // One Chinese character says about as much as four letters.
        if han * 4 > latin.max(cyrillic) {
            Lang::Zh
        } else if cyrillic * 2 > latin {
            Lang::Ru
        } else {
            Lang::En
        }
    }
}

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// A letter or digit of a script that puts spaces between words.
pub fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_han(c) && c.is_alphanumeric())
}

/// How many words `text` has, with two Chinese characters to a word.
pub fn word_count(text: &str) -> usize {
    let spaced = text.split(|c: char| c.is_whitespace() || is_han(c)).filter(|word| word.chars().any(is_word_char));
    spaced.count() + text.chars().filter(|&c| is_han(c)).count() / 2
}

/// Lower case, with every byte offset unchanged.
pub fn lowercase(text: &str) -> String {
    if !text.bytes().any(|byte| matches!(byte, 0xC3..=0xD3)) {
        return text.to_ascii_lowercase();
    }
    let lower = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    text.chars().map(lower).collect()
}
