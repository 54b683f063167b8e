//! When long work is next saved.

use std::time::{Duration, Instant};

/// About the most work that a crash loses.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);
/// On a slow disk, or with much to write, work goes on this many times as long as the last save took.
const WORK_PER_SAVE: u32 = 10;

/// The moment from which a save is due.
#[derive(Debug)]
pub(crate) struct NextSave(Instant);

impl NextSave {
    /// The one after a save that began at `start` and has just ended.
    pub fn after(start: Instant) -> NextSave {
        NextSave(Instant::now() + BETWEEN_SAVES.max(start.elapsed() * WORK_PER_SAVE))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.0
    }
}
