//! Choosing and scoring the best of an elite, in games that played no part in its evolution.

use super::Ranked;
use crate::contest::{Contest, Engine, GameSettings, Tally};
use crate::random::Stream;
use crate::{Genome, Result};

/// The distinct genomes at the top that play off against fixed opponents.
const FINALISTS: usize = 20;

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

impl Champion {
    /// `elite` is not empty. The games are few beside the `run_games` that made it, however small the run.
    pub(crate) fn of(
        elite: &[Ranked],
        against: &[Genome],
        settings: &GameSettings,
        run_games: u64,
        stream: Stream,
        engine: &mut Engine,
    ) -> Result<Champion> {
        let mut play = |red: &Genome, opponents: &[Genome], games: u64, stream: Stream| -> Result<(f64, u64)> {
            let trials = games.div_ceil(opponents.len() as u64);
            let contest = |(blue, index)| Contest { red, blue, trials, stream: stream.at(index) };
            let contests: Vec<Contest> = opponents.iter().zip(0..).map(contest).collect();
            let half_points: u64 = engine.play_contests(settings, &contests)?.iter().map(Tally::red_half_points).sum();
            let games = trials * opponents.len() as u64;
            Ok((half_points as f64 / (2 * games) as f64, games))
        };
        let scoring_games = (run_games / 10_000).clamp(1, 20) * 100;
        let (rank, (score, games)) = if against.is_empty() {
            let (best, mut shuffling) = (&elite[0].genome, stream.named("shuffles"));
            let shuffles: Vec<Genome> = (0..scoring_games / 2).map(|_| best.shuffled(&mut shuffling)).collect();
            (0, play(best, &shuffles, scoring_games, stream.named("score"))?)
        } else {
            // Luck put some of the elite at the top, and it favours the play-off's winner too,
            // so the score comes from a third set of games.
            let is_new = |&rank: &usize| elite[..rank].iter().all(|above| above.genome != elite[rank].genome);
            let mut winner = (0, f64::NEG_INFINITY);
            for rank in (0..elite.len()).filter(is_new).take(FINALISTS) {
                let draws = stream.named("play-off").at(rank as u64);
                let (score, _) = play(&elite[rank].genome, against, scoring_games, draws)?;
                if score > winner.1 {
                    winner = (rank, score);
                }
            }
            (winner.0, play(&elite[winner.0].genome, against, 4 * scoring_games, stream.named("score"))?)
        };
        Ok(Champion { id: elite[rank].id, rank, genome: elite[rank].genome.clone(), score, games })
    }
}
