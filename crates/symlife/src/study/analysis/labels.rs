//! The columns that tell the runs of a study apart.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::Genome;
use crate::model::evolution::Parameters;
use crate::store::naming;
use crate::store::run::Run;

/// Values by name. They become further columns of a run's rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labels(Vec<(&'static str, Value)>);

pub(crate) fn built_in_name(genome: &Genome) -> Option<&'static str> {
    naming::built_ins().find(|built_in| built_in.genome == *genome).map(|built_in| built_in.name)
}

/// All that decides a run but its seed: each parameter, its founders and its opponents.
pub(crate) fn settings_of(run: &Run) -> Labels {
    let name = |genome: &Genome| {
        let cells = || format!("{}x{}:{}", genome.width(), genome.height(), genome.to_rle_body());
        built_in_name(genome).map_or_else(cells, Into::into)
    };
    let names =
        |genomes: &[Genome]| json!((!genomes.is_empty()).then(|| Vec::from_iter(genomes.iter().map(name)).join(" ")));
    let values = json!(run.parameters());
    let parameters = Parameters::describe().into_iter().map(|about| (about.name, values[about.name].clone()));
    Labels(parameters.chain([("from", names(run.from())), ("against", names(run.against()))]).collect())
}

/// The names whose values are not the same in all.
pub(crate) fn varying(settings: &[Labels]) -> Vec<&'static str> {
    let Some(first) = settings.first() else { return Vec::new() };
    first.names().filter(|name| settings.iter().any(|other| other.get(name) != first.get(name))).collect()
}

impl Labels {
    /// A run's configuration and replicate, and these of its settings.
    pub fn of_replicate(&self, configuration: &str, replicate: u32, names: &[&str]) -> Labels {
        let settings = self.0.iter().filter(|(name, _)| names.contains(name)).cloned();
        Labels(
            [("configuration", json!(configuration)), ("replicate", json!(replicate))]
                .into_iter()
                .chain(settings)
                .collect(),
        )
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|label| label.0 == name).map(|(_, value)| value)
    }

    /// A value as text, if it is set.
    pub fn text(&self, name: &str) -> Option<String> {
        let value = self.get(name).filter(|value| !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), Into::into))
    }
}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
