//! What the readers of all formats share: the cells found so far, and counts, held to their limits.

use super::Pattern;
use crate::Colour;

/// Why some text is not a pattern. Whoever knows the source's name puts it in front.
pub(super) type Fault = String;

/// The live cells that a reader has found so far.
#[derive(Default)]
pub(super) struct Cells(Vec<(i64, i64, Colour)>);

impl Cells {
    /// Adds `length` cells, rightwards from (x, y).
    pub(super) fn push(&mut self, x: i64, y: i64, length: i64, colour: Colour) -> Result<(), Fault> {
        if length > (Pattern::MAX_CELLS - self.0.len()) as i64 {
            return Err(too_many_cells());
        }
        self.0.extend((x..x + length).map(|x| (x, y, colour)));
        Ok(())
    }

    pub(super) fn into_pattern(self) -> Pattern {
        Pattern::from_cells(self.0)
    }
}

pub(super) fn too_many_cells() -> Fault {
    format!("pattern too large: the limit is {} live cells", Pattern::MAX_CELLS)
}

/// Refuses a pattern with no live cell, unless it is a genome file, which states its box.
pub(super) fn with_cells(pattern: Pattern) -> Result<Pattern, Fault> {
    if pattern.cells.is_empty() && pattern.genome_box.is_none() {
        return Err("no live cell: a pattern needs at least one".into());
    }
    Ok(pattern)
}

/// The number before a tag, in the formats that count runs of cells.
#[derive(Default)]
pub(super) struct Count(Option<i64>);

impl Count {
    pub(super) fn push_digit(&mut self, digit: u8) -> Result<(), Fault> {
        match *self.0.insert(self.0.unwrap_or(0) * 10 + i64::from(digit - b'0')) {
            count if count > u32::MAX.into() => Err(format!("run count too large: the limit is {}", u32::MAX)),
            _ => Ok(()),
        }
    }

    /// Whether digits await their tag.
    pub(super) fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// The length of the run that a tag ends.
    pub(super) fn take(&mut self) -> Result<i64, Fault> {
        Some(self.0.take().unwrap_or(1))
            .filter(|&count| count > 0)
            .ok_or_else(|| "a run count is 0: counts start at 1".into())
    }
}
