//! The best of each generation against the best of each earlier one: the current individual against
//! ancestral opponents, or CIAO (Cliff and Miller, 1995).

use std::collections::BTreeSet;

use super::duels::{is_in_ciao, results, trials};
use super::subject::Subject;
use super::{Measure, Measurement, Measurements};
use crate::Result;
use crate::model::contest::{Engine, Tally};
use crate::model::tournament::{MAX_CONTENDERS, Triads, equilibrium};

/// The rows of `ciao`, as a matrix.
pub(crate) struct Ciao {
    pub generations: Vec<u32>,
    /// Each generation's mean points against those before it.
    triangle: Vec<Vec<f64>>,
}

impl Ciao {
    /// From each later generation, earlier generation and the later one's points, in that order.
    pub fn new(scores: impl IntoIterator<Item = (u32, u32, f64)>) -> Ciao {
        let scores = Vec::from_iter(scores);
        let generations = BTreeSet::from_iter(scores.iter().flat_map(|&(later, earlier, _)| [later, earlier]));
        let rows = scores.chunk_by(|a, b| a.0 == b.0).map(|row| row.iter().map(|score| score.2).collect());
        Ciao { generations: Vec::from_iter(generations), triangle: [Vec::new()].into_iter().chain(rows).collect() }
    }

    /// From all of one run's rows of `ciao`.
    pub fn of_rows(rows: &[Measurement]) -> Ciao {
        Ciao::new(rows.iter().filter_map(|row| Some((row.generation, row.opponent_generation?, row.value))))
    }

    /// The mean points of one against another, by their places in `generations`.
    pub fn score(&self, a: usize, b: usize) -> f64 {
        let against_later = || self.triangle[b].get(a).map_or(0.5, |theirs| 1.0 - theirs);
        self.triangle[a].get(b).copied().unwrap_or_else(against_later)
    }

    pub fn triads(&self, trials: u64) -> Triads {
        Triads::count(self.generations.len(), trials, |a, b| self.score(a, b))
    }
}

pub(super) fn measure(
    subject: &Subject,
    measure: Measure,
    engine: &mut Engine,
    found: &mut Measurements,
) -> Result<()> {
    let add = |half_points: &mut Vec<u64>, tally: &Tally| half_points.push(tally.red_half_points());
    let (played, trials) = (results(subject, measure, engine, found, add)?, trials(subject, measure));
    if measure == Measure::PastWinners {
        for (duel, half_points) in played {
            // The sum of 2p − 1 over the earlier winners.
            let lead = half_points.iter().sum::<u64>() as f64 - half_points.len() as f64 * trials as f64;
            found.rows.push(subject.row(duel.generation, measure, lead / trials as f64));
        }
        return Ok(());
    }

    let mut rows = Vec::new();
    for (duel, half_points) in &played {
        let earlier = subject.elites()?.by_generation.keys().zip(half_points);
        rows.extend(earlier.filter(|&(&opponent, _)| is_in_ciao(subject, opponent)).map(
            |(&opponent, &half_points)| {
                let row = subject.row(duel.generation, measure, half_points as f64 / (2 * trials) as f64);
                Measurement { opponent_generation: Some(opponent), ..row }
            },
        ));
    }
    let lacks = |reason: &str| format!("{}: {measure} has no value, because {reason}", subject.name);
    match (measure, rows.last()) {
        (_, None) => found.note(lacks("it takes two generations")),
        (Measure::Nash, _) => {
            let ciao = Ciao::of_rows(&rows);
            match equilibrium(ciao.generations.len(), |a, b| ciao.score(a, b), engine.monitor())? {
                Some(weights) => {
                    let asked = ciao.generations.into_iter().zip(weights).filter(|&(at, _)| subject.is_sampled(at));
                    found.rows.extend(asked.map(|(generation, weight)| subject.row(generation, measure, weight)));
                }
                None => found.note(lacks(&format!("over {MAX_CONTENDERS} generations contend"))),
            }
        }
        (Measure::Intransitivity, Some(last)) => match Ciao::of_rows(&rows).triads(trials).intransitivity() {
            Some(share) => found.rows.push(subject.row(last.generation, measure, share)),
            None => found.note(lacks("no three generations have results that are all clear of chance")),
        },
        _ => found.rows.extend(rows),
    }
    Ok(())
}
