use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};
use symlife::analysis::{Analysis, Measure, Request};

use crate::support::Scratch;

fn rows(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    scratch.json(&format!("analyze {arguments}")).as_array().unwrap().clone()
}

fn numbers(rows: &[Value], key: &str) -> Vec<f64> {
    rows.iter().map(|row| row[key].as_f64().unwrap()).collect()
}

#[test]
fn the_default_measures_are_tidy_and_follow_the_tables() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1 --generations 10");
    let all = rows(&scratch, "run --shuffles 2");
    let names: BTreeSet<_> = all.iter().map(|row| row["measure"].as_str().unwrap()).collect();
    let expected = "activity area density diversity fitness fusions past_winners progress similarity strength";
    assert_eq!(Vec::from_iter(names).join(" "), expected);
    let csv = scratch.ok("analyze run --shuffles 2");
    assert!(csv.starts_with("run,generation,measure,value,id,part\nrun,0,area,25,,\n"), "{csv}");
    assert_eq!(csv.lines().count(), all.len() + 1);

    let of = |measure: &str| Vec::from_iter(all.iter().filter(|row| row["measure"] == measure).cloned());
    let parsed = |file, name| Vec::from_iter(scratch.csv_column(file, name).iter().map(|n| n.parse::<f64>().ok()));
    for measure in ["area", "density", "diversity", "similarity"] {
        assert!(numbers(&of(measure), "value").into_iter().map(Some).eq(parsed("run/generations.csv", measure)));
    }
    let fusions = scratch.csv_column("run/births.csv", "operator").iter().filter(|name| *name == "fusion").count();
    assert_eq!(of("fusions").iter().filter(|row| row["part"] == "whole").count(), fusions);
    for row in of("fusions") {
        let column = [("left", "fitness_a"), ("right", "fitness_b"), ("whole", "fitness")];
        let column = column.iter().find(|(part, _)| row["part"] == *part).unwrap().1;
        assert_eq!(row["value"].as_f64(), parsed("run/births.csv", column)[row["id"].as_u64().unwrap() as usize]);
    }
}

#[test]
fn activity_credits_each_genome_once_a_generation() {
    let scratch = Scratch::new();
    // Founders repeat, so the elite holds clones.
    scratch.evolve_tiny("run", "--rng-seed 1 --layer 1 --set elite_size=4 --from r-pentomino glider");
    let genomes = scratch.csv_column("run/births.csv", "rle");
    let mut earned: BTreeMap<&str, BTreeMap<usize, f64>> = BTreeMap::new();
    for (row, id) in scratch.csv_column("run/elite.csv", "id").iter().enumerate() {
        let by_generation = earned.entry(&genomes[id.parse::<usize>().unwrap()]).or_default();
        by_generation.entry(row / 4).or_insert((4 - row % 4) as f64 / 4.0);
    }
    let found = rows(&scratch, "run --measure activity");
    let span = |earned: &BTreeMap<usize, f64>| earned.keys().max().unwrap() - earned.keys().min().unwrap() + 1;
    assert_eq!(found.len(), earned.values().map(span).sum::<usize>());
    for row in found {
        let [id, generation] = ["id", "generation"].map(|key| row[key].as_u64().unwrap() as usize);
        assert_eq!(row["value"], earned[genomes[id].as_str()].range(..=generation).map(|e| e.1).sum::<f64>());
    }
}

#[test]
fn measures_of_games_agree_with_exact_odds() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 2 --layer 1 --generations 2 --set elite_size=1 --set mutation_rate=0.3");
    scratch.evolve_tiny("other", "--rng-seed 3 --layer 1 --generations 2 --set elite_size=1");
    scratch.write("patterns/r.cells", ".OO\nOO.\n.O.\n");
    let odds = |blue: &str| {
        scratch.json(&format!("play run:best {blue} --exact --torus 28x14 --steps 16"))["red_score"].as_f64().unwrap()
    };
    let (first, second) = (odds("run:best@0"), odds("run:best@1"));
    // Four standard errors of a mean of 1,000 games are at most 0.064.
    for (options, expected, tolerance) in [
        ("past_winners --at 2", 2.0 * (first + second) - 2.0, 0.18),
        ("progress --every 2", first, 0.064),
        ("generations --at 0", 1.0 - first, 0.064),
        ("versus --at last --against other", odds("other:best"), 0.064),
        ("designed --patterns patterns", odds("r-pentomino"), 0.064),
    ] {
        let [value] = numbers(&rows(&scratch, &format!("run --trials 1000 --measure {options}")), "value")[..] else {
            panic!("{options} gives one row")
        };
        assert!((value - expected).abs() < tolerance, "{options}: {value}, not {expected}");
    }
}

#[test]
fn fitness_and_ash_of_known_founders() {
    let scratch = Scratch::new();
    scratch.write("block.cells", "OO\nOO\n");
    scratch.evolve_tiny("block", "--layer 1 --generations 0 --from block.cells");
    scratch.evolve_tiny("r", "--layer 1 --generations 0 --rng-seed 1 --from r-pentomino");
    let values = |arguments| numbers(&rows(&scratch, arguments), "value");
    // A full box is its own only shuffle.
    assert_eq!(values("block --measure fitness,productivity_shuffled,ash_diversity_shuffled"), [0.5, 1.0, 1.0]);
    assert!(values("r --measure fitness")[0] > 0.6);
    assert_eq!(values("r --measure productivity,ash_diversity,elite_ash_diversity"), [25.0, 7.0, 7.0]);
    let blocks = json!({ "run": "r", "generation": 0, "measure": "ash_objects", "value": 16.0, "object": "xs4_33" });
    assert!(rows(&scratch, "r --measure ash_objects").contains(&blocks));
}

#[test]
fn roles_are_those_of_the_roles_command() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1");
    let found = rows(&scratch, "run --measure roles");
    let id = &found[0]["id"];
    let expected = scratch.json(&format!("roles run:{id}"));
    for row in found.iter().filter(|row| row["id"] == *id) {
        let partner = &expected["partners"][usize::from(row["part"] == "right")];
        let value = match row["quantity"].as_str().unwrap() {
            _ if row["part"] == "whole" => expected["growth"].as_f64(),
            "growth" => partner["growth_alone"].as_f64(),
            role => partner[role].as_bool().map(f64::from),
        };
        assert_eq!(row["value"].as_f64(), value, "{row}");
    }
}

#[test]
fn designed_lists_what_it_skips() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1 --layer 1 --generations 0");
    let files = [
        ("deep/=glider.rle", "x = 900, y = 900, rule = B3/S23:T900,900\nbo$2bo$3o!", ""),
        ("thin.cells", "OOO\n", "one cell thick"),
        ("wide.rle", "x = 101, y = 101\no100$100bo!", "area of 10201"),
        ("long.rle", "x = 30, y = 2\n30o$o!", "too small"),
        ("high.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!", "rule is B36/S23"),
        ("history.rle", "x = 2, y = 2, rule = LifeHistory\n2A$2A!", "rule is LifeHistory"),
        ("notes.txt", "no pattern here", ""),
    ];
    files.iter().for_each(|(name, contents, _)| scratch.write(&format!("patterns/{name}"), contents));
    let found = rows(&scratch, "run --measure designed --patterns patterns");
    assert_eq!(Vec::from_iter(found.iter().map(|row| &row["pattern"])), ["deep/=glider.rle"]);
    scratch.ok("evolve --out run --generations 5");
    assert_eq!(
        numbers(&rows(&scratch, "run --measure designed --patterns patterns --every 2"), "generation"),
        [0.0, 2.0, 4.0]
    );
    let said = scratch.stderr(0, "analyze run --measure designed --patterns patterns");
    for (name, _, reason) in &files[1..] {
        assert!(said.lines().any(|line| line.contains(name) && line.contains(reason)), "{name}: {said}");
    }
}

#[test]
fn kept_results_are_reused_and_change_nothing() {
    let scratch = Scratch::new();
    let mut request = Request::default();
    request.measures = vec![Measure::Fitness, Measure::PastWinners];
    let games_left = || Analysis::new(&[scratch.path("run")], &request).unwrap().games_left().unwrap();
    let measured = |options: &str| rows(&scratch, &format!("run --measure fitness,past_winners {options}"));
    scratch.evolve_tiny("run", "--rng-seed 1 --generations 2");
    let last = measured("--at 2");
    assert_eq!(games_left(), 2 * (2 * 50 * 2) + 50);
    assert!(last.iter().all(|row| measured("").contains(row)));
    assert_eq!(games_left(), 0);

    scratch.ok("evolve --out run --generations 3");
    assert_eq!(games_left(), 2 * 50 * 2 + 3 * 50);
    let all = measured("--threads 2");
    assert_ne!(measured("--rng-seed 99"), all);
    assert_ne!(measured("--trials 3"), all);
    for file in fs::read_dir(scratch.path("run/analysis")).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.contains("\":"));
        fs::write(file, text.replace("\":", "\":1")).unwrap();
    }
    assert_eq!(measured("--threads 1"), all);
}

#[test]
fn an_import_says_what_it_lacks() {
    let scratch = Scratch::new();
    let logs = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/model-s/py2");
    assert!(scratch.command("import --out old").arg(logs).output().unwrap().status.success());
    let options = "old --measure fitness,fusions --shuffles 1 --trials 1";
    assert_eq!(numbers(&rows(&scratch, options), "generation"), [0.0, 1.0, 2.0, 3.0]);
    assert!(scratch.stderr(0, &format!("analyze {options}")).contains("fusions lacks values"));
}

#[test]
fn bad_requests_are_refused_by_name() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1");
    scratch.evolve_tiny("total", "--generations 0 --set scoring=total");
    scratch.evolve_tiny("dry", "--generations 0 --set rule=B37/S23");
    for (arguments, cause) in [
        ("run --against total", "total in --against under B3/S23 with total scoring"),
        ("run --against dry", "dry in --against under B37/S23"),
        ("missing", "missing is not a run"),
        ("run --measure fitnes", "choose from area"),
        ("run --at 4", "generations 0 to 3"),
        ("run --every 0", "--every is 0"),
        ("run --out nowhere/a.csv", "there is no folder nowhere"),
        ("run --out - --json", "cannot share standard output"),
        ("run --measure designed", "needs --patterns"),
        ("run --patterns nowhere", "nowhere"),
        ("run --measure versus", "needs --against"),
        ("run --against run run", "equally many"),
        ("run --measure area --panel acorn", "--panel is for the measure strength"),
        ("run --panel-torus 20x20", "the panel of strength"),
    ] {
        let said = scratch.stderr(2, &format!("analyze {arguments}"));
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}
