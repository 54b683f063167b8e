//! The rules.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde::Serialize;
use symlife::contest::Engine;
use symlife::{Board, Colour, Error, Result, Rule, Torus};

use crate::fields::whole_number;

/// The square (x, y) that gets a cell, or `None` to pass.
pub type Move = Option<(u32, u32)>;

/// The numbers of the game.
#[derive(Clone, Copy, Debug, Serialize)]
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
    /// Each number with its key and its range.
    pub(super) fn numbers(&mut self) -> [(&'static str, &mut u32, RangeInclusive<u32>); 6] {
        // A mirrored opening has to fit loosely into half of the board.
        let most_cells = (self.width.saturating_mul(self.height) / 8).min(60);
        [
            ("width", &mut self.width, 10..=64),
            ("height", &mut self.height, 10..=64),
            ("cells", &mut self.cells, 3..=most_cells),
            ("immigrants", &mut self.immigrants, 1..=5),
            ("interval", &mut self.interval, 1..=100),
            ("steps", &mut self.steps, 1..=1000),
        ]
    }

    /// The board, if every number is in range.
    pub(super) fn torus(mut self) -> Result<Torus> {
        for (key, value, range) in self.numbers() {
            whole_number(key, &value.to_string(), range)?;
        }
        Torus::new(self.width, self.height).map_err(Error::Input)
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

    /// The position in which both players have set out their cells like this.
    pub(super) fn set_out(settings: Settings, board: Board) -> Position {
        Position { settings, board, step: 0, moves: 2 * settings.cells }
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
