mod asking;
mod borders;
mod fusion_test;
mod layers;
mod life_cycle;
mod operators;
mod parameters;
mod racing;

use super::*;
use crate::Genome;
use crate::model::contest::Engine;

/// Assignments such as `layer=2 pop_size=10`.
fn overrides(assignments: &str) -> Overrides {
    let mut overrides = Overrides::default();
    assignments.split_whitespace().for_each(|assignment| overrides.assign(assignment).unwrap());
    overrides
}

/// Rows such as `O./.O`.
fn genome(rows: &str) -> Genome {
    Genome::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap()
}

fn engine() -> Engine {
    Engine::new(Some(1), None, None).unwrap()
}

/// Fails unless `count` of `trials` is within four standard errors of `probability`.
#[track_caller]
fn assert_share(count: usize, trials: usize, probability: f64) {
    let error = (probability * (1.0 - probability) / trials as f64).sqrt();
    let share = count as f64 / trials as f64;
    assert!((share - probability).abs() <= 4.0 * error, "{share} should be near {probability}");
}
