//! A contest, and how its two genomes are turned and placed for each game.

use std::ops::Range;

use symlife_engine::Place;

use super::GameSettings;
use crate::model::random::{Purpose, Stream};
use crate::{Board, Colour, Genome, Result, Torus};

/// Games between two genomes. Each has an address, from which its turns and places follow, so it is the same
/// game in any batch, on any engine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contest<'a> {
    /// The genome in the left half.
    pub red: &'a Genome,
    /// The genome in the right half.
    pub blue: &'a Genome,
    /// How many games.
    pub trials: u64,
    /// Game i is drawn from `stream.at(first + i)`.
    stream: Stream,
    first: u64,
}

impl<'a> Contest<'a> {
    /// The trials of a single contest, where the user gives none.
    pub const DEFAULT_TRIALS: u64 = 1000;

    /// The games that `symlife play` plays for this RNG seed.
    pub fn new(red: &'a Genome, blue: &'a Genome, trials: u64, rng_seed: u64) -> Contest<'a> {
        Contest::addressed(red, blue, trials, Stream::new(rng_seed, Purpose::Play))
    }

    /// The games that are drawn from `stream`.
    pub(crate) fn addressed(red: &'a Genome, blue: &'a Genome, trials: u64, stream: Stream) -> Contest<'a> {
        Contest { red, blue, trials, stream, first: 0 }
    }

    /// One of its games, as a contest of its own.
    pub(crate) fn only(self, trial: u64) -> Contest<'a> {
        Contest { trials: 1, first: self.first + trial, ..self }
    }

    /// The turns and corners of red and blue in one of its games.
    #[inline]
    pub(super) fn places(&self, torus: Torus, trial: u64) -> [Place; 2] {
        draw_places(torus, [self.red, self.blue], self.stream.at(self.first.wrapping_add(trial)))
    }

    /// Each number gives other games of the same pair, independent of the rest. Number 0 is the contest itself.
    #[must_use]
    pub fn numbered(self, number: u64) -> Contest<'a> {
        // Counted down from the top, where no trial reaches.
        if number == 0 { self } else { Contest { stream: self.stream.at(!number), ..self } }
    }

    /// Its game number `trial`, from 0.
    pub fn game(&self, settings: &GameSettings, trial: u64) -> Result<Game> {
        settings.validate()?;
        let (torus, steps) = settings.board_for(self.red, self.blue)?;
        let mut opening = Board::new(torus);
        let places = self.places(torus, trial);
        for (genome, place, colour) in [(self.red, places[0], Colour::Red), (self.blue, places[1], Colour::Blue)] {
            for (x, y) in genome.turned(place.turn).cells() {
                opening.set(place.x + x, place.y + y, Some(colour));
            }
        }
        Ok(Game { opening, steps })
    }
}

/// One game, ready to be stepped with [`Engine::advance`](super::Engine::advance).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The board at step 0.
    pub opening: Board,
    /// How long the game lasts.
    pub steps: u32,
}

impl Game {
    /// Game number `trial`, from 0, of the contest that [`Engine::play`](super::Engine::play)
    /// plays with the same arguments.
    pub fn new(settings: &GameSettings, red: &Genome, blue: &Genome, trial: u64, rng_seed: u64) -> Result<Game> {
        Contest::new(red, blue, 1, rng_seed).game(settings, trial)
    }
}

/// Where the top-left corner of a turned genome may lie: red in the left half and blue in the right.
#[inline]
pub(super) fn corners(torus: Torus, genome: &Genome, colour: Colour, turn: u8) -> (Range<u32>, Range<u32>) {
    let (sides, swap) = ([genome.width(), genome.height()], usize::from(turn >> 2 & 1));
    let (width, height, half) = (sides[swap], sides[1 - swap], torus.width() / 2);
    let xs = match colour {
        Colour::Red => 0..half - width - 1,
        Colour::Blue => half + 1..torus.width() - width,
    };
    (xs, 0..torus.height() - height)
}

/// The turns and corners of red and blue.
#[inline]
pub(super) fn draw_places(torus: Torus, [red, blue]: [&Genome; 2], mut stream: Stream) -> [Place; 2] {
    let mut draw = |genome, colour| {
        // One word gives all three choices, as the digits of a fraction in mixed bases.
        let mut fraction = stream.word();
        let mut digit = |range: Range<u32>| {
            let scaled = u128::from(fraction) * u128::from(range.end - range.start);
            fraction = scaled as u64;
            range.start + (scaled >> 64) as u32
        };
        let turn = digit(0..8) as u8;
        let (xs, ys) = corners(torus, genome, colour, turn);
        Place { turn, x: digit(xs), y: digit(ys) }
    };
    [draw(red, Colour::Red), draw(blue, Colour::Blue)]
}
