//! The runs of a served folder. One evolves at a time, so that it has all the cores.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Mutex;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use symlife::analysis::{Measure, Sampling};
use symlife::contest::{Engine, Monitor};
use symlife::evolution::Overrides;
use symlife::experiment::Experiment;
use symlife::run::{Run, Source, Writer};
use symlife::verbs::{self, AnalyzeRequest};
use symlife::{Error, Genome, Result};

use super::history::History;
use super::recipe::{Recipe, still_evolving};
use super::{PLAYED_POINTS, Request, Runs};
use crate::folder::{Contents, Folder};
use crate::locked;

/// Readers see a run as of its last checkpoint, so one that is watched saves more often.
const BETWEEN_SAVES: Duration = Duration::from_millis(500);

pub struct Served {
    folder: Folder,
    rng_seed: Option<u64>,
    job: Mutex<Option<Job>>,
    /// Each run's best genome, kept because the pages ask for the whole list every few seconds.
    portraits: Mutex<HashMap<String, (Stamp, Genome)>>,
}

/// The last generation and the RNG seed, which tells a run from an earlier one of its name.
type Stamp = (u32, Option<u64>);

struct Job {
    run: String,
    monitor: Monitor,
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

/// Extending one run of an experiment would part it from its group.
fn is_in_experiment(run: &Run) -> bool {
    run.path().ancestors().nth(2).is_some_and(Experiment::exists)
}

impl Served {
    pub fn new(folder: Folder, rng_seed: Option<u64>) -> Served {
        Served { folder, rng_seed, job: Mutex::default(), portraits: Mutex::default() }
    }

    fn portrait(&self, name: &str, run: &Run) -> Result<Option<Genome>> {
        let Some(generation) = run.last_generation() else { return Ok(None) };
        let (stamp, mut kept) = ((generation, run.rng_seed()), locked(&self.portraits));
        if kept.get(name).is_none_or(|(known, _)| *known != stamp) {
            kept.insert(name.to_owned(), (stamp, run.elite(generation)?.swap_remove(0).genome));
        }
        Ok(Some(kept[name].1.clone()))
    }

    fn describe(&self, name: &str) -> Result<Value> {
        let run = self.folder.run(name)?;
        let mut entry = run.describe(name, self.portrait(name, &run)?.as_ref());
        entry["resumable"] = (run.source() == Source::Evolve && !is_in_experiment(&run)).into();
        if run.source() == Source::Import {
            (entry["generations"], entry["imported"]) = (run.last_generation().unwrap_or(0).into(), true.into());
        }
        Ok(entry)
    }

    fn launch(&self, run: &str, path: &Path, overrides: &Overrides, mut engine: Engine) -> Result<()> {
        let mut slot = locked(&self.job);
        if let Some(job) = slot.as_mut()
            && job.is_running()
        {
            return Err(still_evolving(&job.run));
        }
        let (monitor, mut writer) = (engine.monitor().clone(), Writer::open(path, overrides)?);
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
        *slot = Some(Job { run: run.into(), monitor, thread: Some(thread), error: None });
        Ok(())
    }
}

impl Runs for Served {
    fn list(&self, _: Request) -> Value {
        // Asked first, so that a run is never shown as stopped while its last checkpoint is still unread.
        let job = locked(&self.job).as_mut().map(|job| {
            json!({ "running": job.is_running(), "run": job.run, "games": job.monitor.games(), "error": job.error })
        });
        let entry = |name: &String| {
            let mut entry =
                self.describe(name).unwrap_or_else(|error| json!({ "name": name, "problem": error.to_string() }));
            if job.as_ref().is_some_and(|job| job["run"] == *name && job["running"] == true) {
                entry["busy"] = true.into();
            }
            entry
        };
        let Contents { runs, is_cut_short, .. } = self.folder.contents();
        let (place, runs) = (self.folder.display().to_string(), Vec::from_iter(runs.iter().map(entry)));
        json!({ "place": place, "runs": runs, "is_cut_short": is_cut_short, "job": job })
    }

    fn read(&self, run: &str, reader: &mut dyn FnMut(&dyn History) -> Result<Value>) -> Result<Value> {
        reader(&self.folder.run(run)?)
    }

    fn measures(&self, run: &str, engine: &mut Engine) -> Result<Value> {
        let (run, mut wanted, mut curves) = (self.folder.run(run)?, AnalyzeRequest::default(), json!({}));
        wanted.runs = vec![run.path().into()];
        let spaced = [Sampling::Every(run.length().div_ceil(PLAYED_POINTS).max(1)), Sampling::Last];
        for (measure, samplings) in
            [(Measure::Distinct, &spaced[..]), (Measure::Fitness, &spaced), (Measure::Strength, &[Sampling::All])]
        {
            let mut points = BTreeMap::new();
            for &sampling in samplings {
                (wanted.options.measures, wanted.options.sampling) = (vec![measure], sampling);
                let found = verbs::analyze(&wanted, engine)?;
                points.extend(found.rows.iter().map(|row| (row.generation, row.value)));
            }
            curves[measure.name()] = json!(Vec::from_iter(points));
        }
        Ok(json!({ "curves": curves, "more": false }))
    }

    fn start(&self, recipe: Recipe, engine: Engine) -> Result<()> {
        let overrides = recipe.overrides(self.rng_seed)?;
        self.launch(&recipe.run, &self.folder.vacancy(&recipe.run)?, &overrides, engine)
    }

    fn resume(&self, name: &str, generations: u32, engine: Engine) -> Result<()> {
        let (run, mut overrides) = (self.folder.run(name)?, Overrides::default());
        if is_in_experiment(&run) {
            return Err(Error::Input(
                "it is part of an experiment, whose runs go on together: use symlife experiment".into(),
            ));
        }
        overrides.set("num_generations", generations)?;
        self.launch(name, run.path(), &overrides, engine)
    }

    fn stop(&self, run: Option<&str>) {
        if let Some(job) = locked(&self.job).as_mut().filter(|job| run.is_none_or(|run| run == job.run)) {
            job.monitor.stop();
            job.join();
        }
    }
}
