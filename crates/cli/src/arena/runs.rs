//! The runs in the folder, with their curves and elites.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use symlife::analysis::{self, Analysis, Measure, Sampling};
use symlife::contest::Engine;
use symlife::evolution::{GenerationSummary, Parameters, Ranked};
use symlife::run::{Run, Source};
use symlife::{Genome, Result};

use super::Arena;
use super::genomes::PageGenome;
use crate::output::counted;

/// About how many points a curve has, at most, when they are read and when they take games.
const READ_POINTS: u32 = 400;
const PLAYED_POINTS: u32 = 20;
const MAX_GALLERY: usize = 200;

/// Each run's best genome, kept because the pages ask for the whole list every few seconds.
#[derive(Default)]
pub struct Portraits(Mutex<HashMap<String, (Stamp, Genome)>>);

/// The last generation and the RNG seed, which tells a run from an earlier one of its name.
type Stamp = (u32, Option<u64>);

impl Portraits {
    fn of(&self, name: &str, run: &Run) -> Result<Option<Genome>> {
        let Some(generation) = run.last_generation() else { return Ok(None) };
        let stamp = (generation, run.rng_seed());
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.get(name).is_none_or(|(known, _)| *known != stamp) {
            kept.insert(name.to_owned(), (stamp, run.elite(generation)?.swap_remove(0).genome));
        }
        Ok(Some(kept[name].1.clone()))
    }
}

pub fn list(arena: &Arena, _: &mut Engine, _: IgnoredAny) -> Result<Value> {
    // Asked first, so that a run is never shown as stopped while its last checkpoint is still unread.
    let job = arena.evolving.status();
    let entry = |name: &String| {
        let mut entry =
            describe(arena, name).unwrap_or_else(|error| json!({ "name": name, "problem": error.to_string() }));
        if job.as_ref().is_some_and(|job| job["run"] == *name && job["running"] == true) {
            entry["busy"] = true.into();
        }
        entry
    };
    let runs: Vec<Value> = arena.folder.contents().runs.iter().map(entry).collect();
    Ok(json!({ "folder": arena.folder.display().to_string(), "runs": runs, "job": job }))
}

/// `Run` in `web/src/run.js`.
fn describe(arena: &Arena, name: &str) -> Result<Value> {
    let run = arena.folder.run(name)?;
    let parameters = run.parameters();
    let imported = run.source() == Source::Import;
    Ok(json!({
        "name": name,
        "layer": parameters.layer,
        "generation": run.last_generation(),
        "generations": run.last_generation().filter(|_| imported).unwrap_or(parameters.num_generations),
        "busy": run.is_being_written(),
        "resumable": run.source() == Source::Evolve,
        "facts": facts(&run),
        "best": arena.portraits.of(name, &run)?.map(|genome| genome.rows()),
    }))
}

/// What sets a run apart from a default one.
fn facts(run: &Run) -> Vec<String> {
    let mut facts = Vec::from_iter((run.source() == Source::Import).then(|| "imported".to_owned()));
    for (phrase, noun, genomes) in [("from", "founder", run.from()), ("against", "opponent", run.against())] {
        facts.extend((!genomes.is_empty()).then(|| format!("{phrase} {}", counted(genomes.len() as u64, noun))));
    }
    let (given, defaults) = (json!(run.parameters()), json!(Parameters::default()));
    for (name, value) in given.as_object().into_iter().flatten() {
        if *value != defaults[name] && name != "layer" && name != "num_generations" {
            facts.push(format!("{name} {}", value.to_string().trim_matches('"')));
        }
    }
    facts.extend(run.rng_seed().map(|rng_seed| format!("RNG seed {rng_seed}")));
    facts
}

#[derive(Deserialize)]
pub struct Request {
    run: String,
    #[serde(default)]
    generation: u32,
}

pub fn curves(arena: &Arena, _: &mut Engine, request: Request) -> Result<Value> {
    let run = arena.folder.run(&request.run)?;
    let last = run.last_generation().unwrap_or(0);
    let mut summaries = run.summaries()?;
    summaries.retain(|row| row.generation == last || row.generation.is_multiple_of(last / READ_POINTS + 1));
    let curve = |value: fn(&GenerationSummary) -> Option<f64>| -> Vec<_> {
        summaries.iter().filter_map(|row| Some((row.generation, value(row)?))).collect()
    };
    let mut curves = json!({
        "area": curve(|row| Some(row.area)),
        "density": curve(|row| Some(row.density)),
        "diversity": curve(|row| row.diversity),
    });
    if !run.against().is_empty() {
        let generations: Vec<u32> = summaries.iter().map(|row| row.generation).collect();
        let mean = |elite: &Vec<Ranked>| elite.iter().map(|member| member.fitness).sum::<f64>() / elite.len() as f64;
        curves["against"] =
            generations.iter().zip(&run.elites(&generations)?).map(|(at, elite)| json!([at, mean(elite)])).collect();
    }
    Ok(curves)
}

/// The values of a measure by generation, as `symlife analyze` takes and keeps them.
fn measured(run: &Run, measure: Measure, samplings: &[Sampling], engine: &mut Engine) -> Result<Vec<(u32, f64)>> {
    let (mut wanted, mut points) = (analysis::Request::default(), BTreeMap::new());
    wanted.measures = vec![measure];
    for &sampling in samplings {
        wanted.sampling = sampling;
        let found = Analysis::new(&[run.path()], &wanted)?.measure(engine)?;
        points.extend(found.rows.iter().map(|row| (row.generation, row.value)));
    }
    Ok(Vec::from_iter(points))
}

pub fn fitness(arena: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let run = arena.folder.run(&request.run)?;
    let spaced = [Sampling::Every(run.parameters().num_generations.div_ceil(PLAYED_POINTS).max(1)), Sampling::Last];
    let distinct = measured(&run, Measure::Distinct, &spaced, engine)?;
    Ok(json!({ "fitness": measured(&run, Measure::Fitness, &spaced, engine)?, "distinct": distinct }))
}

pub fn strength(arena: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let run = arena.folder.run(&request.run)?;
    Ok(json!({ "strength": measured(&run, Measure::Strength, &[Sampling::All], engine)? }))
}

pub fn elite(arena: &Arena, _: &mut Engine, request: Request) -> Result<Vec<Value>> {
    let run = arena.folder.run(&request.run)?;
    let member = |ranked: &Ranked| {
        let mut member = json!(PageGenome::of_individual(&request.run, &run, ranked.id, &ranked.genome));
        member["fitness"] = ranked.fitness.into();
        member
    };
    Ok(run.elite(request.generation)?.iter().take(MAX_GALLERY).map(member).collect())
}
