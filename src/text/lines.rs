//! Byte offsets to lines and columns.

use super::Span;

/// Characters are counted ahead at this step, so that a very long line costs no more than a short one.
const STEP: usize = 64;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    chars_before_step: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// For a text that has been through [`replace_lone_returns`], as every draft's has.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let first = text.len() - text.trim_start_matches('\u{FEFF}').len();
        let ends = memchr::memchr_iter(b'\n', bytes);
        let mut chars_before_step = vec![0];
        for chunk in bytes.chunks(STEP) {
            chars_before_step.push(chars_before_step[chars_before_step.len() - 1] + chars_in(chunk));
        }
        Self { text, starts: std::iter::once(first).chain(ends.map(|at| at + 1)).collect(), chars_before_step }
    }

    /// The line and the column in characters, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        (line, self.chars_before(offset).saturating_sub(self.chars_before(self.starts[line - 1])) + 1)
    }

    /// The line with this number, without its line end.
    pub fn line(&self, number: usize) -> Span {
        let end = self.starts.get(number).copied().unwrap_or(self.text.len());
        Span::locate(self.text[self.starts[number - 1]..end].trim_end_matches(['\r', '\n']), self.text)
    }

    fn chars_before(&self, offset: usize) -> usize {
        self.chars_before_step[offset / STEP] + chars_in(&self.text.as_bytes()[offset / STEP * STEP..offset])
    }
}

/// For at most [`STEP`] bytes.
fn chars_in(bytes: &[u8]) -> usize {
    usize::from(bytes.iter().fold(0u8, |count, &byte| count + u8::from(byte as i8 >= -0x40)))
}

/// Turns the line ends of classic Mac OS into line feeds, which moves no byte.
pub fn replace_lone_returns(text: &mut String) {
    let lone: Vec<usize> =
        memchr::memchr_iter(b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n")).collect();
    lone.into_iter().for_each(|at| text.replace_range(at..=at, "\n"));
}
