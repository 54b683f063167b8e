//! Vectors as 64-bit words, for any processor.

use std::array::from_fn;

use super::{Bits, Rotation, Vector, bitwise};

#[derive(Clone, Copy)]
pub struct Portable(pub [u64; WORDS]);

const WORDS: usize = 4;
const EACH_LANE: u64 = 0x0001_0001_0001_0001;

/// A plain loop, which leaves the compiler less to inline than `from_fn` would.
macro_rules! zip {
    ($a:ident $operator:tt $b:ident) => {{
        let (mut words, mut word) = ($a, 0);
        while word < WORDS {
            words[word] = $a[word] $operator $b[word];
            word += 1;
        }
        words
    }};
}

bitwise!([] Portable, |a, b| zip!(a & b), zip!(a | b), zip!(a ^ b));

// SAFETY: it is plain words, whose bytes are in the right order because `lib.rs` requires little-endian.
unsafe impl Bits for Portable {
    const HAS_TERNARY: bool = false;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(lane: u16) -> Self {
        Self([u64::from(lane) * EACH_LANE; WORDS])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & other.is(false)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits)) & Self::splat(u16::MAX >> bits)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] + other.0[word]))
    }

    #[inline]
    fn rotate(mut self, &Rotation { length, by, .. }: &Rotation) -> Self {
        let used = u128::MAX >> (128 - 8 * length);
        for block in self.blocks_mut() {
            let bytes = u128::from_le_bytes(*block) & used;
            *block = ((bytes >> (8 * by) | bytes.unbounded_shl(8 * (length - by))) & used).to_le_bytes();
        }
        self
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self(from_fn(|word| self.0[word] >> 16 | self.0[(word + 1) % WORDS] << 48))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits)) & Self::splat(u16::MAX << bits)
    }

    #[inline(always)]
    fn zero_eighths(self) -> u8 {
        let pairs = |word: u64| u8::from(word >> 32 == 0) << 1 | u8::from(word as u32 == 0);
        self.0.iter().rev().fold(0, |bits, &word| bits << 2 | pairs(word))
    }
}

impl Vector for Portable {}
