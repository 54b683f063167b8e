//! Live cells with their colours, rule and grid.

use super::{Credit, Grid, SourceRule};
use crate::{Board, Colour, Error, Genome, Result, Rule, Torus};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The x of the first column.
    pub left: i64,
    /// The y of the first row.
    pub top: i64,
    /// Cells across.
    pub width: u64,
    /// Cells down.
    pub height: u64,
}

impl Bounds {
    /// A box where Golly puts it, around the origin.
    pub(super) fn centred(width: u64, height: u64) -> Bounds {
        Bounds { left: -((width / 2) as i64), top: -((height / 2) as i64), width, height }
    }

    fn of_torus(torus: Torus) -> Bounds {
        Bounds::centred(torus.width().into(), torus.height().into())
    }

    /// Cells in the box, saturating.
    pub fn area(self) -> u64 {
        self.width.saturating_mul(self.height)
    }

    pub(super) fn contains(self, x: i64, y: i64) -> bool {
        x >= self.left && y >= self.top && x.abs_diff(self.left) < self.width && y.abs_diff(self.top) < self.height
    }
}

/// What a pattern file holds: live cells with their colours, and the rule and grid that it names.
///
/// A pattern is sparse, so its box can be far larger than a [`Genome`]'s. Its coordinates are
/// Golly's: x runs right, y down, and a torus lies around the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Row by row, each once.
    pub(super) cells: Vec<(i64, i64, Colour)>,
    pub(super) rule: Option<SourceRule>,
    pub(super) grid: Grid,
    /// For a source that gives no position: the size that it claims, with its corner at (0, 0).
    pub(super) frame: Option<(u64, u64)>,
    /// A genome's box, dead margin included.
    pub(super) genome_box: Option<Bounds>,
    pub(super) seams: Vec<u32>,
    /// A genome of the same box, whose live cells are this one's borders.
    pub(super) borders: Option<Genome>,
    pub(super) credit: Credit,
}

impl Pattern {
    /// The most live cells that are read from a file.
    pub const MAX_CELLS: usize = 5_000_000;
    /// The most bytes of a file, before and after gzip.
    pub const MAX_BYTES: usize = 32 << 20;
    /// The farthest from the origin that a file may place a cell. Sums of a few such numbers fit 64 bits.
    pub(super) const MAX_COORDINATE: u64 = 1_000_000_000_000_000_000;
    /// The largest box that [`rows`](Self::rows) spells out.
    pub const MAX_ROWS_AREA: u64 = 10_000_000;

    /// These cells, given in any order, on the plane and with no rule named.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, Colour)>) -> Pattern {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|&(x, y, colour)| (y, x, colour));
        cells.dedup_by_key(|&mut (x, y, _)| (x, y));
        Pattern { cells, ..Pattern::default() }
    }

    /// A board's cells on its torus, with no rule named.
    pub fn from_board(board: &Board) -> Pattern {
        let Bounds { left, top, .. } = Bounds::of_torus(board.torus());
        let cells = board.cells().map(|(x, y, colour)| (left + i64::from(x), top + i64::from(y), colour));
        Pattern { grid: Grid::Torus(board.torus()), ..Pattern::from_cells(cells) }
    }

    /// A genome's cells, all red, with its box.
    pub(crate) fn from_genome(genome: &Genome) -> Pattern {
        let (width, height) = (genome.width().into(), genome.height().into());
        Pattern {
            frame: Some((width, height)),
            genome_box: Some(Bounds { left: 0, top: 0, width, height }),
            borders: Genome::from_fn(genome.width(), genome.height(), |x, y| genome.is_border(x, y))
                .ok()
                .filter(|_| genome.has_borders()),
            ..Pattern::from_cells(genome.cells().map(|(x, y)| (x.into(), y.into(), Colour::Red)))
        }
    }

    /// The same cells under this rule. [`SourceRule::Immigration`] makes it a pattern of two colours.
    #[must_use]
    pub fn with_rule(self, rule: SourceRule) -> Pattern {
        Pattern { rule: Some(rule), ..self }
    }

    /// The same cells, at the same coordinates, on this grid.
    #[must_use]
    pub(crate) fn with_grid(self, grid: Grid) -> Pattern {
        Pattern { grid, ..self }
    }

    /// The live cells as (x, y, colour), row by row. A pattern of one colour is all red.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (i64, i64, Colour)> + Clone + '_ {
        self.cells.iter().copied()
    }

    /// Live cells.
    pub fn population(&self) -> u64 {
        self.cells.len() as u64
    }

    /// Live cells of one colour.
    pub fn count(&self, colour: Colour) -> u64 {
        self.cells().filter(|cell| cell.2 == colour).count() as u64
    }

    /// The rule that the source names, if it names one.
    pub fn rule(&self) -> Option<&SourceRule> {
        self.rule.as_ref()
    }

    /// The name and the author that the source gives.
    pub fn credit(&self) -> &Credit {
        &self.credit
    }

    /// The surface that the source names.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The whole columns that a picture marks with `|`, to part a fusion's partners. Such a picture keeps its whole box.
    pub fn seams(&self) -> &[u32] {
        &self.seams
    }

    /// Whether a cell is blue, or the rule is of the Immigration family.
    pub fn has_two_colours(&self) -> bool {
        matches!(self.rule, Some(SourceRule::Immigration(_))) || self.cells().any(|cell| cell.2 == Colour::Blue)
    }

    /// The bounding box of the live cells, which is 0 × 0 if there is none.
    pub fn bounds(&self) -> Bounds {
        let (Some(first), Some(last)) = (self.cells.first(), self.cells.last()) else {
            return Bounds::default();
        };
        let (left, right) = self.cells().fold((first.0, first.0), |(low, high), (x, ..)| (low.min(x), high.max(x)));
        let side = |low: i64, high: i64| high.abs_diff(low).saturating_add(1);
        Bounds { left, top: first.1, width: side(left, right), height: side(first.1, last.1) }
    }

    /// The box that it has as a genome: the one that a genome file states, else [`bounds`](Self::bounds).
    pub fn genome_bounds(&self) -> Bounds {
        self.genome_box.unwrap_or_else(|| self.bounds())
    }

    /// The whole torus, if that holds every cell, else the bounding box.
    pub(crate) fn view(&self) -> Bounds {
        match self.grid {
            Grid::Torus(torus) if self.lies_in(Bounds::of_torus(torus)) => Bounds::of_torus(torus),
            _ => self.bounds(),
        }
    }

    pub(super) fn lies_in(&self, bounds: Bounds) -> bool {
        self.cells().all(|(x, y, _)| bounds.contains(x, y))
    }

    /// The whole torus, or the plane's bounding box, in `.` and `O`, or in `.`, `A` and `B` for
    /// two colours. There are none for a box above [`MAX_ROWS_AREA`](Self::MAX_ROWS_AREA).
    pub fn rows(&self) -> Option<Vec<String>> {
        let view = self.view();
        if view.area() > Self::MAX_ROWS_AREA {
            return None;
        }
        let red = if self.has_two_colours() { b'A' } else { b'O' };
        let mut rows = vec![vec![b'.'; view.width as usize]; view.height as usize];
        for (x, y, colour) in self.cells() {
            rows[(y - view.top) as usize][(x - view.left) as usize] = if colour == Colour::Red { red } else { b'B' };
        }
        Some(rows.into_iter().map(|row| row.into_iter().map(char::from).collect()).collect())
    }

    /// The live cells of either colour, in the box that a genome file states, else in [`bounds`](Self::bounds).
    pub fn to_genome(&self) -> Result<Genome> {
        let Bounds { left, top, width, height } = self.genome_bounds();
        if width == 0 {
            return Err(Error::Input("no live cell: a genome needs a box".into()));
        }
        if width.max(height) > Genome::MAX_SIDE.into() {
            return Err(Error::Input(format!(
                "pattern too large for a genome: its box is {width} x {height}, and sides run up to {}",
                Genome::MAX_SIDE
            )));
        }
        let mut cells = self.cells().map(|(x, y, _)| ((x - left) as u32, (y - top) as u32)).peekable();
        let genome = Genome::from_fn(width as u32, height as u32, |x, y| cells.next_if_eq(&(x, y)).is_some())?;
        Ok(self.borders.iter().fold(genome, |genome, borders| genome.with_borders(|x, y| borders.is_live(x, y))))
    }

    /// How far Golly moves the cells when it loads them on a bounded grid. A side of 0 is unbounded.
    pub(super) fn offset_on(&self, grid_width: u64, grid_height: u64) -> (i64, i64) {
        let Some((width, height)) = self.frame else { return (0, 0) };
        let fits = |side: u64, grid: u64| side > 0 && (side <= grid || grid == 0);
        let Bounds { left, top, .. } = if fits(width, grid_width) && fits(height, grid_height) {
            Bounds::centred(width, height)
        } else {
            Bounds::centred(grid_width, grid_height)
        };
        (left, top)
    }

    /// The cells on a torus, where Golly would put them: at the stated position, else with the
    /// source's box in the middle.
    pub fn to_board(&self, torus: Torus) -> Result<Board> {
        let (bounds, whole) = (self.bounds(), Bounds::of_torus(torus));
        if bounds.width > whole.width || bounds.height > whole.height {
            return Err(Error::Input(format!(
                "a pattern of {} x {} does not fit on a torus of {torus}",
                bounds.width, bounds.height
            )));
        }
        // Golly drops such cells in silence, so no answer of ours could agree with both it and the file.
        if self.grid == Grid::Torus(torus) && self.frame.is_none() && !self.lies_in(whole) {
            return Err(Error::Input(format!(
                "the pattern has cells outside its torus of {torus}, whose top-left cell is ({}, {}): \
                 correct its Pos, or its header's x and y",
                whole.left, whole.top
            )));
        }
        let (right, down) = self.offset_on(whole.width, whole.height);
        let wrap = |at: i64, by: i64, side: u64| (at % side as i64 + by).rem_euclid(side as i64) as u32;
        let mut board = Board::new(torus);
        for (x, y, colour) in self.cells() {
            board.set(wrap(x, right - whole.left, whole.width), wrap(y, down - whole.top, whole.height), Some(colour));
        }
        Ok(board)
    }

    /// The rule to step it by: the one that it names, else Life. It fails for a rule that is not Life-like.
    pub fn life_like_rule(&self) -> Result<Rule> {
        let Some(rule) = &self.rule else { return Ok(Rule::LIFE) };
        rule.life_like().ok_or_else(|| {
            Error::Input(format!("rule {rule} cannot be run: only Life-like rules without B0 can, such as B3/S23"))
        })
    }
}
