//! Parting a moving cluster into the ships that do not need each other.
//!
//! Ships in one lane cross the same squares, so here the cells of each phase are told apart. A cell belongs with its
//! parents. Two groups are joined if some square would have another fate with only one of them there.

use rustc_hash::FxHashMap;

use super::cycle::{Cycle, Point, shifted};
use super::groups::{Forest, neighbours};
use crate::Rule;

/// The live cells about one square at one step, each as its number among those of all phases.
#[derive(Default)]
struct Square {
    own: Option<usize>,
    near: Vec<usize>,
    /// Its cell a step later.
    next: Option<usize>,
}

impl Square {
    /// The groups about it, if one of them alone would fare otherwise here.
    fn interacting(&self, rule: Rule, forest: &mut Forest) -> Option<Vec<usize>> {
        let [own, next] = [self.own, self.next].map(|cell| cell.map(|cell| forest.root(cell)));
        let near = Vec::from_iter(self.near.iter().map(|&cell| forest.root(cell)));
        let mut groups = Vec::from_iter(near.iter().copied().chain(own));
        groups.sort_unstable();
        groups.dedup();
        let lives_alone = |group: usize| {
            let count = near.iter().filter(|&&other| other == group).count() as u32;
            if own == Some(group) { rule.survives(count) } else { rule.is_born(count) }
        };
        groups.iter().any(|&group| lives_alone(group) != (next == Some(group))).then_some(groups)
    }
}

/// The cells of each ship in the cluster's first phase.
pub(super) fn independent_ships(rule: Rule, cluster: &Cycle) -> Vec<Vec<Point>> {
    let mut forest = Forest::new(cluster.phases.iter().map(Vec::len).sum());
    let (mut squares, mut first) = (Vec::new(), 0);
    for (step, phase) in cluster.phases.iter().enumerate() {
        let mut about: FxHashMap<Point, Square> = FxHashMap::default();
        for (&cell, number) in phase.iter().zip(first..) {
            about.entry(cell).or_default().own = Some(number);
            neighbours(cell).for_each(|near| about.entry(near).or_default().near.push(number));
        }
        first += phase.len();
        let next = match cluster.phases.get(step + 1) {
            Some(next) => shifted(next, (0, 0)).zip(first..),
            None => shifted(&cluster.phases[0], cluster.shift).zip(0..),
        };
        for (cell, number) in next {
            let square = about.entry(cell).or_default();
            square.next = Some(number);
            let parents = if square.own.is_some() { square.own.as_slice() } else { &square.near };
            parents.iter().for_each(|&parent| _ = forest.join(number, parent));
        }
        squares.extend(about.into_values().filter(|square| !square.near.is_empty()));
    }
    loop {
        let found = Vec::from_iter(squares.iter().filter_map(|square| square.interacting(rule, &mut forest)));
        // Of more than two groups one may only be passing, and joining the others first may show that.
        let Some(fewest) = found.iter().map(Vec::len).min() else { break };
        for groups in found.iter().filter(|groups| groups.len() == fewest) {
            groups.iter().for_each(|&group| _ = forest.join(groups[0], group));
        }
    }
    forest.part(cluster.phases[0].iter().copied().zip(0..))
}
