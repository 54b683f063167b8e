//! Strength, and the measures of progress and cycles.

use serde_json::{Value, json};

use crate::support::Scratch;

fn rows(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    scratch.json(&format!("analyze {arguments}")).as_array().unwrap().clone()
}

fn column(scratch: &Scratch, arguments: &str, key: &str) -> Vec<f64> {
    rows(scratch, arguments).iter().map(|row| row[key].as_f64().unwrap()).collect()
}

fn write_r_pentominoes(scratch: &Scratch) {
    // The last is turned, and in a corner.
    for (side, body) in [(3, "b2o$2o$bo!"), (5, "$2b2o$b2o$2bo!"), (8, "bo$3o$o!")] {
        scratch.write(&format!("{side}.rle"), format!("#C symlife-genome\nx = {side}, y = {side}\n{body}"));
    }
}

#[test]
fn dead_margin_buys_external_fitness_and_no_strength() {
    let scratch = Scratch::new();
    write_r_pentominoes(&scratch);
    let [small, medium, large] = [3, 5, 8].map(|side| {
        let flags =
            format!("--out {side} --from {side}.rle --rng-seed {side} --generations 0 --pop-size 4 --elite-size 2");
        let closing = scratch.json(&format!("evolve {flags}"))["champion"]["strength"].as_f64().unwrap();
        (closing, column(&scratch, &format!("{side} --measure strength,fitness"), "value"))
    });
    assert!(small.0 == medium.0 && small.0 == large.0 && (0.2..0.7).contains(&small.0));
    assert!(small.1[0] == medium.1[0] && small.1[0] == large.1[0]);
    assert!(small.1[1] < 0.7 && large.1[1] > 0.9);
    assert!(scratch.ok("evolve --out 8").contains(&format!("has a strength of {:.3}, give", small.0)));
}

#[test]
fn strength_agrees_with_exact_odds_against_any_panel() {
    let scratch = Scratch::new();
    write_r_pentominoes(&scratch);
    scratch.evolve_tiny("run", "--generations 0 --from 8.rle");
    scratch.evolve_tiny("counter", "--generations 0 --from 8.rle --against glider block");
    let odds =
        |blue| scratch.json(&format!("play 3.rle {blue} --exact --torus 28x14 --steps 16"))["red_score"].as_f64();
    let expected = (odds("glider").unwrap() + odds("block").unwrap()) / 2.0;
    for arguments in ["run --panel glider block --panel-torus 28x14 --panel-steps 16", "counter"] {
        let found = column(&scratch, &format!("{arguments} --measure strength --trials 1000"), "value");
        // Four standard errors of a mean of 4,000 games are at most 0.032.
        assert!((found[0] - expected).abs() < 0.032, "{arguments}: {found:?}, not {expected}");
    }
}

#[test]
fn distinct_ignores_turning_and_margin() {
    let scratch = Scratch::new();
    write_r_pentominoes(&scratch);
    scratch.evolve_tiny("run", "--generations 0 --elite-size 6 --from 3.rle 5.rle 8.rle glider");
    assert_eq!(column(&scratch, "run --measure distinct", "value"), [2.0]);
}

#[test]
fn the_matrix_is_the_games_of_past_winners_and_no_generation_beats_its_equilibrium() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--rng-seed 1 --generations 12");
    let (mut scores, ciao) = ([[0.5; 13]; 13], rows(&scratch, "run --measure ciao"));
    assert_eq!(ciao.len(), 13 * 12 / 2);
    for row in ciao {
        let [later, earlier] = ["generation", "opponent_generation"].map(|key| row[key].as_u64().unwrap() as usize);
        scores[later][earlier] = row["value"].as_f64().unwrap();
        scores[earlier][later] = 1.0 - scores[later][earlier];
    }
    let [leads, weights] =
        ["past_winners", "nash"].map(|name| column(&scratch, &format!("run --measure {name}"), "value"));
    assert!((weights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    for (generation, row) in scores.iter().enumerate() {
        assert!((row[..generation].iter().map(|p| 2.0 * p - 1.0).sum::<f64>() - leads[generation]).abs() < 1e-9);
        assert!(row.iter().zip(&weights).map(|(score, weight)| score * weight).sum::<f64>() < 0.5 + 1e-5);
    }
    // Only with whole games do enough generations differ by more than chance.
    scratch.ok("evolve --out whole --layer 1 --pop-size 20 --generations 12 --rng-seed 1");
    assert_eq!(column(&scratch, "whole --measure intransitivity --trials 400", "generation"), [12.0]);
    assert_eq!(column(&scratch, "run --measure ciao --every 6", "opponent_generation"), [0.0, 0.0, 6.0]);
    assert_eq!(column(&scratch, "run --measure strength", "generation"), [0.0, 5.0, 10.0, 12.0]);
    let progress = column(&scratch, "run --measure progress_low,progress,progress_high", "value");
    assert!(progress.len() == 3 && progress.is_sorted() && progress[0] < progress[2]);
}

#[test]
fn an_experiments_rows_say_what_varies() {
    let scratch = Scratch::new();
    scratch.write(
        "grid.toml",
        format!("{}replicates = 2\n[grid]\nlayer = [1, 2]\nmutation_rate = [0.1, 0.5]", super::TINY),
    );
    scratch.ok("experiment grid.toml --out grid --generations 1 --rng-seed 1");
    let last = rows(&scratch, "grid --measure area --at 0").pop().unwrap();
    assert_eq!([&last["replicate"], &last["layer"], &last["mutation_rate"]], [&json!(2), &json!(2), &json!(0.5)]);
    assert!(last["run"].as_str().unwrap().contains(last["configuration"].as_str().unwrap()));
    assert!(
        scratch
            .read("grid/measures.csv")
            .lines()
            .next()
            .unwrap()
            .ends_with(",configuration,replicate,layer,mutation_rate")
    );

    let cells = scratch.table("grid/figures/outcome-by-layer-and-mutation_rate.csv");
    let strengths = column(&scratch, "grid --measure strength --at last", "value");
    for (cell, runs) in cells.iter().zip(strengths.chunks(2)) {
        assert!((cell["mean"].parse::<f64>().unwrap() - (runs[0] + runs[1]) / 2.0).abs() < 1e-12);
    }
    assert_eq!(cells.len(), 4);
}

#[test]
fn part_of_an_elite_does_not_stand_for_the_whole() {
    let scratch = Scratch::new();
    scratch.evolve_tiny("run", "--generations 0 --elite-size 6 --from acorn block");
    let options = "run --measure strength --panel block --panel-steps 8 --panel-torus";
    assert_eq!(rows(&scratch, &format!("{options} 18x8")).len(), 1);
    assert!(rows(&scratch, &format!("{options} 12x8")).is_empty());
    assert!(scratch.stderr(0, &format!("analyze {options} 12x8")).contains("cannot hold every genome"));
}
