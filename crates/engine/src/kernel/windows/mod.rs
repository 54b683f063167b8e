//! Boards of middling size, stepped only in windows of 16 columns that follow the activity.
//!
//! In a game of evolved genomes, about two columns in five are still changing, and the colours share very
//! few. So each round of two steps covers the changing columns with windows, which may start at any even
//! column, and a window away from the front line takes the one-colour circuit at half the cost.
//!
//! Several games go side by side. Their windows make lists long enough to spare mispredicted branches, and
//! a store has left the processor's queue before the next step loads across it.

mod cells;
mod columns;

use std::marker::PhantomData;

use self::cells::Cells;
use self::columns::{Columns, Ring};
use super::{Course, Opening, Queue, Stepper};
use crate::Torus;
use crate::circuit::Circuit;
use crate::vector::Vector;

const MAX_GAMES: usize = 8;

pub fn fits(torus: Torus) -> bool {
    (2..=256).contains(&torus.width()) && torus.height() <= 126
}

/// The phases for a torus. Only kernels with five or more have sets wide enough for over 128 columns.
pub fn phases(torus: Torus) -> u32 {
    (torus.height() + 2).div_ceil(16).max(if torus.width() > 128 { 5 } else { 2 })
}

#[derive(Clone, Copy)]
struct Game<M> {
    ticket: usize,
    origin: usize,
    rounds_left: u32,
    /// The columns that differ from two steps ago.
    changed: M,
    /// At least the columns that hold each colour. Only windows of two colours shrink these.
    occupied: [M; 2],
    /// The same a round ago, which bounds what the other buffer holds.
    occupied_before: [M; 2],
}

#[derive(Clone, Copy, Default)]
struct Window {
    at: u32,
    game: u8,
    pair: u8,
    colour: u8,
}

/// A list that takes or drops an item without a branch.
struct List<T> {
    items: [T; 256],
    length: u8,
}

impl<T: Copy + Default> List<T> {
    fn new() -> Self {
        List { items: [T::default(); 256], length: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[usize::from(self.length)] = item;
        self.length += u8::from(wanted);
    }

    #[inline(always)]
    fn items(&self) -> &[T] {
        &self.items[..usize::from(self.length)]
    }
}

/// The work of one round.
struct Plan {
    one_colour: List<Window>,
    two_colours: List<Window>,
    /// The planes whose first or last columns are stepped.
    wraps: List<u32>,
}

pub struct Windows<const P: usize, M>(PhantomData<M>);

impl<const P: usize, M: Columns> Windows<P, M> {
    /// As many games as the first-level cache holds.
    const GAMES: usize = match P {
        ..=3 => MAX_GAMES,
        4 => 6,
        _ => 3,
    };

    /// Adds the windows that a game needs for its next two steps.
    #[inline(always)]
    fn plan(plan: &mut Plan, ring: &Ring<M>, skip: bool, index: usize, game: &mut Game<M>) {
        let near = |colour: usize| ring.around(game.occupied[colour] | game.occupied_before[colour]);
        let (mut left, red, blue) =
            if skip { (ring.around(game.changed), near(0), near(1)) } else { (ring.all, ring.all, ring.all) };
        let (front, edges) = (red & blue, ring.last_two | M::from(1));
        let mut wraps = [false; 2];
        while left != M::NONE {
            let pair = left.first();
            let window = M::from(0xFF) << pair;
            let (has_red, has_blue) = (window & left & red != M::NONE, window & left & blue != M::NONE);
            // Settled cells of the other colour are no reason, so long as the two are nowhere close.
            let both = (has_red & has_blue) | (window & front != M::NONE);
            let colour = u8::from(has_blue & !both);
            let at = (game.origin + usize::from(colour) * Cells::<P, M>::PLANE) as u32 + 2 * pair;
            let item = Window { at, game: index as u8, pair: pair as u8, colour };
            plan.one_colour.push_if(!both, item);
            plan.two_colours.push_if(both, item);
            let at_edge = window & edges != M::NONE;
            wraps = [wraps[0] | (at_edge & (colour == 0)), wraps[1] | (at_edge & (both | has_blue))];
            left = left & !window;
        }
        plan.wraps.push_if(wraps[0], game.origin as u32);
        plan.wraps.push_if(wraps[1], (game.origin + Cells::<P, M>::PLANE) as u32);
        (game.changed, game.occupied_before) = (M::NONE, game.occupied);
        game.rounds_left -= 1;
    }

    /// Takes the planned windows one step from buffer `FROM`. The second step of a round reports to the games.
    #[inline(always)]
    fn step<V: Vector, C: Circuit<V>, const FROM: usize>(
        circuit: &C,
        plan: &Plan,
        cells: &mut Cells<P, M>,
        games: &mut [Game<M>; MAX_GAMES],
    ) {
        for window in plan.one_colour.items() {
            // SAFETY: `plan` made the position from a game's origin and one of its columns.
            let report = unsafe { cells.step::<V, C, false, FROM>(circuit, window.at as usize) };
            if FROM == 1 {
                let game = &mut games[usize::from(window.game) % MAX_GAMES];
                let changed = M::from(report.changed) << window.pair.into();
                let occupied = &mut game.occupied[usize::from(window.colour) % 2];
                (game.changed, *occupied) = (game.changed | changed, *occupied | changed);
            }
        }
        for window in plan.two_colours.items() {
            // SAFETY: likewise.
            let report = unsafe { cells.step::<V, C, true, FROM>(circuit, window.at as usize) };
            if FROM == 1 {
                let game = &mut games[usize::from(window.game) % MAX_GAMES];
                let placed = |pairs: u8| M::from(pairs) << window.pair.into();
                game.changed = game.changed | placed(report.changed);
                for (occupied, pairs) in game.occupied.iter_mut().zip(report.occupied) {
                    *occupied = *occupied & !placed(0xFF) | placed(pairs);
                }
            }
        }
        for &plane in plan.wraps.items() {
            cells.wrap(plane as usize, 1 - FROM);
        }
    }
}

impl<const P: usize, M: Columns> Stepper for Windows<P, M> {
    #[inline(always)]
    fn play<V: Vector, C: Circuit<V>>(circuit: &C, course: Course, queue: &mut dyn Queue) {
        let ring = Ring::<M>::new(course.torus.width());
        let mut cells = Cells::<P, M>::new(course.torus, Self::GAMES);
        let mut plan = Plan { one_colour: List::new(), two_colours: List::new(), wraps: List::new() };
        let mut opening = Opening::default();
        let none = [M::NONE; 2];
        let mut games: [Game<M>; MAX_GAMES] = std::array::from_fn(|game| {
            let origin = Cells::<P, M>::origin(game);
            Game { ticket: 0, origin, rounds_left: 0, changed: M::NONE, occupied: none, occupied_before: none }
        });
        let (mut playing, mut drained) = (0, false);
        while !course.is_stopped() && (playing > 0 || !drained) {
            while playing < Self::GAMES && !drained {
                let Some(ticket) = queue.next(&mut opening) else {
                    drained = true;
                    break;
                };
                let origin = games[playing].origin;
                let occupied = cells.open(origin, &opening);
                let (rounds_left, changed) = (course.rounds(), occupied[0] | occupied[1]);
                games[playing] = Game { ticket, origin, rounds_left, changed, occupied, occupied_before: none };
                playing += 1;
            }

            (plan.one_colour.length, plan.two_colours.length, plan.wraps.length) = (0, 0, 0);
            let mut index = 0;
            while index < playing {
                let game = &mut games[index % MAX_GAMES];
                // A window that overhangs the last column reports on columns that do not exist.
                game.changed = game.changed & ring.all;
                game.occupied = [game.occupied[0] & ring.all, game.occupied[1] & ring.all];
                if game.rounds_left > 0 && (game.changed != M::NONE || !course.skip) {
                    Self::plan(&mut plan, &ring, course.skip, index, game);
                    index += 1;
                } else {
                    let (origin, buffer) = (game.origin, course.final_buffer());
                    queue.finish(game.ticket, cells.count(origin, buffer), &|| cells.board(origin, buffer));
                    playing -= 1;
                    games.swap(index, playing);
                }
            }
            Self::step::<V, C, 0>(circuit, &plan, &mut cells, &mut games);
            Self::step::<V, C, 1>(circuit, &plan, &mut cells, &mut games);
        }
    }
}
