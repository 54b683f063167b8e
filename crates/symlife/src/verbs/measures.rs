//! Measures of runs: as tidy rows, or as a report.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::exclusive;
use crate::model::contest::Engine;
use crate::store::naming::{Given, Names};
use crate::study::analysis::{self, Analysis, Measurements, Sampling};
use crate::study::experiment::{find_runs, label_rows};
use crate::study::outputs::{Outputs, is_standard_output};
use crate::study::report::{self, Report};
use crate::{Error, Result};

/// What [`analyze`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// Runs, finished or not, experiments, or folders with runs at any depth
    #[arg(required = true, value_name = "RUN")]
    pub runs: Vec<PathBuf>,
    /// Measure only this generation: a number, or "last"
    #[arg(long, value_name = "GENERATION")]
    pub at: Option<String>,
    /// Measure only the generations 0, K, 2K…
    #[arg(long, value_name = "K")]
    pub every: Option<u32>,
    /// The measures, and what they need
    #[command(flatten)]
    pub options: analysis::Request,
    /// For strength: the opponents [default: the fixed panel, or those that the run was bred against]
    #[arg(long, value_name = "GENOME", num_args = 1..)]
    pub panel: Vec<Given>,
    /// Write the CSV to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// The runs that these paths stand for. Each that is left out gives a warning.
pub(super) fn started(paths: &[PathBuf], engine: &Engine) -> Result<Vec<PathBuf>> {
    let mut left_out = Vec::new();
    let runs = find_runs(paths, &mut left_out)?;
    left_out.into_iter().for_each(|warning| engine.monitor().warn(warning));
    Ok(runs)
}

/// Measures runs. The rows of an experiment's runs also say which configuration and replicate they are of.
pub fn analyze(request: &AnalyzeRequest, engine: &mut Engine) -> Result<Measurements> {
    let (monitor, mut wanted) = (engine.monitor().clone(), request.options.clone());
    let inputs = request.panel.iter().filter_map(Given::name).chain(wanted.patterns.as_deref());
    let out = Outputs::reading(inputs).claim_if("out", &request.out, "csv")?;
    exclusive(("at", request.at.is_some()), &[("every", request.every.is_some())])?;
    wanted.sampling = match request.at.as_deref() {
        None => request.every.map_or(wanted.sampling, Sampling::Every),
        Some("last") => Sampling::Last,
        Some(text) => text
            .parse()
            .map(Sampling::At)
            .map_err(|_| Error::Input(format!("‹at› is {text:?}: give a whole number from 0, or \"last\"")))?,
    };
    let runs = started(&request.runs, engine)?;
    wanted.against = started(&wanted.against, engine)?;
    wanted.panel.extend(Names::on(engine).cells(&request.panel)?);
    let analysis = Analysis::new(&runs, &wanted)?;
    monitor.report("measuring", 0, analysis.games_left()?);
    let mut found = analysis.measure(engine)?;
    label_rows(&request.runs, &mut found)?;
    found.notes.iter().for_each(|note| monitor.warn(note));
    out.iter().try_for_each(|file| file.save(found.to_csv().as_bytes(), &monitor))?;
    Ok(found)
}

/// What [`report`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReportRequest {
    /// Runs, folders of runs, or an experiment's folder. Subfolders, or runs with equal parameters, form groups
    #[arg(required = true, value_name = "RUN|DIR")]
    pub runs: Vec<PathBuf>,
    /// The HTML file (- is standard output) [default: report.html, in the folder if only one is named]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Also write each figure and table into this folder, as SVG and CSV, in place of those of an earlier report
    #[arg(long, value_name = "FOLDER")]
    pub figures: Option<PathBuf>,
    /// What it shows beyond the usual
    #[command(flatten)]
    pub options: report::Options,
}

/// What [`report`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reported {
    /// The page.
    pub path: String,
}

/// Writes one self-contained page on some runs or an experiment. If that lacks runs because they failed, it is written
/// and the result is an error.
pub fn report(request: &ReportRequest, engine: &mut Engine) -> Result<Reported> {
    let (out, figures) = (request.out.as_deref(), request.figures.as_deref());
    Report::check_outputs(&request.runs, &request.options, out, figures)?;
    engine.monitor().report("measuring", 0, 0);
    let report = Report::new(&request.runs, &request.options, engine)?;
    report.warnings().iter().for_each(|warning| engine.monitor().warn(warning));
    // A pipe's reader would never learn that runs are lacking.
    if out.is_some_and(is_standard_output) {
        report.check_complete()?;
    }
    let path = report.write(out, figures)?.display().to_string();
    report.check_complete().map(|()| Reported { path })
}
