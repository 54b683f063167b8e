//! One child's games, dealt out in rounds.

use super::wager::Wager;
use crate::model::random::Stream;

/// A shorter round would leave vectors and threads idle.
const SHORTEST: u32 = 16;
/// An early guess at a child is rough, so a round at most doubles its games so far, and the first has this many.
const FIRST: u32 = 40;
/// This bounds the memory of a round.
const LONGEST: usize = 4096;

/// One trial of one of the child's contests.
#[derive(Clone, Copy, Debug)]
pub(super) struct Game {
    /// The opponent's slot, or its index among the fixed ones.
    pub opponent: usize,
    pub trial: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Rounds {
    /// The games of the present round: first those that were chosen, and then those that were drawn.
    pub present: Vec<Game>,
    chosen: usize,
    later: Vec<Game>,
    /// For each opponent, the games that have no result yet, and the child's half-points in the others.
    pub unplayed: Vec<u16>,
    pub half_points: Vec<u16>,
    /// The draws, which have nothing to do with those of the games themselves.
    order: Stream,
    pub wager: Wager,
}

impl Rounds {
    /// Before any game, with so many to play against each opponent.
    pub fn new(unplayed: Vec<u16>, order: Stream, risk: f64) -> Rounds {
        let games = |(opponent, &trials): (usize, &u16)| (0..trials).map(move |trial| Game { opponent, trial });
        let later = Vec::from_iter(unplayed.iter().enumerate().flat_map(games));
        let (wager, half_points) = (Wager::new(later.len() as u32, risk), vec![0; unplayed.len()]);
        Rounds { present: Vec::new(), chosen: 0, later, unplayed, half_points, order, wager }
    }

    pub fn is_over(&self) -> bool {
        self.present.is_empty() && self.later.is_empty()
    }

    /// Opens a round with the games that are left against these opponents.
    pub fn choose(&mut self, is_wanted: impl Fn(usize) -> bool) {
        self.present = self.later.extract_if(.., |game| is_wanted(game.opponent)).take(LONGEST).collect();
        self.chosen = self.present.len();
    }

    /// Adds about as many games, drawn at random, as it will take to win the wager.
    pub fn draw(&mut self, goal: u32) {
        let most = self.wager.played().clamp(FIRST, LONGEST as u32);
        let games = self.wager.games_to_win(goal, most).max(SHORTEST) as usize;
        for _ in 0..games.min(self.later.len()) {
            self.present.push(self.later.swap_remove(self.order.below(self.later.len())));
        }
    }

    /// Takes the child's half-points in each game of the round, and the goal as it stood before the round.
    pub fn close(&mut self, results: impl Iterator<Item = u16>, goal: u32) {
        for (index, (Game { opponent, .. }, half_points)) in self.present.drain(..).zip(results).enumerate() {
            self.unplayed[opponent] -= 1;
            self.half_points[opponent] += half_points;
            match index < self.chosen {
                true => self.wager.count(half_points.into()),
                false => self.wager.bet(half_points.into(), goal),
            }
        }
    }
}
