//! Threads that join a batch within a microsecond.
//!
//! A birth of small genomes lasts tens of microseconds, which is about what it takes to wake a sleeping thread,
//! so general thread pools gain nothing on it. These helpers spin between batches, and sleep only when none
//! has come for a while. The caller works too, and never waits for a helper that has not yet joined.

#[forbid(unsafe_code)]
mod crowding;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, AtomicUsize};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use self::crowding::{Crowding, time_lost};

const SPIN: Duration = Duration::from_micros(200);

/// `Shared::state` holds the batch's number, then whether helpers may join it, then how many are in it.
const BATCH: u64 = 1 << 17;
const OPEN: u64 = 1 << 16;
const INSIDE: u64 = OPEN - 1;

type Work<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Default)]
struct Shared {
    state: AtomicU64,
    /// Points at a `Work` while the batch is open or anyone is inside it.
    work: AtomicPtr<()>,
    /// The threads that may join it, the caller's included, and the nanoseconds for which they had no core.
    working: AtomicUsize,
    lost: AtomicU64,
    panicked: AtomicBool,
    quit: AtomicBool,
}

impl Shared {
    fn take_part(&self, work: Work, index: usize) {
        self.lost.fetch_add(time_lost(|| work(index)).as_nanos() as u64, Relaxed);
    }
}

pub struct Pool {
    threads: usize,
    shared: Arc<Shared>,
    helpers: Vec<JoinHandle<()>>,
    crowding: Crowding,
    /// The process that started the helpers: a forked child has none of them.
    owner: u32,
}

impl Pool {
    /// A pool of `threads` threads, the caller's included. They start when first needed.
    pub fn new(threads: usize) -> Pool {
        assert!((1..=INSIDE as usize).contains(&threads));
        Pool { threads, shared: Arc::default(), helpers: Vec::new(), crowding: Crowding::new(threads), owner: 0 }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The threads that the next batch is offered to. They are fewer while other processes take the cores.
    pub fn working(&self) -> usize {
        self.crowding.working()
    }

    /// Calls `work(0)` here, and `work(i)` on each helper i that turns up before that call returns.
    pub fn run(&mut self, work: Work) {
        if self.threads == 1 {
            return work(0);
        }
        if self.owner == 0 {
            self.owner = std::process::id();
            // With fewer threads than asked for, the work is only slower.
            let spawn = |index| {
                let shared = Arc::clone(&self.shared);
                thread::Builder::new().name("symlife-engine".into()).spawn(move || help(&shared, index)).ok()
            };
            self.helpers = (1..self.threads).map_while(spawn).collect();
        }
        let (shared, working, start) = (&*self.shared, self.working(), Instant::now());
        shared.working.store(working, Relaxed);
        shared.work.store((&raw const work).cast_mut().cast(), Relaxed);
        shared.state.fetch_add(BATCH | OPEN, Release);
        self.helpers.iter().take(working - 1).for_each(|helper| helper.thread().unpark());
        let own = catch_unwind(AssertUnwindSafe(|| shared.take_part(work, 0)));
        shared.state.fetch_and(!OPEN, Relaxed);
        wait_until(|| shared.state.load(Acquire) & INSIDE == 0, || thread::sleep(SPIN / 4));
        self.crowding.record(start.elapsed(), Duration::from_nanos(shared.lost.swap(0, Relaxed)));
        let helper_panicked = shared.panicked.swap(false, Relaxed);
        if let Err(panic) = own {
            std::panic::resume_unwind(panic);
        }
        assert!(!helper_panicked, "an engine thread panicked");
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.quit.store(true, Relaxed);
        for helper in self.helpers.drain(..) {
            if self.owner == std::process::id() {
                helper.thread().unpark();
                let _ = helper.join();
            } else {
                std::mem::forget(helper);
            }
        }
    }
}

fn help(shared: &Shared, index: usize) {
    let mut last_batch = 0;
    loop {
        let is_new =
            |state: u64| state & OPEN != 0 && state / BATCH != last_batch && index < shared.working.load(Relaxed);
        wait_until(|| is_new(shared.state.load(Relaxed)) || shared.quit.load(Relaxed), thread::park);
        if shared.quit.load(Relaxed) {
            return;
        }
        let Ok(state) = shared.state.fetch_update(Acquire, Relaxed, |state| is_new(state).then_some(state + 1)) else {
            continue;
        };
        last_batch = state / BATCH;
        // SAFETY: this thread entered an open batch, and `run` keeps the work alive until it has left.
        let work = unsafe { *shared.work.load(Relaxed).cast::<Work>() };
        if catch_unwind(AssertUnwindSafe(|| shared.take_part(work, index))).is_err() {
            shared.panicked.store(true, Relaxed);
        }
        shared.state.fetch_sub(1, Release);
    }
}

/// Spins, then yields so that a busy machine is not held up, then rests.
fn wait_until(done: impl Fn() -> bool, rest: impl Fn()) {
    let start = Instant::now();
    while !done() {
        match start.elapsed() {
            waited if waited < SPIN / 8 => std::hint::spin_loop(),
            waited if waited < SPIN => thread::yield_now(),
            _ => rest(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_panic_on_both_sides_is_reported_once() {
        let (mut pool, both) = (Pool::new(2), Barrier::new(2));
        let fail = |_| {
            both.wait();
            std::panic::resume_unwind(Box::new(()))
        };
        assert!(catch_unwind(AssertUnwindSafe(|| pool.run(&fail))).is_err());
        pool.run(&|_| {});
    }
}
