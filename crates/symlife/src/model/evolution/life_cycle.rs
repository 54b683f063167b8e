//! An evolution as it stands, and what can be read of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::brood::{Brood, Broods};
use super::racing::Race;
use super::rating::Unrated;
use super::{Birth, Breeder, GenerationSummary, Operator, Population, Ranked, Setup, operators};
use crate::model::random::{Purpose, Stream};
use crate::{Error, Result};

/// All that changes during a run, and so all that a checkpoint keeps.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub population: Population,
    /// Founders that have their fitness.
    pub rated: usize,
    /// Children so far.
    pub births: u64,
    /// Wholes that have an id, but do not count as births.
    pub failed_fusions: u64,
    pub broods: Broods,
    pub games: u64,
    /// Games that dismissed children did not play.
    pub spared_games: u64,
    pub cell_updates: u128,
    /// Those at the end of the last complete generation.
    pub settled_updates: u128,
}

impl State {
    pub(super) fn next_id(&self) -> u64 {
        self.population.len() as u64 + self.births + self.failed_fusions
    }
}

/// A whole that has failed its test. Its birth is not over until a second child has played.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub whole: Birth,
    pub before: State,
}

/// A population that evolves. It plays no game itself: it [asks](Self::ask), and is [told](Self::tell).
#[derive(Clone, Debug)]
pub struct Evolution {
    pub(super) setup: Setup,
    pub(super) state: State,
    /// The draws of the next birth.
    pub(super) stream: Stream,
    /// The children who wait for their contests.
    pub(super) brood: Option<Brood>,
    pub(super) race: Option<Box<Race>>,
    pub(super) failure: Option<Box<Failure>>,
    pub(super) unrated: Option<Box<Unrated>>,
    /// The present question's number, which no other question of any evolution has.
    pub(super) turn: u64,
}

impl Evolution {
    /// The founders, before any game.
    pub fn begin(setup: Setup) -> Result<Evolution> {
        setup.validate()?;
        let streams = Stream::new(setup.rng_seed, Purpose::Founder);
        let founder = |slot: usize| match setup.from.len() {
            0 => operators::random(&setup.parameters, &mut streams.at(slot as u64)),
            given => setup.in_model(&setup.from[slot % given]),
        };
        let population = Population::unplayed(&setup, (0..setup.parameters.pop_size as usize).map(founder).collect());
        Ok(Evolution::restored(setup, State { population, ..State::default() }))
    }

    pub(crate) fn restored(setup: Setup, state: State) -> Evolution {
        Evolution {
            stream: setup.birth_stream(state.births),
            setup,
            state,
            brood: None,
            race: None,
            failure: None,
            unrated: None,
            turn: new_turn(),
        }
    }

    /// Forgets the children who wait for their contests, and the draws that were made since the last birth.
    pub fn withdraw(&mut self) {
        if let Some(failure) = self.failure.take() {
            self.state = failure.before;
        }
        (self.brood, self.race, self.unrated) = (None, None, None);
        (self.stream, self.turn) = (self.birth_stream(), new_turn());
    }

    pub(super) fn birth_stream(&self) -> Stream {
        self.setup.birth_stream(self.state.births)
    }

    /// As it was after the last complete birth.
    pub(crate) fn state(&self) -> &State {
        self.failure.as_ref().map_or(&self.state, |failure| &failure.before)
    }

    /// What decides this evolution.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Children so far. Founders and failed fusions do not count.
    pub fn births(&self) -> u64 {
        self.state.births
    }

    /// The last complete generation. It is `None` until the founders have their fitness.
    pub fn generation(&self) -> Option<u32> {
        let slots = self.state.population.len();
        (self.state.rated == slots).then_some((self.state.births / slots as u64) as u32)
    }

    /// Whether it has `num_generations` generations, or has completed the one that passed `max_cell_updates`.
    pub fn is_finished(&self) -> bool {
        self.setup.parameters.ends_with(self.generation(), self.state.settled_updates)
    }

    /// The games that it would have played so far without racing.
    pub(crate) fn full_games(&self) -> u64 {
        self.state().games + self.state().spared_games
    }

    /// Games so far.
    pub fn games(&self) -> u64 {
        self.state().games
    }

    /// The sum of width · height · steps over those games.
    pub fn cell_updates(&self) -> u128 {
        self.state().cell_updates
    }

    /// Every individual, by slot.
    pub fn population(&self) -> Vec<Ranked> {
        let population = &self.state.population;
        (0..population.len()).map(|slot| population.member(slot)).collect()
    }

    /// The individual with this id, while it holds a slot.
    pub fn individual(&self, id: u64) -> Option<Ranked> {
        Some(self.state.population.member(self.state.population.slot_of(id)?))
    }

    /// The `elite_size` fittest, best first. Equal fitness ranks by slot.
    pub fn elite(&self) -> Vec<Ranked> {
        self.elite_slots().into_iter().map(|slot| self.state.population.member(slot)).collect()
    }

    /// A warning, if all of the population have the same fitness, which leaves nothing to select for.
    pub fn warning(&self) -> Option<String> {
        let population = self.population();
        let fitness = population.first().filter(|_| self.generation().is_some())?.fitness;
        let advice = match self.setup().against.is_empty() {
            true => "only new children can change that",
            false => "try weaker opponents, or a search with the objective share, which also tells how near a game was",
        };
        (population.iter().all(|member| member.fitness == fitness))
            .then(|| format!("every genome scores {fitness}, so there is nothing to select for: {advice}"))
    }

    /// The measures of the present elite.
    pub fn summary(&self) -> GenerationSummary {
        let similarity = Some(self.state.population.similarity(&self.elite_slots()));
        GenerationSummary { similarity, ..GenerationSummary::of(self.generation().unwrap_or(0), &self.elite()) }
    }

    fn elite_slots(&self) -> Vec<usize> {
        self.state.population.ranking(self.setup.parameters.elite_size as usize)
    }

    /// Selection and the operators, for the next birth.
    pub fn breeder(&mut self) -> Breeder<'_> {
        Breeder::new(&self.setup.parameters, &self.state.population, &mut self.stream, self.state.births)
    }

    /// The mean points of each slot against each other, and ½ against itself. A row's mean is that slot's fitness,
    /// before any penalty.
    pub fn scores(&self) -> Result<Vec<Vec<f64>>> {
        if !self.setup.plays_itself() {
            let cause = if self.setup.given_fitness { "is given" } else { "comes from fixed opponents" };
            return Err(Error::Input(format!("there is no score matrix, since fitness {cause}")));
        }
        let (population, slots) = (&self.state.population, 0..self.state.population.len());
        Ok(slots.clone().map(|row| slots.clone().map(|column| population.score(row, column)).collect()).collect())
    }

    /// The founders' records, once all have their fitness and before any birth.
    pub(crate) fn founders(&self) -> Vec<Birth> {
        let record = |founder: Ranked| Birth {
            generation: Some(0),
            drawn: Some(Operator::Founder),
            operator: Some(Operator::Founder),
            fitness: Some(founder.fitness),
            ..Birth::unknown(founder.id, founder.genome)
        };
        self.population().into_iter().map(record).collect()
    }
}

pub(super) fn new_turn() -> u64 {
    static TURNS: AtomicU64 = AtomicU64::new(0);
    TURNS.fetch_add(1, Relaxed)
}
