//! Racing: a child plays in rounds, and is dismissed once it is clearly last.
//!
//! The next child takes the slot of one that is last, and so replaces all its scores. A *race* is therefore a series
//! of dismissed children in one slot, ended by one that plays all its games. Only that one enters the population,
//! which thus never holds a partial score. An interrupted race is run again from its start.
//!
//! The stakes and the lengths of rounds decide who is dismissed. A stored run resumes to the same tables only while
//! they stay as they are.

mod rounds;
#[cfg(test)]
mod tests;
mod wager;

use self::rounds::{Game, Rounds};
use super::brood::Brood;
use super::{Birth, Breeder, Child, Operator, Population, Setup};
use crate::model::contest::{Contest, Tally};
use crate::model::random::{Purpose, Stream};

/// The most that the chance can be, at one birth, of dismissing a child that is not last.
const RISK: f64 = 1e-5;
/// A race ends after this many dismissals, so that an interruption loses little.
const MOST_DISMISSED: usize = 255;

#[derive(Clone, Debug)]
pub(super) struct Race {
    slot: usize,
    /// The slots, with the child in its own. Their totals lack the games that it has not played.
    lineup: Population,
    /// Those totals before its first game.
    bare_totals: Vec<u64>,
    /// The number of the race's first birth.
    first_birth: u64,
    dismissed: Dismissed,
    runner: Runner,
    cell_updates: u128,
}

/// The children that a race has dismissed, and the games that they played and were spared.
#[derive(Clone, Debug, Default)]
pub(super) struct Dismissed {
    pub births: Vec<Birth>,
    pub games: u64,
    pub spared_games: u64,
}

/// The child that is playing.
#[derive(Clone, Debug)]
struct Runner {
    id: u64,
    child: Child,
    replaced: u64,
    rounds: Rounds,
    plays_in_full: bool,
}

impl Runner {
    fn enter(setup: &Setup, lineup: &mut Population, slot: usize, id: u64, child: Child) -> Runner {
        let trials = setup.parameters.num_trials as u16;
        let games = match setup.against.len() {
            0 => (0..lineup.len()).map(|rival| if rival == slot { 0 } else { trials }).collect(),
            opponents => vec![trials; opponents],
        };
        let rounds = Rounds::new(games, Stream::new(setup.rng_seed, Purpose::Racing).at(id), RISK);
        // Studies of fusion and fission read the fitness of such a child.
        let plays_in_full = matches!(child.operator, Operator::Fusion | Operator::Fission);
        Runner { id, replaced: lineup.put(slot, id, &child), child, rounds, plays_in_full }
    }
}

impl Race {
    /// A race that starts with this child, ready for its first round.
    pub fn new(setup: &Setup, population: &Population, birth: u64, id: u64, child: Child) -> Race {
        let slot = population.weakest(1, &[])[0];
        let mut lineup = population.without_games_of(slot);
        let mut race = Race {
            slot,
            bare_totals: lineup.totals.clone(),
            runner: Runner::enter(setup, &mut lineup, slot, id, child),
            lineup,
            first_birth: birth,
            dismissed: Dismissed::default(),
            cell_updates: 0,
        };
        race.open_round(setup);
        race
    }

    /// The games of the present round.
    pub fn round<'a>(&'a self, setup: &'a Setup) -> impl ExactSizeIterator<Item = Contest<'a>> {
        let contest = setup.contests_of(self.runner.id, &self.runner.child.genome);
        self.runner.rounds.present.iter().map(move |&Game { opponent, trial }| {
            match setup.against.get(opponent) {
                Some(fixed) => contest(fixed, opponent as u64),
                None => contest(&self.lineup.genomes[opponent], self.lineup.ids[opponent]),
            }
            .only(trial.into())
        })
    }

    /// Takes their results and opens the next round, unless the race is over.
    pub fn tell(&mut self, setup: &Setup, tallies: &[Tally]) {
        let goal = self.goal();
        for (game, tally) in self.runner.rounds.present.iter().zip(tallies) {
            self.lineup.totals[self.slot] += tally.red_half_points();
            if setup.plays_itself() {
                self.lineup.totals[game.opponent] += 2 - tally.red_half_points();
            }
            self.cell_updates += u128::from(tally.cell_updates);
        }
        self.runner.rounds.close(tallies.iter().map(|tally| tally.red_half_points() as u16), goal);
        self.open_round(setup);
    }

    pub fn is_over(&self) -> bool {
        self.runner.rounds.is_over()
    }

    /// Those who were dismissed, and the child that played in full, with the cell updates of them all.
    pub fn finish(self, setup: &Setup) -> (Dismissed, Brood) {
        let Runner { id, child, rounds: Rounds { mut half_points, .. }, .. } = self.runner;
        if setup.plays_itself() {
            half_points.remove(self.slot);
        }
        let (children, cell_updates) = (vec![(self.slot, child)], self.cell_updates);
        (self.dismissed, Brood { first_id: id, children, ids: Vec::new(), rated: 1, half_points, cell_updates })
    }

    /// Half-points below which the child is last, whatever the others make of the games that are left.
    fn goal(&self) -> u32 {
        let total = self.lineup.total_to_match_weakest(self.slot);
        total.saturating_sub(self.bare_totals[self.slot]).try_into().unwrap_or(u32::MAX)
    }

    fn open_round(&mut self, setup: &Setup) {
        while !self.is_over() {
            // A generation's last child is ranked with the rest.
            let ends_generation = (self.birth() + 1).is_multiple_of(self.lineup.len() as u64);
            if self.runner.plays_in_full || ends_generation || self.dismissed.births.len() == MOST_DISMISSED {
                return self.runner.rounds.choose(|_| true);
            }
            // The child's record has the fitness of its parents.
            let parents = [self.runner.child.parent_a, self.runner.child.parent_b].into_iter();
            let mut wanted = Vec::from_iter(parents.filter_map(|id| self.lineup.slot_of(id?)));
            wanted.retain(|&slot| self.unplayed(setup, slot) > 0);
            let goal = self.goal();
            if !self.runner.rounds.wager.is_won(goal) {
                self.runner.rounds.choose(|opponent| wanted.contains(&opponent));
                return self.runner.rounds.draw(goal);
            }
            let (next, in_doubt) = self.breed(setup);
            wanted.extend(in_doubt);
            if !wanted.is_empty() {
                return self.runner.rounds.choose(|opponent| wanted.contains(&opponent));
            }
            // The test of a fusion may read the fitness of the one that it displaces, or bring that one back.
            match setup.parameters.immediate_symbiosis_flag && next.operator == Operator::Fusion {
                true => self.runner.plays_in_full = true,
                false => self.dismiss(setup, next),
            }
        }
    }

    /// The number of the present birth.
    fn birth(&self) -> u64 {
        self.first_birth + self.dismissed.births.len() as u64
    }

    /// The games that the total of a slot other than the child's lacks.
    fn unplayed(&self, setup: &Setup, slot: usize) -> u64 {
        if setup.plays_itself() { self.runner.rounds.unplayed[slot].into() } else { 0 }
    }

    /// The next child if this one is last, and the slots whose unplayed games could still make it another.
    fn breed(&self, setup: &Setup) -> (Child, Vec<usize>) {
        let (birth, lineup, mut tournaments) = (self.birth() + 1, &self.lineup, Vec::new());
        let mut stream = setup.birth_stream(birth);
        let breeder = Breeder::new(&setup.parameters, lineup, &mut stream, birth);
        let next = Breeder { tournaments: Some(&mut tournaments), ..breeder }.child();
        let in_doubt = |mut slots: Vec<usize>| {
            let lead = lineup.fitness(lineup.fittest(&slots)?);
            let at_best = |slot| lineup.fitness_at(slot, lineup.totals[slot] + 2 * self.unplayed(setup, slot));
            slots.retain(|&slot| at_best(slot) >= lead);
            let is_open = slots.len() > 1;
            slots.retain(|&slot| self.unplayed(setup, slot) > 0);
            (is_open && !slots.is_empty()).then_some(slots)
        };
        // Later tournaments depend on the first that is in doubt.
        (next, tournaments.into_iter().find_map(in_doubt).unwrap_or_default())
    }

    fn dismiss(&mut self, setup: &Setup, next: Child) {
        let generation = (self.birth() / self.lineup.len() as u64) as u32 + 1;
        let Runner { id, child, replaced, rounds, .. } = &self.runner;
        self.dismissed.births.push(self.lineup.birth_of(child.clone(), *id, generation, *replaced));
        self.dismissed.games += u64::from(rounds.wager.played());
        self.dismissed.spared_games += rounds.unplayed.iter().copied().map(u64::from).sum::<u64>();
        self.lineup.totals.copy_from_slice(&self.bare_totals);
        self.runner = Runner::enter(setup, &mut self.lineup, self.slot, id + 1, next);
    }
}
