//! `symlife analyze`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use symlife::analysis::{Analysis, Measure, Request, Sampling};
use symlife::experiment::{find_started_runs, label_rows};
use symlife::{Outputs, Result, Torus};

use crate::context::Context;
use crate::files::{Target, Targets};
use crate::flags::step_count;
use crate::{output, progress};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = measures_help())]
pub struct Args {
    /// Runs, finished or not, experiments, or folders with runs at any depth
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// A measure to take; repeat it, or part names with commas [default: those marked * below]
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    measures: Vec<Measure>,
    /// Measure only this generation: a number, or `last`
    #[arg(long, value_name = "GENERATION", value_parser = generation)]
    at: Option<Sampling>,
    /// Measure only the generations 0, K, 2K…
    #[arg(long, value_name = "K", conflicts_with = "at")]
    every: Option<u32>,
    /// For designed: the opponents, from this folder and below it
    #[arg(long, value_name = "FOLDER")]
    patterns: Option<PathBuf>,
    /// For designed: skip patterns whose box has more cells
    #[arg(long, value_name = "N", default_value_t = Request::default().max_area)]
    max_area: u64,
    /// For versus: one run for each RUN, paired in order
    #[arg(long, value_name = "RUN", num_args = 1..)]
    against: Vec<PathBuf>,
    /// For fitness: shuffles of each genome
    #[arg(long, value_name = "N", default_value_t = Request::default().shuffles)]
    shuffles: u32,
    /// Games a pair [default: 50 in past_winners, 20 in designed, 4 in strength, else the run's num_trials]
    #[arg(long, value_name = "N")]
    trials: Option<u32>,
    /// For progress: generations to look back [default: --every, else 10]
    #[arg(long, value_name = "K")]
    lag: Option<u32>,
    /// For strength: the opponents [default: the fixed panel, or those that the run was bred against]
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    panel: Vec<OsString>,
    /// For strength: the board [default: 144x72]
    #[arg(long, value_name = "WxH")]
    panel_torus: Option<Torus>,
    /// For strength: the steps of a game [default: 1296]
    #[arg(long, value_name = "N", value_parser = step_count())]
    panel_steps: Option<u32>,
    /// Write the CSV to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn generation(text: &str) -> Result<Sampling, &'static str> {
    match text {
        "last" => Ok(Sampling::Last),
        _ => text.parse().map(Sampling::At).map_err(|_| "give a whole number from 0, or `last`"),
    }
}

fn measures_help() -> String {
    let line = |measure: &Measure| {
        let mark = if Measure::DEFAULT.contains(measure) { '*' } else { ' ' };
        format!("\n{mark} {:<23}{}", measure.name(), measure.description())
    };
    format!(
        "Measures, all but strength seeded by each run's own --rng-seed:{}",
        Measure::ALL.iter().map(line).collect::<String>()
    )
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let inputs = args.panel.iter().map(OsString::as_os_str).chain(args.patterns.as_deref().map(Path::as_os_str));
    let out = Targets::new(Outputs::reading(inputs), context.json).claim("out", args.out.as_deref(), Some("csv"))?;
    let mut left_out = Vec::new();
    let runs = find_started_runs(&args.runs, &mut left_out)?;
    let mut request = Request::default();
    request.measures = args.measures;
    request.sampling = args.at.or(args.every.map(Sampling::Every)).unwrap_or_default();
    request.rng_seed = context.rng_seed;
    request.patterns = args.patterns;
    request.max_area = args.max_area;
    request.against = find_started_runs(&args.against, &mut left_out)?;
    request.shuffles = args.shuffles;
    request.trials = args.trials;
    request.lag = args.lag;
    for name in &args.panel {
        request.panel.extend(context.names()?.genomes(name)?.into_iter().map(|named| named.genome));
    }
    (request.panel_torus, request.panel_steps) = (args.panel_torus, args.panel_steps);
    left_out.iter().for_each(output::warning);
    let analysis = Analysis::new(&runs, &request)?;

    let total = analysis.games_left()?;
    let mut engine = context.engine()?;
    let mut found =
        progress::show_games(engine.monitor().clone(), total, "measuring", || analysis.measure(&mut engine))?;

    label_rows(&args.runs, &mut found)?;
    found.notes.iter().for_each(output::warning);
    if let Some(target) = out.or((!context.json).then_some(Target::StandardOutput)) {
        target.save(found.to_csv().as_bytes())?;
    }
    if context.json { output::json(&found.rows) } else { Ok(()) }
}
