//! Submitting an experiment to Slurm: its runs as a job array, and its report as a job that waits.
//!
//! One run cannot fill a GPU, so on that back end a single job does all the runs, and then the report.

use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use serde::Serialize;

use super::folder::SLURM_FOLDER;
use super::plan::Experiment;
use super::sbatch::{self, Job};
use super::status::Status;
use crate::error::AtPath;
use crate::store::files::{remove_partial_files, write_atomically};
use crate::{Backend, Error, Result};

/// How to submit an experiment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slurm {
    /// The `symlife` command, where every node can reach it.
    pub program: PathBuf,
    /// Options for `sbatch`, for the runs and the report. Each is split as a shell would, and they
    /// win over ours.
    pub sbatch_options: Vec<String>,
    /// The cores of each job.
    pub threads: usize,
    /// The back end of each job, if not the node's fastest. With a GPU there is one job, which asks for one.
    pub backend: Option<Backend>,
    /// Which GPU of its node the job plays on.
    pub gpu_device: Option<String>,
    /// The most runs of one array at a time.
    pub max_running: Option<u32>,
}

impl Slurm {
    /// One core a job, and the cluster's defaults for the rest.
    pub fn new(program: impl Into<PathBuf>) -> Slurm {
        Slurm {
            program: program.into(),
            sbatch_options: Vec::new(),
            threads: 1,
            backend: None,
            gpu_device: None,
            max_running: None,
        }
    }

    fn is_on_gpu(&self) -> Result<bool> {
        let is_on_gpu = self.backend.map_or(self.gpu_device.is_some(), |backend| backend == Backend::Gpu);
        match self.backend {
            Some(backend) if !is_on_gpu && self.gpu_device.is_some() => {
                Err(Error::Input(format!("‹gpu_device› has no effect with the back end {backend}")))
            }
            _ if is_on_gpu && self.max_running.is_some() => {
                Err(Error::Input("‹max_running› limits an array, but on a GPU one job does all the runs".into()))
            }
            _ => Ok(is_on_gpu),
        }
    }

    /// How a script begins: with the command and the experiment's folder.
    fn script_header(&self, folder: &Path) -> Result<String> {
        let backend = self.backend.map(|backend| format!(" --backend={backend}")).unwrap_or_default();
        let device = self.gpu_device.as_ref().map(|name| quoted(format!("--gpu-device={name}"))).transpose()?;
        let device = device.map(|flag| format!(" {flag}")).unwrap_or_default();
        let (program, experiment) = (quoted(&self.program)?, quoted(folder)?);
        Ok(format!("#!/bin/bash\nsymlife=({program}{backend}{device})\nexperiment={experiment}\n"))
    }

    fn user_options(&self) -> Result<Vec<String>> {
        let mut options = Vec::new();
        for text in &self.sbatch_options {
            let unbalanced = || Error::Input(format!("‹sbatch› is {text:?}: a quote is not closed"));
            options.extend(shlex::split(text).ok_or_else(unbalanced)?);
        }
        let is_ours = |option: &&String| ["--array", "-a", "--wrap"].iter().any(|ours| option.starts_with(ours));
        match options.iter().find(is_ours) {
            Some(option) => Err(Error::Input(format!(
                "‹sbatch› has {option}, but symlife makes the array and its script: ‹max_running› limits the array"
            ))),
            None => Ok(options),
        }
    }
}

/// The jobs that [`Experiment::submit`] made.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Submission {
    /// The arrays' job ids: none if every run is done, and several if one cannot hold the runs.
    pub arrays: Vec<u64>,
    /// The id of the one job that does all the runs on a GPU, in place of arrays.
    pub gpu_job: Option<u64>,
    /// The id of the job that writes the report. On a GPU it is that same job.
    pub report: u64,
    /// The folder of the scripts and logs.
    #[serde(serialize_with = "super::folder::path_as_text")]
    pub logs: PathBuf,
}

/// Has Slurm warn a job's script a minute before its time limit.
const WARNING: &str = "--signal=B:USR1@60";

/// Starts a task of an array. `$1` is the place in `runs.txt` of the array's first task. The bare job id of an array's
/// last task would requeue the whole array.
const ONE_RUN: &str = r#"run=$(sed -n "$(($1 + SLURM_ARRAY_TASK_ID + 1)){p;q;}" <"$experiment/slurm/runs.txt")
job=${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}
"${symlife[@]}" experiment --out="$experiment" --only="$run" &
"#;

/// Starts the job on a GPU.
const ALL_RUNS: &str = r#"job=$SLURM_JOB_ID
"${symlife[@]}" experiment --out="$experiment" &
"#;

/// Text as one word of a shell script.
fn quoted(text: impl AsRef<Path>) -> Result<String> {
    let word = text.as_ref().to_str().and_then(|text| shlex::try_quote(text).ok());
    word.map(Into::into).ok_or_else(|| Error::Input(format!("{:?} cannot be written in a script", text.as_ref())))
}

/// The file of the jobs that were submitted last, one a line.
struct JobList(PathBuf);

impl JobList {
    /// Refuses to go on while they are queued, since each run would then have two jobs.
    fn check_are_over(&self, logs: &Path) -> Result<()> {
        let jobs: Vec<Job> = match fs::read_to_string(&self.0) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            listed => listed.at(&self.0)?.lines().filter_map(Job::parse).collect(),
        };
        let Some(first) = jobs.first() else { return Ok(()) };
        let queue = sbatch::queue_beside(first).map_err(|cause| {
            Error::Failed(format!(
                "squeue cannot tell whether the experiment's jobs are over ({cause}): try again, or delete {} if they are",
                self.0.display()
            ))
        })?;
        // Ids come round again, so the job's folder must be ours too.
        let logs = logs.canonicalize().at(logs)?;
        let is_queued = |job: &&Job| queue.lines().any(|line| line == format!("{} {}", job.id, logs.display()));
        let ids = Vec::from_iter(jobs.iter().filter(is_queued).map(|job| job.id.to_string()));
        if ids.is_empty() {
            return Ok(());
        }
        let words = Vec::from_iter(ids.into_iter().chain(first.cluster_option())).join(" ");
        Err(Error::Failed(format!("the experiment's jobs are still queued: wait, or run `scancel {words}`")))
    }

    fn write<'a>(&self, jobs: impl IntoIterator<Item = &'a Job>) -> Result<()> {
        write_atomically(&self.0, jobs.into_iter().map(|job| format!("{job}\n")).collect::<String>().as_bytes())
    }
}

impl Experiment {
    /// Submits the runs that are neither done nor running, and a report that follows them whether
    /// or not they succeed. On a GPU one job does all that. A job saves and requeues itself before its time limit.
    pub fn submit(&self, slurm: &Slurm) -> Result<Submission> {
        let (user_options, is_on_gpu) = (slurm.user_options()?, slurm.is_on_gpu()?);
        let folder = path::absolute(&self.folder).at(&self.folder)?;
        let logs = folder.join(SLURM_FOLDER);
        let jobs = JobList(logs.join("jobs.txt"));
        let lock = self.lock()?;
        jobs.check_are_over(&logs)?;
        self.save_under(&lock)?;
        fs::create_dir_all(&logs).at(&logs)?;
        remove_partial_files(&logs);

        let waiting = self.unfinished().into_iter().filter(|run| run.status != Status::Running);
        let runs: Vec<String> = waiting.map(|run| run.replicate.name() + "\n").collect();
        let start = if is_on_gpu { ALL_RUNS } else { ONE_RUN };
        let task = format!("{}\n{start}{}", slurm.script_header(&folder)?, include_str!("task.sh"));
        write_atomically(&logs.join("run.sh"), task.as_bytes())?;

        let submitted =
            |arrays, gpu_job, report| Submission { arrays, gpu_job, report, logs: self.folder.join(SLURM_FOLDER) };
        let clusters = sbatch::clusters_in(&user_options);
        // Jobs start in the logs' folder, so that no path of the user's passes through Slurm's `%` patterns.
        let command = |ours: &[&str], first: Option<&Job>| {
            let mut command = Command::new("sbatch");
            command.current_dir(&logs).args(["--parsable", "--requeue", "--open-mode=append", "--ntasks=1"]);
            command.arg(format!("--cpus-per-task={}", slurm.threads)).args(ours).args(&user_options);
            // Of several clusters Slurm picks one for each job, but a job can wait only for those of its own.
            command.args(clusters.and(first).and_then(Job::cluster_option));
            command
        };
        if is_on_gpu && !runs.is_empty() {
            let mut ours = vec!["--job-name=symlife", "--output=run-%j.log", WARNING];
            ours.extend((!sbatch::asks_for_gpus(&user_options)).then_some("--gpus=1"));
            // The job takes this lock, and may start before sbatch returns.
            drop(lock);
            let job = sbatch::submit(command(&ours, None).arg("run.sh"))?;
            jobs.write([&job])?;
            return Ok(submitted(Vec::new(), Some(job.id), job.id));
        }

        // The names are not in the script, whose size Slurm limits.
        write_atomically(&logs.join("runs.txt"), runs.concat().as_bytes())?;
        // The report's job asks for no GPU.
        let plain = Slurm::new(&slurm.program);
        let header = if is_on_gpu { &plain } else { slurm }.script_header(&folder)?;
        let report = header + "exec \"${symlife[@]}\" report -- \"$experiment\"\n";
        write_atomically(&logs.join("report.sh"), report.as_bytes())?;
        let (size, mut arrays) = (sbatch::array_size(clusters), Vec::new());
        let limit = slurm.max_running.map(|limit| format!("%{limit}")).unwrap_or_default();
        for first in (0..runs.len()).step_by(size) {
            let ours = ["--job-name=symlife", "--output=run-%A_%a.log", WARNING];
            let mut array = command(&ours, arrays.first());
            array.arg(format!("--array=0-{}{limit}", size.min(runs.len() - first) - 1));
            arrays.push(sbatch::submit(array.args(["run.sh", &first.to_string()]))?);
            jobs.write(&arrays)?;
        }
        let mut last = command(&["--job-name=symlife-report", "--output=report-%j.log"], arrays.first());
        if !arrays.is_empty() {
            let ids: String = arrays.iter().map(|job| format!(":{}", job.id)).collect();
            last.arg(format!("--dependency=afterany{ids}"));
        }
        let report = sbatch::submit(last.arg("report.sh"))?;
        jobs.write(arrays.iter().chain([&report]))?;
        Ok(submitted(arrays.iter().map(|job| job.id).collect(), None, report.id))
    }
}
