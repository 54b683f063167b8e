//! Stepping one tile with its halo: 64 × 64 cells, a row to a word.
//!
//! The window knows nothing beyond its edges, so each step spoils one more ring of cells. A leap
//! ends just as that reaches the tile in the middle.

use std::ops::Range;

use super::{BLUE, LEAP, LIVE, Layer, MIXED, Place, ROW_MASK, SIDE, Tiles};
use crate::Rule;

type Rows = [u64; 64];
/// A count from 0 to 9 for each of 64 cells, lowest bit first.
type Count = [u64; 4];

pub(super) struct Window<const LAYERS: usize> {
    rule: Rule,
    layers: [Rows; LAYERS],
    /// For each layer, the two bits of the sum of each cell and its left and right neighbours.
    across: [[Rows; 2]; LAYERS],
}

impl<const LAYERS: usize> Window<LAYERS> {
    pub fn new(rule: Rule) -> Self {
        Window { rule, layers: [[0; 64]; LAYERS], across: [[[0; 64]; 2]; LAYERS] }
    }

    /// The bits in these rows of a tile that differ after `steps` steps, if any do.
    pub fn flips(&mut self, tiles: &Tiles, place: Place, rows: Range<usize>, steps: usize) -> Option<[Layer; LAYERS]> {
        let needed = rows.start + LEAP - steps..rows.end + LEAP + steps;
        self.load(tiles, place, needed.clone());
        let mut flips = [[0; SIDE]; LAYERS];
        self.flip_into(&mut flips, rows.clone());
        if self.rule == Rule::LIFE {
            self.run(needed, steps, life);
        } else {
            self.run(needed, steps, any_rule(self.rule));
        }
        (self.flip_into(&mut flips, rows) != 0).then_some(flips)
    }

    /// XORs the tile's rows into `flips`, and returns the union of the results.
    fn flip_into(&self, flips: &mut [Layer; LAYERS], rows: Range<usize>) -> u64 {
        let mut any = 0;
        for (flips, layer) in flips.iter_mut().zip(&self.layers) {
            for (flip, row) in flips[rows.clone()].iter_mut().zip(&layer[rows.start + LEAP..]) {
                *flip ^= row >> LEAP & ROW_MASK;
                any |= *flip;
            }
        }
        any
    }

    fn load(&mut self, tiles: &Tiles, (across, down): Place, needed: Range<usize>) {
        const EMPTY: &Layer = &[0; SIDE];
        for (below, band, first_row) in [(-1, 0..LEAP, SIDE - LEAP), (0, LEAP..LEAP + SIDE, 0), (1, LEAP + SIDE..64, 0)]
        {
            let rows = band.start.max(needed.start)..band.end.min(needed.end);
            if rows.is_empty() {
                continue;
            }
            let from = first_row + rows.start - band.start;
            let near = [-1, 0, 1].map(|right| tiles.get(&(across + right, down + below)));
            for (index, layer) in self.layers.iter_mut().enumerate() {
                let [left, middle, right] =
                    near.map(|tile| &tile.map_or(EMPTY, |tile| &tile[index])[from..from + rows.len()]);
                for (row, word) in layer[rows.clone()].iter_mut().enumerate() {
                    *word = left[row] >> (SIDE - LEAP) | middle[row] << LEAP | right[row] << (SIDE + LEAP);
                }
            }
        }
    }

    fn run(&mut self, mut valid: Range<usize>, steps: usize, next: impl Fn(u64, Count) -> u64) {
        let mut rows = valid.clone();
        for _ in 0..steps {
            // Without B0, only the rows at or beside a live cell can change.
            let live = &self.layers[LIVE][rows.clone()];
            let Some(top) = live.iter().position(|&row| row != 0) else { return };
            let bottom = live.iter().rposition(|&row| row != 0).unwrap_or(top);
            valid = valid.start + 1..valid.end - 1;
            rows = valid.start.max((rows.start + top).saturating_sub(1))..valid.end.min(rows.start + bottom + 2);
            self.step(rows.clone(), &next);
        }
    }

    #[inline]
    fn step(&mut self, rows: Range<usize>, next: impl Fn(u64, Count) -> u64) {
        // The clamps change nothing, but spare the loops their bounds checks.
        let (start, end) = (rows.start.clamp(1, 63), rows.end.clamp(1, 63));
        for (layer, [ones, twos]) in self.layers.iter().zip(&mut self.across) {
            for row in start - 1..end + 1 {
                (ones[row], twos[row]) = add(layer[row] << 1, layer[row], layer[row] >> 1);
            }
        }
        for row in start..end {
            let total = |layer: usize| block_total(&self.across[layer], row);
            let (was, parents) = (self.layers[LIVE][row], total(LIVE));
            let live = next(was, parents);
            self.layers[LIVE][row] = live;
            let inherit = |kept: u64, newborn: u64| live & (kept | newborn & !was);
            if LAYERS > BLUE {
                let blue = total(BLUE);
                self.layers[BLUE][row] = inherit(self.layers[BLUE][row], is_majority(blue, parents));
                if LAYERS > MIXED {
                    let any = |count: Count| count[0] | count[1] | count[2] | count[3];
                    let any_red = any(std::array::from_fn(|bit| blue[bit] ^ parents[bit]));
                    let mixed = any(total(MIXED)) | any(blue) & any_red;
                    self.layers[MIXED][row] = inherit(self.layers[MIXED][row], mixed);
                }
            }
        }
    }
}

/// The low and high bits of a + b + c.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// The cells in each 3 × 3 block of a row, its centre included.
#[inline(always)]
fn block_total([ones, twos]: &[Rows; 2], row: usize) -> Count {
    let (one, carry) = add(ones[row - 1], ones[row], ones[row + 1]);
    let (two, four) = add(twos[row - 1], twos[row], twos[row + 1]);
    [one, two ^ carry, four ^ (two & carry), four & two & carry]
}

/// Whether `part` is more than half of `whole`, an odd number up to 7.
#[inline(always)]
fn is_majority(part: Count, whole: Count) -> u64 {
    part[2] | part[1] & !whole[2] | !(part[1] ^ whole[2]) & part[0] & !whole[1]
}

/// A block of 3 gives life, and a block of 4 keeps it.
#[inline(always)]
fn life(live: u64, [one, two, four, _]: Count) -> u64 {
    one & two & !four | live & four & !(one | two)
}

fn any_rule(rule: Rule) -> impl Fn(u64, Count) -> u64 {
    let mask = |on: bool| if on { u64::MAX } else { 0 };
    let born: [u64; 10] = std::array::from_fn(|total| mask(rule.is_born(total as u32)));
    let kept: [u64; 10] = std::array::from_fn(|total| mask(total > 0 && rule.survives(total as u32 - 1)));
    move |live, [one, two, four, eight]| {
        let choose = |bit: u64, off: u64, on: u64| off ^ (off ^ on) & bit;
        let of_1 = |total: usize| choose(live, born[total], kept[total]);
        let of_2 = |total: usize| choose(one, of_1(total), of_1(total + 1));
        let of_4 = |total: usize| choose(two, of_2(total), of_2(total + 2));
        choose(eight, choose(four, of_4(0), of_4(4)), of_2(8))
    }
}
