//! Making a run of what Model-S left.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::model::contest::Engine;
use crate::store::import::{Archive, Options};

/// What [`import`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ImportRequest {
    /// Folder with a log-….txt, its …-pickle-N.bin files and perhaps all_seed_storage.bin
    pub folder: PathBuf,
    /// New folder for the run
    #[arg(long, value_name = "RUN")]
    pub out: PathBuf,
    /// Which files are read
    #[command(flatten)]
    pub options: Options,
}

/// What [`import`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The last generation.
    pub generations: u32,
    /// The generations whose elite was there.
    pub elites: usize,
    /// The individuals.
    pub births: usize,
    /// The log that was read.
    pub log: String,
    /// The run's folder.
    pub path: String,
}

/// Reads the logs and pickles of Turney's Model-S into a run. The pickles are never executed.
pub fn import(request: &ImportRequest, engine: &mut Engine) -> Result<Imported> {
    let archive = Archive::read(&request.folder, &request.options)?;
    archive.warnings().iter().for_each(|warning| engine.monitor().warn(warning));
    engine.monitor().check()?;
    Ok(Imported {
        generations: archive.write_run(&request.out)?.last_generation().unwrap_or(0),
        elites: archive.generations().len(),
        births: archive.births().len(),
        log: archive.log().display().to_string(),
        path: request.out.display().to_string(),
    })
}
