//! Round robins, and what their results can be trusted to show.
//!
//! ```
//! use symlife::contest::{Engine, GameSettings};
//! use symlife::tournament::{Ranking, round_robin};
//!
//! let genomes = ["block", "glider", "acorn"].map(|name| symlife::naming::built_in(name).unwrap());
//! let mut engine = Engine::default();
//! let played = round_robin(&mut engine, &GameSettings::default(), &genomes, 100, 1)?;
//! assert_eq!(Ranking::of(&played, engine.monitor())?.places[0].index, 2);
//! # Ok::<(), symlife::Error>(())
//! ```

mod box_size;
mod equilibrium;
mod pair;
mod points;
mod ranking;
mod ratings;
mod round_robin;
#[cfg(test)]
mod tests;
mod triads;

pub use box_size::BoxSize;
pub(crate) use equilibrium::{MAX_CONTENDERS, equilibrium};
pub use pair::Pair;
pub(crate) use points::Points;
pub use ranking::{Place, Ranking};
pub(crate) use ratings::ratings;
pub use round_robin::{SharedBoard, Tournament, round_robin};
pub(crate) use triads::Triads;
