//! Chinese numerals, alone or mixed with digits: 一万二, 3.5万, 5亿1万, 三分之二.

use super::{Kind, Numeral, digits};
use crate::text::Lang;

pub fn digit(c: char) -> Option<f64> {
    Some(match c {
        '零' | '〇' => 0.0,
        '一' => 1.0,
        '二' | '两' | '兩' => 2.0,
        '三' => 3.0,
        '四' => 4.0,
        '五' => 5.0,
        '六' => 6.0,
        '七' => 7.0,
        '八' => 8.0,
        '九' => 9.0,
        _ => return None,
    })
}

pub fn scale(c: char) -> Option<f64> {
    Some(match c {
        '十' => 10.0,
        '百' => 100.0,
        '千' => 1e3,
        '万' | '萬' => 1e4,
        '亿' | '億' => 1e8,
        _ => return None,
    })
}

/// The multiplier at `at` and its end. In 千克 and 千米 the 千 belongs to the unit.
fn scale_at(text: &str, at: usize) -> Option<(f64, usize)> {
    let rest = text[at..]
        .strip_prefix(['多', '余', '餘', ' '])
        .filter(|rest| rest.starts_with(['万', '萬', '亿', '億']))
        .unwrap_or(&text[at..]);
    let scale = scale(rest.chars().next()?)?;
    let is_prefix = scale == 1e3
        && rest[3..].starts_with(['克', '米', '瓦'])
        && text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '万');
    (!is_prefix && !rest.starts_with("百分")).then_some((scale, text.len() - rest.len() + 3))
}

/// Reads a numeral that starts at `start`; `leading` is its part in digits, if it opens with one.
pub fn read(text: &str, start: usize, leading: Option<Numeral>) -> Option<Numeral> {
    if let Some(spelled) = leading.is_none().then(|| digit_by_digit(text, start)).flatten() {
        return Some(spelled);
    }
    // Finished parts, largest first, each with its multiplier.
    let mut parts: Vec<(f64, f64)> = Vec::new();
    let (mut pending, mut at, mut step, mut after_zero) =
        (leading, leading.map_or(start, |numeral| numeral.end), 1.0, false);
    while let Some(c) = text[at..].chars().next().filter(|_| at - start < 120) {
        if let Some((scale, end)) = scale_at(text, at) {
            let mut inner = pending.map(|numeral| numeral.value);
            while let Some((value, _)) = parts.pop_if(|&mut (_, smaller)| smaller <= scale) {
                inner = Some(inner.unwrap_or(0.0) + value);
            }
            step = pending.take().map_or(step, |numeral| numeral.step) * scale;
            parts.push((inner.unwrap_or(1.0) * scale, scale));
            (at, after_zero) = (end, false);
        } else if pending.is_some() {
            break;
        } else if let Some(value) = digit(c) {
            at += 3;
            after_zero |= value == 0.0;
            pending = (value > 0.0 || parts.is_empty()).then(|| with_decimals(text, Numeral::whole(at, value)));
            at = pending.map_or(at, |numeral| numeral.end);
        } else if digits::digit(c).is_some() && parts.last().is_some_and(|&(_, scale)| digits::run(text, at).0 < scale)
        {
            pending = Some(digits::read(text, at, Lang::Zh));
            at = pending.map_or(at, |numeral| numeral.end);
        } else {
            break;
        }
    }
    let last_scale = parts.last().map_or(1.0, |&(_, scale)| scale);
    let mut numeral =
        Numeral { step, scale: last_scale, ..Numeral::whole(at, parts.iter().map(|(value, _)| value).sum()) };
    if let Some(last) = pending {
        // 一万二 is 12,000: a bare last digit takes the next place down.
        let place = if !after_zero && last_scale >= 100.0 && last.value < 10.0 { last_scale / 10.0 } else { 1.0 };
        numeral = Numeral {
            value: numeral.value + last.value * place,
            step: last.step * place,
            scale: 1.0,
            kind: last.kind,
            ..numeral
        };
    } else if last_scale == 10.0 {
        let decimal = with_decimals(text, Numeral { step: 1.0, scale: 1.0, ..numeral });
        return if decimal.end > at { read(text, start, Some(decimal)) } else { Some(decimal) };
    }
    // 两三个 and 十五六 are guesses, not 23 or 156.
    let is_vague = pending.is_some() && leading.is_none() && text[at..].starts_with(|c| digit(c).is_some());
    (at > start && !is_vague).then(|| as_denominator(text, numeral).unwrap_or(numeral))
}

/// 二〇二四, as years are spelled.
fn digit_by_digit(text: &str, start: usize) -> Option<Numeral> {
    let digits: Vec<f64> = text[start..].chars().map_while(digit).take(5).collect();
    (digits.len() == 4)
        .then(|| Numeral::whole(start + 12, digits.iter().fold(0.0, |value, digit| value * 10.0 + digit)))
}

fn with_decimals(text: &str, mut numeral: Numeral) -> Numeral {
    let Some(rest) = text[numeral.end..].strip_prefix(['点', '點']) else { return numeral };
    let places = rest.chars().map_while(digit).take(15).count();
    // 三点十分 is a time of day.
    if places == 0 || rest[places * 3..].starts_with(['十', '刻']) {
        return numeral;
    }
    for digit in rest.chars().map_while(digit).take(places) {
        numeral.step /= 10.0;
        numeral.value += digit * numeral.step;
    }
    Numeral { end: numeral.end + 3 + places * 3, ..numeral }
}

/// 三分之二.
fn as_denominator(text: &str, denominator: Numeral) -> Option<Numeral> {
    let at = text.len()
        - text[denominator.end..].strip_prefix("分之").filter(|rest| !rest.chars().take(12).any(|c| c == '之'))?.len();
    let numerator = numerator(text, at)?;
    Some(Numeral {
        value: numerator.value / denominator.value,
        step: 0.01,
        scale: 1.0,
        kind: Kind::Fraction,
        ..numerator
    })
}

/// The number after 分之, in digits or characters.
pub fn numerator(text: &str, at: usize) -> Option<Numeral> {
    read(text, at, text[at..].starts_with(|c| digits::digit(c).is_some()).then(|| digits::read(text, at, Lang::Zh)))
}
