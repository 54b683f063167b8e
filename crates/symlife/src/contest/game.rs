//! How two genomes are turned and placed for one game.

use std::ops::Range;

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
        Game::drawn(settings, red, blue, Stream::new(rng_seed, Purpose::Play).at(trial))
    }

    pub(super) fn drawn(settings: &GameSettings, red: &Genome, blue: &Genome, mut stream: Stream) -> Result<Game> {
        settings.validate()?;
        let (torus, steps) = settings.board_for(red, blue)?;
        let mut opening = Board::new(torus);
        for (genome, colour) in [(red, Colour::Red), (blue, Colour::Blue)] {
            let place = Place::draw(torus, genome, colour, &mut stream);
            for (x, y) in genome.turned(place.turn).cells() {
                opening.set(place.x + x, place.y + y, Some(colour));
            }
        }
        Ok(Game { opening, steps })
    }
}

/// A genome's orientation, and the top-left corner of its turned box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub turn: u8,
    pub x: u32,
    pub y: u32,
}

impl Place {
    /// Where the corner may lie: red in the left half and blue in the right, never touching.
    #[inline]
    pub fn ranges(torus: Torus, genome: &Genome, colour: Colour, turn: u8) -> (Range<u32>, Range<u32>) {
        let (width, height) =
            if turn & 4 == 0 { (genome.width(), genome.height()) } else { (genome.height(), genome.width()) };
        let half = torus.width() / 2;
        let xs = match colour {
            Colour::Red => 0..half - width - 1,
            Colour::Blue => half + 1..torus.width() - width,
        };
        (xs, 0..torus.height() - height)
    }

    #[inline]
    pub fn draw(torus: Torus, genome: &Genome, colour: Colour, stream: &mut Stream) -> Place {
        // One word gives all three choices, as the digits of a fraction in mixed bases.
        let mut fraction = stream.word();
        let mut digit = |range: Range<u32>| {
            let scaled = u128::from(fraction) * u128::from(range.end - range.start);
            fraction = scaled as u64;
            range.start + (scaled >> 64) as u32
        };
        let turn = digit(0..8) as u8;
        let (xs, ys) = Place::ranges(torus, genome, colour, turn);
        Place { turn, x: digit(xs), y: digit(ys) }
    }
}
