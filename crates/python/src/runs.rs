//! Reading a run.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::evolution::Birth;
use symlife::{run, verbs};

use crate::genome::{Cells, Member, member};
use crate::verbs::reply;
use crate::work::{Call, Result, interruptible, to_python};

#[pyclass(frozen, module = "symlife._symlife")]
pub struct Run(run::Run);

/// The columns of `births.csv`.
fn row(birth: &Birth) -> Value {
    let genome = &birth.genome;
    json!({
        "id": birth.id, "generation": birth.generation,
        "drawn": birth.drawn, "operator": birth.operator, "mutation": birth.mutation,
        "parent_a": birth.parent_a, "parent_b": birth.parent_b, "replaced": birth.replaced,
        "fitness": birth.fitness, "fitness_a": birth.fitness_a, "fitness_b": birth.fitness_b,
        "width": genome.width(), "height": genome.height(), "live": genome.population(),
        "seam": birth.seam, "rle": genome.to_rle_body(),
    })
}

#[pymethods]
impl Run {
    #[new]
    fn new(path: PathBuf) -> Result<Run> {
        Ok(Run(run::Run::open(path)?))
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let run = &self.0;
        let keys = json!({
            "source": run.source(), "parameters": run.parameters(), "rng_seed": run.rng_seed(),
            "generations": run.last_generation(), "finished": run.is_finished(), "games": run.games(),
            "labels": run.labels(),
        });
        let status = to_python(py, &keys)?;
        // It can exceed the 64 bits of a JSON value.
        status.set_item("cell_updates", run.cell_updates()).map(|()| status)
    }

    fn births<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        let read = |engine: &mut Engine| self.0.births()?.map(|birth| engine.monitor().check().and(birth)).collect();
        let births: Vec<Birth> = interruptible(py, &mut Engine::default(), None, read)?;
        births.iter().map(|birth| Ok(py.check_signals().and_then(|()| to_python(py, &row(birth)))?)).collect()
    }

    fn summaries<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(to_python(py, &py.detach(|| self.0.summaries())?)?)
    }

    fn elites(&self, py: Python, generations: Vec<u32>) -> Result<Vec<Vec<Member>>> {
        let (elites, game) = (py.detach(|| self.0.elites(&generations))?, self.0.parameters().game());
        Ok(elites.into_iter().map(|elite| elite.into_iter().map(|one| member(one, &game)).collect()).collect())
    }

    fn genome(&self, id: u64) -> Result<Cells> {
        Ok(Cells::bred_for(self.0.individual(id)?.genome, &self.0.parameters().game()))
    }

    fn best(&self, py: Python) -> Result<Member> {
        let best = interruptible(py, &mut Engine::default(), None, |engine| self.0.best(engine))?;
        Ok(member(best, &self.0.parameters().game()))
    }

    fn champion<'py>(&self, py: Python<'py>, call: Call) -> Result<Bound<'py, PyAny>> {
        reply(py, &call.run(|_: &Value, engine| verbs::champion(&self.0, engine))?)
    }
}
