//! The descendants of each fusion, and what sets the most prolific of them apart (Turney, June 2022).

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;
use statrs::stats_tests::{Alternative, fishers_exact};

use crate::error::AtPath;
use crate::model::contest::Monitor;
use crate::model::evolution::{Birth, Operator};
use crate::model::roles::{self, Partner, RoleSettings};
use crate::store::run::Run;
use crate::{Error, Result};

/// One member of a [`Family`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Relative {
    /// Its id in the run.
    pub id: u64,
    /// Those of whom it is either parent, fusions and fissions aside.
    pub children: u64,
    /// The cells that it gains in the Management Game.
    pub growth: i64,
    /// Its partners' roles. There are none unless borders part it into two or more.
    pub partners: Vec<Partner>,
}

/// A fusion that had a child, with its children, theirs, and so on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Family {
    /// Its run's folder.
    pub run: String,
    /// The fusion's id.
    pub root: u64,
    /// Its members, the root among them.
    pub size: u64,
    /// The root's partners.
    pub partners: usize,
    /// The member with most children. Among equals it is the earliest.
    pub most: Relative,
    /// The earliest member with none.
    pub least: Relative,
}

/// How often the two chosen members of a family have one trait.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// `management`, `mutualism` or `interaction`.
    pub name: &'static str,
    /// The families whose most prolific member has it.
    pub most: u64,
    /// Those whose least prolific has it.
    pub least: u64,
    /// By Fisher's exact test, two-tailed.
    pub p: f64,
}

/// The families of some runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Families {
    /// The fusions that founded none.
    pub childless_fusions: u64,
    /// By run, and then by root.
    pub families: Vec<Family>,
    /// The three traits, over the families whose root has partners. Without any, this is empty.
    pub shifts: Vec<Shift>,
}

/// Who is whose child.
#[derive(Default)]
struct Offspring {
    children: HashMap<u64, Vec<u64>>,
    fusions: Vec<u64>,
}

impl Offspring {
    fn add(&mut self, id: u64, operator: &Operator, parents: [Option<u64>; 2]) {
        if operator.is_fusion() {
            self.fusions.push(id);
        } else if *operator != Operator::Fission {
            for parent in BTreeSet::from_iter(parents.into_iter().flatten().filter(|&parent| parent < id)) {
                self.children.entry(parent).or_default().push(id);
            }
        }
    }

    fn children_of(&self, id: u64) -> &[u64] {
        self.children.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The size of a root's family, and its most and least prolific members.
    fn family(&self, root: u64) -> (u64, [u64; 2]) {
        let (mut members, mut waiting) = (BTreeSet::from([root]), vec![root]);
        while let Some(id) = waiting.pop() {
            waiting.extend(self.children_of(id).iter().filter(|&&child| members.insert(child)));
        }
        let most = members.iter().min_by_key(|&&id| Reverse(self.children_of(id).len()));
        let least = members.iter().min_by_key(|&&id| self.children_of(id).len());
        (members.len() as u64, [most, least].map(|id| *id.expect("the root is a member")))
    }
}

impl Families {
    /// Finds every family of these runs. A run that is given twice counts once.
    pub fn of(runs: &[Run], monitor: &Monitor) -> Result<Families> {
        let mut found = Families::default();
        let mut seen = HashSet::new();
        for run in runs {
            if seen.insert(run.path().canonicalize().at(run.path())?) {
                found.add(run, monitor)?;
            }
        }
        if runs.iter().any(|run| !run.parameters().borders) {
            monitor.warn("a run without borders has families, but their members have no partners and so no roles");
        }
        type Trait = fn(&[Partner]) -> bool;
        let traits: [(&str, Trait); 3] = [
            ("management", |partners| partners.iter().filter(|partner| partner.manager_2022).count() == 1),
            ("mutualism", |partners| partners.iter().all(|partner| partner.insider)),
            ("interaction", |partners| partners.iter().all(|partner| partner.ensemblist)),
        ];
        let parted = Vec::from_iter(found.families.iter().filter(|family| family.partners > 1));
        let shift = |(name, has): (_, Trait)| {
            let most = parted.iter().filter(|family| has(&family.most.partners)).count() as u64;
            let least = parted.iter().filter(|family| has(&family.least.partners)).count() as u64;
            let all = Some(parted.len() as u64).filter(|&all| all > 0)?;
            let p = fishers_exact(&[most, all - most, least, all - least], Alternative::TwoSided).ok()?;
            Some(Shift { name, most, least, p: p.min(1.0) })
        };
        found.shifts = traits.into_iter().filter_map(shift).collect();
        Ok(found)
    }

    fn add(&mut self, run: &Run, monitor: &Monitor) -> Result<()> {
        let (name, mut offspring) = (run.path().display().to_string(), Offspring::default());
        for birth in run.births()? {
            let Birth { id, operator, parent_a, parent_b, .. } = birth?;
            let refusal = || Error::Input(format!("{name} does not record how its individuals were born"));
            offspring.add(id, &operator.ok_or_else(refusal)?, [parent_a, parent_b]);
            monitor.check()?;
        }
        let settings = RoleSettings { rule: run.parameters().rule, ..RoleSettings::default() };
        let relative = |id: u64| {
            let genome = run.individual(id)?.genome;
            let roles = (genome.partners().len() > 1).then(|| roles::roles(&genome, &[], &settings, monitor));
            Ok::<_, Error>(Relative {
                id,
                children: offspring.children_of(id).len() as u64,
                growth: roles::growth(&genome, &settings, monitor)?,
                partners: roles.transpose()?.map_or_else(Vec::new, |roles| roles.partners),
            })
        };
        for &root in &offspring.fusions {
            let (size, [most, least]) = offspring.family(root);
            if size == 1 {
                self.childless_fusions += 1;
                continue;
            }
            let (partners, most, least) =
                (run.individual(root)?.genome.partners().len(), relative(most)?, relative(least)?);
            self.families.push(Family { run: name.clone(), root, size, partners, most, least });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fusion_and_fission_end_a_family() {
        use Operator::*;
        let births = [
            (Fusion, 0, Some(1)),
            (Flip, 2, None),
            (Crossover, 2, Some(3)),
            (Flip, 3, None),
            (Flip, 3, None),
            (Fusion, 4, Some(0)),
            (Fission, 5, None),
        ];
        let mut offspring = Offspring::default();
        (2..).zip(births).for_each(|(id, (operator, a, b))| offspring.add(id, &operator, [Some(a), b]));
        assert_eq!(offspring.fusions, [2, 7]);
        assert_eq!((offspring.family(2), offspring.children_of(3).len()), ((5, [3, 4]), 3));
        assert_eq!(offspring.family(7).0, 1);
    }
}
