//! Giving way to other processes.
//!
//! A batch ends when its last thread does. A thread that the system sets aside for some milliseconds then holds up
//! batches that last a fraction of that, and the pool is slower than one thread. So the threads measure how long they
//! were set aside, and as many as have no core sit out for a while.

use std::time::{Duration, Instant};

/// How much work is judged at a time. It spans several of the system's time slices.
const SAMPLE: Duration = Duration::from_millis(40);
/// The share of one core that may be lost before a thread sits out.
const TOLERATED: f64 = 0.3;
/// The first rest, and the longest. Each one that does not help is doubled.
const RESTS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(4)];

/// Does the work, and returns for how long this thread had no core meanwhile.
pub fn time_lost(work: impl FnOnce()) -> Duration {
    let (wall, busy) = (Instant::now(), thread_time());
    work();
    busy.zip(thread_time()).map_or(Duration::ZERO, |(before, after)| wall.elapsed().saturating_sub(after - before))
}

/// Windows counts a thread's time only in ticks of 16 ms, which tells nothing here.
fn thread_time() -> Option<Duration> {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok();
    #[cfg(not(unix))]
    None
}

/// Decides how many threads work.
pub struct Crowding {
    threads: usize,
    working: usize,
    /// The batches of this sample: their length, and the time that their threads lost.
    length: Duration,
    lost: Duration,
    /// The next rest, and what is left of this one.
    rest: Duration,
    resting: Duration,
}

impl Crowding {
    pub fn new(threads: usize) -> Crowding {
        let zero = Duration::ZERO;
        Crowding { threads, working: threads, length: zero, lost: zero, rest: RESTS[0], resting: zero }
    }

    /// The threads for the next batch.
    pub fn working(&self) -> usize {
        self.working
    }

    /// Takes in a batch.
    pub fn record(&mut self, length: Duration, lost: Duration) {
        // A long batch has time to even out, and gains from any share of a core.
        self.lost += if length < SAMPLE { lost } else { Duration::ZERO };
        self.length += length;
        if self.length < SAMPLE {
            return;
        }
        let (length, lost) = (std::mem::take(&mut self.length), std::mem::take(&mut self.lost));
        let without_core = (lost.div_duration_f64(length) - TOLERATED).ceil() as usize;
        self.resting = self.resting.saturating_sub(length);
        if without_core > 0 && self.working > 1 {
            self.working = self.working.saturating_sub(without_core).max(1);
            (self.resting, self.rest) = (self.rest, RESTS[1].min(2 * self.rest));
        } else if self.working == self.threads {
            self.rest = RESTS[0].max(self.rest * 3 / 4);
        } else if self.resting.is_zero() {
            self.working = self.threads;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of 20,000 batches of a millisecond that each number of threads takes, with so many cores free.
    fn shares(crowding: &mut Crowding, cores: usize) -> Vec<f64> {
        let (mut shares, batch) = (vec![0.0; crowding.threads + 1], Duration::from_millis(1));
        for _ in 0..20_000 {
            shares[crowding.working()] += 1.0 / 20_000.0;
            crowding.record(batch, batch * crowding.working().saturating_sub(cores) as u32 * 2 / 3);
        }
        shares
    }

    #[test]
    fn threads_sit_out_only_while_cores_are_taken() {
        let mut crowding = Crowding::new(4);
        assert!(shares(&mut crowding, 4)[4] > 0.999);
        assert!(shares(&mut crowding, 3)[3] > 0.95);
        assert!(shares(&mut crowding, 1)[1] > 0.95);
        assert!(shares(&mut crowding, 4)[4] > 0.75);
    }

    #[test]
    fn long_batches_keep_every_thread() {
        let mut crowding = Crowding::new(2);
        crowding.record(Duration::from_secs(1), Duration::from_millis(700));
        assert_eq!(crowding.working(), 2);
    }
}
