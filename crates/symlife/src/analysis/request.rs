//! What to measure, and when.

use std::path::PathBuf;

use super::Measure;
use crate::run::Run;
use crate::{Error, Result};

/// Which generations are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// All of them. Only `past_winners`, whose cost grows with the square of a run's length, is
    /// thinned beyond 200 generations.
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
                Err(Error::Input(format!("--at is {generation}, but {} has {has}", run.path().display())))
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

/// What an [`Analysis`](super::Analysis) measures. The defaults are the paper's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// If empty: [`Measure::DEFAULT`], with `designed` if there are `patterns` and `versus` if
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
    /// The games a pair, in place of 50 in `past_winners`, 20 in `designed`, and elsewhere the
    /// run's `num_trials`.
    pub trials: Option<u32>,
    /// For `progress`: how many generations it looks back, in place of the step of
    /// [`Sampling::Every`], or else 10.
    pub lag: Option<u32>,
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
                return Err(Error::Input(format!("--{name} is {count}: it must be from 1 to {}", Self::MAX_COUNT)));
            }
        }
        for (measure, flag, given) in self.inputs() {
            match (self.chosen().contains(&measure), given) {
                (true, false) => return Err(Error::Input(format!("the measure {measure} needs {flag}"))),
                (false, true) => return Err(Error::Input(format!("{flag} is for --measure {measure}: add that"))),
                _ => {}
            }
        }
        Ok(())
    }

    /// The measures that need more than the run, the flag that supplies it, and whether it did.
    fn inputs(&self) -> [(Measure, &'static str, bool); 2] {
        [
            (Measure::Designed, "--patterns FOLDER", self.patterns.is_some()),
            (Measure::Versus, "--against RUN…", !self.against.is_empty()),
        ]
    }

    /// The measures to take, each once.
    pub(super) fn chosen(&self) -> Vec<Measure> {
        if self.measures.is_empty() {
            let implied = self.inputs().into_iter().filter_map(|(measure, _, given)| given.then_some(measure));
            return Measure::DEFAULT.iter().copied().chain(implied).collect();
        }
        let is_first = |&(index, measure): &(usize, &Measure)| !self.measures[..index].contains(measure);
        self.measures.iter().enumerate().filter(is_first).map(|(_, &measure)| measure).collect()
    }

    pub(super) fn lag(&self) -> u32 {
        self.lag.unwrap_or(if let Sampling::Every(step) = self.sampling { step } else { 10 })
    }
}
