//! What an experiment knows of a run beyond the run's own folder.
//!
//! It lies apart from that folder, which may not exist or may be what is wrong, and it holds clock
//! times, which the tables never do.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::Survey;
use crate::error::AtPath;
use crate::files::write_atomically;
use crate::{Error, Result};

/// The folder of records and locks, inside the experiment's.
pub(super) const FOLDER: &str = ".status";
const FILE: &str = "record.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    format_version: u32,
    pub evolution_seconds: f64,
    pub analysis_seconds: f64,
    /// The last generation and the analyses, when the run was last done.
    pub analysed: Option<(u32, Survey)>,
    /// Why the last attempt failed.
    pub error: Option<String>,
}

impl Record {
    /// A record that is missing or damaged only makes the run look pending.
    pub fn read(folder: &Path) -> Record {
        fs::read(folder.join(FILE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn write(&mut self, folder: &Path) -> Result<()> {
        self.format_version = FORMAT_VERSION;
        let json = serde_json::to_vec_pretty(self).map_err(|cause| Error::Failed(cause.to_string()))?;
        write_atomically(&folder.join(FILE), &json)
    }
}

/// A lock that dies with its owner.
pub(super) struct Lock(pub PathBuf);

impl Lock {
    /// Holds the lock until the file is dropped. `what` names what it guards.
    pub fn take(&self, what: &Path) -> Result<File> {
        let folder = self.0.parent().expect("the path was joined");
        fs::create_dir_all(folder).at(folder)?;
        let file = File::options().create(true).append(true).read(true).open(&self.0).at(&self.0)?;
        // Somebody who only asks for the status holds the lock for an instant.
        for _ in 0..10 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                // Some cluster file systems have no locks, which is no reason to refuse to work.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(Error::Failed(format!("{} is locked: another symlife is working on it", what.display())))
    }

    pub fn is_held(&self) -> bool {
        File::open(&self.0).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}
