//! Hearing when a population has become periodic, or grows by equal amounts in equal times.

/// The steps between samples. The common periods (1, 2, 3 and 4) divide it.
pub(super) const SAMPLE_STEPS: u64 = 12;
/// A rhythm counts once it has held for this many samples, and for two of its periods.
const LEAST_SAMPLES: usize = 30;
/// The longest rhythm, in samples. It covers any one oscillator that can be named.
const MAX_LAG: usize = super::cycle::MAX_PERIOD;

/// A regular change of population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Beat {
    /// The steps after which it repeats.
    pub period: u64,
    /// The cells gained in each period.
    pub gain: i64,
    /// The steps for which it has held.
    pub kept: u64,
}

#[derive(Default)]
pub(super) struct Rhythm {
    populations: Vec<i64>,
    /// For each lag from 1, how many samples in a row have gained as much over it as the one before.
    streaks: Vec<usize>,
}

impl Rhythm {
    /// Takes the next sample, and returns the shortest rhythm that now holds.
    pub fn hear(&mut self, population: u64) -> Option<Beat> {
        if self.populations.len() > 2 * MAX_LAG {
            self.populations.drain(..MAX_LAG);
        }
        self.populations.push(population as i64);
        let now = self.populations.len() - 1;
        let gain = |at: usize, lag: usize| self.populations[at] - self.populations[at - lag];
        self.streaks.resize(now.saturating_sub(1).min(MAX_LAG), 0);
        let mut beat = None;
        for (streak, lag) in self.streaks.iter_mut().zip(1..) {
            *streak = if gain(now, lag) == gain(now - 1, lag) { *streak + 1 } else { 0 };
            if beat.is_none() && *streak >= LEAST_SAMPLES.max(2 * lag) {
                let (period, kept) = (lag as u64 * SAMPLE_STEPS, *streak as u64 * SAMPLE_STEPS);
                beat = Some(Beat { period, gain: gain(now, lag), kept });
            }
        }
        beat
    }
}
