//! Games between genomes: turning, placing, playing and scoring.
//!
//! Every algorithm plays through one call. It lists [`Contest`]s, and an [`Engine`] plays them together:
//!
//! ```
//! use symlife::contest::{Contest, Engine, GameSettings};
//! use symlife::naming::built_in;
//!
//! let [acorn, glider, block] = ["acorn", "glider", "block"].map(|name| built_in(name).unwrap());
//! let contests = [Contest::new(&acorn, &glider, 10, 7), Contest::new(&acorn, &block, 10, 7).numbered(1)];
//! let (mut engine, settings) = (Engine::default(), GameSettings::default());
//! let tallies = engine.play_contests(&settings, &contests)?;
//! let outcomes = engine.play_games(&settings, &contests)?;
//! let points: f64 = outcomes[..10].iter().map(|game| game.red_points()).sum();
//! assert_eq!(points / 10.0, tallies[0].red_score());
//! # Ok::<(), symlife::Error>(())
//! ```

mod bulk;
mod curves;
mod driver;
mod engine;
mod exact;
mod game;
mod gpu;
mod monitor;
mod odds;
mod pick;
mod settings;
mod sources;
mod tally;

pub use bulk::{pairs, score_matrix};
pub use curves::Curves;
pub(crate) use driver::play_round;
pub use driver::{Question, Scheme, drive};
pub use engine::Engine;
pub use game::{Contest, Game};
pub use gpu::{GpuDevice, GpuUse};
pub use monitor::{Monitor, Note, Progress};
pub use odds::Odds;
pub use pick::Pick;
pub use settings::{GameSettings, Scoring};
#[doc(hidden)]
pub use sources::Sources;
pub(crate) use tally::wilson_interval;
pub use tally::{Outcome, Tally};

#[cfg(test)]
mod tests;
