//! Several games at once, one in each bit lane, with every cell stepped.
//!
//! Evolved genomes keep half of a board's columns busy until the game ends, so there is little space to skip, and
//! what counts is the cost of a step. A game that settles or runs out of time gives its lane to the next in the queue.

mod cells;
#[forbid(unsafe_code)]
mod layout;
mod pair;
mod step;

use self::cells::Cells;
use self::layout::Layout;
use super::{Conditions, Opening, Queue};
use crate::board::ones;
use crate::circuit::{Circuit, Fitted, Life};
use crate::vector::Bits;
use crate::{Rule, Torus};

/// As many as 512 bits hold.
const MOST_GAMES: usize = 32;

pub fn fits(torus: Torus) -> bool {
    torus.width() <= 256 && (3..=255).contains(&torus.height())
}

/// Eight times the words that a step of so many games takes, on vectors of so many blocks.
pub fn cost(torus: Torus, blocks: usize, games: usize) -> usize {
    Layout::fastest(torus, blocks, games).cost(games)
}

pub fn play<V: Bits>(conditions: Conditions, queue: &mut dyn Queue) {
    let layout = Layout::fastest(conditions.torus, V::BLOCKS, conditions.games);
    V::outlined(
        #[inline(always)]
        || match conditions.rule {
            Rule::LIFE => play_with::<V, _>(&Life, layout, conditions, queue),
            rule => play_with::<V, _>(&Fitted::new(rule), layout, conditions, queue),
        },
    );
}

#[inline(always)]
fn play_with<V: Bits, C: Circuit<V>>(circuit: &C, layout: Layout, conditions: Conditions, queue: &mut dyn Queue) {
    // A check costs half a step, and a settled game idles until the next one.
    let steps_between_checks = 2 * (conditions.steps / 40).clamp(4, 24);
    let (mut cells, mut opening, lanes) = (Cells::<V>::new(layout), Opening::default(), layout.games());
    let (mut tickets, mut taken, mut left) = ([0; MOST_GAMES], [0u32; MOST_GAMES], [u32::MAX; MOST_GAMES]);
    let (mut playing, mut clock) = (0u32, 0u32);
    while !conditions.is_stopped() {
        let before = playing;
        for game in ones(u64::from(!playing) & ((1 << lanes) - 1)).map(|game| game as usize) {
            let Some(ticket) = queue.next(&mut opening) else { break };
            cells.open(game, &opening);
            (tickets[game], taken[game], left[game]) = (ticket, clock, conditions.steps - opening.step);
            playing |= 1 << game;
        }
        if playing == 0 {
            return;
        } else if playing != before {
            cells.mend();
        }

        let steps = left.iter().copied().fold(steps_between_checks, u32::min);
        let changed = cells.advance(circuit, steps) | if conditions.skip { 0 } else { !0 };
        clock = clock.wrapping_add(steps);
        let mut over = 0;
        for (game, left) in left.iter_mut().enumerate() {
            // All that a settled game has left to do is to reach the right phase.
            let remaining = (*left - steps) & if changed >> game & 1 == 1 { !0 } else { 1 };
            let is_playing = playing >> game & 1 == 1;
            *left = if is_playing && remaining > 0 { remaining } else { u32::MAX };
            over |= u32::from(is_playing && remaining == 0) << game;
        }
        for game in ones(u64::from(over)).map(|game| game as usize) {
            queue.finish(tickets[game], cells.count(game), &|| cells.board(game, clock.wrapping_sub(taken[game])));
        }
        if over != 0 {
            cells.clear(over);
            playing &= !over;
        }
    }
}
