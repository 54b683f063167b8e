//! The cap on a child's area.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::value::{Value, json_text, whole_number};
use crate::Genome;

/// What bounds a child's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AreaCap {
    /// The paper's, which moves from `max_area_first` to `max_area_last`.
    Ramp,
    /// The same number of cells throughout.
    Constant(u32),
    /// Nothing does, but that a child must fit the board.
    None,
}

impl Value for AreaCap {
    const PLACEHOLDER: &'static str = "ramp|none|N";

    fn read(text: &str) -> Result<AreaCap, String> {
        let most = Genome::MAX_SIDE.pow(2);
        match (text.to_ascii_lowercase().as_str(), whole_number(text)) {
            ("ramp", _) => Ok(AreaCap::Ramp),
            ("none", _) => Ok(AreaCap::None),
            (_, Ok(cells)) if (1..=most).contains(&cells) => Ok(AreaCap::Constant(cells)),
            _ => Err(format!("it must be ramp, none or a number of cells from 1 to {most}")),
        }
    }
}

impl Serialize for AreaCap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            AreaCap::Ramp => serializer.serialize_str("ramp"),
            AreaCap::Constant(cells) => serializer.serialize_u32(cells),
            AreaCap::None => serializer.serialize_str("none"),
        }
    }
}

impl<'de> Deserialize<'de> for AreaCap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<AreaCap, D::Error> {
        AreaCap::read(&json_text(&serde_json::Value::deserialize(deserializer)?)).map_err(de::Error::custom)
    }
}
