//! Finding the strongest pattern of a box, by spending games on the candidates that deserve them.
//!
//! ```
//! use symlife::contest::Engine;
//! use symlife::search::{Goal, Search};
//!
//! let mut goal = Goal::new("5x5".parse().unwrap());
//! goal.against = vec![symlife::naming::built_in("glider").unwrap()];
//! let (mut search, mut engine) = (Search::new(goal, Some(20_000), 1)?, Engine::default());
//! while search.findings().is_none() {
//!     search.step(&mut engine)?;
//! }
//! assert!(search.findings().unwrap().champion.score > 0.8);
//! # Ok::<(), symlife::Error>(())
//! ```
//!
//! [`StoredSearch`](crate::store::run::StoredSearch) does the same in a folder, where it can be stopped and resumed.

mod archive;
mod cells;
mod compact;
mod exhaustive;
mod findings;
mod goal;
mod judge;
mod race;
mod screen;
mod state;
#[cfg(test)]
mod tests;
mod variation;

pub use findings::{Findings, Member, Oversight, Scored};
pub use goal::{Goal, Objective};
pub use state::Search;
