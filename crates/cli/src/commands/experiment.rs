//! `symlife experiment`.

use std::path::{Path, PathBuf};

use symlife::experiment::{Estimate, RunStatus, Slurm, Status, run_only};
use symlife::verbs::{self, Conducted, ExperimentRequest, whole_number};
use symlife::{Error, Result};

use crate::context::Context;
use crate::{output, progress};

#[derive(clap::Args)]
#[command(after_help = "An experiment file, with any parameter of `evolve` in any of its three places:
  replicates = 12
  num_generations = 50

  [configurations.sexual]
  layer = 3

  [grid]
  mutation_rate = [0.01, 0.02]")]
pub struct Args {
    #[command(flatten)]
    request: ExperimentRequest,
    /// Tell how each run stands, and change nothing
    #[arg(long)]
    status: bool,
    /// Tell how much processor time the runs need, and run nothing. It needs no --out
    #[arg(long, conflicts_with_all = ["status", "slurm", "sbatch", "max_running", "only"])]
    estimate: bool,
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
    #[arg(conflicts_with_all = ["max_cell_updates", "only_measures", "every"])]
    only: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if let Some(name) = &args.only {
        let mut engine = context.engine()?;
        engine.monitor().report(name, 0, 0);
        let run = run_only(args.request.folder()?, name, &mut engine).inspect_err(note_saved)?;
        let mut conducted = Conducted::default();
        conducted.runs.push(run);
        context.print(&conducted, &engine, table)
    } else if args.status {
        let (conducted, engine) = context.without_gpu().call(verbs::experiment_status, &args.request)?;
        let counts = [Status::Done, Status::Running, Status::Pending, Status::Failed]
            .map(|status| format!("{} {status}", conducted.count(status)));
        context.print(&conducted, &engine, |conducted| format!("{}\n\n{}.", table(conducted), counts.join(", ")))
    } else if args.estimate {
        let (estimate, engine) = context.without_gpu().call(verbs::experiment_estimate, &args.request)?;
        context.print(&estimate, &engine, |estimate| in_words(estimate, engine.threads()))
    } else if args.slurm {
        submit(args, context)
    } else {
        run_here(&args.request, context)
    }
}

fn in_words(estimate: &Estimate, threads: usize) -> String {
    if estimate.seconds == 0.0 {
        return "Every run is done.".into();
    }
    let share = 100.0 * estimate.analysis_seconds / estimate.seconds;
    let here = if threads > 1 {
        format!("\nOn {threads} threads that is {}.", estimate.in_words(threads))
    } else {
        String::new()
    };
    format!(
        "The runs need {} of one processor, and {share:.0}% of that goes to their measures.{here}",
        estimate.in_words(1)
    )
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

fn table(conducted: &Conducted) -> String {
    let rows = conducted.runs.iter().map(|run @ RunStatus { status, evolution_seconds, analysis_seconds, .. }| {
        let generation = run.generation.map_or("-".into(), |generation| generation.to_string());
        let (path, error) = (run.path.display(), run.error.as_deref().unwrap_or_default());
        format!("{path}\t{status}\t{generation}\t{evolution_seconds:.1} s\t{analysis_seconds:.1} s\t{error}")
    });
    output::table("run\tstatus\tgeneration\tevolution\tanalysis\t", rows)
}

fn submit(args: Args, context: &Context) -> Result<()> {
    let (mut slurm, mut engine) = (Slurm::new(own_path()?), context.without_gpu().engine()?);
    (slurm.sbatch_options, slurm.max_running) = (args.sbatch, args.max_running);
    slurm.threads = context.threads.unwrap_or(slurm.threads);
    (slurm.backend, slurm.gpu_device) = (context.backend, context.gpu_device.clone());
    let conducted = progress::show(&mut engine, "games", |engine| verbs::submit(&args.request, &slurm, engine))?;
    context.print(&conducted, &engine, |Conducted { rng_seed, jobs, .. }| {
        let (rng_seed, jobs) = rng_seed.zip(jobs.as_ref()).expect("it has been submitted");
        let arrays = jobs
            .arrays
            .iter()
            .map(|array| format!("Submitted runs as job array {array}, with --rng-seed {rng_seed}.\n"));
        let what = jobs
            .gpu_job
            .map_or("the report".into(), |_| format!("the runs, with --rng-seed {rng_seed}, and the report"));
        let last = format!("Submitted {what} as job {}. Logs go to {}.", jobs.report, jobs.logs.display());
        format!("{}{last}\nThe same command with --status tells how the runs stand.", String::from_iter(arrays))
    })
}

fn run_here(request: &ExperimentRequest, context: &Context) -> Result<()> {
    let (conducted, engine) = context.call(verbs::experiment, request).inspect_err(note_saved)?;
    let (done, failed, all) = (conducted.count(Status::Done), conducted.count(Status::Failed), conducted.runs.len());
    let printed = context.print(&conducted, &engine, |Conducted { runs, report, .. }| {
        let evolution: f64 = runs.iter().map(|run| run.evolution_seconds).sum();
        let analysis: f64 = runs.iter().map(|run| run.analysis_seconds).sum();
        let report = report.as_ref().map(|path| format!("\nThe report is {path}")).unwrap_or_default();
        let times = format!("Together they took {evolution:.1} s to evolve and {analysis:.1} s to analyse.");
        format!("{done} of {all} runs are done. {times}{report}")
    });
    // A closed pipe counts as success, so it must not hide a failed run.
    match failed {
        0 => printed,
        _ => Err(Error::Failed(format!("{failed} of {all} runs failed: the same command tries them again"))),
    }
}
