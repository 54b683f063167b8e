//! Runs without a cap, and what lets them be planned: a budget, a choice of measures, and the estimate.

use super::TINY;
use crate::support::Scratch;

const FREE: &str = "--pop-size 10 --prob-fusion 0.2 --time-factor 0.5 --rng-seed 1 --generations 500 --area-cap none";

fn numbers(scratch: &Scratch, file: &str, column: &str) -> Vec<u64> {
    scratch.csv_column(file, column).iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_cap_is_constant_or_absent() {
    let scratch = Scratch::new();
    let largest = |cap: &str| {
        let flags = "--pop-size 10 --generations 4 --prob-fusion 0.5 --steps 4 --scoring total --rng-seed 1";
        scratch.ok(&format!("evolve --out {cap} {flags} --area-cap {cap}"));
        let [widths, heights] = ["width", "height"].map(|side| numbers(&scratch, &format!("{cap}/births.csv"), side));
        widths.iter().zip(heights).map(|(width, height)| width * height).max().unwrap()
    };
    assert!((55..=60).contains(&largest("60")) && largest("ramp") <= 122 && largest("none") > 170);
    assert!(scratch.stderr(2, "evolve --out a --area-cap 0").contains("ramp, none or a number"));
    assert!(scratch.stderr(2, "evolve --out a --area-cap none --max-area-last 200").contains("place of the ramp"));
}

#[test]
fn a_budget_ends_a_run_with_the_generation_that_passes_it() {
    let scratch = Scratch::new();
    for (flags, name) in [("", "plain"), ("--racing --immediate-symbiosis-flag", "raced")] {
        let evolve = |out: &str, more: &str| scratch.json(&format!("evolve --out {name}-{out} {FREE} {flags} {more}"));
        let whole = evolve("whole", "--max-cell-updates 3e8 --threads 1 --backend scalar");
        let (last, spent) = (whole["generations"].as_u64().unwrap(), whole["cell_updates"].as_u64().unwrap());
        assert!((2..500).contains(&last) && spent > 300_000_000, "{whole}");
        // A budget that is met exactly is not passed.
        assert_eq!(evolve("short", &format!("--max-cell-updates {}", spent - 1))["generations"], last);
        assert_eq!(evolve("short", &format!("--max-cell-updates {spent}"))["generations"], last + 1);

        assert_eq!(evolve("parts", "--max-cell-updates 0")["generations"], 0);
        evolve("parts", "--max-cell-updates 5e7 --threads 3");
        evolve("parts", "--max-cell-updates 3e8");
        evolve("parts", "--max-cell-updates 1");
        for file in ["births.csv", "elite.csv", "generations.csv", "run.json"] {
            assert!(scratch.read(&format!("{name}-parts/{file}")) == scratch.read(&format!("{name}-whole/{file}")));
        }
    }
    assert!(scratch.stderr(0, "evolve --out plain-whole").contains("A --max-cell-updates above"));
    assert!(scratch.ok("evolve --out plain-whole").contains("--out plain-whole --max-cell-updates "));
    assert!(
        scratch.stderr(2, "evolve --out plain-whole --max-cell-updates none").contains("has a budget of 300000000")
    );
    scratch.evolve_tiny("boundless", "");
    assert!(scratch.stderr(2, "evolve --out boundless --max-cell-updates 1e9").contains("without a budget"));
}

#[test]
fn runs_that_a_budget_ends_at_different_generations_are_one_group() {
    let scratch = Scratch::new();
    let design = "pop_size = 10\nprob_fusion = 0.05\ntime_factor = 0.5\nreplicates = 4\narea_cap = 'none'\n";
    scratch
        .write("free.toml", format!("{design}max_cell_updates = 5e7\nonly_measures = ['rating', 'area']\nevery = 4"));
    scratch.ok("experiment free.toml --out parts --rng-seed 1");
    scratch.ok("experiment --out parts --max-cell-updates 3e8");
    let whole = scratch.json("experiment free.toml --out whole --rng-seed 1 --max-cell-updates 3e8");
    assert!(scratch.read("parts/measures.csv") == scratch.read("whole/measures.csv"));
    assert_eq!(whole["notes"], serde_json::json!([]));

    let ends = Vec::from_iter(whole["runs"].as_array().unwrap().iter().map(|run| run["generation"].as_u64().unwrap()));
    assert!(ends.iter().min() < ends.iter().max(), "{ends:?}");
    for row in scratch.table("whole/measures.csv") {
        let (generation, run): (u64, usize) = (row["generation"].parse().unwrap(), row["replicate"].parse().unwrap());
        assert!(["rating", "area"].contains(&&*row["measure"]) && (generation % 4 == 0 || generation == ends[run - 1]));
    }
    assert!(scratch.csv_column("whole/figures/rating.csv", "runs").iter().all(|runs| runs == "4"));
    assert_eq!(scratch.csv_column("whole/figures/overview.csv", "value")[0], "4");
}

#[test]
fn spaced_measures_still_count_every_fusion() {
    let scratch = Scratch::new();
    scratch.write("study.toml", format!("{TINY}replicates = 2"));
    scratch.ok("experiment study.toml --out all --rng-seed 1");
    scratch.ok("experiment study.toml --out some --rng-seed 1 --every 2");
    assert_eq!(scratch.read("all/figures/table-5-fusions.csv"), scratch.read("some/figures/table-5-fusions.csv"));
    assert_eq!(scratch.csv_column("some/figures/figure-7-area.csv", "generation"), ["0", "2", "3"]);
    scratch.ok("experiment study.toml --out late --rng-seed 1 --generations 23 --every 12 --only-measures progress");
    assert_eq!(scratch.csv_column("late/measures.csv", "generation"), ["20", "20"]);
    assert!(!scratch.read("late/report.html").contains("Did the runs get stronger?"));
    assert!(scratch.stderr(2, "experiment study.toml --out none --every 0").contains("--every is 0"));
}

#[test]
fn an_estimate_writes_nothing_and_learns_from_the_runs_that_are_done() {
    let scratch = Scratch::new();
    let seconds = |arguments: &str| {
        let found = scratch.json(&format!("experiment --estimate {arguments}"));
        let [low, seconds, high] = ["low", "seconds", "high"].map(|key| found[key].as_f64().unwrap());
        assert!(low <= seconds && seconds <= high, "{found}");
        seconds
    };
    let paper = seconds("paper --out nowhere");
    assert!(
        seconds("paper --set area_cap=none") > 2.0 * paper && seconds("paper --max-cell-updates 1e12") < paper / 5.0
    );
    assert!(seconds("boards --only-measures area") < seconds("boards"));
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);

    scratch.write("study.toml", format!("{TINY}replicates = 2"));
    scratch.ok("experiment study.toml --out done");
    assert!(seconds("--out done") == 0.0 && seconds("--out done --replicates 3") > 0.0);
    assert!(scratch.stderr(2, "experiment paper").contains("--out"));
    assert!(scratch.stderr(2, "experiment paper --estimate --max-running 2").contains("--max-running"));
}

#[test]
fn boards_shares_the_runs_of_paper() {
    let scratch = Scratch::new();
    let small = "--out study --replicates 1 --generations 0 --set pop_size=2 --only-measures area --rng-seed 1";
    let paper = scratch.json(&format!("experiment paper {small}"));
    let boards = scratch.json(&format!("experiment boards {small}"));
    assert_eq!((boards["runs"].as_array().unwrap().len(), &boards["runs"][2]), (13, &paper["runs"][3]));
    // The runs from large founders are no part of the grid of layers and boards, and racing is no factor.
    let mut contrasts = scratch.csv_column("study/figures/outcome-contrasts-3.csv", "row");
    contrasts.dedup();
    assert_eq!(contrasts.len(), 9);
    assert_eq!(contrasts[4], "layer = 4 less 1, at torus and steps = 72x36, 648");
}

#[test]
fn a_grid_is_found_beside_a_control_a_twin_and_a_parameter_that_follows_another() {
    let scratch = Scratch::new();
    let cell = |name: &str, size: u32, density: f64| {
        format!("{name} = {{ pop_size = {size}, seed_density = {density}, racing = {} }}\n", name == "twin")
    };
    let grid = [(4, 0.3), (4, 0.5), (50, 0.3), (50, 0.5), (52, 0.3), (52, 0.5)].into_iter().zip('a'..);
    let grid = String::from_iter(grid.map(|((size, density), name)| cell(&name.to_string(), size, density)));
    let top = "replicates = 2\nnum_generations = 0\nsteps = 1\nonly_measures = ['density']\n[configurations]\n";
    scratch.write("study.toml", format!("{top}{grid}{}{}", cell("control", 7, 0.9), cell("twin", 4, 0.3)));
    scratch.ok("experiment study.toml --out study --rng-seed 1");
    let tests = scratch.table("study/figures/outcome-interactions.csv");
    let test = tests.iter().find(|cell| cell["column"] == "df between").unwrap();
    assert_eq!((&*test["row"], &*test["value"]), ("Welch–James: pop_size × seed_density", "2"));
}
