//! The built-ins that a pattern is ranked against.

use super::{BuiltIn, NamedGenome, built_ins};
use crate::model::tournament::BoxSize;
use crate::{Error, Genome, Result};

/// The side of each class's box.
const CLASSES: [u32; 5] = [5, 8, 16, 32, 64];
/// The weak built-ins are left out, since beating them says nothing.
const RIVALS: [&str; 5] = ["king-", "champion-", "r-pentomino", "acorn", "rabbits"];

/// A class of patterns: a square box, with its king and the other strong built-ins that fit it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hill {
    /// The box.
    pub box_size: BoxSize,
    rivals: Vec<BuiltIn>,
}

impl Hill {
    /// The games between each pair, where the user gives none.
    pub const DEFAULT_TRIALS: u64 = 1000;

    /// The smallest class that holds a genome's live cells.
    pub fn of(genome: &Genome) -> Result<Hill> {
        let cells = genome.trimmed();
        let Some(side) = CLASSES.into_iter().find(|&side| cells.longest_side() <= side) else {
            let (width, height, most) = (cells.width(), cells.height(), CLASSES[CLASSES.len() - 1]);
            return Err(Error::Input(format!(
                "its live cells span {width} x {height}, and the largest class is {most} x {most}: a tournament takes any size"
            )));
        };
        let box_size: BoxSize = format!("{side}x{side}").parse().map_err(Error::Input)?;
        let is_rival = |rival: &BuiltIn| RIVALS.iter().any(|start| rival.name.starts_with(start));
        let rivals = built_ins().filter(|rival| is_rival(rival) && box_size.fit(&rival.genome).is_ok()).collect();
        Ok(Hill { box_size, rivals })
    }

    /// The name of the rival that a genome is, however it is turned and padded.
    pub fn rival_like(&self, genome: &Genome) -> Option<&'static str> {
        let form = genome.canonical();
        self.rivals.iter().find(|rival| rival.genome.canonical() == form).map(|rival| rival.name)
    }

    /// The name of its king.
    pub fn king(&self) -> String {
        format!("king-{}", self.box_size.sides().0)
    }

    /// The entrants of a round robin, each in the box: a challenger, and then the rivals that it is not.
    pub fn entrants(&self, challenger: NamedGenome) -> Result<Vec<NamedGenome>> {
        let itself = self.rival_like(&challenger.genome);
        let rivals = self.rivals.iter().filter(|rival| Some(rival.name) != itself);
        let rivals = rivals.map(|rival| NamedGenome { name: rival.name.into(), ..rival.genome.clone().into() });
        let in_box = |named: NamedGenome| Ok(NamedGenome { genome: self.box_size.fit(&named.genome)?, ..named });
        [challenger].into_iter().chain(rivals).map(in_box).collect()
    }
}
