//! Windows of 16 columns, in 256-bit vectors. A round is two steps, into the second buffer and back.
//!
//! A cell's left and right neighbours come from loading one lane off. Only the first and the last slot of a column
//! come out wrong, and they are copied from the slots that *repeat* their rows, H slots away. If H is 16 P, those two
//! are neighbours instead.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::sync::atomic::{Ordering, compiler_fence};

use super::activity::{CHANGED, Findings, MIXED, VACANT};
use super::cells::{Cells, Lines};
use super::plan::{Plan, Window};
use super::{Round, Stepper};
use crate::Torus;
use crate::circuit::{Circuit, Life, Sum};
use crate::vector::{LANES, Vector, assert_bounds};

/// This has the phase of the first slot's repeat looked up at run time, which costs a fifth of a step.
const ANY_REPEAT: usize = usize::MAX;

/// This says that the rows fill the slots, so that a lane's two ends are neighbours and there are no repeats.
const NO_REPEAT: usize = usize::MAX - 1;

/// A round has at most ten windows in each of its eight words of columns. A power of two spares a check of the bound.
const MOST_WINDOWS: usize = 128;

pub struct Narrow<V>(PhantomData<V>);

impl<V: Vector> Stepper for Narrow<V> {
    type Vector = V;
    const STEPS: u32 = 2;
    const COLUMNS: usize = LANES;
    const BESIDE: usize = 1;
    const SWAPS: bool = false;

    fn choose(torus: Torus) -> Option<(usize, Round<V>)> {
        let height = torus.height() as usize;
        // The layouts of the proportional boards are compiled apart, as are the two that fill their slots.
        macro_rules! rounds {
            ($($phases:literal [$($repeat:tt)*])*) => {$(
                let repeat = if height == 16 * $phases { NO_REPEAT } else { height % $phases };
                if torus.width() as usize <= Lines::widest($phases) {
                    match repeat {
                        $($repeat if repeat == NO_REPEAT || height + 2 <= 16 * $phases => {
                            return Some(($phases, round::<V, $phases, $repeat>));
                        })*
                        _ if height + 2 <= 16 * $phases => return Some(($phases, round::<V, $phases, ANY_REPEAT>)),
                        _ => {}
                    }
                }
            )*};
        }
        rounds!(2 [0 1] 3 [0 NO_REPEAT] 4 [0 1 2 3] 5 [0 1 2 3 4] 6 [0 3 NO_REPEAT] 7 [1 4 5] 8 []);
        None
    }
}

#[derive(Clone, Copy)]
struct Slot {
    phase: usize,
    bit: u32,
}

/// # Safety
/// As for any [`Round`].
unsafe fn round<V: Vector, const P: usize, const REPEAT: usize>(
    cells: &mut Cells,
    _: usize,
    plan: &Plan<V>,
    findings: Option<&mut Findings<V>>,
) {
    V::outlined(
        #[inline(always)]
        || {
            // Without a vector of its own the stack is not aligned, and spilled registers straddle cache lines.
            std::hint::black_box(&mut V::splat(0));
            let (lanes, height) = (cells.lanes.as_mut_ptr(), cells.torus.height() as usize);
            let (repeat, words) =
                (Slot { phase: height % P, bit: (height / P) as u32 }, const { Lines::new::<V>(P).words });
            let (mut unpacked, mut count) = ([MaybeUninit::<Window>::uninit(); MOST_WINDOWS], 0);
            for window in plan.one_colour() {
                unpacked[count % MOST_WINDOWS].write(window);
                count += 1;
                // SAFETY, here and below: the caller promises that the plan's windows lie within the cells.
                unsafe { step::<V, P, REPEAT, false, 0>(lanes, repeat, window) };
            }
            let of_one_colour = count;
            for window in plan.two_colours() {
                unpacked[count % MOST_WINDOWS].write(window);
                count += 1;
                unsafe { step::<V, P, REPEAT, true, 0>(lanes, repeat, window) };
            }
            assert_bounds!(count <= MOST_WINDOWS);
            // SAFETY: so many have been written.
            let (one_colour, two_colours) = unsafe { unpacked[..count].assume_init_ref() }.split_at(of_one_colour);
            let Some(findings) = findings else { return };
            for &window in one_colour {
                let report = unsafe { step::<V, P, REPEAT, false, 1>(lanes, repeat, window) };
                findings.report(words, window, CHANGED, report.changed.into());
            }
            for &window in two_colours {
                let report = unsafe { step::<V, P, REPEAT, true, 1>(lanes, repeat, window) };
                findings.report(words, window, MIXED, report.changed.into());
                findings.report(words, window, VACANT[0], report.vacant[0].into());
                findings.report(words, window, VACANT[1], report.vacant[1].into());
            }
        },
    );
}

/// What a window holds after a step, as sets of its 8 pairs of columns.
#[derive(Clone, Copy)]
struct Report {
    /// The columns that differ from two steps ago.
    changed: u8,
    /// The columns without red cells, and those without blue cells. Only for windows of two colours.
    vacant: [u8; 2],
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
        let mut rows = [last, Sum(down::<V, REPEAT>(last.0), down::<V, REPEAT>(last.1)), first];
        $(if const { $index < P } {
            let $phase: usize = $index % P;
            let below = if const { $index + 1 == P } {
                Sum(up::<V, REPEAT>(first.0), up::<V, REPEAT>(first.1))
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
fn down<V: Vector, const REPEAT: usize>(last: V) -> V {
    if REPEAT == NO_REPEAT { last.shl(1) | last.shr(15) } else { last.shl(1) }
}

/// Moves the first phase one slot back, into line with the last.
#[inline(always)]
fn up<V: Vector, const REPEAT: usize>(first: V) -> V {
    if REPEAT == NO_REPEAT { first.shr(1) | first.shl(15) } else { first.shr(1) }
}

/// Steps a window from buffer `FROM` into the other. Without `TWO_COLOURS`, its plane is stepped as if it were alone.
///
/// # Safety
/// The window must be one that a plan made for these lanes.
#[inline(always)]
unsafe fn step<V: Vector, const P: usize, const REPEAT: usize, const TWO_COLOURS: bool, const FROM: usize>(
    lanes: *mut u16,
    repeat: Slot,
    window: Window,
) -> Report {
    // SAFETY: a line has room on either side for the window, its neighbours and its copy.
    unsafe {
        let lines = const { Lines::new::<V>(P) };
        let plane = |buffer: usize, colour: usize| {
            lanes.add(usize::from(window.at) + buffer * lines.buffer + colour * lines.plane)
        };
        let from = |colour: usize, phase: usize| plane(FROM, colour).add(phase * lines.line);
        let to = |colour: usize| [plane(1 - FROM, colour), plane(1 - FROM, colour).offset(window.copy.into())];
        let mut reds = Output::<V, P, REPEAT>::new(to(0), repeat);
        if !TWO_COLOURS {
            sweep!(
                |phase| {
                    let [left, centre, right] = V::load_beside(from(0, phase));
                    Life::live_sum(left, centre, right)
                },
                |phase, block| reds.write(phase, Life.live(block, V::load(from(0, phase))))
            );
            return Report { changed: !reds.changed.zero_eighths(), vacant: [0; 2] };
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
        let mut blues = Output::<V, P, REPEAT>::new(to(1), repeat);
        sweep!(
            |phase| {
                let [left, centre, right] = V::load_beside(from(1, phase));
                Life::blue_sum(left, centre, right)
            },
            |phase, block| {
                // Life's colours need no live sums, and a live cell that is not blue is red.
                let blue = Life.blue(block, block, V::load(from(0, phase)), V::load(from(1, phase)), live[phase]);
                reds.write(phase, live[phase] ^ blue);
                blues.write(phase, blue);
            }
        );
        let vacant = [reds.occupied.zero_eighths(), blues.occupied.zero_eighths()];
        Report { changed: !(reds.changed | blues.changed).zero_eighths(), vacant }
    }
}

/// Takes a plane's new phases in order, and stores each as soon as its first or last slot can be put right.
struct Output<V, const P: usize, const REPEAT: usize> {
    /// The first phase's lanes, and their copy.
    to: [*mut u16; 2],
    repeat: Slot,
    /// The phases so far, with the two wrong slots cleared.
    phases: [V; P],
    changed: V,
    occupied: V,
}

impl<V: Vector, const P: usize, const REPEAT: usize> Output<V, P, REPEAT> {
    #[inline(always)]
    fn new(to: [*mut u16; 2], repeat: Slot) -> Self {
        let zero = V::splat(0);
        Output { to, repeat, phases: [zero; P], changed: zero, occupied: zero }
    }

    /// # Safety
    /// Each of the `P` lines must have 16 lanes that can be read and written.
    #[inline(always)]
    unsafe fn write(&mut self, phase: usize, next: V) {
        let (is_first, is_last) = (REPEAT != NO_REPEAT && phase == 0, REPEAT != NO_REPEAT && phase == P - 1);
        self.phases[phase] = next & V::splat(!(u16::from(is_first) | u16::from(is_last) << 15));
        let (repeat, has_repeat) =
            if REPEAT == ANY_REPEAT { (self.repeat.phase % P, is_last) } else { (REPEAT % P, phase == REPEAT) };
        // SAFETY: the caller's promise. A repeat needs no mask, as the slots that come with it are repeats too.
        unsafe {
            if !is_first && !is_last {
                self.store(phase, next);
            }
            if has_repeat {
                self.store(0, self.phases[0] | self.phases[repeat].shr(self.repeat.bit));
            }
            if is_last {
                self.store(phase, self.phases[phase] | self.phases[P - 1 - repeat].shl(self.repeat.bit));
            }
        }
    }

    #[inline(always)]
    unsafe fn store(&mut self, phase: usize, next: V) {
        // SAFETY: as for `write`.
        unsafe {
            let offset = phase * const { Lines::new::<V>(P).line };
            let to = self.to[0].add(offset);
            (self.changed, self.occupied) = (self.changed | (next ^ V::load(to)), self.occupied | next);
            next.store(to);
            next.store(self.to[1].add(offset));
        }
    }
}
