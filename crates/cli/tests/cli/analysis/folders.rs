//! Finding every run of a folder, and writing into one without loss or leftovers.

use std::collections::BTreeMap;
use std::fs;

use symlife::analysis::Measure;
use symlife::contest::Engine;
use symlife::report::{Options, Report};

use super::TINY;
use crate::support::Scratch;

fn runs_of(scratch: &Scratch, folder: &str) -> Vec<String> {
    scratch.ok(&format!("analyze {folder} --measure area --at 0 --out rows.csv"));
    scratch.csv_column("rows.csv", "run").iter().map(|run| run.replace('\\', "/")).collect()
}

#[test]
fn runs_are_found_at_any_depth_and_only_once() {
    let scratch = Scratch::new();
    let runs = ["deep/a/b/c/d/e/r5", "deep/a/b/c/r4", "deep/a/b/r3", "deep/a/r2", "deep/r1"];
    for (seed, run) in runs.iter().enumerate() {
        scratch.evolve_tiny(run, &format!("--rng-seed {seed} --borders"));
    }
    #[cfg(unix)]
    for (target, link) in [("r1", "deep/latest"), ("../../..", "deep/a/b/up"), ("..", "deep/a/loop")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    scratch.evolve_tiny("neighbour", "--generations 0");
    assert_eq!(runs_of(&scratch, "deep"), runs);
    assert_eq!(scratch.ok("report deep --out -").matches("<title>The best genome of").count(), 5);
    let fusions = |paths: &str| {
        let found = scratch.json(&format!("families {paths}"));
        found["families"].as_array().unwrap().len() as u64 + found["childless_fusions"].as_u64().unwrap()
    };
    assert!(fusions(runs[0]) > 0);
    assert_eq!([fusions("deep"), fusions("deep deep/a")], [runs.map(fusions).iter().sum::<u64>(); 2]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../neighbour", scratch.path("deep/linked")).unwrap();
        assert_eq!(runs_of(&scratch, "deep")[4..], ["deep/linked", "deep/r1"]);
    }
}

#[test]
fn an_experiment_misses_its_runs_from_within_a_folder_too() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 2"));
    scratch.ok("experiment study.toml --out all/spring/study");
    assert_eq!(runs_of(&scratch, "all").len(), 2);
    fs::remove_dir_all(scratch.path("all/spring/study/default/1")).unwrap();
    assert!(scratch.stderr(1, "analyze all").contains("1 had results, which are gone"));
}

#[test]
fn a_grown_experiment_has_the_figures_of_a_fresh_one() {
    let scratch = Scratch::new();
    let design = |values| scratch.write("study.toml", format!("{TINY}replicates = 1\n[grid]\nlayer = {values}"));
    let figures = |folder: &str| {
        let paths = fs::read_dir(scratch.path(folder).join("figures")).unwrap().map(|entry| entry.unwrap().path());
        BTreeMap::from_iter(paths.map(|path| (path.file_name().unwrap().to_owned(), fs::read(&path).unwrap())))
    };
    design("[4]");
    scratch.ok("experiment study.toml --out grown --rng-seed 1");
    let first = figures("grown");
    let kept = scratch.read("grown/figures/activity.svg");
    let own = [("kept.svg", &*kept), ("area.csv", "run,generation,measure,value\n"), ("notes.txt", "mine")];
    design("[1, 4]");
    scratch.ok("experiment study.toml --out fresh --rng-seed 1");
    for folder in ["grown", "fresh"] {
        own.iter().for_each(|(name, text)| scratch.write(&format!("{folder}/figures/{name}"), text));
    }
    scratch.ok("experiment study.toml --out grown");
    assert!(first.keys().any(|name| !figures("fresh").contains_key(name)));
    assert!(figures("grown") == figures("fresh"), "{:?}", figures("grown").keys());
}

#[test]
fn no_output_of_a_study_replaces_a_run_or_an_input() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 1"));
    scratch.ok("experiment study.toml --out study");
    scratch.evolve_tiny("run", "--rng-seed 1");
    scratch.write("patterns/r.csv", "0,1,1\n1,1,0\n0,1,0\n");
    let files = ["run/generations.csv", "run/births.csv", "patterns/r.csv", "study/measures.csv", "study/report.html"];
    let before = files.map(|file| scratch.read(file));
    for (arguments, cause) in [
        ("report run --figures run --measure generations", "run's own files"),
        ("report run --figures run --measure generations --out -", "run's own files"),
        ("report run --figures study/figures", "experiment's own files"),
        ("report run --out study/report.html", "experiment's own files"),
        ("report study --out study/measures.csv", "would hold HTML"),
        ("analyze study --out study/measures.csv", "experiment's own files"),
        ("analyze run --patterns patterns --out patterns/r.csv", "also an input"),
        ("analyze run --panel patterns/r.csv --out patterns/r.csv", "also an input"),
        ("lineage run:best --out study/measures.csv", "experiment's own files"),
    ] {
        let said = scratch.stderr(2, arguments);
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert!(!scratch.path("run/analysis").exists(), "a refusal comes before the work");

    // The library guards by itself.
    let (run, mut options) = (scratch.path("run"), Options::default());
    options.measures = vec![Measure::Generations];
    let report = Report::new(&[&run], &options, &Engine::default()).unwrap();
    assert!(report.write(Some(&run.join("births.csv")), None).is_err() && report.write(None, Some(&run)).is_err());
    assert!(files.map(|file| scratch.read(file)) == before && !scratch.path("run/overview.csv").exists());
    scratch.ok("report study --figures study/figures");
}
