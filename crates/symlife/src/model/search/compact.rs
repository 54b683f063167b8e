//! How a checkpoint holds a candidate. Most of a large box is empty, so that is stored as its live cells.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Genome;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Rows(Genome),
    Cells { width: u32, height: u32, cells: Vec<(u32, u32)> },
}

pub fn serialize<S: Serializer>(genome: &Genome, serializer: S) -> Result<S::Ok, S::Error> {
    // Rows take a byte for each cell, and a list about ten for each that lives.
    let stored = if genome.area() <= 1024 + 10 * genome.population() {
        Stored::Rows(genome.clone())
    } else {
        Stored::Cells { width: genome.width(), height: genome.height(), cells: genome.cells().collect() }
    };
    stored.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Genome, D::Error> {
    match Stored::deserialize(deserializer)? {
        Stored::Rows(genome) => Ok(genome),
        Stored::Cells { width, height, cells } => Genome::from_live(width, height, cells).map_err(de::Error::custom),
    }
}
