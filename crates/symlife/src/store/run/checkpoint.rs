//! The checkpoint: two [sealed](crate::store::envelope) lines.
//!
//! The first line is the run's [`Status`]. The second has a copy of `run.json`, which shows whether that was edited,
//! and what a writer needs to go on. Random streams follow from the number of births, so there is no generator to
//! save. A run that symlife 0.1.0 imported has no second line.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::folder::{CHECKPOINT, MANIFEST};
use super::manifest::{self, Manifest, Source};
use super::table::{Extent, Table};
use crate::error::AtPath;
use crate::model::evolution::{Broods, Evolution, Population, State};
use crate::store::envelope::{FORMAT_VERSION, check_version, damaged, seal, split_line, unseal};
use crate::store::files;
use crate::store::lock::Lock;
use crate::{Genome, Result};

/// How far a run had come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Status {
    /// The last complete one.
    pub generation: Option<u32>,
    pub games: u64,
    /// Games that racing left unplayed.
    #[serde(default)]
    pub spared_games: u64,
    pub cell_updates: u128,
    /// Those at the end of that generation, where a budget needs them.
    #[serde(default)]
    pub settled_updates: u128,
    /// In the order of [`Table::ALL`].
    pub tables: [Extent; 3],
    /// The rank that won that generation's play-off, if it has been played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format_version: u32,
    status: Status,
    /// The second line's length, which shows a file cut short.
    state_bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Copied {
    manifest: Manifest,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    manifest: Manifest,
    rated: usize,
    births: u64,
    #[serde(default)]
    failed_fusions: u64,
    ids: Vec<u64>,
    totals: Vec<u64>,
    #[serde(with = "manifest::genomes")]
    genomes: Vec<Genome>,
    /// Little-endian 16-bit half-points, in base 64.
    matrix: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    given: Vec<f64>,
    #[serde(default, skip_serializing_if = "Broods::is_empty")]
    broods: Broods,
}

pub(super) fn write(
    folder: &Path,
    lock: &Lock,
    status: Status,
    manifest: &Manifest,
    state: Option<&State>,
) -> Result<()> {
    let copy = || seal(&Copied { manifest: manifest.clone() });
    let second = state.map_or_else(copy, |State { population, rated, births, failed_fusions, broods, .. }| {
        let matrix: Vec<u8> = population.matrix.iter().flat_map(|half_points| half_points.to_le_bytes()).collect();
        seal(&Stored {
            manifest: manifest.clone(),
            rated: *rated,
            births: *births,
            failed_fusions: *failed_fusions,
            ids: population.ids.clone(),
            totals: population.totals.clone(),
            genomes: population.genomes.clone(),
            matrix: BASE64_STANDARD.encode(matrix),
            given: population.given.clone(),
            broods: broods.clone(),
        })
    });
    let first = seal(&Header { format_version: FORMAT_VERSION, status, state_bytes: second.len() as u64 });
    let path = folder.join(CHECKPOINT);
    // Whoever takes the lock after this check removes the partial file, so that it never replaces theirs.
    let fill = |file: &mut fs::File| file.write_all(&[first, second].concat()).at(&path).and_then(|()| lock.check());
    files::replace(&path, fill).map(drop)
}

/// A checkpoint whose checksums are right, and which agrees with `run.json`.
pub(super) struct Checkpoint {
    path: PathBuf,
    pub status: Status,
    /// `run.json` as it was then. A run that is being extended may have a later `num_generations` in that file.
    pub manifest: Manifest,
    second_line: Vec<u8>,
}

impl Checkpoint {
    /// `None` if the run has not come as far as a first checkpoint.
    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Option<Checkpoint>> {
        let path = folder.join(CHECKPOINT);
        // This comes first, since a writer that is starting makes the checkpoint before any row.
        let has_rows =
            Table::ALL.iter().any(|table| folder.join(table.file()).metadata().is_ok_and(|file| file.len() > 0));
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause).at(&path),
            Err(_) if has_rows => return Err(damaged(&path, "it is missing")),
            Err(_) => return Ok(None),
        };
        let (first, second_line) = split_line(&bytes);
        let Header { format_version, status, state_bytes } = unseal(&path, first)?;
        check_version(&path, format_version.into())?;
        if second_line.len() as u64 != state_bytes {
            let problem = format!("its second line has {} bytes and should have {state_bytes}", second_line.len());
            return Err(damaged(&path, problem));
        }
        let copy = match state_bytes {
            0 => Manifest { source: Source::Import, ..manifest.clone() },
            _ => unseal::<Copied>(&path, second_line)?.manifest,
        };

        let mut differences = manifest.setup().differences(&copy.setup());
        differences.extend((manifest.source != copy.source).then(|| "source differs".into()));
        if !differences.is_empty() {
            let problem = format!("it disagrees with the checkpoint, since {}", differences.join("; "));
            return Err(damaged(&folder.join(MANIFEST), problem));
        }
        Ok(Some(Checkpoint { path, status, manifest: copy, second_line: second_line.into() }))
    }

    /// The evolution as it was saved. An imported run has none.
    pub fn state(&self) -> Result<State> {
        let Checkpoint { path, status, manifest, second_line } = self;
        let Stored { rated, births, failed_fusions, ids, totals, genomes, matrix, given, broods, .. } =
            unseal(path, second_line)?;
        let setup = manifest.setup();
        let slots = setup.parameters.pop_size as usize;
        let matrix = BASE64_STANDARD.decode(matrix).map_err(|cause| damaged(path, cause))?;
        let matrix: Vec<u16> = matrix.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        let population = Some(genomes)
            .filter(|genomes| [genomes.len(), ids.len(), totals.len()] == [slots; 3] && rated <= slots)
            .map(|genomes| Population::unplayed(&setup, genomes))
            .filter(|unplayed| unplayed.matrix.len() == matrix.len() && unplayed.given.len() == given.len());
        let mut population = population.ok_or_else(|| damaged(path, "its population is not of pop_size"))?;
        (population.ids, population.totals, population.matrix, population.given) = (ids, totals, matrix, given);
        Ok(State {
            population,
            rated,
            births,
            failed_fusions,
            broods,
            games: status.games,
            spared_games: status.spared_games,
            cell_updates: status.cell_updates,
            settled_updates: status.settled_updates,
        })
    }
}

impl Status {
    pub fn of(evolution: &Evolution, tables: [Extent; 3]) -> Status {
        let (generation, &State { games, spared_games, cell_updates, settled_updates, .. }) =
            (evolution.generation(), evolution.state());
        Status { generation, games, spared_games, cell_updates, settled_updates, tables, winner: None }
    }
}
