//! Playing contests on all cores.

use symlife_engine::{Match, Place, Scheduler, Stopped};

use super::game::draw_places;
use super::{GameSettings, Monitor, Tally};
use crate::random::{Purpose, Stream};
use crate::{Backend, Board, Counts, Error, Genome, Result, Rule, Torus};

/// A batch ends at either limit, so that memory stays small and progress is seen about once a second.
const GAMES_IN_A_BATCH: u64 = 1 << 15;
const CELL_UPDATES_FOR_A_THREAD: u64 = 1 << 37;

/// `trials` games between two genomes. Game i is drawn from `stream.at(i)`.
#[derive(Clone, Copy)]
pub(crate) struct Contest<'a> {
    pub red: &'a Genome,
    pub blue: &'a Genome,
    pub trials: u64,
    pub stream: Stream,
}

/// Plays games. Its threads and back end never change a result.
///
/// It is cheap to make, but keep one for a series of calls: it remembers games that it has seen.
pub struct Engine {
    scheduler: Scheduler,
    monitor: Monitor,
}

impl Default for Engine {
    /// The fastest back end, on `SLURM_CPUS_PER_TASK` threads, or else on all cores.
    fn default() -> Self {
        Engine::new(None, None).expect("the defaults are valid")
    }
}

impl Engine {
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;
    /// The most trials in one contest.
    pub const MAX_TRIALS: u64 = 1_000_000_000_000;

    /// An engine with this many threads and this back end. `None` is the [default](Self::default).
    pub fn new(threads: Option<usize>, backend: Option<Backend>) -> Result<Engine> {
        let threads = threads.unwrap_or_else(default_threads);
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(Error::Input(format!("threads is {threads}: it must be from 1 to {}", Self::MAX_THREADS)));
        }
        Ok(Engine { scheduler: Scheduler::new(backend.unwrap_or_default(), threads), monitor: Monitor::default() })
    }

    /// The same engine, watched and stopped through `monitor`.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Engine {
        Engine { monitor, ..self }
    }

    /// The handle that watches and stops this engine.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.scheduler.backend()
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
        let contest = Contest { red, blue, trials, stream: Stream::new(rng_seed, Purpose::Play) };
        Ok(self.play_contests(settings, &[contest])?[0])
    }

    /// Plays many contests. The more there are in a call, the better the threads are used.
    pub(crate) fn play_contests(&mut self, settings: &GameSettings, contests: &[Contest]) -> Result<Vec<Tally>> {
        settings.validate()?;
        let mut tallies = vec![Tally::default(); contests.len()];
        let most_updates = CELL_UPDATES_FOR_A_THREAD * self.threads() as u64;
        let mut matches = Vec::with_capacity(contests.len().min(GAMES_IN_A_BATCH as usize));
        // The last side with its board and the games that fit a batch: most contests share them.
        let mut sized: Option<(u32, Torus, u32, u64)> = None;
        let mut first = 0;
        while first < contests.len() {
            // Only the first contest of a batch can have been begun already, and only the last be left unfinished.
            let (begun, mut games, mut updates) = (tallies[first].trials, 0, 0);
            matches.clear();
            for (&Contest { red, blue, trials, .. }, tally) in contests[first..].iter().zip(&tallies[first..]) {
                if !(1..=Self::MAX_TRIALS).contains(&trials) {
                    return Err(Error::Input(format!("trials is {trials}: it must be from 1 to {}", Self::MAX_TRIALS)));
                }
                let side = red.longest_side().max(blue.longest_side());
                let (_, torus, steps, most_games) = match sized {
                    Some(known @ (last, ..)) if last == side => known,
                    _ => {
                        let (torus, steps) = settings.board(side)?;
                        let fitting = most_updates / (torus.area() * u64::from(steps)).max(1);
                        *sized.insert((
                            side,
                            torus,
                            steps,
                            fitting.max(32 * self.threads() as u64).min(GAMES_IN_A_BATCH),
                        ))
                    }
                };
                let left = trials - tally.trials;
                let now = left.min(most_games);
                matches.push(Match { shapes: [red.shape(), blue.shape()], torus, steps, games: now as u32 });
                games += now;
                updates = (torus.area() * u64::from(steps)).saturating_mul(now).saturating_add(updates);
                if now < left || games >= GAMES_IN_A_BATCH || (updates >= most_updates && games >= most_games) {
                    break;
                }
            }

            let batch = &contests[first..][..matches.len()];
            let ends = self.play_matches(settings.rule, &matches, |index, trial| {
                let Contest { red, blue, stream, .. } = batch[index];
                let trial = u64::from(trial) + if index == 0 { begun } else { 0 };
                draw_places(matches[index].torus, [red, blue], stream.at(trial))
            })?;
            let mut ends = ends.into_iter();
            for ((contest, played), tally) in batch.iter().zip(&matches).zip(&mut tallies[first..]) {
                for end in ends.by_ref().take(played.games as usize) {
                    let outcome = settings.scoring.outcome(contest.red, contest.blue, end);
                    tally.record(outcome, 1, played.torus.area() * u64::from(played.steps));
                }
            }
            let last = first + matches.len() - 1;
            first = last + usize::from(tallies[last].trials == contests[last].trials);
        }
        Ok(tallies)
    }

    pub(super) fn play_matches(
        &mut self,
        rule: Rule,
        matches: &[Match],
        places: impl Fn(usize, u32) -> [Place; 2] + Sync,
    ) -> Result<Vec<Counts>> {
        let ends = self.scheduler.play(rule, matches, places, self.monitor.stop_flag()).map_err(interrupted)?;
        self.monitor.add_games(ends.len() as u64);
        Ok(ends)
    }

    /// The board `steps` steps later. With blue cells on it, the rule's birth counts must be odd.
    pub fn advance(&mut self, rule: Rule, board: &Board, steps: u32) -> Result<Board> {
        check_steppable(rule, board, steps)?;
        self.scheduler.advance(rule, board, steps, self.monitor.stop_flag()).map_err(interrupted)
    }

    /// The counts of each board `steps` steps later, on all threads.
    pub fn final_counts(&mut self, rule: Rule, boards: &[Board], steps: u32) -> Result<Vec<Counts>> {
        boards.iter().try_for_each(|board| check_steppable(rule, board, steps))?;
        self.scheduler
            .advance_all(rule, boards, steps, |counts, _| counts, self.monitor.stop_flag())
            .map_err(interrupted)
    }

    /// Makes the engine compute every cell of every game, as benchmarks do for comparison.
    #[doc(hidden)]
    #[must_use]
    pub fn dense(mut self) -> Engine {
        self.scheduler.shortcuts = symlife_engine::Shortcuts { skip: false, memo: false };
        self
    }
}

fn interrupted(_: Stopped) -> Error {
    Error::Interrupted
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
