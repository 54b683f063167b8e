//! The cells of a torus, as callers see them.

use crate::Torus;

/// The colour of a live cell. A board of one colour is all red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// The first player, state 1 (`A`) in Golly.
    Red,
    /// The second player, state 2 (`B`) in Golly.
    Blue,
}

/// How many live cells each colour has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Red cells.
    pub red: u32,
    /// Blue cells.
    pub blue: u32,
}

/// The cells of a torus. x runs right and y down, from (0, 0).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    torus: Torus,
    // Bit y · width + x.
    live: Vec<u64>,
    blue: Vec<u64>,
}

impl Board {
    /// An empty board.
    pub fn new(torus: Torus) -> Board {
        let words = torus.area().div_ceil(64) as usize;
        Board { torus, live: vec![0; words], blue: vec![0; words] }
    }

    /// The board's size.
    pub fn torus(&self) -> Torus {
        self.torus
    }

    #[inline]
    fn locate(&self, x: u32, y: u32) -> (usize, u64) {
        let (width, height) = (self.torus.width(), self.torus.height());
        let index = (y % height * width + x % width) as usize;
        (index / 64, 1 << (index % 64))
    }

    /// The colour of a cell, if it is live. Coordinates wrap round.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Option<Colour> {
        let (word, bit) = self.locate(x, y);
        (self.live[word] & bit != 0).then(|| self.colour(word, bit))
    }

    #[inline]
    fn colour(&self, word: usize, bit: u64) -> Colour {
        if self.blue[word] & bit == 0 { Colour::Red } else { Colour::Blue }
    }

    /// Colours a cell, or kills it. Coordinates wrap round.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, cell: Option<Colour>) {
        let (word, bit) = self.locate(x, y);
        let put = |word: &mut u64, on: bool| *word = if on { *word | bit } else { *word & !bit };
        put(&mut self.live[word], cell.is_some());
        put(&mut self.blue[word], cell == Some(Colour::Blue));
    }

    /// The live cells as (x, y, colour), row by row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32, Colour)> + '_ {
        let width = self.torus.width();
        self.live.iter().enumerate().flat_map(move |(word, &bits)| {
            ones(bits).map(move |bit| {
                let index = word as u32 * 64 + bit;
                (index % width, index / width, self.colour(word, 1 << bit))
            })
        })
    }

    /// The live cells of each colour.
    pub fn counts(&self) -> Counts {
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones()).sum::<u32>();
        let blue = count(&self.blue);
        Counts { red: count(&self.live) - blue, blue }
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
