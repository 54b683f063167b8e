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

mod checkpoint;
mod folder;
mod imported;
mod manifest;
mod reader;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use folder::{Lock, check_unused, is_own_file};
pub(crate) use imported::write_imported;
pub use manifest::Source;
pub(crate) use manifest::{genomes, replayed_setup};
pub use reader::Run;
pub use writer::{Writer, evolve};

use std::fmt::Display;
use std::path::Path;

use crate::Error;

/// The newest version of the folder's files. It only adds to the first, so both are read alike.
const FORMAT_VERSION: u32 = 2;

fn damaged(file: &Path, problem: impl Display) -> Error {
    Error::Failed(format!(
        "{} is damaged: {problem}. It was left as it is. Restore it from a copy, or replay the run in a new folder by giving an intact run.json as the config",
        file.display()
    ))
}

fn check_version(file: &Path, version: u64) -> crate::Result<()> {
    if version > FORMAT_VERSION.into() {
        return Err(Error::Failed(format!(
            "{} has format_version {version}, and this symlife reads up to {FORMAT_VERSION}: install a newer one",
            file.display()
        )));
    }
    Ok(())
}
