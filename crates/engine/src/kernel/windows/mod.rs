//! Boards of middling size under B3/S23, stepped only in windows of columns that follow the activity.
//!
//! Each *round* covers the columns that may change with windows, which start at any even column and cross the
//! seam. A window away from the front line takes the one-colour circuit, at half the cost.
//!
//! | Stepper | Vectors | A window yields | A round is |
//! |---|---|---|---|
//! | `narrow` | 256 bits | 16 columns | 2 steps, each through memory |
//! | `wide` | 512 bits | 26 columns of 32 | 4 steps in registers |
//!
//! Several games go side by side. They are planned together, their windows make lists long enough to spare
//! mispredicted branches, and a store has left the processor's queue before the next step loads across it.

mod activity;
#[forbid(unsafe_code)]
mod cells;
mod columns;
pub mod narrow;
mod plan;
#[cfg(any(target_arch = "x86_64", test))]
pub mod wide;

use self::activity::{Activity, Findings};
use self::cells::{Cells, Lines};
use self::columns::Ring;
use self::plan::Plan;
use super::{Conditions, Opening, Queue};
use crate::Torus;
use crate::board::ones;
use crate::vector::{Bits, assert_bounds};

/// A way to step windows.
pub trait Stepper {
    type Vector: Bits;
    /// The steps in a round.
    const STEPS: u32;
    /// The columns of results in a window.
    const COLUMNS: usize;
    /// The columns that a window reads on either side of those.
    const BESIDE: usize;
    /// Whether a round goes from one buffer to the other, rather than there and back.
    const SWAPS: bool;

    /// The phases that hold a torus, if it fits, and the round for them.
    fn choose(torus: Torus) -> Option<(usize, Round<Self::Vector>)>;
}

/// Steps the planned windows out of a buffer, for a round. Without findings to report, it takes one step only.
///
/// # Safety
/// The cells must be laid out for the torus and the phases that this round was chosen for, the buffer must be 0 or 1,
/// and the plan must [lie within](Plan::lies_within) the cells. Only tests check that.
type Round<V> = unsafe fn(&mut Cells, usize, &Plan<V>, Option<&mut Findings<V>>);

#[derive(Clone, Copy)]
struct Game {
    ticket: usize,
    /// The round at which its time is up, but for the steps that do not make a round.
    end: u64,
    odd_steps: usize,
}

pub fn fits<S: Stepper>(torus: Torus) -> bool {
    // A window must not be near both ends of a line.
    let is_wide_enough = torus.width() as usize >= 2 * (S::COLUMNS + S::BESIDE);
    is_wide_enough && torus.width().is_multiple_of(2) && torus.height() >= 16 && S::choose(torus).is_some()
}

pub fn play<S: Stepper>(conditions: Conditions, queue: &mut dyn Queue) {
    let (phases, round) = S::choose(conditions.torus).expect("the torus fits");
    let lines = Lines::new::<S::Vector>(phases);
    S::Vector::outlined(
        #[inline(always)]
        || match lines.words {
            1 => play_rounds::<S, 1>(conditions, queue, lines, round),
            _ => play_rounds::<S, 2>(conditions, queue, lines, round),
        },
    );
}

#[inline(always)]
fn play_rounds<S: Stepper, const WORDS: usize>(
    conditions: Conditions,
    queue: &mut dyn Queue,
    lines: Lines,
    round: Round<S::Vector>,
) {
    let ring = Ring::<S::Vector, WORDS>::new(conditions.torus.width());
    // A position has 16 bits.
    let most_games = Ring::<S::Vector, WORDS>::GAMES.min((1 << 15) / lines.buffer).min(conditions.games.max(4));
    let mut cells = Cells::new(conditions.torus, lines, most_games);
    let (mut plan, mut activity, mut opening) =
        (Plan::new::<S, WORDS>(&ring, lines), Activity::new(), Opening::default());
    let mut games: Vec<Option<Game>> = vec![None; most_games];
    // The rounds so far, the first at which a game runs out of time, and the first word of each game in play.
    let (mut clock, mut deadline, mut playing, mut drained) = (0u64, 0, 0, false);
    while !conditions.is_stopped() {
        let buffer = if S::SWAPS { clock as usize % 2 } else { 0 };
        if !conditions.skip {
            ones(playing).for_each(|word| activity.start(&ring, word as usize / WORDS, [!0; 2]));
        }
        let changed = u64::from(activity.changed.inhabited());
        let settled = playing & !(changed | changed >> (WORDS - 1));
        if settled == 0 && clock < deadline {
            let mut findings = Findings::new();
            plan.cover::<S, WORDS>(&ring, &activity);
            assert_bounds!(plan.lies_within::<S>(&cells));
            // SAFETY, here and below: the lines are the round's, and the plan covers only games that the cells hold.
            unsafe { round(&mut cells, buffer, &plan, Some(&mut findings)) };
            activity.update(&ring, &findings);
            clock += 1;
            continue;
        }

        (deadline, playing) = (u64::MAX, 0);
        for (index, place) in games.iter_mut().enumerate() {
            if let Some(game) = place.take_if(|game| game.end == clock || settled >> (index * WORDS) & 1 == 1) {
                let mut everywhere = Activity::new();
                everywhere.start(&ring, index, [!0; 2]);
                plan.cover::<S, WORDS>(&ring, &everywhere);
                assert_bounds!(plan.lies_within::<S>(&cells));
                (0..game.odd_steps).for_each(|step| unsafe { round(&mut cells, (buffer + step) % 2, &plan, None) });
                let buffer = (buffer + game.odd_steps) % 2;
                queue.finish(game.ticket, cells.count(index, buffer), &|| cells.board(index, buffer));
                activity.start(&ring, index, [0; 2]);
            }
            if place.is_none() && !drained {
                *place = queue.next(&mut opening).map(|ticket| {
                    let steps = conditions.steps - opening.step;
                    Game { ticket, end: clock + u64::from(steps / S::STEPS), odd_steps: (steps % S::STEPS) as usize }
                });
                drained = place.is_none();
                if !drained {
                    activity.start(&ring, index, cells.open(index, buffer, &opening));
                }
            }
            if let Some(game) = place {
                (deadline, playing) = (deadline.min(game.end), playing | 1 << (index * WORDS));
            }
        }
        if playing == 0 {
            return;
        }
    }
}
