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
        assert!(cells.iter().all(|&[x, y]| x < width && y < height));
        Shape { width, height, cells, bookmark: AtomicU64::new(0) }
    }

    /// Replaces `board` with the cells that the shape has at `place`.
    pub(crate) fn put(&self, place: Place, board: &mut Vec<[u16; 2]>) {
        // A mirrored coordinate is side − 1 − v, or (v ^ !0) + side: the same steps serve every turn.
        let mirror = |bit: u8| 0u16.wrapping_sub(u16::from(place.turn & bit != 0));
        let (flip_x, flip_y, swap) = (mirror(1), mirror(2), mirror(4));
        let (add_x, add_y) = (self.width & flip_x, self.height & flip_y);
        board.clear();
        board.extend(self.cells.iter().map(|&[x, y]| {
            let (x, y) = ((x ^ flip_x).wrapping_add(add_x), (y ^ flip_y).wrapping_add(add_y));
            let exchange = (x ^ y) & swap;
            [(x ^ exchange) + place.x as u16, (y ^ exchange) + place.y as u16]
        }));
    }
}
