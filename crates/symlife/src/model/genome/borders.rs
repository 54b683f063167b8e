//! Borders, and the partners that they part (Turney, 2022).

use super::{Cell, Genome};

impl Genome {
    /// Whether a cell is a border: dead in a game, but inherited as it is.
    #[inline]
    pub fn is_border(&self, x: u32, y: u32) -> bool {
        self.has_borders() && self.bit(&self.0.borders, x, y)
    }

    /// Whether it has a border, which makes it a *symbiote*.
    #[inline]
    pub fn has_borders(&self) -> bool {
        !self.0.borders.is_empty()
    }

    /// The border cells as (x, y), row by row.
    pub(crate) fn borders(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        let rows = 0..if self.has_borders() { self.height() } else { 0 };
        rows.flat_map(|y| (0..self.width()).map(move |x| (x, y))).filter(|&(x, y)| self.is_border(x, y))
    }

    #[inline]
    pub(crate) fn has_borders_of(&self, other: &Genome) -> bool {
        self.0.borders.iter().eq(&other.0.borders)
    }

    /// The same box with a border wherever `border(x, y)`, even over a live cell, and nowhere else.
    #[must_use]
    pub fn with_borders(&self, mut border: impl FnMut(u32, u32) -> bool) -> Genome {
        let cell = |x, y| if border(x, y) { Cell::Border } else { self.is_live(x, y).into() };
        Genome::from_cells(self.width(), self.height(), cell).expect("the sides are those of a genome")
    }

    pub(crate) fn without_borders(&self) -> Genome {
        if self.has_borders() { self.with_borders(|_, _| false) } else { self.clone() }
    }

    /// Whether this column has no live cell, as a seam must not.
    pub(crate) fn is_dead_column(&self, x: u32) -> bool {
        (0..self.height()).all(|y| !self.is_live(x, y))
    }

    /// Whether this column is border from top to bottom.
    pub(crate) fn is_seam(&self, x: u32) -> bool {
        (0..self.height()).all(|y| self.is_border(x, y))
    }

    /// The cells of each partner, live and dead: a group of cells that are joined side to side, with no border
    /// among them. They come in the order of their first cells, column by column from the left.
    pub fn partners(&self) -> Vec<Vec<(u32, u32)>> {
        let (width, height) = (self.width(), self.height());
        let mut is_taken = vec![false; self.area() as usize];
        let mut take = |&(x, y): &(u32, u32)| {
            x < width
                && y < height
                && !self.is_border(x, y)
                && !std::mem::replace(&mut is_taken[(y * width + x) as usize], true)
        };
        let mut partners = Vec::new();
        for first in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            if !take(&first) {
                continue;
            }
            let (mut cells, mut done) = (vec![first], 0);
            while let Some(&(x, y)) = cells.get(done) {
                let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                cells.extend(beside.into_iter().filter(&mut take));
                done += 1;
            }
            partners.push(cells);
        }
        partners
    }

    /// Why the model with borders does not allow it, if it does not.
    pub(crate) fn invalidity(&self) -> Option<&'static str> {
        if self.is_border(0, 0) {
            return Some("its top-left cell is a border");
        }
        let is_empty = |cells: &Vec<(u32, u32)>| !cells.iter().any(|&(x, y)| self.is_live(x, y));
        self.partners().iter().any(is_empty).then_some("a partner has no live cell")
    }
}
