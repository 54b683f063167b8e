//! The rules.

use std::cmp::Ordering;

use serde::Deserialize;

use crate::contest::Engine;
use crate::random::{Purpose, Stream};
use crate::{Board, Colour, Error, Result, Rule, Torus};

/// The square (x, y) that gets a cell, or `None` to pass.
pub type Move = Option<(u32, u32)>;

/// The numbers of the game.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The board's width.
    pub width: u32,
    /// The board's height.
    pub height: u32,
    /// The cells that each player sets out.
    pub cells: u32,
    /// The steps between two rounds.
    pub interval: u32,
    /// The cells that each player may add in a later round.
    pub immigrants: u32,
    /// The game's length.
    pub steps: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { width: 25, height: 25, cells: 12, interval: 10, immigrants: 1, steps: 200 }
    }
}

impl Settings {
    /// The board, if every number is in range.
    fn torus(&self) -> Result<Torus> {
        let ranges = [
            ("width", self.width, 10, 64),
            ("height", self.height, 10, 64),
            // A mirrored opening has to fit loosely into half of the board.
            ("cells", self.cells, 3, (self.width.saturating_mul(self.height) / 8).min(60)),
            ("interval", self.interval, 1, 100),
            ("immigrants", self.immigrants, 1, 5),
            ("steps", self.steps, 1, 1000),
        ];
        match ranges.into_iter().find(|&(_, value, least, most)| value < least || value > most) {
            Some((name, value, least, most)) => {
                Err(Error::Input(format!("{name} is {value}: it must be from {least} to {most}")))
            }
            None => Torus::new(self.width, self.height).map_err(Error::Input),
        }
    }
}

/// A game in progress, or one that has ended.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) settings: Settings,
    board: Board,
    step: u32,
    /// The moves made in this round, by both players.
    moves: u32,
}

impl Position {
    /// An empty board, with red to set out the first cell.
    pub fn new(settings: Settings) -> Result<Position> {
        Ok(Position { settings, board: Board::new(settings.torus()?), step: 0, moves: 0 })
    }

    /// A board that is already set out, with blue as the mirror image of red. Left alone it is a
    /// tie, and still in motion at the last step wherever the settings allow that.
    pub fn mirrored(settings: Settings, engine: &mut Engine, rng_seed: u64) -> Result<Position> {
        const ATTEMPTS: u64 = 500;
        // The periods of all common oscillators divide this.
        const COMMON_PERIOD: u32 = 6;
        let empty = Position::new(settings)?;
        let mut best = (0, empty.board.clone());
        for attempt in 0..ATTEMPTS {
            let board = empty.mirrored_soup(Stream::new(rng_seed, Purpose::Woods).named("opening").at(attempt));
            let end = engine.advance(Rule::LIFE, &board, settings.steps)?;
            let population = end.counts().red;
            if population > settings.cells && engine.advance(Rule::LIFE, &end, COMMON_PERIOD)? != end {
                best.1 = board;
                break;
            }
            if population >= best.0 {
                best = (population, board);
            }
        }
        Ok(Position { board: best.1, moves: 2 * settings.cells, ..empty })
    }

    fn mirrored_soup(&self, mut stream: Stream) -> Board {
        let Settings { width, height, cells, .. } = self.settings;
        let across = ((2 * cells).isqrt() + 1).min(width / 2 - 1);
        let down = (2 * cells).div_ceil(across).min(height);
        let (left, top) = ((width / 2 - across) / 2, (height - down) / 2);
        let mut squares: Vec<_> = (0..across * down).map(|at| (left + at % across, top + at / across)).collect();
        stream.shuffle(&mut squares);
        let mut board = self.board.clone();
        for (x, y) in squares.into_iter().take(cells as usize) {
            board.set(x, y, Some(Colour::Red));
            board.set(width - 1 - x, y, Some(Colour::Blue));
        }
        board
    }

    /// The cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The steps run so far.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The steps from here to the next round, or to the end if that comes first.
    pub fn steps_to_next_round(&self) -> u32 {
        (self.settings.interval - self.step % self.settings.interval).min(self.settings.steps - self.step)
    }

    /// How red's count compares with blue's, once the game has ended.
    pub fn outcome(&self) -> Option<Ordering> {
        let counts = self.board.counts();
        let died_out = self.step > 0 && counts.red.min(counts.blue) == 0;
        (died_out || self.step == self.settings.steps).then(|| counts.red.cmp(&counts.blue))
    }

    /// The moves that the player whose turn it is has left in this round, this one included.
    pub fn moves_left(&self) -> u32 {
        let each = if self.step == 0 { self.settings.cells } else { self.settings.immigrants };
        each - self.moves / 2
    }

    /// Whose turn it is: nobody's while the board has to [`run`](Self::run), or after the end.
    pub fn turn(&self) -> Option<Colour> {
        let round = self.step / self.settings.interval;
        let colour = if (round + self.moves).is_multiple_of(2) { Colour::Red } else { Colour::Blue };
        (self.moves_left() > 0 && self.outcome().is_none()).then_some(colour)
    }

    /// Makes the move of the player whose turn it is.
    pub fn play(&mut self, square: Move) -> Result<()> {
        let refuse = |problem: String| Err(Error::Input(problem));
        let Some(colour) = self.turn() else {
            return refuse("it is nobody's turn".into());
        };
        match square {
            None if self.step == 0 => return refuse("a player cannot pass until all cells are set out".into()),
            None => {}
            Some((x, y)) if x >= self.settings.width || y >= self.settings.height => {
                return refuse(format!("square ({x}, {y}) is off the board of {}", self.board.torus()));
            }
            Some((x, y)) if self.board.get(x, y).is_some() => {
                return refuse(format!("square ({x}, {y}) is taken: choose an empty one"));
            }
            Some((x, y)) => self.board.set(x, y, Some(colour)),
        }
        self.moves += 1;
        Ok(())
    }

    /// If the round is over, runs the board to the next round or to the end, and shows `watch` each step.
    pub fn run(&mut self, engine: &mut Engine, mut watch: impl FnMut(&Position)) -> Result<()> {
        while self.turn().is_none() && self.outcome().is_none() {
            self.board = engine.advance(Rule::LIFE, &self.board, 1)?;
            self.step += 1;
            let between_rounds = !self.step.is_multiple_of(self.settings.interval);
            self.moves = if between_rounds { 2 * self.settings.immigrants } else { 0 };
            watch(self);
        }
        Ok(())
    }
}
