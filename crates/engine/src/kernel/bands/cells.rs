//! How the bands are stored.
//!
//! There are two buffers. In each, a band has a red and a blue *plane*, and a plane has three *phases*, with a 16-bit
//! lane for each column. So a column has 48 *slots*, and the band's rows are dealt out to them from the fifth on:
//!
//! ```text
//!   40 rows      bit 0   1   2   3  ...  13  14  15      a line
//!   phase 0    row   ·   ·   2   5       35  38   ·      ┌─────────┬──────────────────┬─────────┬───────┐
//!   phase 1          ·   0   3   6       36  39   ·      │ … W−1   │ 0  1  2  …  W−1  │ 0 … 7   │       │
//!   phase 2          ·   1   4   7       37   ·   ·      └─────────┴──────────────────┴─────────┴───────┘
//!                                                          copies         columns       copies   rubbish
//! ```
//!
//! The other slots are stored as 0, and a window fills them from the bands above and below as it loads. A cell's upper
//! and lower neighbours are then the same bit of the next phases, and only the outer phases need a shift.
//!
//! With 512-bit vectors a phase is one line. With 256 it has two *parts*, the even columns and the odd ones, so that
//! half of the cells find their neighbours in the same lane of the other part.

use std::array::from_fn;
use std::ops::Range;

use super::STEPS;
use crate::board::ones;
use crate::kernel::COLOURS;
use crate::{Board, Counts, Torus};

pub const PHASES: usize = 3;
const MOST_ROWS: usize = 16 * PHASES - 2 * STEPS;
/// The columns that are copied beyond each end of a line.
const COPIES: usize = 2 * STEPS;
/// The columns after a line's last. A window that starts on that one stays within them.
const MARGIN: usize = 32;

/// A phase of another band.
#[derive(Clone, Copy)]
pub struct Halo {
    /// The lanes from this band's plane to it.
    pub offset: isize,
    /// The bits by which it is out of line.
    pub shift: u32,
}

pub struct Band {
    pub rows: Range<usize>,
    /// For each phase, where its empty slots are filled from.
    pub above: [Halo; PHASES],
    pub below: [Halo; PHASES],
    /// Each phase's bits that hold rows. Like `edges`, they are repeated in each lane of a word.
    pub own: [u64; PHASES],
    /// The bits that hold, in any phase, the rows that the band above reads, and those that the one below does.
    pub edges: [u64; 2],
}

/// Some columns of a band.
pub type Piece = (usize, Range<usize>);

pub struct Cells<const PARTS: usize> {
    torus: Torus,
    /// A torus that is smaller than a window's reach is repeated until it is not, which changes no cell's neighbours.
    pub width: usize,
    height: usize,
    pub bands: Vec<Band>,
    /// The present buffer, and the other.
    pub buffers: [Vec<u16>; 2],
    /// The lanes in a line.
    pub line: usize,
}

/// The phase and the bit of a band's row.
fn slot(row: usize) -> (usize, u16) {
    ((row + STEPS) % PHASES, 1 << ((row + STEPS) / PHASES))
}

impl<const PARTS: usize> Cells<PARTS> {
    pub fn new(torus: Torus) -> Self {
        let repeated = |side: u32, least: usize| least.next_multiple_of(side as usize);
        let (width, height) = (repeated(torus.width(), COPIES), repeated(torus.height(), STEPS));
        let (count, line) = (height.div_ceil(MOST_ROWS), (COPIES + width + MARGIN).div_ceil(PARTS));
        let rows = |band: usize| band * height / count..(band + 1) * height / count;
        let band = |band: usize| {
            let (up, down, length) = ((band + count - 1) % count, (band + 1) % count, rows(band).len());
            let halo = |other: usize, phase: usize, slots: usize| Halo {
                offset: ((other as isize - band as isize) * 2 * PHASES as isize + phase as isize)
                    * (PARTS * line) as isize,
                shift: (slots / PHASES) as u32,
            };
            let bits = |rows: Range<usize>, phases: Range<usize>| {
                let slots = rows.map(slot).filter(|(phase, _)| phases.contains(phase));
                slots.fold(0, |bits, (_, bit)| bits | u64::from(bit)) * 0x0001_0001_0001_0001
            };
            Band {
                rows: rows(band),
                above: from_fn(|phase| halo(up, (phase + rows(up).len()) % PHASES, phase + rows(up).len())),
                below: from_fn(|phase| (phase + PHASES - length % PHASES) % PHASES)
                    .map(|phase| halo(down, phase, phase + length)),
                own: from_fn(|phase| bits(0..length, phase..phase + 1)),
                edges: [0..STEPS, length - STEPS..length].map(|rows| bits(rows, 0..PHASES)),
            }
        };
        // Zeroed memory that is never touched costs nothing, which keeps a vast board cheap.
        let buffers = from_fn(|_| vec![0; count * 2 * PHASES * PARTS * line]);
        Cells { torus, width, height, bands: (0..count).map(band).collect(), buffers, line }
    }

    /// The lanes in a plane.
    #[inline(always)]
    pub fn plane(&self) -> usize {
        PHASES * PARTS * self.line
    }

    /// From the start of a phase to the lane of a column, counted from the first copy.
    #[inline(always)]
    fn lane(&self, column: usize) -> usize {
        column % PARTS * self.line + column / PARTS
    }

    /// Where a buffer has a column of a band's phase.
    #[inline(always)]
    pub fn at(&self, band: usize, colour: usize, phase: usize, x: usize) -> usize {
        (2 * band + colour) * self.plane() + phase * PARTS * self.line + self.lane(COPIES + x)
    }

    #[inline(always)]
    pub fn swap(&mut self) {
        self.buffers.swap(0, 1);
    }

    /// Makes a cell of the torus live wherever it is repeated, and gives `mark` each band, column and bit.
    pub fn set(&mut self, colour: usize, [x, y]: [u16; 2], mut mark: impl FnMut(&Band, usize, usize, u16)) {
        for y in (usize::from(y)..self.height).step_by(self.torus.height() as usize) {
            let band = ((y + 1) * self.bands.len() - 1) / self.height;
            let (phase, bit) = slot(y - self.bands[band].rows.start);
            for x in (usize::from(x)..self.width).step_by(self.torus.width() as usize) {
                let at = self.at(band, colour, phase, x);
                self.buffers[0][at] |= bit;
                mark(&self.bands[band], band, x, bit);
            }
        }
    }

    /// Renews a band's copies of its first and last columns.
    #[inline(always)]
    pub fn wrap(&mut self, band: usize) {
        for part in 0..PARTS {
            let [before, first, last, after] =
                [0, COPIES, self.width, COPIES + self.width].map(|column| self.lane(column + part));
            for phase in 2 * PHASES * band..2 * PHASES * (band + 1) {
                let phase = &mut self.buffers[0][phase * PARTS * self.line..][..PARTS * self.line];
                phase.copy_within(first..first + COPIES / PARTS, after);
                phase.copy_within(last..last + COPIES / PARTS, before);
            }
        }
    }

    /// The lanes of a piece in one phase, part by part. It starts at an even column.
    #[inline(always)]
    fn lanes(&self, (band, columns): &Piece, colour: usize, phase: usize) -> [Range<usize>; PARTS] {
        from_fn(|part| {
            let start = self.at(*band, colour, phase, columns.start + part);
            start..start + (columns.len() - part).div_ceil(PARTS)
        })
    }

    /// Empties a piece in both buffers, and its copies.
    pub fn clear(&mut self, piece: &Piece) {
        for _ in 0..2 {
            for plane in 0..2 * PHASES {
                for lanes in self.lanes(piece, plane / PHASES, plane % PHASES) {
                    self.buffers[0][lanes].fill(0);
                }
            }
            self.wrap(piece.0);
            self.swap();
        }
    }

    /// The live cells, all of which are in these pieces.
    #[inline(always)]
    pub fn count(&self, pieces: impl Iterator<Item = Piece>) -> Counts {
        let mut counts = [0; 2];
        for piece in pieces {
            for plane in 0..2 * PHASES {
                for lanes in self.lanes(&piece, plane / PHASES, plane % PHASES) {
                    for lane in &self.buffers[0][lanes] {
                        counts[plane / PHASES] += lane.count_ones();
                    }
                }
            }
        }
        let repeats = (self.width as u32 / self.torus.width()) * (self.height as u32 / self.torus.height());
        Counts { red: counts[0] / repeats, blue: counts[1] / repeats }
    }

    pub fn board(&self, pieces: impl Iterator<Item = Piece>) -> Board {
        let mut board = Board::new(self.torus);
        for (band, columns) in pieces {
            for (colour, phase) in (0..2 * PHASES).map(|plane| (plane / PHASES, plane % PHASES)) {
                for x in columns.clone() {
                    for bit in ones(self.buffers[0][self.at(band, colour, phase, x)].into()) {
                        let y = self.bands[band].rows.start + bit as usize * PHASES + phase - STEPS;
                        board.set(x as u32, y as u32, Some(COLOURS[colour]));
                    }
                }
            }
        }
        board
    }
}
