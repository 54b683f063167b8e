//! The colours of every picture, and of Golly's rule files. Red and blue are the vermilion and blue of Okabe and Ito's palette.

use std::fmt;

/// Red, green and blue from 0 to 255. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A dead cell.
pub const DEAD: Rgb = Rgb([0xfa, 0xf9, 0xf6]);
/// The lines between cells.
pub const GRID: Rgb = Rgb([0xe2, 0xe0, 0xda]);
/// A live cell where there is only one colour.
pub const LIVE: Rgb = Rgb([0x22, 0x26, 0x2e]);
/// The first player.
pub const RED: Rgb = Rgb([0xd5, 0x5e, 0x00]);
/// The second player.
pub const BLUE: Rgb = Rgb([0x00, 0x72, 0xb2]);
/// A third partner of a symbiote.
pub const GREEN: Rgb = Rgb([0x00, 0x9e, 0x73]);
/// A fourth.
pub const PURPLE: Rgb = Rgb([0xcc, 0x79, 0xa7]);
/// A border between partners.
pub const BORDER: Rgb = Rgb([0xc4, 0xc0, 0xb6]);
