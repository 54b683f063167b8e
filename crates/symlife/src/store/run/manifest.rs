//! `run.json`: all that it takes to replay a run.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{MANIFEST, has_checkpoint};
use crate::error::AtPath;
use crate::formats::text;
use crate::model::evolution::{Labels, Overrides, Parameters, Setup};
use crate::store::envelope::{FORMAT_VERSION, check_version, damaged};
use crate::store::files::write_atomically;
use crate::{Error, Genome, Result};

/// What made a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// The model's own operators.
    Evolve,
    /// A caller's operators.
    Custom,
    /// Model-S.
    Import,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format_version: u32,
    /// Of the program that began the run.
    pub version: String,
    pub source: Source,
    /// An imported run may have none.
    pub rng_seed: Option<u64>,
    #[serde(deserialize_with = "Parameters::deserialize_stored")]
    pub parameters: Parameters,
    #[serde(with = "genomes")]
    pub from: Vec<Genome>,
    #[serde(with = "genomes")]
    pub against: Vec<Genome>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub given_fitness: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adjusted_fitness: bool,
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
}

impl Manifest {
    pub fn new(source: Source, setup: Setup) -> Manifest {
        let Setup { parameters, rng_seed, from, against, given_fitness, adjusted_fitness, labels } = setup;
        let (format_version, version) = (FORMAT_VERSION, env!("CARGO_PKG_VERSION").into());
        Manifest {
            format_version,
            version,
            source,
            rng_seed: Some(rng_seed),
            parameters,
            from,
            against,
            given_fitness,
            adjusted_fitness,
            labels,
        }
    }

    pub fn setup(&self) -> Setup {
        let Manifest { parameters, rng_seed, from, against, given_fitness, adjusted_fitness, labels, .. } =
            self.clone();
        Setup { parameters, rng_seed: rng_seed.unwrap_or(0), from, against, given_fitness, adjusted_fitness, labels }
    }

    /// `None` if the folder holds no run of ours.
    pub fn read(folder: &Path) -> Result<Option<Manifest>> {
        let path = folder.join(MANIFEST);
        // This comes first, since a writer that is starting makes the checkpoint after run.json.
        let has_checkpoint = has_checkpoint(folder);
        let text = match fs::read(&path) {
            Ok(bytes) => text::decode(&bytes),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory) =>
            {
                return if has_checkpoint { Err(damaged(&path, "it is missing")) } else { Ok(None) };
            }
            Err(cause) => return Err(cause).at(&path),
        };
        let value: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        // Other programs write files of this name too.
        if !has_checkpoint && !["format_version", "rng_seed", "source"].iter().all(|key| value.get(key).is_some()) {
            return Ok(None);
        }
        check_version(&path, value["format_version"].as_u64().unwrap_or(0))?;
        serde_json::from_str(&text).map(Some).map_err(|cause| damaged(&path, cause))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n";
        write_atomically(&folder.join(MANIFEST), text.as_bytes())
    }
}

/// What replays the run whose `run.json`, at `path`, has this text.
pub(crate) fn replaying(text: &str, path: &Path) -> Result<Overrides> {
    let refusal =
        |cause| Error::Input(format!("parameters come in TOML or in a run's run.json, and this is neither: {cause}"));
    let manifest: Manifest = serde_json::from_str(text).map_err(refusal)?;
    let mut overrides = Overrides::from(&manifest.setup());
    overrides.rng_seed = manifest.rng_seed;
    overrides.custom_run = (manifest.source == Source::Custom).then(|| path.into());
    Ok(overrides)
}

/// Genomes as a list of `width`, `height` and `rle`.
pub(crate) mod genomes {
    use serde::{Deserializer, Serializer, de};

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Stored {
        width: u32,
        height: u32,
        rle: String,
    }

    pub fn serialize<S: Serializer>(genomes: &[Genome], serializer: S) -> Result<S::Ok, S::Error> {
        let stored =
            |genome: &Genome| Stored { width: genome.width(), height: genome.height(), rle: genome.to_rle_body() };
        serializer.collect_seq(genomes.iter().map(stored))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Genome>, D::Error> {
        let genome =
            |stored: Stored| Genome::from_rle_body(stored.width, stored.height, &stored.rle).map_err(de::Error::custom);
        Vec::deserialize(deserializer)?.into_iter().map(genome).collect()
    }
}
