//! Runs, with their curves and elites: those of a served folder, or those that evolve in the page.

mod history;
mod in_page;
mod page_run;
mod recipe;
mod served;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::evolution::{GenerationSummary, Ranked};
use symlife::{Error, Genome, Result, naming};

use self::history::History;
pub use self::in_page::InPage;
use self::recipe::Recipe;
pub use self::served::Served;
use crate::Arena;
use crate::genomes::PageGenome;

/// About how many points a curve has, at most, when they are read and when they take games.
const READ_POINTS: u32 = 400;
const PLAYED_POINTS: u32 = 20;
const MAX_GALLERY: usize = 200;
const MAX_OPPONENTS_SHOWN: usize = 12;

/// Where runs are kept and evolved, one at a time.
pub trait Runs: Send + Sync {
    /// `Listing` in `web/src/runs.js`.
    fn list(&self, request: Request) -> Value;

    fn read(&self, run: &str, reader: &mut dyn FnMut(&dyn History) -> Result<Value>) -> Result<Value>;

    /// The curves that take games, and whether there is `more` to be had by asking again.
    fn measures(&self, run: &str, engine: &mut Engine) -> Result<Value>;

    fn start(&self, recipe: Recipe, engine: Engine) -> Result<()>;

    /// `generations` is the total. Only a larger one changes the run.
    fn resume(&self, run: &str, generations: u32, engine: Engine) -> Result<()>;

    /// Stops the evolution, if `run` is its name or `None`, and returns once it is saved.
    fn stop(&self, run: Option<&str>);

    fn in_page(&self) -> Result<&InPage> {
        Err(Error::Input("that is only for runs that evolve in the page".into()))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    run: String,
    generation: u32,
    generations: u32,
    table: String,
    /// What the browser has kept of the runs in the page. One that cannot be read is left alone.
    recipes: Vec<Value>,
}

pub fn list(arena: &Arena, _: &mut Engine, request: Request) -> Result<Value> {
    Ok(arena.runs.list(request))
}

pub fn start(arena: &Arena, engine: &mut Engine, recipe: Recipe) -> Result<()> {
    arena.runs.start(recipe, engine.another())
}

pub fn resume(arena: &Arena, engine: &mut Engine, request: Request) -> Result<()> {
    arena.runs.resume(&request.run, request.generations, engine.another())
}

pub fn stop(arena: &Arena, _: &mut Engine, request: Request) -> Result<()> {
    // A page that is behind the times must not stop a later evolution.
    arena.runs.stop(Some(&request.run));
    Ok(())
}

pub fn measures(arena: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    arena.runs.measures(&request.run, engine)
}

pub fn table(arena: &Arena, _: &mut Engine, request: Request) -> Result<String> {
    arena.runs.in_page()?.table(&request.run, &request.table)
}

pub fn forget(arena: &Arena, _: &mut Engine, request: Request) -> Result<()> {
    arena.runs.in_page().map(|runs| runs.forget(&request.run))
}

pub fn advance(arena: &Arena, _: &mut Engine, _: IgnoredAny) -> Result<bool> {
    arena.runs.in_page().map(InPage::advance)
}

pub fn curves(arena: &Arena, _: &mut Engine, request: Request) -> Result<Value> {
    arena.runs.read(&request.run, &mut |run| {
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
            let mean =
                |elite: &Vec<Ranked>| elite.iter().map(|member| member.fitness).sum::<f64>() / elite.len() as f64;
            curves["against"] = generations
                .iter()
                .zip(&run.elites(&generations)?)
                .map(|(at, elite)| json!([at, mean(elite)]))
                .collect();
        }
        Ok(curves)
    })
}

fn member(name: &str, run: &dyn History, id: u64, genome: &Genome) -> Value {
    json!(PageGenome::of_individual(name, &run.parameters().game(), id, genome))
}

pub fn elite(arena: &Arena, _: &mut Engine, request: Request) -> Result<Value> {
    arena.runs.read(&request.run, &mut |run| {
        let ranked = |ranked: &Ranked| {
            let mut member = member(&request.run, run, ranked.id, &ranked.genome);
            member["fitness"] = ranked.fitness.into();
            member
        };
        Ok(run.elites(&[request.generation])?[0].iter().take(MAX_GALLERY).map(ranked).collect())
    })
}

/// A counter's opponents and, once it has a generation and is at rest, the winner of its play-off.
pub fn cast(arena: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    arena.runs.read(&request.run, &mut |run| {
        let opponent = |(genome, number): (&Genome, u32)| {
            let known = naming::built_ins().find(|entry| entry.genome == *genome);
            PageGenome::new(&known.map_or(format!("opponent {number}"), |entry| entry.name.into()), genome)
        };
        let opponents = Vec::from_iter(run.against().iter().zip(1..).take(MAX_OPPONENTS_SHOWN).map(opponent));
        let is_due = !opponents.is_empty() && run.last_generation().is_some() && !run.is_busy();
        let champion = is_due.then(|| run.champion(engine)).transpose()?.map(|champion| {
            let mut member = member(&request.run, run, champion.id, &champion.genome);
            member["fitness"] = champion.score.into();
            member
        });
        Ok(json!({ "opponents": opponents, "champion": champion }))
    })
}
