//! Outcomes of games that have been played before.
//!
//! A population converges on genomes that differ in their cells but become the same pattern within a few
//! steps. Until two genomes can touch, each goes as it would alone. So a game is fixed by their solo states at
//! the last *rung* before that, and the offset between them. That key is exact: states are numbered by their
//! cells, never by a hash. Games that are mirror images or colour swaps of each other share a key.

mod solo;
mod table;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use self::solo::{Classes, EMPTY, MAX_SIDE, RUNGS, STATE_BITS, Solo};
use self::table::{KEY_BITS, Table};
use crate::{Counts, Place, Rule, Shape, Torus};

/// Following a shape costs as much as ten small games, so it has to earn it first.
const GAMES_BEFORE_FOLLOWING: u32 = 32;
const MAX_SOLOS: usize = 1 << 15;
const MAX_CLASSES: usize = (1 << (STATE_BITS - 3)) - 1 - RUNGS.len();
const OFFSET_BITS: u32 = 8;
const MAX_BOARDS: usize = 1 << (KEY_BITS - 2 * STATE_BITS - 2 * OFFSET_BITS);

type SidesAndCells = ([u16; 2], Box<[[u16; 2]]>);

pub struct Memo {
    rule: Rule,
    /// Tells this memo's bookmarks from those of any other, before or beside it.
    serial: u64,
    solos: Vec<Solo>,
    by_cells: FxHashMap<SidesAndCells, u32>,
    classes: Classes,
    boards: Vec<(Torus, u32)>,
    table: Option<Table>,
}

/// A torus and a time limit, as the memo knows them.
#[derive(Clone, Copy)]
pub struct Stage {
    number: u64,
    /// The torus in half cells.
    size: [i16; 2],
    /// The rungs within the time limit.
    rungs: u32,
}

/// A game's entry in the table.
#[derive(Clone, Copy)]
pub struct Key {
    bits: u64,
    swapped: bool,
}

impl Key {
    #[inline]
    fn orient(self, counts: Counts) -> Counts {
        if self.swapped { Counts { red: counts.blue, blue: counts.red } } else { counts }
    }
}

/// A solo as it lies on the board, in half cells.
struct Placed<'a> {
    solo: &'a Solo,
    turn: u8,
    centre: [i16; 2],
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
    fn reach(&self, axis: usize) -> [&Rungs; 2] {
        let (source, mirrored) = self.source(axis);
        [&self.solo.reach[2 * source + mirrored], &self.solo.reach[2 * source + 1 - mirrored]]
    }

    /// The state's centre at a rung, and its number under each mirroring of the board.
    #[inline]
    fn state(&self, rung: usize) -> ([i16; 2], [u64; 4]) {
        let state = self.solo.states[rung];
        let centre = [0, 1].map(|axis| {
            let (source, mirrored) = self.source(axis);
            self.centre[axis] + i16::from(state.centre[source]) * (1 - 2 * mirrored as i16)
        });
        let (x, y) = (1 << self.source(0).0, 1 << self.source(1).0);
        (centre, [0, x, y, 3].map(|mirror| state.number(self.turn ^ mirror).into()))
    }
}

impl Memo {
    pub fn new(rule: Rule) -> Memo {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        Memo {
            rule,
            serial: SERIALS.fetch_add(1, Relaxed),
            solos: Vec::new(),
            by_cells: FxHashMap::default(),
            classes: Classes::default(),
            boards: Vec::new(),
            table: None,
        }
    }

    fn is_full(&self) -> bool {
        self.solos.len() >= MAX_SOLOS || self.classes.len() >= MAX_CLASSES || self.boards.len() >= MAX_BOARDS
    }

    /// Readies the memo for a batch. When it is full it starts afresh, which bounds its memory.
    pub fn begin(&mut self, rule: Rule) {
        if rule != self.rule || self.is_full() {
            *self = Memo::new(rule);
        }
    }

    /// Makes a board known, unless it is too large to be remembered.
    pub fn stage(&mut self, torus: Torus, steps: u32) -> Option<Stage> {
        if torus.width().max(torus.height()) > 1 << OFFSET_BITS {
            return None;
        }
        let number = self.boards.iter().position(|&board| board == (torus, steps)).unwrap_or(self.boards.len());
        if number == MAX_BOARDS {
            return None;
        } else if number == self.boards.len() {
            self.boards.push((torus, steps));
        }
        let rungs = RUNGS.iter().filter(|&&step| step <= steps).count() as u32;
        Some(Stage { number: number as u64, size: [torus.width(), torus.height()].map(|side| 2 * side as i16), rungs })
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
        if shape.width.max(shape.height) > MAX_SIDE || self.is_full() {
            return None;
        }
        self.table = self.table.take().or_else(Table::new);
        Some(*self.by_cells.entry(([shape.width, shape.height], shape.cells.clone())).or_insert_with(|| {
            self.solos.push(self.classes.follow(self.rule, shape));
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
    pub fn key(&self, stage: Stage, shapes: [&Shape; 2], places: [Place; 2]) -> Option<Key> {
        let (red, blue) = (self.place(shapes[0], places[0])?, self.place(shapes[1], places[1])?);
        let rung = last_rung_apart(stage, &red, &blue);
        let ((from, reds), (to, blues)) = (red.state(rung), blue.state(rung));
        let alone = reds[0].min(blues[0]) == EMPTY;
        // Each axis's offset forwards and backwards. Whether it has an odd half cell follows from the states.
        let offsets = [0, 1].map(|axis| {
            let size = stage.size[axis];
            let forwards = if alone { 0 } else { wrapped(to[axis] - from[axis], size) };
            [forwards, if forwards == 0 { 0 } else { size - forwards }].map(|offset| offset as u64 / 2)
        });
        let mut least = u64::MAX;
        for mirror in 0..4 {
            for (swapped, [first, second]) in [[reds, blues], [blues, reds]].iter().enumerate() {
                let states = first[mirror] << STATE_BITS | second[mirror];
                let offset = offsets[0][mirror & 1 ^ swapped] << OFFSET_BITS | offsets[1][mirror >> 1 ^ swapped];
                least = least.min((states << (2 * OFFSET_BITS) | offset) << 1 | swapped as u64);
            }
        }
        let key =
            Key { bits: stage.number << (2 * STATE_BITS + 2 * OFFSET_BITS) | least >> 1, swapped: least & 1 == 1 };
        self.table.as_ref()?.prefetch(key.bits);
        Some(key)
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

/// The last rung up to which no cell has had both shapes, or one shape from both sides, as neighbours.
#[inline]
fn last_rung_apart(stage: Stage, red: &Placed, blue: &Placed) -> usize {
    let mut margins = [[i16::MIN; RUNGS.len()], [i16::MAX; RUNGS.len()]];
    for axis in 0..2 {
        let (size, gap) = (stage.size[axis], blue.centre[axis] - red.centre[axis]);
        add_margins(&mut margins, red.reach(axis), blue.reach(axis), gap + (size & (gap >> 15)), size);
    }
    // Rung 0 is always clear, having no steps before it.
    (first_negative(margins[0]).min(first_negative(margins[1])).min(stage.rungs) - 1) as usize
}

/// Takes in by how much, along one axis, the shapes keep clear of each other (either axis will do) and of
/// themselves (both must). As a function of its own, this compiles to a few vector instructions.
#[inline(never)]
fn add_margins([apart, unwrapped]: &mut [Rungs; 2], red: [&Rungs; 2], blue: [&Rungs; 2], gap: i16, size: i16) {
    /// Three cells, in half cells.
    const CLEAR: i16 = 6;
    let ([red_back, red_on], [blue_back, blue_on]) = (red.map(|reach| *reach), blue.map(|reach| *reach));
    for i in 0..RUNGS.len() {
        let between = (gap - red_on[i] - blue_back[i]).min(size - gap - blue_on[i] - red_back[i]);
        apart[i] = apart[i].max(between - CLEAR);
        unwrapped[i] = unwrapped[i].min(size - CLEAR - (red_back[i] + red_on[i]).max(blue_back[i] + blue_on[i]));
    }
}

type Rungs = [i16; RUNGS.len()];

/// The position of the first negative number, or the length if there is none.
#[inline]
fn first_negative(numbers: Rungs) -> u32 {
    // SAFETY: plain integers of one size.
    let signs = unsafe { std::mem::transmute::<Rungs, u128>(numbers) } & ((u128::MAX / 0xFFFF) << 15);
    signs.trailing_zeros() / 16
}

/// `offset` modulo `size`, without a division unless a pattern has drifted far.
#[inline]
fn wrapped(offset: i16, size: i16) -> i16 {
    let offset = offset + (size & (offset >> 15));
    if (0..size).contains(&offset) { offset } else { offset.rem_euclid(size) }
}
