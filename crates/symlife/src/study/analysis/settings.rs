//! The columns that tell the runs of a study apart.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Genome;
use crate::model::evolution::Parameters;
use crate::store::naming;
use crate::store::run::Run;

/// Values by name. They become further columns of a run's rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings(Vec<(Cow<'static, str>, Value)>);

pub(crate) fn built_in_name(genome: &Genome) -> Option<&'static str> {
    naming::built_ins().find(|built_in| built_in.genome == *genome).map(|built_in| built_in.name)
}

/// The names whose values are not the same in all.
pub(crate) fn varying(settings: &[Settings]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let names = settings.iter().flat_map(Settings::names).filter(|&name| seen.insert(name));
    names.filter(|name| settings.iter().any(|other| other.get(name) != settings[0].get(name))).collect()
}

impl Settings {
    /// All that decides a run but its seed: each parameter, its founders, its opponents and its labels.
    pub fn of(run: &Run) -> Settings {
        let name = |genome: &Genome| {
            let cells = || format!("{}x{}:{}", genome.width(), genome.height(), genome.to_rle_body());
            built_in_name(genome).map_or_else(cells, Into::into)
        };
        let names = |genomes: &[Genome]| {
            json!((!genomes.is_empty()).then(|| Vec::from_iter(genomes.iter().map(name)).join(" ")))
        };
        let values = json!(run.parameters());
        let parameters = Parameters::describe().into_iter().map(|about| (about.name, values[about.name].clone()));
        let ours = parameters.chain([("from", names(run.from())), ("against", names(run.against()))]);
        let labels = run.labels().iter().map(|(name, value)| (name.clone().into(), value.clone()));
        Settings(ours.map(|(name, value)| (name.into(), value)).chain(labels).collect())
    }

    /// A run's configuration and replicate, and these of its settings.
    pub fn of_replicate(&self, configuration: &str, replicate: u32, names: &[&str]) -> Settings {
        let settings = self.0.iter().filter(|(name, _)| names.contains(&name.as_ref())).cloned();
        let place = [("configuration".into(), json!(configuration)), ("replicate".into(), json!(replicate))];
        Settings(place.into_iter().chain(settings).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_ref())
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|setting| setting.0 == name).map(|(_, value)| value)
    }

    /// A value as text, if it is set.
    pub fn text(&self, name: &str) -> Option<String> {
        let value = self.get(name).filter(|value| !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), Into::into))
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
