//! One run that evolves in a browser's worker.
//!
//! A seed gives the same run every time, so the browser keeps only its [`Recipe`]. After a reload the run lies dormant.
//! When it is next shown it is *replayed* to where it was, which changes nothing that is kept.

use std::collections::BTreeMap;

use serde_json::json;
use symlife::contest::{Engine, Monitor};
use symlife::evolution::{Champion, GenerationSummary, Parameters, Ranked, Setup};
use symlife::lineage::Lineage;
use symlife::run::MemoryRun;
use symlife::{Error, Genome, Result};

use super::history::History;
use super::recipe::{Recipe, in_parameters};

/// What a browser's memory holds at ease.
const MAX_POPULATION: u32 = 1000;
const MAX_BIRTHS: u64 = 1_000_000;

pub struct PageRun {
    pub recipe: Recipe,
    pub run: MemoryRun,
    /// Whether it waits to be shown, and for its turn.
    pub is_dormant: bool,
    pub is_busy: bool,
    /// The generation that it is being replayed to, until it is there.
    pub replaying_to: Option<u32>,
    /// Whether the browser has been seen to keep it. If it then no longer does, it was forgotten in another tab.
    pub was_kept: bool,
    pub error: Option<String>,
    pub strengths: BTreeMap<u32, Option<f64>>,
}

pub fn check_length(parameters: &Parameters, generations: u32) -> Result<()> {
    if parameters.pop_size > MAX_POPULATION || u64::from(parameters.pop_size) * u64::from(generations) > MAX_BIRTHS {
        return Err(Error::Input(format!(
            "a run in the page has a pop_size of up to {MAX_POPULATION}, and up to {MAX_BIRTHS} births. The command symlife evolve takes more"
        )));
    }
    Ok(())
}

impl PageRun {
    /// A new run, at work.
    pub fn begin(recipe: Recipe) -> Result<PageRun> {
        let setup = recipe.overrides(None)?.setup()?;
        check_length(&setup.parameters, setup.parameters.num_generations).map_err(in_parameters)?;
        let (run, (is_dormant, replaying_to, was_kept, error, strengths)) =
            (MemoryRun::begin(setup)?, Default::default());
        Ok(PageRun { recipe, run, is_dormant, is_busy: true, replaying_to, was_kept, error, strengths })
    }

    /// A run that the browser has kept.
    pub fn restore(recipe: Recipe) -> Result<PageRun> {
        let run = PageRun::begin(recipe)?;
        let replaying_to = run.recipe.stopped_at.or(run.recipe.reached).or(Some(run.generations()));
        Ok(PageRun { is_dormant: true, is_busy: false, replaying_to, was_kept: true, ..run })
    }

    /// Whether this is still the run that the browser keeps, or is a later state of it.
    pub fn follows(&self, kept: &Recipe) -> bool {
        let mut alike = kept.clone();
        alike.reached = self.recipe.reached;
        let is_later = self.recipe.drawn_seed == kept.drawn_seed && self.recipe.revision > kept.revision;
        is_later || json!(self.recipe) == json!(alike)
    }

    /// Its length, with all extensions.
    pub fn generations(&self) -> u32 {
        self.recipe.extensions.iter().copied().fold(self.parameters().num_generations, u32::max)
    }

    pub fn setup(&self) -> &Setup {
        self.run.evolution().setup()
    }

    /// Plays one birth, and says whether it did.
    pub fn step(&mut self, engine: &mut Engine) -> Result<bool> {
        if self.recipe.stopped_at.is_some() && self.last_generation() >= self.recipe.stopped_at {
            return Ok(false);
        }
        let total = self.parameters().num_generations;
        if let Some(&more) = self.recipe.extensions.iter().find(|&&more| more > total)
            && self.run.evolution().is_finished()
        {
            check_length(self.parameters(), more)?;
            self.run.extend(more)?;
        }
        let has_played = self.run.step(engine)?;
        self.replaying_to = self.replaying_to.filter(|&goal| self.last_generation() < Some(goal));
        if self.replaying_to.is_none() {
            self.recipe.reached = self.recipe.reached.max(self.last_generation());
        }
        Ok(has_played)
    }
}

impl History for PageRun {
    fn parameters(&self) -> &Parameters {
        &self.setup().parameters
    }

    fn rng_seed(&self) -> Option<u64> {
        Some(self.setup().rng_seed)
    }

    fn founders(&self) -> &[Genome] {
        &self.setup().from
    }

    fn against(&self) -> &[Genome] {
        &self.setup().against
    }

    fn last_generation(&self) -> Option<u32> {
        self.run.evolution().generation()
    }

    fn is_finished(&self) -> bool {
        self.run.evolution().is_finished()
    }

    fn is_busy(&self) -> bool {
        self.is_busy
    }

    fn summaries(&self) -> Result<Vec<GenerationSummary>> {
        Ok(self.run.summaries().to_vec())
    }

    fn elites(&self, generations: &[u32]) -> Result<Vec<Vec<Ranked>>> {
        let missing = |at| Error::Input(format!("the run has no generation {at} yet"));
        generations.iter().map(|&at| self.run.elites().get(at as usize).cloned().ok_or_else(|| missing(at))).collect()
    }

    fn champion(&self, engine: &mut Engine) -> Result<Champion> {
        self.run.champion(engine)
    }

    fn lineage(&self, id: u64, _: &Monitor) -> Result<Lineage> {
        Lineage::from_births(self.run.births(), &[id])
    }
}
