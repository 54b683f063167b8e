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

/// A message with each argument that it names as `word` spells it, such as `--rng-seed` for `rng_seed`.
///
/// The library names an argument as `‹rng_seed›`. Backquotes would not do, since the errors of parsers have those.
pub fn worded(message: impl std::fmt::Display, word: impl Fn(&str) -> String) -> String {
    let is_argument = |name: &str| !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase() || c == b'_');
    let spell = |piece: &str| match piece.split_once('›').filter(|(name, _)| is_argument(name)) {
        Some((name, rest)) => word(name) + rest,
        None => format!("‹{piece}"),
    };
    let message = message.to_string();
    let mut pieces = message.split('‹');
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(spell)).collect()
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

#[cfg(test)]
mod tests {
    #[test]
    fn only_arguments_are_worded() {
        let worded = super::worded("‹max_side›: unknown field `box` in ‹My File›, ‹ or ‹box›", |name| {
            format!("--{name}")
        });
        assert_eq!(worded, "--max_side: unknown field `box` in ‹My File›, ‹ or --box");
    }
}
