//! The slots, and the scores that rank them.

use std::cmp::Reverse;

use serde::Serialize;

use super::Setup;
use crate::Genome;

/// An individual, with its fitness at one moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// Its number in the run.
    pub id: u64,
    /// Its mean points against the population, or against the fixed opponents.
    pub fitness: f64,
    /// Its cells.
    pub genome: Genome,
}

/// A row of `generations.csv`: means over one generation's elite.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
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

impl Summary {
    /// All that the elite alone tells, which is all but `similarity`.
    pub(crate) fn of(generation: u32, elite: &[Ranked]) -> Summary {
        let size = elite.len() as f64;
        let sum = |value: &dyn Fn(&Ranked) -> f64| elite.iter().map(value).sum::<f64>();
        let mean_fitness = sum(&|member| member.fitness) / size;
        let squares = sum(&|member| (member.fitness - mean_fitness) * (member.fitness - mean_fitness));
        Summary {
            generation,
            area: sum(&|member| member.genome.area().into()) / size,
            density: sum(&|member| member.genome.density()) / size,
            diversity: (elite.len() > 1).then(|| (squares / (size - 1.0)).sqrt()),
            similarity: None,
        }
    }
}

/// The slots. Scores are half-points, so that totals are exact and can be kept running.
#[derive(Clone, Debug)]
pub(crate) struct Population {
    pub ids: Vec<u64>,
    pub genomes: Vec<Genome>,
    /// Each slot's half-points in all its contests, the tie with itself included.
    pub totals: Vec<u64>,
    /// The score matrix below its diagonal, row by row. It is empty against fixed opponents.
    pub matrix: Vec<u16>,
    /// The half-points at stake in one contest.
    stake: u16,
    /// The total of a slot that won every game.
    perfect: f64,
}

impl Population {
    /// The slots before any game, when every contest counts as a tie.
    pub fn unplayed(setup: &Setup, genomes: Vec<Genome>) -> Population {
        let slots = genomes.len();
        let tie = setup.parameters.num_trials as u16;
        let (pairs, contests) = match setup.against.len() {
            0 => (slots * (slots - 1) / 2, slots),
            opponents => (0, opponents),
        };
        Population {
            ids: (0..slots as u64).collect(),
            genomes,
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
        self.totals[slot] as f64 / self.perfect
    }

    pub fn member(&self, slot: usize) -> Ranked {
        Ranked { id: self.ids[slot], fitness: self.fitness(slot), genome: self.genomes[slot].clone() }
    }

    pub fn slot_of(&self, id: u64) -> Option<usize> {
        self.ids.iter().position(|&found| found == id)
    }

    /// The first slot of lowest fitness.
    pub fn weakest(&self) -> usize {
        (0..self.len()).min_by_key(|&slot| self.totals[slot]).expect("there are slots")
    }

    /// The first of these slots that has the highest fitness.
    pub fn fittest(&self, slots: &[usize]) -> Option<usize> {
        slots.iter().copied().min_by_key(|&slot| Reverse(self.totals[slot]))
    }

    /// The `count` fittest slots, best first. Equal fitness ranks by slot.
    pub fn ranking(&self, count: usize) -> Vec<usize> {
        let mut slots: Vec<usize> = (0..self.len()).collect();
        slots.sort_by_key(|&slot| Reverse(self.totals[slot]));
        slots.truncate(count);
        slots
    }

    /// Replaces the result of the contest between two slots with red's new half-points.
    #[inline]
    pub fn record(&mut self, red: usize, blue: usize, half_points: u16) {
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
