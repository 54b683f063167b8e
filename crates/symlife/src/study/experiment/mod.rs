//! Configurations × replicates, each run evolved and analysed, here or on a Slurm cluster.
//!
//! ```no_run
//! use symlife::contest::Engine;
//! use symlife::experiment::{Design, Experiment, Options};
//! use symlife::report;
//!
//! let design = Design::parse("replicates = 4 \n [grid] \n layer = [1, 4]")?;
//! let experiment = Experiment::plan(Some(&design), "layers", &Options::default())?;
//! let engine = Engine::default();
//! experiment.run(&engine, |_| {})?;
//! report::Report::new(&["layers"], &report::Options::default(), &engine)?.write(None, None)?;
//! # Ok::<(), symlife::Error>(())
//! ```

mod design;
mod finding;
mod folder;
mod forecast;
pub(crate) mod labels;
mod manifest;
mod options;
mod plan;
pub(crate) mod pool;
mod record;
mod replicate;
mod sbatch;
mod slurm;
mod status;
mod stored;
mod work;
mod workload;

pub use design::Design;
pub(crate) use finding::find_runs;
pub(crate) use finding::{Started, find_distinct_runs};
pub(crate) use folder::{FIGURES_FOLDER, MEASURES_FILE, REPORT_FILE, SLURM_FOLDER, STATUS_FOLDER};
pub use forecast::Estimate;
pub(crate) use labels::label_rows;
pub use options::Options;
pub use plan::Experiment;
pub use slurm::{Slurm, Submission};
pub use status::{RunStatus, Status};
#[doc(hidden)]
pub use work::run_only;
