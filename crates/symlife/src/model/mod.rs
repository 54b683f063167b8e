//! The model: genomes, their games, and the algorithms that choose among them. It has no files and no clock.

pub mod contest;
pub mod evolution;
pub mod genome;
pub mod plane;
pub mod random;
pub mod roles;
pub mod search;
pub mod tournament;

/// Reads a type from JSON by its `FromStr`, so that every front takes the same spellings and gives the same refusal.
macro_rules! deserialize_from_text {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use deserialize_from_text;
