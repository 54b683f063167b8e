//! Playing contests on all cores.

use std::sync::Arc;

use symlife_engine::{Match, Place, Scheduler, Stopped};

use super::gpu::{Gpu, GpuUse};
use super::{Contest, GameSettings, Monitor, Outcome, Tally};
use crate::{Backend, Board, Counts, Error, Genome, Result, Rule, Torus};

/// A batch ends at either limit, so that memory stays small and progress is seen about once a second.
const GAMES_IN_A_BATCH: u64 = 1 << 15;
const CELL_UPDATES_FOR_A_THREAD: u64 = 1 << 37;
/// What a GPU counts for in sizing a batch.
const THREADS_OF_A_GPU: usize = 16;

/// Plays games. Its threads and back end never change a result.
///
/// It is cheap to make, but keep one for a series of calls: it remembers games that it has seen.
pub struct Engine {
    scheduler: Scheduler,
    monitor: Monitor,
    gpu: Option<Arc<Gpu>>,
}

impl Default for Engine {
    /// The fastest back end, on `SLURM_CPUS_PER_TASK` threads, or else on all cores.
    fn default() -> Self {
        Engine::new(None, None, None).expect("the defaults are valid")
    }
}

impl std::fmt::Display for Engine {
    /// Such as `avx2, 2 threads`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}, {} thread{}", self.backend(), self.threads(), if self.threads() == 1 { "" } else { "s" })
    }
}

impl Engine {
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;
    /// The most trials in one contest.
    pub const MAX_TRIALS: u64 = 1_000_000_000_000;
    /// The most games whose outcomes one call keeps. They take 1.2 GB.
    pub const MAX_GAMES_KEPT: u64 = 100_000_000;

    /// An engine with this many threads and this back end. `None` is the [default](Self::default).
    /// `gpu_device` is a [GPU's](super::GpuDevice) index or any part of its name, and implies that back end.
    pub fn new(threads: Option<usize>, backend: Option<Backend>, gpu_device: Option<&str>) -> Result<Engine> {
        let threads = threads.unwrap_or_else(default_threads);
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(Error::Input(format!("threads is {threads}: it must be from 1 to {}", Self::MAX_THREADS)));
        }
        // Its name is refused unless this processor has it.
        let backend = backend
            .or(gpu_device.map(|_| Backend::Gpu))
            .unwrap_or_default()
            .to_string()
            .parse()
            .map_err(Error::Input)?;
        match (backend, gpu_device) {
            (Backend::Gpu, _) => Ok(Engine::of(Backend::default(), threads, Some(Gpu::open(gpu_device)?.into()))),
            (_, None) => Ok(Engine::of(backend, threads, None)),
            (_, Some(_)) => Err(Error::Input(format!("‹gpu_device› has no effect with the back end {backend}"))),
        }
    }

    fn of(processor: Backend, threads: usize, gpu: Option<Arc<Gpu>>) -> Engine {
        let mut scheduler = Scheduler::new(processor, threads);
        scheduler.device = gpu.as_ref().map(|gpu| Arc::clone(&gpu.device));
        Engine { scheduler, monitor: Monitor::default(), gpu }
    }

    /// The same engine, watched and stopped through `monitor`.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Engine {
        Engine { monitor, ..self }
    }

    /// Another engine with the same threads and back end, which remembers nothing and has a monitor of its own.
    #[must_use]
    pub fn another(&self) -> Engine {
        self.with_threads(self.threads())
    }

    pub(crate) fn with_threads(&self, threads: usize) -> Engine {
        Engine::of(self.scheduler.backend(), threads, self.gpu.clone())
    }

    /// The handle that watches and stops this engine.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        if self.gpu.is_some() { Backend::Gpu } else { self.scheduler.backend() }
    }

    /// Its GPU, if it has one, and what that has left to the CPU. The games of [another](Self::another) count too.
    pub fn gpu_use(&self) -> Option<GpuUse> {
        self.gpu.as_deref().map(Gpu::usage)
    }

    /// The threads in use.
    pub fn threads(&self) -> usize {
        self.scheduler.threads()
    }

    /// Plays `trials` games, with turns and places drawn from `rng_seed`.
    pub fn play(
        &mut self,
        settings: &GameSettings,
        red: &Genome,
        blue: &Genome,
        trials: u64,
        rng_seed: u64,
    ) -> Result<Tally> {
        Ok(self.play_contests(settings, &[Contest::new(red, blue, trials, rng_seed)])?[0])
    }

    /// Plays many contests. The more there are in a call, the better the threads are used.
    pub fn play_contests(&mut self, settings: &GameSettings, contests: &[Contest]) -> Result<Vec<Tally>> {
        let mut tallies = vec![Tally::default(); contests.len()];
        self.play_in_batches(settings, contests, |index, played, ends| {
            let Contest { red, blue, .. } = contests[index];
            for &end in ends {
                let outcome = settings.scoring.outcome(red, blue, end);
                tallies[index].record(outcome, 1, played.torus.area() * u64::from(played.steps));
            }
        })?;
        Ok(tallies)
    }

    /// As [`play_contests`](Self::play_contests), with how each game ended: the first contest's, then the next one's.
    pub fn play_games(&mut self, settings: &GameSettings, contests: &[Contest]) -> Result<Vec<Outcome>> {
        let games = contests.iter().fold(0u64, |games, contest| games.saturating_add(contest.trials));
        if games > Self::MAX_GAMES_KEPT {
            return Err(Error::Input(format!(
                "that is {games} games: one call keeps at most {}",
                Self::MAX_GAMES_KEPT
            )));
        }
        let mut outcomes = Vec::with_capacity(games as usize);
        self.play_in_batches(settings, contests, |index, _, ends| {
            let Contest { red, blue, .. } = contests[index];
            outcomes.extend(ends.iter().map(|&end| Outcome::new(end, settings.scoring.outcome(red, blue, end))));
        })?;
        Ok(outcomes)
    }

    /// Gives `take` a contest's index, its board and the final counts of its next games, all in order.
    fn play_in_batches(
        &mut self,
        settings: &GameSettings,
        contests: &[Contest],
        mut take: impl FnMut(usize, &Match, &[Counts]),
    ) -> Result<()> {
        check_playable(settings, contests)?;
        let workers = self.threads().max(if self.gpu.is_some() { THREADS_OF_A_GPU } else { 1 }) as u64;
        let most_updates = CELL_UPDATES_FOR_A_THREAD * workers;
        let mut matches = Vec::with_capacity(contests.len().min(GAMES_IN_A_BATCH as usize));
        // The last side with its board and the games that fit a batch: most contests share them.
        let mut sized: Option<(u32, Torus, u32, u64)> = None;
        // Only the first contest of a batch can have been begun already, and only the last be left unfinished.
        let (mut first, mut begun) = (0, 0);
        while first < contests.len() {
            let (mut games, mut updates, mut unfinished) = (0, 0, None);
            matches.clear();
            for &Contest { red, blue, trials, .. } in &contests[first..] {
                let side = red.longest_side().max(blue.longest_side());
                let (_, torus, steps, most_games) = match sized {
                    Some(known @ (last, ..)) if last == side => known,
                    _ => {
                        let (torus, steps) = settings.board(side)?;
                        let fitting = most_updates / (torus.area() * u64::from(steps)).max(1);
                        let most_games = fitting.max(32 * workers).min(GAMES_IN_A_BATCH);
                        *sized.insert((side, torus, steps, most_games))
                    }
                };
                let done = if matches.is_empty() { begun } else { 0 };
                let now = (trials - done).min(most_games);
                matches.push(Match { shapes: [red.shape(), blue.shape()], torus, steps, games: now as u32 });
                games += now;
                updates = (torus.area() * u64::from(steps)).saturating_mul(now).saturating_add(updates);
                unfinished = Some(done + now).filter(|&done| done < trials);
                if unfinished.is_some() || games >= GAMES_IN_A_BATCH || (updates >= most_updates && games >= most_games)
                {
                    break;
                }
            }

            let batch = &contests[first..][..matches.len()];
            let ends = self.play_matches(settings.rule, &matches, |index, trial| {
                let trial = u64::from(trial) + if index == 0 { begun } else { 0 };
                batch[index].places(matches[index].torus, trial)
            })?;
            let mut ends = ends.as_slice();
            for (index, played) in (first..).zip(&matches) {
                take(index, played, ends.split_off(..played.games as usize).expect("every game has ended"));
            }
            (first, begun) = (first + matches.len() - usize::from(unfinished.is_some()), unfinished.unwrap_or(0));
        }
        Ok(())
    }

    pub(super) fn play_matches(
        &mut self,
        rule: Rule,
        matches: &[Match],
        places: impl Fn(usize, u32) -> [Place; 2] + Sync,
    ) -> Result<Vec<Counts>> {
        let ends = self.scheduler.play(rule, matches, places, self.monitor.stop_flag()).map_err(interrupted)?;
        self.monitor.add_games(ends.len() as u64);
        self.gpu.iter().for_each(|gpu| gpu.count(matches));
        Ok(ends)
    }

    /// The board `steps` steps later. With blue cells on it, the rule's birth counts must be odd.
    pub fn advance(&mut self, rule: Rule, board: &Board, steps: u32) -> Result<Board> {
        check_steppable(rule, board, steps)?;
        self.scheduler.advance(rule, board, steps, self.monitor.stop_flag()).map_err(interrupted)
    }

    /// Each board `steps` steps later, on all threads. Boards of one size are fastest next to each other.
    pub fn advance_all(&mut self, rule: Rule, boards: &[Board], steps: u32) -> Result<Vec<Board>> {
        boards.iter().try_for_each(|board| check_steppable(rule, board, steps))?;
        let stop = self.monitor.stop_flag();
        self.scheduler.advance_all(rule, boards, steps, |_, board| board(), stop).map_err(interrupted)
    }

    /// The counts of each board `steps` steps later, on all threads.
    pub fn final_counts(&mut self, rule: Rule, boards: &[Board], steps: u32) -> Result<Vec<Counts>> {
        boards.iter().try_for_each(|board| check_steppable(rule, board, steps))?;
        self.scheduler
            .advance_all(rule, boards, steps, |counts, _| counts, self.monitor.stop_flag())
            .map_err(interrupted)
    }

    /// The same engine without its shortcuts. It computes every cell of every game, to check or time them against.
    #[must_use]
    pub fn dense(mut self) -> Engine {
        self.scheduler.shortcuts = symlife_engine::Shortcuts { skip: false, memo: false };
        self
    }
}

/// The last contest of a long list should not be refused after hours of play.
fn check_playable(settings: &GameSettings, contests: &[Contest]) -> Result<()> {
    settings.validate()?;
    let mut longest = None;
    for &Contest { red, blue, trials, .. } in contests {
        if !(1..=Engine::MAX_TRIALS).contains(&trials) {
            return Err(Error::Input(format!("trials is {trials}: it must be from 1 to {}", Engine::MAX_TRIALS)));
        }
        longest = longest.max(Some(red.longest_side().max(blue.longest_side())));
    }
    longest.map_or(Ok(()), |side| settings.board(side).map(drop))
}

fn interrupted(why: Stopped) -> Error {
    match why {
        Stopped::Asked => Error::Interrupted,
        Stopped::Lost(cause) => {
            Error::Failed(format!("the GPU failed: {cause}. What was saved goes on with any back end"))
        }
    }
}

fn check_steppable(rule: Rule, board: &Board, steps: u32) -> Result<()> {
    let needs_colours = !rule.allows_two_colours() && board.counts().blue > 0;
    let rule = if needs_colours { rule } else { Rule::LIFE };
    GameSettings { rule, steps: Some(steps), ..GameSettings::default() }.validate()
}

fn default_threads() -> usize {
    let granted = std::env::var("SLURM_CPUS_PER_TASK").ok().and_then(|text| text.trim().parse().ok());
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    granted.filter(|&threads| threads > 0).unwrap_or_else(cores).min(Engine::MAX_THREADS)
}
