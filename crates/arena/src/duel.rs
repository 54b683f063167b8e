//! One game of a pair, its files, and the pair's odds and curves: what `symlife play` gives for the same seed.

use serde::Deserialize;
use serde_json::{Value, json};
use symlife::contest::{Contest, Engine, Game};
use symlife::naming::Given;
use symlife::verbs::{Fixture, Pick, PlayRequest};
use symlife::{Error, Result, Rule, Torus, link, pattern, picture};

use crate::Arena;
use crate::fields::{Terms, fitted, given, parsed, whole_number};
use crate::genomes::PageGenome;
use crate::pages::replay_page;
use crate::recording::Replay;

/// In cell updates: what takes a few seconds, and what may be taken when it is asked for. That holds any pair of a
/// tournament that has its default trials.
const MAX_USUAL_ODDS: u64 = 100_000_000_000;
const MAX_ASKED_ODDS: u64 = 500_000_000_000;
const MAX_TRIALS: u64 = 1_000_000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    red: PageGenome,
    blue: PageGenome,
    #[serde(flatten)]
    terms: Terms,
    seed: String,
    trial: String,
    /// These two make it a tournament's own contest.
    pair: String,
    trials: String,
    /// Whether the odds are to be exact, if that is quick.
    exact: bool,
    pick: Option<Pick>,
}

struct Duel {
    /// For sampled odds, with no game shown.
    request: PlayRequest,
    trial: u64,
    torus: Torus,
    cell_updates: u64,
    /// The trials that were asked for, which may be more than are played.
    asked: Option<u64>,
    exact: bool,
}

impl Request {
    fn duel(&self) -> Result<Duel> {
        let mut request = PlayRequest::default();
        request.game = self.terms.options(&PageGenome::sources(&[&self.red, &self.blue])?)?;
        let (red, blue) = (self.red.named()?, self.blue.named()?);
        let larger = if red.genome.longest_side() < blue.genome.longest_side() { &blue } else { &red };
        let too_large = |cause| {
            let (name, width, height) = (&larger.name, larger.genome.width(), larger.genome.height());
            Error::Input(format!(
                "{name} is {width} x {height}, and {cause}. Choose a smaller pattern, or fewer steps in the game’s settings"
            ))
        };
        let (torus, steps) =
            fitted(&request.game, |settings| link::board_for(settings, &red.genome, &blue.genome), too_large)?;
        let cell_updates = torus.area() * u64::from(steps.max(1));

        (request.red, request.blue) = (Given::Genome(red), Given::Genome(blue));
        request.rng_seed = Some(whole_number("seed", given(&self.seed).unwrap_or("1"), 0..=u64::MAX)?);
        let trial = whole_number("trial", given(&self.trial).unwrap_or("0"), 0..=u64::MAX)?;
        let damaged = |key| Error::Input(format!("the link is damaged: its key {key} cannot be read"));
        request.pair = parsed("pair", &self.pair).map_err(|_| damaged("pair"))?;
        let asked = given(&self.trials).map(|text| whole_number("trials", text, 1..=Engine::MAX_TRIALS));
        let asked = asked.transpose().map_err(|_| damaged("trials"))?;
        request.trials = Some(match asked {
            Some(trials) => trials.min(MAX_ASKED_ODDS / cell_updates).min(MAX_TRIALS),
            None => usual_trials(cell_updates),
        });
        Ok(Duel { request, trial, torus, cell_updates, asked, exact: self.exact })
    }
}

fn usual_trials(cell_updates: u64) -> u64 {
    Contest::DEFAULT_TRIALS.min(MAX_USUAL_ODDS / cell_updates)
}

impl Duel {
    /// Exact odds take at most a game for each offset and pair of orientations.
    fn exact_is_quick(&self) -> bool {
        (64 * self.torus.area()).saturating_mul(self.cell_updates) <= MAX_ASKED_ODDS
    }

    /// What `symlife play` sets up, with these changes to its request.
    fn fixture(&self, engine: &mut Engine, change: impl FnOnce(&mut PlayRequest)) -> Result<Fixture> {
        let mut request = self.request.clone();
        change(&mut request);
        Fixture::new(&request, &None, engine)
    }

    fn for_odds(&self, engine: &mut Engine) -> Result<Fixture> {
        self.fixture(engine, |request| {
            if self.exact && self.exact_is_quick() {
                (request.exact, request.trials, request.pair) = (true, None, None);
            }
        })
    }

    /// Its first games, as many as the usual odds have: stepping them in stretches is slower than playing them.
    fn for_curves(&self, engine: &mut Engine) -> Result<Fixture> {
        self.fixture(engine, |request| request.trials = request.trials.min(Some(usual_trials(self.cell_updates))))
    }

    fn showing(&self, engine: &mut Engine) -> Result<Fixture> {
        self.fixture(engine, |request| request.trial = Some(self.trial))
    }

    fn game(&self, engine: &mut Engine) -> Result<(Fixture, Game)> {
        let fixture = self.fixture(engine, |_| {})?;
        fixture.contest().game(&fixture.settings, self.trial).map(|game| (fixture, game))
    }
}

/// The game, and for each genome that comes from another rule, whether that one could be played.
pub fn replay(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let (Fixture { settings, .. }, game) = request.duel()?.game(engine)?;
    let other_rule = |genome: &PageGenome| {
        let (name, rule) = genome.rule.as_ref().map(|name| (name, name.parse::<Rule>().ok()))?;
        let playable = rule.is_some_and(|rule| rule.allows_two_colours());
        (rule != Some(settings.rule)).then(|| json!({ "rule": name, "playable": playable }))
    };
    let mut answer = json!(Replay::of(engine, &settings, &game, [&request.red.name, &request.blue.name])?);
    answer["other_rules"] = json!([other_rule(&request.red), other_rule(&request.blue)]);
    Ok(answer)
}

pub fn odds(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let duel = request.duel()?;
    let mut answer = json!(duel.for_odds(engine)?.play(engine)?.odds);
    answer["exact_is_quick"] = duel.exact_is_quick().into();
    answer["in_tournament"] = json!(duel.request.pair.and(duel.asked));
    Ok(answer)
}

/// `Means` in `web/src/growth.js`.
pub fn curves(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let curves = request.duel()?.for_curves(engine)?.curves(engine)?;
    Ok(json!({ "curves": curves, "games": curves.games }))
}

pub fn pick(_: &Arena, engine: &mut Engine, request: Request) -> Result<u64> {
    let pick = request.pick.ok_or_else(|| Error::Input("bad request: no pick".into()))?;
    let fixture = request.duel()?.fixture(engine, |_| {})?;
    pick.trial(engine, &fixture.settings, fixture.contest())
}

pub fn rle(_: &Arena, engine: &mut Engine, request: Request) -> Result<String> {
    let fixture = request.duel()?.showing(engine)?;
    fixture.rle(fixture.game.as_ref().expect("a game was asked for"))
}

/// The file that teaches Golly the rule of a saved RLE.
pub fn golly_rule(_: &Arena, engine: &mut Engine, request: Request) -> Result<Value> {
    let rule = request.duel()?.fixture(engine, |_| {})?.settings.rule;
    let name = format!("{}.rule", pattern::immigration_rule_name(rule));
    Ok(json!({ "name": name, "text": pattern::immigration_rule_file(rule)? }))
}

pub fn gif(_: &Arena, engine: &mut Engine, request: Request) -> Result<Vec<u8>> {
    let (fixture, game) = request.duel()?.game(engine)?;
    picture::film(engine, fixture.settings.rule, &game)
}

pub fn html(_: &Arena, engine: &mut Engine, request: Request) -> Result<String> {
    let duel = request.duel()?;
    let mut played = duel.for_odds(engine)?.play(engine)?;
    (played.game, played.curves) = (duel.showing(engine)?.game, Some(duel.for_curves(engine)?.curves(engine)?));
    replay_page(engine, &played)
}
