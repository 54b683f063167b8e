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
    /// Those and the last. Otherwise it is as `All`: `progress` looks back as far, and `designed` takes only the last.
    Spaced(u32),
}

impl Sampling {
    pub(super) fn check(self, run: &Run) -> Result<()> {
        match (self, run.last_generation()) {
            (Sampling::At(generation), last) if Some(generation) > last => {
                let has = last.map_or("no complete generation yet".into(), |last| format!("generations 0 to {last}"));
                Err(Error::Input(format!("‹at› is {generation}, but {} has {has}", run.path().display())))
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
            Sampling::Spaced(step) => generation.is_multiple_of(step) || generation == last,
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
#[derive(Clone, Debug, PartialEq, serde::Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// A measure to take; repeat it, or part names with commas. Without any, the usual ones are taken, and those whose
    /// patterns or opponents are given
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    pub measures: Vec<Measure>,
    /// The generations
    #[arg(skip)]
    #[serde(skip)]
    pub sampling: Sampling,
    /// The seed of the measures' games and shuffles, in place of each run's own
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// For designed: the opponents, from this folder and below it
    #[arg(long, value_name = "FOLDER")]
    pub patterns: Option<PathBuf>,
    /// For designed: skip patterns whose box has more cells
    #[arg(long, value_name = "N", default_value_t = Request::default().max_area)]
    pub max_area: u64,
    /// For versus: one run for each run that is measured, paired in order
    #[arg(long, value_name = "RUN", num_args = 1..)]
    pub against: Vec<PathBuf>,
    /// For fitness: shuffles of each genome
    #[arg(long, value_name = "N", default_value_t = Request::default().shuffles)]
    pub shuffles: u32,
    /// Games a pair, in place of 50 in past_winners and rating, 20 in designed, 24 over the size of the panel in strength, and
    /// elsewhere the run's num_trials
    #[arg(long, value_name = "N")]
    pub trials: Option<u32>,
    /// For progress: generations to look back, in place of the step between those that are measured, or else 10
    #[arg(long, value_name = "K")]
    pub lag: Option<u32>,
    /// For strength: the opponents, in place of the fixed panel or a run's own
    #[arg(skip)]
    #[serde(skip)]
    pub panel: Vec<Genome>,
    /// For strength and rating: the board, in place of 144x72 or the largest genome's
    #[arg(long, value_name = "WxH")]
    pub panel_torus: Option<Torus>,
    /// For strength and rating: the steps of a game, in place of 1296 or the run's own
    #[arg(long, value_name = "N")]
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
        let every = if let Sampling::Every(step) | Sampling::Spaced(step) = self.sampling { Some(step) } else { None };
        let counts = [("every", every), ("shuffles", Some(self.shuffles)), ("trials", self.trials), ("lag", self.lag)];
        for (name, count) in counts {
            if let Some(count) = count.filter(|count| !(1..=Self::MAX_COUNT).contains(count)) {
                return Err(Error::Input(format!("‹{name}› is {count}: it must be from 1 to {}", Self::MAX_COUNT)));
            }
        }
        for (measure, argument, given) in self.inputs() {
            match (self.chosen().contains(&measure), given) {
                (true, false) if measure != Measure::Strength => {
                    return Err(Error::Input(format!("the measure {measure} needs ‹{argument}›")));
                }
                (false, true) if argument.starts_with("panel_") && self.chosen().contains(&Measure::Rating) => {}
                (false, true) => {
                    return Err(Error::Input(format!(
                        "‹{argument}› is for the measure {measure}: add that to ‹measure›"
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
