//! Doing an experiment's runs.

use std::path::Path;
use std::time::Duration;

use super::plan::Experiment;
use super::replicate::Replicate;
use super::status::{RunStatus, Status};
use super::{estimate, pool};
use crate::model::contest::{Engine, Progress};
use crate::{Error, Result};

/// A run that is not done.
pub(super) struct Unfinished<'a> {
    pub replicate: Replicate<'a>,
    pub status: Status,
    /// Its place among all the experiment's runs.
    place: usize,
    games: u64,
    /// What it has left to do.
    work: f64,
}

impl Experiment {
    fn replicates(&self) -> impl Iterator<Item = Replicate<'_>> {
        let configurations = self.manifest.configurations.iter();
        configurations.flat_map(|each| (1..=each.replicates).map(|number| Replicate::new(self, each, number)))
    }

    /// The runs that are not done, longest first.
    pub(super) fn unfinished(&self) -> Vec<Unfinished<'_>> {
        let mut runs = Vec::from_iter(self.replicates().enumerate().filter_map(|(place, replicate)| {
            let status = Some(replicate.status().status).filter(|&status| status != Status::Done)?;
            let games = replicate.games_played();
            Some(Unfinished { status, place, games, work: replicate.work_after(games), replicate })
        }));
        runs.sort_by(|a, b| b.work.total_cmp(&a.work));
        runs
    }

    /// How each run stands, by configuration and replicate. It checks every file of each.
    pub fn status(&self) -> Vec<RunStatus> {
        self.replicates().map(|replicate| replicate.status()).collect()
    }

    /// A guess, good to a factor of two or three, at how long [`run`](Self::run) takes on this engine.
    pub fn estimate(&self, engine: &Engine) -> Duration {
        let seconds: f64 = self.unfinished().iter().map(|run| estimate::seconds(run.work, engine.backend())).sum();
        Duration::try_from_secs_f64(seconds.abs() / engine.threads() as f64).unwrap_or(Duration::MAX)
    }

    /// Evolves and analyses every run that is not done, on all the engine's threads, and calls
    /// `watch` several times a second. A run that fails is marked so, and the rest go on.
    pub fn run(&self, engine: &Engine, mut watch: impl FnMut(Progress)) -> Result<Vec<RunStatus>> {
        let lock = self.lock()?;
        self.save_under(&lock)?;
        let (runs, unfinished) = (self.replicates().count(), self.unfinished());
        let seconds = |work| estimate::seconds(work, engine.backend());
        let total: f64 = unfinished.iter().map(|run| seconds(run.work)).sum();
        let complete = |index: usize, engine: &mut Engine| unfinished[index].replicate.complete(engine);
        let results = pool::run_all(engine, unfinished.len(), complete, |tasks| {
            let (mut done, mut failed, mut left) = (runs - tasks.len(), 0, 0.0);
            for (task, run) in tasks.iter().zip(&unfinished) {
                match task.result {
                    Some(Ok(())) => done += 1,
                    Some(Err(_)) => failed += 1,
                    None if task.games == 0 => left += seconds(run.work),
                    // Its analyses are still to come when its evolution is over.
                    None => left += seconds(run.replicate.work_after(run.games + task.games).max(run.work / 30.0)),
                }
            }
            let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
            // Games differ a hundredfold in cost, so the total is counted in games like those so far.
            let (games, share) = (engine.monitor().games(), 1.0 - left / total);
            let in_all = if share > 0.0 { (games as f64 / share) as u64 } else { 0 };
            engine.monitor().report(format!("{done} of {runs} runs{failed}"), games, in_all);
            watch(engine.monitor().progress());
        })?;

        let mut statuses = self.status();
        // A run that is locked, or whose disk is full, could not record its own failure.
        for (run, result) in unfinished.iter().zip(results) {
            if let Err(cause) = result {
                (statuses[run.place].status, statuses[run.place].error) = (Status::Failed, Some(cause.to_string()));
            }
        }
        Ok(statuses)
    }
}

/// Evolves and analyses one run, named `configuration/replicate`, of the [saved](Experiment::save) experiment in
/// `folder`. Any number of processes may do so at once, each for a run of its own.
pub fn run_only(folder: impl AsRef<Path>, name: &str, engine: &mut Engine) -> Result<RunStatus> {
    let parts = name.rsplit_once('/');
    let experiment = Experiment::open_part(folder.as_ref(), parts.map(|(configuration, _)| configuration))?;
    let named = parts.and_then(|(configuration, number)| {
        let configuration = experiment.manifest.configurations.iter().find(|each| each.name == configuration)?;
        let number = number.parse().ok().filter(|number| (1..=configuration.replicates).contains(number))?;
        Some(Replicate::new(&experiment, configuration, number))
    });
    let replicate = named.ok_or_else(|| {
        let first = experiment.replicates().next().map(|replicate| replicate.name()).unwrap_or_default();
        Error::Input(format!("the experiment has no run {name:?}: name one as CONFIGURATION/REPLICATE, like {first}"))
    })?;
    replicate.complete(engine)?;
    Ok(replicate.status())
}
