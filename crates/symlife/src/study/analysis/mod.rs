//! Measures of runs, as tidy rows, and the statistics that compare them.
//!
//! ```no_run
//! use symlife::analysis::{Analysis, Measure, Request, Sampling};
//! use symlife::contest::Engine;
//!
//! let mut request = Request::default();
//! request.measures = vec![Measure::Fitness];
//! request.sampling = Sampling::Every(10);
//! let found = Analysis::new(&["runs/first"], &request)?.measure(&mut Engine::default())?;
//! print!("{}", found.to_csv());
//! # Ok::<(), symlife::Error>(())
//! ```

mod alone;
mod cache;
mod ciao;
mod duels;
mod gain;
mod luck;
mod measure;
mod measuring;
mod opponents;
mod rating;
mod records;
mod request;
mod rows;
mod settings;
mod statistics;
mod strength;
mod subject;
mod survey;
mod taking;

pub(crate) use ciao::Ciao;
pub(crate) use duels::PAST_WINNERS_TRIALS;
pub use gain::Gain;
pub(crate) use gain::{Achievement, strength_in_words};
pub(crate) use luck::Luck;
pub use measure::Measure;
pub(crate) use measure::{Draws, Games, Unit};
pub use measuring::Analysis;
pub(crate) use request::DEFAULT_LAG;
pub use request::{Request, Sampling};
pub use rows::{Measurement, Measurements};
pub(crate) use settings::{Settings, built_in_name, varying};
pub use statistics::{Correlation, SampleSummary, WelchTest, correlation, welch_test};
pub(crate) use statistics::{
    Estimate, GroupTest, difference, hedges_g, holm, kruskal_wallis, mean, omega_squared, pooled_interaction,
    welch_anova, welch_interaction,
};
#[doc(hidden)]
pub use strength::Strength;
pub(crate) use strength::share_a_panel;
pub(crate) use survey::Survey;
