//! The best of each generation against the best of each earlier one: the current individual against
//! ancestral opponents, or CIAO (Cliff and Miller, 1995).

use std::collections::BTreeSet;

use super::duels::{results, trials};
use super::request::thinning;
use super::subject::Subject;
use super::taking::Taking;
use super::{Games, Measurement, Sampling};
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

/// The most steps between the generations of the matrix.
pub(super) const MOST_STEPS: u32 = 200;

/// Whether a generation is among those that all meet each other. They end with the last that is asked for, and unless
/// the request spaces them, there are at most so many `steps` between them.
pub(super) fn is_thinned_to(steps: u32, subject: &Subject, generation: u32) -> bool {
    let (end, spacing, steps) = match subject.request.sampling {
        Sampling::Every(_) => return subject.is_sampled(generation),
        Sampling::Spaced(spacing) => (subject.last(), spacing, MOST_STEPS),
        Sampling::At(chosen) => (chosen, 1, steps),
        Sampling::All | Sampling::Last => (subject.last(), 1, steps),
    };
    generation == end || (generation < end && generation.is_multiple_of(spacing * thinning(end / spacing, steps)))
}

/// Whether a generation is a row and a column of the matrix.
pub(super) fn is_in_ciao(subject: &Subject, generation: u32) -> bool {
    is_thinned_to(MOST_STEPS, subject, generation)
}

pub(super) fn add_contest(half_points: &mut Vec<u64>, tally: &Tally) {
    half_points.push(tally.red_half_points());
}

pub(super) fn past_winners(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    for (duel, half_points) in results(taking, engine, add_contest)? {
        taking.add(duel.generation, duel.lead(half_points.iter().sum()));
    }
    Ok(())
}

fn note_lack(taking: &mut Taking, reason: &str) {
    taking.note(&format!("{} has no value, because {reason}", taking.measure));
}

/// What [`Ciao::new`] takes. It notes if there is nothing.
fn scores(taking: &mut Taking, engine: &mut Engine) -> Result<Vec<(u32, u32, f64)>> {
    let (subject, mut scores) = (taking.subject, Vec::new());
    for (duel, half_points) in results(taking, engine, add_contest)? {
        let earlier = subject.elites()?.by_generation.keys().copied().zip(half_points);
        let score =
            |(opponent, half_points)| (duel.generation, opponent, half_points as f64 / (2 * duel.trials) as f64);
        scores.extend(earlier.filter(|&(opponent, _)| is_in_ciao(subject, opponent)).map(score));
    }
    if scores.is_empty() {
        note_lack(taking, "it takes two generations");
    }
    Ok(scores)
}

pub(super) fn matrix(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    for (later, earlier, score) in scores(taking, engine)? {
        taking.add(later, score).opponent_generation = Some(earlier);
    }
    Ok(())
}

pub(super) fn nash(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    let (subject, ciao) = (taking.subject, Ciao::new(scores(taking, engine)?));
    match equilibrium(ciao.generations.len(), |a, b| ciao.score(a, b), engine.monitor())? {
        Some(weights) => {
            let asked = ciao.generations.into_iter().zip(weights).filter(|&(at, _)| subject.is_sampled(at));
            asked.for_each(|(generation, weight)| _ = taking.add(generation, weight));
        }
        None => note_lack(taking, &format!("over {MAX_CONTENDERS} generations contend")),
    }
    Ok(())
}

pub(super) fn intransitivity(taking: &mut Taking, engine: &mut Engine) -> Result<()> {
    let ciao = Ciao::new(scores(taking, engine)?);
    let Some(&last) = ciao.generations.last() else { return Ok(()) };
    match ciao.triads(trials(taking.subject, Games::PastWinners)).intransitivity() {
        Some(share) => _ = taking.add(last, share),
        None => note_lack(taking, "no three generations have results that are all clear of chance"),
    }
    Ok(())
}
