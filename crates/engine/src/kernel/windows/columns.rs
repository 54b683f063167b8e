//! Sets of a board's columns.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of columns, with one bit for each pair: bit i is columns 2i and 2i + 1.
pub trait Columns:
    Copy
    + Eq
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const PAIRS: u32;
    const NONE: Self;

    /// The lowest pair.
    fn first(self) -> u32;

    /// The 8 pairs from `pair` on.
    fn window(self, pair: u32) -> u8;
}

macro_rules! columns {
    ($($type:ty),*) => {$(
        impl Columns for $type {
            const PAIRS: u32 = Self::BITS;
            const NONE: Self = 0;

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn window(self, pair: u32) -> u8 {
                (self >> pair) as u8
            }
        }
    )*};
}
columns!(u64, u128);

/// All the columns of a torus, and how they wrap.
#[derive(Clone, Copy)]
pub struct Ring<M> {
    pub all: M,
    /// The pairs that hold the last two columns: two of them if the width is odd.
    last_two: M,
    /// The pairs that lines hold copies of.
    pub edges: M,
    /// The last pair at which a window may start.
    pub last_start: u32,
}

impl<M: Columns> Ring<M> {
    pub fn new(width: u32) -> Self {
        let pair = |column: u32| M::from(1) << (column / 2);
        let (pairs, last_two) = (width.div_ceil(2), pair(width - 1) | pair(width - 2));
        Ring { all: !M::NONE >> (M::PAIRS - pairs), last_two, edges: last_two | pair(0), last_start: pairs - 8 }
    }

    /// Every column within two of `set`: as far as it reaches in two steps.
    #[inline(always)]
    pub fn around(&self, set: M) -> M {
        let wraps_left = if set & M::from(1) == M::NONE { M::NONE } else { self.last_two };
        let wraps_right = M::from(u8::from(set & self.last_two != M::NONE));
        (set | set << 1 | set >> 1 | wraps_left | wraps_right) & self.all
    }
}
