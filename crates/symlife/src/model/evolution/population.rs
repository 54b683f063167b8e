//! The slots, and the scores that rank them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::sketches::Sketches;
use super::{Birth, Child, Parameters, Setup};
use crate::model::roles;
use crate::{Genome, Rule};

/// An individual, with its fitness at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// Its number in the run.
    pub id: u64,
    /// Its mean points against the population or the fixed opponents, or what the caller gave.
    pub fitness: f64,
    /// Its cells.
    pub genome: Genome,
}

/// A row of `generations.csv`: means over one generation's elite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GenerationSummary {
    /// 0 is the start.
    pub generation: u32,
    /// Width times height.
    pub area: f64,
    /// Live cells over area.
    pub density: f64,
    /// The sample standard deviation of fitness. An elite of one has none.
    pub diversity: Option<f64>,
    /// Similarity to the closest other slot. An imported run does not know it.
    pub similarity: Option<f64>,
}

impl GenerationSummary {
    /// All that the elite alone tells, which is all but `similarity`.
    pub(crate) fn of(generation: u32, elite: &[Ranked]) -> GenerationSummary {
        let size = elite.len() as f64;
        let sum = |value: &dyn Fn(&Ranked) -> f64| elite.iter().map(value).sum::<f64>();
        let mean_fitness = sum(&|member| member.fitness) / size;
        let squares = sum(&|member| (member.fitness - mean_fitness) * (member.fitness - mean_fitness));
        GenerationSummary {
            generation,
            area: sum(&|member| member.genome.area().into()) / size,
            density: sum(&|member| member.genome.density()) / size,
            diversity: (elite.len() > 1).then(|| (squares / (size - 1.0)).sqrt()),
            similarity: None,
        }
    }
}

/// The slots. Scores are half-points, so that totals are exact and can be kept running.
#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    pub ids: Vec<u64>,
    pub genomes: Vec<Genome>,
    /// Each slot's half-points in all its contests, the tie with itself included.
    pub totals: Vec<u64>,
    /// The score matrix below its diagonal, row by row. It is empty against fixed opponents.
    pub matrix: Vec<u16>,
    /// Each slot's fitness, if the caller gives or adjusts it.
    pub given: Vec<f64>,
    pub(super) sketches: Sketches,
    /// Under `mutual_benefit_flag`, what each slot's fitness is multiplied by.
    factors: Vec<f64>,
    penalty: Option<Penalty>,
    /// The half-points at stake in one contest.
    stake: u16,
    /// The total of a slot that won every game.
    perfect: f64,
}

/// What `mutual_benefit_flag` does to a symbiote with an outsider.
#[derive(Clone, Copy, Debug)]
struct Penalty {
    factor: f64,
    rule: Rule,
}

impl Penalty {
    fn factor_of(self, genome: &Genome) -> f64 {
        if roles::has_outsider(genome, self.rule) { self.factor } else { 1.0 }
    }
}

impl Population {
    /// The slots before any game, when every contest counts as a tie.
    pub fn unplayed(setup: &Setup, genomes: Vec<Genome>) -> Population {
        let slots = genomes.len();
        let tie = setup.parameters.num_trials as u16;
        let (pairs, contests) =
            if setup.plays_itself() { (slots * (slots - 1) / 2, slots) } else { (0, setup.against.len()) };
        let &Parameters { mutual_benefit_flag, mutual_benefit_penalty_factor: factor, rule, .. } = &setup.parameters;
        let penalty = mutual_benefit_flag.then_some(Penalty { factor, rule });
        Population {
            factors: genomes.iter().filter_map(|genome| Some(penalty?.factor_of(genome))).collect(),
            penalty,
            ids: (0..slots as u64).collect(),
            sketches: Sketches::new(&genomes),
            genomes,
            given: vec![0.0; if setup.is_rated_by_caller() { slots } else { 0 }],
            totals: vec![u64::from(tie) * contests as u64; slots],
            matrix: vec![tie; pairs],
            stake: 2 * tie,
            perfect: 2.0 * f64::from(tie) * contests as f64,
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn fitness(&self, slot: usize) -> f64 {
        self.given.get(slot).copied().unwrap_or_else(|| self.fitness_at(slot, self.totals[slot]))
    }

    /// The fitness that a slot would have with this total.
    pub fn fitness_at(&self, slot: usize, total: u64) -> f64 {
        total as f64 / self.perfect * self.factor(slot)
    }

    fn factor(&self, slot: usize) -> f64 {
        self.factors.get(slot).copied().unwrap_or(1.0)
    }

    /// With any lower total, this slot is less fit than all the others.
    pub fn total_to_match_weakest(&self, slot: usize) -> u64 {
        let others = (0..self.len()).filter(|&other| other != slot);
        let least = others.map(|other| self.totals[other] as f64 * self.factor(other)).fold(f64::INFINITY, f64::min);
        // Rounding must not raise it. A factor of 0 gives the largest number, or 0 if another's fitness is 0 too.
        (least / self.factor(slot) * (1.0 - 1e-12)).ceil() as u64
    }

    /// A copy without the matrix, whose totals lack all the games of this slot.
    pub fn without_games_of(&self, slot: usize) -> Population {
        let total = |other: usize| match (self.matrix.is_empty(), other == slot) {
            (true, true) => 0,
            (true, false) => self.totals[other],
            (false, true) => u64::from(self.half_points(slot, slot)),
            (false, false) => self.totals[other] - u64::from(self.half_points(other, slot)),
        };
        Population {
            ids: self.ids.clone(),
            genomes: self.genomes.clone(),
            totals: (0..self.len()).map(total).collect(),
            matrix: Vec::new(),
            given: self.given.clone(),
            sketches: self.sketches.clone(),
            factors: self.factors.clone(),
            ..*self
        }
    }

    /// Compares two slots by fitness.
    #[inline]
    fn order(&self, a: usize, b: usize) -> Ordering {
        match self.given.is_empty() && self.factors.is_empty() {
            true => self.totals[a].cmp(&self.totals[b]),
            false => self.fitness(a).partial_cmp(&self.fitness(b)).expect("a fitness is a number"),
        }
    }

    /// The mean points of one slot against another.
    pub fn score(&self, row: usize, column: usize) -> f64 {
        f64::from(self.half_points(row, column)) / f64::from(self.stake)
    }

    fn half_points(&self, row: usize, column: usize) -> u16 {
        let (high, low) = (row.max(column), row.min(column));
        let highs = if high == low { self.stake / 2 } else { self.matrix[high * (high - 1) / 2 + low] };
        if row == high { highs } else { self.stake - highs }
    }

    /// Puts a child in a slot, and gives the id of the individual that it replaces.
    pub fn put(&mut self, slot: usize, id: u64, child: &Child) -> u64 {
        self.genomes[slot] = child.genome.clone();
        self.sketches.set(slot, &child.genome);
        if let Some(fitness) = child.fitness {
            self.given[slot] = fitness;
        }
        if let Some(penalty) = self.penalty {
            self.factors[slot] = penalty.factor_of(&child.genome);
        }
        std::mem::replace(&mut self.ids[slot], id)
    }

    /// The record of a child that has just taken its slot, but for its own fitness.
    pub fn birth_of(&self, child: Child, id: u64, generation: u32, replaced: u64) -> Birth {
        let fitness_of = |parent: Option<u64>| Some(self.fitness(self.slot_of(parent?)?));
        Birth {
            id,
            generation: Some(generation),
            drawn: Some(child.drawn),
            operator: Some(child.operator),
            mutation: child.mutation,
            parent_a: child.parent_a,
            parent_b: child.parent_b,
            replaced: Some(replaced),
            fitness: None,
            fitness_a: fitness_of(child.parent_a),
            fitness_b: fitness_of(child.parent_b),
            seam: child.seam,
            genome: child.genome,
        }
    }

    pub fn member(&self, slot: usize) -> Ranked {
        Ranked { id: self.ids[slot], fitness: self.fitness(slot), genome: self.genomes[slot].clone() }
    }

    pub fn slot_of(&self, id: u64) -> Option<usize> {
        self.ids.iter().position(|&found| found == id)
    }

    /// The `count` slots of lowest fitness but for those `taken`, in their order. Of equals, the first are taken.
    pub fn weakest(&self, count: usize, taken: &[usize]) -> Vec<usize> {
        if count == 1 && taken.is_empty() && self.given.is_empty() && self.factors.is_empty() {
            return vec![first_least(&self.totals)];
        }
        if count == 1 && taken.is_empty() {
            return Vec::from_iter((0..self.len()).min_by(|&a, &b| self.order(a, b)));
        }
        let mut slots = Vec::from_iter((0..self.len()).filter(|slot| !taken.contains(slot)));
        slots.sort_by(|&a, &b| self.order(a, b));
        slots.truncate(count);
        slots.sort_unstable();
        slots
    }

    /// The first of these slots that has the highest fitness.
    pub fn fittest(&self, slots: &[usize]) -> Option<usize> {
        slots.iter().copied().min_by(|&a, &b| self.order(b, a))
    }

    /// The `count` fittest slots, best first. Equal fitness ranks by slot.
    pub fn ranking(&self, count: usize) -> Vec<usize> {
        let mut slots: Vec<usize> = (0..self.len()).collect();
        slots.sort_by(|&a, &b| self.order(b, a));
        slots.truncate(count);
        slots
    }

    /// Takes a slot's half-points against each that holds an older individual, in the order of the slots.
    pub fn record_against_elders(&mut self, slot: usize, half_points: &mut impl Iterator<Item = u16>) {
        for rival in 0..self.len() {
            if self.ids[rival] < self.ids[slot] {
                self.record(slot, rival, half_points.next().expect("each contest has a result"));
            }
        }
    }

    /// Replaces the result of the contest between two slots with red's new half-points.
    #[inline]
    fn record(&mut self, red: usize, blue: usize, half_points: u16) {
        let (high, low, new) =
            if red > blue { (red, blue, half_points) } else { (blue, red, self.stake - half_points) };
        let old = std::mem::replace(&mut self.matrix[high * (high - 1) / 2 + low], new);
        self.totals[high] = self.totals[high] + u64::from(new) - u64::from(old);
        self.totals[low] = self.totals[low] + u64::from(old) - u64::from(new);
    }

    /// The mean similarity of these slots, each to its closest other slot.
    pub fn similarity(&self, slots: &[usize]) -> f64 {
        let closest = |&slot: &usize| {
            let mut closest = 0.0f64;
            for other in (0..self.len()).filter(|&other| other != slot) {
                closest = closest.max(self.genomes[slot].similarity(&self.genomes[other]));
                if closest == 1.0 {
                    break;
                }
            }
            closest
        };
        slots.iter().map(closest).sum::<f64>() / slots.len() as f64
    }
}

/// The place of the first least total.
fn first_least(totals: &[u64]) -> usize {
    const BLOCK: usize = 32;
    let mut first = 0;
    for (start, block) in (0..).step_by(BLOCK).zip(totals.chunks(BLOCK)) {
        // A lower total wraps and sets the top bit, which vector instructions can tell of a whole block.
        let least = totals[first];
        if block.iter().fold(0, |signs, total| signs | total.wrapping_sub(least)) >> 63 == 1 {
            first = (start..start + block.len()).min_by_key(|&slot| totals[slot]).unwrap_or(first);
        }
    }
    first
}
