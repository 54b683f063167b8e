//! The native half of the Python package. `python/symlife` holds the documented, typed interface.

#![forbid(unsafe_code)]

mod bulk;
mod evolution;
mod genome;
mod parentage;
mod runs;
mod verbs;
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
    use super::evolution::{Bred, Evolution, parameters};
    #[pymodule_export]
    use super::verbs::{
        analyze, backends, census, evolve, experiment, experiment_estimate, experiment_status, families, hill,
        import_model_s, lineage, play, report, roles, search, step, tournament,
    };
    #[pymodule_export]
    use super::{genome::Cells, main, runs::Run};
    #[pymodule_export]
    const MAX_BOARD_SIDE: u32 = symlife::Torus::MAX_SIDE;
    #[pymodule_export]
    const MAX_GENOME_SIDE: u32 = symlife::Genome::MAX_SIDE;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
