//! The size of a board that wraps round.

use std::fmt;
use std::str::FromStr;

/// The size of a torus, written `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Torus {
    width: u32,
    height: u32,
}

impl Torus {
    /// The longest side.
    pub const MAX_SIDE: u32 = 65_536;
    /// The most cells.
    pub const MAX_AREA: u64 = 1 << 30;

    /// A torus of this size, or the reason why there can be none.
    #[inline]
    pub fn new(width: u32, height: u32) -> Result<Torus, String> {
        let torus = Torus { width, height };
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && torus.area() <= Self::MAX_AREA {
            return Ok(torus);
        }
        Err(format!(
            "a torus of {torus} is out of range: sides run from 1 to {}, with at most {} cells",
            Self::MAX_SIDE,
            Self::MAX_AREA
        ))
    }

    /// Cells across.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Cells down.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Cells in all.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl FromStr for Torus {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
            .ok_or_else(|| {
                format!("torus {text:?} is not a size: write WxH, as in 25x25, with sides up to {}", Self::MAX_SIDE)
            })?;
        Torus::new(width, height)
    }
}

impl fmt::Display for Torus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

crate::serde_as_text!(Torus);
