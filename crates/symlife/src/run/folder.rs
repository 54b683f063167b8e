//! Claiming a folder for one writer.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::table::Table;
use super::{Run, checkpoint, manifest};
use crate::error::AtPath;
use crate::files::{PARTIAL_PREFIX, is_named};
use crate::{Error, Result};

const LOCK: &str = ".lock";
/// What file browsers leave in a folder that looks empty.
const CLUTTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", ".directory"];

/// Whether `path` is one of the files that make up a run.
pub(crate) fn is_own_file(path: &Path) -> bool {
    let mut names = [manifest::FILE, checkpoint::FILE, LOCK].into_iter().chain(Table::ALL.map(Table::file));
    names.any(|name| is_named(path, name)) && path.parent().is_some_and(Run::exists)
}

/// Refuses a path that holds anything but what a run leaves before its `run.json` is written.
pub(crate) fn check_unused(path: &Path) -> Result<()> {
    let refuse = |problem: String| {
        Err(Error::Input(format!(
            "{} is not a run: {problem}. Name a run, an empty folder or a new one",
            path.display()
        )))
    };
    if path.as_os_str().is_empty() {
        return Err(Error::Input("the run's path is empty: name a run, an empty folder or a new one".into()));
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
        if name != LOCK && !name.starts_with(PARTIAL_PREFIX) && !CLUTTER.contains(&name.as_str()) {
            return refuse(format!("it holds other things, such as {name}"));
        }
    }
    Ok(())
}

/// The right to write in a folder. The system takes it back when its owner dies.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Lock {
    /// Makes the folder if need be, and clears away what a killed writer left half written.
    pub fn take(folder: &Path) -> Result<Lock> {
        fs::create_dir_all(folder).at(folder)?;
        let path = folder.join(LOCK);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path).at(&path)?;
        // `is_held` takes the lock for an instant, which must not turn a writer away.
        for _ in 0..20 {
            match file.try_lock() {
                Ok(()) => {
                    remove_partial_files(folder);
                    return Ok(Lock(file));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(cause)) => return Err(cause).at(&path),
            }
        }
        Err(Error::Failed(format!("{} is locked: another writer is at work on this run", folder.display())))
    }

    pub fn is_held(folder: &Path) -> bool {
        File::open(folder.join(LOCK)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough if the process has forked, since the child shares the lock.
        let _ = self.0.unlock();
    }
}

fn remove_partial_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
