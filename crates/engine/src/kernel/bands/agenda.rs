//! Where the windows of a round go.
//!
//! Columns are tracked in *groups* of four, which is as far as a change can spread in a round. A *stretch* is 60 groups
//! of a band, so that a set of its groups is one word. A group is *due* if a cell within four of it differs from a
//! round ago. Windows start at any group, and cover those that are due. The others are the same in both buffers.

use std::hint::select_unpredictable;

use super::STEPS;
use super::cells::{Cells, Piece};
use crate::kernel::Opening;
use crate::vector::assert_bounds;

/// The groups that a window yields, as a set.
pub const WINDOW: u64 = 0b11_1111;
const STRETCH: usize = 60;

/// The groups that have something: in the rows that the band above reads, in any row, and in those for the one below.
type Marks = [u64; SIDES];
pub const SIDES: usize = 3;

#[derive(Default)]
pub struct Stretch {
    pub changed: Marks,
    /// Red cells, and blue ones.
    pub occupied: [Marks; 2],
    /// The groups of each colour in the other buffer.
    before: [u64; 2],
    due: u64,
    /// Whether one of this round's windows is near the seam.
    needs_wrap: bool,
    is_touched: bool,

    pub band: usize,
    /// Where its first group is in the red plane.
    pub at: usize,
    pub groups: u64,
    last_start: u32,
    /// The groups that the next stretch reads. The torus's last group may be short, so there they are two.
    edge: u64,
    /// The first groups of the windows that store columns which are copied across the seam, or store over copies.
    seam: u64,
    /// From this stretch to those above, itself and below, and to those on the left and on the right.
    upright: [isize; 3],
    sideways: [isize; 2],
}

/// The windows of a stretch that step the same colours.
#[derive(Clone, Copy, Default)]
pub struct Run {
    /// Their first groups.
    starts: u64,
    stretch: u32,
    /// Their colour, or the first if they have two.
    colour: u32,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub stretch: usize,
    /// Its first group.
    pub start: u32,
    pub colour: usize,
}

/// Unpacks windows as they are stepped, when the processor's integer units would be idle. It has no branch but the last.
pub struct Windows<'a> {
    runs: &'a [Run],
    /// The first groups that are left of the first run.
    undone: u64,
}

impl Iterator for Windows<'_> {
    type Item = Window;

    #[inline(always)]
    fn next(&mut self) -> Option<Window> {
        let &Run { starts, stretch, colour } = self.runs.first()?;
        let starts = starts & self.undone;
        let others = starts & starts.wrapping_sub(1);
        self.runs = &self.runs[usize::from(others == 0)..];
        self.undone = select_unpredictable(others == 0, !0, others);
        Some(Window { stretch: stretch as usize, start: starts.trailing_zeros(), colour: colour as usize })
    }
}

/// The groups at which a window would start that has one of these.
#[inline(always)]
fn meeting(groups: u64) -> u64 {
    let pairs = groups | groups >> 1;
    pairs | pairs >> 2 | pairs >> 4
}

/// A list that is added to without a branch.
pub struct List<T> {
    items: Vec<T>,
    length: usize,
}

impl<T: Copy + Default> List<T> {
    fn new(most: usize) -> Self {
        List { items: vec![T::default(); most + 1], length: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, item: T) {
        self.items[self.length] = item;
        self.length += usize::from(is_wanted);
    }

    #[inline(always)]
    fn items(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl List<Run> {
    #[inline(always)]
    pub fn windows(&self) -> Windows<'_> {
        Windows { runs: self.items(), undone: !0 }
    }
}

pub struct Agenda {
    pub stretches: Vec<Stretch>,
    /// The stretches in a band.
    across: usize,
    width: usize,
    /// The stretches of this round, those that have groups due in the next, and all of this game.
    awake: List<u32>,
    woken: List<u32>,
    touched: Vec<u32>,
    pub one_colour: List<Run>,
    pub two_colours: List<Run>,
}

impl Agenda {
    pub fn new<const PARTS: usize>(cells: &Cells<PARTS>) -> Agenda {
        // The last stretch takes a group more, rather than leave one alone.
        let (groups, bands) = (cells.width.div_ceil(STEPS), cells.bands.len());
        let across = (groups - 1).div_ceil(STRETCH);
        let to = |from: usize, by: usize, count: usize| ((from + by) % count) as isize - from as isize;
        let stretch = |index: usize| {
            let (band, place) = (index / across, index % across);
            let is_last = place + 1 == across;
            let length = if is_last { groups - place * STRETCH } else { STRETCH };
            let edge = if is_last { 3 << (length - 2) } else { 1 << (length - 1) };
            Stretch {
                band,
                at: cells.at(band, 0, 0, place * STRETCH * STEPS),
                groups: (1 << length) - 1,
                last_start: (length as u32).saturating_sub(WINDOW.count_ones()),
                edge,
                seam: meeting(if place == 0 { 3 } else { 0 } | if is_last { edge } else { 0 }),
                upright: [bands - 1, 0, 1].map(|by| to(band, by, bands) * across as isize),
                sideways: [across - 1, 1].map(|by| to(place, by, across)),
                ..Stretch::default()
            }
        };
        Agenda {
            stretches: (0..bands * across).map(stretch).collect(),
            across,
            width: cells.width,
            awake: List::new(bands * across),
            woken: List::new(bands * across),
            touched: Vec::new(),
            one_colour: List::new(2 * bands * across),
            two_colours: List::new(bands * across),
        }
    }

    /// Sets out a game on cells that are empty.
    pub fn open<const PARTS: usize>(&mut self, cells: &mut Cells<PARTS>, opening: &Opening) {
        for (colour, live) in opening.cells.iter().enumerate() {
            for &cell in live {
                cells.set(colour, cell, |rows, band, x, bit| {
                    let place = (x / STEPS / STRETCH).min(self.across - 1);
                    let index = band * self.across + place;
                    let stretch = &mut self.stretches[index];
                    for (groups, rows) in stretch.occupied[colour].iter_mut().zip([rows.edges[0], !0, rows.edges[1]]) {
                        *groups |= u64::from(rows as u16 & bit != 0) << (x / STEPS - place * STRETCH);
                    }
                    if !std::mem::replace(&mut stretch.is_touched, true) {
                        stretch.needs_wrap = true;
                        self.touched.push(index as u32);
                        self.awake.push_if(true, index as u32);
                    }
                });
            }
        }
        self.advance(cells, false);
    }

    /// The stretch at the sum of one of another's `upright` offsets, or none, and one of its `sideways` ones, or none.
    #[inline(always)]
    fn neighbour(&self, index: usize, offset: isize) -> &Stretch {
        assert_bounds!(index.wrapping_add_signed(offset) < self.stretches.len());
        // SAFETY: those offsets go round the torus. Checking them would double the cost of a plan.
        unsafe { &*self.stretches.as_ptr().add(index).offset(offset) }
    }

    #[inline(always)]
    fn wake(&mut self, index: usize, groups: u64) {
        let due = &mut self.stretches[index].due;
        self.woken.push_if((*due == 0) & (groups != 0), index as u32);
        *due |= groups;
    }

    /// Ends a round. Unless it was whole, the cells follow from no board a round ago, and all count as changed.
    pub fn advance<const PARTS: usize>(&mut self, cells: &mut Cells<PARTS>, was_whole: bool) {
        for turn in 0..std::mem::take(&mut self.awake.length) {
            let index = self.awake.items[turn] as usize;
            let stretch = &mut self.stretches[index];
            let mut changed = std::mem::take(&mut stretch.changed);
            if !was_whole {
                (0..3).for_each(|side| changed[side] |= stretch.occupied[0][side] | stretch.occupied[1][side]);
            }
            if stretch.needs_wrap {
                cells.wrap(stretch.band);
            }
            let Stretch { groups, edge, upright, sideways: [left, right], .. } = *stretch;
            for (changed, up) in changed.into_iter().zip(upright) {
                self.wake(index.wrapping_add_signed(up), (changed | changed << 1 | changed >> 1) & groups);
            }
            if changed[1] & 1 != 0 {
                let left_edge = self.neighbour(index, left).edge;
                for (changed, up) in changed.into_iter().zip(upright) {
                    self.wake(index.wrapping_add_signed(up + left), left_edge * (changed & 1));
                }
            }
            if changed[1] & edge != 0 {
                for (changed, up) in changed.into_iter().zip(upright) {
                    self.wake(index.wrapping_add_signed(up + right), u64::from(changed & edge != 0));
                }
            }
        }
    }

    /// The groups of a stretch that are within a round's reach of each colour, or hold it in the other buffer.
    #[inline(always)]
    fn near(&self, index: usize) -> [u64; 2] {
        let Stretch { edge, before, upright, sideways: [left, right], .. } = self.stretches[index];
        let mut lines = [[0; 3]; 2];
        for (place, across) in [left, 0, right].into_iter().enumerate() {
            for (side, up) in upright.into_iter().enumerate() {
                let occupied = &self.neighbour(index, across + up).occupied;
                (0..2).for_each(|colour| lines[colour][place] |= occupied[colour][2 - side]);
            }
        }
        let left_edge = self.neighbour(index, left).edge;
        [0, 1].map(|colour| {
            let [left, own, right] = lines[colour];
            own | own << 1 | own >> 1 | u64::from(left & left_edge != 0) | (edge * (right & 1)) | before[colour]
        })
    }

    /// Lays the next round's windows. Returns whether anything can still change.
    pub fn plan(&mut self, skip: bool) -> bool {
        if !skip {
            (0..self.stretches.len()).for_each(|index| self.wake(index, self.stretches[index].groups));
        }
        std::mem::swap(&mut self.awake, &mut self.woken);
        (self.one_colour.length, self.two_colours.length) = (0, 0);
        for &index in self.awake.items() {
            let [red, blue] = if skip { self.near(index as usize) } else { [!0; 2] };
            let stretch = &mut self.stretches[index as usize];
            if !std::mem::replace(&mut stretch.is_touched, true) {
                self.touched.push(index);
            }
            stretch.before = [stretch.occupied[0][1], stretch.occupied[1][1]];
            let due = std::mem::take(&mut stretch.due) & (red | blue);
            let (mut left, mut starts) = (due, 0u64);
            while left != 0 {
                let start = left.trailing_zeros().min(stretch.last_start);
                (left, starts) = (left & !(WINDOW << start), starts | 1 << start);
            }
            // Settled cells of the other colour do not matter, so long as the two are nowhere close.
            let (reds, blues) = (starts & meeting(red & (due | blue)), starts & meeting(blue & (due | red)));
            let run = |starts, colour| Run { starts, stretch: index, colour };
            self.one_colour.push_if(reds & !blues != 0, run(reds & !blues, 0));
            self.one_colour.push_if(blues & !reds != 0, run(blues & !reds, 1));
            self.two_colours.push_if(reds & blues != 0, run(reds & blues, 0));
            stretch.needs_wrap = starts & stretch.seam != 0;
        }
        self.awake.length > 0
    }

    /// The parts of the board that this game has reached.
    pub fn touched(&self) -> impl Iterator<Item = Piece> {
        self.touched.iter().map(|&index| {
            let (stretch, first) = (&self.stretches[index as usize], index as usize % self.across * STRETCH * STEPS);
            (stretch.band, first..self.width.min(first + STEPS * stretch.groups.count_ones() as usize))
        })
    }

    /// Makes ready for another game.
    pub fn clear<const PARTS: usize>(&mut self, cells: &mut Cells<PARTS>) {
        self.touched().for_each(|piece| cells.clear(&piece));
        for &index in self.touched.iter().chain(self.woken.items()) {
            let stretch = &mut self.stretches[index as usize];
            (stretch.occupied, stretch.before, stretch.due, stretch.is_touched) = Default::default();
        }
        self.touched.clear();
        self.woken.length = 0;
    }
}
