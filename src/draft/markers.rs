//! Finds what points at a source in a block of text: markers in brackets, raised numbers, keys, links and addresses.

use super::PLACEHOLDER;
use super::author_year::{self, AuthorYear};
use super::layout::{InlineKind, Layout};
use crate::text::doi::{self, Doi};
use crate::text::lang::{is_word_char, lowercase, word_count};
use crate::text::lexicon::citations::{INTERVALS, LEAD_INS, POWER_BASES};
use crate::text::scan::Marks;
use crate::text::{RAISED_DIGITS, Span, raised, urls};

pub struct Marker {
    pub raw: Span,
    pub span: Span,
    pub pointer: Pointer,
    pub shown: Shown,
}

pub enum Pointer {
    /// Numbers, or a footnote's name. A `tentative` one is a marker only if something answers to it.
    Labels {
        labels: Vec<String>,
        tentative: bool,
    },
    Keys {
        keys: Vec<String>,
        tentative: bool,
    },
    /// `words` is the link's text; `None` for a number or a bare address.
    Link {
        target: String,
        words: Option<Span>,
        labels: Vec<String>,
    },
    Doi(Doi),
    /// The text of `^[an inline note]`.
    Note(Span),
    Authors(Vec<AuthorYear>),
    /// Only changes how the text reads.
    Nothing,
}

/// What stands in the prose where the marker was.
#[derive(Clone, PartialEq)]
pub enum Shown {
    Nothing,
    Itself,
    Other(String),
}

/// The longest range that is taken to cite everything between its ends.
const LONGEST_RANGE: u32 = 100;
static OPENERS: Marks = Marks::new(&['[', '【', '［', '@']);
static RAISED: Marks = Marks::new(&RAISED_DIGITS);

/// The markers of a block, in order. Only a link whose words stay in the prose can hold another.
pub fn find(layout: &Layout, block: Span) -> Vec<Marker> {
    let mut found = Finder { layout, block, markers: Vec::new() };
    found.inlines();
    found.addresses();
    found.brackets();
    found.raised_digits();
    found.authors();
    let mut markers = found.markers;
    markers.sort_by_key(|marker| (marker.raw.start, std::cmp::Reverse(marker.raw.end)));
    let mut taken_to = 0;
    markers.retain(|marker| {
        let is_free = marker.raw.start >= taken_to;
        taken_to = if is_free { marker.raw.end } else { taken_to };
        is_free
    });
    absorb_brackets(layout, block, &mut markers);
    markers
}

/// The links, bare URLs and DOIs of a stretch, as in a reference entry.
pub fn identifiers(layout: &Layout, raw: Span) -> Vec<Marker> {
    let mut found = Finder { layout, block: raw, markers: Vec::new() };
    found.inlines();
    found.markers.retain(|marker| matches!(marker.pointer, Pointer::Link { .. }));
    found.addresses();
    found.markers.sort_by_key(|marker| marker.raw);
    found.markers
}

struct Finder<'a> {
    layout: &'a Layout,
    block: Span,
    markers: Vec<Marker>,
}

impl Finder<'_> {
    fn push(&mut self, raw: Span, pointer: Pointer, shown: Shown) {
        self.markers.push(Marker { raw, span: self.layout.raw.to_file(raw), pointer, shown });
    }

    fn before(&self, offset: usize) -> &str {
        &self.layout.raw.text[self.block.start..offset]
    }

    fn inlines(&mut self) {
        for inline in self.layout.inlines_in(self.block).iter().filter(|inline| self.block.contains(inline.raw)) {
            let text = self.layout.text(inline.raw);
            let labels = numbers(text.trim_matches(['[', ']', '【', '】', '(', ')', '^']));
            let (pointer, shown) = match &inline.kind {
                InlineKind::Link(target) => {
                    let is_address = text.starts_with("http")
                        || text.starts_with("www.")
                        || !doi::find(text).is_empty() && word_count(text) <= 2;
                    let labels = labels.filter(|labels| labels[0].len() < 4).unwrap_or_default();
                    let (words, shown) = match () {
                        () if !labels.is_empty() || text.starts_with('@') || word_count(text) == 0 => {
                            (None, Shown::Nothing)
                        }
                        () if is_address => (None, Shown::Other(PLACEHOLDER.to_owned())),
                        () => (Some(inline.raw), Shown::Itself),
                    };
                    (Pointer::Link { target: target.clone(), words, labels }, shown)
                }
                InlineKind::Raised
                    if self.layout.links_in(inline.raw).next().is_some() || text.starts_with(['[', '【']) =>
                {
                    continue;
                }
                InlineKind::Raised => match labels.filter(|_| !is_power_base(self.before(inline.raw.start))) {
                    Some(labels) => (Pointer::Labels { labels, tentative: true }, Shown::Nothing),
                    None => (Pointer::Nothing, Shown::Other(raised(text))),
                },
                InlineKind::Strong => continue,
            };
            self.markers.push(Marker { raw: inline.raw, span: inline.span, pointer, shown });
        }
    }

    fn addresses(&mut self) {
        let (text, placeholder) = (self.layout.text(self.block), || Shown::Other(PLACEHOLDER.to_owned()));
        let mut taken: Vec<Span> = self.layout.links_in(self.block).map(|(link, _)| link.raw).collect();
        let is_free = |taken: &[Span], raw: Span| {
            taken.get(taken.partition_point(|span| span.end <= raw.start)).is_none_or(|span| !span.overlaps(raw))
        };
        let bare: Vec<Span> =
            urls::find(text).map(|url| url.shifted(self.block.start)).filter(|&raw| is_free(&taken, raw)).collect();
        for &raw in &bare {
            self.push(
                raw,
                Pointer::Link { target: self.layout.text(raw).to_owned(), words: None, labels: Vec::new() },
                placeholder(),
            );
        }
        taken.extend(bare);
        taken.sort();
        for (span, doi) in doi::find(text) {
            let raw = span.shifted(self.block.start);
            if is_free(&taken, raw) {
                self.push(raw, Pointer::Doi(doi), placeholder());
            }
        }
    }

    fn brackets(&mut self) {
        let text = self.layout.text(self.block);
        for (at, opener) in OPENERS.find_all(text) {
            let (before, rest) = (&text[..at], &text[at + opener.len_utf8()..]);
            let whole = |length: usize| Span::new(at, at + opener.len_utf8() + length).shifted(self.block.start);
            if opener == '@' {
                let key = key_at(rest);
                if !key.is_empty() && !before.ends_with(is_word_char) {
                    self.push(
                        whole(key.len() + if rest.starts_with('{') { 2 } else { 0 }),
                        Pointer::Keys { keys: vec![key.to_owned()], tentative: true },
                        Shown::Other(PLACEHOLDER.to_owned()),
                    );
                }
                continue;
            }
            let Some((inner, closer)) = enclosed(rest) else { continue };
            let raw = whole(inner.len() + closer);
            if before.ends_with('^') && numbers(inner).is_none() {
                self.push(
                    Span::new(raw.start - 1, raw.end),
                    Pointer::Note(Span::locate(inner, &self.layout.raw.text)),
                    Shown::Nothing,
                );
            } else if self.layout.links_in(raw).next().is_none() {
                let is_doubled = before.ends_with('[') && rest[inner.len() + closer..].starts_with(']');
                if let Some(pointer) = bracketed(inner, before, is_doubled) {
                    self.push(raw, pointer, Shown::Nothing);
                }
            }
        }
    }

    /// Brackets that hold any other marker, as "([InfoQ, 2025](…))" does, are left to that one.
    fn authors(&mut self) {
        let mut starts: Vec<usize> = self.markers.iter().map(|marker| marker.raw.start).collect();
        starts.sort_unstable();
        for (span, authors) in author_year::find(self.layout.text(self.block)) {
            let raw = span.shifted(self.block.start);
            if starts.get(starts.partition_point(|&start| start < raw.start)).is_none_or(|&start| start >= raw.end) {
                self.push(raw, Pointer::Authors(authors), Shown::Nothing);
            }
        }
    }

    /// Unicode superscripts, as in "fell by half.¹²"
    fn raised_digits(&mut self) {
        let text = self.layout.text(self.block);
        let mut from = 0;
        while let Some(start) = RAISED.find_all(&text[from..]).next().map(|(found, _)| from + found) {
            from = text.len() - text[start..].trim_start_matches(RAISED_DIGITS).len();
            let digits = text[start..from].chars().filter_map(|c| RAISED_DIGITS.iter().position(|&digit| digit == c));
            let label: String = digits.map(|digit| digit.to_string()).collect();
            if !is_power_base(&text[..start]) && !text[from..].starts_with(is_word_char) {
                self.push(
                    Span::new(start, from).shifted(self.block.start),
                    Pointer::Labels { labels: vec![label], tentative: true },
                    Shown::Nothing,
                );
            }
        }
    }
}

/// The text up to the bracket that closes one just opened, and that bracket's length.
fn enclosed(rest: &str) -> Option<(&str, usize)> {
    let mut depth = 0;
    for (at, c) in rest.char_indices().take(600) {
        match c {
            '[' | '【' | '［' if depth == 3 => return None,
            '[' | '【' | '［' => depth += 1,
            ']' | '】' | '］' if depth == 0 => return Some((&rest[..at], c.len_utf8())),
            ']' | '】' | '］' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn bracketed(inner: &str, before: &str, is_doubled: bool) -> Option<Pointer> {
    if let Some(label) = inner.strip_prefix('^').filter(|label| !label.is_empty()) {
        let labels =
            numbers(&label.replace('^', "")).unwrap_or_else(|| vec![label.trim_end_matches('^').to_lowercase()]);
        return Some(Pointer::Labels { labels, tentative: false });
    }
    if let Some(labels) = numbers(inner) {
        let recent = || lowercase(before[before.floor_char_boundary(before.len().saturating_sub(24))..].trim_end());
        let is_list = labels.len() > 1;
        let is_notation =
            is_list && (is_doubled || inner.contains([',', '，']) && INTERVALS.at_end(&recent()).is_some());
        let tentative = labels.iter().any(|label| label.len() > 3);
        return (!is_notation).then_some(Pointer::Labels { labels, tentative });
    }
    let keys = inner.split(';').flat_map(|part| {
        part.match_indices('@')
            .filter(|(at, _)| !part[..*at].ends_with(is_word_char))
            .map(|(at, _)| key_at(&part[at + 1..]))
    });
    let keys: Vec<String> = keys.filter(|key| !key.is_empty()).map(str::to_owned).collect();
    if !keys.is_empty() {
        return Some(Pointer::Keys { keys, tentative: false });
    }
    // "[S1]" and "[Source 3]" are markers only where the list has such an entry.
    let name = inner.trim_end_matches(|c: char| c.is_ascii_digit());
    let label =
        if LEAD_INS.has(&lowercase(name.trim_end_matches([' ', ':', '.']))) { &inner[name.len()..] } else { inner };
    (name.len() < inner.len() && name.len() <= 8)
        .then(|| Pointer::Labels { labels: vec![label.to_lowercase()], tentative: true })
}

/// The labels in "1", "1, 2", "1-8，14", "2, p. 4" and "3†source".
fn numbers(inner: &str) -> Option<Vec<String>> {
    let number = |digits: &str| {
        let digits = digits.trim();
        digits.parse::<u32>().ok().filter(|_| digits.starts_with(|c: char| ('1'..='9').contains(&c)))
    };
    let mut labels = Vec::new();
    for part in inner.split('†').next()?.split([',', '，', '、', ';', '；']) {
        let is_locator = ["p.", "pp.", "с.", "стр", "ch.", "§"].iter().any(|word| part.trim_start().starts_with(word));
        match part.split_once(['-', '–', '—', '~', '‑', '－']) {
            _ if is_locator && !labels.is_empty() => break,
            Some((first, last)) => {
                let (first, last) = (number(first)?, number(last)?);
                if first < last && last - first <= LONGEST_RANGE {
                    labels.extend(first..=last)
                } else {
                    labels.extend([first, last])
                }
            }
            None => labels.push(number(part)?),
        }
    }
    Some(labels.iter().map(u32::to_string).collect())
}

/// A Pandoc citation key, after its `@`.
fn key_at(rest: &str) -> &str {
    if let Some((key, _)) =
        rest.strip_prefix('{').and_then(|braced| braced[..braced.floor_char_boundary(300)].split_once('}'))
    {
        return key;
    }
    let is_identifier = ["doi:", "url:", "http"].iter().any(|prefix| rest.starts_with(prefix));
    let is_part = |c: char| is_word_char(c) || "_:.#$%&-+?<>~/".contains(c) || is_identifier && "()=".contains(c);
    let key = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
    key.trim_end_matches(|c: char| !(is_word_char(c) || is_identifier && c == '/'))
}

fn is_power_base(before: &str) -> bool {
    let word = &before[before.trim_end_matches(is_word_char).len()..];
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
    before.is_empty()
        || before.ends_with(['⁻', '米'])
        || word == "10"
        || word.chars().count() == 1
        || unit.chars().count() == 1
        || POWER_BASES.has(&lowercase(unit))
}

/// Takes out of the prose the brackets that hold nothing but citations, as in "(see [a](…), [b](…))", and links that
/// trail a finished sentence.
fn absorb_brackets(layout: &Layout, block: Span, markers: &mut [Marker]) {
    let text = &layout.raw.text;
    let is_filler = |gap: &str| {
        let words = gap.trim_matches(|c: char| c.is_whitespace() || ",;:，；：、-–[]".contains(c));
        words.is_empty()
            || words.len() < 16
                && (LEAD_INS.has(&lowercase(words)) || words.eq_ignore_ascii_case("doi") || words == "and")
    };
    let is_citation = |marker: &Marker| match marker.pointer {
        // A link such as ([up 42%](…)) says something itself.
        Pointer::Link { words: Some(words), .. } => {
            !words.of(text).contains(['%', '$', '€', '£']) || word_count(words.of(text)) > 5
        }
        Pointer::Nothing
        | Pointer::Keys { tentative: true, .. }
        | Pointer::Labels { tentative: true, .. }
        | Pointer::Authors(_) => false,
        _ => true,
    };
    let mut floor = block.start;
    let mut rest = markers;
    while !rest.is_empty() {
        let joined = rest
            .windows(2)
            .take_while(|pair| pair.iter().all(is_citation) && is_filler(&text[pair[0].raw.end..pair[1].raw.start]));
        let (run, later) = rest.split_at_mut(joined.count() + 1);
        let (start, end) = (run[0].raw.start, run[run.len() - 1].raw.end);
        let (before, after) = (&text[floor..start], &text[end..later.first().map_or(block.end, |next| next.raw.start)]);
        let opener = before
            .rmatch_indices(['(', '（', '[', '【'])
            .next()
            .filter(|(at, mark)| is_filler(&before[at + mark.len()..]));
        let closer = after.trim_start().strip_prefix([')', '）', ']', '】']);
        let is_trailing = after.trim_matches(['.', '。', ' ', '\t']).is_empty()
            && later.is_empty()
            && before.trim_end().ends_with(['.', '。', '!', '”', '"']);
        let bracketed =
            opener.zip(closer).map(|((at, _), outside)| Span::new(floor + at, end + after.len() - outside.len()));
        if let Some(whole) = bracketed.or(is_trailing.then_some(Span::new(start, end))).filter(|_| is_citation(&run[0]))
        {
            run.iter_mut().for_each(|marker| marker.shown = Shown::Nothing);
            (run[0].raw.start, run[run.len() - 1].raw.end) = (whole.start, whole.end);
        }
        for index in 1..run.len() {
            if run[index - 1].shown == Shown::Nothing && run[index].shown == Shown::Nothing {
                run[index].raw.start = run[index - 1].raw.end;
            }
        }
        (floor, rest) = (run[run.len() - 1].raw.end, later);
    }
}
