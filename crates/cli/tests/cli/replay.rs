//! `play --as-played`.

use crate::support::{Row, Scratch};

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_contests_of_every_child_add_up_to_its_fitness() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out run --pop-size 5 --generations 3 --prob-fusion 0.2 --num-trials 3 --rng-seed 2");
    let mut living = Vec::from_iter((0..5).map(|id| id.to_string()));
    for child in &scratch.table("run/births.csv")[5..] {
        living.retain(|id| *id != child["replaced"]);
        let play = |other| scratch.json(&format!("play run:{} run:{other} --as-played", child["id"]));
        let points: f64 = living.iter().map(|other| play(other)["red_score"].as_f64().unwrap()).sum();
        assert!(((points + 0.5) / 5.0 - number(child, "fitness")).abs() < 1e-12, "{child:?}");
        living.push(child["id"].clone());
    }
}

#[test]
fn a_counter_replays_against_its_opponents_in_either_order() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out run --pop-size 4 --generations 1 --against acorn glider --num-trials 9 --rng-seed 2");
    let score = |pair: &str| scratch.json(&format!("play {pair} --as-played"))["red_score"].as_f64().unwrap();
    let fitness = number(&scratch.table("run/births.csv")[6], "fitness");
    assert!(((score("run:6 acorn") + score("glider run:6")) / 2.0 - fitness).abs() < 1e-12);
    assert!(scratch.stderr(2, "play run:6 run:5 --as-played").contains("only its fixed opponents"));
}

#[test]
fn each_trial_shows_the_game_that_was_counted() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out run --pop-size 4 --generations 0 --num-trials 7 --rng-seed 2");
    let shown =
        Vec::from_iter((0..7).map(|trial| scratch.json(&format!("play run:3 run:1 --as-played --trial {trial}"))));
    let won_by = |colour: &str| shown.iter().filter(|contest| contest["game"]["winner"] == colour).count();
    assert_eq!((&shown[0]["red_wins"], &shown[0]["blue_wins"]), (&won_by("red").into(), &won_by("blue").into()));
    scratch.ok("play run:3 run:1 --as-played --html duel.html");
    assert!(scratch.read("duel.html").contains("run:3"));
}

#[test]
fn games_that_were_never_played_are_refused() {
    let scratch = Scratch::new();
    scratch.ok("evolve --out run --pop-size 4 --generations 1 --rng-seed 2");
    scratch.ok("evolve --out other --pop-size 4 --generations 0 --rng-seed 2");
    let replaced = &scratch.table("run/births.csv")[4]["replaced"];
    for (arguments, cause) in [
        (&*format!("run:7 run:{replaced}"), "gave up its slot to 4"),
        ("run:2 run:2", "itself"),
        ("run:2 other:1", "not of one run"),
        ("acorn glider", "name an individual"),
        ("run:2 run:1 --trials 5", "--trials"),
        ("run:2 run:1 --rule B37/S23", "--rule"),
        ("run:2 run:1 --trial 2", "--trial"),
    ] {
        let message = scratch.stderr(2, &format!("play {arguments} --as-played"));
        assert!(message.contains(cause), "{message}");
    }
}
