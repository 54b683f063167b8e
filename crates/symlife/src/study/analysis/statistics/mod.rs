//! Comparing groups of runs, and relating measures.

mod estimate;
mod interaction;

use serde::Serialize;
use statrs::function::beta::beta_reg;
use statrs::function::gamma::gamma_ur;

pub(crate) use estimate::Estimate;
pub(crate) use interaction::{pooled_interaction, welch_interaction};

/// The share of a value that may be rounding. Equal means of different numbers of terms differ in their last digits.
const ROUNDING: f64 = 1e-11;

/// `a` less `b`, which is 0 if only rounding sets them apart.
pub(crate) fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() < ROUNDING * a.abs().max(b.abs()) { 0.0 } else { a - b }
}

/// The size, mean and spread of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SampleSummary {
    /// How many values there are.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// Their sample standard deviation. One value has none.
    pub standard_deviation: Option<f64>,
}

impl SampleSummary {
    /// Summarises `values`, unless there are none.
    pub fn of(values: &[f64]) -> Option<SampleSummary> {
        let (count, mean) = (values.len(), mean(values)?);
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let squares = if values.iter().all(|&value| difference(value, mean) == 0.0) { 0.0 } else { squares };
        Some(SampleSummary {
            count,
            mean,
            standard_deviation: (count > 1).then(|| (squares / (count - 1) as f64).sqrt()),
        })
    }

    /// The standard error of the mean.
    pub fn standard_error(&self) -> Option<f64> {
        Some(self.standard_deviation? / (self.count as f64).sqrt())
    }

    /// The squares of the distances from the mean, summed.
    fn squares(&self) -> Option<f64> {
        Some(self.standard_deviation?.powi(2) * (self.count - 1) as f64)
    }
}

pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    // Counting from the first value makes the mean of equal values exact, and so their spread 0.
    let first = values.first()?;
    Some(first + values.iter().map(|value| value - first).sum::<f64>() / values.len() as f64)
}

/// The result of [`welch_test`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WelchTest {
    /// The statistic: above 0 if the first sample has the greater mean.
    pub t: f64,
    /// By the Welch–Satterthwaite equation.
    pub degrees_of_freedom: f64,
    /// The two-tailed p-value.
    pub p: f64,
}

/// Tests whether two samples have equal means, without assuming equal variances.
///
/// There is no result unless each has two values, all are finite, and one of the samples varies.
pub fn welch_test(a: &[f64], b: &[f64]) -> Option<WelchTest> {
    Estimate::of(a, 0.0)?.less(&Estimate::of(b, 0.0)?)?.test()
}

/// The difference of two means in pooled standard deviations, corrected for small samples.
pub(crate) fn hedges_g(a: &[f64], b: &[f64]) -> Option<f64> {
    let (a, b) = (SampleSummary::of(a)?, SampleSummary::of(b)?);
    let freedom = (a.count + b.count - 2) as f64;
    let g = (a.mean - b.mean) / ((a.squares()? + b.squares()?) / freedom).sqrt() * (1.0 - 3.0 / (4.0 * freedom - 1.0));
    g.is_finite().then_some(g)
}

/// Holm's correction of the p-values of a family of tests, in their order.
pub(crate) fn holm(ps: &[f64]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..ps.len());
    order.sort_by(|&a, &b| ps[a].total_cmp(&ps[b]));
    let (mut corrected, mut least) = (ps.to_vec(), 0f64);
    for (rank, index) in order.into_iter().enumerate() {
        least = least.max(ps[index] * (ps.len() - rank) as f64).min(1.0);
        corrected[index] = least;
    }
    corrected
}

/// A test of whether any of several groups differ.
pub(crate) struct GroupTest {
    pub statistic: f64,
    /// The degrees of freedom between the groups, and within them if the test has those.
    pub freedom: (f64, Option<f64>),
    pub p: f64,
}

impl GroupTest {
    fn of_f(f: f64, between: f64, within: f64) -> Option<GroupTest> {
        (f.is_finite() && within.is_finite()).then(|| GroupTest {
            statistic: f,
            freedom: (between, Some(within)),
            p: beta_reg(within / 2.0, between / 2.0, within / (within + between * f)),
        })
    }
}

fn summaries(groups: &[Vec<f64>]) -> Option<Vec<SampleSummary>> {
    groups.iter().map(|group| SampleSummary::of(group)).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)
}

/// Welch's analysis of variance. There is no result unless every group's mean is uncertain.
pub(crate) fn welch_anova(groups: &[Estimate]) -> Option<GroupTest> {
    let sum = |term: &dyn Fn(&Estimate, f64) -> f64| groups.iter().map(|g| term(g, 1.0 / g.variance)).sum::<f64>();
    let (k, total) = (groups.len() as f64, sum(&|_, weight| weight));
    let centre = sum(&|group, weight| weight * group.value) / total;
    let unevenness = sum(&|group, weight| (1.0 - weight / total).powi(2) / group.freedom) / (k * k - 1.0);
    let squares = sum(&|group, weight| weight * difference(group.value, centre).powi(2));
    let f = squares / (k - 1.0) / (1.0 + 2.0 * (k - 2.0) * unevenness);
    (groups.len() > 1).then(|| GroupTest::of_f(f, k - 1.0, 1.0 / (3.0 * unevenness)))?
}

/// The Kruskal–Wallis test on ranks, in which equal values share their mean rank.
pub(crate) fn kruskal_wallis(groups: &[Vec<f64>]) -> Option<GroupTest> {
    let mut all = groups.concat();
    all.sort_by(f64::total_cmp);
    let rank = |&value: &f64| {
        let below = all.partition_point(|&other| difference(other, value) < 0.0);
        (below + all.partition_point(|&other| difference(other, value) <= 0.0)) as f64 / 2.0
    };
    let ranks = Vec::from_iter(groups.iter().map(|group| group.iter().map(rank).collect()));
    let (between, total) = variation(&ranks)?;
    let (h, freedom) = ((all.len() - 1) as f64 * between / total, (groups.len() - 1) as f64);
    let p = if h > 0.0 { gamma_ur(freedom / 2.0, h / 2.0) } else { 1.0 };
    Some(GroupTest { statistic: h, freedom: (freedom, None), p })
}

/// The sums of squares between groups and in all, if the values vary and some group has two.
fn variation(groups: &[Vec<f64>]) -> Option<(f64, f64)> {
    let all = SampleSummary::of(&groups.concat()).filter(|all| all.count > groups.len())?;
    let between = summaries(groups)?.iter().map(|group| group.count as f64 * (group.mean - all.mean).powi(2)).sum();
    Some((between, all.squares().filter(|&squares| squares > 0.0)?))
}

/// The share of the variance that the groups explain, less what chance would, and at least 0.
pub(crate) fn omega_squared(groups: &[Vec<f64>]) -> Option<f64> {
    let (between, total) = variation(groups)?;
    let error = (total - between) / (groups.iter().map(Vec::len).sum::<usize>() - groups.len()) as f64;
    Some(((between - (groups.len() - 1) as f64 * error) / (total + error)).max(0.0))
}

/// The result of [`correlation`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Correlation {
    /// Pearson's r.
    pub r: f64,
    /// The two-tailed p-value of its t-test.
    pub p: f64,
}

/// Pearson's correlation of paired values.
///
/// There is no result unless there are three pairs, all are finite, and both sides vary.
pub fn correlation(xs: &[f64], ys: &[f64]) -> Option<Correlation> {
    let varies = |values: &[f64]| SampleSummary::of(values).and_then(|all| all.standard_deviation) > Some(0.0);
    if xs.len() != ys.len() || xs.len() < 3 || !varies(xs) || !varies(ys) {
        return None;
    }
    let centred = |values: &[f64]| mean(values).map(|mean| values.iter().map(|value| value - mean).collect::<Vec<_>>());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (dx, dy) = (centred(xs)?, centred(ys)?);
    let r = dot(&dx, &dy) / (dot(&dx, &dx) * dot(&dy, &dy)).sqrt();
    r.is_finite().then(|| {
        let r = r.clamp(-1.0, 1.0);
        Correlation { r, p: beta_reg((xs.len() - 2) as f64 / 2.0, 0.5, ((1.0 - r) * (1.0 + r)).min(1.0)) }
    })
}

#[cfg(test)]
mod tests;
