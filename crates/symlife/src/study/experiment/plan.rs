//! An experiment as it is planned and recorded.

use std::path::{Path, PathBuf};

use super::design::Design;
use super::folder::check_is_free;
use super::manifest::Manifest;
use super::options::Options;
use super::stored;
use crate::store::files::is_named;
use crate::store::lock::Lock;
use crate::store::run::{EXPERIMENT_FILE, holds_experiment};
use crate::study::analysis::Survey;
use crate::{Error, Result};

/// An experiment and its folder, in which runs lie at `<configuration>/<replicate>`.
pub struct Experiment {
    pub(super) folder: PathBuf,
    pub(super) manifest: Manifest,
}

impl Experiment {
    /// Whether `folder` holds an experiment.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        holds_experiment(folder.as_ref())
    }

    /// Whether `file` is an experiment's record of its design, so that writing to it would damage that.
    pub(crate) fn owns(file: impl AsRef<Path>) -> bool {
        // A write follows links.
        let file = file.as_ref().canonicalize().unwrap_or_else(|_| file.as_ref().into());
        is_named(&file, EXPERIMENT_FILE) && file.parent().is_some_and(Experiment::exists)
    }

    /// The experiment that `folder` holds.
    pub fn open(folder: impl AsRef<Path>) -> Result<Experiment> {
        Experiment::open_part(folder.as_ref(), None)
    }

    /// The same with only one configuration, if that is given and it has it.
    pub(super) fn open_part(folder: &Path, configuration: Option<&str>) -> Result<Experiment> {
        if !Experiment::exists(folder) {
            let name = folder.display();
            return Err(Error::Input(format!(
                "{name} holds no experiment: start one from a file, or from the design paper"
            )));
        }
        Ok(Experiment { folder: folder.into(), manifest: stored::read(folder, configuration)? })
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
        self.save_under(&self.lock()?)
    }

    pub(super) fn lock(&self) -> Result<Lock> {
        self.manifest.survey.validate()?;
        Lock::take(&self.folder, &self.folder)
    }

    pub(super) fn save_under(&self, lock: &Lock) -> Result<()> {
        lock.check()?;
        stored::write(&self.manifest, &self.folder)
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
    pub(crate) fn earlier_options(&self, options: &Options) -> Vec<String> {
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
