//! Vectors for AVX2 and AVX-512.
//!
//! SAFETY, for the whole file: only `Kernel::run` computes with these types, and only after
//! the instructions have been detected.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bits, BlockRotation, Rotation, Vector, WideVector, bitwise};

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

bitwise!([] Ymm, |a, b|
    unsafe { _mm256_and_si256(a, b) },
    unsafe { _mm256_or_si256(a, b) },
    unsafe { _mm256_xor_si256(a, b) });

unsafe impl Bits for Ymm {
    const HAS_TERNARY: bool = false;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        unsafe { avx2(body) }
    }

    #[inline(always)]
    fn select_bytes(self, one: Self, zero: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(zero.0, one.0, self.0) })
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
    fn rotate_blocks(self, other: Self, rotation: &BlockRotation) -> Self {
        unsafe {
            let sources = _mm256_loadu_si256(rotation.sources.as_ptr().cast());
            // Bit 3 of a source chooses the vector. With two blocks, a rotation is its own inverse.
            let is_other =
                Self(_mm256_permutevar8x32_epi32(_mm256_cmpgt_epi32(sources, _mm256_set1_epi32(7)), sources));
            Self(_mm256_permutevar8x32_epi32(is_other.select_bytes(other, self).0, sources))
        }
    }

    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn sub_words(self, other: Self) -> Self {
        Self(unsafe { _mm256_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shl_words(self, bits: Self) -> Self {
        Self(unsafe { _mm256_sllv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn shr_words(self, bits: Self) -> Self {
        Self(unsafe { _mm256_srlv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        !unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) } as u32
            & 15
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self(unsafe { _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<1>(self.0, self.0), self.0) })
    }

    #[inline(always)]
    fn zero_eighths(self) -> u8 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))) as u8 }
    }

    #[inline(always)]
    unsafe fn store_three_quarters(self, to: *mut u16) {
        unsafe {
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(self.0));
            _mm_storel_epi64(to.add(8).cast(), _mm256_extracti128_si256::<1>(self.0));
        }
    }
}

impl Vector for Ymm {}

/// The first processors with AVX-512 lack `VBMI2`, which has the funnel shifts.
#[derive(Clone, Copy)]
pub struct Zmm<const VBMI2: bool>(__m512i);

bitwise!([const VBMI2: bool] Zmm<VBMI2>, |a, b|
    unsafe { _mm512_and_si512(a, b) },
    unsafe { _mm512_or_si512(a, b) },
    unsafe { _mm512_xor_si512(a, b) });

unsafe impl<const VBMI2: bool> Bits for Zmm<VBMI2> {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi2")]
        #[inline(never)]
        fn vbmi2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl")]
        #[inline(never)]
        fn avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        unsafe { if VBMI2 { vbmi2(body) } else { avx512(body) } }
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
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        let sources = std::array::from_fn(|lane| (lane as u16 + 1) % 32);
        Self(unsafe { _mm512_permutexvar_epi16(transmute::<[u16; 32], __m512i>(sources), self.0) })
    }

    #[inline(always)]
    fn next_pair(self) -> Self {
        Self(unsafe { _mm512_alignr_epi32::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn zero_eighths(self) -> u8 {
        unsafe { _mm512_testn_epi64_mask(self.0, self.0) }
    }

    #[inline(always)]
    unsafe fn store_three_quarters(self, to: *mut u16) {
        unsafe { _mm512_mask_storeu_epi64(to.cast(), 0b11_1111, self.0) }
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
    fn rotate_blocks(self, other: Self, rotation: &BlockRotation) -> Self {
        Self(unsafe { _mm512_permutex2var_epi32(self.0, transmute::<[u32; 16], __m512i>(rotation.sources), other.0) })
    }

    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn sub_words(self, other: Self) -> Self {
        Self(unsafe { _mm512_sub_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn shl_words(self, bits: Self) -> Self {
        Self(unsafe { _mm512_sllv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn shr_words(self, bits: Self) -> Self {
        Self(unsafe { _mm512_srlv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) }.into()
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(unsafe { _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }
}

impl WideVector for Zmm<true> {
    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        Self(unsafe { _mm512_sllv_epi16(self.0, bits.0) })
    }

    #[inline(always)]
    fn funnel_left(self, low: Self) -> Self {
        Self(unsafe { _mm512_shldi_epi16::<1>(self.0, low.0) })
    }

    #[inline(always)]
    fn funnel_right(self, high: Self, bits: Self) -> Self {
        Self(unsafe { _mm512_shrdv_epi16(self.0, high.0, bits.0) })
    }

    #[inline(always)]
    fn up_to(self, right: Self) -> [Self; 3] {
        [self, Self(unsafe { _mm512_shrdi_epi32::<16>(self.0, right.0) }), right]
    }

    #[inline(always)]
    fn pairs_meeting(self, other: Self) -> u16 {
        unsafe { _mm512_test_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    unsafe fn store_pairs(self, to: *mut u16, pairs: u16) {
        unsafe { _mm512_mask_storeu_epi32(to.cast(), pairs, self.0) }
    }
}
