//! Taking, keeping and giving up a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use super::claim::{self, Claim, Standing};
use crate::error::AtPath;
use crate::store::files::{is_named, remove_partial_files};
use crate::{Error, Result};

/// The file of the system's lock.
const FILE: &str = ".lock";
const BETWEEN_TOUCHES: Duration = Duration::from_secs(2);
/// Writers who come at once may all withdraw, and `is_held` takes the system's lock for an instant.
const ATTEMPTS: u32 = 20;

pub(crate) fn is_lock_file(path: &Path) -> bool {
    is_named(path, FILE) || path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(claim::PREFIX))
}

/// Whether an attempt met somebody else's lock. `None` where the file system has no locks.
fn was_locked(attempt: Result<(), TryLockError>) -> Option<bool> {
    match attempt {
        Ok(()) => Some(false),
        Err(TryLockError::WouldBlock) => Some(true),
        Err(TryLockError::Error(_)) => None,
    }
}

fn open(folder: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(folder.join(FILE))
}

/// If anybody holds a folder that has these claims, what is known of them, as the end of a message.
fn holder(claims: &[Claim], now: SystemTime, is_locked: Option<bool>) -> Option<String> {
    let live = claims.iter().find(|claim| claim.standing(now, is_locked) == Standing::Live);
    // Beside a dead writer's claim, the system's lock is one that its forked child inherited.
    live.map(Claim::maker).or_else(|| (claims.is_empty() && is_locked == Some(true)).then(String::new))
}

/// The right to write in a folder.
#[derive(Debug)]
pub(crate) struct Lock {
    folder: PathBuf,
    file: File,
    claim: Claim,
    /// Dropping it ends the thread that touches the claim.
    heartbeat: Option<Sender<()>>,
    has_ousted: bool,
}

impl Lock {
    /// Makes the folder if need be, and clears away what a killed writer left. A refusal names `work`.
    pub fn take(folder: &Path, work: &Path) -> Result<Lock> {
        fs::create_dir_all(folder).at(folder)?;
        let mut holder = String::new();
        for _ in 0..ATTEMPTS {
            match Lock::attempt(folder).at(&folder.join(FILE))? {
                Ok(lock) => return Ok(lock),
                Err(found) => holder = found,
            }
            std::thread::sleep(Duration::from_micros(crate::draw_rng_seed() % 20_000));
        }
        Err(Error::Failed(format!("{} is locked: another writer is at work on it{holder}", work.display())))
    }

    /// The lock, or else who holds it.
    fn attempt(folder: &Path) -> io::Result<Result<Lock, String>> {
        let file = open(folder)?;
        let is_locked = was_locked(file.try_lock());
        // The caller may change its current folder while it holds the lock.
        let claim = Claim::make(&std::path::absolute(folder)?)?;
        let mut lock = Lock { folder: folder.into(), file, claim, heartbeat: None, has_ousted: false };
        let now = lock.claim.touch().and_then(|()| lock.claim.touched())?;
        let mut others = Claim::all(folder)?;
        others.retain(|other| other.path.file_name() != lock.claim.path.file_name());
        if let Some(holder) = holder(&others, now, is_locked) {
            return Ok(Err(holder));
        }

        if is_locked == Some(true) {
            // A claim that has just been withdrawn says nothing of who holds the system's lock.
            if !others.iter().any(|other| other.path.exists()) {
                return Ok(Err(String::new()));
            }
            fs::remove_file(folder.join(FILE))?;
            lock.file = open(folder)?;
            let _ = lock.file.try_lock();
        }
        for other in others {
            lock.has_ousted |= other.standing(now, is_locked) != Standing::Void;
            fs::remove_file(&other.path).or_else(|cause| if other.path.exists() { Err(cause) } else { Ok(()) })?;
        }
        // This also fails a replacement that an ousted writer has begun.
        remove_partial_files(folder);

        let ((heartbeat, ended), claim) = (mpsc::channel(), lock.claim.clone());
        std::thread::Builder::new().spawn(move || {
            while ended.recv_timeout(BETWEEN_TOUCHES) == Err(RecvTimeoutError::Timeout) {
                let _ = claim.touch();
            }
        })?;
        lock.heartbeat = Some(heartbeat);
        Ok(Ok(lock))
    }

    /// Whether a writer holds the folder at this moment. It writes nothing.
    pub fn is_held(folder: &Path) -> bool {
        let is_locked = File::open(folder.join(FILE)).ok().and_then(|file| was_locked(file.try_lock_shared()));
        holder(&Claim::all(folder).unwrap_or_default(), SystemTime::now(), is_locked).is_some()
    }

    /// Whether it was taken from a writer who may yet wake, with the folder's files open.
    pub fn has_ousted(&self) -> bool {
        self.has_ousted
    }

    /// Whether this process is a forked child of the holder, with no rights of its own.
    pub fn is_inherited(&self) -> bool {
        self.claim.process != std::process::id()
    }

    /// Fails unless this process still holds the folder.
    pub fn check(&self) -> Result<()> {
        let cause = match self.claim.touched() {
            _ if self.is_inherited() => "it belongs to the process from which this one was forked",
            Ok(_) => return Ok(()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause).at(&self.claim.path),
            Err(_) => "the folder was moved or removed, or another writer took over while this one was paused",
        };
        Err(Error::Failed(format!(
            "the lock on {} is lost, so nothing more is written: {cause}",
            self.folder.display()
        )))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_inherited() {
            // The channel may have been in use at the fork, by a thread that this process lacks.
            return std::mem::forget(self.heartbeat.take());
        }
        // Closing is not enough if the process has forked, since the child shares the system's lock.
        let _ = self.file.unlock();
        let _ = fs::remove_file(&self.claim.path);
    }
}
