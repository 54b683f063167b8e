//! What is learnt from runs: measures, lineages, experiments and reports.

pub mod analysis;
pub mod ash;
pub mod experiment;
pub mod lineage;
pub mod outputs;
pub mod report;
