//! Thinning thousands of ancestors to the few dozen that matter most.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Ancestor, Lineage, count_operators};
use crate::model::evolution::Operator;

/// A lineage of at most this many is its own outline.
const FEW: usize = 40;
/// A line of descent shows one ancestor in each of this many equal stretches of the run.
const STRETCHES: u64 = 10;

/// An ancestor that an outline shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Milestone<'a> {
    /// The individual.
    #[serde(flatten)]
    pub ancestor: &'a Ancestor,
    /// The milestones that it descends from.
    pub from: Vec<Descent<'a>>,
}

/// A line from an earlier milestone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Descent<'a> {
    /// The earlier milestone's id.
    pub id: u64,
    /// The births between the two, counted by operator. There are none between parent and child.
    pub through: BTreeMap<&'a str, u64>,
}

impl fmt::Display for Descent<'_> {
    /// The births between, such as `12 crossover, 3 flip`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts: Vec<_> = self.through.iter().map(|(operator, count)| format!("{count} {operator}")).collect();
        f.write_str(&counts.join(", "))
    }
}

impl Lineage {
    /// The ancestors that matter most, oldest first: every fusion and fission with its parents,
    /// the founders that their lines and the subjects' lead back to, and waypoints between.
    /// A small lineage is shown whole.
    pub fn outline(&self) -> Vec<Milestone<'_>> {
        if self.ancestors.len() <= FEW {
            return self.in_full();
        }
        let lines = self.lines();
        let mut children = vec![0; lines.len()];
        lines.iter().flatten().flatten().for_each(|&parent| children[parent] += 1);
        let length = self.subjects.last().map_or(1, |last| last / STRETCHES + 1);
        let stretch = |index: usize| self.ancestors[index].id / length;

        let mut shown = vec![false; lines.len()];
        for (index, parents) in lines.iter().enumerate() {
            let (Some(parents), ancestor) = (parents, &self.ancestors[index]) else { continue };
            let is_link = parents.len() == 1 && children[index] == 1 && stretch(parents[0]) == stretch(index);
            shown[index] = !is_link || is_symbiotic(ancestor) || self.is_subject(ancestor.id);
            parents.iter().for_each(|&parent| shown[parent] |= is_symbiotic(ancestor));
        }
        let descent = |mut parent: usize| {
            let mut between = Vec::new();
            while let (false, Some(parents)) = (shown[parent], &lines[parent]) {
                between.push(&self.ancestors[parent]);
                parent = parents[0];
            }
            Descent { id: self.ancestors[parent].id, through: count_operators(between) }
        };
        let milestones = lines.iter().zip(&self.ancestors).zip(&shown).filter(|&(_, &shown)| shown);
        milestones
            .map(|((parents, ancestor), _)| Milestone {
                ancestor,
                from: parents.iter().flatten().map(|&parent| descent(parent)).collect(),
            })
            .collect()
    }

    /// Every ancestor as a milestone, oldest first.
    pub fn in_full(&self) -> Vec<Milestone<'_>> {
        let direct = |&id: &u64| Descent { id, through: BTreeMap::new() };
        self.ancestors
            .iter()
            .map(|ancestor| Milestone { ancestor, from: ancestor.parents.iter().map(direct).collect() })
            .collect()
    }

    /// For each ancestor that lies on a line worth following, the parents to follow, by index.
    fn lines(&self) -> Vec<Option<Vec<usize>>> {
        let index = |id: &u64| self.index(*id).expect("a lineage holds every parent that it names");
        let mut lines: Vec<Option<Vec<usize>>> = vec![None; self.ancestors.len()];
        let follow = |lines: &mut Vec<Option<Vec<usize>>>, start: usize| {
            let mut waiting = vec![start];
            while let Some(next) = waiting.pop() {
                if lines[next].is_none() {
                    let parents: Vec<_> = self.ancestors[next].main_parents().iter().map(index).collect();
                    waiting.extend(&parents);
                    lines[next] = Some(parents);
                }
            }
        };
        self.subjects.iter().for_each(|id| follow(&mut lines, index(id)));

        // A fusion or fission that came in through a mate needs a line of its own, down to one that is drawn.
        let mut a_child = vec![None; lines.len()];
        for (child, ancestor) in self.ancestors.iter().enumerate() {
            ancestor.parents.iter().for_each(|parent| a_child[index(parent)] = Some(child));
        }
        for event in (0..lines.len()).rev().filter(|&event| is_symbiotic(&self.ancestors[event])) {
            let mut at = event;
            let mut reached = lines[at].is_some();
            follow(&mut lines, event);
            while let (false, Some(child)) = (reached, a_child[at]) {
                reached = lines[child].is_some();
                lines[child].get_or_insert_default().push(at);
                at = child;
            }
        }
        lines
    }
}

fn is_symbiotic(ancestor: &Ancestor) -> bool {
    matches!(ancestor.operator, Some(Operator::Fusion | Operator::FailedFusion | Operator::Fission))
}
