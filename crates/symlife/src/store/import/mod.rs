//! The logs and pickles of Turney's Model-S, from Python 2 or 3. Nothing in them is executed.
//!
//! ```no_run
//! use symlife::import::{Archive, Options};
//!
//! let run = Archive::read("old/logs", &Options::default())?.write_run("runs/old")?;
//! # Ok::<(), symlife::Error>(())
//! ```

mod births;
mod folder;
mod log;
mod numpy;
mod pickle;
mod python;
mod seed;
mod settings;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use crate::formats::text::read_text;
use crate::model::evolution::{Birth, Parameters, Ranked};
use crate::store::run::{self, Run};
use crate::{Error, Result};
use seed::Seed;
pub(crate) use settings::read_model_parameters;

/// A log of the paper's size has 4 MB.
const MAX_LOG_BYTES: u64 = 256 << 20;

/// How to read a folder.
#[derive(Clone, Debug, Default, serde::Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Name of the log to read, where the folder has several
    #[arg(long, value_name = "NAME")]
    pub log: Option<String>,
    /// Warn of a damaged pickle, as a killed run leaves, and import the rest
    #[arg(long)]
    pub skip_damaged: bool,
}

/// What one run of the original left, read and checked.
#[derive(Clone, Debug)]
pub struct Archive {
    log: PathBuf,
    parameters: Parameters,
    rng_seed: Option<u64>,
    births: Vec<Birth>,
    elites: Vec<(u32, Vec<Ranked>)>,
    warnings: Vec<String>,
}

/// The seeds of a file, and whether they are all of them.
fn read_seeds(path: &Path, options: &Options, warnings: &mut Vec<String>) -> Result<(Vec<Seed>, bool)> {
    let file = File::open(path).map_err(|cause| Error::Input(format!("cannot read {}: {cause}", path.display())))?;
    let mut seeds = Vec::new();
    let Err(fault) = seed::read_all(BufReader::new(file), &mut seeds) else { return Ok((seeds, true)) };
    if !options.skip_damaged {
        return Err(Error::Input(format!("{}: {fault} (‹skip_damaged› imports the rest)", path.display())));
    }
    warnings.push(format!("{}: {fault}: skipped", path.display()));
    Ok((seeds, false))
}

/// The stored births that agree with the elites. Runs that share a folder append to one file, each from id 0.
fn matching_births<'a>(stored: &'a [Seed], elites: &BTreeMap<u64, Seed>) -> Option<&'a [Seed]> {
    let agrees = |run: &&[Seed]| {
        let mut shared = run.iter().filter_map(|seed| Some((seed, elites.get(&seed.id?)?))).peekable();
        shared.peek().is_some() && shared.all(|(born, elite)| born.genome == elite.genome)
    };
    stored.chunk_by(|earlier, later| earlier.id < later.id).filter(agrees).max_by_key(|run| run.len())
}

/// Every elite seed by id. If any lacks one, they are numbered in order, and nothing is known of their births.
fn identify(elites: &mut [(u32, &Path, Vec<Seed>)]) -> Result<(BTreeMap<u64, Seed>, bool)> {
    let has_ids = elites.iter().flat_map(|elite| &elite.2).all(|seed| seed.id.is_some());
    let mut by_id = BTreeMap::<u64, Seed>::new();
    for (_, path, seeds) in elites {
        for seed in seeds {
            let id = seed.id.filter(|_| has_ids).unwrap_or(by_id.len() as u64);
            seed.id = Some(id);
            if by_id.entry(id).or_insert_with(|| seed.clone()).genome != seed.genome {
                return Err(Error::Input(format!(
                    "{}: seed {id} has other cells than it had earlier: the pickles are not all from one run",
                    path.display()
                )));
            }
        }
    }
    Ok((by_id, has_ids))
}

impl Archive {
    /// Reads a log, its `-pickle-N.bin` elites and, if the folder has one, `all_seed_storage.bin`.
    pub fn read(folder: impl AsRef<Path>, options: &Options) -> Result<Archive> {
        let files = folder::find(folder.as_ref(), options.log.as_deref())?;
        let in_log = |text: &str| format!("{}: {text}", files.log.display());
        let mut log =
            log::read(&read_text(&files.log, MAX_LOG_BYTES)?).map_err(|fault| Error::Input(in_log(&fault)))?;
        let mut warnings: Vec<String> = log.warnings.iter().map(|warning| in_log(warning)).collect();

        let mut elites = Vec::new();
        for (&generation, path) in &files.elites {
            if let (seeds, true) = read_seeds(path, options, &mut warnings)? {
                elites.push((generation, path.as_path(), seeds));
            }
        }
        let Some(&(last, ..)) = elites.last() else {
            return Err(Error::Input(format!("no elite could be read: {}", warnings.join("; "))));
        };
        if let Some(missing) = (0..last).zip(&elites).find(|(expected, elite)| *expected != elite.0) {
            let count = u64::from(last) + 1 - elites.len() as u64;
            warnings.push(format!("{count} of generations 0 to {last} have no elite, from generation {}", missing.0));
        }

        let (mut seeds, has_ids) = identify(&mut elites)?;
        let mut recorded = 0;
        if let Some(path) = &files.storage {
            let (stored, _) = read_seeds(path, options, &mut warnings)?;
            let born = matching_births(&stored, &seeds).filter(|_| has_ids).unwrap_or_default();
            if born.is_empty() {
                warnings.push(format!("{} is not of this log's run, so only the elites are read", path.display()));
            }
            recorded = (0..).zip(born).take_while(|(id, seed)| seed.id == Some(*id)).count() as u64;
            seeds.extend(born.iter().filter_map(|seed| Some((seed.id?, seed.clone()))));
        }
        // The logs of most versions that mark borders do not say so.
        log.parameters.borders |=
            !log.parameters.fusion_test_flag && seeds.values().any(|seed| seed.genome.has_borders());
        let births = if has_ids {
            births::describe(&seeds, recorded, &log)
        } else {
            seeds.into_iter().map(|(id, seed)| Birth::unknown(id, seed.genome)).collect()
        };
        let elites = elites.into_iter().map(|(generation, _, seeds)| (generation, ranked(seeds))).collect();
        Ok(Archive { log: files.log, parameters: log.parameters, rng_seed: log.rng_seed, births, elites, warnings })
    }

    /// The log that was read.
    pub fn log(&self) -> &Path {
        &self.log
    }

    /// The generations that have an elite.
    pub fn generations(&self) -> impl ExactSizeIterator<Item = u32> {
        self.elites.iter().map(|elite| elite.0)
    }

    /// The rows that `births.csv` will have.
    pub fn births(&self) -> &[Birth] {
        &self.births
    }

    /// What was skipped, or cannot be recorded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes it as a run, in a folder that is new or empty.
    pub fn write_run(&self, path: impl AsRef<Path>) -> Result<Run> {
        run::write_imported(path.as_ref(), &self.parameters, self.rng_seed, &self.births, &self.elites)
    }
}

/// Best first. The original's own order stands among equals.
fn ranked(mut seeds: Vec<Seed>) -> Vec<Ranked> {
    seeds.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    let rank = |Seed { id, fitness, genome, .. }| Some(Ranked { id: id?, fitness, genome });
    seeds.into_iter().filter_map(rank).collect()
}
