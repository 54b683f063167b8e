//! The unbounded plane, with the library's errors.

use symlife_engine::plane::{Halt, Plane};

use crate::model::contest::Monitor;
use crate::{Error, Result};

/// Runs a plane until the steps are done or the monitor stops it.
pub(crate) fn advance(plane: &mut Plane, steps: u64, monitor: &Monitor) -> Result<()> {
    plane.advance(steps, &|| monitor.check().is_err()).map_err(halted)
}

pub(crate) fn halted(halt: Halt) -> Error {
    match halt {
        Halt::Stopped => Error::Interrupted,
        Halt::TooLarge => Error::Failed(format!(
            "the pattern has outgrown the plane: its live cells may lie in at most {} squares of {side} x {side}",
            Plane::MAX_TILES,
            side = Plane::TILE_SIDE
        )),
    }
}
