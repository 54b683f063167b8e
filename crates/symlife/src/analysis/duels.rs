//! The measures that play games. Each is a list of duels between two sets of genomes.

use std::slice;

use serde_json::json;

use super::kept::{Address, Kept};
use super::subject::Subject;
use super::{Measure, Measurement, Measurements, Sampling};
use crate::contest::{Contest, Engine};
use crate::random::Stream;
use crate::{Genome, Result};

/// The contests in one call of the engine: enough for its threads, and few enough to hold.
const BATCH: usize = 4096;

/// Whom each red genome meets.
#[derive(Clone, Copy)]
enum Blue<'a> {
    /// This many shuffles of itself.
    Shuffles(u32),
    All(&'a [Genome]),
    SameRank(&'a [Genome]),
}

/// The games behind one value of a measure.
struct Duel<'a> {
    generation: u32,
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

    /// Red's half-points in all.
    fn play(&self, subject: &Subject, trials: u64, stream: Stream, engine: &mut Engine) -> Result<u64> {
        let (settings, each) = (subject.run.parameters().game(), self.opponents_each());
        let mut half_points = 0;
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
                .map(|(index, blue)| Contest {
                    red: &self.red[index / each],
                    blue,
                    trials,
                    stream: stream.at(1).at(index as u64),
                })
                .collect();
            half_points += engine.play_contests(&settings, &contests)?.iter().map(|t| t.red_half_points()).sum::<u64>();
        }
        Ok(half_points)
    }
}

/// The games a pair.
fn trials(subject: &Subject, measure: Measure) -> u64 {
    subject.request.trials.map(u64::from).unwrap_or_else(|| match measure {
        Measure::PastWinners => 50,
        Measure::Designed => 20,
        // Against fixed opponents `num_trials` is in the hundreds, since there are so few of them.
        _ if !subject.run.against().is_empty() => 2,
        _ => u64::from(subject.run.parameters().num_trials),
    })
}

/// The step that keeps `past_winners` to 200 values: 1, 2, 5, 10 and so on, so that a growing run
/// keeps meeting generations that it has measured.
fn thinning(last: u32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    steps.into_iter().find(|&step| last.div_ceil(step) <= 200).expect("200 times the last step exceeds any u32")
}

/// The duels of a measure: none, if it plays no games.
fn plan<'a>(subject: &'a Subject, measure: Measure, found: &mut Measurements) -> Result<Vec<Duel<'a>>> {
    let (request, last) = (subject.request, subject.last());
    let duel = |generation, red, blue| Duel { generation, red, blue, pattern: None };
    let elite = |generation| Ok(subject.elites()?.by_generation.get(&generation).map(|elite| &elite.genomes[..]));
    let mut duels = Vec::new();
    match measure {
        Measure::Fitness => {
            let shuffles = Blue::Shuffles(request.shuffles);
            duels.extend(subject.sampled_elites()?.map(|(generation, red)| duel(generation, red, shuffles)));
        }
        Measure::PastWinners => {
            let elites = subject.elites()?;
            let step = if request.sampling == Sampling::All { thinning(last) } else { 1 };
            for (index, &generation) in elites.by_generation.keys().enumerate() {
                if subject.is_sampled(generation) && (generation.is_multiple_of(step) || generation == last) {
                    let (earlier, later) = elites.champions.split_at(index);
                    duels.push(duel(generation, &later[..1], Blue::All(earlier)));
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
            if last < lag && request.measures == [Measure::Progress] {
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
                found.note(format!("{name}: versus plays by this run's rule, scoring and board, not the other's"));
            }
        }
        Measure::Designed => {
            let generation = if let Sampling::At(chosen) = request.sampling { chosen } else { last };
            if let Some(red) = elite(generation)? {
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

fn kept(subject: &Subject, measure: Measure) -> Kept {
    let settings = json!({
        "rng_seed": subject.rng_seed(),
        "game": subject.run.parameters().game(),
        "trials": trials(subject, measure),
        "shuffles": (measure == Measure::Fitness).then_some(subject.request.shuffles),
    });
    Kept::open(subject.run.path(), measure.name(), settings)
}

pub(super) fn games_left(subject: &Subject) -> Result<u64> {
    let mut games = 0;
    for measure in subject.request.chosen() {
        let (duels, kept) = (plan(subject, measure, &mut Measurements::default())?, kept(subject, measure));
        let contests: usize = duels.iter().filter(|duel| !kept.has(duel.address())).map(Duel::contests).sum();
        games += contests as u64 * trials(subject, measure);
    }
    Ok(games)
}

pub(super) fn measure(
    subject: &Subject,
    measure: Measure,
    engine: &mut Engine,
    found: &mut Measurements,
) -> Result<()> {
    let (duels, trials) = (plan(subject, measure, found)?, trials(subject, measure));
    subject.keeping(kept(subject, measure), found, |kept, found| {
        for duel in duels {
            let address = duel.address();
            let stream = address.stream(subject.stream(measure.name()));
            let half_points = kept.get_or_compute(address, || duel.play(subject, trials, stream, engine))? as f64;
            let games = duel.contests() as f64 * trials as f64;
            let value = match measure {
                // The sum of 2p − 1 over the earlier winners.
                Measure::PastWinners => (half_points - games) / trials as f64,
                _ => half_points / (2.0 * games),
            };
            let row = subject.row(duel.generation, measure, value);
            found.rows.push(Measurement { pattern: duel.pattern.map(Into::into), ..row });
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::thinning;

    #[test]
    fn past_winners_is_thinned_only_in_long_runs() {
        assert_eq!([0, 200, 201, 1000, 1001, u32::MAX].map(thinning), [1, 1, 2, 5, 10, 50_000_000]);
    }
}
