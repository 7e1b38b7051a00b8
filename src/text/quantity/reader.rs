//! Scans a text for numbers, and reads the sign, multiplier, unit and range around each.

use super::words::{self, VOCABULARY, Word};
use super::{Dimension, Kind, Numeral, Quantity, chinese, dates, digits, units, word_at};
use crate::text::lang::is_word_char;
use crate::text::scan::Runs;
use crate::text::{Lang, Span};

/// The quantities of `text`, in order. `lang` decides what a comma between digits means.
pub fn read(text: &str, lang: Lang) -> Vec<Quantity> {
    let mut reader = Reader { text, lang, found: Vec::new(), read_to: 0 };
    let (bytes, vocabulary) = (text.as_bytes(), &*VOCABULARY);
    for run in Runs::new(text) {
        if run.has_other || vocabulary.may_hold(&bytes[run.span.start..run.span.end]) {
            let mut at = run.span.start.max(reader.read_to);
            while at < run.span.end {
                at = reader.step(at);
            }
        }
    }
    reader.found.shrink_to_fit();
    reader.found
}

struct Reader<'a> {
    text: &'a str,
    lang: Lang,
    found: Vec<Quantity>,
    /// The end of the last number, before which nothing belongs to the next.
    read_to: usize,
}

impl Reader<'_> {
    /// Reads what stands at `at`, and gives the offset after it.
    fn step(&mut self, at: usize) -> usize {
        let text = self.text;
        let Some(c) = text[at..].chars().next() else { return text.len() };
        let word = word_at(text, at);
        let end = if digits::digit(c).is_some() {
            Some(self.in_digits(at))
        } else if !word.is_empty() {
            self.in_words(at, word)
        } else if let Some(value) = digits::vulgar_fraction(c) {
            Some(self.finish(
                at,
                Numeral { step: 0.01, kind: Kind::Fraction, ..Numeral::whole(at + c.len_utf8(), value) },
                false,
            ))
        } else {
            self.in_chinese(at, c)
        };
        self.read_to = end.unwrap_or(self.read_to);
        end.unwrap_or(at + word.len().max(c.len_utf8()))
    }

    fn in_digits(&mut self, at: usize) -> usize {
        let text = self.text;
        if let Some(end) = dates::from_digits(text, at, &mut self.found) {
            return end;
        }
        let has_leading_point = text[..at]
            .strip_suffix('.')
            .is_some_and(|before| before.is_empty() || before.ends_with([' ', '-', '(', '=', '<', '>', '$']));
        let start = at - usize::from(has_leading_point && at > self.read_to);
        let mut numeral = digits::read(text, start, self.lang);
        if let Some(end) = dates::chinese(text, start, numeral, &mut self.found) {
            return end;
        }
        if numeral.kind != Kind::Name {
            numeral = match text[numeral.end..].trim_start_matches(' ').starts_with(|c: char| c >= '\u{4E00}') {
                true => chinese::read(text, start, Some(numeral)).unwrap_or(numeral),
                false => words::with_scales(text, self.with_letter_scale(start, numeral)),
            };
        }
        self.finish(start, numeral, false)
    }

    /// "10k", "$5M", "2.4b" and "120 MEUR".
    fn with_letter_scale(&self, start: usize, numeral: Numeral) -> Numeral {
        let text = self.text;
        let (word, end) = words::next(text, numeral.end);
        let is_money = || units::before(text, start).is_some();
        let is_attached = end - word.len() == numeral.end;
        let scale = match word {
            "k" => 1e3,
            "K" if is_attached => 1e3,
            "M" if is_attached || is_money() => 1e6,
            "m" | "MM" | "mm" if is_money() => 1e6,
            "b" | "B" if is_money() || is_attached && (numeral.step < 1.0 || word == "B") => 1e9,
            "T" | "t" if is_money() => 1e12,
            _ if word.len() == 4
                && word.starts_with('M')
                && units::named(&word[1..]).is_some_and(|unit| matches!(unit.dimension, Dimension::Money(_))) =>
            {
                return numeral.scaled(1e6, end - 3);
            }
            _ => return numeral,
        };
        if text[end..].starts_with(|c: char| c.is_ascii_digit()) { numeral } else { numeral.scaled(scale, end) }
    }

    fn in_words(&mut self, at: usize, word: &str) -> Option<usize> {
        let end = at + word.len();
        match words::meaning(word)? {
            Word::Month(month) => dates::from_month(self.text, (Span::new(at, end), month), &mut self.found),
            Word::Multiple(value) => {
                // "Double" is mostly an adjective; "doubled" and "twice" state a ratio.
                let kind = if word.ends_with("le") || word.ends_with("les") { Kind::Implied } else { Kind::Amount };
                self.found.push(Quantity {
                    unit: units::named("×"),
                    in_words: true,
                    ..Quantity::new(Span::new(at, end), value, kind)
                });
                Some(end)
            }
            first => words::read(self.text, at, first, end).map(|numeral| self.finish(at, numeral, true)),
        }
    }

    fn in_chinese(&mut self, at: usize, c: char) -> Option<usize> {
        let text = self.text;
        if c == '半' {
            let is_tenth = text[at..].starts_with("半成");
            let kind = if is_tenth {
                Kind::Amount
            } else if text[at..].starts_with("半数") {
                Kind::Fraction
            } else {
                Kind::Implied
            };
            return Some(self.finish(at, Numeral { step: 0.1, kind, ..Numeral::whole(at + 3, 0.5) }, true));
        }
        chinese::digit(c).or_else(|| chinese::scale(c))?;
        if let Some(rest) = text[at..].strip_prefix("百分之") {
            let numeral = chinese::numerator(text, text.len() - rest.len())
                .or_else(|| Some(Numeral::whole(at + 12, 100.0)).filter(|_| rest.starts_with('百')))?;
            let quantity = Quantity::new(Span::new(at, numeral.end), numeral.value, Kind::Amount);
            self.found.push(Quantity { step: numeral.step, unit: units::named("%"), in_words: true, ..quantity });
            return Some(numeral.end);
        }
        let is_numeral = |c: char| chinese::digit(c).or_else(|| chinese::scale(c)).is_some();
        let whole_run = || text.len() - text[at..].trim_start_matches(is_numeral).len();
        // 数十万 and 十几 state no number.
        let numeral = chinese::read(text, at, None).filter(|numeral| {
            !text[..at].ends_with(['数', '數', '几', '幾']) && !text[numeral.end..].starts_with(['几', '幾'])
        });
        let Some(mut numeral) = numeral else { return Some(whole_run()) };
        if text[at..].starts_with("一半") {
            numeral = Numeral { step: 0.01, kind: Kind::Fraction, ..Numeral::whole(at + 6, 0.5) };
        } else if c != '十' && chinese::digit(c).is_none() {
            numeral.kind = Kind::Implied;
        }
        dates::chinese(text, at, numeral, &mut self.found).or_else(|| Some(self.finish(at, numeral, true)))
    }

    /// Reads what surrounds a numeral, adds the quantity, and gives its end.
    fn finish(&mut self, start: usize, numeral: Numeral, in_words: bool) -> usize {
        let text = self.text;
        let mut quantity = Quantity {
            step: numeral.step,
            in_words,
            ..Quantity::new(Span::new(start, numeral.end), numeral.value, numeral.kind)
        };
        if let Some((currency, from)) = units::before(text, start).filter(|&(_, from)| from >= self.read_to) {
            (quantity.unit, quantity.span.start) = (Some(currency), from);
            (quantity.per, quantity.span.end) =
                units::per(text, numeral.end).map_or((None, numeral.end), |(per, end)| (Some(per), end));
        } else if matches!(numeral.kind, Kind::Amount | Kind::Fraction | Kind::Implied) {
            self.read_suffix(&mut quantity);
        }
        self.read_prefix(&mut quantity);
        let is_plain =
            quantity.unit.is_none_or(|unit| unit.symbol == "year" && !text[numeral.end..quantity.span.end].is_ascii());
        if quantity.kind == Kind::Amount
            && is_plain
            && numeral.end - start == 4
            && numeral.step == 1.0
            && dates::is_year(quantity.value)
            && numeral.scale == 1.0
        {
            (quantity.kind, quantity.unit) = (Kind::Year, None);
        }
        let end = quantity.span.end;
        match self.found.last_mut().and_then(|previous| join(text, previous, &mut quantity, numeral.scale)) {
            Some(Joined::IntoOne) => {}
            _ => self.found.push(quantity),
        }
        end
    }

    fn read_suffix(&self, quantity: &mut Quantity) {
        let (text, end) = (self.text, quantity.span.end);
        let (attached, rest) = (word_at(text, end), &text[end..]);
        let russian_ending = rest
            .strip_prefix('-')
            .map(|rest| word_at(rest, 0))
            .filter(|ending| !ending.is_ascii() && ending.len() <= 4);
        let decade = ["s", "'s", "’s", "年代", "-х", "-е"]
            .into_iter()
            .find(|ending| rest.starts_with(ending) && word_at(rest, ending.len()).is_empty());
        if let Some(ending) =
            decade.filter(|_| quantity.value % 10.0 == 0.0 && quantity.value >= 20.0 && !quantity.in_words)
        {
            (quantity.kind, quantity.span.end) = (Kind::Decade, end + ending.len());
        } else if matches!(attached, "st" | "nd" | "rd" | "th") || russian_ending.is_some() {
            (quantity.kind, quantity.span.end) =
                (Kind::Ordinal, end + russian_ending.map_or(attached.len(), |ending| ending.len() + 1));
        } else if rest.starts_with('成')
            && quantity.value <= 10.0
            && !rest[3..].starts_with(['员', '本', '功', '为', '立', '长', '熟', '不'])
        {
            let more = rest[3..].chars().next().and_then(chinese::digit);
            (quantity.value, quantity.step) =
                (quantity.value * 10.0 + more.unwrap_or(0.0), if more.is_some() { 1.0 } else { quantity.step * 10.0 });
            (quantity.unit, quantity.span.end) = (units::named("%"), end + if more.is_some() { 6 } else { 3 });
        } else if let Some((unit, per, end)) =
            units::after(text, if quantity.kind == Kind::Fraction { after_article(text, end) } else { end })
        {
            (quantity.unit, quantity.per, quantity.span.end) = (Some(unit), per, end);
            quantity.kind = if quantity.kind == Kind::Fraction { Kind::Amount } else { quantity.kind };
            // "75 USD million".
            if let (Dimension::Money(_), (word, end)) = (unit.dimension, words::next(text, end))
                && let Some(Word::Scale(scale @ 1e3..)) = words::meaning(word)
            {
                (quantity.value, quantity.step, quantity.span.end) =
                    (quantity.value * scale, quantity.step * scale, end);
            }
        } else if !attached.is_empty() && attached.len() <= 2 && attached.is_ascii() && attached != "s" {
            (quantity.kind, quantity.span.end) = (Kind::Name, end + attached.len());
        }
    }

    fn read_prefix(&self, quantity: &mut Quantity) {
        let before = &self.text[..quantity.span.start];
        let is_fresh = |rest: &str| rest.len() >= self.read_to;
        if let Some(rest) = before.strip_suffix(['-', '−', '‑', '–']).filter(|rest| is_fresh(rest)) {
            let word = &rest[rest.trim_end_matches(is_word_char).len()..];
            let follows_number = self
                .found
                .last()
                .is_some_and(|last| self.text.get(last.span.end..rest.len()).is_some_and(|gap| gap.trim().is_empty()));
            let is_bullet = rest.ends_with('\n') && quantity.in_words;
            if word.contains(char::is_uppercase)
                && !quantity.in_words
                && quantity.unit.is_none()
                && !dates::is_year(quantity.value)
                || word == "covid"
            {
                quantity.kind = Kind::Name;
            } else if word.is_empty()
                && !follows_number
                && !is_bullet
                && !quantity.in_words
                && !rest.ends_with([')', '%', '-'])
                && (!before.ends_with('–') || rest.ends_with([' ', '(']))
            {
                (quantity.value, quantity.span.start) = (-quantity.value, rest.len());
            }
        } else if let Some(rest) =
            ["minus ", "negative ", "минус ", "负", "負", "零下"].iter().find_map(|word| before.strip_suffix(word))
        {
            let is_no_sign = rest.ends_with("or ")
                || before.ends_with('负') && rest.ends_with(|c: char| c.is_ascii_digit())
                || rest.ends_with(['胜', '抱']);
            if !is_no_sign {
                (quantity.value, quantity.span.start) = (-quantity.value, rest.len());
            }
        } else if let Some(rest) = before.strip_suffix('第').or_else(|| before.strip_suffix("第 ")) {
            (quantity.kind, quantity.unit, quantity.span.start) = (Kind::Ordinal, None, rest.len());
        } else if is_fresh(before)
            && before.ends_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && !quantity.in_words
        {
            // "FY2024" and "pH7.5" are figures all the same.
            let is_figure = ["FY", "pH", "x"].iter().any(|prefix| before.ends_with(prefix))
                || quantity.unit.is_some_and(|unit| {
                    unit.dimension == Dimension::Percent || self.lang == Lang::Zh && quantity.step > 1.0
                });
            quantity.kind = if is_figure { quantity.kind } else { Kind::Name };
        }
    }
}

/// "Half an hour".
fn after_article(text: &str, end: usize) -> usize {
    words::skip(text, end, &["a", "an"]).unwrap_or(end)
}

enum Joined {
    IntoOne,
    AsRange,
}

/// Reads two neighbours as one ("nine in ten") or as a range, whose ends share a unit and a multiplier.
fn join(text: &str, first: &mut Quantity, second: &mut Quantity, scale: f64) -> Option<Joined> {
    let link = text.get(first.span.end..second.span.start).filter(|link| link.len() <= 14)?.trim();
    let are_counts = [&*first, &*second]
        .iter()
        .all(|end| end.kind == Kind::Amount && end.unit.is_none() && end.value.fract() == 0.0);
    let is_round = second.value <= 10.0 || second.significant_digits() == 1 && link != "out of";
    if are_counts
        && is_round
        && first.value < second.value
        && first.value < 10.0
        && matches!(link, "in" | "out of" | "in every" | "out of every" | "из" | "-in-")
    {
        *first = Quantity {
            span: first.span.to(second.span),
            value: first.value / second.value,
            step: 0.01,
            kind: Kind::Fraction,
            ..*first
        };
        return Some(Joined::IntoOne);
    }
    if link == "and"
        && first.unit.is_some_and(|unit| unit.symbol == "USD")
        && second.unit.is_some_and(|unit| unit.symbol == "¢")
        && first.in_words
    {
        *first = Quantity {
            span: first.span.to(second.span),
            value: first.value + second.value / 100.0,
            step: 0.01,
            ..*first
        };
        return Some(Joined::IntoOne);
    }
    let is_between = link == "and" && text[..first.span.start].ends_with("etween ");
    let is_dash = matches!(link, "-" | "--" | "–" | "—" | "‑" | "−" | "~" | "～" | "－" | "至" | "到");
    let is_score = are_counts
        && first.value < 1000.0
        && !first.in_words
        && (matches!(link, ":" | "：" | "比")
            && (link.len() == second.span.start - first.span.end || !text[..first.span.start].ends_with(' '))
            || is_dash && first.value >= second.value && !matches!(link, "至" | "到"));
    if is_score && first.partner.is_none() {
        (first.kind, second.kind) = (Kind::Score, Kind::Score);
    } else if !(is_dash || is_between || matches!(link, "to" | "or" | "до" | "±" | "- to" | "/")) {
        return None;
    }
    match (first.kind, second.kind) {
        (Kind::Year, Kind::Amount)
            if second.span.len() == 2 && (is_dash || link == "/") && second.value > first.value % 100.0 =>
        {
            (second.kind, second.value) = (Kind::Year, first.value - first.value % 100.0 + second.value);
        }
        (Kind::Name, Kind::Amount) if second.span.start == first.span.end + 1 && second.unit.is_none() => {
            second.kind = Kind::Name
        }
        (Kind::Day { .. }, Kind::Amount | Kind::Ordinal) if second.unit.is_none() && second.value <= 31.0 => {
            second.kind = first.kind
        }
        (Kind::Amount | Kind::Year, Kind::Amount)
            if link != "/" && (first.kind == Kind::Amount || is_dash && second.unit.is_some()) =>
        {
            if first.step <= 1.0 && first.value * scale <= second.value * if is_dash { 1.0 } else { 10.0 } {
                (first.value, first.step) = (first.value * scale, first.step * scale);
            }
            let is_money = first.unit.is_some_and(|unit| matches!(unit.dimension, Dimension::Money(_)));
            match (first.unit, second.unit) {
                (None, Some(_)) => (first.unit, first.per, first.kind) = (second.unit, second.per, Kind::Amount),
                (Some(_), None) if is_money && is_dash => second.unit = first.unit,
                _ => {}
            }
        }
        (Kind::Year, Kind::Year) | (Kind::Score, Kind::Score) => {}
        _ => return None,
    }
    (first.partner, second.partner) = (Some(second.value), Some(first.value));
    Some(Joined::AsRange)
}
