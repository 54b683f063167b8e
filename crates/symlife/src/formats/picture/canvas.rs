//! Cells as pixels, each an index into one small palette.

use crate::Colour;
use crate::formats::palette::{BLUE, BORDER, DEAD, GREEN, GRID, LIVE, PURPLE, RED, Rgb};

/// The longest side of a PNG, in pixels. Where there are more cells than that, several share a pixel.
pub(super) const MAX_SIDE: u32 = 4096;

pub(super) const PALETTE: [Rgb; 8] = [DEAD, GRID, LIVE, RED, BLUE, GREEN, PURPLE, BORDER];

pub(super) fn index_of(ink: Rgb) -> u8 {
    PALETTE.iter().position(|&known| known == ink).expect("the palette has every colour") as u8
}

pub(super) fn palette_bytes() -> Vec<u8> {
    PALETTE.iter().flat_map(|colour| colour.0).collect()
}

impl From<Colour> for Rgb {
    fn from(colour: Colour) -> Rgb {
        if colour == Colour::Red { RED } else { BLUE }
    }
}

/// How a box of cells maps to pixels.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) height: usize,
    pixels_per_cell: usize,
    cells_per_pixel: u64,
    /// The thickness of grid lines: 1, or 0 where they would hide the cells.
    line: usize,
}

impl Layout {
    /// Enlarges a small box towards `wanted` pixels on its longer side, and shrinks one that exceeds `limit`.
    pub(super) fn new(columns: u64, rows: u64, wanted: u32, limit: u32) -> Layout {
        let longer = columns.max(rows).max(1);
        let pixels_per_cell = (u64::from(wanted) / longer).clamp(1, 32) as usize;
        let cells_per_pixel = longer.div_ceil(limit.into());
        let line = usize::from(pixels_per_cell >= 6);
        let side = |cells: u64| cells.max(1).div_ceil(cells_per_pixel) as usize * pixels_per_cell + line;
        Layout { width: side(columns), height: side(rows), pixels_per_cell, cells_per_pixel, line }
    }

    /// The pixels of an empty box, row by row.
    pub(super) fn background(self) -> Vec<u8> {
        let mut pixels = vec![index_of(DEAD); self.width * self.height];
        if self.line > 0 {
            for (y, row) in pixels.chunks_mut(self.width).enumerate() {
                let step = if y % self.pixels_per_cell == 0 { 1 } else { self.pixels_per_cell };
                row.iter_mut().step_by(step).for_each(|pixel| *pixel = index_of(GRID));
            }
        }
        pixels
    }

    pub(super) fn paint(self, pixels: &mut [u8], x: u64, y: u64, ink: Rgb) {
        let start = |cell: u64| (cell / self.cells_per_pixel) as usize * self.pixels_per_cell + self.line;
        let (left, top, side) = (start(x), start(y), self.pixels_per_cell - self.line);
        for row in top..top + side {
            pixels[row * self.width + left..][..side].fill(index_of(ink));
        }
    }
}
