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

use self::cells::{ANY_TWIN, Cells};
use self::columns::{Columns, Ring};
use super::{Course, Opening, Queue};
use crate::Torus;
use crate::vector::Vector;

const MAX_GAMES: usize = 8;

pub fn fits(torus: Torus) -> bool {
    (16..=256).contains(&torus.width()) && torus.height() <= 126
}

/// Plays Life, with the fewest phases that hold a column.
pub fn play<V: Vector>(course: Course, queue: &mut dyn Queue) {
    let (height, is_narrow) = (course.torus.height(), course.torus.width() <= 128);
    // The twin phases that the proportional boards have are compiled apart.
    macro_rules! play {
        ($phases:literal, $columns:ty, [$($twin:literal),*]) => {{
            let round = match height % $phases {
                $($twin if V::IS_TUNED => round::<V, $phases, $columns, $twin>,)*
                _ => round::<V, $phases, $columns, ANY_TWIN>,
            };
            V::outlined(#[inline(always)] || play_rounds::<$phases, $columns>(course, queue, round))
        }};
    }
    match (height + 2).div_ceil(16) {
        ..=2 if is_narrow => play!(2, u64, []),
        3 if is_narrow => play!(3, u64, [0]),
        4 if is_narrow => play!(4, u64, [0, 1, 2, 3]),
        ..=5 => play!(5, u128, [0, 1, 2, 3, 4]),
        6 => play!(6, u128, [0, 3]),
        _ => play!(8, u128, []),
    }
}

#[derive(Clone, Copy)]
struct Game<M> {
    ticket: usize,
    origin: u32,
    rounds_left: u32,
    /// The columns in which windows of red, of blue and of both found a difference from two steps ago.
    changed: [M; 3],
    /// At least the columns that hold each colour. Only windows of both shrink these.
    occupied: [M; 2],
    /// The same a round ago, which bounds what the other buffer holds.
    occupied_before: [M; 2],
}

/// A window's position in the cells, its first pair of columns, its game and its colour.
#[derive(Clone, Copy, Default)]
struct Window(u32);

impl Window {
    #[inline(always)]
    fn new(at: u32, pair: u32, game: usize, colour: bool) -> Window {
        Window(at | pair << 16 | (game as u32) << 24 | u32::from(colour) << 31)
    }

    #[inline(always)]
    fn parts(self) -> (usize, u32, usize, usize) {
        let all = self.0 as usize;
        (all & 0xFFFF, self.0 >> 16 & 0x7F, (all >> 24) % MAX_GAMES, all >> 31)
    }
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
    /// The planes whose first or last columns may change.
    wraps: List<u32>,
}

impl Plan {
    /// Adds the windows that cover the columns `due` in a game. `blue` is the distance between its planes.
    #[inline(always)]
    fn cover<M: Columns>(&mut self, ring: &Ring<M>, mut due: M, near: [M; 2], index: usize, origin: u32, blue: u32) {
        let (front, due_red, due_blue) = (near[0] & near[1], due & near[0], due & near[1]);
        self.wraps.push_if(due_red & ring.edges != M::NONE, origin);
        self.wraps.push_if(due_blue & ring.edges != M::NONE, origin + blue);
        while due != M::NONE {
            let pair = due.first().min(ring.last_start);
            // Settled cells of the other colour do not matter, so long as the two are nowhere close.
            let (reds, blues) = ((due_red | front).window(pair), (due_blue | front).window(pair));
            let (both, only_blue) = (reds.min(blues) != 0, reds == 0);
            let window = Window::new(origin + u32::from(only_blue) * blue + 2 * pair, pair, index, only_blue);
            self.one_colour.push_if(!both, window);
            self.two_colours.push_if(both, window);
            due = due & !(M::from(0xFF) << pair);
        }
    }
}

type Round<const P: usize, M> = fn(&Plan, &mut Cells<P, M>, &mut [Game<M>; MAX_GAMES]);

/// Takes the planned windows two steps on.
fn round<V: Vector, const P: usize, M: Columns, const TWIN: usize>(
    plan: &Plan,
    cells: &mut Cells<P, M>,
    games: &mut [Game<M>; MAX_GAMES],
) {
    V::outlined(
        #[inline(always)]
        || {
            let stepper = cells.stepper();
            // SAFETY, here and below: the plan made each position from a game's origin and a window's start.
            for window in plan.one_colour.items() {
                unsafe { stepper.step::<V, TWIN, false, 0>(window.parts().0) };
            }
            for window in plan.two_colours.items() {
                unsafe { stepper.step::<V, TWIN, true, 0>(window.parts().0) };
            }
            plan.wraps.items().iter().for_each(|&plane| cells.wrap(plane as usize, 1));

            let stepper = cells.stepper();
            for window in plan.one_colour.items() {
                let (at, pair, game, colour) = window.parts();
                let report = unsafe { stepper.step::<V, TWIN, false, 1>(at) };
                let changed = &mut games[game].changed[colour];
                *changed = *changed | M::from(report.changed) << pair;
            }
            for window in plan.two_colours.items() {
                let (at, pair, game, _) = window.parts();
                let report = unsafe { stepper.step::<V, TWIN, true, 1>(at) };
                let Game { changed, occupied, .. } = &mut games[game];
                changed[2] = changed[2] | M::from(report.changed) << pair;
                for (occupied, pairs) in occupied.iter_mut().zip(report.occupied) {
                    *occupied = *occupied ^ M::from(occupied.window(pair) ^ pairs) << pair;
                }
            }
            plan.wraps.items().iter().for_each(|&plane| cells.wrap(plane as usize, 0));
        },
    );
}

#[inline(always)]
fn play_rounds<const P: usize, M: Columns>(course: Course, queue: &mut dyn Queue, round: Round<P, M>) {
    // As many games as the first-level cache holds.
    let most_games = (24 / P).min(if M::PAIRS > 64 { 4 } else { MAX_GAMES });
    let ring = Ring::<M>::new(course.torus.width());
    let mut cells = Cells::<P, M>::new(course.torus, most_games);
    let mut plan = Plan { one_colour: List::new(), two_colours: List::new(), wraps: List::new() };
    let mut opening = Opening::default();
    let none = [M::NONE; 2];
    let mut games: [Game<M>; MAX_GAMES] = std::array::from_fn(|game| {
        let origin = Cells::<P, M>::origin(game) as u32;
        Game { ticket: 0, origin, rounds_left: 0, changed: [M::NONE; 3], occupied: none, occupied_before: none }
    });
    let (mut playing, mut drained) = (0, false);
    while !course.is_stopped() && (playing > 0 || !drained) {
        while playing < most_games && !drained {
            let Some(ticket) = queue.next(&mut opening) else {
                drained = true;
                break;
            };
            let origin = games[playing].origin;
            let [red, blue] = cells.open(origin as usize, &opening);
            let (rounds_left, changed) = (course.rounds(), [red, blue, M::NONE]);
            games[playing] = Game { ticket, origin, rounds_left, changed, occupied: none, occupied_before: none };
            playing += 1;
        }

        (plan.one_colour.length, plan.two_colours.length, plan.wraps.length) = (0, 0, 0);
        let mut index = 0;
        while index < playing {
            let game = &mut games[index % MAX_GAMES];
            let [red, blue, both] = if course.skip { game.changed } else { [ring.all; 3] };
            let changed = red | blue | both;
            if game.rounds_left == 0 || changed == M::NONE {
                let (origin, buffer) = (game.origin as usize, course.final_buffer());
                queue.finish(game.ticket, cells.count(origin, buffer), &|| cells.board(origin, buffer));
                playing -= 1;
                games.swap(index, playing);
                continue;
            }
            let (occupied, before) = ([game.occupied[0] | red, game.occupied[1] | blue], game.occupied_before);
            let near = [ring.around(occupied[0] | before[0]), ring.around(occupied[1] | before[1])];
            plan.cover(&ring, ring.around(changed), near, index, game.origin, Cells::<P, M>::PLANE as u32);
            (game.changed, game.occupied, game.occupied_before) = ([M::NONE; 3], occupied, occupied);
            game.rounds_left -= 1;
            index += 1;
        }
        round(&plan, &mut cells, &mut games);
    }
}
