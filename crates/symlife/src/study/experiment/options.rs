//! What a caller changes in a design.

use std::path::PathBuf;

use crate::study::analysis::{Measure, Survey};

/// Changes to a [`Design`]. Each is recorded, and holds in later calls until it is given anew.
#[derive(Clone, Debug, Default, serde::Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The seed from which every run's follows. A new experiment without one draws it
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// Runs of each configuration, in all: a larger number adds runs
    #[arg(long, value_name = "N")]
    pub replicates: Option<u32>,
    /// Generations of each run, in all: a larger number extends the runs
    #[arg(long, value_name = "N")]
    pub generations: Option<u32>,
    /// End each run sooner, with the generation in which its work passes this: a larger number extends the runs
    #[arg(long, value_name = "N")]
    pub max_cell_updates: Option<String>,
    /// Set a parameter in every configuration. It is refused for one that a configuration or the grid sets
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Take a measure beside the usual ones; see symlife analyze --help
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    pub measures: Vec<Measure>,
    /// Take these measures in place of the usual ones
    #[arg(long, value_name = "NAME", value_delimiter = ',', num_args = 1..)]
    pub only_measures: Vec<Measure>,
    /// Take the measures every K generations and at the last [default: each, but strength and rating less often]
    #[arg(long, value_name = "K")]
    pub every: Option<u32>,
    /// Play each run's champion against the patterns in this folder, such as Golly's Patterns/Life
    #[arg(long, value_name = "FOLDER")]
    pub patterns: Option<PathBuf>,
}

impl Options {
    pub(super) fn assignments(&self) -> impl Iterator<Item = String> {
        let generations = self.generations.map(|generations| format!("num_generations={generations}"));
        let budget = self.max_cell_updates.as_ref().map(|budget| format!("max_cell_updates={budget}"));
        self.set.iter().cloned().chain(generations).chain(budget)
    }

    pub(super) fn survey(&self) -> Survey {
        let Options { measures, patterns, only_measures, every, .. } = self.clone();
        Survey { measures, patterns, only_measures, every }
    }
}
