//! The one number that stands for a run, and the groups that can be compared on it.

use super::groups::{Group, Sample};
use super::published::When;
use crate::Result;
use crate::study::analysis::{Draws, Estimate, Luck, Measure, SampleSummary, share_a_panel};

/// The share of a mean's variance up to which luck that its runs have in common can be neglected.
const NEGLIGIBLE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub measure: Measure,
    pub when: When,
    /// Whether one seed was given for the measures of all runs.
    pub has_one_seed: bool,
}

/// The outcomes of some runs.
pub(super) struct Observed {
    pub values: Vec<f64>,
    pub mean: f64,
    /// The mean with its uncertainty, which a single draw lacks.
    pub estimate: Option<Estimate>,
    /// The 95% interval of that.
    pub interval: Option<(f64, f64)>,
    /// Whether each run has luck of its own, as a test of ranks assumes.
    pub are_independent: bool,
}

impl Outcome {
    /// Such as `strength at the end`.
    pub fn phrase(self) -> String {
        let when = if self.when == When::Mean { "averaged over the generations" } else { "at the end" };
        format!("{} {when}", self.measure.label().to_lowercase())
    }

    /// What a run's outcome may share with those of others. Only strength plays the same games in every run.
    pub fn luck(self, sample: &Sample) -> Result<Luck> {
        if self.measure != Measure::Strength {
            return Ok(Luck::default());
        }
        let generations = sample.rows(self.measure).map(|row| row.generation);
        let counted = generations.filter(|&generation| self.when == When::Mean || generation == sample.last);
        Luck::of_strength(&sample.run, &Vec::from_iter(counted))
    }

    /// Those of these groups' runs together, if any has one.
    pub fn of(self, groups: &[&Group]) -> Option<Observed> {
        let with_luck = |sample| Some((Sample::value(sample, self.measure, self.when)?, &sample.luck));
        let samples = groups.iter().flat_map(|group| group.observations());
        let (values, luck): (Vec<_>, Vec<_>) = samples.filter_map(with_luck).unzip();
        let shared = Luck::shared(&luck);
        let estimate = Estimate::of(&values, shared);
        // Under one seed, equal elites play the same games. Their equal values are then one draw, and no certainty.
        let is_one_draw = self.has_one_seed
            && self.measure.draws() != Draws::Nothing
            && estimate.is_some_and(|mean| mean.variance == 0.0);
        let estimate = estimate.filter(|_| !is_one_draw);
        Some(Observed {
            mean: SampleSummary::of(&values)?.mean,
            interval: estimate.and_then(|mean| mean.interval(self.measure.unit().limits())),
            are_independent: !is_one_draw && estimate.is_none_or(|mean| shared <= NEGLIGIBLE * mean.variance),
            estimate,
            values,
        })
    }

    /// Whether it means the same in both groups. Points against fixed opponents depend on those, and on the game.
    fn has_one_scale(self, a: &Group, b: &Group) -> bool {
        a.ends_like(b)
            && match self.measure {
                Measure::Strength | Measure::Score => a.plays_like(b) && share_a_panel(a.run(), b.run()),
                Measure::Designed => a.plays_like(b),
                _ => true,
            }
    }

    /// Those of the groups that have it, in sets that are each on one scale.
    pub fn scales<'a>(self, groups: impl IntoIterator<Item = &'a Group>) -> Vec<Vec<&'a Group>> {
        let mut scales: Vec<Vec<&Group>> = Vec::new();
        for group in groups.into_iter().filter(|group| !group.values(self.measure, self.when).is_empty()) {
            let fits = |scale: &&mut Vec<&Group>| {
                self.has_one_scale(scale[0], group) && scale.iter().all(|other| other.ends_like(group))
            };
            match scales.iter_mut().find(fits) {
                Some(scale) => scale.push(group),
                None => scales.push(vec![group]),
            }
        }
        scales
    }
}
