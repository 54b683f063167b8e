//! Results kept in a run's `analysis/` folder.
//!
//! A file holds one measure under one set of settings. Each entry is addressed by its generation
//! and by the genomes that went into it, so a run that grows reuses its entries, and no entry
//! outlives what it was computed from. Writers need no lock: each merges and renames, and the
//! worst that a race or a damaged file costs is computing again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::AtPath;
use crate::model::random::{Purpose, Stream};
use crate::store::files::write_atomically;
use crate::{Genome, Result};

/// Raise it when a measure's results change, so that older ones are computed again.
const FORMAT_VERSION: u32 = 1;
const BETWEEN_SAVES: Duration = Duration::from_secs(5);

type Entries = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
struct Contents {
    format_version: u32,
    settings: Value,
    checksum: u32,
    entries: Entries,
}

fn checksum(entries: &Entries) -> u32 {
    crc32fast::hash(&serde_json::to_vec(entries).expect("the keys are text"))
}

/// What a result was computed from: a generation, and a 64-bit digest of genomes in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Address {
    generation: u32,
    digest: u64,
}

impl Address {
    pub fn new<'a>(generation: u32, genomes: impl IntoIterator<Item = &'a Genome>) -> Address {
        let add = |stream: Stream, genome: &Genome| {
            let stream = stream.at(genome.width().into()).at(genome.height().into()).at(genome.population().into());
            let cells = genome.cells().chain(genome.borders());
            cells.fold(stream, |stream, (x, y)| stream.at(u64::from(y) << 32 | u64::from(x)))
        };
        Address { generation, digest: genomes.into_iter().fold(Stream::new(0, Purpose::Measure), add).word() }
    }

    /// The same, for a result that depends on this number too.
    pub fn with(self, number: u64) -> Address {
        Address { digest: Stream::new(self.digest, Purpose::Measure).at(number).word(), ..self }
    }

    /// The result's own randomness, which does not depend on what else is measured.
    pub fn stream(self, root: Stream) -> Stream {
        root.at(self.generation.into()).at(self.digest)
    }

    fn key(self) -> String {
        format!("{}/{:016x}", self.generation, self.digest)
    }
}

pub(super) struct Cache {
    path: PathBuf,
    settings: Value,
    entries: Entries,
    unsaved: bool,
    saved_at: Instant,
}

impl Cache {
    /// The results of `name` under `settings`, which hold all that they depend on but the genomes.
    pub fn open(run: &Path, name: &str, settings: Value) -> Cache {
        let digest = Stream::new(FORMAT_VERSION.into(), Purpose::Measure).named(&settings.to_string()).word();
        let path = run.join("analysis").join(format!("{name}-{digest:016x}.json"));
        let mut cache = Cache { path, settings, entries: Entries::new(), unsaved: false, saved_at: Instant::now() };
        cache.entries = cache.read().unwrap_or_default();
        cache
    }

    fn read(&self) -> Option<Entries> {
        let found: Contents = serde_json::from_slice(&fs::read(&self.path).ok()?).ok()?;
        let ours = found.format_version == FORMAT_VERSION && found.settings == self.settings;
        (ours && found.checksum == checksum(&found.entries)).then_some(found.entries)
    }

    pub fn has(&self, address: Address) -> bool {
        self.entries.contains_key(&address.key())
    }

    /// The kept result, or else that of `compute`.
    pub fn get_or_compute<T: Serialize + DeserializeOwned>(
        &mut self,
        address: Address,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = address.key();
        if let Some(result) = self.entries.get(&key).and_then(|entry| T::deserialize(entry).ok()) {
            return Ok(result);
        }
        let result = compute()?;
        self.entries.insert(key, serde_json::to_value(&result).expect("results are plain data"));
        self.unsaved = true;
        if self.saved_at.elapsed() >= BETWEEN_SAVES {
            // The closing save reports a failure.
            let _ = self.save();
        }
        Ok(result)
    }

    pub fn save(&mut self) -> Result<()> {
        if !self.unsaved {
            return Ok(());
        }
        self.saved_at = Instant::now();
        let mut entries = self.read().unwrap_or_default();
        entries.extend(self.entries.clone());
        let (settings, checksum) = (self.settings.clone(), checksum(&entries));
        let contents = Contents { format_version: FORMAT_VERSION, settings, checksum, entries };
        let folder = self.path.parent().expect("the path was joined");
        fs::create_dir_all(folder).at(folder)?;
        write_atomically(&self.path, &serde_json::to_vec_pretty(&contents).expect("the keys are text"))?;
        self.unsaved = false;
        Ok(())
    }
}
