//! The genetic operators: pure functions of their parents and a random stream.
//!
//! The order of the draws is part of every seeded result.

use super::{Fission, Operator, Parameters};
use crate::Genome;
use crate::model::genome::Cell;
use crate::model::random::Stream;

/// A genome whose sides are known to be in range.
fn genome(width: u32, height: u32, cell: impl FnMut(u32, u32) -> Cell) -> Genome {
    Genome::from_cells(width, height, cell).expect("the sides are in range")
}

fn window(parent: &Genome, left: u32, top: u32, width: u32, height: u32) -> Genome {
    genome(width, height, |x, y| parent.cell(left + x, top + y))
}

pub(super) fn random(parameters: &Parameters, stream: &mut Stream) -> Genome {
    genome(parameters.s_xspan, parameters.s_yspan, |_, _| stream.chance(parameters.seed_density).into())
}

/// Flips each cell with probability `rate`, and one cell if that flipped none. It skips borders.
pub(super) fn flip(parent: &Genome, rate: f64, stream: &mut Stream) -> Genome {
    let (width, height) = (parent.width(), parent.height());
    let is_free = |&index: &u32| !parent.has_borders() || !parent.is_border(index % width, index / width);
    let mut flips: Vec<bool> = (0..parent.area()).map(|index| is_free(&index) && stream.chance(rate)).collect();
    if !flips.contains(&true) {
        let free = || (0..parent.area()).filter(is_free);
        if let Some(index) = free().nth(stream.below(free().count())) {
            flips[index as usize] = true;
        }
    }
    let cell = |x, y| if flips[(y * width + x) as usize] { (!parent.is_live(x, y)).into() } else { parent.cell(x, y) };
    genome(width, height, cell)
}

/// One of a box's four sides, as the columns and rows that it has, and those of them that come first.
#[derive(Clone, Copy)]
struct Side {
    columns: u32,
    rows: u32,
    left: u32,
    top: u32,
}

impl Side {
    fn draw(stream: &mut Stream) -> Side {
        let (columns, rows, left, top) = [(1, 0, 1, 0), (1, 0, 0, 0), (0, 1, 0, 1), (0, 1, 0, 0)][stream.below(4)];
        Side { columns, rows, left, top }
    }

    fn is_border(self, genome: &Genome) -> bool {
        match self.columns {
            1 => genome.is_seam((1 - self.left) * (genome.width() - 1)),
            _ => (0..genome.width()).all(|x| genome.is_border(x, (1 - self.top) * (genome.height() - 1))),
        }
    }
}

/// Adds a random row or column, through which the borders go on. `None` if no genome can be that large.
pub(super) fn grow(parent: &Genome, density: f64, stream: &mut Stream) -> Option<Genome> {
    let side = Side::draw(stream);
    let cell = |x: u32, y: u32| {
        let nearest = |at: u32, shift: u32, length: u32| at.saturating_sub(shift).min(length - 1);
        let (old_x, old_y) = (nearest(x, side.left, parent.width()), nearest(y, side.top, parent.height()));
        match parent.cell(old_x, old_y) {
            old if old == Cell::Border || (old_x + side.left, old_y + side.top) == (x, y) => old,
            _ => stream.chance(density).into(),
        }
    };
    Genome::from_cells(parent.width() + side.columns, parent.height() + side.rows, cell).ok()
}

/// Removes a row or column, and a border that this lays bare, unless that dimension is at its minimum.
pub(super) fn shrink(parent: &Genome, min_width: u32, min_height: u32, stream: &mut Stream) -> Genome {
    let side = Side::draw(stream);
    let smaller = |genome: &Genome| {
        let (width, height) = (genome.width(), genome.height());
        let has_room = if side.columns == 1 { width > min_width } else { height > min_height };
        has_room.then(|| window(genome, side.left, side.top, width - side.columns, height - side.rows))
    };
    match smaller(parent) {
        Some(child) if side.is_border(&child) => smaller(&child).unwrap_or(child),
        child => child.unwrap_or_else(|| parent.clone()),
    }
}

/// One of grow, flip and shrink, and which it was.
pub(super) fn mutate(parent: &Genome, parameters: &Parameters, stream: &mut Stream) -> (Operator, Option<Genome>) {
    let draw = stream.unit();
    if draw < parameters.prob_grow {
        (Operator::Grow, grow(parent, parameters.seed_density, stream))
    } else if draw < parameters.prob_grow + parameters.prob_flip {
        (Operator::Flip, Some(flip(parent, parameters.mutation_rate, stream)))
    } else {
        (Operator::Shrink, Some(shrink(parent, parameters.min_s_xspan, parameters.min_s_yspan, stream)))
    }
}

/// One parent's cells before a random cut and the other's after it. Both have one shape.
pub(super) fn crossover(a: &Genome, b: &Genome, stream: &mut Stream) -> Genome {
    let (first, second) = if stream.coin() { (b, a) } else { (a, b) };
    let (width, height) = (a.width(), a.height());
    // An axis of one line has nowhere to cut.
    let between_rows = (stream.coin() || width == 1) && height > 1;
    let lines = if between_rows { height } else { width };
    let cut = 1 + stream.below(lines as usize - 1) as u32;
    genome(width, height, |x, y| {
        let line = if between_rows { y } else { x };
        if line < cut { first.cell(x, y) } else { second.cell(x, y) }
    })
}

/// Both genomes, turned at random, [side by side](joined).
pub(super) fn fusion(left: &Genome, right: &Genome, borders: bool, stream: &mut Stream) -> Option<(Genome, u32)> {
    let left = left.turned(stream.below(8) as u8);
    joined(&left, &right.turned(stream.below(8) as u8), borders)
}

/// Both genomes side by side, and the column between them, which is dead or else a border.
/// `None` if no genome can be that large.
pub(super) fn joined(left: &Genome, right: &Genome, borders: bool) -> Option<(Genome, u32)> {
    let seam = left.width();
    let part = |x, y| if x <= seam { left.cell(x, y) } else { right.cell(x - seam - 1, y) };
    // A border that reaches the top goes on to the bottom, even over live cells.
    let cell = |x, y| if (borders && x == seam) || part(x, 0) == Cell::Border { Cell::Border } else { part(x, y) };
    let whole = Genome::from_cells(seam + 1 + right.width(), left.height().max(right.height()), cell).ok()?;
    Some((whole, seam))
}

/// A piece of at least `min_s_xspan` from one side of a dropped column, if there is one.
pub(super) fn fission(parent: &Genome, parameters: &Parameters, stream: &mut Stream) -> Option<Genome> {
    let (width, height, min_width) = (parent.width(), parent.height(), parameters.min_s_xspan);
    if width <= min_width {
        return None;
    }
    let column = match (parameters.fission, parameters.borders) {
        (Fission::Published, false) => {
            (0..height).min_by_key(|&y| (0..width).filter(|&x| parent.is_live(x, y)).count())
        }
        (Fission::Seam, false) => (0..width).min_by_key(|&x| (0..height).filter(|&y| parent.is_live(x, y)).count()),
        (Fission::Published, true) => Some(0),
        (Fission::Seam, true) => (0..width).find(|&x| parent.is_seam(x)),
    }?;
    let (left, right) = (column.min(width), width.saturating_sub(column + 1));
    let keep_left = match (left >= min_width, right >= min_width) {
        (false, false) => return None,
        (true, true) => stream.coin(),
        (left_fits, _) => left_fits,
    };
    Some(if keep_left { window(parent, 0, 0, left, height) } else { window(parent, column + 1, 0, right, height) })
}
