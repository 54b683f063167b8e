//! The text log that the original writes: its parameters, then a line for each birth.

use std::collections::BTreeMap;

use super::python;
use super::settings::{self, Settings};
use crate::model::evolution::Parameters;

const MAX_SETTINGS: usize = 1000;

pub(super) struct Log {
    pub(super) parameters: Parameters,
    pub(super) rng_seed: Option<u64>,
    /// By the number of the birth, from 0.
    pub(super) births: BTreeMap<u64, Fitnesses>,
    /// The settings that the imported run cannot record.
    pub(super) warnings: Vec<String>,
}

/// What the log says of a birth, to three decimal places.
#[derive(Clone, Copy)]
pub(super) struct Fitnesses {
    pub(super) parent_a: f64,
    pub(super) parent_b: Option<f64>,
    pub(super) child: f64,
}

/// Reads a line that gives the birth's number and the fitness of each parent, the child and the replaced.
fn birth(line: &str) -> Option<(u64, Fitnesses)> {
    let mut values = line.strip_prefix("Run")?.split(':').skip(1).map(|field| field.split_whitespace().next());
    let number = values.next()??.parse().ok()?;
    let share = |value: Option<&str>| value?.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    match values.take(5).map(share).collect::<Option<Vec<f64>>>()?[..] {
        [parent_a, child, _] => Some((number, Fitnesses { parent_a, parent_b: None, child })),
        [parent_a, parent_b, child, _] => Some((number, Fitnesses { parent_a, parent_b: Some(parent_b), child })),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Log, String> {
    let mut assignments = Vec::new();
    let mut births = BTreeMap::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some((name, value)) = line.split_once('=').filter(|(name, _)| python::is_name(name.trim_end())) {
            if assignments.len() == MAX_SETTINGS {
                return Err(format!("line {number}: a log has at most {MAX_SETTINGS} parameters"));
            }
            let value = python::literal(value).unwrap_or_else(|| value.trim().into());
            assignments.push((number, name.trim_end().to_ascii_lowercase(), value));
        } else {
            births.extend(birth(line));
        }
    }
    let Settings { table, unsupported: mut warnings } = settings::translate(assignments);
    for needed in ["experiment_type_num", "pop_size", "num_generations"] {
        if !table.contains_key(needed) {
            return Err(format!("this is not a whole Model-S log: it has no line {needed} = …"));
        }
    }
    let mut parameters = Parameters::published();
    let mut rng_seed = None;
    let known = Parameters::describe();
    for (name, value) in &table {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        if name == "rng_seed" {
            rng_seed = text.parse().ok();
        } else if name == "experiment_type_num" || known.iter().any(|parameter| parameter.name == name) {
            parameters.set(name, text).map_err(|cause| cause.to_string())?;
        } else {
            warnings.push(format!("symlife has no parameter {name}, so the run does not record it"));
        }
    }
    parameters.validate().map_err(|cause| cause.to_string())?;
    Ok(Log { parameters, rng_seed, births, warnings })
}
