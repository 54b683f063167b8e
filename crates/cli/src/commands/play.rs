//! `symlife play`.

use std::path::PathBuf;

use console::Term;
use symlife::Result;
use symlife::contest::{Engine, Odds};
use symlife::outputs::Output;
use symlife::text::counted;
use symlife::verbs::{Fixture, PlayRequest, Played, whole_number};
use symlife_arena::pages::replay_page;
use symlife_arena::titles;

use crate::context::Context;
use crate::output::printable;
use crate::progress;
use crate::watch::watch;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife play acorn r-pentomino --exact
  symlife play runs/first:best acorn --watch
  symlife play runs/first:450 runs/first:449 --as-played --trial 1 --watch
  symlife play mine.rle glider --rng-seed 1 --gif game.gif --rle game.rle")]
pub struct Args {
    #[command(flatten)]
    request: PlayRequest,
    /// Save it as one web page that replays it, with the odds and both genomes
    #[arg(help_heading = "Showing one game", long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Play it out in the terminal
    #[arg(help_heading = "Showing one game", long)]
    watch: bool,
    /// Steps a second for --watch [default: 30, or enough to end in 20 seconds]
    #[arg(help_heading = "Showing one game", long, value_name = "N", requires = "watch", value_parser = whole_number::<u32>(1, 1_000_000_000))]
    speed: Option<u32>,
}

pub fn run(Args { mut request, html, watch: is_watched, speed }: Args, context: &Context) -> Result<()> {
    let files = [("png", &request.png), ("gif", &request.gif), ("rle", &request.rle), ("html", &html)];
    let (is_piped, page) = (context.is_piped(&files)?, request.outputs()?.0.claim_if("html", &html, "html")?);
    if (is_watched || page.is_some()) && request.pick.is_none() {
        request.trial.get_or_insert(0);
    }
    let (fixture, mut engine) = context.call(Fixture::new, &request)?;
    if let Some(shown) = fixture.game.as_ref().filter(|_| is_watched) {
        let term = if context.json || is_piped { Term::stderr() } else { Term::stdout() };
        watch(&term, &mut engine, fixture.settings.rule, &shown.game, speed)?;
    }
    // Nobody would see the odds.
    if is_piped && page.is_none() {
        return Ok(());
    }
    let played = progress::show(&mut engine, "games", |engine| {
        let played = fixture.play(engine)?;
        page.iter().try_for_each(|page| save_page(page, &played, engine)).map(|()| played)
    })?;
    if is_piped { Ok(()) } else { context.print(&played, &engine, describe) }
}

fn save_page(page: &Output, played: &Played, engine: &mut Engine) -> Result<()> {
    let titles =
        [&played.red.name, &played.blue.name].map(|name| titles::in_file(name.as_ref()).unwrap_or(printable(name)));
    page.save(replay_page(engine, played, titles.each_ref().map(String::as_str))?.as_bytes(), engine.monitor())
}

fn describe(Played { red, blue, odds, game, .. }: &Played) -> String {
    let shown = game.as_ref().map(|shown| format!("{shown}\n\n")).unwrap_or_default();
    let games = if odds.exact { "Every orientation and placement".into() } else { counted(odds.tally.trials, "game") };
    let (Odds { torus, steps, rule, scoring, .. }, names) = (odds, [&red.name, &blue.name].map(|name| printable(name)));
    format!("{shown}{games}: torus {torus}, {steps} steps, {rule}, {scoring} scoring\n{}", summary(odds, &names))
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
