//! An axis whose ticks are round numbers.

pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    /// An axis that covers `values`, with ticks at least `least_step` apart.
    pub fn covering(values: impl IntoIterator<Item = f64>, least_step: f64) -> Axis {
        let bounds = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = match bounds.unwrap_or((0.0, 1.0)) {
            (low, high) if high - low > 1e-9 => (low, high),
            (0.0, _) => (0.0, 1.0),
            (only, _) => (only - only.abs() / 10.0, only + only.abs() / 10.0),
        };
        let wanted = ((high - low) / 7.0).max(least_step);
        let steps = (-12..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.into_iter().find(|&step| step >= wanted).unwrap_or(wanted);
        // The slack keeps 0.6 / 0.2 from counting as less than 3.
        Axis { low: (low / step + 1e-6).floor() * step, high: (high / step - 1e-6).ceil() * step, step }
    }

    /// Where a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Each tick, with its label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let digits = (-self.step.log10() - 1e-6).ceil().max(0.0) as usize;
        let numbers = (self.low / self.step).round() as i64..=(self.high / self.step).round() as i64;
        numbers
            .map(|number| number as f64 * self.step)
            .map(move |tick| (tick, format!("{tick:.digits$}").replace('-', "−")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        let labels = |values: &[f64], least| {
            Axis::covering(values.to_vec(), least).ticks().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(&[0.0, 100.0], 1.0), "0 20 40 60 80 100");
        assert_eq!(labels(&[0.0, 2.0], 1.0), "0 1 2");
        assert_eq!(labels(&[0.6, 0.97], 0.0), "0.6 0.7 0.8 0.9 1.0");
        assert_eq!(labels(&[-3.0, 9.0], 0.0), "−4 −2 0 2 4 6 8 10");
        assert_eq!(labels(&[25.0, 25.0], 0.0), "22 23 24 25 26 27 28");
        assert_eq!(labels(&[0.0], 1.0), "0 1");
    }
}
