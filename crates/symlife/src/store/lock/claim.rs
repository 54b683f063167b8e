//! A claim on a folder: a file whose name says who made it, and whose time says when they last showed life.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::process;

pub(super) const PREFIX: &str = ".lock-";
/// How long a claim holds without being touched.
pub(super) const LEASE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Live,
    /// Its maker may be dead, paused, or cut off from the file system.
    Silent,
    /// Its maker has ended, or it is a copy of one in another folder.
    Void,
}

#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub path: PathBuf,
    machine: u32,
    pub process: u32,
    /// Tells the folder from a copy of it, on that machine.
    place: u64,
}

fn place_of(folder: &Path) -> io::Result<u64> {
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::ino(&folder.metadata()?));
    #[cfg(not(unix))]
    folder.metadata().map(|_| 0)
}

impl Claim {
    pub fn make(folder: &Path) -> io::Result<Claim> {
        let (machine, process, place) = (process::machine(), std::process::id(), place_of(folder)?);
        let path = folder.join(format!("{PREFIX}{machine}-{process}-{place}-{}", crate::draw_rng_seed()));
        File::create_new(&path)?;
        Ok(Claim { path, machine, process, place })
    }

    pub fn all(folder: &Path) -> io::Result<Vec<Claim>> {
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        Ok(paths.into_iter().filter_map(Claim::named).collect())
    }

    fn named(path: PathBuf) -> Option<Claim> {
        let mut parts = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.split('-');
        let (machine, process, place) =
            (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Claim { path, machine, process, place })
    }

    /// Writing has the file system set the time, by its own clock. It never brings back a claim that was removed.
    pub fn touch(&self) -> io::Result<()> {
        File::options().write(true).open(&self.path)?.write_all(process::host().as_bytes())
    }

    /// It opens the file, since that makes NFS ask its server.
    pub fn touched(&self) -> io::Result<SystemTime> {
        File::open(&self.path)?.metadata()?.modified()
    }

    /// `is_locked` tells whether somebody else holds the system's lock, where there is one.
    pub fn standing(&self, now: SystemTime, is_locked: Option<bool>) -> Standing {
        if self.machine == process::machine() {
            let is_copy = self.path.parent().is_some_and(|folder| place_of(folder).is_ok_and(|at| at != self.place));
            if is_copy || process::has_ended(self.process, is_locked) {
                return Standing::Void;
            }
            if is_locked == Some(true) {
                return Standing::Live;
            }
        }
        // A time far ahead comes from a wrong clock, and must not hold the folder until then.
        let age = |touched| now.duration_since(touched).unwrap_or_else(|ahead| ahead.duration());
        match self.touched().or_else(|_| self.path.metadata()?.modified()) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Standing::Void,
            Ok(touched) if age(touched) > LEASE => Standing::Silent,
            _ => Standing::Live,
        }
    }

    /// Who made it, as the end of a message.
    pub fn maker(&self) -> String {
        if self.machine == process::machine() {
            return format!(", process {}", self.process);
        }
        let host = fs::read_to_string(&self.path).unwrap_or_default();
        format!(", process {} on {host:?}. If that has died, try again in {} seconds", self.process, LEASE.as_secs())
    }
}
