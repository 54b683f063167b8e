//! The plain cell-by-cell stepper: the specification that every faster path is tested against.

use crate::{Board, Colour, Rule};

/// The board one step later.
pub fn step(rule: Rule, board: &Board) -> Board {
    let (width, height) = (board.torus().width(), board.torus().height());
    let mut next = Board::new(board.torus());
    for y in 0..height {
        for x in 0..width {
            let (mut red, mut blue) = (0, 0);
            for (dx, dy) in [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)] {
                match board.get(x + width + dx - 1, y + height + dy - 1) {
                    Some(Colour::Red) => red += 1,
                    Some(Colour::Blue) => blue += 1,
                    None => {}
                }
            }
            let majority = if blue > red { Colour::Blue } else { Colour::Red };
            let cell = match board.get(x, y) {
                Some(colour) => rule.survives(red + blue).then_some(colour),
                None => rule.is_born(red + blue).then_some(majority),
            };
            next.set(x, y, cell);
        }
    }
    next
}

/// The board `steps` steps later.
pub fn advance(rule: Rule, board: &Board, steps: u32) -> Board {
    (0..steps).fold(board.clone(), |board, _| step(rule, &board))
}
