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
mod estimate;
pub(crate) mod finding;
mod manifest;
pub(crate) mod pool;
mod record;
mod slurm;
mod work;

use std::path::{Path, PathBuf};

pub use design::Design;
pub use finding::find_runs;
#[doc(hidden)]
pub use slurm::{Slurm, Submission};
pub use work::{Progress, RunStatus, Status};

use crate::analysis::{Measure, Survey};
use crate::run::{Lock, check_unused};
use crate::{Error, Result};
use manifest::Manifest;

/// What an experiment's folder holds beside its configurations.
pub(crate) const REPORT_FILE: &str = "report.html";
pub(crate) const MEASURES_FILE: &str = "measures.csv";
pub(crate) const FIGURES_FOLDER: &str = "figures";
const SLURM_FOLDER: &str = "slurm";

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
    fn assignments(&self) -> impl Iterator<Item = String> {
        self.set.iter().cloned().chain(self.generations.map(|generations| format!("num_generations={generations}")))
    }
}

/// An experiment and its folder, in which runs lie at `<configuration>/<replicate>`.
pub struct Experiment {
    folder: PathBuf,
    manifest: Manifest,
}

impl Experiment {
    /// Whether `folder` holds an experiment.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        folder.as_ref().join(manifest::FILE).is_file()
    }

    /// The experiment that `folder` holds.
    pub fn open(folder: impl AsRef<Path>) -> Result<Experiment> {
        let folder = folder.as_ref();
        if !Experiment::exists(folder) {
            let name = folder.display();
            return Err(Error::Input(format!("{name} holds no experiment: start one from a file, or from `paper`")));
        }
        Ok(Experiment { folder: folder.into(), manifest: Manifest::read(folder)? })
    }

    /// Checks a design against what `folder` holds, and writes nothing. Without a design, it is
    /// the one that the folder recorded. Recorded configurations that a design omits are kept.
    pub fn plan(design: Option<&Design>, folder: impl AsRef<Path>, options: &Options) -> Result<Experiment> {
        let folder = folder.as_ref();
        let manifest = match design {
            Some(design) if !Experiment::exists(folder) => {
                check_is_free(folder)?;
                Manifest::new(design, options, None)?
            }
            _ => {
                let stored = Experiment::open(folder)?.manifest;
                Manifest::new(design.unwrap_or(&stored.design()), options, Some(&stored))?
            }
        };
        Ok(Experiment { folder: folder.into(), manifest })
    }

    /// Records the plan in its folder. Running and submitting do this by themselves.
    pub fn save(&self) -> Result<()> {
        self.lock_and_save().map(drop)
    }

    fn lock_and_save(&self) -> Result<Lock> {
        self.manifest.survey.validate()?;
        let lock = record::lock(&self.folder, &self.folder)?;
        self.manifest.write(&self.folder)?;
        Ok(lock)
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// The seed from which every run's follows, with the configuration's name and the replicate.
    pub fn rng_seed(&self) -> u64 {
        self.manifest.rng_seed
    }

    /// The title that its file gave.
    pub fn title(&self) -> Option<&str> {
        self.manifest.title.as_deref()
    }

    /// The sizes and parameters that earlier calls gave and that still hold, as `KEY=VALUE`.
    #[doc(hidden)]
    pub fn earlier_options(&self, options: &Options) -> Vec<String> {
        self.manifest.earlier_options(options)
    }

    /// Where the plan departs from what was asked, to keep what the folder holds.
    pub fn notes(&self) -> &[String] {
        &self.manifest.notes
    }

    pub(crate) fn survey(&self) -> &Survey {
        &self.manifest.survey
    }
}

/// A path that is not Unicode is no reason to withhold results.
fn path_as_text<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// Refuses a folder that holds anything but the leavings of a start that was killed.
fn check_is_free(folder: &Path) -> Result<()> {
    check_unused(folder).map_err(|error| match error {
        Error::Input(_) => Error::Input(format!(
            "--out {} is not an experiment: name an experiment, an empty folder or a new one",
            folder.display()
        )),
        other => other,
    })
}

/// Refuses a configuration's name that is not a folder of its own on every system.
fn check_name(name: &str) -> Result<()> {
    const TAKEN: [&str; 5] = [manifest::FILE, REPORT_FILE, MEASURES_FILE, FIGURES_FOLDER, SLURM_FOLDER];
    let problem = if name.is_empty() || name.len() > 200 {
        "it must have 1 to 200 bytes"
    } else if name.starts_with('.') || name.contains(|c: char| c == '/' || c == '\\' || c.is_control()) {
        "it must not start with a dot, or hold a slash or a control character"
    } else if cfg!(windows) && (name.contains(['<', '>', ':', '"', '|', '?', '*']) || name.ends_with(['.', ' '])) {
        "Windows allows none of < > : \" | ? * in it, and no dot or space at its end"
    } else if TAKEN.iter().any(|taken| taken.eq_ignore_ascii_case(name)) {
        "the experiment uses that name itself"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("the configuration {name:?} cannot name a folder: {problem}")))
}
