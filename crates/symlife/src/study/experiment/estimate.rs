//! A guess at how long runs take: it orders them, and gives the first estimate of the time.

use crate::Backend;
use crate::model::evolution::Setup;

/// The generation by which genomes have about reached their final size.
const GROWN: f64 = 100.0;
/// What the smallest run takes, for its files and its analyses.
const LEAST_SECONDS: f64 = 0.03;

/// The cell updates of a run's first `games` games, weighted by how hard they are to skip.
pub(super) fn work(setup: &Setup, games: u64) -> f64 {
    let parameters = &setup.parameters;
    let given = setup.from.iter().chain(&setup.against).map(|genome| genome.longest_side());
    let side = given.fold(parameters.s_xspan.max(parameters.s_yspan), u32::max);
    let first = parameters.game().board(side).map_or(1.0, |(torus, steps)| torus.area() as f64 * f64::from(steps + 1));
    // How many first games' worth of time a game has gained by `GROWN`, in runs of the paper's layers.
    let gain = match parameters.layer {
        _ if parameters.game().torus.is_some() => 0.0,
        1 => 0.0,
        2 | 3 => 8.0,
        _ => 210.0,
    };
    let games = games.min(setup.total_games()) as f64;
    let generation = games / setup.total_games().max(1) as f64 * f64::from(parameters.num_generations);
    let mean_growth = if generation <= GROWN { generation / GROWN / 2.0 } else { 1.0 - GROWN / 2.0 / generation };
    games * first * (1.0 + gain * mean_growth)
}

/// The seconds that one thread of a recent processor takes for a run with this [`work`] left, analyses included.
pub(super) fn seconds(work: f64, backend: Backend) -> f64 {
    let rate = match backend {
        // No GPU has been timed, so it is taken for the CPU.
        Backend::Avx2 | Backend::Avx512 | Backend::Gpu => 2.5e11,
        _ => 1.0e11,
    };
    LEAST_SECONDS + work / rate
}
