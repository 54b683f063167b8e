//! The flags that every command takes.

use symlife::contest::{Engine, Monitor};
use symlife::naming::Names;
use symlife::{Backend, Result};

use crate::flags::whole_number;
use crate::{output, signals};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Options of every command")]
pub struct Context {
    /// Print one JSON value on standard output, and nothing else there
    #[arg(long, global = true)]
    pub json: bool,
    /// Seed of all randomness [default: drawn and printed]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number::<u64>(0, u64::MAX))]
    pub rng_seed: Option<u64>,
    /// Threads to use [default: SLURM_CPUS_PER_TASK, else all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number::<usize>(1, Engine::MAX_THREADS as u64))]
    pub threads: Option<usize>,
    /// What plays the games: auto, scalar, avx2, avx512, neon or gpu [default: auto]
    #[arg(long, global = true, value_name = "NAME")]
    pub backend: Option<Backend>,
    /// Play on the GPU of this index in symlife backends, or with this in its name [default: the fastest kind]
    #[arg(long, global = true, value_name = "INDEX|NAME")]
    pub gpu_device: Option<String>,
    /// Compute every cell of every game, as the benchmark does for comparison
    #[arg(long, global = true, hide = true)]
    dense: bool,
}

impl Context {
    /// The engine that the flags ask for. From here on a signal stops it instead of the process,
    /// so call this after reading input, which may block.
    pub fn engine(&self) -> Result<Engine> {
        let monitor = Monitor::with_stop_flag(signals::stop_flag());
        let engine = Engine::on_device(self.threads, self.backend, self.gpu_device.as_deref())?.with_monitor(monitor);
        output::report_on(&engine);
        Ok(if self.dense { engine.dense() } else { engine })
    }

    /// Reads the names of genomes. A champion's play-off is short, and opens no GPU.
    pub fn names(&self) -> Result<Names> {
        self.processor(self.threads).map(Names::on)
    }

    /// An engine for an estimate, which opens no GPU: the jobs may go to other machines.
    pub fn processor(&self, threads: Option<usize>) -> Result<Engine> {
        Engine::new(threads, self.backend.filter(|&backend| backend != Backend::Gpu))
    }

    /// The given RNG seed, or one that is drawn and printed.
    pub fn rng_seed_or_draw(&self) -> u64 {
        self.rng_seed.unwrap_or_else(|| {
            let rng_seed = symlife::draw_rng_seed();
            output::note(format_args!("Drew --rng-seed {rng_seed}"));
            rng_seed
        })
    }
}
