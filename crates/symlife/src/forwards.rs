//! Methods of [`Engine`] that only call a function which takes it. Released programs use them.

use crate::formats::pattern::{Grid, Pattern};
use crate::formats::{picture, stepping};
use crate::model::contest::{Engine, Game, GameSettings};
use crate::model::tournament::{self, Tournament};
use crate::{Genome, Result, Rule};

impl Engine {
    /// See [`stepping::advance_pattern`].
    pub fn advance_pattern(&mut self, rule: Rule, pattern: &Pattern, grid: &Grid, steps: u32) -> Result<Pattern> {
        stepping::advance_pattern(self, rule, pattern, grid, steps, &|_| {})
    }

    /// See [`tournament::round_robin`].
    pub fn tournament(
        &mut self,
        settings: &GameSettings,
        genomes: &[Genome],
        trials: u64,
        rng_seed: u64,
    ) -> Result<Tournament> {
        tournament::round_robin(self, settings, genomes, trials, rng_seed)
    }

    /// See [`picture::film`].
    pub fn film(&mut self, rule: Rule, game: &Game) -> Result<Vec<u8>> {
        picture::film(self, rule, game)
    }
}
