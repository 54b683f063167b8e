//! Many games or boards in one call, as arrays. Their genomes pass by the request, which would cost more than a game.

use std::path::PathBuf;

use numpy::ndarray::{Array2, Array3, ArrayView2};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;
use symlife::contest::{self, Contest, Engine, GameSettings, Outcome};
use symlife::naming::{Given, Names};
use symlife::tournament::round_robin;
use symlife::verbs::{GameOptions, StepRequest};
use symlife::{Board, Colour, Error, Genome, Torus, draw_rng_seed};

use crate::genome::Cells;
use crate::verbs::{reply, scores};
use crate::work::{Call, Result};

/// The most cells in the boards of one call, which take a byte each.
const MAX_CELLS: u64 = 1 << 31;

#[derive(FromPyObject)]
pub enum Named {
    Cells(Cells),
    Name(PathBuf),
}

#[derive(Deserialize)]
struct Terms {
    trials: u64,
    #[serde(default = "draw_rng_seed")]
    rng_seed: u64,
    game: GameOptions,
}

/// The genomes of one side. A folder's other files are left out with a warning.
fn read(side: Vec<Named>, names: &mut Names, engine: &Engine) -> symlife::Result<Vec<Genome>> {
    let mut genomes = Vec::with_capacity(side.len());
    for one in side {
        let is_alone = !matches!(&one, Named::Name(name) if name.is_dir());
        let found = match one {
            Named::Cells(cells) => vec![Ok(cells.0)],
            Named::Name(name) => names.each(&Given::Name(name))?,
        };
        for found in found {
            match found {
                Ok(named) => {
                    named.add_to(&mut names.sources);
                    genomes.push(named.genome);
                }
                Err(skipped) if is_alone => return Err(Error::Input(skipped.to_string())),
                Err(skipped) => engine.monitor().warn(format!("skipped {skipped}")),
            }
        }
    }
    Ok(genomes)
}

/// Without `columns`, the rows play a round robin.
#[pyfunction]
pub fn score_matrix<'py>(
    py: Python<'py>,
    call: Call,
    rows: Vec<Named>,
    columns: Option<Vec<Named>>,
) -> Result<Bound<'py, PyArray2<f64>>> {
    let play = |&Terms { trials, rng_seed, ref game }: &Terms, engine: &mut Engine| {
        let mut names = Names::on(engine);
        let rows = read(rows, &mut names, engine)?;
        let columns = columns.map(|columns| read(columns, &mut names, engine)).transpose()?;
        let settings = game.settings(&names.sources)?;
        let Some(columns) = columns else {
            return Ok(scores(&round_robin(engine, &settings, &rows, trials, rng_seed)?, rows.len()));
        };
        let scores = contest::score_matrix(engine, &settings, &rows, &columns, trials, rng_seed)?;
        Ok(Array2::from_shape_vec((rows.len(), columns.len()), scores).expect("each pair has a score"))
    };
    Ok(call.run(play)?.0.into_pyarray(py))
}

/// Each game's points and final counts, as pairs × trials. On request its first and last boards come too, in one stack each.
#[pyfunction]
pub fn games<'py>(
    py: Python<'py>,
    call: Call,
    reds: Vec<Named>,
    blues: Vec<Named>,
    boards: bool,
) -> Result<Bound<'py, PyAny>> {
    let play = |&Terms { trials, rng_seed, ref game }: &Terms, engine: &mut Engine| {
        let mut names = Names::on(engine);
        let (reds, blues) = (read(reds, &mut names, engine)?, read(blues, &mut names, engine)?);
        let (settings, contests) = (game.settings(&names.sources)?, contest::pairs(&reds, &blues, trials, rng_seed)?);
        let steps = boards.then(|| common_steps(&settings, &contests)).transpose()?;
        let outcomes = engine.play_games(&settings, &contests)?;
        let outcomes =
            Array2::from_shape_vec((contests.len(), trials as usize), outcomes).expect("each game has ended");
        let Some(steps) = steps else { return Ok((rng_seed, outcomes, [None, None])) };
        let games = contests.iter().flat_map(|contest| (0..trials).map(|trial| contest.game(&settings, trial)));
        let opening = |game: symlife::Result<contest::Game>| Ok(engine.monitor().check().and(game)?.opening);
        let openings = games.map(opening).collect::<symlife::Result<Vec<_>>>()?;
        let ends = engine.advance_all(settings.rule, &openings, steps)?;
        Ok((rng_seed, outcomes, [openings, ends].map(|boards| Some(states(&boards)))))
    };
    let ((rng_seed, outcomes, [opening, last]), engine) = call.run(play)?;
    let result = reply(py, &(json!({ "rng_seed": rng_seed }), engine))?;
    result.set_item("points", outcomes.map(Outcome::red_points).into_pyarray(py))?;
    result.set_item("red", outcomes.map(|game| i64::from(game.counts.red)).into_pyarray(py))?;
    result.set_item("blue", outcomes.map(|game| i64::from(game.counts.blue)).into_pyarray(py))?;
    for (name, stack) in [("opening", opening), ("final", last)] {
        let by_game = |stack: Array3<u8>| {
            let (_, height, width) = stack.dim();
            stack
                .into_shape_with_order((outcomes.nrows(), outcomes.ncols(), height, width))
                .expect("each game has a board")
        };
        result.set_item(name, stack.map(|stack| by_game(stack).into_pyarray(py)))?;
    }
    Ok(result)
}

/// The steps of these games, which are not none, if they are all on one board.
fn common_steps(settings: &GameSettings, contests: &[Contest]) -> symlife::Result<u32> {
    let (first, steps) = settings.board_for(contests[0].red, contests[0].blue)?;
    for (pair, contest) in contests.iter().enumerate() {
        let (torus, _) = settings.board_for(contest.red, contest.blue)?;
        if torus != first {
            return Err(Error::Input(format!(
                "boards come in one array, but pair 0 plays on {first} and pair {pair} on {torus}: give one torus"
            )));
        }
    }
    check_cells(contests[0].trials.saturating_mul(2 * contests.len() as u64), first).map(|()| steps)
}

fn check_cells(boards: u64, torus: Torus) -> symlife::Result<()> {
    if boards.saturating_mul(torus.area()) > MAX_CELLS {
        return Err(Error::Input(format!(
            "{boards} boards of {torus} are over the limit of {MAX_CELLS} cells in a call"
        )));
    }
    Ok(())
}

/// Boards of one size, indexed [board, y, x]: 0 is dead, 1 red and 2 blue.
fn states(boards: &[Board]) -> Array3<u8> {
    let (width, height) = boards.first().map_or((0, 0), |board| (board.torus().width(), board.torus().height()));
    let mut stack = Array3::zeros((boards.len(), height as usize, width as usize));
    for (board, mut states) in boards.iter().zip(stack.outer_iter_mut()) {
        board
            .cells()
            .for_each(|(x, y, colour)| states[[y as usize, x as usize]] = 1 + u8::from(colour == Colour::Blue));
    }
    stack
}

/// The board with these states at its top left.
pub fn board_of(torus: Torus, states: ArrayView2<u8>) -> symlife::Result<Board> {
    let (height, width) = states.dim();
    if width > torus.width() as usize || height > torus.height() as usize {
        return Err(Error::Input(format!("a board of {width}x{height} does not fit a torus of {torus}")));
    }
    let mut board = Board::new(torus);
    live_cells(states).for_each(|(x, y, colour)| board.set(x as u32, y as u32, Some(colour)));
    Ok(board)
}

pub fn live_cells(states: ArrayView2<u8>) -> impl Iterator<Item = (usize, usize, Colour)> {
    let width = states.ncols();
    let live = states.into_iter().enumerate().filter(|&(_, &state)| state > 0);
    live.map(move |(index, &state)| (index % width, index / width, if state == 1 { Colour::Red } else { Colour::Blue }))
}

/// The boards of a stack, later. `genomes` are those among them that bring a rule.
#[pyfunction]
pub fn step_all<'py>(
    py: Python<'py>,
    call: Call,
    stack: PyReadonlyArray3<u8>,
    genomes: Vec<Named>,
) -> Result<Bound<'py, PyAny>> {
    let stack = stack.as_array();
    let ((keys, ends), engine) = call.run(|&StepRequest { steps, rule, torus, .. }: &StepRequest, engine| {
        let advice = "a stack of boards runs on a torus: give torus=True for their own size, or 'WxH'";
        let (torus, mut names) = (torus.ok_or_else(|| Error::Input(advice.into()))?, Names::on(engine));
        read(genomes, &mut names, engine)?;
        check_cells(stack.dim().0 as u64, torus)?;
        let boards = stack.outer_iter().map(|states| board_of(torus, states)).collect::<symlife::Result<Vec<_>>>()?;
        let rule = names.sources.rule(rule)?;
        Ok((
            json!({ "steps": steps, "rule": rule, "torus": torus }),
            states(&engine.advance_all(rule, &boards, steps)?),
        ))
    })?;
    let result = reply(py, &(keys, engine))?;
    result.set_item("boards", ends.into_pyarray(py))?;
    Ok(result)
}
