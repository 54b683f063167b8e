//! The library's verbs. Each result crosses as the command's JSON does.

use std::path::PathBuf;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::prelude::*;
use serde::Serialize;
use symlife::contest::Engine;
use symlife::naming::Given;
use symlife::pattern::Pattern;
use symlife::tournament::Tournament;
use symlife::verbs::{self, Fixture, Reply, Standings, StepRequest};
use symlife_arena::pages;

use crate::bulk::{board_of, live_cells};
use crate::work::{Call, Result, to_python};

pub fn reply<'py>(py: Python<'py>, (result, engine): &(impl Serialize, Engine)) -> Result<Bound<'py, PyAny>> {
    Ok(to_python(py, &Reply::new(result, engine))?)
}

/// Declares the verbs whose result needs nothing more.
macro_rules! plain {
    ($($verb:ident),*) => {$(
        #[pyfunction]
        pub fn $verb<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
            reply(py, &call.run(verbs::$verb)?)
        }
    )*};
}

plain!(backends, census, evolve, experiment, experiment_estimate, experiment_status, families, report, roles, search);

/// `html` is the file for the arena's page of the game.
#[pyfunction]
pub fn play<'py>(py: Python<'py>, call: Call, html: Option<PathBuf>) -> Result<Bound<'py, PyAny>> {
    reply(py, &call.run(|request, engine| pages::play(Fixture::new(request, &html, engine)?, engine))?)
}

#[pyfunction]
pub fn import_model_s<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
    reply(py, &call.run(verbs::import)?)
}

#[pyfunction]
pub fn analyze<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
    Ok(to_python(py, &call.run(verbs::analyze)?.0.rows)?)
}

#[pyfunction]
pub fn lineage<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
    let called = call.run(verbs::lineage)?;
    let result = reply(py, &called)?;
    result.set_item("dot", called.0.to_dot(false))?;
    result.set_item("phylogeny_csv", called.0.to_phylogeny_csv())?;
    Ok(result)
}

/// An array of states stands in for the request's pattern. Its first cell is the top left of a torus.
#[pyfunction]
pub fn step<'py>(py: Python<'py>, call: Call, states: Option<PyReadonlyArray2<u8>>) -> Result<Bound<'py, PyAny>> {
    let states = states.as_ref().map(PyReadonlyArray2::as_array);
    let called = call.run(|request: &StepRequest, engine| {
        let mut request = request.clone();
        if let Some(states) = states {
            request.pattern = Given::Pattern(Box::new(match request.torus {
                Some(torus) => Pattern::from_board(&board_of(torus, states)?),
                None => Pattern::from_cells(live_cells(states).map(|(x, y, colour)| (x as i64, y as i64, colour))),
            }));
        }
        verbs::step(&request, engine)
    })?;
    reply(py, &called)
}

pub fn scores(played: &Tournament, count: usize) -> Array2<f64> {
    Array2::from_shape_fn((count, count), |(row, column)| played.score(row, column))
}

fn with_scores<'py>(result: Bound<'py, PyAny>, standings: Standings) -> Result<Bound<'py, PyAny>> {
    standings.unsaved.map_or(Ok(()), Err)?;
    result.set_item("scores", scores(&standings.played, standings.standings.len()).into_pyarray(result.py()))?;
    Ok(result)
}

#[pyfunction]
pub fn tournament<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
    let called = call.run(verbs::tournament)?;
    with_scores(reply(py, &called)?, called.0)
}

#[pyfunction]
pub fn hill<'py>(py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
    let called = call.run(verbs::hill)?;
    with_scores(reply(py, &called)?, called.0.standings)
}
