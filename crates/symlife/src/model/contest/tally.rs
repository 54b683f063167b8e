//! The results of a game and of a contest.

use std::cmp::Ordering;

use serde::Serialize;

use crate::{Colour, Counts};

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The live cells at the end.
    pub counts: Counts,
    /// `None` is a tie.
    pub winner: Option<Colour>,
}

impl Outcome {
    /// A game in which red's score compared with blue's as `order`.
    pub(super) fn new(counts: Counts, order: Ordering) -> Outcome {
        Outcome { counts, winner: order.is_ne().then_some(if order.is_gt() { Colour::Red } else { Colour::Blue }) }
    }

    /// 1 for a win, ½ for a tie and 0 for a loss.
    pub fn red_points(&self) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == Colour::Red))
    }
}

/// The wins, ties and losses of a contest. In exact odds they are weights that sum to `trials`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games, or the total weight.
    pub trials: u64,
    /// Games that red won.
    pub red_wins: u64,
    /// Games with equal scores.
    pub ties: u64,
    /// Games that blue won.
    pub blue_wins: u64,
    /// The sum of width · height · steps over the games played, whatever the engine skipped.
    pub cell_updates: u64,
}

impl Tally {
    /// Red's mean points: 1 for a win and ½ for a tie.
    pub fn red_score(&self) -> f64 {
        self.red_half_points() as f64 / (2.0 * self.trials as f64)
    }

    /// A 95% confidence interval for the [`red_score`](Self::red_score) of a sampled contest.
    ///
    /// It is Wilson's score interval with ties as half a win, narrowed by the variance that ties
    /// remove. Unlike the normal interval it keeps its width when every game goes one way.
    pub fn confidence_interval(&self) -> (f64, f64) {
        let (n, score) = (self.trials as f64, self.red_score());
        wilson_interval(score, (score * (1.0 - score) - self.ties as f64 / (4.0 * n)).max(0.0), n)
    }

    /// Red's points, doubled so that they are whole.
    pub(crate) fn red_half_points(&self) -> u64 {
        2 * self.red_wins + self.ties
    }

    /// Adds a game in which red's score compared with blue's as `outcome`.
    #[inline]
    pub(crate) fn record(&mut self, outcome: Ordering, weight: u64, cell_updates: u64) {
        self.trials += weight;
        self.red_wins += weight * u64::from(outcome.is_gt());
        self.ties += weight * u64::from(outcome.is_eq());
        self.blue_wins += weight * u64::from(outcome.is_lt());
        self.cell_updates = self.cell_updates.saturating_add(cell_updates);
    }
}

/// Wilson's 95% interval for the mean points of `n` games, each of which has this variance.
pub(crate) fn wilson_interval(score: f64, variance: f64, n: f64) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let pull = Z * Z / n;
    let centre = (score + pull / 2.0) / (1.0 + pull);
    let radius = Z * (variance / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
    ((centre - radius).clamp(0.0, score), (centre + radius).clamp(score, 1.0))
}
