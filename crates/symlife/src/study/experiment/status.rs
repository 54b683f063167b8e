//! How an experiment's runs stand.

use std::path::PathBuf;

use serde::Serialize;

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Not started, or stopped part of the way.
    Pending,
    /// Being evolved or analysed.
    Running,
    /// Evolved and analysed.
    Done,
    /// Its last attempt failed, or its folder is damaged. The next attempt tries it again.
    Failed,
}

/// One run of an experiment, and how it stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunStatus {
    /// Its folder.
    #[serde(serialize_with = "super::folder::path_as_text")]
    pub path: PathBuf,
    /// Its configuration's name.
    pub configuration: String,
    /// Its number there, from 1.
    pub replicate: u32,
    /// Where it stands.
    pub status: Status,
    /// Its last complete generation.
    pub generation: Option<u32>,
    /// Its own RNG seed.
    pub rng_seed: u64,
    /// The clock time of its evolution, over all attempts that ended in order.
    pub evolution_seconds: f64,
    /// The same for its analyses.
    pub analysis_seconds: f64,
    /// Why it failed.
    pub error: Option<String>,
    /// Whether its folder is damaged, or holds some other run.
    #[serde(skip)]
    pub(super) is_damaged: bool,
    /// Whether it ends with a generation of its own, since it has a budget.
    #[serde(skip)]
    pub(crate) has_budget: bool,
}
