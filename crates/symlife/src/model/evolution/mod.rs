//! Evolving a population in memory. [`run`](crate::store::run) adds a folder that keeps the history.
//!
//! An [`Evolution`] asks for contests and is told their results, so [anything](crate::model::contest::drive) can play them.
//! With an engine at hand, a caller can step it one birth at a time, with an operator of its own:
//!
//! ```
//! use symlife::Genome;
//! use symlife::contest::Engine;
//! use symlife::evolution::{Child, Evolution, Overrides};
//!
//! let mut overrides = Overrides::default();
//! overrides.set("pop_size", 10)?;
//! let mut engine = Engine::default();
//! let mut evolution = Evolution::new(overrides.setup()?, &mut engine)?;
//! for _ in 0..20 {
//!     let parent = evolution.breeder().select();
//!     let old = &parent.genome;
//!     let shifted = Genome::from_fn(old.width(), old.height(), |x, y| old.is_live((x + 1) % old.width(), y))?;
//!     evolution.insert(Child::new(shifted, "shift".parse()?, &[parent.id])?, &mut engine)?;
//! }
//! assert_eq!(evolution.generation(), Some(2));
//! # Ok::<(), symlife::Error>(())
//! ```

mod area_cap;
mod asking;
mod birth;
mod breeder;
mod brood;
mod champion;
mod fusion_test;
mod labels;
mod life_cycle;
mod operators;
mod overrides;
mod parameters;
mod playing;
mod population;
mod racing;
mod rating;
mod setup;
mod sketches;
#[cfg(test)]
mod tests;
mod value;

pub use area_cap::AreaCap;
pub use birth::{Birth, Child, Operator};
pub use breeder::Breeder;
pub(crate) use brood::Broods;
pub use champion::Champion;
pub(crate) use champion::Finals;
pub use labels::Labels;
pub use life_cycle::Evolution;
pub(crate) use life_cycle::State;
pub use overrides::Overrides;
pub(crate) use parameters::canonical_name;
pub use parameters::{Fission, FusionAcceptance, ParameterInfo, Parameters};
pub(crate) use population::Population;
pub use population::{GenerationSummary, Ranked};
pub use setup::Setup;
pub(crate) use value::whole_number;
