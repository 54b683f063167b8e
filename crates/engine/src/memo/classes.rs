//! Numbers for the states that shapes have reached.

use rustc_hash::FxHashMap;

use crate::Shape;

/// The bits of a state's number: a class, then which of its orientations.
pub const STATE_BITS: u32 = 19;
/// The state with no cells.
pub const EMPTY: u64 = 0;

/// The states that are turns of each other, at one rung. Class 0 is kept for no cells.
#[derive(Clone, Copy, Default)]
pub struct Class {
    number: u16,
    /// For each turn, in 4 bits, which of the class's distinct orientations it gives.
    orientations: u32,
}

impl Class {
    /// Equal numbers mean the same step and, but for their position, the same cells.
    #[inline]
    pub fn number(self, turn: u8) -> u32 {
        u32::from(self.number) << 3 | self.orientations >> (4 * turn) & 7
    }
}

/// The classes met so far.
#[derive(Default)]
pub struct Classes(FxHashMap<(u8, Box<[u64]>), u16>);

impl Classes {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The class of a state that fills its box, unless a side is over 64.
    pub fn classify(&mut self, rung: usize, state: &Shape) -> Option<Class> {
        let (width, height) = (usize::from(state.width), usize::from(state.height));
        if state.cells.is_empty() || width.max(height) > 64 {
            return state.cells.is_empty().then(Class::default);
        }
        // Turn t is rows[t >> 2][column mirror], read downwards or upwards.
        let mut rows = [[[0u64; 64]; 2]; 2];
        for [x, y] in state.cells.iter().map(|cell| cell.map(usize::from)) {
            rows[0][0][y] |= 1 << x;
            rows[0][1][y] |= 1 << (width - 1 - x);
            rows[1][0][x] |= 1 << y;
            rows[1][1][x] |= 1 << (height - 1 - y);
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
        Some(Class { number: *self.0.entry((rung as u8, turned(turns[0]).collect())).or_insert(next), orientations })
    }
}
