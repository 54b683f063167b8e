//! Slips that must cost no data, and must not pass in silence.

use std::fs;

use symlife::evolution::Overrides;
use symlife::run::Writer;

use super::TINY;
use crate::support::Scratch;

fn with_experiment() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.toml", format!("{TINY}replicates = 2\n[configurations.a]"));
    scratch.ok("experiment a.toml --out out --rng-seed 1 --threads 1");
    scratch
}

fn assert_says(scratch: &Scratch, status: i32, arguments: &str, words: &str) {
    let said = scratch.stderr(status, arguments);
    assert!(said.contains(words), "{arguments}: {said}");
}

#[test]
fn a_tournament_says_how_to_name_the_genomes_of_a_run_or_an_experiment() {
    let scratch = with_experiment();
    assert_says(&scratch, 2, "tournament out", "out is an experiment: name its genomes as out/CONFIGURATION");
    assert_says(&scratch, 2, "tournament out/a/1", "out/a/1:elite");
    let skipped = &scratch.json("tournament . acorn glider")["skipped"];
    assert_eq!(skipped.as_array().unwrap().len(), 2, "a.toml and the experiment: {skipped}");
}

#[test]
fn outputs_are_checked_first() {
    let scratch = with_experiment();
    for (arguments, cause) in [
        ("analyze out --measure area --out out/a/1/generations.csv", "run's own files"),
        ("lineage out/a/1:best --out out/a/2/../1/births.csv", "run's own files"),
        ("report out --out out/a/1/run.json", "run's own files"),
        ("show acorn --out out/a/1/checkpoint", "run's own files"),
        ("tournament acorn glider --matrix out/a/1/elite.csv", "run's own files"),
        ("step acorn --steps 1 --out out/experiment.json", "experiment's own files"),
        ("report out --out a.toml/page.html", "a.toml"),
        ("report out --out nowhere/../k.rle", "it would hold HTML"),
        ("report out --out out", "--out out: it is a folder"),
        ("report out --figures a.toml", "--figures a.toml: a.toml is a file"),
        ("report out --out - --json", "cannot share"),
        ("man --out a.toml/man", "a.toml is a file"),
    ] {
        assert_says(&scratch, 2, arguments, cause);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("out/a/1/births.csv", scratch.path("link.csv")).unwrap();
        assert_says(&scratch, 2, "analyze out --out link.csv", "run's own files");
    }
    scratch.ok("analyze out --measure area --out out/a/1/area.csv");
    scratch.ok("analyze out --measure area --out births.csv");
    assert!(scratch.ok("report out --out - --figures figures") == scratch.read("out/report.html"));
    assert!(scratch.path("figures/overview.csv").exists() && !scratch.path("-").exists());
}

#[test]
fn another_formats_extension_is_refused() {
    let scratch = Scratch::new();
    assert_says(&scratch, 2, "step glider --steps 4 --out g.png", "would hold RLE");
    assert_says(&scratch, 2, "play glider acorn --trials 1 --png g.GIF", "would hold PNG");
    assert!(!scratch.stderr(0, "step glider --steps 4 --out g.RLE").contains("warning"));
}

#[test]
fn runs_that_are_left_out_are_named() {
    let scratch = with_experiment();
    let skipped = &scratch.json("tournament out/a acorn glider")["skipped"];
    assert_eq!(skipped.as_array().unwrap().len(), 2);
    assert!(skipped[1]["reason"].as_str().unwrap().contains("RUN:best"));

    let mut overrides = Overrides::default();
    overrides.set("pop_size", 6).unwrap();
    drop(Writer::open(scratch.path("out/a/3"), &overrides).unwrap());
    assert_says(&scratch, 0, "report out/a", "3 is left out, since it has no complete generation");
    fs::remove_dir_all(scratch.path("out/a/1")).unwrap();
    assert_says(&scratch, 1, "analyze out --measure area", "1 had results, which are gone");
}

#[test]
fn a_damaged_run_fails_its_study_and_leaves_the_results_alone() {
    let scratch = with_experiment();
    let results = || ["out/measures.csv", "out/report.html"].map(|file| scratch.read(file));
    let before = results();
    type Edit = fn(&str) -> String;
    let edits: [(&str, Edit); 3] = [
        ("births.csv", |text| text[..500].into()),
        ("elite.csv", |text| text.replace("\n3,0,", "\n3,1,")),
        ("run.json", |text| text.replace("B3/", "B37/")),
    ];
    for (file, edit) in edits {
        let path = format!("out/a/2/{file}");
        let sound = scratch.read(&path);
        scratch.write(&path, edit(&sound));
        assert_eq!(scratch.json("experiment --out out --status")["runs"][1]["status"], "failed");
        for command in ["experiment --out out", "report out", "analyze out", "analyze out/a", "show out/a/2:best"] {
            assert_says(&scratch, 1, command, &format!("{file} is damaged"));
        }
        assert!(results() == before);
        scratch.write(&path, sound);
    }

    scratch.write("out/figures/.symlife-partial-x", "torn");
    scratch.ok("experiment --out out");
    assert!(results() == before && !scratch.path("out/figures/.symlife-partial-x").exists());
    for file in ["run.json", "checkpoint", "births.csv", "elite.csv", "generations.csv"] {
        scratch.write(&format!("out/a/2/{file}"), scratch.read(&format!("out/a/1/{file}")));
    }
    assert_says(&scratch, 1, "report out", "2 holds another run, whose rng_seed");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_run() {
    let scratch = with_experiment();
    scratch.write("out/a/2/run.json", "{");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(scratch.command("experiment --out out").stdout(writer).output().unwrap().status.code(), Some(1));
}

#[test]
fn smaller_totals_are_forgotten_and_configurations_are_kept() {
    let scratch = with_experiment();
    let before = scratch.read("out/experiment.json");
    let said = scratch.stderr(0, "experiment --out out --replicates 1 --generations 1");
    assert!(said.contains("--replicates 1 is below") && said.contains("--generations 1 is below"), "{said}");
    assert_eq!(scratch.read("out/experiment.json"), before);

    scratch.write("b.toml", format!("{TINY}replicates = 2\n[configurations.b]"));
    assert_says(&scratch, 0, "experiment b.toml --out out", "that the file omits: a.");
    let status = scratch.json("experiment --out out --status");
    let runs = status["runs"].as_array().unwrap();
    assert!(runs.len() == 4 && runs.iter().all(|run| run["generation"] == 3), "{status}");
}

#[test]
fn a_flag_cannot_flatten_the_grid() {
    let scratch = Scratch::new();
    scratch.write("grid.toml", format!("{TINY}[grid]\nlayer = [1, 2]"));
    assert_says(&scratch, 2, "experiment grid.toml --out out --set layer=3", "layer=3 was given, but [grid] sets");
    assert!(!scratch.path("out").exists());
}

#[test]
fn evolve_tells_what_it_does_not_follow() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "");
    let mut overrides = Overrides::default();
    overrides.set("num_generations", 5).unwrap();
    drop(Writer::open(scratch.path("run"), &overrides).unwrap());
    assert_says(&scratch, 0, "evolve --out run --generations 4 --threads 1", "goes on to 5");
}

#[test]
fn shared_flags_state_their_range() {
    let scratch = Scratch::new();
    assert_says(&scratch, 2, "play acorn glider --rng-seed -1", "from 0 to 18446744073709551615");
    assert_says(&scratch, 2, "play acorn glider --threads 0", "from 1 to ");
}
