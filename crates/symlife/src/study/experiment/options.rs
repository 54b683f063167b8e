//! What a caller changes in a design.

use std::path::PathBuf;

use crate::study::analysis::Measure;

/// Changes to a [`Design`]. Each is recorded, and holds in later calls until it is given anew.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The seed from which every run's follows. A new experiment without one draws it.
    pub rng_seed: Option<u64>,
    /// The runs of each configuration. It is a total: a larger one adds runs.
    pub replicates: Option<u32>,
    /// The length of each run. It is a total: a larger one extends the runs.
    pub generations: Option<u32>,
    /// Parameters of every configuration, each as `KEY=VALUE`.
    pub set: Vec<String>,
    /// Measures to take beside the usual ones.
    pub measures: Vec<Measure>,
    /// A folder of patterns for the measure `designed`.
    pub patterns: Option<PathBuf>,
}

impl Options {
    pub(super) fn assignments(&self) -> impl Iterator<Item = String> {
        self.set.iter().cloned().chain(self.generations.map(|generations| format!("num_generations={generations}")))
    }
}
