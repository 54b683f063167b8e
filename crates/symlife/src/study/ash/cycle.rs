//! Running a group of cells alone until its shape recurs.

use symlife_engine::plane::{Colouring, Plane};

use crate::model::contest::Monitor;
use crate::model::plane;
use crate::{Colour, Result, Rule};

/// The longest period that is recognised.
pub(super) const MAX_PERIOD: usize = 1000;

/// A cell as (y, x), so that sorted cells run row by row, as a plane gives them.
pub(super) type Point = (i64, i64);

/// The rule that cells follow, and the monitor that may stop them.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub rule: Rule,
    pub monitor: &'a Monitor,
}

impl World<'_> {
    pub fn plane(self, cells: impl IntoIterator<Item = Point>) -> Result<Plane> {
        let cells = cells.into_iter().map(|(y, x)| (x, y, Colour::Red));
        Plane::new(self.rule, Colouring::One, cells).map_err(plane::halted)
    }

    pub fn advance(self, plane: &mut Plane, steps: u64) -> Result<()> {
        plane::advance(plane, steps, self.monitor)
    }

    /// The cycle that starts from these sorted cells, if they come back within [`MAX_PERIOD`] steps.
    pub fn cycle(self, cells: &[Point]) -> Result<Option<Cycle>> {
        let start = self.plane(cells.iter().copied())?;
        let mut plane = start.clone();
        for period in 1..=MAX_PERIOD {
            self.advance(&mut plane, 1)?;
            if plane.population() == 0 {
                break;
            }
            if plane.population() != start.population() {
                continue;
            }
            let now = points(&plane);
            let shift = (now[0].0 - cells[0].0, now[0].1 - cells[0].1);
            if shifted(cells, shift).eq(now) {
                return Ok(Some(Cycle { phases: self.phases(cells, period)?, shift }));
            }
        }
        Ok(None)
    }

    /// The cells at each of the first `count` steps, from step 0.
    pub fn phases(self, cells: &[Point], count: usize) -> Result<Vec<Vec<Point>>> {
        let mut plane = self.plane(cells.iter().copied())?;
        let mut phases = vec![points(&plane)];
        while phases.len() < count {
            self.advance(&mut plane, 1)?;
            phases.push(points(&plane));
        }
        Ok(phases)
    }
}

/// A still life, oscillator or spaceship, or several that keep together.
pub(super) struct Cycle {
    /// The sorted cells at each step of one period.
    pub phases: Vec<Vec<Point>>,
    /// How far it moves in a period.
    pub shift: Point,
}

impl Cycle {
    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }
}

pub(super) fn points(plane: &Plane) -> Vec<Point> {
    plane.cells().into_iter().map(|(x, y, _)| (y, x)).collect()
}

pub(super) fn shifted(cells: &[Point], (dy, dx): Point) -> impl Iterator<Item = Point> + '_ {
    cells.iter().map(move |&(y, x)| (y + dy, x + dx))
}
