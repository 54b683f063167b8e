//! The exact odds of a pair, over every orientation and placement.

use super::game::Place;
use super::{Engine, GameSettings, Tally};
use crate::{Board, Colour, Error, Genome, Result, Torus};

/// The most games that exact odds may take.
const MAX_GAMES: u64 = 1_000_000_000;

/// One distinct orientation of a genome.
struct Orientation {
    genome: Genome,
    turn: u8,
    /// The weight of each of its placements, such that every turn weighs the same in all.
    weight: u64,
}

fn orientations(torus: Torus, genome: &Genome, colour: Colour) -> Vec<Orientation> {
    let placements = |turn| {
        let (xs, ys) = Place::ranges(torus, genome, colour, turn);
        xs.len() as u64 * ys.len() as u64
    };
    let common = placements(0) / gcd(placements(0), placements(4)) * placements(4);
    let mut distinct: Vec<Orientation> = Vec::new();
    for turn in 0..8 {
        let (genome, weight) = (genome.turned(turn), common / placements(turn));
        match distinct.iter_mut().find(|seen| seen.genome == genome) {
            Some(seen) => seen.weight += weight,
            None => distinct.push(Orientation { genome, turn, weight }),
        }
    }
    let divisor = distinct.iter().fold(0, |divisor, orientation| gcd(divisor, orientation.weight));
    distinct.iter_mut().for_each(|orientation| orientation.weight /= divisor);
    distinct
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Each offset from a red corner to a blue one along an axis, with the pairs of corners that give it.
fn offsets(red: std::ops::Range<u32>, blue: std::ops::Range<u32>, side: u32) -> Vec<(u32, u64)> {
    let (red, blue) = ((i64::from(red.start), i64::from(red.end)), (i64::from(blue.start), i64::from(blue.end)));
    let mut pairs = vec![0; side as usize];
    for offset in blue.0 - red.1 + 1..blue.1 - red.0 {
        let overlap = red.1.min(blue.1 - offset) - red.0.max(blue.0 - offset);
        pairs[offset.rem_euclid(side.into()) as usize] += overlap as u64;
    }
    (0..side).zip(pairs).filter(|&(_, pairs)| pairs > 0).collect()
}

impl Engine {
    /// The exact odds of a pair. On a torus only the offset between the two corners matters, so
    /// each offset is played once and weighted.
    pub fn exact_odds(&mut self, settings: &GameSettings, red: &Genome, blue: &Genome) -> Result<Tally> {
        settings.validate()?;
        let (torus, steps) = settings.board_for(red, blue)?;
        if 64 * torus.area() > MAX_GAMES {
            return Err(Error::Input(format!("exact odds on a board of {torus} take too many games")));
        }
        let mut tally = Tally::default();
        for a in &orientations(torus, red, Colour::Red) {
            for b in &orientations(torus, blue, Colour::Blue) {
                let from = Place::ranges(torus, red, Colour::Red, a.turn);
                let to = Place::ranges(torus, blue, Colour::Blue, b.turn);
                for (dy, down) in offsets(from.1, to.1, torus.height()) {
                    for (dx, across) in offsets(from.0.clone(), to.0.clone(), torus.width()) {
                        let mut board = Board::new(torus);
                        a.genome.cells().for_each(|(x, y)| board.set(x, y, Some(Colour::Red)));
                        b.genome.cells().for_each(|(x, y)| board.set(x + dx, y + dy, Some(Colour::Blue)));
                        let end = self.advance(settings.rule, &board, steps)?.counts();
                        let weight = a.weight * b.weight * down * across;
                        tally.record(settings.scoring.outcome(red, blue, end), weight, torus.area() * u64::from(steps));
                    }
                }
            }
        }
        Ok(tally)
    }
}
