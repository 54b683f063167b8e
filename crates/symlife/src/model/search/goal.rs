//! What a search looks for.

use serde::{Deserialize, Serialize};
use strum::EnumString;

use crate::error::within;
use crate::model::contest::{GameSettings, Outcome};
use crate::model::tournament::BoxSize;
use crate::{Error, Genome, Result};

/// What a game is worth to a candidate, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, EnumString, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = String, parse_err_fn = unknown_objective)]
#[non_exhaustive]
pub enum Objective {
    /// 1 for a win and ½ for a tie.
    #[default]
    Points,
    /// Its share of the final cells, which tells a narrow loss from a rout. It is ½ of an empty board.
    Share,
}

crate::model::deserialize_from_text!(Objective);

impl Objective {
    pub(super) fn value(self, outcome: &Outcome) -> f64 {
        match (self, outcome.counts.red + outcome.counts.blue) {
            (Objective::Points, _) => outcome.red_points(),
            (Objective::Share, 0) => 0.5,
            (Objective::Share, all) => f64::from(outcome.counts.red) / f64::from(all),
        }
    }
}

fn unknown_objective(text: &str) -> String {
    format!("objective {text:?} is unknown: choose points or share")
}

/// What a search looks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// The box of every candidate.
    #[serde(rename = "box")]
    pub box_size: BoxSize,
    /// The opponents, which count equally. With none, the search plays against its own earlier finds.
    pub against: Vec<Genome>,
    /// The founders. With none, it starts from nothing.
    pub from: Vec<Genome>,
    /// What a game is worth.
    pub objective: Objective,
    /// Whether every genome of the box is tried.
    pub exhaustive: bool,
    /// The board, the length and the winner of a game.
    pub settings: GameSettings,
}

impl Goal {
    /// The most cells in the box of an exhaustive search.
    pub const MAX_EXHAUSTIVE_CELLS: u32 = 25;
    /// The longest side of the box.
    pub const MAX_SIDE: u32 = 512;
    /// The most opponents, and the most founders.
    pub const MAX_GENOMES: usize = 10_000;

    /// Self-play in a box, from nothing, in the paper's game.
    pub fn new(box_size: BoxSize) -> Goal {
        let (objective, settings) = Default::default();
        Goal { box_size, against: Vec::new(), from: Vec::new(), objective, exhaustive: false, settings }
    }

    /// The index of the first founder that a genome is, however it is turned and padded.
    pub fn founder_like(&self, genome: &Genome) -> Option<usize> {
        let form = genome.canonical();
        self.from.iter().position(|founder| founder.population() == form.population() && founder.canonical() == form)
    }

    /// Refuses what cannot be searched for. Otherwise gives the founders, each in the box.
    pub(super) fn founders(&self) -> Result<Vec<Genome>> {
        let refuse = |cause: String| Err(Error::Input(cause));
        let (size, (width, height)) = (self.box_size, self.box_size.sides());
        if width.max(height) > Self::MAX_SIDE {
            return refuse(format!("‹box› is {size}: a search takes sides of up to {}", Self::MAX_SIDE));
        }
        for (name, count) in [("against", self.against.len()), ("from", self.from.len())] {
            if count > Self::MAX_GENOMES {
                return refuse(format!("‹{name}› has {count} genomes: a search takes up to {}", Self::MAX_GENOMES));
            }
        }
        if self.exhaustive {
            let (cells, most) = (width * height, Self::MAX_EXHAUSTIVE_CELLS);
            if cells > most {
                return refuse(format!("‹box› {size} has {cells} cells: ‹exhaustive› takes up to {most}, as in 5x5"));
            }
            if self.against.is_empty() {
                return refuse("‹exhaustive› needs opponents: name them with ‹against›".into());
            }
            if !self.from.is_empty() {
                return refuse("‹exhaustive› tries every genome, so ‹from› has no effect: leave it out".into());
            }
        }
        self.settings.validate()?;
        let side = self.against.iter().map(Genome::longest_side).fold(width.max(height), u32::max);
        self.settings.check_side(side, if side > width.max(height) { "‹against›" } else { "‹box›" })?;
        let fit = |(genome, number): (_, u32)| within(format_args!("genome {number} of ‹from›"), size.fit(genome));
        self.from.iter().zip(1..).map(fit).collect()
    }
}
