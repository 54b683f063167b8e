//! One step of patches that are just two columns wide, from one buffer into the other.
//!
//! That is the board of 5 × 5 genomes, on which `step` would spend a fifth of its time on the extra columns. Here each
//! column's other neighbour is a rotation of the same column. Live cells and their colours are stepped in separate
//! passes, so that each has registers enough to take 2 × 2 words at a time and share its sums both ways.

use super::layout::Layout;
use super::step::Word;
use crate::circuit::{Circuit, Sum};
use crate::vector::{Bits, Rotation};

/// Whether this can step the layout. It takes one row of patches, none of them short.
pub fn fits(Layout { across, down, .. }: Layout) -> bool {
    across.length == 2 && across.short == 0 && down.patches == 1 && down.short == 0
}

/// Steps the live cells, or their colours. With `COMPARE`, returns the bits that differ from two steps ago.
///
/// # Safety
/// `from` and `to` must be distinct buffers with two columns of so many rows.
#[inline(always)]
pub unsafe fn pass<V: Bits, C: Circuit<V>, const BLUE: bool, const COMPARE: bool>(
    circuit: &C,
    [left, right]: &[Rotation; 2],
    rows: usize,
    from: *const Word<V>,
    to: *mut Word<V>,
) -> V {
    let mut changed = V::splat(0);
    // For each plane and column. The compiler drops the sums that a pass does not read.
    macro_rules! sums {
        ($y:expr) => {{
            let ([a, blue_a], [b, blue_b]) = (*from.add($y), *from.add(rows).add($y));
            [
                [C::live_sum(a, b, b.rotate(left)), C::live_sum(a, b, a.rotate(right))],
                [C::blue_sum(blue_a, blue_b, blue_b.rotate(left)), C::blue_sum(blue_a, blue_b, blue_a.rotate(right))],
            ]
        }};
    }
    macro_rules! write {
        ($y:expr, [$a:expr, $b:expr], $c:expr) => {
            for x in 0..2 {
                let ([live, blue], word) = (*from.add(x * rows).add($y), &mut *to.add(x * rows).add($y));
                let block = |plane: usize| -> [Sum<V>; 3] { [$a[plane][x], $b[plane][x], $c[plane][x]] };
                let next = if BLUE {
                    circuit.blue(block(0), block(1), live, blue, word[0])
                } else {
                    circuit.live(block(0), live)
                };
                let old = std::mem::replace(&mut word[usize::from(BLUE)], next);
                if COMPARE {
                    changed = changed | (old ^ next);
                }
            }
        };
    }
    // SAFETY: the caller's promise.
    unsafe {
        let (mut above, mut first, mut y) = (sums!(rows - 1), sums!(0), 0);
        while y + 2 < rows {
            let second = sums!(y + 1);
            write!(y, [first, second], above);
            let below = sums!(y + 2);
            write!(y + 1, [first, second], below);
            (above, first, y) = (second, below, y + 2);
        }
        if rows.is_multiple_of(2) {
            let second = sums!(rows - 1);
            write!(rows - 2, [first, second], above);
            (above, first) = (first, second);
        }
        let below = sums!(0);
        write!(rows - 1, [above, first], below);
    }
    changed
}
