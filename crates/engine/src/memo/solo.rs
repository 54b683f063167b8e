//! What a shape becomes when it is alone.

use rustc_hash::FxHashMap;

use crate::board::ones;
use crate::circuit::{Circuit, Life, LifeLike, Sum};
use crate::vector::Portable;
use crate::{Rule, Shape};

/// The steps at which states are compared. Most genomes that ever become the same do so early.
pub const RUNGS: [u32; 8] = [0, 2, 4, 6, 9, 12, 16, 24];
/// The longest side of a shape that is followed.
pub const MAX_SIDE: u16 = 40;
/// The bits of a state's number: a class, then which of its orientations.
pub const STATE_BITS: u32 = 19;
/// The state with no cells.
pub const EMPTY: u64 = 0;

/// The reach of a rung that was not attained: it is within range of everything.
const EVERYWHERE: i16 = 4000;

/// A shape's first steps on the plane. Lengths are in half cells from the centre of its box, so that
/// mirroring only changes signs.
#[derive(Clone)]
pub struct Solo {
    /// For left, right, up and down, how far the centres of live cells reach before each rung.
    pub reach: [[i16; RUNGS.len()]; 4],
    pub states: [State; RUNGS.len()],
}

#[derive(Clone, Copy, Default)]
pub struct State {
    class: u16,
    /// The centre of the cells' bounding box.
    pub centre: [i8; 2],
    /// For each turn, in 4 bits, which of the class's distinct orientations it gives.
    orientations: u32,
}

impl State {
    /// Equal numbers mean the same step and, but for their position, the same cells.
    #[inline]
    pub fn number(self, turn: u8) -> u32 {
        u32::from(self.class) << 3 | self.orientations >> (4 * turn) & 7
    }
}

/// Numbers the states met so far, taking those that are turns of each other as one class.
#[derive(Default)]
pub struct Classes(FxHashMap<(u8, Box<[u64]>), u16>);

/// A patch of the plane, with a row in each word. Its outermost cells stay dead.
struct Frame {
    rows: [u64; 64],
    /// The bounding box as left, right, top and bottom, unless there are no cells.
    bounds: Option<[usize; 4]>,
}

impl Frame {
    fn new(rows: [u64; 64], within: std::ops::Range<usize>) -> Frame {
        let columns = rows[within.clone()].iter().fold(0, |all, row| all | row);
        let mut used = within.filter(|&y| rows[y] != 0);
        let bounds = used.next().map(|top| {
            [columns.trailing_zeros() as usize, columns.ilog2() as usize, top, used.next_back().unwrap_or(top)]
        });
        Frame { rows, bounds }
    }

    /// The next step, unless it might not fit.
    fn step<C: Circuit<Portable>>(&self, circuit: &C) -> Option<Frame> {
        let Some([left, right, top, bottom]) = self.bounds else { return Some(Frame::new(self.rows, 0..0)) };
        if left < 1 || right > 62 || top < 2 || bottom > 58 {
            return None;
        }
        let four = |y: usize| -> [u64; 4] { self.rows[y..y + 4].try_into().expect("four rows") };
        let sum = |y: usize| -> Sum<_> {
            C::live_sum(Portable(four(y).map(|row| row << 1)), Portable(four(y)), Portable(four(y).map(|row| row >> 1)))
        };
        let mut rows = [0; 64];
        for y in (top - 1..=bottom + 1).step_by(4) {
            let Portable(next) = circuit.live([sum(y), sum(y - 1), sum(y + 1)], Portable(four(y)));
            rows[y..y + 4].copy_from_slice(&next);
        }
        Some(Frame::new(rows, top - 1..bottom + 2))
    }
}

impl Classes {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The class of a frame's cells and their orientations. Class 0 is kept for no cells.
    fn classify(&mut self, rung: usize, frame: &Frame, [left, right, top, bottom]: [usize; 4]) -> (u16, u32) {
        let (width, height) = (right - left + 1, bottom - top + 1);
        // Turn t is rows[t >> 2][column mirror], read downwards or upwards.
        let mut rows = [[[0u64; 64]; 2]; 2];
        for (y, &row) in frame.rows[top..=bottom].iter().enumerate() {
            for x in ones(row >> left).map(|x| x as usize) {
                rows[0][0][y] |= 1 << x;
                rows[0][1][y] |= 1 << (width - 1 - x);
                rows[1][0][x] |= 1 << y;
                rows[1][1][x] |= 1 << (height - 1 - y);
            }
        }
        let turned = |turn: usize| {
            let (across, down) = if turn < 4 { (turn & 1, turn & 2) } else { (turn >> 1 & 1, turn & 1) };
            let rows = &rows[turn / 4][across][..[height, width][turn / 4]];
            (0..rows.len()).map(move |y| rows[if down == 0 { y } else { rows.len() - 1 - y }])
        };
        let mut turns = [0, 1, 2, 3, 4, 5, 6, 7];
        turns.sort_unstable_by(|&a, &b| turned(a).cmp(turned(b)));
        let (mut rank, mut orientations) = (0, 0);
        for pair in turns.windows(2) {
            rank += u32::from(turned(pair[0]).ne(turned(pair[1])));
            orientations |= rank << (4 * pair[1]);
        }
        let next = u16::try_from(self.len() + 1).expect("the memo is renewed before its classes run out");
        (*self.0.entry((rung as u8, turned(turns[0]).collect())).or_insert(next), orientations)
    }

    /// Follows a shape whose sides are at most `MAX_SIDE`.
    pub fn follow(&mut self, rule: Rule, shape: &Shape) -> Solo {
        let corner = [shape.width, shape.height].map(|side| usize::from(62 - side) / 2);
        let mut rows = [0; 64];
        for &[x, y] in &shape.cells {
            rows[corner[1] + usize::from(y)] |= 1 << (corner[0] + usize::from(x));
        }
        let middle =
            [(0, shape.width), (1, shape.height)].map(|(axis, side)| 2 * corner[axis] as i16 + side as i16 - 1);
        let from_middle = |bounds: [usize; 4]| [0, 1, 2, 3].map(|side| 2 * bounds[side] as i16 - middle[side / 2]);

        let mut solo = Solo { reach: [[EVERYWHERE; RUNGS.len()]; 4], states: Default::default() };
        let (mut frame, mut step, life_like) = (Frame::new(rows, 0..64), 0, LifeLike::new(rule));
        for (rung, &due) in RUNGS.iter().enumerate() {
            let mut reach = [-2 * EVERYWHERE; 4];
            while step < due {
                if let Some([left, right, top, bottom]) = frame.bounds.map(from_middle) {
                    reach = [reach[0].max(-left), reach[1].max(right), reach[2].max(-top), reach[3].max(bottom)];
                }
                let next = if rule == Rule::LIFE { frame.step(&Life) } else { frame.step(&life_like) };
                let Some(next) = next else { return solo };
                (frame, step) = (next, step + 1);
            }
            for (side, reach) in reach.into_iter().enumerate() {
                solo.reach[side][rung] = reach;
            }
            if let Some(bounds) = frame.bounds {
                let (class, orientations) = self.classify(rung, &frame, bounds);
                let [left, right, top, bottom] = from_middle(bounds);
                solo.states[rung] =
                    State { class, orientations, centre: [(left + right) / 2, (top + bottom) / 2].map(|at| at as i8) };
            }
        }
        solo
    }
}
