//! Everything that decides a run.

use super::{AreaCap, Labels, Parameters, labels};
use crate::model::contest::Contest;
use crate::model::random::{Purpose, Stream};
use crate::{Error, Genome, Result};

/// The most games of a raced child. Their order takes 16 MB.
const MAX_RACED_GAMES: u64 = 1_000_000;
/// The most cells in all founders together.
const MAX_FOUNDER_CELLS: u64 = 1_000_000_000;

/// Everything that decides a run. [`Overrides::setup`](super::Overrides::setup) makes one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The model's parameters.
    pub parameters: Parameters,
    /// The seed of all randomness.
    pub rng_seed: u64,
    /// The founders, repeated in turn to fill the slots. With none, founders are random.
    pub from: Vec<Genome>,
    /// Fixed opponents that decide fitness. With none, the population plays itself.
    pub against: Vec<Genome>,
    /// Whether the caller gives every fitness, so that the evolution asks for no games. Higher is fitter.
    pub given_fitness: bool,
    /// Whether the caller turns the games' [points](super::Evolution::points) into fitness. Founders and children are
    /// then born only when it has [rated](super::Evolution::rate) the population with them in it.
    pub adjusted_fitness: bool,
    /// The caller's own parameters. Reports treat them as they do the model's.
    pub labels: Labels,
}

impl Setup {
    pub(crate) fn new(parameters: Parameters, rng_seed: u64) -> Setup {
        let (from, against, given_fitness, adjusted_fitness, labels) = Default::default();
        Setup { parameters, rng_seed, from, against, given_fitness, adjusted_fitness, labels }
    }

    pub(crate) fn is_rated_by_caller(&self) -> bool {
        self.given_fitness || self.adjusted_fitness
    }

    /// Where its fitness comes from, to follow "fitness".
    pub(crate) fn fitness_source(&self) -> &'static str {
        match (self.given_fitness, self.adjusted_fitness) {
            (true, _) => "is given",
            (_, true) => "is adjusted",
            _ => "comes from games",
        }
    }

    pub(crate) fn plays_itself(&self) -> bool {
        self.against.is_empty() && !self.given_fitness
    }

    /// Refuses racing for a caller who stops after each birth.
    pub(crate) fn check_unraced(&self) -> Result<()> {
        let cause = "a program that evolves a birth at a time may read any fitness, so every game is needed";
        if self.parameters.racing {
            Err(Error::Input(format!("racing is on, but {cause}: turn it off")))
        } else {
            Ok(())
        }
    }

    /// In a model without borders, those of a given genome are dead cells.
    pub(super) fn in_model(&self, genome: &Genome) -> Genome {
        if self.parameters.borders { genome.clone() } else { genome.without_borders() }
    }

    /// The side that sizes the board for a small genome's smallest game.
    pub(super) fn least_side(&self) -> u32 {
        self.against.iter().map(Genome::longest_side).min().unwrap_or(0)
    }

    /// The draws of selection and of the operators at a birth, counted from 0.
    pub(super) fn birth_stream(&self, birth: u64) -> Stream {
        Stream::new(self.rng_seed, Purpose::Birth).at(birth)
    }

    /// Makes an individual's contests, as red, from an opponent and its id, or its index among the fixed ones.
    pub(crate) fn contests_of<'a>(
        &self,
        id: u64,
        red: &'a Genome,
    ) -> impl Fn(&'a Genome, u64) -> Contest<'a> + use<'a> {
        let purpose = if self.against.is_empty() { Purpose::Contest } else { Purpose::Against };
        let (streams, trials) = (Stream::new(self.rng_seed, purpose).at(id), self.parameters.num_trials.into());
        move |blue, number| Contest::addressed(red, blue, trials, streams.at(number))
    }

    /// Refuses a run that could not be played.
    pub fn validate(&self) -> Result<()> {
        let parameters = &self.parameters;
        parameters.validate()?;
        if self.given_fitness && !self.against.is_empty() {
            return Err(Error::Input(
                "fitness is either given or comes from the opponents in against, not both".into(),
            ));
        }
        if self.given_fitness && (parameters.immediate_symbiosis_flag || parameters.mutual_benefit_flag) {
            let flags = "immediate_symbiosis_flag and mutual_benefit_flag";
            return Err(Error::Input(format!("{flags} need a fitness that comes from games, and here it is given")));
        }
        if self.adjusted_fitness && (self.given_fitness || parameters.immediate_symbiosis_flag) {
            let other = if self.given_fitness { "a fitness that is given" } else { "immediate_symbiosis_flag" };
            return Err(Error::Input(format!("the games' points are to be adjusted, which cannot go with {other}")));
        }
        if self.given_fitness && parameters.max_cell_updates.is_some() {
            return Err(Error::Input("max_cell_updates counts a run's own games, and here fitness is given".into()));
        }
        labels::check(&self.labels)?;
        if parameters.racing {
            self.check_racing()?;
        }
        for (number, genome) in (1..).zip(&self.from).filter(|_| parameters.borders) {
            if let Some(cause) = genome.invalidity() {
                return Err(Error::Input(format!("genome {number} of from is not valid with borders: {cause}")));
            }
        }
        if self.from.len() > parameters.pop_size as usize {
            return Err(Error::Input(format!(
                "from has {} genomes: it may have at most pop_size, which is {}",
                self.from.len(),
                parameters.pop_size
            )));
        }
        let source = if self.from.is_empty() { "s_xspan and s_yspan" } else { "from" };
        let opponents = || self.against.iter().map(Genome::longest_side);
        let (smallest_opponent, largest_opponent) = (opponents().min().unwrap_or(0), opponents().max().unwrap_or(0));
        for (width, height) in self.founder_shapes() {
            parameters.game().check_side(width.max(height).max(smallest_opponent), source)?;
            parameters.game().check_side(width.max(height).max(largest_opponent), "against")?;
            // A proportional board is tightest around the smallest genome that can ever arise.
            let (least_width, least_height) = (width.min(parameters.min_s_xspan), height.min(parameters.min_s_yspan));
            let least_side = match parameters.layer {
                1 => width.max(height),
                2 | 3 => least_width.max(least_height),
                _ => least_width.max(least_height).min(parameters.min_s_xspan),
            };
            parameters.game().check_side(least_side.max(smallest_opponent), "min_s_xspan and min_s_yspan")?;
            if u64::from(width * height) * u64::from(parameters.pop_size) > MAX_FOUNDER_CELLS {
                return Err(Error::Input(format!(
                    "{source}: a pop_size of {} genomes of {width}x{height} is over the limit of {MAX_FOUNDER_CELLS} cells",
                    parameters.pop_size
                )));
            }
        }
        Ok(())
    }

    fn check_racing(&self) -> Result<()> {
        let Parameters { pop_size, num_trials, .. } = self.parameters;
        let opponents = if self.plays_itself() { u64::from(pop_size) - 1 } else { self.against.len() as u64 };
        let problem = match opponents * u64::from(num_trials) {
            _ if self.is_rated_by_caller() => {
                format!("it needs a fitness that comes from games, and here it {}", self.fitness_source())
            }
            ..=MAX_RACED_GAMES => return Ok(()),
            games => format!("a child has {games} games, and racing takes at most {MAX_RACED_GAMES}: lower num_trials"),
        };
        Err(Error::Input(format!("racing is on, but {problem}")))
    }

    fn founder_shapes(&self) -> Vec<(u32, u32)> {
        match self.from.as_slice() {
            [] => vec![(self.parameters.s_xspan, self.parameters.s_yspan)],
            from => from.iter().map(|genome| (genome.width(), genome.height())).collect(),
        }
    }

    /// What is legal but probably not meant.
    pub fn warnings(&self) -> Vec<String> {
        let Parameters { layer, fusion_test_flag, immediate_symbiosis_flag: is_tested, .. } = self.parameters;
        let cap = self.parameters.area_cap(0);
        let area = self.founder_shapes().iter().map(|(width, height)| width * height).max().unwrap_or(0);
        let mut warnings = Vec::new();
        if layer > 1 && f64::from(area) > cap {
            let name = if self.parameters.area_cap == AreaCap::Ramp { "max_area_first" } else { "area_cap" };
            warnings.push(format!(
                "a founder's area of {area} is over {name}, which is {cap}: a child over the cap is replaced by a flip of its parent"
            ));
        }
        for (name, is_on) in [("fusion_test_flag", fusion_test_flag), ("immediate_symbiosis_flag", is_tested)] {
            if layer != 4 && is_on {
                warnings.push(format!("{name} has no effect in layer {layer}, since only layer 4 has fusion"));
            }
        }
        if self.parameters.mutual_benefit_flag == (self.parameters.mutual_benefit_penalty_factor == 1.0) {
            warnings.push(
                "mutual_benefit_flag and a mutual_benefit_penalty_factor below 1 have an effect only together".into(),
            );
        }
        warnings
    }

    /// The games of the founders and of each generation, but for those of failed fusions. Racing plays only some.
    pub(crate) fn games(&self) -> (u64, u64) {
        let (slots, trials) = (u64::from(self.parameters.pop_size), u64::from(self.parameters.num_trials));
        match self.against.len() as u64 {
            _ if self.given_fitness => (0, 0),
            0 => (slots * (slots - 1) / 2 * trials, slots * (slots - 1) * trials),
            opponents => (slots * opponents * trials, slots * opponents * trials),
        }
    }

    /// Those of all its generations.
    pub(crate) fn total_games(&self) -> u64 {
        let (founding, breeding) = self.games();
        breeding.saturating_mul(self.parameters.num_generations.into()).saturating_add(founding)
    }

    /// What `other` changes, each as a phrase that names the parameter. Its length does not count.
    pub(crate) fn differences(&self, other: &Setup) -> Vec<String> {
        let values =
            |setup: &Setup| setup.parameters.texts().into_iter().chain([("rng_seed", setup.rng_seed.to_string())]);
        let mut differences: Vec<String> = values(self)
            .zip(values(other))
            .filter(|(ours, theirs)| ours != theirs && !matches!(ours.0, "num_generations" | "max_cell_updates"))
            .map(|((name, ours), (_, theirs))| format!("{name} is {ours}, not {theirs}"))
            .collect();
        for (name, ours, theirs) in [("from", &self.from, &other.from), ("against", &self.against, &other.against)] {
            if ours != theirs {
                differences
                    .push(format!("{name} {}", if ours.is_empty() { "is not set" } else { "has other genomes" }));
            }
        }
        if self.fitness_source() != other.fitness_source() {
            differences.push(format!("fitness {}", self.fitness_source()));
        }
        if self.labels != other.labels {
            differences.push(format!("labels are {}", serde_json::json!(self.labels)));
        }
        differences
    }
}
