//! How a torus is dealt out to vectors.
//!
//! A byte is one cell of 8 games. The torus is cut into up to 16 × 4 equal *patches*, and a vector holds the same
//! cell of every patch. A cell's neighbours are then the same byte of other vectors, except at a patch's edge.
//!
//! ```text
//!   the torus, in patches of X × Y cells         the vector for cell (x, y) of each patch
//!   ┌────┬────┬─   ─┬────┐
//!   │ a0 │ a1 │ ... │ a15│                       ┌─────────────┬─────────────┬─
//!   ├────┼────┼─   ─┼────┤                       │ a0 a1 … a15 │ b0 b1 … b15 │ ...
//!   │ b0 │ b1 │ ... │ b15│                       └─────────────┴─────────────┴─
//!   ├────┼────┼─   ─┼────┤                          a block of 128 bits
//! ```
//!
//! With fewer rows of patches than a vector has blocks, the other blocks serve further games. Where the patches
//! are together longer than a side, the first few are *short*: their last line repeats the next patch's first.

use crate::Torus;

/// One side of the torus.
#[derive(Clone, Copy)]
pub struct Side {
    /// The cells along a patch.
    pub length: usize,
    pub patches: usize,
    pub short: usize,
}

impl Side {
    fn new(cells: usize, length: usize, patches: usize) -> Side {
        let short = patches * length - cells;
        assert!(length >= 2 && short <= patches);
        Side { length, patches, short }
    }

    /// The patch that owns a cell, and the cell's place in it.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        let (cell, length) = if cell < self.short * (self.length - 1) {
            (cell, self.length - 1)
        } else {
            (cell + self.short, self.length)
        };
        (cell / length, cell % length)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub torus: Torus,
    pub across: Side,
    pub down: Side,
    /// The groups of 8 games. Block b holds group b % `groups`, in the row of patches b / `groups`.
    pub groups: usize,
}

impl Layout {
    /// The layout for vectors of so many blocks, shared among so many groups.
    pub fn new(torus: Torus, blocks: usize, groups: usize) -> Layout {
        let (width, height, rows) = (torus.width() as usize, torus.height() as usize, blocks / groups);
        let length = width.div_ceil(16).max(2);
        let (across, down) =
            (Side::new(width, length, width.div_ceil(length)), Side::new(height, height.div_ceil(rows).max(4), rows));
        Layout { torus, across, down, groups }
    }

    /// The layout that plays so many games soonest.
    pub fn fastest(torus: Torus, blocks: usize, games: usize) -> Layout {
        let possible = |&groups: &usize| groups <= blocks && 3 * blocks / groups <= torus.height() as usize;
        let layouts = [1, 2, 4].into_iter().filter(possible).map(|groups| Layout::new(torus, blocks, groups));
        layouts.min_by_key(|layout| layout.cost(games)).expect("one row of patches is always possible")
    }

    /// Eight times the words that a step of so many games takes.
    pub fn cost(self, games: usize) -> usize {
        let Layout { across, down, groups, .. } = self;
        // A column's extra rows cost about a row and a half, and the first-level cache may hold only 32 KB.
        let step = across.length * (2 * down.length + 3) / 2;
        let step = if self.words() * 32 * down.patches * groups > 1 << 15 { step * 5 / 4 } else { step };
        let step = if super::pair::fits(self) { step * 4 / 5 } else { step };
        // While the last games end, about half of the lanes idle.
        step * (games + 4 * groups).max(8 * groups) / groups
    }

    pub fn games(self) -> usize {
        8 * self.groups
    }

    /// The words in a buffer, which has two more columns than a patch.
    pub fn words(self) -> usize {
        (self.across.length + 2) * self.down.length
    }
}
