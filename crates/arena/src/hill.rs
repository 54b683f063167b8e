//! A pattern's rank on its hill: what `symlife hill` gives. A large class takes long, so the page asks for more and
//! more trials, and shows each answer meanwhile.

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::link::Site;
use symlife::naming::{self, Given};
use symlife::verbs::{self, HillRequest};
use symlife::{Genome, Result};

use crate::Arena;
use crate::fields::{Terms, given, whole_number};
use crate::genomes::PageGenome;

const ROUNDS: [u64; 5] = [2, 10, 50, 200, HillRequest::DEFAULT_TRIALS];
/// The cell updates of the longest round that is played without being asked for.
const QUICK: u64 = 300_000_000_000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    genome: PageGenome,
    #[serde(flatten)]
    terms: Terms,
    seed: String,
    /// With none, it is the first round.
    trials: Option<u64>,
}

/// `Rank` in `web/src/hill.js`.
pub fn rank(_: &Arena, engine: &mut Engine, asked: Request) -> Result<Value> {
    let (game, mut request) = (asked.terms.options(&PageGenome::sources(&[&asked.genome])?)?, HillRequest::default());
    let (challenger, trials) =
        (asked.genome.named()?, asked.trials.unwrap_or(ROUNDS[0]).min(HillRequest::DEFAULT_TRIALS));
    let own = challenger.genome.trimmed();
    (request.genome, request.rule, request.scoring) = (Given::Genome(challenger), game.rule, game.scoring);
    request.rng_seed = Some(whole_number("seed", given(&asked.seed).unwrap_or("1"), 0..=u64::MAX)?);
    request.trials = Some(trials);
    let hill = verbs::hill(&request, engine)?;
    let (mut answer, played) = (json!(hill), &hill.standings.played);
    for (at, entrant) in hill.standings.standings.iter().enumerate() {
        let (row, index) = (&mut answer["standings"][at], entrant.place.index);
        let rival = naming::built_in(&entrant.name).filter(|_| index > 0);
        row["rows"] = json!(rival.as_ref().map_or(own.rows(), Genome::rows));
        row["yields"] = played.score(0, index).into();
        row["link"] = json!(rival.and_then(|_| hill.standings.link(&Site::default(), 0, index)));
    }
    let next = ROUNDS.into_iter().find(|&next| next > trials);
    answer["next"] =
        json!(next.map(|next| json!({ "trials": next, "is_quick": played.cell_updates() / trials * next <= QUICK })));
    Ok(answer)
}
