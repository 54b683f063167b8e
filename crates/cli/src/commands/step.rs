//! `symlife step`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde_json::json;
use symlife::pattern::{Bounds, Grid, Pattern, SourceRule};
use symlife::stepping;
use symlife::{Colour, Error, Outputs, Result, Rule, Torus};

use crate::context::Context;
use crate::files::Targets;
use crate::flags::step_count;
use crate::output;
use crate::progress::{self, Status};

/// The longest side of a board that is drawn in the terminal.
const MAX_DRAWN_SIDE: u64 = 200;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  symlife step acorn --steps 5206 --out ash.rle
  symlife step glider --steps 20 --torus 8x8
  symlife step game.rle --steps 270 --json"
)]
pub struct Args {
    /// A pattern file of one colour or two (- is standard input), a built-in name, an apgcode or a run's genome
    pattern: OsString,
    /// Steps to run
    #[arg(long, value_name = "N", value_parser = step_count())]
    steps: u32,
    /// Run on this torus [default: the file's grid, else the unbounded plane]
    #[arg(long, value_name = "WxH")]
    torus: Option<Torus>,
    /// Run on the unbounded plane, whatever grid the file names
    #[arg(long, conflicts_with = "torus")]
    plane: bool,
    /// A Life-like rule without B0; for two colours, with odd birth counts [default: the file's, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<Rule>,
    /// Write the result as RLE (- is standard output)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut targets = Targets::new(Outputs::reading([&args.pattern]), context.json);
    let file = targets.claim("out", args.out.as_deref(), Some("rle"))?;
    let start = context.names()?.pattern(&args.pattern)?;
    let in_source = |error: Error, advice: &str| match error {
        Error::Input(cause) => Error::Input(format!("{}: {cause}{advice}", args.pattern.display())),
        other => other,
    };
    let rule =
        args.rule.map_or_else(|| start.life_like_rule(), Ok).map_err(|cause| in_source(cause, " (see --rule)"))?;
    let grid = match args.torus {
        Some(torus) => Grid::Torus(torus),
        None if args.plane => Grid::Plane,
        None => start.grid().clone(),
    };

    // Cells that lie too far apart to be written are refused before the steps, and not after them.
    if args.out.is_some() && start.bounds().area() > u32::MAX.into() {
        start.to_rle().map_err(|cause| in_source(cause, ""))?;
    }

    let (mut engine, done) = (context.engine()?, AtomicU32::new(0));
    let status = || Status { done: done.load(Relaxed).into(), total: args.steps.into(), ..Status::default() };
    let report = |steps| done.store(steps, Relaxed);
    let advice = if matches!(grid, Grid::Other(_)) { " (see --torus and --plane)" } else { "" };
    let end = progress::show("steps", status, || {
        stepping::advance_pattern(&mut engine, rule, &start, &grid, args.steps, &report)
    })
    .map_err(|cause| in_source(cause, advice))?;

    if let Some(file) = file {
        file.save_rle("", &end)?;
    }
    let Bounds { left, top, width, height } = end.bounds();
    let torus = if let Grid::Torus(torus) = grid { Some(torus) } else { None };
    if context.json {
        return output::json(&json!({
            "steps": args.steps, "rule": rule, "torus": torus, "population": end.population(),
            "red": end.count(Colour::Red), "blue": end.count(Colour::Blue),
            "bounds": { "left": left, "top": top, "width": width, "height": height }, "rows": end.rows(),
        }));
    }
    if targets.is_piped() {
        return Ok(());
    }
    output::line(caption(&end, args.steps))?;
    end.rule().and_then(SourceRule::plaintext_comment).into_iter().try_for_each(output::line)?;
    let side = torus.map_or(width.max(height), |torus| torus.width().max(torus.height()).into());
    match args.out {
        None if side > MAX_DRAWN_SIDE => output::note("Too large to draw here: --out FILE writes it as RLE."),
        None => end.rows().into_iter().flatten().try_for_each(output::line)?,
        Some(_) => {}
    }
    Ok(())
}

/// A plaintext comment, so that a drawing of one colour can be piped into another command.
fn caption(end: &Pattern, steps: u32) -> String {
    let colours = match end.has_two_colours() {
        true => format!(" ({} red, {} blue)", end.count(Colour::Red), end.count(Colour::Blue)),
        false => String::new(),
    };
    let place = match (end.grid(), end.bounds()) {
        (Grid::Torus(torus), _) => format!("on a torus of {torus}"),
        (_, Bounds { width, height, .. }) => format!("in a box of {width} x {height}"),
    };
    format!("! step {steps}: population {}{colours}, {place}", end.population())
}
