//! What an experiment knows of a run beyond the run's own folder.
//!
//! It lies apart from that folder, which may not exist or may be what is wrong, and it holds clock
//! times, which the tables never do.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::forecast::Timing;
use crate::store::files::write_atomically;
use crate::study::analysis::Survey;
use crate::{Error, Result};

const FILE: &str = "record.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    format_version: u32,
    pub evolution_seconds: f64,
    pub analysis_seconds: f64,
    pub timing: Timing,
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
