//! One game of a pair, its files, and the pair's odds: what `symlife play` gives for the same seed.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::{Contest, Engine, Game, GameSettings, Odds};
use symlife::pattern::{self, Pattern, SourceRule};
use symlife::{Error, Genome, Result, picture};

use super::Arena;
use super::genomes::PageGenome;
use super::pages::replay_page;
use super::recording::Replay;

/// These are in cell updates, and each keeps its work to a few seconds.
const MAX_GAME: u64 = 3_000_000_000;
const MAX_SAMPLED_ODDS: u64 = 100_000_000_000;
const MAX_EXACT_ODDS: u64 = 500_000_000_000;

/// The settings are text, as they were typed. An empty `torus` or `steps` follows the genomes.
#[derive(Deserialize)]
pub struct Request {
    red: PageGenome,
    blue: PageGenome,
    rule: String,
    scoring: String,
    torus: String,
    steps: String,
    seed: String,
    trial: String,
}

struct Duel {
    settings: GameSettings,
    red: Genome,
    blue: Genome,
    rng_seed: u64,
    game: Game,
}

fn whole_number<T: FromStr>(name: &str, text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Error::Input(format!("{name} is {text:?}: it must be a whole number from 0, and not huge")))
}

impl Request {
    fn names(&self) -> [&str; 2] {
        [&self.red.name, &self.blue.name]
    }

    fn duel(&self) -> Result<Duel> {
        let mut settings = GameSettings::default();
        settings.rule = self.rule.parse().map_err(Error::Input)?;
        settings.scoring = self.scoring.parse().map_err(Error::Input)?;
        if !self.torus.is_empty() {
            settings.torus = Some(self.torus.parse().map_err(Error::Input)?);
        }
        if !self.steps.is_empty() {
            settings.steps = Some(whole_number("steps", &self.steps)?);
        }
        let (red, blue) = (self.red.genome()?, self.blue.genome()?);
        let (torus, steps) = settings.board_for(&red, &blue)?;
        Replay::check_size(torus, steps)?;
        if torus.area() * u64::from(steps) > MAX_GAME {
            return Err(Error::Input(format!(
                "a game of {steps} steps on a board of {torus} is too large for the arena, whose limit is {MAX_GAME} cell updates. Set a smaller torus or fewer steps, or use symlife play"
            )));
        }
        let rng_seed = whole_number("the RNG seed", &self.seed)?;
        let game = Game::new(&settings, &red, &blue, whole_number("trial", &self.trial)?, rng_seed)?;
        Ok(Duel { settings, red, blue, rng_seed, game })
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

    fn odds(&self, odds: Odds) -> Value {
        let mut answer = json!(odds);
        answer["exact_is_quick"] = self.exact_is_quick().into();
        answer
    }
}

pub fn replay(_: &Arena, engine: &mut Engine, request: Request) -> Result<Replay> {
    let duel = request.duel()?;
    Replay::of(engine, &duel.settings, &duel.game, request.names())
}

pub fn sampled_odds(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let duel = request.duel()?;
    let trials = Contest::DEFAULT_TRIALS.min(MAX_SAMPLED_ODDS / duel.cell_updates());
    let contest = Contest::new(&duel.red, &duel.blue, trials, duel.rng_seed);
    Ok(duel.odds(Odds::sampled(engine, &duel.settings, contest)?))
}

pub fn exact_odds(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let duel = request.duel()?;
    if !duel.exact_is_quick() {
        return Err(Error::Input("the exact odds of this pair take too long here: use symlife play --exact".into()));
    }
    Ok(duel.odds(Odds::exact(engine, &duel.settings, &duel.red, &duel.blue)?))
}

pub fn rle(_: &Arena, _: &mut Engine, request: Request) -> Result<String> {
    let duel = request.duel()?;
    Ok(Pattern::from_board(&duel.game.opening).with_rule(SourceRule::Immigration(duel.settings.rule)).to_rle())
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
    let duel = request.duel()?;
    replay_page(engine, &duel.settings, &duel.game, request.names())
}
