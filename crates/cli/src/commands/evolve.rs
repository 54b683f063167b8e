//! `symlife evolve`.

use serde::Serialize;
use symlife::text::with_commas;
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
    let (width, height, live) = (genome.width(), genome.height(), genome.population());
    let mut lines = vec![format!(
        "The best genome of generation {generations} is {name} ({width} x {height}, {live} live cells).\n"
    )];
    lines.extend(output::drawn(genome));
    lines.push(scores(champion, run.against().len()) + "\n");
    let (name, path) = (quoted(&name), quoted(path));
    lines.push(format!("Next:\n  symlife play {name} acorn --watch\n  symlife report {path}"));
    let mut longer = format!("  symlife evolve --out {path}");
    if *generations >= run.parameters().num_generations {
        longer += &format!(" --generations {}", (2 * generations).max(10));
    }
    if run.parameters().max_cell_updates.is_some_and(|budget| 2 * run.cell_updates() > budget.into()) {
        longer += &format!(" --max-cell-updates {:.1e}", 2.0 * run.cell_updates() as f64);
    }
    lines.push(longer);
    lines.join("\n")
}

fn scores(&Crowned { score, games, strength, strength_interval, .. }: &Crowned, opponents: usize) -> String {
    let strength = strength.zip(strength_interval).map(|(score, interval)| output::estimate(score, interval));
    let scored = format!("It scores {score:.3} in {} fresh games against", with_commas(games));
    let opponents = match opponents {
        0 => {
            let strength =
                strength.map_or("It is too large for the board on which strength is measured.".into(), |strength| {
                    format!("Its strength is {strength}: its points against a fixed panel, without dead margin.")
                });
            return format!("{strength}\n{scored} shuffles of itself: the paper's measure, which dead margin raises.");
        }
        1 => "its opponent".into(),
        count => format!("its {count} opponents"),
    };
    let strength = strength.map(|strength| format!("\nWithout dead margin, its strength there is {strength}."));
    format!("{scored} {opponents}.{}", strength.unwrap_or_default())
}
