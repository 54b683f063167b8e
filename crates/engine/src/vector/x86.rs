//! Vectors for AVX2 and AVX-512.
//!
//! SAFETY, for the whole file: only `Kernel::run` names these types, and only after
//! the instructions have been detected.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bits, Rotation, Vector, bitwise};

#[derive(Clone, Copy)]
pub struct Ymm<const AVX512: bool>(__m256i);

bitwise!([const AVX512: bool] Ymm<AVX512>, |a, b|
    unsafe { _mm256_and_si256(a, b) },
    unsafe { _mm256_or_si256(a, b) },
    unsafe { _mm256_xor_si256(a, b) });

unsafe impl<const AVX512: bool> Bits for Ymm<AVX512> {
    const HAS_TERNARY: bool = AVX512;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl")]
        #[inline(never)]
        fn avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        unsafe { if AVX512 { avx512(body) } else { avx2(body) } }
    }

    #[inline(always)]
    fn select_bytes(self, one: Self, zero: Self) -> Self {
        if AVX512 { self.select(one, zero) } else { Self(unsafe { _mm256_blendv_epi8(zero.0, one.0, self.0) }) }
    }

    #[inline(always)]
    fn splat(lane: u16) -> Self {
        Self(unsafe { _mm256_set1_epi16(lane as i16) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn rotate(self, rotation: &Rotation) -> Self {
        let sources = unsafe { transmute::<[u8; 16], __m128i>(rotation.sources) };
        Self(unsafe { _mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(sources)) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        assert!(AVX512, "AVX2 has no three-input logic");
        Self(unsafe { _mm256_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

impl<const AVX512: bool> Vector for Ymm<AVX512> {
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn zero_pairs(self) -> u8 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u8 }
    }
}

#[derive(Clone, Copy)]
pub struct Zmm(__m512i);

bitwise!([] Zmm, |a, b|
    unsafe { _mm512_and_si512(a, b) },
    unsafe { _mm512_or_si512(a, b) },
    unsafe { _mm512_xor_si512(a, b) });

unsafe impl Bits for Zmm {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        Ymm::<true>::outlined(body)
    }

    #[inline(always)]
    fn splat(lane: u16) -> Self {
        Self(unsafe { _mm512_set1_epi16(lane as i16) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm512_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn rotate(self, rotation: &Rotation) -> Self {
        let sources = unsafe { transmute::<[u8; 16], __m128i>(rotation.sources) };
        Self(unsafe { _mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(sources)) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}
