//! Making candidates.
//!
//! Flipping a cell of a small pattern mostly gives an unrelated one. What does carry over is symmetry, which keeps a
//! pattern growing on all sides, and in a larger box the parts that lie apart. So the operators work on those.

use super::cells::{Cells, Point, orbits};
use crate::Genome;
use crate::model::random::Stream;
use crate::model::tournament::BoxSize;

/// The groups of turns: a mirror each way, a half turn, both mirrors, a diagonal, both diagonals, quarter turns and all.
const SYMMETRIES: [&[u8]; 8] =
    [&[0, 1], &[0, 2], &[0, 3], &[0, 1, 2, 3], &[0, 4], &[0, 3, 4, 7], &[0, 3, 5, 6], &[0, 1, 2, 3, 4, 5, 6, 7]];

pub(super) struct Variation<'a> {
    pub size: BoxSize,
    /// Best first.
    pub parents: &'a [Cells],
    pub stream: Stream,
}

impl<'a> Variation<'a> {
    pub fn child(&mut self) -> Genome {
        let cells = match self.stream.below(if self.parents.is_empty() { 5 } else { 20 }) {
            0 => self.soup(),
            1..5 => {
                let soup = self.soup();
                self.repeated(&soup)
            }
            5..9 => {
                let part = self.borrowed_part();
                self.repeated(&part)
            }
            9 => self.crossover(),
            _ => self.mutant(),
        };
        cells.boxed(self.size)
    }

    /// From `least` to `most`, or `least` if that is more.
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.stream.below((most - least).max(0) as usize + 1) as i32
    }

    /// The box's corner of greatest x and y.
    fn reach(&self) -> Point {
        let (width, height) = self.size.sides();
        (width as i32 - 1, height as i32 - 1)
    }

    fn parent(&mut self) -> &'a Cells {
        let count = self.parents.len();
        &self.parents[self.stream.below(count).min(self.stream.below(count)).min(self.stream.below(count))]
    }

    fn any_turn(&mut self, cells: &Cells) -> Cells {
        cells.turned(self.stream.below(8) as u8)
    }

    /// Random cells. A large soup mostly burns out, so most are small.
    fn soup(&mut self) -> Cells {
        let (reach, longest) = (self.reach(), if self.stream.chance(0.8) { 6 } else { 16 });
        let [width, height] = [reach.0, reach.1].map(|reach| self.between(2.min(reach), reach.min(longest)) + 1);
        let density = 0.2 + 0.4 * self.stream.unit();
        let places = (0..width).flat_map(|x| (0..height).map(move |y| (2 * x, 2 * y)));
        Cells::new(places.filter(|_| self.stream.chance(density)).collect())
    }

    /// Some cells that lie near each other, or none of an empty pattern.
    fn part(&mut self, cells: &Cells) -> Vec<Point> {
        let Some(&(x, y)) = cells.points.get(self.stream.below(cells.points.len())) else { return Vec::new() };
        let radius = 2 * self.between(2, 7);
        cells.points.iter().copied().filter(|point| (point.0 - x).abs().max((point.1 - y).abs()) <= radius).collect()
    }

    fn borrowed_part(&mut self) -> Cells {
        let parent = self.parent();
        let part = Cells::new(self.part(parent));
        self.any_turn(&part)
    }

    /// A part with its images under some symmetry, in a frame that is often the whole box.
    fn repeated(&mut self, part: &Cells) -> Cells {
        let (turns, reach) = (SYMMETRIES[self.stream.below(SYMMETRIES.len())], self.reach());
        let mut frame =
            [(reach.0, part.reach.0), (reach.1, part.reach.1)].map(|(most, least)| match self.stream.below(4) {
                0 | 1 => most,
                2 => (most - 1).max(0),
                _ => self.between(least.min(most), most),
            });
        if turns.iter().any(|turn| turn & 4 != 0) {
            frame = [frame[0].min(frame[1]); 2];
        }
        let [x, y] = [(frame[0], part.reach.0), (frame[1], part.reach.1)].map(|(frame, part)| {
            let inset = if self.stream.coin() { 0 } else { self.between(0, (frame - part + 1) / 2) };
            2 * inset - frame
        });
        let mut placed = part.at((x, y));
        // Half of a mirrored soup, laid over the other half, would be too dense.
        if self.stream.coin() {
            placed.retain(|&point| orbits(&[point], turns).into_iter().min() == Some(point));
        }
        Cells::new(orbits(&placed, turns))
    }

    /// One parent on one side of a line, and another on the other.
    fn crossover(&mut self) -> Cells {
        let (first, second) = (self.parent(), self.parent());
        let (second, is_upright) = (self.any_turn(second), self.stream.coin());
        let along = |point: &Point| if is_upright { point.0 } else { point.1 };
        let cut = self.between(-along(&first.reach) / 2, along(&first.reach) / 2);
        let offset = |first: i32, second: i32| ((first - second) & 1) - second;
        let second = second.at((offset(first.reach.0, second.reach.0), offset(first.reach.1, second.reach.1)));
        let kept = first.points.iter().copied().filter(|point| along(point) < cut);
        Cells::new(kept.chain(second.into_iter().filter(|point| along(point) >= cut)).collect())
    }

    /// A parent with a change, which is mostly made alike in all its images.
    fn mutant(&mut self) -> Cells {
        let parent = self.parent();
        let turns = if self.stream.chance(0.9) { parent.symmetry() } else { vec![0] };
        let (removed, added) = match self.stream.below(10) {
            0..5 => self.flips(parent),
            5 | 6 => self.moved_part(parent),
            7 | 8 => self.graft(parent),
            _ => (self.part(parent), Vec::new()),
        };
        let mut removed = orbits(&removed, &turns);
        removed.sort_unstable();
        let kept = parent.points.iter().copied().filter(|point| removed.binary_search(point).is_err());
        Cells::new(kept.chain(orbits(&added, &turns)).collect())
    }

    /// The cells that die and those that are born, all near one that lives.
    fn flips(&mut self, parent: &Cells) -> (Vec<Point>, Vec<Point>) {
        let (x, y) = parent.points.get(self.stream.below(parent.points.len())).copied().unwrap_or_default();
        let flipped = (0..self.between(1, 4)).map(|_| (x + 2 * self.between(-2, 2), y + 2 * self.between(-2, 2)));
        flipped.partition(|&point| parent.contains(point))
    }

    fn moved_part(&mut self, parent: &Cells) -> (Vec<Point>, Vec<Point>) {
        let old = self.part(parent);
        let corner = |axis: fn(&Point) -> i32| old.iter().map(axis).min().unwrap_or(0);
        let corner = [corner(|point| point.0), corner(|point| point.1)].map(|at| at + 2 * self.between(-2, 2));
        let part = Cells::new(old.clone());
        let part = if self.stream.chance(0.25) { self.any_turn(&part) } else { part };
        (old, part.at(corner.into()))
    }

    /// A soup or another's part, anywhere in the box, in place of the cells that would touch it.
    fn graft(&mut self, parent: &Cells) -> (Vec<Point>, Vec<Point>) {
        let (part, reach) = (if self.stream.coin() { self.soup() } else { self.borrowed_part() }, self.reach());
        let [x, y] = [(reach.0, parent.reach.0, part.reach.0), (reach.1, parent.reach.1, part.reach.1)].map(
            |(room, parent, part)| {
                let frame = room - ((room - parent) & 1);
                2 * self.between(0, frame - part) - frame
            },
        );
        let (xs, ys) = (x - 2..=x + 2 * part.reach.0 + 2, y - 2..=y + 2 * part.reach.1 + 2);
        let covered = parent.points.iter().copied().filter(|(x, y)| xs.contains(x) && ys.contains(y));
        (covered.collect(), part.at((x, y)))
    }
}
