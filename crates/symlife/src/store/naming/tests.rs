use std::fs;

use symlife_engine::plane::{Colouring, Plane};

use super::*;
use crate::Rule;
use crate::formats::pattern::SourceRule;
use crate::model::evolution::Overrides;
use crate::store::run::Writer;

fn names() -> Names {
    Names::on(&Engine::default())
}

fn after(name: &str, steps: u64) -> Pattern {
    let mut plane = Plane::new(Rule::LIFE, Colouring::One, names().pattern(&name.into()).unwrap().cells()).unwrap();
    plane.advance(steps, &|| false).unwrap();
    Pattern::from_cells(plane.cells())
}

#[test]
fn each_built_in_has_its_own_name() {
    for entry in built_ins() {
        assert_eq!(built_in(&entry.name.to_uppercase()), Some(entry.genome), "{}", entry.name);
    }
}

#[test]
fn the_built_ins_behave_as_they_are_known_to() {
    for (names, period) in [
        (&["block", "beehive", "loaf", "boat", "tub", "eater"][..], 1),
        (&["blinker", "toad", "beacon"], 2),
        (&["pulsar"], 3),
        (&["glider", "lwss", "mwss", "hwss"], 4),
        (&["pentadecathlon"], 15),
    ] {
        for name in names {
            let returns = |&steps: &u64| after(name, steps).to_genome().ok() == built_in(name);
            assert_eq!((1..=period).find(returns), Some(period), "{name}");
        }
    }
    for (name, steps, population) in [
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("rabbits", 17_331, 1744),
        ("diehard", 129, 2),
        ("diehard", 130, 0),
        ("b-heptomino", 148, 28),
        ("pi-heptomino", 173, 55),
        ("herschel", 128, 24),
        ("thunderbird", 243, 46),
        ("gosper-glider-gun", 300, 36 + 10 * 5),
    ] {
        assert_eq!(after(name, steps).population(), population, "{name}");
    }
}

#[test]
fn the_champions_keep_their_dead_margins() {
    for (layer, expected) in (1..).zip([(5, 5, 9), (16, 6, 23), (5, 6, 10), (26, 5, 31)]) {
        let champion = names().genome(&format!("champion-{layer}").into()).unwrap().genome;
        assert_eq!((champion.width(), champion.height(), champion.population()), expected, "layer {layer}");
    }
}

#[test]
fn a_champion_is_played_off_on_the_callers_engine() {
    let (folder, mut overrides) = (tempfile::tempdir().unwrap(), Overrides::default());
    ["pop_size=4", "num_generations=0", "steps=5"].iter().for_each(|assignment| overrides.assign(assignment).unwrap());
    (overrides.against, overrides.rng_seed) = (Vec::from_iter(built_in("glider")), Some(1));
    Writer::open(folder.path(), &overrides).unwrap().finish(&mut Engine::default()).unwrap();
    let engine = Engine::new(Some(1), None, None).unwrap();
    let monitor = engine.monitor().clone();
    Names::on(&engine).genome(&format!("{}:champion", folder.path().display()).into()).unwrap();
    assert!(monitor.games() > 0);
}

#[test]
fn a_walk_is_sorted_and_gives_each_file_s_pattern_or_reason() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    let history = "x = 1, y = 1, rule = LifeHistory\nA!";
    for (name, text) in [("c.txt", "notes"), ("b/deep.rle", history), ("a.rle", "3o!"), (".hidden", "3o!")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let found: Vec<Found> = walk(folder.path()).unwrap().collect();
    assert_eq!(found.iter().map(|found| &found.name).collect::<Vec<_>>(), ["a.rle", "b/deep.rle", "c.txt"]);
    assert_eq!(found[1].pattern.as_ref().unwrap().rule(), Some(&SourceRule::History(Rule::LIFE)));
    assert!(found[2].pattern.as_ref().unwrap_err().starts_with("line 1: \"notes\" is not a pattern"));
    assert!(walk(folder.path().join("a.rle")).is_err());

    let (all, deep) = (Given::from(folder.path()), Given::from(folder.path().join("b")));
    assert_eq!(Vec::from_iter(names().each(&all).unwrap().iter().map(Result::is_ok)), [true, true, false]);
    assert!(names().genomes(&[all]).unwrap_err().to_string().contains("c.txt: line 1"));
    assert_eq!(names().genomes(std::slice::from_ref(&deep)).unwrap().len(), 1);
    assert!(names().genome(&deep).unwrap_err().to_string().contains("is a folder"));
}
