//! The game after Don Woods: two players add cells to a small torus while it runs.
//!
//! Play goes in rounds. In the first, the players take turns to set out their cells. The board then
//! runs for some steps between rounds, and in each later round both may add *immigrants*. Who goes
//! first alternates. The game ends at its last step, or as soon as a colour has died out.

mod computer;
mod opening;
mod position;
pub mod routes;
#[cfg(test)]
mod tests;

use symlife::Stream;

pub use computer::Strength;
use position::{Move, Position, Settings};

/// The root of the game's draws. Its number is part of every seeded game.
fn stream(rng_seed: u64) -> Stream {
    Stream::from_seed(rng_seed).at(10)
}
