//! A contest between two genomes.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::arguments::{GENOME_HELP, exclusive, seed_or_draw};
use super::{GameOptions, Pick, whole_number};
use crate::error::within;
use crate::formats::pattern::{Pattern, SourceRule};
use crate::formats::picture::{Picture, film};
use crate::model::contest::{Contest, Curves, Engine, Game, GameSettings, Odds};
use crate::model::tournament::{BoxSize, Pair};
use crate::store::naming::{Given, NamedGenome, Names};
use crate::store::replay::AsPlayed;
use crate::study::outputs::{Output, Outputs};
use crate::{Error, Result};

/// What [`play`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayRequest {
    /// The genome in the left half
    #[arg(help = GENOME_HELP)]
    pub red: Given,
    /// Its opponent, named in the same ways
    pub blue: Given,
    /// Games to play, each with the genomes turned and placed at random [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1, Engine::MAX_TRIALS))]
    pub trials: Option<u64>,
    /// Play every orientation and placement instead, for the exact odds
    #[arg(long)]
    pub exact: bool,
    /// Replay the games that two individuals of a run played there, or one and a fixed opponent of its run
    #[arg(long)]
    pub as_played: bool,
    /// Replay the games that the entrants of these indices played in a tournament with this RNG seed
    #[arg(long, value_name = "RED,BLUE")]
    #[serde(deserialize_with = "super::arguments::parsed")]
    pub pair: Option<Pair>,
    /// Put each genome's live cells in the middle of this box, as a tournament does
    #[arg(long = "box", value_name = "WxH")]
    #[serde(rename = "box", deserialize_with = "super::arguments::parsed")]
    pub box_size: Option<BoxSize>,
    /// Also give each side's mean cells by step, together and alone
    #[arg(long)]
    pub curves: bool,
    /// The seed of the turns and places
    #[arg(from_global)]
    pub rng_seed: Option<u64>,
    /// The board, the length and the winner of a game
    #[command(flatten)]
    pub game: GameOptions,
    /// Which game to show, counting from 0 [default: 0]
    #[arg(help_heading = "Showing one game", long, value_name = "N", value_parser = whole_number::<u64>(0, Engine::MAX_TRIALS - 1))]
    pub trial: Option<u64>,
    /// Show a game of this kind
    #[arg(help_heading = "Showing one game", long, value_name = "KIND", ignore_case = true)]
    pub pick: Option<Pick>,
    /// Draw its final board
    #[arg(help_heading = "Showing one game", long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Save it as an animation
    #[arg(help_heading = "Showing one game", long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Save its opening board for Golly, with a rule file beside it
    #[arg(help_heading = "Showing one game", long, value_name = "FILE")]
    pub rle: Option<PathBuf>,
}

/// What [`play`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The genome that was red. In JSON it is its name.
    #[serde(serialize_with = "name")]
    pub red: NamedGenome,
    /// The other.
    #[serde(serialize_with = "name")]
    pub blue: NamedGenome,
    /// The wins, ties and losses, and what they were played under.
    #[serde(flatten)]
    pub odds: Odds,
    /// Exact odds need none, unless a game is shown.
    pub rng_seed: Option<u64>,
    /// The game that is shown, if any was asked for.
    pub game: Option<ShownGame>,
    /// Each side's mean cells by step, if they were asked for.
    pub curves: Option<Curves>,
    /// The settings of every game.
    #[serde(skip)]
    pub settings: GameSettings,
}

fn name<S: serde::Serializer>(named: &NamedGenome, serializer: S) -> Result<S::Ok, S::Error> {
    Some(&named.name).filter(|name| !name.is_empty()).serialize(serializer)
}

/// One game of a contest. It displays as a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct ShownGame {
    trial: u64,
    red_start: u32,
    blue_start: u32,
    red: u32,
    blue: u32,
    winner: Option<&'static str>,
    /// Its opening board and its length.
    #[serde(skip)]
    pub game: Game,
}

impl std::fmt::Display for ShownGame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ShownGame { trial, red_start, blue_start, red, blue, .. } = self;
        let verdict = self.winner.map_or("a tie".into(), |winner| format!("{winner} wins"));
        write!(
            f,
            "Trial {trial}: red goes from {red_start} cells to {red}, and blue from {blue_start} to {blue}: {verdict}"
        )
    }
}

impl PlayRequest {
    fn check(&self) -> Result<()> {
        let (trials, exact) = (("trials", self.trials.is_some()), ("exact", self.exact));
        let (pair, rng_seed) = (("pair", self.pair.is_some()), ("rng_seed", self.rng_seed.is_some()));
        exclusive(exact, &[trials, pair, ("curves", self.curves)])?;
        if pair.1 && !rng_seed.1 && !self.as_played {
            return Err(Error::Input("‹pair› needs the tournament's ‹rng_seed›".into()));
        }
        exclusive(("pick", self.pick.is_some()), &[("trial", self.trial.is_some())])?;
        // The run's own games leave nothing to choose.
        let as_played = ("as_played", self.as_played);
        exclusive(as_played, &[trials, exact, rng_seed, pair, ("box", self.box_size.is_some())])?;
        exclusive(as_played, &self.game.given())
    }
}

/// Plays a contest, and shows one of its games if that is asked for.
pub fn play(request: &PlayRequest, engine: &mut Engine) -> Result<Played> {
    Fixture::new(request, &None, engine)?.play(engine)
}

/// The first half of [`play`], so that a front can show its game before a long contest.
#[doc(hidden)]
pub struct Fixture {
    pub settings: GameSettings,
    pub game: Option<ShownGame>,
    /// The file for the page that the arena makes of it.
    pub page: Option<Output>,
    sides: [NamedGenome; 2],
    recorded: Option<AsPlayed>,
    rng_seed: Option<u64>,
    trials: u64,
    pair: Option<Pair>,
    exact: bool,
    has_curves: bool,
}

impl Fixture {
    pub fn new(request: &PlayRequest, html: &Option<PathBuf>, engine: &mut Engine) -> Result<Fixture> {
        request.check()?;
        let mut outputs = Outputs::reading([&request.red, &request.blue].into_iter().filter_map(Given::name));
        let wanted = [("png", &request.png), ("gif", &request.gif), ("rle", &request.rle), ("html", html)];
        let [png, gif, rle, page] = wanted.map(|(format, path)| outputs.claim_if(format, path, format));
        let (files, page) = ([png?, gif?, rle?], page?);
        let shows = request.trial.is_some() || request.pick.is_some() || wanted.iter().any(|file| file.1.is_some());
        let (monitor, mut names) = (engine.monitor().clone(), Names::on(engine));
        let (mut red, mut blue) = (names.genome(&request.red)?, names.genome(&request.blue)?);
        for (named, side) in [(&mut red, "red"), (&mut blue, "blue")] {
            let Some(size) = request.box_size else { break };
            named.genome = within(if named.name.is_empty() { side } else { &named.name }, size.fit(&named.genome))?;
        }
        let recorded = request.as_played.then(|| AsPlayed::find(red.clone(), blue.clone())).transpose()?;
        let (settings, rng_seed) = match &recorded {
            Some(recorded) => {
                let last = recorded.contest().trials - 1;
                if let Some(trial) = request.trial.filter(|&trial| trial > last) {
                    return Err(Error::Input(format!("‹trial› is {trial}: the run played trials 0 to {last}")));
                }
                if red.name != recorded.red.name {
                    monitor.remark(format!("{} was red in the run, so it is red here.", blue.name));
                    (red, blue) = (blue, red);
                }
                (recorded.settings(), Some(recorded.rng_seed()))
            }
            None => {
                let settings = request.game.settings(&names.sources)?;
                settings.board_for(&red.genome, &blue.genome)?;
                (settings, (shows || !request.exact).then(|| seed_or_draw(request.rng_seed, &monitor)))
            }
        };
        let (trials, sides) = (request.trials.unwrap_or(Contest::DEFAULT_TRIALS), [red, blue]);
        let &PlayRequest { pair, exact, curves: has_curves, .. } = request;
        let fixture =
            Fixture { settings, game: None, page, sides, recorded, rng_seed, trials, pair, exact, has_curves };
        monitor.report("", 0, 0);
        let picked = request.pick.map(|pick| pick.trial(engine, &fixture.settings, fixture.contest())).transpose()?;
        let game = shows.then(|| fixture.show(engine, picked.or(request.trial).unwrap_or(0), files)).transpose()?;
        Ok(Fixture { game, ..fixture })
    }

    pub fn contest(&self) -> Contest<'_> {
        let ([red, blue], rng_seed) = (self.sides.each_ref().map(|named| &named.genome), self.rng_seed.unwrap_or(0));
        let fresh = || match self.pair {
            Some(pair) => pair.contest(red, blue, self.trials, rng_seed),
            None => Contest::new(red, blue, self.trials, rng_seed),
        };
        self.recorded.as_ref().map_or_else(fresh, AsPlayed::contest)
    }

    pub fn play(self, engine: &mut Engine) -> Result<Played> {
        let contest = self.contest();
        engine.monitor().report("", 0, if self.exact { 0 } else { contest.trials });
        let odds = match self.exact {
            true => Odds::exact(engine, &self.settings, contest.red, contest.blue)?,
            false => Odds::sampled(engine, &self.settings, contest)?,
        };
        let curves = self.has_curves.then(|| self.curves(engine)).transpose()?;
        let Fixture { sides: [red, blue], rng_seed, game, settings, .. } = self;
        Ok(Played { red, blue, odds, rng_seed, game, curves, settings })
    }

    pub fn curves(&self, engine: &mut Engine) -> Result<Curves> {
        Curves::of(engine, &self.settings, self.contest())
    }

    /// The file that `rle` saves of a game.
    pub fn rle(&self, shown: &ShownGame) -> Result<String> {
        let (comment, opening) = self.opening(shown);
        opening.to_commented_rle(&comment)
    }

    /// A game's first board, and what to say of it.
    fn opening(&self, shown: &ShownGame) -> (String, Pattern) {
        let [red, blue] = self.sides.each_ref().map(|named| named.name.replace(char::is_control, "\u{FFFD}"));
        let Game { opening, steps, .. } = &shown.game;
        let comment = format!("Red (state 1): {red}\nBlue (state 2): {blue}\nRun it for {steps} steps.\n{shown}");
        (comment, Pattern::from_board(opening).with_rule(SourceRule::Immigration(self.settings.rule)))
    }

    /// Plays one game to its end, and saves it.
    fn show(&self, engine: &mut Engine, trial: u64, [png, gif, rle]: [Option<Output>; 3]) -> Result<ShownGame> {
        let (settings, monitor) = (&self.settings, engine.monitor().clone());
        let (game, rule) = (self.contest().game(settings, trial)?, settings.rule);
        let end = engine.advance(rule, &game.opening, game.steps)?;
        let (first, last) = (game.opening.counts(), end.counts());
        let scores = settings.scoring.scores(first, last);
        let winner = (scores.red != scores.blue).then_some(if scores.red > scores.blue { "red" } else { "blue" });
        let shown = ShownGame {
            trial,
            red_start: first.red,
            blue_start: first.blue,
            red: last.red,
            blue: last.blue,
            winner,
            game,
        };
        if let Some(file) = gif {
            file.save(&film(engine, rule, &shown.game)?, &monitor)?;
        }
        if let Some(file) = png {
            file.save(&Picture::of_board(&end).to_png(), &monitor)?;
        }
        if let Some(file) = rle {
            let (comment, opening) = self.opening(&shown);
            file.save_rle(&comment, &opening, &monitor)?;
        }
        Ok(shown)
    }
}
