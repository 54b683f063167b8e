//! How the games' cells are stored.
//!
//! A game has two buffers, and a buffer has a red and a blue *plane*. A plane is P lines, its *phases*, with a 16-bit
//! lane for each column. A column's rows are dealt out to its P lanes, round the torus until all 16 P *slots* are full:
//!
//! ```text
//!   P = 4, H = 54     bit 0   1   2  ...  12  13  14  15      a line
//!   phase 0       row     0   4   8       48  52   2   6      ┌────────┬───────────────────┬────────────┐
//!   phase 1               1   5   9       49  53   3   7      │ … W−1  │ 0  1  2  …   W−1  │ 0  1  2 …  │
//!   phase 2               2   6  10       50   0   4   8      └────────┴───────────────────┴────────────┘
//!   phase 3               3   7  11       51   1   5   9        copies        columns          copies
//! ```
//!
//! So a cell's upper and lower neighbours are the same bit of the next phases, and only the outer phases need a shift.
//! Its left and right ones are the next lanes. A window near an end of the line stores its results twice, which
//! keeps the copies up to date.

use std::ops::Range;

use super::columns::WORD_COLUMNS;
use crate::kernel::{COLOURS, Opening, board_from};
use crate::{Board, Counts, Torus};

/// The sizes of a game's parts, in lanes.
#[derive(Clone, Copy)]
pub struct Lines {
    pub phases: usize,
    /// The words in a set of columns.
    pub words: usize,
    /// The lanes in a vector. A line has so many before its columns, and twice as many after.
    margin: usize,
    pub line: usize,
    pub plane: usize,
    pub buffer: usize,
}

impl Lines {
    pub const fn new<V>(phases: usize) -> Lines {
        let margin = size_of::<V>() / 2;
        let line = Lines::widest(phases).next_multiple_of(16) + 3 * margin;
        let words = Lines::widest(phases).div_ceil(WORD_COLUMNS);
        Lines { phases, words, margin, line, plane: phases * line, buffer: 2 * phases * line }
    }

    /// The widest torus for so many phases. It allows for boards twice as wide as high.
    pub const fn widest(phases: usize) -> usize {
        match phases {
            ..=4 => WORD_COLUMNS,
            5 | 6 => 192,
            _ => 2 * WORD_COLUMNS,
        }
    }

    /// The position of a game's red column 0 in its first buffer.
    pub const fn origin(self, game: usize) -> usize {
        2 * game * self.buffer + self.margin
    }
}

/// The cells of several games on one torus. A position in them is a count of lanes.
pub struct Cells {
    pub lanes: Vec<u16>,
    pub torus: Torus,
    lines: Lines,
    /// For each row, its bits in each phase.
    rows: Vec<[u16; 8]>,
}

impl Cells {
    pub fn new(torus: Torus, lines: Lines, games: usize) -> Self {
        let (height, phases) = (torus.height() as usize, lines.phases);
        assert!(height <= 16 * phases && torus.width() as usize <= Lines::widest(phases));
        let mut rows = vec![[0; 8]; height];
        for slot in 0..16 * phases {
            rows[slot % height][slot % phases] |= 1 << (slot / phases);
        }
        Cells { lanes: vec![0; 2 * games * lines.buffer], torus, lines, rows }
    }

    /// Whether a position starts so many planes of a game's first buffer, and these lanes around it are in its line.
    pub fn holds(&self, at: usize, lanes: Range<isize>, planes: usize) -> bool {
        let (Lines { line, plane, buffer, .. }, column) = (self.lines, (at % self.lines.line) as isize);
        let start = at % (2 * buffer) - at % line;
        let is_in_planes = at < self.lanes.len() && start.is_multiple_of(plane) && start + planes * plane <= buffer;
        is_in_planes && column + lanes.start >= 0 && column + lanes.end <= line as isize
    }

    /// Replaces a game's cells, leaving the other buffer empty. Returns the pairs of columns of each colour.
    #[inline(always)]
    pub fn open(&mut self, game: usize, buffer: usize, opening: &Opening) -> [u128; 2] {
        let (Lines { margin, line, plane, .. }, width) = (self.lines, self.torus.width() as usize);
        let lanes = &mut self.lanes[2 * game * self.lines.buffer..][..2 * self.lines.buffer];
        lanes.fill(0);
        let mut occupied = [0; 2];
        for (colour, cells) in opening.cells.iter().enumerate() {
            let plane = &mut lanes[(2 * buffer + colour) * plane..][..plane];
            for (phase, line) in plane.chunks_exact_mut(line).enumerate() {
                for &[x, y] in cells {
                    line[margin + usize::from(x)] |= self.rows[usize::from(y)][phase];
                }
                line.copy_within(width..width + margin, 0);
                line.copy_within(margin..2 * margin, margin + width);
            }
            occupied[colour] = cells.iter().fold(0, |pairs, &[x, _]| pairs | 1 << (x / 2));
        }
        occupied
    }

    #[inline(always)]
    fn line(&self, game: usize, buffer: usize, colour: usize, phase: usize) -> &[u16] {
        let start = self.lines.origin(game) + (2 * buffer + colour) * self.lines.plane + phase * self.lines.line;
        &self.lanes[start..][..self.torus.width() as usize]
    }

    #[inline(always)]
    pub fn count(&self, game: usize, buffer: usize) -> Counts {
        let mut counts = [0; 2];
        for phase in 0..self.lines.phases {
            // The first H slots hold each row once.
            let once = 0x0001_0001 * ((1u32 << (self.rows.len() - phase).div_ceil(self.lines.phases)) - 1);
            for (colour, count) in counts.iter_mut().enumerate() {
                for &[left, right] in self.line(game, buffer, colour, phase).as_chunks().0 {
                    *count += ((u32::from(right) << 16 | u32::from(left)) & once).count_ones();
                }
            }
        }
        Counts { red: counts[0], blue: counts[1] }
    }

    pub fn board(&self, game: usize, buffer: usize) -> Board {
        let phases = self.lines.phases;
        board_from(self.torus, |x, y| {
            let has = |colour| self.line(game, buffer, colour, y % phases)[x] >> (y / phases) & 1 == 1;
            (0..2).find(|&colour| has(colour)).map(|colour| COLOURS[colour])
        })
    }
}
