//! Doing an experiment's runs, and telling how they stand.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::manifest::Configuration;
use super::record::{self, Record};
use super::{Experiment, estimate, pool};
use crate::contest::Engine;
use crate::evolution::{Overrides, Setup};
use crate::random::{Purpose, Stream};
use crate::run::{self, Lock, Run};
use crate::{Error, Result};

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Not started, or stopped part of the way.
    Pending,
    /// Being evolved or analysed.
    Running,
    /// Evolved and analysed.
    Done,
    /// Its last attempt failed, or its folder is damaged. The next attempt tries it again.
    Failed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Status::Pending => "pending",
            Status::Running => "running",
            Status::Done => "done",
            Status::Failed => "failed",
        })
    }
}

/// One run of an experiment, and how it stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunStatus {
    /// Its folder.
    #[serde(serialize_with = "super::path_as_text")]
    pub path: PathBuf,
    /// Its configuration's name.
    pub configuration: String,
    /// Its number there, from 1.
    pub replicate: u32,
    /// Where it stands.
    pub status: Status,
    /// Its last complete generation.
    pub generation: Option<u32>,
    /// Its own RNG seed.
    pub rng_seed: u64,
    /// The clock time of its evolution, over all attempts that ended in order.
    pub evolution_seconds: f64,
    /// The same for its analyses.
    pub analysis_seconds: f64,
    /// Why it failed.
    pub error: Option<String>,
}

/// How far [`Experiment::run`] has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The experiment's runs.
    pub runs: usize,
    /// Those that are done.
    pub done: usize,
    /// Those that have failed.
    pub failed: usize,
    /// The estimated share of this call's work that is over, from 0 to 1.
    pub share: f64,
}

/// One replicate of one configuration.
pub(super) struct Replicate<'a> {
    experiment: &'a Experiment,
    configuration: &'a Configuration,
    number: u32,
    setup: Setup,
}

impl Replicate<'_> {
    /// Its folder below the experiment's.
    pub fn name(&self) -> String {
        format!("{}/{}", self.configuration.name, self.number)
    }

    fn path(&self) -> PathBuf {
        self.experiment.folder.join(&self.configuration.name).join(self.number.to_string())
    }

    /// The folder of its record and lock.
    fn status_folder(&self) -> PathBuf {
        self.experiment.folder.join(record::FOLDER).join(&self.configuration.name).join(self.number.to_string())
    }

    fn games_played(&self) -> u64 {
        Run::open(self.path()).map_or(0, |run| run.games())
    }

    fn work_after(&self, games: u64) -> f64 {
        estimate::work(&self.setup, u64::MAX) - estimate::work(&self.setup, games)
    }

    pub fn status(&self) -> RunStatus {
        // The lock first: a record is written before its lock is let go.
        let (path, is_locked) = (self.path(), Lock::is_held(&self.status_folder()));
        let record = Record::read(&self.status_folder());
        let (run, error) = match Run::exists(&path).then(|| Run::open(&path)).transpose() {
            Ok(run) => (run, record.error),
            Err(damage) => (None, Some(damage.to_string())),
        };
        let generation = run.as_ref().and_then(Run::last_generation);
        let is_ours = run.as_ref().and_then(Run::rng_seed) == Some(self.setup.rng_seed);
        let is_evolved = is_ours && generation >= Some(self.setup.parameters.num_generations);
        let is_analysed = |(last, survey)| Some(last) == generation && survey == self.experiment.manifest.survey;
        let status = if is_locked || run.as_ref().is_some_and(Run::is_being_written) {
            Status::Running
        } else if error.is_some() {
            Status::Failed
        } else if is_evolved && record.analysed.is_some_and(is_analysed) {
            Status::Done
        } else {
            Status::Pending
        };
        RunStatus {
            path,
            configuration: self.configuration.name.clone(),
            replicate: self.number,
            status,
            generation,
            rng_seed: self.setup.rng_seed,
            evolution_seconds: record.evolution_seconds,
            analysis_seconds: record.analysis_seconds,
            error: error.filter(|_| status == Status::Failed),
        }
    }

    /// Evolves and analyses the run, from where it stopped, and records how that went.
    fn complete(&self, engine: &mut Engine) -> Result<()> {
        let _lock = record::lock(&self.status_folder(), &self.path())?;
        let mut record = Record::read(&self.status_folder());
        let result = self.evolve_and_analyse(&mut record, engine);
        record.error = result.as_ref().err().filter(|e| !matches!(e, Error::Interrupted)).map(Error::to_string);
        result.and(record.write(&self.status_folder()))
    }

    fn evolve_and_analyse(&self, record: &mut Record, engine: &mut Engine) -> Result<()> {
        let overrides = Overrides::from(&self.setup);
        (record.error, record.analysed) = (None, None);
        record.write(&self.status_folder())?;
        let run = timed(&mut record.evolution_seconds, || run::evolve(self.path(), &overrides, engine))?;
        record.write(&self.status_folder())?;
        let survey = &self.experiment.manifest.survey;
        timed(&mut record.analysis_seconds, || survey.take(&run, None, engine))?;
        record.analysed = run.last_generation().map(|last| (last, survey.clone()));
        Ok(())
    }
}

fn timed<T>(seconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *seconds += start.elapsed().as_secs_f64();
    result
}

impl Experiment {
    fn replicate<'a>(&'a self, configuration: &'a Configuration, number: u32) -> Replicate<'a> {
        let root = Stream::new(self.manifest.rng_seed, Purpose::Experiment);
        let rng_seed = root.named(&configuration.name).at(number.into()).rng_seed();
        Replicate { experiment: self, configuration, number, setup: configuration.setup(rng_seed) }
    }

    fn replicates(&self) -> impl Iterator<Item = Replicate<'_>> {
        let configurations = self.manifest.configurations.iter();
        configurations.flat_map(|each| (1..=each.replicates).map(|number| self.replicate(each, number)))
    }

    /// The runs that are not done, each with the games that it has played, longest first.
    pub(super) fn unfinished(&self) -> Vec<(Replicate<'_>, u64)> {
        let unfinished = self.replicates().filter(|replicate| replicate.status().status != Status::Done);
        let mut runs: Vec<_> = unfinished.map(|replicate| (replicate.games_played(), replicate)).collect();
        runs.sort_by(|a, b| b.1.work_after(b.0).total_cmp(&a.1.work_after(a.0)));
        runs.into_iter().map(|(games, replicate)| (replicate, games)).collect()
    }

    /// How each run stands, as its folder tells, by configuration and replicate.
    pub fn status(&self) -> Vec<RunStatus> {
        self.replicates().map(|replicate| replicate.status()).collect()
    }

    /// A guess, good to a factor of two or three, at how long [`run`](Self::run) takes on this engine.
    #[doc(hidden)]
    pub fn estimate(&self, engine: &Engine) -> Duration {
        let work: f64 = self.unfinished().iter().map(|(replicate, games)| replicate.work_after(*games)).sum();
        let seconds = work / estimate::rate(engine.backend()) / engine.threads() as f64;
        Duration::try_from_secs_f64(seconds.abs()).unwrap_or(Duration::MAX)
    }

    /// Evolves and analyses every run that is not done, on all the engine's threads, and calls
    /// `watch` several times a second. A run that fails is marked so, and the rest go on.
    pub fn run(&self, engine: &Engine, mut watch: impl FnMut(Progress)) -> Result<Vec<RunStatus>> {
        let _lock = self.lock_and_save()?;
        let (runs, unfinished) = (self.replicates().count(), self.unfinished());
        let work: f64 = unfinished.iter().map(|(replicate, games)| replicate.work_after(*games)).sum();
        let complete = |index: usize, engine: &mut Engine| unfinished[index].0.complete(engine);
        let results = pool::run_all(engine, unfinished.len(), complete, |tasks| {
            let (mut progress, mut left) = (Progress { runs, done: runs - tasks.len(), failed: 0, share: 0.0 }, 0.0);
            for (task, (replicate, games)) in tasks.iter().zip(&unfinished) {
                match task.result {
                    Some(Ok(())) => progress.done += 1,
                    Some(Err(_)) => progress.failed += 1,
                    // Its analyses are still to come when its evolution is over.
                    None => left += replicate.work_after(games + task.games).max(replicate.work_after(*games) / 30.0),
                }
            }
            watch(Progress { share: if work > 0.0 { 1.0 - left / work } else { 1.0 }, ..progress });
        })?;

        let mut statuses = self.status();
        // A run that is locked, or whose disk is full, could not record its own failure.
        for ((replicate, _), result) in unfinished.iter().zip(results) {
            if let (Err(cause), path) = (result, replicate.path())
                && let Some(status) = statuses.iter_mut().find(|status| status.path == path)
            {
                (status.status, status.error) = (Status::Failed, Some(cause.to_string()));
            }
        }
        Ok(statuses)
    }

    /// Evolves and analyses one run, named `configuration/replicate`, of a [saved](Self::save)
    /// experiment. Any number of processes may do so at once, each for a run of its own.
    pub fn run_one(&self, name: &str, engine: &mut Engine) -> Result<RunStatus> {
        let replicate = self.replicates().find(|replicate| replicate.name() == name).ok_or_else(|| {
            let first = self.replicates().next().map(|replicate| replicate.name()).unwrap_or_default();
            Error::Input(format!(
                "the experiment has no run {name:?}: name one as CONFIGURATION/REPLICATE, like {first}"
            ))
        })?;
        replicate.complete(engine)?;
        Ok(replicate.status())
    }
}
