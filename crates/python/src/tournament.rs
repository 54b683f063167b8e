//! Round robins.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use symlife::report::tournament_page;
use symlife::tournament::{BoxSize, Ranking, Tournament, round_robin};
use symlife::{Error, Genome, Outputs, draw_rng_seed};

use crate::games::Game;
use crate::genome::{Cells, unwrapped};
use crate::work::{Hardware, Result, interruptible, json, parse};

/// What is wanted beside the scores.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Standings {
    names: Vec<String>,
    box_size: Option<String>,
    html: Option<PathBuf>,
}

impl Standings {
    fn boxed(&self, genomes: Vec<Genome>) -> Result<Vec<Genome>> {
        let Some(size) = self.box_size.as_deref().map(parse::<BoxSize>).transpose()? else { return Ok(genomes) };
        let fit = |(genome, name)| size.fit(genome).map_err(|cause| Error::Input(format!("genome {name}: {cause}")));
        Ok(genomes.iter().zip(&self.names).map(fit).collect::<symlife::Result<_>>()?)
    }
}

/// The score matrix as native doubles, row by row, and the rest of the result.
#[pyfunction]
pub fn tournament<'py>(
    py: Python<'py>,
    genomes: Vec<Cells>,
    terms: (Option<u64>, Option<u64>, Game),
    standings: Option<Standings>,
    hardware: Hardware,
) -> Result<(Bound<'py, PyByteArray>, String)> {
    let (trials, rng_seed, settings) = (terms.0, terms.1.unwrap_or_else(draw_rng_seed), terms.2.settings()?);
    let (count, mut engine) = (genomes.len(), hardware.engine()?);
    let claim = |wanted: &Standings| {
        wanted.html.as_ref().map(|path| Outputs::reading(&wanted.names).claim_as("html", path, "html"))
    };
    let page = standings.as_ref().and_then(claim).transpose()?;
    let genomes = match &standings {
        Some(standings) => standings.boxed(unwrapped(genomes))?,
        None => unwrapped(genomes),
    };
    let trials = trials.unwrap_or_else(|| Tournament::default_trials(&settings, &genomes));
    let (played, ranking) = interruptible(py, &mut engine, |engine| {
        let played = round_robin(engine, &settings, &genomes, trials, rng_seed)?;
        let ranking = standings.is_some().then(|| Ranking::of(&played, engine.monitor())).transpose()?;
        Ok((played, ranking))
    })?;
    let scores = PyByteArray::new_with(py, count * count * size_of::<f64>(), |bytes| {
        for (row, scores) in bytes.as_chunks_mut().0.chunks_mut(count).enumerate() {
            scores.iter_mut().enumerate().for_each(|(column, score)| *score = played.score(row, column).to_ne_bytes());
        }
        Ok(())
    })?;
    let Some((ranking, wanted)) = ranking.zip(standings) else { return Ok((scores, String::new())) };
    let mut rest = json!(ranking);
    (rest["games"], rest["cell_updates"]) = (played.games().into(), played.cell_updates().into());
    (rest["trials"], rest["rule"], rest["scoring"]) = (trials.into(), json!(settings.rule), json!(settings.scoring));
    (rest["verdict"], rest["rng_seed"]) = (ranking.verdict().into(), rng_seed.into());
    page.iter().try_for_each(|page| page.write(tournament_page(&played, &ranking, &wanted.names).as_bytes()))?;
    Ok((scores, json(&engine.sign(rest))))
}
