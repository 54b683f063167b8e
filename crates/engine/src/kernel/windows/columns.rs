//! Sets of a board's columns, for several games at once.
//!
//! A set has a bit for each pair of columns, in one 64-bit *word* or two. Two words overlap, so that each window
//! and the pairs beside it lie within one of them. The games' words lie side by side, where the compiler takes
//! them as vectors.

use std::ops::{BitAnd, BitOr};

/// The pairs of columns in a window.
pub const WINDOW: u32 = 8;
/// The first pair whose windows belong to a second word, which begins one pair earlier.
const SECOND_WORD: u32 = u64::BITS - WINDOW;
/// The words in a [`Sets`].
pub const ALL_WORDS: usize = 8;

/// The widest torus whose columns fit in so many words.
pub const fn widest(words: usize) -> u32 {
    2 * (u64::BITS + (words as u32 - 1) * (SECOND_WORD - 1))
}

/// A set for each game: their first words, then any second ones.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Sets(pub [u64; ALL_WORDS]);

impl Sets {
    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Sets {
        let mut sets = Sets::default();
        for index in 0..ALL_WORDS {
            sets.0[index] = word(index);
        }
        sets
    }

    #[inline(always)]
    pub fn without(self, other: Sets) -> Sets {
        Sets::from_fn(|index| self.0[index] & !other.0[index])
    }
}

impl BitAnd for Sets {
    type Output = Sets;

    #[inline(always)]
    fn bitand(self, other: Sets) -> Sets {
        Sets::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl BitOr for Sets {
    type Output = Sets;

    #[inline(always)]
    fn bitor(self, other: Sets) -> Sets {
        Sets::from_fn(|index| self.0[index] | other.0[index])
    }
}

/// All the columns of a torus, and how they wrap.
pub struct Ring<const WORDS: usize> {
    pub all: Sets,
    first: Sets,
    /// The pairs that hold the last two columns: two of them if the width is odd.
    last_two: Sets,
    /// The pair at which each word begins.
    pub offsets: [u32; WORDS],
    /// The first pair whose windows belong to the last word.
    pub split: u32,
    /// The last pair at which a window may start.
    pub last_start: u32,
}

impl<const WORDS: usize> Ring<WORDS> {
    pub const GAMES: usize = ALL_WORDS / WORDS;

    pub fn new(width: u32) -> Self {
        let (pair, pairs) = (|column: u32| 1u128 << (column / 2), width.div_ceil(2));
        let split = if width > widest(1) { SECOND_WORD } else { 0 };
        let offsets = std::array::from_fn(|word| word as u32 * split.saturating_sub(1));
        let each = |set: u128| Sets::from_fn(|index| (set >> offsets[index / Self::GAMES]) as u64);
        let (all, last_two) = (each((1 << pairs) - 1), each(pair(width - 1) | pair(width - 2)));
        Ring { all, first: each(1), last_two, offsets, split, last_start: pairs - WINDOW }
    }

    /// Where a game's word is.
    #[inline(always)]
    pub fn index(game: usize, word: usize) -> usize {
        word * Self::GAMES + game % Self::GAMES
    }

    /// Replaces a game's set with these pairs.
    #[inline(always)]
    pub fn put(&self, sets: &mut Sets, game: usize, pairs: u128) {
        for word in 0..WORDS {
            let index = Self::index(game, word);
            sets.0[index] = (pairs >> self.offsets[word]) as u64 & self.all.0[index];
        }
    }

    #[inline(always)]
    pub fn is_empty(sets: &Sets, game: usize) -> bool {
        sets.0[Self::index(game, 0)] | sets.0[Self::index(game, WORDS - 1)] == 0
    }

    /// The pairs that lines hold copies of.
    #[inline(always)]
    pub fn edges(&self) -> Sets {
        self.first | self.last_two
    }

    /// Gives each word what the other has in their overlap.
    #[inline(always)]
    pub fn shared(&self, sets: Sets) -> Sets {
        let offset = self.offsets[WORDS - 1];
        Sets::from_fn(|index| {
            let (first, last) = (sets.0[Self::index(index, 0)], sets.0[Self::index(index, WORDS - 1)]);
            if index < Self::GAMES { first | last << (offset * (WORDS as u32 - 1)) } else { last | first >> offset }
        })
    }

    /// Every column within two of `sets`: as far as they reach in two steps. Where two words overlap, each may miss
    /// its outermost pair, which none of its windows covers.
    #[inline(always)]
    pub fn around(&self, sets: Sets) -> Sets {
        let (first, last) = (sets & self.first, sets & self.last_two);
        let spread = Sets::from_fn(|index| sets.0[index] << 1 | sets.0[index] >> 1);
        let wraps_left = Sets::from_fn(|index| first.0[Self::index(index, 0)].wrapping_neg());
        let wraps_right = Sets::from_fn(|index| u64::from(last.0[Self::index(index, WORDS - 1)] != 0));
        (sets | spread | wraps_left & self.last_two | wraps_right & self.first) & self.all
    }
}
