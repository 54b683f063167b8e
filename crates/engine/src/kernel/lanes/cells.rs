//! The cells of all the games: setting them out, stepping and counting.

use super::layout::Layout;
use super::pair;
use super::step::{Borders, Word, step};
use crate::circuit::Circuit;
use crate::kernel::{COLOURS, Opening, board_from};
use crate::vector::{Aligned, Bits, assert_bounds};
use crate::{Board, Counts};

pub struct Cells<V> {
    /// Two buffers, column by column. The spare one is used only to compare a board with that of two steps ago.
    words: Aligned<V, 2>,
    /// The first word of the buffer in use.
    start: usize,
    layout: Layout,
    borders: Borders<V>,
    /// The short patches, across and down.
    short: [V; 2],
    /// What each column and each row adds to a cell's address in bytes.
    offsets: [Vec<usize>; 2],
}

impl<V: Bits> Cells<V> {
    #[inline(always)]
    pub fn new(layout: Layout) -> Self {
        let Layout { torus, across, down, groups } = layout;
        let word = size_of::<Word<V>>();
        let columns = (0..torus.width() as usize).map(|x| across.locate(x));
        let rows = (0..torus.height() as usize).map(|y| down.locate(y));
        Cells {
            words: Aligned::zeroed(2 * layout.words()),
            start: 0,
            layout,
            borders: Borders::new(layout),
            short: [V::mask(|_, byte| byte < across.short), V::mask(|block, _| block / groups < down.short)],
            offsets: [
                columns.map(|(patch, x)| x * down.length * word + patch).collect(),
                rows.map(|(patch, y)| y * word + patch * groups * 16).collect(),
            ],
        }
    }

    #[inline(always)]
    fn column(&self, start: usize, x: usize) -> &[Word<V>] {
        &self.words[start + x * self.layout.down.length..][..self.layout.down.length]
    }

    /// The byte that says whether a game's cell is live. The one for blue is a vector on.
    #[inline(always)]
    fn address(&self, game: usize, x: usize, y: usize) -> usize {
        self.start * size_of::<Word<V>>() + game / 8 * 16 + self.offsets[0][x] + self.offsets[1][y]
    }

    /// Sets out a game in a lane that is empty. Call `mend` before the next step.
    #[inline(always)]
    pub fn open(&mut self, game: usize, opening: &Opening) {
        let (start, bit) = (self.start * size_of::<Word<V>>() + game / 8 * 16, 1 << (game % 8));
        let ([columns, rows], bytes) = (&self.offsets, &mut self.words.bytes_mut()[start..]);
        for &[x, y] in &opening.cells[0] {
            bytes[columns[usize::from(x)] + rows[usize::from(y)]] |= bit;
        }
        for &[x, y] in &opening.cells[1] {
            let at = columns[usize::from(x)] + rows[usize::from(y)];
            bytes[at] |= bit;
            bytes[at + size_of::<V>()] |= bit;
        }
    }

    /// Fills in the lines that short patches repeat.
    #[inline(always)]
    pub fn mend(&mut self) {
        let (Layout { across, down, .. }, borders) = (self.layout, &self.borders);
        let (words, pitch) = (&mut self.words[self.start..], down.length);
        for plane in [0, 1] {
            for y in 0..if across.short > 0 { down.length } else { 0 } {
                let (first, last) = (words[y][plane], &mut words[(across.length - 1) * pitch + y][plane]);
                *last = *last | borders.right(first, first, false) & self.short[0];
            }
            for x in 0..if down.short > 0 { across.length } else { 0 } {
                let (first, last) = (words[x * pitch][plane], &mut words[x * pitch + pitch - 1][plane]);
                *last = *last | borders.below(first, first) & self.short[1];
            }
        }
    }

    /// Steps in place, but for one step into the spare buffer. Returns the bits that differ from two steps ago.
    #[inline(always)]
    fn advance_drifting<C: Circuit<V>>(&mut self, circuit: &C, steps: u32) -> V {
        let (layout, earlier) = (self.layout, self.start);
        for left in (0..steps).rev() {
            let (words, from) = (self.words.as_mut_ptr(), self.start);
            if left == 1 {
                self.start = layout.words() - from;
            }
            // SAFETY: each is the start of a buffer.
            unsafe { step(circuit, &layout, &self.borders, words.add(from), words.add(self.start)) };
        }
        let mut changed = [V::splat(0); 2];
        for x in 0..layout.across.length {
            // The boards have drifted by two cells, so the last two rows were the next patches' first.
            let (now, then) = (self.column(self.start, x), self.column(earlier, x + 2));
            for (now, then) in now.iter().zip(&then[2..]) {
                changed = [changed[0] | (now[0] ^ then[0]), changed[1] | (now[1] ^ then[1])];
            }
            for (y, now) in now[now.len() - 2..][..2].iter().enumerate() {
                for plane in 0..2 {
                    changed[plane] =
                        changed[plane] | (now[plane] ^ self.borders.below(then[y][plane], then[y + 1][plane]));
                }
            }
        }
        changed[0] | changed[1]
    }

    #[inline(always)]
    fn advance_pair<C: Circuit<V>, const COMPARE: bool>(&mut self, circuit: &C, steps: u32) -> V {
        V::outlined(
            #[inline(always)]
            || {
                let (words, rows, mut changed) = (self.words.as_mut_ptr(), self.layout.down.length, V::splat(0));
                let rotations = self.borders.sideways;
                for _ in 0..steps {
                    let from = self.start;
                    self.start = self.layout.words() - from;
                    // SAFETY: each is the start of a buffer.
                    changed = unsafe {
                        let (from, to) = (words.add(from), words.add(self.start));
                        pair::pass::<V, C, false, COMPARE>(circuit, &rotations, rows, from, to)
                            | pair::pass::<V, C, true, COMPARE>(circuit, &rotations, rows, from, to)
                    };
                }
                changed
            },
        )
    }

    /// Steps all games. Returns those that differ from two steps ago, or all if there were not two steps.
    #[inline(always)]
    pub fn advance<C: Circuit<V>>(&mut self, circuit: &C, steps: u32) -> u32 {
        let (layout, mut games) = (self.layout, if steps < 2 { !0 } else { 0 });
        assert_bounds!(self.words.len() == 2 * layout.words() && [0, layout.words()].contains(&self.start));
        assert_bounds!(layout.across.length >= 2 && layout.down.length >= 4);
        let changed = if pair::fits(layout) {
            self.advance_pair::<C, false>(circuit, steps.saturating_sub(1));
            self.advance_pair::<C, true>(circuit, steps.min(1))
        } else {
            self.advance_drifting(circuit, steps)
        };
        for (index, block) in changed.blocks().iter().enumerate() {
            games |= u32::from(block.iter().fold(0, |games, byte| games | byte)) << (8 * (index & (layout.groups - 1)));
        }
        games
    }

    /// Empties the lanes of these games.
    #[inline(always)]
    pub fn clear(&mut self, games: u32) {
        let mut bits = V::splat(0);
        for (index, block) in bits.blocks_mut().iter_mut().enumerate() {
            *block = [games.to_le_bytes()[index & (self.layout.groups - 1)]; 16];
        }
        let used = self.layout.across.length * self.layout.down.length;
        for vector in self.words[self.start..][..used].as_flattened_mut() {
            *vector = vector.and_not(bits);
        }
    }

    #[inline(always)]
    pub fn count(&self, game: usize) -> Counts {
        let (Layout { across, groups, .. }, bit) = (self.layout, game as u32 % 8);
        // Each lane adds up its live cells, and each byte first its own column, which is less than 256 high.
        let mut totals = [V::splat(0); 2];
        for x in 0..across.length {
            let once = if x + 1 < across.length { V::splat(0x0101) } else { V::splat(0x0101).and_not(self.short[0]) };
            let (last, others) = self.column(self.start, x).split_last().expect("there are rows");
            let last_once = once.and_not(self.short[1]);
            let mut bytes = [last[0].shr(bit) & last_once, last[1].shr(bit) & last_once];
            for word in others {
                bytes = [bytes[0].add(word[0].shr(bit) & once), bytes[1].add(word[1].shr(bit) & once)];
            }
            for (total, bytes) in totals.iter_mut().zip(bytes) {
                *total = total.add(bytes.shr(8)).add(bytes & V::splat(0xFF));
            }
        }
        let (mut counts, mut block) = ([0; 2], game / 8);
        while block < V::BLOCKS {
            for (count, total) in counts.iter_mut().zip(&totals) {
                let lanes = total.blocks()[block].as_chunks().0;
                *count += lanes.iter().map(|&lane| u32::from(u16::from_le_bytes(lane))).sum::<u32>();
            }
            block += groups;
        }
        Counts { red: counts[0] - counts[1], blue: counts[1] }
    }

    /// The cells of a game that has been stepped so many times.
    pub fn board(&self, game: usize, steps: u32) -> Board {
        let (torus, steps) = (self.layout.torus, if pair::fits(self.layout) { 0 } else { steps });
        let drifted = |at: usize, side: u32| (at + (side - steps % side) as usize) % side as usize;
        board_from(torus, |x, y| {
            let at = self.address(game, drifted(x, torus.width()), drifted(y, torus.height()));
            let [live, blue] = [0, size_of::<V>()].map(|plane| self.words.bytes()[at + plane] >> (game % 8) & 1);
            (live == 1).then(|| COLOURS[usize::from(blue)])
        })
    }
}
