//! Choosing the game of a contest that is shown.

use std::str::FromStr;

use serde::Deserialize;
use symlife::contest::{Contest, Engine, GameSettings, Outcome};
use symlife::{Colour, Counts, Error, Result};

/// The games among which one is typical. Most wins are found among them too.
const SAMPLE: u64 = 101;
const MOST_SEARCHED: u64 = 100_000;

/// A kind of game.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// The one whose margin is the median.
    Typical,
    /// The first that red wins.
    Red,
    /// The first that blue wins.
    Blue,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(text.to_ascii_lowercase().into()).map_err(|_| "choose typical, red or blue")
    }
}

impl Pick {
    /// The number of such a game in a contest.
    pub fn trial(self, engine: &mut Engine, settings: &GameSettings, mut contest: Contest) -> Result<u64> {
        let (all, start) = (contest.trials, Counts { red: contest.red.population(), blue: contest.blue.population() });
        let mut play = |most: u64| {
            contest.trials = all.min(most);
            engine.play_games(settings, &[contest]).map(|games| Vec::from_iter((0..).zip(games)))
        };
        let (mut sample, (winner, name)) = (
            play(SAMPLE)?,
            match self {
                Pick::Typical => (None, ""),
                Pick::Red => (Some(Colour::Red), "red"),
                Pick::Blue => (Some(Colour::Blue), "blue"),
            },
        );
        if winner.is_none() {
            let scores = |game: &Outcome| settings.scoring.scores(start, game.counts);
            sample.sort_by_key(|(_, game)| i64::from(scores(game).red) - i64::from(scores(game).blue));
            return Ok(sample[sample.len() / 2].0);
        }
        let first = |games: &[(u64, Outcome)]| games.iter().find(|(_, game)| game.winner == winner).map(|game| game.0);
        let found =
            first(&sample).map_or_else(|| play(MOST_SEARCHED).map(|games| first(&games)), |trial| Ok(Some(trial)))?;
        found.ok_or_else(|| Error::Input(format!("there is no win for {name} in {} games", all.min(MOST_SEARCHED))))
    }
}
