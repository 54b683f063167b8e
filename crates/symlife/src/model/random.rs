//! Addressed random streams.
//!
//! Nothing shares a generator. Each birth, game and measure derives its own stream from the RNG
//! seed and its address, so threads and interruptions cannot change a result. The generator is
//! SplitMix64 because a stream has to cost nanoseconds: a small game lasts under a microsecond.
//! Ranges and shuffles are written here because libraries do not keep theirs stable.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The largest RNG seed that is drawn or derived: R and JavaScript read it exactly.
pub const MAX_RNG_SEED: u64 = (1 << 53) - 1;

/// Draws an RNG seed from the operating system.
pub fn draw_rng_seed() -> u64 {
    getrandom::u64().expect("the operating system supplies randomness") & MAX_RNG_SEED
}

/// What a stream is for. The numbers are part of every seeded result. The arena has 10.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    /// One contest on its own.
    Play = 1,
    /// A round robin.
    Tournament = 2,
    /// A run's first genomes.
    Founder = 3,
    /// Selection and operators.
    Birth = 4,
    /// The games between two individuals of a run.
    Contest = 5,
    /// The games of an individual against fixed opponents.
    Against = 6,
    /// Fresh games that choose and score a run's champion.
    Champion = 7,
    /// A measure of a run.
    Measure = 8,
    /// The RNG seeds of an experiment's runs.
    Experiment = 9,
    /// A search's candidates and games.
    Search = 11,
    /// The order of a raced child's games.
    Racing = 12,
    /// Rows of genomes against columns.
    Panel = 20,
}

/// A random stream, and the address from which further streams derive. Its draws are the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(u64);

/// SplitMix64's increment.
const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

impl Stream {
    /// The root of all streams of this RNG seed. symlife's own lie [at](Self::at) numbers below 100.
    pub fn from_seed(rng_seed: u64) -> Stream {
        Stream(rng_seed)
    }

    /// The root of all streams with this purpose.
    pub(crate) fn new(rng_seed: u64, purpose: Purpose) -> Stream {
        Stream(rng_seed).at(purpose as u64)
    }

    /// The stream with this number below this one.
    #[inline]
    #[must_use]
    pub fn at(mut self, index: u64) -> Stream {
        Stream(Stream(self.word().wrapping_add(index.wrapping_mul(GOLDEN_GAMMA))).word())
    }

    /// The stream with this name below this one.
    #[must_use]
    pub fn named(self, name: &str) -> Stream {
        name.bytes().fold(self.at(name.len() as u64), |stream, byte| stream.at(byte.into()))
    }

    /// The next 64 bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        let word = SplitMix64::seed_from_u64(self.0).next_u64();
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        word
    }

    /// An RNG seed for other work.
    pub fn rng_seed(&mut self) -> u64 {
        self.word() & MAX_RNG_SEED
    }

    /// A number from 0 to `bound` − 1, uniform to within `bound` / 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A fair coin.
    #[inline]
    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Shuffles uniformly.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
