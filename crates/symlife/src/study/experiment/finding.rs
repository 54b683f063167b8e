//! The runs that paths stand for. None that has results is ever left out.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_os_str;
use walkdir::WalkDir;

use super::folder::STATUS_FOLDER;
use super::plan::Experiment;
use super::status::{RunStatus, Status};
use crate::error::AtPath;
use crate::store::run::Run;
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

/// `paths`, with each folder or experiment replaced by the runs at any depth below it. Every file of each run is checked.
/// Those that have nothing to measure yet are left out with a warning, but one that has failed, or is damaged or gone,
/// is an error.
pub fn find_runs(paths: &[impl AsRef<Path>], warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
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
    // Both an experiment and the folder that holds it tell of a run that has just begun.
    let mut told = HashSet::new();
    warnings.extend(left_out.into_iter().filter(|warning| told.insert(warning.clone())));
    Ok(runs)
}

/// As [`find_runs`], but a run that several of the paths lead to comes only once.
pub(crate) fn find_distinct_runs(paths: &[impl AsRef<Path>], warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let (mut seen, mut runs) = (HashSet::new(), Vec::new());
    for path in find_runs(paths, warnings)? {
        if seen.insert(path.canonicalize().at(&path)?) {
            runs.push(path);
        }
    }
    Ok(runs)
}

pub(super) fn runs_in(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    if Run::exists(path) {
        return Ok(vec![path.to_owned()]);
    }
    if !Experiment::exists(path) {
        return if path.is_dir() { runs_below(path, warnings) } else { Ok(Vec::new()) };
    }
    let Started { runs, failures } = Experiment::open(path)?.started(|run| run.path.display().to_string(), warnings)?;
    match failures.first() {
        Some(failure) => Err(Error::Failed(format!("{failure}. Resume the experiment, or name its other runs"))),
        None => Ok(runs.into_iter().map(|run| run.path).collect()),
    }
}

/// The runs at any depth in a folder, each once, with numbered ones in numerical order.
fn runs_below(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let top = folder.canonicalize().at(folder)?;
    // Links are followed last, so that a run goes by its own name and not by one such as `latest`.
    let (mut roots, mut seen, mut runs) = (VecDeque::from([folder.to_owned()]), HashSet::new(), Vec::new());
    while let Some(root) = roots.pop_front() {
        let walk = WalkDir::new(&root).sort_by(|a, b| compare_os_str(a.file_name(), b.file_name())).into_iter();
        // Only the system may read the `lost+found` of a disk.
        let mut entries = walk.filter_entry(|entry| entry.file_name() != "lost+found");
        while let Some(entry) = entries.next() {
            let entry = entry.map_err(|cause| {
                Error::Input(format!("{cause}, so runs there would be missed: name the folders that can be read"))
            })?;
            let path = entry.path();
            if entry.depth() > 0 && entry.path_is_symlink() {
                match path.canonicalize() {
                    // One that leads back up would bring in the folder's neighbours.
                    Ok(target) if target.is_dir() && !top.starts_with(&target) => roots.push_back(path.to_owned()),
                    Ok(_) => {}
                    Err(cause) => warnings.push(format!("the link {} leads nowhere: {cause}", path.display())),
                }
            } else if entry.depth() == 0 || entry.file_type().is_dir() {
                if !seen.insert(path.canonicalize().at(path)?) {
                    entries.skip_current_dir();
                } else if Run::exists(path) {
                    runs.push(path.to_owned());
                } else if Experiment::exists(path) && path.join(STATUS_FOLDER).is_dir() {
                    // The walk finds the runs that are there. Only the experiment's records know of those that are not.
                    runs_in(path, warnings)?;
                }
            }
        }
    }
    runs.sort_by(|a, b| a.iter().zip(b).find(|(a, b)| a != b).map_or(a.cmp(b), |(a, b)| compare_os_str(a, b)));
    Ok(runs)
}
