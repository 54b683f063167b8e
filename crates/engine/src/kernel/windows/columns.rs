//! Sets of a board's columns, for several games at once.
//!
//! A set has a bit for each pair of columns, in one 64-bit *word*, or in two that take half of the torus each. What
//! leaves a word at one end enters the next word, or the same if there is one. The games' words lie side by side,
//! in two vectors.

use std::ops::{BitAnd, BitOr};

use crate::vector::Bits;

/// The most columns in a word.
pub const WORD_COLUMNS: usize = 2 * 63;

/// A set for each game.
#[derive(Clone, Copy)]
pub struct Sets<V>([V; 2]);

/// Applies an expression to each vector. A closure would be compiled without the vector's instructions.
macro_rules! each {
    ($($name:ident in $sets:expr),* => $body:expr) => {
        Sets([{ $(let $name = $sets.0[0];)* $body }, { $(let $name = $sets.0[1];)* $body }])
    };
}

impl<V: Bits> Sets<V> {
    /// The words of all the games.
    pub const WORDS: usize = size_of::<Self>() / 8;

    #[inline(always)]
    pub fn empty() -> Self {
        Sets([V::splat(0); 2])
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        // SAFETY: vectors are plain bytes, aligned for words.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), Self::WORDS) }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        each!(a in self, b in other => a.and_not(b))
    }

    /// Bit i says whether word i has any pair.
    #[inline(always)]
    pub fn inhabited(self) -> u32 {
        self.0[0].nonzero_words() | self.0[1].nonzero_words() << (Self::WORDS / 2)
    }

    /// The pairs before each word's first gap.
    #[inline(always)]
    pub fn heads(self) -> Self {
        each!(word in self => word.and_not(word.sub_words(V::splat(!0))))
    }

    /// The starts of the fewest windows of `length` pairs that cover each word.
    #[inline(always)]
    pub fn lay(mut self, length: u64) -> Self {
        let mut starts = Sets::empty();
        while (self.0[0] | self.0[1]).nonzero_words() != 0 {
            let negated = each!(word in self => V::splat(0).sub_words(word));
            starts = starts | self & negated;
            self = self & each!(from_first in self | negated => from_first.shl_words(V::splat_word(length)));
        }
        starts
    }
}

impl<V: Bits> BitAnd for Sets<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        each!(a in self, b in other => a & b)
    }
}

impl<V: Bits> BitOr for Sets<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        each!(a in self, b in other => a | b)
    }
}

/// All the columns of a torus, with `WORDS` for each game, and how they wrap.
pub struct Ring<V, const WORDS: usize> {
    all: V,
    /// How many pairs each word has.
    lengths: V,
    /// The same for a game's first word and its last.
    pub pairs: [usize; 2],
}

impl<V: Bits, const WORDS: usize> Ring<V, WORDS> {
    pub const GAMES: usize = Sets::<V>::WORDS / WORDS;

    #[inline(always)]
    pub fn new(width: u32) -> Self {
        let pairs = [0, WORDS - 1].map(|word| (width as usize / 2 + word) / WORDS);
        let (mut all, mut lengths) = (Sets::empty(), Sets::empty());
        for index in 0..Sets::<V>::WORDS {
            (all.words_mut()[index], lengths.words_mut()[index]) =
                ((1 << pairs[index % 2]) - 1, pairs[index % 2] as u64);
        }
        Ring { all: all.0[0], lengths: lengths.0[0], pairs }
    }

    /// The pair at which a word begins.
    #[inline(always)]
    pub fn offset(&self, index: usize) -> usize {
        index % WORDS * self.pairs[0]
    }

    /// Replaces a game's set with these pairs.
    #[inline(always)]
    pub fn put(&self, sets: &mut Sets<V>, game: usize, pairs: u128) {
        for index in game * WORDS..(game + 1) * WORDS {
            sets.words_mut()[index] = (pairs >> self.offset(index)) as u64 & ((1 << self.pairs[index % 2]) - 1);
        }
    }

    /// Without the rubbish above each word's pairs.
    #[inline(always)]
    pub fn trimmed(&self, sets: Sets<V>) -> Sets<V> {
        each!(word in sets => word & self.all)
    }

    /// Each word in the place of its neighbour.
    #[inline(always)]
    fn exchanged(words: V) -> V {
        if WORDS == 1 { words } else { words.exchange_words() }
    }

    /// The last so many pairs of the word before each, as its lowest bits.
    #[inline(always)]
    fn carried(&self, words: V, pairs: u64) -> V {
        Self::exchanged(words.shr_words(self.lengths.sub_words(V::splat_word(pairs))))
    }

    /// The words moved left by so many pairs, with rubbish.
    #[inline(always)]
    fn left(&self, words: V, pairs: u64) -> V {
        let by = V::splat_word(pairs);
        words.shr_words(by) | Self::exchanged(words).shl_words(self.lengths.sub_words(by))
    }

    /// Every pair within `reach` of `sets`.
    #[inline(always)]
    pub fn around(&self, sets: Sets<V>, reach: u64) -> Sets<V> {
        let mut all = sets;
        for by in 1..reach + 1 {
            all = all
                | each!(word in sets => word.shl_words(V::splat_word(by)) | self.carried(word, by) | self.left(word, by));
        }
        self.trimmed(all)
    }

    /// The pairs at which a window of `length` pairs, at most 16, would meet `sets`.
    #[inline(always)]
    pub fn meeting(&self, mut sets: Sets<V>, length: u64) -> Sets<V> {
        for done in [1, 2, 4, 8] {
            if done < length {
                sets = each!(word in sets => (word | self.left(word, done.min(length - done))) & self.all);
            }
        }
        sets
    }

    /// The pairs that windows of `length` pairs, which do not overlap, cover beyond the end of their word.
    #[inline(always)]
    pub fn overhangs(&self, starts: Sets<V>, length: u64) -> Sets<V> {
        each!(word in starts => {
            let last = self.carried(word, length);
            last.sub_words(V::splat(0).sub_words(last).shr_words(V::splat_word(63)))
        })
    }
}
