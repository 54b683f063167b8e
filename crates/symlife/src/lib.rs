//! Evolve Game of Life patterns by having them compete in the two-colour Immigration Game.
//!
//! ```
//! use symlife::Genome;
//! use symlife::contest::{Engine, GameSettings};
//!
//! let r_pentomino = Genome::from_rows(&[".OO", "OO.", ".O."])?;
//! let acorn = Genome::from_rows(&[".O.....", "...O...", "OO..OOO"])?;
//! let tally = Engine::default().play(&GameSettings::default(), &r_pentomino, &acorn, 100, 7)?;
//! assert_eq!(tally.red_wins + tally.ties + tally.blue_wins, 100);
//! # Ok::<(), symlife::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Do what a command does | [`verbs`] |
//! | Play games of your own choosing | [`contest`], [`tournament`], [`stepping`] |
//! | Write your own algorithm | [`evolution`], [`search`], and [`run`] to keep it in a folder |
//! | Read and draw genomes | [`naming`], [`pattern`], [`picture`], [`import`] |
//! | Study what evolved | [`analysis`], [`ash`], [`roles`], [`lineage`], [`experiment`], [`report`] |

#![forbid(unsafe_code)]

mod error;
mod formats;
mod model;
mod store;
mod study;
pub mod verbs;

pub use error::{Error, Result};
pub use formats::{pattern, picture, stepping};
pub use model::genome::Genome;
pub use model::{contest, evolution, roles, search, tournament};
pub use store::{import, naming, run};
pub use study::{analysis, ash, experiment, lineage, report};
pub use symlife_engine::{Backend, Board, Colour, Counts, Rule, Torus};
// What is hidden, here or in a module, is for the fronts alone.
#[doc(hidden)]
pub use {
    error::worded, formats::link, formats::text, model::random::Stream, model::random::draw_rng_seed, study::outputs,
};
