//! `symlife play`.

use std::path::PathBuf;

use console::Term;
use symlife::Result;
use symlife::contest::{Curves, Odds};
use symlife::text::counted;
use symlife::verbs::{Fixture, PlayRequest, Played, whole_number};
use symlife_arena::pages;

use crate::context::Context;
use crate::output::{self, printable};
use crate::progress;
use crate::watch::watch;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife play acorn r-pentomino --exact
  symlife play runs/first:best acorn --watch
  symlife play king-8 acorn --box 8x8 --curves --html why.html
  symlife play runs/first:450 runs/first:449 --as-played --trial 1 --watch
  symlife play mine.rle glider --rng-seed 1 --gif game.gif --rle game.rle")]
pub struct Args {
    #[command(flatten)]
    request: PlayRequest,
    /// Save it as one web page that replays it, with the odds, any --curves and both genomes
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
    let is_piped = context.is_piped(&files)?;
    if is_watched && request.pick.is_none() {
        request.trial.get_or_insert(0);
    }
    let (fixture, mut engine) =
        context.call(|(request, html), engine| Fixture::new(request, html, engine), &(request, html))?;
    if let Some(shown) = fixture.game.as_ref().filter(|_| is_watched) {
        let term = if context.json || is_piped { Term::stderr() } else { Term::stdout() };
        watch(&term, &mut engine, fixture.settings.rule, &shown.game, speed)?;
    }
    // Nobody would see the odds.
    if is_piped && fixture.page.is_none() {
        return Ok(());
    }
    let played = progress::show(&mut engine, "games", |engine| pages::play(fixture, engine))?;
    if is_piped { Ok(()) } else { context.print(&played, &engine, describe) }
}

fn describe(Played { red, blue, odds, game, curves, .. }: &Played) -> String {
    let shown = game.as_ref().map(|shown| format!("{shown}\n\n")).unwrap_or_default();
    let games = if odds.exact { "Every orientation and placement".into() } else { counted(odds.tally.trials, "game") };
    let (Odds { torus, steps, rule, scoring, .. }, names) = (odds, [&red.name, &blue.name].map(|name| printable(name)));
    let means = curves.as_ref().map(|curves| format!("\n\nMean live cells:\n{}", means(curves))).unwrap_or_default();
    format!("{shown}{games}: torus {torus}, {steps} steps, {rule}, {scoring} scoring\n{}{means}", summary(odds, &names))
}

/// A few of the curves' steps, with the first and the last.
fn means(Curves { step, red, blue, red_alone, blue_alone, .. }: &Curves) -> String {
    const PARTS: usize = 6;
    let mut shown = Vec::from_iter((0..=PARTS).map(|part| part * (step.len() - 1) / PARTS));
    shown.dedup();
    // Each cell ends in a tab, so that the last column is aligned too.
    let row = |at: usize| {
        format!("{}\t{:.1}\t{:.1}\t{:.1}\t{:.1}\t", step[at], red[at], blue[at], red_alone[at], blue_alone[at])
    };
    output::table("step\tred\tblue\tred alone\tblue alone\t", shown.into_iter().map(row))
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
