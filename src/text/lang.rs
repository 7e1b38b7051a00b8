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
    match c {
        '\0'..='\x7F' => c.is_ascii_alphanumeric(),
        'А'..='я' => true,
        // The commonest marks, and Chinese, are spared Unicode's slow tables.
        '\u{2000}'..='\u{206F}' | '\u{3000}'..='\u{303F}' | '\u{FF01}'..='\u{FF0F}' | '：' | '；' | '？' => false,
        _ => !is_han(c) && c.is_alphanumeric(),
    }
}

/// How many words `text` has, with two Chinese characters to a word.
pub fn word_count(text: &str) -> usize {
    let (mut words, mut han, mut is_counted) = (0, 0, false);
    for &byte in text.as_bytes() {
        // Latin and Cyrillic letters, and Chinese characters, are told by their first byte.
        let (is_letter, is_han) =
            (byte.is_ascii_alphanumeric() | matches!(byte, 0xC3..=0xD3), matches!(byte, 0xE4..=0xE9));
        words += usize::from(is_letter & !is_counted);
        han += usize::from(is_han);
        is_counted = (is_counted | is_letter) & !is_han & (byte > b' ');
    }
    words + han / 2
}

/// Lower case, with every byte offset unchanged.
pub fn lowercase(text: &str) -> String {
    let mut lower = text.to_ascii_lowercase();
    if text.bytes().fold(false, |found, byte| found | matches!(byte, 0xC3..=0xD3)) {
        let fold = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
        lower = lower.chars().map(|c| if ('À'..'Ԁ').contains(&c) { fold(c) } else { c }).collect();
    }
    lower
}
