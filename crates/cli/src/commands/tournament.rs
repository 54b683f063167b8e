//! `symlife tournament` and `symlife hill`.

use symlife::Result;
use symlife::contest::GameSettings;
use symlife::text::counted;
use symlife::tournament::{Place, SharedBoard};
use symlife::verbs::{self, Entrant, HillRank, HillRequest, Standings, TournamentRequest};

use crate::context::Context;
use crate::output::{self, printable};

pub const HELP: &str = "Examples:
  symlife tournament acorn r-pentomino rabbits diehard --trials 1000
  symlife tournament runs/first:elite champion-2 --box 30x30 --trials 100 --html standings.html
  symlife tournament entries --box 16x16 --title Cup --site https://example.org/arena/ --html cup.html --bbcode cup.txt
  symlife tournament runs/first:elite my-patterns --max-side 50 --matrix scores.csv";

pub const HILL_HELP: &str =
    "Its class is the smallest box of a king, such as 8x8 for king-8, that holds its live cells.

Examples:
  symlife hill my-pattern.rle
  symlife hill runs/first:best --html hill.html";

pub fn run(request: &TournamentRequest, context: &Context) -> Result<()> {
    let TournamentRequest { matrix, standings, html, markdown, bbcode, .. } = request;
    let files =
        [("matrix", matrix), ("standings", standings), ("html", html), ("markdown", markdown), ("bbcode", bbcode)];
    let is_piped = context.is_piped(&files)?;
    let (result, engine) = context.call(verbs::tournament, request)?;
    if !is_piped {
        context.print(&result, &engine, describe)?;
    }
    result.unsaved.map_or(Ok(()), Err)
}

pub fn run_hill(request: &HillRequest, context: &Context) -> Result<()> {
    let is_piped = context.is_piped(&[("html", &request.html)])?;
    let (result, engine) = context.call(verbs::hill, request)?;
    if !is_piped {
        context.print(&result, &engine, describe_hill)?;
    }
    result.standings.unsaved.map_or(Ok(()), Err)
}

fn table(standings: &[Entrant]) -> String {
    let rows = standings.iter().map(|Entrant { name, place, width, height, .. }| {
        let Place { rank, score, wins, ties, losses, interval: (low, high), rating, nash, .. } = place;
        let (rating, nash) = (rating.round() as i64, nash.map_or("-".into(), |weight| format!("{weight:.3}")));
        let record = format!("{wins}\t{ties}\t{losses}\t{width} x {height}\t{}", printable(name));
        format!("{rank}\t{score:.4}\t{low:.3}-{high:.3}\t{rating}\t{nash}\t{record}")
    });
    output::table("rank\tscore\t95% interval\trating\tnash\twins\tties\tlosses\tbox\tname", rows)
}

fn describe(result: &Standings) -> String {
    let Standings { title, standings, verdict, final_link, skipped, played, .. } = result;
    let left_out = if skipped.is_empty() { String::new() } else { format!("; {} skipped", skipped.len()) };
    let (games, trials, count) = (counted(played.games(), "game"), counted(played.trials(), "trial"), standings.len());
    let GameSettings { rule, scoring, .. } = played.settings;
    let board = match played.boards()[..] {
        [SharedBoard { torus, steps, .. }] => format!("torus {torus}, {steps} steps, "),
        _ => String::new(),
    };
    let terms = format!("{games} among {count} genomes: {trials} a pair, {board}{rule}, {scoring} scoring{left_out}");
    let caveat = result.caveat().map(|caveat| format!("{caveat} --box gives them one."));
    let link = final_link.as_ref().map(|link| format!("The final: {link}"));
    let lines = [title.clone(), Some(table(standings)), Some(terms), caveat, Some(verdict.clone()), link];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

fn describe_hill(
    HillRank { standings: result, class, rank, same_as, king, score_against_king, .. }: &HillRank,
) -> String {
    let mut lines = vec![table(&result.standings), result.verdict.clone()];
    if result.played.settings != GameSettings::default() {
        let GameSettings { rule, scoring, .. } = result.played.settings;
        lines.push(format!("These games had {rule} and {scoring} scoring, for which the kings were not bred."));
    }
    let name = &result.standings.iter().find(|entrant| entrant.place.index == 0).expect("it has played").name;
    let subject = match same_as {
        Some(rival) if rival != name => format!("This is {rival}. It"),
        _ => printable(name),
    };
    lines.push(format!("\n{subject} is number {rank} of {} on the hill of {class}.", result.standings.len()));
    lines.extend(score_against_king.map(|score| format!("It scores {score:.3} against {king}.")));
    lines.join("\n")
}
