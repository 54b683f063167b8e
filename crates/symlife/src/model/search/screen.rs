//! Choosing which children get games, where games are dear.
//!
//! On a large board most of a game is decided by how far each side has spread before they meet. That takes no
//! opponent and no luck, and costs a few hundredths of one game.

use std::cmp::Reverse;

use super::Goal;
use super::judge::Entrant;
use crate::model::contest::Engine;
use crate::{Board, Colour, Genome, Result, Torus};

/// In a box with no longer side than this, every child gets games.
const UNSCREENED_SIDE: u32 = 32;
/// Screening so many children for each that gets games takes about a third of a search's time.
const SURPLUS: usize = 32;
/// A child runs alone for one such part of a game. In 64 x 64, twice as long foretold its games hardly better.
const PARTS: u32 = 8;
/// The side of a tile, and the cells that Life leaves in one.
const TILE: u32 = 16;
const ASH_IN_A_TILE: i64 = 8;
/// The boards that are held at a time.
const BATCH: usize = 64;

/// How many children are made for each that gets games.
pub(super) fn surplus(goal: &Goal) -> usize {
    if side(goal) > UNSCREENED_SIDE { SURPLUS } else { 1 }
}

fn side(goal: &Goal) -> u32 {
    let (width, height) = goal.box_size.sides();
    width.max(height)
}

/// A genome by itself, so far from the top and the left.
pub(super) fn alone(genome: &Genome, torus: Torus, margin: u32) -> Board {
    let mut board = Board::new(torus);
    genome.cells().for_each(|(x, y)| board.set(x + margin, y + margin, Some(Colour::Red)));
    board
}

/// About how many cells a child would gain if it kept the tiles that it has reached. Its count at one moment would
/// mostly reward a passing burst, and would miss the gliders that strike an opponent early.
fn promise(child: &Genome, later: &Board) -> i64 {
    let across = later.torus().width().div_ceil(TILE);
    let mut tiles = Vec::from_iter(later.cells().map(|(x, y, _)| y / TILE * across + x / TILE));
    tiles.dedup();
    tiles.sort_unstable();
    tiles.dedup();
    ASH_IN_A_TILE * tiles.len() as i64 - i64::from(child.population())
}

/// The `count` children that spread furthest alone in the first part of a game.
pub(super) fn best(engine: &mut Engine, goal: &Goal, children: Vec<Entrant>, count: usize) -> Result<Vec<Entrant>> {
    if children.len() <= count {
        return Ok(children);
    }
    let side = goal.against.iter().map(Genome::longest_side).fold(side(goal), u32::max);
    let (torus, steps) = goal.settings.board(side)?;
    let (margin, mut promises) = ((torus.width().min(torus.height()) - side) / 2, Vec::new());
    for batch in children.chunks(BATCH) {
        let boards = Vec::from_iter(batch.iter().map(|child| alone(&child.genome, torus, margin)));
        let later = engine.advance_all(goal.settings.rule, &boards, steps.div_ceil(PARTS))?;
        promises.extend(batch.iter().zip(&later).map(|(child, later)| promise(&child.genome, later)));
    }
    let mut ranked = Vec::from_iter(promises.into_iter().zip(children));
    ranked.sort_by_key(|&(promise, _)| Reverse(promise));
    Ok(ranked.into_iter().take(count).map(|(_, child)| child).collect())
}
