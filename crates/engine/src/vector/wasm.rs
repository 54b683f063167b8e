//! Vectors as pairs of WebAssembly's.

use std::arch::wasm32::*;

use super::{Bits, Rotation, Vector, bitwise};

#[derive(Clone, Copy)]
pub struct Simd128([v128; 2]);

bitwise!([] Simd128, |a, b|
    [v128_and(a[0], b[0]), v128_and(a[1], b[1])],
    [v128_or(a[0], b[0]), v128_or(a[1], b[1])],
    [v128_xor(a[0], b[0]), v128_xor(a[1], b[1])]);

// SAFETY: it is plain bytes, and a browser that lacks the instructions refuses the whole module.
unsafe impl Bits for Simd128 {
    const HAS_TERNARY: bool = false;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(lane: u16) -> Self {
        Self([u16x8_splat(lane); 2])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self([v128_andnot(self.0[0], other.0[0]), v128_andnot(self.0[1], other.0[1])])
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self([u16x8_shr(self.0[0], bits), u16x8_shr(self.0[1], bits)])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([u16x8_add(self.0[0], other.0[0]), u16x8_add(self.0[1], other.0[1])])
    }

    #[inline(always)]
    fn rotate(self, rotation: &Rotation) -> Self {
        // SAFETY: both are 16 plain bytes.
        let sources = unsafe { std::mem::transmute::<[u8; 16], v128>(rotation.sources) };
        Self([u8x16_swizzle(self.0[0], sources), u8x16_swizzle(self.0[1], sources)])
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        let next = |low, high| u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(low, high);
        Self([next(self.0[0], self.0[1]), next(self.0[1], self.0[0])])
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self([u16x8_shl(self.0[0], bits), u16x8_shl(self.0[1], bits)])
    }

    #[inline(always)]
    fn zero_eighths(self) -> u8 {
        let zeros = |half| u32x4_bitmask(u32x4_eq(half, u32x4_splat(0)));
        zeros(self.0[0]) | zeros(self.0[1]) << 4
    }
}

impl Vector for Simd128 {}
