//! Windows of 32 columns, in 512-bit vectors. A round is four steps in registers, from one buffer into the other.
//!
//! A window's first step loads its neighbours. Each later one takes them from the window itself and so loses two
//! lanes. The results move along as they go, so that the lanes that are still right are always the first:
//!
//! ```text
//!   lane         0    1    2   ...  25   26   27   28   29   30   31
//!   step 1      x−3  x−2  x−1      x+22 x+23 x+24 x+25 x+26 x+27 x+28
//!   step 2      x−2  x−1   x       x+23 x+24 x+25 x+26 x+27   ·    ·
//!   step 3      x−1   x   x+1      x+24 x+25 x+26   ·    ·    ·    ·
//!   step 4       x   x+1  x+2      x+25   ·    ·    ·    ·    ·    ·
//! ```
//!
//! Only the first ⌈H / P⌉ bits of a lane count, which leaves fewer than P *spare* slots after the last row. The outer
//! phases are joined round the torus by funnel shifts, and the bits above hold rubbish.

use std::marker::PhantomData;
use std::sync::atomic::{Ordering, compiler_fence};

use super::activity::{CHANGED, Findings, MIXED, VACANT};
use super::cells::{Cells, Lines};
use super::plan::{Plan, Window, Windows};
use super::{Round, Stepper};
use crate::Torus;
use crate::circuit::{Circuit, Life, Sum, add_spending};
use crate::vector::WideVector;

const STEPS: usize = 4;
const COLUMNS: usize = 34 - 2 * STEPS;
/// The pairs of lanes that hold results.
const RESULTS: u16 = (1 << (COLUMNS / 2)) - 1;

pub struct Wide<V>(PhantomData<V>);

impl<V: WideVector> Stepper for Wide<V> {
    type Vector = V;
    const STEPS: u32 = STEPS as u32;
    const COLUMNS: usize = COLUMNS;
    const BESIDE: usize = STEPS;
    const SWAPS: bool = true;

    fn choose(torus: Torus) -> Option<(usize, Round<V>)> {
        let (width, height) = (torus.width() as usize, torus.height() as usize);
        let phases = (height.div_ceil(16).max(2)..=8).find(|&phases| width <= Lines::widest(phases))?;
        // Only the layouts that the proportional boards have are compiled: phases, and spare slots.
        macro_rules! rounds {
            ($($phases:literal [$($spare:literal)*])*) => {
                match (phases, height.next_multiple_of(phases) - height) {
                    $($(($phases, $spare) => Some((phases, round::<V, $phases, $spare>)),)*)*
                    _ => None,
                }
            };
        }
        if const { !V::IS_TUNED } {
            return rounds!(3 [0] 4 [2] 5 [1]);
        }
        rounds!(2 [0] 3 [0] 4 [0 1 2 3] 5 [0 1 2 3 4] 6 [0 3] 7 [0 1 3 4 6] 8 [0 3 6])
    }
}

/// # Safety
/// As for any [`Round`].
unsafe fn round<V: WideVector, const P: usize, const SPARE: usize>(
    cells: &mut Cells,
    buffer: usize,
    plan: &Plan<V>,
    findings: Option<&mut Findings<V>>,
) {
    V::outlined(
        #[inline(always)]
        || {
            let (bits, size) = (cells.torus.height().div_ceil(P as u32) as u16, const { Lines::new::<V>(P).buffer });
            // SAFETY: the caller promises one of the two buffers, and windows that lie within them.
            unsafe {
                let lanes = cells.lanes.as_mut_ptr();
                let pass = Pass::<V, P, SPARE> {
                    from: lanes.add(buffer * size),
                    to: lanes.add((1 - buffer) * size),
                    unused: V::splat(16 - bits),
                    unused_and_one: V::splat(17 - bits),
                    used: V::splat(u16::MAX >> (16 - bits)),
                };
                let Some(findings) = findings else {
                    for window in plan.two_colours() {
                        pass.end(window, pass.begin(window, 1), &mut Findings::new());
                    }
                    return;
                };
                pass.one_colour(plan.one_colour(), findings);
                pass.two_colours(plan.two_colours(), findings);
            }
        },
    );
}

/// Does the body for each phase. It is written out, since the compiler leaves loops of this size rolled up.
macro_rules! phases {
    ($phase:ident, $body:expr) => { phases!(@ $phase $body, 0 1 2 3 4 5 6 7) };
    (@ $phase:ident $body:expr, $($index:literal)*) => { $(if const { $index < P } { let $phase: usize = $index % P; $body; })* };
}

/// Each phase's cells to the left, in the centre and to the right.
type Beside<V, const P: usize> = [[V; 3]; P];

/// A window's live cells, and the blue ones among them.
type Planes<V, const P: usize> = [[V; P]; 2];

/// The buffers of a round, and how a column wraps.
struct Pass<V, const P: usize, const SPARE: usize> {
    from: *const u16,
    to: *mut u16,
    /// How many bits of a lane hold rubbish, and one more.
    unused: V,
    unused_and_one: V,
    /// The other bits.
    used: V,
}

impl<V: WideVector, const P: usize, const SPARE: usize> Pass<V, P, SPARE> {
    const LINES: Lines = Lines::new::<V>(P);

    /// For a phase, the row above its own. The first phase's is the last, moved one slot on round the torus.
    #[inline(always)]
    fn above(&self, rows: &[V; P], phase: usize) -> V {
        if phase > 0 { rows[phase - 1] } else { rows[P - 1].funnel_left(rows[P - 1 - SPARE].shl_each(self.unused)) }
    }

    #[inline(always)]
    fn below(&self, rows: &[V; P], phase: usize) -> V {
        if phase + 1 < P {
            rows[phase + 1]
        } else {
            rows[0].shl_each(self.unused).funnel_right(rows[SPARE], self.unused_and_one)
        }
    }

    #[inline(always)]
    fn beside(cells: [V; P]) -> Beside<V, P> {
        let mut beside = [[cells[0]; 3]; P];
        phases!(phase, beside[phase] = cells[phase].up_to(cells[phase].next_pair()));
        beside
    }

    /// This has a gate more than `Life`'s circuit, but copies no register, and shifts no more at the ends of a column.
    #[inline(always)]
    fn live(&self, cells: &Beside<V, P>) -> [V; P] {
        let (mut ones, mut twos, mut next) = ([self.used; P], [self.used; P], [self.used; P]);
        phases!(phase, {
            let [left, centre, right] = cells[phase];
            Sum(ones[phase], twos[phase]) = Life::live_sum(left, right, centre);
        });
        phases!(phase, {
            let [left, centre, right] = cells[phase];
            let Sum(odd, two) = Life::live_sum(right, left, self.above(&ones, phase));
            // These four gates are the ones that binary-banter's fast-game-of-life found by search.
            let a = V::ternary::<0x3E>(self.below(&ones, phase), odd, centre);
            let b = V::ternary::<0x5B>(a, centre, two);
            let c = V::ternary::<0x91>(b, self.below(&twos, phase), self.above(&twos, phase));
            next[phase] = V::ternary::<0x58>(c, a, b);
        });
        next
    }

    #[inline(always)]
    fn blue(&self, cells: &Beside<V, P>, live: &Beside<V, P>, next_live: &[V; P]) -> [V; P] {
        let (mut ones, mut twos, mut next) = ([self.used; P], [self.used; P], [self.used; P]);
        phases!(phase, {
            let [left, centre, right] = cells[phase];
            Sum(ones[phase], twos[phase]) = add_spending(left, centre, right);
        });
        phases!(phase, {
            let above = Sum(self.above(&ones, phase), self.above(&twos, phase));
            let block = [above, Sum(ones[phase], twos[phase]), Sum(self.below(&ones, phase), self.below(&twos, phase))];
            // Life's colours need no live sums.
            next[phase] = Life.blue(block, block, live[phase][1], cells[phase][1], next_live[phase]);
        });
        next
    }

    #[inline(always)]
    fn step(&self, cells: [V; P]) -> [V; P] {
        self.live(&Self::beside(cells))
    }

    #[inline(always)]
    fn step_both(&self, [live, blue]: Planes<V, P>) -> Planes<V, P> {
        let lives = Self::beside(live);
        let live = self.live(&lives);
        [live, self.blue(&Self::beside(blue), &lives, &live)]
    }

    /// Loads a plane for a window that takes so many steps. Two loads and a shift are faster than three loads, all
    /// of which would cross a cache line.
    ///
    /// # Safety
    /// Here and below, a window must be one that a plan made for these buffers, and of both colours if both are used.
    #[inline(always)]
    unsafe fn load(&self, window: Window, colour: usize, steps: usize) -> Beside<V, P> {
        let mut cells = [[self.used; 3]; P];
        // SAFETY: a line has room on either side for a window's neighbours.
        phases!(phase, unsafe {
            let from =
                self.from.add(usize::from(window.at) - steps + colour * Self::LINES.plane + phase * Self::LINES.line);
            cells[phase] = V::load(from).up_to(V::load(from.add(2)));
        });
        cells
    }

    #[inline(always)]
    unsafe fn load_live(&self, window: Window, steps: usize) -> Beside<V, P> {
        // SAFETY: the caller's promise.
        let (mut cells, blue) = unsafe { (self.load(window, 0, steps), self.load(window, 1, steps)) };
        phases!(phase, cells[phase] = (cells[phase][0] | blue[phase][0]).up_to(cells[phase][2] | blue[phase][2]));
        cells
    }

    /// Stores a plane of a window's results, and returns the bits that differ from a round ago.
    #[inline(always)]
    unsafe fn store(&self, window: Window, colour: usize, cells: &[V; P]) -> V {
        let (at, mut changed) = (usize::from(window.at) + colour * Self::LINES.plane, V::splat(0));
        // SAFETY: a line has room on either side for a window and its copy.
        unsafe {
            phases!(phase, changed = changed | (cells[phase] ^ V::load(self.from.add(at + phase * Self::LINES.line))));
            phases!(phase, {
                let to = self.to.add(at + phase * Self::LINES.line);
                cells[phase].store_pairs(to, RESULTS);
                cells[phase].store_pairs(to.offset(window.copy.into()), RESULTS);
            });
        }
        changed
    }

    /// The pairs of a window's results that have any of these bits.
    #[inline(always)]
    fn pairs(&self, bits: V) -> u16 {
        bits.pairs_meeting(self.used) & RESULTS
    }

    /// Each window is begun while the one before is ended. That hides the latency of the gates and of the memory.
    #[inline(always)]
    unsafe fn one_colour(&self, mut windows: Windows<V>, findings: &mut Findings<V>) {
        let Some(mut window) = windows.next() else { return };
        // SAFETY: the caller's promise.
        unsafe {
            let mut ending = self.step(self.live(&self.load(window, 0, STEPS)));
            for next in windows {
                let loaded = self.load(next, 0, STEPS);
                compiler_fence(Ordering::SeqCst);
                ending = self.step(ending);
                let beginning = self.live(&loaded);
                ending = self.step(ending);
                let beginning = self.step(beginning);
                findings.report(Self::LINES.words, window, CHANGED, self.pairs(self.store(window, 0, &ending)));
                (window, ending) = (next, beginning);
            }
            let changed = self.store(window, 0, &self.step(self.step(ending)));
            findings.report(Self::LINES.words, window, CHANGED, self.pairs(changed));
        }
    }

    /// A window after the first of so many steps.
    #[inline(always)]
    unsafe fn begin(&self, window: Window, steps: usize) -> Planes<V, P> {
        // SAFETY: the caller's promise.
        let (lives, blues) = unsafe { (self.load_live(window, steps), self.load(window, 1, steps)) };
        let live = self.live(&lives);
        [live, self.blue(&blues, &lives, &live)]
    }

    #[inline(always)]
    unsafe fn end(&self, window: Window, [live, blue]: Planes<V, P>, findings: &mut Findings<V>) {
        let (mut red, mut occupied) = (live, [V::splat(0); 2]);
        phases!(phase, {
            red[phase] = live[phase] ^ blue[phase];
            occupied = [occupied[0] | red[phase], occupied[1] | blue[phase]];
        });
        // SAFETY: the caller's promise.
        let changed = unsafe { self.store(window, 0, &red) | self.store(window, 1, &blue) };
        findings.report(Self::LINES.words, window, MIXED, self.pairs(changed));
        findings.report(Self::LINES.words, window, VACANT[0], self.pairs(occupied[0]) ^ RESULTS);
        findings.report(Self::LINES.words, window, VACANT[1], self.pairs(occupied[1]) ^ RESULTS);
    }

    #[inline(always)]
    unsafe fn two_colours(&self, mut windows: Windows<V>, findings: &mut Findings<V>) {
        let Some(mut window) = windows.next() else { return };
        // SAFETY: the caller's promise.
        unsafe {
            let mut cells = self.begin(window, STEPS);
            loop {
                let ending = self.step_both(self.step_both(cells));
                let Some(next) = windows.next() else { return self.end(window, self.step_both(ending), findings) };
                let lives = Self::beside(ending[0]);
                let live = self.live(&lives);
                // With few phases there are registers to spare, for beginning the next window meanwhile.
                if P <= 4 {
                    let new = self.load_live(next, STEPS);
                    compiler_fence(Ordering::SeqCst);
                    let blue = self.blue(&Self::beside(ending[1]), &lives, &live);
                    let (new_live, blues) = (self.live(&new), self.load(next, 1, STEPS));
                    self.end(window, [live, blue], findings);
                    cells = [new_live, self.blue(&blues, &new, &new_live)];
                } else {
                    self.end(window, [live, self.blue(&Self::beside(ending[1]), &lives, &live)], findings);
                    cells = self.begin(next, STEPS);
                }
                window = next;
            }
        }
    }
}
