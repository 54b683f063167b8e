//! Games between two genomes: turning, placing, playing and scoring.

mod engine;
mod exact;
mod game;
mod monitor;
mod settings;
mod tally;

pub(crate) use engine::Contest;
pub use engine::Engine;
pub use game::Game;
pub use monitor::Monitor;
pub use settings::{GameSettings, Scoring};
pub use tally::Tally;

#[cfg(test)]
mod tests;
