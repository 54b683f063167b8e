//! Telling the runs of a study apart: those of an experiment, or of a folder whose subfolders are its groups.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Experiment;
use super::finding::runs_in;
use crate::Result;
use crate::store::run::{Run, Source};
use crate::study::analysis::{Measurements, Settings, varying};

/// A run with its configuration and replicate.
type Placed = (Run, String, u32);

fn in_experiment(folder: &Path) -> Result<Vec<Placed>> {
    let runs = Experiment::open(folder)?.status().into_iter();
    Ok(runs.filter_map(|run| Some((Run::open(&run.path).ok()?, run.configuration, run.replicate))).collect())
}

/// The runs of these folders, each in the group of the folder that holds it, unless those are no groups.
fn in_folders(folders: &[&Path]) -> Result<Vec<Placed>> {
    let root = if let [only] = folders { only } else { Path::new("") };
    let (mut placed, mut sizes) = (Vec::<Placed>::new(), HashMap::<String, u32>::new());
    let found = folders.iter().map(|folder| runs_in(folder, &mut Vec::new())).collect::<Result<Vec<_>>>()?;
    for run in found.iter().flatten().filter_map(|path| Run::open(path).ok()) {
        let below = run.path().parent().and_then(|folder| folder.strip_prefix(root).ok());
        let Some(name) = below.map(|folder| folder.display().to_string()).filter(|name| !name.is_empty()) else {
            continue;
        };
        let place = *sizes.entry(name.clone()).and_modify(|size| *size += 1).or_insert(1);
        let number = run.path().file_name().and_then(|name| name.to_str()?.parse().ok());
        placed.push((run, name, number.unwrap_or(place)));
    }
    // Only its folder tells which algorithm of a caller's own made a run. Other runs can be grouped by their
    // parameters, and are, unless they are laid out as one study.
    let is_study = folders.len() == 1 && sizes.values().any(|&size| size > 1);
    let are_groups = sizes.len() > 1 && (is_study || placed.iter().any(|(run, ..)| run.source() == Source::Custom));
    Ok(if are_groups { placed } else { Vec::new() })
}

/// The labels of the runs below `paths` that belong to a named group, by their own paths.
pub(crate) fn members(paths: &[impl AsRef<Path>]) -> Result<HashMap<PathBuf, Settings>> {
    let folders = paths.iter().map(AsRef::as_ref).filter(|path| !Run::exists(path));
    let (experiments, others): (Vec<_>, Vec<_>) = folders.partition(|folder| Experiment::exists(folder));
    let mut placed = in_folders(&others)?;
    for folder in experiments {
        placed.extend(in_experiment(folder)?);
    }
    let settings = Vec::from_iter(placed.iter().map(|(run, ..)| Settings::of(run)));
    let names = varying(&settings);
    let member = |((run, configuration, replicate), settings): (Placed, &Settings)| {
        (run.path().to_owned(), settings.of_replicate(&configuration, replicate, &names))
    };
    Ok(placed.into_iter().zip(&settings).map(member).collect())
}

/// Gives the rows of the runs in `paths` a column for the configuration, the replicate and each parameter that
/// varies. That is done for experiments, and for folders whose subfolders are groups of runs.
pub fn label_rows(paths: &[impl AsRef<Path>], measurements: &mut Measurements) -> Result<()> {
    measurements.label(members(paths)?.into_iter().map(|(path, labels)| (path.display().to_string(), labels)));
    Ok(())
}
