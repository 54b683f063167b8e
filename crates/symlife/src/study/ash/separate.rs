//! Parting ash into objects, as apgsearch does.
//!
//! Cells that come near each other within a window of steps form a *cluster*. The ash has settled
//! when each cluster repeats on its own and none is heading for another. A cluster may still hold
//! several objects that do not need each other, such as the four blinkers of a traffic light.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use symlife_engine::plane::Plane;

use super::apgcode::apgcode;
use super::cycle::{Cycle, Point, World, points, shifted};
use super::groups::{Groups, neighbours};
use super::ships::independent_ships;
use crate::model::plane;
use crate::{Result, Rule};

/// Runs `window` steps, and returns how many there are of each object by apgcode, or `None` if
/// the plane has not settled.
pub(super) fn objects(world: World, plane: &mut Plane, window: u64) -> Result<Option<BTreeMap<String, u64>>> {
    let mut kinds: FxHashMap<Vec<Point>, (Cycle, Course, u64)> = FxHashMap::default();
    let mut courses = Vec::new();
    for cluster in clusters(world, plane, window)? {
        let first = cluster[0];
        let (_, course, count) = match kinds.entry(shifted(&cluster, (-first.0, -first.1)).collect()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let Some(cycle) = world.cycle(new.key())? else { return Ok(None) };
                let course = Course::of(&cycle);
                new.insert((cycle, course, 0))
            }
        };
        courses.push(course.from(first));
        *count += 1;
    }
    // Still lifes and blinkers, which are nearly all, have shown each other every phase already.
    let mut restless = courses.iter().enumerate().filter(|(_, course)| course.period > 2 || course.speed != [0.0; 2]);
    if restless.any(|(i, a)| courses.iter().enumerate().any(|(j, b)| i != j && a.may_meet(b, window))) {
        return Ok(None);
    }
    let mut counts = BTreeMap::new();
    for (cycle, _, count) in kinds.values() {
        codes(world, cycle)?.into_iter().for_each(|code| *counts.entry(code).or_default() += count);
    }
    Ok(Some(counts))
}

/// Runs `window` steps, and groups the live cells by the footprints that they have left. Looking
/// back rather than ahead keeps a spark with the ship that made it.
fn clusters(world: World, plane: &mut Plane, window: u64) -> Result<Vec<Vec<Point>>> {
    let footprint = plane.footprint(window, &|| world.monitor.check().is_err()).map_err(plane::halted)?;
    Ok(Groups::touching(points(&footprint)).part(&points(plane)))
}

/// The apgcodes of the objects in a cluster.
fn codes(world: World, cluster: &Cycle) -> Result<Vec<String>> {
    let parts = if cluster.moves() { independent_ships } else { self_sufficient_parts }(world.rule, cluster);
    let mut found = Vec::new();
    for part in parts.iter().filter(|_| parts.len() > 1) {
        let Some(cycle) = world.cycle(part)? else { return Ok(vec![apgcode(cluster)]) };
        found.extend(named(world.rule, &cycle));
    }
    Ok(if found.is_empty() { named(world.rule, cluster) } else { found })
}

fn named(rule: Rule, object: &Cycle) -> Vec<String> {
    match apgcode(object) {
        // apgsearch's one exception: this still life is stable without one of its blocks.
        code if code == "xs18_3pq3qp3" && rule == Rule::LIFE => vec!["xs14_3123qp3".into(), "xs4_33".into()],
        code => vec![code],
    }
}

/// Parts a cluster that stays in place. Its islands are joined only where one of them, alone,
/// would give birth to a cell that the others suppress.
fn self_sufficient_parts(rule: Rule, cluster: &Cycle) -> Vec<Vec<Point>> {
    let mut islands = Groups::touching(cluster.phases.iter().flatten().copied());
    // Each gap that is ever too crowded for a birth, with a bit for each neighbour that is then live.
    let mut crowded: FxHashSet<(Point, u8)> = FxHashSet::default();
    for phase in &cluster.phases {
        let mut gaps: FxHashMap<Point, u8> = FxHashMap::default();
        for (side, gap) in phase.iter().flat_map(|&cell| neighbours(cell).enumerate()) {
            if islands.of(gap).is_none() {
                *gaps.entry(gap).or_default() |= 0x80 >> side;
            }
        }
        crowded.extend(gaps.into_iter().filter(|(_, live)| (1..live.count_ones()).any(|fewer| rule.is_born(fewer))));
    }
    loop {
        // Joining only after each full round keeps the result the same in every orientation.
        let mut bridges = Vec::new();
        for &(gap, live) in &crowded {
            let parents = neighbours(gap).enumerate().filter(|(side, _)| live >> side & 1 == 1);
            let mut homes: Vec<_> = parents.filter_map(|(_, cell)| islands.of(cell)).collect();
            homes.sort_unstable();
            let fertile = homes.chunk_by(|a, b| a == b).filter(|same| rule.is_born(same.len() as u32));
            bridges.extend(fertile.map(|same| (gap, same[0])));
        }
        let mut joined = false;
        for (gap, island) in bridges {
            neighbours(gap).for_each(|cell| joined |= islands.join(island, cell));
        }
        if !joined {
            return islands.part(&cluster.phases[0]);
        }
    }
}

/// A box that moves evenly and holds a cluster at every step. Each array is [down, across].
#[derive(Clone, Copy)]
struct Course {
    period: u64,
    speed: [f64; 2],
    low: [f64; 2],
    high: [f64; 2],
}

impl Course {
    fn of(cycle: &Cycle) -> Course {
        let speed = axes(cycle.shift).map(|shift| shift / cycle.period() as f64);
        let mut course = Course { period: cycle.period() as u64, speed, low: [f64::MAX; 2], high: [f64::MIN; 2] };
        for (step, phase) in cycle.phases.iter().enumerate() {
            for (axis, at) in phase.iter().flat_map(|&cell| axes(cell).into_iter().enumerate()) {
                let start = at - speed[axis] * step as f64;
                course.low[axis] = course.low[axis].min(start);
                course.high[axis] = course.high[axis].max(start);
            }
        }
        course
    }

    fn from(self, origin: Point) -> Course {
        let moved = |corner: [f64; 2]| [0, 1].map(|axis| corner[axis] + axes(origin)[axis]);
        Course { low: moved(self.low), high: moved(self.high), ..self }
    }

    /// Whether two clusters that kept apart for `window` steps might touch later.
    fn may_meet(&self, other: &Course, window: u64) -> bool {
        // Cells 2 apart share a neighbour, and cells 3 apart do not.
        const REACH: f64 = 2.5;
        let repeats = |steps: u64| steps.is_multiple_of(self.period) && steps.is_multiple_of(other.period);
        let (mut from, mut until) = (0.0_f64, f64::INFINITY);
        for axis in 0..2 {
            let gaps = [other.low[axis] - self.high[axis] - REACH, other.high[axis] - self.low[axis] + REACH];
            let closing = self.speed[axis] - other.speed[axis];
            if closing != 0.0 {
                let [a, b] = gaps.map(|gap| gap / closing);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if gaps[0] > 0.0 || gaps[1] < 0.0 {
                return false;
            }
        }
        if self.speed == other.speed { !(1..=window).any(repeats) } else { from <= until }
    }
}

fn axes((y, x): Point) -> [f64; 2] {
    [y as f64, x as f64]
}
