//! The native half of the Python package. `python/symlife` checks arguments, and holds the
//! documented, typed interface. Results other than genomes cross as JSON.

mod bulk;
mod evolution;
mod games;
mod genome;
mod names;
mod parentage;
mod runs;
mod search;
mod studies;
mod tournament;
mod work;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `symlife` command, and returns its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| symlife_cli::run(arguments))
}

#[pymodule]
mod _symlife {
    #[pymodule_export]
    use super::bulk::{games, score_matrix, step_all};
    #[pymodule_export]
    use super::evolution::{Bred, Evolution, evolve, parameters};
    #[pymodule_export]
    use super::genome::Cells;
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::names::Names;
    #[pymodule_export]
    use super::runs::Run;
    #[pymodule_export]
    use super::studies::{analyze, experiment, experiment_status, families, import_model_s, report};
    #[pymodule_export]
    use crate::games::{backends, census, play, replay, roles, step};
    #[pymodule_export]
    use crate::search::{hill, search};
    #[pymodule_export]
    use crate::tournament::tournament;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
