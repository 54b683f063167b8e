//! A search's folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::folder::{FORMAT_VERSION, check_unused, check_version};
use crate::error::AtPath;
use crate::model::contest::Engine;
use crate::model::search::{Findings, Search};
use crate::store::files::{is_named, write_atomically};
use crate::store::lock::{Lock, is_lock_file};
use crate::{Error, Result};

/// All that is read back: a line with the format's version and a checksum, and then the search as JSON.
const CHECKPOINT: &str = "search.checkpoint";
const FINDINGS: &str = "search.json";
const CHAMPION: &str = "champion.rle";
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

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
    pub fn owns(file: impl AsRef<Path>) -> bool {
        let file = file.as_ref().canonicalize().unwrap_or_else(|_| file.as_ref().into());
        let is_own = [CHECKPOINT, FINDINGS, CHAMPION].iter().any(|name| is_named(&file, name)) || is_lock_file(&file);
        is_own && file.parent().is_some_and(Self::exists)
    }

    /// The search in a folder as it was last saved, even while it goes on.
    pub fn read(folder: impl AsRef<Path>) -> Result<Search> {
        let path = folder.as_ref().join(CHECKPOINT);
        let bytes = fs::read(&path).at(&path)?;
        let damaged = |problem: &dyn ToString| {
            let (path, problem) = (path.display(), problem.to_string());
            Error::Failed(format!(
                "{path} is damaged: {problem}. Restore it from a copy, or search again in a new folder"
            ))
        };
        let (head, body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let head: Value = serde_json::from_slice(head).map_err(|cause| damaged(&cause))?;
        check_version(&path, head["format_version"].as_u64().unwrap_or(0))?;
        if head["crc32"] != crc32fast::hash(body) {
            return Err(damaged(&"its checksum does not match"));
        }
        serde_json::from_slice(body).map(Search).map_err(|cause| damaged(&cause))
    }

    /// Takes a folder for the search that `plan` makes of the one that is there, if there is any.
    pub fn open(folder: &Path, plan: impl Fn(Option<Search>) -> Result<Search>) -> Result<Self> {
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
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// Plays it to its end, and shows it to `watch` at each step. It is saved as it goes, and when it is stopped.
    pub fn finish(&mut self, engine: &mut Engine, mut watch: impl FnMut(&Search)) -> Result<Findings> {
        let mut saved = Instant::now();
        loop {
            watch(&self.search);
            if let Some(findings) = self.search.findings() {
                return Ok(findings.clone());
            }
            let stepped = engine.monitor().check().and_then(|()| self.search.step(engine));
            if stepped.is_err() || self.search.findings().is_some() || saved.elapsed() >= BETWEEN_SAVES {
                self.save()?;
                saved = Instant::now();
            }
            stepped?;
        }
    }

    /// The checkpoint comes first, since the other files follow from it.
    fn save(&self) -> Result<()> {
        self.lock.check()?;
        let (search, write) =
            (&self.search, |name, text: String| write_atomically(&self.folder.join(name), text.as_bytes()));
        let body = serde_json::to_string(&search.0).expect("a search is plain data") + "\n";
        let head = json!({ "format_version": FORMAT_VERSION, "crc32": crc32fast::hash(body.as_bytes()) });
        write(CHECKPOINT, format!("{head}\n{body}"))?;
        let summary = json!({
            "goal": search.goal(), "budget": search.budget(), "rng_seed": search.rng_seed(), "findings": search.findings(),
            "earlier_findings": search.last_findings().filter(|_| search.findings().is_none()),
        });
        write(FINDINGS, format!("{summary:#}\n"))?;
        let champion =
            search.last_findings().map(|findings| findings.champion.genome.to_rle(search.goal().settings.rule));
        champion.map_or(Ok(()), |rle| write(CHAMPION, rle))
    }
}
