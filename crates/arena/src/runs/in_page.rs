//! Runs that evolve in a browser's worker, a slice at a time.

use std::collections::HashSet;
use std::sync::Mutex;

use serde_json::{Value, json};
use symlife::analysis::Strength;
use symlife::contest::Engine;
use symlife::{Error, Result};

use super::history::History;
use super::page_run::{PageRun, check_length};
use super::recipe::{Recipe, still_evolving};
use super::{Request, Runs};
use crate::fields::refusal;
use crate::locked;

/// A slice ends at either limit, after about a tenth of a second.
const SLICE_UPDATES: u128 = 1 << 32;
const SLICE_BIRTHS: usize = 200;
const STRENGTH_POINTS: u32 = 10;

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

    /// Frees the engine for a run. An evolution refuses, but a replay gives way, and goes on when it is next shown.
    fn make_way(&self) -> Result<()> {
        let mut runs = locked(&self.runs);
        let Some(busy) = runs.iter_mut().find(|run| run.is_busy) else { return Ok(()) };
        if busy.replaying_to.is_none() {
            return Err(still_evolving(&busy.recipe.run));
        }
        (busy.is_busy, busy.is_dormant) = (false, true);
        Ok(())
    }

    /// Follows what the browser keeps, which another tab may have changed.
    fn follow(&self, kept: &[Recipe]) {
        let mut runs = locked(&self.runs);
        runs.retain_mut(|run| {
            let Some(recipe) = kept.iter().find(|recipe| recipe.run == run.recipe.run) else { return !run.was_kept };
            (run.was_kept, run.recipe.reached) = (true, run.recipe.reached.max(recipe.reached));
            run.follows(recipe)
        });
        for recipe in kept {
            if runs.iter().all(|run| run.recipe.run != recipe.run) {
                runs.extend(PageRun::restore(recipe.clone()));
            }
        }
        runs.sort_by(|a, b| alphanumeric_sort::compare_str(&a.recipe.run, &b.recipe.run));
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
            if let Some(goal) = run.replaying_to {
                return Err(Error::Input(format!("the tables are whole once it is back at generation {goal}")));
            }
            if run.is_busy {
                return Err(still_evolving(&run.recipe.run));
            }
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
        let kept = Vec::from_iter(request.recipes.into_iter().flat_map(serde_json::from_value::<Recipe>));
        self.follow(&kept);
        if self.with(&request.run, |shown| Ok(shown.is_dormant)).unwrap_or(false) && self.make_way().is_ok() {
            let _ = self.with(&request.run, |shown| {
                (shown.is_dormant, shown.is_busy) = (false, true);
                Ok(())
            });
        }
        let runs = locked(&self.runs);
        let entry = |run: &PageRun| {
            let mut entry = run.describe(&run.recipe.run, run.run.elites().last().map(|elite| &elite[0].genome));
            let state = |recipe: &Recipe| (recipe.run.clone(), recipe.revision, recipe.reached);
            let is_kept = kept.iter().any(|recipe| state(recipe) == state(&run.recipe));
            entry["to_keep"] = json!((!is_kept).then_some(&run.recipe));
            (entry["generations"], entry["dormant"]) = (run.generations().into(), run.is_dormant.into());
            entry["replaying_to"] = json!(run.replaying_to);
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
            let (last, spacing) = (run.last_generation(), (run.length() / STRENGTH_POINTS).max(5));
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

    fn start(&self, mut recipe: Recipe, _: Engine) -> Result<()> {
        if self.with(&recipe.run, |_| Ok(())).is_ok() {
            return Err(refusal("run", "it is already in this browser: choose another name"));
        }
        recipe.reached = Some(0);
        let run = PageRun::begin(recipe)?;
        self.make_way().map(|()| locked(&self.runs).push(run))
    }

    fn resume(&self, run: &str, generations: u32, _: Engine) -> Result<()> {
        self.make_way()?;
        self.with(run, |run| {
            if run.replaying_to.is_none() {
                if run.run.evolution().is_finished() && generations > run.parameters().num_generations {
                    check_length(run.parameters(), generations)?;
                    run.recipe.extensions.push(generations);
                }
                (run.recipe.stopped_at, run.recipe.revision) = (None, run.recipe.revision.saturating_add(1));
            }
            (run.is_dormant, run.is_busy) = (false, true);
            Ok(())
        })
    }

    fn stop(&self, name: Option<&str>) {
        for run in
            locked(&self.runs).iter_mut().filter(|run| run.is_busy && name.is_none_or(|name| name == run.recipe.run))
        {
            run.is_busy = false;
            if run.replaying_to.is_none() {
                run.recipe.stopped_at = run.last_generation().or(Some(0));
                run.recipe.revision = run.recipe.revision.saturating_add(1);
            }
        }
    }

    fn in_page(&self) -> Result<&InPage> {
        Ok(self)
    }
}
