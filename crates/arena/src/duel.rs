//! One game of a pair, its files, and the pair's odds: what `symlife play` gives for the same seed.

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::{Contest, Engine, Game, GameSettings};
use symlife::naming::Given;
use symlife::pattern::{self, Pattern, SourceRule};
use symlife::verbs::{self, GameOptions, Pick, PlayRequest, Played};
use symlife::{Error, Genome, Result, Rule, picture};

use crate::Arena;
use crate::fields::{Terms, board_for, given, refusal, whole_number};
use crate::genomes::PageGenome;
use crate::pages::replay_page;
use crate::recording::Replay;

/// These are in cell updates, and each keeps its work to a few seconds.
const MAX_GAME: u64 = 3_000_000_000;
const MAX_SAMPLED_ODDS: u64 = 100_000_000_000;
const MAX_EXACT_ODDS: u64 = 500_000_000_000;

#[derive(Deserialize)]
pub struct Request {
    red: PageGenome,
    blue: PageGenome,
    #[serde(flatten)]
    terms: Terms,
    seed: String,
    trial: String,
    /// Whether the odds are to be exact, if that is quick.
    #[serde(default)]
    exact: bool,
    pick: Option<Pick>,
}

struct Duel {
    settings: GameSettings,
    red: Genome,
    blue: Genome,
    rng_seed: u64,
    trial: u64,
    game: Game,
}

impl Request {
    fn names(&self) -> [&str; 2] {
        [&self.red.name, &self.blue.name]
    }

    fn duel(&self) -> Result<Duel> {
        let settings = self.terms.settings(&PageGenome::sources(&[&self.red, &self.blue])?)?;
        let (red, blue) = (self.red.genome()?, self.blue.genome()?);
        let (torus, steps) = board_for(&settings, &red, &blue)?;
        Replay::check_size(torus, steps).map_err(|cause| refusal("torus", cause))?;
        if torus.area() * u64::from(steps) > MAX_GAME {
            return Err(refusal(
                "torus",
                format!(
                    "a game of {steps} steps on a board of {torus} is too large for the arena, whose limit is {MAX_GAME} cell updates. Set a smaller torus or fewer steps"
                ),
            ));
        }
        let rng_seed = whole_number("seed", given(&self.seed).unwrap_or("1"), 0..=u64::MAX)?;
        let trial = whole_number("trial", given(&self.trial).unwrap_or("0"), 0..=u64::MAX)?;
        let game = Game::new(&settings, &red, &blue, trial, rng_seed)?;
        Ok(Duel { settings, red, blue, rng_seed, trial, game })
    }
}

impl Duel {
    fn cell_updates(&self) -> u64 {
        self.game.opening.torus().area() * u64::from(self.game.steps.max(1))
    }

    /// Exact odds take at most a game for each offset and pair of orientations.
    fn exact_is_quick(&self) -> bool {
        (64 * self.game.opening.torus().area()).saturating_mul(self.cell_updates()) <= MAX_EXACT_ODDS
    }

    fn contest(&self) -> Contest<'_> {
        let trials = Contest::DEFAULT_TRIALS.min(MAX_SAMPLED_ODDS / self.cell_updates());
        Contest::new(&self.red, &self.blue, trials, self.rng_seed)
    }

    /// What `symlife play` gives. `is_shown` adds this very game.
    fn play(&self, engine: &mut Engine, exact: bool, is_shown: bool) -> Result<Played> {
        let mut request = PlayRequest::default();
        [request.red, request.blue] = [&self.red, &self.blue].map(|genome| Given::Genome(genome.clone().into()));
        (request.game, request.rng_seed) = (GameOptions::from(&self.settings), Some(self.rng_seed));
        request.exact = exact && self.exact_is_quick();
        (request.trials, request.trial) =
            ((!request.exact).then(|| self.contest().trials), is_shown.then_some(self.trial));
        verbs::play(&request, engine)
    }
}

/// The game, and for each genome that comes from another rule, whether that one could be played.
pub fn replay(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let duel = request.duel()?;
    let other_rule = |genome: &PageGenome| {
        let (name, rule) = genome.rule.as_ref().map(|name| (name, name.parse::<Rule>().ok()))?;
        let playable = rule.is_some_and(|rule| rule.allows_two_colours());
        (rule != Some(duel.settings.rule)).then(|| json!({ "rule": name, "playable": playable }))
    };
    let mut answer = json!(Replay::of(engine, &duel.settings, &duel.game, request.names())?);
    answer["other_rules"] = json!([other_rule(&request.red), other_rule(&request.blue)]);
    Ok(answer)
}

pub fn odds(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let duel = request.duel()?;
    let mut answer = json!(duel.play(engine, request.exact, false)?.odds);
    answer["exact_is_quick"] = duel.exact_is_quick().into();
    Ok(answer)
}

pub fn pick(_: &Arena, engine: &mut Engine, request: Request) -> Result<u64> {
    let (duel, pick) = (request.duel()?, request.pick.ok_or_else(|| Error::Input("bad request: no pick".into()))?);
    pick.trial(engine, &duel.settings, duel.contest())
}

pub fn rle(_: &Arena, _: &mut Engine, request: Request) -> Result<String> {
    let duel = request.duel()?;
    Pattern::from_board(&duel.game.opening).with_rule(SourceRule::Immigration(duel.settings.rule)).to_rle()
}

/// The file that teaches Golly the rule of a saved RLE.
pub fn golly_rule(_: &Arena, _: &mut Engine, request: Request) -> Result<Value> {
    let rule = request.duel()?.settings.rule;
    let name = format!("{}.rule", pattern::immigration_rule_name(rule));
    Ok(json!({ "name": name, "text": pattern::immigration_rule_file(rule)? }))
}

pub fn gif(_: &Arena, engine: &mut Engine, request: Request) -> Result<Vec<u8>> {
    let duel = request.duel()?;
    picture::film(engine, duel.settings.rule, &duel.game)
}

pub fn html(_: &Arena, engine: &mut Engine, request: Request) -> Result<String> {
    let played = request.duel()?.play(engine, request.exact, true)?;
    replay_page(engine, &played, request.names())
}
