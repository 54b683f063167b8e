//! Racing every genome of a small box, with a known chance of dropping the best.
//!
//! A genome is dropped once a bet that it is worth less than the bar has paid 1 / [`RISK`] times its stake. If it is
//! worth more, the bet is a losing one, and by Ville's inequality it pays that much with a chance of at most `RISK`,
//! however often it is looked at.

use serde::{Deserialize, Serialize};

use super::cells::turned;
use super::judge::{Entrant, FINALISTS, Judge, rank};
use super::race::Round;
use super::{Goal, Oversight};
use crate::model::contest::Engine;
use crate::model::random::Stream;
use crate::{Genome, Result};

const RISK: f64 = 0.01;
/// How far the bar lies above what the best is sure to be worth. Halving it takes up to four times the games.
const MARGIN: f64 = 0.03;
/// Shares of its wealth that a bet stakes on each game. Bold ones drop the hopeless soon, and timid ones the close.
const STAKES: [f64; 5] = [0.95, 0.6, 0.3, 0.12, 0.04];
/// Arrangements of cells that are looked at in a round. About an eighth are first among their turns.
const CODES: u64 = 1 << 15;
const FIRST_GAMES: u64 = 8;
const MOST_GAMES_IN_A_ROUND: u64 = 4096;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Exhaustive {
    /// The arrangements that have been looked at.
    codes: u64,
    racers: Vec<Entrant>,
    /// The best of those that have left the race.
    finalists: Vec<Entrant>,
    bar: f64,
}

fn all_codes(goal: &Goal) -> u64 {
    let (width, height) = goal.box_size.sides();
    1 << (width * height)
}

impl Exhaustive {
    pub fn share_done(&self, goal: &Goal) -> f64 {
        self.codes as f64 / all_codes(goal) as f64
    }

    pub fn is_over(&self, goal: &Goal) -> bool {
        self.codes == all_codes(goal) && self.racers.is_empty()
    }

    pub fn leaders(&self) -> Vec<Entrant> {
        self.finalists.clone()
    }

    pub fn oversight(&self) -> Oversight {
        Oversight { above: self.bar, chance: RISK }
    }

    /// Where the next round's arrangements end. The first rounds are small, since there is no bar yet.
    fn next_codes(&self, goal: &Goal) -> u64 {
        let most = (CODES / goal.against.len() as u64).max(64);
        (self.codes + most.min(256 + self.codes / 2)).min(all_codes(goal))
    }

    pub fn plan(&self, goal: &Goal) -> Round {
        let (width, height) = goal.box_size.sides();
        let turns = turns(width, height);
        // An odd factor visits every arrangement in a scattered order, so that the bar rises early.
        let codes = (self.codes..self.next_codes(goal)).map(|index| index * 0x9E37_79B1 % all_codes(goal));
        let is_first = |&code: &u64| {
            let image = |to: &Vec<u32>| to.iter().zip(0..).map(|(to, from)| (code >> from & 1) << to).sum::<u64>();
            turns.iter().all(|to| image(to) >= code)
        };
        let genome = |code: u64| Genome::from_fn(width, height, |x, y| code >> (y * width + x) & 1 == 1);
        let new = codes.filter(is_first).map(|code| Entrant::new(genome(code).expect("the box is small"), 0));
        let entrants = Vec::from_iter(self.racers.iter().cloned().chain(new));
        // The bet is fair only if each opponent is met equally often.
        let games = |entrant: &Entrant| {
            (entrant.games / 2).clamp(FIRST_GAMES, MOST_GAMES_IN_A_ROUND).next_multiple_of(goal.against.len() as u64)
        };
        Round { games: entrants.iter().map(games).collect(), entrants }
    }

    /// Plays a round that was planned from this state. If that fails, nothing changes.
    pub fn play(&mut self, engine: &mut Engine, judge: &Judge, round: &mut Round, stream: Stream) -> Result<()> {
        judge.test(engine, &mut round.entrants, &round.games, stream)?;
        self.codes = self.next_codes(judge.goal);
        // Among millions, some are very lucky, so the best is given little credit.
        let proven = round.entrants.iter().filter(|entrant| entrant.games >= 256).map(|entrant| entrant.bound(-3.0));
        self.bar = proven.map(|worth| (worth + MARGIN).min(1.0)).fold(self.bar, f64::max);
        let is_below = is_below(self.bar);
        let dropped: Vec<Entrant>;
        (dropped, self.racers) = round.entrants.iter().cloned().partition(is_below);
        let least = self.finalists.get(FINALISTS - 1).map_or(f64::MIN, |last| last.bound(-1.0));
        self.finalists.extend(dropped.into_iter().filter(|entrant| entrant.bound(-1.0) > least));
        rank(&mut self.finalists);
        self.finalists.truncate(FINALISTS);
        Ok(())
    }
}

/// The test that an entrant is worth less than `bar`. Nothing is worth more than 1.
pub(super) fn is_below(bar: f64) -> impl Fn(&Entrant) -> bool {
    // The logarithm is concave, so counting a tie as half a win and half a loss understates the wealth.
    let bets = STAKES.map(|stake| (libm::log(1.0 - stake), libm::log(1.0 - stake + stake / (1.0 - bar))));
    move |&Entrant { games, sum, .. }| {
        let wealth = bets.iter().map(|(won, lost)| libm::exp(sum * won + (games as f64 - sum) * lost));
        bar >= 1.0 || wealth.sum::<f64>() >= STAKES.len() as f64 / RISK
    }
}

/// Where each cell goes, under each turn that keeps the box.
fn turns(width: u32, height: u32) -> Vec<Vec<u32>> {
    let (across, down) = (width as i32 - 1, height as i32 - 1);
    let image = |cell: u32, turn| {
        let (x, y) = turned((2 * (cell % width) as i32 - across, 2 * (cell / width) as i32 - down), turn);
        ((y + down) / 2 * width as i32 + (x + across) / 2) as u32
    };
    let turns = 1..if width == height { 8 } else { 4 };
    turns.map(|turn| (0..width * height).map(|cell| image(cell, turn)).collect()).collect()
}
