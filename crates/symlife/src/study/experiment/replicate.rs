//! One run of an experiment: telling how it stands, and completing it.

use std::path::PathBuf;
use std::time::Instant;

use super::folder::STATUS_FOLDER;
use super::forecast::Course;
use super::manifest::Configuration;
use super::plan::Experiment;
use super::record::Record;
use super::status::{RunStatus, Status};
use crate::model::contest::Engine;
use crate::model::evolution::{Overrides, Setup};
use crate::model::random::{Purpose, Stream};
use crate::store::lock::Lock;
use crate::store::run::{Run, Writer};
use crate::{Error, Result};

/// One replicate of one configuration.
pub(super) struct Replicate<'a> {
    experiment: &'a Experiment,
    configuration: &'a Configuration,
    number: u32,
    setup: Setup,
}

impl<'a> Replicate<'a> {
    pub fn new(experiment: &'a Experiment, configuration: &'a Configuration, number: u32) -> Replicate<'a> {
        let root = Stream::new(experiment.manifest.rng_seed, Purpose::Experiment);
        let rng_seed = root.named(&configuration.name).at(number.into()).rng_seed();
        Replicate { experiment, configuration, number, setup: configuration.setup(rng_seed) }
    }

    /// Its folder below the experiment's.
    pub fn name(&self) -> String {
        format!("{}/{}", self.configuration.name, self.number)
    }

    fn path(&self) -> PathBuf {
        self.experiment.folder.join(&self.configuration.name).join(self.number.to_string())
    }

    /// The folder of its record and lock.
    fn status_folder(&self) -> PathBuf {
        self.experiment.folder.join(STATUS_FOLDER).join(&self.configuration.name).join(self.number.to_string())
    }

    /// Its run, with every file checked, if it has been started.
    fn open(&self) -> Result<Option<Run>> {
        let path = self.path();
        let Some(run) = Run::exists(&path).then(|| Run::open(&path)).transpose()? else { return Ok(None) };
        match run.setup().differences(&self.setup).first() {
            Some(difference) => Err(Error::Failed(format!("{} holds another run, whose {difference}", path.display()))),
            None => run.verify().map(|()| Some(run)),
        }
    }

    pub fn standing(&self) -> (RunStatus, Course) {
        // The lock first: a record is written before its lock is let go.
        let (path, is_locked) = (self.path(), Lock::is_held(&self.status_folder()));
        let record = Record::read(&self.status_folder());
        let (run, error, is_damaged) = match self.open() {
            Ok(run) => (run, record.error, false),
            Err(damage) => (None, Some(damage.to_string()), true),
        };
        let generation = run.as_ref().and_then(Run::last_generation);
        let is_evolved = run.as_ref().is_some_and(|run| run.has_reached(&self.setup.parameters));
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
        let (games, cell_updates) = run.map_or((0, 0.0), |run| (run.full_games(), run.cell_updates() as f64));
        let course = Course { games, cell_updates, timing: record.timing, is_evolved, is_done: status == Status::Done };
        let status = RunStatus {
            path,
            configuration: self.configuration.name.clone(),
            replicate: self.number,
            status,
            generation,
            rng_seed: self.setup.rng_seed,
            evolution_seconds: record.evolution_seconds,
            analysis_seconds: record.analysis_seconds,
            error: error.filter(|_| status == Status::Failed || is_damaged),
            is_damaged,
            has_budget: self.setup.parameters.max_cell_updates.is_some(),
        };
        (status, course)
    }

    /// Evolves and analyses the run, from where it stopped, and records how that went. It `tell`s of each generation.
    pub fn complete(&self, engine: &mut Engine, tell: &dyn Fn(Course)) -> Result<()> {
        let lock = Lock::take(&self.status_folder(), &self.path())?;
        let mut record = Record::read(&self.status_folder());
        let result = self.evolve_and_analyse(&mut record, engine, tell);
        record.error = result.as_ref().err().filter(|e| !matches!(e, Error::Interrupted)).map(Error::to_string);
        result.and(lock.check().and_then(|()| record.write(&self.status_folder())))
    }

    fn evolve_and_analyse(&self, record: &mut Record, engine: &mut Engine, tell: &dyn Fn(Course)) -> Result<()> {
        let overrides = Overrides::from(&self.setup);
        (record.error, record.analysed) = (None, None);
        record.write(&self.status_folder())?;
        // Damage must be named as such, and not as a run with other parameters.
        self.open()?;
        let (mut course, threads) = (Course { timing: record.timing, ..Course::default() }, engine.threads() as f64);
        let run = timed(&mut record.evolution_seconds, || {
            let mut writer = Writer::open(self.path(), &overrides)?;
            while !writer.is_finished() {
                let (before, mut seconds) = (writer.evolution().cell_updates() as f64, 0.0);
                let advanced = timed(&mut seconds, || writer.advance(engine));
                (course.games, course.cell_updates) =
                    (writer.evolution().full_games(), writer.evolution().cell_updates() as f64);
                course.timing.evolution += seconds * threads;
                course.timing.cell_updates += course.cell_updates - before;
                (record.timing, course.is_evolved) = (course.timing, writer.is_finished());
                tell(course);
                advanced?;
            }
            writer.finish(engine)
        })?;
        record.write(&self.status_folder())?;
        let survey = &self.experiment.manifest.survey;
        let before = record.analysis_seconds;
        let taken = timed(&mut record.analysis_seconds, || survey.take(&run, None, engine));
        record.timing.measures += (record.analysis_seconds - before) * threads;
        taken?;
        let (games, cell_updates) = (run.full_games(), run.cell_updates() as f64);
        tell(Course { games, cell_updates, timing: record.timing, is_evolved: true, is_done: true });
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
