//! What is kept on disk: runs and searches, and the names of the genomes in them.

pub mod config;
pub mod envelope;
pub mod files;
pub mod import;
pub mod lock;
pub mod naming;
pub mod replay;
pub mod run;
pub mod timer;
