//! Steppers for Life and the two-colour Immigration Game.
//!
//! This crate is internal to symlife. It knows nothing of randomness, files or evolution.

mod backend;
mod board;
pub mod plane;
pub mod reference;
mod rule;
mod torus;

pub use backend::Backend;
pub use board::{Board, Colour, Counts};
pub use rule::Rule;
pub use torus::Torus;

/// Gives a type that has `FromStr` and `Display` the same text in TOML and JSON.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
