//! Live cells about a centre, where turning is a change of signs.

use crate::Genome;
use crate::model::random::Stream;
use crate::model::tournament::BoxSize;

/// Measured in half cells, so that the centre may lie on a cell or between two. Neighbours are 2 apart.
pub(super) type Point = (i32, i32);

/// The turns are numbered as in [`Genome::turned`].
pub(super) fn turned((x, y): Point, turn: u8) -> Point {
    let (x, y) = (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
    if turn & 4 == 0 { (x, y) } else { (y, x) }
}

/// Points, and their images under each of these turns.
pub(super) fn orbits(points: &[Point], turns: &[u8]) -> Vec<Point> {
    turns.iter().flat_map(|&turn| points.iter().map(move |&point| turned(point, turn))).collect()
}

/// Points that are centred on their bounding box, and sorted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cells {
    pub points: Vec<Point>,
    /// The bounding box's corner of greatest x and y.
    pub reach: Point,
}

impl Cells {
    pub fn new(mut points: Vec<Point>) -> Cells {
        points.sort_unstable();
        points.dedup();
        let span = |axis: fn(&Point) -> i32| {
            let (least, most) =
                (points.iter().map(axis).min().unwrap_or(0), points.iter().map(axis).max().unwrap_or(0));
            ((least + most) / 2, (most - least) / 2)
        };
        let ((x, across), (y, down)) = (span(|point| point.0), span(|point| point.1));
        points.iter_mut().for_each(|point| *point = (point.0 - x, point.1 - y));
        Cells { points, reach: (across, down) }
    }

    pub fn of(cells: impl Iterator<Item = (u32, u32)>) -> Cells {
        Cells::new(cells.map(|(x, y)| (2 * x as i32, 2 * y as i32)).collect())
    }

    pub fn contains(&self, point: Point) -> bool {
        self.points.binary_search(&point).is_ok()
    }

    #[must_use]
    pub fn turned(&self, turn: u8) -> Cells {
        Cells::new(orbits(&self.points, &[turn]))
    }

    /// The turns that leave it as it is.
    pub fn symmetry(&self) -> Vec<u8> {
        (0..8).filter(|&turn| self.points.iter().all(|&point| self.contains(turned(point, turn)))).collect()
    }

    /// Its points, with the corner of least x and y at `corner`.
    pub fn at(&self, corner: Point) -> Vec<Point> {
        self.points.iter().map(|(x, y)| (x + self.reach.0 + corner.0, y + self.reach.1 + corner.1)).collect()
    }

    /// A hash that is the same however the cells are turned.
    pub fn digest(&self) -> u32 {
        let hash = |(x, y): Point| Stream::from_seed(u64::from(x as u32) << 32 | u64::from(y as u32)).word();
        let images = (0..8).map(|turn| self.points.iter().map(move |&point| hash(turned(point, turn))));
        images.map(|hashes| hashes.fold(0, u64::wrapping_add)).min().unwrap_or(0) as u32
    }

    /// In the middle of a box. What does not fit is cut evenly from both sides, which keeps any symmetry.
    pub fn boxed(&self, size: BoxSize) -> Genome {
        let (width, height) = size.sides();
        let (across, down) = (width as i32 - 1, height as i32 - 1);
        let inside = self.points.iter().filter(|(x, y)| x.abs() <= across && y.abs() <= down);
        let cells = inside.map(|(x, y)| ((x + across) as u32 / 2, (y + down) as u32 / 2));
        Genome::from_live(width, height, cells).expect("a box has a genome's sides")
    }
}
