//! Whether a figure that no source states could have been worked out from two that one does.

use super::trace::Stated;
use crate::evidence::source::Source;
use crate::text::quantity::{Dimension, Kind, Quantity};

/// Such as "the sum of 40 and 12".
pub fn derivation(stated: &Stated<'_>, sources: &[&Source]) -> Option<String> {
    let own = stated.quantity;
    let known: Vec<(&Source, &Quantity)> = stated
        .neighbours(sources)
        .filter(|(_, known)| known.kind == Kind::Amount && known.value != 0.0)
        .take(16)
        .collect();
    let dimension = own.unit.map(|unit| unit.dimension);
    let pairs = known
        .iter()
        .flat_map(|a| known.iter().map(move |b| (a, b)))
        .filter(|((_, a), (_, b))| a.span != b.span && a.unit == b.unit && a.value > b.value);
    pairs.filter(|_| own.kind == Kind::Amount).find_map(|((source, a), (other, b))| {
        let keeps_unit = a.unit == own.unit || dimension == Some(Dimension::Points);
        let (is_percent, change) = (dimension == Some(Dimension::Percent), a.value - b.value);
        let ways = [
            ("the sum of", keeps_unit, a.value + b.value),
            ("the difference between", keeps_unit, change),
            ("the change between", is_percent, 100.0 * change / b.value),
            ("the change between", is_percent, 100.0 * change / a.value),
            ("the share given by", is_percent, 100.0 * b.value / a.value),
            ("the ratio of", dimension == Some(Dimension::Times), a.value / b.value),
        ];
        let (way, ..) = ways.into_iter().find(|&(_, applies, value)| {
            applies && (value - own.value.abs()).abs() <= (own.step / 2.0).min(value * 0.05)
        })?;
        Some(format!("{way} {} and {}", a.span.of(&source.text), b.span.of(&other.text)))
    })
}
