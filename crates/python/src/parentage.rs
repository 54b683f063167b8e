//! Telling an evolution's own individuals from those of another, which has the same ids.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use pyo3::prelude::*;
use symlife::evolution::Evolution;
use symlife::run::Run;
use symlife::{Error, Genome};

use crate::genome::Cells;

/// An id, with the genome that the caller has for it, if any.
#[derive(FromPyObject)]
pub struct Who(u64, Option<Cells>);

/// A hash of the genome of each individual that has been seen.
pub struct Register {
    hashes: HashMap<u64, u64>,
    hasher: RandomState,
    /// Where those who died before a run was resumed are on record.
    folder: Option<PathBuf>,
}

impl Register {
    pub fn new(evolution: &Evolution, folder: Option<PathBuf>) -> Register {
        let mut register = Register { hashes: HashMap::new(), hasher: RandomState::new(), folder };
        evolution.population().iter().for_each(|member| register.add(member.id, &member.genome));
        register
    }

    pub fn add(&mut self, id: u64, genome: &Genome) {
        self.hashes.insert(id, self.hasher.hash_one(genome));
    }

    /// The id, unless the genome shows it to be another evolution's.
    pub fn id(&mut self, Who(id, cells): Who) -> symlife::Result<u64> {
        let Some(genome) = cells.map(|cells| cells.0.genome) else { return Ok(id) };
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.hashes.contains_key(&id)) {
            match Run::open(folder)?.individual(id) {
                Ok(birth) => self.add(id, &birth.genome),
                Err(Error::Input(_)) => {}
                Err(damage) => return Err(damage),
            }
        }
        if self.hashes.get(&id) != Some(&self.hasher.hash_one(&genome)) {
            return Err(Error::Input(format!(
                "individual {id} is not of this evolution: insert a migrant from another with no parents"
            )));
        }
        Ok(id)
    }
}
