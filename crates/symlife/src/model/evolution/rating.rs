//! A fitness that the caller gives, or makes of the points that the games gave.

use super::brood::check_fitness;
use super::life_cycle::new_turn;
use super::{Birth, Evolution, State};
use crate::{Error, Genome, Result};

/// Newcomers who have played. They are born once the caller has [adjusted](super::Setup::adjusted_fitness) all points.
#[derive(Clone, Debug)]
pub(super) struct Unrated {
    /// As it will be then.
    pub state: State,
    pub births: Vec<Birth>,
}

impl Evolution {
    /// Each slot's genome and mean points, with any newcomers who wait to be [rated](Self::rate) in their slots.
    pub fn points(&self) -> (Vec<Genome>, Vec<f64>) {
        let population = &self.unrated.as_ref().map_or(&self.state, |unrated| &unrated.state).population;
        let points = population.totals.iter().enumerate().map(|(slot, &total)| population.fitness_at(slot, total));
        (population.genomes.clone(), points.collect())
    }

    /// Gives every slot its fitness, where that is the caller's to [give](super::Setup::given_fitness) or to
    /// [adjust](super::Setup::adjusted_fitness): first the founders', and then whenever it should change. It returns
    /// the records of those who waited for that.
    pub fn rate(&mut self, fitness: &[f64]) -> Result<Vec<Birth>> {
        let slots = self.state.population.len();
        if !self.setup.is_rated_by_caller() {
            return Err(Error::Input("in this evolution fitness comes from games, so it cannot be given".into()));
        }
        if fitness.len() != slots {
            return Err(Error::Input(format!("there are {} values of fitness for {slots} slots", fitness.len())));
        }
        fitness.iter().copied().try_for_each(check_fitness)?;
        let mut births = Vec::new();
        if let Some(unrated) = self.unrated.take() {
            (self.state, births) = (unrated.state, unrated.births);
            (self.stream, self.turn) = (self.birth_stream(), new_turn());
        } else if self.generation().is_none() {
            if self.setup.adjusted_fitness {
                return Err(Error::Input("the founders have no points to adjust, since they have yet to play".into()));
            }
            self.state.rated = slots;
            births = self.founders();
        }
        let population = &mut self.state.population;
        population.given.copy_from_slice(fitness);
        for birth in &mut births {
            let of = |id: Option<u64>| Some(fitness[population.slot_of(id?)?]);
            (birth.fitness, birth.fitness_a, birth.fitness_b) =
                (of(Some(birth.id)), of(birth.parent_a), of(birth.parent_b));
        }
        Ok(births)
    }
}
