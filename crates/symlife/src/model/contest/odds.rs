//! The result of one contest, as every front gives it.

use serde::Serialize;

use super::{Contest, Engine, GameSettings, Scoring, Tally};
use crate::{Genome, Result, Rule, Torus};

/// A contest's result with what it was played under. Its fields are those of `symlife play --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// Whether every orientation and placement was played. The counts are then weights.
    pub exact: bool,
    /// The wins, ties and losses.
    #[serde(flatten)]
    pub tally: Tally,
    /// Red's mean points.
    pub red_score: f64,
    /// It holds `red_score` with 95% confidence. Exact odds have none.
    pub confidence_interval: Option<(f64, f64)>,
    /// The rule.
    pub rule: Rule,
    /// What a colour scored.
    pub scoring: Scoring,
    /// The board.
    pub torus: Torus,
    /// How long each game lasted.
    pub steps: u32,
}

impl Odds {
    /// Plays a contest.
    pub(crate) fn sampled(engine: &mut Engine, settings: &GameSettings, contest: Contest) -> Result<Odds> {
        let tally = engine.play_contests(settings, &[contest])?[0];
        let odds = Odds::new(settings, contest.red, contest.blue, tally)?;
        Ok(Odds { exact: false, confidence_interval: Some(tally.confidence_interval()), ..odds })
    }

    /// Plays every orientation and placement of a pair.
    pub(crate) fn exact(engine: &mut Engine, settings: &GameSettings, red: &Genome, blue: &Genome) -> Result<Odds> {
        let tally = engine.exact_odds(settings, red, blue)?;
        Odds::new(settings, red, blue, tally)
    }

    fn new(settings: &GameSettings, red: &Genome, blue: &Genome, tally: Tally) -> Result<Odds> {
        let ((torus, steps), &GameSettings { rule, scoring, .. }) = (settings.board_for(red, blue)?, settings);
        let red_score = tally.red_score();
        Ok(Odds { exact: true, tally, red_score, confidence_interval: None, rule, scoring, torus, steps })
    }
}
