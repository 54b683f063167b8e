//! Cells in disjoint groups.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cycle::Point;

/// The eight cells around one, each as far from the end as its opposite is from the start.
pub(super) fn neighbours((y, x): Point) -> impl Iterator<Item = Point> {
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        .into_iter()
        .map(move |(dy, dx)| (y + dy, x + dx))
}

/// A union-find forest of numbered members: the parent of each.
#[derive(Default)]
pub(super) struct Forest(Vec<usize>);

impl Forest {
    pub fn new(members: usize) -> Forest {
        Forest((0..members).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// Cells by the group of the member that each is, in the order given.
    pub fn part(&mut self, cells: impl Iterator<Item = (Point, usize)>) -> Vec<Vec<Point>> {
        let mut parts: BTreeMap<_, Vec<Point>> = BTreeMap::new();
        cells.for_each(|(cell, member)| parts.entry(self.root(member)).or_default().push(cell));
        parts.into_values().collect()
    }
}

/// A forest whose members are places.
#[derive(Default)]
pub(super) struct Groups {
    index: FxHashMap<Point, usize>,
    forest: Forest,
}

impl Groups {
    /// Groups the cells that touch, at a side or a corner.
    pub fn touching(cells: impl IntoIterator<Item = Point>) -> Groups {
        let mut groups = Groups::default();
        for cell in cells {
            let next = groups.forest.0.len();
            if *groups.index.entry(cell).or_insert(next) == next {
                groups.forest.0.push(next);
                neighbours(cell).for_each(|near| _ = groups.join(next, near));
            }
        }
        groups
    }

    pub fn of(&mut self, cell: Point) -> Option<usize> {
        self.index.get(&cell).map(|&member| self.forest.root(member))
    }

    /// Joins a cell's group, if it has one, to a member's. Returns whether they were apart.
    pub fn join(&mut self, member: usize, cell: Point) -> bool {
        self.index.get(&cell).is_some_and(|&other| self.forest.join(member, other))
    }

    /// Some of its cells, by group, each group in the order given.
    pub fn part(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
        self.forest.part(cells.iter().map(|cell| (*cell, self.index[cell])))
    }
}
