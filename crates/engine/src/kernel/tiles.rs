//! Boards of any size, in tiles of 16 × 16, at a cost that follows the activity and not the area.
//!
//! The board is cut into *bands* of 16 rows. A band is a line of 16-bit lanes, one for each column, between
//! copies of its last column and its first. A tile is 16 lanes. A list holds the tiles to step, and one
//! that differs from two steps ago wakes itself and the neighbours on the sides where it does.

use super::{COLOURS, Conditions, Opening, Queue};
use crate::board::ones;
use crate::circuit::{Circuit, Life, LifeLike, Sum};
use crate::vector::{LANES, Vector};
use crate::{Board, Counts, Rule, Torus};

#[derive(Clone, Copy)]
struct Tile {
    column: u16,
    band: u16,
}

/// The tiles to step next, and all that ever were.
struct Agenda {
    columns: usize,
    bands: usize,
    next: Vec<Tile>,
    touched: Vec<Tile>,
    /// For each tile, the last step for which it was woken, or 0.
    woken: Vec<u32>,
}

impl Agenda {
    /// Wakes a tile for `step`, and its neighbours on these sides: left, right, above, below.
    #[inline(always)]
    fn wake(&mut self, tile: Tile, sides: [bool; 4], step: u32) {
        let around = |at: u16, count: usize| {
            let at = usize::from(at);
            [if at == 0 { count - 1 } else { at - 1 }, at, if at + 1 == count { 0 } else { at + 1 }]
        };
        let (columns, bands) = (around(tile.column, self.columns), around(tile.band, self.bands));
        for &band in &bands[usize::from(!sides[2])..2 + usize::from(sides[3])] {
            for &column in &columns[usize::from(!sides[0])..2 + usize::from(sides[1])] {
                let last = std::mem::replace(&mut self.woken[band * self.columns + column], step);
                let tile = Tile { column: column as u16, band: band as u16 };
                if last != step {
                    self.next.push(tile);
                }
                if last == 0 {
                    self.touched.push(tile);
                }
            }
        }
    }
}

/// Four planes: live and blue at even steps, then at odd ones.
struct Cells {
    lanes: Vec<u16>,
    torus: Torus,
    line: usize,
    plane: usize,
}

impl Cells {
    fn new(torus: Torus, agenda: &Agenda) -> Cells {
        let line = (agenda.columns + 2) * LANES;
        let plane = agenda.bands * line;
        // Zeroed memory that is never touched costs nothing, which keeps a vast board cheap.
        Cells { lanes: vec![0; 4 * plane], torus, line, plane }
    }

    #[inline(always)]
    fn at(&self, plane: usize, band: usize, x: usize) -> usize {
        plane * self.plane + band * self.line + LANES + x
    }

    #[inline(always)]
    fn rows_in(&self, band: usize) -> u32 {
        (self.torus.height() - 16 * band as u32).min(16)
    }

    #[inline(always)]
    fn columns_in(&self, tile: Tile) -> usize {
        (self.torus.width() as usize - LANES * usize::from(tile.column)).min(LANES)
    }

    /// Renews a band's copies of its first and last columns.
    #[inline(always)]
    fn wrap(&mut self, buffer: usize, band: usize) {
        let width = self.torus.width() as usize;
        for plane in 2 * buffer..2 * buffer + 2 {
            let first = self.at(plane, band, 0);
            (self.lanes[first - 1], self.lanes[first + width]) = (self.lanes[first + width - 1], self.lanes[first]);
        }
    }

    #[inline(always)]
    fn load<V: Vector>(&self, at: usize) -> [V; 3] {
        // SAFETY: the slice has the 18 lanes.
        unsafe { V::load_beside(self.lanes[at - 1..at + LANES + 1].as_ptr().add(1)) }
    }

    /// Steps a tile out of `buffer`. If it then differs from two steps ago, says on which sides.
    #[inline(always)]
    fn step<V: Vector, C: Circuit<V>>(
        &mut self,
        circuit: &C,
        buffer: usize,
        tile: Tile,
        bands: usize,
    ) -> Option<[bool; 4]> {
        let (band, x) = (usize::from(tile.band), LANES * usize::from(tile.column));
        let three = [if band == 0 { bands - 1 } else { band - 1 }, band, if band + 1 == bands { 0 } else { band + 1 }];
        let (last_above, last_row) = (self.rows_in(three[0]) - 1, self.rows_in(band) - 1);
        let zero = V::splat(0);
        let (mut centres, mut blocks) = ([zero; 2], [[Sum(zero, zero); 3]; 2]);
        for plane in 0..2 {
            let mut sums = [Sum(zero, zero); 3];
            for (index, &band) in three.iter().enumerate() {
                let [left, centre, right] = self.load::<V>(self.at(2 * buffer + plane, band, x));
                sums[index] =
                    if plane == 0 { C::live_sum(left, centre, right) } else { C::blue_sum(left, centre, right) };
                if index == 1 {
                    centres[plane] = centre;
                }
            }
            let [above, own, below] = sums;
            let (one, last) = (V::splat(1), last_row);
            blocks[plane] = [
                own,
                Sum(own.0.shl(1) | above.0.shr(last_above), own.1.shl(1) | above.1.shr(last_above)),
                Sum(own.0.shr(1) | (below.0 & one).shl(last), own.1.shr(1) | (below.1 & one).shl(last)),
            ];
        }

        const FIRST_LANES: [[u16; LANES]; 2] = [[!0; LANES], [0; LANES]];
        let columns = self.columns_in(tile);
        // SAFETY: the slice has 16 lanes.
        let inside = unsafe { V::load(FIRST_LANES.as_flattened()[LANES - columns..][..LANES].as_ptr()) };
        let live = circuit.live(blocks[0], centres[0]) & inside & V::splat(!0).shr(15 - last_row);
        let blue = C::blue(blocks[0], blocks[1], centres[0], centres[1], live);
        let mut changed = zero;
        for (plane, next) in [live, blue].into_iter().enumerate() {
            let at = self.at(2 * (1 - buffer) + plane, band, x);
            let to = self.lanes[at..at + LANES].as_mut_ptr();
            // SAFETY: the slice has 16 lanes.
            unsafe {
                changed = changed | (next ^ V::load(to)) & inside;
                next.store(to);
            }
        }
        let pairs = !changed.zero_pairs();
        let (top, bottom) = (!(changed & V::splat(1)).zero_pairs(), !changed.shr(last_row).zero_pairs());
        (pairs != 0).then_some([pairs & 1 != 0, pairs >> ((columns - 1) / 2) != 0, top != 0, bottom != 0])
    }

    /// A tile's live and blue lanes.
    #[inline(always)]
    fn tile(&self, buffer: usize, tile: Tile) -> [&[u16]; 2] {
        let at = |plane| self.at(2 * buffer + plane, tile.band.into(), LANES * usize::from(tile.column));
        [0, 1].map(|plane| &self.lanes[at(plane)..][..self.columns_in(tile)])
    }

    #[inline(always)]
    fn count(&self, buffer: usize, tiles: &[Tile]) -> Counts {
        let mut counts = [0; 2];
        for &tile in tiles {
            for (count, lanes) in counts.iter_mut().zip(self.tile(buffer, tile)) {
                *count += lanes.iter().map(|lane| lane.count_ones()).sum::<u32>();
            }
        }
        Counts { red: counts[0] - counts[1], blue: counts[1] }
    }

    fn board(&self, buffer: usize, tiles: &[Tile]) -> Board {
        let mut board = Board::new(self.torus);
        for &tile in tiles {
            let [live, blue] = self.tile(buffer, tile);
            for ((x, &live), blue) in (16 * u32::from(tile.column)..).zip(live).zip(blue) {
                for row in ones(live.into()) {
                    board.set(x, 16 * u32::from(tile.band) + row, Some(COLOURS[usize::from(blue >> row & 1)]));
                }
            }
        }
        board
    }

    /// Sets out an opening, and returns the tiles that it uses.
    fn open(&mut self, opening: &Opening) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (colour, cells) in opening.cells.iter().enumerate() {
            for &[x, y] in cells {
                for plane in 0..=colour {
                    let at = self.at(plane, usize::from(y / 16), x.into());
                    self.lanes[at] |= 1 << (y % 16);
                }
                self.wrap(0, usize::from(y / 16));
                tiles.push((x / 16, y / 16));
            }
        }
        tiles.dedup();
        tiles.into_iter().map(|(column, band)| Tile { column, band }).collect()
    }

    fn clear(&mut self, tile: Tile) {
        for buffer in 0..2 {
            for plane in 0..2 {
                let at = self.at(2 * buffer + plane, tile.band.into(), LANES * usize::from(tile.column));
                self.lanes[at..at + LANES].fill(0);
            }
            self.wrap(buffer, tile.band.into());
        }
    }
}

pub fn play<V: Vector>(conditions: Conditions, queue: &mut dyn Queue) {
    V::outlined(
        #[inline(always)]
        || match conditions.rule {
            Rule::LIFE => play_with::<V, _>(&Life, conditions, queue),
            rule => play_with::<V, _>(&LifeLike::new(rule), conditions, queue),
        },
    );
}

#[inline(always)]
fn play_with<V: Vector, C: Circuit<V>>(circuit: &C, conditions: Conditions, queue: &mut dyn Queue) {
    let (columns, bands) =
        (conditions.torus.width().div_ceil(16) as usize, conditions.torus.height().div_ceil(16) as usize);
    let mut agenda = Agenda { columns, bands, next: Vec::new(), touched: Vec::new(), woken: vec![0; columns * bands] };
    let mut cells = Cells::new(conditions.torus, &agenda);
    let (mut opening, mut due) = (Opening::default(), Vec::new());
    while let Some(ticket) = queue.next(&mut opening) {
        let mut first = cells.open(&opening);
        if !conditions.skip {
            first = (0..bands as u16)
                .flat_map(|band| (0..columns as u16).map(move |column| Tile { column, band }))
                .collect();
        }
        for &tile in &first {
            agenda.wake(tile, [true; 4], 1);
        }
        let steps = conditions.steps - opening.step;
        for step in 1..=steps {
            std::mem::swap(&mut due, &mut agenda.next);
            agenda.next.clear();
            if conditions.is_stopped() {
                return;
            } else if due.is_empty() {
                break;
            }
            let buffer = 1 - step as usize % 2;
            for &tile in &due {
                let changed = cells.step(circuit, buffer, tile, bands);
                // The opening follows from no earlier board, so nothing can be inferred from it.
                let always = step == 1 || !conditions.skip;
                if always || changed.is_some() {
                    agenda.wake(tile, changed.unwrap_or_default(), step + 1);
                }
            }
            for tile in due.iter().filter(|tile| tile.column == 0 || usize::from(tile.column) + 1 == columns) {
                cells.wrap(1 - buffer, tile.band.into());
            }
        }
        let (buffer, touched) = (steps as usize % 2, &agenda.touched);
        queue.finish(ticket, cells.count(buffer, touched), &|| cells.board(buffer, touched));
        agenda.next.clear();
        for tile in agenda.touched.drain(..) {
            cells.clear(tile);
            agenda.woken[usize::from(tile.band) * columns + usize::from(tile.column)] = 0;
        }
    }
}
