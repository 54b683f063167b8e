//! Genomes as the engine takes them.

use std::sync::atomic::AtomicU64;

/// The live cells of a box.
#[derive(Debug)]
pub struct Shape {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) cells: Box<[[u16; 2]]>,
    /// Where the memo that last saw this shape keeps what it knows of it.
    pub(crate) bookmark: AtomicU64,
}

/// A shape's orientation, and the top-left corner of its turned box. The box must not cross the board's edge.
///
/// Bit 0 of `turn` mirrors x, bit 1 mirrors y, and then bit 2 swaps the axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// The orientation, from 0 to 7.
    pub turn: u8,
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
}

impl Shape {
    /// A box with these live cells, as (x, y).
    pub fn new(width: u16, height: u16, cells: impl Iterator<Item = (u32, u32)>) -> Shape {
        let cells: Box<[_]> = cells.map(|(x, y)| [x as u16, y as u16]).collect();
        assert!(width.max(height) < 1 << 15 && cells.iter().all(|&[x, y]| x < width && y < height));
        Shape::from_cells(width, height, cells)
    }

    /// The box's width and height.
    pub fn sides(&self) -> [u16; 2] {
        [self.width, self.height]
    }

    /// The live cells, as (x, y).
    pub fn cells(&self) -> &[[u16; 2]] {
        &self.cells
    }

    pub(crate) fn from_cells(width: u16, height: u16, cells: Box<[[u16; 2]]>) -> Shape {
        Shape { width, height, cells, bookmark: AtomicU64::new(0) }
    }

    /// Replaces `board` with the cells that the shape has at `place`.
    pub(crate) fn put(&self, place: Place, board: &mut Vec<[u16; 2]>) {
        // A cell's x and y are the halves of one word, and the same steps serve every turn, so this is done in vectors.
        // A mirrored coordinate is side − 1 − v, or (v ^ 0x7FFF) − (0x8000 − side), which never borrows.
        let both = |x: u32, y: u32| x | y << 16;
        let mirrored = both(u32::from(place.turn & 1), u32::from(place.turn >> 1 & 1)) * 0xFFFF;
        let (flip, less) =
            (mirrored & 0x7FFF_7FFF, mirrored & (0x8000_8000 - both(self.width.into(), self.height.into())));
        let swap = 16 * u32::from(place.turn >> 2 & 1);
        board.clear();
        board.extend(self.cells.iter().map(|&[x, y]| {
            let turned = (both(x.into(), y.into()) ^ flip) - less;
            let cell = (turned << swap | turned >> swap) + both(place.x, place.y);
            [cell as u16, (cell >> 16) as u16]
        }));
    }
}
