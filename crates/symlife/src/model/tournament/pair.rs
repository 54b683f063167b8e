//! Two entrants of a round robin, and the games that they play there.

use std::str::FromStr;

use super::Tournament;
use crate::Genome;
use crate::model::contest::Contest;
use crate::model::random::{Purpose, Stream};

/// The indices of two entrants, written `RED,BLUE`. The later entrant is red.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    red: usize,
    blue: usize,
}

impl Pair {
    /// Two different entrants, in either order.
    pub(crate) fn of(one: usize, other: usize) -> Pair {
        Pair { red: one.max(other), blue: one.min(other) }
    }

    /// Red's index, and blue's.
    pub fn indices(self) -> [usize; 2] {
        [self.red, self.blue]
    }

    /// Their games in any round robin with this RNG seed.
    pub fn contest<'a>(self, red: &'a Genome, blue: &'a Genome, trials: u64, rng_seed: u64) -> Contest<'a> {
        let stream = Stream::new(rng_seed, Purpose::Tournament).at(self.red as u64).at(self.blue as u64);
        Contest::addressed(red, blue, trials, stream)
    }
}

impl FromStr for Pair {
    type Err = String;

    fn from_str(text: &str) -> Result<Pair, String> {
        let index = |text: &str| text.trim().parse().ok().filter(|&index| index < Tournament::MAX_GENOMES);
        // A link has a point, which needs no escaping.
        match text.split_once([',', '.']).and_then(|(red, blue)| index(red).zip(index(blue))) {
            Some((red, blue)) if red > blue => Ok(Pair { red, blue }),
            _ => Err(format!(
                "pair {text:?} is not the indices of red and blue in a tournament, as in 3,0: red is the later entrant"
            )),
        }
    }
}
