//! A child on its way into the population, and the record that it leaves.

use std::str::FromStr;

use serde::Serialize;
use strum::{AsRefStr, Display};

use super::value::excerpt;
use crate::{Error, Genome, Result};

/// What made an individual.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, AsRefStr, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Operator {
    /// One of the first population.
    Founder,
    /// Cells flipped.
    Flip,
    /// A row or column added.
    Grow,
    /// A row or column removed, unless that side was at its minimum.
    Shrink,
    /// Part of each of two parents.
    Crossover,
    /// Two parents side by side.
    Fusion,
    /// A fusion that failed the test of `immediate_symbiosis_flag`. The next child is of the same birth.
    FailedFusion,
    /// One piece of a parent.
    Fission,
    /// A caller's own operator. Make one with `"name".parse()`.
    #[non_exhaustive]
    #[serde(untagged)]
    #[strum(transparent)]
    Custom(String),
}

impl Operator {
    /// Its name in `births.csv`.
    pub fn name(&self) -> &str {
        self.as_ref()
    }

    /// Whether it is a fusion, failed or not.
    pub fn is_fusion(&self) -> bool {
        matches!(self, Operator::Fusion | Operator::FailedFusion)
    }
}

impl FromStr for Operator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Operator> {
        use Operator::*;
        let built_in = [Founder, Flip, Grow, Shrink, Crossover, Fusion, FailedFusion, Fission];
        if let Some(operator) = built_in.into_iter().find(|operator| operator.name() == name) {
            return Ok(operator);
        }
        // Such a name needs no quoting in CSV, and no spreadsheet runs it as a formula.
        let plain = |c: char| c.is_alphanumeric() || " _-+.:/()=".contains(c);
        if name.starts_with(char::is_alphanumeric) && name.chars().all(plain) && name.chars().count() <= 64 {
            return Ok(Custom(name.into()));
        }
        Err(Error::Input(format!(
            "the operator's name is {}: it must start with a letter or digit, and have at most 64 letters, digits, spaces and _-+.:/()=",
            excerpt(name)
        )))
    }
}

/// A genome and its origin, ready to be [inserted](super::Evolution::insert).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Child {
    /// Its cells.
    pub genome: Genome,
    /// What was first drawn, before any fallback.
    pub drawn: Operator,
    /// What made it.
    pub operator: Operator,
    /// The mutation that followed a crossover or, with borders, a fusion or fission.
    pub mutation: Option<Operator>,
    /// The id of its first parent: a fusion's left part.
    pub parent_a: Option<u64>,
    /// The id of its second parent.
    pub parent_b: Option<u64>,
    /// The dead column between a fusion's parts.
    pub seam: Option<u32>,
    /// The id of the individual whose slot it is to take, if not the least fit one's.
    pub replaces: Option<u64>,
    /// Its fitness, where that is [the caller's](super::Setup::given_fitness) to give.
    pub fitness: Option<f64>,
}

impl Child {
    /// A child of at most two parents, given by id.
    pub fn new(genome: Genome, operator: Operator, parents: &[u64]) -> Result<Child> {
        if parents.len() > 2 {
            return Err(Error::Input(format!("the child has {} parents: at most 2 are recorded", parents.len())));
        }
        Ok(Child::of(genome, operator, parents.first().copied(), parents.get(1).copied()))
    }

    /// The same origin with other cells. A seam that is no longer a dead column is forgotten.
    #[must_use]
    pub fn with_genome(self, genome: Genome) -> Child {
        let is_kept = |&seam: &u32| genome.width() == self.genome.width() && genome.is_dead_column(seam);
        Child { seam: self.seam.filter(is_kept), genome, ..self }
    }

    pub(super) fn of(genome: Genome, operator: Operator, parent_a: Option<u64>, parent_b: Option<u64>) -> Child {
        let drawn = operator.clone();
        Child { genome, drawn, operator, mutation: None, parent_a, parent_b, seam: None, replaces: None, fitness: None }
    }
}

/// A row of `births.csv`. What does not apply, or an imported run does not know, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Birth {
    /// Its number, from 0, founders first.
    pub id: u64,
    /// The generation that it was born in. Founders have 0.
    pub generation: Option<u32>,
    /// What was first drawn, before any fallback.
    pub drawn: Option<Operator>,
    /// What made it.
    pub operator: Option<Operator>,
    /// The mutation that followed a crossover or, with borders, a fusion or fission.
    pub mutation: Option<Operator>,
    /// The id of its first parent: a fusion's left part.
    pub parent_a: Option<u64>,
    /// The id of its second parent.
    pub parent_b: Option<u64>,
    /// The id of the individual whose slot it took.
    pub replaced: Option<u64>,
    /// Its fitness just after its contests, unless racing dismissed it.
    pub fitness: Option<f64>,
    /// The first parent's fitness at that moment, unless the child replaced it.
    pub fitness_a: Option<f64>,
    /// The second parent's fitness at that moment, unless the child replaced it.
    pub fitness_b: Option<f64>,
    /// The dead column between a fusion's parts.
    pub seam: Option<u32>,
    /// Its cells.
    pub genome: Genome,
}

impl Birth {
    /// An individual of which nothing else is known.
    pub(crate) fn unknown(id: u64, genome: Genome) -> Birth {
        Birth {
            id,
            generation: None,
            drawn: None,
            operator: None,
            mutation: None,
            parent_a: None,
            parent_b: None,
            replaced: None,
            fitness: None,
            fitness_a: None,
            fitness_b: None,
            seam: None,
            genome,
        }
    }
}
