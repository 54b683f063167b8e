//! A table of outcomes that threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Counts;

/// The bits of a key.
pub const KEY_BITS: u32 = 63;
const COUNT_BITS: u32 = 10;
const TAG_BITS: u32 = 64 - 2 * COUNT_BITS;
const WAYS: usize = 4;
/// 16 MB.
const ENTRIES: usize = WAYS << (KEY_BITS - TAG_BITS);

/// A key is scrambled one to one. Its high bits choose a bucket, and the rest are stored with the counts in
/// one word. So an entry is never torn, and never mistaken for another key's.
pub struct Table(Memory);

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapRaw;
#[cfg(target_family = "wasm")]
type Memory = Box<[AtomicU64]>;

impl Table {
    /// An empty table, if there is memory for one.
    #[cfg(not(target_family = "wasm"))]
    pub fn new() -> Option<Table> {
        let memory = memmap2::MmapMut::map_anon(8 * ENTRIES).ok()?;
        // With small pages, finding an entry's address takes longer than making its key.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Table(memory.into()))
    }

    #[cfg(target_family = "wasm")]
    pub fn new() -> Option<Table> {
        Some(Table((0..ENTRIES).map(|_| AtomicU64::new(0)).collect()))
    }

    #[inline]
    fn find(&self, key: u64) -> (&[AtomicU64], u64) {
        debug_assert!(key >> KEY_BITS == 0);
        let scrambled = (key ^ key >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15) & (u64::MAX >> (64 - KEY_BITS));
        #[cfg(target_family = "wasm")]
        let entries = &self.0;
        #[cfg(not(target_family = "wasm"))]
        // SAFETY: the mapping is aligned, starts as zeros, and is only ever reached through these atomics.
        let entries = unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast::<AtomicU64>(), ENTRIES) };
        (&entries[WAYS * (scrambled >> TAG_BITS) as usize..][..WAYS], scrambled & ((1 << TAG_BITS) - 1))
    }

    /// Starts to fetch a key's bucket, which is seldom in any cache.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        let bucket = self.find(key).0;
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0].load(Relaxed));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Counts> {
        let (bucket, tag) = self.find(key);
        let matching = |entry: u64| if entry >> (2 * COUNT_BITS) == tag { entry } else { 0 };
        let entry = bucket.iter().fold(0, |found, entry| found | matching(entry.load(Relaxed)));
        let count = |shift: u32| (entry >> shift) as u32 & ((1 << COUNT_BITS) - 1);
        // One count is stored plus 1, so that no entry is 0.
        (entry != 0).then(|| Counts { red: count(COUNT_BITS), blue: count(0) - 1 })
    }

    /// Remembers an outcome, unless its counts are too large. A full bucket forgets another.
    #[inline]
    pub fn insert(&self, key: u64, Counts { red, blue }: Counts) {
        if (red | (blue + 1)) >> COUNT_BITS != 0 {
            return;
        }
        let (bucket, tag) = self.find(key);
        let entry = (tag << COUNT_BITS | u64::from(red)) << COUNT_BITS | u64::from(blue + 1);
        let free = bucket.iter().find(|place| [0, entry].contains(&place.load(Relaxed)));
        free.unwrap_or(&bucket[(tag >> (TAG_BITS - 8)) as usize % WAYS]).store(entry, Relaxed);
    }
}
