//! `symlife evolve`.

use serde::Serialize;
use symlife::text::counted;
use symlife::verbs::{self, Crowned, EvolveRequest, Evolved};
use symlife::{Error, Result};

use crate::context::Context;
use crate::output::{self, quoted};
use crate::progress;

#[derive(Serialize)]
struct Ending {
    #[serde(flatten)]
    evolved: Evolved,
    champion: Crowned,
}

pub fn run(request: &EvolveRequest, context: &Context) -> Result<()> {
    let (evolved, mut engine) = context.call(verbs::evolve, request).inspect_err(|error| {
        let resume = format!("symlife evolve --out {}", quoted(&request.out.to_string_lossy()));
        match error {
            Error::Interrupted => output::note(format_args!("Stopped and saved. To go on: {resume}")),
            Error::Io { .. } if symlife::run::Run::exists(&request.out) => {
                output::note(format_args!("The last checkpoint is safe. To go on from it: {resume}"));
            }
            _ => {}
        }
    })?;
    let champion = progress::show(&mut engine, "games", |engine| verbs::champion(&evolved.run, engine))?;
    context.print(&Ending { evolved, champion }, &engine, describe)
}

fn describe(Ending { evolved: Evolved { path, generations, run, .. }, champion }: &Ending) -> String {
    let (genome, name) = (&champion.genome, format!("{path}:best"));
    let (width, height, live) = (genome.width(), genome.height(), counted(genome.population().into(), "live cell"));
    let mut lines = vec![format!(
        "The champion, or best genome, of generation {generations} is {name}. It has {live} in a box of {width} x {height}.\n"
    )];
    lines.extend(output::drawn(genome));
    lines.extend(champion.account.iter().map(|sentences| sentences.join("\n") + "\n"));
    let (name, path) = (quoted(&name), quoted(path));
    let mut longer = format!("symlife evolve --out {path}");
    if *generations >= run.parameters().num_generations {
        longer += &format!(" --generations {}", (2 * generations).max(10));
    }
    if run.parameters().max_cell_updates.is_some_and(|budget| 2 * run.cell_updates() > budget.into()) {
        longer += &format!(" --max-cell-updates {:.1e}", 2.0 * run.cell_updates() as f64);
    }
    let next = [
        (format!("symlife report {path}"), "see what happened, on a web page"),
        (format!("symlife play {name} acorn --watch"), "watch the champion play"),
        (longer, "let it evolve further"),
    ];
    let room = next.iter().map(|(command, _)| command.chars().count()).max().unwrap_or(0);
    lines.push("Next:".into());
    lines.extend(next.map(|(command, purpose)| format!("  {command:room$}   # {purpose}")));
    lines.join("\n")
}
