//! Counting the threes of players that beat each other in a circle.

/// A result is clear of chance beyond this many standard errors. A round robin has thousands of
/// results, and at the usual two, chance alone would make circles of them.
const CLEAR: f64 = 3.0;

/// The threes of players whose three results are each clear of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Triads {
    pub clear: u64,
    /// Those in which each player beats one and loses to the other.
    pub cyclic: u64,
}

impl Triads {
    /// `score(a, b)` is the mean points of a in `trials` games against b.
    pub fn count(players: usize, trials: u64, score: impl Fn(usize, usize) -> f64) -> Triads {
        let least = 0.5 + CLEAR * 0.5 / (trials as f64).sqrt();
        let wins =
            || (0..players).flat_map(|a| (0..players).map(move |b| (a, b))).filter(|&(a, b)| score(a, b) > least);
        let mut victims = vec![vec![0u64; players.div_ceil(64)]; players];
        let mut victors = victims.clone();
        for (a, b) in wins() {
            victims[a][b / 64] |= 1 << (b % 64);
            victors[b][a / 64] |= 1 << (a % 64);
        }
        let shared = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| u64::from((a & b).count_ones())).sum::<u64>();
        let (mut ordered, mut circling) = (0, 0);
        for (a, b) in wins() {
            ordered += shared(&victims[a], &victims[b]);
            circling += shared(&victors[a], &victims[b]);
        }
        // A circle is met once at each of its three wins.
        Triads { clear: ordered + circling / 3, cyclic: circling / 3 }
    }

    /// The share that is cyclic, if any is clear.
    pub fn intransitivity(self) -> Option<f64> {
        (self.clear > 0).then(|| self.cyclic as f64 / self.clear as f64)
    }
}
