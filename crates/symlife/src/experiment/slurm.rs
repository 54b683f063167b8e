//! Submitting an experiment to Slurm: its runs as a job array, and its report as a job that waits.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Serialize;

use super::{Experiment, SLURM_FOLDER, Status};
use crate::error::AtPath;
use crate::files::write_atomically;
use crate::{Backend, Error, Result};

/// Slurm's default `MaxArraySize`.
const ARRAY_SIZE: usize = 1001;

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
    /// The back end of each job, if not the node's fastest.
    pub backend: Option<Backend>,
    /// The most runs of one array at a time.
    pub max_running: Option<u32>,
}

impl Slurm {
    /// One core a job, and the cluster's defaults for the rest.
    pub fn new(program: impl Into<PathBuf>) -> Slurm {
        Slurm { program: program.into(), sbatch_options: Vec::new(), threads: 1, backend: None, max_running: None }
    }

    fn user_options(&self) -> Result<Vec<String>> {
        let mut options = Vec::new();
        for text in &self.sbatch_options {
            let unbalanced = || Error::Input(format!("--sbatch is {text:?}: a quote is not closed"));
            options.extend(shlex::split(text).ok_or_else(unbalanced)?);
        }
        let is_ours = |option: &&String| ["--array", "-a", "--wrap"].iter().any(|ours| option.starts_with(ours));
        match options.iter().find(is_ours) {
            Some(option) => Err(Error::Input(format!(
                "--sbatch has {option}, but symlife makes the array and its script: --max-running limits the array"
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
    /// The report's job id.
    pub report: u64,
    /// The folder of the scripts and logs.
    #[serde(serialize_with = "super::path_as_text")]
    pub logs: PathBuf,
}

/// Text as one word of a shell script.
fn quoted(text: impl AsRef<Path>) -> Result<String> {
    let word = text.as_ref().to_str().and_then(|text| shlex::try_quote(text).ok());
    word.map(Into::into).ok_or_else(|| Error::Input(format!("{:?} cannot be written in a script", text.as_ref())))
}

/// What a Slurm command prints, or nothing if it cannot be run.
fn ask(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

fn array_size() -> usize {
    let size = |line: &str| line.strip_prefix("MaxArraySize")?.trim_start_matches([' ', '=']).trim().parse().ok();
    ask("scontrol", &["show", "config"]).lines().find_map(size).filter(|&size| size > 0).unwrap_or(ARRAY_SIZE)
}

/// Submits a job and returns its id.
fn sbatch(command: &mut Command) -> Result<u64> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| {
        Error::Failed(format!("cannot run sbatch ({cause}): use --slurm on a cluster's login node"))
    })?;
    let printed = String::from_utf8_lossy(&output.stdout);
    // A cluster's name may follow the id, and its own notices may come first.
    printed.lines().rev().find_map(|line| line.split(';').next()?.trim().parse().ok()).ok_or_else(|| {
        let said = format!("{}{printed}", String::from_utf8_lossy(&output.stderr));
        Error::Failed(format!("sbatch submitted no job: {}", said.trim()))
    })
}

/// The ids of the jobs that were submitted last, one a line.
struct JobList(PathBuf);

impl JobList {
    /// Refuses to go on while they are queued, since each run would then have two jobs.
    fn check_are_over(&self, logs: &Path) -> Result<()> {
        let listed = fs::read_to_string(&self.0).unwrap_or_default();
        if listed.is_empty() {
            return Ok(());
        }
        // Ids come round again, so the job's folder must be ours too.
        let queue = ask("squeue", &["--noheader", "--me", "--format=%F %Z"]);
        let is_queued = |id: &&str| queue.lines().any(|line| line == format!("{id} {}", logs.display()));
        match listed.lines().filter(is_queued).collect::<Vec<_>>().join(" ") {
            ids if ids.is_empty() => Ok(()),
            ids => Err(Error::Failed(format!("the experiment's jobs are still queued: wait, or run `scancel {ids}`"))),
        }
    }

    fn write<'a>(&self, ids: impl IntoIterator<Item = &'a u64>) -> Result<()> {
        write_atomically(&self.0, ids.into_iter().map(|id| format!("{id}\n")).collect::<String>().as_bytes())
    }
}

impl Experiment {
    /// Submits the runs that are neither done nor running, and a report that follows them whether
    /// or not they succeed. A run saves and requeues itself before its time limit.
    #[doc(hidden)]
    pub fn submit(&self, slurm: &Slurm) -> Result<Submission> {
        let user_options = slurm.user_options()?;
        let folder = path::absolute(&self.folder).at(&self.folder)?;
        let logs = folder.join(SLURM_FOLDER);
        let jobs = JobList(logs.join("jobs.txt"));
        jobs.check_are_over(&fs::canonicalize(&logs).unwrap_or_default())?;
        let _lock = self.lock_and_save()?;
        fs::create_dir_all(&logs).at(&logs)?;

        let waiting = self.unfinished().into_iter().filter(|(run, _)| run.status().status != Status::Running);
        let runs: Vec<String> = waiting.map(|(run, _)| quoted(run.name())).collect::<Result<_>>()?;
        let backend = slurm.backend.map(|backend| format!(" --backend={backend}")).unwrap_or_default();
        let (program, experiment) = (quoted(&slurm.program)?, quoted(&folder)?);
        let header = format!("#!/bin/bash\nsymlife=({program}{backend})\nexperiment={experiment}\n");
        let task = format!("{header}runs=(\n  {}\n)\n\n{}", runs.join("\n  "), include_str!("task.sh"));
        write_atomically(&logs.join("run.sh"), task.as_bytes())?;
        let report = header + "exec \"${symlife[@]}\" report -- \"$experiment\"\n";
        write_atomically(&logs.join("report.sh"), report.as_bytes())?;

        // Jobs start in the logs' folder, so that no path of the user's passes through Slurm's `%` patterns.
        let command = |ours: &[&str]| {
            let mut command = Command::new("sbatch");
            command.current_dir(&logs).args(["--parsable", "--requeue", "--open-mode=append", "--ntasks=1"]);
            command.arg(format!("--cpus-per-task={}", slurm.threads)).args(ours).args(&user_options);
            command
        };
        let (size, mut arrays) = (array_size(), Vec::new());
        let limit = slurm.max_running.map(|limit| format!("%{limit}")).unwrap_or_default();
        for first in (0..runs.len()).step_by(size) {
            let mut array = command(&["--job-name=symlife", "--output=run-%A_%a.log", "--signal=B:USR1@60"]);
            array.arg(format!("--array=0-{}{limit}", size.min(runs.len() - first) - 1));
            arrays.push(sbatch(array.args(["run.sh", &first.to_string()]))?);
            jobs.write(&arrays)?;
        }
        let mut last = command(&["--job-name=symlife-report", "--output=report-%j.log"]);
        if !arrays.is_empty() {
            last.arg(format!("--dependency=afterany{}", arrays.iter().map(|id| format!(":{id}")).collect::<String>()));
        }
        let report = sbatch(last.arg("report.sh"))?;
        jobs.write(arrays.iter().chain([&report]))?;
        Ok(Submission { arrays, report, logs: self.folder.join(SLURM_FOLDER) })
    }
}
