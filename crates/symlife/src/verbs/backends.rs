//! What this machine offers, and how fast each part plays.

use std::time::{Duration, Instant};

use serde::Serialize;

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

/// The back ends of this machine. Its fields are those of `symlife backends --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Backends {
    /// Those of the processor, fastest first.
    pub cpu: Vec<Backend>,
    /// `None` without the Cargo feature `gpu`.
    pub gpus: Option<Vec<GpuDevice>>,
    /// Empty until a [benchmark](Self::benchmark).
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

impl Backends {
    /// Looks for them.
    pub fn find() -> Backends {
        Backends { cpu: Backend::available(), gpus: GpuDevice::all(), rates: Vec::new() }
    }

    /// Times an engine beside one core, and fails unless both get the same results.
    pub fn benchmark(&mut self, engine: &mut Engine) -> Result<()> {
        let mut core = Engine::new(Some(1), None)?.with_monitor(engine.monitor().clone());
        for (work, names, games) in WORK {
            let pair = names.map(|name| built_in(name).expect("they are built in"));
            // The first call lets a GPU find the size of its dispatches.
            time(engine, &pair, WORK[0].2, Duration::ZERO, 1)?;
            let (tried, first) = time(engine, &pair, games, LEAST_TIME, 2)?;
            let (one_core, expected) = time(&mut core, &pair, games, LEAST_TIME, 2)?;
            if first != expected {
                return Err(Error::Failed(format!(
                    "the back end {} is wrong about {work}: please report this",
                    engine.backend()
                )));
            }
            self.rates.push(Rate { work, one_core, tried });
        }
        Ok(())
    }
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
