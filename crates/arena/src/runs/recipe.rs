//! The form for a new run. Browsers keep these for the runs in the page, so a field must never change its meaning.

use serde::{Deserialize, Serialize};
use symlife::evolution::Overrides;
use symlife::{Error, Result};

use crate::fields::{refusal, whole_number};
use crate::genomes::PageGenome;

const MAX_NAME_CHARS: usize = 64;
/// The parameters that have a field of their own, with its label.
const OWN_FIELDS: [(&str, &str); 5] = [
    ("layer", "Layer"),
    ("num_generations", "Generations"),
    ("generations", "Generations"),
    ("from", "Start from"),
    ("against", "Play against"),
];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub run: String,
    layer: String,
    generations: String,
    from: Vec<PageGenome>,
    against: Vec<PageGenome>,
    /// `KEY = VALUE`, one a line. These can name no file, which a whole configuration could.
    parameters: String,
    /// The page draws it, for when nothing else names one.
    pub drawn_seed: u64,
    /// The totals that the run was extended to, each once it had finished.
    pub extensions: Vec<u32>,
    /// The generation at which it was stopped.
    pub stopped_at: Option<u32>,
    /// The last generation that it was seen to complete. Earlier releases did not keep it.
    pub reached: Option<u32>,
    /// How often it was stopped or resumed, which tells whose recipe is the newer when two tabs hold the run.
    pub revision: u64,
}

/// A fault of the parameters, in the form's words.
pub fn in_parameters(cause: Error) -> Error {
    let label = |name: &str| OWN_FIELDS.iter().find(|field| field.0 == name).map_or(name, |field| field.1).to_owned();
    if let Error::Input(_) = cause { refusal("parameters", symlife::worded(cause, label)) } else { cause }
}

impl Recipe {
    pub fn overrides(&self, rng_seed: Option<u64>) -> Result<Overrides> {
        let plain = self.run.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
        if !plain || !self.run.starts_with(char::is_alphanumeric) || self.run.chars().count() > MAX_NAME_CHARS {
            return Err(refusal(
                "run",
                format!(
                    "it must start with a letter or a digit, and have at most {MAX_NAME_CHARS} of those, spaces, - _ and ."
                ),
            ));
        }
        let mut overrides = Overrides::default();
        overrides.rng_seed = rng_seed.or(Some(self.drawn_seed));
        overrides.set("layer", whole_number("layer", &self.layer, 1..=4)?)?;
        overrides.set("num_generations", whole_number("generations", &self.generations, 0..=100_000)?)?;
        let lines = self.parameters.lines().map(|line| line.split('#').next().unwrap_or(line).trim());
        for line in lines.filter(|line| !line.is_empty()) {
            let name = line.split('=').next().unwrap_or(line).trim().to_lowercase().replace('-', "_");
            if let Some((_, label)) = OWN_FIELDS.iter().find(|field| field.0 == name) {
                return Err(refusal("parameters", format!("{name} has a field of its own above: use {label}")));
            }
            overrides.assign(line).map_err(in_parameters)?;
        }
        overrides.from = self.from.iter().map(PageGenome::genome).collect::<Result<_>>()?;
        overrides.against = self.against.iter().map(PageGenome::genome).collect::<Result<_>>()?;
        overrides.parameters().map_err(in_parameters)?;
        Ok(overrides)
    }
}

pub fn still_evolving(run: &str) -> Error {
    Error::Input(format!("{run} is still evolving: stop it first, or wait for it"))
}
