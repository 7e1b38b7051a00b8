//! The two scanners through which every draft and source is read.

use super::Span;

/// A stretch of letters, digits and characters beyond ASCII.
pub struct Run {
    pub span: Span,
    /// It holds something other than ASCII letters.
    pub has_other: bool,
}

/// Cuts text at ASCII spaces and punctuation, 64 bytes at a time.
pub struct Runs<'a> {
    bytes: &'a [u8],
    /// The offset of the block that the masks describe, one bit a byte.
    base: usize,
    /// The first and the one-past-last bytes of runs, less those already given.
    edges: u64,
    inside: u64,
    other: u64,
}

impl<'a> Runs<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut runs = Self { bytes: text.as_bytes(), base: 0, edges: 0, inside: 0, other: 0 };
        runs.classify();
        runs
    }

    fn classify(&mut self) {
        let rest = &self.bytes[self.base..];
        let block: [u8; 64] = rest
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(b' ')));
        let carried = self.inside >> 63;
        self.other = mask(block.map(|byte| u8::from(byte.is_ascii_digit() | !byte.is_ascii())));
        self.inside = self.other | mask(block.map(|byte| u8::from((byte | 0x20).wrapping_sub(b'a') < 26)));
        self.edges = self.inside ^ (self.inside << 1 | carried);
    }

    /// Moves on to the next block, if there is one. The text's end always lies within a block.
    fn advance(&mut self) -> Option<()> {
        (self.base + 64 <= self.bytes.len()).then(|| {
            self.base += 64;
            self.classify();
        })
    }

    fn take_edge(&mut self) -> u32 {
        let bit = self.edges.trailing_zeros();
        self.edges &= self.edges - 1;
        bit
    }
}

/// Gathers 64 flags into 64 bits; the multiplication moves eight of them at once.
fn mask(flags: [u8; 64]) -> u64 {
    let eights = flags
        .as_chunks::<8>()
        .0
        .iter()
        .map(|eight| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    eights.enumerate().fold(0, |mask, (index, bits)| mask | bits << (8 * index))
}

impl Iterator for Runs<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        while self.edges == 0 {
            self.advance()?;
        }
        let first = self.take_edge();
        let (start, mut others, mut has_other) = (self.base + first as usize, self.other & u64::MAX << first, false);
        while self.edges == 0 {
            has_other |= others != 0;
            self.advance()?;
            others = self.other;
        }
        let last = self.take_edge();
        Some(Run {
            span: Span::new(start, self.base + last as usize),
            has_other: has_other || others & !(u64::MAX << last) != 0,
        })
    }
}

/// A few characters to search for, faster than by decoding all the others.
pub struct Marks {
    marks: &'static [char],
    /// For each byte, whether one of the marks opens with it.
    opens_one: [bool; 256],
}

impl Marks {
    pub const fn new(marks: &'static [char]) -> Self {
        let (mut opens_one, mut index) = ([false; 256], 0);
        while index < marks.len() {
            opens_one[marks[index].encode_utf8(&mut [0; 4]).as_bytes()[0] as usize] = true;
            index += 1;
        }
        Self { marks, opens_one }
    }

    /// Each mark in `text`, with its offset.
    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, char)> + 'a {
        let (bytes, mut from, opens) = (text.as_bytes(), 0, |byte: &u8| self.opens_one[usize::from(*byte)]);
        std::iter::from_fn(move || {
            loop {
                // Eight bytes are ruled out with one branch.
                from += 8 * bytes[from..]
                    .as_chunks::<8>()
                    .0
                    .iter()
                    .take_while(|eight| !eight.iter().fold(false, |any, byte| any | opens(byte)))
                    .count();
                let at = from + bytes[from..].iter().position(opens)?;
                from = at + 1;
                if let Some(mark) = text[at..].chars().next().filter(|c| self.marks.contains(c)) {
                    return Some((at, mark));
                }
            }
        })
    }
}
