//! How two genomes are turned and placed for one game.

use std::ops::Range;

use symlife_engine::Place;

use super::GameSettings;
use crate::random::{Purpose, Stream};
use crate::{Board, Colour, Genome, Result, Torus};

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
        settings.validate()?;
        let (torus, steps) = settings.board_for(red, blue)?;
        let mut opening = Board::new(torus);
        let places = draw_places(torus, [red, blue], Stream::new(rng_seed, Purpose::Play).at(trial));
        for (genome, place, colour) in [(red, places[0], Colour::Red), (blue, places[1], Colour::Blue)] {
            for (x, y) in genome.turned(place.turn).cells() {
                opening.set(place.x + x, place.y + y, Some(colour));
            }
        }
        Ok(Game { opening, steps })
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
