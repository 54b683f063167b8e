//! Sixteen small games at once, one in each bit lane.
//!
//! A small board is nearly all active until it settles, so there is no space to skip, and what counts
//! is the cost of a step. Here a byte is one cell of 8 games, and each half of a vector is up to 16 cells
//! of one row, so a vector serves 16 games. A row is dealt out to a few vectors, its *phases*: cell x is
//! byte x / phases of vector x % phases. A cell's neighbours are then the same byte of other vectors, and
//! only the first and last phase need one byte rotation, which also wraps the torus.
//!
//! A game that settles or runs out of time gives its lane to the next in the queue.

use super::{Course, Opening, Queue, Stepper, board_from};
use crate::board::ones;
use crate::circuit::{Circuit, Sum};
use crate::vector::{LANES, Rotation, Vector};
use crate::{Colour, Counts, Torus};

const GAMES: usize = 16;
/// A check costs a third of a step, and a settled game idles until the next one.
const ROUNDS_BETWEEN_CHECKS: u32 = 3;

#[derive(Clone, Copy)]
pub struct Layout {
    phases: usize,
    /// The bytes in use in each half of a vector.
    bytes: usize,
    height: usize,
}

impl Layout {
    pub fn new(torus: Torus) -> Option<Layout> {
        let (width, height) = (torus.width() as usize, torus.height() as usize);
        let bytes = (1..=16.min(width / 2)).rev().find(|bytes| width % bytes == 0)?;
        let layout = Layout { phases: width / bytes, bytes, height };
        // Cells are counted in bytes.
        (layout.words() <= 255).then_some(layout)
    }

    /// Whether this beats the next best kernel, as measured on random and evolved genomes.
    pub fn pays_for(self, games: usize, has_windows: bool) -> bool {
        games >= 12 && (self.words() <= 72 || !has_windows)
    }

    fn words(self) -> usize {
        self.phases * self.height
    }

    /// The word that holds a cell, and its byte in each half.
    fn locate(self, x: usize, y: usize) -> (usize, usize) {
        (x % self.phases * self.height + y, x / self.phases)
    }
}

/// One phase of one row.
#[derive(Clone, Copy)]
struct Word<V> {
    live: V,
    blue: V,
}

/// A word, with the sums of its cells and their neighbours on either side.
#[derive(Clone, Copy)]
struct Row<V> {
    own: Word<V>,
    live: Sum<V>,
    blue: Sum<V>,
}

/// One phase of every row, with the phases beside it. `WRAP` is −1 for the first and 1 for the last.
struct Strip<'a, V, const WRAP: i8> {
    left: &'a [Word<V>],
    centre: &'a [Word<V>],
    right: &'a [Word<V>],
    rotation: &'a Rotation,
}

impl<V: Vector, const WRAP: i8> Strip<'_, V, WRAP> {
    #[inline(always)]
    fn row<C: Circuit<V>>(&self, y: usize) -> Row<V> {
        let (mut left, own, mut right) = (self.left[y], self.centre[y], self.right[y]);
        if WRAP != 0 {
            let side = if WRAP < 0 { &mut left } else { &mut right };
            *side = Word { live: side.live.rotate(self.rotation), blue: side.blue.rotate(self.rotation) };
        }
        Row {
            own,
            live: C::live_sum(left.live, own.live, right.live),
            blue: C::blue_sum(left.blue, own.blue, right.blue),
        }
    }

    /// Writes the next step over `out`. With `COMPARE`, adds what that changes to `changed`.
    #[inline(always)]
    fn step<C: Circuit<V>, const COMPARE: bool>(&self, circuit: &C, out: &mut [Word<V>], changed: &mut V) {
        let height = out.len();
        assert!(self.left.len() == height && self.centre.len() == height && self.right.len() == height);
        let (mut above, mut first) = (self.row::<C>(height - 1), self.row::<C>(0));
        let mut y = 0;
        while y + 1 < height {
            let second = self.row::<C>(y + 1);
            write::<V, COMPARE>(&mut out[y], next(circuit, [first, second, above], first.own), changed);
            let below = self.row::<C>(if y + 2 < height { y + 2 } else { 0 });
            write::<V, COMPARE>(&mut out[y + 1], next(circuit, [first, second, below], second.own), changed);
            (above, first, y) = (second, below, y + 2);
        }
        if y < height {
            write::<V, COMPARE>(&mut out[y], next(circuit, [first, self.row::<C>(0), above], first.own), changed);
        }
    }
}

#[inline(always)]
fn next<V: Vector, C: Circuit<V>>(circuit: &C, [a, b, c]: [Row<V>; 3], own: Word<V>) -> Word<V> {
    let block = [a.live, b.live, c.live];
    let live = circuit.live(block, own.live);
    Word { live, blue: C::blue(block, [a.blue, b.blue, c.blue], own.live, own.blue, live) }
}

#[inline(always)]
fn write<V: Vector, const COMPARE: bool>(out: &mut Word<V>, word: Word<V>, changed: &mut V) {
    if COMPARE {
        *changed = *changed | (out.live ^ word.live) | (out.blue ^ word.blue);
    }
    *out = word;
}

/// Steps all 16 games. With `COMPARE`, returns the bits that differ from two steps ago.
#[inline(always)]
fn step<V: Vector, C: Circuit<V>, const COMPARE: bool>(
    circuit: &C,
    Layout { phases, height, .. }: Layout,
    rotations: &[Rotation; 2],
    from: &[Word<V>],
    to: &mut [Word<V>],
) -> V {
    let mut changed = V::splat(0);
    let phase = |phase: usize| &from[phase * height..][..height];
    for at in 0..phases {
        let (centre, out) = (phase(at), &mut to[at * height..][..height]);
        let [backwards, rotation] = rotations;
        if at == 0 {
            let strip = Strip::<V, -1> { left: phase(phases - 1), centre, right: phase(1), rotation: backwards };
            strip.step::<C, COMPARE>(circuit, out, &mut changed);
        } else if at + 1 == phases {
            let strip = Strip::<V, 1> { left: phase(at - 1), centre, right: phase(0), rotation };
            strip.step::<C, COMPARE>(circuit, out, &mut changed);
        } else {
            let strip = Strip::<V, 0> { left: phase(at - 1), centre, right: phase(at + 1), rotation };
            strip.step::<C, COMPARE>(circuit, out, &mut changed);
        }
    }
    changed
}

/// The games that have a bit set anywhere in `bits`.
#[inline(always)]
fn games_in<V: Vector>(bits: V) -> u16 {
    let lanes = bits.lanes();
    let half = |lanes: &[u16]| lanes.iter().fold(0, |all, lane| all | lane).to_le_bytes();
    let (low, high) = (half(&lanes[..8]), half(&lanes[8..]));
    u16::from_le_bytes([low[0] | low[1], high[0] | high[1]])
}

/// All the bits of these games.
#[inline(always)]
fn bits_of<V: Vector>(games: u16) -> V {
    let halves = games.to_le_bytes();
    V::from_lanes(std::array::from_fn(|lane| u16::from(halves[lane / 8]) * 0x0101))
}

#[inline(always)]
fn count<V: Vector>(words: &[Word<V>], game: usize) -> Counts {
    let (bit, low_bits) = (game as u32 % 8, V::splat(0x0101));
    let (mut live, mut blue) = (V::splat(0), V::splat(0));
    for word in words {
        live = live.add(word.live.shr(bit) & low_bits);
        blue = blue.add(word.blue.shr(bit) & low_bits);
    }
    let total = |lanes: [u16; LANES]| {
        lanes[game / 8 * 8..][..8].iter().map(|&lane| u32::from((lane & 255) + (lane >> 8))).sum()
    };
    let (live, blue): (u32, u32) = (total(live.lanes()), total(blue.lanes()));
    Counts { red: live - blue, blue }
}

/// The bytes of a word: those of `live`, and of `blue`.
#[inline(always)]
fn bytes<V: Vector>(word: &mut Word<V>) -> [&mut [u8; 32]; 2] {
    const { assert!(size_of::<V>() == 32) };
    // SAFETY: a vector is 32 plain bytes.
    unsafe { [&mut *(&raw mut word.live).cast(), &mut *(&raw mut word.blue).cast()] }
}

pub struct Lanes;

impl Stepper for Lanes {
    #[inline(always)]
    fn play<V: Vector, C: Circuit<V>>(circuit: &C, course: Course, queue: &mut dyn Queue) {
        let layout = Layout::new(course.torus).expect("the kernel fits the torus");
        let length = layout.bytes as u32;
        let rotations = [Rotation::new(length, length - 1), Rotation::new(length, 1)];
        // Looking columns up spares a division for each cell that is placed.
        let columns: Vec<_> = (0..course.torus.width() as usize).map(|x| layout.locate(x, 0)).collect();
        let mut buffers = vec![Word { live: V::splat(0), blue: V::splat(0) }; 2 * layout.words()];
        let (even, odd) = buffers.split_at_mut(layout.words());
        let mut opening = Opening::default();
        let (mut tickets, mut rounds_left) = ([0; GAMES], [u32::MAX; GAMES]);
        let mut playing = 0u16;
        while !course.is_stopped() {
            for game in ones(u64::from(!playing)).map(|game| game as usize) {
                let Some(ticket) = queue.next(&mut opening) else { break };
                for (cells, is_blue) in opening.iter().zip([0, 1]) {
                    for &[x, y] in cells {
                        let (word, byte) = columns[usize::from(x)];
                        let [live, blue] = bytes(&mut even[word + usize::from(y)]);
                        let byte = (game / 8 * 16 + byte) % 32;
                        live[byte] |= 1 << (game % 8);
                        blue[byte] |= is_blue << (game % 8);
                    }
                }
                (tickets[game], rounds_left[game]) = (ticket, course.rounds());
                playing |= 1 << game;
            }
            if playing == 0 {
                return;
            }

            let rounds = rounds_left.into_iter().fold(ROUNDS_BETWEEN_CHECKS, u32::min);
            let mut changed = !0;
            if rounds > 0 {
                let (mut from, mut to) = (&mut *even, &mut *odd);
                for _ in 1..2 * rounds {
                    step::<V, C, false>(circuit, layout, &rotations, from, to);
                    (from, to) = (to, from);
                }
                changed = games_in(step::<V, C, true>(circuit, layout, &rotations, from, to));
            }
            let mut over = if course.skip { !changed } else { 0 };
            for (game, left) in rounds_left.iter_mut().enumerate() {
                *left -= rounds * u32::from(playing >> game & 1);
                over |= u16::from(*left == 0) << game;
            }
            over &= playing;
            if over == 0 {
                continue;
            }

            let result = &*[&*even, &*odd][course.final_buffer()];
            for game in ones(u64::from(over)).map(|game| game as usize) {
                let cell = |x, y| {
                    let (word, byte) = layout.locate(x, y);
                    let [live, blue] =
                        bytes(&mut { result[word] }).map(|bytes| bytes[game / 8 * 16 + byte] >> (game % 8) & 1 == 1);
                    live.then_some(if blue { Colour::Blue } else { Colour::Red })
                };
                queue.finish(tickets[game], count(result, game), &|| board_from(course.torus, cell));
                rounds_left[game] = u32::MAX;
            }
            let bits = bits_of::<V>(over);
            for word in even.iter_mut() {
                *word = Word { live: word.live.and_not(bits), blue: word.blue.and_not(bits) };
            }
            playing &= !over;
        }
    }
}
