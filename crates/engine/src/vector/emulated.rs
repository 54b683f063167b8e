//! AVX-512 lane by lane, so that any processor tests the kernels and circuits that are written for it.
//!
//! Nothing is inlined, which keeps the tests quick to compile.

use std::array::from_fn;

use super::{Bits, BlockRotation, Rotation, WideVector};

#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Emulated([u16; 32]);

impl Emulated {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident)*) => {$(
        impl std::ops::$trait for Emulated {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u16::$method)
            }
        }
    )*};
}
operators!(BitAnd bitand BitOr bitor BitXor bitxor);

// SAFETY: it is plain lanes.
unsafe impl Bits for Emulated {
    const HAS_TERNARY: bool = true;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn splat(lane: u16) -> Self {
        Self([lane; 32])
    }

    #[inline(never)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(never)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|lane| lane >> bits))
    }

    #[inline(never)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|lane| lane << bits))
    }

    #[inline(never)]
    fn next_lane(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + 1) % 32]))
    }

    #[inline(never)]
    fn zero_eighths(self) -> u8 {
        !self.nonzero_words() as u8
    }

    #[inline(never)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let is = |lane: u16, bit: i32| if bit != 0 { lane } else { !lane };
        let mut result = [0; 32];
        for row in (0..8).filter(|row| TABLE >> row & 1 == 1) {
            result = from_fn(|i| result[i] | is(a.0[i], row & 4) & is(b.0[i], row & 2) & is(c.0[i], row & 1));
        }
        Self(result)
    }

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u16::strict_add)
    }

    #[inline(never)]
    fn rotate(mut self, rotation: &Rotation) -> Self {
        for block in self.blocks_mut() {
            *block = rotation.sources.map(|source| block.get(usize::from(source)).copied().unwrap_or(0));
        }
        self
    }

    #[inline(never)]
    fn rotate_blocks(self, other: Self, rotation: &BlockRotation) -> Self {
        let both = [self.0, other.0];
        Self(from_fn(|lane| both.as_flattened()[2 * rotation.sources[lane / 2] as usize + lane % 2]))
    }
}

impl WideVector for Emulated {
    const IS_TUNED: bool = false;

    #[inline(never)]
    fn shl_each(self, bits: Self) -> Self {
        self.zip(bits, |lane, bits| lane.strict_shl(bits.into()))
    }

    #[inline(never)]
    fn funnel_left(self, low: Self) -> Self {
        self.zip(low, |lane, low| lane << 1 | low >> 15)
    }

    #[inline(never)]
    fn funnel_right(self, high: Self, bits: Self) -> Self {
        Self(from_fn(|i| self.0[i].strict_shr(bits.0[i].into()) | high.0[i].strict_shl(16 - u32::from(bits.0[i]))))
    }

    #[inline(never)]
    fn up_to(self, right: Self) -> [Self; 3] {
        [self, Self(from_fn(|lane| if lane % 2 == 0 { self.0[lane + 1] } else { right.0[lane - 1] })), right]
    }

    #[inline(never)]
    fn pairs_meeting(self, other: Self) -> u16 {
        (0..32).fold(0, |pairs, lane| pairs | u16::from(self.0[lane] & other.0[lane] != 0) << (lane / 2))
    }

    #[inline(never)]
    unsafe fn store_pairs(self, to: *mut u16, pairs: u16) {
        for lane in (0..32).filter(|lane| pairs >> (lane / 2) & 1 == 1) {
            // SAFETY: the caller's promise.
            unsafe { to.add(lane).write(self.0[lane]) };
        }
    }
}
