//! Running a genome until it settles, and counting its objects.

use std::cmp::Reverse;
use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::cycle::{MAX_PERIOD, World};
use super::rhythm::{Rhythm, SAMPLE_STEPS};
use super::{common_name, separate};
use crate::model::contest::Monitor;
use crate::{Error, Genome, Result, Rule};

/// How a census is taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusSettings {
    /// The rule: B3/S23 by default. Objects have common names only under that one.
    pub rule: Rule,
    /// The steps after which a pattern counts as unsettled: 100,000 by default. One that averages
    /// more than 5,000 cells gets fewer in proportion, so that the answer always comes promptly.
    pub max_steps: u64,
}

impl Default for CensusSettings {
    fn default() -> Self {
        CensusSettings { rule: Rule::LIFE, max_steps: 100_000 }
    }
}

impl CensusSettings {
    /// The largest `max_steps`.
    pub const MAX_STEPS: u64 = 100_000_000;
}

/// A pattern that gains more cells than this is exploding. The longest-lived soups gain a few thousand.
const MAX_GAIN: u64 = 50_000;
/// The mean population up to which a pattern gets all of its steps.
const FULL_TERM_POPULATION: u64 = 5000;
/// Growth that keeps one rhythm for this many steps is taken to go on for ever.
const STEADY_STEPS: u64 = 12_000;
/// The most steps over which objects are watched for contact.
const MAX_WINDOW: u64 = 2048;

/// The objects that a genome leaves.
///
/// It serialises as `settled`, `unsettled`, `steps`, `population`, `productivity`, `diversity`,
/// `objects` (apgcode → count) and `names` (apgcode → common name).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Why the census was given up, if it was. There are then no `objects`.
    pub unsettled: Option<Unsettled>,
    /// The steps that were run: a few hundred more than the pattern took to settle.
    pub steps: u64,
    /// Live cells at that step.
    pub population: u64,
    /// Each kind of object, most frequent first.
    pub objects: Vec<Object>,
}

/// One kind of still life, oscillator or spaceship in a census.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its apgcode, such as `xs4_33`.
    pub code: String,
    /// Its common name, such as `block`.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

/// Why a census was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unsettled {
    /// It grew in one rhythm for 12,000 steps, as guns and puffers do.
    SteadyGrowth,
    /// It gained more than 50,000 cells.
    PopulationLimit,
    /// It reached [`CensusSettings::max_steps`].
    StepLimit,
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unsettled::SteadyGrowth => f.write_str("it grows at a steady rate, like a gun or a puffer"),
            Unsettled::PopulationLimit => write!(f, "it has gained more than {MAX_GAIN} cells"),
            Unsettled::StepLimit => f.write_str("it has reached the limit of steps"),
        }
    }
}

impl Census {
    /// Whether the pattern became separate objects that repeat.
    pub fn settled(&self) -> bool {
        self.unsettled.is_none()
    }

    /// The number of objects.
    pub fn productivity(&self) -> u64 {
        self.objects.iter().map(|object| object.count).sum()
    }

    /// The number of kinds of object.
    pub fn diversity(&self) -> usize {
        self.objects.len()
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let by_code = |value: fn(&Object) -> Option<serde_json::Value>| -> serde_json::Map<_, _> {
            self.objects.iter().filter_map(|object| Some((object.code.clone(), value(object)?))).collect()
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("settled", &self.settled())?;
        map.serialize_entry("unsettled", &self.unsettled)?;
        map.serialize_entry("steps", &self.steps)?;
        map.serialize_entry("population", &self.population)?;
        map.serialize_entry("productivity", &self.productivity())?;
        map.serialize_entry("diversity", &self.diversity())?;
        map.serialize_entry("objects", &by_code(|object| Some(object.count.into())))?;
        map.serialize_entry("names", &by_code(|object| object.name.map(Into::into)))?;
        map.end()
    }
}

/// Runs a genome alone on the plane until it settles, then separates and names its objects.
///
/// A pattern that does not settle is no error: see [`Census::unsettled`].
pub fn census(genome: &Genome, settings: &CensusSettings, monitor: &Monitor) -> Result<Census> {
    let &CensusSettings { rule, max_steps } = settings;
    if max_steps > CensusSettings::MAX_STEPS {
        return Err(Error::Input(format!(
            "max_steps is {max_steps}: it must be at most {}",
            CensusSettings::MAX_STEPS
        )));
    }
    let world = World { rule, monitor };
    let mut plane = world.plane(genome.cells().map(|(x, y)| (y.into(), x.into())))?;
    // A glider needs 4 steps a cell to reach whatever may stop the gun that sent it.
    let steady_steps = STEADY_STEPS.max(8 * u64::from(genome.longest_side()));
    let (mut rhythm, mut steps, mut failures) = (Rhythm::default(), 0, 0);
    let mut cell_steps_left = max_steps * FULL_TERM_POPULATION;
    loop {
        let population = plane.population();
        let ended = |unsettled| Ok(Census { unsettled, steps, population, objects: Vec::new() });
        if population == 0 {
            return ended(None);
        }
        if population > u64::from(genome.population()) + MAX_GAIN {
            return ended(Some(Unsettled::PopulationLimit));
        }
        // The population only says when separating is worth a try. Separating is the real test.
        let beat = rhythm.hear(population);
        let is_last = steps == max_steps || cell_steps_left == 0;
        let window = match beat {
            // Oscillators of many periods may share no rhythm, so the last step gets a try without one.
            _ if is_last => (population <= MAX_GAIN).then_some((steps / 100).next_power_of_two().max(64)),
            Some(beat) if beat.gain > 0 && beat.kept >= steady_steps => {
                return ended(Some(Unsettled::SteadyGrowth));
            }
            Some(beat) if beat.gain == 0 && beat.kept >= (2 * beat.period) << failures.min(32) => {
                Some(beat.period.next_power_of_two() << (failures / 2).min(8))
            }
            Some(_) => None,
            None => {
                failures = 0;
                None
            }
        };
        if let Some(window) = window {
            let (mut ash, window) = (plane.clone(), window.min(MAX_WINDOW));
            if let Some(counts) = separate::objects(world, &mut ash, window)? {
                let name = |code: &str| common_name(code).filter(|_| rule == Rule::LIFE);
                let mut objects: Vec<_> =
                    counts.into_iter().map(|(code, count)| Object { name: name(&code), code, count }).collect();
                objects.sort_by_key(|object| Reverse(object.count));
                return Ok(Census { unsettled: None, steps: steps + window, population: ash.population(), objects });
            }
            failures += 1;
            cell_steps_left = cell_steps_left.saturating_sub(population * (window + MAX_PERIOD as u64));
        }
        if is_last {
            return ended(Some(Unsettled::StepLimit));
        }
        let stride = SAMPLE_STEPS.min(max_steps - steps);
        world.advance(&mut plane, stride)?;
        steps += stride;
        cell_steps_left = cell_steps_left.saturating_sub(population * stride);
    }
}
