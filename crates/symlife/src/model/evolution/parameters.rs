//! The model's parameters, declared once for flags, files, help and Python.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize};
use strum::EnumString;

use super::AreaCap;
use super::value::{Value, excerpt, json_text};
use crate::model::contest::{GameSettings, Scoring};
use crate::{Error, Genome, Result, Rule, Torus};

/// Which column fission drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Fission {
    /// The column whose index is that of the first sparsest *row*: the slip in Model-S that the
    /// published results rest on. With borders, it is column 0.
    Published,
    /// The first sparsest column, as the paper describes. With borders, it is the first that is all border.
    Seam,
}

/// What a whole must beat under `immediate_symbiosis_flag`, and what becomes of one that does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum FusionAcceptance {
    /// Its left part, and it keeps its slot either way: what Model-S did.
    Published,
    /// Both parts, or else the individual that it displaced returns: what the paper describes.
    Strict,
}

/// One parameter, for help texts and forms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ParameterInfo {
    /// Its name in files and in Python. Its flag has hyphens for underscores.
    pub name: &'static str,
    /// What it means.
    pub help: &'static str,
    /// What stands for its value in a usage line, such as `N` or `WxH`.
    pub placeholder: &'static str,
    /// Its default, as [`Parameters::set`] reads it.
    pub default: String,
}

/// Declares each parameter with its help, its type, its default and any range that it must lie in.
macro_rules! parameters {
    ($(#[doc = $help:literal] $name:ident: $type:ty = $default:expr $(, $range:expr)?;)*) => {
        /// Every parameter of the model. The names and defaults are the paper's.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Parameters {
            $(#[doc = $help] pub $name: $type,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Parameters { $($name: $default,)* }
            }
        }

        /// The name, help and placeholder of each.
        const DECLARED: &[(&str, &str, &str)] = &[$((stringify!($name), $help, <$type>::PLACEHOLDER),)*];

        impl Parameters {
            fn read(&mut self, name: &str, text: &str) -> Result<(), String> {
                match name {
                    $(stringify!($name) => self.$name = Value::read(text)?,)*
                    _ => return Err("it is not a parameter of the model".into()),
                }
                Ok(())
            }

            fn check_ranges(&self) -> Result<()> {
                $($(within(stringify!($name), self.$name, $range)?;)?)*
                Ok(())
            }
        }
    };
}

parameters! {
    /// How children are made: 1 flips cells, 2 also resizes, 3 adds crossover, 4 adds fusion and fission.
    layer: u32 = 4, 1..=4;
    /// Generations in all. Each is pop_size births.
    num_generations: u32 = 100, 0..=Self::MAX_GENERATIONS;
    /// A budget of work: the run ends sooner, with the generation in which its games pass this sum of width · height · steps.
    max_cell_updates: Option<u64> = None;
    /// Slots in the population.
    pop_size: u32 = 200, 2..=Self::MAX_POP_SIZE;
    /// How many of the fittest are recorded in each generation. Unless given, it is at most pop_size.
    elite_size: u32 = 50;
    /// Slots drawn for each selection, of which the fittest is chosen.
    tournament_size: u32 = 2;
    /// Games in a contest. Against fixed opponents, the default is 400 over their number.
    num_trials: u32 = 2, 1..=Self::MAX_TRIALS;
    /// Width of a random founder.
    s_xspan: u32 = 5, 1..=Genome::MAX_SIDE;
    /// Height of a random founder.
    s_yspan: u32 = 5, 1..=Genome::MAX_SIDE;
    /// Least width that shrinking and fission leave.
    min_s_xspan: u32 = 5, 1..=Genome::MAX_SIDE;
    /// Least height that shrinking leaves.
    min_s_yspan: u32 = 5, 1..=Genome::MAX_SIDE;
    /// Probability that a cell of a random founder, or of a new row or column, is live.
    seed_density: f64 = 0.375, 0.0..=1.0;
    /// Cap on a child's area: the ramp of the next three parameters, none, or a number of cells.
    area_cap: AreaCap = AreaCap::Ramp;
    /// Cap on a child's area at the first birth.
    max_area_first: u32 = 120, 1..=Genome::MAX_SIDE.pow(2);
    /// Cap on a child's area after area_ramp_generations.
    max_area_last: u32 = 170, 1..=Genome::MAX_SIDE.pow(2);
    /// Generations over which the cap moves from max_area_first to max_area_last.
    area_ramp_generations: u32 = 100, 0..=Self::MAX_GENERATIONS;
    /// Probability that a flip changes each cell.
    mutation_rate: f64 = 0.01, 0.0..=1.0;
    /// Probability that a mutation is a flip. With prob_grow and prob_shrink it sums to 1.
    prob_flip: f64 = 0.6, 0.0..=1.0;
    /// Probability that a mutation adds a row or column.
    prob_grow: f64 = 0.2, 0.0..=1.0;
    /// Probability that a mutation removes a row or column.
    prob_shrink: f64 = 0.2, 0.0..=1.0;
    /// Least share of equal cells between mates.
    min_similarity: f64 = 0.8, 0.0..=1.0;
    /// Greatest share of equal cells between mates.
    max_similarity: f64 = 0.99, 0.0..=1.0;
    /// Probability that a birth of layer 4 tries fission.
    prob_fission: f64 = 0.01, 0.0..=1.0;
    /// Probability that a birth of layer 4 tries fusion.
    prob_fusion: f64 = 0.005, 0.0..=1.0;
    /// Whether the partner's cells are shuffled before fusion: the paper's control.
    fusion_test_flag: bool = false;
    /// Where fission cuts: at the sparsest column or first border, as the papers say; or where the original program did.
    fission: Fission = Fission::Seam;
    /// Whether a fusion must prove fitter than its parts, or be followed by a child of layer 3: the journal's mutualism.
    immediate_symbiosis_flag: bool = false;
    /// That test: against both parts, and undone if it fails; or as in the original program, against the left part, with a failed whole left in place.
    fusion_acceptance: FusionAcceptance = FusionAcceptance::Strict;
    /// Whether a fusion's partners stay apart behind an inherited border: the model of 2022.
    borders: bool = false;
    /// Whether a symbiote's fitness is penalised if a partner grows as much alone. It needs borders.
    mutual_benefit_flag: bool = false;
    /// What that penalty multiplies fitness by.
    mutual_benefit_penalty_factor: f64 = 1.0, 0.0..=1.0;
    /// A Life-like rule whose birth counts are odd.
    rule: Rule = GameSettings::PAPER.rule;
    /// What a colour scores: the cells that it gained, or its final count.
    scoring: Scoring = GameSettings::PAPER.scoring;
    /// The board's width, in units of the longest side of the two genomes.
    width_factor: f64 = GameSettings::PAPER.width_factor;
    /// The board's height, in units of the longest side of the two genomes.
    height_factor: f64 = GameSettings::PAPER.height_factor;
    /// A game's steps, in units of the board's width plus its height.
    time_factor: f64 = GameSettings::PAPER.time_factor;
    /// A fixed board, in place of width_factor and height_factor.
    torus: Option<Torus> = None;
    /// A fixed number of steps, in place of time_factor.
    steps: Option<u32> = None;
    /// Whether a child that is clearly last plays no further. It gives the same run sooner, but without that child's fitness.
    racing: bool = false;
}

/// Names that Model-S or our flags use, and ours.
const ALIASES: [(&str, &str); 4] = [
    ("experiment_type_num", "layer"),
    ("generations", "num_generations"),
    ("random_seed", "rng_seed"),
    ("symbiosis_flag", "immediate_symbiosis_flag"),
];

/// What a file of parameters may hold besides them.
const OTHER_KEYS: [&str; 3] = ["rng_seed", "from", "against"];

/// Our name for a user's key, whatever its letter case and hyphens.
pub(crate) fn canonical_name(key: &str) -> Result<&'static str> {
    let plain = key.trim().to_lowercase().replace('-', "_");
    let ours = DECLARED.iter().map(|declared| declared.0).chain(OTHER_KEYS).map(|name| (name, name));
    let known = ours.chain(ALIASES);
    if let Some((_, name)) = known.clone().find(|&(spelling, _)| spelling == plain) {
        return Ok(name);
    }
    let plain = excerpt(&plain);
    let likeness = |spelling| strsim::sorensen_dice(&plain, spelling) + strsim::jaro(&plain, spelling);
    let (_, nearest) = known.max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0))).expect("there are parameters");
    Err(Error::Input(format!("unknown parameter \"{}\": the nearest known one is {nearest}", excerpt(key))))
}

impl Parameters {
    /// The largest `pop_size`. The score matrix then takes 100 MB.
    pub const MAX_POP_SIZE: u32 = 10_000;
    /// The largest `num_trials`.
    pub const MAX_TRIALS: u32 = 30_000;
    /// The largest `num_generations`.
    pub const MAX_GENERATIONS: u32 = 100_000_000;

    /// The parameters behind Turney's published numbers: the defaults, with the two slips of his program.
    pub fn published() -> Parameters {
        Parameters { fission: Fission::Published, fusion_acceptance: FusionAcceptance::Published, ..Self::default() }
    }

    /// Reads those of a stored run or experiment. Format 1 lacks `fusion_acceptance`, and means `published`.
    pub(crate) fn deserialize_stored<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Parameters, D::Error> {
        let mut values = serde_json::Map::deserialize(deserializer)?;
        values.entry("fusion_acceptance").or_insert("published".into());
        Parameters::deserialize(values).map_err(serde::de::Error::custom)
    }

    /// These, with the default for a `fission` or `fusion_acceptance` that the run never uses, and for `racing`,
    /// which changes no result but how far a budget reaches.
    pub(crate) fn in_effect(&self) -> Parameters {
        let racing = self.racing && self.max_cell_updates.is_some();
        let (mut effective, defaults) = (Parameters { racing, ..self.clone() }, Parameters::default());
        if self.layer != 4 || self.prob_fission == 0.0 {
            effective.fission = defaults.fission;
        }
        if self.layer != 4 || !self.immediate_symbiosis_flag {
            effective.fusion_acceptance = defaults.fusion_acceptance;
        }
        effective
    }

    /// Every parameter, with its meaning and default.
    pub fn describe() -> Vec<ParameterInfo> {
        let defaults = Parameters::default().texts();
        let info = |(&(name, help, placeholder), (_, default)): (&(_, &'static str, _), _)| ParameterInfo {
            name,
            help: help.trim(),
            placeholder,
            default,
        };
        DECLARED.iter().zip(defaults).map(info).collect()
    }

    /// Sets one parameter by name. Its range is checked by [`validate`](Self::validate).
    pub fn set(&mut self, name: &str, value: impl Display) -> Result<()> {
        let (name, text) = (canonical_name(name)?, value.to_string());
        let text = text.trim().trim_matches(['"', '\'']);
        self.read(name, text).map_err(|allowed| Error::Input(format!("{name} is {}: {allowed}", excerpt(text))))
    }

    /// Each name with its value, as [`set`](Self::set) reads it.
    pub fn texts(&self) -> Vec<(&'static str, String)> {
        let values = serde_json::to_value(self).expect("parameters are plain data");
        DECLARED.iter().map(|&(name, ..)| (name, json_text(&values[name]))).collect()
    }

    /// The parameters that decide one game.
    pub fn game(&self) -> GameSettings {
        let &Parameters { rule, scoring, width_factor, height_factor, time_factor, torus, steps, .. } = self;
        GameSettings { rule, scoring, width_factor, height_factor, time_factor, torus, steps }
    }

    /// The greatest area that a child may have at this birth, counted from 0.
    pub fn area_cap(&self, birth: u64) -> f64 {
        let ramp = u64::from(self.pop_size) * u64::from(self.area_ramp_generations) + 1;
        let (first, last) = (f64::from(self.max_area_first), f64::from(self.max_area_last));
        match self.area_cap {
            AreaCap::Ramp => first + (last - first) * birth.min(ramp) as f64 / ramp as f64,
            AreaCap::Constant(cells) => cells.into(),
            AreaCap::None => f64::INFINITY,
        }
    }

    /// Whether a run is over with this complete generation, at whose end it had played so many cell updates.
    pub(crate) fn ends_with(&self, generation: Option<u32>, cell_updates: u128) -> bool {
        let is_spent = self.max_cell_updates.is_some_and(|budget| cell_updates > budget.into());
        generation.is_some_and(|generation| generation >= self.num_generations || is_spent)
    }

    /// Takes the generations and the budget of `wanted`, where they are larger. Both are totals.
    pub(crate) fn lengthen(&mut self, wanted: &Parameters) -> Result<()> {
        self.max_cell_updates = match (self.max_cell_updates, wanted.max_cell_updates) {
            (None, None) => None,
            (Some(old), Some(new)) => Some(old.max(new)),
            (None, Some(new)) => {
                let cause =
                    "it was started without a budget, and may have passed that one: omit it, or use a new folder";
                return Err(Error::Input(format!("max_cell_updates is {new}, but {cause}")));
            }
            (Some(old), None) => {
                let cause = format!("it has a budget of {old}: give that or a larger one");
                return Err(Error::Input(format!("max_cell_updates is none, but {cause}")));
            }
        };
        self.num_generations = self.num_generations.max(wanted.num_generations);
        Ok(())
    }

    /// Refuses a value out of its range, and values that contradict each other.
    pub fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        for (name, size) in [("elite_size", self.elite_size), ("tournament_size", self.tournament_size)] {
            at_most((name, size), ("pop_size", self.pop_size))?;
            within(name, size, 1..=self.pop_size)?;
        }
        at_most(("min_similarity", self.min_similarity), ("max_similarity", self.max_similarity))?;
        at_most(("min_s_xspan", self.min_s_xspan), ("s_xspan", self.s_xspan))?;
        at_most(("min_s_yspan", self.min_s_yspan), ("s_yspan", self.s_yspan))?;
        let ramp = |of: &Parameters| (of.max_area_first, of.max_area_last, of.area_ramp_generations);
        if self.area_cap != AreaCap::Ramp && ramp(self) != ramp(&Parameters::default()) {
            return Err(Error::Input(
                "area_cap takes the place of the ramp: leave max_area_first, max_area_last and area_ramp_generations at their defaults"
                    .into(),
            ));
        }
        if self.borders && self.fusion_test_flag {
            return Err(Error::Input(
                "borders and fusion_test_flag are both on: a shuffle would wreck the borders".into(),
            ));
        }
        if self.mutual_benefit_flag && !self.borders {
            return Err(Error::Input("mutual_benefit_flag is on, and needs borders to tell the partners apart".into()));
        }
        self.validate_sums()?;
        self.game().validate()
    }

    fn validate_sums(&self) -> Result<()> {
        // Thirds typed to six places still sum to 1.
        const ROUNDING: f64 = 2e-6;
        let &Parameters { prob_flip, prob_grow, prob_shrink, prob_fission, prob_fusion, .. } = self;
        if (prob_flip + prob_grow + prob_shrink - 1.0).abs() > ROUNDING {
            return Err(Error::Input(format!(
                "prob_flip, prob_grow and prob_shrink are {prob_flip}, {prob_grow} and {prob_shrink}: they must sum to 1"
            )));
        }
        if prob_fission + prob_fusion > 1.0 + ROUNDING {
            return Err(Error::Input(format!(
                "prob_fission and prob_fusion are {prob_fission} and {prob_fusion}: they must sum to at most 1"
            )));
        }
        Ok(())
    }
}

fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Input(format!("{name} is {value}: it must be from {} to {}", range.start(), range.end())))
}

fn at_most<T: PartialOrd + Display>((name, value): (&str, T), (other, limit): (&str, T)) -> Result<()> {
    if value <= limit {
        return Ok(());
    }
    Err(Error::Input(format!("{name} is {value}: it must be at most {other}, which is {limit}")))
}
