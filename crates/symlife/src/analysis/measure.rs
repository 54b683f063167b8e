//! The measures by name, and the rows that they give.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{csv_table, csv_text};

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
    Diversity "diversity" "Standard deviation of fitness within the population's elite",
    Similarity "similarity" "Mean similarity to the closest other genome of the population",
    Fitness "fitness" "Mean points of each genome against shuffles of itself",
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
    ];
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

/// One value of a measure: a row of a tidy table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The run's folder, as it was named.
    pub run: String,
    /// The generation.
    pub generation: u32,
    /// What was measured.
    pub measure: Measure,
    /// The result.
    pub value: f64,
    /// The opponent in `designed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The individual in `activity`, `fusions` and `roles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// `left`, `right` or `whole`, in `fusions` and `roles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<&'static str>,
    /// What the value is in `roles`: `growth`, or a role that the part has (1) or lacks (0).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<&'static str>,
    /// The apgcode in `ash_objects`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
}

/// The rows of one or more runs, and what their reader should know.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measurements {
    /// The values, by run, then measure, then generation.
    pub rows: Vec<Measurement>,
    /// What was left out and why, such as a pattern that is too large.
    pub notes: Vec<String>,
}

impl Measurements {
    /// The rows as CSV. Columns after the first four appear only if a row fills them.
    pub fn to_csv(&self) -> String {
        type Column = (&'static str, fn(&Measurement) -> Option<String>);
        const COLUMNS: [Column; 9] = [
            ("run", |row| Some(csv_text(&row.run).into())),
            ("generation", |row| Some(row.generation.to_string())),
            ("measure", |row| Some(row.measure.to_string())),
            ("value", |row| Some(row.value.to_string())),
            ("pattern", |row| row.pattern.as_deref().map(|name| csv_text(name).into())),
            ("id", |row| row.id.map(|id| id.to_string())),
            ("part", |row| row.part.map(Into::into)),
            ("quantity", |row| row.quantity.map(Into::into)),
            ("object", |row| row.object.clone()),
        ];
        let filled = COLUMNS[4..].iter().filter(|(_, field)| self.rows.iter().any(|row| field(row).is_some()));
        let columns: Vec<_> = COLUMNS[..4].iter().chain(filled).collect();
        let header: Vec<_> = columns.iter().map(|&&(name, _)| name).collect();
        let rows = self.rows.iter().map(|row| columns.iter().map(|(_, get)| get(row).unwrap_or_default()).collect());
        csv_table(&header, rows)
    }
}
