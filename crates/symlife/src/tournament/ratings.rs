//! Bradley–Terry ratings, by Newman's iteration (*Efficient Computation of Rankings from Pairwise
//! Comparisons*, 2023).

use crate::Result;
use crate::contest::Monitor;

const TOLERANCE: f64 = 1e-11;
/// A fit takes some dozens of sweeps. Only a long ladder without upsets needs thousands.
const MOST_SWEEPS: usize = 20_000;

/// Each player's rating on Elo's scale, where 400 points are odds of 10 to 1. Their mean is 0.
///
/// `score(a, b)` is the mean points of a in `trials` games against b.
pub(super) fn ratings(
    players: usize,
    trials: u64,
    score: impl Fn(usize, usize) -> f64,
    monitor: &Monitor,
) -> Result<Vec<f64>> {
    // The likeliest ratings of the unbeaten are infinite. One tie more for each player keeps them finite.
    let tie = if has_unbeaten_group(players, &score) { 0.5 / (trials as f64 * (players - 1) as f64) } else { 0.0 };
    let mut odds = vec![1.0; players];
    for _ in 0..MOST_SWEEPS {
        monitor.check()?;
        let mut change = 0f64;
        for a in 0..players {
            let (mut won, mut lost) = (0.0, 0.0);
            for b in (0..players).filter(|&b| b != a) {
                let (points, share) = (score(a, b), 1.0 / (odds[a] + odds[b]));
                won += (points + tie) * odds[b] * share;
                lost += (1.0 - points + tie) * share;
            }
            let next = (won / lost).clamp(1e-150, 1e150);
            change = change.max((next / odds[a] - 1.0).abs());
            odds[a] = next;
        }
        if change < TOLERANCE {
            break;
        }
    }
    let ratings = Vec::from_iter(odds.into_iter().map(|odds| 400.0 * libm::log10(odds)));
    let mean = ratings.iter().sum::<f64>() / players as f64;
    // Rounding gives equal scores equal ratings, and adding 0 drops the sign of a zero.
    Ok(ratings.into_iter().map(|rating| ((rating - mean) * 1e3).round() / 1e3 + 0.0).collect())
}

/// Whether some players took every point from all the rest. If so, they have the highest totals.
fn has_unbeaten_group(players: usize, score: impl Fn(usize, usize) -> f64) -> bool {
    let totals = Vec::from_iter((0..players).map(|a| (0..players).map(|b| score(a, b)).sum::<f64>()));
    let mut order = Vec::from_iter(0..players);
    order.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    let mut lowest_to_score = 0;
    (0..players - 1).any(|rank| {
        let lowest = (rank..players).rfind(|&other| score(order[rank], order[other]) < 1.0);
        lowest_to_score = lowest_to_score.max(lowest.unwrap_or(rank));
        lowest_to_score == rank
    })
}
