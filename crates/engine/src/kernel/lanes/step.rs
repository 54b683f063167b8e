//! One step of every cell, in place.
//!
//! The next state of cell (x + 1, y + 1) is written to (x, y), which nothing reads again. So one buffer will do, and
//! large boards stay in the first-level cache. The boards drift up and left, which on a torus changes no count.
//!
//! A patch needs two more columns and two more rows for that, which a rotation brings from the next patches. The
//! columns are stored after the patch's own. Of the rows, only the sums are needed, and these stay in registers.

use super::layout::Layout;
use crate::circuit::{Circuit, Sum};
use crate::vector::{Bits, BlockRotation, Rotation, assert_bounds};

/// One cell of every patch: whether it is live, then whether it is blue.
pub type Word<V> = [V; 2];

/// Fetches lines from the next patches.
#[derive(Clone, Copy)]
pub struct Borders<V> {
    /// The patches on the left, and those on the right.
    pub sideways: [Rotation; 2],
    below: BlockRotation,
    /// The patches on the right of a short one.
    follows_short: V,
}

impl<V: Bits> Borders<V> {
    #[inline(always)]
    pub fn new(Layout { across, down, groups, .. }: Layout) -> Self {
        Borders {
            sideways: [across.patches as u32 - 1, 1].map(|by| Rotation::new(across.patches as u32, by)),
            below: BlockRotation::new(V::BLOCKS, groups, down.short * groups),
            follows_short: V::mask(|_, byte| (byte + across.patches - 1) % across.patches < across.short),
        }
    }

    /// Column X + i of each patch, from columns i and i + 1. Without short patches, the first is enough.
    #[inline(always)]
    pub fn right(&self, near: V, far: V, has_short: bool) -> V {
        if has_short { self.follows_short.select_bytes(far, near) } else { near }.rotate(&self.sideways[1])
    }

    /// Row Y + i of each patch, from rows i and i + 1.
    #[inline(always)]
    pub fn below(&self, near: V, far: V) -> V {
        near.rotate_blocks(far, &self.below)
    }
}

/// Three words side by side: the middle one, and their sums for each plane.
#[derive(Clone, Copy)]
struct Row<V> {
    centre: Word<V>,
    sums: [Sum<V>; 2],
}

/// A column and the two on its right.
struct Strip<'a, V> {
    from: *mut Word<V>,
    to: *mut Word<V>,
    layout: Layout,
    borders: &'a Borders<V>,
}

impl<V: Bits> Strip<'_, V> {
    /// Reads a row. The `FIRST` strip also writes the two extra columns, while it has their sources in registers.
    ///
    /// # Safety
    /// The row must be in the strip.
    #[inline(always)]
    unsafe fn row<C: Circuit<V>, const FIRST: bool, const SHORT: bool>(&self, y: usize) -> Row<V> {
        let (borders, rows, columns) = (self.borders, self.layout.down.length, self.layout.across.length);
        assert_bounds!(y < rows);
        // SAFETY: the strip has two columns on its right, and the first has `columns` + 1.
        unsafe {
            let at = |x: usize| self.from.add(x * rows).add(y);
            let (a, b) = (*at(0), *at(1));
            if FIRST {
                *at(columns) = [borders.right(a[0], b[0], SHORT), borders.right(a[1], b[1], SHORT)];
            }
            let c = *at(2);
            if FIRST {
                *at(columns + 1) = [borders.right(b[0], c[0], SHORT), borders.right(b[1], c[1], SHORT)];
            }
            Row { centre: b, sums: [C::live_sum(b[0], c[0], a[0]), C::blue_sum(b[1], c[1], a[1])] }
        }
    }

    #[inline(always)]
    fn extra_row(&self, near: Row<V>, far: Row<V>) -> Row<V> {
        let (mut row, borders) = (near, self.borders);
        for plane in 0..2 {
            let (near_sum, far_sum) = (near.sums[plane], far.sums[plane]);
            row.centre[plane] = borders.below(near.centre[plane], far.centre[plane]);
            row.sums[plane] = Sum(borders.below(near_sum.0, far_sum.0), borders.below(near_sum.1, far_sum.1));
        }
        row
    }

    /// Goes down two rows at a time, which share the gates that read both.
    ///
    /// # Safety
    /// The strip must lie in buffers of its layout.
    #[inline(always)]
    unsafe fn step<C: Circuit<V>, const FIRST: bool, const SHORT: bool>(&self, circuit: &C) {
        let rows = self.layout.down.length;
        macro_rules! row {
            ($y:expr) => {
                self.row::<C, FIRST, SHORT>($y)
            };
        }
        macro_rules! write {
            ($y:expr, $own:expr, [$a:expr, $b:expr], $c:expr) => {
                let ([live, blue], lives) = ($own.centre, [$a.sums[0], $b.sums[0], $c.sums[0]]);
                let next = circuit.live(lives, live);
                *self.to.add($y) = [next, circuit.blue(lives, [$a.sums[1], $b.sums[1], $c.sums[1]], live, blue, next)];
            };
        }
        // SAFETY: the caller's promise, and a column has four rows or more.
        unsafe {
            let (above, first, mut a) = (row!(0), row!(1), row!(2));
            let mut extra = [above, first];
            // One patch that is not short is its own neighbour, row for row.
            if self.layout.down.patches > 1 || self.layout.down.short > 0 {
                extra = [self.extra_row(above, first), self.extra_row(first, a)];
            }
            write!(0, first, [first, a], above);
            let (mut b, mut y) = (row!(3), 2);
            write!(1, a, [first, a], b);
            while y + 4 <= rows {
                let c = row!(y + 2);
                write!(y, b, [b, c], a);
                let d = row!(y + 3);
                write!(y + 1, c, [b, c], d);
                (a, b, y) = (c, d, y + 2);
            }
            if rows % 2 == 1 {
                let c = row!(rows - 1);
                write!(rows - 3, b, [b, c], a);
                (a, b) = (b, c);
            }
            write!(rows - 2, b, [b, extra[0]], a);
            write!(rows - 1, extra[0], [b, extra[0]], extra[1]);
        }
    }
}

/// Steps the cells at `from` into `to`, which may be the same, and leaves their extra columns at `from`.
///
/// # Safety
/// Each must point at a whole buffer of the layout.
#[inline(always)]
pub unsafe fn step<V: Bits, C: Circuit<V>>(
    circuit: &C,
    layout: &Layout,
    borders: &Borders<V>,
    from: *mut Word<V>,
    to: *mut Word<V>,
) {
    // Each kind of strip is a function, so that the compiler has few addresses to keep at once.
    macro_rules! strips {
        ($columns:expr, $first:literal, $short:literal) => {
            V::outlined(
                #[inline(always)]
                || {
                    let (layout, borders) = (*layout, &{ *borders });
                    for start in $columns.map(|x| x * layout.down.length) {
                        // SAFETY: the caller's promise.
                        unsafe {
                            Strip { from: from.add(start), to: to.add(start), layout, borders }
                                .step::<C, $first, $short>(circuit);
                        }
                    }
                },
            )
        };
    }
    match layout.across.short {
        0 => strips!(0..1, true, false),
        _ => strips!(0..1, true, true),
    }
    strips!(1..layout.across.length, false, false);
}
