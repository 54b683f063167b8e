//! Choosing and scoring the best of an elite, in games that played no part in its evolution.

use super::{Ranked, Setup};
use crate::model::contest::{Contest, Engine, GameSettings};
use crate::model::random::{Purpose, Stream};
use crate::model::tournament::Points;
use crate::{Genome, Result};

/// The distinct genomes at the top that play off against fixed opponents.
const FINALISTS: usize = 20;
/// About the most cells of shuffles that are held at once.
const CELLS_AT_ONCE: u32 = 1 << 22;

/// The best individual of a generation, with its score in fresh games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Champion {
    /// Its number in the run.
    pub id: u64,
    /// Its rank in the elite: 0, unless another won the play-off against fixed opponents.
    pub rank: usize,
    /// Its cells.
    pub genome: Genome,
    /// Its mean points against the fixed opponents, or else against shuffles of itself.
    pub score: f64,
    /// The games behind `score`.
    pub games: u64,
}

/// The games that follow a generation: the play-off, and the champion's score.
pub(crate) struct Finals<'a> {
    elite: &'a [Ranked],
    against: &'a [Genome],
    settings: GameSettings,
    /// Those of each finalist.
    games: u64,
    stream: Stream,
}

impl<'a> Finals<'a> {
    /// `elite` is not empty. The games are few beside the `run_games` that made it, however small the run.
    pub fn new(setup: &'a Setup, generation: u32, elite: &'a [Ranked], run_games: u64) -> Self {
        let stream = Stream::new(setup.rng_seed, Purpose::Champion).at(generation.into());
        let games = (run_games / 10_000).clamp(1, 20) * 100;
        Finals { elite, against: &setup.against, settings: setup.parameters.game(), games, stream }
    }

    /// The champion's rank. Against fixed opponents luck put some of the elite at the top, so they play off.
    pub fn winner(&self, engine: &mut Engine) -> Result<usize> {
        let Finals { elite, against, .. } = *self;
        let is_new = |&rank: &usize| elite[..rank].iter().all(|above| above.genome != elite[rank].genome);
        let mut winner = (0, f64::NEG_INFINITY);
        for rank in (0..elite.len()).filter(is_new).take(if against.is_empty() { 0 } else { FINALISTS }) {
            let stream = self.stream.named("play-off").at(rank as u64);
            let mut points = Points::default();
            self.play(&elite[rank].genome, against, self.games, stream, &mut points, engine)?;
            if points.score() > winner.1 {
                winner = (rank, points.score());
            }
        }
        Ok(winner.0)
    }

    /// Scores the [`winner`](Self::winner).
    pub fn champion(&self, rank: usize, engine: &mut Engine) -> Result<Champion> {
        let Ranked { id, genome, .. } = &self.elite[rank];
        let (stream, mut points) = (self.stream.named("score"), Points::default());
        if self.against.is_empty() {
            let mut shuffling = self.stream.named("shuffles");
            while points.games() < self.games {
                let count = u64::from(CELLS_AT_ONCE.div_ceil(genome.area())).min((self.games - points.games()) / 2);
                let shuffles = Vec::from_iter((0..count).map(|_| genome.shuffled(&mut shuffling)));
                self.play(genome, &shuffles, 2 * count, stream, &mut points, engine)?;
            }
        } else {
            // Luck favours the play-off's winner too, so the score comes from a third set of games.
            self.play(genome, self.against, 4 * self.games, stream, &mut points, engine)?;
        }
        Ok(Champion { id: *id, rank, genome: genome.clone(), score: points.score(), games: points.games() })
    }

    /// Shares at least this many games among more opponents, and adds the results to red's points.
    fn play(
        &self,
        red: &Genome,
        opponents: &[Genome],
        games: u64,
        stream: Stream,
        points: &mut Points,
        engine: &mut Engine,
    ) -> Result<()> {
        engine.monitor().check()?;
        let trials = games.div_ceil(opponents.len() as u64);
        let contest = |(blue, index)| Contest::addressed(red, blue, trials, stream.at(index));
        let contests = Vec::from_iter(opponents.iter().zip(points.contests..).map(contest));
        engine.play_contests(&self.settings, &contests)?.iter().for_each(|tally| points.add_red(tally));
        Ok(())
    }
}
