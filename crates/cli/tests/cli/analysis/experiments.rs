use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use super::TINY;
use crate::support::Scratch;

const TWO: &str = "replicates = 2\n[configurations.plain]\nlayer = 1\n[configurations.fused]\n";

fn study() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}{TWO}"));
    scratch
}

fn statuses(printed: &Value) -> String {
    Vec::from_iter(printed["runs"].as_array().unwrap().iter().map(|run| run["status"].as_str().unwrap())).join(" ")
}

#[test]
fn a_seed_follows_from_the_name_and_replicate_alone() {
    let scratch = study();
    let whole = scratch.json("experiment study.toml --out whole --rng-seed 7");
    assert_eq!(statuses(&whole), "done done done done");
    assert_eq!(whole["runs"][3]["configuration"], "fused");
    assert_eq!(scratch.path(whole["runs"][3]["path"].as_str().unwrap()), scratch.path("whole/fused/2"));
    // A change to this number changes every published experiment.
    assert_eq!(whole["runs"][3]["rng_seed"], 230_495_809_071_335u64);

    scratch.write("less.toml", format!("{TINY}replicates = 1\n[configurations.fused]"));
    scratch.ok("experiment less.toml --out part --rng-seed 7 --generations 1");
    assert_eq!(statuses(&scratch.json("experiment --out part --status --generations 2")), "pending");
    scratch.ok("experiment study.toml --out part --generations 3");
    for file in ["fused/1/births.csv", "fused/2/births.csv", "measures.csv"] {
        assert_eq!(scratch.read(&format!("part/{file}")), scratch.read(&format!("whole/{file}")), "{file}");
    }
    assert_ne!(scratch.read("whole/fused/1/births.csv"), scratch.read("whole/fused/2/births.csv"));
}

#[test]
fn a_killed_experiment_ends_the_same() {
    let scratch = study();
    scratch.ok("experiment study.toml --out calm --rng-seed 7 --threads 1");
    for wait in [5, 15, 30, 50, 80, 120] {
        let mut command = scratch.command("experiment study.toml --out rough --rng-seed 7 --threads 2");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    scratch.ok("experiment study.toml --out rough --rng-seed 7");
    for file in ["plain/2/elite.csv", "measures.csv", "figures/overview.csv", "report.html"] {
        assert!(scratch.read(&format!("rough/{file}")) == scratch.read(&format!("calm/{file}")), "{file}");
    }
}

#[test]
fn a_failed_run_does_not_stop_the_rest() {
    let scratch = study();
    scratch.ok("experiment study.toml --out out --replicates 1");
    scratch.write("out/plain/2/thesis.txt", "mine");
    let output = scratch.command("experiment study.toml --out out --replicates 2 --json").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(statuses(&serde_json::from_slice(&output.stdout).unwrap()), "done failed done done");
    assert!(String::from_utf8_lossy(&output.stderr).contains("thesis.txt"));
    assert_eq!(statuses(&scratch.json("experiment --out out --status")), "done failed done done");
    assert!(scratch.read("out/report.html").contains("plain/2 is left out"));
    assert_eq!(scratch.read("out/plain/2/thesis.txt"), "mine");
    ["report out", "analyze out"]
        .iter()
        .for_each(|command| assert!(scratch.stderr(1, command).contains("is left out")));

    fs::remove_dir_all(scratch.path("out/plain/2")).unwrap();
    fs::remove_dir_all(scratch.path("out/fused/1")).unwrap();
    assert_eq!(statuses(&scratch.json("experiment --out out --status")), "done failed pending done");
    assert_eq!(statuses(&scratch.json("experiment --out out")), "done done done done");
}

#[test]
fn a_run_that_was_extended_alone_gets_a_warning() {
    let scratch = study();
    scratch.ok("experiment study.toml --out out --replicates 2 --generations 1");
    scratch.ok("evolve --out out/plain/1 --generations 3");
    assert!(scratch.stderr(0, "experiment --out out").contains("plain end at generations 1 to 3"));
    assert!(!scratch.stderr(0, "experiment --out out --generations 3").contains("end at generations"));
}

#[test]
fn locks_show_as_running_and_keep_a_second_writer_out() {
    let scratch = study();
    scratch.ok("experiment study.toml --out out --replicates 1");
    let _held = ["out/.lock", "out/.status/fused/1/.lock"].map(|name| {
        let file = fs::File::open(scratch.path(name)).unwrap();
        file.lock().unwrap();
        file
    });
    assert_eq!(statuses(&scratch.json("experiment --out out --status")), "done running");
    assert!(scratch.stderr(1, "experiment --out out").contains("locked"));
    assert!(scratch.stderr(1, "experiment --out out --only fused/1").contains("locked"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_whose_name_is_not_unicode_works() {
    use std::os::unix::ffi::OsStrExt;
    let scratch = study();
    let mut command = scratch.command("experiment study.toml --replicates 1 --json --out");
    let output = command.arg(std::ffi::OsStr::from_bytes(b"caf\xE9")).output().unwrap();
    assert_eq!(statuses(&serde_json::from_slice(&output.stdout).unwrap()), "done done");
}

#[test]
fn paper_has_its_five_configurations_and_status_writes_nothing() {
    let scratch = Scratch::new();
    let printed = scratch.json("experiment paper --out paper --status");
    let runs = printed["runs"].as_array().unwrap();
    let names = Vec::from_iter(runs.chunks(12).map(|runs| runs[11]["configuration"].as_str().unwrap()));
    assert_eq!(names, ["layer1", "layer2", "layer3", "layer4", "layer4-shuffled"]);
    assert!(!scratch.path("paper").exists());
}

#[test]
fn changes_and_mistakes_are_refused_before_anything_is_written() {
    let scratch = study();
    scratch.ok("experiment study.toml --out out --replicates 1 --rng-seed 7");
    let before = scratch.read("out/experiment.json");
    scratch.write("twins.toml", "[configurations.a]\n[configurations.A]");
    for (arguments, cause) in [
        ("study.toml --out out --set pop_size=8", "pop_size is 6, not 8"),
        ("study.toml --out out --rng-seed 8", "started with 7"),
        ("--out out --only plain/9", "no run \"plain/9\""),
        ("study.toml --out .", "not an experiment"),
        ("study.toml --out study.toml", "not an experiment"),
        ("--out new", "holds no experiment"),
        ("papr --out new", "cannot read papr"),
        ("twins.toml --out new", "two configurations"),
        ("paper --out new --replicates 0", "replicates is 0"),
        ("paper --out new --replicates 99999", "the limit is 100000"),
        ("paper --out new --set pop_size=1", "pop_size is 1"),
        ("paper --out new --patterns nowhere", "nowhere"),
        ("paper --out new --measure versus", "--against"),
        ("paper --out new --slurm --sbatch --array=1-2", "--max-running"),
    ] {
        let said = scratch.stderr(2, &format!("experiment {arguments}"));
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert_eq!(scratch.read("out/experiment.json"), before);
    assert!(!scratch.path("new").exists());
}
