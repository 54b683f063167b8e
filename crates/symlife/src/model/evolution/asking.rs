//! The one way into the population, for founders and children: ask for their contests, and be told the results.

use super::brood::Brood;
use super::life_cycle::new_turn;
use super::racing::{Dismissed, Race};
use super::rating::Unrated;
use super::{Birth, Child, Evolution};
use crate::model::contest::{Question, Scheme, Tally};
use crate::{Error, Genome, Result};

/// Many newcomers play in questions of about this many games: enough to keep threads busy, and few enough that
/// founders with large genomes can be saved between two.
const GAMES_IN_A_QUESTION: usize = 4096;

/// A founder or a child, on its way to a slot.
#[derive(Clone, Copy)]
struct Newcomer<'a> {
    id: u64,
    genome: &'a Genome,
}

impl Evolution {
    /// Makes the caller's children the next to be born, together. The area cap is for whoever makes them to apply.
    ///
    /// Each takes the slot of the individual that it [`replaces`](Child::replaces). The others take the slots of
    /// lowest fitness, in the order of the slots, so `pop_size` children replace a whole generation.
    pub fn propose(&mut self, children: Vec<Child>) -> Result<()> {
        self.setup.check_unraced()?;
        self.expect_children(children)
    }

    pub(super) fn expect_children(&mut self, children: Vec<Child>) -> Result<()> {
        if self.generation().is_none() || self.brood.is_some() || self.unrated.is_some() {
            let who = if self.generation().is_some() { "the last children" } else { "the founders" };
            return Err(Error::Input(format!("children come out of turn: {who} still wait for their fitness")));
        }
        self.brood = Some(Brood::new(&self.setup, &self.state.population, self.state.next_id(), children)?);
        self.turn = new_turn();
        Ok(())
    }

    /// The contests that it waits for: those of the founders, of the proposed children, or else of a child that it
    /// breeds by the run's layer. It breeds none once it is finished, or while it waits to be [rated](Self::rate).
    pub fn ask(&mut self) -> Option<Question<'_>> {
        if self.brood.is_none() && (self.setup.given_fitness || self.unrated.is_some() || self.is_finished()) {
            return None;
        }
        if self.brood.is_none() && self.race.is_none() && self.generation().is_some() {
            let child = self.breed();
            if self.setup.parameters.racing {
                let (population, births) = (&self.state.population, self.state.births);
                self.race = Some(Box::new(Race::new(&self.setup, population, births, self.state.next_id(), child)));
            } else {
                self.expect_children(vec![child]).expect("the model's own children can be played");
            }
        }
        if let Some(race) = &self.race {
            return Some(Question::new(self.turn, self.setup.parameters.game(), race.round(&self.setup).collect()));
        }
        let mut contests = Vec::with_capacity(self.due().1);
        for Newcomer { id, genome } in self.newcomers().take(self.due().0) {
            let contest = self.setup.contests_of(id, genome);
            if self.setup.plays_itself() {
                let rivals = self.ids().iter().enumerate().filter(|&(_, &rival)| rival < id);
                contests.extend(rivals.map(|(slot, &rival)| contest(self.genome(slot, rival), rival)));
            } else {
                contests.extend(self.setup.against.iter().zip(0..).map(|(opponent, index)| contest(opponent, index)));
            }
        }
        Some(Question::new(self.turn, self.setup.parameters.game(), contests))
    }

    /// Takes a tally for each contest of the question of this `turn`, and gives the births that are now complete.
    /// Many founders or children take several questions, and so do a race and a fusion that fails its test.
    /// After an error nothing has changed.
    pub fn tell(&mut self, turn: u64, tallies: &[Tally]) -> Result<Vec<Birth>> {
        let ((newcomers, contests), trials) = match &self.race {
            Some(race) => ((1, race.round(&self.setup).len()), 1),
            None => (self.due(), u64::from(self.setup.parameters.num_trials)),
        };
        if turn != self.turn || newcomers == 0 {
            return Err(Error::Input("these results come out of turn, or a second time: ask again".into()));
        }
        if tallies.len() != contests {
            return Err(Error::Input(format!("there are {} results for {contests} contests", tallies.len())));
        }
        let games = |tally: &Tally| tally.red_wins.saturating_add(tally.ties).saturating_add(tally.blue_wins);
        if let Some(wrong) = tallies.iter().map(games).find(|&games| games != trials) {
            return Err(Error::Input(format!("a result has {wrong} wins, ties and losses: each must have {trials}")));
        }
        self.turn = new_turn();
        let (generation, before) = (self.generation(), self.setup.adjusted_fitness.then(|| self.state.clone()));
        let births = self.enter(newcomers, tallies);
        if self.generation() > generation {
            self.state.settled_updates = self.state.cell_updates;
        }
        let Some(before) = before.filter(|_| !births.is_empty()) else { return Ok(births) };
        self.unrated = Some(Box::new(Unrated { state: std::mem::replace(&mut self.state, before), births }));
        Ok(Vec::new())
    }

    /// Takes the checked results of so many newcomers.
    fn enter(&mut self, newcomers: usize, tallies: &[Tally]) -> Vec<Birth> {
        if let Some(race) = &mut self.race {
            race.tell(&self.setup, tallies);
            return self.race.take_if(|race| race.is_over()).map_or_else(Vec::new, |race| self.admit_raced(*race));
        }
        let half_points = tallies.iter().map(|tally| tally.red_half_points() as u16);
        let cell_updates: u128 = tallies.iter().map(|tally| u128::from(tally.cell_updates)).sum();
        if let Some(brood) = &mut self.brood {
            brood.half_points.extend(half_points);
            (brood.rated, brood.cell_updates) = (brood.rated + newcomers, brood.cell_updates + cell_updates);
            let complete = self.brood.take_if(|brood| brood.rated == brood.children.len());
            return complete.map_or_else(Vec::new, |brood| self.admit_tested(brood));
        }
        let slots = self.state.rated..self.state.rated + newcomers;
        self.state.rated = slots.end;
        self.record(slots, &Vec::from_iter(half_points), cell_updates);
        if self.generation().is_some() { self.founders() } else { Vec::new() }
    }

    /// A child by the run's layer.
    pub(super) fn breed(&mut self) -> Child {
        self.breeder().child()
    }

    /// The id that each slot will hold.
    fn ids(&self) -> &[u64] {
        self.brood.as_ref().map_or(&self.state.population.ids, |brood| &brood.ids)
    }

    /// The genome of one of those.
    fn genome(&self, slot: usize, id: u64) -> &Genome {
        match &self.brood {
            Some(brood) if id >= brood.first_id => &brood.children[(id - brood.first_id) as usize].1.genome,
            _ => &self.state.population.genomes[slot],
        }
    }

    /// Those who have yet to play, eldest first.
    fn newcomers(&self) -> impl Iterator<Item = Newcomer<'_>> {
        let rated = if self.setup.given_fitness { usize::MAX } else { self.state.rated };
        let founders = self.state.population.genomes.iter().enumerate().skip(rated);
        let children = self.brood.iter().flat_map(|brood| (brood.first_id..).zip(&brood.children).skip(brood.rated));
        let founders = founders.map(|(slot, genome)| Newcomer { id: slot as u64, genome });
        founders.chain(children.map(|(id, (_, child))| Newcomer { id, genome: &child.genome }))
    }

    /// How many newcomers the present question has, and how many contests.
    fn due(&self) -> (usize, usize) {
        let slots = self.state.population.len() as u64;
        let end = self.brood.as_ref().map_or(slots, |brood| brood.first_id + brood.children.len() as u64);
        let (mut newcomers, mut contests) = (0, 0);
        for Newcomer { id, .. } in self.newcomers() {
            newcomers += 1;
            contests +=
                if self.setup.plays_itself() { (slots - (end - id)) as usize } else { self.setup.against.len() };
            if contests * self.setup.parameters.num_trials as usize >= GAMES_IN_A_QUESTION {
                break;
            }
        }
        (newcomers, contests)
    }

    /// Enters the results of the newcomers who now hold these slots, in the order that they were asked for.
    fn record(&mut self, slots: impl Iterator<Item = usize>, half_points: &[u16], cell_updates: u128) {
        self.state.games += half_points.len() as u64 * u64::from(self.setup.parameters.num_trials);
        self.state.cell_updates += cell_updates;
        let mut half_points = half_points.iter().copied();
        for slot in slots {
            if self.setup.plays_itself() {
                self.state.population.record_against_elders(slot, &mut half_points);
            } else {
                self.state.population.totals[slot] =
                    half_points.by_ref().take(self.setup.against.len()).map(u64::from).sum();
            }
        }
    }

    /// Admits the child that ended a race, and gives the records of all who were in it.
    fn admit_raced(&mut self, race: Race) -> Vec<Birth> {
        let (Dismissed { mut births, games, spared_games }, brood) = race.finish(&self.setup);
        if let Some(last) = births.last() {
            // That is whom the child replaces.
            self.state.population.ids[brood.children[0].0] = last.id;
        }
        self.state.births += births.len() as u64;
        self.state.games += games;
        self.state.spared_games += spared_games;
        births.extend(self.admit_tested(brood));
        births
    }

    pub(super) fn admit(&mut self, Brood { first_id, children, half_points, cell_updates, .. }: Brood) -> Vec<Birth> {
        let generation = self.generation().map_or(0, |last| last + 1);
        let enter = |((slot, child), id): (&(usize, Child), u64)| self.state.population.put(*slot, id, child);
        let replaced: Vec<u64> = children.iter().zip(first_id..).map(enter).collect();
        self.record(children.iter().map(|&(slot, _)| slot), &half_points, cell_updates);
        self.state.births += children.len() as u64;
        self.state.broods.push(first_id, children.len() as u64);
        self.stream = self.birth_stream();

        let population = &self.state.population;
        let birth = |(((slot, child), replaced), id): (((usize, Child), u64), u64)| Birth {
            fitness: Some(population.fitness(slot)),
            ..population.birth_of(child, id, generation, replaced)
        };
        children.into_iter().zip(replaced).zip(first_id..).map(birth).collect()
    }
}

impl Scheme for Evolution {
    fn ask(&mut self) -> Option<Question<'_>> {
        self.ask()
    }

    fn tell(&mut self, turn: u64, tallies: &[Tally]) -> Result<()> {
        self.tell(turn, tallies).map(drop)
    }
}
