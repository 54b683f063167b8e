//! Reading a run.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::{Value, json};
use symlife::analysis::Strength;
use symlife::contest::Engine;
use symlife::evolution::{Birth, Champion};
use symlife::lineage::Lineage;
use symlife::run;

use crate::genome::{Cells, Member, member};
use crate::work::{Hardware, Result, interruptible, json};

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

    fn status(&self) -> String {
        let run = &self.0;
        json(&json!({
            "source": run.source(), "parameters": run.parameters(), "rng_seed": run.rng_seed(),
            "generations": run.last_generation(), "finished": run.is_finished(), "games": run.games(),
        }))
    }

    /// Apart from the status, since it can exceed 64 bits.
    fn cell_updates(&self) -> u128 {
        self.0.cell_updates()
    }

    /// One JSON object a row, so that Python can be interrupted while it reads them.
    fn births(&self, py: Python) -> Result<Vec<String>> {
        interruptible(py, &mut Engine::new(Some(1), None)?, |engine| {
            self.0.births()?.map(|birth| Ok(json(&row(&engine.monitor().check().and(birth)?)))).collect()
        })
    }

    fn summaries(&self, py: Python) -> Result<String> {
        Ok(json(&py.detach(|| self.0.summaries())?))
    }

    fn elites(&self, py: Python, generations: Vec<u32>) -> Result<Vec<Vec<Member>>> {
        let elites = py.detach(|| self.0.elites(&generations))?;
        Ok(elites.into_iter().map(|elite| elite.into_iter().map(member).collect()).collect())
    }

    fn genome(&self, id: u64) -> Result<Cells> {
        Ok(Cells(self.0.individual(id)?.genome))
    }

    fn best(&self, py: Python) -> Result<Member> {
        Ok(member(interruptible(py, &mut Engine::default(), |engine| self.0.best(engine))?))
    }

    fn champion(&self, py: Python, hardware: Hardware) -> Result<(Cells, String)> {
        let (strength, champion) = interruptible(py, &mut hardware.engine()?, |engine| {
            let champion = self.0.champion(engine)?;
            Ok((Strength::of_champion(engine, &self.0, &champion)?, champion))
        })?;
        let Champion { id, rank, genome, score, games, .. } = champion;
        let (strength, interval) = strength.map(|strength| (strength.score, strength.interval)).unzip();
        let rest = json!({
            "id": id, "rank": rank, "score": score, "games": games, "strength": strength, "strength_interval": interval,
        });
        Ok((Cells(genome), json(&rest)))
    }

    /// The lineage as JSON, as Graphviz and as phylogeny CSV.
    fn lineage(&self, py: Python, ids: Vec<u64>, first_parents: bool) -> Result<(String, String, String)> {
        interruptible(py, &mut Engine::new(Some(1), None)?, |engine| {
            let lineage = Lineage::trace(&self.0, &ids, engine.monitor())?;
            let lineage = if first_parents { lineage.first_parents() } else { lineage };
            Ok((json(&lineage), lineage.to_dot(false), lineage.to_phylogeny_csv()))
        })
    }
}
