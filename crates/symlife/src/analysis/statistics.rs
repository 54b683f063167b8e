//! Comparing groups of runs, and relating measures.

use serde::Serialize;
use statrs::function::beta::beta_reg;

/// The size, mean and spread of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many values there are.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// Their sample standard deviation. One value has none.
    pub standard_deviation: Option<f64>,
}

impl Summary {
    /// Summarises `values`, unless there are none.
    pub fn of(values: &[f64]) -> Option<Summary> {
        let (count, mean) = (values.len(), mean(values)?);
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some(Summary { count, mean, standard_deviation: (count > 1).then(|| (squares / (count - 1) as f64).sqrt()) })
    }

    /// The standard error of the mean.
    pub fn standard_error(&self) -> Option<f64> {
        Some(self.standard_deviation? / (self.count as f64).sqrt())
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
    let (a, b) = (Summary::of(a)?, Summary::of(b)?);
    let (u, v) = (a.standard_error()?.powi(2), b.standard_error()?.powi(2));
    let t = (a.mean - b.mean) / (u + v).sqrt();
    let freedom = (u + v).powi(2) / (u * u / (a.count - 1) as f64 + v * v / (b.count - 1) as f64);
    (t.is_finite() && freedom.is_finite() && freedom > 0.0).then(|| WelchTest {
        t,
        degrees_of_freedom: freedom,
        p: beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t)),
    })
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
    if xs.len() != ys.len() || xs.len() < 3 {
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
mod tests {
    use super::*;

    const FITNESS: [f64; 8] = [0.91, 0.87, 0.95, 0.93, 0.89, 0.96, 0.84, 0.9];

    #[track_caller]
    fn assert_close<const N: usize>(ours: [f64; N], scipy: [f64; N]) {
        for (ours, scipy) in ours.into_iter().zip(scipy) {
            assert!((ours / scipy - 1.0).abs() < 1e-7, "{ours} is not {scipy}");
        }
    }

    /// The values are those of SciPy 1.17.1's `ttest_ind(a, b, equal_var=False)`.
    #[test]
    fn welch_equals_scipy() {
        let welch = |a: &[f64], b: &[f64]| welch_test(a, b).map(|w| [w.t, w.degrees_of_freedom, w.p]).unwrap();
        assert_close(
            welch(&FITNESS, &[0.83, 0.88, 0.74, 0.79, 0.91]),
            [2.2649476349412296, 5.7824939171929675, 0.06575578010433736],
        );
        assert_close(
            welch(&[1.0, 2.0], &[10.0, 30.0, 20.0]),
            [-3.192345062413932, 2.029884138034471, 0.08406434109334633],
        );
        assert_close(welch(&[25.0; 3], &[31.5, 28.0, 40.25, 33.0]), [-3.177528225623225, 3.0, 0.05018924701180437]);
        assert_close(
            welch(&[1000.1, 1000.2, 1000.3, 1000.15, 1000.25, 1000.22], &[1.0, 1.1, 1.2, 0.9, 1.05, 1.15]),
            [18919.484157895047, 8.65374577621391, 2.9153886224609276e-34],
        );
    }

    /// The values are those of SciPy 1.17.1's `pearsonr`.
    #[test]
    fn pearson_equals_scipy() {
        let pearson = |xs: &[f64], ys: &[f64]| correlation(xs, ys).map(|c| [c.r, c.p]).unwrap();
        assert_close(
            pearson(&FITNESS, &[88.0, 41.0, 120.0, 97.0, 60.0, 101.0, 52.0, 49.0]),
            [0.8638604327602137, 0.005681479153485335],
        );
        assert_close(pearson(&[1.0, 2.0, 3.0], &[3.0, 1.0, 0.5]), [-0.944911182523068, 0.21229561500965663]);
        assert_close(
            pearson(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[2.001, 3.999, 6.0, 8.002, 9.999, 12.0]),
            [0.9999999521047418, 3.4409335826958365e-15],
        );
    }

    #[test]
    fn samples_that_cannot_be_tested_give_no_result() {
        assert_eq!(welch_test(&[1.0], &FITNESS), None);
        assert_eq!(welch_test(&[0.1; 3], &[0.7; 7]), None);
        assert_eq!(welch_test(&[1.0, f64::NAN], &FITNESS), None);
        assert_eq!(correlation(&[0.1; 8], &FITNESS), None);
        assert_eq!(correlation(&[1.0, 2.0], &[2.0, 1.0]), None);
        assert_eq!(correlation(&FITNESS, &FITNESS), Some(Correlation { r: 1.0, p: 0.0 }));
        assert_eq!(welch_test(&FITNESS, &FITNESS).unwrap().p, 1.0);
    }
}
