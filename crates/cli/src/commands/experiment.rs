//! `symlife experiment`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indicatif::HumanDuration;
use serde_json::json;
use symlife::analysis::Measure;
use symlife::contest::Engine;
use symlife::experiment::{Design, Experiment, Options, Progress, RunStatus, Slurm, Status, run_only};
use symlife::{Error, Result};

use crate::context::Context;
use crate::flags::whole_number;
use crate::output::{self, counted};
use crate::progress;

#[derive(clap::Args)]
#[command(after_help = "An experiment file, with any parameter of `evolve` in any of its three places:
  replicates = 12
  num_generations = 50

  [configurations.sexual]
  layer = 3

  [grid]
  mutation_rate = [0.01, 0.02]")]
pub struct Args {
    /// A TOML file, or one of Turney's studies: `paper` (the preprint), `journal` or `symbiotes` [default: the one recorded in --out]
    #[arg(value_name = "FILE|paper|journal|symbiotes")]
    design: Option<PathBuf>,
    /// The experiment's folder. One that exists is resumed, with the options that it was given
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Runs of each configuration, in all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    replicates: Option<u32>,
    /// Generations of each run, in all
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    generations: Option<u32>,
    /// Set a parameter in every configuration. It is refused for one that a configuration or the grid sets
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Take a measure beside the usual ones; see `analyze --help`
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    measures: Vec<Measure>,
    /// Play each run's champion against the patterns in this folder, such as Golly's Patterns/Life
    #[arg(long, value_name = "FOLDER")]
    patterns: Option<PathBuf>,
    /// Tell how each run stands, and change nothing
    #[arg(long)]
    status: bool,
    /// Submit the runs as a Slurm job array, with --threads cores each [default: 1], and then the report. With --backend gpu, one job with one GPU does it all
    #[arg(long)]
    slurm: bool,
    /// Options for sbatch, as in --sbatch "--partition=long --time=4:00:00"
    #[arg(long, value_name = "OPTIONS", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// The most Slurm tasks at a time
    #[arg(long, value_name = "N", requires = "slurm", value_parser = whole_number::<u32>(1, u32::MAX.into()))]
    max_running: Option<u32>,
    /// Do just this run of an experiment that was started before, as a Slurm task does
    #[arg(long, value_name = "CONFIGURATION/REPLICATE", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["design", "replicates", "generations", "set", "measures", "patterns", "status", "slurm"])]
    only: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if let Some(name) = &args.only {
        let run = run_only(&args.out, name, &mut context.engine()?).inspect_err(note_saved)?;
        return if context.json { output::json(&json!({ "runs": [run] })) } else { output::line(table(&[run])) };
    }
    let design = args.design.as_ref().map(Design::named).transpose()?;
    let mut options = Options::default();
    options.rng_seed = context.rng_seed;
    options.replicates = args.replicates;
    options.generations = args.generations;
    options.set = args.set;
    options.measures = args.measures;
    options.patterns = args.patterns;
    let experiment = Experiment::plan(design.as_ref(), &args.out, &options)?;
    let earlier = experiment.earlier_options(&options);
    if design.is_some() && !earlier.is_empty() {
        output::note(format_args!("Keeping what was given before: {}.", earlier.join(", ")));
    }
    experiment.notes().iter().map(output::with_flags).for_each(output::note);

    if args.status {
        tell_status(&experiment, context)
    } else if args.slurm {
        let mut slurm = Slurm::new(own_path()?);
        slurm.sbatch_options = args.sbatch;
        slurm.threads = context.threads.unwrap_or(1);
        (slurm.backend, slurm.gpu_device) = (context.backend, context.gpu_device.clone());
        slurm.max_running = args.max_running;
        submit(&experiment, &slurm, context)
    } else {
        run_here(&experiment, context)
    }
}

fn note_saved(error: &Error) {
    if matches!(error, Error::Interrupted) {
        output::note("Saved. The same command resumes the experiment.");
    }
}

/// This command's file. In the Python package the process is Python, and the command its script.
fn own_path() -> Result<PathBuf> {
    let is_python = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("python"));
    match std::env::current_exe() {
        Ok(path) if is_python(&path) => {
            let script = std::env::args_os().nth(1).and_then(|script| std::path::absolute(script).ok());
            Ok(script.filter(|script| script.is_file()).unwrap_or_else(|| "symlife".into()))
        }
        found => found.map_err(|cause| Error::Failed(format!("cannot find symlife's own file: {cause}"))),
    }
}

fn count(runs: &[RunStatus], status: Status) -> usize {
    runs.iter().filter(|run| run.status == status).count()
}

fn table(runs: &[RunStatus]) -> String {
    let width = runs.iter().map(|run| run.path.display().to_string().chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("{:width$}  status   generation  evolution  analysis", "run")];
    for run in runs {
        let generation = run.generation.map_or("-".into(), |generation| generation.to_string());
        let (path, status) = (run.path.display().to_string(), run.status);
        let times = format!("{:>7.1} s  {:>6.1} s", run.evolution_seconds, run.analysis_seconds);
        let error = run.error.as_ref().map(|error| format!("  {error}")).unwrap_or_default();
        lines.push(format!("{path:width$}  {status:7}  {generation:>10}  {times}{error}"));
    }
    lines.join("\n")
}

fn estimate(experiment: &Experiment, engine: &Engine) -> String {
    let threads = counted(engine.threads() as u64, "thread");
    format!("Estimated time: about {} on {threads}.", HumanDuration(experiment.estimate(engine)))
}

fn tell_status(experiment: &Experiment, context: &Context) -> Result<()> {
    let (runs, is_started) = (experiment.status(), Experiment::exists(experiment.path()));
    if !is_started {
        output::note(format_args!("No experiment has been started in {}.", experiment.path().display()));
    }
    if context.json {
        return output::json(&json!({ "rng_seed": is_started.then_some(experiment.rng_seed()), "runs": runs }));
    }
    let counts = [Status::Done, Status::Running, Status::Pending, Status::Failed]
        .map(|status| format!("{} {status}", count(&runs, status)));
    output::line(format_args!("{}\n\n{}.", table(&runs), counts.join(", ")))?;
    if count(&runs, Status::Done) < runs.len() {
        output::line(estimate(experiment, &context.processor(context.threads)?))?;
    }
    Ok(())
}

fn submit(experiment: &Experiment, slurm: &Slurm, context: &Context) -> Result<()> {
    output::note(estimate(experiment, &context.processor(Some(1))?));
    let jobs = experiment.submit(slurm)?;
    if context.json {
        return output::json(&json!({ "rng_seed": experiment.rng_seed(), "jobs": jobs, "runs": experiment.status() }));
    }
    for array in &jobs.arrays {
        output::line(format_args!("Submitted runs as job array {array}, with --rng-seed {}.", experiment.rng_seed()))?;
    }
    let what = match jobs.gpu_job {
        Some(_) => format!("the runs, with --rng-seed {}, and the report", experiment.rng_seed()),
        None => "the report".into(),
    };
    output::line(format_args!("Submitted {what} as job {}. Logs go to {}.", jobs.report, jobs.logs.display()))?;
    output::line("The same command with --status tells how the runs stand.")
}

/// A run that `evolve` took further is no longer like the others of its configuration.
fn warn_of_uneven_runs(runs: &[RunStatus]) {
    for group in runs.chunk_by(|a, b| a.configuration == b.configuration) {
        let ends = group.iter().filter(|run| run.status == Status::Done).filter_map(|run| run.generation);
        if let Some((least, most)) = ends.clone().min().zip(ends.max()).filter(|(least, most)| least < most) {
            output::warning(format_args!(
                "the runs of {} end at generations {least} to {most}, so the report cannot pool them: \
                 --generations {most} extends them all",
                output::printable(&group[0].configuration)
            ));
        }
    }
}

fn run_here(experiment: &Experiment, context: &Context) -> Result<()> {
    let engine = context.engine()?;
    experiment.save()?;
    let before = experiment.status();
    let (all, done) = (before.len(), count(&before, Status::Done));
    let estimate = if done < all { estimate(experiment, &engine) } else { String::new() };
    output::note(format_args!("{done} of {all} runs are done, with --rng-seed {}. {estimate}", experiment.rng_seed()));

    let latest = Mutex::new(Progress::default());
    let status = || {
        let (Progress { runs, done, failed, share, .. }, games) = (*latest.lock().unwrap(), engine.monitor().games());
        let failed = if failed > 0 { format!(", {failed} failed") } else { String::new() };
        // Games differ a hundredfold in cost, so the total is counted in games like those so far.
        let total = if share > 0.0 { (games as f64 / share) as u64 } else { 0 };
        progress::Status { done: games, total, message: format!("{done} of {runs} runs{failed}") }
    };
    let work = || experiment.run(&engine, |progress| *latest.lock().unwrap() = progress);
    let runs = progress::show("games", status, work).inspect_err(note_saved)?;
    for (run, error) in runs.iter().filter_map(|run| Some((run, run.error.as_ref()?))) {
        output::error(format_args!("run {} failed: {error}", run.path.display()));
    }
    warn_of_uneven_runs(&runs);

    let (done, failed) = (count(&runs, Status::Done), count(&runs, Status::Failed));
    let write = || super::report::make(&[experiment.path()], &Default::default(), &engine)?.write(None, None);
    let report = match (done > 0).then(write).transpose() {
        Err(Error::Failed(_)) if failed > 0 => {
            output::warning(
                "the report and measures.csv were left as they are, since a run's results are damaged or gone",
            );
            None
        }
        report => report.inspect_err(note_saved)?.map(|path| path.display().to_string()),
    };
    let printed = if context.json {
        output::json(&json!({ "rng_seed": experiment.rng_seed(), "report": report, "runs": runs }))
    } else {
        let evolution: f64 = runs.iter().map(|run| run.evolution_seconds).sum();
        let analysis: f64 = runs.iter().map(|run| run.analysis_seconds).sum();
        let report = report.map(|path| format!("\nThe report is {path}")).unwrap_or_default();
        output::line(format_args!(
            "{done} of {all} runs are done. Together they took {evolution:.1} s to evolve and {analysis:.1} s to analyse.{report}"
        ))
    };
    // A closed pipe counts as success, so it must not hide a failed run.
    match failed {
        0 => printed,
        _ => Err(Error::Failed(format!("{failed} of {all} runs failed: the same command tries them again"))),
    }
}
