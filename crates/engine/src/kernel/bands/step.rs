//! Stepping a round's windows in registers.
//!
//! A step takes each cell's neighbours from the window itself, and moves the results one column along. So the columns
//! that are still right are always the first, and after a round the first 24 are those to store.

use std::sync::atomic::{Ordering, compiler_fence};

use super::STEPS;
use super::agenda::{Agenda, SIDES, Stretch, WINDOW, Window};
use super::cells::{Band, Cells, PHASES};
use crate::circuit::{Block, Circuit, Sum, add_spending};
use crate::vector::{Bits, assert_bounds};

/// One colour of a window, or its live cells.
type Plane<V, const PARTS: usize> = [[V; PARTS]; PHASES];

/// Does the body for each index below the count. It is written out, since the compiler leaves such loops rolled up.
macro_rules! each {
    ($index:ident < $count:expr, $body:expr) => { each!(@ $index $count, $body, 0 1 2 3) };
    (@ $index:ident $count:expr, $body:expr, $($value:literal)*) => {
        $(if const { $value < $count } { let $index: usize = $value % $count; $body; })*
    };
}

/// Takes so many steps, at most a round's, from the present buffer into the other.
///
/// # Safety
/// The agenda must have been made for these cells, so that each window lies within its band. Only tests check that.
#[inline(always)]
pub unsafe fn round<V: Bits, C: Circuit<V>, const PARTS: usize>(
    circuit: &C,
    cells: &mut Cells<PARTS>,
    Agenda { stretches, one_colour, two_colours, .. }: &mut Agenda,
    steps: usize,
) {
    let (line, plane, [from, to]) = (cells.line, cells.plane(), &mut cells.buffers);
    let (lanes, bands) = (from.len(), &cells.bands[..]);
    let buffers = Buffers::<PARTS> { from: from.as_ptr(), to: to.as_mut_ptr(), line, lanes };
    let place = |stretches: &[Stretch], window: Window| {
        let Stretch { band, at, .. } = stretches[window.stretch];
        (window, &bands[band], at + window.start as usize * STEPS / PARTS + window.colour * plane)
    };
    let stretches = &mut stretches[..];

    // With 32 registers two windows go in step, which hides the latency of the gates. An odd one goes twice.
    macro_rules! both {
        ($index:ident, $body:expr) => {
            each!($index < 3 - PARTS, $body)
        };
    }
    let mut windows = one_colour.windows();
    while let Some(first) = windows.next() {
        let second = if PARTS == 1 { windows.next().unwrap_or(first) } else { first };
        let (pair, mut live) =
            ([place(stretches, first), place(stretches, second)], [[[V::splat(0); PARTS]; PHASES]; 2]);
        // SAFETY, here and below: the caller's promise.
        both!(i, live[i] = unsafe { buffers.load(pair[i].1, pair[i].2) });
        for _ in 0..steps {
            both!(i, live[i] = step(circuit, live[i]).0);
        }
        for _ in steps..STEPS {
            both!(i, live[i] = centres(live[i]));
        }
        both!(i, {
            let (window, band, at) = pair[i];
            let [changed, occupied] = unsafe { buffers.store(band, at, live[i]) };
            report(&mut stretches[window.stretch], band, window, changed, [(window.colour, occupied)]);
        });
    }

    for window in two_colours.windows() {
        let (_, band, at) = place(stretches, window);
        let (mut live, mut blue) = unsafe { (buffers.load::<V>(band, at), buffers.load(band, at + plane)) };
        each!(phase < PHASES, each!(part < PARTS, live[phase][part] = live[phase][part] | blue[phase][part]));
        for _ in 0..steps {
            (live, blue) = step_both(circuit, live, blue);
        }
        for _ in steps..STEPS {
            (live, blue) = (centres(live), centres(blue));
        }
        let mut red = live;
        each!(phase < PHASES, each!(part < PARTS, red[phase][part] = live[phase][part] ^ blue[phase][part]));
        let (red, blue) = unsafe { (buffers.store(band, at, red), buffers.store(band, at + plane, blue)) };
        report(&mut stretches[window.stretch], band, window, red[0] | blue[0], [(0, red[1]), (1, blue[1])]);
    }
}

#[derive(Clone, Copy)]
struct Buffers<const PARTS: usize> {
    from: *const u16,
    to: *mut u16,
    /// The lanes in a line, and in a buffer.
    line: usize,
    lanes: usize,
}

impl<const PARTS: usize> Buffers<PARTS> {
    /// # Safety
    /// Here and below, `at` must be where a window of this band has its first column of results.
    #[inline(always)]
    unsafe fn load<V: Bits>(&self, band: &Band, at: usize) -> Plane<V, PARTS> {
        let mut cells = [[V::splat(0); PARTS]; PHASES];
        each!(
            phase < PHASES,
            each!(part < PARTS, {
                let (first, above, below) =
                    (at + part * self.line - STEPS / PARTS, band.above[phase], band.below[phase]);
                // SAFETY: the caller's promise.
                cells[phase][part] = unsafe {
                    self.read::<V>(first + phase * PARTS * self.line)
                        | self.read::<V>(first.wrapping_add_signed(above.offset)).shr(above.shift)
                        | self.read::<V>(first.wrapping_add_signed(below.offset)).shl(below.shift)
                };
            })
        );
        cells
    }

    #[inline(always)]
    unsafe fn read<V: Bits>(&self, at: usize) -> V {
        // A memory checker could not tell, since the next line is in the same allocation.
        assert_bounds!(at < self.lanes && at % self.line + size_of::<V>() / 2 <= self.line);
        // SAFETY: the caller's promise.
        unsafe { V::load(self.from.add(at)) }
    }

    /// Stores a plane's results. Returns the bits that differ from a round ago, and those that are set.
    #[inline(always)]
    unsafe fn store<V: Bits>(&self, band: &Band, at: usize, cells: Plane<V, PARTS>) -> [V; 2] {
        let (mut changed, mut occupied) = (V::splat(0), V::splat(0));
        each!(
            phase < PHASES,
            each!(part < PARTS, {
                let (at, own) =
                    (at + (phase * PARTS + part) * self.line, cells[phase][part] & V::splat_word(band.own[phase]));
                // SAFETY: the caller's promise.
                unsafe {
                    (changed, occupied) = (changed | (own ^ self.read(at)), occupied | own);
                    own.store_three_quarters(self.to.add(at));
                }
            })
        );
        [changed, occupied]
    }
}

/// Notes what a window changed, and where it has the colours that it stepped.
#[inline(always)]
fn report<V: Bits, const N: usize>(
    stretch: &mut Stretch,
    band: &Band,
    window: Window,
    changed: V,
    colours: [(usize, V); N],
) {
    let groups = WINDOW << window.start & stretch.groups;
    each!(side < SIDES, {
        let rows = if side == 1 { V::splat(!0) } else { V::splat_word(band.edges[side / 2]) };
        stretch.changed[side] |= u64::from(!(changed & rows).zero_eighths()) << window.start & groups;
        each!(index < N, {
            // Or the compiler gathers these words into vectors, whose units have no time to spare.
            compiler_fence(Ordering::SeqCst);
            let (old, bits) = (&mut stretch.occupied[colours[index].0 % 2][side], colours[index].1);
            *old = (*old | groups) ^ (u64::from((bits & rows).zero_eighths()) << window.start & groups);
        });
        compiler_fence(Ordering::SeqCst);
    });
}

/// A phase's columns from the first on, from the second, and so on. A part's cells are at its index and the next two.
#[inline(always)]
fn beside<V: Bits, const PARTS: usize>(phase: [V; PARTS]) -> [V; 4] {
    let (first, last) = (phase[0], phase[PARTS - 1]);
    if PARTS == 1 {
        [first, first.next_lane(), first.next_pair(), first]
    } else {
        [first, last, first.next_lane(), last.next_lane()]
    }
}

/// Moves the cells along as a step does.
#[inline(always)]
fn centres<V: Bits, const PARTS: usize>(mut cells: Plane<V, PARTS>) -> Plane<V, PARTS> {
    each!(phase < PHASES, {
        let columns = beside(cells[phase]);
        each!(part < PARTS, cells[phase][part] = columns[part + 1]);
    });
    cells
}

/// Each cell's sum with those beside it, part by part.
type Sums<V, const PARTS: usize> = [[Sum<V>; PHASES]; PARTS];

#[inline(always)]
fn sums<V: Bits, C: Circuit<V>, const PARTS: usize, const BLUE: bool>(cells: Plane<V, PARTS>) -> Sums<V, PARTS> {
    let mut sums = [[Sum(cells[0][0], cells[0][0]); PHASES]; PARTS];
    each!(phase < PHASES, {
        // Two parts share the gates of the two columns that both read.
        let [_, a, b, _] = beside(cells[phase]);
        each!(part < PARTS, {
            let outer = beside(cells[phase])[3 * part];
            sums[part][phase] = if V::HAS_TERNARY {
                add_spending(outer, a, b)
            } else if BLUE {
                C::blue_sum(a, b, outer)
            } else {
                C::live_sum(a, b, outer)
            };
        });
    });
    sums
}

/// Phases 2i and 2i + 1 share the gates of their first two rows.
#[inline(always)]
fn block<V: Bits>(sums: &[Sum<V>; PHASES], phase: usize) -> Block<V> {
    let (first, last) = (sums[0], sums[PHASES - 1]);
    let above = if phase > 0 { sums[phase - 1] } else { Sum(last.0.shl(1), last.1.shl(1)) };
    let below = if phase + 1 < PHASES { sums[phase + 1] } else { Sum(first.0.shr(1), first.1.shr(1)) };
    if phase.is_multiple_of(2) { [sums[phase], below, above] } else { [above, sums[phase], below] }
}

/// The live cells a step later, and the sums that they came from.
#[inline(always)]
fn step<V: Bits, C: Circuit<V>, const PARTS: usize>(
    circuit: &C,
    live: Plane<V, PARTS>,
) -> (Plane<V, PARTS>, Sums<V, PARTS>) {
    let (sums, mut next) = (sums::<V, C, PARTS, false>(live), centres(live));
    each!(
        part < PARTS,
        each!(phase < PHASES, {
            next[phase][part] = circuit.live(block(&sums[part], phase), next[phase][part]);
        })
    );
    (next, sums)
}

#[inline(always)]
fn step_both<V: Bits, C: Circuit<V>, const PARTS: usize>(
    circuit: &C,
    live: Plane<V, PARTS>,
    blue: Plane<V, PARTS>,
) -> (Plane<V, PARTS>, Plane<V, PARTS>) {
    let (next_live, lives) = step(circuit, live);
    let (blues, live, mut blue) = (sums::<V, C, PARTS, true>(blue), centres(live), centres(blue));
    each!(
        part < PARTS,
        each!(phase < PHASES, {
            let (lives, blues) = (block(&lives[part], phase), block(&blues[part], phase));
            blue[phase][part] =
                circuit.blue(lives, blues, live[phase][part], blue[phase][part], next_live[phase][part]);
        })
    );
    (next_live, blue)
}
