//! `symlife census`.

use std::ffi::OsString;

use indicatif::HumanCount;
use symlife::ash::{Census, CensusSettings, Unsettled, census};
use symlife::{Result, Rule};

use crate::context::Context;
use crate::flags::{GENOME_HELP, whole_number};
use crate::output::{self, counted, printable};

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  symlife census r-pentomino
  symlife census runs/first:best --json"
)]
pub struct Args {
    #[arg(help = GENOME_HELP)]
    genome: OsString,
    /// A Life-like rule without B0 [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<Rule>,
    /// Steps after which the genome counts as unsettled
    #[arg(long, value_name = "N", default_value_t = CensusSettings::default().max_steps)]
    #[arg(value_parser = whole_number::<u64>(0, CensusSettings::MAX_STEPS))]
    max_steps: u64,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut names = context.names()?;
    let named = names.genome(&args.genome)?;
    let mut settings = CensusSettings::default();
    (settings.rule, settings.max_steps) = (names.sources.rule(args.rule)?, args.max_steps);
    let found = census(&named.genome, &settings, context.engine()?.monitor())?;
    if context.json { output::json(&found) } else { output::line(describe(&printable(&named.name), &found)) }
}

fn describe(name: &str, found: &Census) -> String {
    let (steps, population) = (HumanCount(found.steps), HumanCount(found.population));
    if let Some(reason) = found.unsettled {
        let advice = if reason == Unsettled::StepLimit { " (see --max-steps)" } else { "" };
        return format!("{name} has not settled after {steps} steps, with {population} cells: {reason}{advice}");
    }
    let (objects, kinds) = (counted(found.productivity(), "object"), counted(found.diversity() as u64, "kind"));
    if found.objects.is_empty() {
        return format!("{name} dies out within {steps} steps, and leaves no objects");
    }
    let mut text = format!("{name} settles within {steps} steps, and leaves {objects} of {kinds}");
    let wide = found.objects.iter().filter_map(|object| Some(object.name?.len())).max().unwrap_or(0);
    for object in &found.objects {
        text += &format!("\n{:>6}  {:<wide$}  {}", object.count, object.name.unwrap_or(""), object.code);
    }
    text
}
