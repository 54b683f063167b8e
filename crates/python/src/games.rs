//! Contests, single boards, and what a genome does alone.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use symlife::ash::CensusSettings;
use symlife::backends::Backends;
use symlife::contest::{Contest, Engine, GameSettings, Odds};
use symlife::evolution::Parameters;
use symlife::pattern::{Bounds, Grid, Pattern};
use symlife::replay::AsPlayed;
use symlife::roles::RoleSettings;
use symlife::{Colour, draw_rng_seed, naming};

use crate::bulk::{board_of, live_cells};
use crate::genome::Cells;
use crate::names::Names;
use crate::work::{Hardware, Result, interruptible, json, parse};

/// Names with their values as text.
pub type Assignments = Vec<(String, String)>;

/// The parameters of a game that were given, and the names of its genomes.
#[derive(FromPyObject)]
pub struct Game(Assignments, Py<Names>);

impl Game {
    pub fn settings(&self) -> Result<GameSettings> {
        Ok(Parameters::game_of(&self.0, &self.1.get().sources())?)
    }
}

/// Without `trials`, the exact odds.
#[pyfunction]
pub fn play(
    py: Python,
    red: Cells,
    blue: Cells,
    trials: Option<u64>,
    rng_seed: Option<u64>,
    game: Game,
    hardware: Hardware,
) -> Result<String> {
    let (settings, mut engine, red, blue) = (game.settings()?, hardware.engine()?, &red.0, &blue.0);
    let sample = trials.map(|trials| (trials, rng_seed.unwrap_or_else(draw_rng_seed)));
    let odds = interruptible(py, &mut engine, |engine| match sample {
        Some((trials, rng_seed)) => Odds::sampled(engine, &settings, Contest::new(red, blue, trials, rng_seed)),
        None => Odds::exact(engine, &settings, red, blue),
    })?;
    let mut result = json!(odds);
    result["rng_seed"] = json!(sample.map(|(_, rng_seed)| rng_seed));
    Ok(json(&engine.sign(result)))
}

#[pyfunction]
pub fn replay(py: Python, a: PathBuf, b: PathBuf, hardware: Hardware) -> Result<String> {
    interruptible(py, &mut hardware.engine()?, |engine| {
        let mut names = naming::Names::on(engine.another());
        let played = AsPlayed::find(names.genome(a)?, names.genome(b)?)?;
        let mut result = json!(Odds::sampled(engine, &played.settings(), played.contest())?);
        result["rng_seed"] = played.rng_seed().into();
        (result["red"], result["blue"]) = (played.red.name.into(), played.blue.name.into());
        Ok(json(&result))
    })
}

/// A pattern by name, or as a width and a byte a cell: 0 dead, 1 red, 2 blue.
#[derive(FromPyObject)]
pub enum Start {
    Array(usize, Vec<u8>),
    Name(PathBuf),
}

impl Start {
    fn pattern(&self, grid: Option<&Grid>, engine: &Engine) -> symlife::Result<Pattern> {
        let (width, cells) = match self {
            Start::Name(name) => return naming::Names::on(engine.another()).pattern(name),
            Start::Array(width, cells) => (*width.max(&1), cells),
        };
        Ok(match grid {
            Some(&Grid::Torus(torus)) => Pattern::from_board(&board_of(torus, width, cells)?),
            _ => Pattern::from_cells(live_cells(width, cells).map(|(x, y, colour)| (x as i64, y as i64, colour))),
        })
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
        let start = start.pattern(grid.as_ref(), engine)?;
        let (rule, grid) = (rule.map_or_else(|| start.life_like_rule(), Ok)?, grid.as_ref().unwrap_or(start.grid()));
        let end = engine.advance_pattern(rule, &start, grid, steps)?;
        let Bounds { left, top, width, height } = end.bounds();
        let torus = if let Grid::Torus(torus) = grid { Some(torus) } else { None };
        let rle = end.to_rle().ok();
        Ok(json(&json!({
            "steps": steps, "rule": rule, "torus": torus, "population": end.population(),
            "red": end.count(Colour::Red), "blue": end.count(Colour::Blue),
            "bounds": { "left": left, "top": top, "width": width, "height": height },
            "rows": end.rows(), "rle": rle,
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

#[pyfunction]
pub fn backends(py: Python, benchmark: bool, hardware: Hardware) -> Result<String> {
    let (mut backends, mut engine) = (Backends::find(), hardware.engine()?);
    if benchmark {
        interruptible(py, &mut engine, |engine| backends.benchmark(engine))?;
    }
    Ok(json(&engine.sign(json!(backends))))
}
