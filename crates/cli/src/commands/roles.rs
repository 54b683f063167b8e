//! `symlife roles`.

use std::ffi::OsString;

use symlife::roles::{Growth, RoleSettings, Roles, roles};
use symlife::{Error, Result, Rule};

use crate::context::Context;
use crate::flags::{step_count, whole_number};
use crate::output;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  symlife roles runs/first:1234
  symlife roles marked.cells
  symlife roles runs/first:best --seam 5"
)]
pub struct Args {
    /// A genome with borders, a fusion of a run (RUN:ID), a plaintext pattern whose partners are parted by |, or any genome with --seam
    genome: OsString,
    /// A dead column between two partners, counting from 0; repeat it for more partners
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = whole_number::<u32>(0, symlife::Genome::MAX_SIDE.into()))]
    seam: Vec<u32>,
    /// A Life-like rule whose birth counts are odd [default: that of the genome's file or run, else B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<Rule>,
    /// Steps to run
    #[arg(long, value_name = "N", default_value_t = RoleSettings::default().steps, value_parser = step_count())]
    steps: u32,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut names = context.names()?;
    let named = names.genome(&args.genome)?;
    let seams = if args.seam.is_empty() && !named.genome.has_borders() { &named.seams } else { &args.seam };
    if seams.is_empty() && !named.genome.has_borders() {
        return Err(Error::Input(format!(
            "{} has no marked partners: name a fusion of a run (symlife lineage RUN:ID lists those among its \
             ancestors), part the partners of a plaintext pattern with columns of |, or give --seam COLUMN",
            named.name
        )));
    }
    let mut settings = RoleSettings::default();
    (settings.rule, settings.steps) = (names.sources.game_rule(args.rule)?, args.steps);
    let found = roles(&named.genome, seams, &settings, context.engine()?.monitor())?;
    if context.json { output::json(&found) } else { output::line(describe(&found, args.steps)) }
}

fn describe(found: &Roles, steps: u32) -> String {
    let word = |is: bool, yes: &'static str, no: &'static str| if is { yes } else { no };
    let mut text = format!(
        "Growth in {steps} steps, with each partner in turn as red\n\
         columns rows       red   blue orange  green weighted  alone  2021     2022"
    );
    for partner in &found.partners {
        let Growth { red, blue, orange, green, .. } = partner.growth;
        text += &format!(
            "\n{:<7} {:<7} {red:>6} {blue:>6} {orange:>6} {green:>6} {:>8.2} {:>6}  {:<7}  {}, {}, {}",
            format!("{}-{}", partner.left, partner.left + partner.width - 1),
            format!("{}-{}", partner.top, partner.top + partner.height - 1),
            partner.weighted_growth,
            partner.growth_alone,
            partner.manager_2021.map_or("-", |is| word(is, "manager", "worker")),
            word(partner.manager_2022, "manager", "worker"),
            word(partner.insider, "insider", "outsider"),
            word(partner.ensemblist, "ensemblist", "soloist"),
        );
    }
    let [by_sum, by_maximum, management, mutualism, interaction] =
        [found.success_by_sum, found.success_by_maximum, found.management, found.mutualism, found.interaction]
            .map(|is| word(is, "yes", "no"));
    format!(
        "{text}\nThe whole grows by {}. Success by sum: {by_sum}. Success by maximum: {by_maximum}.\n\
         Management: {management}. Mutualism: {mutualism}. Interaction: {interaction}.",
        found.growth
    )
}
