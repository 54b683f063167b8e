//! The census of what a genome leaves when it runs alone on the plane (Turney, 2021).
//!
//! ```
//! use symlife::Genome;
//! use symlife::ash::{CensusSettings, census};
//! use symlife::contest::Monitor;
//!
//! let r_pentomino = Genome::from_rows(&[".OO", "OO.", ".O."])?;
//! let ash = census(&r_pentomino, &CensusSettings::default(), &Monitor::default())?;
//! assert_eq!((ash.productivity(), ash.diversity()), (25, 7));
//! assert_eq!((ash.objects[0].name, ash.objects[0].count), (Some("block"), 8));
//! # Ok::<(), symlife::Error>(())
//! ```

mod apgcode;
mod census;
mod cycle;
mod groups;
mod rhythm;
mod separate;
mod ships;
#[cfg(test)]
mod tests;

pub(crate) use apgcode::common_name;
pub use census::{Census, CensusSettings, Object, Unsettled, census};
