//! `symlife report`.

use std::path::{Path, PathBuf};

use serde_json::json;
use symlife::analysis::Measure;
use symlife::contest::Engine;
use symlife::report::{Options, Report};
use symlife::{Outputs, Result};

use crate::context::Context;
use crate::files::Targets;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Runs, folders of runs, or an experiment's folder. Subfolders, or runs with equal parameters, form groups
    #[arg(required = true, value_name = "RUN|DIR")]
    runs: Vec<PathBuf>,
    /// The HTML file (- is standard output) [default: report.html, in the folder if only one is named]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write each figure and table into this folder, as SVG and CSV, in place of those of an earlier report
    #[arg(long, value_name = "FOLDER")]
    figures: Option<PathBuf>,
    /// Play each run's champion against the patterns in this folder, such as Golly's Patterns/Life
    #[arg(long, value_name = "FOLDER")]
    patterns: Option<PathBuf>,
    /// Also plot this measure by generation, such as generations or productivity
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    measures: Vec<Measure>,
    /// Compare the groups on this measure [default: strength]
    #[arg(long, value_name = "NAME")]
    test: Option<Measure>,
    /// Compare them on its mean over the generations, instead of its last value
    #[arg(long)]
    test_mean: bool,
    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

/// Makes a report, and shows the progress of the measures that it still needs.
pub fn make(paths: &[impl AsRef<Path>], options: &Options, engine: &Engine) -> Result<Report> {
    progress::show_games(engine.monitor().clone(), 0, "measuring", || Report::new(paths, options, engine))
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut targets = Targets::new(Outputs::default().studying(&args.runs), context.json);
    targets.claim("out", args.out.as_deref(), Some("html"))?;
    let mut options = Options::default();
    options.title = args.title;
    options.measures = args.measures;
    options.patterns = args.patterns;
    (options.test, options.test_mean) = (args.test, args.test_mean);
    options.rng_seed = context.rng_seed;
    let out = args.out.as_deref().filter(|_| !targets.is_piped());
    Report::check_outputs(&args.runs, &options, out, args.figures.as_deref())?;
    let report = make(&args.runs, &options, &context.engine()?)?;
    report.warnings().iter().for_each(output::warning);
    if targets.is_piped() {
        args.figures.iter().try_for_each(|folder| report.write_figures(folder))?;
        return report.check_complete().and(output::bytes(report.html().as_bytes()));
    }
    let path = report.write(out, args.figures.as_deref())?.display().to_string();
    report.check_complete().and(if context.json { output::json(&json!({ "path": path })) } else { output::line(path) })
}
