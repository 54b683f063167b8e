//! Boards packed for the pages, which unpack them in `web/src/frames.js`.
//!
//! A frame lists the cells that were born or died since the one before, row by row; a live cell
//! never changes colour. Each is a number: twice the distance from the last one listed (or from
//! square 0), plus 1 if it is blue. It is written in base 29, with its last digit from `]` on and
//! any others from `?` on. None of these characters needs escaping in JSON or HTML, and a change
//! costs under two bytes.

use serde::Serialize;
use symlife::contest::{Engine, Game, GameSettings, Scoring};
use symlife::{Board, Colour, Error, Result, Rule, link};

const BASE: u32 = 29;

/// What a browser still draws and scrubs through at ease.
const MAX_BYTES: usize = 32_000_000;

#[derive(Serialize)]
pub struct Recording {
    width: u32,
    height: u32,
    frames: Vec<String>,
    red: Vec<u32>,
    blue: Vec<u32>,
    /// The live cells of the last frame, in order, each as twice its square plus 1 if it is blue.
    #[serde(skip)]
    live: Vec<u32>,
}

impl Recording {
    pub fn new(first: &Board) -> Recording {
        let (width, height) = (first.torus().width(), first.torus().height());
        let mut recording = Recording { width, height, frames: vec![], red: vec![], blue: vec![], live: vec![] };
        recording.push(first);
        recording
    }

    /// Adds a frame, and returns its bytes.
    pub fn push(&mut self, board: &Board) -> usize {
        let cell = |(x, y, colour)| 2 * (y * self.width + x) + u32::from(colour == Colour::Blue);
        let live: Vec<u32> = board.cells().map(cell).collect();
        let (mut frame, mut square) = (String::new(), 0);
        let (mut before, mut after) = (self.live.as_slice(), live.as_slice());
        loop {
            let changed = match (before.first(), after.first()) {
                (None, None) => break,
                (Some(old), Some(new)) if old == new => {
                    (before, after) = (&before[1..], &after[1..]);
                    continue;
                }
                (Some(old), new) if new.is_none_or(|new| old < new) => before.split_off_first(),
                _ => after.split_off_first(),
            };
            let changed = *changed.expect("that list has a first cell");
            write_number(&mut frame, changed - 2 * square, b']');
            square = changed / 2;
        }
        let (counts, bytes) = (board.counts(), frame.len());
        self.frames.push(frame);
        self.red.push(counts.red);
        self.blue.push(counts.blue);
        self.live = live;
        bytes
    }
}

fn write_number(text: &mut String, number: u32, zero: u8) {
    if number >= BASE {
        write_number(text, number / BASE, b'?');
    }
    text.push(char::from(zero + (number % BASE) as u8));
}

/// A whole game, as `web/src/player.js` takes it.
#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    recording: Recording,
    names: [String; 2],
    scores: [u32; 2],
    scoring: Scoring,
    rule: Rule,
}

impl Replay {
    pub fn of(engine: &mut Engine, settings: &GameSettings, game: &Game, names: [&str; 2]) -> Result<Replay> {
        link::check_replay(game.opening.torus(), game.steps)?;
        let mut board = game.opening.clone();
        let mut recording = Recording::new(&board);
        let mut bytes = 0;
        for step in 0..game.steps {
            board = engine.advance(settings.rule, &board, 1)?;
            bytes += recording.push(&board);
            if bytes > MAX_BYTES {
                return Err(Error::Input(format!(
                    "this game is too busy to replay: its first {step} steps of {} already fill the limit of {MAX_BYTES} bytes",
                    game.steps
                )));
            }
        }
        let scores = settings.scoring.scores(game.opening.counts(), board.counts());
        let GameSettings { scoring, rule, .. } = *settings;
        Ok(Replay { recording, names: names.map(str::to_owned), scores: [scores.red, scores.blue], scoring, rule })
    }
}

#[cfg(test)]
mod tests {
    use symlife::Torus;

    use super::*;

    #[test]
    fn a_frame_holds_the_changes_alone() {
        let mut board = Board::new(Torus::new(10, 10).unwrap());
        board.set(1, 0, Some(Colour::Red));
        board.set(2, 0, Some(Colour::Blue));
        let mut recording = Recording::new(&board);
        recording.push(&board);
        board.set(1, 0, None);
        board.set(1, 3, Some(Colour::Blue));
        recording.push(&board);
        // The numbers are 2 and 3; none; then 2 and 61, which is 2 · 29 + 3.
        assert_eq!(recording.frames, ["_`", "", "_A`"]);
        assert_eq!((recording.red, recording.blue), (vec![1, 1, 0], vec![1, 1, 2]));
    }
}
