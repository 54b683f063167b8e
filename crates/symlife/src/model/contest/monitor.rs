//! Watching and stopping long work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

/// The one way that work tells of its progress and leaves notes, and that another thread stops it.
/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    stop: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    games: AtomicU64,
    spared_games: AtomicU64,
    /// The last report, with the count of games at that moment.
    progress: Mutex<(Progress, u64)>,
    notes: Mutex<Vec<Note>>,
}

/// How far the present phase of the work has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What is going on, such as `generation 3 of 100`.
    pub doing: String,
    /// The work that is done, in games unless `doing` says otherwise.
    pub done: u64,
    /// The work in all, or 0 if that is not known.
    pub total: u64,
}

/// Something that the user should be told. It names arguments as an [`Error`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// What is being done, for somebody who watches.
    Remark(String),
    /// What bears on the result, such as a file that was left out.
    Warning(String),
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Monitor {
    /// A monitor for a signal handler. Setting `stop` stops the work. `is_idle` is cleared at the first
    /// [report](Self::report): until then the work only reads its input, and the process may simply end.
    pub fn with_flags(stop: Arc<AtomicBool>, is_idle: Arc<AtomicBool>) -> Monitor {
        Monitor { stop, is_idle, ..Monitor::default() }
    }

    /// Makes the work end soon with [`Error::Interrupted`], after saving what it can.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Fails with [`Error::Interrupted`] once the work has been asked to stop.
    pub fn check(&self) -> Result<()> {
        if self.stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Says how far the work has come. Each game from now on adds to `done`.
    pub fn report(&self, doing: impl Into<String>, done: u64, total: u64) {
        self.is_idle.store(false, Relaxed);
        *locked(&self.shared.progress) = (Progress { doing: doing.into(), done, total }, self.full_games());
    }

    /// Whether the work is still reading its input, which the user may be typing.
    pub fn is_idle(&self) -> bool {
        self.is_idle.load(Relaxed)
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let (progress, games_before) = locked(&self.shared.progress).clone();
        Progress { done: progress.done + self.full_games() - games_before, ..progress }
    }

    /// Leaves a [remark](Note::Remark).
    pub(crate) fn remark(&self, text: impl Into<String>) {
        locked(&self.shared.notes).push(Note::Remark(text.into()));
    }

    /// Leaves a [warning](Note::Warning).
    pub fn warn(&self, text: impl Into<String>) {
        locked(&self.shared.notes).push(Note::Warning(text.into()));
    }

    /// The notes in order, without the first `seen`.
    pub fn notes(&self, seen: usize) -> Vec<Note> {
        locked(&self.shared.notes).iter().skip(seen).cloned().collect()
    }

    /// Games played so far.
    pub fn games(&self) -> u64 {
        self.shared.games.load(Relaxed)
    }

    /// Those games, and those that racing has spared. This is what shows how far a run has come.
    pub(crate) fn full_games(&self) -> u64 {
        self.games() + self.shared.spared_games.load(Relaxed)
    }

    pub(crate) fn add_spared_games(&self, games: u64) {
        self.shared.spared_games.fetch_add(games, Relaxed);
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    pub(crate) fn add_games(&self, games: u64) {
        self.shared.games.fetch_add(games, Relaxed);
    }
}
