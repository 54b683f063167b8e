//! One step of one window.

use std::marker::PhantomData;
use std::sync::atomic::{Ordering, compiler_fence};

use super::cells::{Cells, Slot};
use crate::circuit::{Circuit, Life, Sum};
use crate::vector::Vector;

/// As the first slot's twin phase, this has the phase looked up at run time, which costs a fifth of a step.
pub const ANY_TWIN: usize = usize::MAX;

/// This says that the rows fill the slots, so that a lane's two ends are neighbours and there are no twins.
pub const NO_TWIN: usize = usize::MAX - 1;

/// What a window holds after a step, as sets of its 8 pairs of columns.
#[derive(Clone, Copy)]
pub struct Report {
    /// The columns that differ from two steps ago.
    pub changed: u8,
    /// The columns without red cells, and those without blue cells. Only for windows of two colours.
    pub vacant: [u8; 2],
}

/// Goes down the `P` phases, taking each one's `Sum` once and handing on its block.
///
/// Three sums are in use at a time, which 16 registers can hold. It is written out for each phase, since the
/// compiler leaves a loop of this size rolled up.
macro_rules! sweep {
    (|$row:ident| $sum:expr, |$phase:ident, $block:ident| $next:expr) => {
        sweep!(@ $row $sum, $phase $block $next, 0 1 2 3 4 5 6 7)
    };
    (@ $row:ident $sum:expr, $phase:ident $block:ident $next:expr, $($index:literal)*) => {{
        let last: Sum<V> = { let $row = P - 1; $sum };
        let first: Sum<V> = { let $row = 0; $sum };
        let mut rows = [last, Sum(down::<V, TWIN>(last.0), down::<V, TWIN>(last.1)), first];
        $(if const { $index < P } {
            let $phase: usize = $index % P;
            let below = if const { $index + 1 == P } {
                Sum(up::<V, TWIN>(first.0), up::<V, TWIN>(first.1))
            } else if const { $index + 2 == P } {
                last
            } else {
                let $row = $phase + 1;
                $sum
            };
            rows = [rows[1], rows[2], below];
            // Phases 2i and 2i + 1 share the gates of their first two rows.
            let $block = if $phase.is_multiple_of(2) { [rows[1], rows[2], rows[0]] } else { rows };
            $next;
        })*
    }};
}

/// Moves the last phase one slot on, into line with the first.
#[inline(always)]
fn down<V: Vector, const TWIN: usize>(last: V) -> V {
    if TWIN == NO_TWIN { last.shl(1) | last.shr(15) } else { last.shl(1) }
}

/// Moves the first phase one slot back, into line with the last.
#[inline(always)]
fn up<V: Vector, const TWIN: usize>(first: V) -> V {
    if TWIN == NO_TWIN { first.shr(1) | first.shl(15) } else { first.shr(1) }
}

/// All that a step needs, small enough to stay in registers.
pub struct Stepper<'a, const P: usize, const WORDS: usize> {
    lanes: *mut u16,
    twin: Slot,
    cells: PhantomData<&'a mut Cells<P, WORDS>>,
}

impl<'a, const P: usize, const WORDS: usize> Stepper<'a, P, WORDS> {
    #[inline(always)]
    pub fn new(lanes: &'a mut [u16], twin: Slot) -> Self {
        Stepper { lanes: lanes.as_mut_ptr(), twin, cells: PhantomData }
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
        // SAFETY: a line has a lane before the window and one after it.
        unsafe {
            let line = |buffer: usize, plane: usize, phase: usize| {
                let offset = buffer * Cells::<P, WORDS>::BUFFER + plane * Cells::<P, WORDS>::PLANE;
                self.lanes.add(at + offset + phase * Cells::<P, WORDS>::LINE)
            };
            let from = |plane: usize, phase: usize| line(FROM, plane, phase);
            let output = |plane: usize| (line(1 - FROM, plane, 0), Cells::<P, WORDS>::LINE);
            let mut reds = Output::<V, P, TWIN>::new(output(0), self.twin);
            if !TWO_COLOURS {
                sweep!(
                    |phase| {
                        let [left, centre, right] = V::load_beside(from(0, phase));
                        Life::live_sum(left, centre, right)
                    },
                    |phase, block| reds.write(phase, Life.live(block, V::load(from(0, phase))))
                );
                return Report { changed: !reds.changed.zero_pairs(), vacant: [0; 2] };
            }

            let mut live = [V::splat(0); P];
            sweep!(
                |phase| {
                    let (red, blue) = (V::load_beside(from(0, phase)), V::load_beside(from(1, phase)));
                    live[phase] = red[1] | blue[1];
                    Life::live_sum(red[0] | blue[0], live[phase], red[2] | blue[2])
                },
                |phase, block| live[phase] = Life.live(block, live[phase])
            );
            // Loading the cells again is cheaper than the spilling of registers that keeping them would bring.
            compiler_fence(Ordering::SeqCst);
            let mut blues = Output::<V, P, TWIN>::new(output(1), self.twin);
            sweep!(
                |phase| {
                    let [left, centre, right] = V::load_beside(from(1, phase));
                    Life::blue_sum(left, centre, right)
                },
                |phase, block| {
                    // Life's colours need no live sums, and a live cell that is not blue is red.
                    let blue = Life::blue(block, block, V::load(from(0, phase)), V::load(from(1, phase)), live[phase]);
                    reds.write(phase, live[phase] ^ blue);
                    blues.write(phase, blue);
                }
            );
            let vacant = [reds.occupied.zero_pairs(), blues.occupied.zero_pairs()];
            Report { changed: !(reds.changed | blues.changed).zero_pairs(), vacant }
        }
    }
}

/// Takes a plane's new phases in order, and stores each as soon as its first or last slot can be put right.
struct Output<V, const P: usize, const TWIN: usize> {
    /// The first phase's lanes, and the distance to the next one's.
    lines: (*mut u16, usize),
    twin: Slot,
    /// The phases so far, with the two wrong slots cleared.
    phases: [V; P],
    changed: V,
    occupied: V,
}

impl<V: Vector, const P: usize, const TWIN: usize> Output<V, P, TWIN> {
    #[inline(always)]
    fn new(lines: (*mut u16, usize), twin: Slot) -> Self {
        let zero = V::splat(0);
        Output { lines, twin, phases: [zero; P], changed: zero, occupied: zero }
    }

    /// # Safety
    /// Each of the `P` lines must have 16 lanes that can be read and written.
    #[inline(always)]
    unsafe fn write(&mut self, phase: usize, next: V) {
        let (is_first, is_last) = (TWIN != NO_TWIN && phase == 0, TWIN != NO_TWIN && phase == P - 1);
        self.phases[phase] = next & V::splat(!(u16::from(is_first) | u16::from(is_last) << 15));
        let (twin, has_twin) =
            if TWIN == ANY_TWIN { (self.twin.phase % P, is_last) } else { (TWIN % P, phase == TWIN) };
        // SAFETY: the caller's promise. A twin needs no mask, as the slots that come with it are twins too.
        unsafe {
            if !is_first && !is_last {
                self.store(phase, next);
            }
            if has_twin {
                self.store(0, self.phases[0] | self.phases[twin].shr(self.twin.bit));
            }
            if is_last {
                self.store(phase, self.phases[phase] | self.phases[P - 1 - twin].shl(self.twin.bit));
            }
        }
    }

    #[inline(always)]
    unsafe fn store(&mut self, phase: usize, next: V) {
        // SAFETY: as for `write`.
        unsafe {
            let to = self.lines.0.add(phase * self.lines.1);
            (self.changed, self.occupied) = (self.changed | (next ^ V::load(to)), self.occupied | next);
            next.store(to);
        }
    }
}
