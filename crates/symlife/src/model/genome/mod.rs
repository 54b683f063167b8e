//! A box of live and dead cells.

mod borders;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use symlife_engine::Shape;

use crate::model::random::Stream;
use crate::{Error, Result};

/// A box of live and dead cells: the paper's "seed". Its dead margin counts, because the box
/// sizes the board. A genome never changes, and clones share their cells.
///
/// Some dead cells may be [borders](Self::is_border) between its partners. They change no game.
#[derive(Clone)]
pub struct Genome(Arc<Cells>);

struct Cells {
    width: u32,
    height: u32,
    population: u32,
    // Bit y · width + x.
    words: Box<[u64]>,
    // Likewise, or empty if there is no border.
    borders: Box<[u64]>,
    // Made for the first game, since most genomes that are read from a run play none.
    shape: OnceLock<Shape>,
}

/// What a place in a genome holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Dead,
    Live,
    Border,
}

impl From<bool> for Cell {
    fn from(is_live: bool) -> Cell {
        if is_live { Cell::Live } else { Cell::Dead }
    }
}

impl Genome {
    /// The longest side.
    pub const MAX_SIDE: u32 = 4096;

    /// The genome whose cell (x, y) is `live(x, y)`, asked row by row.
    pub fn from_fn(width: u32, height: u32, mut live: impl FnMut(u32, u32) -> bool) -> Result<Genome> {
        Genome::from_cells(width, height, |x, y| live(x, y).into())
    }

    /// The genome with these live cells, in a time that hardly grows with its box.
    pub(crate) fn from_live(width: u32, height: u32, cells: impl IntoIterator<Item = (u32, u32)>) -> Result<Genome> {
        let mut words = Genome::empty_words(width, height)?;
        for (x, y) in cells {
            if x >= width || y >= height {
                return Err(Error::Input(format!("the cell ({x}, {y}) lies outside a box of {width} x {height}")));
            }
            let index = (y * width + x) as usize;
            words[index / 64] |= 1 << (index % 64);
        }
        Ok(Genome::from_words(width, height, words, Box::default()))
    }

    fn empty_words(width: u32, height: u32) -> Result<Box<[u64]>> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(Error::Input(format!(
                "a genome of {width} x {height} is out of range: sides run from 1 to {}",
                Self::MAX_SIDE
            )));
        }
        Ok(vec![0; (width * height).div_ceil(64) as usize].into())
    }

    pub(crate) fn from_cells(width: u32, height: u32, mut cell: impl FnMut(u32, u32) -> Cell) -> Result<Genome> {
        let mut words = Genome::empty_words(width, height)?;
        let mut borders = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let (index, cell) = ((y * width + x) as usize, cell(x, y));
                words[index / 64] |= u64::from(cell == Cell::Live) << (index % 64);
                if cell == Cell::Border {
                    borders.resize(words.len(), 0);
                    borders[index / 64] |= 1 << (index % 64);
                }
            }
        }
        Ok(Genome::from_words(width, height, words, borders.into()))
    }

    fn from_words(width: u32, height: u32, words: Box<[u64]>, borders: Box<[u64]>) -> Genome {
        let population = words.iter().map(|word| word.count_ones()).sum();
        Genome(Arc::new(Cells { width, height, population, words, borders, shape: OnceLock::new() }))
    }

    /// Reads rows of equal length, in which `O` is live, `.` dead and `|` a border.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Genome> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != width || row.contains(|c| !".O|".contains(c)) {
                return Err(Error::Input(format!(
                    "row {y} is {row:?}: each row must be {width} of . and O, or | for a border"
                )));
            }
        }
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        Genome::from_cells(side(width), side(rows.len()), |x, y| {
            match rows[y as usize].as_ref().as_bytes()[x as usize] {
                b'|' => Cell::Border,
                mark => (mark == b'O').into(),
            }
        })
    }

    /// Cells across.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// Cells down.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// Cells in the box.
    pub fn area(&self) -> u32 {
        self.width() * self.height()
    }

    /// Live cells.
    pub fn population(&self) -> u32 {
        self.0.population
    }

    /// The share of the box that is live.
    pub fn density(&self) -> f64 {
        f64::from(self.population()) / f64::from(self.area())
    }

    /// Whether a cell is live. Those outside the box are not.
    #[inline]
    pub fn is_live(&self, x: u32, y: u32) -> bool {
        self.bit(&self.0.words, x, y)
    }

    #[inline]
    pub(crate) fn cell(&self, x: u32, y: u32) -> Cell {
        if self.is_border(x, y) { Cell::Border } else { self.is_live(x, y).into() }
    }

    #[inline]
    fn bit(&self, words: &[u64], x: u32, y: u32) -> bool {
        if x >= self.width() || y >= self.height() {
            return false;
        }
        let index = (y * self.width() + x) as usize;
        words[index / 64] >> (index % 64) & 1 == 1
    }

    /// The live cells as (x, y), row by row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        let bits = |word: u64| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
        };
        let indices =
            self.0.words.iter().zip(0u32..).flat_map(move |(&word, at)| bits(word).map(move |bit| 64 * at + bit));
        indices.map(|index| (index % self.width(), index / self.width()))
    }

    /// The rows, in which `O` is live and `.` dead or a border.
    pub fn rows(&self) -> Vec<String> {
        self.drawn('.')
    }

    /// The rows, with `|` for a border.
    pub fn marked_rows(&self) -> Vec<String> {
        self.drawn('|')
    }

    fn drawn(&self, border: char) -> Vec<String> {
        let mark = |x, y| match self.cell(x, y) {
            Cell::Dead => '.',
            Cell::Live => 'O',
            Cell::Border => border,
        };
        (0..self.height()).map(|y| (0..self.width()).map(|x| mark(x, y)).collect()).collect()
    }

    /// The share of equal cells in two genomes of one shape and with the same borders, and 0 for any others.
    pub fn similarity(&self, other: &Genome) -> f64 {
        if (self.width(), self.height()) != (other.width(), other.height()) || !self.has_borders_of(other) {
            return 0.0;
        }
        let different: u32 = self.0.words.iter().zip(&other.0.words).map(|(a, b)| (a ^ b).count_ones()).sum();
        f64::from(self.area() - different) / f64::from(self.area())
    }

    /// Its shape, and its cells folded into one word. Two genomes differ in at least as many cells as those words do.
    pub(crate) fn sketch(&self) -> (u32, u64) {
        (self.width() << 16 | self.height(), self.0.words.iter().fold(0, |folded, word| folded ^ word))
    }

    /// One of the 8 rotations and reflections: bit 0 of `turn` mirrors x, bit 1 mirrors y, and
    /// then bit 2 swaps the axes.
    #[must_use]
    pub fn turned(&self, turn: u8) -> Genome {
        let swapped = |a, b| if turn & 4 == 0 { (a, b) } else { (b, a) };
        let mirrored = |bit: u8, at: u32, side: u32| if turn & bit == 0 { at } else { side - 1 - at };
        let (width, height) = swapped(self.width(), self.height());
        Genome::from_cells(width, height, |x, y| {
            let (x, y) = swapped(x, y);
            self.cell(mirrored(1, x, self.width()), mirrored(2, y, self.height()))
        })
        .expect("the sides are those of a genome")
    }

    /// The genome without its dead margin and its borders. One with no live cell becomes a single dead cell.
    #[must_use]
    pub fn trimmed(&self) -> Genome {
        let span = |axis: fn((u32, u32)) -> u32| {
            let first = self.cells().map(axis).min().unwrap_or(0);
            (first, self.cells().map(axis).max().unwrap_or(0) - first + 1)
        };
        let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
        Genome::from_fn(width, height, |x, y| self.is_live(left + x, top + y)).expect("it is no larger than a genome")
    }

    /// The live cells in the middle of a larger box. An odd column or row of margin goes to the right or below.
    pub fn padded(&self, width: u32, height: u32) -> Result<Genome> {
        if width < self.width() || height < self.height() {
            return Err(Error::Input(format!(
                "a genome of {} x {} does not fit a box of {width} x {height}",
                self.width(),
                self.height()
            )));
        }
        let (left, top) = ((width - self.width()) / 2, (height - self.height()) / 2);
        Genome::from_live(width, height, self.cells().map(|(x, y)| (left + x, top + y)))
    }

    /// The one form of all genomes that differ only by turning and margin: trimmed, no higher than it is wide,
    /// and of those turns the one whose [rows](Self::rows) sort last.
    #[must_use]
    pub fn canonical(&self) -> Genome {
        let trimmed = self.trimmed();
        let turns = (0..8).map(|turn| trimmed.turned(turn));
        turns.max_by_key(|turned| (turned.width(), turned.rows())).expect("there are turns")
    }

    /// The same box and population, with the cells in a uniformly random order.
    pub(crate) fn shuffled(&self, stream: &mut Stream) -> Genome {
        let mut cells: Vec<bool> = (0..self.area()).map(|index| index < self.population()).collect();
        stream.shuffle(&mut cells);
        Genome::from_fn(self.width(), self.height(), |x, y| cells[(y * self.width() + x) as usize])
            .expect("the sides are those of a genome")
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        self.0.shape.get_or_init(|| Shape::new(self.width() as u16, self.height() as u16, self.cells()))
    }

    /// The greater of its width and height, which sizes the board of a game.
    pub fn longest_side(&self) -> u32 {
        self.width().max(self.height())
    }
}

impl PartialEq for Genome {
    fn eq(&self, other: &Genome) -> bool {
        (self.width(), self.height(), &self.0.words) == (other.width(), other.height(), &other.0.words)
            && self.has_borders_of(other)
    }
}

impl Eq for Genome {}

impl Hash for Genome {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width(), self.height(), &self.0.words).hash(state);
    }
}

/// As its [marked rows](Genome::marked_rows).
impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.marked_rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
        Genome::from_rows(&Vec::<String>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl fmt::Debug for Genome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Genome({})", self.marked_rows().join("/"))
    }
}
