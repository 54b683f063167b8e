//! `RUN:best` and its kin.

use super::NamedGenome;
use crate::Result;

/// Runs cannot be read yet.
pub(super) fn resolve(_name: &str) -> Option<Result<Vec<NamedGenome>>> {
    None
}
