//! Steppers for Life and the two-colour Immigration Game.
//!
//! This crate is internal to symlife. It knows nothing of randomness, files or evolution.

#[cfg(target_endian = "big")]
compile_error!("the kernels address bytes within vectors, and take them to be little-endian");

mod backend;
mod board;
mod circuit;
mod kernel;
mod memo;
pub mod plane;
mod pool;
pub mod reference;
mod rule;
mod scheduler;
mod shape;
mod torus;
mod vector;

pub use backend::Backend;
pub use board::{Board, Colour, Counts};
pub use rule::Rule;
pub use scheduler::{Device, Match, Placed, Scheduler, Shortcuts, Stopped};
pub use shape::{Place, Shape};
pub use torus::Torus;

/// Gives a type that has `FromStr` and `Display` the same text in TOML and JSON.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde_core::Serialize for $type {
            fn serialize<S: serde_core::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde_core::Deserialize<'de> for $type {
            fn deserialize<D: serde_core::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(serde_core::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
