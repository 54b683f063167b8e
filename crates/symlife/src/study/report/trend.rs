//! Whether a run advances, stalls or cycles, from how the best of its generations fare against each other.

use crate::model::tournament::Triads;
use crate::study::analysis::{Ciao, Estimate, PAST_WINNERS_TRIALS};

/// A score that is known to lie this close to ½ is a stall.
pub(super) const LEVEL: f64 = 0.05;
/// The share of cyclic triads from which a run cycles. Results drawn at random have a quarter.
pub(super) const CYCLING: f64 = 0.05;
/// One upset can close a few circles, so fewer than this are no cycling.
const LEAST_CYCLES: u64 = 5;
/// The fewest generations in each third of a run that can be judged.
const LEAST_IN_A_THIRD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Advances,
    Stalls,
    Declines,
    Cycles,
    Unclear,
}

/// The mean points of the best of some generations against the best of others.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub score: f64,
    /// Its 95% interval. Each generation's best counts as one observation, since it is a chance pick of the elite.
    pub interval: (f64, f64),
}

impl Lead {
    /// Of the last `count` generations against as many from `first` on.
    fn new(ciao: &Ciao, first: usize, count: usize) -> Option<Lead> {
        let (later, earlier) = (ciao.generations.len() - count..ciao.generations.len(), first..first + count);
        let rows = later.clone().map(|a| earlier.clone().map(|b| ciao.score(a, b)).sum::<f64>() / count as f64);
        let columns = earlier.clone().map(|b| later.clone().map(|a| ciao.score(a, b)).sum::<f64>() / count as f64);
        let (rows, columns) = (Estimate::of(&Vec::from_iter(rows), 0.0)?, Estimate::of(&Vec::from_iter(columns), 0.0)?);
        let both = Estimate { variance: rows.variance + columns.variance, ..rows };
        Some(Lead { score: both.value, interval: both.interval((0.0, 1.0))? })
    }
}

pub(super) struct Trend {
    /// The last third of the run against the middle third, unless the run is too short.
    pub lately: Option<Lead>,
    /// The same against the first third.
    pub overall: Option<Lead>,
    pub triads: Triads,
}

impl Trend {
    pub fn of(ciao: &Ciao) -> Trend {
        let (count, third) = (ciao.generations.len(), ciao.generations.len() / 3);
        let against = |first| (third >= LEAST_IN_A_THIRD).then(|| Lead::new(ciao, first, third)).flatten();
        Trend { lately: against(count - 2 * third), overall: against(0), triads: ciao.triads(PAST_WINNERS_TRIALS) }
    }

    pub fn verdict(&self) -> Verdict {
        if self.triads.cyclic >= LEAST_CYCLES && self.triads.intransitivity() >= Some(CYCLING) {
            return Verdict::Cycles;
        }
        match self.lately.map(|lead| lead.interval) {
            Some((low, high)) if low >= 0.5 - LEVEL && high <= 0.5 + LEVEL => Verdict::Stalls,
            Some((low, _)) if low > 0.5 => Verdict::Advances,
            Some((_, high)) if high < 0.5 => Verdict::Declines,
            _ => Verdict::Unclear,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(generations: u32, score: impl Fn(u32, u32) -> f64) -> Verdict {
        let pairs = (0..generations).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        Trend::of(&Ciao::new(pairs.map(|(later, earlier)| (later, earlier, score(later, earlier))))).verdict()
    }

    #[test]
    fn made_up_histories_get_their_verdicts() {
        let ladder = |level: fn(u32) -> f64| move |a, b| 0.5 + (level(a) - level(b)) / 100.0;
        assert_eq!(verdict(30, ladder(f64::from)), Verdict::Advances);
        assert_eq!(verdict(30, ladder(|at| -f64::from(at))), Verdict::Declines);
        assert_eq!(verdict(30, ladder(|at| 5.0 * f64::from(at.min(8)))), Verdict::Stalls);
        assert_eq!(verdict(30, |a, b| [0.5, 0.9, 0.1][(a - b) as usize % 3]), Verdict::Cycles);
        assert_eq!(verdict(12, ladder(|at| 30.0 * f64::from(at % 2))), Verdict::Unclear);
        assert_eq!(verdict(8, |_, _| 1.0), Verdict::Unclear);
        assert_eq!(verdict(1, |_, _| 1.0), Verdict::Unclear);
    }
}
