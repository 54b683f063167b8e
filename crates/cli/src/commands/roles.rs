//! `symlife roles`.

use symlife::Result;
use symlife::roles::{Growth, Partner, RoleSettings, Roles};
use symlife::verbs::{self, RolesRequest};

use crate::context::Context;
use crate::output;

pub const HELP: &str = "Examples:
  symlife roles runs/first:1234
  symlife roles marked.cells
  symlife roles runs/first:best --seam 5";

pub fn run(request: &RolesRequest, context: &Context) -> Result<()> {
    let (found, engine) = context.call(verbs::roles, request)?;
    context.print(&found, &engine, |found| describe(found, request.steps.unwrap_or(RoleSettings::default().steps)))
}

fn describe(found: &Roles, steps: u32) -> String {
    let word = |is: bool, yes: &'static str, no: &'static str| if is { yes } else { no };
    let rows = found.partners.iter().map(|partner @ Partner { left, top, weighted_growth, growth_alone, .. }| {
        let Growth { red, blue, orange, green, .. } = partner.growth;
        format!(
            "{left}-{}\t{top}-{}\t{red}\t{blue}\t{orange}\t{green}\t{weighted_growth:.2}\t{growth_alone}\t{}\t{}, {}, {}",
            left + partner.width - 1,
            top + partner.height - 1,
            partner.manager_2021.map_or("-", |is| word(is, "manager", "worker")),
            word(partner.manager_2022, "manager", "worker"),
            word(partner.insider, "insider", "outsider"),
            word(partner.ensemblist, "ensemblist", "soloist"),
        )
    });
    let table = output::table("columns\trows\tred\tblue\torange\tgreen\tweighted\talone\t2021\t2022", rows);
    let text = format!("Growth in {steps} steps, with each partner in turn as red\n{table}");
    let [by_sum, by_maximum, management, mutualism, interaction] =
        [found.success_by_sum, found.success_by_maximum, found.management, found.mutualism, found.interaction]
            .map(|is| word(is, "yes", "no"));
    format!(
        "{text}\nThe whole grows by {}. Success by sum: {by_sum}. Success by maximum: {by_maximum}.\n\
         Management: {management}. Mutualism: {mutualism}. Interaction: {interaction}.",
        found.growth
    )
}
