//! How the games' cells are stored and stepped.
//!
//! A byte is one cell of 8 games, and each 128-bit block of a vector is up to 16 cells of one row, so each block
//! serves 8 games. A row is dealt out to a few vectors, its *phases*: cell x is byte x / phases of vector x % phases. A
//! cell's neighbours are then the same byte of other vectors, and only the first and last phase need a byte
//! rotation, which also wraps the torus. If the phases do not divide the width, the last byte of the last few
//! holds the row's first cells again.
//!
//! Live cells and their colours are stepped in separate passes, so that each has registers enough to take
//! 2 × 2 vectors at a time and share its sums both ways.

use crate::circuit::{Circuit, Sum};
use crate::kernel::{COLOURS, Opening, board_from};
use crate::vector::{Bits, Rotation};
use crate::{Board, Counts, Torus};

#[derive(Clone, Copy)]
pub struct Layout {
    torus: Torus,
    phases: usize,
    /// The bytes in use in each block.
    bytes: usize,
    /// The cells that a row holds twice.
    repeated: usize,
}

impl Layout {
    pub fn new(torus: Torus) -> Layout {
        let width = torus.width() as usize;
        let phases = width.div_ceil(16).max(2);
        let bytes = width.div_ceil(phases);
        Layout { torus, phases, bytes, repeated: phases * bytes - width }
    }

    fn height(self) -> usize {
        self.torus.height() as usize
    }

    /// The words in a buffer.
    pub fn words(self) -> usize {
        self.phases * self.height()
    }
}

/// One phase of one row: its live cells, then the blue ones among them.
type Word<V> = [V; 2];

/// How a strip finds the phase on one side of it: in place, by rotating its own other phase, or by
/// rotating one that is mended with the cell that wraps.
const INNER: u8 = 0;
const WRAPS: u8 = 1;
const OVERLAPS: u8 = 2;

/// What lies beyond the first phase, or the last.
#[derive(Clone, Copy)]
struct Edge<V> {
    /// From the strip to the phase at the other end, and to the one with the byte that wraps round.
    phases: [isize; 2],
    wrapping_byte: V,
    rotation: Rotation,
}

/// One or two phases of every row.
#[derive(Clone, Copy)]
struct Strip<V, const WIDTH: usize, const LEFT: u8, const RIGHT: u8> {
    /// Its first word in the buffer that is read, and in the one that is written.
    from: *const Word<V>,
    to: *mut Word<V>,
    layout: Layout,
    edges: [Edge<V>; 2],
}

impl<V: Bits, const WIDTH: usize, const LEFT: u8, const RIGHT: u8> Strip<V, WIDTH, LEFT, RIGHT> {
    /// The sums of a row's cells and their neighbours on either side.
    ///
    /// # Safety
    /// `row` must be the strip's first word in a row.
    #[inline(always)]
    unsafe fn sums<C: Circuit<V>, const BLUE: bool>(&self, row: *const Word<V>) -> [Sum<V>; WIDTH] {
        // SAFETY: the strip's neighbours are phases of the same row.
        let at = |phase: isize| unsafe { (*row.offset(phase))[usize::from(BLUE)] };
        let mut beside = [V::splat(0); 2];
        for (side, kind) in [LEFT, RIGHT].into_iter().enumerate() {
            let Edge { phases: [far, wrapping], wrapping_byte, ref rotation } = self.edges[side];
            beside[side] = match kind {
                INNER => at([-1, WIDTH as isize][side]),
                WRAPS => at([1, 0][side]).rotate(rotation),
                _ => wrapping_byte.select_bytes(at(wrapping), at(far)).rotate(rotation),
            };
        }
        let (first, last) = (at(0), at(WIDTH as isize - 1));
        let cells = if WIDTH == 1 {
            [[beside[0], first, beside[1]]; 2]
        } else {
            [[first, last, beside[0]], [first, last, beside[1]]]
        };
        let mut sums = [Sum(first, first); WIDTH];
        for phase in 0..WIDTH {
            let [a, b, c] = cells[phase];
            sums[phase] = if BLUE { C::blue_sum(a, b, c) } else { C::live_sum(a, b, c) };
        }
        sums
    }

    /// Steps the live cells, or their colours. With `COMPARE`, returns the bits that differ from two steps ago.
    ///
    /// # Safety
    /// The strip must lie in two distinct buffers of its layout, with the neighbours that its type says.
    #[inline(always)]
    unsafe fn pass<C: Circuit<V>, const BLUE: bool, const COMPARE: bool>(&self, circuit: &C) -> V {
        let mut changed = V::splat(0);
        // The compiler drops the sums that a pass does not read.
        macro_rules! sums {
            ($row:expr) => {{
                let row = $row;
                [self.sums::<C, false>(row), self.sums::<C, true>(row)]
            }};
        }
        macro_rules! write_row {
            ($from:expr, $to:expr, $a:expr, $b:expr, $c:expr) => {
                for phase in 0..WIDTH {
                    let ([live, blue], to) = (*$from.add(phase), &mut *$to.add(phase));
                    let block = |plane: usize| [$a[plane][phase], $b[plane][phase], $c[plane][phase]];
                    let next = if BLUE {
                        C::blue(block(0), block(1), live, blue, to[0])
                    } else {
                        circuit.live(block(0), live)
                    };
                    let old = std::mem::replace(&mut to[usize::from(BLUE)], next);
                    if COMPARE {
                        changed = changed | (old ^ next);
                    }
                }
            };
        }
        let (pitch, mut from, mut to) = (self.layout.phases, self.from, self.to);
        // SAFETY: the caller's promise, and no pointer is taken past the last row.
        unsafe {
            let last = from.add(self.layout.words() - pitch);
            let (mut above, mut first) = (sums!(last), sums!(from));
            while from < last {
                let (next, next_to) = (from.add(pitch), to.add(pitch));
                let second = sums!(next);
                write_row!(from, to, first, second, above);
                let below = sums!(if next == last { self.from } else { next.add(pitch) });
                write_row!(next, next_to, first, second, below);
                (above, first, from, to) = (second, below, next.wrapping_add(pitch), next_to.wrapping_add(pitch));
            }
            if from == last {
                let below = sums!(self.from);
                write_row!(from, to, first, below, above);
            }
        }
        changed
    }
}

pub struct Cells<V> {
    /// The buffer for even steps, then that for odd ones, row by row.
    words: Vec<Word<V>>,
    layout: Layout,
    /// For the first strip and for the last.
    edges: [Edge<V>; 2],
    /// Each column's phase and byte, looked up to spare a division for each cell that is set out.
    columns: Vec<(usize, usize)>,
}

/// The vector whose byte i of block b is `byte(b, i)`.
#[inline(always)]
fn from_bytes<V: Bits>(byte: impl Fn(usize, usize) -> u8) -> V {
    let mut vector = V::splat(0);
    for (index, block) in vector.blocks_mut().iter_mut().enumerate() {
        *block = std::array::from_fn(|at| byte(index, at));
    }
    vector
}

impl<V: Bits> Cells<V> {
    #[inline(always)]
    pub fn new(layout: Layout) -> Self {
        let Layout { phases, bytes, repeated, .. } = layout;
        let last_strip = (phases - 1) / 2 * 2;
        let edge = |strip: usize, phases: [usize; 2], byte: usize, by: usize| Edge {
            phases: phases.map(|phase| phase as isize - strip as isize),
            wrapping_byte: from_bytes(|_, at| if at == byte { 0xFF } else { 0 }),
            rotation: Rotation::new(bytes as u32, by as u32),
        };
        Cells {
            words: vec![[V::splat(0); 2]; 2 * layout.words()],
            layout,
            edges: [
                edge(0, [phases - 1, phases - 1 - repeated], bytes - 1, bytes - 1),
                edge(last_strip, [0, repeated], 0, 1),
            ],
            columns: (0..phases * bytes).map(|x| (x % phases, x / phases)).collect(),
        }
    }

    #[inline(always)]
    fn strip<C: Circuit<V>, const COMPARE: bool, const WIDTH: usize, const LEFT: u8, const RIGHT: u8>(
        &mut self,
        circuit: &C,
        buffer: usize,
        phase: usize,
    ) -> V {
        V::outlined(
            #[inline(always)]
            || {
                let (layout, edges, words) = (self.layout, self.edges, self.words.as_mut_ptr());
                // SAFETY: there are two buffers, and `step` gives each strip the neighbours that it has.
                unsafe {
                    let [from, to] = [buffer, 1 - buffer].map(|buffer| words.add(buffer * layout.words() + phase));
                    let strip = Strip::<V, WIDTH, LEFT, RIGHT> { from, to, layout, edges };
                    strip.pass::<C, false, COMPARE>(circuit) | strip.pass::<C, true, COMPARE>(circuit)
                }
            },
        )
    }

    /// Steps all games out of `buffer`. With `COMPARE`, returns those that differ from two steps ago.
    #[inline(always)]
    pub fn step<C: Circuit<V>, const COMPARE: bool>(&mut self, circuit: &C, buffer: usize) -> u32 {
        let (phases, buffer) = (self.layout.phases, buffer % 2);
        let mut changed = V::splat(0);
        for phase in (0..phases).step_by(2) {
            changed = changed
                | match (phase, phases - phase) {
                    (0, 2) if self.layout.repeated == 0 => {
                        self.strip::<C, COMPARE, 2, WRAPS, WRAPS>(circuit, buffer, phase)
                    }
                    (0, 2) => self.strip::<C, COMPARE, 2, OVERLAPS, OVERLAPS>(circuit, buffer, phase),
                    (0, _) => self.strip::<C, COMPARE, 2, OVERLAPS, INNER>(circuit, buffer, phase),
                    (_, 1) => self.strip::<C, COMPARE, 1, INNER, OVERLAPS>(circuit, buffer, phase),
                    (_, 2) => self.strip::<C, COMPARE, 2, INNER, OVERLAPS>(circuit, buffer, phase),
                    _ => self.strip::<C, COMPARE, 2, INNER, INNER>(circuit, buffer, phase),
                };
        }
        let games = |block: &[u8; 16]| u32::from(block.iter().fold(0, |games, byte| games | byte));
        changed.blocks().iter().rev().fold(0, |all, block| all << 8 | games(block))
    }

    fn buffer(&self, buffer: usize) -> &[Word<V>] {
        &self.words[buffer * self.layout.words()..][..self.layout.words()]
    }

    /// Sets out a game in a lane that is empty.
    #[inline(always)]
    pub fn open(&mut self, game: usize, opening: &Opening) {
        let (width, bit) = (self.layout.torus.width() as usize, 1 << (game % 8));
        for (cells, blue_bit) in opening.iter().zip([0, bit]) {
            for &[x, y] in cells {
                let mut x = usize::from(x);
                while let Some(&(phase, byte)) = self.columns.get(x) {
                    let [live, blue] = &mut self.words[usize::from(y) * self.layout.phases + phase];
                    live.blocks_mut()[game / 8][byte % 16] |= bit;
                    blue.blocks_mut()[game / 8][byte % 16] |= blue_bit;
                    x += width;
                }
            }
        }
    }

    /// Empties the lanes of these games.
    #[inline(always)]
    pub fn clear(&mut self, games: u32) {
        let bits = from_bytes::<V>(|block, _| games.to_le_bytes()[block]);
        for vector in self.words[..self.layout.words()].as_flattened_mut() {
            *vector = vector.and_not(bits);
        }
    }

    #[inline(always)]
    pub fn count(&self, game: usize, buffer: usize) -> Counts {
        let Layout { phases, repeated, .. } = self.layout;
        let low_bits = V::splat(0x0101);
        let once = [low_bits, low_bits.and_not(self.edges[0].wrapping_byte)];
        let (words, bit) = (self.buffer(buffer), game as u32 % 8);
        let mut totals = [V::splat(0); 2];
        for phase in 0..phases {
            // Each byte counts its own column, which is less than 256 high.
            let (mut bytes, once) = ([V::splat(0); 2], once[usize::from(phase + repeated >= phases)]);
            for word in words[phase..].iter().step_by(phases) {
                bytes = [bytes[0].add(word[0].shr(bit) & once), bytes[1].add(word[1].shr(bit) & once)];
            }
            for (total, bytes) in totals.iter_mut().zip(bytes) {
                *total = total.add(bytes.shr(8)).add(bytes & V::splat(0xFF));
            }
        }
        let sum = |total: V| {
            total.blocks()[game / 8].as_chunks().0.iter().map(|&lane| u32::from(u16::from_le_bytes(lane))).sum::<u32>()
        };
        Counts { red: sum(totals[0]) - sum(totals[1]), blue: sum(totals[1]) }
    }

    pub fn board(&self, game: usize, buffer: usize) -> Board {
        board_from(self.layout.torus, |x, y| {
            let (phase, byte) = self.columns[x];
            let bit = |vector: V| vector.blocks()[game / 8][byte] >> (game % 8) & 1;
            let [live, blue] = self.buffer(buffer)[y * self.layout.phases + phase].map(bit);
            (live == 1).then(|| COLOURS[usize::from(blue)])
        })
    }
}
