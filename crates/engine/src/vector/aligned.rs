//! Room for vectors.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::Bits;

/// Arrays of vectors, within plain bytes. A `Vec` of them would call `memalign`, under which the heap of glibc
/// before 2.38 grows by a hundred megabytes in a run.
pub struct Aligned<V, const N: usize> {
    bytes: Vec<u8>,
    start: usize,
    length: usize,
    vectors: PhantomData<[V; N]>,
}

impl<V: Bits, const N: usize> Aligned<V, N> {
    pub fn zeroed(length: usize) -> Self {
        let bytes = vec![0; length * size_of::<[V; N]>() + size_of::<V>()];
        Aligned { start: bytes.as_ptr().addr().wrapping_neg() % size_of::<V>(), bytes, length, vectors: PhantomData }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

impl<V: Bits, const N: usize> Deref for Aligned<V, N> {
    type Target = [[V; N]];

    #[inline(always)]
    fn deref(&self) -> &[[V; N]] {
        // SAFETY: a vector is plain bytes, and there are enough of them from an aligned start.
        unsafe { std::slice::from_raw_parts(self.bytes.as_ptr().add(self.start).cast(), self.length) }
    }
}

impl<V: Bits, const N: usize> DerefMut for Aligned<V, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [[V; N]] {
        // SAFETY: likewise.
        unsafe { std::slice::from_raw_parts_mut(self.bytes.as_mut_ptr().add(self.start).cast(), self.length) }
    }
}
