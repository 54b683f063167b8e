//! What an experiment's folder holds, and the names that its configurations may have there.

use std::path::Path;

use crate::model::random::{Purpose, Stream};
use crate::store::run::{EXPERIMENT_FILE, check_unused};
use crate::{Error, Result};

pub(crate) const REPORT_FILE: &str = "report.html";
pub(crate) const MEASURES_FILE: &str = "measures.csv";
pub(crate) const FIGURES_FOLDER: &str = "figures";
pub(crate) const SLURM_FOLDER: &str = "slurm";
/// The folder of the runs' records and locks.
pub(crate) const STATUS_FOLDER: &str = ".status";

const MAX_NAME_BYTES: usize = 200;

/// A path that is not Unicode is no reason to withhold results.
pub(super) fn path_as_text<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// Refuses a folder that holds anything but the leavings of a start that was killed.
pub(super) fn check_is_free(folder: &Path) -> Result<()> {
    check_unused(folder, "run").map_err(|error| match error {
        Error::Input(_) => Error::Input(format!(
            "{} is not an experiment: ‹out› must be an experiment, an empty folder or a new one",
            folder.display()
        )),
        other => other,
    })
}

/// Refuses a configuration's name that is not a folder of its own on every system.
pub(super) fn check_name(name: &str) -> Result<()> {
    const TAKEN: [&str; 5] = [EXPERIMENT_FILE, REPORT_FILE, MEASURES_FILE, FIGURES_FOLDER, SLURM_FOLDER];
    let problem = if name.is_empty() || name.len() > MAX_NAME_BYTES {
        "it must have 1 to 200 bytes"
    } else if name.starts_with('.') || name.contains(|c: char| c == '/' || c == '\\' || c.is_control()) {
        "it must not start with a dot, or hold a slash or a control character"
    } else if cfg!(windows) && (name.contains(['<', '>', ':', '"', '|', '?', '*']) || name.ends_with(['.', ' '])) {
        "Windows allows none of < > : \" | ? * in it, and no dot or space at its end"
    } else if TAKEN.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
        "the experiment uses that name itself"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("the configuration {name:?} cannot name a folder: {problem}")))
}

/// A name that is too long for a folder keeps its start, and ends in a digest of the whole.
pub(super) fn shortened(name: String) -> String {
    if name.len() <= MAX_NAME_BYTES {
        return name;
    }
    let digest = format!("~{:016x}", Stream::new(0, Purpose::Experiment).named(&name).word());
    format!("{}{digest}", &name[..name.floor_char_boundary(MAX_NAME_BYTES - digest.len())])
}
