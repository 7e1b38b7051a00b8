//! Seeks a set of quotes in sources, all of them in one pass over each.

use std::cell::RefCell;
use std::rc::Rc;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashMap;

use super::gaps::Fit;
use super::walk::{Match, Piece, walk};
use super::{nearest, negation};
use crate::evidence::source::Source;
use crate::text::Span;
use crate::text::fold::{self, Letters};
use crate::text::lang::{is_word_char, word_count};
use crate::text::lexicon::quotes::NEGATION_CARRIERS;

/// How much of a source an ellipsis, and a bracket, may stand for.
const ELLIPSIS_REACH: usize = 1200;
const BRACKET_REACH: usize = 80;
/// How many letters of a quote are sought, and how many places are tried for it.
const ANCHOR: usize = 48;
const MOST_PLACES: usize = 64;

pub struct Quote {
    pub text: String,
    /// The draft's words before it in its sentence.
    pub lead_in: String,
}

pub struct Found {
    pub span: Span,
    pub fit: Fit,
    /// How it turns the source's meaning round, if it does.
    pub misleads: Option<String>,
}

/// A piece, with the bracket that stands before it, or `None` for an ellipsis.
type Part<'a> = (Option<&'a str>, Piece<'a>);

pub struct Seeker<'a> {
    quotes: &'a [Quote],
    parts: Vec<Vec<Part<'a>>>,
    /// Two for each quote: of its whole text, and of its first piece.
    anchors: Option<AhoCorasick>,
    /// For each source passed over, the places of each anchor.
    places: RefCell<FxHashMap<*const Source, Rc<Starts>>>,
}

/// Where in one source each pattern starts.
type Starts = FxHashMap<usize, Vec<usize>>;

impl<'a> Seeker<'a> {
    pub fn new(quotes: &'a [Quote]) -> Self {
        let parts: Vec<Vec<Part<'a>>> = quotes.iter().map(|quote| split(&quote.text)).collect();
        let anchor = |text: &str| {
            Some(Letters::new(text, 0).take(ANCHOR).map(|letter| letter.folded).collect::<String>())
                .filter(|letters| !letters.is_empty())
        };
        let anchors = quotes.iter().zip(&parts).flat_map(|(quote, parts)| {
            let first = parts
                .first()
                .filter(|(_, piece)| piece.text.len() < quote.text.len())
                .and_then(|(_, piece)| anchor(piece.text));
            // A pattern that no folded text holds keeps the numbering.
            [anchor(&quote.text), first].map(|anchor| anchor.unwrap_or_else(|| " ".to_owned()))
        });
        let anchors = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(anchors).ok();
        Self { quotes, parts, anchors, places: RefCell::default() }
    }

    fn places_in(&self, source: &Source) -> Rc<FxHashMap<usize, Vec<usize>>> {
        let pass = || {
            let mut places = FxHashMap::<usize, Vec<usize>>::default();
            for found in self.anchors.iter().flat_map(|anchors| anchors.find_overlapping_iter(&source.folded().letters))
            {
                let starts = places.entry(found.pattern().as_usize()).or_default();
                starts.extend((starts.len() < 50 * MOST_PLACES).then_some(found.start()));
            }
            Rc::new(places)
        };
        self.places.borrow_mut().entry(source).or_insert_with(pass).clone()
    }

    /// The best match of a quote whose opening letters stand unbroken in the source.
    pub fn find(&self, quote: usize, source: &Source) -> Option<Found> {
        let places = self.places_in(source);
        let starts = [2 * quote, 2 * quote + 1].into_iter().filter_map(|anchor| places.get(&anchor)).flatten();
        self.best(quote, source, starts.map(|&start| source.folded().origin(&source.text, start)))
    }

    /// The best match near the passages that share the quote's words, for a source that breaks its opening.
    pub fn find_broken(&self, quote: usize, source: &Source) -> Option<Found> {
        let first = Letters::new(self.parts[quote].first()?.1.text, 0).next()?.folded;
        let reach = if source.is_paged() { 6000 } else { 300 };
        let starts = nearest::windows(&self.quotes[quote].text, source).into_iter().take(3).flat_map(|window| {
            let from = source.text.floor_char_boundary(window.start.saturating_sub(reach));
            Letters::new(&source.text, from)
                .take_while(move |letter| letter.start < window.end)
                .filter(move |letter| letter.folded == first)
        });
        self.best(quote, source, starts.map(|letter| letter.start))
    }

    pub fn find_anywhere(&self, quote: usize, source: &Source) -> Option<Found> {
        self.find(quote, source).or_else(|| self.find_broken(quote, source))
    }

    fn best(&self, index: usize, source: &Source, starts: impl Iterator<Item = usize>) -> Option<Found> {
        let (quote, mut best, mut budget) = (&self.quotes[index], None::<Found>, 2_000_000usize);
        let rank = |found: &Found| (found.misleads.is_some(), found.fit);
        let attempt = |start: usize| {
            budget = budget.checked_sub(quote.text.len())?;
            let literal = walk(Piece::whole(&quote.text), source, start).map(|found| Found {
                span: found.span,
                fit: found.fit,
                misleads: None,
            });
            Some(literal.or_else(|| chain(&self.parts[index], source, start, &mut budget)))
        };
        for mut found in starts.map_while(attempt).flatten().take(MOST_PLACES) {
            found.misleads = found.misleads.or_else(|| cut_negation(quote, source, found.span));
            if rank(&found) == (false, Fit::Exact) {
                return Some(found);
            }
            best = best.into_iter().chain([found]).min_by_key(rank);
        }
        best
    }
}

fn cut_negation(quote: &Quote, source: &Source, span: Span) -> Option<String> {
    let before = &source.text[source.text.floor_char_boundary(span.start.saturating_sub(60))..span.start];
    let dropped = negation::governing(before, &source.text[span.start..], |between| {
        between.is_empty() || NEGATION_CARRIERS.has(between)
    })
    .filter(|_| !negation::is_kept(&quote.lead_in))?;
    Some(format!("the source has “{dropped}” just before these words"))
}

/// Cuts a quote at its ellipses and brackets.
fn split(text: &str) -> Vec<Part<'_>> {
    let (mut parts, mut from, mut at, mut bracket) = (Vec::new(), 0, 0, Some(""));
    let mut add = |span: Span, bracket: Option<_>| {
        let words = span.of(text);
        let starts_mid_word = text[..span.start].ends_with(']') && words.starts_with(is_word_char);
        let ends_mid_word = text[span.end..].starts_with('[') && words.ends_with(is_word_char);
        let has_letters = words.contains(char::is_alphanumeric);
        parts.extend(has_letters.then_some((bracket, Piece { text: words, starts_mid_word, ends_mid_word })));
        has_letters
    };
    while let Some(found) = text[at..].find(['[', '…', '.', '⋯']).map(|found| at + found) {
        let rest = &text[found..];
        let inner = rest
            .strip_prefix('[')
            .and_then(|rest| rest[..rest.floor_char_boundary(200)].split_once(']'))
            .map(|(inner, _)| inner);
        let dots = &rest[..rest.len() - rest.trim_start_matches(['.', ' ', '…', '⋯']).len()];
        let length = inner.map_or(dots.len(), |inner| inner.len() + 2);
        at = found + length.max(1);
        if inner.is_some() || dots.contains(['…', '⋯']) || dots.matches('.').count() >= 3 {
            let this = inner.filter(|inner| inner.contains(char::is_alphanumeric));
            // Of an ellipsis and a bracket side by side, the ellipsis sets the reach, unless the bracket negates.
            bracket = if add(Span::new(from, found), bracket)
                || bracket.is_some()
                || this.is_some_and(negation::is_negated)
            {
                this
            } else {
                None
            };
            from = at;
        }
    }
    let ends_with_bracket = !add(Span::new(from, text.len()), bracket);
    // A closing bracket has no piece of its own, and must not add a negation unseen.
    parts.extend(
        bracket
            .filter(|inner| ends_with_bracket && negation::is_negated(inner))
            .map(|inner| (Some(inner), Piece::whole(""))),
    );
    parts
}

/// Matches the pieces in order, each at its first place within reach of the one before.
fn chain(parts: &[Part<'_>], source: &Source, start: usize, budget: &mut usize) -> Option<Found> {
    let ((opening, first), rest) = parts.split_first()?;
    let text = source.text.as_str();
    let Match { mut span, mut fit } = walk(*first, source, start)?;
    let added = |bracket: Option<&str>, replaced: &str| {
        bracket
            .filter(|inner| negation::is_negated(inner) && !negation::is_negated(replaced))
            .map(|inner| format!("[{inner}] adds a negation that the source lacks"))
    };
    let mut misleads = added(*opening, &text[text.floor_char_boundary(start.saturating_sub(30))..start]);
    for &(bracket, piece) in rest {
        let (reach, Some(letter)) = (
            span.end + if bracket.is_some() { BRACKET_REACH } else { ELLIPSIS_REACH },
            fold::Letters::new(piece.text, 0).next(),
        ) else {
            misleads = misleads.or(added(bracket, &text[span.end..text.floor_char_boundary(span.end + 30)]));
            continue;
        };
        *budget = budget.saturating_sub(reach - span.end);
        let mut starts = Letters::new(text, span.end)
            .take_while(|next| next.start <= reach)
            .filter(|next| next.folded == letter.folded);
        let next = starts.find_map(|next| walk(piece, source, next.start))?;
        let left_out = &text[span.end..next.span.start];
        let opens_with_it = || {
            Some(left_out.split([',', '.', '，', '。']).next()?.trim())
                .filter(|words| words.len() < 12 && negation::is_negated(words))
        };
        let dropped = negation::governing(left_out, &text[next.span.start..], |between| word_count(between) <= 8)
            .or_else(opens_with_it)
            .filter(|_| !bracket.is_some_and(negation::is_negated));
        let by = if bracket.is_some() { "bracket" } else { "ellipsis" };
        misleads = misleads.or(dropped.map(|word| format!("the {by} hides “{word}”"))).or(added(bracket, left_out));
        (span.end, fit) = (next.span.end, fit.max(next.fit));
    }
    Some(Found { span, fit, misleads })
}
