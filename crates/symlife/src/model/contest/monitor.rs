//! Watching and stopping long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// A handle through which another thread watches and stops an [`Engine`](super::Engine).
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    stop: Arc<AtomicBool>,
    games: Arc<AtomicU64>,
    spared_games: Arc<AtomicU64>,
}

impl Monitor {
    /// A monitor that stops the work when `flag` is set, as by a signal handler.
    pub fn with_stop_flag(flag: Arc<AtomicBool>) -> Monitor {
        Monitor { stop: flag, ..Monitor::default() }
    }

    /// Makes the work end soon with [`Error::Interrupted`], after saving what it can.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Fails with [`Error::Interrupted`] once the work has been asked to stop.
    pub fn check(&self) -> Result<()> {
        if self.stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Games played so far.
    pub fn games(&self) -> u64 {
        self.games.load(Relaxed)
    }

    /// Those games, and those that racing has spared. This is what shows how far a run has come.
    pub fn full_games(&self) -> u64 {
        self.games() + self.spared_games.load(Relaxed)
    }

    pub(crate) fn add_spared_games(&self, games: u64) {
        self.spared_games.fetch_add(games, Relaxed);
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn add_games(&self, games: u64) {
        self.games.fetch_add(games, Relaxed);
    }
}
