//! Bradley–Terry ratings.
//!
//! In a round robin they depend on the players' totals alone, and are in their order. So players with one total form a
//! level, and the unknowns are the gaps between levels. The fit is reached when, at each gap, the points that those
//! below are expected to take from those above are the points that they took.
//!
//! Two of Newton's steps alternate. Moving each level by itself settles it among its neighbours, but would need
//! thousands of rounds to stretch a long ladder. Scaling each gap by itself does that in a few.

use std::f64::consts::LN_10;

use crate::Result;
use crate::model::contest::Monitor;

/// In natural logarithms of the odds, as gaps are.
const TOLERANCE: f64 = 1e-8;
/// A fit takes some dozens.
const MOST_ROUNDS: usize = 1000;
/// Odds that are this much longer than those across a level's own gap change no sum.
const NEGLIGIBLE: f64 = 1e-14;

/// Each player's rating on Elo's scale, where 400 points are odds of 10 to 1. Their mean is 0.
///
/// `half_points` has each one's total, doubled, from `trials` games against each other.
pub(crate) fn ratings(half_points: &[u64], trials: u64, monitor: &Monitor) -> Result<Vec<f64>> {
    let mut totals = half_points.to_vec();
    totals.sort_unstable();
    let levels = Vec::from_iter(totals.chunk_by(PartialEq::eq));
    let mut ladder = Ladder::new(&levels, trials);
    for _ in 0..MOST_ROUNDS {
        monitor.check()?;
        let before = ladder.heights();
        ladder.scale_gaps();
        let scaled = ladder.heights();
        ladder.move_levels();
        let is_still = |after: &[f64]| before.iter().zip(after).all(|(a, b)| (a - b).abs() < TOLERANCE);
        if is_still(&scaled) && is_still(&ladder.heights()) {
            break;
        }
    }
    let heights = ladder.heights();
    let mean = heights.iter().zip(&ladder.sizes).map(|(height, size)| height * size).sum::<f64>() / totals.len() as f64;
    let elo = |total: &u64| (heights[levels.partition_point(|level| level[0] < *total)] - mean) * 400.0 / LN_10;
    // Adding 0 drops the sign of a zero.
    Ok(half_points.iter().map(|total| (elo(total) * 1e3).round() / 1e3 + 0.0).collect())
}

/// The levels from the lowest up. Gap k lies above level k.
struct Ladder {
    /// The players of each level.
    sizes: Vec<f64>,
    gaps: Vec<f64>,
    /// For each gap, the mean points that those below it took from those above, summed over the pairs.
    upsets: Vec<f64>,
}

/// What the gaps predict.
struct Forecast {
    upsets: Vec<f64>,
    /// For each gap, how fast its upsets fall as all gaps grow in proportion.
    stiffness: Vec<f64>,
    /// For each level, how fast its points rise with its height.
    variance: Vec<f64>,
}

impl Ladder {
    fn new(levels: &[&[u64]], trials: u64) -> Ladder {
        let sizes = Vec::from_iter(levels.iter().map(|level| level.len() as f64));
        let (players, games) = (sizes.iter().sum::<f64>(), trials as f64);
        let (mut below, mut total, mut cuts) = (0, 0, Vec::new());
        for level in &levels[..levels.len() - 1] {
            (below, total) = (below + level.len() as u64, total + level.iter().sum::<u64>());
            let (taken, pairs) = (total - trials * below * (below - 1), below as f64 * (players - below as f64));
            cuts.push((taken as f64 / (2.0 * games), pairs));
        }
        // The likeliest ratings of the unbeaten are infinite. One tie more for each player keeps them finite.
        let tie = if cuts.iter().any(|cut| cut.0 == 0.0) { 0.5 / (games * (players - 1.0)) } else { 0.0 };
        let upsets = cuts.iter().map(|(taken, pairs)| (taken + tie * pairs) / (1.0 + 2.0 * tie)).collect();
        let logit = |total: f64| libm::log((total + 1.0) / (2.0 * games * (players - 1.0) - total + 1.0));
        let gaps = levels.windows(2).map(|pair| logit(pair[1][0] as f64) - logit(pair[0][0] as f64)).collect();
        Ladder { sizes, gaps, upsets }
    }

    fn heights(&self) -> Vec<f64> {
        let mut heights = vec![0.0];
        self.gaps.iter().enumerate().for_each(|(level, gap)| heights.push(heights[level] + gap));
        heights
    }

    fn forecast(&self) -> Forecast {
        let (count, heights) = (self.gaps.len(), self.heights());
        let (mut upsets, mut stiffness, mut variance) = (vec![0.0; count], vec![0.0; count], vec![0.0; count + 1]);
        let factors = Vec::from_iter(self.gaps.iter().map(|gap| libm::exp(-gap)));
        let mut odds = Vec::new();
        for low in 0..count {
            let products = factors[low..].iter().scan(1.0, |product, factor| {
                *product *= factor;
                Some(*product)
            });
            odds.clear();
            odds.extend(products.take_while(|&odds| odds > NEGLIGIBLE * factors[low]));
            // From the farthest level down, so that each sum is of the pairs that span a gap.
            let (mut spanning, mut stiff, mut own) = (0.0, 0.0, 0.0);
            for (gap, odds) in (low..low + odds.len()).zip(&odds).rev() {
                let favoured = 1.0 / (1.0 + odds);
                let points = self.sizes[low] * self.sizes[gap + 1] * odds * favoured;
                let slope = points * favoured;
                (spanning, own) = (spanning + points, own + slope);
                stiff += slope * (heights[gap + 1] - heights[low]);
                upsets[gap] += spanning;
                stiffness[gap] += stiff;
                variance[gap + 1] += slope;
            }
            variance[low] += own;
        }
        Forecast { upsets, stiffness, variance }
    }

    fn scale_gaps(&mut self) {
        let Forecast { upsets, stiffness, .. } = self.forecast();
        for (index, gap) in self.gaps.iter_mut().enumerate().filter(|&(index, _)| stiffness[index] > 0.0) {
            // Upsets fall about exponentially, so the step is taken on their logarithm.
            let growth = libm::log(upsets[index] / self.upsets[index]) * upsets[index] / stiffness[index];
            *gap *= 1.0 + growth.clamp(-0.5, 1.0);
        }
    }

    fn move_levels(&mut self) {
        let Forecast { upsets, variance, .. } = self.forecast();
        let excess = |gap: usize| upsets.get(gap).map_or(0.0, |expected| expected - self.upsets[gap]);
        // All move at once, and two that part would overshoot with whole steps.
        let rise = |level: usize| {
            let unexplained = level.checked_sub(1).map_or(0.0, excess) - excess(level);
            (0.5 * unexplained / variance[level].max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0)
        };
        let moved =
            self.gaps.iter().enumerate().map(|(level, gap)| (gap + rise(level + 1) - rise(level)).max(gap / 4.0));
        self.gaps = moved.collect();
    }
}
