//! `symlife evolve`.

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Background, Scratch, wait_until};

const SMALL: &str = "--rng-seed 5 --pop-size 12 --elite-size 4 --prob-fusion 0.1 --prob-fission 0.1";

fn tables(scratch: &Scratch, run: &str) -> [String; 3] {
    ["births.csv", "elite.csv", "generations.csv"].map(|table| scratch.read(&format!("{run}/{table}")))
}

fn manifest(scratch: &Scratch, run: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("{run}/run.json"))).unwrap()
}

impl Background {
    fn start(scratch: &Scratch, arguments: &str) -> Background {
        Background(scratch.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Starts a run that would go on for days, and waits until it has `generations`.
    fn endless(scratch: &Scratch, generations: usize) -> Background {
        let command = Background::start(scratch, &format!("evolve --out run {SMALL} --threads 1 --generations 1e8"));
        wait_until(|| generations_written(scratch) > generations);
        command
    }
}

fn generations_written(scratch: &Scratch) -> usize {
    std::fs::read_to_string(scratch.path("run/generations.csv")).map_or(0, |text| text.lines().skip(1).count())
}

#[test]
fn a_run_ends_with_its_best_genome_and_the_next_command() {
    let scratch = Scratch::new();
    let output =
        scratch.command(&format!("evolve {SMALL} --generations 2")).args(["--out", "my runs/a"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains(" O") && text.contains("against the best founders"), "{text}");
    assert!(text.replace('"', "'").contains("symlife play 'my runs/a:best' acorn"), "{text}");
    assert_eq!(tables(&scratch, "my runs/a").map(|table| table.lines().count()), [1 + 36, 1 + 12, 1 + 3]);
}

#[test]
fn json_counts_the_whole_run_and_a_drawn_seed_is_printed_and_recorded() {
    let scratch = Scratch::new();
    let printed = scratch.stderr(0, "evolve --out run --layer 1 --pop-size 6 --generations 1");
    let report = scratch.json("evolve --out run --generations 2 --backend scalar");
    let games = 2 * (15 + 12 * 5);
    assert_eq!([&report["generations"], &report["games"], &report["cell_updates"]], [2, games, games * 30 * 15 * 270]);
    assert_eq!(report["backend"], "scalar");
    assert_eq!(report["rng_seed"], manifest(&scratch, "run")["rng_seed"]);
    assert!(printed.contains(&format!("--rng-seed {}", report["rng_seed"])), "{printed}");
}

#[test]
fn threads_back_ends_and_replay_give_the_same_tables() {
    let scratch = Scratch::new();
    scratch.ok(&format!("evolve --out one {SMALL} --generations 4 --threads 1 --backend scalar"));
    scratch.ok("evolve --out two --config one/run.json --threads 2");
    assert_eq!(tables(&scratch, "one"), tables(&scratch, "two"));
}

#[test]
fn a_raced_run_reads_as_the_full_one_and_is_the_same_on_any_threads_and_back_end() {
    // Over 20,000 games in the full model, and fewer when raced: the champion's games follow that number.
    let model = format!("{SMALL} --generations 3 --num-trials 46 --steps 12 --mutation-rate 0.15 --borders");
    let [full, raced] = ["", "--racing"].map(|flag| {
        let scratch = Scratch::new();
        let report = scratch.json(&format!("evolve --out run {model} {flag} --threads 1 --backend scalar"));
        (scratch, report)
    });
    assert!(raced.1["games"].as_u64() < Some(20_000) && full.1["games"].as_u64() > Some(20_000));
    assert_eq!(raced.1["champion"], full.1["champion"]);

    let (full, raced) = (full.0, raced.0);
    raced.ok("evolve --out again --config run/run.json --threads 2");
    assert_eq!(tables(&raced, "run"), tables(&raced, "again"));
    assert_eq!(tables(&raced, "run")[1..], tables(&full, "run")[1..]);
    for reader in ["analyze run --measure area,diversity,fusions,fusion_benefit", "families run"] {
        assert_eq!(raced.json(reader), full.json(reader), "{reader}");
    }
    let births = raced.table("run/births.csv");
    let dismissed = &births.iter().find(|birth| birth["fitness"].is_empty()).unwrap()["id"];
    for format in ["table", "dot", "alife"] {
        assert!(raced.ok(&format!("lineage run:{dismissed} --to {format}")).contains(dismissed), "{format}");
    }
}

#[test]
fn flags_override_set_which_overrides_the_config() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "layer = 1\npop_size = 4\nelite_size = 1\nnum_generations = 9\nrng_seed = 1\n");
    scratch.ok(
        "evolve --out run --layer 3 --set layer=2 --set pop_size=5 --config a.toml --generations 0 --fusion-test-flag",
    );
    let manifest = manifest(&scratch, "run");
    let values = ["layer", "pop_size", "elite_size", "num_generations", "fusion_test_flag"]
        .map(|name| &manifest["parameters"][name]);
    assert_eq!(json!([values, manifest["rng_seed"]]), json!([[3, 5, 1, 0, true], 1]));
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (arguments, expected) in [
        ("--pop-size -4", "pop_size is -4"),
        ("--set mutation_rat=0.1", "mutation_rate"),
        ("--set layer", "KEY=VALUE"),
        ("--config absent.toml", "absent.toml"),
        ("--against no-such-genome", "no-such-genome"),
        ("--from acorn --torus 12x12", "torus"),
    ] {
        let message = scratch.stderr(2, &format!("evolve --out new/run {arguments}"));
        assert!(message.contains(expected) && !scratch.path("new").exists(), "{message}");
    }
}

#[test]
fn a_run_branches_from_given_founders_and_breeds_against_given_opponents() {
    let scratch = Scratch::new();
    scratch.ok(&format!("evolve --out first {SMALL} --generations 1"));
    scratch.write("study/dot.cells", "OO\nOO\n");
    scratch.write("study/a.toml", "from = [\"../first:elite\", \"dot.cells\"]\nagainst = \"acorn\"\n");
    let arguments = format!("{SMALL} --num-trials 10 --generations 1");
    let report = scratch.json(&format!("evolve --out by-file --config study/a.toml {arguments}"));
    assert_eq!((&report["games"], &report["champion"]["opponents"]), (&json!(24 * 10), &json!("against")));

    // The run keeps its genomes, so it resumes without their files.
    scratch.ok(&format!("evolve --out by-flag --from first:elite study/dot.cells --against acorn {arguments}"));
    std::fs::remove_dir_all(scratch.path("study")).unwrap();
    ["by-file", "by-flag"].iter().for_each(|run| drop(scratch.ok(&format!("evolve --out {run} --generations 2"))));
    assert_eq!(tables(&scratch, "by-file"), tables(&scratch, "by-flag"));
    assert_eq!(manifest(&scratch, "by-flag")["from"].as_array().unwrap().len(), 5);
    assert!(scratch.stderr(2, "evolve --out by-flag --against glider").contains("against has other genomes"));
}

#[test]
fn kills_at_any_moment_change_no_table() {
    let scratch = Scratch::new();
    let arguments = format!("{SMALL} --threads 1 --generations 30");
    scratch.ok(&format!("evolve --out whole {arguments}"));
    for microseconds in (0..16).map(|step| 500 * 3u64.pow(step) / 2u64.pow(step)) {
        let _command = Background::start(&scratch, &format!("evolve --out run {arguments}"));
        std::thread::sleep(Duration::from_micros(microseconds));
    }
    scratch.ok(&format!("evolve --out run {arguments}"));
    assert_eq!(tables(&scratch, "run"), tables(&scratch, "whole"));
}

#[test]
fn a_second_writer_is_refused_until_the_first_dies() {
    let scratch = Scratch::new();
    let first = Background::endless(&scratch, 0);
    assert!(scratch.stderr(1, "evolve --out run").contains("locked"));
    let written = generations_written(&scratch);
    drop(first);
    Background::endless(&scratch, written + 2);
}

#[cfg(unix)]
#[test]
fn signals_save_the_run_and_exit_with_130() {
    let scratch = Scratch::new();
    for signal in ["INT", "TERM", "USR1", "HUP"] {
        let mut command = Background::endless(&scratch, generations_written(&scratch));
        command.signal(signal);
        assert_eq!(command.0.wait().unwrap().code(), Some(130));
        let saved = symlife::run::Run::open(scratch.path("run")).unwrap().last_generation().unwrap();
        assert_eq!(saved as usize + 1, generations_written(&scratch));
    }
    scratch.ok(&format!("evolve --out whole {SMALL} --generations {}", generations_written(&scratch)));
    assert!(
        tables(&scratch, "whole").iter().zip(tables(&scratch, "run")).all(|(whole, part)| whole.starts_with(&part))
    );
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let scratch = Scratch::new();
    let mut nohup = std::process::Command::new("nohup");
    nohup.args([
        env!("CARGO_BIN_EXE_symlife"),
        "evolve",
        "--out=run",
        "--pop-size=8",
        "--generations=1e8",
        "--threads=1",
    ]);
    nohup.current_dir(scratch.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    let command = Background(nohup.spawn().unwrap());
    wait_until(|| generations_written(&scratch) > 0);
    command.signal("HUP");
    let written = generations_written(&scratch);
    wait_until(|| generations_written(&scratch) > written + 5);
}

#[test]
fn founders_and_opponents_come_from_folders() {
    let scratch = Scratch::new();
    for (name, text) in [("a.rle", "3o!"), ("deep/b.rle", "2o$2o!"), ("notes.txt", "notes")] {
        scratch.write(&format!("patterns/{name}"), text);
    }
    for command in ["evolve --from", "evolve --against", "search --box 5x5 --against"] {
        let said = scratch.stderr(2, &format!("{command} patterns --out run"));
        assert!(said.contains("notes.txt") && !scratch.path("run").exists(), "{said}");
    }
    std::fs::remove_file(scratch.path("patterns/notes.txt")).unwrap();
    scratch.ok(&format!("evolve --out run {SMALL} --generations 0 --from patterns --against patterns"));
    assert_eq!(["from", "against"].map(|key| manifest(&scratch, "run")[key].as_array().unwrap().len()), [2, 2]);
}

#[cfg(unix)]
#[test]
fn a_run_resumes_after_the_disk_was_full() {
    let scratch = Scratch::new();
    let arguments = format!("{SMALL} --generations 20");
    // A limit on the size of files, in blocks, stops the write of run.json, the checkpoint or a table.
    for blocks in [0, 2, 4, 12] {
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" evolve --out run {arguments}");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &limited, env!("CARGO_BIN_EXE_symlife")]).current_dir(scratch.path("")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("run/"), "{message}");
    }
    ["run", "whole"].iter().for_each(|run| drop(scratch.ok(&format!("evolve --out {run} {arguments}"))));
    assert_eq!(tables(&scratch, "run"), tables(&scratch, "whole"));
}
