//! How the games' cells are stored.
//!
//! Red and blue are separate planes. A plane is `P` lines, its *phases*, with a 16-bit lane for each
//! column: *slot* i of a column is bit i / P of phase i % P. So a cell's upper and lower neighbours are
//! the same bit of the next phases, and its left and right ones are reached by loading one lane off.
//!
//! Slot i holds row (i − 1) mod H. The column simply goes round the torus until its 16P slots are full, so
//! only the first and the last slot come out wrong, and they are copied from their twins H slots away. If H is 16P,
//! those two are neighbours instead.
//!
//! Likewise each line has copies of the two columns at its other end on either side.

use super::columns::widest;
use super::step::Stepper;
use crate::kernel::{COLOURS, Opening, board_from};
use crate::{Board, Counts, Torus};

/// Lanes on either side of a line, two of which hold copies.
const MARGIN: usize = 8;

#[derive(Clone, Copy)]
pub struct Slot {
    pub phase: usize,
    pub bit: u32,
}

/// The cells of several games on one torus. A position in them is a count of lanes.
pub struct Cells<const P: usize, const WORDS: usize> {
    lanes: Vec<u16>,
    torus: Torus,
    /// The first slot's twin. The last slot's is as far from the other end.
    twin: Slot,
    /// For each row, its bits in each phase.
    rows: Vec<[u16; P]>,
    /// For each phase, the bits of the first H slots, which hold each row once.
    once: [u16; P],
}

impl<const P: usize, const WORDS: usize> Cells<P, WORDS> {
    /// Not a power of two, which would crowd the lines into a few sets of the cache.
    pub const LINE: usize = MARGIN + 128 * WORDS + MARGIN;
    /// From red to blue.
    pub const PLANE: usize = P * Self::LINE;
    /// From even steps to odd ones.
    pub const BUFFER: usize = 2 * Self::PLANE;
    const GAME: usize = 2 * Self::BUFFER;

    pub fn new(torus: Torus, games: usize) -> Self {
        let height = torus.height() as usize;
        assert!((height + 2 <= 16 * P || height == 16 * P) && (16..=widest(WORDS)).contains(&torus.width()));
        let (mut rows, mut once) = (vec![[0; P]; height], [0; P]);
        for slot in 0..16 * P {
            rows[(slot + height - 1) % height][slot % P] |= 1 << (slot / P);
            once[slot % P] |= u16::from(slot < height) << (slot / P);
        }
        let twin = Slot { phase: height % P, bit: (height / P) as u32 };
        Cells { lanes: vec![0; games * Self::GAME], torus, twin, rows, once }
    }

    /// The position of a game's red column 0 at even steps.
    pub fn origin(game: usize) -> usize {
        game * Self::GAME + MARGIN
    }

    /// Replaces a game's cells, and returns the pairs of columns of each colour.
    #[inline(always)]
    pub fn open(&mut self, origin: usize, opening: &Opening) -> [u128; 2] {
        self.lanes[origin - MARGIN..][..Self::GAME].fill(0);
        let mut occupied = [0; 2];
        for (colour, cells) in opening.iter().enumerate() {
            let plane = origin + colour * Self::PLANE;
            for &[x, y] in cells {
                for (phase, bits) in self.rows[usize::from(y)].iter().enumerate() {
                    self.lanes[plane + phase * Self::LINE + usize::from(x)] |= bits;
                }
                occupied[colour] |= 1 << (x / 2);
            }
            self.wrap(plane, 0);
        }
        occupied
    }

    /// Renews a plane's copies of its first and last columns.
    #[inline(always)]
    pub fn wrap(&mut self, plane: usize, buffer: usize) {
        let width = (self.torus.width() as usize).min(widest(WORDS) as usize);
        let plane = &mut self.lanes[plane + buffer * Self::BUFFER - MARGIN..][..Self::PLANE];
        for line in plane.chunks_exact_mut(Self::LINE) {
            line.copy_within(MARGIN + width - 2..MARGIN + width, MARGIN - 2);
            line.copy_within(MARGIN..MARGIN + 2, MARGIN + width);
        }
    }

    /// Readies the stepping of windows.
    #[inline(always)]
    pub fn stepper(&mut self) -> Stepper<'_, P, WORDS> {
        Stepper::new(&mut self.lanes, self.twin)
    }

    fn line(&self, origin: usize, buffer: usize, colour: usize, phase: usize) -> &[u16] {
        let start = origin + buffer * Self::BUFFER + colour * Self::PLANE + phase * Self::LINE;
        &self.lanes[start..][..self.torus.width() as usize]
    }

    #[inline(always)]
    pub fn count(&self, origin: usize, buffer: usize) -> Counts {
        let mut counts = [0; 2];
        for (colour, count) in counts.iter_mut().enumerate() {
            for (phase, &once) in self.once.iter().enumerate() {
                let (fours, rest) = self.line(origin, buffer, colour, phase).as_chunks::<4>();
                for four in fours {
                    let word = four.iter().rev().fold(0, |word, &lane| word << 16 | u64::from(lane));
                    *count += (word & (u64::from(once) * 0x0001_0001_0001_0001)).count_ones();
                }
                for lane in rest {
                    *count += (lane & once).count_ones();
                }
            }
        }
        Counts { red: counts[0], blue: counts[1] }
    }

    pub fn board(&self, origin: usize, buffer: usize) -> Board {
        board_from(self.torus, |x, y| {
            let slot = (y + 1) % self.rows.len();
            let has = |colour| self.line(origin, buffer, colour, slot % P)[x] >> (slot / P) & 1 == 1;
            (0..2).find(|&colour| has(colour)).map(|colour| COLOURS[colour])
        })
    }
}
