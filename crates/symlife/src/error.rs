//! The library's one error type.

use std::io;
use std::path::{Path, PathBuf};

/// Why a call failed. The message names the file, line or key, the value, and what is allowed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A bad argument, parameter or input file.
    #[error("{0}")]
    Input(String),
    /// Work that cannot go on, such as a locked or damaged run.
    #[error("{0}")]
    Failed(String),
    /// The system refused to read or write a file.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The work was asked to stop through its [`Monitor`](crate::model::contest::Monitor).
    #[error("interrupted")]
    Interrupted,
}

/// The arguments that messages name, in backquotes, since each front spells them in its own way.
const ARGUMENTS: &[&str] = &[
    "against",
    "from",
    "log",
    "max_running",
    "measure",
    "out",
    "patterns",
    "rng_seed",
    "sbatch",
    "skip_damaged",
    "slurm",
    "panel",
    "box",
    "trials",
    "replicates",
    "generations",
    "at",
    "every",
    "shuffles",
    "lag",
    "panel_torus",
    "panel_steps",
    "test",
    "games",
    "objective",
    "exhaustive",
    "gpu_device",
    "figures",
    "html",
    "png",
    "gif",
    "rle",
    "matrix",
    "standings",
    "rule",
    "scoring",
    "max_side",
];

impl Error {
    /// The message, with each argument that it names as `word` spells it, such as `--rng-seed` for `rng_seed`.
    pub fn worded(&self, word: impl Fn(&str) -> String) -> String {
        ARGUMENTS.iter().fold(self.to_string(), |message, name| message.replace(&format!("`{name}`"), &word(name)))
    }
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Says where bad input lies.
pub(crate) fn within<T>(place: impl std::fmt::Display, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!("{place}: {cause}")),
        other => other,
    })
}

/// Adds the file's name to a system error.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Io { path: path.to_owned(), source })
    }
}
