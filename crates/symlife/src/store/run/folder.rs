//! What a run's folder holds.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::table::Table;
use crate::error::AtPath;
use crate::store::files::{PARTIAL_PREFIX, is_named};
use crate::store::lock::is_lock_file;
use crate::{Error, Result};

pub(super) const MANIFEST: &str = "run.json";
pub(super) const CHECKPOINT: &str = "checkpoint";
/// The file that makes a folder an experiment, whose runs lie below it.
pub(crate) const EXPERIMENT_FILE: &str = "experiment.json";
/// What file browsers leave in a folder that looks empty.
const CLUTTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", ".directory"];

/// Whether the folder holds a checkpoint of ours, in whatever condition.
pub(super) fn has_checkpoint(folder: &Path) -> bool {
    // TensorFlow's folders have a file of this name too, but not our tables.
    folder.join(CHECKPOINT).is_file() && folder.join(Table::Births.file()).is_file()
}

pub(crate) fn holds_experiment(folder: &Path) -> bool {
    folder.join(EXPERIMENT_FILE).is_file()
}

/// Whether a run has a file of this name.
pub(super) fn is_own_name(path: &Path) -> bool {
    let mut names = [MANIFEST, CHECKPOINT].into_iter().chain(Table::ALL.map(Table::file));
    names.any(|name| is_named(path, name)) || is_lock_file(path)
}

/// Refuses a path that holds anything but what a run leaves before its `run.json` is written. `kind` is "run" or the like.
pub(crate) fn check_unused(path: &Path, kind: &str) -> Result<()> {
    let refuse = |problem: String| {
        Err(Error::Input(format!(
            "{} is not a {kind}: {problem}. Name a {kind}, an empty folder or a new one",
            path.display()
        )))
    };
    if path.as_os_str().is_empty() {
        return Err(Error::Input(format!("the {kind}'s path is empty: name a {kind}, an empty folder or a new one")));
    }
    if let Some(file) = path.ancestors().find(|part| part.exists()).filter(|part| !part.is_dir()) {
        return refuse(format!("{} is a file", file.display()));
    }
    let entries = match fs::read_dir(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries.at(path)?,
    };
    for entry in entries {
        let name = entry.at(path)?.file_name().to_string_lossy().into_owned();
        if !is_lock_file(name.as_ref()) && !name.starts_with(PARTIAL_PREFIX) && !CLUTTER.contains(&name.as_str()) {
            return refuse(format!("it holds other things, such as {name}"));
        }
    }
    Ok(())
}
