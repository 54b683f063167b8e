//! A mean, or a difference of means, with its uncertainty.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::beta::beta_reg;

use super::{SampleSummary, WelchTest, difference};

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: f64,
    /// The square of its standard error.
    pub variance: f64,
    pub freedom: f64,
}

impl Estimate {
    /// The mean of two values or more. `covariance` is that of any two of them, which their spread cannot show.
    pub fn of(values: &[f64], covariance: f64) -> Option<Estimate> {
        let sample = SampleSummary::of(values)?;
        let variance = sample.standard_error()?.powi(2) + covariance;
        Some(Estimate { value: sample.mean, variance, freedom: (sample.count - 1) as f64 })
    }

    /// This less another, by the Welch–Satterthwaite equation, unless neither is uncertain.
    pub fn less(&self, other: &Estimate) -> Option<Estimate> {
        let (u, v) = (self.variance, other.variance);
        let freedom = (u + v).powi(2) / (u * u / self.freedom + v * v / other.freedom);
        let value = difference(self.value, other.value);
        (freedom.is_finite() && freedom > 0.0).then_some(Estimate { value, variance: u + v, freedom })
    }

    /// Tests whether it is 0.
    pub fn test(&self) -> Option<WelchTest> {
        let (t, freedom) = (self.value / self.variance.sqrt(), self.freedom);
        t.is_finite().then(|| WelchTest {
            t,
            degrees_of_freedom: freedom,
            p: beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t)),
        })
    }

    /// Its 95% confidence interval by Student's t, within the least and greatest values that can occur.
    pub fn interval(&self, (least, most): (f64, f64)) -> Option<(f64, f64)> {
        let radius = self.variance.sqrt() * StudentsT::new(0.0, 1.0, self.freedom).ok()?.inverse_cdf(0.975);
        Some(((self.value - radius).max(least), (self.value + radius).min(most)))
    }
}
