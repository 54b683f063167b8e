//! The runs that paths stand for. None that has results is ever left out.

use std::path::{Path, PathBuf};

use super::plan::Experiment;
use super::status::{RunStatus, Status};
use crate::run::Run;
use crate::text::natural_order;
use crate::{Error, Result};

/// The runs of an experiment that have a complete generation.
pub(crate) struct Started {
    pub runs: Vec<RunStatus>,
    /// A warning for each that failed before it had one.
    pub failures: Vec<String>,
}

impl Experiment {
    /// It fails if any run's results are damaged or gone, and else warns of each that has none, by `name`.
    pub(crate) fn started(&self, name: fn(&RunStatus) -> String, warnings: &mut Vec<String>) -> Result<Started> {
        let mut started = Started { runs: Vec::new(), failures: Vec::new() };
        for run in self.status() {
            match &run.error {
                Some(damage) if run.is_damaged => return Err(Error::Failed(damage.clone())),
                _ if run.generation.is_some() => started.runs.push(run),
                _ if run.analysis_seconds > 0.0 && run.status != Status::Running => {
                    let advice = "restore it from a copy, or resume the experiment to make it again";
                    return Err(Error::Failed(format!("{} had results, which are gone: {advice}", run.path.display())));
                }
                Some(error) => started.failures.push(format!("{} is left out, since it failed: {error}", name(&run))),
                None => warnings.push(unstarted(&name(&run))),
            }
        }
        Ok(started)
    }
}

fn unstarted(name: &str) -> String {
    format!("{name} is left out, since it has no complete generation")
}

/// `paths`, with each experiment's folder replaced by its runs that have a complete generation.
/// It fails if one of an experiment's runs has failed without any, or is damaged or gone.
pub fn find_runs(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut runs = Vec::new();
    for path in paths {
        let found = runs_in(path.as_ref(), &mut Vec::new())?;
        // Opening what is left as a run says what is wrong with it.
        runs.extend(if found.is_empty() { vec![path.as_ref().to_owned()] } else { found });
    }
    Ok(runs)
}

/// As [`find_runs`], but it checks every file of each run, and leaves out with a warning those of a folder or an
/// experiment that have nothing to measure yet.
pub fn find_started_runs(paths: &[impl AsRef<Path>], warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let (mut runs, mut left_out) = (Vec::new(), Vec::new());
    for path in paths.iter().map(AsRef::as_ref) {
        let found = runs_in(path, &mut left_out)?;
        if Experiment::exists(path) {
            runs.extend(found);
            continue;
        }
        for folder in if found.is_empty() { vec![path.to_owned()] } else { found } {
            let run = Run::open(&folder)?;
            run.verify()?;
            match run.last_generation() {
                None if folder != path => left_out.push(unstarted(&folder.to_string_lossy())),
                _ => runs.push(folder),
            }
        }
    }
    if let ([], [first, ..]) = (&runs[..], &left_out[..]) {
        return Err(Error::Input(format!("there is no run to measure: {first}")));
    }
    warnings.extend(left_out);
    Ok(runs)
}

fn runs_in(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    if Run::exists(path) {
        return Ok(vec![path.to_owned()]);
    }
    if !Experiment::exists(path) {
        return Ok(runs_below(path, warnings));
    }
    let Started { runs, failures } = Experiment::open(path)?.started(|run| run.path.display().to_string(), warnings)?;
    match failures.first() {
        Some(failure) => Err(Error::Failed(format!("{failure}. Resume the experiment, or name its other runs"))),
        None => Ok(runs.into_iter().map(|run| run.path).collect()),
    }
}

/// The runs in a folder and a few levels below it, with numbered ones in numerical order.
fn runs_below(folder: &Path, warnings: &mut Vec<String>) -> Vec<PathBuf> {
    let order = |entry: &walkdir::DirEntry| natural_order(&entry.file_name().to_string_lossy());
    let mut runs = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(3).follow_links(true).sort_by_key(order) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && Run::exists(entry.path()) => runs.push(entry.into_path()),
            Err(cause) if cause.depth() > 0 && cause.loop_ancestor().is_none() => {
                warnings.push(format!("{cause}, so any run there is left out"));
            }
            _ => {}
        }
    }
    runs
}
