//! A search's folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::{Value, json};

use super::folder::check_unused;
use crate::Result;
use crate::error::AtPath;
use crate::model::contest::Engine;
use crate::model::search::{Findings, Search};
use crate::store::envelope::{FORMAT_VERSION, check_version, parse_if, seal, split_line, unseal};
use crate::store::files::{is_named, write_atomically};
use crate::store::lock::{Lock, is_lock_file};
use crate::store::timer::NextSave;

/// All that is read back: a [sealed](crate::store::envelope) line with the format's version, and one with the search.
const CHECKPOINT: &str = "search.checkpoint";
const FINDINGS: &str = "search.json";
const CHAMPION: &str = "champion.rle";

/// A [`Search`] that is kept in a folder, which it holds until it is dropped.
#[derive(Debug)]
pub struct StoredSearch {
    folder: PathBuf,
    lock: Lock,
    search: Search,
}

impl StoredSearch {
    /// Whether a folder holds a search.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        folder.as_ref().join(CHECKPOINT).is_file()
    }

    /// Whether `file` is part of a search, so that writing to it would damage that.
    pub(crate) fn owns(file: impl AsRef<Path>) -> bool {
        let file = file.as_ref().canonicalize().unwrap_or_else(|_| file.as_ref().into());
        let is_own = [CHECKPOINT, FINDINGS, CHAMPION].iter().any(|name| is_named(&file, name)) || is_lock_file(&file);
        is_own && file.parent().is_some_and(Self::exists)
    }

    /// The search in a folder as it was last saved, even while it goes on.
    pub fn read(folder: impl AsRef<Path>) -> Result<Search> {
        let path = folder.as_ref().join(CHECKPOINT);
        let bytes = fs::read(&path).at(&path)?;
        let (head, body) = split_line(&bytes);
        // The first line used to be bare JSON, with the checksum of the rest.
        if let Ok(bare) = serde_json::from_slice::<Value>(head) {
            return parse_if(bare["crc32"] == crc32fast::hash(body), &path, body).map(Search);
        }
        check_version(&path, unseal(&path, head)?)?;
        unseal(&path, body).map(Search)
    }

    /// Takes a folder for the search that `plan` makes of the one that is there, if there is any.
    pub(crate) fn open(folder: &Path, plan: impl Fn(Option<Search>) -> Result<Search>) -> Result<Self> {
        let wanted = || match Self::exists(folder) {
            true => plan(Some(Self::read(folder)?)),
            false => check_unused(folder, "search").and_then(|()| plan(None)),
        };
        // A refusal leaves no folder behind, and what is there may change until the lock is held.
        wanted()?;
        let lock = Lock::take(folder, folder)?;
        let stored = StoredSearch { folder: std::path::absolute(folder).at(folder)?, lock, search: wanted()? };
        stored.save().map(|()| stored)
    }

    /// The search as it stands.
    pub(crate) fn search(&self) -> &Search {
        &self.search
    }

    /// Plays it to its end, and shows it to `watch` at each step. It is saved as it goes, and when it is stopped.
    pub(crate) fn finish(&mut self, engine: &mut Engine, mut watch: impl FnMut(&Search)) -> Result<Findings> {
        let mut next_save = NextSave::after(Instant::now());
        loop {
            watch(&self.search);
            if let Some(findings) = self.search.findings() {
                return Ok(findings.clone());
            }
            let stepped = engine.monitor().check().and_then(|()| self.search.step(engine));
            if stepped.is_err() || self.search.findings().is_some() || next_save.is_due() {
                let start = Instant::now();
                self.save()?;
                next_save = NextSave::after(start);
            }
            stepped?;
        }
    }

    /// The checkpoint comes first, since the other files follow from it.
    fn save(&self) -> Result<()> {
        self.lock.check()?;
        let search = &self.search;
        let write = |name, contents: Vec<u8>| write_atomically(&self.folder.join(name), &contents);
        write(CHECKPOINT, [seal(&FORMAT_VERSION), seal(&search.0)].concat())?;
        let summary = json!({
            "goal": search.goal(), "budget": search.budget(), "rng_seed": search.rng_seed(), "findings": search.findings(),
            "earlier_findings": search.last_findings().filter(|_| search.findings().is_none()),
        });
        write(FINDINGS, format!("{summary:#}\n").into())?;
        let champion =
            search.last_findings().map(|findings| findings.champion.genome.to_rle(search.goal().settings.rule));
        champion.map_or(Ok(()), |rle| write(CHAMPION, rle.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_of_either_form_is_read_only_if_it_is_intact() {
        let folder = tempfile::tempdir().unwrap();
        let read = |bytes: &[u8]| {
            fs::write(folder.path().join(CHECKPOINT), bytes).unwrap();
            StoredSearch::read(folder.path()).map_err(|cause| cause.to_string())
        };
        let bare = include_bytes!("../../../tests/data/format-2/counter-search/search.checkpoint");
        let search = read(bare).unwrap();
        let sealed = |version: u32| [seal(&version), seal(&search.0)].concat();
        assert_eq!(read(&sealed(FORMAT_VERSION)).unwrap(), search);
        assert!(read(&sealed(FORMAT_VERSION + 1)).unwrap_err().contains("install a newer one"));
        for sound in [bare.to_vec(), sealed(FORMAT_VERSION)] {
            let edited = String::from_utf8_lossy(&sound).replacen("\"rng_seed\":", "\"rng_seed\":1", 1);
            for harmed in [edited.as_bytes(), &sound[..sound.len() - 2], &sound[..5], b""] {
                assert!(read(harmed).unwrap_err().contains("is damaged"));
            }
        }
    }
}
