//! Bare RLE bodies, until the pattern module has them.

use crate::{Genome, Result};

pub(super) fn encode_body(genome: &Genome) -> String {
    genome.rows().join("$").replace('.', "b").replace('O', "o") + "!"
}

pub(super) fn decode_body(body: &str, _width: u32, _height: u32) -> Result<Genome> {
    Genome::from_rows(&body.trim_end_matches('!').replace('b', ".").replace('o', "O").split('$').collect::<Vec<_>>())
}
