//! A run plays the model that its user means, and a stored one keeps its own.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Scratch;

const TINY: &str = "pop_size = 6\nelite_size = 2\nnum_generations = 1\ntorus = '28x14'\nsteps = 16\n";
const TINY_SET: &str = "--replicates 1 --generations 0 --set pop_size=4 --set elite_size=2 --set steps=4";

fn parameters(scratch: &Scratch, run: &str) -> Value {
    serde_json::from_str::<Value>(&scratch.read(&format!("{run}/run.json"))).unwrap()["parameters"].take()
}

fn model(scratch: &Scratch, run: &str) -> String {
    let parameters = parameters(scratch, run);
    ["fission", "fusion_acceptance"].map(|name| parameters[name].as_str().unwrap()).join(" ")
}

pub fn data(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match (entry.path(), to.join(entry.file_name())) {
            (from, to) if from.is_dir() => copy(&from, &to),
            (from, to) => drop(std::fs::copy(from, to).unwrap()),
        }
    }
}

#[test]
fn the_default_follows_the_papers_and_what_repeats_turneys_numbers_follows_his_program() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out default --pop-size 4 --generations 0");
    assert_eq!(model(&scratch, "default"), "seam strict");

    scratch.write("model_parameters.py", "pop_size = 4\nnum_generations = 0\n");
    scratch.ok("evolve --out his --config model_parameters.py");
    copy(&data("model-s/py3"), &scratch.path("logs"));
    scratch.ok("import logs --out imported");
    for design in ["journal", "symbiotes"] {
        scratch.ok(&format!("experiment {design} --out {design} {TINY_SET}"));
    }
    for run in ["his", "imported", "journal/layer4/1", "journal/layer4-mutualism/1", "symbiotes/symbiotes/1"] {
        assert_eq!(model(&scratch, run), "published published", "{run}");
    }

    // His file omits the key, so a run that was given it resumes with that file.
    scratch.ok("evolve --out mended --config model_parameters.py --fission seam");
    scratch.ok("evolve --out mended --config model_parameters.py --generations 1");
    assert_eq!(model(&scratch, "mended"), "seam published");
}

/// `stored` is `study.toml` as symlife 0.1.0 left it, and `extended` the births that it then gave for `wider.toml`.
#[test]
fn a_stored_experiment_goes_on_with_its_own_model_from_a_file_that_omits_it() {
    let scratch = Scratch::new();
    copy(&data("experiment"), &scratch.path(""));
    scratch.ok("experiment --out stored");
    scratch.ok("experiment wider.toml --out stored");
    let extended = Vec::from_iter(std::fs::read_dir(data("experiment/extended")).unwrap().map(Result::unwrap));
    assert_eq!(extended.len(), 4);
    for file in extended.iter().map(|file| file.file_name().into_string().unwrap()) {
        let run = format!("stored/{}/1", file.trim_end_matches(".csv"));
        assert_eq!(scratch.read(&format!("{run}/births.csv")), scratch.read(&format!("extended/{file}")), "{run}");
    }

    scratch.ok("experiment study.toml --out fresh");
    let births = |folder| scratch.read(&format!("{folder}/tested,prob_fission=0.3/1/births.csv"));
    assert!(!births("stored").starts_with(&births("fresh")));
}

#[test]
fn set_is_refused_for_a_key_that_a_configuration_sets() {
    let scratch = Scratch::new();
    scratch.write(
        "a.toml",
        format!("{TINY}replicates = 1\n[configurations.usual]\n[configurations.wild]\nmutation_rate = 0.5"),
    );
    for (arguments, cause) in [
        ("paper --set experiment_type_num=2", "configuration layer1: experiment_type_num=2 was given"),
        ("a.toml --set mutation_rate=0.1", "configuration wild: mutation_rate=0.1 was given"),
    ] {
        let message = scratch.stderr(2, &format!("experiment --out out {arguments}"));
        assert!(message.contains(cause) && !scratch.path("out").exists(), "{message}");
    }
    scratch.ok("experiment a.toml --out out --set steps=3");
    assert_eq!(parameters(&scratch, "out/wild/1")["steps"], 3);
}

#[test]
fn a_value_that_only_python_could_tell_must_be_given() {
    let scratch = Scratch::new();
    for (number, (statement, line)) in
        [("pop_size *= 2", 3), ("if 1:\n  pop_size = 6", 4), ("pop_size = 2*3", 3)].iter().enumerate()
    {
        scratch.write("m.py", format!("num_generations = 0\npop_size = 3\n{statement}\n"));
        let message = scratch.stderr(2, "evolve --out refused --config m.py");
        assert!(message.contains(&format!("m.py, line {line}")) && message.contains("pop_size"), "{message}");
        scratch.ok(&format!("evolve --out {number} --config m.py --set pop_size=6"));
        assert_eq!(parameters(&scratch, &number.to_string())["pop_size"], 6);
    }
    assert!(!scratch.path("refused").exists());

    scratch.write("m.py", "pop_size = 4\nnum_generations = 1\nnum_generations += 1\nrandom_seed = 1 + 1\n");
    assert!(scratch.stderr(2, "evolve --out run --config m.py --generations 2").contains("line 4"));
    scratch.ok("evolve --out run --config m.py --generations 2 --rng-seed 2");
    assert_eq!(parameters(&scratch, "run")["area_ramp_generations"], 2);
}

#[test]
fn a_custom_run_is_not_replayed_as_the_built_in_model() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out run --pop-size 4 --generations 0");
    scratch.write("custom.json", scratch.read("run/run.json").replace("\"evolve\"", "\"custom\""));
    let message = scratch.stderr(2, "evolve --config custom.json --out new");
    assert!(message.contains("custom.json has source custom") && !scratch.path("new").exists(), "{message}");
}

#[test]
fn the_borders_of_a_founder_are_kept_or_dropped_only_on_request() {
    let scratch = Scratch::new();
    scratch.write("pair.cells", "OO|OO\nOO|O.\n");
    let evolve = |run| format!("evolve --out {run} --from pair.cells --pop-size 4 --generations 0");
    assert!(scratch.stderr(2, &evolve("refused")).contains("has borders") && !scratch.path("refused").exists());
    for (run, has_borders) in [("kept", true), ("dropped", false)] {
        scratch.ok(&format!("{} --borders {has_borders}", evolve(run)));
        assert_eq!(scratch.read(&format!("{run}/births.csv")).contains('|'), has_borders);
        // The run has recorded the choice.
        scratch.ok(&evolve(run));
    }
}

#[test]
fn the_best_of_a_finished_run_with_opponents_is_the_winner_of_its_play_off() {
    let scratch = Scratch::new();
    let evolve = "evolve --against acorn --pop-size 40 --num-trials 1 --steps 40 --generations 1";
    let mut upsets = 0;
    for seed in 0..4 {
        let champion = scratch.json(&format!("{evolve} --out {seed} --rng-seed {seed}"))["champion"].take();
        upsets += usize::from(champion["rank"] != json!(0));
        let rows = |name: &str| scratch.ok(&format!("show {seed}:{name} --to rle")).lines().last().unwrap().to_owned();
        assert_eq!([rows("best"), rows("champion")], [rows(&champion["id"].to_string()), rows("best")]);
    }
    assert!(upsets > 0);
}
