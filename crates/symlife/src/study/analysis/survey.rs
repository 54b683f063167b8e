//! The measures that a report shows, which an experiment takes as soon as each run ends.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::request::thinning;
use super::{Analysis, DEFAULT_LAG, Draws, Games, Measure, Measurements, PAST_WINNERS_TRIALS, Request, Sampling};
use super::{ciao, rating, strength};
use crate::model::contest::Engine;
use crate::model::evolution::Parameters;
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

/// The measures of single fusions, which a report counts and so needs of every generation.
const OF_FUSIONS: [Measure; 3] = [Measure::Fusions, Measure::FusionBenefit, Measure::Roles];

/// What is asked beyond the usual measures, or in their place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Survey {
    pub measures: Vec<Measure>,
    /// The opponents of `designed`.
    pub patterns: Option<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only_measures: Vec<Measure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<u32>,
}

impl Survey {
    fn request(&self, rng_seed: Option<u64>) -> Request {
        let designed = self.patterns.is_some().then_some(Measure::Designed);
        let usual = if self.only_measures.is_empty() { &SHOWN[..] } else { &self.only_measures };
        let measures = usual.iter().chain(&self.measures).copied().chain(designed).collect();
        let sampling = self.every.map_or(Sampling::All, Sampling::Spaced);
        Request { measures, sampling, rng_seed, patterns: self.patterns.clone(), ..Request::default() }
    }

    /// The measure on which groups are compared, unless the user names one.
    pub fn outcome(&self) -> Measure {
        let is_usual = self.request(None).measures.contains(&Measure::Strength);
        let first = self.only_measures.iter().copied().find(|measure| measure.is_of_whole_run());
        // Area takes no games.
        if is_usual { Measure::Strength } else { first.unwrap_or(Measure::Area) }
    }

    /// About how many cell updates it plays of a run that ends at `last`, whose games cost so many on average and at the end.
    pub fn cell_updates(&self, parameters: &Parameters, last: u32, [mean, latest]: [f64; 2]) -> f64 {
        let (request, spacing) = (self.request(None), self.every.unwrap_or(1).max(1));
        let sampled = |steps| f64::from(last / spacing / thinning(last / spacing, steps)) + 1.0;
        let thinned = |usual| sampled(if self.every.is_some() { ciao::MOST_STEPS } else { usual });
        let (elite, trials) = (f64::from(parameters.elite_size), f64::from(parameters.num_trials.min(2)));
        let (all, past) = (sampled(u32::MAX), PAST_WINNERS_TRIALS as f64 / 2.0);
        let ancestors = sampled(ciao::MOST_STEPS) * f64::from(last) * mean;
        let sets = [
            (Games::Fitness, all * elite * f64::from(request.shuffles) * trials * mean),
            (Games::PastWinners, ancestors * past),
            (Games::PastWinnersTop10, ancestors * 100.0),
            (Games::Progress, f64::from(last / spacing.max(DEFAULT_LAG)) * elite * elite * trials * mean),
            (Games::Generations, all * elite * elite * trials * latest),
            (Games::Rating, thinned(rating::RUNGS).powi(2) * past * latest),
        ];
        let is_played = |games| request.measures.iter().any(|measure| measure.draws() == Draws::Duels(games));
        let strengths = if self.every.is_some() { all } else { sampled(10).min(f64::from(last / 5 + 1)) };
        let strength = strengths * elite * strength::GAMES_EACH as f64 * f64::from(strength::CELL_UPDATES);
        let duels: f64 = sets.into_iter().filter(|set| is_played(set.0)).map(|set| set.1).sum();
        duels + if request.measures.contains(&Measure::Strength) { strength } else { 0.0 }
    }

    /// Adds a measure, unless it is wanted only at the end and is taken there anyway.
    pub fn include(&mut self, measure: Measure, is_wanted_throughout: bool) {
        let is_taken_at_end = self.only_measures.is_empty() && ASH.contains(&measure);
        self.measures.extend((is_wanted_throughout || !is_taken_at_end).then_some(measure));
    }

    /// Finds what is wrong with it, before there is any run.
    pub fn validate(&self) -> Result<()> {
        if self.request(None).measures.contains(&Measure::Versus) {
            return Err(Error::Input("versus pairs two groups of runs: take it with analyze and its ‹against›".into()));
        }
        Analysis::new(&[] as &[PathBuf], &self.request(None)).map(drop)
    }

    pub fn take(&self, run: &Run, rng_seed: Option<u64>, engine: &mut Engine) -> Result<Measurements> {
        let mut throughout = self.request(rng_seed);
        let mut at_end = Request { sampling: Sampling::Last, rng_seed, ..Request::default() };
        let is_usual = self.only_measures.is_empty();
        throughout.measures.extend((is_usual && !run.against().is_empty()).then_some(Measure::Score));
        // Under most other rules a genome that runs alone explodes, which is slow and tells nothing.
        if is_usual && run.parameters().rule == Rule::LIFE {
            throughout.measures.push(Measure::Roles);
            throughout.measures.extend(Measure::OF_SYMBIOTES.iter().filter(|_| run.parameters().borders));
            at_end.measures.extend(ASH.iter().filter(|measure| !throughout.measures.contains(measure)));
        }
        let unspaced =
            throughout.measures.extract_if(.., |measure| self.every.is_some() && OF_FUSIONS.contains(measure));
        let unspaced = Request { measures: unspaced.collect(), rng_seed, ..Request::default() };
        let mut found = Measurements::default();
        for request in [throughout, unspaced, at_end].iter().filter(|request| !request.measures.is_empty()) {
            let Measurements { rows, notes } = Analysis::new(&[run.path()], request)?.measure(engine)?;
            found.rows.extend(rows);
            notes.into_iter().for_each(|note| found.note(note));
        }
        Ok(found)
    }
}
