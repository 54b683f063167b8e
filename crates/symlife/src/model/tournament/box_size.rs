//! One box for all entrants.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Genome, Result};

/// A box that genomes are put in, written `WxH`. Entrants in one box all play on one board, whatever margin they
/// came with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoxSize {
    width: u32,
    height: u32,
}

impl BoxSize {
    /// Its width and height.
    pub fn sides(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// A genome's live cells in the middle of the box, turned if they fit no other way.
    pub fn fit(self, genome: &Genome) -> Result<Genome> {
        let (cells, BoxSize { width, height }) = (genome.trimmed(), self);
        cells.padded(width, height).or_else(|_| cells.turned(4).padded(width, height)).map_err(|_| {
            let (across, down) = (cells.width(), cells.height());
            Error::Input(format!("its live cells span {across} x {down}, which does not fit ‹box› {width}x{height}"))
        })
    }
}

impl fmt::Display for BoxSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for BoxSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse::<u64>().ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
        let refusal =
            |fault| format!("box {text:?} is {fault}: write WxH, as in 8x8, with sides from 1 to {}", Genome::MAX_SIDE);
        let (width, height) = sides.ok_or_else(|| refusal("not a size"))?;
        let allowed = |side: u64| u32::try_from(side).ok().filter(|side| (1..=Genome::MAX_SIDE).contains(side));
        let size = allowed(width).zip(allowed(height)).map(|(width, height)| BoxSize { width, height });
        size.ok_or_else(|| refusal("out of range"))
    }
}
