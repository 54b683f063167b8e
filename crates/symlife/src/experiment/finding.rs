//! What paths stand for: the runs in them, and the files that belong to a run or an experiment.

use std::path::{Path, PathBuf};

use super::{Experiment, manifest};
use crate::files::is_named;
use crate::run::{self, Run};
use crate::text::natural_order;
use crate::{Error, Result};

/// `paths`, with each experiment's folder replaced by its runs that have a complete generation.
pub fn find_runs(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut runs = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let found = if Run::exists(path) {
            Vec::new()
        } else if Experiment::exists(path) {
            let started = Experiment::open(path)?.status().into_iter().filter(|run| run.generation.is_some());
            started.map(|run| run.path).collect()
        } else {
            runs_below(path)
        };
        // Opening what is left as a run says what is wrong with it.
        runs.extend(if found.is_empty() { vec![path.to_owned()] } else { found });
    }
    Ok(runs)
}

/// As [`find_runs`], with a warning for each run of a folder or an experiment that has nothing to
/// measure, and is left out.
pub fn find_started_runs(paths: &[impl AsRef<Path>], warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let (mut runs, mut left_out) = (Vec::new(), Vec::new());
    for path in paths.iter().map(AsRef::as_ref) {
        let mut take = |run: PathBuf, is_started: bool, error: Option<String>| match is_started {
            true => runs.push(run),
            false => left_out.push(left_out_warning(run.display(), error)),
        };
        if Run::exists(path) {
            take(path.to_owned(), true, None);
        } else if Experiment::exists(path) {
            for run in Experiment::open(path)?.status() {
                take(run.path, run.generation.is_some(), run.error);
            }
        } else {
            for run in find_runs(&[path])? {
                let is_unstarted = Run::open(&run).is_ok_and(|run| run.last_generation().is_none());
                take(run, !is_unstarted, None);
            }
        }
    }
    if let ([], [first, ..]) = (&runs[..], &left_out[..]) {
        return Err(Error::Input(format!("there is no run to measure: {first}")));
    }
    warnings.extend(left_out);
    Ok(runs)
}

pub(crate) fn left_out_warning(name: impl std::fmt::Display, error: Option<String>) -> String {
    match error {
        Some(error) => format!("{name} is left out, since it failed: {error}"),
        None => format!("{name} is left out, since it has no complete generation"),
    }
}

/// "run" or "experiment", if writing to `path` would damage one.
pub fn owner_of(path: &Path) -> Option<&'static str> {
    // A write follows links.
    let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let is_manifest = is_named(&path, manifest::FILE) && path.parent().is_some_and(Experiment::exists);
    if is_manifest { Some("experiment") } else { run::is_own_file(&path).then_some("run") }
}

/// The runs in a folder and a few levels below it, with numbered ones in numerical order.
fn runs_below(folder: &Path) -> Vec<PathBuf> {
    let order = |entry: &walkdir::DirEntry| natural_order(&entry.file_name().to_string_lossy());
    let walk = walkdir::WalkDir::new(folder).max_depth(3).follow_links(true).sort_by_key(order);
    let folders = walk.into_iter().flatten().filter(|entry| entry.file_type().is_dir());
    folders.map(walkdir::DirEntry::into_path).filter(|path| Run::exists(path)).collect()
}
