//! How one game's cells are stored, and how a window of them is stepped.
//!
//! Red and blue are separate planes. A plane is `P` lines, its *phases*, with a 16-bit lane for each
//! column: *slot* i of a column is bit i / P of phase i % P. So a cell's upper and lower neighbours are
//! the same bit of the next phases, and its left and right ones are reached by loading one lane off.
//!
//! Slot i holds row (i − 1) mod H. The column simply goes round the torus until its 16P slots are full, so
//! only the first and the last slot come out wrong, and they are copied from their twins H slots away.
//! Likewise each line has copies of the two columns at its other end on either side.

use std::marker::PhantomData;

use super::columns::Columns;
use crate::circuit::{Circuit, Sum};
use crate::kernel::{COLOURS, Opening, board_from};
use crate::vector::{LANES, Vector};
use crate::{Board, Counts, Torus};

/// Lanes before column 0, two of which hold copies.
const MARGIN: usize = LANES;

#[derive(Clone, Copy)]
struct Slot {
    phase: usize,
    bit: u32,
}

/// What a window holds after a step, as sets of its 8 pairs of columns.
#[derive(Clone, Copy)]
pub struct Report {
    /// The columns that differ from two steps ago.
    pub changed: u8,
    /// The columns with red cells, and those with blue cells. Only for windows of two colours.
    pub occupied: [u8; 2],
}

/// The cells of several games on one torus. A position in them is a count of lanes.
pub struct Cells<const P: usize, M> {
    lanes: Vec<u16>,
    torus: Torus,
    /// The twins of the first slot and of the last.
    twins: [Slot; 2],
    /// For each row, its bits in each phase.
    rows: Vec<[u16; P]>,
    /// For each phase, the bits of slots 1 to H, which hold each row once.
    once: [u16; P],
    columns: PhantomData<M>,
}

impl<const P: usize, M: Columns> Cells<P, M> {
    /// A window may start at the last column, so a line has room for one more.
    const LINE: usize = MARGIN + 2 * M::PAIRS as usize + LANES;
    /// From red to blue.
    pub const PLANE: usize = P * Self::LINE;
    /// From even steps to odd ones.
    const BUFFER: usize = 2 * Self::PLANE;
    const GAME: usize = 2 * Self::BUFFER;

    pub fn new(torus: Torus, games: usize) -> Self {
        let height = torus.height() as usize;
        assert!(height + 2 <= 16 * P && (2..=2 * M::PAIRS).contains(&torus.width()));
        let (mut rows, mut once) = (vec![[0; P]; height], [0; P]);
        for slot in 0..16 * P {
            rows[(slot + height - 1) % height][slot % P] |= 1 << (slot / P);
            once[slot % P] |= u16::from((1..=height).contains(&slot)) << (slot / P);
        }
        let twins = [height, 16 * P - 1 - height].map(|slot| Slot { phase: slot % P, bit: (slot / P) as u32 });
        Cells { lanes: vec![0; games * Self::GAME], torus, twins, rows, once, columns: PhantomData }
    }

    /// The position of a game's red column 0 at even steps.
    pub fn origin(game: usize) -> usize {
        game * Self::GAME + MARGIN
    }

    /// Replaces a game's cells, and returns the columns of each colour.
    #[inline(always)]
    pub fn open(&mut self, origin: usize, opening: &Opening) -> [M; 2] {
        self.lanes[origin - MARGIN..][..Self::GAME].fill(0);
        let mut occupied = [M::NONE; 2];
        for (colour, cells) in opening.iter().enumerate() {
            let plane = origin + colour * Self::PLANE;
            for &[x, y] in cells {
                for (phase, bits) in self.rows[usize::from(y)].iter().enumerate() {
                    self.lanes[plane + phase * Self::LINE + usize::from(x)] |= bits;
                }
                occupied[colour] = occupied[colour] | M::from(1) << (u32::from(x) / 2);
            }
            self.wrap(plane, 0);
        }
        occupied
    }

    /// Renews a plane's copies of its first and last columns.
    #[inline(always)]
    pub fn wrap(&mut self, plane: usize, buffer: usize) {
        let width = (self.torus.width() as usize).min(2 * M::PAIRS as usize);
        let plane = &mut self.lanes[plane + buffer * Self::BUFFER - MARGIN..][..Self::PLANE];
        for line in plane.chunks_exact_mut(Self::LINE) {
            line.copy_within(MARGIN + width - 2..MARGIN + width, MARGIN - 2);
            line.copy_within(MARGIN..MARGIN + 2, MARGIN + width);
        }
    }

    /// A column's phases with the first and last slots put right.
    #[inline(always)]
    fn mend<V: Vector>(&self, mut phases: [V; P]) -> [V; P] {
        let [first, last] = self.twins;
        let (first, last) = (phases[first.phase % P].shr(first.bit), phases[last.phase % P].shl(15 - last.bit));
        phases[0] = V::splat(1).select(first, phases[0]);
        phases[P - 1] = V::splat(1 << 15).select(last, phases[P - 1]);
        phases
    }

    /// Steps the 16 columns at `at` from buffer `FROM` into the other. With `TWO_COLOURS`, `at` is in the red
    /// plane; without, its plane is stepped as if it were alone.
    ///
    /// # Safety
    /// `at` must be an `origin`, plus a column of the torus, plus `PLANE` for blue.
    #[inline(always)]
    pub unsafe fn step<V: Vector, C: Circuit<V>, const TWO_COLOURS: bool, const FROM: usize>(
        &mut self,
        circuit: &C,
        at: usize,
    ) -> Report {
        // SAFETY, here and below: a line has a lane before the window and one after it.
        let (from, to) = unsafe {
            let at = self.lanes.as_mut_ptr().add(at);
            (at.add(FROM * Self::BUFFER), at.add((1 - FROM) * Self::BUFFER))
        };
        let zero = V::splat(0);
        let (mut live, mut blue) = ([zero; P], [zero; P]);
        let (mut live_sums, mut blue_sums) = ([Sum(zero, zero); P], [Sum(zero, zero); P]);
        for phase in 0..P {
            let [mut left, mut centre, mut right] = unsafe { V::load_beside(from.add(phase * Self::LINE)) };
            if TWO_COLOURS {
                let blues = unsafe { V::load_beside(from.add(Self::PLANE + phase * Self::LINE)) };
                (blue[phase], blue_sums[phase]) = (blues[1], C::blue_sum(blues[0], blues[1], blues[2]));
                (left, centre, right) = (left | blues[0], centre | blues[1], right | blues[2]);
            }
            (live[phase], live_sums[phase]) = (centre, C::live_sum(left, centre, right));
        }

        let mut planes = [[zero; P]; 2];
        for phase in 0..P {
            let live_block = block(&live_sums, phase);
            let next = circuit.live(live_block, live[phase]);
            planes[0][phase] = next;
            if TWO_COLOURS {
                planes[1][phase] = C::blue(live_block, block(&blue_sums, phase), live[phase], blue[phase], next);
                planes[0][phase] = next ^ planes[1][phase];
            }
        }

        let (mut changed, mut occupied) = (zero, [0; 2]);
        for colour in 0..1 + usize::from(TWO_COLOURS) {
            let mut any = zero;
            for (phase, next) in self.mend(planes[colour]).into_iter().enumerate() {
                unsafe {
                    let to = to.add(colour * Self::PLANE + phase * Self::LINE);
                    changed = changed | (next ^ V::load(to));
                    next.store(to);
                }
                any = any | next;
            }
            occupied[colour] = any.nonzero_pairs();
        }
        Report { changed: changed.nonzero_pairs(), occupied }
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
            let has = |colour| self.line(origin, buffer, colour, (y + 1) % P)[x] >> ((y + 1) / P) & 1 == 1;
            (0..2).find(|&colour| has(colour)).map(|colour| COLOURS[colour])
        })
    }
}

/// The sums of a phase and those on either side, so ordered that phases 2i and 2i + 1 share their pair.
#[inline(always)]
fn block<V: Vector, const P: usize>(sums: &[Sum<V>; P], phase: usize) -> [Sum<V>; 3] {
    let above = if phase > 0 { sums[phase - 1] } else { Sum(sums[P - 1].0.shl(1), sums[P - 1].1.shl(1)) };
    let below = if phase + 1 < P { sums[phase + 1] } else { Sum(sums[0].0.shr(1), sums[0].1.shr(1)) };
    if phase.is_multiple_of(2) { [sums[phase], below, above] } else { [above, sums[phase], below] }
}
