//! The mean points of one side over several contests, and their uncertainty.

use serde::{Deserialize, Serialize};

use crate::model::contest::{Tally, wilson_interval};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Points {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
    pub contests: u64,
    /// The squares of each game's distance from the mean of its own contest, summed.
    squares: f64,
}

impl Points {
    pub fn add_red(&mut self, tally: &Tally) {
        self.add(tally.red_wins, tally.ties, tally.blue_wins);
    }

    /// Adds one contest.
    pub fn add(&mut self, wins: u64, ties: u64, losses: u64) {
        self.wins += wins;
        self.ties += ties;
        self.losses += losses;
        self.contests += 1;
        self.squares += squares(wins, ties, losses);
    }

    pub fn games(&self) -> u64 {
        self.wins + self.ties + self.losses
    }

    pub fn score(&self) -> f64 {
        (2 * self.wins + self.ties) as f64 / (2 * self.games()) as f64
    }

    /// A 95% confidence interval for the score against these very opponents.
    ///
    /// It is Wilson's, with the variance within contests. That between them is no matter of chance,
    /// and would make the interval too wide wherever opponents differ. With one game a contest the
    /// two cannot be told apart, so both count.
    ///
    /// A few games often agree by luck. So the variance is at least what it would be if all had agreed,
    /// and `DOUBT` more games had varied as much as the score allows. Agresti and Coull add as many.
    pub fn interval(&self) -> (f64, f64) {
        const DOUBT: f64 = 4.0;
        let (n, score) = (self.games() as f64, self.score());
        let freedom = (self.games() - self.contests) as f64;
        let seen = if freedom > 0.0 { self.squares / freedom } else { 0.0 };
        let variance = seen.max(score * (1.0 - score) * DOUBT / (DOUBT + freedom));
        wilson_interval(score, variance, n)
    }
}

/// The squares of some games' distances from their mean, summed.
fn squares(wins: u64, ties: u64, losses: u64) -> f64 {
    let [wins, ties, losses] = [wins, ties, losses].map(|games| games as f64);
    (wins * losses + ties * (wins + losses) / 4.0) / (wins + ties + losses)
}
