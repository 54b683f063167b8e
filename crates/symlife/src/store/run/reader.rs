//! Reading a run, also while it is being written.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::checkpoint::{Checkpoint, Status};
use super::folder;
use super::index::Index;
use super::manifest::{Manifest, Source};
use super::rows::{self, Member};
use super::table::Table;
use crate::model::contest::Engine;
use crate::model::evolution::{Birth, Broods, Champion, Finals, GenerationSummary, Labels, Parameters, Ranked, Setup};
use crate::store::envelope::damaged;
use crate::store::lock::Lock;
use crate::{Error, Genome, Result};

/// A run as it stood at its last checkpoint. Open it again to see what a writer has added since.
///
/// All that it gives has been checked against the checkpoint. What is damaged gives [`Error::Failed`].
#[derive(Clone, Debug)]
pub struct Run {
    path: PathBuf,
    manifest: Manifest,
    status: Status,
    /// In the order of [`Table::ALL`], each once it has been needed.
    tables: [OnceLock<Arc<Index>>; 3],
}

impl Run {
    /// Opens a run's folder. This is cheap, since a table is read and checked only when it is first needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Run> {
        let path = path.as_ref();
        let manifest = Manifest::read(path)?.ok_or_else(|| {
            let problem = if path.exists() { "it holds no run.json of symlife's" } else { "there is no such folder" };
            Error::Input(format!("{} is not a run: {problem}", path.display()))
        })?;
        let saved = Checkpoint::read(path, &manifest)?.map(|saved| (saved.manifest, saved.status));
        let (manifest, status) = saved.unwrap_or((manifest, Status::default()));
        Ok(Run { path: path.to_owned(), manifest, status, tables: Default::default() })
    }

    /// Checks all its tables now.
    pub fn verify(&self) -> Result<()> {
        Table::ALL.into_iter().try_for_each(|table| self.table(table).map(drop))
    }

    /// Whether a folder looks like a run, sound or damaged.
    pub fn exists(path: impl AsRef<Path>) -> bool {
        path.as_ref().join(folder::MANIFEST).is_file() || folder::has_checkpoint(path.as_ref())
    }

    /// Whether `file` is part of a run, so that writing to it would damage that.
    pub(crate) fn owns(file: impl AsRef<Path>) -> bool {
        // A write follows links.
        let file = file.as_ref().canonicalize().unwrap_or_else(|_| file.as_ref().into());
        folder::is_own_name(&file) && file.parent().is_some_and(Run::exists)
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

    /// The parameters of the caller's own that it recorded, if any.
    pub fn labels(&self) -> &Labels {
        &self.manifest.labels
    }

    pub(crate) fn setup(&self) -> Setup {
        self.manifest.setup()
    }

    /// The children who were born together. Only a caller's own algorithm has any.
    pub(crate) fn broods(&self) -> Result<Broods> {
        let saved = if self.source() == Source::Custom { Checkpoint::read(&self.path, &self.manifest)? } else { None };
        saved.map_or_else(|| Ok(Broods::default()), |saved| Ok(saved.state()?.broods))
    }

    /// The last complete generation. There is none until the founders have played.
    pub fn last_generation(&self) -> Option<u32> {
        self.status.generation
    }

    /// Whether it has all its generations, or has spent its budget. An imported run has all that it will get.
    pub fn is_finished(&self) -> bool {
        self.has_reached(self.parameters()) || (self.source() == Source::Import && self.last_generation().is_some())
    }

    /// Whether it has come as far as these parameters ask.
    pub(crate) fn has_reached(&self, parameters: &Parameters) -> bool {
        parameters.ends_with(self.last_generation(), self.status.settled_updates)
    }

    /// Whether a writer holds its lock at this moment.
    pub fn is_being_written(&self) -> bool {
        Lock::is_held(&self.path)
    }

    /// The games of its evolution. An imported run has 0.
    pub fn games(&self) -> u64 {
        self.status.games
    }

    /// The games that it would have played without racing.
    pub(crate) fn full_games(&self) -> u64 {
        self.status.games + self.status.spared_games
    }

    /// The sum of width · height · steps over those games.
    pub fn cell_updates(&self) -> u128 {
        self.status.cell_updates
    }

    fn table(&self, table: Table) -> Result<&Arc<Index>> {
        let known = &self.tables[table as usize];
        if let Some(index) = known.get() {
            return Ok(index);
        }
        let index = Index::new(&self.path, table, self.status.tables[table as usize])?;
        Ok(known.get_or_init(|| index.into()))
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
        let births = Arc::clone(self.table(Table::Births)?).all(rows::read_birth);
        Ok(births.filter(move |birth| !birth.as_ref().is_ok_and(|birth| birth.generation > last)))
    }

    /// One individual. Once the table has been checked, this is quick in a run of any length.
    pub fn individual(&self, id: u64) -> Result<Birth> {
        let table = self.table(Table::Births)?;
        table.find([id], rows::read_birth)?.into_values().flatten().next().ok_or_else(|| {
            let last = table.last_key().filter(|&last| last < id);
            let allowed = last.map_or(String::new(), |last| format!(": its ids end at {last}"));
            Error::Input(format!("{} has no individual {id}{allowed}", self.path.display()))
        })
    }

    /// The elite of a generation, best first.
    pub fn elite(&self, generation: u32) -> Result<Vec<Ranked>> {
        Ok(self.elites(&[generation])?.remove(0))
    }

    /// The elite of generation 0, which is empty if an imported run lacks it.
    pub(crate) fn best_founders(&self) -> Result<Vec<Ranked>> {
        match self.elite(0) {
            Err(Error::Input(_)) => Ok(Vec::new()),
            elite => elite,
        }
    }

    /// The elites of several generations, in the order given, in one pass over the tables.
    pub fn elites(&self, generations: &[u32]) -> Result<Vec<Vec<Ranked>>> {
        let keys = generations.iter().map(|&generation| generation.into());
        let members = self.table(Table::Elite)?.find(keys, rows::read::<Member>)?;
        if let Some((&absent, _)) = members.iter().find(|(_, members)| members.is_empty()) {
            return Err(self.no_generation(absent));
        }
        let ids = members.values().flatten().map(|member| member.id);
        let births = self.table(Table::Births)?.find(ids, rows::read_birth)?;
        let ranked = |&Member { id, fitness }: &Member| match births[&id].first() {
            Some(birth) => Ok(Ranked { id, fitness, genome: birth.genome.clone() }),
            None => Err(damaged(&self.path.join(Table::Births.file()), format_args!("it lacks individual {id}"))),
        };
        generations.iter().map(|&generation| members[&generation.into()].iter().map(ranked).collect()).collect()
    }

    fn no_generation(&self, generation: u64) -> Error {
        let allowed = match self.last_generation() {
            Some(last) => format!("its last complete one is {last}"),
            None => "none is complete yet".into(),
        };
        Error::Input(format!("{} has no generation {generation}: {allowed}", self.path.display()))
    }

    /// The rows of `generations.csv`. An imported run may skip generations.
    pub fn summaries(&self) -> Result<Vec<GenerationSummary>> {
        Arc::clone(self.table(Table::Generations)?).all(rows::read).collect()
    }

    /// The best of the last complete generation, scored in fresh games. The result depends on the run alone.
    pub fn champion(&self, engine: &mut Engine) -> Result<Champion> {
        let (setup, generation) = (self.setup(), self.last_generation().unwrap_or(0));
        let elite = self.elite(generation)?;
        Finals::new(&setup, generation, &elite, self.full_games()).champion(self.winner(&elite, engine)?, engine)
    }

    /// What `RUN:best` names: the [champion](Self::champion) of a finished run, and else the fittest so far.
    /// It plays games only for a play-off whose winner is not on record.
    pub fn best(&self, engine: &mut Engine) -> Result<Ranked> {
        let mut elite = self.elite(self.last_generation().unwrap_or(0))?;
        let rank = if self.is_finished() { self.winner(&elite, engine)? } else { 0 };
        Ok(elite.swap_remove(rank))
    }

    /// The champion's rank in the last elite.
    fn winner(&self, elite: &[Ranked], engine: &mut Engine) -> Result<usize> {
        let play =
            || Finals::new(&self.setup(), self.last_generation().unwrap_or(0), elite, self.full_games()).winner(engine);
        self.status.winner.filter(|&rank| rank < elite.len()).map_or_else(play, Ok)
    }
}
