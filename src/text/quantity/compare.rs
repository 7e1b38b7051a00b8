//! Whether one quantity bears out another: by value, unit and bound, but not yet by subject.

use std::sync::LazyLock;

use super::{Dimension, Kind, Quantity};
use crate::text::lang::lowercase;
use crate::text::lexicon::Phrases;
use crate::text::lexicon::numbers::{ABOUT, AT_LEAST, AT_MOST, NEARLY, OR_MORE, OR_SO};

/// What the words around a number say of the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    About,
    Nearly,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// Rounded, within a bound, or in another form: "over 400" for 412, "1990s" for 1994.
    Loose,
    /// The same value, with a unit on one side only.
    Unitless,
    Exact,
}

static BOUNDS: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::of_lists(&[&ABOUT, &NEARLY, &AT_LEAST, &AT_MOST, &OR_MORE, &OR_SO]));

impl Quantity {
    /// Read on demand, since few of a source's quantities are ever asked.
    pub fn bound(&self, text: &str) -> Bound {
        if self.is_date() {
            return Bound::Exact;
        }
        let before =
            lowercase(text[text.floor_char_boundary(self.span.start.saturating_sub(24))..self.span.start].trim_end());
        let before = before.strip_suffix(" a").unwrap_or(&before);
        let leading = BOUNDS
            .find_all(before)
            .filter(|&(tag, span)| tag < 4 && span.end == before.len())
            .min_by_key(|&(_, span)| span.start);
        let after = text[self.span.end..text.ceil_char_boundary(self.span.end + 12)].trim_start();
        let trailing = || BOUNDS.find_all(after).find(|&(tag, span)| tag >= 4 && span.start == 0);
        match leading.or_else(trailing).map(|(tag, _)| tag) {
            Some(0 | 5) => Bound::About,
            Some(1) => Bound::Nearly,
            Some(2 | 4) => Bound::AtLeast,
            Some(_) => Bound::AtMost,
            None if self.span.of(text).contains(['多', '余', '+']) => Bound::AtLeast,
            None => Bound::Exact,
        }
    }

    /// What it measures, with "mg/L" and "km/h" taken as one unit, and that unit's size.
    fn measure(&self) -> Option<(Dimension, f64)> {
        if self.kind == Kind::Fraction {
            return Some((Dimension::Percent, 100.0));
        }
        let unit = self.unit?;
        Some(match (unit.dimension, self.per.map(|per| (per.dimension, per.size))) {
            (Dimension::Mass, Some((Dimension::Volume | Dimension::Mass, per))) => {
                (Dimension::Concentration, unit.size / per)
            }
            (Dimension::Length, Some((Dimension::Duration, per))) => (Dimension::Speed, unit.size / per),
            _ => (unit.dimension, unit.size),
        })
    }

    /// Whether the two could be values of one thing.
    pub fn is_comparable(&self, other: &Quantity) -> bool {
        let class = |quantity: &Quantity| {
            std::mem::discriminant(if quantity.kind == Kind::Fraction { &Kind::Amount } else { &quantity.kind })
        };
        class(self) == class(other)
            && self.measure().map(|(dimension, _)| dimension) == other.measure().map(|(dimension, _)| dimension)
    }

    /// The value of `other` in this one's unit, and whether both have a unit.
    fn convert(&self, other: &Quantity) -> Option<(f64, bool)> {
        let (Some((dimension, size)), Some((other_dimension, other_size))) = (self.measure(), other.measure()) else {
            // A share or a sum of money is never vouched for by a bare count, unless that is as precise as a table's cell.
            let lone = self.measure().or(other.measure()).map(|(dimension, _)| dimension);
            let is_marked = matches!(lone, Some(Dimension::Percent | Dimension::Points | Dimension::Money(_)));
            let is_fraction = self.kind == Kind::Fraction || other.kind == Kind::Fraction;
            return (!is_marked || is_fraction || self.significant_digits() >= 3 || other.step < 1.0)
                .then_some((other.value, lone.is_none()));
        };
        let symbols = [self.unit, other.unit].map(|unit| unit.map_or("", |unit| unit.symbol));
        let value = match (dimension, other_dimension) {
            (Dimension::Temperature, Dimension::Temperature) => {
                let zero = |symbol: &str| if symbol == "°F" { 32.0 } else { 0.0 };
                (other.value - zero(symbols[1])) * other_size / size + zero(symbols[0])
            }
            _ if dimension == other_dimension => {
                let rate = match (self.per, other.per) {
                    _ if matches!(dimension, Dimension::Concentration | Dimension::Speed) => 1.0,
                    (Some(per), Some(other_per)) if per.dimension == other_per.dimension => per.size / other_per.size,
                    (Some(_), Some(_)) => return None,
                    _ => 1.0,
                };
                other.value * other_size / size * rate
            }
            // The same sign serves two currencies, "pounds" are also money, and "5m" is also five million.
            _ if matches!(symbols, ["¥", "CNY" | "JPY"] | ["CNY" | "JPY", "¥"] | ["lb", "GBP"] | ["GBP", "lb"]) => {
                other.value
            }
            _ if symbols[0] == symbols[1] && (self.per.is_none() || other.per.is_none()) => other.value,
            _ => return None,
        };
        Some((value, true))
    }

    /// How well `evidence` bears out this quantity, which a draft states with `bound`.
    pub fn agreement(&self, bound: Bound, evidence: &Quantity) -> Option<Agreement> {
        if self.is_date() || evidence.is_date() || self.kind == Kind::Time || evidence.kind == Kind::Time {
            return self.date_agreement(evidence);
        }
        if self.kind == Kind::Score {
            return (self.value == evidence.value && self.partner == evidence.partner).then_some(Agreement::Exact);
        }
        let in_millions = |of: &Quantity, other: &Quantity| {
            of.unit.is_some_and(|unit| unit.symbol == "m") && of.span.len() < 7 && is_same(of.value * 1e6, other.value)
        };
        if in_millions(self, evidence) || in_millions(evidence, self) {
            return Some(Agreement::Unitless);
        }
        let (value, units_agree) = self.convert(evidence)?;
        // "Fell by 3%" and "-3%" say the same.
        let (stated, value) = if self.measure().is_some_and(|(dimension, _)| dimension == Dimension::Temperature)
            || self.value < 0.0 && self.unit.is_none()
        {
            (self.value, value)
        } else {
            (self.value.abs(), value.abs())
        };
        if is_same(stated, value) {
            return Some(
                if units_agree
                    && (self.kind == evidence.kind || self.kind == Kind::Fraction || evidence.kind == Kind::Fraction)
                {
                    Agreement::Exact
                } else {
                    Agreement::Unitless
                },
            );
        }
        let are_amounts =
            [self, evidence].iter().all(|quantity| matches!(quantity.kind, Kind::Amount | Kind::Fraction));
        (are_amounts && units_agree && self.is_rounding(bound, stated, value)).then_some(Agreement::Loose)
    }

    fn is_rounding(&self, bound: Bound, stated: f64, value: f64) -> bool {
        // The place of the last digit that is not zero: 1,200 may stand for 1,234.
        let place =
            10f64.powf(stated.abs().log10().floor() + 1.0 - f64::from(self.significant_digits())).max(self.step);
        let (distance, size) = ((value - stated).abs(), stated.abs());
        let slack = if self.kind == Kind::Fraction { size * 0.07 } else { (place / 2.0).min(size * 0.1) };
        let is_within_step = distance <= self.step / 2.0 * 1.000_001;
        let is_close =
            is_within_step && distance <= size * 0.06 || size >= 10_000.0 && distance <= slack.min(size * 0.02);
        match bound {
            Bound::Exact => is_close || self.kind == Kind::Fraction && distance <= size * 0.03,
            Bound::About => is_within_step && distance <= size * 0.15 || distance <= slack.max(size * 0.01),
            Bound::Nearly => value < stated && (is_close || distance <= (slack * 2.0).min(size * 0.12)),
            Bound::AtLeast => value > stated && distance < (size * 0.1).max(place.min(size * 0.5)),
            Bound::AtMost => value < stated && distance < (size * 0.1).max(place.min(size * 0.3)),
        }
    }

    fn date_agreement(&self, evidence: &Quantity) -> Option<Agreement> {
        let fits = |stated: u16, known: u16| stated == 0 || known == 0 || stated == known;
        let is_equal = self.value == evidence.value;
        let (agrees, how) = match (self.kind, evidence.kind) {
            (Kind::Year, Kind::Year) => (is_equal, Agreement::Exact),
            (Kind::Decade, Kind::Decade) => (
                self.value % 100.0 == evidence.value % 100.0 && (is_equal || self.value.min(evidence.value) < 100.0),
                Agreement::Exact,
            ),
            (Kind::Time, Kind::Time) => (self.value % 1200.0 == evidence.value % 1200.0, Agreement::Exact),
            (Kind::Month { year }, Kind::Month { year: known }) => (is_equal && fits(year, known), Agreement::Exact),
            (Kind::Month { year }, Kind::Day { month, year: known }) => {
                (self.value == f64::from(month) && fits(year, known), Agreement::Exact)
            }
            (Kind::Day { month, year }, Kind::Day { month: known_month, year: known }) => {
                (is_equal && fits(month.into(), known_month.into()) && fits(year, known), Agreement::Exact)
            }
            (Kind::Decade, Kind::Year) => ((0.0..10.0).contains(&(evidence.value - self.value)), Agreement::Loose),
            (Kind::Day { .. }, Kind::Ordinal) | (Kind::Ordinal, Kind::Day { .. }) => (is_equal, Agreement::Unitless),
            (Kind::Ordinal, Kind::Year) => {
                (self.value >= 11.0 && (evidence.value / 100.0).ceil() == self.value, Agreement::Loose)
            }
            // Four digits may be a year on one side and a count on the other.
            (Kind::Year, Kind::Amount | Kind::Name | Kind::Decade) | (Kind::Amount, Kind::Year) => {
                (is_equal, Agreement::Unitless)
            }
            _ => return None,
        };
        agrees.then_some(how)
    }
}

fn is_same(a: f64, b: f64) -> bool {
    a.is_finite() && (a - b).abs() <= a.abs() * 1e-12
}

impl Bound {
    /// "Over 400" in a draft against "nearly 400" in its source.
    pub fn contradicts(self, evidence: Bound) -> bool {
        matches!(
            (self, evidence),
            (Bound::AtLeast, Bound::AtMost | Bound::Nearly) | (Bound::AtMost | Bound::Nearly, Bound::AtLeast)
        )
    }
}
