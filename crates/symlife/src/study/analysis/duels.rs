//! The measures that play games. Each is a list of duels between two sets of genomes.

use std::collections::HashSet;
use std::slice;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::cache::{Address, Cache};
use super::request::thinning;
use super::subject::Subject;
use super::{Measure, Measurement, Measurements, Sampling};
use crate::model::contest::{Contest, Engine, Tally};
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
        subject: &Subject,
        trials: u64,
        stream: Stream,
        engine: &mut Engine,
        add: fn(&mut T, &Tally),
    ) -> Result<T> {
        let (settings, each) = (subject.run.parameters().game(), self.opponents_each());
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
                    Contest::addressed(&self.red[index / each], blue, trials, stream.at(1).at(index as u64))
                })
                .collect();
            engine.play_contests(&settings, &contests)?.iter().for_each(|tally| add(&mut result, tally));
        }
        Ok(result)
    }
}

/// The measure whose games this one reads.
fn source(measure: Measure) -> Measure {
    match measure {
        Measure::Ciao | Measure::Nash | Measure::Intransitivity => Measure::PastWinners,
        Measure::ProgressLow | Measure::ProgressHigh => Measure::Progress,
        other => other,
    }
}

/// The games a pair.
pub(super) fn trials(subject: &Subject, measure: Measure) -> u64 {
    subject.request.trials.map(u64::from).unwrap_or_else(|| match source(measure) {
        Measure::PastWinners => PAST_WINNERS_TRIALS,
        Measure::Designed => 20,
        Measure::PastWinnersTop10 => 2,
        // Against fixed opponents `num_trials` is in the hundreds, since there are so few of them.
        _ if !subject.run.against().is_empty() => 2,
        _ => u64::from(subject.run.parameters().num_trials),
    })
}

/// Whether a generation is a row and a column of the ciao matrix, which ends with the last that is asked for.
pub(super) fn is_in_ciao(subject: &Subject, generation: u32) -> bool {
    let end = match subject.request.sampling {
        Sampling::Every(_) => return subject.is_sampled(generation),
        Sampling::At(chosen) => chosen,
        Sampling::All | Sampling::Last => subject.last(),
    };
    generation == end || (generation < end && generation.is_multiple_of(thinning(end, 200)))
}

/// The duels of a measure: none, if it plays no games.
fn plan<'a>(subject: &'a Subject, measure: Measure, found: &mut Measurements) -> Result<Vec<Duel<'a>>> {
    let (request, last) = (subject.request, subject.last());
    let duel = |generation, red, blue| Duel { generation, red, blue, pattern: None };
    let elite = |generation| Ok(subject.elites()?.by_generation.get(&generation).map(|elite| &elite.genomes[..]));
    let mut duels = Vec::new();
    match source(measure) {
        Measure::Fitness => {
            let shuffles = Blue::Shuffles(request.shuffles);
            duels.extend(subject.sampled_elites()?.map(|(generation, red)| duel(generation, red, shuffles)));
        }
        Measure::PastWinners | Measure::PastWinnersTop10 => {
            let elites = subject.elites()?;
            let winners = if measure == Measure::PastWinnersTop10 { &elites.leaders } else { &elites.champions };
            let needs_every_row = matches!(measure, Measure::Nash | Measure::Intransitivity);
            for (index, &generation) in elites.by_generation.keys().enumerate() {
                if is_in_ciao(subject, generation) && (needs_every_row || subject.is_sampled(generation)) {
                    let each = winners.len() / elites.champions.len();
                    let (earlier, later) = winners.split_at(index * each);
                    duels.push(duel(generation, &later[..each], Blue::All(earlier)));
                }
            }
        }
        Measure::Progress => {
            let lag = request.lag();
            for (generation, red) in subject.sampled_elites()? {
                let is_due = generation >= lag && (request.sampling != Sampling::All || generation.is_multiple_of(lag));
                if is_due && let Some(blue) = elite(generation - lag)? {
                    duels.push(duel(generation, red, Blue::All(blue)));
                }
            }
            if last < lag && request.chosen().into_iter().all(|chosen| source(chosen) == Measure::Progress) {
                found.note(format!("{}: progress looks back {lag} generations, and the run has {last}", subject.name));
            }
        }
        Measure::Generations => {
            if let Some(blue) = elite(last)? {
                duels.extend(subject.sampled_elites()?.map(|(generation, red)| duel(generation, red, Blue::All(blue))));
            }
        }
        Measure::Versus => {
            let (name, rivals) = (&subject.name, &subject.rival_elites()?.by_generation);
            for (generation, red) in subject.sampled_elites()? {
                let Some(rival) = rivals.get(&generation) else {
                    found.note(format!("{name}: versus leaves out the generations that the other run lacks"));
                    continue;
                };
                let ranks = red.len().min(rival.genomes.len());
                duels.push(duel(generation, &red[..ranks], Blue::SameRank(&rival.genomes[..ranks])));
            }
            if subject.rival.is_some_and(|rival| rival.parameters().game() != subject.run.parameters().game()) {
                found.note(format!("{name}: versus plays on this run's board, not the other's"));
            }
        }
        Measure::Designed => {
            let is_due = |&(generation, _): &(u32, _)| request.sampling != Sampling::All || generation == last;
            for (generation, red) in subject.sampled_elites()?.filter(is_due) {
                for (name, genome) in subject.opponents.playable(&subject.run.parameters().game(), &red[0], found) {
                    let blue = Blue::All(slice::from_ref(genome));
                    duels.push(Duel { pattern: Some(name), ..duel(generation, &red[..1], blue) });
                }
            }
        }
        _ => {}
    }
    Ok(duels)
}

fn cache(subject: &Subject, measure: Measure) -> Cache {
    let settings = json!({
        "rng_seed": subject.rng_seed(),
        "game": subject.run.parameters().game(),
        "trials": trials(subject, measure),
        "shuffles": (measure == Measure::Fitness).then_some(subject.request.shuffles),
    });
    // Files under these two measures' own names hold only totals.
    let name = match source(measure) {
        Measure::PastWinners => "ciao",
        Measure::Progress => "progress_points",
        other => other.name(),
    };
    Cache::open(subject.run.path(), name, settings)
}

pub(super) fn games_left(subject: &Subject) -> Result<u64> {
    let (mut games, mut counted) = (0, HashSet::new());
    for measure in subject.request.chosen() {
        let (duels, cache) = (plan(subject, measure, &mut Measurements::default())?, cache(subject, measure));
        let mut is_left = |address| !cache.has(address) && counted.insert((source(measure), address));
        let contests: usize = duels.iter().filter(|duel| is_left(duel.address())).map(Duel::contests).sum();
        games += contests as u64 * trials(subject, measure);
    }
    Ok(games)
}

/// Each duel of a measure with its result, in which `add` has put each contest.
pub(super) fn results<'a, T: Default + Serialize + DeserializeOwned>(
    subject: &'a Subject,
    measure: Measure,
    engine: &mut Engine,
    found: &mut Measurements,
    add: fn(&mut T, &Tally),
) -> Result<Vec<(Duel<'a>, T)>> {
    let (duels, trials) = (plan(subject, measure, found)?, trials(subject, measure));
    subject.caching(cache(subject, measure), found, |cache, _| {
        let with_result = |duel: Duel<'a>| {
            let address = duel.address();
            let stream = address.stream(subject.stream(source(measure).name()));
            let result = cache.get_or_compute(address, || duel.play(subject, trials, stream, engine, add))?;
            Ok((duel, result))
        };
        duels.into_iter().map(with_result).collect()
    })
}

pub(super) fn mean_points(
    subject: &Subject,
    measure: Measure,
    engine: &mut Engine,
    found: &mut Measurements,
) -> Result<()> {
    let add = |half_points: &mut u64, tally: &Tally| *half_points += tally.red_half_points();
    for (duel, half_points) in results(subject, measure, engine, found, add)? {
        let games = duel.contests() as f64 * trials(subject, measure) as f64;
        let row = subject.row(duel.generation, measure, half_points as f64 / (2.0 * games));
        found.rows.push(Measurement { pattern: duel.pattern.map(Into::into), ..row });
    }
    Ok(())
}

pub(super) fn lead_of_ten(subject: &Subject, engine: &mut Engine, found: &mut Measurements) -> Result<()> {
    let measure = Measure::PastWinnersTop10;
    let add = |half_points: &mut u64, tally: &Tally| *half_points += tally.red_half_points();
    for (duel, half_points) in results(subject, measure, engine, found, add)? {
        // The sum of 2p − 1 over the earlier generations, each of which has `games` games.
        let games = duel.red.len().pow(2) as f64 * trials(subject, measure) as f64;
        let lead = half_points as f64 - duel.contests() as f64 * trials(subject, measure) as f64;
        found.rows.push(subject.row(duel.generation, measure, lead / games));
    }
    Ok(())
}

pub(super) fn progress(
    subject: &Subject,
    measure: Measure,
    engine: &mut Engine,
    found: &mut Measurements,
) -> Result<()> {
    for (duel, points) in results(subject, measure, engine, found, Points::add_red)? {
        let value = match measure {
            Measure::ProgressLow => points.interval().0,
            Measure::ProgressHigh => points.interval().1,
            _ => points.score(),
        };
        found.rows.push(subject.row(duel.generation, measure, value));
    }
    Ok(())
}
