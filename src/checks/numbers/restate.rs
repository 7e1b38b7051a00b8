//! Figures that the draft itself backs, by stating them elsewhere or in another unit.

use rustc_hash::FxHashMap;

use super::Judged;
use super::subject::Subject;
use crate::draft::{Draft, Figure};
use crate::report::{Finding, Item, Rule, Status};
use crate::text::quantity::Bound;

/// "58 °F (14 °C)": a figure beside a traced one may give it in another unit.
pub fn allow_conversions(draft: &Draft, judged: &mut [Judged]) {
    for (index, pair) in draft.figures.windows(2).enumerate() {
        let (first, second) = (&pair[0].quantity, &pair[1].quantity);
        let is_aside = draft
            .prose
            .text
            .get(first.span.end..second.span.start)
            .is_some_and(|gap| gap.len() < 16 && gap.contains(['(', '（']));
        if is_aside
            && first.unit != second.unit
            && first.is_comparable(second)
            && second.agreement(Bound::About, first).is_some()
        {
            match (judged[index].0.status, judged[index + 1].0.status) {
                (Status::Ok, Status::Failed) => {
                    share_fate(judged, index + 1, index, "it converts the figure beside it")
                }
                (Status::Failed, Status::Ok) => {
                    share_fate(judged, index, index + 1, "it converts the figure beside it")
                }
                _ => {}
            }
        }
    }
}

fn share_fate(judged: &mut [Judged], own: usize, other: usize, reason: &'static str) {
    let (item, finding) = judged[other].clone();
    let Item { span, value, unit, .. } = std::mem::take(&mut judged[own].0);
    judged[own] =
        (Item { span, value, unit, ..item }.because(reason), finding.map(|finding| Finding { span, ..finding }));
}

/// An uncited summary may restate a figure that stands elsewhere in the draft for the same subject, and shares its fate.
pub fn allow_restatements(draft: &Draft, judged: &mut [Judged]) {
    // Figures are looked up by their order of magnitude, which rounding barely changes.
    let size = |figure: &Figure| (figure.quantity.value.abs().clamp(1e-30, 1e30).log10() * 8.0) as i32;
    let mut backed = FxHashMap::<i32, Vec<usize>>::default();
    for (index, (item, _)) in
        judged.iter().enumerate().filter(|(_, (item, _))| matches!(item.status, Status::Ok | Status::Unverified))
    {
        let alike = backed.entry(size(&draft.figures[index])).or_default();
        if item.status == Status::Ok || alike.len() < 200 {
            alike.push(index)
        }
    }
    for (index, figure) in draft.figures.iter().enumerate() {
        let is_open = judged[index].1.as_ref().is_some_and(|finding| finding.rule == Rule::NumberNotFound);
        if !is_open || draft.references_of(&draft.sentences[figure.sentence]).next().is_some() {
            continue;
        }
        let (bound, own) =
            (figure.quantity.bound(&draft.prose.text), std::cell::LazyCell::new(|| Subject::of(draft, figure)));
        let alike = (size(figure) - 1..=size(figure) + 1)
            .filter_map(|size| backed.get(&size))
            .flat_map(|alike| alike.iter().take(200))
            .copied();
        let same_value = alike.filter(|&other| {
            figure.quantity.is_comparable(&draft.figures[other].quantity)
                && figure.quantity.agreement(bound, &draft.figures[other].quantity).is_some()
        });
        let same_subject =
            same_value.take(8).filter(|&other| own.overlap(&Subject::of(draft, &draft.figures[other])) >= 0.3);
        if let Some(other) = same_subject.max_by_key(|&other| judged[other].0.status) {
            share_fate(judged, index, other, "it restates a figure of this draft");
        }
    }
}
