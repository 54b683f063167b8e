//! The evolution that the arena runs: one at a time, so that it has all the cores.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::{Engine, Monitor};
use symlife::evolution::Overrides;
use symlife::run::Writer;
use symlife::{Error, Result};

use super::Arena;
use super::genomes::PageGenome;

/// Readers see a run as of its last checkpoint, so one that is watched saves more often.
const BETWEEN_SAVES: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Evolving(Mutex<Option<Job>>);

struct Job {
    run: String,
    monitor: Monitor,
    started: Instant,
    thread: Option<JoinHandle<Result<()>>>,
    error: Option<String>,
}

impl Job {
    fn join(&mut self) {
        match self.thread.take().map(JoinHandle::join) {
            None | Some(Ok(Ok(()) | Err(Error::Interrupted))) => {}
            Some(Ok(Err(error))) => self.error = Some(error.to_string()),
            Some(Err(_)) => self.error = Some("the evolution crashed: see the server's terminal".into()),
        }
    }

    fn is_running(&mut self) -> bool {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.join();
        }
        self.thread.is_some()
    }
}

impl Evolving {
    fn job(&self) -> MutexGuard<'_, Option<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The latest evolution, as `Job` in `web/src/run.js`.
    pub fn status(&self) -> Option<Value> {
        self.job().as_mut().map(|job| {
            let rate = (job.monitor.games() as f64 / job.started.elapsed().as_secs_f64()) as u64;
            json!({ "running": job.is_running(), "run": job.run, "games_a_second": rate, "error": job.error })
        })
    }

    /// Stops the evolution, if `run` is its name or `None`, and returns once it is saved.
    pub fn stop(&self, run: Option<&str>) {
        if let Some(job) = self.job().as_mut().filter(|job| run.is_none_or(|run| run == job.run)) {
            job.monitor.stop();
            job.join();
        }
    }
}

fn launch(arena: &Arena, run: String, path: &Path, overrides: &Overrides) -> Result<()> {
    let mut slot = arena.evolving.job();
    if let Some(job) = slot.as_mut()
        && job.is_running()
    {
        return Err(Error::Input(format!("{} is still evolving: stop it first, or wait for it", job.run)));
    }
    let monitor = Monitor::default();
    let mut engine = arena.engine(monitor.clone())?;
    let mut writer = Writer::open(path, overrides)?;
    let thread = std::thread::spawn(move || {
        let mut saved = Instant::now();
        while !writer.is_finished() {
            writer.advance(&mut engine)?;
            if saved.elapsed() >= BETWEEN_SAVES {
                writer.save()?;
                saved = Instant::now();
            }
        }
        writer.save()
    });
    *slot = Some(Job { run, monitor, started: Instant::now(), thread: Some(thread), error: None });
    Ok(())
}

#[derive(Deserialize)]
pub struct NewRun {
    run: String,
    layer: Value,
    generations: Value,
    from: Vec<PageGenome>,
    against: Vec<PageGenome>,
    /// `KEY = VALUE`, one a line. These can name no file, which a whole configuration could.
    parameters: String,
}

pub fn start(arena: &Arena, _: &mut Engine, request: NewRun) -> Result<()> {
    let path = arena.folder.vacancy(&request.run)?;
    let mut overrides = Overrides::default();
    overrides.rng_seed = arena.rng_seed;
    overrides.set("layer", request.layer)?;
    overrides.set("num_generations", request.generations)?;
    let lines = request.parameters.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
    lines.filter(|line| !line.is_empty()).try_for_each(|line| overrides.assign(line))?;
    overrides.from = request.from.iter().map(PageGenome::genome).collect::<Result<_>>()?;
    overrides.against = request.against.iter().map(PageGenome::genome).collect::<Result<_>>()?;
    launch(arena, request.run, &path, &overrides)
}

#[derive(Deserialize)]
pub struct OldRun {
    run: String,
    /// The total. Only a larger one changes the run.
    #[serde(default)]
    generations: u32,
}

pub fn resume(arena: &Arena, _: &mut Engine, request: OldRun) -> Result<()> {
    let run = arena.folder.run(&request.run)?;
    let mut overrides = Overrides::default();
    overrides.set("num_generations", request.generations)?;
    launch(arena, request.run, run.path(), &overrides)
}

pub fn stop(arena: &Arena, _: &mut Engine, request: OldRun) -> Result<()> {
    // A page that is behind the times must not stop a later evolution.
    arena.evolving.stop(Some(&request.run));
    Ok(())
}
