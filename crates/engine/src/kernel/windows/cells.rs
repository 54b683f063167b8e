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
use std::sync::atomic::{Ordering, compiler_fence};

use super::columns::Columns;
use crate::circuit::{Circuit, Life, Sum};
use crate::kernel::{COLOURS, Opening, board_from};
use crate::vector::Vector;
use crate::{Board, Counts, Torus};

/// Lanes on either side of a line, two of which hold copies.
const MARGIN: usize = 8;

/// As the first slot's twin phase, this has the phase looked up at run time, which costs a fifth of a step.
pub const ANY_TWIN: usize = usize::MAX;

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
    /// The first slot's twin. The last slot's is as far from the other end.
    twin: Slot,
    /// For each row, its bits in each phase.
    rows: Vec<[u16; P]>,
    /// For each phase, the bits of slots 1 to H, which hold each row once.
    once: [u16; P],
    columns: PhantomData<M>,
}

impl<const P: usize, M: Columns> Cells<P, M> {
    const LINE: usize = MARGIN + 2 * M::PAIRS as usize + MARGIN;
    /// From red to blue.
    pub const PLANE: usize = P * Self::LINE;
    /// From even steps to odd ones.
    const BUFFER: usize = 2 * Self::PLANE;
    const GAME: usize = 2 * Self::BUFFER;

    pub fn new(torus: Torus, games: usize) -> Self {
        let height = torus.height() as usize;
        assert!(height + 2 <= 16 * P && (16..=2 * M::PAIRS).contains(&torus.width()));
        let (mut rows, mut once) = (vec![[0; P]; height], [0; P]);
        for slot in 0..16 * P {
            rows[(slot + height - 1) % height][slot % P] |= 1 << (slot / P);
            once[slot % P] |= u16::from((1..=height).contains(&slot)) << (slot / P);
        }
        let twin = Slot { phase: height % P, bit: (height / P) as u32 };
        Cells { lanes: vec![0; games * Self::GAME], torus, twin, rows, once, columns: PhantomData }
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

    /// Readies the stepping of windows.
    #[inline(always)]
    pub fn stepper(&mut self) -> Stepper<'_, P, M> {
        Stepper { lanes: self.lanes.as_mut_ptr(), twin: self.twin, cells: PhantomData }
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

/// All that a step needs, small enough to stay in registers.
pub struct Stepper<'a, const P: usize, M> {
    lanes: *mut u16,
    twin: Slot,
    cells: PhantomData<&'a mut Cells<P, M>>,
}

impl<const P: usize, M: Columns> Stepper<'_, P, M> {
    const LINE: usize = Cells::<P, M>::LINE;
    const PLANE: usize = Cells::<P, M>::PLANE;
    const BUFFER: usize = Cells::<P, M>::BUFFER;

    /// A column's phases with the first and last slots put right.
    #[inline(always)]
    fn mend<V: Vector, const TWIN: usize>(&self, mut phases: [V; P]) -> [V; P] {
        let twin = if TWIN == ANY_TWIN { self.twin.phase } else { TWIN } % P;
        let (first, last) = (phases[twin].shr(self.twin.bit), phases[P - 1 - twin].shl(self.twin.bit));
        phases[0] = V::splat(1).select(first, phases[0]);
        phases[P - 1] = V::splat(1 << 15).select(last, phases[P - 1]);
        phases
    }

    /// Steps the 16 columns at `at` from buffer `FROM` into the other. With `TWO_COLOURS`, `at` is in the red
    /// plane; without, its plane is stepped as if it were alone.
    ///
    /// # Safety
    /// `at` must be an `origin`, plus the first column of a window within the torus, plus `PLANE` for blue.
    #[inline(always)]
    pub unsafe fn step<V: Vector, const TWIN: usize, const TWO_COLOURS: bool, const FROM: usize>(
        &self,
        at: usize,
    ) -> Report {
        // SAFETY, here and below: a line has a lane before the window and one after it.
        let (from, to) = unsafe {
            let at = self.lanes.add(at);
            (at.add(FROM * Self::BUFFER), at.add((1 - FROM) * Self::BUFFER))
        };
        let zero = V::splat(0);
        let (mut live, mut sums) = ([zero; P], [Sum(zero, zero); P]);
        for phase in 0..P {
            let [mut left, mut centre, mut right] = unsafe { V::load_beside(from.add(phase * Self::LINE)) };
            if TWO_COLOURS {
                let blue = unsafe { V::load_beside(from.add(Self::PLANE + phase * Self::LINE)) };
                (left, centre, right) = (left | blue[0], centre | blue[1], right | blue[2]);
            }
            (live[phase], sums[phase]) = (centre, Life::live_sum(left, centre, right));
        }
        let mut planes = [[zero; P]; 2];
        for phase in 0..P {
            planes[0][phase] = Life.live(block(&sums, phase), live[phase]);
        }

        if TWO_COLOURS {
            // Loading the cells again is cheaper than the spilling of registers that keeping them would bring.
            compiler_fence(Ordering::SeqCst);
            for phase in 0..P {
                let [left, centre, right] = unsafe { V::load_beside(from.add(Self::PLANE + phase * Self::LINE)) };
                (planes[1][phase], sums[phase]) = (centre, Life::blue_sum(left, centre, right));
            }
            let [reds, blues] = &mut planes;
            for phase in 0..P {
                // Life's colours need no live sums, and a live cell that is not blue is red.
                let (block, red) = (block(&sums, phase), unsafe { V::load(from.add(phase * Self::LINE)) });
                blues[phase] = Life::blue(block, block, red, blues[phase], reds[phase]);
                reds[phase] = reds[phase] ^ blues[phase];
            }
        }

        let (mut changed, mut occupied) = (zero, [0; 2]);
        for colour in 0..1 + usize::from(TWO_COLOURS) {
            let mut any = zero;
            for (phase, next) in self.mend::<V, TWIN>(planes[colour]).into_iter().enumerate() {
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
}

/// The sums of a phase and those on either side, so ordered that phases 2i and 2i + 1 share their pair.
#[inline(always)]
fn block<V: Vector, const P: usize>(sums: &[Sum<V>; P], phase: usize) -> [Sum<V>; 3] {
    let above = if phase > 0 { sums[phase - 1] } else { Sum(sums[P - 1].0.shl(1), sums[P - 1].1.shl(1)) };
    let below = if phase + 1 < P { sums[phase + 1] } else { Sum(sums[0].0.shr(1), sums[0].1.shr(1)) };
    if phase.is_multiple_of(2) { [sums[phase], below, above] } else { [above, sums[phase], below] }
}
