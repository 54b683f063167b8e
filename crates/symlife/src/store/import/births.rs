//! Rows of `births.csv`, from what the original's seeds and log record or imply.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::log::Log;
use super::seed::Seed;
use crate::Genome;
use crate::model::evolution::{Birth, Operator};

/// The mutation that gave a child another size than its parent's.
fn resizing(parent: &Genome, child: &Genome) -> Option<Operator> {
    match child.area().cmp(&parent.area()) {
        Ordering::Greater => Some(Operator::Grow),
        Ordering::Less => Some(Operator::Shrink),
        Ordering::Equal => None,
    }
}

/// The operator, and the mutation after a crossover. The original records only the layer that made the child.
fn operators(seed: &Seed, parent: Option<&Genome>) -> (Option<Operator>, Option<Operator>) {
    let resized = parent.and_then(|parent| resizing(parent, &seed.genome));
    let operator = match seed.birth_type.as_deref() {
        Some("random") => Some(Operator::Founder),
        Some("uniform_asexual") => Some(Operator::Flip),
        Some("variable_asexual") => resized.or(match parent {
            Some(parent) if *parent != seed.genome => Some(Operator::Flip),
            // A clone is a shrink that found its side at the minimum, unless a flip fell on a border.
            Some(_) if !seed.genome.has_borders() => Some(Operator::Shrink),
            _ => "variable_asexual".parse().ok(),
        }),
        Some("sexual") => return (Some(Operator::Crossover), resized),
        Some(name) => name.parse().ok(),
        None => None,
    };
    (operator, None)
}

/// Whether some turn of `part` lies exactly in these columns of `whole`.
fn holds(whole: &Genome, left: u32, width: u32, part: &Genome) -> bool {
    let same = |part: Genome| {
        let mut cells = (0..whole.height()).flat_map(|y| (0..width).map(move |x| (x, y)));
        part.width() == width && cells.all(|(x, y)| part.is_live(x, y) == whole.is_live(left + x, y))
    };
    part.area() < whole.area() && (0..8).any(|turn| same(part.turned(turn)))
}

/// The border that this fusion made. Its parts may have brought borders of their own.
fn seam(seed: &Seed, parents: [Option<&Genome>; 2]) -> Option<u32> {
    let whole = &seed.genome;
    let borders = Vec::from_iter((0..whole.width()).filter(|&x| whole.is_seam(x)));
    let [Some(left), Some(right)] = parents else {
        return borders.first().copied().filter(|_| borders.len() == 1);
    };
    let right_width = |seam: u32| whole.width() - seam - 1;
    let misfit = |part: &Genome, width: u32| part.width().abs_diff(width).min(part.height().abs_diff(width));
    // The versions that mark borders also mutate a fusion, which can add or remove one column.
    let seams = borders.into_iter().filter(|&x| misfit(left, x) + misfit(right, right_width(x)) <= 1);
    seams.max_by_key(|&x| u8::from(holds(whole, 0, x, left)) + u8::from(holds(whole, x + 1, right_width(x), right)))
}

/// The births of seeds that have ids. Those below `recorded` were stored as they were born, none missing.
pub(super) fn describe(seeds: &BTreeMap<u64, Seed>, recorded: u64, log: &Log) -> Vec<Birth> {
    let pop_size = u64::from(log.parameters.pop_size);
    let mut holders = BTreeMap::new();
    let describe = |(&id, seed): (&u64, &Seed)| {
        // A parent is older than its child, which also keeps a damaged file from making a cycle.
        let [parent_a, parent_b] = seed.parents.map(|parent| parent.filter(|&parent| parent < id));
        let parents = [parent_a, parent_b].map(|parent| Some(&seeds.get(&parent?)?.genome));
        let (operator, mutation) = operators(seed, parents[0]);
        let mut birth = Birth {
            generation: u32::try_from(id / pop_size).ok(),
            drawn: operator.clone().filter(|operator| *operator == Operator::Founder),
            seam: if operator == Some(Operator::Fusion) { seam(seed, parents) } else { None },
            operator,
            mutation,
            parent_a,
            parent_b,
            ..Birth::unknown(id, seed.genome.clone())
        };
        if id >= recorded {
            return birth;
        }
        birth.replaced = seed.slot.and_then(|slot| holders.insert(slot, id));
        // Founders are stored before they have played, so their history is all zeros and says nothing.
        if let Some(number) = id.checked_sub(pop_size) {
            birth.fitness = Some(seed.fitness);
            if let Some(logged) = log.births.get(&number).filter(|logged| (logged.child - seed.fitness).abs() < 1e-3) {
                let is_alive = |parent: Option<u64>| parent.is_some() && parent != birth.replaced;
                birth.fitness_a = Some(logged.parent_a).filter(|_| is_alive(parent_a));
                birth.fitness_b = logged.parent_b.filter(|_| is_alive(parent_b));
            }
        }
        birth
    };
    seeds.iter().map(describe).collect()
}
