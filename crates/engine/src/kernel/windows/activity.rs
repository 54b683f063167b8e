//! Which columns of each game are changing, and which hold each colour.

use super::columns::{Ring, Sets};
use super::plan::Window;
use crate::vector::{Bits, assert_bounds};

/// What the windows of a round report, as the sets below.
pub struct Findings<V>([Sets<V>; 5]);

/// The changes that windows of one colour found: red, and in the next set blue.
pub const CHANGED: usize = 0;
/// The changes that windows of both colours found.
pub const MIXED: usize = 2;
/// The columns that windows of both colours found without red, and without blue.
pub const VACANT: [usize; 2] = [3, 4];

impl<V: Bits> Findings<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Findings([Sets::empty(); 5])
    }

    /// Adds some of a window's pairs to a set, in which a game has so many words.
    #[inline(always)]
    pub fn report(&mut self, words: usize, window: Window, set: usize, pairs: u16) {
        let (word, pairs) = (usize::from(window.word), u64::from(pairs));
        assert_bounds!(word < Sets::<V>::WORDS * if set == CHANGED { 2 } else { 1 });
        // SAFETY: only windows of one colour have blue words, and the set for those follows.
        unsafe {
            let set = self.0.as_mut_ptr().add(set).cast::<u64>();
            *set.add(word) |= pairs.wrapping_shl(window.first.into());
            *set.add(word ^ (words - 1)) |= pairs.wrapping_shr(window.rest.into());
        }
    }
}

pub struct Activity<V> {
    /// The columns that differ from a round ago.
    pub changed: Sets<V>,
    /// At least the columns that hold each colour. Only windows of both shrink these.
    pub occupied: [Sets<V>; 2],
    /// The same a round ago, which bounds what the other buffer holds.
    pub before: [Sets<V>; 2],
}

impl<V: Bits> Activity<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Activity { changed: Sets::empty(), occupied: [Sets::empty(); 2], before: [Sets::empty(); 2] }
    }

    /// Starts a game afresh, with each colour in these pairs of columns, as if the board had been empty a round ago.
    #[inline(always)]
    pub fn start<const WORDS: usize>(&mut self, ring: &Ring<V, WORDS>, game: usize, occupied: [u128; 2]) {
        ring.put(&mut self.changed, game, occupied[0] | occupied[1]);
        for (colour, pairs) in occupied.into_iter().enumerate() {
            ring.put(&mut self.occupied[colour], game, pairs);
            ring.put(&mut self.before[colour], game, 0);
        }
    }

    /// Takes in a round's findings.
    #[inline(always)]
    pub fn update<const WORDS: usize>(&mut self, ring: &Ring<V, WORDS>, Findings(found): &Findings<V>) {
        (self.changed, self.before) = (Sets::empty(), self.occupied);
        for colour in 0..2 {
            let changed = ring.trimmed(found[CHANGED + colour] | found[MIXED]);
            self.occupied[colour] = (self.occupied[colour] | changed).without(found[VACANT[colour]]);
            self.changed = self.changed | changed;
        }
    }
}
