//! The measures by name.

use std::str::FromStr;

use serde::Serialize;
use strum::{Display, IntoStaticStr};

/// What kind of number a measure is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    /// From 0 to 1, where ½ is even.
    Points,
    /// From 0 to 1.
    Share,
    /// Of either sign, where 0 is even.
    Lead,
    /// From 0 up, and written with so many decimals.
    Amount(usize),
    /// No single value of a run, so groups cannot be tested on it.
    Several,
}

/// What a measure draws from the run's seed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Draws {
    Nothing,
    Shuffles,
    Duels(Games),
}

/// A set of duels, which several measures may read. Its name addresses its random streams and its kept results.
#[derive(Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Games {
    Fitness,
    PastWinners,
    PastWinnersTop10,
    Progress,
    Generations,
    Versus,
    Designed,
    Rating,
}

/// Declares each measure once: its one line of help, its heading in a report, its [`Unit`] and its [`Draws`].
macro_rules! measures {
    ($(#[doc = $help:literal] $variant:ident: $label:literal, $unit:expr, $draws:expr;)*) => {
        /// Something to know about a run. Unless it says otherwise, it is taken of each generation's elite.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Display, IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum Measure {
            $(#[doc = $help] $variant,)*
        }

        impl Measure {
            /// Every measure.
            pub const ALL: &[Measure] = &[$(Measure::$variant),*];

            /// What it is, in a line.
            pub fn description(self) -> &'static str {
                [$($help),*][self as usize].trim_start()
            }

            pub(crate) fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            pub(crate) fn unit(self) -> Unit {
                use Unit::*;
                [$($unit),*][self as usize]
            }

            pub(crate) fn draws(self) -> Draws {
                use Draws::*;
                [$($draws),*][self as usize]
            }
        }
    };
}

measures! {
    /// Mean cells in a genome's box
    Area: "Area", Amount(1), Nothing;
    /// Mean share of the box that is live
    Density: "Density", Share, Nothing;
    /// Standard deviation of the elite's fitness within the population
    Diversity: "Diversity", Amount(4), Nothing;
    /// Mean similarity to the closest other genome of the population
    Similarity: "Similarity", Share, Nothing;
    /// External fitness: mean points of each genome against shuffles of itself
    Fitness: "External fitness", Points, Duels(Games::Fitness);
    /// The best genome's summed lead over the best of every earlier generation
    PastWinners: "Lead over past winners", Lead, Duels(Games::PastWinners);
    /// Mean points against the elite of some generations before
    Progress: "Progress", Points, Duels(Games::Progress);
    /// Mean points against the final elite
    Generations: "Points against the final elite", Points, Duels(Games::Generations);
    /// Mean points against another run's elite, rank against rank
    Versus: "Points against another run", Several, Duels(Games::Versus);
    /// For each fusion, the fitness of both parts and of the whole
    Fusions: "Fusions", Several, Nothing;
    /// Mean points of the best final genome against each pattern of a folder
    Designed: "Points against designed patterns", Points, Duels(Games::Designed);
    /// Running credit for high ranks, of the 20 genomes that earn most
    Activity: "Activity", Several, Nothing;
    /// Mean number of objects in a genome's ash
    Productivity: "Productivity", Amount(2), Nothing;
    /// Mean number of kinds of object in a genome's ash
    AshDiversity: "Ash diversity", Amount(2), Nothing;
    /// Kinds of object in the ash of the whole elite
    EliteAshDiversity: "Ash diversity of the elite", Amount(2), Nothing;
    /// How many of each object the whole elite leaves
    AshObjects: "Objects of ash", Several, Nothing;
    /// Productivity after each genome is shuffled
    ProductivityShuffled: "Productivity, shuffled", Amount(2), Shuffles;
    /// Ash diversity after each genome is shuffled
    AshDiversityShuffled: "Ash diversity, shuffled", Amount(2), Shuffles;
    /// For each fusion, the growth and Management Game roles of its parts
    Roles: "Roles", Several, Nothing;
    /// Mean points without dead margin, against a fixed panel on a fixed board
    Strength: "Strength", Points, Nothing;
    /// Genomes of the elite that differ by more than turning and margin
    Distinct: "Distinct genomes", Amount(1), Nothing;
    /// Mean points of the best genome against the best of each earlier generation
    Ciao: "Points against past winners", Several, Duels(Games::PastWinners);
    /// The best genome's weight in the equilibrium of the ciao matrix
    Nash: "Weight in the equilibrium", Several, Duels(Games::PastWinners);
    /// Share of cyclic triads in the ciao matrix, among those clear of chance
    Intransitivity: "Intransitivity", Share, Duels(Games::PastWinners);
    /// Lower end of the 95% interval of progress
    ProgressLow: "progress_low", Points, Duels(Games::Progress);
    /// Upper end of the 95% interval of progress
    ProgressHigh: "progress_high", Points, Duels(Games::Progress);
    /// Mean points against a run's fixed opponents, as evolution recorded them
    Score: "Score", Points, Nothing;
    /// The best ten's summed lead over the best ten of every earlier generation
    PastWinnersTop10: "Lead of the best ten", Lead, Duels(Games::PastWinnersTop10);
    /// For each fusion, how many of its two parts are less fit than the whole
    FusionBenefit: "Parts that benefit", Several, Nothing;
    /// Mean live cells in a genome
    Live: "Live cells", Amount(1), Nothing;
    /// Mean number of partners that borders part a genome into
    Partners: "Partners", Amount(2), Nothing;
    /// Share of genomes that have a border
    Symbiotes: "Symbiotes", Share, Nothing;
    /// Share of genomes that are symbiotes with exactly one manager
    Management: "Management", Share, Nothing;
    /// Share of genomes that are symbiotes with no outsider
    Mutualism: "Mutualism", Share, Nothing;
    /// Share of genomes that are symbiotes with no soloist
    Interaction: "Interaction", Share, Nothing;
    /// The best genome's lead over the best founder on Elo's scale, from games on one board
    Rating: "Rating", Lead, Duels(Games::Rating);
}

impl Measure {
    /// Those that are taken when none is named. Together they cost less than a run's evolution.
    pub const DEFAULT: &[Measure] = &[
        Measure::Area,
        Measure::Density,
        Measure::Diversity,
        Measure::Similarity,
        Measure::Fitness,
        Measure::PastWinners,
        Measure::Progress,
        Measure::Fusions,
        Measure::Activity,
        Measure::Strength,
    ];

    /// Those of the study of 2022.
    pub(crate) const OF_SYMBIOTES: [Measure; 6] = [
        Measure::Live,
        Measure::Partners,
        Measure::Symbiotes,
        Measure::Management,
        Measure::Mutualism,
        Measure::Interaction,
    ];

    /// Its name in flags and tables.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_of_whole_run(self) -> bool {
        self.unit() != Unit::Several
    }
}

impl Unit {
    /// The least and greatest values that can occur.
    pub fn limits(self) -> (f64, f64) {
        match self {
            Unit::Points | Unit::Share => (0.0, 1.0),
            Unit::Lead => (f64::MIN, f64::MAX),
            Unit::Amount(_) | Unit::Several => (0.0, f64::MAX),
        }
    }

    /// What an axis covers whatever the values, so that a small change is not drawn as a large one.
    pub fn in_view(self) -> &'static [f64] {
        if self == Unit::Points { &[0.0, 1.0] } else { &[0.0] }
    }

    /// The value of an even result.
    pub fn even(self) -> Option<f64> {
        (self == Unit::Points).then_some(0.5).or((self == Unit::Lead).then_some(0.0))
    }
}

crate::model::deserialize_from_text!(Measure);

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.trim().to_ascii_lowercase().replace('-', "_");
        Measure::ALL.iter().copied().find(|measure| measure.name() == plain).ok_or_else(|| {
            let names: Vec<_> = Measure::ALL.iter().map(|measure| measure.name()).collect();
            format!("measure {text:?} is unknown: choose from {}", names.join(", "))
        })
    }
}
