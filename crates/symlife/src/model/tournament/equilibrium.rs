//! The maximum-entropy equilibrium of a round robin (Balduzzi and others, *Re-evaluating Evaluation*, 2018).
//!
//! An equilibrium is a mixture of players that no player beats. With A the matrix of leads, the
//! mixture p = softmax(A·p / τ) is unique at each temperature τ, and as τ falls to 0 it tends to the
//! equilibrium of greatest entropy. Newton's method follows it down. A general solver would use the
//! system's `exp` and `log`, whose last digits differ between machines.

use std::cmp::Ordering;

use crate::Result;
use crate::model::contest::Monitor;

/// The most players that are solved for together, since the work grows with their cube.
pub(crate) const MAX_CONTENDERS: usize = 512;
/// Any colder, and rounding would outweigh the entropy.
const COLDEST: f64 = 1e-9;
/// A weight or a lead below this counts as none.
const NEGLIGIBLE: f64 = 1e-6;

/// Each player's weight, unless more than [`MAX_CONTENDERS`] contend for one. `score(a, b)` is the
/// mean points of a against b. Players with the same results share one weight equally.
pub(crate) fn equilibrium(
    players: usize,
    score: impl Fn(usize, usize) -> f64,
    monitor: &Monitor,
) -> Result<Option<Vec<f64>>> {
    let lead = |a: usize, b: usize| score(a, b) - score(b, a);
    let by_results = |&a: &usize, &b: &usize| {
        (0..players)
            .map(|other| lead(a, other).total_cmp(&lead(b, other)))
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    };
    let mut order = Vec::from_iter(0..players);
    order.sort_by(by_results);
    let mut kinds = Vec::from_iter(order.chunk_by(|a, b| by_results(a, b).is_eq()));
    kinds.sort_by_key(|copies| copies[0]);

    // Most players get no weight. An equilibrium of a few is that of all, if it beats all the others.
    let (mut contenders, mut mixture) = (0, vec![1.0 / kinds.len() as f64; kinds.len()]);
    loop {
        let against_mixture =
            |a: usize| kinds.iter().zip(&mixture).map(|(b, weight)| weight * lead(a, b[0])).sum::<f64>();
        let mut others = Vec::from_iter(kinds[contenders..].iter().map(|&copies| (against_mixture(copies[0]), copies)));
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        if others.first().is_none_or(|best| best.0 < -NEGLIGIBLE) {
            break;
        }
        kinds.splice(contenders.., others.into_iter().map(|(_, copies)| copies));
        contenders = (2 * contenders).max(8).min(kinds.len());
        if contenders > MAX_CONTENDERS {
            return Ok(None);
        }
        let row = |a: &&[usize]| kinds[..contenders].iter().map(|b| lead(a[0], b[0])).collect();
        let Some(found) = cool(&Vec::from_iter(kinds[..contenders].iter().map(row)), monitor)? else { return Ok(None) };
        mixture = found;
    }

    mixture.iter_mut().filter(|weight| **weight < NEGLIGIBLE).for_each(|weight| *weight = 0.0);
    let (total, mut weights) = (mixture.iter().sum::<f64>(), vec![0.0; players]);
    for (copies, weight) in kinds.iter().zip(mixture) {
        copies.iter().for_each(|&player| weights[player] = weight / total / copies.len() as f64);
    }
    Ok(Some(weights))
}

/// The mixture at the coldest temperature. Each step down is as long as Newton's method can follow.
fn cool(leads: &[Vec<f64>], monitor: &Monitor) -> Result<Option<Vec<f64>>> {
    let (mut logits, mut temperature, mut ratio) = (vec![0.0; leads.len()], 1.0, 4f64);
    while temperature > COLDEST {
        monitor.check()?;
        let (mut trial, colder) = (logits.clone(), (temperature / ratio).max(COLDEST));
        if (0..8).any(|_| newton_step(leads, &mut trial, colder) < 1e-3 * colder) {
            (logits, temperature, ratio) = (trial, colder, (ratio * ratio).min(32.0));
        } else if ratio > 1.0001 {
            ratio = ratio.sqrt();
        } else {
            return Ok(None);
        }
    }
    Ok(Some(softmax(&logits)))
}

fn softmax(logits: &[f64]) -> Vec<f64> {
    let top = logits.iter().copied().fold(f64::MIN, f64::max);
    // Smaller powers would change no sum, and subnormal numbers are slow.
    let powers =
        Vec::from_iter(logits.iter().map(|logit| if logit - top < -70.0 { 0.0 } else { libm::exp(logit - top) }));
    let total: f64 = powers.iter().sum();
    powers.into_iter().map(|power| power / total).collect()
}

/// Moves `logits` towards τ·logits = A·softmax(logits), and returns how far the two sides were apart.
fn newton_step(leads: &[Vec<f64>], logits: &mut [f64], temperature: f64) -> f64 {
    let (mixture, mut squares) = (softmax(logits), 0.0);
    let equation = |(a, leads): (usize, &Vec<f64>)| {
        let payoff: f64 = leads.iter().zip(&mixture).map(|(lead, weight)| lead * weight).sum();
        let mut row = Vec::from_iter(leads.iter().zip(&mixture).map(|(lead, weight)| weight * (payoff - lead)));
        let miss = payoff - temperature * logits[a];
        squares += miss * miss;
        row[a] += temperature;
        row.push(miss);
        row
    };
    let steps = solve(leads.iter().enumerate().map(equation).collect());
    logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += step);
    squares.sqrt()
}

/// Gaussian elimination. Each row ends with its right-hand side.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let size = rows.len();
    for column in 0..size {
        let largest = (column..size).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()));
        rows.swap(column, largest.unwrap_or(column));
        let (above, below) = rows.split_at_mut(column + 1);
        let pivot = &above[column][column..];
        for row in below.iter_mut().filter(|row| row[column] != 0.0) {
            let factor = row[column] / pivot[0];
            row[column..].iter_mut().zip(pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
    }
    let mut solution = vec![0.0; size];
    for (index, row) in rows.iter().enumerate().rev() {
        let known: f64 = (index + 1..size).map(|column| row[column] * solution[column]).sum();
        solution[index] = (row[size] - known) / row[index];
    }
    solution
}
