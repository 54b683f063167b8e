//! The measures that play games. Each is a list of duels between two sets of genomes.

use std::collections::HashSet;
use std::slice;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::cache::{Address, Cache};
use super::ciao::is_in_ciao;
use super::subject::Subject;
use super::taking::Taking;
use super::{Draws, Games, Measure, Measurements, Sampling};
use crate::model::contest::{Contest, Engine, GameSettings, Tally};
use crate::model::random::Stream;
use crate::model::tournament::Points;
use crate::{Genome, Result};

/// The contests in one call of the engine: enough for its threads, and few enough to hold.
const BATCH: usize = 4096;
/// The games between the best of two generations.
pub(crate) const PAST_WINNERS_TRIALS: u64 = 50;

/// Whom each red genome meets.
#[derive(Clone, Copy)]
enum Blue<'a> {
    /// This many shuffles of itself.
    Shuffles(u32),
    All(&'a [Genome]),
    SameRank(&'a [Genome]),
}

/// The games behind one value of a measure.
pub(super) struct Duel<'a> {
    pub generation: u32,
    pub trials: u64,
    red: &'a [Genome],
    blue: Blue<'a>,
    pattern: Option<&'a str>,
}

impl Duel<'_> {
    fn opponents_each(&self) -> usize {
        match self.blue {
            Blue::Shuffles(count) => count as usize,
            Blue::All(blue) => blue.len(),
            Blue::SameRank(_) => 1,
        }
    }

    fn contests(&self) -> usize {
        self.red.len() * self.opponents_each()
    }

    /// Red's mean points, from its half-points in all the games.
    pub fn mean_points(&self, half_points: u64) -> f64 {
        half_points as f64 / (2.0 * self.games())
    }

    /// The sum of 2p − 1 over the earlier generations, each of which has as many genomes as red.
    pub fn lead(&self, half_points: u64) -> f64 {
        (half_points as f64 - self.games()) / (self.red.len().pow(2) as f64 * self.trials as f64)
    }

    fn games(&self) -> f64 {
        self.contests() as f64 * self.trials as f64
    }

    fn address(&self) -> Address {
        let blue = match self.blue {
            Blue::Shuffles(_) => &[],
            Blue::All(blue) | Blue::SameRank(blue) => blue,
        };
        Address::new(self.generation, self.red.iter().chain(blue))
    }

    /// Plays its contests, and lets `add` put each in turn into the result.
    fn play<T: Default>(
        &self,
        settings: &GameSettings,
        stream: Stream,
        engine: &mut Engine,
        add: fn(&mut T, &Tally),
    ) -> Result<T> {
        let each = self.opponents_each();
        let mut result = T::default();
        for start in (0..self.contests()).step_by(BATCH) {
            engine.monitor().check()?;
            let batch = start..self.contests().min(start + BATCH);
            let blue = |index: usize| match self.blue {
                Blue::Shuffles(_) => self.red[index / each].shuffled(&mut stream.at(0).at(index as u64)),
                Blue::All(blue) => blue[index % each].clone(),
                Blue::SameRank(blue) => blue[index].clone(),
            };
            let blues: Vec<Genome> = batch.clone().map(blue).collect();
            let contests: Vec<Contest> = (batch.zip(&blues))
                .map(|(index, blue)| {
                    Contest::addressed(&self.red[index / each], blue, self.trials, stream.at(1).at(index as u64))
                })
                .collect();
            engine.play_contests(settings, &contests)?.iter().for_each(|tally| add(&mut result, tally));
        }
        Ok(result)
    }
}

/// The games a pair.
pub(super) fn trials(subject: &Subject, games: Games) -> u64 {
    subject.request.trials.map(u64::from).unwrap_or_else(|| match games {
        Games::PastWinners | Games::Rating => PAST_WINNERS_TRIALS,
        Games::Designed => 20,
        Games::PastWinnersTop10 => 2,
        // Against fixed opponents `num_trials` is in the hundreds, since there are so few of them.
        Games::Fitness | Games::Progress | Games::Generations | Games::Versus => {
            if subject.run.against().is_empty() {
                subject.run.parameters().num_trials.into()
            } else {
                2
            }
        }
    })
}

/// The game of a set of duels.
fn game(subject: &Subject, games: Games) -> Result<GameSettings> {
    Ok(if games == Games::Rating { subject.ladder()?.settings.clone() } else { subject.run.parameters().game() })
}

fn plan<'a>(taking: &mut Taking<'a>, games: Games) -> Result<Vec<Duel<'a>>> {
    let subject = taking.subject;
    let (request, last, trials) = (subject.request, subject.last(), trials(subject, games));
    let duel = |generation, red, blue| Duel { generation, trials, red, blue, pattern: None };
    let elite = |generation| Ok(subject.elites()?.by_generation.get(&generation).map(|elite| &elite.genomes[..]));
    let mut duels = Vec::new();
    match games {
        Games::Fitness => {
            let shuffles = Blue::Shuffles(request.shuffles);
            duels.extend(subject.sampled_elites()?.map(|(generation, red)| duel(generation, red, shuffles)));
        }
        Games::PastWinners | Games::PastWinnersTop10 => {
            let elites = subject.elites()?;
            let winners = if games == Games::PastWinnersTop10 { &elites.leaders } else { &elites.champions };
            let needs_every_row = matches!(taking.measure, Measure::Nash | Measure::Intransitivity);
            for (index, &generation) in elites.by_generation.keys().enumerate() {
                if is_in_ciao(subject, generation) && (needs_every_row || subject.is_sampled(generation)) {
                    let each = winners.len() / elites.champions.len();
                    let (earlier, later) = winners.split_at(index * each);
                    duels.push(duel(generation, &later[..each], Blue::All(earlier)));
                }
            }
        }
        Games::Rating => {
            let ladder = subject.ladder()?;
            for (index, &generation) in ladder.generations.iter().enumerate() {
                duels.push(duel(generation, &ladder.genomes[index..=index], Blue::All(&ladder.genomes[..index])));
            }
        }
        Games::Progress => {
            let lag = request.lag();
            let is_due = |generation: u32| match request.sampling {
                Sampling::All => generation.is_multiple_of(lag),
                // A report takes the last multiple of the lag for the run's final value.
                Sampling::Spaced(step) => {
                    generation.is_multiple_of(step.next_multiple_of(lag)) || generation == last - last % lag
                }
                Sampling::Last | Sampling::At(_) | Sampling::Every(_) => subject.is_sampled(generation),
            };
            for (&generation, red) in subject.elites()?.by_generation.range(lag..) {
                if is_due(generation)
                    && let Some(blue) = elite(generation - lag)?
                {
                    duels.push(duel(generation, &red.genomes, Blue::All(blue)));
                }
            }
            if last < lag && request.chosen().into_iter().all(|chosen| chosen.draws() == Draws::Duels(games)) {
                taking.note(&format!("progress looks back {lag} generations, and the run has {last}"));
            }
        }
        Games::Generations => {
            if let Some(blue) = elite(last)? {
                duels.extend(subject.sampled_elites()?.map(|(generation, red)| duel(generation, red, Blue::All(blue))));
            }
        }
        Games::Versus => {
            let rivals = &subject.rival_elites()?.by_generation;
            for (generation, red) in subject.sampled_elites()? {
                let Some(rival) = rivals.get(&generation) else {
                    taking.note("versus leaves out the generations that the other run lacks");
                    continue;
                };
                let ranks = red.len().min(rival.genomes.len());
                duels.push(duel(generation, &red[..ranks], Blue::SameRank(&rival.genomes[..ranks])));
            }
            if subject.rival.is_some_and(|rival| rival.parameters().game() != subject.run.parameters().game()) {
                taking.note("versus plays on this run's board, not the other's");
            }
        }
        Games::Designed => {
            let is_usual = matches!(request.sampling, Sampling::All | Sampling::Spaced(_));
            let is_due = |&(generation, _): &(u32, _)| !is_usual || generation == last;
            for (generation, red) in subject.sampled_elites()?.filter(is_due) {
                for (name, genome) in
                    subject.opponents.playable(&subject.run.parameters().game(), &red[0], taking.found)
                {
                    let blue = Blue::All(slice::from_ref(genome));
                    duels.push(Duel { pattern: Some(name), ..duel(generation, &red[..1], blue) });
                }
            }
        }
    }
    Ok(duels)
}

fn cache(subject: &Subject, games: Games) -> Result<Cache> {
    let settings = json!({
        "rng_seed": subject.rng_seed(),
        "game": game(subject, games)?,
        "trials": trials(subject, games),
        "shuffles": (games == Games::Fitness).then_some(subject.request.shuffles),
    });
    Ok(Cache::open(subject.run.path(), games.into(), settings))
}

pub(super) fn games_left(subject: &Subject) -> Result<u64> {
    let (mut left, mut counted, found) = (0, HashSet::new(), &mut Measurements::default());
    for measure in subject.request.chosen() {
        let Draws::Duels(games) = measure.draws() else { continue };
        let (duels, cache) = (plan(&mut Taking { subject, measure, found }, games)?, cache(subject, games)?);
        let mut is_left = |address| !cache.has(address) && counted.insert((games, address));
        let contests: usize = duels.iter().filter(|duel| is_left(duel.address())).map(Duel::contests).sum();
        left += contests as u64 * trials(subject, games);
    }
    Ok(left)
}

/// Each duel of a measure with its result, in which `add` has put each contest.
pub(super) fn results<'a, T: Default + Serialize + DeserializeOwned>(
    taking: &mut Taking<'a>,
    engine: &mut Engine,
    add: fn(&mut T, &Tally),
) -> Result<Vec<(Duel<'a>, T)>> {
    let Draws::Duels(games) = taking.measure.draws() else { panic!("{} declares no duels", taking.measure) };
    let (subject, duels) = (taking.subject, plan(taking, games)?);
    let settings = game(subject, games)?;
    taking.caching(cache(subject, games)?, |_, cache| {
        let with_result = |duel: Duel<'a>| {
            let address = duel.address();
            let stream = address.stream(subject.stream(games.into()));
            let result = cache.get_or_compute(address, || duel.play(&settings, stream, engine, add))?;
            Ok((duel, result))
        };
        duels.into_iter().map(with_result).collect()
    })
}

/// A measure that follows from red's half-points in each duel.
pub(super) fn totals<'a>(taking: &mut Taking<'a>, engine: &mut Engine, value: fn(&Duel<'a>, u64) -> f64) -> Result<()> {
    let add = |half_points: &mut u64, tally: &Tally| *half_points += tally.red_half_points();
    for (duel, half_points) in results(taking, engine, add)? {
        taking.add(duel.generation, value(&duel, half_points)).pattern = duel.pattern.map(Into::into);
    }
    Ok(())
}

/// One that needs their spread too.
pub(super) fn points(taking: &mut Taking, engine: &mut Engine, value: fn(&Points) -> f64) -> Result<()> {
    for (duel, points) in results(taking, engine, Points::add_red)? {
        taking.add(duel.generation, value(&points));
    }
    Ok(())
}
