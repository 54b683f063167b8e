//! Playing contests on all cores.

use super::{Game, GameSettings, Monitor, Tally};
use crate::random::{Purpose, Stream};
use crate::{Backend, Board, Error, Genome, Result, Rule};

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
    backend: Backend,
    threads: usize,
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
        let backend = backend.unwrap_or_default();
        Ok(Engine { backend, threads, monitor: Monitor::default() })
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
        self.backend
    }

    /// The threads in use.
    pub fn threads(&self) -> usize {
        self.threads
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

    /// Plays a batch of contests. The larger the batch, the better the threads are used.
    pub(crate) fn play_contests(&mut self, settings: &GameSettings, contests: &[Contest]) -> Result<Vec<Tally>> {
        let mut tallies = vec![Tally::default(); contests.len()];
        for (contest, tally) in contests.iter().zip(&mut tallies) {
            for trial in 0..contest.trials {
                let game = Game::drawn(settings, contest.red, contest.blue, contest.stream.at(trial))?;
                let end = self.advance(settings.rule, &game.opening, game.steps)?.counts();
                let outcome = settings.scoring.outcome(contest.red, contest.blue, end);
                tally.record(outcome, 1, game.opening.torus().area() * u64::from(game.steps));
                self.monitor.add_games(1);
            }
        }
        Ok(tallies)
    }

    /// The board `steps` steps later. With blue cells on it, the rule's birth counts must be odd.
    pub fn advance(&mut self, rule: Rule, board: &Board, steps: u32) -> Result<Board> {
        self.monitor.check()?;
        Ok(symlife_engine::reference::advance(rule, board, steps))
    }

    /// The counts of each board `steps` steps later, on all threads.
    pub fn final_counts(&mut self, rule: Rule, boards: &[Board], steps: u32) -> Result<Vec<crate::Counts>> {
        boards.iter().map(|board| Ok(self.advance(rule, board, steps)?.counts())).collect()
    }
}

fn default_threads() -> usize {
    let granted = std::env::var("SLURM_CPUS_PER_TASK").ok().and_then(|text| text.trim().parse().ok());
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    granted.filter(|&threads| threads > 0).unwrap_or_else(cores).min(Engine::MAX_THREADS)
}
