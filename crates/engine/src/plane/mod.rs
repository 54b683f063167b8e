//! The unbounded plane.
//!
//! The plane is cut into squares of 52 × 52 cells, and only those with a live cell are stored. A
//! row of a square is one word, and a square has a *layer* of such rows for each bit of a cell:
//! live, blue, mixed. 52 leaves room in a word for a halo of 6 cells on either side, so a square is
//! loaded once with its surroundings and then *leaps* 6 steps on its own.
//!
//! If nothing within 6 cells of a cell differs from one leap ago, the next leap leaves that cell
//! as it is. So only the rows near a change are computed: still lifes and oscillators of period 2,
//! 3 and 6 cost nothing, and a glider costs a few rows.

mod window;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::ones;
use crate::{Colour, Rule};
use window::Window;

/// The steps of a full leap, and so the width of the halo.
const LEAP: usize = 6;
const SIDE: usize = 64 - 2 * LEAP;
const ROW_MASK: u64 = (1 << SIDE) - 1;

const LIVE: usize = 0;
const BLUE: usize = 1;
const MIXED: usize = 2;

/// One bit of each cell of a tile. Bit x of word y is cell (x, y).
type Layer = [u64; SIDE];
/// A tile's column and row among the tiles.
type Place = (i64, i64);
type Tiles = FxHashMap<Place, Box<[Layer]>>;

/// What a plane records of a live cell. It never changes which cells live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// Nothing: every cell is red.
    One = 1,
    /// Its colour, as in the Immigration Game.
    Two = 2,
    /// Its colour, and whether it descends from both colours, as in the Management Game.
    Mixed = 3,
}

/// How many live cells there are of each kind. Orange is mixed red, and green is mixed blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Hues {
    pub red: u64,
    pub blue: u64,
    pub orange: u64,
    pub green: u64,
}

/// Why a plane stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The caller asked it to.
    Stopped,
    /// Its live cells lie in more than [`Plane::MAX_TILES`] tiles.
    TooLarge,
}

/// Live cells on the unbounded plane. x runs right and y down.
#[derive(Clone, Debug)]
pub struct Plane {
    rule: Rule,
    colouring: Colouring,
    tiles: Tiles,
    population: u64,
    /// The rows that may change in another leap of `last_leap` steps.
    awake: Awake,
    /// 0 if the cells were not reached by a leap.
    last_leap: usize,
}

impl Plane {
    /// The side of a tile.
    pub const TILE_SIDE: usize = SIDE;
    /// The most tiles that may hold live cells. They take about 250 MB for each bit of a cell.
    pub const MAX_TILES: usize = 1 << 18;

    /// A plane with these live cells, each given once.
    ///
    /// Colours mean something only under a rule that [allows two](Rule::allows_two_colours).
    pub fn new(
        rule: Rule,
        colouring: Colouring,
        cells: impl IntoIterator<Item = (i64, i64, Colour)>,
    ) -> Result<Plane, Halt> {
        let side = SIDE as i64;
        let mut tiles = Tiles::default();
        for (x, y, colour) in cells {
            let tile = tiles.entry((x.div_euclid(side), y.div_euclid(side))).or_insert_with(|| empty_tile(colouring));
            let (row, bit) = (y.rem_euclid(side) as usize, 1 << x.rem_euclid(side));
            tile[LIVE][row] |= bit;
            if colour == Colour::Blue && colouring != Colouring::One {
                tile[BLUE][row] |= bit;
            }
            if tiles.len() > Self::MAX_TILES {
                return Err(Halt::TooLarge);
            }
        }
        Ok(Plane::of_tiles(rule, colouring, tiles))
    }

    fn of_tiles(rule: Rule, colouring: Colouring, tiles: Tiles) -> Plane {
        let population = tiles.values().map(|tile| count(&tile[LIVE])).sum();
        Plane { rule, colouring, tiles, population, awake: Awake::default(), last_leap: 0 }
    }

    /// Live cells.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Live cells of each kind.
    pub fn hues(&self) -> Hues {
        let mut hues = Hues::default();
        for tile in self.tiles.values() {
            for (row, live) in tile[LIVE].iter().enumerate() {
                let [blue, mixed] = [BLUE, MIXED].map(|layer| tile.get(layer).map_or(0, |rows| rows[row]));
                hues.red += count(&[live & !blue & !mixed]);
                hues.blue += count(&[blue & !mixed]);
                hues.orange += count(&[mixed & !blue]);
                hues.green += count(&[mixed & blue]);
            }
        }
        hues
    }

    /// The live cells as (x, y, colour), row by row.
    pub fn cells(&self) -> Vec<(i64, i64, Colour)> {
        let mut tiles: Vec<_> = self.tiles.iter().collect();
        tiles.sort_unstable_by_key(|&(&(across, down), _)| (down, across));
        let mut cells = Vec::with_capacity(self.population as usize);
        for band in tiles.chunk_by(|(a, _), (b, _)| a.1 == b.1) {
            for row in 0..SIDE {
                for &(&(across, down), tile) in band {
                    let blue = tile.get(BLUE).map_or(0, |rows| rows[row]);
                    cells.extend(ones(tile[LIVE][row]).map(|bit| {
                        let colour = if blue >> bit & 1 == 1 { Colour::Blue } else { Colour::Red };
                        (across * SIDE as i64 + i64::from(bit), down * SIDE as i64 + row as i64, colour)
                    }));
                }
            }
        }
        cells
    }

    /// Runs `steps` steps, asking `stop` every few. After a [`Halt`] the plane is at some earlier step.
    pub fn advance(&mut self, steps: u64, stop: &dyn Fn() -> bool) -> Result<(), Halt> {
        let mut left = steps;
        while left > 0 {
            if stop() {
                return Err(Halt::Stopped);
            }
            let leap = left.min(LEAP as u64);
            match self.colouring {
                Colouring::One => self.leap::<1>(leap as usize),
                Colouring::Two => self.leap::<2>(leap as usize),
                Colouring::Mixed => self.leap::<3>(leap as usize),
            }
            if self.tiles.len() > Self::MAX_TILES {
                return Err(Halt::TooLarge);
            }
            left -= leap;
            if self.awake.0.is_empty() {
                left %= leap;
            }
        }
        Ok(())
    }

    /// Runs `steps` steps, and returns every cell that at some time, the first and last included,
    /// was live or had enough live neighbours for a birth or more.
    pub fn footprint(&mut self, steps: u64, stop: &dyn Fn() -> bool) -> Result<Plane, Halt> {
        let births = (1..=8).skip_while(|&neighbours| !self.rule.is_born(neighbours));
        let digits: String = births.map(|neighbours| neighbours.to_string()).collect();
        let marking: Rule = format!("B{digits}/S012345678").parse().expect("the counts run from 1 to 8");
        let mut marks = Tiles::default();
        for step in 0..=steps {
            let live = self.tiles.iter().map(|(&place, tile)| (place, tile[..=LIVE].into()));
            let mut marked = Plane::of_tiles(marking, Colouring::One, live.collect());
            marked.advance(1, stop)?;
            for (place, tile) in marked.tiles {
                let rows = &mut marks.entry(place).or_insert_with(|| empty_tile(Colouring::One))[LIVE];
                rows.iter_mut().zip(tile[LIVE]).for_each(|(row, more)| *row |= more);
            }
            if marks.len() > Self::MAX_TILES {
                return Err(Halt::TooLarge);
            }
            self.advance(u64::from(step < steps), stop)?;
        }
        Ok(Plane::of_tiles(self.rule, Colouring::One, marks))
    }

    fn leap<const LAYERS: usize>(&mut self, steps: usize) {
        if steps != self.last_leap {
            // Empty space stays empty, so every live cell counts as a change to it.
            self.awake.0.clear();
            self.tiles.iter().for_each(|(&place, tile)| self.awake.around(place, 0, &tile[LIVE]));
            self.last_leap = steps;
        }
        let mut changes = Vec::with_capacity(self.awake.0.len());
        let mut window = Window::<LAYERS>::new(self.rule);
        for (place, rows) in self.awake.0.drain() {
            if let Some(flips) = window.flips(&self.tiles, place, rows.clone(), steps) {
                changes.push((place, rows, flips));
            }
        }
        for (place, rows, flips) in &changes {
            self.flip(*place, rows.clone(), flips);
        }
    }

    /// Flips the given bits of a tile, all of which lie in `rows`.
    fn flip(&mut self, place: Place, rows: Range<usize>, flips: &[Layer]) {
        let tile = self.tiles.entry(place).or_insert_with(|| empty_tile(self.colouring));
        let mut changed = [0; SIDE];
        for row in rows.clone() {
            let live = flips[LIVE][row];
            if live != 0 {
                self.population += count(&[live & !tile[LIVE][row]]);
                self.population -= count(&[live & tile[LIVE][row]]);
            }
            for (layer, flips) in tile.iter_mut().zip(flips) {
                layer[row] ^= flips[row];
                changed[row] |= flips[row];
            }
        }
        if tile[LIVE].iter().fold(0, |any, row| any | row) == 0 {
            self.tiles.remove(&place);
        }
        self.awake.around(place, rows.start, &changed[rows]);
    }
}

/// The rows of each tile that the next leap has to compute.
#[derive(Clone, Debug, Default)]
struct Awake(FxHashMap<Place, Range<usize>>);

impl Awake {
    /// Wakes whatever lies within a leap of the cells in `changed`, a tile's rows from `first` on.
    fn around(&mut self, (across, down): Place, first: usize, changed: &[u64]) {
        const LEFT_EDGE: u64 = (1 << LEAP) - 1;
        let (side, reach) = (SIDE as i64, LEAP as i64);
        for (right, columns) in [(-1, LEFT_EDGE), (0, ROW_MASK), (1, LEFT_EDGE << (SIDE - LEAP))] {
            let touched = |row: &u64| row & columns != 0;
            let Some(top) = changed.iter().position(touched) else { continue };
            let bottom = changed.iter().rposition(touched).unwrap_or(top);
            for below in -1..=1 {
                let clip = |row: i64| (row + first as i64 - below * side).clamp(0, side) as usize;
                let rows = clip(top as i64 - reach)..clip(bottom as i64 + 1 + reach);
                if !rows.is_empty() {
                    let awake = self.0.entry((across + right, down + below)).or_insert(rows.clone());
                    *awake = awake.start.min(rows.start)..awake.end.max(rows.end);
                }
            }
        }
    }
}

fn empty_tile(colouring: Colouring) -> Box<[Layer]> {
    vec![[0; SIDE]; colouring as usize].into()
}

fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[cfg(test)]
mod tests;
