//! Many runs: here or on a Slurm cluster, and how they stand.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::text::counted;
use crate::model::contest::Engine;
use crate::study::experiment::{Design, Estimate, Experiment, Options, RunStatus, Slurm, Status, Submission};
use crate::study::report::Report;
use crate::{Error, Result};

/// What [`experiment`], [`experiment_status`], [`experiment_estimate`] and [`submit`] take.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExperimentRequest {
    /// A TOML file, one of Turney's studies (paper, journal or symbiotes), or boards, which gives all layers one board [default: the one recorded in --out]
    #[arg(value_name = "FILE|paper|journal|symbiotes|boards")]
    pub design: Option<PathBuf>,
    /// The text of a design, in place of its file
    #[arg(skip)]
    pub toml: Option<String>,
    /// The experiment's folder. One that exists is resumed, with the options that it was given
    #[arg(long, value_name = "DIR", required_unless_present = "estimate")]
    pub out: Option<PathBuf>,
    /// Changes to the design
    #[command(flatten)]
    pub options: Options,
}

/// How an experiment stands after a call.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Conducted {
    /// The seed from which every run's follows. One that has not been started has none.
    pub rng_seed: Option<u64>,
    /// The report, if the call wrote it.
    pub report: Option<String>,
    /// The jobs, if the call submitted any.
    pub jobs: Option<Submission>,
    /// Each run, by configuration and replicate.
    pub runs: Vec<RunStatus>,
}

impl Conducted {
    fn of(experiment: &Experiment, runs: Vec<RunStatus>) -> Conducted {
        let rng_seed = Experiment::exists(experiment.path()).then(|| experiment.rng_seed());
        Conducted { rng_seed, runs, ..Conducted::default() }
    }

    /// How many runs have this status.
    pub fn count(&self, status: Status) -> usize {
        self.runs.iter().filter(|run| run.status == status).count()
    }
}

impl ExperimentRequest {
    /// The experiment's folder. Only an estimate can do without one.
    pub fn folder(&self) -> Result<&Path> {
        self.out.as_deref().ok_or_else(|| Error::Input("name the experiment's folder with ‹out›".into()))
    }

    fn read_design(&self) -> Result<Option<Design>> {
        self.design.as_ref().map(Design::named).or(self.toml.as_deref().map(Design::parse)).transpose()
    }

    fn plan(&self, engine: &Engine) -> Result<Experiment> {
        let design = self.read_design()?;
        let experiment = Experiment::plan(design.as_ref(), self.folder()?, &self.options)?;
        let earlier = experiment.earlier_options(&self.options);
        if design.is_some() && !earlier.is_empty() {
            engine.monitor().remark(format!("Keeping what was given before: {}.", earlier.join(", ")));
        }
        experiment.notes().iter().for_each(|note| engine.monitor().warn(note));
        Ok(experiment)
    }
}

/// Tells how long the runs that are not done would take on this engine.
fn tell_estimate(experiment: &Experiment, engine: &Engine) {
    let estimate = experiment.estimate(engine);
    if estimate.seconds > 0.0 {
        let threads = counted(engine.threads() as u64, "thread");
        engine.monitor().remark(format!("Estimated time: {} on {threads}.", estimate.in_words(engine.threads())));
    }
}

/// Evolves and analyses every run that is not done, and writes the report. A run that fails gives a warning and the
/// status `failed`, and does not stop the rest.
pub fn experiment(request: &ExperimentRequest, engine: &mut Engine) -> Result<Conducted> {
    let (experiment, monitor) = (request.plan(engine)?, engine.monitor());
    monitor.report("checking the runs", 0, 0);
    experiment.save()?;
    let before = Conducted::of(&experiment, experiment.status());
    let (done, all, rng_seed) = (before.count(Status::Done), before.runs.len(), experiment.rng_seed());
    monitor.remark(format!("{done} of {all} runs are done, with ‹rng_seed› {rng_seed}."));
    tell_estimate(&experiment, engine);
    let mut conducted = Conducted::of(&experiment, experiment.run(engine, |_| {})?);
    for (run, error) in conducted.runs.iter().filter_map(|run| Some((run, run.error.as_ref()?))) {
        monitor.warn(format!("run {} failed: {error}", run.path.display()));
    }
    uneven(&conducted.runs).for_each(|warning| monitor.warn(warning));
    if conducted.count(Status::Done) > 0 {
        monitor.report("measuring", 0, 0);
        match Report::new(&[experiment.path()], &Default::default(), engine).and_then(|report| report.write(None, None))
        {
            Err(Error::Failed(cause)) if conducted.count(Status::Failed) > 0 => {
                monitor.warn(format!("the report and measures.csv were left as they are: {cause}"));
            }
            path => conducted.report = Some(path?.display().to_string()),
        }
    }
    Ok(conducted)
}

/// A run that `evolve` took further is no longer like the others of its configuration.
fn uneven(runs: &[RunStatus]) -> impl Iterator<Item = String> {
    runs.chunk_by(|a, b| a.configuration == b.configuration).filter_map(|group| {
        let ends =
            group.iter().filter(|run| run.status == Status::Done && !run.has_budget).filter_map(|run| run.generation);
        let (least, most) = ends.clone().min().zip(ends.max()).filter(|(least, most)| least < most)?;
        Some(format!(
            "the runs of {} end at generations {least} to {most}, so the report cannot pool them: \
             ‹generations› {most} extends them all",
            group[0].configuration
        ))
    })
}

/// Tells how each run stands, and changes nothing.
pub fn experiment_status(request: &ExperimentRequest, engine: &mut Engine) -> Result<Conducted> {
    let experiment = request.plan(engine)?;
    if !Experiment::exists(experiment.path()) {
        engine.monitor().remark(format!("No experiment has been started in {}.", experiment.path().display()));
    }
    tell_estimate(&experiment, engine);
    Ok(Conducted::of(&experiment, experiment.status()))
}

/// Tells how much processor time the runs that are not done need. It plays no game, and writes nothing.
pub fn experiment_estimate(request: &ExperimentRequest, engine: &mut Engine) -> Result<Estimate> {
    match request.read_design()?.filter(|_| request.out.is_none()) {
        Some(design) => Experiment::estimate_of(&design, &request.options, engine),
        None => request
            .plan(engine)
            .and_then(|experiment| experiment.survey().validate().map(|()| experiment.estimate(engine))),
    }
}

/// Submits the runs that are not done to Slurm, and then the report. The engine serves only for the estimate.
pub fn submit(request: &ExperimentRequest, slurm: &Slurm, engine: &mut Engine) -> Result<Conducted> {
    let experiment = request.plan(engine)?;
    tell_estimate(&experiment, &engine.with_threads(1).with_monitor(engine.monitor().clone()));
    let jobs = Some(experiment.submit(slurm)?);
    Ok(Conducted { jobs, ..Conducted::of(&experiment, experiment.status()) })
}
