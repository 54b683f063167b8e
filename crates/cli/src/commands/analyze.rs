//! `symlife analyze`.

use symlife::Result;
use symlife::analysis::Measure;
use symlife::verbs::{self, AnalyzeRequest};

use crate::context::Context;
use crate::output;

pub fn help() -> String {
    let lines = String::from_iter(Measure::ALL.iter().map(|measure| {
        let mark = if Measure::DEFAULT.contains(measure) { '*' } else { ' ' };
        format!("\n{mark} {:<23}{}", measure.name(), measure.description())
    }));
    format!("Measures, all but strength seeded by each run's own --rng-seed. The usual ones are marked *:{lines}")
}

pub fn run(request: &AnalyzeRequest, context: &Context) -> Result<()> {
    context.is_piped(&[("out", &request.out)])?;
    let (found, _) = context.call(verbs::analyze, request)?;
    match (context.json, &request.out) {
        (true, _) => output::json(&found.rows),
        (false, None) => output::bytes(found.to_csv().as_bytes()),
        (false, Some(_)) => Ok(()),
    }
}
