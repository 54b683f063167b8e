//! Many small games at once, one in each bit lane.
//!
//! A small board is nearly all active until it settles, so there is little space to skip, and what counts is the
//! cost of a step. A game that settles or runs out of time gives its lane to the next in the queue.

mod cells;

use self::cells::{Cells, Layout};
use super::{Course, Opening, Queue};
use crate::board::ones;
use crate::circuit::{Circuit, Life, LifeLike};
use crate::vector::Bits;
use crate::{Rule, Torus};

/// As many as 512 bits hold.
const MOST_GAMES: usize = 32;

pub fn fits(torus: Torus) -> bool {
    torus.width() <= 256 && torus.height() <= 255
}

/// The words that a step computes.
pub fn words(torus: Torus) -> usize {
    Layout::new(torus).words()
}

pub fn play<V: Bits>(course: Course, queue: &mut dyn Queue) {
    V::outlined(
        #[inline(always)]
        || match course.rule {
            Rule::LIFE => play_with::<V, _>(&Life, course, queue),
            rule => play_with::<V, _>(&LifeLike::new(rule), course, queue),
        },
    );
}

#[inline(always)]
pub(super) fn play_with<V: Bits, C: Circuit<V>>(circuit: &C, course: Course, queue: &mut dyn Queue) {
    // A check costs a fifth of a step, and a settled game idles until the next one.
    let rounds_between_checks = (course.rounds() / 40).clamp(3, 8);
    let mut cells = Cells::<V>::new(Layout::new(course.torus));
    let mut opening = Opening::default();
    let (mut tickets, mut rounds_left) = ([0; MOST_GAMES], [u32::MAX; MOST_GAMES]);
    let lanes = size_of::<V>() / 2;
    let mut playing = 0u32;
    while !course.is_stopped() {
        for game in ones(u64::from(!playing) & ((1 << lanes) - 1)).map(|game| game as usize) {
            let Some(ticket) = queue.next(&mut opening) else { break };
            cells.open(game, &opening);
            (tickets[game], rounds_left[game]) = (ticket, course.rounds());
            playing |= 1 << game;
        }
        if playing == 0 {
            return;
        }

        let rounds = rounds_left[..lanes].iter().copied().fold(rounds_between_checks, u32::min);
        let mut over = 0;
        if rounds > 0 {
            for step in 0..2 * rounds as usize - 1 {
                cells.step::<C, false>(circuit, step % 2);
            }
            let changed = cells.step::<C, true>(circuit, 1);
            over = if course.skip { !changed } else { 0 };
        }
        for (game, left) in rounds_left[..lanes].iter_mut().enumerate() {
            *left -= rounds * (playing >> game & 1);
            over |= u32::from(*left == 0) << game;
        }
        over &= playing;
        if over == 0 {
            continue;
        }

        let buffer = course.final_buffer();
        for game in ones(u64::from(over)).map(|game| game as usize) {
            queue.finish(tickets[game], cells.count(game, buffer), &|| cells.board(game, buffer));
            rounds_left[game] = u32::MAX;
        }
        cells.clear(over);
        playing &= !over;
    }
}
