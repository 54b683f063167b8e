//! Reading a run, also while it is being written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::checkpoint::{self, Status};
use super::folder::Lock;
use super::manifest::{self, Manifest, Source};
use super::table::{Rows, Table};
use super::{damaged, rows};
use crate::contest::Engine;
use crate::evolution::{Birth, Broods, Champion, Parameters, Ranked, Setup, Summary};
use crate::random::{Purpose, Stream};
use crate::{Error, Genome, Result};

/// A run as it stood at its last checkpoint. Open it again to see what a writer has added since.
#[derive(Clone, Debug)]
pub struct Run {
    path: PathBuf,
    manifest: Manifest,
    status: Status,
}

impl Run {
    /// Opens a run's folder. This is cheap, since it reads none of the tables.
    pub fn open(path: impl AsRef<Path>) -> Result<Run> {
        let path = path.as_ref();
        let manifest = Manifest::read(path)?.ok_or_else(|| {
            let problem = if path.exists() { "it holds no run.json of symlife's" } else { "there is no such folder" };
            Error::Input(format!("{} is not a run: {problem}", path.display()))
        })?;
        Ok(Run { path: path.to_owned(), manifest, status: checkpoint::read_status(path)? })
    }

    /// Whether a folder looks like a run, sound or damaged.
    pub fn exists(path: impl AsRef<Path>) -> bool {
        path.as_ref().join(manifest::FILE).is_file() || checkpoint::exists(path.as_ref())
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What made it.
    pub fn source(&self) -> Source {
        self.manifest.source
    }

    /// Its parameters.
    pub fn parameters(&self) -> &Parameters {
        &self.manifest.parameters
    }

    /// Its RNG seed. Only an imported run can lack one.
    pub fn rng_seed(&self) -> Option<u64> {
        self.manifest.rng_seed
    }

    /// The founders that it was given, if any.
    pub fn from(&self) -> &[Genome] {
        &self.manifest.from
    }

    /// Its fixed opponents, if any.
    pub fn against(&self) -> &[Genome] {
        &self.manifest.against
    }

    pub(crate) fn setup(&self) -> Setup {
        self.manifest.setup()
    }

    /// The children who were born together. Only a caller's own algorithm has any.
    pub(crate) fn broods(&self) -> Result<Broods> {
        let saved = if self.source() == Source::Custom { checkpoint::read(&self.path, &self.manifest)? } else { None };
        Ok(saved.map(|(_, state)| state.broods).unwrap_or_default())
    }

    /// The last complete generation. There is none until the founders have played.
    pub fn last_generation(&self) -> Option<u32> {
        self.status.generation
    }

    /// Whether it has all its generations. An imported run has all that it will get.
    pub fn is_finished(&self) -> bool {
        let wanted = if self.source() == Source::Import { 0 } else { self.parameters().num_generations };
        self.last_generation() >= Some(wanted)
    }

    /// Whether a writer holds its lock at this moment.
    pub fn is_being_written(&self) -> bool {
        Lock::is_held(&self.path)
    }

    /// The games of its evolution. An imported run has 0.
    pub fn games(&self) -> u64 {
        self.status.games
    }

    /// The sum of width · height · steps over those games.
    pub fn cell_updates(&self) -> u128 {
        self.status.cell_updates
    }

    fn rows(&self, table: Table) -> Result<Rows> {
        Rows::open(&self.path, table, self.status.tables[table as usize])
    }

    /// The births of the complete generations, by id. The iterator ends after an error.
    pub fn births(&self) -> Result<impl Iterator<Item = Result<Birth>> + use<>> {
        self.births_to(if self.source() == Source::Import { Some(u32::MAX) } else { self.last_generation() })
    }

    /// Those of the unfinished generation too.
    pub(crate) fn all_births(&self) -> Result<impl Iterator<Item = Result<Birth>> + use<>> {
        self.births_to(Some(u32::MAX))
    }

    fn births_to(&self, last: Option<u32>) -> Result<impl Iterator<Item = Result<Birth>> + use<>> {
        let mut table = self.rows(Table::Births)?;
        let mut next = move || {
            // Later rows are read too, to reach the checksum.
            while table.next_key()?.is_some() {
                let birth = table.parsed(rows::read_birth)?;
                if birth.generation <= last {
                    return Ok(Some(birth));
                }
            }
            Ok(None)
        };
        let mut failed = false;
        Ok(std::iter::from_fn(move || {
            let birth: Result<Option<Birth>> = if failed { Ok(None) } else { next() };
            failed |= birth.is_err();
            birth.transpose()
        }))
    }

    /// One individual. This is quick in a run of any length.
    pub fn individual(&self, id: u64) -> Result<Birth> {
        let mut table = self.rows(Table::Births)?;
        table.skip_towards(id)?;
        let mut last = None;
        while let Some(found) = table.next_key()? {
            if found == id {
                return table.parsed(rows::read_birth);
            }
            last = Some(found).filter(|&found| found < id);
            if last.is_none() {
                break;
            }
        }
        self.rows(Table::Births)?.verify()?;
        let allowed = last.map_or(String::new(), |last| format!(": its ids end at {last}"));
        Err(Error::Input(format!("{} has no individual {id}{allowed}", self.path.display())))
    }

    /// The elite of a generation, best first.
    pub fn elite(&self, generation: u32) -> Result<Vec<Ranked>> {
        Ok(self.elites(&[generation])?.remove(0))
    }

    /// The elites of several generations, in the order given, in one pass over the tables.
    pub fn elites(&self, generations: &[u32]) -> Result<Vec<Vec<Ranked>>> {
        let mut members = BTreeMap::from_iter(generations.iter().map(|&generation| (generation.into(), Vec::new())));
        self.collect(Table::Elite, &mut members, rows::read_elite)?;
        if let Some((&absent, _)) = members.iter().find(|(_, members)| members.is_empty()) {
            self.rows(Table::Elite)?.verify()?;
            return Err(self.no_generation(absent));
        }
        let mut births = BTreeMap::from_iter(members.values().flatten().map(|&(id, _)| (id, Vec::new())));
        self.collect(Table::Births, &mut births, rows::read_birth)?;
        let ranked = |&(id, fitness): &(u64, f64)| match births[&id].first() {
            Some(birth) => Ok(Ranked { id, fitness, genome: birth.genome.clone() }),
            None => Err(damaged(&self.path.join(Table::Births.file()), format_args!("it lacks individual {id}"))),
        };
        generations.iter().map(|&generation| members[&generation.into()].iter().map(ranked).collect()).collect()
    }

    /// Fills in the rows that have these keys.
    fn collect<T>(&self, table: Table, found: &mut BTreeMap<u64, Vec<T>>, read: fn(&str) -> Option<T>) -> Result<()> {
        let (Some(&first), Some(&last)) = (found.keys().next(), found.keys().next_back()) else { return Ok(()) };
        let mut table = self.rows(table)?;
        table.skip_towards(first)?;
        while let Some(key) = table.next_key()?.filter(|&key| key <= last) {
            if let Some(rows) = found.get_mut(&key) {
                rows.push(table.parsed(read)?);
            }
        }
        Ok(())
    }

    fn no_generation(&self, generation: u64) -> Error {
        let allowed = match self.last_generation() {
            Some(last) => format!("its last complete one is {last}"),
            None => "none is complete yet".into(),
        };
        Error::Input(format!("{} has no generation {generation}: {allowed}", self.path.display()))
    }

    /// The rows of `generations.csv`. An imported run may skip generations.
    pub fn summaries(&self) -> Result<Vec<Summary>> {
        let mut table = self.rows(Table::Generations)?;
        let mut summaries = Vec::new();
        while table.next_key()?.is_some() {
            summaries.push(table.parsed(rows::read_summary)?);
        }
        Ok(summaries)
    }

    /// The best of the last complete generation, scored in fresh games. The result depends on the run alone.
    pub fn champion(&self, engine: &mut Engine) -> Result<Champion> {
        let generation = self.last_generation().unwrap_or(0);
        let stream = Stream::new(self.rng_seed().unwrap_or(0), Purpose::Champion).at(generation.into());
        Champion::of(&self.elite(generation)?, self.against(), &self.parameters().game(), self.games(), stream, engine)
    }
}
