//! The checkpoint: lines of JSON, each after its CRC-32 in hexadecimal and a space.
//!
//! The first line is the run's [`Status`], so that a reader need go no further. The second, which an
//! imported run lacks, is what a writer needs to go on. Random streams follow from the number of
//! births, so there is no generator to save.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::manifest::{self, Manifest};
use super::table::{Extent, Table};
use super::{check_version, damaged};
use crate::error::AtPath;
use crate::evolution::{Broods, Evolution, Population, State};
use crate::files::write_atomically;
use crate::{Genome, Result};

pub(super) const FILE: &str = "checkpoint";

/// How far a run had come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Status {
    /// The last complete one.
    pub generation: Option<u32>,
    pub games: u64,
    pub cell_updates: u128,
    /// In the order of [`Table::ALL`].
    pub tables: [Extent; 3],
}

#[derive(Serialize, Deserialize)]
struct Header {
    format_version: u32,
    status: Status,
    /// The second line's length, so that a reader of the first notices a file cut short.
    state_bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// A copy, which shows whether `run.json` was edited.
    manifest: Manifest,
    rated: usize,
    births: u64,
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

/// Whether the folder holds a checkpoint of ours, in whatever condition.
pub(super) fn exists(folder: &Path) -> bool {
    // TensorFlow's folders have a file of this name too, but not our tables.
    folder.join(FILE).is_file() && folder.join(Table::Births.file()).is_file()
}

pub(super) fn write(folder: &Path, status: Status, state: Option<(&Manifest, &State)>) -> Result<()> {
    let format_version = state.map_or(1, |(manifest, _)| manifest.format_version);
    let state = state.map_or_else(Vec::new, |(manifest, State { population, rated, births, broods, .. })| {
        let matrix: Vec<u8> = population.matrix.iter().flat_map(|half_points| half_points.to_le_bytes()).collect();
        line(&Stored {
            manifest: manifest.clone(),
            rated: *rated,
            births: *births,
            ids: population.ids.clone(),
            totals: population.totals.clone(),
            genomes: population.genomes.clone(),
            matrix: BASE64_STANDARD.encode(matrix),
            given: population.given.clone(),
            broods: broods.clone(),
        })
    });
    let mut contents = line(&Header { format_version, status, state_bytes: state.len() as u64 });
    contents.extend(state);
    write_atomically(&folder.join(FILE), &contents)
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string(value).expect("a checkpoint is plain data");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())).into_bytes()
}

fn parse<T: DeserializeOwned>(path: &Path, line: &[u8]) -> Result<T> {
    let parts = line.strip_suffix(b"\n").and_then(|line| line.split_at_checked(9));
    match parts {
        Some((checksum, json)) if checksum == format!("{:08x} ", crc32fast::hash(json)).as_bytes() => {
            serde_json::from_slice(json).map_err(|cause| damaged(path, cause))
        }
        _ => Err(damaged(path, "its checksum is wrong")),
    }
}

/// The status and the rest of the file. `None` if the run has not come as far as a first checkpoint.
fn open(folder: &Path) -> Result<Option<(Status, impl Read + use<>)>> {
    let path = folder.join(FILE);
    // This comes first, since a writer that is starting makes the checkpoint before any row.
    let has_rows = Table::ALL.iter().any(|table| folder.join(table.file()).metadata().is_ok_and(|file| file.len() > 0));
    let mut file = match File::open(&path) {
        Ok(file) => BufReader::new(file),
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause).at(&path),
        Err(_) if has_rows => return Err(damaged(&path, "it is missing")),
        Err(_) => return Ok(None),
    };
    let mut first = Vec::new();
    file.by_ref().take(1 << 16).read_until(b'\n', &mut first).at(&path)?;
    let header: Header = parse(&path, &first)?;
    check_version(&path, header.format_version.into())?;
    let (found, expected) =
        (file.get_ref().metadata().at(&path)?.len(), header.state_bytes.saturating_add(first.len() as u64));
    if found != expected {
        return Err(damaged(&path, format_args!("it has {found} bytes and should have {expected}")));
    }
    Ok(Some((header.status, file)))
}

pub(super) fn read_status(folder: &Path) -> Result<Status> {
    Ok(open(folder)?.map(|(status, _)| status).unwrap_or_default())
}

/// The evolution as it was saved, if it ever was. `manifest` has a valid setup.
pub(super) fn read(folder: &Path, manifest: &Manifest) -> Result<Option<(Status, State)>> {
    let path = folder.join(FILE);
    let Some((status, mut rest)) = open(folder)? else { return Ok(None) };
    let mut second = Vec::new();
    rest.read_to_end(&mut second).at(&path)?;
    let Stored { manifest: copy, rated, births, ids, totals, genomes, matrix, given, broods } = parse(&path, &second)?;

    let setup = manifest.setup();
    let mut differences = setup.differences(&copy.setup());
    differences.extend((manifest.source != copy.source).then(|| "source differs".into()));
    if !differences.is_empty() {
        let problem = format!("it disagrees with the checkpoint, since {}", differences.join("; "));
        return Err(damaged(&folder.join(manifest::FILE), problem));
    }

    let slots = setup.parameters.pop_size as usize;
    let matrix = BASE64_STANDARD.decode(matrix).map_err(|cause| damaged(&path, cause))?;
    let matrix: Vec<u16> = matrix.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let population = Some(genomes)
        .filter(|genomes| [genomes.len(), ids.len(), totals.len()] == [slots; 3] && rated <= slots)
        .map(|genomes| Population::unplayed(&setup, genomes))
        .filter(|unplayed| unplayed.matrix.len() == matrix.len() && unplayed.given.len() == given.len());
    let mut population = population.ok_or_else(|| damaged(&path, "its population is not of pop_size"))?;
    (population.ids, population.totals, population.matrix, population.given) = (ids, totals, matrix, given);
    let state = State { population, rated, births, broods, games: status.games, cell_updates: status.cell_updates };
    Ok(Some((status, state)))
}

impl Status {
    pub fn of(evolution: &Evolution, tables: [Extent; 3]) -> Status {
        let (games, cell_updates) = (evolution.games(), evolution.cell_updates());
        Status { generation: evolution.generation(), games, cell_updates, tables }
    }
}
