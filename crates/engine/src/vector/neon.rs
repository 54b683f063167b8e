//! Vectors as pairs of NEON registers.
//!
//! SAFETY, for the whole file: every 64-bit Arm processor has NEON.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Bits, Rotation, Vector, bitwise};

#[derive(Clone, Copy)]
pub struct Neon([uint16x8_t; 2]);

bitwise!([] Neon, |a, b|
    unsafe { [vandq_u16(a[0], b[0]), vandq_u16(a[1], b[1])] },
    unsafe { [vorrq_u16(a[0], b[0]), vorrq_u16(a[1], b[1])] },
    unsafe { [veorq_u16(a[0], b[0]), veorq_u16(a[1], b[1])] });

impl Neon {
    /// Shifts each lane towards its high bit, or towards its low bit if `bits` is negative.
    #[inline(always)]
    fn shift(self, bits: i16) -> Self {
        Self(self.0.map(|half| unsafe { vshlq_u16(half, vdupq_n_s16(bits)) }))
    }
}

unsafe impl Bits for Neon {
    const HAS_TERNARY: bool = false;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(lane: u16) -> Self {
        Self([unsafe { vdupq_n_u16(lane) }; 2])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { [vbicq_u16(self.0[0], other.0[0]), vbicq_u16(self.0[1], other.0[1])] })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.shift(-(bits as i16))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { [vaddq_u16(self.0[0], other.0[0]), vaddq_u16(self.0[1], other.0[1])] })
    }

    #[inline(always)]
    fn rotate(self, rotation: &Rotation) -> Self {
        let sources = unsafe { vld1q_u8(rotation.sources.as_ptr()) };
        Self(self.0.map(|half| unsafe { vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(half), sources)) }))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        let [low, high] = self.0;
        Self(unsafe { [vextq_u16::<1>(low, high), vextq_u16::<1>(high, low)] })
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.shift(bits as i16)
    }

    #[inline(always)]
    fn zero_eighths(self) -> u8 {
        unsafe {
            let pairs = vpmaxq_u16(self.0[0], self.0[1]);
            let bits = transmute::<[u16; 8], uint16x8_t>([1, 2, 4, 8, 16, 32, 64, 128]);
            vaddvq_u16(vandq_u16(vceqzq_u16(pairs), bits)) as u8
        }
    }
}

impl Vector for Neon {}
