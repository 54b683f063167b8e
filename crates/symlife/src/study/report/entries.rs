//! Finding the runs of a report, and measuring each.

use std::path::{Path, PathBuf};

use super::groups::Sample;
use super::outcome::Outcome;
use crate::Result;
use crate::model::contest::Engine;
use crate::store::run::Run;
use crate::study::analysis::{Ciao, Luck, Measure, Measurements, Settings, Survey};
use crate::study::experiment::labels::members;
use crate::study::experiment::{Experiment, RunStatus, Started, find_distinct_runs};

/// A run to report on.
pub(super) struct Entry {
    path: PathBuf,
    pub name: String,
    pub labels: Option<Settings>,
}

impl Entry {
    /// `experiment` is the one that `paths` name, if they name nothing else. The number is that of its runs
    /// that failed before they had anything to show.
    pub fn all(
        paths: &[impl AsRef<Path>],
        experiment: Option<&Experiment>,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Entry>, usize)> {
        let (runs, failures) = match experiment {
            Some(experiment) => {
                let name = |run: &RunStatus| format!("{}/{}", run.configuration, run.replicate);
                let Started { runs, failures } = experiment.started(name, warnings)?;
                warnings.extend_from_slice(&failures);
                (runs.iter().map(|run| (run.path.clone(), name(run))).collect(), failures.len())
            }
            None => {
                let named = |path: PathBuf| (path.clone(), path.display().to_string());
                (Vec::from_iter(find_distinct_runs(paths, warnings)?.into_iter().map(named)), 0)
            }
        };
        let mut members = members(paths)?;
        let entry = |(path, name)| Entry { labels: members.remove(&path), path, name };
        Ok((runs.into_iter().map(entry).collect(), failures))
    }

    /// The run with its measures, and their notes.
    pub fn measure(
        &self,
        survey: &Survey,
        outcome: Outcome,
        rng_seed: Option<u64>,
        engine: &mut Engine,
    ) -> Result<(Sample, Vec<String>)> {
        let run = Run::open(&self.path)?;
        let last = run.last_generation().unwrap_or(0);
        let Measurements { mut rows, notes } = survey.take(&run, rng_seed, engine)?;
        let ciao = Ciao::of_rows(&Vec::from_iter(rows.extract_if(.., |row| row.measure == Measure::Ciao)));
        rows.shrink_to_fit();
        rows.iter_mut().for_each(|row| row.run.clone_from(&self.name));
        let champion = (!run.against().is_empty()).then(|| run.champion(engine)).transpose()?;
        let best = match &champion {
            Some(champion) => run.elite(last)?.swap_remove(champion.rank),
            None => run.best(engine)?,
        };
        let folder = self.path.display().to_string();
        let renamed =
            |note: String| note.strip_prefix(&folder).map_or(note.clone(), |rest| format!("{}{rest}", self.name));
        let (name, configuration) =
            (self.name.clone(), self.labels.as_ref().and_then(|labels| labels.text("configuration")));
        let mut sample = Sample { name, configuration, run, last, best, champion, ciao, rows, luck: Luck::default() };
        sample.luck = outcome.luck(&sample)?;
        Ok((sample, notes.into_iter().map(renamed).collect()))
    }
}
