//! The game after Don Woods: two players add cells to a small torus while it runs.
//!
//! Play goes in rounds. In the first, the players take turns to set out their cells. The board then
//! runs for some steps between rounds, and in each later round both may add *immigrants*. Who goes
//! first alternates. The game ends at its last step, or as soon as a colour has died out.

mod computer;
mod opening;
mod position;
#[cfg(test)]
mod tests;

pub use computer::Strength;
pub use position::{Move, Position, Settings};
