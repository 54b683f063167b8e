//! Where a report's files go. All are claimed before any is written.

use std::fs;
use std::path::{Path, PathBuf};

use super::stale;
use crate::Result;
use crate::error::AtPath;
use crate::store::files::remove_partial_files;
use crate::study::experiment::{Experiment, FIGURES_FOLDER, MEASURES_FILE, REPORT_FILE};
use crate::study::outputs::{Output, Outputs};

pub(super) struct Destination {
    /// The folder that the page goes to by default.
    home: PathBuf,
    is_experiment: bool,
    outputs: Outputs,
}

/// A folder, with a claim to each figure and table in it.
pub(super) struct Figures(PathBuf, Vec<Output>);

pub(super) struct Claims {
    pub page: Output,
    pub measures: Option<Output>,
    pub figures: Vec<Figures>,
}

impl Destination {
    /// For a report on `paths`, which reads the folder `patterns`.
    pub fn new(paths: &[impl AsRef<Path>], patterns: Option<&Path>) -> Destination {
        let home = if let [only] = paths { only.as_ref() } else { Path::new("") };
        Destination {
            home: home.into(),
            is_experiment: paths.len() == 1 && Experiment::exists(home),
            outputs: Outputs::reading(patterns).studying(paths),
        }
    }

    fn claim_figures(&self, folder: &Path, names: &[&str]) -> Result<Figures> {
        let mut outputs = self.outputs.clone();
        let claims = names.iter().map(|name| outputs.claim_in("figures", folder, name));
        Ok(Figures(folder.into(), claims.collect::<Result<_>>()?))
    }

    /// `names` are those of the figures' and tables' files.
    pub fn claim(&self, out: Option<&Path>, figures: Option<&Path>, names: &[&str]) -> Result<Claims> {
        let (mut outputs, path) = (self.outputs.clone(), out.map_or_else(|| self.home.join(REPORT_FILE), Into::into));
        let page = match path.parent().zip(path.file_name().and_then(|name| name.to_str())) {
            // Its folder will be made.
            Some((folder, name)) if !folder.exists() && folder != Path::new("") => {
                outputs.claim_in("out", folder, name)
            }
            _ => outputs.claim("out", &path),
        };
        let is_renewed = out.is_none() && self.is_experiment;
        let own = is_renewed.then(|| self.home.join(FIGURES_FOLDER));
        let folders = figures.into_iter().chain(own.as_deref());
        Ok(Claims {
            page: page?.holding("out", "html")?,
            measures: is_renewed.then(|| outputs.claim_in("out", &self.home, MEASURES_FILE)).transpose()?,
            figures: folders.map(|folder| self.claim_figures(folder, names)).collect::<Result<_>>()?,
        })
    }
}

impl Figures {
    /// Writes the files that were claimed, given in that order with their contents, in place of an earlier report's.
    pub fn write(&self, files: &[(String, String)]) -> Result<()> {
        let Figures(folder, claims) = self;
        fs::create_dir_all(folder).at(folder)?;
        remove_partial_files(folder);
        claims.iter().zip(files).try_for_each(|(claim, (_, contents))| claim.write(contents.as_bytes()))?;
        stale::remove(folder, files)
    }
}
