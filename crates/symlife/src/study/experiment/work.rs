//! Doing an experiment's runs.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::forecast::{self, Course, Estimate, Guess};
use super::manifest::Manifest;
use super::plan::Experiment;
use super::replicate::Replicate;
use super::status::{RunStatus, Status};
use super::{Design, Options, pool};
use crate::model::contest::{Engine, Progress};
use crate::{Backend, Error, Result};

/// A forecast takes time for each run, so the next waits this many times as long.
const BETWEEN_FORECASTS: u32 = 200;

/// A run that is not done.
pub(super) struct Unfinished<'a> {
    pub replicate: Replicate<'a>,
    pub status: Status,
    /// Its place among all the experiment's runs.
    place: usize,
}

/// How all of an experiment's runs stand, and what they are expected to cost.
struct Outlook<'a> {
    /// Each configuration's, with its number of runs.
    guesses: Vec<(Guess<'a>, usize)>,
    courses: Mutex<Vec<Course>>,
}

impl Outlook<'_> {
    fn new(manifest: &Manifest, courses: Vec<Course>) -> Outlook<'_> {
        let configurations = manifest.configurations.iter();
        let guesses =
            configurations.map(|each| (Guess::new(each.setup(0), &manifest.survey), each.replicates as usize));
        Outlook { guesses: guesses.collect(), courses: courses.into() }
    }

    fn note(&self, place: usize, course: Course) {
        self.courses.lock().unwrap_or_else(PoisonError::into_inner)[place] = course;
    }

    /// What each run has left.
    fn left(&self, backend: Backend) -> Vec<Estimate> {
        let courses = self.courses.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let own = self.guesses.iter().scan(&courses[..], |rest, (guess, runs)| Some((guess, rest.split_off(..*runs)?)));
        forecast::left(own, backend)
    }
}

impl Experiment {
    fn replicates(&self) -> impl Iterator<Item = Replicate<'_>> {
        let configurations = self.manifest.configurations.iter();
        configurations.flat_map(|each| (1..=each.replicates).map(|number| Replicate::new(self, each, number)))
    }

    /// The runs that are not done, longest first.
    pub(super) fn unfinished(&self) -> Vec<Unfinished<'_>> {
        self.agenda().1
    }

    /// The outlook, with the longest runs first.
    fn agenda(&self) -> (Outlook<'_>, Vec<Unfinished<'_>>) {
        let (outlook, mut unfinished) = self.outlook();
        let left = outlook.left(Backend::Scalar);
        unfinished.sort_by(|a, b| left[b.place].seconds.total_cmp(&left[a.place].seconds));
        (outlook, unfinished)
    }

    fn outlook(&self) -> (Outlook<'_>, Vec<Unfinished<'_>>) {
        let (mut courses, mut unfinished) = (Vec::new(), Vec::new());
        for (place, replicate) in self.replicates().enumerate() {
            let (RunStatus { status, .. }, course) = replicate.standing();
            courses.push(course);
            unfinished.extend((status != Status::Done).then_some(Unfinished { replicate, status, place }));
        }
        (Outlook::new(&self.manifest, courses), unfinished)
    }

    /// How each run stands, by configuration and replicate. It checks every file of each.
    pub fn status(&self) -> Vec<RunStatus> {
        self.replicates().map(|replicate| replicate.standing().0).collect()
    }

    /// The processor time that [`run`](Self::run) needs on this engine. It plays no game.
    pub fn estimate(&self, engine: &Engine) -> Estimate {
        self.outlook().0.left(engine.backend()).into_iter().sum()
    }

    /// The same for a design that has no folder yet.
    pub(crate) fn estimate_of(design: &Design, options: &Options, engine: &Engine) -> Result<Estimate> {
        let manifest = Manifest::new(design, options, None)?;
        manifest.survey.validate()?;
        let runs = manifest.configurations.iter().map(|each| each.replicates as usize).sum();
        Ok(Outlook::new(&manifest, vec![Course::default(); runs]).left(engine.backend()).into_iter().sum())
    }

    /// Evolves and analyses every run that is not done, on all the engine's threads, and calls
    /// `watch` several times a second. A run that fails is marked so, and the rest go on.
    pub fn run(&self, engine: &Engine, mut watch: impl FnMut(Progress)) -> Result<Vec<RunStatus>> {
        let lock = self.lock()?;
        self.save_under(&lock)?;
        let (runs, (outlook, unfinished)) = (self.replicates().count(), self.agenda());
        let complete = |index: usize, engine: &mut Engine| {
            let Unfinished { replicate, place, .. } = &unfinished[index];
            replicate.complete(engine, &|course| outlook.note(*place, course))
        };
        let (start, mut next_forecast, mut left) = (Instant::now(), Instant::now(), Vec::new());
        let results = pool::run_all(engine, unfinished.len(), complete, |results| {
            if let Some(now) = Some(Instant::now()).filter(|&now| now >= next_forecast) {
                left = outlook.left(engine.backend());
                next_forecast = now + now.elapsed() * BETWEEN_FORECASTS;
            }
            let (mut done, mut failed, mut seconds) = (runs - results.len(), 0, 0.0);
            for (result, run) in results.iter().zip(&unfinished) {
                match result {
                    Some(Ok(())) => done += 1,
                    Some(Err(_)) => failed += 1,
                    None => seconds += left[run.place].seconds / engine.threads() as f64,
                }
            }
            let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
            // Games differ a hundredfold in cost, so the total is counted in games like those so far.
            let (games, elapsed) = (engine.monitor().games(), start.elapsed().max(Duration::from_micros(1)));
            let in_all = (games as f64 * (1.0 + seconds / elapsed.as_secs_f64())) as u64;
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
    replicate.complete(engine, &|_| {})?;
    Ok(replicate.standing().0)
}
