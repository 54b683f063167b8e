//! Spreading tasks over an engine's threads.
//!
//! Separate runs need no synchronising, so each task gets an engine of its own, with one thread
//! while tasks outnumber threads. Tasks resume from what they have saved. So when threads fall
//! idle at the end, a task is stopped and started again with more of them.
//!
//! On a GPU the tasks mostly wait, so many go at once, and whatever they ask for together shares a dispatch.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::model::contest::{Engine, Monitor};
use crate::{Backend, Error, Result};

const TICK: Duration = Duration::from_millis(50);
/// A task runs at least this long before it is started again, so that short ones just finish.
const BEFORE_RESTART: Duration = Duration::from_secs(3);
/// Each takes some 30 MB, and 72 runs' births make a dispatch of 28,000 games.
const TASKS_ON_A_GPU: usize = 128;

struct Active {
    index: usize,
    threads: usize,
    monitor: Monitor,
    since: Instant,
    /// Its games that have been added to the total.
    counted: u64,
}

/// Calls `work` for each index below `count`, starting them in order, and `watch` now and then with the results so far.
/// A task's failure is its own result. Only stopping `engine` ends them all.
pub(crate) fn run_all<T: Send>(
    engine: &Engine,
    count: usize,
    work: impl Fn(usize, &mut Engine) -> Result<T> + Sync,
    mut watch: impl FnMut(&[Option<Result<T>>]),
) -> Result<Vec<Result<T>>> {
    let mut results = Vec::from_iter((0..count).map(|_| None));
    let mut waiting: VecDeque<usize> = (0..count).collect();
    let mut active: Vec<Active> = Vec::new();
    let is_on_gpu = engine.backend() == Backend::Gpu;
    let (work, mut idle) = (&work, if is_on_gpu { TASKS_ON_A_GPU } else { engine.threads() });
    let mut watched = Instant::now();
    let (ended, endings) = mpsc::channel();
    std::thread::scope(|scope| {
        while !(waiting.is_empty() && active.is_empty()) {
            if engine.monitor().check().is_err() {
                waiting.clear();
                active.iter().for_each(|task| task.monitor.stop());
            }
            while idle > 0
                && let Some(index) = waiting.pop_front()
            {
                let (share, monitor) = (idle.div_ceil(waiting.len() + 1), Monitor::default());
                let threads = if is_on_gpu { 1 } else { share };
                idle -= threads;
                active.push(Active { index, threads, monitor: monitor.clone(), since: Instant::now(), counted: 0 });
                let (ended, mut own) = (ended.clone(), engine.with_threads(threads).with_monitor(monitor));
                scope.spawn(move || {
                    let run = || work(index, &mut own);
                    let crashed = |_| Err(Error::Failed("symlife crashed: please report this".into()));
                    let _ = ended.send((index, catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(crashed)));
                });
            }
            if !is_on_gpu && idle > 0 && active.iter().all(|task| task.monitor.check().is_ok()) {
                let settled = active.iter().filter(|task| task.since.elapsed() >= BEFORE_RESTART);
                settled.min_by_key(|task| task.threads).inspect(|task| task.monitor.stop());
            }

            let ending = endings.recv_timeout(TICK);
            for task in &mut active {
                let games = task.monitor.games();
                engine.monitor().add_games(games - std::mem::replace(&mut task.counted, games));
            }
            if let Ok((index, result)) = ending {
                idle += active.extract_if(.., |task| task.index == index).map(|task| task.threads).sum::<usize>();
                match result {
                    Err(Error::Interrupted) => waiting.push_front(index),
                    result => results[index] = Some(result),
                }
            }
            // Watching takes time for each task, so it cannot follow each ending.
            if watched.elapsed() >= TICK || (waiting.is_empty() && active.is_empty()) {
                watch(&results);
                watched = Instant::now();
            }
        }
    });
    results.into_iter().map(|result| result.ok_or(Error::Interrupted)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_and_crashes_leave_the_other_tasks_alone() {
        let work = |index, _: &mut Engine| match index {
            1 => Err(Error::Failed("no".into())),
            2 => panic!("on purpose"),
            _ => Ok(index),
        };
        let results = run_all(&Engine::new(Some(2), None, None).unwrap(), 5, work, |_| {}).unwrap();
        let values: Vec<_> = results.into_iter().map(Result::ok).collect();
        assert_eq!(values, [Some(0), None, None, Some(3), Some(4)]);
    }

    #[test]
    fn the_last_task_gets_the_idle_threads() {
        let work = |index, engine: &mut Engine| {
            while index == 0 && engine.threads() < 2 {
                engine.monitor().check()?;
                std::thread::sleep(TICK);
            }
            Ok(engine.threads())
        };
        let results = run_all(&Engine::new(Some(2), None, None).unwrap(), 2, work, |_| {}).unwrap();
        assert_eq!(results.into_iter().map(Result::unwrap).collect::<Vec<_>>(), [2, 1]);
    }
}
