//! Measures, experiments, reports and imports.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use symlife::Error;
use symlife::analysis::{Analysis, Measure, Request, Sampling};
use symlife::contest::Engine;
use symlife::experiment::{Design, Experiment, Status, find_started_runs, label_rows};
use symlife::import::Archive;
use symlife::lineage::Families;
use symlife::report::Report;
use symlife::run::Run;

use crate::genome::{Cells, unwrapped};
use crate::work::{Hardware, Result, interruptible, json, parse, report_share, watched};

/// What `analyze`, `experiment` and `report` all take.
#[derive(FromPyObject)]
pub struct Survey(Vec<String>, Option<PathBuf>, Option<u64>);

impl Survey {
    /// The measures, the folder of patterns and the RNG seed.
    fn parsed(self) -> Result<(Vec<Measure>, Option<PathBuf>, Option<u64>)> {
        Ok((self.0.iter().map(|name| parse(name)).collect::<Result<_>>()?, self.1, self.2))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct AnalysisOptions {
    last: bool,
    at: Option<u32>,
    every: Option<u32>,
    against: Vec<PathBuf>,
    max_area: Option<u64>,
    shuffles: Option<u32>,
    trials: Option<u32>,
    lag: Option<u32>,
    panel: Vec<Cells>,
    panel_torus: Option<String>,
    panel_steps: Option<u32>,
}

/// The rows, and notes on what could not be measured.
#[pyfunction]
pub fn analyze(
    py: Python,
    runs: Vec<PathBuf>,
    survey: Survey,
    options: AnalysisOptions,
    hardware: Hardware,
) -> Result<(String, Vec<String>)> {
    let mut request = Request::default();
    (request.measures, request.patterns, request.rng_seed) = survey.parsed()?;
    let unless_chosen = if options.last { Sampling::Last } else { Sampling::All };
    request.sampling = options.at.map(Sampling::At).or(options.every.map(Sampling::Every)).unwrap_or(unless_chosen);
    let mut notes = Vec::new();
    request.against = find_started_runs(&options.against, &mut notes)?;
    request.max_area = options.max_area.unwrap_or(request.max_area);
    request.shuffles = options.shuffles.unwrap_or(request.shuffles);
    (request.trials, request.lag) = (options.trials, options.lag);
    (request.panel, request.panel_steps) = (unwrapped(options.panel), options.panel_steps);
    request.panel_torus = options.panel_torus.as_deref().map(parse).transpose()?;
    interruptible(py, &mut hardware.engine()?, |engine| {
        let mut found = Analysis::new(&find_started_runs(&runs, &mut notes)?, &request)?.measure(engine)?;
        label_rows(&runs, &mut found)?;
        Ok((json(&found.rows), [notes, found.notes].concat()))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ExperimentOptions {
    file: Option<PathBuf>,
    toml: Option<String>,
    replicates: Option<u32>,
    generations: Option<u32>,
    set: Vec<String>,
}

/// Runs an experiment, writes its report, and returns the status of its runs and notes on the plan.
#[pyfunction]
pub fn experiment(
    py: Python,
    out: PathBuf,
    survey: Survey,
    given: ExperimentOptions,
    hardware: Hardware,
    progress: Option<Py<PyAny>>,
) -> Result<(String, Vec<String>)> {
    let design = match (&given.file, &given.toml) {
        (Some(path), _) => Some(Design::named(path)?),
        (_, Some(text)) => Some(Design::parse(text)?),
        _ => None,
    };
    let mut options = symlife::experiment::Options::default();
    (options.measures, options.patterns, options.rng_seed) = survey.parsed()?;
    (options.replicates, options.generations, options.set) = (given.replicates, given.generations, given.set);
    let share = Mutex::new(0.0);
    let tick = |py: Python| {
        let share = *share.lock().expect("nothing panics under this lock");
        report_share(py, &progress, share)
    };
    let (runs, notes) = watched(py, &mut hardware.engine()?, tick, |engine| {
        let experiment = Experiment::plan(design.as_ref(), &out, &options)?;
        let runs = experiment.run(engine, |now| *share.lock().expect("nothing panics under this lock") = now.share)?;
        let mut notes = experiment.notes().to_vec();
        if runs.iter().any(|run| run.status == Status::Done) {
            match Report::new(&[&out], &Default::default(), engine) {
                // The caller learns of a failed run from its status.
                Err(Error::Failed(cause)) if runs.iter().any(|run| run.status == Status::Failed) => {
                    notes.push(format!("the report was not written: {cause}"));
                }
                report => drop(report?.write(None, None)?),
            }
        }
        Ok((runs, notes))
    })?;
    report_share(py, &progress, 1.0)?;
    Ok((json(&runs), notes))
}

#[pyfunction]
pub fn experiment_status(py: Python, out: PathBuf) -> Result<String> {
    Ok(json(&py.detach(|| Experiment::open(&out).map(|experiment| experiment.status()))?))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ReportOptions {
    title: Option<String>,
    test: Option<String>,
    test_mean: bool,
}

/// The page's path, and warnings.
#[pyfunction]
pub fn report(
    py: Python,
    runs: Vec<PathBuf>,
    survey: Survey,
    given: ReportOptions,
    out: Option<PathBuf>,
    figures: Option<PathBuf>,
    hardware: Hardware,
) -> Result<(PathBuf, Vec<String>)> {
    let mut options = symlife::report::Options::default();
    (options.measures, options.patterns, options.rng_seed) = survey.parsed()?;
    (options.title, options.test_mean) = (given.title, given.test_mean);
    options.test = given.test.as_deref().map(parse).transpose()?;
    Report::check_outputs(&runs, &options, out.as_deref(), figures.as_deref())?;
    interruptible(py, &mut hardware.engine()?, |engine| {
        let report = Report::new(&runs, &options, engine)?;
        let path = report.write(out.as_deref(), figures.as_deref())?;
        report.check_complete()?;
        Ok((path, report.warnings().to_vec()))
    })
}

/// Returns warnings.
#[pyfunction]
pub fn import_model_s(
    py: Python,
    folder: PathBuf,
    out: PathBuf,
    log: Option<String>,
    skip_damaged: bool,
) -> Result<Vec<String>> {
    let mut options = symlife::import::Options::default();
    (options.log, options.skip_damaged) = (log, skip_damaged);
    let archive = py.detach(|| Archive::read(&folder, &options))?;
    py.check_signals()?;
    py.detach(|| archive.write_run(&out))?;
    Ok(archive.warnings().to_vec())
}

/// The families of runs, and warnings.
#[pyfunction]
pub fn families(py: Python, runs: Vec<PathBuf>) -> Result<(String, Vec<String>)> {
    interruptible(py, &mut Engine::new(Some(1), None)?, |engine| {
        let mut warnings = Vec::new();
        let runs =
            find_started_runs(&runs, &mut warnings)?.iter().map(Run::open).collect::<symlife::Result<Vec<_>>>()?;
        let found = Families::of(&runs, engine.monitor())?;
        Ok((json(&found), [warnings, found.notes].concat()))
    })
}
