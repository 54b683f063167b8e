//! Boards of any size under any rule, at a cost that follows the activity and not the area.
//!
//! The board is cut into *bands* of up to 40 rows. A *window* loads 32 columns of a band, with four rows of the bands
//! above and below, and takes a *round* of four steps in registers. Each step spoils the outermost cells, which leaves
//! 24 columns of the band's own rows to store in the other buffer.
//!
//! ```text
//!                      4            24 columns            4
//!                   ┌─────┬────────────────────────────┬─────┐   4 rows
//!   ────────────────┼─────┼────────────────────────────┼─────┼──────────────
//!   a band          │     │           stored           │     │   up to 40 rows
//!   ────────────────┼─────┼────────────────────────────┼─────┼──────────────
//!                   └─────┴────────────────────────────┴─────┘   4 rows
//! ```
//!
//! `cells` has the layout in memory, `agenda` lays windows over what may change, and `step` steps them.

mod agenda;
#[forbid(unsafe_code)]
mod cells;
mod step;

use self::agenda::Agenda;
use self::cells::Cells;
use super::{Conditions, Opening, Queue};
use crate::Rule;
use crate::circuit::{Fitted, Life};
use crate::vector::Bits;

/// The steps in a round, and so the cells that a window reads on each side of its results.
const STEPS: usize = 4;

/// Plays on vectors of which `PARTS` make up a window's 32 columns.
pub fn play<V: Bits, const PARTS: usize>(conditions: Conditions, queue: &mut dyn Queue) {
    const { assert!(PARTS * size_of::<V>() == 64) };
    let mut cells = Cells::<PARTS>::new(conditions.torus);
    let (mut agenda, mut opening) = (Agenda::new(&cells), Opening::default());
    V::outlined(
        #[inline(always)]
        || {
            let fitted = Fitted::<V>::new(conditions.rule);
            while let Some(ticket) = queue.next(&mut opening) {
                agenda.open(&mut cells, &opening);
                let mut left = (conditions.steps - opening.step) as usize;
                while left > 0 && agenda.plan(conditions.skip) {
                    if conditions.is_stopped() {
                        return;
                    }
                    // The steps that make no whole round come first, while there is least to step.
                    let steps = (left - 1) % STEPS + 1;
                    // SAFETY: the agenda was made for these cells.
                    match conditions.rule {
                        Rule::LIFE => unsafe { step::round::<V, _, PARTS>(&Life, &mut cells, &mut agenda, steps) },
                        _ => unsafe { step::round::<V, _, PARTS>(&fitted, &mut cells, &mut agenda, steps) },
                    }
                    cells.swap();
                    agenda.advance(&mut cells, steps == STEPS);
                    left -= steps;
                }
                queue.finish(ticket, cells.count(agenda.touched()), &|| cells.board(agenda.touched()));
                agenda.clear(&mut cells);
            }
        },
    );
}
