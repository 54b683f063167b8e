//! The search for a counter, a slice at a time. A request says all that the search is, so one that has been lost
//! here begins again and comes to the same end.

use std::sync::Mutex;

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::{Engine, GameSettings};
use symlife::search::{Goal, Search};
use symlife::tournament::BoxSize;
use symlife::{Error, Genome, Result, naming};

use crate::fields::{Terms, fitted, given, parsed, refusal, whole_number};
use crate::genomes::{PageGenome, is_king};
use crate::{Arena, locked};

/// In cell updates: a quick search takes a browser some seconds, and a slice a thirtieth of that.
const QUICK: u64 = 300_000_000_000;
const SLICE: u64 = 10_000_000_000;
const LEAST_GAMES: u64 = 6000;
const MOST_QUICK_GAMES: u64 = 200_000;
const MAX_KEPT: usize = 4;

#[derive(Default)]
pub struct Searches(Mutex<Vec<Search>>);

#[derive(Deserialize)]
pub struct Request {
    against: PageGenome,
    #[serde(rename = "box")]
    box_size: String,
    objective: String,
    /// How many times as long as a quick search.
    effort: String,
    seed: String,
    #[serde(flatten)]
    terms: Terms,
}

/// The cell updates of a candidate's game, unless that is too slow.
fn game_cost(settings: &GameSettings, size: BoxSize, opponent: &Genome) -> Result<u64> {
    let (torus, steps) = settings.board(size.sides().0.max(size.sides().1).max(opponent.longest_side()))?;
    let updates = torus.area() * u64::from(steps.max(1));
    if updates > 4 * QUICK / LEAST_GAMES {
        return Err(Error::Input(format!(
            "games of {steps} steps on {torus} are too slow to search here. The command symlife search takes them"
        )));
    }
    Ok(updates)
}

impl Request {
    /// The search before its first game, and the cell updates of a game.
    fn search(&self) -> Result<(Search, u64)> {
        let (opponent, kings) = (self.against.genome()?, Vec::from_iter(naming::built_ins().filter(is_king)));
        let game = self.terms.options(&PageGenome::sources(&[&self.against])?)?;
        let fit = |size: BoxSize, otherwise: &dyn Fn(String) -> Error| {
            fitted(&game, |settings| Ok((size, settings.clone(), game_cost(settings, size, &opponent)?)), otherwise)
        };
        let (name, width, height) = (&self.against.name, opponent.width(), opponent.height());
        let too_large = |cause| Error::Input(format!("{name} is {width} x {height}, and {cause}"));
        let boxes = kings.iter().map(|king| format!("{0}x{0}", king.genome.width()).parse().map_err(Error::Input));
        let boxes: Vec<BoxSize> = boxes.collect::<Result<_>>()?;
        // More room is the surest edge, so by default the counter is of the next class up, or of the largest that can be.
        let possible = || boxes.iter().filter_map(|&size| fit(size, &too_large).ok());
        let (size, settings, updates) = match parsed("box", &self.box_size)? {
            Some(size) if possible().next().is_some() => fit(size, &|cause| refusal("box", cause))?,
            Some(size) => fit(size, &too_large)?,
            None => {
                let larger = possible().find(|(size, ..)| size.sides().0 > opponent.longest_side());
                larger.or_else(|| possible().next_back()).map_or_else(|| fit(boxes[0], &too_large), Ok)?
            }
        };

        let mut goal = Goal::new(size);
        goal.objective = parsed("objective", &self.objective)?.unwrap_or_default();
        goal.from = kings.into_iter().map(|king| king.genome).filter(|king| size.fit(king).is_ok()).collect();
        (goal.settings, goal.against) = (settings, vec![opponent]);
        let effort: u64 = whole_number("effort", given(&self.effort).unwrap_or("1"), 1..=100)?;
        let games = effort * (QUICK / updates).clamp(LEAST_GAMES, MOST_QUICK_GAMES);
        let search = Search::new(goal, Some(games), whole_number("seed", &self.seed, 0..=u64::MAX)?);
        Ok((search.map_err(|cause| refusal("box", symlife::worded(cause, |name| format!("the {name}"))))?, updates))
    }
}

/// `Progress` in `web/src/challenge.js`.
pub fn search(arena: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let (new, updates) = request.search()?;
    let is_same =
        |old: &mut Search| (old.goal(), old.budget(), old.rng_seed()) == (new.goal(), new.budget(), new.rng_seed());
    let old = locked(&arena.searches.0).extract_if(.., is_same).next();
    let mut search = old.unwrap_or(new);
    let (end, mut stepped) = (search.games() + (SLICE / updates).clamp(1, 30_000), Ok(()));
    while stepped.is_ok() && search.games() < end && search.findings().is_none() {
        stepped = search.step(engine);
    }
    let champion = search.findings().map(|found| found.champion.genome.canonical());
    let is_champion = |genome: &Genome| Some(genome.canonical()) == champion;
    let king =
        champion.as_ref().and_then(|_| naming::built_ins().filter(is_king).find(|king| is_champion(&king.genome)));
    let answer = json!({
        "share": search.share_done(), "games": search.games(), "budget": search.budget(), "leader": search.leader(),
        "is_flat": search.warning().is_some(), "findings": search.findings(),
        "king": king.map(|king| king.name), "is_opponent": search.goal().against.iter().any(is_champion),
        "box": search.goal().box_size.to_string(),
    });
    let mut kept = locked(&arena.searches.0);
    kept.insert(0, search);
    kept.truncate(MAX_KEPT);
    stepped.map(|()| answer)
}
