//! Choosing and scoring the best of an elite, in games that played no part in its evolution.

use super::Ranked;
use crate::contest::{Contest, Engine, GameSettings, Tally};
use crate::random::Stream;
use crate::{Error, Genome, Result};

/// Shuffles that the champion plays. They cost about as much as five births.
const SHUFFLES: u64 = 1000;
/// Games against fixed opponents that state the champion's score.
const SCORING_GAMES: u64 = 4000;
/// The distinct genomes at the top that play off against fixed opponents, and the games of each.
const FINALISTS: usize = 20;
const PLAY_OFF_GAMES: u64 = 1000;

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
    pub(crate) fn of(
        elite: &[Ranked],
        against: &[Genome],
        settings: &GameSettings,
        stream: Stream,
        engine: &mut Engine,
    ) -> Result<Champion> {
        let best = elite.first().ok_or_else(|| Error::Failed("the elite is empty".into()))?;
        let mut play = |red: &Genome, opponents: &[Genome], games: u64, stream: Stream| {
            let trials = games.div_ceil(opponents.len() as u64);
            let contest = |(blue, index)| Contest { red, blue, trials, stream: stream.at(index) };
            let tallies =
                engine.play_contests(settings, &opponents.iter().zip(0..).map(contest).collect::<Vec<_>>())?;
            let games = trials * opponents.len() as u64;
            Result::<_>::Ok((
                tallies.iter().map(Tally::red_half_points).sum::<u64>() as f64 / (2 * games) as f64,
                games,
            ))
        };
        let (rank, (score, games)) = if against.is_empty() {
            let mut shuffling = stream.named("shuffles");
            let shuffles: Vec<Genome> = (0..SHUFFLES).map(|_| best.genome.shuffled(&mut shuffling)).collect();
            (0, play(&best.genome, &shuffles, 2 * SHUFFLES, stream.named("score"))?)
        } else {
            // Luck put some of the elite at the top, and it favours the play-off's winner too,
            // so the score comes from a third set of games.
            let is_new = |&rank: &usize| elite[..rank].iter().all(|above| above.genome != elite[rank].genome);
            let mut winner = (0, f64::NEG_INFINITY);
            for rank in (0..elite.len()).filter(is_new).take(FINALISTS) {
                let games = stream.named("play-off").at(rank as u64);
                let (score, _) = play(&elite[rank].genome, against, PLAY_OFF_GAMES, games)?;
                if score > winner.1 {
                    winner = (rank, score);
                }
            }
            (winner.0, play(&elite[winner.0].genome, against, SCORING_GAMES, stream.named("score"))?)
        };
        Ok(Champion { id: elite[rank].id, rank, genome: elite[rank].genome.clone(), score, games })
    }
}
