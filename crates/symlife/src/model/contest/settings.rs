//! What decides the board, the length and the winner of a game.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::{Counts, Error, Genome, Result, Rule, Torus};

/// What a colour scores at the end of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = String, parse_err_fn = unknown_scoring)]
#[non_exhaustive]
pub enum Scoring {
    /// The cells that it gained, and 0 if it lost some.
    #[default]
    Growth,
    /// Its final count.
    Total,
}

crate::model::deserialize_from_text!(Scoring);

impl Scoring {
    /// Each colour's score in a game that went from `start` to `end`.
    #[inline]
    pub fn scores(self, start: Counts, end: Counts) -> Counts {
        match self {
            Scoring::Growth => {
                Counts { red: end.red.saturating_sub(start.red), blue: end.blue.saturating_sub(start.blue) }
            }
            Scoring::Total => end,
        }
    }

    #[inline]
    pub(super) fn outcome(self, red: &Genome, blue: &Genome, end: Counts) -> Ordering {
        let scores = self.scores(Counts { red: red.population(), blue: blue.population() }, end);
        scores.red.cmp(&scores.blue)
    }
}

fn unknown_scoring(text: &str) -> String {
    format!("scoring {text:?} is unknown: choose growth or total")
}

/// What decides the board, the length and the winner of a game. The defaults are the paper's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GameSettings {
    /// The rule. Its birth counts must be odd.
    pub rule: Rule,
    /// What a colour scores.
    pub scoring: Scoring,
    /// The board's width, in units of the longest side of the two genomes.
    pub width_factor: f64,
    /// The board's height, in the same units.
    pub height_factor: f64,
    /// The game's steps, in units of the board's width plus its height.
    pub time_factor: f64,
    /// A fixed board, in place of the two factors.
    pub torus: Option<Torus>,
    /// A fixed number of steps, in place of `time_factor`.
    pub steps: Option<u32>,
}

impl Default for GameSettings {
    fn default() -> Self {
        GameSettings::PAPER
    }
}

impl GameSettings {
    pub(crate) const PAPER: GameSettings = GameSettings {
        rule: Rule::LIFE,
        scoring: Scoring::Growth,
        width_factor: 6.0,
        height_factor: 3.0,
        time_factor: 6.0,
        torus: None,
        steps: None,
    };

    /// The most steps in one game.
    pub const MAX_STEPS: u32 = 1_000_000_000;

    /// Refuses settings under which no game can be played, whatever the genomes.
    pub fn validate(&self) -> Result<()> {
        if !self.rule.allows_two_colours() {
            return Err(Error::Input(format!(
                "rule {} cannot be played in two colours: birth counts must be odd (1, 3, 5 or 7), so that a newborn's parents have a majority",
                self.rule
            )));
        }
        let factors = [
            ("width_factor", self.width_factor),
            ("height_factor", self.height_factor),
            ("time_factor", self.time_factor),
        ];
        for (name, value) in factors {
            if !(value > 0.0 && value <= 10_000.0) {
                return Err(Error::Input(format!("{name} is {value}: it must be above 0 and at most 10000")));
            }
        }
        match self.steps {
            Some(steps) if steps > Self::MAX_STEPS => {
                Err(Error::Input(format!("steps is {steps}: it must be at most {}", Self::MAX_STEPS)))
            }
            _ => Ok(()),
        }
    }

    /// The board and the number of steps when the longest side of the two genomes is `side`.
    ///
    /// Fails if a genome of that side could not be placed, however it were turned.
    pub fn board(&self, side: u32) -> Result<(Torus, u32)> {
        let scaled = |length: u32, factor: f64| (f64::from(length) * factor) as u32;
        let (width, height) = match self.torus {
            Some(torus) => (torus.width(), torus.height()),
            None => (scaled(side, self.width_factor), scaled(side, self.height_factor)),
        };
        let (least_width, least_height) = (side.saturating_add(2).saturating_mul(2), side.saturating_add(1));
        let refuse = |problem: String| {
            let source = match self.torus {
                Some(_) => "torus".to_owned(),
                None => format!("width_factor {} and height_factor {}", self.width_factor, self.height_factor),
            };
            Error::Input(format!("{source}: {problem}"))
        };
        if width < least_width || height < least_height {
            return Err(refuse(format!(
                "a board of {width}x{height} is too small for a genome with a side of {side}, which needs {least_width}x{least_height}"
            )));
        }
        let torus = Torus::new(width, height).map_err(refuse)?;
        let steps = self.steps.unwrap_or_else(|| scaled(width + height, self.time_factor));
        if steps > Self::MAX_STEPS {
            return Err(Error::Input(format!(
                "time_factor {} gives {steps} steps on a board of {torus}: the limit is {}",
                self.time_factor,
                Self::MAX_STEPS
            )));
        }
        Ok((torus, steps))
    }

    /// Refuses a side that has no board, or whose games are too long to play in bulk. `source` names what set it.
    pub(crate) fn check_side(&self, side: u32, source: &str) -> Result<()> {
        /// A game of more cell updates than this takes minutes, and a run or a search has millions of games.
        const MAX_CELL_UPDATES: u64 = 1_000_000_000_000;
        let (torus, steps) = self.board(side).map_err(|cause| Error::Input(format!("{cause} (see {source})")))?;
        if torus.area() * u64::from(steps) <= MAX_CELL_UPDATES {
            return Ok(());
        }
        let board = if self.torus.is_some() { "torus" } else { "width_factor, height_factor" };
        let time = if self.steps.is_some() { "steps" } else { "time_factor" };
        Err(Error::Input(format!(
            "one game would take {steps} steps on a board of {torus}, over the limit of {MAX_CELL_UPDATES} cell updates (see {board}, {time}, {source})"
        )))
    }

    /// The board and the number of steps for a pair.
    pub fn board_for(&self, red: &Genome, blue: &Genome) -> Result<(Torus, u32)> {
        self.board(red.longest_side().max(blue.longest_side()))
    }
}
