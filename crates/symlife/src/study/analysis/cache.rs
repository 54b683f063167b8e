//! Results kept in a run's `analysis/` folder.
//!
//! A file holds one measure under one set of settings, whose digest is in its name. Each entry is addressed by its
//! generation and by the genomes that went into it, so a run that grows reuses its entries, and no entry outlives what
//! it was computed from. Writers need no lock: each merges and renames, and the worst that a race or a damaged file
//! costs is computing again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::AtPath;
use crate::model::random::{Purpose, Stream};
use crate::store::envelope::{parse_if, seal, unseal};
use crate::store::files::write_atomically;
use crate::store::timer::NextSave;
use crate::{Genome, Result};

/// Raise it when a measure's results change, so that older ones are computed again.
const FORMAT_VERSION: u32 = 1;

type Entries = BTreeMap<String, Value>;

fn read(path: &Path) -> Option<Entries> {
    if let Ok(line) = fs::read(path) {
        return unseal(path, &line).ok();
    }
    // Entries used to be kept in a JSON file, beside their checksum.
    let bare: Value = serde_json::from_slice(&fs::read(path.with_extension("json")).ok()?).ok()?;
    let entries = bare["entries"].to_string().into_bytes();
    parse_if(bare["checksum"] == crc32fast::hash(&entries), path, &entries).ok()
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
    entries: Entries,
    unsaved: bool,
    next_save: NextSave,
}

impl Cache {
    /// The results of `name` under `settings`, which hold all that they depend on but the genomes.
    pub fn open(run: &Path, name: &str, settings: Value) -> Cache {
        let digest = Stream::new(FORMAT_VERSION.into(), Purpose::Measure).named(&settings.to_string()).word();
        let path = run.join("analysis").join(format!("{name}-{digest:016x}.cache"));
        let entries = read(&path).unwrap_or_default();
        Cache { path, entries, unsaved: false, next_save: NextSave::after(Instant::now()) }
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
        if self.next_save.is_due() {
            // The closing save reports a failure.
            let _ = self.save();
        }
        Ok(result)
    }

    pub fn save(&mut self) -> Result<()> {
        if !self.unsaved {
            return Ok(());
        }
        let start = Instant::now();
        let mut entries = read(&self.path).unwrap_or_default();
        entries.extend(self.entries.clone());
        let folder = self.path.parent().expect("the path was joined");
        let saved = fs::create_dir_all(folder).at(folder).and_then(|()| write_atomically(&self.path, &seal(&entries)));
        (self.unsaved, self.next_save) = (saved.is_err(), NextSave::after(start));
        saved
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn entries_in_a_json_file_are_trusted_while_their_checksum_holds() {
        let (run, address) = (tempfile::tempdir().unwrap(), Address { generation: 1, digest: 0x43636020ca42b720 });
        let open = || Cache::open(run.path(), "roles", json!({ "rule": "B3/S23", "steps": 1000 }));
        let stored = include_str!("../../../tests/data/roles-478ec0a952c7fced.json");
        let file = run.path().join("analysis/roles-478ec0a952c7fced.json");
        fs::create_dir(file.parent().unwrap()).unwrap();
        fs::write(&file, stored.replace("-21", "-20")).unwrap();
        assert!(!open().has(address));

        fs::write(&file, stored).unwrap();
        let mut cache = open();
        cache.get_or_compute(address.with(1), || Ok(7)).unwrap();
        cache.save().unwrap();
        fs::remove_file(&file).unwrap();
        assert!(open().has(address) && open().has(address.with(1)));
    }
}
