//! What sets the groups of a study apart.

use std::cmp::Ordering;

use super::groups::Group;
use crate::study::analysis::{Settings, varying};

/// A setting that varies, or several that vary only together.
pub(super) struct Factor {
    pub name: String,
    /// What stands for it in the name of a file.
    pub stem: String,
    /// Its values, in order.
    pub levels: Vec<String>,
    /// The index of each group's level.
    pub of_groups: Vec<usize>,
}

impl Factor {
    fn new(name: &str, stem: String, values: &[String]) -> Factor {
        let by_size = |a: &String, b: &String| match (a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(x), Ok(y)) => x.total_cmp(&y).then(a.cmp(b)),
            (Ok(_), Err(_)) => Ordering::Greater,
            (Err(_), Ok(_)) => Ordering::Less,
            (Err(_), Err(_)) => (a != "none").cmp(&(b != "none")).then(alphanumeric_sort::compare_str(a, b)),
        };
        let mut levels = values.to_vec();
        levels.sort_by(by_size);
        levels.dedup();
        let of_groups =
            values.iter().map(|value| levels.partition_point(|level| by_size(level, value).is_lt())).collect();
        Factor { name: name.into(), stem, levels, of_groups }
    }

    /// The pairs of levels that occur.
    fn cells(&self, other: &Factor) -> Vec<(usize, usize)> {
        let mut cells = Vec::from_iter(self.of_groups.iter().copied().zip(other.of_groups.iter().copied()));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether each level of one meets several of the other, as in a grid.
    pub fn crosses(&self, other: &Factor) -> bool {
        self.cells(other).len() >= self.levels.len() + other.levels.len()
    }

    /// Whether the other's level follows from this one's, as a default `elite_size` does from `pop_size`.
    pub fn decides(&self, other: &Factor) -> bool {
        self.cells(other).len() == self.levels.len()
    }

    /// Takes in another factor, if no study of these groups could tell the two apart.
    fn absorb(&mut self, other: &Factor) -> bool {
        let is_alias = self.decides(other) && other.decides(self);
        if is_alias {
            self.name += &format!(" and {}", other.name);
            for (ours, theirs) in self.cells(other) {
                if [&self.levels[ours], &other.levels[theirs]] != ["none"; 2] {
                    self.levels[ours] += &format!(", {}", other.levels[theirs]);
                }
            }
        }
        is_alias
    }

    /// Such as `layer = 4`.
    pub fn at(&self, level: usize) -> String {
        format!("{} = {}", self.name, self.levels[level])
    }

    /// The settings that vary, or else the groups themselves.
    pub fn all(groups: &[&Group]) -> Vec<Factor> {
        let settings = Vec::from_iter(groups.iter().map(|group| Settings::of(group.run())));
        // Racing changes no result but how far a budget reaches.
        let is_idle =
            |name: &str| name == "racing" && groups.iter().all(|of| !of.run().parameters().in_effect().racing);
        let mut factors = Vec::<Factor>::new();
        for name in varying(&settings).into_iter().filter(|name| !is_idle(name)) {
            let is_label = groups.iter().any(|group| group.run().labels().contains_key(name));
            let stem = if is_label { format!("{LABEL}{name}") } else { name.into() };
            let values = Vec::from_iter(settings.iter().map(|of| of.text(name).unwrap_or("none".into())));
            let factor = Factor::new(name, stem, &values);
            if !factors.iter_mut().any(|earlier| earlier.absorb(&factor)) {
                factors.push(factor);
            }
        }
        // A caller's own algorithms may differ in ways that nothing records.
        if (1..settings.len()).any(|index| settings[..index].contains(&settings[index])) || factors.is_empty() {
            let names = Vec::from_iter(groups.iter().map(|group| group.name.clone()));
            factors.insert(0, Factor::new("group", "group".into(), &names));
        }
        factors
    }
}

/// What a label's stem begins with, so that its files are known for a report's when no run has that label any more.
pub(super) const LABEL: &str = "label_";

/// Each two factors.
pub(super) fn each_two(factors: &[Factor]) -> impl Iterator<Item = (&Factor, &Factor)> {
    factors.iter().enumerate().flat_map(|(index, a)| factors[index + 1..].iter().map(move |b| (a, b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_sort_as_people_expect() {
        let levels = ["none", "72x36", "144x72", "run-2", "run-2-b", "run-10", "run-10-a", "2", "10"].map(String::from);
        assert_eq!(Factor::new("group", String::new(), &Vec::from_iter(levels.iter().rev().cloned())).levels, levels);
    }
}
