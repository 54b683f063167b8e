//! The computer player: it tries moves on the engine, as if nobody moved after them.

use serde::Deserialize;

use super::{Move, Position, stream};
use symlife::Stream;
use symlife::contest::Engine;
use symlife::{Board, Colour, Counts, Error, Result, Rule};

/// How hard the computer thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strength {
    /// Tries a few plans, and looks as far as the next round.
    Gentle,
    /// Tries every square that matters, and looks as far as the end.
    Strong,
}

/// The squares that a player would fill with the rest of this round's moves. An empty plan passes.
type Plan = Vec<(u32, u32)>;

const GENTLE_PLANS: usize = 8;
const OPENING_PLANS: usize = 400;
/// What ending the game by an extinction is worth, in cells.
const EXTINCTION: i64 = 1000;

impl Position {
    /// The computer's choice for the player whose turn it is.
    pub fn best_move(&self, engine: &mut Engine, strength: Strength, rng_seed: u64) -> Result<Move> {
        let colour = self.turn().ok_or_else(|| Error::Input("it is nobody's turn".into()))?;
        let mut stream = stream(rng_seed).at(self.step().into()).at(self.moves_left().into());
        let mut plans = self.plans(colour, &mut stream);
        let left = self.settings.steps - self.step();
        let next = self.steps_to_next_round();
        // Near horizons count too, because the other player's moves spoil a long forecast.
        let mut horizons = vec![(next, 1), (left.min(3 * next), 1), (left, 2)];
        if strength == Strength::Gentle {
            plans.truncate(GENTLE_PLANS);
            horizons.truncate(1);
        }

        let boards: Vec<Board> = plans.iter().map(|plan| self.board_after(plan, colour)).collect();
        let mut forecasts = vec![Forecast::default(); plans.len()];
        for (steps, weight) in horizons {
            for (forecast, counts) in forecasts.iter_mut().zip(engine.final_counts(Rule::LIFE, &boards, steps)?) {
                forecast.add(colour, counts, weight);
            }
        }
        // The first of equals, so that it passes when no cell helps.
        let best = plans.iter().zip(&forecasts).min_by_key(|(_, forecast)| -forecast.value);
        Ok(best.and_then(|(plan, _)| plan.first().copied()))
    }

    /// The plans worth trying, in a random order after the pass.
    fn plans(&self, colour: Colour, stream: &mut Stream) -> Vec<Plan> {
        // A lone cell dies at once, so an opening can only be judged as a whole.
        if self.step() == 0 && self.moves_left() > 1 {
            return (0..OPENING_PLANS).map(|_| self.cluster(colour, stream)).collect();
        }
        let mut plans: Vec<Plan> = self.squares_in_reach().map(|square| vec![square]).collect();
        stream.shuffle(&mut plans);
        if self.step() > 0 {
            plans.insert(0, Plan::new());
        }
        plans
    }

    /// The empty squares within two of a live cell. A cell anywhere else dies without effect.
    pub(super) fn squares_in_reach(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut reach = Board::new(self.board().torus());
        for (x, y, _) in self.board().cells() {
            for offset in 0..25 {
                let (x, y) = self.nearby((x, y), offset);
                reach.set(x, y, Some(Colour::Red));
            }
        }
        let squares: Vec<_> = reach.cells().map(|(x, y, _)| (x, y)).collect();
        squares.into_iter().filter(|&(x, y)| self.board().get(x, y).is_none())
    }

    /// One of the 25 squares of the 5 × 5 box round a square.
    fn nearby(&self, (x, y): (u32, u32), offset: u32) -> (u32, u32) {
        let (width, height) = (self.settings.width, self.settings.height);
        ((x + width - 2 + offset % 5) % width, (y + height - 2 + offset / 5) % height)
    }

    /// A random way to set out the remaining cells, close to those that the colour already has.
    fn cluster(&self, colour: Colour, stream: &mut Stream) -> Plan {
        let own = self.board().cells().filter(|cell| cell.2 == colour);
        let mut anchors: Plan = own.map(|(x, y, _)| (x, y)).collect();
        if anchors.is_empty() {
            let mut anywhere = |side: u32| stream.below(side as usize) as u32;
            anchors.push((anywhere(self.settings.width), anywhere(self.settings.height)));
        }
        let mut anchor = anchors[stream.below(anchors.len())];
        let mut plan = Plan::new();
        while plan.len() < self.moves_left() as usize {
            let square = self.nearby(anchor, stream.below(25) as u32);
            if self.board().get(square.0, square.1).is_none() && !plan.contains(&square) {
                plan.push(square);
            } else if stream.below(8) == 0 {
                // Drifting away from a crowd means that an empty square is always found.
                anchor = square;
            }
        }
        plan
    }

    pub(super) fn board_after(&self, plan: &[(u32, u32)], colour: Colour) -> Board {
        let mut board = self.board().clone();
        plan.iter().for_each(|&(x, y)| board.set(x, y, Some(colour)));
        board
    }
}

/// A plan's worth, summed over horizons from the nearest on.
#[derive(Clone, Default)]
struct Forecast {
    value: i64,
    /// 1 or −1 once one colour has outlived the other, which ends the game whatever follows.
    verdict: i64,
}

impl Forecast {
    fn add(&mut self, colour: Colour, counts: Counts, weight: i64) {
        let lead = i64::from(counts.red) - i64::from(counts.blue);
        let lead = if colour == Colour::Red { lead } else { -lead };
        if self.verdict == 0 && counts.red.min(counts.blue) == 0 {
            self.verdict = lead.signum();
        }
        self.value += weight * (lead + self.verdict * EXTINCTION);
    }
}
