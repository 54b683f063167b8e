//! `symlife play`.

mod watch;

use std::ffi::OsString;
use std::path::PathBuf;

use console::Term;
use serde_json::{Value, json};
use symlife::Result;
use symlife::contest::{Engine, Game, GameSettings, Tally};
use symlife::internal::counted;
use symlife::pattern::{Pattern, SourceRule};
use symlife::picture::Picture;

use crate::context::Context;
use crate::flags::{GENOME_HELP, GameFlags, genome_for, whole_number};
use crate::output::{self, printable};
use crate::{files, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife play acorn r-pentomino --exact
  symlife play runs/first:best acorn --watch
  symlife play mine.rle glider --rng-seed 1 --gif game.gif --rle game.rle")]
pub struct Args {
    #[arg(help = GENOME_HELP)]
    red: OsString,
    /// Its opponent, named in the same ways
    blue: OsString,
    /// Games to play, each with the genomes turned and placed at random
    #[arg(long, value_name = "N", default_value = "1000", value_parser = whole_number::<u64>(1, Engine::MAX_TRIALS))]
    trials: u64,
    /// Play every orientation and placement instead, for the exact odds
    #[arg(long, conflicts_with = "trials")]
    exact: bool,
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
    /// Save it as one web page that replays it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Which game to show, counting from 0
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole_number::<u64>(0, Engine::MAX_TRIALS - 1))]
    trial: u64,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (settings, showing) = (args.game.settings()?, &args.showing);
    let targets =
        [("--png", &showing.png), ("--gif", &showing.gif), ("--rle", &showing.rle), ("--html", &showing.html)];
    let is_piped = files::check_targets(&targets.map(|(flag, path)| (flag, path.as_deref())), context.json)?;
    for (flag, path) in targets {
        files::warn_of_extension(flag, path.as_deref(), flag.trim_start_matches('-'));
    }
    let shows = showing.watch || targets.iter().any(|(_, path)| path.is_some());
    let (red, blue) = (genome_for(settings.rule, &args.red)?, genome_for(settings.rule, &args.blue)?);
    let (torus, steps) = settings.board(red.genome.longest_side().max(blue.genome.longest_side()))?;
    let rng_seed = (shows || !args.exact).then(|| context.rng_seed_or_draw());
    let mut engine = context.engine()?;

    let names = [&red, &blue].map(|named| printable(&named.name));
    let mut shown = None;
    if let Some(rng_seed) = rng_seed.filter(|_| shows) {
        let game = Game::new(&settings, &red.genome, &blue.genome, showing.trial, rng_seed)?;
        let term = if context.json || is_piped { Term::stderr() } else { Term::stdout() };
        shown = Some(showing.show(&term, &mut engine, &settings, &game, &names)?);
    }
    if is_piped {
        return Ok(());
    }

    let total = if args.exact { 0 } else { args.trials };
    let tally = progress::show_games(engine.monitor().clone(), total, "", || match rng_seed.filter(|_| !args.exact) {
        Some(rng_seed) => engine.play(&settings, &red.genome, &blue.genome, args.trials, rng_seed),
        None => engine.exact_odds(&settings, &red.genome, &blue.genome),
    })?;
    let interval = (!args.exact).then(|| tally.confidence_interval());

    if context.json {
        return output::json(&json!({
            "red": red.name, "blue": blue.name, "exact": args.exact,
            "trials": tally.trials, "red_wins": tally.red_wins, "ties": tally.ties, "blue_wins": tally.blue_wins,
            "red_score": tally.red_score(), "confidence_interval": interval, "cell_updates": tally.cell_updates,
            "rule": settings.rule, "scoring": settings.scoring, "torus": torus, "steps": steps,
            "rng_seed": rng_seed, "backend": engine.backend(), "game": shown.map(|(value, _)| value),
        }));
    }
    shown.map_or(Ok(()), |(_, sentence)| output::line(format_args!("{sentence}\n")))?;
    let games = match args.exact {
        true => "Every orientation and placement".into(),
        false => counted(tally.trials, "game"),
    };
    let GameSettings { rule, scoring, .. } = settings;
    output::line(format_args!("{games}: torus {torus}, {steps} steps, {rule}, {scoring} scoring"))?;
    output::line(summary(&tally, &names, interval))
}

fn summary(tally: &Tally, [red, blue]: &[String; 2], interval: Option<(f64, f64)>) -> String {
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

impl Showing {
    /// Shows and saves the game, and returns its result as JSON and as a sentence.
    fn show(
        &self,
        term: &Term,
        engine: &mut Engine,
        settings: &GameSettings,
        game: &Game,
        [red, blue]: &[String; 2],
    ) -> Result<(Value, String)> {
        let (rule, trial, steps) = (settings.rule, self.trial, game.steps);
        if let Some(path) = &self.html {
            files::save(path, super::serve::replay_page(engine, settings, game, [red, blue])?.as_bytes())?;
        }
        if let Some(path) = &self.gif {
            files::save(path, &engine.film(rule, game)?)?;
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
        if let Some(path) = &self.png {
            files::save(path, &Picture::of_board(&end).to_png())?;
        }
        if let Some(path) = &self.rle {
            let opening = Pattern::from_board(&game.opening).with_rule(SourceRule::Immigration(rule));
            files::save_rle(
                path,
                &format!("Red (state 1): {red}\nBlue (state 2): {blue}\nRun it for {steps} steps.\n{sentence}"),
                &opening,
            )?;
        }
        if self.watch {
            watch::watch(term, engine, rule, game, self.speed)?;
        }
        let value = json!({
            "trial": trial, "red_start": first.red, "blue_start": first.blue,
            "red": last.red, "blue": last.blue, "winner": winner,
        });
        Ok((value, sentence))
    }
}
