//! What to measure, and when.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Measure;
use crate::store::run::Run;
use crate::{Error, Genome, Result, Torus};

/// How many generations `progress` looks back, unless it is told.
pub(crate) const DEFAULT_LAG: u32 = 10;

/// Which generations are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// All of them, but `strength` takes about ten. `past_winners` and `ciao`, whose cost grows with
    /// the square of a run's length, are thinned beyond 200 generations.
    #[default]
    All,
    /// The last complete one.
    Last,
    /// This one.
    At(u32),
    /// The multiples of this number.
    Every(u32),
}

impl Sampling {
    pub(super) fn check(self, run: &Run) -> Result<()> {
        match (self, run.last_generation()) {
            (Sampling::At(generation), last) if Some(generation) > last => {
                let has = last.map_or("no complete generation yet".into(), |last| format!("generations 0 to {last}"));
                Err(Error::Input(format!("`at` is {generation}, but {} has {has}", run.path().display())))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn includes(self, generation: u32, last: u32) -> bool {
        match self {
            Sampling::All => true,
            Sampling::Last => generation == last,
            Sampling::At(chosen) => generation == chosen,
            Sampling::Every(step) => generation.is_multiple_of(step),
        }
    }
}

/// The step that cuts a run into at most `parts`: 1, 2, 5, 10 and so on, so that a growing run
/// keeps meeting generations that it has measured.
pub(super) fn thinning(last: u32, parts: u32) -> u32 {
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| 10u32.pow(power).saturating_mul(digit)));
    steps.into_iter().find(|&step| last.div_ceil(step) <= parts).expect("the last step is the largest u32")
}

/// What an [`Analysis`](super::Analysis) measures. The defaults are the paper's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// If empty: [`Measure::DEFAULT`], with `designed` if there are `patterns`, and `versus` if
    /// there are runs to play `against`.
    pub measures: Vec<Measure>,
    /// The generations.
    pub sampling: Sampling,
    /// The seed of the measures' games and shuffles, in place of each run's own.
    pub rng_seed: Option<u64>,
    /// For `designed`: a folder of pattern files.
    pub patterns: Option<PathBuf>,
    /// For `designed`: the area above which a pattern is skipped.
    pub max_area: u64,
    /// For `versus`: one run for each run that is measured.
    pub against: Vec<PathBuf>,
    /// For `fitness`: the shuffles of each genome.
    pub shuffles: u32,
    /// The games a pair, in place of 50 in `past_winners`, 20 in `designed`, 24 over the size of
    /// the panel in `strength`, and elsewhere the run's `num_trials`.
    pub trials: Option<u32>,
    /// For `progress`: how many generations it looks back, in place of the step of
    /// [`Sampling::Every`], or else 10.
    pub lag: Option<u32>,
    /// For `strength`: the opponents, in place of the fixed panel or a run's own.
    pub panel: Vec<Genome>,
    /// For `strength`: the board, in place of 144 × 72.
    pub panel_torus: Option<Torus>,
    /// For `strength`: the steps of a game, in place of 1,296.
    pub panel_steps: Option<u32>,
}

impl Default for Request {
    fn default() -> Self {
        Request {
            measures: Vec::new(),
            sampling: Sampling::All,
            rng_seed: None,
            patterns: None,
            max_area: 10_000,
            against: Vec::new(),
            shuffles: 50,
            trials: None,
            lag: None,
            panel: Vec::new(),
            panel_torus: None,
            panel_steps: None,
        }
    }
}

impl Request {
    const MAX_COUNT: u32 = 1_000_000;

    pub(super) fn validate(&self) -> Result<()> {
        let every = if let Sampling::Every(step) = self.sampling { Some(step) } else { None };
        let counts = [("every", every), ("shuffles", Some(self.shuffles)), ("trials", self.trials), ("lag", self.lag)];
        for (name, count) in counts {
            if let Some(count) = count.filter(|count| !(1..=Self::MAX_COUNT).contains(count)) {
                return Err(Error::Input(format!("`{name}` is {count}: it must be from 1 to {}", Self::MAX_COUNT)));
            }
        }
        for (measure, argument, given) in self.inputs() {
            match (self.chosen().contains(&measure), given) {
                (true, false) if measure != Measure::Strength => {
                    return Err(Error::Input(format!("the measure {measure} needs `{argument}`")));
                }
                (false, true) => {
                    return Err(Error::Input(format!(
                        "`{argument}` is for the measure {measure}: add that to `measure`"
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The measures that take more than the run, the argument that supplies it, and whether it did.
    fn inputs(&self) -> [(Measure, &'static str, bool); 5] {
        [
            (Measure::Designed, "patterns", self.patterns.is_some()),
            (Measure::Versus, "against", !self.against.is_empty()),
            (Measure::Strength, "panel", !self.panel.is_empty()),
            (Measure::Strength, "panel_torus", self.panel_torus.is_some()),
            (Measure::Strength, "panel_steps", self.panel_steps.is_some()),
        ]
    }

    /// The measures to take, each once.
    pub(super) fn chosen(&self) -> Vec<Measure> {
        let mut named = self.measures.clone();
        if named.is_empty() {
            let implied = self.inputs().into_iter().filter_map(|(measure, _, given)| given.then_some(measure));
            named.extend(Measure::DEFAULT.iter().copied().chain(implied));
        }
        let mut seen = HashSet::new();
        named.retain(|&measure| seen.insert(measure));
        named
    }

    pub(super) fn lag(&self) -> u32 {
        self.lag.unwrap_or(if let Sampling::Every(step) = self.sampling { step } else { DEFAULT_LAG })
    }
}

#[cfg(test)]
mod tests {
    use super::thinning;

    #[test]
    fn only_long_runs_are_thinned() {
        assert_eq!([0, 200, 201, 1000, 1001, u32::MAX].map(|last| thinning(last, 200)), [1, 1, 2, 5, 10, 50_000_000]);
    }
}
