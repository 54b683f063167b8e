//! A run's folder: one [`Writer`] at a time, and any number of readers ([`Run`]) that need no lock.
//!
//! The tables only grow. The checkpoint, which is replaced atomically, holds the length and checksum
//! of each, so whatever lies beyond is ignored by readers and cut off by the next writer.
//!
//! ```
//! use symlife::contest::Engine;
//! use symlife::evolution::Overrides;
//!
//! # let scratch = tempfile::tempdir().unwrap();
//! # let folder = scratch.path().join("first");
//! let mut overrides = Overrides::default();
//! overrides.set("pop_size", 10)?;
//! overrides.set("num_generations", 2)?;
//! let run = symlife::run::evolve(&folder, &overrides, &mut Engine::default())?;
//! println!("{:?}", run.elite(2)?[0].genome);
//! # Ok::<(), symlife::Error>(())
//! ```

mod appender;
mod checkpoint;
mod folder;
mod imported;
mod index;
mod manifest;
mod memory;
mod reader;
mod rows;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use folder::{EXPERIMENT_FILE, check_unused, holds_experiment};
pub(crate) use imported::write_imported;
pub use manifest::Source;
pub(crate) use manifest::{genomes, replaying};
#[doc(hidden)]
pub use memory::MemoryRun;
pub use reader::Run;
#[doc(hidden)]
pub use search::StoredSearch;
pub use writer::{Writer, evolve};
