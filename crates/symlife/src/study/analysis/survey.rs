//! The measures that a report shows, which an experiment takes as soon as each run ends.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Analysis, Measure, Measurements, Request, Sampling};
use crate::model::contest::Engine;
use crate::store::run::Run;
use crate::{Error, Result, Rule};

/// The measures that are taken of the last generation alone, unless they are asked for.
const ASH: [Measure; 5] = [
    Measure::Productivity,
    Measure::AshDiversity,
    Measure::AshObjects,
    Measure::ProductivityShuffled,
    Measure::AshDiversityShuffled,
];

/// What a report shows, in the order of `measures.csv`. These play only the games of the default measures.
const SHOWN: [Measure; 17] = [
    Measure::Area,
    Measure::Density,
    Measure::Diversity,
    Measure::Similarity,
    Measure::Fitness,
    Measure::PastWinners,
    Measure::Progress,
    Measure::Fusions,
    Measure::Activity,
    Measure::FusionBenefit,
    Measure::Strength,
    Measure::Distinct,
    Measure::ProgressLow,
    Measure::ProgressHigh,
    Measure::Ciao,
    Measure::Nash,
    Measure::Intransitivity,
];

/// What is asked beyond the usual measures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Survey {
    pub measures: Vec<Measure>,
    /// The opponents of `designed`.
    pub patterns: Option<PathBuf>,
}

impl Survey {
    fn request(&self, rng_seed: Option<u64>) -> Request {
        let designed = self.patterns.is_some().then_some(Measure::Designed);
        let measures = SHOWN.iter().chain(&self.measures).copied().chain(designed).collect();
        Request { measures, rng_seed, patterns: self.patterns.clone(), ..Request::default() }
    }

    /// Adds a measure, unless it is wanted only at the end and is taken there anyway.
    pub fn include(&mut self, measure: Measure, is_wanted_throughout: bool) {
        self.measures.extend((is_wanted_throughout || !ASH.contains(&measure)).then_some(measure));
    }

    /// Finds what is wrong with it, before there is any run.
    pub fn validate(&self) -> Result<()> {
        if self.measures.contains(&Measure::Versus) {
            return Err(Error::Input("versus pairs two groups of runs: take it with analyze and its ‹against›".into()));
        }
        Analysis::new(&[] as &[PathBuf], &self.request(None)).map(drop)
    }

    pub fn take(&self, run: &Run, rng_seed: Option<u64>, engine: &mut Engine) -> Result<Measurements> {
        let mut throughout = self.request(rng_seed);
        let mut at_end = Request { sampling: Sampling::Last, rng_seed, ..Request::default() };
        throughout.measures.extend((!run.against().is_empty()).then_some(Measure::Score));
        // Under most other rules a genome that runs alone explodes, which is slow and tells nothing.
        if run.parameters().rule == Rule::LIFE {
            throughout.measures.push(Measure::Roles);
            throughout.measures.extend(Measure::OF_SYMBIOTES.iter().filter(|_| run.parameters().borders));
            at_end.measures.extend(ASH.iter().filter(|measure| !throughout.measures.contains(measure)));
        }
        let mut found = Measurements::default();
        for request in [throughout, at_end].iter().filter(|request| !request.measures.is_empty()) {
            let Measurements { rows, notes } = Analysis::new(&[run.path()], request)?.measure(engine)?;
            found.rows.extend(rows);
            notes.into_iter().for_each(|note| found.note(note));
        }
        Ok(found)
    }
}
