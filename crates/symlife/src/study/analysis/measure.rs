//! The measures by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Declares each measure once, with its name and its one line of help.
macro_rules! measures {
    ($($variant:ident $name:literal $help:literal,)*) => {
        /// Something to know about a run. Unless it says otherwise, it is taken of each generation's elite.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Measure {
            $(#[doc = $help] #[serde(rename = $name)] $variant,)*
        }

        impl Measure {
            /// Every measure.
            pub const ALL: &[Measure] = &[$(Measure::$variant),*];

            /// Its name in flags and tables.
            pub fn name(self) -> &'static str {
                match self { $(Measure::$variant => $name,)* }
            }

            /// What it is, in a line.
            pub fn description(self) -> &'static str {
                match self { $(Measure::$variant => $help,)* }
            }
        }
    };
}

measures! {
    Area "area" "Mean cells in a genome's box",
    Density "density" "Mean share of the box that is live",
    Diversity "diversity" "Standard deviation of the elite's fitness within the population",
    Similarity "similarity" "Mean similarity to the closest other genome of the population",
    Fitness "fitness" "External fitness: mean points of each genome against shuffles of itself",
    PastWinners "past_winners" "The best genome's summed lead over the best of every earlier generation",
    Progress "progress" "Mean points against the elite of some generations before",
    Generations "generations" "Mean points against the final elite",
    Versus "versus" "Mean points against another run's elite, rank against rank",
    Fusions "fusions" "For each fusion, the fitness of both parts and of the whole",
    Designed "designed" "Mean points of the best final genome against each pattern of a folder",
    Activity "activity" "Running credit for high ranks, of the 20 genomes that earn most",
    Productivity "productivity" "Mean number of objects in a genome's ash",
    AshDiversity "ash_diversity" "Mean number of kinds of object in a genome's ash",
    EliteAshDiversity "elite_ash_diversity" "Kinds of object in the ash of the whole elite",
    AshObjects "ash_objects" "How many of each object the whole elite leaves",
    ProductivityShuffled "productivity_shuffled" "Productivity after each genome is shuffled",
    AshDiversityShuffled "ash_diversity_shuffled" "Ash diversity after each genome is shuffled",
    Roles "roles" "For each fusion, the growth and Management Game roles of its parts",
    Strength "strength" "Mean points without dead margin, against a fixed panel on a fixed board",
    Distinct "distinct" "Genomes of the elite that differ by more than turning and margin",
    Ciao "ciao" "Mean points of the best genome against the best of each earlier generation",
    Nash "nash" "The best genome's weight in the equilibrium of the ciao matrix",
    Intransitivity "intransitivity" "Share of cyclic triads in the ciao matrix, among those clear of chance",
    ProgressLow "progress_low" "Lower end of the 95% interval of progress",
    ProgressHigh "progress_high" "Upper end of the 95% interval of progress",
    Score "score" "Mean points against a run's fixed opponents, as evolution recorded them",
    PastWinnersTop10 "past_winners_top10" "The best ten's summed lead over the best ten of every earlier generation",
    FusionBenefit "fusion_benefit" "For each fusion, how many of its two parts are less fit than the whole",
    Live "live" "Mean live cells in a genome",
    Partners "partners" "Mean number of partners that borders part a genome into",
    Symbiotes "symbiotes" "Share of genomes that have a border",
    Management "management" "Share of genomes that are symbiotes with exactly one manager",
    Mutualism "mutualism" "Share of genomes that are symbiotes with no outsider",
    Interaction "interaction" "Share of genomes that are symbiotes with no soloist",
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

    /// Whether its rows of one generation stand for one value of the run alone, on which groups can be tested.
    pub(crate) fn is_of_whole_run(self) -> bool {
        use Measure::*;
        !matches!(self, Fusions | FusionBenefit | Activity | AshObjects | Roles | Ciao | Nash | Versus)
    }
}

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

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
