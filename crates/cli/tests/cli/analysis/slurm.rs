//! What is handed to Slurm, against stand-ins for its commands. `checks/slurm` uses the real ones.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use super::TINY;
use crate::support::Scratch;

const OUT: &str = "it's $(touch bad) %j";

fn stand_in(scratch: &Scratch, name: &str, script: &str) {
    let name = format!("bin/{name}");
    scratch.write(&name, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn submit(scratch: &Scratch) -> Output {
    let mut command = scratch.command("experiment study.toml --slurm --threads 2 --rng-seed 1 --max-running 5");
    command.args(["--out", OUT, "--sbatch", "--time=9 --comment='a b'"]).env("PATH", scratch.path("bin"));
    command.output().unwrap()
}

#[test]
fn arrays_are_split_and_names_stay_text() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 3\n[configurations.\"-a `touch bad`; '$x\"]"));
    stand_in(&scratch, "scontrol", "echo 'MaxArraySize            = 2'");
    stand_in(
        &scratch,
        "sbatch",
        "printf '[%s]' \"$@\" >>calls; echo >>calls; echo . >>ids; n=40; while read -r _; do n=$((n + 1)); done <ids; echo \"$n;cluster\"",
    );
    let output = submit(&scratch);
    assert!(output.status.success(), "{output:?}");
    let calls = scratch.read(&format!("{OUT}/slurm/calls"));
    let endings =
        ["[--array=0-1%5][run.sh][0]", "[--array=0-0%5][run.sh][2]", "[--dependency=afterany:41:42][report.sh]"];
    assert_eq!(calls.lines().count(), endings.len());
    for (call, ending) in calls.lines().zip(endings) {
        assert!(call.contains("[--cpus-per-task=2]"), "{call}");
        assert!(call.ends_with(&format!("[--time=9][--comment=a b]{ending}")), "{call}");
    }

    let logs = scratch.path(OUT).join("slurm").canonicalize().unwrap();
    for (script, first, task) in
        [("run.sh", "0", "0"), ("run.sh", "0", "1"), ("run.sh", "2", "0"), ("report.sh", "", "")]
    {
        let job =
            Command::new("bash").args([script, first]).env("SLURM_ARRAY_TASK_ID", task).current_dir(&logs).output();
        assert!(job.as_ref().unwrap().status.success(), "{job:?}");
    }
    assert!(!logs.join("bad").exists() && !scratch.path("bad").exists());
    scratch.ok("experiment study.toml --out local --rng-seed 1");
    assert_eq!(scratch.read(&format!("{OUT}/measures.csv")), scratch.read("local/measures.csv"));

    stand_in(
        &scratch,
        "squeue",
        &format!("printf '%s\\n' \"43 $(cd '{}'/it*/slurm && pwd -P)\"", scratch.path("").display()),
    );
    assert!(String::from_utf8_lossy(&submit(&scratch).stderr).contains("scancel 43 --clusters=cluster"));
}

#[test]
fn a_named_cluster_is_asked_for_its_limits_and_its_whole_queue() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 3"));
    let config = "MaxArraySize = 1001\nSchedulerParameters = bf_continue,max_array_tasks=2,defer";
    stand_in(&scratch, "scontrol", &format!("[ \"$1\" = --clusters=far ] && echo '{config}'"));
    stand_in(&scratch, "sbatch", "echo \"$@\" >>calls; echo '7;far'");
    stand_in(&scratch, "squeue", "echo \"no controller for $*\" >&2; exit 1");
    let submit = || {
        let mut command = scratch.command("experiment study.toml --out out --slurm --sbatch");
        command.args(["-M far"]).env("PATH", scratch.path("bin")).output().unwrap()
    };
    assert!(submit().status.success());
    let calls = scratch.read("out/slurm/calls");
    assert!(calls.contains("--array=0-1 ") && calls.contains("--clusters=far --array=0-0 "), "{calls}");
    let said = String::from_utf8(submit().stderr).unwrap();
    assert!(said.contains("cannot tell") && said.contains("--all") && said.contains("--clusters=far"), "{said}");
    assert_eq!(scratch.read("out/slurm/calls"), calls);
}

#[test]
fn a_missing_or_refusing_sbatch_is_reported() {
    let scratch = Scratch::new();
    scratch.write("study.toml", TINY);
    let said = || {
        String::from_utf8(Some(submit(&scratch)).filter(|output| output.status.code() == Some(1)).unwrap().stderr)
            .unwrap()
    };
    assert!(said().contains("cannot run sbatch"));
    stand_in(&scratch, "sbatch", "echo 'invalid partition' >&2; exit 1");
    assert!(said().contains("invalid partition"));
}

#[test]
fn on_a_gpu_one_job_does_all_the_runs() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 3"));
    stand_in(&scratch, "sbatch", "echo \"$@\" >calls; echo 7");
    stand_in(&scratch, "squeue", "true");
    let submit = |options: &str| {
        let mut command = scratch.command(&format!("experiment study.toml --out out --slurm --json {options}"));
        let output = command.env("PATH", scratch.path("bin")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        (serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap(), scratch.read("out/slurm/calls"))
    };
    for (options, ending) in [
        ("--backend gpu --sbatch=--gres=gpu:a100:1", "USR1@60 --gres=gpu:a100:1 run.sh\n"),
        ("--backend gpu --sbatch=-G1", "USR1@60 -G1 run.sh\n"),
        ("--gpu-device H100 --sbatch=--gres=tmp:9", "--gpus=1 --gres=tmp:9 run.sh\n"),
        ("--backend gpu", "--gpus=1 run.sh\n"),
    ] {
        let (printed, call) = submit(options);
        assert!(call.ends_with(ending) && !call.contains("--array"), "{call}");
        assert!(printed["jobs"]["gpu_job"] == 7 && scratch.read("out/slurm/jobs.txt") == "7\n", "{printed}");
    }
    assert!(scratch.stderr(2, "experiment --out out --slurm --backend gpu --max-running 2").contains("one job"));

    // The processor stands in for the GPU.
    let script = scratch.read("out/slurm/run.sh");
    assert!(script.contains(" --backend=gpu)"));
    let job = Command::new("bash").args(["-c", &script.replace(" --backend=gpu)", ")")]).output().unwrap();
    assert!(job.status.success(), "{job:?}");
    assert!(scratch.ok("experiment --out out --status").contains("3 done") && scratch.path("out/report.html").exists());

    let (printed, call) = submit("--backend gpu");
    assert!(printed["jobs"]["gpu_job"].is_null() && !call.contains("gpu") && call.ends_with("report.sh\n"), "{call}");
    assert!(!scratch.read("out/slurm/report.sh").contains("--backend"));
}
