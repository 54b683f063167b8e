//! Running one board.

use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::arguments::{exclusive, step_count};
use crate::formats::pattern::{Bounds, Grid, Pattern};
use crate::formats::stepping::advance_pattern;
use crate::model::contest::Engine;
use crate::store::naming::{Given, Names};
use crate::study::outputs::Outputs;
use crate::{Colour, Error, Result, Rule, Torus};

/// What [`step`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StepRequest {
    /// A pattern file of one colour or two (- is standard input), a built-in name, an apgcode or a run's genome
    pub pattern: Given,
    /// Steps to run
    #[arg(long, value_name = "N", value_parser = step_count())]
    pub steps: u32,
    /// Run on this torus [default: the file's grid, else the unbounded plane]
    #[arg(long, value_name = "WxH")]
    pub torus: Option<Torus>,
    /// Run on the unbounded plane, whatever grid the file names
    #[arg(long)]
    pub plane: bool,
    /// A Life-like rule without B0; for two colours, with odd birth counts [default: the file's, else B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<Rule>,
    /// Write the result as RLE (- is standard output)
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// What [`step`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stepped {
    /// The steps that it ran.
    pub steps: u32,
    /// The rule.
    pub rule: Rule,
    /// The board, if it was a torus.
    pub torus: Option<Torus>,
    /// What it has become. In JSON that is `population`, `red`, `blue`, `bounds`, `rows` and `rle`.
    #[serde(flatten, serialize_with = "cells")]
    pub pattern: Pattern,
}

fn cells<S: Serializer>(pattern: &Pattern, serializer: S) -> Result<S::Ok, S::Error> {
    let Bounds { left, top, width, height } = pattern.bounds();
    let keys = json!({
        "population": pattern.population(), "red": pattern.count(Colour::Red), "blue": pattern.count(Colour::Blue),
        "bounds": { "left": left, "top": top, "width": width, "height": height },
        "rows": pattern.rows(), "rle": pattern.to_rle().ok(),
    });
    keys.serialize(serializer)
}

/// Runs one board, on a torus or on the unbounded plane.
pub fn step(request: &StepRequest, engine: &mut Engine) -> Result<Stepped> {
    exclusive(("plane", request.plane), &[("torus", request.torus.is_some())])?;
    let file = Outputs::reading(request.pattern.name()).claim_if("out", &request.out, "rle")?;
    let (start, monitor, steps) =
        (Names::on(engine).pattern(&request.pattern)?, engine.monitor().clone(), request.steps);
    let in_source = |error: Error, advice: &str| match (error, request.pattern.name()) {
        (Error::Input(cause), Some(name)) => Error::Input(format!("{}: {cause}{advice}", name.display())),
        (other, _) => other,
    };
    let rule = request.rule.map_or_else(|| start.life_like_rule(), Ok);
    let rule = rule.map_err(|cause| in_source(cause, " (see ‹rule›)"))?;
    let grid = match request.torus {
        Some(torus) => Grid::Torus(torus),
        None if request.plane => Grid::Plane,
        None => start.grid().clone(),
    };
    // Cells that lie too far apart to be written are refused before the steps, and not after them.
    if file.is_some() && start.bounds().area() > u32::MAX.into() {
        start.to_rle().map_err(|cause| in_source(cause, ""))?;
    }
    let advice = if matches!(grid, Grid::Other(_)) { " (see ‹torus› and ‹plane›)" } else { "" };
    let report = |done: u32| monitor.report(format!("step {done} of {steps}"), done.into(), steps.into());
    let end = advance_pattern(engine, rule, &start, &grid, steps, &report).map_err(|cause| in_source(cause, advice))?;
    file.iter().try_for_each(|file| file.save_rle("", &end, &monitor))?;
    Ok(Stepped { steps, rule, torus: if let Grid::Torus(torus) = grid { Some(torus) } else { None }, pattern: end })
}
