//! Contests, single boards, and what a genome does alone.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use symlife::ash::CensusSettings;
use symlife::contest::{Engine, GameSettings};
use symlife::evolution::Parameters;
use symlife::pattern::{Bounds, Grid, Pattern};
use symlife::roles::RoleSettings;
use symlife::{Colour, draw_rng_seed, naming};

use crate::genome::{Cells, unwrapped};
use crate::work::{Hardware, Result, interruptible, json, parse};

/// Names with their values as text.
pub type Assignments = Vec<(String, String)>;

fn settings(game: &Assignments) -> Result<GameSettings> {
    let mut parameters = Parameters::default();
    game.iter().try_for_each(|(name, value)| parameters.set(name, value))?;
    parameters.game().validate()?;
    Ok(parameters.game())
}

/// Without `trials`, the exact odds.
#[pyfunction]
pub fn play(
    py: Python,
    red: Cells,
    blue: Cells,
    trials: Option<u64>,
    rng_seed: Option<u64>,
    game: Assignments,
    hardware: Hardware,
) -> Result<String> {
    let (settings, mut engine, red, blue) = (settings(&game)?, hardware.engine()?, &red.0, &blue.0);
    let (torus, steps) = settings.board(red.width().max(red.height()).max(blue.width()).max(blue.height()))?;
    let sample = trials.map(|trials| (trials, rng_seed.unwrap_or_else(draw_rng_seed)));
    let tally = interruptible(py, &mut engine, |engine| match sample {
        Some((trials, rng_seed)) => engine.play(&settings, red, blue, trials, rng_seed),
        None => engine.exact_odds(&settings, red, blue),
    })?;
    Ok(json(&json!({
        "exact": sample.is_none(), "trials": tally.trials,
        "red_wins": tally.red_wins, "ties": tally.ties, "blue_wins": tally.blue_wins, "red_score": tally.red_score(),
        "confidence_interval": sample.map(|_| tally.confidence_interval()), "cell_updates": tally.cell_updates,
        "rule": settings.rule, "scoring": settings.scoring, "torus": torus, "steps": steps,
        "rng_seed": sample.map(|(_, rng_seed)| rng_seed), "backend": engine.backend(),
    })))
}

/// The score matrix as native doubles, row by row, and the rest of the result.
#[pyfunction]
pub fn tournament<'py>(
    py: Python<'py>,
    genomes: Vec<Cells>,
    trials: u64,
    rng_seed: Option<u64>,
    game: Assignments,
    hardware: Hardware,
) -> Result<(Bound<'py, PyByteArray>, String)> {
    let (settings, mut engine, genomes) = (settings(&game)?, hardware.engine()?, unwrapped(genomes));
    let (count, rng_seed) = (genomes.len(), rng_seed.unwrap_or_else(draw_rng_seed));
    let played = interruptible(py, &mut engine, |engine| engine.tournament(&settings, &genomes, trials, rng_seed))?;
    let scores = PyByteArray::new_with(py, count * count * size_of::<f64>(), |bytes| {
        for (row, scores) in bytes.as_chunks_mut().0.chunks_mut(count).enumerate() {
            scores.iter_mut().enumerate().for_each(|(column, score)| *score = played.score(row, column).to_ne_bytes());
        }
        Ok(())
    })?;
    let standings = Vec::from_iter(played.standings().iter().map(|standing| {
        json!({
            "index": standing.index, "score": standing.score(),
            "wins": standing.wins, "ties": standing.ties, "losses": standing.losses,
        })
    }));
    let rest = json!({
        "games": played.games(), "cell_updates": played.cell_updates(), "standings": standings,
        "rng_seed": rng_seed, "backend": engine.backend(),
    });
    Ok((scores, json(&rest)))
}

/// A pattern by name, or as a width and a byte a cell: 0 dead, 1 red, 2 blue.
#[derive(FromPyObject)]
pub enum Start {
    Array(usize, Vec<u8>),
    Name(PathBuf),
}

impl Start {
    fn pattern(&self, grid: Option<&Grid>) -> symlife::Result<Pattern> {
        let (width, cells) = match self {
            Start::Name(name) => return naming::pattern(name),
            Start::Array(width, cells) => (*width.max(&1), cells),
        };
        let live =
            cells.iter().enumerate().filter(|&(_, &state)| state > 0).map(|(index, &state)| {
                (index % width, index / width, if state == 1 { Colour::Red } else { Colour::Blue })
            });
        let Some(&Grid::Torus(torus)) = grid else {
            return Ok(Pattern::from_cells(live.map(|(x, y, colour)| (x as i64, y as i64, colour))));
        };
        let height = cells.len() / width;
        if width > torus.width() as usize || height > torus.height() as usize {
            return Err(symlife::Error::Input(format!("a board of {width}x{height} does not fit a torus of {torus}")));
        }
        let mut board = symlife::Board::new(torus);
        live.for_each(|(x, y, colour)| board.set(x as u32, y as u32, Some(colour)));
        Ok(Pattern::from_board(&board))
    }
}

#[pyfunction]
pub fn step(
    py: Python,
    start: Start,
    steps: u32,
    rule: Option<&str>,
    torus: Option<&str>,
    hardware: Hardware,
) -> Result<String> {
    let (rule, grid) = (rule.map(parse).transpose()?, torus.map(parse).transpose()?.map(Grid::Torus));
    interruptible(py, &mut hardware.engine()?, |engine| {
        let start = start.pattern(grid.as_ref())?;
        let (rule, grid) = (rule.map_or_else(|| start.life_like_rule(), Ok)?, grid.as_ref().unwrap_or(start.grid()));
        let end = engine.advance_pattern(rule, &start, grid, steps)?;
        let Bounds { left, top, width, height } = end.bounds();
        let torus = if let Grid::Torus(torus) = grid { Some(torus) } else { None };
        Ok(json(&json!({
            "steps": steps, "rule": rule, "torus": torus, "population": end.population(),
            "red": end.count(Colour::Red), "blue": end.count(Colour::Blue),
            "bounds": { "left": left, "top": top, "width": width, "height": height },
            "rows": end.rows(), "rle": end.to_rle(),
        })))
    })
}

#[pyfunction]
pub fn census(py: Python, genome: Cells, rule: &str, max_steps: Option<u64>) -> Result<String> {
    let mut settings = CensusSettings::default();
    (settings.rule, settings.max_steps) = (parse(rule)?, max_steps.unwrap_or(settings.max_steps));
    let take = |engine: &mut Engine| symlife::ash::census(&genome.0, &settings, engine.monitor());
    Ok(json(&interruptible(py, &mut Engine::new(Some(1), None)?, take)?))
}

#[pyfunction]
pub fn roles(py: Python, genome: Cells, seams: Vec<u32>, rule: &str, steps: Option<u32>) -> Result<String> {
    let mut settings = RoleSettings::default();
    (settings.rule, settings.steps) = (parse(rule)?, steps.unwrap_or(settings.steps));
    let find = |engine: &mut Engine| symlife::roles::roles(&genome.0, &seams, &settings, engine.monitor());
    Ok(json(&interruptible(py, &mut Engine::new(Some(1), None)?, find)?))
}
