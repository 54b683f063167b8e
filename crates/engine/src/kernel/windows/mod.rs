//! Boards of middling size, stepped only in windows of 16 columns that follow the activity.
//!
//! In a game of evolved genomes, about two columns in five are still changing, and the colours share very
//! few. So each round of two steps covers the changing columns with windows, which may start at any even
//! column, and a window away from the front line takes the one-colour circuit at half the cost.
//!
//! Several games go side by side. Their windows make lists long enough to spare mispredicted branches, and
//! a store has left the processor's queue before the next step loads across it.

mod activity;
mod cells;
mod columns;
mod plan;
mod step;

use self::activity::{Activity, CHANGED, Findings, MIXED, VACANT};
use self::cells::Cells;
use self::columns::{ALL_WORDS, Ring, widest};
use self::plan::{Plan, Room};
use self::step::{ANY_TWIN, NO_TWIN};
use super::{Course, Opening, Queue};
use crate::Torus;
use crate::vector::Vector;

pub fn fits(torus: Torus) -> bool {
    (16..=widest(2)).contains(&torus.width()) && torus.height() <= 126
}

/// Plays Life, with the fewest phases that hold a column.
pub fn play<V: Vector>(course: Course, queue: &mut dyn Queue) {
    let (height, is_narrow) = (course.torus.height(), course.torus.width() <= widest(1));
    // The twin phases that the proportional boards have are compiled apart, as are the two that fill their slots.
    macro_rules! play {
        ($phases:literal, $words:literal, [$($twin:tt),*]) => {{
            let round = match if height == 16 * $phases { NO_TWIN } else { height as usize % $phases } {
                $($twin if V::IS_TUNED => round::<V, $phases, $words, $twin>,)*
                _ => round::<V, $phases, $words, ANY_TWIN>,
            };
            V::outlined(#[inline(always)] || play_rounds::<$phases, $words>(course, queue, round))
        }};
    }
    let fills_its_slots = V::IS_TUNED && (height == 48 && is_narrow || height == 96);
    match if fills_its_slots { height / 16 } else { (height + 2).div_ceil(16) } {
        ..=2 if is_narrow => play!(2, 1, []),
        3 if is_narrow => play!(3, 1, [0, NO_TWIN]),
        4 if is_narrow => play!(4, 1, [0, 1, 2, 3]),
        ..=5 => play!(5, 2, [0, 1, 2, 3, 4]),
        6 => play!(6, 2, [0, 3, NO_TWIN]),
        7 => play!(7, 2, [1, 4, 5]),
        _ => play!(8, 2, []),
    }
}

#[derive(Clone, Copy)]
struct Game {
    ticket: usize,
    rounds_left: u32,
}

type Round<const P: usize, const WORDS: usize> = fn(Plan, &mut Cells<P, WORDS>, &mut Findings);

/// Takes the planned windows two steps on.
fn round<V: Vector, const P: usize, const WORDS: usize, const TWIN: usize>(
    plan: Plan,
    cells: &mut Cells<P, WORDS>,
    findings: &mut Findings,
) {
    V::outlined(
        #[inline(always)]
        || {
            // Without a vector of its own the stack is not aligned, and spilled registers straddle cache lines.
            std::hint::black_box(&mut V::splat(0));
            let stepper = cells.stepper();
            // SAFETY, here and below: the plan made each position from a game's origin and a window's start.
            for window in plan.one_colour.items() {
                unsafe { stepper.step::<V, TWIN, false, 0>(window.at()) };
            }
            for window in plan.two_colours.items() {
                unsafe { stepper.step::<V, TWIN, true, 0>(window.at()) };
            }
            plan.wraps.items().iter().for_each(|&plane| cells.wrap(plane, 1));

            let stepper = cells.stepper();
            for &window in plan.one_colour.items() {
                let report = unsafe { stepper.step::<V, TWIN, false, 1>(window.at()) };
                window.report(findings, CHANGED[0], report.changed);
            }
            for &window in plan.two_colours.items() {
                let report = unsafe { stepper.step::<V, TWIN, true, 1>(window.at()) };
                window.report(findings, MIXED, report.changed);
                window.report(findings, VACANT[0], report.vacant[0]);
                window.report(findings, VACANT[1], report.vacant[1]);
            }
            plan.wraps.items().iter().for_each(|&plane| cells.wrap(plane, 0));
        },
    );
}

#[inline(always)]
fn play_rounds<const P: usize, const WORDS: usize>(course: Course, queue: &mut dyn Queue, round: Round<P, WORDS>) {
    // As many games as the first-level cache holds.
    let most_games = (24 / P).min(Ring::<WORDS>::GAMES);
    let ring = Ring::<WORDS>::new(course.torus.width());
    let mut cells = Cells::<P, WORDS>::new(course.torus, most_games);
    let (mut room, mut activity, mut opening) = (Room::new(), Activity::default(), Opening::default());
    let mut games = [None::<Game>; ALL_WORDS];
    let mut drained = false;
    while !course.is_stopped() {
        let mut is_playing = false;
        for (index, place) in games[..most_games].iter_mut().enumerate() {
            let (origin, buffer) = (Cells::<P, WORDS>::origin(index), course.final_buffer());
            while place.is_some() || !drained {
                let Some(game) = place else {
                    *place = queue.next(&mut opening).map(|ticket| Game { ticket, rounds_left: course.rounds() });
                    drained = place.is_none();
                    if !drained {
                        activity.start(&ring, index, cells.open(origin, &opening));
                    }
                    continue;
                };
                if !course.skip {
                    activity.start(&ring, index, [!0; 2]);
                }
                if game.rounds_left > 0 && !Ring::<WORDS>::is_empty(&activity.changed, index) {
                    (game.rounds_left, is_playing) = (game.rounds_left - 1, true);
                    break;
                }
                queue.finish(game.ticket, cells.count(origin, buffer), &|| cells.board(origin, buffer));
                activity.start(&ring, index, [0; 2]);
                *place = None;
            }
        }
        if !is_playing {
            return;
        }
        let mut findings = Findings::default();
        round(Plan::new::<P, WORDS>(&mut room, &ring, &activity, most_games), &mut cells, &mut findings);
        activity.update(&ring, &findings);
    }
}
