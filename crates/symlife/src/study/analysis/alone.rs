//! The measures that run a genome alone on the plane: its ash, and the roles of its parts.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cache::{Address, Cache};
use super::taking::Taking;
use super::{Draws, records};
use crate::model::contest::Monitor;
use crate::model::roles::RoleSettings;
use crate::store::run::Run;
use crate::study::ash::{Census, CensusSettings, census, common_name};
use crate::{Genome, Result};

/// The censuses of one elite, added up. All the measures of ash follow from it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct EliteAsh {
    settled: u64,
    /// The sum of each settled genome's kinds of object.
    pub kinds: u64,
    pub objects: BTreeMap<String, u64>,
}

impl EliteAsh {
    /// A total, as a mean over the genomes that settled.
    pub fn each(&self, total: u64) -> f64 {
        total as f64 / self.settled as f64
    }

    /// Whether it has a spaceship other than the four common ones.
    fn has_rare_ships(&self) -> bool {
        self.objects
            .keys()
            .any(|code| (code.starts_with("xq") || code.starts_with("ov_q")) && common_name(code).is_none())
    }

    fn add(&mut self, census: &Census) {
        self.settled += u64::from(census.settled());
        self.kinds += census.diversity() as u64;
        for object in &census.objects {
            *self.objects.entry(object.code.clone()).or_default() += object.count;
        }
    }
}

pub(super) fn ash(taking: &mut Taking, monitor: &Monitor, value: fn(&EliteAsh) -> f64) -> Result<()> {
    for_each_ash(taking, monitor, |taking, generation, ash| _ = taking.add(generation, value(&ash)))
}

pub(super) fn ash_objects(taking: &mut Taking, monitor: &Monitor) -> Result<()> {
    for_each_ash(taking, monitor, |taking, generation, ash| {
        ash.objects.into_iter().for_each(|(code, count)| taking.add(generation, count as f64).object = Some(code))
    })
}

/// Gives `add` the ash of each sampled elite of which any genome settles.
fn for_each_ash(taking: &mut Taking, monitor: &Monitor, add: impl Fn(&mut Taking, u32, EliteAsh)) -> Result<()> {
    let (subject, is_shuffled) = (taking.subject, taking.measure.draws() == Draws::Shuffles);
    let name = if is_shuffled { "ash_shuffled" } else { "ash" };
    let settings = CensusSettings { rule: subject.run.parameters().rule, ..CensusSettings::default() };
    let rng_seed = is_shuffled.then(|| subject.rng_seed());
    let key = json!({ "rule": settings.rule, "max_steps": settings.max_steps, "rng_seed": rng_seed });

    // An elite is full of clones, and much like the one before it.
    let mut recent: HashMap<Genome, Census> = HashMap::new();
    let mut take = |elite: &[Genome], address: Address| {
        let (stream, mut ash) = (address.stream(subject.stream(name)), EliteAsh::default());
        recent.retain(|genome, _| elite.contains(genome));
        for (rank, genome) in elite.iter().enumerate() {
            let genome = if is_shuffled { genome.shuffled(&mut stream.at(rank as u64)) } else { genome.clone() };
            if !recent.contains_key(&genome) {
                recent.insert(genome.clone(), census(&genome, &settings, monitor)?);
            }
            ash.add(&recent[&genome]);
        }
        Ok(ash)
    };
    taking.caching(Cache::open(subject.run.path(), name, key), |taking, cache| {
        for (generation, elite) in subject.sampled_elites()? {
            let address = Address::new(generation, elite);
            let mut ash: EliteAsh = cache.get_or_compute(address, || take(elite, address))?;
            // What version 0.1 kept may count several ships as one, so such ash has an entry of its own.
            if ash.has_rare_ships() {
                ash = cache.get_or_compute(address.with(1), || take(elite, address))?;
            }
            if ash.settled < elite.len() as u64 {
                let genomes = if is_shuffled { "shuffled genomes" } else { "genomes" };
                taking.note(&format!("the measures of ash leave out {genomes} that never settle"));
            }
            if ash.settled > 0 {
                add(taking, generation, ash);
            }
        }
        Ok(())
    })
}

/// The rows of one fusion, as (part, quantity). Their values are kept in this order.
const ROLE_ROWS: [(&str, &str); 11] = [
    ("left", "growth"),
    ("left", "manager_2021"),
    ("left", "manager_2022"),
    ("left", "insider"),
    ("left", "ensemblist"),
    ("right", "growth"),
    ("right", "manager_2021"),
    ("right", "manager_2022"),
    ("right", "insider"),
    ("right", "ensemblist"),
    ("whole", "growth"),
];

fn role_values(genome: &Genome, seam: u32, settings: &RoleSettings, monitor: &Monitor) -> Result<Vec<i64>> {
    let roles = crate::model::roles::roles(genome, &[seam], settings, monitor)?;
    let parts = roles.partners.iter().flat_map(|part| {
        let has = [part.manager_2021 == Some(true), part.manager_2022, part.insider, part.ensemblist];
        [part.growth_alone].into_iter().chain(has.map(i64::from))
    });
    Ok(parts.chain([roles.growth]).collect())
}

/// The Management Game under a run's rule, and its kept results of this name.
fn management_game(run: &Run, name: &str) -> (RoleSettings, Cache) {
    let settings = RoleSettings { rule: run.parameters().rule, ..RoleSettings::default() };
    let cache = Cache::open(run.path(), name, json!({ "rule": settings.rule, "steps": settings.steps }));
    (settings, cache)
}

pub(super) fn roles(taking: &mut Taking, monitor: &Monitor) -> Result<()> {
    let (settings, cache) = management_game(taking.subject.run, "roles");
    taking.caching(cache, |taking, cache| {
        for (generation, birth) in records::sampled_fusions(taking)? {
            // The mutation that follows a fusion with borders can take its seam, or the whole of one part.
            // A stored run of a caller's own may name a live column.
            let parts_it =
                |&seam: &u32| (1..birth.genome.width() - 1).contains(&seam) && birth.genome.is_dead_column(seam);
            let Some(seam) = birth.seam.filter(parts_it) else {
                taking.note_unknown("the seam of each fusion");
                continue;
            };
            let address = Address::new(generation, [&birth.genome]).with(seam.into());
            let values = cache.get_or_compute(address, || role_values(&birth.genome, seam, &settings, monitor))?;
            for ((part, quantity), value) in ROLE_ROWS.into_iter().zip(values) {
                let row = taking.add(generation, value as f64);
                (row.id, row.part, row.quantity) = (Some(birth.id), Some(part), Some(quantity));
            }
        }
        Ok(())
    })
}

/// Whether a genome shows management, mutualism and interaction. As in the original, a symbiote of
/// one partner has no roles, and so neither an outsider nor a soloist.
fn traits_of(genome: &Genome, settings: &RoleSettings, monitor: &Monitor) -> Result<[bool; 3]> {
    if !genome.has_borders() || genome.partners().len() < 2 {
        return Ok([false, genome.has_borders(), genome.has_borders()]);
    }
    let roles = crate::model::roles::roles(genome, &[], settings, monitor)?;
    Ok([roles.management, roles.mutualism, roles.interaction])
}

/// The share of the elite that has one trait, whose count `choose` takes from those of all three.
pub(super) fn traits(taking: &mut Taking, monitor: &Monitor, choose: fn([u32; 3]) -> u32) -> Result<()> {
    let (settings, cache) = management_game(taking.subject.run, "traits");
    let mut recent: HashMap<Genome, [bool; 3]> = HashMap::new();
    let mut count = |elite: &[Genome]| {
        let (mut earlier, mut counts) = (std::mem::take(&mut recent), [0u32; 3]);
        for genome in elite {
            let known = earlier.remove(genome).or_else(|| recent.get(genome).copied());
            let traits = known.map_or_else(|| traits_of(genome, &settings, monitor), Ok)?;
            recent.insert(genome.clone(), traits);
            counts.iter_mut().zip(traits).for_each(|(count, has)| *count += u32::from(has));
        }
        Ok(counts)
    };
    taking.caching(cache, |taking, cache| {
        for (generation, elite) in taking.subject.sampled_elites()? {
            let counts = cache.get_or_compute(Address::new(generation, elite), || count(elite))?;
            taking.add(generation, f64::from(choose(counts)) / elite.len() as f64);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::contest::Engine;
    use crate::model::evolution::Overrides;
    use crate::study::analysis::{Analysis, Measure, Request};

    #[test]
    fn kept_ash_is_trusted_unless_it_may_join_ships() {
        let (folder, mut overrides, mut engine) =
            (tempfile::tempdir().unwrap(), Overrides::default(), Engine::default());
        // Each founder is a block.
        for assignment in
            "pop_size=2 num_generations=0 s_xspan=2 s_yspan=2 min_s_xspan=2 min_s_yspan=2 seed_density=1".split(' ')
        {
            overrides.assign(assignment).unwrap();
        }
        let run = crate::store::run::evolve(folder.path(), &overrides, &mut engine).unwrap();
        let elite = Vec::from_iter(run.elite(0).unwrap().into_iter().map(|ranked| ranked.genome));
        let request = Request { measures: vec![Measure::AshObjects], ..Request::default() };
        for (kept, expected) in [("xq4_153", "xq4_153"), ("ov_q16", "xs4_33")] {
            let _ = std::fs::remove_dir_all(folder.path().join("analysis"));
            let CensusSettings { rule, max_steps, .. } = CensusSettings::default();
            let mut cache =
                Cache::open(run.path(), "ash", json!({ "rule": rule, "max_steps": max_steps, "rng_seed": null }));
            let ash = EliteAsh { settled: 1, kinds: 1, objects: [(kept.into(), 1)].into() };
            cache.get_or_compute(Address::new(0, &elite), || Ok(ash)).unwrap();
            cache.save().unwrap();
            let found = Analysis::new(&[run.path()], &request).unwrap().measure(&mut engine).unwrap();
            assert_eq!(found.rows[0].object.as_deref(), Some(expected));
        }
    }
}
