//! The served folder. Every name from a browser becomes a path here, and none leads outside.

use std::collections::VecDeque;
use std::fs;
use std::path::{Component, Path, PathBuf};

use symlife::run::Run;
use symlife::{Error, Result};

use crate::fields::refusal;

/// The library reads nothing deeper within a run.
const RUN_DEPTH: usize = 4;
/// The search is repeated every few seconds, and the folder may be somebody's home.
const MAX_ENTRIES: usize = 10_000;

#[derive(Clone)]
pub struct Folder {
    /// Free of links.
    root: PathBuf,
}

/// Names within the folder, with `/` between their parts, in the order that people expect.
#[derive(Default)]
pub struct Contents {
    pub runs: Vec<String>,
    /// Those that are not part of a run.
    pub files: Vec<String>,
    /// Whether the folder has more entries than were looked at.
    pub is_cut_short: bool,
}

impl Folder {
    pub fn new(path: &Path) -> Result<Folder> {
        let root = fs::canonicalize(path).and_then(|root| root.read_dir().map(|_| root));
        let refuse =
            |cause| Error::Input(format!("cannot serve {}: {cause}. Name a folder that exists", path.display()));
        Ok(Folder { root: root.map_err(refuse)? })
    }

    pub fn display(&self) -> std::path::Display<'_> {
        self.root.display()
    }

    /// What a name leads to, once links are followed, if that exists and lies inside.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        // Checked first, since on Windows even looking at `\\host\share` reaches out.
        let downward =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        self.inside(&self.root.join(Some(name).filter(|_| downward)?))
    }

    fn inside(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok().filter(|path| path.starts_with(&self.root))
    }

    /// The regular file of this name. Opening a pipe or a device could wait for ever.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        self.locate(name).filter(|path| path.is_file())
    }

    /// The name that the folder has as a run, if it is one itself.
    fn own_run(&self) -> Option<&str> {
        Run::exists(&self.root).then(|| self.root.file_name().and_then(|name| name.to_str()).unwrap_or("."))
    }

    pub fn run(&self, name: &str) -> Result<Run> {
        let path = if self.own_run() == Some(name) { Some(self.root.clone()) } else { self.locate(name) };
        let path = path.filter(|path| Run::exists(path));
        let path =
            path.ok_or_else(|| Error::Input(format!("there is no run called {name:?} in {}", self.display())))?;
        match self.stray_entry(&path, RUN_DEPTH) {
            None => Run::open(path),
            Some(stray) => Err(Error::Input(format!(
                "the arena does not open {name}, since {} is not a plain file inside {}",
                stray.display(),
                self.display()
            ))),
        }
    }

    /// An entry of a run through which the library could be led outside, or made to wait.
    fn stray_entry(&self, folder: &Path, depth: usize) -> Option<PathBuf> {
        folder.read_dir().ok()?.flatten().find_map(|entry| {
            let (path, kind) = (entry.path(), entry.file_type().ok()?);
            if kind.is_dir() {
                return self.stray_entry(&path, depth.checked_sub(1)?);
            }
            (!kind.is_file() && !self.inside(&path).is_some_and(|target| target.is_file())).then_some(path)
        })
    }

    /// Where a new run goes, whose name has been found plain.
    pub fn vacancy(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        if path.symlink_metadata().is_ok() || self.own_run() == Some(name) {
            return Err(refusal("run", format!("it is already in {}: choose another name", self.display())));
        }
        Ok(path)
    }

    /// Searches level by level, so that the limit costs the deepest entries first. Follows no link.
    pub fn contents(&self) -> Contents {
        let mut contents = Contents { runs: Vec::from_iter(self.own_run().map(str::to_owned)), ..Contents::default() };
        let mut pending = VecDeque::from([String::new()]);
        let mut budget = MAX_ENTRIES;
        while let Some(prefix) = pending.pop_front().filter(|_| budget > 0) {
            for entry in self.root.join(&prefix).read_dir().into_iter().flatten().flatten().take(budget) {
                budget -= 1;
                let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else { continue };
                if name.starts_with('.') {
                    continue;
                }
                if kind.is_file() {
                    contents.files.push(format!("{prefix}{name}"));
                } else if kind.is_dir() && Run::exists(entry.path()) {
                    contents.runs.push(format!("{prefix}{name}"));
                } else if kind.is_dir() {
                    pending.push_back(format!("{prefix}{name}/"));
                }
            }
        }
        contents.is_cut_short = budget == 0;
        alphanumeric_sort::sort_str_slice(&mut contents.runs);
        alphanumeric_sort::sort_str_slice(&mut contents.files);
        contents
    }
}
