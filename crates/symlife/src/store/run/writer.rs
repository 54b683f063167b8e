//! Starting, resuming and extending a run.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::appender::Appender;
use super::checkpoint::{self, Checkpoint, Status};
use super::folder::{self, MANIFEST};
use super::manifest::{Manifest, Source};
use super::reader::Run;
use super::rows;
use super::table::Table;
use crate::error::{AtPath, within};
use crate::model::contest::{Engine, Question, Scheme, Tally, play_round};
use crate::model::evolution::{Birth, Breeder, Child, Evolution, Finals, Overrides, Setup};
use crate::store::envelope::{FORMAT_VERSION, damaged};
use crate::store::lock::Lock;
use crate::store::timer::NextSave;
use crate::{Error, Result};

/// Starts, resumes or extends the run in a folder, and takes it to its last generation.
///
/// When the engine's monitor stops it, the run is saved and the result is [`Error::Interrupted`].
pub fn evolve(path: impl AsRef<Path>, overrides: &Overrides, engine: &mut Engine) -> Result<Run> {
    Writer::open(path, overrides)?.finish(engine)
}

/// The one writer of a run's folder. It saves every few seconds, on an error, at the last
/// generation and when dropped. It fails, and writes nothing more, once it has lost the folder's lock.
#[derive(Debug)]
pub struct Writer {
    path: PathBuf,
    /// The same as an absolute path, since the caller may change its current folder.
    folder: PathBuf,
    manifest: Manifest,
    evolution: Evolution,
    /// In the order of [`Table::ALL`].
    tables: [Appender; 3],
    /// Whether nothing has happened since the last checkpoint.
    is_saved: bool,
    next_save: NextSave,
    lock: Lock,
}

impl Writer {
    /// Starts a run in a new or empty folder, or resumes the run that is there. No game is played yet.
    ///
    /// A resumed run takes from its `run.json` whatever `overrides` omits. A larger
    /// `num_generations` or `max_cell_updates` extends it, a smaller one changes nothing, and any other change is refused.
    pub fn open(path: impl AsRef<Path>, overrides: &Overrides) -> Result<Writer> {
        Writer::open_as(Source::Evolve, path.as_ref(), overrides)
    }

    /// As [`open`](Self::open), for a caller who will [`insert`](Self::insert) children of its own.
    /// The founders have played when it returns, unless they wait to be [rated](Self::rate).
    pub fn open_custom(path: impl AsRef<Path>, overrides: &Overrides, engine: &mut Engine) -> Result<Writer> {
        let mut writer = Writer::open_as(Source::Custom, path.as_ref(), overrides)?;
        while writer.evolution.generation().is_none() && writer.play_round(engine)? {}
        Ok(writer)
    }

    fn open_as(source: Source, path: &Path, overrides: &Overrides) -> Result<Writer> {
        // A refusal must leave the folder as it was, so all is checked before the lock file is made.
        // Another writer may have come and gone by then, so all is checked again under the lock.
        if let Err(refusal) = plan(source, path, overrides)
            && !Lock::is_held(path)
        {
            return Err(refusal);
        }
        let lock = Lock::take(path, path)?;
        let (stored, manifest) = plan(source, path, overrides)?;

        let saved = stored.as_ref().map(|stored| Checkpoint::read(path, stored)).transpose()?.flatten();
        let evolution = match &saved {
            Some(saved) => {
                Run::open(path)?.verify()?;
                Evolution::restored(manifest.setup(), saved.state()?)
            }
            None => Evolution::begin(manifest.setup())?,
        };

        if stored.as_ref() != Some(&manifest) {
            manifest.write(path)?;
        }
        let status = saved.as_ref().map(|saved| saved.status.clone()).unwrap_or_default();
        // From here on, rows without a checkpoint can only mean damage.
        if saved.is_none_or(|saved| saved.manifest != manifest) {
            checkpoint::write(path, &lock, status.clone(), &manifest, Some(evolution.state()))?;
        }
        let folder = std::path::absolute(path).at(path)?;
        let [births, elite, generations] =
            Table::ALL.map(|table| Appender::open(&folder, table, status.tables[table as usize], &lock));
        Ok(Writer {
            path: path.to_owned(),
            folder,
            manifest,
            is_saved: true,
            evolution,
            tables: [births?, elite?, generations?],
            next_save: NextSave::after(Instant::now()),
            lock,
        })
    }

    /// The population as it stands.
    pub fn evolution(&self) -> &Evolution {
        &self.evolution
    }

    /// Whether the run has all its generations.
    pub fn is_finished(&self) -> bool {
        self.evolution.is_finished()
    }

    /// The parameter that ended a finished run, and the value beyond which it goes on.
    pub(crate) fn limit(&self) -> (&'static str, u128) {
        match self.manifest.parameters.num_generations {
            total if self.evolution.generation() >= Some(total) => ("num_generations", total.into()),
            _ => ("max_cell_updates", self.evolution.state().settled_updates),
        }
    }

    /// Completes one more generation by the run's layer, unless the run is finished.
    pub fn advance(&mut self, engine: &mut Engine) -> Result<()> {
        let start = self.evolution.generation();
        while self.evolution.generation() == start && self.play_round(engine)? {}
        self.check_breeds()
    }

    /// Completes every generation by the run's layer.
    pub fn finish(mut self, engine: &mut Engine) -> Result<Run> {
        self.check_breeds()?;
        while self.play_round(engine)? {}
        self.save()?;
        self.record_play_off(engine)?;
        Run::open(&self.path)
    }

    /// Keeps the winner with the last checkpoint, so that to name `RUN:best` takes no games.
    fn record_play_off(&mut self, engine: &mut Engine) -> Result<()> {
        if self.manifest.against.is_empty() {
            return Ok(());
        }
        let saved = Checkpoint::read(&self.folder, &self.manifest)?;
        let Some(mut status) = saved.map(|saved| saved.status).filter(|status| status.winner.is_none()) else {
            return Ok(());
        };
        let generation = status.generation.unwrap_or(0);
        let elite = Run::open(&self.folder)?.elite(generation)?;
        status.winner =
            Some(Finals::new(self.evolution.setup(), generation, &elite, self.evolution.full_games()).winner(engine)?);
        checkpoint::write(&self.folder, &self.lock, status, &self.manifest, Some(self.evolution.state()))
    }

    fn play_round(&mut self, engine: &mut Engine) -> Result<bool> {
        let before = self.evolution.state().spared_games;
        let has_played = play_round(engine, self)?;
        engine.monitor().add_spared_games(self.evolution.state().spared_games - before);
        Ok(has_played)
    }

    /// Selection and the operators, for the next birth of a [custom](Self::open_custom) run.
    pub fn breeder(&mut self) -> Result<Breeder<'_>> {
        self.check_custom()?;
        Ok(self.evolution.breeder())
    }

    /// [Inserts](Evolution::insert) a caller's child in a [custom](Self::open_custom) run, and records it.
    pub fn insert(&mut self, child: Child, engine: &mut Engine) -> Result<Birth> {
        self.evolution.check_unadjusted()?;
        Ok(self.insert_all(vec![child], engine)?.pop().expect("someone is born"))
    }

    /// [Inserts](Evolution::insert_all) a caller's children together, and records them.
    pub fn insert_all(&mut self, children: Vec<Child>, engine: &mut Engine) -> Result<Vec<Birth>> {
        self.check_custom()?;
        if self.is_finished() {
            let (name, total) = self.limit();
            return Err(Error::Input(format!(
                "{} is finished: a {name} above {total} extends it",
                self.path.display()
            )));
        }
        self.record(|evolution| evolution.insert_all(children, engine))
    }

    /// [Gives](Evolution::rate) every slot its fitness, and records those who waited for that.
    pub fn rate(&mut self, fitness: &[f64]) -> Result<Vec<Birth>> {
        self.record(|evolution| evolution.rate(fitness))
    }

    fn check_breeds(&self) -> Result<()> {
        if self.manifest.given_fitness && !self.is_finished() {
            return Err(Error::Input("the run's fitness is given, so each child must be inserted with its own".into()));
        }
        if self.is_finished() { Ok(()) } else { self.evolution.check_unadjusted() }
    }

    /// A run of source `evolve` promises that `run.json` replays it.
    fn check_custom(&self) -> Result<()> {
        match self.manifest.source {
            Source::Custom => Ok(()),
            _ => Err(Error::Input("a caller's own operators need a run opened with open_custom".into())),
        }
    }

    /// Writes a checkpoint now, unless nothing has happened since the last.
    pub fn save(&mut self) -> Result<()> {
        // A forked child can change nothing, and what it inherited is for its parent to save.
        if self.lock.is_inherited() {
            return Ok(());
        }
        let (start, lock) = (Instant::now(), &self.lock);
        lock.check()?;
        if self.is_saved {
            self.tables.iter_mut().try_for_each(|table| table.restore(lock))?;
        } else {
            let [births, elite, generations] = &mut self.tables;
            let status = Status::of(&self.evolution, [births.sync(lock)?, elite.sync(lock)?, generations.sync(lock)?]);
            checkpoint::write(&self.folder, lock, status, &self.manifest, Some(self.evolution.state()))?;
            self.is_saved = true;
        }
        if !self.folder.join(MANIFEST).exists() {
            self.manifest.write(&self.folder)?;
        }
        self.next_save = NextSave::after(start);
        Ok(())
    }

    /// Makes a change to the evolution, and writes the rows of those who were born.
    fn record(&mut self, change: impl FnOnce(&mut Evolution) -> Result<Vec<Birth>>) -> Result<Vec<Birth>> {
        if self.lock.is_inherited() {
            self.lock.check()?;
        }
        let before = self.evolution.generation();
        let births = change(&mut self.evolution).or_else(|error| self.save().and(Err(error)))?;
        self.is_saved = false;
        let pending = self.tables.each_mut().map(|table| &mut table.pending);
        if rows::record(pending, &self.evolution, before, &births).is_some() {
            self.lock.check()?;
            self.tables.iter_mut().try_for_each(Appender::flush)?;
        }
        if self.is_finished() || self.next_save.is_due() {
            self.save()?;
        }
        Ok(births)
    }
}

/// Many runs can be [driven](crate::model::contest::drive) through one engine.
impl Scheme for Writer {
    fn ask(&mut self) -> Option<Question<'_>> {
        self.evolution.ask()
    }

    fn tell(&mut self, turn: u64, tallies: &[Tally]) -> Result<()> {
        self.record(|evolution| evolution.tell(turn, tallies)).map(drop)
    }

    fn pause(&mut self) -> Result<()> {
        self.evolution.withdraw();
        self.save()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // A panic may have come between a birth and its row.
        if !std::thread::panicking() {
            let _ = self.save();
        }
    }
}

/// The manifest that the folder has, and the one that it is to have.
fn plan(source: Source, path: &Path, overrides: &Overrides) -> Result<(Option<Manifest>, Manifest)> {
    let Some(stored) = Manifest::read(path)? else {
        if let Some(file) = overrides.custom_run.as_ref().filter(|_| source != Source::Custom) {
            return Err(Error::Input(format!(
                "{} has source custom, so only the program that supplied its children can replay it",
                file.display()
            )));
        }
        let setup = overrides.setup()?;
        if setup.is_rated_by_caller() && source != Source::Custom {
            return Err(Error::Input(
                "the fitness is to be given, so only a program that gives it can evolve this".into(),
            ));
        }
        if source == Source::Custom {
            setup.check_unraced()?;
        }
        folder::check_unused(path, "run")?;
        return Ok((None, Manifest::new(source, setup)));
    };
    if stored.source != source {
        let origin = match stored.source {
            Source::Evolve => "evolve, so a caller's own operators cannot go on with it",
            Source::Custom => "custom, so only the program that supplied its children can go on with it",
            Source::Import => "import, so it has no population to go on with",
        };
        let path = path.display();
        return Err(Error::Input(format!("{path} has source {origin}. To branch, start a new run from {path}:elite")));
    }
    let recorded = stored.setup();
    recorded.validate().map_err(|cause| damaged(&path.join(MANIFEST), cause))?;
    let wanted = overrides.applied_to(&recorded)?;
    refuse_changes(path, &recorded, &wanted)?;
    wanted.validate()?;
    let mut manifest = stored.clone();
    within(path.display(), manifest.parameters.lengthen(&wanted.parameters))?;
    if manifest != stored {
        manifest.format_version = FORMAT_VERSION;
    }
    Ok((Some(stored), manifest))
}

fn refuse_changes(path: &Path, recorded: &Setup, wanted: &Setup) -> Result<()> {
    match recorded.differences(wanted).as_slice() {
        [] => Ok(()),
        differences => Err(Error::Input(format!(
            "{} holds a run whose {}. A run keeps all but num_generations and max_cell_updates: omit the change, or use a new folder",
            path.display(),
            differences.join(", and whose ")
        ))),
    }
}
