//! An evolution with an engine to answer it, a birth at a time.

use super::{Birth, Child, Evolution, Setup};
use crate::model::contest::Engine;
use crate::{Error, Result};

impl Evolution {
    /// Makes the founders and plays their contests. A raced evolution is [begun](Self::begin) and driven instead.
    pub fn new(setup: Setup, engine: &mut Engine) -> Result<Evolution> {
        let mut evolution = Evolution::begin(setup)?;
        evolution.setup.check_unraced()?;
        if !evolution.setup.given_fitness {
            evolution.play(engine)?;
        }
        Ok(evolution)
    }

    /// One birth by the run's layer.
    pub fn step(&mut self, engine: &mut Engine) -> Result<Birth> {
        let child = self.breed();
        self.insert(child, engine)
    }

    /// [Inserts](Self::insert_all) one child, in the slot of lowest fitness unless it names another.
    /// After a fusion that fails its test, this gives the second child.
    pub fn insert(&mut self, child: Child, engine: &mut Engine) -> Result<Birth> {
        self.check_unadjusted()?;
        Ok(self.insert_all(vec![child], engine)?.pop().expect("someone is born"))
    }

    pub(crate) fn check_unadjusted(&self) -> Result<()> {
        let refusal = "fitness is adjusted, so a child is born only when it is rated: call insert_all, and then rate";
        if self.setup.adjusted_fitness { Err(Error::Input(refusal.into())) } else { Ok(()) }
    }

    /// [Proposes](Self::propose) children and plays their contests. After an error, all is as it was before this
    /// birth began.
    pub fn insert_all(&mut self, children: Vec<Child>, engine: &mut Engine) -> Result<Vec<Birth>> {
        let is_in_turn = self.brood.is_none() && self.race.is_none() && self.unrated.is_none();
        let births = self.propose(children).and_then(|()| self.play(engine));
        if births.is_err() && is_in_turn {
            self.withdraw();
        }
        births
    }

    /// Answers its questions until someone is born, or waits to be rated.
    fn play(&mut self, engine: &mut Engine) -> Result<Vec<Birth>> {
        loop {
            let births = self.answer(engine)?.expect("someone waits");
            if !births.is_empty() || self.unrated.is_some() {
                return Ok(births);
            }
        }
    }

    /// Answers its question, if it has one, and gives the births that are then complete.
    pub(crate) fn answer(&mut self, engine: &mut Engine) -> Result<Option<Vec<Birth>>> {
        let answer = self.ask().map(|question| question.play(engine)).transpose()?;
        answer.map(|(turn, tallies)| self.tell(turn, &tallies)).transpose()
    }
}
