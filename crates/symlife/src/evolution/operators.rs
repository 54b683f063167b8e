//! The genetic operators: pure functions of their parents and a random stream.
//!
//! The order of the draws is part of every seeded result.

use super::{Fission, Operator, Parameters};
use crate::Genome;
use crate::random::Stream;

/// A genome whose sides are known to be in range.
fn genome(width: u32, height: u32, live: impl FnMut(u32, u32) -> bool) -> Genome {
    Genome::from_fn(width, height, live).expect("the sides are in range")
}

fn window(parent: &Genome, left: u32, top: u32, width: u32, height: u32) -> Genome {
    genome(width, height, |x, y| parent.is_live(left + x, top + y))
}

pub(super) fn random(parameters: &Parameters, stream: &mut Stream) -> Genome {
    genome(parameters.s_xspan, parameters.s_yspan, |_, _| stream.chance(parameters.seed_density))
}

/// Flips each cell with probability `rate`, and one cell if that flipped none.
pub(super) fn flip(parent: &Genome, rate: f64, stream: &mut Stream) -> Genome {
    let (width, height) = (parent.width(), parent.height());
    let mut flips: Vec<bool> = (0..parent.area()).map(|_| stream.chance(rate)).collect();
    if !flips.contains(&true) {
        flips[stream.below(parent.area() as usize)] = true;
    }
    genome(width, height, |x, y| parent.is_live(x, y) != flips[(y * width + x) as usize])
}

/// One of a box's four sides, as the columns and rows that it has, and those of them that come first.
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
}

/// Adds a random row or column. `None` if no genome can be that large.
pub(super) fn grow(parent: &Genome, density: f64, stream: &mut Stream) -> Option<Genome> {
    let side = Side::draw(stream);
    let cell = |x: u32, y: u32| {
        let (x, y) = (x.wrapping_sub(side.left), y.wrapping_sub(side.top));
        if x < parent.width() && y < parent.height() { parent.is_live(x, y) } else { stream.chance(density) }
    };
    Genome::from_fn(parent.width() + side.columns, parent.height() + side.rows, cell).ok()
}

/// Removes a row or column, unless that dimension is at its minimum.
pub(super) fn shrink(parent: &Genome, min_width: u32, min_height: u32, stream: &mut Stream) -> Genome {
    let side = Side::draw(stream);
    let at_minimum = if side.columns == 1 { parent.width() <= min_width } else { parent.height() <= min_height };
    if at_minimum {
        return parent.clone();
    }
    window(parent, side.left, side.top, parent.width() - side.columns, parent.height() - side.rows)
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
        if line < cut { first.is_live(x, y) } else { second.is_live(x, y) }
    })
}

/// Both genomes, turned at random, side by side; and the dead column between them.
/// `None` if no genome can be that large.
pub(super) fn fusion(left: &Genome, right: &Genome, stream: &mut Stream) -> Option<(Genome, u32)> {
    let left = left.turned(stream.below(8) as u8);
    let right = right.turned(stream.below(8) as u8);
    let seam = left.width();
    let cell = |x, y| if x <= seam { left.is_live(x, y) } else { right.is_live(x - seam - 1, y) };
    let whole = Genome::from_fn(seam + 1 + right.width(), left.height().max(right.height()), cell).ok()?;
    Some((whole, seam))
}

/// A piece of at least `min_width` from one side of a dropped column, if there is one.
pub(super) fn fission(parent: &Genome, kind: Fission, min_width: u32, stream: &mut Stream) -> Option<Genome> {
    let (width, height) = (parent.width(), parent.height());
    if width <= min_width {
        return None;
    }
    let column = match kind {
        Fission::Published => (0..height).min_by_key(|&y| (0..width).filter(|&x| parent.is_live(x, y)).count()),
        Fission::Seam => (0..width).min_by_key(|&x| (0..height).filter(|&y| parent.is_live(x, y)).count()),
    }?;
    let (left, right) = (column.min(width), width.saturating_sub(column + 1));
    let keep_left = match (left >= min_width, right >= min_width) {
        (false, false) => return None,
        (true, true) => stream.coin(),
        (left_fits, _) => left_fits,
    };
    Some(if keep_left { window(parent, 0, 0, left, height) } else { window(parent, column + 1, 0, right, height) })
}
