//! Children who enter the population together. In Model-S each comes alone.

use serde::{Deserialize, Serialize};

use super::{Child, Operator, Population, Setup};
use crate::{Error, Result};

/// Children who wait for their contests. Each meets those who stay, and its elder siblings.
#[derive(Clone, Debug)]
pub(super) struct Brood {
    /// The eldest's id. The others follow it.
    pub first_id: u64,
    /// Each child with the slot that it takes.
    pub children: Vec<(usize, Child)>,
    /// The id that each slot will hold, if the population plays itself.
    pub ids: Vec<u64>,
    /// The children who have played, and their half-points contest by contest.
    pub rated: usize,
    pub half_points: Vec<u16>,
    pub cell_updates: u128,
}

impl Brood {
    /// Checks the children, and finds their slots.
    pub fn new(setup: &Setup, population: &Population, first_id: u64, mut children: Vec<Child>) -> Result<Brood> {
        if !(1..=population.len()).contains(&children.len()) {
            return Err(Error::Input(format!(
                "there are {} children: from 1 to pop_size, which is {}, can be born together",
                children.len(),
                population.len()
            )));
        }
        children.iter_mut().for_each(|child| child.genome = setup.in_model(&child.genome));
        children.iter().try_for_each(|child| check(setup, first_id, child))?;
        let is_living = |parent: Option<u64>| parent.and_then(|id| population.slot_of(id)).is_some();
        let escapes_test = |child: &Child| {
            child.operator == Operator::Fusion
                && !(children.len() == 1 && is_living(child.parent_a) && is_living(child.parent_b))
        };
        if setup.parameters.immediate_symbiosis_flag && children.iter().any(escapes_test) {
            return Err(Error::Input(
                "immediate_symbiosis_flag tests each fusion, so one must be born alone, of two parents in the population".into(),
            ));
        }
        let mut named = Vec::new();
        for id in children.iter().filter_map(|child| child.replaces) {
            let refusal = |problem| Error::Input(format!("individual {id} cannot be replaced: {problem}"));
            let slot = population.slot_of(id).ok_or_else(|| refusal("it is not in the population"))?;
            if named.contains(&slot) {
                return Err(refusal("another child replaces it"));
            }
            named.push(slot);
        }
        let mut weakest = population.weakest(children.len() - named.len(), &named).into_iter();
        let mut named = named.into_iter();
        let mut slot = |child: &Child| if child.replaces.is_some() { named.next() } else { weakest.next() };
        let children: Vec<_> = children.into_iter().map(|child| (slot(&child).expect("each has one"), child)).collect();
        let mut ids = Vec::new();
        if setup.plays_itself() {
            ids.clone_from(&population.ids);
            children.iter().zip(first_id..).for_each(|((slot, _), id)| ids[*slot] = id);
        }
        Ok(Brood { first_id, children, ids, rated: 0, half_points: Vec::new(), cell_updates: 0 })
    }
}

fn check(setup: &Setup, first_id: u64, child: &Child) -> Result<()> {
    let refuse = |problem: String| Err(Error::Input(problem));
    if let Some(unborn) = [child.parent_a, child.parent_b].into_iter().flatten().find(|&parent| parent >= first_id) {
        return refuse(format!("parent {unborn} is not born yet: ids run from 0 to {}", first_id - 1));
    }
    if let Some(seam) = child.seam.filter(|&seam| seam >= child.genome.width()) {
        return refuse(format!("seam is {seam}: the child has {} columns", child.genome.width()));
    }
    if let Some(seam) = child.seam.filter(|&seam| !child.genome.is_dead_column(seam)) {
        return refuse(format!("seam is {seam}, and that column has a live cell: a seam is a dead column"));
    }
    if child.operator == Operator::FailedFusion {
        return refuse("the operator is failed-fusion, which only the test of a fusion gives: insert a fusion".into());
    }
    if let Some(cause) = setup.parameters.borders.then(|| child.genome.invalidity()).flatten() {
        return refuse(format!("a child is not valid with borders: {cause}"));
    }
    match (child.fitness, setup.given_fitness) {
        (Some(fitness), true) => check_fitness(fitness),
        (None, true) => refuse("a child has no fitness, and in this evolution the caller gives it".into()),
        (Some(_), false) => refuse("a child has a fitness, but in this evolution that comes from games".into()),
        (None, false) => setup.parameters.game().board(child.genome.longest_side().max(setup.least_side())).map(drop),
    }
}

pub(super) fn check_fitness(fitness: f64) -> Result<()> {
    // The squares in an elite's diversity must stay finite.
    if fitness.abs() <= 1e100 {
        return Ok(());
    }
    Err(Error::Input(format!("a fitness is {fitness}: it must be a number from -1e100 to 1e100")))
}

/// The broods of several children that a run has had, which its tables do not show. Each entry is the first id,
/// the size and the number of some equal broods in a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Broods(Vec<[u64; 3]>);

impl Broods {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn push(&mut self, first_id: u64, children: u64) {
        match self.0.last_mut() {
            _ if children == 1 => {}
            Some([first, size, count]) if *size == children && *first + *size * *count == first_id => *count += 1,
            _ => self.0.push([first_id, children, 1]),
        }
    }

    /// The last-born of this individual's brood.
    pub fn youngest_sibling(&self, id: u64) -> u64 {
        let holds_it = |&&[first, size, count]: &&[u64; 3]| (first..first + size * count).contains(&id);
        self.0.iter().find(holds_it).map_or(id, |&[first, size, _]| id + size - 1 - (id - first) % size)
    }
}
