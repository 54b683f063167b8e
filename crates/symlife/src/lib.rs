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

mod config;
mod error;
mod files;
mod forwards;
mod genome;
mod lock;
mod outputs;
mod palette;
mod plane;
mod random;
mod settings;
mod text;

pub mod analysis;
pub mod ash;
pub mod backends;
pub mod contest;
pub mod evolution;
pub mod experiment;
pub mod import;
pub mod lineage;
pub mod naming;
pub mod pattern;
pub mod picture;
pub mod replay;
pub mod report;
pub mod roles;
pub mod run;
pub mod search;
pub mod stepping;
pub mod tournament;

pub use error::{Error, Result};
pub use files::write_atomically;
pub use genome::Genome;
pub use outputs::{Output, Outputs};
pub use random::{MAX_RNG_SEED, Stream, draw_rng_seed};
pub use symlife_engine::{Backend, Board, Colour, Counts, Rule, Torus};
