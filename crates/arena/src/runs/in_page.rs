//! Runs that evolve in a browser's worker, a slice at a time.
//!
//! A seed gives the same run every time, so the browser keeps only each one's [`Recipe`]. After a reload a run lies
//! dormant, and evolves again to where it was when it is next shown.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;

use serde_json::{Value, json};
use symlife::analysis::Strength;
use symlife::contest::Engine;
use symlife::evolution::{Champion, GenerationSummary, Parameters, Ranked, Setup};
use symlife::run::MemoryRun;
use symlife::{Error, Genome, Result};

use super::history::History;
use super::recipe::{Recipe, in_parameters, still_evolving};
use super::{Request, Runs};
use crate::fields::refusal;
use crate::locked;

/// A slice ends at either limit, after about a tenth of a second.
const SLICE_UPDATES: u128 = 1 << 32;
const SLICE_BIRTHS: usize = 200;
/// What a browser's memory holds at ease.
const MAX_POPULATION: u32 = 1000;
const MAX_BIRTHS: u64 = 1_000_000;
const STRENGTH_POINTS: u32 = 10;

struct PageRun {
    recipe: Recipe,
    run: MemoryRun,
    is_dormant: bool,
    is_busy: bool,
    error: Option<String>,
    strengths: BTreeMap<u32, Option<f64>>,
}

fn check_length(parameters: &Parameters, generations: u32) -> Result<()> {
    if parameters.pop_size > MAX_POPULATION || u64::from(parameters.pop_size) * u64::from(generations) > MAX_BIRTHS {
        return Err(Error::Input(format!(
            "a run in the page has a pop_size of up to {MAX_POPULATION}, and up to {MAX_BIRTHS} births. The command symlife evolve takes more"
        )));
    }
    Ok(())
}

impl PageRun {
    fn new(recipe: Recipe) -> Result<PageRun> {
        let setup = recipe.overrides(None)?.setup()?;
        check_length(&setup.parameters, setup.parameters.num_generations).map_err(in_parameters)?;
        let run = MemoryRun::begin(setup)?;
        Ok(PageRun { recipe, run, is_dormant: true, is_busy: false, error: None, strengths: BTreeMap::new() })
    }

    fn setup(&self) -> &Setup {
        self.run.evolution().setup()
    }

    /// Plays one birth, and says whether it did.
    fn step(&mut self, engine: &mut Engine) -> Result<bool> {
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
        self.run.step(engine)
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
}

pub struct InPage {
    runs: Mutex<Vec<PageRun>>,
    /// It remembers games from one slice to the next.
    engine: Mutex<Engine>,
}

impl InPage {
    pub fn new() -> Result<InPage> {
        Ok(InPage { runs: Mutex::default(), engine: Engine::new(Some(1), None, None)?.into() })
    }

    fn with<T>(&self, name: &str, act: impl FnOnce(&mut PageRun) -> Result<T>) -> Result<T> {
        let mut runs = locked(&self.runs);
        let run = runs.iter_mut().find(|run| run.recipe.run == name);
        act(run.ok_or_else(|| Error::Input(format!("there is no run called {name:?} in this browser")))?)
    }

    fn check_idle(&self) -> Result<()> {
        locked(&self.runs).iter().find(|run| run.is_busy).map_or(Ok(()), |run| Err(still_evolving(&run.recipe.run)))
    }

    /// Evolves the busy run for a slice, and says whether there is more to do.
    pub fn advance(&self) -> bool {
        let (mut runs, mut engine) = (locked(&self.runs), locked(&self.engine));
        let Some(run) = runs.iter_mut().find(|run| run.is_busy) else { return false };
        let end = run.run.evolution().cell_updates() + SLICE_UPDATES;
        for _ in 0..SLICE_BIRTHS {
            let stepped = run.step(&mut engine);
            (run.is_busy, run.error) = (matches!(stepped, Ok(true)), stepped.err().map(|cause| cause.to_string()));
            if !run.is_busy || run.run.evolution().cell_updates() >= end {
                break;
            }
        }
        run.is_busy
    }

    pub fn table(&self, run: &str, file: &str) -> Result<String> {
        self.with(run, |run| {
            let table = run.run.tables().find(|table| table.0 == file);
            table.map(|(_, text)| text.into()).ok_or_else(|| Error::Input(format!("a run has no table {file:?}")))
        })
    }

    pub fn forget(&self, name: &str) {
        locked(&self.runs).retain(|run| run.recipe.run != name);
    }
}

impl Runs for InPage {
    fn list(&self, request: Request) -> Value {
        let mut runs = locked(&self.runs);
        for recipe in request.recipes.into_iter().flat_map(serde_json::from_value::<Recipe>) {
            if runs.iter().all(|run| run.recipe.run != recipe.run) {
                runs.extend(PageRun::new(recipe));
            }
        }
        runs.sort_by(|a, b| alphanumeric_sort::compare_str(&a.recipe.run, &b.recipe.run));
        let is_idle = runs.iter().all(|run| !run.is_busy);
        if let Some(shown) = runs.iter_mut().find(|run| is_idle && run.is_dormant && run.recipe.run == request.run) {
            (shown.is_dormant, shown.is_busy) = (false, true);
        }
        let entry = |run: &PageRun| {
            let mut entry = run.describe(&run.recipe.run, run.run.elites().last().map(|elite| &elite[0].genome));
            entry["generations"] =
                run.recipe.extensions.iter().copied().fold(run.parameters().num_generations, u32::max).into();
            (entry["recipe"], entry["dormant"]) = (json!(run.recipe), run.is_dormant.into());
            entry["tables"] = run.run.tables().map(|(file, _)| file).collect();
            entry
        };
        let job = runs.iter().find(|run| run.is_busy).or(runs.iter().find(|run| run.error.is_some())).map(|run| {
            json!({ "running": run.is_busy, "run": run.recipe.run, "games": run.run.evolution().games(), "error": run.error })
        });
        json!({ "place": "this browser", "runs": Vec::from_iter(runs.iter().map(entry)), "job": job })
    }

    fn read(&self, run: &str, reader: &mut dyn FnMut(&dyn History) -> Result<Value>) -> Result<Value> {
        self.with(run, |run| reader(run))
    }

    /// One point of strength at a time, since the evolution waits meanwhile.
    fn measures(&self, run: &str, engine: &mut Engine) -> Result<Value> {
        self.with(run, |run| {
            let (last, spacing) = (run.last_generation(), (run.parameters().num_generations / STRENGTH_POINTS).max(5));
            let is_due = |&at: &u32| at.is_multiple_of(spacing) || (Some(at) == last && !run.is_busy);
            let due = (0..run.run.elites().len() as u32).filter(is_due).find(|at| !run.strengths.contains_key(at));
            if let Some(at) = due {
                let elite = Vec::from_iter(run.run.elites()[at as usize].iter().map(|member| member.genome.clone()));
                let strength = Strength::of_elite(engine, run.setup(), &elite)?;
                run.strengths.insert(at, strength.map(|strength| strength.score));
            }
            let distinct = |at: u32| {
                let forms = run.run.elites()[at as usize].iter().map(|member| member.genome.canonical());
                (at, forms.collect::<HashSet<_>>().len())
            };
            let strength = Vec::from_iter(run.strengths.iter().filter_map(|(at, score)| Some((at, (*score)?))));
            let distinct = Vec::from_iter(run.strengths.keys().copied().map(distinct));
            Ok(json!({ "curves": { "strength": strength, "distinct": distinct }, "more": due.is_some() }))
        })
    }

    fn start(&self, recipe: Recipe, _: Engine) -> Result<()> {
        if self.with(&recipe.run, |_| Ok(())).is_ok() {
            return Err(refusal("run", "it is already in this browser: choose another name"));
        }
        let run = PageRun { is_dormant: false, is_busy: true, ..PageRun::new(recipe)? };
        self.check_idle().map(|()| locked(&self.runs).push(run))
    }

    fn resume(&self, run: &str, generations: u32, _: Engine) -> Result<()> {
        self.check_idle()?;
        self.with(run, |run| {
            if run.run.evolution().is_finished() && generations > run.parameters().num_generations {
                check_length(run.parameters(), generations)?;
                run.recipe.extensions.push(generations);
            }
            (run.is_dormant, run.is_busy, run.recipe.stopped_at) = (false, true, None);
            Ok(())
        })
    }

    fn stop(&self, name: Option<&str>) {
        for run in
            locked(&self.runs).iter_mut().filter(|run| run.is_busy && name.is_none_or(|name| name == run.recipe.run))
        {
            (run.is_busy, run.recipe.stopped_at) = (false, run.last_generation().or(Some(0)));
        }
    }

    fn in_page(&self) -> Result<&InPage> {
        Ok(self)
    }
}
