//! `symlife census`.

use symlife::Result;
use symlife::ash::{Census, Unsettled};
use symlife::text::{counted, with_commas};
use symlife::verbs::{self, CensusRequest};

use crate::context::Context;
use crate::output::printable;

pub const HELP: &str = "Examples:
  symlife census r-pentomino
  symlife census runs/first:best --json";

pub fn run(request: &CensusRequest, context: &Context) -> Result<()> {
    let (found, engine) = context.call(verbs::census, request)?;
    let name = printable(&request.genome.name().expect("a command names it").to_string_lossy());
    context.print(&found, &engine, |found| describe(&name, found))
}

fn describe(name: &str, found: &Census) -> String {
    let (steps, population) = (with_commas(found.steps), with_commas(found.population));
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
