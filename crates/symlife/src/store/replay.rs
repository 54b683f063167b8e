//! The very games that two individuals played in a run.
//!
//! A run stores no game. Each follows from the run's RNG seed, the two ids and the trial.

use std::path::Path;

use crate::model::contest::{Contest, GameSettings};
use crate::model::evolution::{Operator, Setup};
use crate::store::naming::NamedGenome;
use crate::store::run::{Run, Source};
use crate::{Error, Result};

/// A contest that a run played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsPlayed {
    /// The one that was red: the younger, or the one that met a fixed opponent.
    pub red: NamedGenome,
    /// The other.
    pub blue: NamedGenome,
    setup: Setup,
    id: u64,
    /// Blue's id, or its index among the fixed opponents.
    number: u64,
}

impl AsPlayed {
    /// The contest between two individuals of one run, in either order, or between one and a fixed opponent.
    /// It fails, with the cause, if they never met.
    pub fn find(a: NamedGenome, b: NamedGenome) -> Result<AsPlayed> {
        let id_of = |named: &NamedGenome| named.individual.as_ref().map(|&(_, id)| id);
        let is_counter = |named: &NamedGenome, other: &NamedGenome| {
            let run = named.individual.as_ref().and_then(|(folder, _)| Run::open(folder).ok());
            run.is_some_and(|run| run.against().contains(&other.genome.without_borders()))
        };
        let is_in_order = is_counter(&a, &b) || (!is_counter(&b, &a) && id_of(&a) >= id_of(&b));
        let (red, blue) = if is_in_order { (a, b) } else { (b, a) };
        let never =
            |cause: String| Error::Input(format!("{} and {} never played in a run: {cause}", red.name, blue.name));

        let (folder, id) = red.individual.clone().ok_or_else(|| never("name an individual, as in RUN:ID".into()))?;
        let run = Run::open(&folder)?;
        let setup = run.setup();
        let number = match &blue.individual {
            _ if run.source() == Source::Import => Err("Model-S does not record its games".into()),
            _ if setup.given_fitness => Err("its fitness was given, so it played no games of its own".into()),
            _ if !setup.against.is_empty() => {
                match setup.against.iter().position(|opponent| *opponent == blue.genome.without_borders()) {
                    Some(index) => Ok(index as u64),
                    None => Err("its individuals meet only its fixed opponents".into()),
                }
            }
            Some((other_folder, other)) if is_same_folder(&folder, other_folder) => {
                why_apart(&run, id, *other)?.map_or(Ok(*other), Err)
            }
            _ => Err("they are not of one run".into()),
        };
        let number = number.map_err(never)?;
        Ok(AsPlayed { red, blue, setup, id, number })
    }

    /// Its games.
    pub fn contest(&self) -> Contest<'_> {
        self.setup.contests_of(self.id, &self.red.genome)(&self.blue.genome, self.number)
    }

    /// What they were played under.
    pub fn settings(&self) -> GameSettings {
        self.setup.parameters.game()
    }

    /// The run's RNG seed.
    pub fn rng_seed(&self) -> u64 {
        self.setup.rng_seed
    }
}

fn is_same_folder(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Why an individual did not meet one who is no younger, if it did not.
fn why_apart(run: &Run, id: u64, elder: u64) -> Result<Option<String>> {
    if id == elder {
        return Ok(Some("an individual's contest with itself counts as a tie, unplayed".into()));
    }
    let mut last = run.broods()?.youngest_sibling(id);
    for birth in run.all_births()? {
        let birth = birth?;
        let was_undone = birth.operator == Some(Operator::FailedFusion) && birth.replaced.is_none();
        // The next child takes the very slot that such a whole was tried in.
        last += u64::from(was_undone && birth.id == id);
        if birth.id > last {
            break;
        }
        if was_undone && birth.id == elder {
            return Ok(Some(format!("{elder} is a fusion that failed its test, and was undone")));
        }
        if birth.replaced == Some(elder) {
            return Ok(Some(format!("{elder} gave up its slot to {}, before {id} played", birth.id.min(id))));
        }
    }
    Ok(None)
}
