//! The narrow vector interface over which every kernel is written once.
//!
//! [`Bits`] is a register of any width, which is enough for the circuits and for games side by side. A [`Vector`]
//! is 256 bits on every back end, since the kernels that skip space gain more from small pieces than from wide ones.
//!
//! Everything that computes with vectors is `#[inline(always)]`, so that it ends up inside a call of
//! [`Bits::outlined`], and is compiled with the instructions that this enables.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};

#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Ymm, Zmm};

/// The 16-bit lanes in a vector.
pub const LANES: usize = 16;

/// A whole number of 128-bit *blocks*, each of 8 lanes of 16 bits.
///
/// # Safety
/// The type must be plain bytes. One that needs special instructions may be used only once they have been detected.
pub unsafe trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// Whether [`ternary`](Self::ternary) is one instruction.
    const HAS_TERNARY: bool;

    /// Calls an `#[inline(always)]` closure as a function of its own, compiled with this type's instructions.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn splat(lane: u16) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane towards its low bit, by less than 16.
    fn shr(self, bits: u32) -> Self;

    /// Adds lane to lane. No sum may overflow.
    fn add(self, other: Self) -> Self;

    /// Rearranges the bytes of each block.
    fn rotate(self, rotation: &Rotation) -> Self;

    #[inline(always)]
    fn blocks(&self) -> &[[u8; 16]] {
        // SAFETY: the trait's promise.
        unsafe { std::slice::from_raw_parts((&raw const *self).cast(), size_of::<Self>() / 16) }
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [[u8; 16]] {
        // SAFETY: likewise.
        unsafe { std::slice::from_raw_parts_mut((&raw mut *self).cast(), size_of::<Self>() / 16) }
    }

    /// The function of three bits whose value at (a, b, c) is bit 4a + 2b + c of `TABLE`.
    /// This plain form serves only to test the circuits where the instruction is lacking.
    #[inline(never)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::splat(0);
        for row in 0..8 {
            if TABLE >> row & 1 == 1 {
                result = result | (a.is(row & 4 != 0) & b.is(row & 2 != 0) & c.is(row & 1 != 0));
            }
        }
        result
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
    /// Whether its kernels are worth compiling once more for each special case.
    const IS_TUNED: bool = true;

    /// Shifts each lane towards its high bit, by less than 16.
    fn shl(self, bits: u32) -> Self;

    /// Bit i says whether lanes 2i and 2i + 1 are both zero.
    fn zero_pairs(self) -> u8;

    /// # Safety
    /// `from` must point at 16 readable lanes.
    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        // SAFETY: the caller's promise.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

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

/// A rotation of the first `length` bytes of each block, which clears the rest.
#[derive(Clone, Copy)]
pub struct Rotation {
    /// The byte that each byte comes from. A top bit stands for zero, as in `pshufb` and `tbl`.
    #[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(dead_code))]
    sources: [u8; 16],
    length: u32,
    by: u32,
}

impl Rotation {
    /// Byte i takes byte (i + `by`) mod `length`.
    pub fn new(length: u32, by: u32) -> Rotation {
        let by = by % length;
        let sources =
            std::array::from_fn(|i| if (i as u32) < length { ((i as u32 + by) % length) as u8 } else { 0x80 });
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
