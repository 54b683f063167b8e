//! Racing: a candidate's games double for as long as it may be among the best.
//!
//! Each round has candidates at every stage, so that the engine gets one full batch.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Goal;
use super::cells::Cells;
use super::judge::{Entrant, Judge, rank};
use super::screen;
use super::variation::Variation;
use crate::model::contest::Engine;
use crate::model::random::Stream;
use crate::{Error, Genome, Result, Torus};

const CHILDREN: usize = 256;
const FIRST_GAMES: u64 = 4;
/// The games that earn a place among the parents.
const FULL_GAMES: u64 = 256;
const PARENTS: usize = 32;
/// The parents that get more games in a round, since luck flatters the best.
const RETESTED: usize = 2;
/// How far above its mean, in standard errors, a racer may hope to be.
const HOPE: f64 = 1.0;
/// The steps after which two genomes are compared.
const FATE_STEPS: u32 = 8;
/// The games after which a fate is not tried again. Before that, bad luck deserves another chance.
const KNOWN_GAMES: u64 = 64;
const MAX_KNOWN: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Race {
    /// Best first.
    parents: Vec<Entrant>,
    /// Those that are furthest on come first.
    racers: Vec<Entrant>,
    /// The fewest live cells with which each fate has been tried. Fewer are better, since they grow more.
    known: BTreeMap<u32, u32>,
}

/// The entrants of one round, and how many games each gets.
pub(super) struct Round {
    pub entrants: Vec<Entrant>,
    pub games: Vec<u64>,
}

impl Race {
    /// The most games in the first round.
    pub fn opening_games(founders: usize) -> u64 {
        FULL_GAMES * founders as u64 + FIRST_GAMES * CHILDREN as u64
    }

    /// Founders need not race: each gets its full games.
    pub fn new(founders: Vec<Genome>) -> Race {
        let founder = |genome: Genome| Entrant::new(genome.clone(), Cells::of(genome.cells()).digest());
        Race { parents: founders.into_iter().map(founder).collect(), ..Race::default() }
    }

    /// Keeps the parents but not their games, for other opponents.
    pub fn restart(&mut self) {
        let parents = self.parents.drain(..).map(|parent| Entrant::new(parent.genome, parent.fate)).collect();
        *self = Race { parents, ..Race::default() };
    }

    /// Best first, and never empty after a round.
    pub fn leaders(&self) -> Vec<Entrant> {
        [self.parents.as_slice(), &self.racers].concat()
    }

    pub fn plan(&self, engine: &mut Engine, goal: &Goal, stream: Stream) -> Result<Round> {
        let mut by_hope = Vec::from_iter(0..self.parents.len());
        by_hope.sort_by(|&a, &b| self.parents[b].bound(2.0).total_cmp(&self.parents[a].bound(2.0)));
        by_hope.truncate(RETESTED);
        let is_due = |index: usize| self.parents[index].games == 0 || by_hope.contains(&index);
        let mut games = Vec::from_iter((0..self.parents.len()).map(|index| FULL_GAMES * u64::from(is_due(index))));
        let entrants = [self.parents.as_slice(), &self.racers, &self.children(engine, goal, stream)?].concat();
        games.extend(entrants[games.len()..].iter().map(|racer| racer.games.max(FIRST_GAMES)));
        Ok(Round { entrants, games })
    }

    fn children(&self, engine: &mut Engine, goal: &Goal, stream: Stream) -> Result<Vec<Entrant>> {
        // Until some have finished the race, those that are furthest on will do.
        let leaders = if self.parents.is_empty() { &self.leaders() } else { &self.parents };
        let parents = Vec::from_iter(leaders.iter().take(PARENTS).map(|parent| Cells::of(parent.genome.cells())));
        let mut variation = Variation { size: goal.box_size, parents: &parents, stream };
        let genomes = Vec::from_iter((0..CHILDREN * screen::surplus(goal)).map(|_| variation.child()));
        let fates = fates(engine, goal, &genomes)?;

        let mut present = BTreeMap::new();
        let mut is_new = |entrant: &Entrant| {
            let (cells, fewest) = (entrant.genome.population(), present.entry(entrant.fate).or_insert(u32::MAX));
            let is_new = cells < *fewest && self.known.get(&entrant.fate).is_none_or(|&known| cells < known);
            *fewest = cells.min(*fewest);
            is_new
        };
        for entrant in self.parents.iter().chain(&self.racers) {
            is_new(entrant);
        }
        let children = genomes.into_iter().zip(fates).map(|(genome, fate)| Entrant::new(genome, fate));
        screen::best(engine, goal, children.filter(is_new).collect(), CHILDREN)
    }

    /// Plays a round that was planned from this state. If that fails, nothing changes.
    pub fn play(&mut self, engine: &mut Engine, judge: &Judge, round: &mut Round, stream: Stream) -> Result<()> {
        judge.test(engine, &mut round.entrants, &round.games, stream)?;
        let mut racers;
        (self.parents, racers) = round.entrants.iter().cloned().partition(|entrant| entrant.games >= FULL_GAMES);
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
        for entrant in round.entrants.iter().filter(|entrant| entrant.games >= KNOWN_GAMES) {
            let fewest = self.known.entry(entrant.fate).or_insert(u32::MAX);
            *fewest = entrant.genome.population().min(*fewest);
        }

        rank(&mut self.parents);
        let mut fates = BTreeSet::new();
        self.parents.retain(|parent| fates.insert(parent.fate));
        self.parents.truncate(PARENTS);

        // At most half of a stage goes on, which bounds a round's games even when all are level.
        let bar = self.parents.last().filter(|_| self.parents.len() == PARENTS).map_or(0.0, Entrant::mean);
        racers.sort_by(|a: &Entrant, b| b.games.cmp(&a.games).then(b.sum.total_cmp(&a.sum)));
        let stages = racers.chunk_by(|a, b| a.games == b.games);
        let halves = stages.flat_map(|stage| &stage[..stage.len().min(room(stage[0].games))]);
        self.racers = halves.filter(|racer| racer.bound(HOPE) >= bar).cloned().collect();
        Ok(())
    }
}

/// How many of those with so many games go on.
fn room(games: u64) -> usize {
    CHILDREN * FIRST_GAMES as usize / 2 / games as usize
}

/// A hash of what each genome is after a few steps alone. Most random cells soon become one of a few common patterns.
fn fates(engine: &mut Engine, goal: &Goal, genomes: &[Genome]) -> Result<Vec<u32>> {
    let ((width, height), margin) = (goal.box_size.sides(), FATE_STEPS + 1);
    let torus = Torus::new(width + 2 * margin, height + 2 * margin).map_err(Error::Input)?;
    let alone = |genome| screen::alone(genome, torus, margin);
    let steps = FATE_STEPS.min(goal.settings.board(width.max(height))?.1);
    let later = engine.advance_all(goal.settings.rule, &Vec::from_iter(genomes.iter().map(alone)), steps)?;
    Ok(later.iter().map(|board| Cells::of(board.cells().map(|(x, y, _)| (x, y))).digest()).collect())
}
