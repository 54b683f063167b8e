//! The measures that run a genome alone on the plane: its ash, and the roles of its parts.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cache::{Address, Cache};
use super::subject::Subject;
use super::{Measure, Measurement, Measurements};
use crate::model::contest::Monitor;
use crate::model::roles::RoleSettings;
use crate::study::ash::{Census, CensusSettings, census, common_name};
use crate::{Genome, Result};

/// The censuses of one elite, added up. All the measures of ash follow from it.
#[derive(Default, Serialize, Deserialize)]
struct EliteAsh {
    settled: u64,
    /// The sum of each settled genome's kinds of object.
    kinds: u64,
    objects: BTreeMap<String, u64>,
}

impl EliteAsh {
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

pub(super) fn ash(subject: &Subject, measure: Measure, monitor: &Monitor, found: &mut Measurements) -> Result<()> {
    let is_shuffled = matches!(measure, Measure::ProductivityShuffled | Measure::AshDiversityShuffled);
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
    subject.caching(Cache::open(subject.run.path(), name, key), found, |cache, found| {
        for (generation, elite) in subject.sampled_elites()? {
            let address = Address::new(generation, elite);
            let mut ash: EliteAsh = cache.get_or_compute(address, || take(elite, address))?;
            // What version 0.1 kept may count several ships as one, so such ash has an entry of its own.
            if ash.has_rare_ships() {
                ash = cache.get_or_compute(address.with(1), || take(elite, address))?;
            }
            if ash.settled < elite.len() as u64 {
                let genomes = if is_shuffled { "shuffled genomes" } else { "genomes" };
                found.note(format!("{}: the measures of ash leave out {genomes} that never settle", subject.name));
            }
            let row = |value: f64| subject.row(generation, measure, value);
            let each = |total: u64| row(total as f64 / ash.settled as f64);
            match measure {
                _ if ash.settled == 0 => {}
                Measure::AshObjects => found.rows.extend(
                    ash.objects.iter().map(|(code, &n)| Measurement { object: Some(code.clone()), ..row(n as f64) }),
                ),
                Measure::EliteAshDiversity => found.rows.push(row(ash.objects.len() as f64)),
                Measure::AshDiversity | Measure::AshDiversityShuffled => found.rows.push(each(ash.kinds)),
                _ => found.rows.push(each(ash.objects.values().sum())),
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

pub(super) fn roles(subject: &Subject, monitor: &Monitor, found: &mut Measurements) -> Result<()> {
    let settings = RoleSettings { rule: subject.run.parameters().rule, ..RoleSettings::default() };
    let cache = Cache::open(subject.run.path(), "roles", json!({ "rule": settings.rule, "steps": settings.steps }));
    subject.caching(cache, found, |cache, found| {
        for (generation, birth) in subject.fusions(Measure::Roles, found)? {
            // The mutation that follows a fusion with borders can take its seam, or the whole of one part.
            // A stored run of a caller's own may name a live column.
            let parts_it =
                |&seam: &u32| (1..birth.genome.width() - 1).contains(&seam) && birth.genome.is_dead_column(seam);
            let Some(seam) = birth.seam.filter(parts_it) else {
                subject.note_unknown(Measure::Roles, "the seam of each fusion", found);
                continue;
            };
            let address = Address::new(generation, [&birth.genome]).with(seam.into());
            let values = cache.get_or_compute(address, || role_values(&birth.genome, seam, &settings, monitor))?;
            found.rows.extend(ROLE_ROWS.into_iter().zip(values).map(|((part, quantity), value)| Measurement {
                id: Some(birth.id),
                part: Some(part),
                quantity: Some(quantity),
                ..subject.row(generation, Measure::Roles, value as f64)
            }));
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

pub(super) fn traits(subject: &Subject, measure: Measure, monitor: &Monitor, found: &mut Measurements) -> Result<()> {
    let settings = RoleSettings { rule: subject.run.parameters().rule, ..RoleSettings::default() };
    let cache = Cache::open(subject.run.path(), "traits", json!({ "rule": settings.rule, "steps": settings.steps }));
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
    subject.caching(cache, found, |cache, found| {
        for (generation, elite) in subject.sampled_elites()? {
            let [management, mutualism, interaction] =
                cache.get_or_compute(Address::new(generation, elite), || count(elite))?;
            let count = match measure {
                Measure::Management => management,
                Measure::Mutualism => mutualism,
                _ => interaction,
            };
            found.rows.push(subject.row(generation, measure, f64::from(count) / elite.len() as f64));
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::contest::Engine;
    use crate::model::evolution::Overrides;
    use crate::study::analysis::{Analysis, Request};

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
