//! The exact odds of a pair, over every orientation and placement.

use std::ops::Range;

use symlife_engine::{Match, Place};

use super::game::corners;
use super::{Engine, GameSettings, Tally};
use crate::{Colour, Error, Genome, Result, Torus};

/// The largest board for exact odds, which take up to 64 games for each of its cells.
const MAX_AREA: u64 = 1 << 18;

/// One distinct orientation of a genome.
struct Orientation {
    genome: Genome,
    turn: u8,
    placements: u64,
    /// The weight of each of its placements, such that every turn weighs the same in all.
    weight: u64,
}

fn orientations(torus: Torus, genome: &Genome, colour: Colour) -> Vec<Orientation> {
    let placements = |turn| {
        let (xs, ys) = corners(torus, genome, colour, turn);
        xs.len() as u64 * ys.len() as u64
    };
    let common = placements(0) / gcd(placements(0), placements(4)) * placements(4);
    let mut distinct: Vec<Orientation> = Vec::new();
    for turn in 0..8 {
        let (genome, weight) = (genome.turned(turn), common / placements(turn));
        match distinct.iter_mut().find(|seen| seen.genome == genome) {
            Some(seen) => seen.weight += weight,
            None => distinct.push(Orientation { genome, turn, placements: placements(turn), weight }),
        }
    }
    let divisor = distinct.iter().fold(0, |divisor, orientation| gcd(divisor, orientation.weight));
    distinct.iter_mut().for_each(|orientation| orientation.weight /= divisor);
    distinct
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Corners along one axis, and how many pairs of corners have the same offset round the torus.
#[derive(Clone, Copy, Default)]
struct Offset {
    red: u32,
    blue: u32,
    pairs: u64,
}

fn offsets(reds: Range<u32>, blues: Range<u32>, side: u32) -> Vec<Offset> {
    let mut offsets = vec![Offset::default(); side as usize];
    // Sliding a pair along until one corner is at its first position leaves the offset as it is.
    let firsts = reds.clone().map(|red| (red, blues.start)).chain(blues.clone().skip(1).map(|blue| (reds.start, blue)));
    for (red, blue) in firsts {
        let offset = &mut offsets[((side + blue - red) % side) as usize];
        *offset = Offset { red, blue, pairs: offset.pairs + u64::from((reds.end - red).min(blues.end - blue)) };
    }
    offsets.retain(|offset| offset.pairs > 0);
    offsets
}

impl Engine {
    /// The exact odds of a pair. On a torus only the offset between the two corners matters, so
    /// each offset is played once and weighted.
    pub fn exact_odds(&mut self, settings: &GameSettings, red: &Genome, blue: &Genome) -> Result<Tally> {
        settings.validate()?;
        let (torus, steps) = settings.board_for(red, blue)?;
        let too_large =
            |limit: &str| Error::Input(format!("exact odds on a board of {torus} {limit}: play trials instead"));
        if torus.area() > MAX_AREA {
            return Err(too_large(&format!("take too many games, the limit being {MAX_AREA} cells")));
        }
        let (reds, blues) = (orientations(torus, red, Colour::Red), orientations(torus, blue, Colour::Blue));
        let total = |all: &[Orientation]| all.iter().map(|one| u128::from(one.weight * one.placements)).sum::<u128>();
        if total(&reds) * total(&blues) > u128::from(u64::MAX / 2) {
            return Err(too_large("have weights that add up to more than 2^63"));
        }
        let mut tally = Tally::default();
        for (a, b) in reds.iter().flat_map(|a| blues.iter().map(move |b| (a, b))) {
            let (from, to) = (corners(torus, red, Colour::Red, a.turn), corners(torus, blue, Colour::Blue, b.turn));
            let (across, down) = (offsets(from.0, to.0, torus.width()), offsets(from.1, to.1, torus.height()));
            let offset = |game: usize| (across[game % across.len()], down[game / across.len()]);
            let games = (across.len() * down.len()) as u32;
            let all = Match { shapes: [red.shape(), blue.shape()], torus, steps, games };
            let ends = self.play_matches(settings.rule, &[all], |_, game| {
                let (x, y) = offset(game as usize);
                [Place { turn: a.turn, x: x.red, y: y.red }, Place { turn: b.turn, x: x.blue, y: y.blue }]
            })?;
            for (game, end) in ends.into_iter().enumerate() {
                let (x, y) = offset(game);
                let weight = a.weight * b.weight * x.pairs * y.pairs;
                tally.record(settings.scoring.outcome(red, blue, end), weight, torus.area() * u64::from(steps));
            }
        }
        Ok(tally)
    }
}
