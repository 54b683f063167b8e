//! Slurm's commands, and what they print.

use std::fmt;
use std::process::{Command, Stdio};

use crate::{Error, Result};

/// Slurm's default `MaxArraySize`.
const ARRAY_SIZE: usize = 1001;

/// A job, which `sbatch --parsable` prints as `ID` or `ID;CLUSTER`.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub id: u64,
    pub cluster: Option<String>,
}

impl Job {
    pub fn parse(line: &str) -> Option<Job> {
        let mut parts = line.trim().split(';');
        Some(Job { id: parts.next()?.parse().ok()?, cluster: parts.next().map(Into::into) })
    }

    /// The option that takes a command to its cluster.
    pub fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.id, self.cluster.as_ref().map(|cluster| format!(";{cluster}")).unwrap_or_default())
    }
}

/// The clusters that options for `sbatch` name. The last such option counts.
pub(super) fn clusters_in(options: &[String]) -> Option<&str> {
    options.iter().enumerate().rev().find_map(|(index, option)| match option.split_once('=') {
        Some(("--clusters" | "--cluster", names)) => Some(names),
        _ if ["--clusters", "--cluster", "-M"].contains(&&**option) => options.get(index + 1).map(|names| &**names),
        _ => option.strip_prefix("-M"),
    })
}

/// Whether options for `sbatch` ask for GPUs, in one of its several ways, which do not mix.
pub(super) fn asks_for_gpus(options: &[String]) -> bool {
    options.iter().enumerate().any(|(index, option)| {
        let next = options.get(index + 1).map_or("", String::as_str);
        let (name, value) = option.split_once('=').unwrap_or((option, next));
        let names_resources = ["--gres", "--tres-per-task"].contains(&name);
        name.starts_with("--gpus") || name.starts_with("-G") || (names_resources && value.contains("gpu"))
    })
}

/// What a command prints, or else why it failed.
fn ask(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| cause.to_string())?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(format!("{}, {}", String::from_utf8_lossy(&output.stderr).trim(), output.status)),
    }
}

/// The most tasks in an array. Where the cluster does not tell, `sbatch` will refuse what is too large.
pub(super) fn array_size(clusters: Option<&str>) -> usize {
    // `scontrol` takes one cluster.
    let one = clusters.filter(|names| !names.contains(',') && *names != "all").map(|name| format!("--clusters={name}"));
    let config = ask(Command::new("scontrol").args(one).args(["show", "config"])).unwrap_or_default();
    let config = config.to_ascii_lowercase().replace(' ', "");
    let setting = |key: &str| {
        config.split(['\n', ',']).find_map(|entry| entry.split_once(key)?.1.parse().ok().filter(|&size| size > 0))
    };
    setting("maxarraysize=").unwrap_or(ARRAY_SIZE).min(setting("max_array_tasks=").unwrap_or(usize::MAX))
}

/// The user's jobs on the cluster of this one, a line each, as the array's id and the job's folder.
pub(super) fn queue_beside(job: &Job) -> Result<String, String> {
    let mut squeue = Command::new("squeue");
    // These would narrow the list.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SQUEUE_")) {
        squeue.env_remove(name);
    }
    ask(squeue.args(["--noheader", "--me", "--all", "--format=%F %Z"]).args(job.cluster_option()))
}

pub(super) fn submit(sbatch: &mut Command) -> Result<Job> {
    let output = sbatch.stdin(Stdio::null()).output().map_err(|cause| {
        Error::Failed(format!("cannot run sbatch ({cause}): ‹slurm› is for a cluster's login node"))
    })?;
    let printed = String::from_utf8_lossy(&output.stdout);
    // A cluster's own notices may come first.
    printed.lines().rev().find_map(Job::parse).ok_or_else(|| {
        let said = format!("{}{printed}", String::from_utf8_lossy(&output.stderr));
        Error::Failed(format!("sbatch submitted no job: {}", said.trim()))
    })
}
