//! Vectors as four 64-bit words, for any processor.

use std::array::from_fn;

use super::{LANES, Rotation, Vector, bitwise};

/// With `TERNARY`, it takes the circuits meant for AVX-512, so that tests cover them everywhere.
#[derive(Clone, Copy)]
pub struct Portable<const TERNARY: bool>([u64; 4]);

const EACH_LANE: u64 = 0x0001_0001_0001_0001;

bitwise!([const TERNARY: bool] Portable<TERNARY>, |a, b|
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]],
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]],
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]);

impl<const TERNARY: bool> Vector for Portable<TERNARY> {
    const HAS_TERNARY: bool = TERNARY;

    const IS_TUNED: bool = false;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn from_lanes(lanes: [u16; LANES]) -> Self {
        // SAFETY: plain integers of one size. Lane order is right because `lib.rs` requires little-endian.
        Self(unsafe { std::mem::transmute::<[u16; LANES], [u64; 4]>(lanes) })
    }

    #[inline(always)]
    fn lanes(self) -> [u16; LANES] {
        // SAFETY: as above.
        unsafe { std::mem::transmute::<[u64; 4], [u16; LANES]>(self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & other.is(false)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits & (u64::from(u16::MAX << bits) * EACH_LANE)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits & (u64::from(u16::MAX >> bits) * EACH_LANE)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u8 {
        self.0
            .iter()
            .rev()
            .fold(0, |bits, word| bits << 2 | u8::from(word >> 32 != 0) << 1 | u8::from(*word as u32 != 0))
    }

    #[inline(always)]
    fn rotate(self, &Rotation { length, by, .. }: &Rotation) -> Self {
        let used = u128::MAX >> (128 - 8 * length);
        let [low, high] = [0, 2].map(|at| {
            let half = (u128::from(self.0[at + 1]) << 64 | u128::from(self.0[at])) & used;
            (half >> (8 * by) | half.unbounded_shl(8 * (length - by))) & used
        });
        Self([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
    }
}

impl<const TERNARY: bool> From<[u64; 4]> for Portable<TERNARY> {
    #[inline(always)]
    fn from(words: [u64; 4]) -> Self {
        Self(words)
    }
}

impl<const TERNARY: bool> From<Portable<TERNARY>> for [u64; 4] {
    #[inline(always)]
    fn from(vector: Portable<TERNARY>) -> Self {
        vector.0
    }
}
