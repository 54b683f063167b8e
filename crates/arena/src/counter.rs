//! The search for a counter, a slice at a time. A request says all that the search is, so one that has been lost
//! here begins again and comes to the same end.

use std::sync::Mutex;

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::search::{Goal, Search};
use symlife::tournament::BoxSize;
use symlife::{Genome, Result, naming};

use crate::fields::{Terms, board_for, given, refusal, whole_number};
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

impl Request {
    /// The search before its first game, and the cell updates of a game.
    fn search(&self) -> Result<(Search, u64)> {
        let (opponent, kings) = (self.against.genome()?, Vec::from_iter(naming::built_ins().filter(is_king)));
        // More room is the surest edge, so by default the counter is of the next class up.
        let sides = kings.iter().map(|king| king.genome.width());
        let side = sides.clone().find(|&side| side > opponent.longest_side()).or(sides.max()).unwrap_or(1);
        let size = given(&self.box_size).map_or(format!("{side}x{side}"), str::to_owned);
        let size: BoxSize = size.parse().map_err(|_| refusal("box", "it must be a size, such as 8x8"))?;

        let mut goal = Goal::new(size);
        goal.settings = self.terms.settings(&PageGenome::sources(&[&self.against])?)?;
        goal.objective =
            given(&self.objective).unwrap_or("points").parse().map_err(|cause| refusal("objective", cause))?;
        goal.from = kings.into_iter().map(|king| king.genome).filter(|king| size.fit(king).is_ok()).collect();
        let empty = Genome::from_fn(size.sides().0, size.sides().1, |_, _| false)?;
        let (torus, steps) = board_for(&goal.settings, &empty, &opponent)?;
        goal.against = vec![opponent];

        let updates = torus.area() * u64::from(steps.max(1));
        if updates > 4 * QUICK / LEAST_GAMES {
            return Err(refusal(
                "box",
                format!(
                    "games on {torus} are too slow to search here: take a smaller box or opponent, or use the command symlife search"
                ),
            ));
        }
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
    let answer = json!({
        "share": search.share_done(), "games": search.games(), "budget": search.budget(), "leader": search.leader(),
        "is_flat": search.warning().is_some(), "findings": search.findings(),
        "is_king": search.findings().is_some_and(|found| search.goal().founder_like(&found.champion.genome).is_some()),
    });
    let mut kept = locked(&arena.searches.0);
    kept.insert(0, search);
    kept.truncate(MAX_KEPT);
    stepped.map(|()| answer)
}
