//! The narrow vector interface over which every kernel is written once.
//!
//! [`Bits`] is a register of any width, which is enough for the circuits, `lanes` and `bands`. The steppers of
//! `windows` are laid out for one width: a [`Vector`] is 256 bits on every back end, and a [`WideVector`] is 512.
//!
//! Everything that computes with vectors is `#[inline(always)]`, so that it ends up inside a call of
//! [`Bits::outlined`], and is compiled with the instructions that this enables.

mod aligned;
#[cfg(test)]
mod emulated;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};

pub use aligned::Aligned;
#[cfg(test)]
pub use emulated::Emulated;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::Zmm;

/// This platform's vector of 256 bits.
#[cfg(target_arch = "x86_64")]
pub type Native = x86::Ymm;
#[cfg(target_arch = "aarch64")]
pub type Native = neon::Neon;
#[cfg(target_feature = "simd128")]
pub type Native = wasm::Simd128;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
pub type Native = Portable;

/// Asserts what unsafe code relies on, in this crate's tests and wherever debug assertions are on. The tests are built
/// without those, since they would make the kernels too slow to compile.
macro_rules! assert_bounds {
    ($condition:expr) => {
        if cfg!(any(test, debug_assertions)) {
            assert!($condition);
        }
    };
}
pub(crate) use assert_bounds;

/// The 16-bit lanes in a vector.
pub const LANES: usize = 16;

/// A whole number of 128-bit *blocks*, each of 8 lanes of 16 bits.
///
/// # Safety
/// The type must be plain bytes. One that needs special instructions may be used only once they have been detected.
pub unsafe trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// Whether [`ternary`](Self::ternary) is one instruction.
    const HAS_TERNARY: bool;
    const BLOCKS: usize = size_of::<Self>() / 16;

    /// Calls an `#[inline(always)]` closure as a function of its own, compiled with this type's instructions.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn splat(lane: u16) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane towards its low bit, by less than 16.
    fn shr(self, bits: u32) -> Self;

    /// Shifts each lane towards its high bit, by less than 16.
    fn shl(self, bits: u32) -> Self;

    /// Lane i takes lane i + 1, round the vector.
    fn next_lane(self) -> Self;

    /// Lane i takes lane i + 2, round the vector.
    #[inline(always)]
    fn next_pair(self) -> Self {
        self.next_lane().next_lane()
    }

    /// Bit i says whether the i-th eighth of the vector is zero.
    fn zero_eighths(self) -> u8;

    /// Adds lane to lane. No sum may overflow.
    fn add(self, other: Self) -> Self;

    /// Rearranges the bytes of each block.
    fn rotate(self, rotation: &Rotation) -> Self;

    /// Rearranges the blocks of this vector and of `other`.
    #[inline(always)]
    fn rotate_blocks(self, other: Self, rotation: &BlockRotation) -> Self {
        let (mut rotated, both) = (self, [self, other]);
        for (index, block) in rotated.blocks_mut().iter_mut().enumerate() {
            let source = rotation.sources[4 * index] as usize / 4;
            *block = both[source / Self::BLOCKS % 2].blocks()[source % Self::BLOCKS];
        }
        rotated
    }

    /// Combines each 64-bit word with that of `other`.
    #[inline(always)]
    fn zip_words(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let others = other.blocks().as_flattened().as_chunks().0;
        for (word, &other) in self.blocks_mut().as_flattened_mut().as_chunks_mut().0.iter_mut().zip(others) {
            *word = combine(u64::from_le_bytes(*word), u64::from_le_bytes(other)).to_le_bytes();
        }
        self
    }

    #[inline(always)]
    fn splat_word(word: u64) -> Self {
        Self::splat(0).zip_words(Self::splat(0), |_, _| word)
    }

    #[inline(always)]
    fn sub_words(self, other: Self) -> Self {
        self.zip_words(other, u64::wrapping_sub)
    }

    /// Shifts each word towards its high bit, by less than 64.
    #[inline(always)]
    fn shl_words(self, bits: Self) -> Self {
        self.zip_words(bits, |word, bits| word << bits)
    }

    #[inline(always)]
    fn shr_words(self, bits: Self) -> Self {
        self.zip_words(bits, |word, bits| word >> bits)
    }

    /// Exchanges the two words of each block.
    #[inline(always)]
    fn exchange_words(self) -> Self {
        self.rotate(&const { Rotation::new(16, 8) })
    }

    /// Bit i says whether word i has any bit.
    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        let words = self.blocks().as_flattened().as_chunks::<8>().0;
        words.iter().rev().fold(0, |bits, word| bits << 1 | u32::from(*word != [0; 8]))
    }

    /// All ones in byte i of block b if `is_set(b, i)`.
    #[inline(always)]
    fn mask(is_set: impl Fn(usize, usize) -> bool) -> Self {
        let mut mask = Self::splat(0);
        for (index, block) in mask.blocks_mut().iter_mut().enumerate() {
            *block = std::array::from_fn(|byte| 0xFF * u8::from(is_set(index, byte)));
        }
        mask
    }

    /// # Safety
    /// `from` must point at a vector's worth of readable lanes.
    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        // SAFETY: the caller's promise.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

    /// # Safety
    /// `to` must point at three quarters of a vector's worth of writable lanes.
    #[inline(always)]
    unsafe fn store_three_quarters(self, to: *mut u16) {
        // SAFETY: the caller's promise.
        unsafe { to.cast::<u8>().copy_from_nonoverlapping((&raw const self).cast(), size_of::<Self>() / 4 * 3) }
    }

    #[inline(always)]
    fn blocks(&self) -> &[[u8; 16]] {
        // SAFETY: the trait's promise.
        unsafe { std::slice::from_raw_parts((&raw const *self).cast(), Self::BLOCKS) }
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [[u8; 16]] {
        // SAFETY: likewise.
        unsafe { std::slice::from_raw_parts_mut((&raw mut *self).cast(), Self::BLOCKS) }
    }

    /// The function of three bits whose value at (a, b, c) is bit 4a + 2b + c of `TABLE`.
    fn ternary<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Self {
        unreachable!("the circuits ask for this only if `HAS_TERNARY`")
    }

    /// The bits that equal `bit`.
    #[inline(always)]
    fn is(self, bit: bool) -> Self {
        if bit { self } else { self ^ Self::splat(!0) }
    }

    /// `one` where `self` is set, and `zero` elsewhere.
    #[inline(always)]
    fn select(self, one: Self, zero: Self) -> Self {
        if Self::HAS_TERNARY { Self::ternary::<0xCA>(self, one, zero) } else { zero ^ (self & (zero ^ one)) }
    }

    /// As `select`, where each byte of `self` is all ones or all zeros.
    #[inline(always)]
    fn select_bytes(self, one: Self, zero: Self) -> Self {
        self.select(one, zero)
    }
}

/// 256 bits, as 16 lanes.
pub trait Vector: Bits {
    /// The 16 lanes at `from`, between those one lane to the left and one to the right.
    ///
    /// # Safety
    /// All 18 lanes must be readable.
    #[inline(always)]
    unsafe fn load_beside(from: *const u16) -> [Self; 3] {
        // SAFETY: the caller's promise.
        unsafe { [Self::load(from.sub(1)), Self::load(from), Self::load(from.add(1))] }
    }

    /// # Safety
    /// `to` must point at 16 writable lanes.
    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        // SAFETY: the caller's promise.
        const { assert!(size_of::<Self>() == 2 * LANES) };
        unsafe { to.cast::<Self>().write_unaligned(self) }
    }
}

/// 512 bits, as 32 lanes in 16 pairs.
#[cfg(any(target_arch = "x86_64", test))]
pub trait WideVector: Bits {
    /// Whether its kernels are worth compiling once more for each special case.
    const IS_TUNED: bool = true;

    /// Shifts each lane towards its high bit, by less than 16.
    fn shl_each(self, bits: Self) -> Self;

    /// Shifts each lane one place towards its high bit, taking in the highest bit of `low`.
    fn funnel_left(self, low: Self) -> Self;

    /// Shifts each lane towards its low bit, by less than 16, taking in the lowest bits of `high`.
    fn funnel_right(self, high: Self, bits: Self) -> Self;

    /// Given lanes 0, 1, 2… and `right` with lanes 2, 3, 4… of a line, these two and lanes 1, 2, 3… between them.
    fn up_to(self, right: Self) -> [Self; 3];

    /// Bit i says whether pair i shares a bit with that of `other`.
    fn pairs_meeting(self, other: Self) -> u16;

    /// # Safety
    /// Each pair that has its bit in `pairs` must be writable at `to`.
    unsafe fn store_pairs(self, to: *mut u16, pairs: u16);
}

/// A rotation of a vector's blocks, in which the first few come from a second vector.
#[derive(Clone, Copy)]
pub struct BlockRotation {
    /// The 32 bits that each 32 bits come from, counting on into the second vector.
    sources: [u32; 16],
}

impl BlockRotation {
    /// Block i takes block (i + `by`) mod `blocks`: of the second vector if i is less than `from_second`.
    pub fn new(blocks: usize, by: usize, from_second: usize) -> BlockRotation {
        let source = |block: usize| (block + by) % blocks + if block < from_second { blocks } else { 0 };
        BlockRotation { sources: std::array::from_fn(|i| (4 * source(i / 4) + i % 4) as u32) }
    }
}

/// A rotation of the first `length` bytes of each block, which clears the rest.
#[derive(Clone, Copy)]
pub struct Rotation {
    /// The byte that each byte comes from. A top bit stands for zero, as in `pshufb` and `tbl`.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
        expect(dead_code)
    )]
    sources: [u8; 16],
    length: u32,
    by: u32,
}

impl Rotation {
    /// Byte i takes byte (i + `by`) mod `length`.
    pub const fn new(length: u32, by: u32) -> Rotation {
        let (by, mut sources, mut byte) = (by % length, [0x80; 16], 0);
        while byte < length {
            sources[byte as usize] = ((byte + by) % length) as u8;
            byte += 1;
        }
        Rotation { sources, length, by }
    }
}

/// Implements `&`, `|` and `^` from an expression for each.
macro_rules! bitwise {
    ([$($generics:tt)*] $type:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bitwise!(@ [$($generics)*] $type, BitAnd, bitand, $a, $b, $and);
        bitwise!(@ [$($generics)*] $type, BitOr, bitor, $a, $b, $or);
        bitwise!(@ [$($generics)*] $type, BitXor, bitxor, $a, $b, $xor);
    };
    (@ [$($generics:tt)*] $type:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}
use bitwise;
