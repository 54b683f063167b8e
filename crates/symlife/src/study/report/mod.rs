//! One self-contained HTML page on some runs or an experiment, with its figures and tables.
//!
//! ```no_run
//! use symlife::contest::Engine;
//! use symlife::report::{Options, Report};
//!
//! let report = Report::new(&["runs/first", "runs/second"], &Options::default(), &Engine::default())?;
//! println!("{}", report.write(None, None)?.display());
//! # Ok::<(), symlife::Error>(())
//! ```

mod axis;
mod comparisons;
mod counters;
mod destination;
mod differences;
mod entries;
mod explanations;
mod factors;
mod figure;
mod frame;
mod groups;
mod heat_map;
mod interactions;
mod layout;
mod marks;
mod outcome;
mod page;
mod pairs;
mod plots;
mod progress;
mod published;
mod sequels;
mod showcase;
mod stale;
mod standings;
mod strength;
mod summary;
mod svg;
mod sweep;
mod table;
mod trend;

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::AtPath;
use crate::model::contest::Engine;
use crate::study::analysis::{Measure, Measurements, Survey};
use crate::study::experiment::{Experiment, pool};
use crate::{Error, Result};
use destination::{Claims, Destination};
use differences::Differences;
use entries::Entry;
use groups::Study;
use layout::Page;
use outcome::Outcome;
use published::When;
pub use standings::tournament_page;
pub(crate) use standings::{Billing, Cup, matrix_csv, standings_csv};

/// What a [`Report`] shows beyond the usual. A report on an experiment also shows what that asked for.
#[derive(Clone, Debug, Default, serde::Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Play each run's champion against the patterns in this folder, such as Golly's Patterns/Life
    #[arg(long, value_name = "FOLDER")]
    pub patterns: Option<PathBuf>,
    /// Also plot this measure by generation, such as generations or productivity
    #[arg(long = "measure", value_name = "NAME", value_delimiter = ',')]
    pub measures: Vec<Measure>,
    /// Compare the groups on this measure, in place of strength
    #[arg(long, value_name = "NAME")]
    pub test: Option<Measure>,
    /// Compare them on its mean over the generations, in place of its last value
    #[arg(long)]
    pub test_mean: bool,
    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The seed of the measures, in place of each run's own
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
}

impl Options {
    fn outcome(&self, survey: &Survey) -> Result<Outcome> {
        let measure = self.test.unwrap_or(survey.outcome());
        if !measure.is_of_whole_run() {
            let fit = Measure::ALL.iter().filter(|measure| measure.is_of_whole_run()).map(|measure| measure.name());
            let fit = Vec::from_iter(fit).join(", ");
            return Err(Error::Input(format!(
                "‹test› is {measure}, which is no single value of a run: choose from {fit}"
            )));
        }
        let when = if self.test_mean { When::Mean } else { When::Last };
        Ok(Outcome { measure, when, has_one_seed: self.rng_seed.is_some() })
    }
}

/// A finished report. The same runs always give the same bytes.
pub struct Report {
    html: String,
    files: Vec<(String, String)>,
    measurements: Measurements,
    warnings: Vec<String>,
    /// The runs that it lacks, since they failed.
    failures: usize,
    destination: Destination,
}

impl Report {
    /// Reports on runs, on folders of them, or on one experiment. Measures that the runs have not
    /// kept are taken now, on all the engine's threads. It fails if a run is damaged or gone.
    pub fn new(paths: &[impl AsRef<Path>], options: &Options, engine: &Engine) -> Result<Report> {
        let only = if let [path] = paths { Some(path.as_ref()) } else { None };
        let experiment = only.filter(|path| Experiment::exists(path)).map(Experiment::open).transpose()?;
        let mut survey = experiment.as_ref().map(|experiment| experiment.survey().clone()).unwrap_or_default();
        survey.measures.extend(&options.measures);
        survey.patterns = options.patterns.clone().or(survey.patterns);
        let outcome = options.outcome(&survey)?;
        survey.include(outcome.measure, options.test_mean);
        survey.validate()?;

        let (mut warnings, mut measurements, mut samples) = (Vec::new(), Measurements::default(), Vec::new());
        let (entries, failures) = Entry::all(paths, experiment.as_ref(), &mut warnings)?;
        let measure =
            |index: usize, engine: &mut Engine| entries[index].measure(&survey, outcome, options.rng_seed, engine);
        for result in pool::run_all(engine, entries.len(), measure, |_| {})? {
            let (sample, notes) = result?;
            notes.into_iter().for_each(|note| measurements.note(note));
            samples.push(sample);
        }
        if samples.is_empty() {
            let first = warnings.first().map(|warning| format!(": {warning}")).unwrap_or_default();
            return Err(Error::Input(format!("there is no run to report on{first}")));
        }

        let study = Study::new(samples);
        for group in &study.groups {
            for sample in group.samples.iter().filter(|sample| !group.counts(sample) || !sample.run.is_finished()) {
                let effect = if group.counts(sample) { "" } else { ", so it is in the curves but not the tables" };
                warnings.push(format!("{} has only reached generation {}{effect}", sample.name, sample.last));
            }
        }
        let title = options.title.as_deref().or(experiment.as_ref().and_then(Experiment::title));
        let heading = page::Heading {
            title: title.unwrap_or("Evolution in the Game of Life"),
            rng_seed: experiment.as_ref().map(Experiment::rng_seed),
            warnings: &warnings,
            notes: &measurements.notes,
        };
        let mut page = Page::default();
        summary::add_section(&mut page, &study, outcome, options.rng_seed, &mut engine.another())?;
        let (html, files) = page::write(page, &study, outcome, &heading);
        let is_compared = || Differences::new(&study, outcome).is_some_and(|found| found.has_a_pair());
        if (options.test.is_some() || options.test_mean) && !is_compared() {
            warnings.push(format!("nothing is tested, since no two groups have {} on one scale", outcome.measure));
        }
        let samples = study.groups.into_iter().flat_map(|group| group.samples);
        measurements.rows = samples.flat_map(|sample| sample.rows).collect();
        measurements.label(entries.into_iter().filter_map(|entry| Some((entry.name, entry.labels?))));
        let destination = Destination::new(paths, survey.patterns.as_deref());
        Ok(Report { html, files, measurements, warnings, failures, destination })
    }

    /// The page.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// Which runs are unfinished or left out, and why, and what was asked for in vain.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Fails if the report lacks runs of its experiment, because they failed before they had anything to show.
    pub(crate) fn check_complete(&self) -> Result<()> {
        match crate::formats::text::counted(self.failures as u64, "failed run") {
            runs if self.failures > 0 => Err(Error::Failed(format!("the report lacks {runs}: resume the experiment"))),
            _ => Ok(()),
        }
    }

    /// Refuses, before any measure is taken, outputs that [`write`](Self::write) is sure to refuse.
    pub(crate) fn check_outputs(
        paths: &[impl AsRef<Path>],
        options: &Options,
        out: Option<&Path>,
        figures: Option<&Path>,
    ) -> Result<()> {
        let stems = options.measures.iter().map(|measure| measure.name()).chain(["overview"]);
        let names = Vec::from_iter(stems.map(|stem| format!("{stem}.csv")));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        Destination::new(paths, options.patterns.as_deref()).claim(out, figures, &names).map(drop)
    }

    /// Writes the page to `out`, and each figure and table into the folder `figures`, as SVG and
    /// CSV. Returns the page's path. It writes nothing if any would replace a file that [`Outputs`](crate::outputs::Outputs) guards.
    ///
    /// Without `out`, the page is `report.html` in the one folder that it reports on, or else in the
    /// current one. An experiment's folder then also gets `figures` and `measures.csv`.
    pub fn write(&self, out: Option<&Path>, figures: Option<&Path>) -> Result<PathBuf> {
        let Claims { page, measures, figures } = self.destination.claim(out, figures, &self.names())?;
        figures.iter().try_for_each(|folder| folder.write(&self.files))?;
        measures.iter().try_for_each(|file| file.write(self.measurements.to_csv().as_bytes()))?;
        page.path().parent().map(|folder| fs::create_dir_all(folder).at(folder)).transpose()?;
        page.write(self.html.as_bytes())?;
        Ok(page.path().into())
    }

    fn names(&self) -> Vec<&str> {
        self.files.iter().map(|(name, _)| name.as_str()).collect()
    }
}
