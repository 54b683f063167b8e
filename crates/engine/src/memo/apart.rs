//! How long two shapes on a board go as they would alone.

use super::KnownBoard;
use super::solo::{FLIGHT, Solo};
use crate::Place;

type Flight = [i16; FLIGHT];

/// A solo as it lies on the board, in half cells.
pub struct Placed<'a> {
    pub solo: &'a Solo,
    pub turn: u8,
    pub centre: [i16; 2],
}

impl Placed<'_> {
    /// The shape's axis that lies along the board's `axis`, and whether it is mirrored.
    #[inline]
    fn source(&self, axis: usize) -> (usize, usize) {
        let source = axis ^ usize::from(self.turn >> 2 & 1);
        (source, usize::from(self.turn >> source & 1))
    }

    /// The reach backwards and forwards along an axis.
    #[inline]
    fn reach(&self, flight: usize, axis: usize) -> [&Flight; 2] {
        let ((source, mirrored), reach) = (self.source(axis), &self.solo.reach[flight]);
        [&reach[2 * source + mirrored], &reach[2 * source + 1 - mirrored]]
    }

    /// The state's centre at a rung.
    #[inline]
    pub fn centre(&self, rung: usize) -> [i16; 2] {
        both(|axis| {
            let (source, mirrored) = self.source(axis);
            self.centre[axis] + i16::from(self.solo.centres[rung][source]) * (1 - 2 * mirrored as i16)
        })
    }

    /// The state's number at a rung of the first flight, under each mirroring of the board.
    #[inline]
    pub fn numbers(&self, rung: usize) -> [u64; 4] {
        let (x, y) = (1 << self.source(0).0, 1 << self.source(1).0);
        let number = |mirror: u8| self.solo.classes[rung].number(self.turn ^ mirror).into();
        [number(0), number(x), number(y), number(3)]
    }

    /// Replaces `board` with the state's cells at a rung that it reaches without meeting itself round the torus.
    #[inline]
    pub fn put(&self, known: KnownBoard, rung: usize, board: &mut Vec<[u16; 2]>) {
        let (state, centre) = (&self.solo.states[rung], self.centre(rung));
        let sides = [state.width, state.height];
        let [x, y] = both(|axis| wrapped(centre[axis] - sides[self.source(axis).0] as i16, known.size[axis]) / 2);
        state.put(Place { turn: self.turn, x: x as u32, y: y as u32 }, board);
        let [width, height] = both(|axis| known.size[axis] as u16 / 2);
        for [x, y] in board {
            (*x, *y) = ((*x).min(x.wrapping_sub(width)), (*y).min(y.wrapping_sub(height)));
        }
    }
}

/// The rungs of a flight before the first by which a cell may have had both shapes, or one shape from both sides,
/// as neighbours.
// Left to the compiler it stays a call, which costs a tenth of the time where most games are looked up.
#[inline(always)]
pub fn rungs_apart(known: KnownBoard, flight: usize, red: &Placed, blue: &Placed) -> usize {
    let mut margins = [[i16::MIN; FLIGHT], [i16::MAX; FLIGHT]];
    for axis in 0..2 {
        let (size, gap) = (known.size[axis], blue.centre[axis] - red.centre[axis]);
        add_margins(&mut margins, red.reach(flight, axis), blue.reach(flight, axis), gap + (size & (gap >> 15)), size);
    }
    first_negative(margins[0]).min(first_negative(margins[1])) as usize
}

/// Takes in by how much, along one axis, the shapes keep clear of each other (either axis will do) and of
/// themselves (both must). As a function of its own, this compiles to a few vector instructions.
#[inline(never)]
fn add_margins([apart, unwrapped]: &mut [Flight; 2], red: [&Flight; 2], blue: [&Flight; 2], gap: i16, size: i16) {
    /// Three cells, in half cells.
    const CLEAR: i16 = 6;
    let ([red_back, red_on], [blue_back, blue_on]) = (both(|side| *red[side]), both(|side| *blue[side]));
    for i in 0..FLIGHT {
        let between = (gap - red_on[i] - blue_back[i]).min(size - gap - blue_on[i] - red_back[i]);
        apart[i] = apart[i].max(between - CLEAR);
        unwrapped[i] = unwrapped[i].min(size - CLEAR - (red_back[i] + red_on[i]).max(blue_back[i] + blue_on[i]));
    }
}

/// The position of the first negative number, or the length if there is none.
#[inline]
fn first_negative(numbers: Flight) -> u32 {
    // SAFETY: plain integers of one size.
    let signs = unsafe { std::mem::transmute::<Flight, u128>(numbers) } & ((u128::MAX / 0xFFFF) << 15);
    signs.trailing_zeros() / 16
}

/// `offset` modulo `size`, without a division unless a pattern has drifted far.
#[inline]
pub fn wrapped(offset: i16, size: i16) -> i16 {
    let offset = offset + (size & (offset >> 15));
    if (0..size).contains(&offset) { offset } else { offset.rem_euclid(size) }
}

/// For both axes or both colours. The compiler leaves `array::map` as a call, which costs a twentieth of layer 1.
#[inline(always)]
pub fn both<T>(item: impl Fn(usize) -> T) -> [T; 2] {
    [item(0), item(1)]
}
