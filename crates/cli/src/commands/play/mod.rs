//! `symlife play`.

mod watch;

use std::ffi::OsString;
use std::path::PathBuf;

use console::Term;
use serde_json::{Value, json};
use symlife::contest::{Contest, Engine, Game, GameSettings, Odds};
use symlife::pattern::{Pattern, SourceRule};
use symlife::picture::{self, Picture};
use symlife::replay::AsPlayed;
use symlife::{Error, Outputs, Result};
use symlife_arena::pages::replay_page;
use symlife_arena::{Pick, titles};

use crate::context::Context;
use crate::files::{Target, Targets};
use crate::flags::{GENOME_HELP, GameFlags, whole_number};
use crate::output::{self, counted, printable};
use crate::progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife play acorn r-pentomino --exact
  symlife play runs/first:best acorn --watch
  symlife play runs/first:450 runs/first:449 --as-played --trial 1 --watch
  symlife play mine.rle glider --rng-seed 1 --gif game.gif --rle game.rle")]
pub struct Args {
    #[arg(help = GENOME_HELP)]
    red: OsString,
    /// Its opponent, named in the same ways
    blue: OsString,
    /// Games to play, each with the genomes turned and placed at random
    #[arg(long, value_name = "N", default_value_t = Contest::DEFAULT_TRIALS)]
    #[arg(value_parser = whole_number::<u64>(1, Engine::MAX_TRIALS))]
    trials: u64,
    /// Play every orientation and placement instead, for the exact odds
    #[arg(long, conflicts_with = "trials")]
    exact: bool,
    /// Replay the games that two individuals of a run played there, or one and a fixed opponent of its run
    #[arg(long, conflicts_with_all = ["trials", "exact", "GameFlags"])]
    as_played: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    showing: Showing,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Showing one game")]
struct Showing {
    /// Play it out in the terminal
    #[arg(long)]
    watch: bool,
    /// Steps a second for --watch [default: 30, or enough to end in 20 seconds]
    #[arg(long, value_name = "N", requires = "watch", value_parser = whole_number::<u32>(1, 1_000_000_000))]
    speed: Option<u32>,
    /// Draw its final board
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save it as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Save its opening board for Golly, with a rule file beside it
    #[arg(long, value_name = "FILE")]
    rle: Option<PathBuf>,
    /// Save it as one web page that replays it, with the odds and both genomes
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Which game to show, counting from 0 [default: 0]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(0, Engine::MAX_TRIALS - 1))]
    trial: Option<u64>,
    /// Show a game of this kind: typical (the median margin), or the first that red or blue wins
    #[arg(long, value_name = "KIND", conflicts_with = "trial")]
    pick: Option<Pick>,
}

struct Files {
    png: Option<Target>,
    gif: Option<Target>,
    rle: Option<Target>,
    html: Option<Target>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let showing = &args.showing;
    let mut targets = Targets::new(Outputs::reading([&args.red, &args.blue]), context.json);
    let mut claim = |flag, path: &Option<PathBuf>| targets.claim(flag, path.as_deref(), Some(flag));
    let files = Files {
        png: claim("png", &showing.png)?,
        gif: claim("gif", &showing.gif)?,
        rle: claim("rle", &showing.rle)?,
        html: claim("html", &showing.html)?,
    };
    let is_piped = targets.is_piped();
    let shows = showing.watch
        || showing.trial.is_some()
        || showing.pick.is_some()
        || [&files.png, &files.gif, &files.rle, &files.html].iter().any(|file| file.is_some());
    let (played, named);
    let ([red, blue], settings, rng_seed, contest) = if args.as_played {
        played = as_played(&args, context)?;
        ([&played.red, &played.blue], played.settings(), Some(played.rng_seed()), played.contest())
    } else {
        let mut names = context.names()?;
        named = [names.genome(&args.red)?, names.genome(&args.blue)?];
        let settings = args.game.settings(&names.sources)?;
        settings.board_for(&named[0].genome, &named[1].genome)?;
        let rng_seed = (shows || !args.exact).then(|| context.rng_seed_or_draw());
        let contest = Contest::new(&named[0].genome, &named[1].genome, args.trials, rng_seed.unwrap_or(0));
        (named.each_ref(), settings, rng_seed, contest)
    };
    let mut engine = context.engine()?;

    let names = [red, blue].map(|named| printable(&named.name));
    let total = if args.exact { 0 } else { contest.trials };
    let play = |engine: &mut Engine| {
        progress::show_games(engine.monitor().clone(), total, "", || match args.exact {
            true => Odds::exact(engine, &settings, contest.red, contest.blue),
            false => Odds::sampled(engine, &settings, contest),
        })
    };
    let (mut shown, mut odds) = (None, None);
    if shows {
        let picked = showing.pick.map(|pick| pick.trial(&mut engine, &settings, contest)).transpose()?;
        let trial = picked.or(showing.trial).unwrap_or(0);
        let game = contest.game(&settings, trial)?;
        if let Some(file) = &files.html {
            let titles =
                [red, blue].map(|named| titles::in_file(named.name.as_ref()).unwrap_or(printable(&named.name)));
            let (titles, odds) = (titles.each_ref().map(String::as_str), odds.insert(play(&mut engine)?));
            let page = replay_page(&mut engine, &settings, &game, titles, [contest.red, contest.blue], odds)?;
            file.save(page.as_bytes())?;
        }
        let term = if context.json || is_piped { Term::stderr() } else { Term::stdout() };
        shown = Some(files.save(&mut engine, &settings, &game, trial, &names)?);
        if showing.watch {
            watch::watch(&term, &mut engine, settings.rule, &game, showing.speed)?;
        }
    }
    if is_piped {
        return Ok(());
    }

    let odds = odds.map_or_else(|| play(&mut engine), Ok)?;
    if context.json {
        let game = shown.map(|(value, _)| value);
        return output::json(&Report { red: &red.name, blue: &blue.name, odds, rng_seed, game });
    }
    shown.map_or(Ok(()), |(_, sentence)| output::line(format_args!("{sentence}\n")))?;
    let games = if args.exact { "Every orientation and placement".into() } else { counted(contest.trials, "game") };
    let Odds { torus, steps, rule, scoring, .. } = odds;
    output::line(format_args!("{games}: torus {torus}, {steps} steps, {rule}, {scoring} scoring"))?;
    output::line(summary(&odds, &names))
}

#[derive(serde::Serialize)]
struct Report<'a> {
    red: &'a str,
    blue: &'a str,
    #[serde(flatten)]
    odds: Odds,
    rng_seed: Option<u64>,
    game: Option<Value>,
}

fn as_played(args: &Args, context: &Context) -> Result<AsPlayed> {
    if context.rng_seed.is_some() {
        return Err(Error::Input("--as-played takes the run's own RNG seed: omit --rng-seed".into()));
    }
    let mut names = context.names()?;
    let played = AsPlayed::find(names.genome(&args.red)?, names.genome(&args.blue)?)?;
    let trials = played.contest().trials;
    if let Some(trial) = args.showing.trial.filter(|&trial| trial >= trials) {
        return Err(Error::Input(format!("--trial is {trial}: the run played trials 0 to {}", trials - 1)));
    }
    if args.red != *played.red.name {
        output::note(format_args!("{} was red in the run, so it is red here.", printable(&played.red.name)));
    }
    Ok(played)
}

fn summary(&Odds { tally, confidence_interval: interval, .. }: &Odds, [red, blue]: &[String; 2]) -> String {
    let rows = [("red wins", tally.red_wins, &**red), ("ties", tally.ties, ""), ("blue wins", tally.blue_wins, blue)];
    let lines = rows.map(|(outcome, games, name)| {
        let count = interval.map_or(String::new(), |_| format!("  {games:>0$}", tally.trials.to_string().len()));
        format!("  {outcome:<9}  {:>5.1}%{count}  {name}", 100.0 * games as f64 / tally.trials as f64)
            .trim_end()
            .to_owned()
    });
    let certainty = interval.map_or("exactly".into(), |(low, high)| format!("95% confidence: {low:.4} to {high:.4}"));
    format!("{}\nRed scores {:.4} ({certainty})", lines.join("\n"), tally.red_score())
}

impl Files {
    /// Saves the game, and returns its result as JSON and as a sentence.
    fn save(
        &self,
        engine: &mut Engine,
        settings: &GameSettings,
        game: &Game,
        trial: u64,
        [red, blue]: &[String; 2],
    ) -> Result<(Value, String)> {
        let (rule, steps) = (settings.rule, game.steps);
        if let Some(file) = &self.gif {
            file.save(&picture::film(engine, rule, game)?)?;
        }
        let end = engine.advance(rule, &game.opening, steps)?;
        let (first, last) = (game.opening.counts(), end.counts());
        let scores = settings.scoring.scores(first, last);
        let (winner, verdict) = match scores.red.cmp(&scores.blue) {
            std::cmp::Ordering::Greater => (Some("red"), "red wins"),
            std::cmp::Ordering::Equal => (None, "a tie"),
            std::cmp::Ordering::Less => (Some("blue"), "blue wins"),
        };
        let sentence = format!(
            "Trial {trial}: red goes from {} cells to {}, and blue from {} to {}: {verdict}",
            first.red, last.red, first.blue, last.blue
        );
        if let Some(file) = &self.png {
            file.save(&Picture::of_board(&end).to_png())?;
        }
        if let Some(file) = &self.rle {
            let opening = Pattern::from_board(&game.opening).with_rule(SourceRule::Immigration(rule));
            file.save_rle(
                &format!("Red (state 1): {red}\nBlue (state 2): {blue}\nRun it for {steps} steps.\n{sentence}"),
                &opening,
            )?;
        }
        let value = json!({
            "trial": trial, "red_start": first.red, "blue_start": first.blue,
            "red": last.red, "blue": last.blue, "winner": winner,
        });
        Ok((value, sentence))
    }
}
