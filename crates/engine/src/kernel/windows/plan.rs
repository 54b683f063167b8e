//! Covering the columns that may change with windows.

use super::activity::{Activity, CHANGED, Findings};
use super::cells::Cells;
use super::columns::{ALL_WORDS, Ring, WINDOW};

/// From its low bits up: its position in the cells, its first pair within a word, and that word in the findings.
#[derive(Clone, Copy, Default)]
pub struct Window(u32);

impl Window {
    /// The fields never overflow, so windows can be added up from parts.
    #[inline(always)]
    fn part(at: usize, pair: u32, word: usize) -> u32 {
        at as u32 + (pair << 16) + ((word as u32) << 24)
    }

    #[inline(always)]
    pub fn at(self) -> usize {
        self.0 as usize & 0xFFFF
    }

    /// Adds some of its pairs to a set of the findings. A blue window's go to the set after that.
    #[inline(always)]
    pub fn report(self, findings: &mut Findings, set: usize, pairs: u8) {
        let word = self.0 as usize >> 24;
        let set = if set == CHANGED[0] { CHANGED[word / ALL_WORDS % 2] } else { set };
        findings.0[set].0[word % ALL_WORDS] |= u64::from(pairs).wrapping_shl(self.0 >> 16);
    }
}

/// A list that takes or drops an item without a branch.
pub struct List<'a, T> {
    items: &'a mut [T; 256],
    length: usize,
}

impl<T> List<'_, T> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.length % 256] = item;
        self.length += usize::from(wanted);
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items[..self.length]
    }
}

/// Room for a plan. It is apart from the lists' lengths so that these can stay in registers.
pub struct Room([[Window; 256]; 2], [usize; 256]);

impl Room {
    pub fn new() -> Room {
        Room([[Window::default(); 256]; 2], [0; 256])
    }
}

/// The work of one round.
pub struct Plan<'a> {
    pub one_colour: List<'a, Window>,
    pub two_colours: List<'a, Window>,
    /// The planes whose first or last columns may change.
    pub wraps: List<'a, usize>,
}

impl<'a> Plan<'a> {
    /// The next round of the first so many games.
    #[inline(always)]
    pub fn new<const P: usize, const WORDS: usize>(
        Room([one_colour, two_colours], wraps): &'a mut Room,
        ring: &Ring<WORDS>,
        activity: &Activity,
        games: usize,
    ) -> Plan<'a> {
        let mut plan = Plan {
            one_colour: List { items: one_colour, length: 0 },
            two_colours: List { items: two_colours, length: 0 },
            wraps: List { items: wraps, length: 0 },
        };
        let due = ring.around(activity.changed);
        let near = [ring.around(activity.lately[0]), ring.around(activity.lately[1])];
        // Settled cells of the other colour do not matter, so long as the two are nowhere close.
        let (reds, blues) = (near[0] & (due | near[1]), near[1] & (due | near[0]));
        let at_edges = [due & near[0] & ring.edges(), due & near[1] & ring.edges()];
        for game in 0..games {
            let (origin, plane) = (Cells::<P, WORDS>::origin(game), Cells::<P, WORDS>::PLANE);
            plan.wraps.push_if(!Ring::<WORDS>::is_empty(&at_edges[0], game), origin);
            plan.wraps.push_if(!Ring::<WORDS>::is_empty(&at_edges[1], game), origin + plane);
            // The first pair that no window has covered yet.
            let mut uncovered = 0;
            for (word, &offset) in ring.offsets.iter().enumerate() {
                let (index, is_last) = (Ring::<WORDS>::index(game, word), word + 1 == WORDS);
                let own = if is_last { !0 << (uncovered.max(ring.split) - offset) } else { !(!0 << ring.split) };
                let (mut due, reds, blues) = (due.0[index] & own, reds.0[index], blues.0[index]);
                let red = Window::part(origin + 2 * offset as usize, 0, index);
                let blue = red + Window::part(plane, 0, ALL_WORDS);
                while due != 0 {
                    let first = due.trailing_zeros();
                    let pair = if is_last { first.min(ring.last_start - offset) } else { first };
                    let (has_red, has_blue) = ((reds >> pair) as u8 != 0, (blues >> pair) as u8 != 0);
                    let window = Window(if has_red { red } else { blue } + pair * Window::part(2, 1, 0));
                    plan.one_colour.push_if(!(has_red & has_blue), window);
                    plan.two_colours.push_if(has_red & has_blue, window);
                    due &= !0 << WINDOW << pair;
                    uncovered = pair + WINDOW;
                }
            }
        }
        plan
    }
}
