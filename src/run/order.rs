//! Orders a wave so that drafts with the same sources are checked close together, and each text can be let go sooner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Each draft's turn, given the sources of each. Next is always the draft with the most sources that are either
/// loaded already or wanted by nobody else.
pub fn turns<S: Eq + Hash>(drafts: &[Vec<S>]) -> Vec<usize> {
    let mut citing = FxHashMap::<&S, (Vec<usize>, usize)>::default();
    for (draft, sources) in drafts.iter().enumerate() {
        sources.iter().for_each(|source| citing.entry(source).or_default().0.push(draft));
    }
    let is_own = |source: &&S| citing[source].0.len() == 1;
    let mut gains: Vec<usize> = drafts.iter().map(|sources| sources.iter().filter(is_own).count()).collect();
    let mut queue: BinaryHeap<_> = gains.iter().enumerate().map(|(draft, &gain)| (gain, Reverse(draft))).collect();
    let (mut turns, mut taken) = (vec![None; drafts.len()], 0);
    while let Some((_, Reverse(draft))) = queue.pop() {
        if turns[draft].is_some() {
            continue;
        }
        turns[draft] = Some(taken);
        taken += 1;
        for source in &drafts[draft] {
            let Some((others, served)) = citing.get_mut(source) else { continue };
            *served += 1;
            let gain = usize::from(*served == 1) + usize::from(*served + 1 == others.len());
            if gain > 0 {
                for &other in others.iter().filter(|&&other| turns[other].is_none()) {
                    gains[other] += gain;
                    queue.push((gains[other], Reverse(other)));
                }
            }
        }
    }
    turns.into_iter().flatten().collect()
}

#[test]
fn drafts_that_share_a_source_follow_each_other() {
    assert_eq!(turns(&[vec!['a'], vec!['b'], vec![], vec!['a'], vec!['b']]), [0, 2, 4, 1, 3]);
}
