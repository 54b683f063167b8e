//! Family trees: the ancestors of individuals of a run, and the descendants of its fusions.

mod export;
mod families;
mod outline;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::error::within;
use crate::model::contest::Monitor;
use crate::model::evolution::{Birth, Operator};
use crate::store::run::Run;
use crate::{Error, Genome, Result};
pub use families::{Families, Family, Relative, Shift};
pub use outline::{Descent, Milestone};

/// One individual of a [`Lineage`]. What does not apply, or an imported run does not know, is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ancestor {
    /// Its id in the run.
    pub id: u64,
    /// The generation that it was born in.
    pub generation: Option<u32>,
    /// The generation in which a child took its slot.
    pub replaced_in: Option<u32>,
    /// What made it.
    pub operator: Option<Operator>,
    /// The mutation that followed a crossover.
    pub mutation: Option<Operator>,
    /// Its parents' ids: the selected parent or a fusion's left part, then the mate or the right part.
    pub parents: Vec<u64>,
    /// Its fitness just after its birth.
    pub fitness: Option<f64>,
    /// The dead column between a fusion's parts.
    pub seam: Option<u32>,
    /// Its cells. They serialise as `width`, `height`, `live` and `rle`, as in `births.csv`.
    #[serde(flatten, serialize_with = "genome_columns")]
    pub genome: Genome,
}

fn genome_columns<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    let (width, height, live) = (genome.width(), genome.height(), genome.population());
    serde_json::json!({ "width": width, "height": height, "live": live, "rle": genome.to_rle_body() })
        .serialize(serializer)
}

impl Ancestor {
    fn new(birth: Birth) -> Ancestor {
        let Birth { id, generation, operator, mutation, parent_a, parent_b, fitness, seam, genome, .. } = birth;
        // Only an earlier individual can be a parent, so no table can make a lineage go round in a circle.
        let parents = [parent_a, parent_b].into_iter().flatten().filter(|&parent| parent < id).collect();
        Ancestor { id, generation, replaced_in: None, operator, mutation, parents, fitness, seam, genome }
    }

    /// What made it, such as `fusion` or `crossover+grow`.
    pub fn origin(&self) -> String {
        let operator = self.operator.as_ref().map_or("unknown", Operator::name);
        self.mutation.as_ref().map_or_else(|| operator.into(), |mutation| format!("{operator}+{mutation}"))
    }

    /// Its parents, without the mate of a crossover. A mate is a near twin, and following every
    /// one of them leads to most of the population.
    fn main_parents(&self) -> &[u64] {
        if self.operator.as_ref().is_some_and(Operator::is_fusion) {
            &self.parents
        } else {
            &self.parents[..self.parents.len().min(1)]
        }
    }
}

/// Some individuals of a run, the *subjects*, with all their ancestors.
///
/// It serialises as `subjects`, `roots`, `operators` (name → count), `outline` and `ancestors`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineage {
    subjects: Vec<u64>,
    /// In order of id.
    ancestors: Vec<Ancestor>,
    /// An id that no individual of the run has.
    spare_id: u64,
    has_first_parents_only: bool,
}

impl Lineage {
    /// Traces the individuals with these ids back to the run's founders.
    pub fn trace(run: &Run, ids: &[u64], monitor: &Monitor) -> Result<Lineage> {
        let births = run.births()?.map(|birth| monitor.check().and(birth));
        within(run.path().display(), Lineage::from_births(births, ids))
    }

    /// The same from all the births of a run, in order.
    #[doc(hidden)]
    pub fn from_births(births: impl Iterator<Item = Result<Birth>>, ids: &[u64]) -> Result<Lineage> {
        let mut subjects = ids.to_vec();
        subjects.sort_unstable();
        subjects.dedup();
        let mut all = Lineage { subjects, ancestors: Vec::new(), spare_id: 0, has_first_parents_only: false };
        let mut last = None;
        for birth in births {
            let birth = birth?;
            last = Some(birth.id);
            all.spare_id = all.spare_id.max(birth.id.saturating_add(1));
            if let Some(index) = birth.replaced.and_then(|replaced| all.index(replaced)) {
                all.ancestors[index].replaced_in = birth.generation;
            }
            if Some(&birth.id) <= all.subjects.last() {
                all.ancestors.push(Ancestor::new(birth));
            }
        }
        for &id in &all.subjects {
            let Some(subject) = all.get(id) else {
                let ids = last.map_or("no births are recorded".into(), |last| format!("ids run up to {last}"));
                return Err(Error::Input(format!("there is no individual {id}: {ids}")));
            };
            if subject.operator.is_none() && subject.parents.is_empty() {
                return Err(Error::Input(format!("the parents of individual {id} were not recorded")));
            }
        }
        Ok(all.pruned())
    }

    /// Drops whoever is not a subject or an ancestor of one, and every link to somebody unknown.
    fn pruned(mut self) -> Lineage {
        let mut kept: Vec<_> = self.ancestors.iter().map(|ancestor| self.is_subject(ancestor.id)).collect();
        for child in (0..kept.len()).rev() {
            if kept[child] {
                let mut parents = std::mem::take(&mut self.ancestors[child].parents);
                parents.retain(|&parent| self.index(parent).inspect(|&parent| kept[parent] = true).is_some());
                self.ancestors[child].parents = parents;
            }
        }
        let mut kept = kept.into_iter();
        self.ancestors.retain(|_| kept.next() == Some(true));
        self
    }

    /// The same lineage through first parents only: a tree for each of its [`roots`](Self::roots). Its
    /// [table](Self::to_phylogeny_csv) joins them into the one tree that most phylogeny tools require.
    #[must_use]
    pub(crate) fn first_parents(mut self) -> Lineage {
        self.ancestors.iter_mut().for_each(|ancestor| ancestor.parents.truncate(1));
        Lineage { has_first_parents_only: true, ..self }.pruned()
    }

    /// The ids of the ancestors that have no known parent, in order. As a rule they are founders.
    pub fn roots(&self) -> Vec<u64> {
        self.ancestors.iter().filter(|ancestor| ancestor.parents.is_empty()).map(|ancestor| ancestor.id).collect()
    }

    /// The id under which the [table](Self::to_phylogeny_csv) joins several trees of first parents. It is no
    /// individual's.
    pub fn common_root(&self) -> Option<u64> {
        (self.has_first_parents_only && self.roots().len() > 1).then_some(self.spare_id)
    }

    /// The ids that were traced, in order.
    pub fn subjects(&self) -> &[u64] {
        &self.subjects
    }

    /// The subjects and all their ancestors, oldest first.
    pub fn ancestors(&self) -> &[Ancestor] {
        &self.ancestors
    }

    /// The subject or ancestor with this id.
    pub fn get(&self, id: u64) -> Option<&Ancestor> {
        self.index(id).map(|index| &self.ancestors[index])
    }

    /// How many of the [`ancestors`](Self::ancestors) each operator made.
    pub fn operators(&self) -> BTreeMap<&str, u64> {
        count_operators(&self.ancestors)
    }

    fn index(&self, id: u64) -> Option<usize> {
        self.ancestors.binary_search_by_key(&id, |ancestor| ancestor.id).ok()
    }

    fn is_subject(&self, id: u64) -> bool {
        self.subjects.binary_search(&id).is_ok()
    }
}

fn count_operators<'a>(ancestors: impl IntoIterator<Item = &'a Ancestor>) -> BTreeMap<&'a str, u64> {
    let mut counts = BTreeMap::new();
    for ancestor in ancestors {
        *counts.entry(ancestor.operator.as_ref().map_or("unknown", Operator::name)).or_default() += 1;
    }
    counts
}

impl Serialize for Lineage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("subjects", &self.subjects)?;
        map.serialize_entry("roots", &self.roots())?;
        map.serialize_entry("operators", &self.operators())?;
        map.serialize_entry("outline", &self.outline())?;
        map.serialize_entry("ancestors", &self.ancestors)?;
        map.end()
    }
}
