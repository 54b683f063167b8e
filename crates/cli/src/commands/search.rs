//! `symlife search`.

use symlife::search::{Findings, Objective, Scored, Search};
use symlife::text::{counted, with_commas};
use symlife::verbs::{self, SearchRequest, Searched};
use symlife::{Error, Result};

use crate::context::Context;
use crate::output::{self, quoted};

pub const HELP: &str = "Examples:
  symlife search --out runs/counter --box 7x7 --against acorn --games 8000000
  symlife search --out runs/strongest --box 8x8
  symlife search --out runs/all --box 4x4 --against r-pentomino --exhaustive";

pub fn run(request: &SearchRequest, context: &Context) -> Result<()> {
    let (searched, engine) = context.call(verbs::search, request).inspect_err(|error| {
        if matches!(error, Error::Interrupted) {
            let path = quoted(&request.out.to_string_lossy());
            output::note(format_args!("Stopped and saved. To go on: symlife search --out {path}"));
        }
    })?;
    context.print(&searched, &engine, describe)
}

fn describe(Searched { findings, founder, path, goal, budget, .. }: &Searched) -> String {
    let Findings { games, candidates, champion, archive, .. } = findings;
    let scores = |scored: &Scored| output::estimate(scored.score, scored.interval);
    let (name, cells) = (format!("{path}:champion"), counted(champion.genome.population().into(), "live cell"));
    let (tried, games) = (counted(*candidates, "candidate"), with_commas(*games));
    let mut lines = vec![match founder {
        None => format!("The best of {tried}, after {games} games, is {name} ({cells}).\n"),
        Some(index) => {
            let count = goal.from.len();
            let founder = if count == 1 { "its founder".into() } else { format!("founder {} of {count}", index + 1) };
            format!("Nothing better than {founder} was found in {games} games. {name} is that founder ({cells}).\n")
        }
    }];
    lines.extend(output::drawn(&champion.genome));
    let opponents = match goal.against.len() {
        0 => format!("the {} of the archive", counted(archive.len() as u64, "genome")),
        1 => "its opponent".into(),
        count => format!("its {count} opponents"),
    };
    lines.push(format!(
        "It scores {} in {} fresh games against {opponents}.",
        scores(champion),
        with_commas(champion.games)
    ));
    if goal.objective == Objective::Share {
        lines.push(format!("Its share of the final cells is {:.3}.", champion.share));
    }
    if let Some((reply, duel)) = findings.reply.as_ref().zip(findings.reply_to_champion.as_ref()) {
        let weights = Vec::from_iter(archive.iter().map(|member| member.weight).filter(|&weight| weight > 0.0));
        let (most, count) = (weights.iter().copied().fold(0.0, f64::max), weights.len() as u64);
        lines.push(format!(
            "It has a weight of {most:.2} in their equilibrium, which holds {}.",
            counted(count, "genome")
        ));
        lines.push(format!("The best reply that was found, {path}:reply, scores {} against that,", scores(reply)));
        lines.push(format!("and {} against the champion.", scores(duel)));
    }
    lines.extend(findings.oversight.map(|oversight| {
        let (above, percent) = (oversight.above, 100.0 * oversight.chance);
        format!("The chance that the racing dropped a best genome worth over {above:.3} is at most {percent}%.")
    }));
    lines.push(format!("\nNext:\n  symlife hill {}", quoted(&name)));
    let more = budget.map(|games| games.saturating_mul(4).min(Search::MAX_GAMES));
    lines.extend(more.map(|games| format!("  symlife search --out {} --games {games}", quoted(path))));
    lines.join("\n")
}
