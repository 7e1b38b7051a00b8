//! Dates and times of day. A date is read as its year and its day or month, since a source often gives them apart.

use super::words::{self, Word};
use super::{Kind, Numeral, Quantity, chinese, digits, word_at};
use crate::text::Span;

pub fn is_year(value: f64) -> bool {
    (1000.0..2200.0).contains(&value)
}

/// One number of a date, where it is written.
type Part = (Span, f64);

fn number_at(text: &str, at: usize) -> Option<(Part, usize)> {
    let (value, count, end) = digits::run(text, at);
    let goes_on =
        text[end..].strip_prefix([',', '.', ':']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (count > 0 && !goes_on).then_some(((Span::new(at, end), value), count))
}

fn after_filler(text: &str, at: usize) -> usize {
    let rest = &text[at..];
    let filler = rest.bytes().take(4).take_while(|byte| b" ,.-\n".contains(byte)).count();
    at + filler + if rest[filler..].starts_with("of ") { 3 } else { 0 }
}

fn year_after(text: &str, end: usize) -> Option<Part> {
    number_at(text, after_filler(text, end))
        .filter(|&((_, value), count)| count == 4 && is_year(value))
        .map(|(part, _)| part)
}

fn day_at(text: &str, at: usize) -> Option<Part> {
    let (value, count, end) = digits::run(text, at);
    let suffix = word_at(text, end);
    let goes_on =
        text[end..].strip_prefix([',', '.', ':']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            && year_after(text, end).is_none();
    let is_day = (1..=2).contains(&count)
        && (1.0..=31.0).contains(&value)
        && matches!(suffix, "" | "st" | "nd" | "rd" | "th")
        && !goes_on
        && !text[end..].starts_with('%');
    is_day.then_some((Span::new(at, end + suffix.len()), value))
}

/// Adds a date's quantities in the order in which they are written, and gives its end.
fn emit(year: Option<Part>, month: Part, day: Option<Part>, found: &mut Vec<Quantity>) -> usize {
    let in_year = year.map_or(0, |(_, year)| year as u16);
    let first = found.len();
    found.push(match day {
        Some((span, day)) => Quantity::new(span.to(month.0), day, Kind::Day { month: month.1 as u8, year: in_year }),
        None => Quantity::new(month.0, month.1, Kind::Month { year: in_year }),
    });
    found.extend(year.map(|(span, year)| Quantity::new(span, year, Kind::Year)));
    found[first..].sort_by_key(|quantity| quantity.span);
    found[found.len() - 1].span.end
}

/// "March 5, 2020", "March 2020" or "March".
pub fn from_month(text: &str, month: Part, found: &mut Vec<Quantity>) -> Option<usize> {
    let is_abbreviated = month.0.len() <= 4 && text[month.0.end..].trim_start().starts_with('.');
    let next = if is_abbreviated || text[month.0.end..].starts_with(' ') && !text[month.0.end..].starts_with(" .") {
        after_filler(text, month.0.end)
    } else {
        month.0.end
    };
    let day = day_at(text, next);
    let year = year_after(text, day.map_or(month.0.end, |(span, _)| span.end));
    let is_verb = matches!(month.0.of(text), "may" | "march" | "mar") && day.is_none() && year.is_none();
    (!is_verb).then(|| emit(year, month, day, found))
}

/// A date or time that opens with the digits at `start`.
pub fn from_digits(text: &str, start: usize, found: &mut Vec<Quantity>) -> Option<usize> {
    let (first, count, end) = digits::run(text, start);
    if count > 4 {
        return None;
    }
    let first = (Span::new(start, end), first);
    numeric(text, first, found).or_else(|| time(text, first, found)).or_else(|| {
        let day = day_at(text, start)?;
        let at = after_filler(text, day.0.end);
        let name = word_at(text, at);
        let Word::Month(month) = words::meaning(name).filter(|_| !text[day.0.end..at].contains([',', '.']))? else {
            return None;
        };
        let year = year_after(text, at + name.len());
        (name != "may" || year.is_some()).then(|| emit(year, (Span::locate(name, text), month), Some(day), found))
    })
}

/// 2024-03-05, 05.03.2024 and 3/5/2024.
fn numeric(text: &str, first: Part, found: &mut Vec<Quantity>) -> Option<usize> {
    let mark = text[first.0.end..].chars().next().filter(|mark| matches!(mark, '-' | '/' | '.'))?;
    let part = |after: Part| {
        let (value, count, end) = digits::run(text, after.0.end + usize::from(text[after.0.end..].starts_with(mark)));
        (1..=4).contains(&count).then_some((Span::new(after.0.end + 1, end), value))
    };
    let second = part(first)?;
    let third = part(second)?;
    let (year, month, day) = match (is_year(first.1), is_year(third.1)) {
        (true, _) => (first, second, third),
        (_, true) if mark == '/' && first.1 <= 12.0 => (third, first, second),
        (_, true) => (third, second, first),
        _ => return None,
    };
    ((1.0..=12.0).contains(&month.1) && (1.0..=31.0).contains(&day.1))
        .then(|| emit(Some(year), month, Some(day), found))
}

/// 14:30, 2.30pm and 9 a.m.
fn time(text: &str, (span, hour): Part, found: &mut Vec<Quantity>) -> Option<usize> {
    let minutes = text[span.end..]
        .starts_with([':', '.'])
        .then(|| digits::run(text, span.end + 1))
        .filter(|&(minutes, count, _)| count == 2 && minutes < 60.0);
    let end = minutes.map_or(span.end, |(.., end)| end);
    let rest = text[end..].strip_prefix(' ').unwrap_or(&text[end..]);
    let is_written = |half: &&str| {
        rest.get(..half.len()).is_some_and(|written| written.eq_ignore_ascii_case(half))
            && word_at(rest, half.len()).is_empty()
    };
    let half = ["a.m", "am", "p.m", "pm"].into_iter().find(is_written);
    if hour > 24.0 || half.is_none() && !(minutes.is_some() && text[span.end..].starts_with(':')) {
        return None;
    }
    let hour = half.map_or(hour, |half| hour % 12.0 + if half.starts_with('p') { 12.0 } else { 0.0 });
    let end = half.map_or(end, |half| text.len() - rest.len() + half.len());
    found.push(Quantity::new(
        Span::new(span.start, end),
        hour * 100.0 + minutes.map_or(0.0, |(minutes, ..)| minutes),
        Kind::Time,
    ));
    Some(end)
}

/// 2024年3月5日, any part of it, or 14时30分, when `first` is its first number.
pub fn chinese(text: &str, start: usize, first: Numeral, found: &mut Vec<Quantity>) -> Option<usize> {
    let marked = |start: usize, numeral: Numeral, marks: &[char], most: f64| {
        let rest = text[numeral.end..].trim_start_matches(' ').strip_prefix(marks)?;
        (numeral.value <= most && numeral.value.fract() == 0.0)
            .then_some((Span::new(start, text.len() - rest.len()), numeral.value))
    };
    let next = |after: Part, marks: &[char], most: f64| {
        let at = after.0.end + usize::from(text[after.0.end..].starts_with(' '));
        marked(at, chinese::numerator(text, at)?, marks, most)
    };
    const DAY: [char; 3] = ['日', '号', '號'];
    let year = marked(start, first, &['年'], 2200.0)
        .filter(|&(span, year)| is_year(year) && first.scale == 1.0 && !text[span.end..].starts_with('代'));
    if let Some(month) = year.map_or_else(|| marked(start, first, &['月'], 12.0), |year| next(year, &['月'], 12.0)) {
        return Some(emit(year, month, next(month, &DAY, 31.0), found));
    }
    let day = || {
        marked(start, first, &['日'], 31.0).filter(|(span, _)| {
            !text[span.end..].starts_with(['元', '圆']) && text[start..].starts_with(|c| digits::digit(c).is_some())
        })
    };
    let (span, value, kind) = match (year, day()) {
        (Some((span, year)), _) => (span, year, Kind::Year),
        (_, Some((span, day))) => (span, day, Kind::Day { month: 0, year: 0 }),
        _ => {
            let hour =
                marked(start, first, &['时', '点', '時'], 24.0).filter(|_| text.as_bytes()[start].is_ascii_digit())?;
            let minutes = next(hour, &['分'], 59.0);
            (
                minutes.map_or(hour.0, |(span, _)| span.to(hour.0)),
                hour.1 * 100.0 + minutes.map_or(0.0, |(_, minutes)| minutes),
                Kind::Time,
            )
        }
    };
    found.push(Quantity::new(span, value, kind));
    Some(span.end)
}
