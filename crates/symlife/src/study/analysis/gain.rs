//! What a run has achieved, in the figures and the words with which the command closes and a report opens.

use std::cmp::Ordering;

use serde::Serialize;

use super::Strength;
use crate::formats::text::{counted, with_commas};
use crate::model::contest::{Contest, Engine};
use crate::model::evolution::{Champion, Ranked};
use crate::model::random::{Purpose, Stream};
use crate::model::tournament::Points;
use crate::store::naming;
use crate::store::run::Run;
use crate::{Genome, Result};

/// The most games behind each of a champion's two scores.
const MOST_GAMES: u64 = 1000;

/// How far a run has come from its founders. A value is `None` if its board cannot hold the genomes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The strength of the elite of generation 0.
    pub founders_strength: Option<f64>,
    /// That of the last elite.
    pub elite_strength: Option<f64>,
    /// The champion's mean points against the elite of generation 0, in the run's own game.
    pub against_founders: Option<f64>,
    /// The same against the acorn. A run with fixed opponents has none.
    pub against_acorn: Option<f64>,
}

/// A run's champion, and what the run has gained.
pub(crate) struct Achievement {
    pub champion: Champion,
    pub strength: Option<Strength>,
    pub gain: Gain,
    /// The answer to "did it get better?", as a sentence.
    pub verdict: &'static str,
    /// The sentences that bear it out.
    pub of_population: Vec<String>,
    pub of_champion: Vec<String>,
}

/// The champion's mean points against some opponents, if the run's board holds each with it.
fn score(run: &Run, champion: &Champion, opponents: &[Genome], engine: &mut Engine) -> Result<Option<f64>> {
    let (settings, red) = (run.parameters().game(), &champion.genome);
    if opponents.is_empty() || opponents.iter().any(|blue| settings.board_for(red, blue).is_err()) {
        return Ok(None);
    }
    let stream = Stream::new(run.rng_seed().unwrap_or(0), Purpose::Champion).named("gain");
    let trials = champion.games.min(MOST_GAMES).div_ceil(opponents.len() as u64);
    let contest = |(blue, index)| Contest::addressed(red, blue, trials, stream.at(index));
    let mut points = Points::default();
    let tallies = engine.play_contests(&settings, &Vec::from_iter(opponents.iter().zip(0..).map(contest)))?;
    tallies.iter().for_each(|tally| points.add_red(tally));
    Ok(Some(points.score()))
}

impl Achievement {
    /// `rng_seed` is that of the elites' strength, as for the measure.
    pub fn of(run: &Run, rng_seed: Option<u64>, engine: &mut Engine) -> Result<Achievement> {
        let (champion, last) = (run.champion(engine)?, run.last_generation().unwrap_or(0));
        let genomes = |elite: Vec<Ranked>| Vec::from_iter(elite.into_iter().map(|ranked| ranked.genome));
        let (founders, elite) = (genomes(run.best_founders()?), genomes(run.elite(last)?));
        let acorn = Vec::from_iter(naming::built_in("acorn").filter(|_| run.against().is_empty()));
        let gain = Gain {
            founders_strength: Strength::of_elite_in(engine, run, rng_seed, &founders)?,
            elite_strength: Strength::of_elite_in(engine, run, rng_seed, &elite)?,
            against_founders: score(run, &champion, &founders, engine)?,
            against_acorn: score(run, &champion, &acorn, engine)?,
        };
        let strength = Strength::of_champion(engine, run, &champion)?;
        let strengths = gain.founders_strength.zip(gain.elite_strength);
        let verdict = match strengths.map(|(first, last)| Strength::change(first, last, run)) {
            _ if last == 0 => "Nothing has evolved yet, since generation 0 is the founders.",
            Some(Ordering::Greater) => "The population got clearly stronger.",
            Some(Ordering::Less) => "The population got clearly weaker.",
            Some(Ordering::Equal) => "The population shows no clear gain in strength.",
            None if founders.is_empty() => {
                "What the population gained is unknown, since its founders are not on record."
            }
            None => "The population's strength is unknown, since its genomes are too large for that measure's board.",
        };
        let means = strengths.filter(|_| last > 0).map(|(first, last)| {
            let members = counted(elite.len() as u64, "genome");
            format!("The elite, or the {members} that won most, went from a mean strength of {first:.3} to {last:.3}.")
        });
        let of_population = Vec::from_iter([strength_in_words(&[run])].into_iter().chain(means));
        let of_champion = champion_in_words(run, &champion, strength, &gain);
        Ok(Achievement { champion, strength, gain, verdict, of_population, of_champion })
    }
}

/// What strength is in these runs.
pub(crate) fn strength_in_words(runs: &[&Run]) -> String {
    let opponents = match runs {
        _ if runs.iter().all(|run| run.against().is_empty()) => "six fixed opponents",
        [run] if run.against().len() == 1 => "the run's opponent",
        [_] => "the run's opponents",
        _ => "each run's fixed opponents",
    };
    format!("Strength is the share of points won against {opponents}, so 0.5 is level. A win is 1 point, a tie half.")
}

fn champion_in_words(run: &Run, champion: &Champion, strength: Option<Strength>, gain: &Gain) -> Vec<String> {
    let against = |score: f64, whom: &str| format!("takes {:.0}% of the points against {whom}.", 100.0 * score);
    let games = with_commas(champion.games);
    let own = match run.against().len() {
        0 => strength.map(|Strength { score, interval: (low, high) }| {
            format!(
                "alone has a strength of {score:.3}, give or take {:.3} for the luck of its games.",
                (score - low).max(high - score)
            )
        }),
        1 => Some(against(champion.score, &format!("its opponent, in {games} fresh games"))),
        count => Some(against(champion.score, &format!("its {count} opponents, in {games} fresh games"))),
    };
    let founders = gain.against_founders.map(|score| against(score, "the best founders, with which the run began"));
    let acorn = gain.against_acorn.map(|score| against(score, "the acorn, a well-known pattern of 7 cells"));
    let subjects = ["The champion"].into_iter().chain(std::iter::repeat("It"));
    subjects
        .zip([own, founders, acorn].into_iter().flatten())
        .map(|(subject, rest)| format!("{subject} {rest}"))
        .collect()
}
