//! Many games or boards in one call. Arrays cross as buffers of native numbers.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use symlife::contest::{self, Contest, Engine, GameSettings};
use symlife::{Board, Colour, Error, Rule, Torus, draw_rng_seed};

use crate::games::Game;
use crate::genome::{Cells, unwrapped};
use crate::work::{Hardware, Result, buffer, interruptible, json, parse};

/// The most cells in the boards of one call, which take a byte each.
const MAX_CELLS: u64 = 1 << 31;

type Buffer<'py> = Bound<'py, PyByteArray>;

/// The arguments `trials`, `rng_seed` and those of the game.
#[derive(FromPyObject)]
pub struct Terms(pub u64, pub Option<u64>, pub Game);

#[pyfunction]
pub fn score_matrix<'py>(
    py: Python<'py>,
    rows: Vec<Cells>,
    columns: Vec<Cells>,
    terms: Terms,
    hardware: Hardware,
) -> Result<Buffer<'py>> {
    let Terms(trials, rng_seed, game) = terms;
    let (settings, rng_seed) = (game.settings()?, rng_seed.unwrap_or_else(draw_rng_seed));
    let (rows, columns) = (unwrapped(rows), unwrapped(columns));
    let play = |engine: &mut Engine| contest::score_matrix(engine, &settings, &rows, &columns, trials, rng_seed);
    Ok(buffer(py, &interruptible(py, &mut hardware.engine()?, play)?, |score| score.to_ne_bytes())?)
}

/// The points as doubles, each colour's counts as 64-bit integers, on request the opening and final boards, and the
/// rest of the result.
#[pyfunction]
pub fn games<'py>(
    py: Python<'py>,
    reds: Vec<Cells>,
    blues: Vec<Cells>,
    terms: Terms,
    boards: bool,
    hardware: Hardware,
) -> Result<(Vec<Buffer<'py>>, String)> {
    let Terms(trials, rng_seed, game) = terms;
    let (settings, rng_seed) = (game.settings()?, rng_seed.unwrap_or_else(draw_rng_seed));
    let (reds, blues, mut engine) = (unwrapped(reds), unwrapped(blues), hardware.engine()?);
    let contests = contest::pairs(&reds, &blues, trials, rng_seed)?;
    let board = boards.then(|| common_board(&settings, &contests)).transpose()?;
    let (outcomes, stacks) = interruptible(py, &mut engine, |engine| {
        let outcomes = engine.play_games(&settings, &contests)?;
        let Some((_, steps)) = board else { return Ok((outcomes, Vec::new())) };
        let games = contests.iter().flat_map(|contest| (0..trials).map(|trial| contest.game(&settings, trial)));
        let opening = |game: symlife::Result<contest::Game>| Ok(engine.monitor().check().and(game)?.opening);
        let openings = games.map(opening).collect::<symlife::Result<Vec<_>>>()?;
        let ends = engine.advance_all(settings.rule, &openings, steps)?;
        Ok((outcomes, vec![openings, ends]))
    })?;
    let mut arrays = vec![
        buffer(py, &outcomes, |game| game.red_points().to_ne_bytes())?,
        buffer(py, &outcomes, |game| i64::from(game.counts.red).to_ne_bytes())?,
        buffer(py, &outcomes, |game| i64::from(game.counts.blue).to_ne_bytes())?,
    ];
    for stack in stacks {
        arrays.push(states(py, &stack)?);
    }
    let torus = board.map(|(torus, _)| [torus.height(), torus.width()]);
    Ok((arrays, json(&engine.sign(json!({ "rng_seed": rng_seed, "board_shape": torus })))))
}

/// The torus and the steps of all these games, which are not none.
fn common_board(settings: &GameSettings, contests: &[Contest]) -> symlife::Result<(Torus, u32)> {
    let first = settings.board_for(contests[0].red, contests[0].blue)?;
    for (pair, contest) in contests.iter().enumerate() {
        let (torus, _) = settings.board_for(contest.red, contest.blue)?;
        if torus != first.0 {
            return Err(Error::Input(format!(
                "boards come in one array, but pair 0 plays on {} and pair {pair} on {torus}: give one torus",
                first.0
            )));
        }
    }
    check_cells(contests[0].trials.saturating_mul(2 * contests.len() as u64), first.0)?;
    Ok(first)
}

fn check_cells(boards: u64, torus: Torus) -> symlife::Result<()> {
    if boards.saturating_mul(torus.area()) > MAX_CELLS {
        return Err(Error::Input(format!(
            "{boards} boards of {torus} are over the limit of {MAX_CELLS} cells in a call"
        )));
    }
    Ok(())
}

/// A byte a cell, board by board: 0 dead, 1 red, 2 blue. The boards are of one size.
fn states<'py>(py: Python<'py>, boards: &[Board]) -> PyResult<Buffer<'py>> {
    let area = boards.first().map_or(1, |board| board.torus().area() as usize);
    PyByteArray::new_with(py, boards.len() * area, |bytes| {
        for (board, bytes) in boards.iter().zip(bytes.chunks_mut(area)) {
            let width = board.torus().width();
            board
                .cells()
                .for_each(|(x, y, colour)| bytes[(y * width + x) as usize] = 1 + u8::from(colour == Colour::Blue));
        }
        Ok(())
    })
}

/// The board with these states, in rows of `width`, at its top left.
pub fn board_of(torus: Torus, width: usize, states: &[u8]) -> symlife::Result<Board> {
    let height = states.len() / width;
    if width > torus.width() as usize || height > torus.height() as usize {
        return Err(Error::Input(format!("a board of {width}x{height} does not fit a torus of {torus}")));
    }
    let mut board = Board::new(torus);
    live_cells(width, states).for_each(|(x, y, colour)| board.set(x as u32, y as u32, Some(colour)));
    Ok(board)
}

pub fn live_cells(width: usize, states: &[u8]) -> impl Iterator<Item = (usize, usize, Colour)> {
    let live = states.iter().enumerate().filter(|&(_, &state)| state > 0);
    live.map(move |(index, &state)| (index % width, index / width, if state == 1 { Colour::Red } else { Colour::Blue }))
}

/// The boards of a stack, later, and the rest of the result.
#[pyfunction]
pub fn step_all<'py>(
    py: Python<'py>,
    stack: (usize, usize, Vec<u8>),
    steps: u32,
    rule: Option<&str>,
    torus: &str,
    hardware: Hardware,
) -> Result<(Buffer<'py>, String)> {
    let (width, height, cells) = stack;
    let (rule, torus): (_, Torus) = (rule.map_or(Ok(Rule::LIFE), parse)?, parse(torus)?);
    check_cells((cells.len() / (width * height)) as u64, torus)?;
    let ends = interruptible(py, &mut hardware.engine()?, |engine| {
        let boards = cells.chunks(width * height).map(|states| board_of(torus, width, states));
        engine.advance_all(rule, &boards.collect::<symlife::Result<Vec<_>>>()?, steps)
    })?;
    let rest = json!({ "steps": steps, "rule": rule, "torus": torus, "board_shape": [torus.height(), torus.width()] });
    Ok((states(py, &ends)?, json(&rest)))
}
