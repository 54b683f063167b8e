//! Choosing the game of a contest that is shown.

use serde::Deserialize;

use super::{Contest, Engine, GameSettings, Outcome};
use crate::{Colour, Counts, Error, Result};

/// The games among which one is typical. Most wins are found among them too.
const SAMPLE: u64 = 101;
const MOST_SEARCHED: u64 = 100_000;

/// A kind of game.
#[derive(Clone, Copy, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// The one whose margin is the median
    Typical,
    /// The first that red wins
    Red,
    /// The first that blue wins
    Blue,
}

impl Pick {
    /// The number of such a game in a contest.
    pub fn trial(self, engine: &mut Engine, settings: &GameSettings, mut contest: Contest) -> Result<u64> {
        let (all, start) = (contest.trials, Counts { red: contest.red.population(), blue: contest.blue.population() });
        let mut play = |most: u64| {
            contest.trials = all.min(most);
            engine.play_games(settings, &[contest]).map(|games| Vec::from_iter((0..).zip(games)))
        };
        let (winner, name) = match self {
            Pick::Red => (Colour::Red, "red"),
            Pick::Blue => (Colour::Blue, "blue"),
            Pick::Typical => {
                let (mut sample, scores) =
                    (play(SAMPLE)?, |game: &Outcome| settings.scoring.scores(start, game.counts));
                sample.sort_by_key(|(_, game)| i64::from(scores(game).red) - i64::from(scores(game).blue));
                return Ok(sample[sample.len() / 2].0);
            }
        };
        for most in [SAMPLE, MOST_SEARCHED] {
            if let Some(&(trial, _)) = play(most)?.iter().find(|(_, game)| game.winner == Some(winner)) {
                return Ok(trial);
            }
        }
        Err(Error::Input(format!("there is no win for {name} in {} games", all.min(MOST_SEARCHED))))
    }
}
