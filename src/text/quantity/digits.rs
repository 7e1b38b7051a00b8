//! Numbers in digits: separators by locale, fractions and scientific notation.

use super::{Kind, Numeral};
use crate::text::{Lang, RAISED_DIGITS};

const SPACES: [char; 4] = [' ', '\u{A0}', '\u{202F}', '\u{2009}'];

pub fn digit(c: char) -> Option<u32> {
    c.to_digit(10).or_else(|| ('０'..='９').contains(&c).then(|| c as u32 - '０' as u32))
}

/// A run of digits: its value, how many there are, and its end.
pub fn run(text: &str, at: usize) -> (f64, usize, usize) {
    let digits = text[at..].chars().map_while(|c| Some((digit(c)?, c.len_utf8())));
    digits.fold((0.0, 0, at), |(value, count, end), (digit, width)| {
        (value * 10.0 + f64::from(digit), count + 1, end + width)
    })
}

pub fn vulgar_fraction(c: char) -> Option<f64> {
    let fractions =
        [('½', 0.5), ('¼', 0.25), ('¾', 0.75), ('⅓', 1.0 / 3.0), ('⅔', 2.0 / 3.0), ('⅕', 0.2), ('⅛', 0.125)];
    fractions.into_iter().find(|&(sign, _)| sign == c).map(|(_, value)| value)
}

/// Reads the number whose first digit, or leading point, is at `start`.
pub fn read(text: &str, start: usize, lang: Lang) -> Numeral {
    let (mut value, leading, mut end) = run(text, start);
    let group_after = |end: usize, separators: &[char]| {
        let rest = text[end..].strip_prefix(separators)?;
        Some(run(text, text.len() - rest.len())).filter(|&(_, count, _)| count > 0)
    };
    let separator = (1..=3).contains(&leading).then(|| thousands_separator(text, end, value, lang)).flatten();
    if let Some(separator) = separator {
        // Indian grouping has pairs before its last three digits.
        let fits =
            |count: usize, after: usize| count == 3 || count == 2 && separator == ',' && text[after..].starts_with(',');
        while let Some((group, count, after)) =
            group_after(end, &[separator]).filter(|&(_, count, after)| fits(count, after))
        {
            (value, end) = (value * 10f64.powi(count as i32) + group, after);
        }
    }
    let mut numeral = Numeral::whole(end, value);
    let comma_is_decimal = |count: usize, after: usize| {
        let is_list =
            text[after..].starts_with(',') && group_after(after, &[',']).is_some() || text[..start].ends_with(',');
        !is_list
            && separator != Some(',')
            && (lang == Lang::Ru
                || separator.is_some()
                || lang == Lang::En && leading <= 3 && (count <= 2 || value == 0.0))
    };
    let decimals = group_after(end, &['.', '．', '·'])
        .or_else(|| group_after(end, &[',']).filter(|&(_, count, after)| comma_is_decimal(count, after)));
    if let Some((fraction, count, after)) = decimals {
        let power = 10f64.powi(count.min(300) as i32);
        numeral = Numeral { end: after, value: (value * power + fraction) / power, step: 1.0 / power, ..numeral };
        if group_after(after, &['.']).is_some() {
            let length = text[after..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len() - after);
            return Numeral {
                end: after + text[after..after + length].trim_end_matches('.').len(),
                kind: Kind::Name,
                ..numeral
            };
        }
    } else if let Some(fraction) = with_fraction(text, numeral) {
        return fraction;
    }
    with_exponent(text, numeral).unwrap_or(numeral)
}

/// The mark at `at`, if it parts thousands.
fn thousands_separator(text: &str, at: usize, leading: f64, lang: Lang) -> Option<char> {
    let mark = text[at..].chars().next().filter(|_| leading > 0.0)?;
    let (_, count, end) = run(text, at + mark.len_utf8());
    let then = |marks: &[char]| text[end..].strip_prefix(marks).map_or(0, |rest| run(rest, 0).1);
    let parts = match mark {
        ',' if count == 2 => {
            then(&[',']) == 3
                || then(&[',']) == 2 && run(&text[end + 3..], usize::from(text[end + 3..].starts_with(','))).1 == 3
        }
        ',' => count == 3 && (lang != Lang::Ru || then(&[',', '.']) > 0),
        '.' => count == 3 && (then(&[',']) > 0 && then(&[',']) < 3 || then(&['.']) == 3),
        '\'' | '’' => count == 3,
        // In English a plain space more often parts two numbers, as in a table.
        ' ' if lang != Lang::Ru => {
            count == 3
                && (text[at + 1..].starts_with('0')
                    || then(&[' ']) == 3 && leading < 100.0
                    || leading < 10.0 && then(&['.', ' ']) == 0)
        }
        _ => count == 3 && SPACES.contains(&mark),
    };
    parts.then_some(mark)
}

/// "3/4", "7 3/4" and "2½".
fn with_fraction(text: &str, whole: Numeral) -> Option<Numeral> {
    let simple = |numerator: f64, at: usize| {
        let rest = text[at..].strip_prefix(['/', '⁄'])?;
        let (denominator, count, end) = run(text, text.len() - rest.len());
        let goes_on = text[end..]
            .strip_prefix(['/', '.', ','])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        (count > 0 && !goes_on && (2.0..=16.0).contains(&denominator) && numerator <= denominator + 1.0)
            .then_some((numerator / denominator, end))
    };
    if let Some((value, end)) = simple(whole.value, whole.end) {
        return Some(Numeral { end, value, step: 0.01, kind: Kind::Fraction, ..whole });
    }
    let at = whole.end + usize::from(text[whole.end..].starts_with([' ', '-']));
    let (numerator, count, slash) = run(text, at);
    let sign = text[at..].chars().next().and_then(|c| Some((vulgar_fraction(c)?, at + c.len_utf8())));
    let (part, end) = sign.or_else(|| simple(numerator, slash).filter(|&(part, _)| count == 1 && part < 1.0))?;
    Some(Numeral { end, value: whole.value + part, step: 0.01, ..whole })
}

/// "1e6", "3 × 10^8", "3×10⁸" and "10⁶".
fn with_exponent(text: &str, mantissa: Numeral) -> Option<Numeral> {
    let rest = &text[mantissa.end..];
    let times_ten = rest
        .trim_start_matches(SPACES)
        .strip_prefix(['×', 'x', '*', '·'])
        .and_then(|rest| rest.trim_start_matches(SPACES).strip_prefix("10"));
    let (base, rest, is_marked) = match (rest.strip_prefix(['e', 'E']), times_ten) {
        (Some(rest), _) => (mantissa, rest, true),
        (_, Some(rest)) => (mantissa, rest.trim_start_matches('^'), rest.starts_with(['^', '-', '−', '–'])),
        _ if mantissa.value == 10.0 => {
            (Numeral { value: 1.0, ..mantissa }, rest.trim_start_matches('^'), rest.starts_with('^'))
        }
        _ => return None,
    };
    let digits = rest.trim_start_matches(['-', '−', '–', '－', '⁻', '+']);
    let sign = if digits.len() < rest.len() && !rest.starts_with('+') { -1 } else { 1 };
    let raised = |c: char| RAISED_DIGITS.iter().position(|&raised| raised == c).map(|digit| digit as u32);
    let powers: Vec<(u32, usize)> = digits
        .chars()
        .map_while(|c| Some((raised(c).or(c.to_digit(10).filter(|_| is_marked))?, c.len_utf8())))
        .take(9)
        .collect();
    let exponent = powers.iter().fold(0, |exponent, &(digit, _)| exponent * 10 + digit as i32);
    let end = text.len() - digits.len() + powers.iter().map(|&(_, width)| width).sum::<usize>();
    (!powers.is_empty() && !text[end..].starts_with(|c: char| c.is_ascii_alphabetic()))
        .then(|| Numeral { scale: 1.0, ..base.scaled(10f64.powi(sign * exponent), end) })
}
