//! Covering the columns that may change with windows.
//!
//! This is one round of `narrow` on a torus of 64 columns. Each mark is a pair of columns, and a window yields 8 pairs.
//!
//! ```text
//!   pair      0       4       8       12      16      20      24      28
//!   occupied  r · · b · · · · · · · · r b b · · · · · · b b · · · · · · · r r
//!   changed   x · · · · · · · · · · · x x · · · · · · · x · · · · · · · · x ·
//!   due       x x · · · · · · · · · x x x x · · · · · x x x · · · · · · x x x
//!   windows   ── red ─┤             ├──── both ───┤   ├──── blue ───┤   ├────
//! ```
//!
//! 1. In two steps a change spreads by one pair, so the pairs beside a changed one are *due* too.
//! 2. From the first gap on, a window starts at each due pair that is not yet covered: at 11, 20 and 29. The last
//!    crosses the seam and covers the *head*, pairs 0 and 1, which would otherwise need a window of its own.
//! 3. A window steps each colour that is near a due pair or near the other colour. The blue at 3 is neither.

use std::hint::select_unpredictable;

use super::Stepper;
use super::activity::Activity;
use super::cells::{Cells, Lines};
use super::columns::{Ring, Sets};
use crate::vector::{Bits, assert_bounds};

/// Two colours of as many words as any [`Sets`] has.
const MOST_WORDS: usize = 32;

#[derive(Clone, Copy)]
pub struct Window {
    /// The position of its first column of results.
    pub at: u16,
    /// From there to where the results are stored again: beyond the line's other end, or else in the same place.
    pub copy: i16,
    /// Its first pair within a word of columns, and how far that is from the word's end.
    pub first: u8,
    pub rest: u8,
    /// That word. The blue words come after the red ones.
    pub word: u8,
}

/// The work of one round, as the pairs at which windows start.
pub struct Plan<V> {
    /// Red windows and blue ones.
    one_colour: [Sets<V>; 2],
    two_colours: Sets<V>,
    /// The position of each word's first column.
    origins: [u16; MOST_WORDS],
    /// For a game's first word and its last: its pairs, and the `copy` of the window at each.
    pairs: [u8; 2],
    copies: [[i16; 64]; 2],
}

impl<V: Bits> Plan<V> {
    #[inline(always)]
    pub fn new<S: Stepper, const WORDS: usize>(ring: &Ring<V, WORDS>, lines: Lines) -> Self {
        let width = 2 * ring.pairs[..WORDS].iter().sum::<usize>();
        let origin = |word: usize| {
            let (colour, game) = (word / Sets::<V>::WORDS, word % Sets::<V>::WORDS / WORDS);
            (lines.origin(game) + colour * lines.plane + 2 * ring.offset(word)) as u16
        };
        let copy = |x: usize| match x {
            x if x + 2 < S::COLUMNS + S::BESIDE => width as i16,
            x if x + S::COLUMNS + S::BESIDE > width => -(width as i16),
            _ => 0,
        };
        Plan {
            one_colour: [Sets::empty(); 2],
            two_colours: Sets::empty(),
            origins: std::array::from_fn(origin),
            pairs: ring.pairs.map(|pairs| pairs as u8),
            copies: [0, 1].map(|word| std::array::from_fn(|first| copy(2 * (ring.offset(word) + first)))),
        }
    }

    /// Plans the next round.
    #[inline(always)]
    pub fn cover<S: Stepper, const WORDS: usize>(&mut self, ring: &Ring<V, WORDS>, activity: &Activity<V>) {
        let (reach, length) = (u64::from(S::STEPS / 2), S::COLUMNS as u64 / 2);
        let due = ring.around(activity.changed, reach);
        // A colour that has just left a column must still be cleared from the other buffer. If that holds the
        // step between two rounds, the colour may be in the next columns too.
        let mut near = activity.occupied;
        for (near, &before) in near.iter_mut().zip(&activity.before) {
            *near = if S::SWAPS { ring.around(*near, reach) | before } else { ring.around(*near | before, reach) };
        }
        // Settled cells of the other colour do not matter, so long as the two are nowhere close.
        let reds = ring.meeting(near[0] & (due | near[1]), length);
        let blues = ring.meeting(near[1] & (due | near[0]), length);

        // Windows are laid from a word's first gap on. The last may reach into the next word, and spare one there.
        let heads = due.heads();
        let later = due.without(heads).lay(length);
        let starts = later | heads.without(ring.overhangs(later, length)).lay(length);
        self.one_colour = [(starts & reds).without(blues), starts.without(reds)];
        self.two_colours = starts & reds & blues;
    }

    /// Whether each window, with all that it reads and its copy, lies within a line of the cells. A memory checker
    /// cannot tell, since the next line is in the same allocation.
    pub fn lies_within<S: Stepper>(&self, cells: &Cells) -> bool {
        let fits = |window: Window, planes| {
            // A window loads whole vectors, and the wide ones are longer than their results.
            let (at, lanes) = (usize::from(window.at), size_of::<V>() / 2);
            cells.holds(at, -(S::BESIDE as isize)..(lanes + 2) as isize, planes)
                && cells.holds(at, window.copy.into()..isize::from(window.copy) + S::COLUMNS as isize, planes)
        };
        self.one_colour().all(|window| fits(window, 1)) && self.two_colours().all(|window| fits(window, 2))
    }

    #[inline(always)]
    pub fn one_colour(&self) -> Windows<'_, V> {
        let [red, blue] = self.one_colour;
        Windows::new(self, &self.one_colour, red.inhabited() | blue.inhabited() << Sets::<V>::WORDS)
    }

    #[inline(always)]
    pub fn two_colours(&self) -> Windows<'_, V> {
        Windows::new(self, std::slice::from_ref(&self.two_colours), self.two_colours.inhabited())
    }
}

/// Unpacks windows as they are stepped, when the processor's integer units would be idle. It has no branch but the last.
pub struct Windows<'a, V> {
    plan: &'a Plan<V>,
    sets: &'a [Sets<V>],
    /// The words that have windows left, and the pairs that are done in the first of them.
    words: u32,
    undone: u64,
}

impl<'a, V: Bits> Windows<'a, V> {
    #[inline(always)]
    fn new(plan: &'a Plan<V>, sets: &'a [Sets<V>], words: u32) -> Self {
        Windows { plan, sets, words, undone: !0 }
    }
}

impl<V: Bits> Iterator for Windows<'_, V> {
    type Item = Window;

    #[inline(always)]
    fn next(&mut self) -> Option<Window> {
        if self.words == 0 {
            return None;
        }
        let word = self.words.trailing_zeros() as usize;
        assert_bounds!(word < self.sets.len() * Sets::<V>::WORDS);
        // SAFETY: the sets have this word, and it has a pair left.
        let starts = unsafe { *self.sets.as_ptr().cast::<u64>().add(word) } & self.undone;
        assert_bounds!(starts != 0);
        unsafe { std::hint::assert_unchecked(starts != 0) };
        let (first, others) = (starts.trailing_zeros() as usize, starts & (starts - 1));
        self.words = select_unpredictable(others == 0, self.words & (self.words - 1), self.words);
        self.undone = select_unpredictable(others == 0, !0, others);
        Some(Window {
            at: self.plan.origins[word] + 2 * first as u16,
            copy: self.plan.copies[word % 2][first],
            first: first as u8,
            rest: self.plan.pairs[word % 2] - first as u8,
            word: word as u8,
        })
    }
}
