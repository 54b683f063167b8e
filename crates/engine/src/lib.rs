//! Steppers for Life and the two-colour Immigration Game.
//!
//! This crate is internal to symlife. It knows nothing of randomness, files or evolution.

#[cfg(target_endian = "big")]
compile_error!("the kernels address bytes within vectors, and take them to be little-endian");

#[forbid(unsafe_code)]
mod backend;
#[forbid(unsafe_code)]
mod board;
#[forbid(unsafe_code)]
mod circuit;
mod kernel;
mod memo;
#[forbid(unsafe_code)]
pub mod plane;
mod pool;
#[forbid(unsafe_code)]
pub mod reference;
#[forbid(unsafe_code)]
mod rule;
#[forbid(unsafe_code)]
mod scheduler;
#[forbid(unsafe_code)]
mod shape;
#[forbid(unsafe_code)]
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
