//! The patterns in a folder and below it.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{NamedGenome, Skipped};
use crate::formats::pattern::Pattern;
use crate::store::run::{Run, holds_experiment};
use crate::{Error, Result};

/// A file that [`walk`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Found {
    /// Its path, which begins with the folder's.
    pub path: PathBuf,
    /// Its path within the folder, with `/` between the parts on every system.
    pub name: String,
    /// Its pattern, or why it has none. The reason does not repeat the path.
    pub pattern: Result<Pattern, String>,
}

/// Why a folder holds no pattern files, if it is a run or an experiment.
fn why_no_patterns(folder: &Path) -> Option<&'static str> {
    if Run::exists(folder) {
        return Some("it is a run, whose genomes are named RUN:best or RUN:elite");
    }
    holds_experiment(folder).then_some("it is an experiment, whose runs' genomes are named RUN:best or RUN:elite")
}

/// Reads each file in a folder and below it, one at a time, in order of name.
///
/// Links are followed. Hidden files and folders, such as `.git` and `.DS_Store`, are left out.
/// A run or an experiment below it counts as one file that holds no pattern.
pub fn walk(folder: impl AsRef<Path>) -> Result<impl Iterator<Item = Found>> {
    let folder = folder.as_ref().to_owned();
    if let Err(cause) = folder.read_dir() {
        return Err(Error::Input(format!("{}: cannot read the folder: {cause}", folder.display())));
    }
    let entries = WalkDir::new(&folder).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let mut visible = entries.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(std::iter::from_fn(move || {
        let is_plain_folder = |entry: &DirEntry| entry.file_type().is_dir() && why_no_patterns(entry.path()).is_none();
        let (path, pattern) = match visible.find(|entry| !entry.as_ref().is_ok_and(is_plain_folder))? {
            Ok(entry) if entry.file_type().is_dir() => {
                visible.skip_current_dir();
                let reason = why_no_patterns(entry.path()).unwrap_or("it is a folder");
                (entry.into_path(), Err(reason.into()))
            }
            Ok(entry) if entry.file_type().is_file() => (entry.path().to_owned(), Pattern::read_unnamed(entry.path())),
            // Opening a pipe would wait for ever.
            Ok(entry) => (entry.into_path(), Err("not a regular file".into())),
            Err(cause) => {
                let reason = cause.io_error().map_or("a link to a folder above it".into(), ToString::to_string);
                (cause.path().unwrap_or(&folder).to_owned(), Err(format!("cannot read it: {reason}")))
            }
        };
        let parts = path.strip_prefix(&folder).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
        Some(Found { name: parts.collect::<Vec<_>>().join("/"), path, pattern })
    }))
}

/// The genome of each file in a folder, or why it has none.
pub(super) fn genomes(folder: &Path) -> Result<Vec<Result<NamedGenome, Skipped>>> {
    let name = folder.display();
    if Run::exists(folder) {
        return Err(Error::Input(format!("{name} is a run: name its genomes as {name}:elite or {name}:best")));
    }
    if holds_experiment(folder) {
        let advice = format!("name its genomes as {name}/CONFIGURATION/REPLICATE:elite or :best");
        return Err(Error::Input(format!("{name} is an experiment: {advice}")));
    }
    Ok(Vec::from_iter(walk(folder)?.map(|Found { path, pattern, .. }| {
        let name = path.to_string_lossy();
        let named = pattern.map_err(Error::Input).and_then(|pattern| NamedGenome::from_pattern(&*name, &pattern));
        named.map_err(|cause| Skipped::new(&name, cause))
    })))
}
