//! What earlier releases stored still opens, and a seed still gives what they gave. Every value here is theirs.

use crate::model::{copy, data};
use crate::support::Scratch;

/// The last birth follows from all that came before it.
fn last_birth(scratch: &Scratch, run: &str) -> String {
    scratch.read(&format!("{run}/births.csv")).lines().last().unwrap().to_owned()
}

fn stored_by_153fa80() -> Scratch {
    let scratch = Scratch::new();
    copy(&data("153fa80"), &scratch.path(""));
    scratch
}

#[test]
fn a_run_that_153fa80_imported_opens() {
    let scratch = stored_by_153fa80();
    assert!(scratch.ok("show imported:best").starts_with("! imported:best: 17 x 5, 23 live"));
    assert!(scratch.ok("lineage imported:best").contains("6 in this lineage: 1 flip, 2 founder, 2 fusion, 1 shrink"));
    assert_eq!(scratch.json("analyze imported --measure density --at 3")[0]["value"], 0.2857570806100218);
    assert!(scratch.stderr(2, "evolve --out imported").contains("imported:elite"));
}

#[test]
fn an_experiment_of_153fa80_goes_on_as_it_did() {
    let scratch = stored_by_153fa80();
    assert!(scratch.ok("experiment --out experiment --status").contains("1 done"));
    scratch.ok("experiment --out experiment --generations 4 --replicates 2");
    let expected = [
        "29,4,fusion,crossover,flip,22,21,28,0.4166666666666667,0.5833333333333334,0.3333333333333333,12,6,20,,$o5b3o$2o4bo$2obo4b2o$3bo3b5o$2b2o!",
        "29,4,fission,grow,,17,,28,0.6666666666666666,0.3333333333333333,,6,6,13,,3b2o$bo3bo$o3bo$2b2o$b3o$3bobo!",
    ];
    assert_eq!([1, 2].map(|run| last_birth(&scratch, &format!("experiment/default/{run}"))), expected);
}

#[test]
fn opponents_founders_and_strength_are_as_in_09d7fbc() {
    let small = "--rng-seed 2020 --pop-size 12 --elite-size 4 --generations 5 --prob-fusion 0.1 --prob-fission 0.1";
    for (genomes, birth, strength) in [
        (
            "--against acorn r-pentomino",
            "71,5,fusion,fusion,,52,70,48,0.3025,0.4925,0.45,13,5,26,6,bo3bo3b2obo$2ob2o3b4o$2ob2o$bo7b2o$obob2obo2bo!",
            0.4322916666666667,
        ),
        (
            "--from acorn rabbits champion-3",
            "71,5,fusion,fusion,,2,70,54,0.1875,0.6041666666666666,0.5,12,6,22,5,2b3o4bo$3bo$3bo2bo2bobo$3bo2b6o$3bo2bo4bo$2b3o!",
            0.375,
        ),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("evolve --out run {small} --fission published {genomes}"));
        assert_eq!(last_birth(&scratch, "run"), birth, "{genomes}");
        assert_eq!(scratch.json("analyze run --measure strength --at 5")[0]["value"], strength, "{genomes}");
    }
}
