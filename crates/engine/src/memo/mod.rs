//! What is known of a game before it is played: its outcome, or else its first steps.
//!
//! A population converges on genomes that differ in their cells but become the same pattern within a few
//! steps. Until two genomes can touch, each goes as it would alone. So a game is fixed by their solo states at
//! the last *rung* before that, and the offset between them. That key is exact: states are numbered by their
//! cells, never by a hash. Games that are mirror images or colour swaps of each other share a key.
//!
//! A game that has to be played starts from those solo states, which spares a twelfth of its steps.

mod apart;
#[forbid(unsafe_code)]
mod classes;
#[forbid(unsafe_code)]
mod solo;
mod table;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use self::apart::{Placed, both, rungs_apart, wrapped};
use self::classes::{Classes, EMPTY, STATE_BITS};
use self::solo::{FLIGHT, MAX_SIDE, RUNGS, Solo};
use self::table::{KEY_BITS, Table};
use crate::kernel::Opening;
use crate::{Counts, Place, Rule, Shape, Torus};

/// Following a shape costs as much as ten small games, so it has to earn it first.
const GAMES_BEFORE_FOLLOWING: u32 = 32;
const MAX_SOLOS: usize = 1 << 12;
/// The cells of all the solos' states take 4 MB.
const MAX_SOLO_CELLS: usize = 1 << 20;
const MAX_CLASSES: usize = (1 << (STATE_BITS - 3)) - 1 - FLIGHT;
const OFFSET_BITS: u32 = 8;
const MAX_BOARDS: usize = 1 << (KEY_BITS - 2 * STATE_BITS - 2 * OFFSET_BITS);

type SidesAndCells = ([u16; 2], Box<[[u16; 2]]>);

pub struct Memo {
    rule: Rule,
    /// Tells this memo's bookmarks from those of any other, before or beside it.
    serial: u64,
    solos: Vec<Solo>,
    solo_cells: usize,
    by_cells: FxHashMap<SidesAndCells, u32>,
    classes: Classes,
    boards: Vec<(Torus, u32)>,
    table: Option<Table>,
}

/// A torus and a time limit, as the memo knows them.
#[derive(Clone, Copy)]
pub struct KnownBoard {
    number: u64,
    /// The torus in half cells.
    size: [i16; 2],
    /// The rungs within the time limit.
    rungs: usize,
}

/// A game's entry in the table.
#[derive(Clone, Copy)]
pub struct Key {
    bits: u64,
    swapped: bool,
    /// The rung whose states it has.
    rung: u8,
}

impl Key {
    #[inline]
    fn orient(self, counts: Counts) -> Counts {
        if self.swapped { Counts { red: counts.blue, blue: counts.red } } else { counts }
    }
}

impl Memo {
    pub fn new(rule: Rule) -> Memo {
        Memo {
            rule,
            serial: new_serial(),
            solos: Vec::new(),
            solo_cells: 0,
            by_cells: FxHashMap::default(),
            classes: Classes::default(),
            boards: Vec::new(),
            table: None,
        }
    }

    fn is_full(&self) -> bool {
        self.classes.len() >= MAX_CLASSES || self.boards.len() >= MAX_BOARDS
    }

    fn has_most_solos(&self) -> bool {
        self.solos.len() >= MAX_SOLOS || self.solo_cells >= MAX_SOLO_CELLS
    }

    /// Readies the memo for a batch. When it is full it starts afresh, which bounds its memory.
    pub fn begin(&mut self, rule: Rule) {
        if rule != self.rule || self.is_full() {
            *self = Memo::new(rule);
        } else if self.has_most_solos() {
            // Outcomes are kept by class, so they outlast the solos.
            (self.serial, self.solo_cells) = (new_serial(), 0);
            self.solos.clear();
            self.by_cells.clear();
        }
    }

    /// Makes a board known, unless it is too large to be remembered.
    pub fn learn_board(&mut self, torus: Torus, steps: u32) -> Option<KnownBoard> {
        if torus.width().max(torus.height()) > 1 << OFFSET_BITS {
            return None;
        }
        let number = self.boards.iter().position(|&board| board == (torus, steps)).unwrap_or(self.boards.len());
        if number == MAX_BOARDS {
            return None;
        } else if number == self.boards.len() {
            self.boards.push((torus, steps));
        }
        let rungs = RUNGS.as_flattened().iter().filter(|&&step| step <= steps).count();
        Some(KnownBoard {
            number: number as u64,
            size: [torus.width(), torus.height()].map(|side| 2 * side as i16),
            rungs,
        })
    }

    /// A shape's bookmark counts its games up to `GAMES_BEFORE_FOLLOWING`, and from there numbers its solo.
    #[inline]
    fn bookmark(&self, shape: &Shape) -> u32 {
        let bookmark = shape.bookmark.load(Relaxed);
        if bookmark >> 16 == self.serial { bookmark as u16 as u32 } else { 0 }
    }

    /// Notes that a shape is about to play so many games.
    #[inline]
    pub fn meet(&mut self, shape: &Shape, games: u32) {
        let seen = self.bookmark(shape);
        if seen >= GAMES_BEFORE_FOLLOWING {
            return;
        }
        let mut bookmark = seen.saturating_add(games);
        if bookmark >= GAMES_BEFORE_FOLLOWING {
            let Some(solo) = self.follow(shape) else { return };
            bookmark = GAMES_BEFORE_FOLLOWING + solo;
        }
        shape.bookmark.store(self.serial << 16 | u64::from(bookmark), Relaxed);
    }

    fn follow(&mut self, shape: &Shape) -> Option<u32> {
        if shape.width.max(shape.height) > MAX_SIDE || self.is_full() || self.has_most_solos() {
            return None;
        }
        self.table = self.table.take().or_else(Table::new);
        Some(*self.by_cells.entry(([shape.width, shape.height], shape.cells.clone())).or_insert_with(|| {
            let solo = Solo::follow(self.rule, shape, &mut self.classes);
            self.solo_cells += solo.states.iter().map(|state| state.cells.len()).sum::<usize>();
            self.solos.push(solo);
            self.solos.len() as u32 - 1
        }))
    }

    #[inline]
    fn place(&self, shape: &Shape, Place { turn, x, y }: Place) -> Option<Placed<'_>> {
        let solo = &self.solos[self.bookmark(shape).checked_sub(GAMES_BEFORE_FOLLOWING)? as usize];
        let (sides, swap) = ([shape.width, shape.height], usize::from(turn >> 2 & 1));
        Some(Placed { solo, turn, centre: [2 * x as i16 + sides[swap] as i16, 2 * y as i16 + sides[1 - swap] as i16] })
    }

    /// A game's key, if both its shapes have been followed. Starts to fetch the entry.
    #[inline]
    pub fn key(&self, known: KnownBoard, shapes: [&Shape; 2], places: [Place; 2]) -> Option<Key> {
        let (red, blue) = (self.place(shapes[0], places[0])?, self.place(shapes[1], places[1])?);
        // Rung 0 is always clear, having no steps before it.
        let rung = rungs_apart(known, 0, &red, &blue).min(known.rungs) - 1;
        let (from, reds, to, blues) = (red.centre(rung), red.numbers(rung), blue.centre(rung), blue.numbers(rung));
        let alone = reds[0].min(blues[0]) == EMPTY;
        // Each axis's offset forwards and backwards. Whether it has an odd half cell follows from the states.
        let offsets = both(|axis| {
            let size = known.size[axis];
            let forwards = if alone { 0 } else { wrapped(to[axis] - from[axis], size) };
            [forwards as u64 / 2, if forwards == 0 { 0 } else { (size - forwards) as u64 / 2 }]
        });
        let mut least = u64::MAX;
        for mirror in 0..4 {
            for (swapped, [first, second]) in [[reds, blues], [blues, reds]].iter().enumerate() {
                let states = first[mirror] << STATE_BITS | second[mirror];
                let offset = offsets[0][mirror & 1 ^ swapped] << OFFSET_BITS | offsets[1][mirror >> 1 ^ swapped];
                least = least.min((states << (2 * OFFSET_BITS) | offset) << 1 | swapped as u64);
            }
        }
        let key = Key {
            bits: known.number << (2 * STATE_BITS + 2 * OFFSET_BITS) | least >> 1,
            swapped: least & 1 == 1,
            rung: rung as u8,
        };
        self.table.as_ref()?.prefetch(key.bits);
        Some(key)
    }

    /// Writes the board of a game that has this key, at the last rung before its shapes can touch.
    #[inline]
    pub fn open(&self, known: KnownBoard, key: Key, shapes: [&Shape; 2], places: [Place; 2], opening: &mut Opening) {
        let placed = both(|colour| self.place(shapes[colour], places[colour]).expect("it has been followed"));
        let mut rung = usize::from(key.rung);
        if rung + 1 == FLIGHT {
            rung = (rung + rungs_apart(known, 1, &placed[0], &placed[1])).min(known.rungs - 1);
        }
        for (placed, cells) in placed.iter().zip(&mut opening.cells) {
            placed.put(known, rung, cells);
        }
        opening.step = RUNGS.as_flattened()[rung];
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Counts> {
        Some(key.orient(self.table.as_ref()?.get(key.bits)?))
    }

    #[inline]
    pub fn insert(&self, key: Key, counts: Counts) {
        if let Some(table) = &self.table {
            table.insert(key.bits, key.orient(counts));
        }
    }
}

fn new_serial() -> u64 {
    static SERIALS: AtomicU64 = AtomicU64::new(1);
    SERIALS.fetch_add(1, Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::ones;

    const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

    #[test]
    fn a_game_is_found_again_with_a_spark_and_the_colours_swapped() {
        let glider = Shape::new(20, 5, GLIDER.into_iter());
        let sparking = Shape::new(20, 5, GLIDER.into_iter().chain([(9, 4)]));
        let block = Shape::new(20, 5, [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter());
        let mut memo = Memo::new(Rule::LIFE);
        let known = memo.learn_board(Torus::new(120, 60).unwrap(), 1080).unwrap();
        [&glider, &sparking, &block].into_iter().for_each(|shape| memo.meet(shape, 100));
        let [left, right] = [5, 90].map(|x| Place { turn: 0, x, y: 20 });
        let key = memo.key(known, [&glider, &block], [left, right]).unwrap();
        assert_eq!(memo.get(key), None);
        memo.insert(key, Counts { red: 5, blue: 4 });
        let swapped = memo.key(known, [&block, &sparking], [right, left]).unwrap();
        assert_eq!(memo.get(swapped), Some(Counts { red: 4, blue: 5 }));

        let mut opening = Opening::default();
        memo.open(known, key, [&glider, &block], [left, right], &mut opening);
        assert_eq!(opening.step, 124);
        assert_eq!(opening.cells[0][0], [5 + 31, 22 + 31]);
    }

    #[test]
    fn outcomes_outlast_the_solos() {
        let shapes: Vec<_> =
            (0..=MAX_SOLOS as u32).map(|n| Shape::new(13, 1, ones(n.into()).map(|x| (x, 0)))).collect();
        let mut memo = Memo::new(Rule::LIFE);
        let known = memo.learn_board(Torus::new(78, 39).unwrap(), 702).unwrap();
        let key = |memo: &Memo| memo.key(known, [&shapes[7], &shapes[15]], [0, 40].map(|x| Place { turn: 0, x, y: 9 }));
        shapes.iter().for_each(|shape| memo.meet(shape, 100));
        memo.insert(key(&memo).unwrap(), Counts { red: 3, blue: 6 });
        memo.begin(Rule::LIFE);
        assert!(memo.solos.is_empty() && key(&memo).is_none());
        [15, 7].into_iter().for_each(|index| memo.meet(&shapes[index], 100));
        assert_eq!(memo.get(key(&memo).unwrap()), Some(Counts { red: 3, blue: 6 }));
    }
}
