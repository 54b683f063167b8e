//! The one loop that rates the founders and inserts every child.

use super::{Birth, Breeder, Child, Operator, Population, Ranked, Setup, Summary, operators};
use crate::contest::{Contest, Engine, Tally};
use crate::random::{Purpose, Stream};
use crate::{Error, Genome, Result};

/// Founders play in batches of about this many games: enough to keep threads busy, and few enough
/// that a run of large genomes can be saved between two batches.
const FOUNDER_BATCH: usize = 4096;

/// All that changes during a run, and so all that a checkpoint keeps.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub population: Population,
    /// Founders that have played their contests.
    pub rated: usize,
    /// Children so far.
    pub births: u64,
    pub games: u64,
    pub cell_updates: u128,
}

/// A population that evolves one birth at a time.
#[derive(Clone, Debug)]
pub struct Evolution {
    setup: Setup,
    state: State,
    /// The draws of the next birth.
    stream: Stream,
}

impl Evolution {
    /// Makes the founders and plays their contests.
    pub fn new(setup: Setup, engine: &mut Engine) -> Result<Evolution> {
        setup.validate()?;
        let mut evolution = Evolution::unplayed(setup);
        while evolution.generation().is_none() {
            evolution.rate_more_founders(engine)?;
        }
        Ok(evolution)
    }

    /// The founders of a valid setup, before any game.
    pub(crate) fn unplayed(setup: Setup) -> Evolution {
        let streams = Stream::new(setup.rng_seed, Purpose::Founder);
        let founder = |slot: usize| match setup.from.len() {
            0 => operators::random(&setup.parameters, &mut streams.at(slot as u64)),
            given => setup.from[slot % given].clone(),
        };
        let population = Population::unplayed(&setup, (0..setup.parameters.pop_size as usize).map(founder).collect());
        Evolution::restored(setup, State { population, rated: 0, births: 0, games: 0, cell_updates: 0 })
    }

    pub(crate) fn restored(setup: Setup, state: State) -> Evolution {
        Evolution { stream: birth_stream(&setup, state.births), setup, state }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// What decides this evolution.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Children so far. Founders do not count.
    pub fn births(&self) -> u64 {
        self.state.births
    }

    /// The last complete generation. It is `None` only while a run's founders still play.
    pub fn generation(&self) -> Option<u32> {
        let slots = self.state.population.len();
        (self.state.rated == slots).then_some((self.state.births / slots as u64) as u32)
    }

    /// Games so far.
    pub fn games(&self) -> u64 {
        self.state.games
    }

    /// The sum of width · height · steps over those games.
    pub fn cell_updates(&self) -> u128 {
        self.state.cell_updates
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

    /// The measures of the present elite.
    pub fn summary(&self) -> Summary {
        let similarity = Some(self.state.population.similarity(&self.elite_slots()));
        Summary { similarity, ..Summary::of(self.generation().unwrap_or(0), &self.elite()) }
    }

    fn elite_slots(&self) -> Vec<usize> {
        self.state.population.ranking(self.setup.parameters.elite_size as usize)
    }

    /// Selection and the operators, for the next birth.
    pub fn breeder(&mut self) -> Breeder<'_> {
        let parameters = &self.setup.parameters;
        let area_cap = parameters.area_cap(self.state.births);
        Breeder { parameters, population: &self.state.population, stream: &mut self.stream, area_cap }
    }

    /// One birth by the run's layer.
    pub fn step(&mut self, engine: &mut Engine) -> Result<Birth> {
        let mut breeder = self.breeder();
        let parent = breeder.select();
        let child = breeder.breed(&parent);
        self.insert(child, engine)
    }

    /// Puts a child in the slot of lowest fitness and plays its contests. The area cap is for
    /// whoever makes the child to apply. After an error, all is as it was before this birth began.
    pub fn insert(&mut self, child: Child, engine: &mut Engine) -> Result<Birth> {
        let birth = self.try_insert(child, engine);
        self.stream = birth_stream(&self.setup, self.state.births);
        birth
    }

    fn try_insert(&mut self, child: Child, engine: &mut Engine) -> Result<Birth> {
        let Child { genome, drawn, operator, mutation, parent_a, parent_b, seam } = child;
        let slots = self.state.population.len() as u64;
        let id = slots + self.state.births;
        if let Some(unborn) = [parent_a, parent_b].into_iter().flatten().find(|&parent| parent >= id) {
            return Err(Error::Input(format!("parent {unborn} is not born yet: ids run from 0 to {}", id - 1)));
        }
        if let Some(seam) = seam.filter(|&seam| seam >= genome.width()) {
            return Err(Error::Input(format!("seam is {seam}: the child has {} columns", genome.width())));
        }
        let slot = self.state.population.weakest();
        let rivals = (0..slot).chain(slot + 1..slots as usize);
        let mut contests = Vec::with_capacity(slots as usize);
        self.add_contests(&mut contests, id, &genome, rivals.clone());
        let tallies = self.play(&contests, engine)?;
        self.record(slot, rivals, &mut tallies.iter());

        self.state.births += 1;
        let population = &mut self.state.population;
        let replaced = std::mem::replace(&mut population.ids[slot], id);
        population.genomes[slot] = genome.clone();
        let fitness_of = |parent: Option<u64>| Some(population.fitness(population.slot_of(parent?)?));
        Ok(Birth {
            id,
            generation: Some((id / slots) as u32),
            drawn: Some(drawn),
            operator: Some(operator),
            mutation,
            parent_a,
            parent_b,
            replaced: Some(replaced),
            fitness: Some(population.fitness(slot)),
            fitness_a: fitness_of(parent_a),
            fitness_b: fitness_of(parent_b),
            seam,
            genome,
        })
    }

    /// Plays the next batch of founders, each against those before it.
    pub(crate) fn rate_more_founders(&mut self, engine: &mut Engine) -> Result<()> {
        let (first, genomes) = (self.state.rated, &self.state.population.genomes);
        let mut contests = Vec::new();
        let mut end = first;
        while end < genomes.len() && contests.len() * (self.setup.parameters.num_trials as usize) < FOUNDER_BATCH {
            self.add_contests(&mut contests, end as u64, &genomes[end], 0..end);
            end += 1;
        }
        let tallies = self.play(&contests, engine)?;
        let mut tallies = tallies.iter();
        for slot in first..end {
            self.record(slot, 0..slot, &mut tallies);
        }
        self.state.rated = end;
        Ok(())
    }

    /// The founders' records, once all have played and before any birth.
    pub(crate) fn founders(&self) -> impl Iterator<Item = Birth> {
        self.population().into_iter().map(|founder| Birth {
            generation: Some(0),
            drawn: Some(Operator::Founder),
            operator: Some(Operator::Founder),
            fitness: Some(founder.fitness),
            ..Birth::unknown(founder.id, founder.genome)
        })
    }

    /// Lists an individual's contests, as red: against the fixed opponents, or else these slots.
    fn add_contests<'a>(
        &'a self,
        contests: &mut Vec<Contest<'a>>,
        id: u64,
        red: &'a Genome,
        rivals: impl Iterator<Item = usize>,
    ) {
        let Setup { parameters, rng_seed, against, .. } = &self.setup;
        let Population { ids, genomes, .. } = &self.state.population;
        let streams =
            Stream::new(*rng_seed, if against.is_empty() { Purpose::Contest } else { Purpose::Against }).at(id);
        let contest =
            |blue, index| Contest { red, blue, trials: parameters.num_trials.into(), stream: streams.at(index) };
        if against.is_empty() {
            contests.extend(rivals.map(|slot| contest(&genomes[slot], ids[slot])));
        } else {
            contests.extend(against.iter().zip(0..).map(|(opponent, index)| contest(opponent, index)));
        }
    }

    fn play(&self, contests: &[Contest], engine: &mut Engine) -> Result<Vec<Tally>> {
        engine.monitor().check()?;
        engine.play_contests(&self.setup.parameters.game(), contests)
    }

    /// Takes from `tallies` the results of the contests that `add_contests` listed for a slot.
    fn record(&mut self, slot: usize, rivals: impl Iterator<Item = usize>, tallies: &mut std::slice::Iter<Tally>) {
        let State { population, games, cell_updates, .. } = &mut self.state;
        let half_points = tallies.map(|tally| {
            *games += tally.trials;
            *cell_updates += u128::from(tally.cell_updates);
            tally.red_half_points()
        });
        match self.setup.against.len() {
            0 => rivals.zip(half_points).for_each(|(rival, won)| population.record(slot, rival, won as u16)),
            opponents => population.totals[slot] = half_points.take(opponents).sum(),
        }
    }
}

fn birth_stream(setup: &Setup, birth: u64) -> Stream {
    Stream::new(setup.rng_seed, Purpose::Birth).at(birth)
}
