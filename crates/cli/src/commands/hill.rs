//! `symlife hill`.

use std::ffi::OsString;
use std::path::PathBuf;

use symlife::contest::{GameSettings, Scoring};
use symlife::naming::Hill;
use symlife::report::tournament_page;
use symlife::tournament::Tournament;
use symlife::{Error, Outputs, Result, Rule};

use crate::context::Context;
use crate::files::Targets;
use crate::flags::{GENOME_HELP, whole_number};
use crate::output;
use crate::standings::Standings;

#[derive(clap::Args)]
#[command(after_help = "Its class is the smallest of 5x5, 8x8, 16x16 and 32x32 that holds its live cells.

Examples:
  symlife hill my-pattern.rle
  symlife hill runs/first:best --html hill.html")]
pub struct Args {
    #[arg(value_name = "GENOME", help = GENOME_HELP)]
    genome: OsString,
    /// Games between each pair
    #[arg(long, value_name = "N", default_value_t = Hill::DEFAULT_TRIALS)]
    #[arg(value_parser = whole_number::<u64>(1, Tournament::MAX_TRIALS))]
    trials: u64,
    /// A Life-like rule whose birth counts are odd [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<Rule>,
    /// What a colour scores: growth or total [default: that of the genome's run or search, else growth]
    #[arg(long, value_name = "KIND")]
    scoring: Option<Scoring>,
    /// Write the standings, the matrix and the entrants as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut targets = Targets::new(Outputs::reading([&args.genome]), context.json);
    let page = targets.claim("html", args.html.as_deref(), Some("html"))?;
    let (mut names, mut settings) = (context.names()?, GameSettings::default());
    let own = names.genome(&args.genome)?;
    (settings.rule, settings.scoring) = (names.sources.game_rule(args.rule)?, names.sources.scoring(args.scoring)?);
    let hill = Hill::of(&own.genome).map_err(|cause| Error::Input(format!("{}: {cause}", own.name)))?;
    let (names, genomes) = hill.entrants(&own.name, &own.genome)?;
    let standings = Standings::play(context, &settings, &names, &genomes, Some(args.trials))?;
    let Standings { played, ranking, .. } = &standings;
    let rank = ranking.places.iter().find(|place| place.index == 0).expect("it has played").rank;
    let same_as = hill.rival_like(&own.genome);

    let saved = page.iter().try_for_each(|file| file.save(tournament_page(played, ranking, &names).as_bytes()));
    if context.json {
        let mut report = standings.json();
        (report["box"], report["rank"]) = (hill.box_size.to_string().into(), rank.into());
        report["same_as"] = same_as.into();
        output::json(&report)?;
    } else if !targets.is_piped() {
        let (name, count, class) = (output::printable(&own.name), names.len(), hill.box_size);
        output::line(format_args!("{}\n{}", standings.table(), ranking.verdict()))?;
        if settings != GameSettings::default() {
            let GameSettings { rule, scoring, .. } = settings;
            output::line(format_args!(
                "These games had {rule} and {scoring} scoring, for which the kings were not bred."
            ))?;
        }
        let subject = match same_as {
            Some(rival) if rival != name => format!("This is {rival}. It"),
            _ => name,
        };
        output::line(format_args!("\n{subject} is number {rank} of {count} on the hill of {class}."))?;
    }
    saved
}
