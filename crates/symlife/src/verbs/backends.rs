//! What this machine offers, and how fast each part plays.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::model::contest::{Contest, Engine, GameSettings, GpuDevice, Tally};
use crate::store::naming::built_in;
use crate::{Backend, Error, Genome, Result};

/// A name, the pair, and the games of one call.
const WORK: [(&str, [&str; 2], u64); 3] = [
    ("one layer-4 birth", ["champion-4", "champion-2"], 400),
    ("72 layer-4 births", ["champion-4", "champion-2"], 28_800),
    ("a search in 8 x 8", ["king-8", "acorn"], 4000),
];
/// Each is called again until this has passed.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// What [`backends`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Backends {
    /// Those of the processor, fastest first.
    pub cpu: Vec<Backend>,
    /// `None` without the Cargo feature `gpu`.
    pub gpus: Option<Vec<GpuDevice>>,
    /// Empty without a benchmark.
    pub rates: Vec<Rate>,
}

/// Cell updates a second, in wall time, on one kind of work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// What was played.
    pub work: &'static str,
    /// The rate of one core, on the processor's fastest back end.
    pub one_core: f64,
    /// The rate of the engine that was tried.
    pub tried: f64,
}

/// What [`backends`] takes.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BackendsRequest {
    /// Check the chosen back end against one core, and time both. It takes under a minute
    #[arg(long)]
    pub benchmark: bool,
}

/// Lists what can play games on this machine. A benchmark fails unless the engine gets the results of one core.
pub fn backends(request: &BackendsRequest, engine: &mut Engine) -> Result<Backends> {
    let mut rates = Vec::new();
    let mut core = Engine::new(Some(1), None, None)?.with_monitor(engine.monitor().clone());
    for (work, names, games) in WORK.into_iter().filter(|_| request.benchmark) {
        engine.monitor().report(format!("timing {work}"), 0, 0);
        let pair = names.map(|name| built_in(name).expect("they are built in"));
        // The first call lets a GPU find the size of its dispatches.
        time(engine, &pair, WORK[0].2, Duration::ZERO, 1)?;
        let (tried, first) = time(engine, &pair, games, LEAST_TIME, 2)?;
        let (one_core, expected) = time(&mut core, &pair, games, LEAST_TIME, 2)?;
        if first != expected {
            let backend = engine.backend();
            return Err(Error::Failed(format!("the back end {backend} is wrong about {work}: please report this")));
        }
        rates.push(Rate { work, one_core, tried });
    }
    Ok(Backends { cpu: Backend::available(), gpus: GpuDevice::all(), rates })
}

/// The rate, and the result of the first call.
fn time(
    engine: &mut Engine,
    [red, blue]: &[Genome; 2],
    games: u64,
    least: Duration,
    rng_seed: u64,
) -> Result<(f64, Tally)> {
    let (start, mut tallies) = (Instant::now(), Vec::new());
    while tallies.is_empty() || start.elapsed() < least {
        let contest = Contest::new(red, blue, games, rng_seed + games).numbered(tallies.len() as u64);
        tallies.extend(engine.play_contests(&GameSettings::default(), &[contest])?);
    }
    Ok((tallies.iter().map(|tally| tally.cell_updates as f64).sum::<f64>() / start.elapsed().as_secs_f64(), tallies[0]))
}
