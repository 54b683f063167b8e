//! The parameters that a user gave, apart from those left to their defaults.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer};

use super::parameters::canonical_name;
use super::value::{Value, excerpt, json_text};
use super::{FusionAcceptance, Labels, Parameters, Setup};
use crate::model::contest::Sources;
use crate::{Error, Genome, Result, draw_rng_seed};

/// About how many games decide a fitness against fixed opponents, as against a default population.
const GAMES_AGAINST: usize = 400;

/// What a user gave. The rest takes its default in a new run, and its recorded value in a resumed one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    values: BTreeMap<&'static str, String>,
    /// The seed of all randomness. A new run without one draws it.
    pub rng_seed: Option<u64>,
    /// See [`Setup::from`](Setup#structfield.from).
    pub from: Vec<Genome>,
    /// See [`Setup::against`].
    pub against: Vec<Genome>,
    /// Those of `from` and of `against`. A new run takes from them the rule and the scoring that are not given.
    pub sources: [Sources; 2],
    /// See [`Setup::given_fitness`]. A run that has it must be given it again to be resumed.
    pub given_fitness: bool,
    /// See [`Setup::adjusted_fitness`]. The same holds for it.
    pub adjusted_fitness: bool,
    /// See [`Setup::labels`].
    pub labels: Labels,
    /// Whether a new run takes what is not given from [`Parameters::published`].
    pub(crate) as_published: bool,
    /// The parameters that a file sets in a way that cannot be read, each with the refusal unless it is given anew.
    pub(crate) unread: BTreeMap<&'static str, String>,
    /// The `run.json` that these come from, if its run had a caller's own children.
    pub(crate) custom_run: Option<PathBuf>,
}

impl Overrides {
    /// Sets `rng_seed` or one of the [`Parameters`] by name.
    pub fn set(&mut self, name: &str, value: impl Display) -> Result<()> {
        let (name, text) = (canonical_name(name)?, value.to_string());
        match name {
            "rng_seed" => {
                let refusal =
                    || format!("rng_seed is {}: it must be a whole number from 0 to 2^64 - 1", excerpt(&text));
                self.rng_seed = Some(text.trim().parse().map_err(|_| Error::Input(refusal()))?);
            }
            "from" | "against" => {
                return Err(Error::Input(format!("{name} takes genomes, so it is set with ‹{name}›")));
            }
            _ => {
                Parameters::default().set(name, &text)?;
                self.values.insert(name, text);
            }
        }
        Ok(())
    }

    /// Sets a parameter from `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<()> {
        let refusal = || format!("\"{}\" has no value: write KEY=VALUE, as in pop_size=100", excerpt(assignment));
        let (name, value) = assignment.split_once('=').ok_or_else(|| Error::Input(refusal()))?;
        self.set(name, value)
    }

    /// Takes those of these parameters that are not given from `others`.
    pub(crate) fn fill_in(&mut self, names: &[&str], others: &Parameters) {
        for (name, text) in others.texts().into_iter().filter(|(name, _)| names.contains(name)) {
            self.values.entry(name).or_insert(text);
        }
    }

    /// Adds what `later` gives, which wins where both give something.
    pub(crate) fn merge(&mut self, later: Overrides) {
        self.values.retain(|name, _| !later.unread.contains_key(name));
        self.values.extend(later.values);
        self.rng_seed = later.rng_seed.or(self.rng_seed.filter(|_| !later.unread.contains_key("rng_seed")));
        self.unread.extend(later.unread);
        self.as_published |= later.as_published;
        self.custom_run = later.custom_run.or(self.custom_run.take());
        self.given_fitness |= later.given_fitness;
        self.adjusted_fitness |= later.adjusted_fitness;
        self.labels.extend(later.labels);
        let [from, against] = later.sources;
        if !later.from.is_empty() {
            (self.from, self.sources[0]) = (later.from, from);
        }
        if !later.against.is_empty() {
            (self.against, self.sources[1]) = (later.against, against);
        }
    }

    /// The `num_generations` that was given, if any.
    pub fn num_generations(&self) -> Option<u32> {
        let mut parameters = Parameters::default();
        parameters.set("num_generations", self.values.get("num_generations")?).ok()?;
        Some(parameters.num_generations)
    }

    /// The budget that was given, if any.
    pub(crate) fn max_cell_updates(&self) -> Option<u64> {
        Value::read(self.values.get("max_cell_updates")?).ok()
    }

    /// The parameters of a new run, checked.
    pub fn parameters(&self) -> Result<Parameters> {
        Ok(self.seeded_setup(0)?.parameters)
    }

    /// The setup of a new run, checked.
    pub fn setup(&self) -> Result<Setup> {
        self.seeded_setup(self.rng_seed.unwrap_or_else(draw_rng_seed))
    }

    fn seeded_setup(&self, rng_seed: u64) -> Result<Setup> {
        let mut defaults = if self.as_published { Parameters::published() } else { Parameters::default() };
        let [mut sources, against] = self.sources.clone();
        sources.merge(&against);
        let inherited = sources.beyond(|name| self.values.contains_key(name))?;
        inherited.iter().try_for_each(|(name, value)| defaults.set(name, value))?;
        let mut setup = self.applied_to(&Setup::new(defaults, rng_seed))?;
        if let Some(index) = self.from.iter().position(Genome::has_borders)
            && !self.values.contains_key("borders")
        {
            return Err(Error::Input(format!(
                "genome {} of from has borders: set borders to true to keep them, or to false to make them dead cells",
                index + 1
            )));
        }
        let parameters = &mut setup.parameters;
        if parameters.fusion_acceptance == FusionAcceptance::Strict
            && self.values.contains_key("fusion_acceptance")
            && !self.values.contains_key("immediate_symbiosis_flag")
        {
            return Err(Error::Input(
                "fusion_acceptance is strict, but no fusion is tested without immediate_symbiosis_flag".into(),
            ));
        }
        // In Model-S the ramp is as long as the run, and its file could not tell how long that is.
        if self.unread.contains_key("num_generations") && !self.values.contains_key("area_ramp_generations") {
            parameters.area_ramp_generations = parameters.num_generations;
        }
        if !self.values.contains_key("elite_size") {
            parameters.elite_size = parameters.elite_size.min(parameters.pop_size);
        }
        if !self.values.contains_key("num_trials") && !self.against.is_empty() {
            parameters.num_trials = GAMES_AGAINST.div_ceil(self.against.len()) as u32;
        }
        setup.validate()?;
        Ok(setup)
    }

    /// `base` with these changes, unchecked.
    pub(crate) fn applied_to(&self, base: &Setup) -> Result<Setup> {
        let is_given = |name| self.values.contains_key(name) || name == "rng_seed" && self.rng_seed.is_some();
        if let Some((_, refusal)) = self.unread.iter().find(|&(&name, _)| !is_given(name)) {
            return Err(Error::Input(refusal.clone()));
        }
        let mut parameters = base.parameters.clone();
        self.values.iter().try_for_each(|(name, text)| parameters.set(name, text))?;
        let given = |ours: &Vec<Genome>, base: &Vec<Genome>| if ours.is_empty() { base.clone() } else { ours.clone() };
        let mut setup = Setup::new(parameters, self.rng_seed.unwrap_or(base.rng_seed));
        setup.from = given(&self.from, &base.from).iter().map(|genome| setup.in_model(genome)).collect();
        setup.against = given(&self.against, &base.against).iter().map(Genome::without_borders).collect();
        setup.labels = base.labels.clone().into_iter().chain(self.labels.clone()).collect();
        Ok(Setup { given_fitness: self.given_fitness, adjusted_fitness: self.adjusted_fitness, ..setup })
    }
}

impl From<&Parameters> for Overrides {
    fn from(parameters: &Parameters) -> Overrides {
        Overrides { values: parameters.texts().into_iter().collect(), ..Overrides::default() }
    }
}

impl From<&Setup> for Overrides {
    fn from(setup: &Setup) -> Overrides {
        let Setup { parameters, rng_seed, from, against, given_fitness, adjusted_fitness, labels } = setup.clone();
        let (rng_seed, values) = (Some(rng_seed), Overrides::from(&parameters));
        Overrides { rng_seed, from, against, given_fitness, adjusted_fitness, labels, ..values }
    }
}

/// Reads a map from names to values, as [`Overrides::set`] takes them.
impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut overrides = Overrides::default();
        for (name, value) in serde_json::Map::deserialize(deserializer)? {
            overrides.set(&name, json_text(&value)).map_err(serde::de::Error::custom)?;
        }
        Ok(overrides)
    }
}
