//! The flags that every command takes, and calling a verb under them.

use std::path::PathBuf;

use serde::Serialize;
use symlife::contest::Engine;
use symlife::outputs::is_standard_output;
use symlife::verbs::{Reply, whole_number};
use symlife::{Backend, Error, Result};

use crate::{output, progress, signals};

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
    /// The engine that the flags ask for, which a signal stops.
    pub fn engine(&self) -> Result<Engine> {
        let engine = Engine::new(self.threads, self.backend, self.gpu_device.as_deref())?;
        Ok(if self.dense { engine.dense() } else { engine }.with_monitor(signals::monitor()))
    }

    /// The same flags without the GPU, for work that plays next to no games on this machine.
    pub fn without_gpu(&self) -> Context {
        Context { backend: self.backend.filter(|&backend| backend != Backend::Gpu), gpu_device: None, ..self.clone() }
    }

    /// Calls a verb, and shows its progress and its notes meanwhile.
    pub fn call<R, T>(&self, verb: fn(&R, &mut Engine) -> Result<T>, request: &R) -> Result<(T, Engine)> {
        let mut engine = self.engine()?;
        Ok((progress::show(&mut engine, "games", |engine| verb(request, engine))?, engine))
    }

    /// Prints a verb's result, as JSON or in words.
    pub fn print<T: Serialize>(&self, result: &T, engine: &Engine, words: impl FnOnce(&T) -> String) -> Result<()> {
        if self.json { output::json(&Reply::new(result, engine)) } else { output::line(words(result)) }
    }

    /// Whether one of these flags names standard output, which then has no room for anything else.
    pub fn is_piped(&self, files: &[(&str, &Option<PathBuf>)]) -> Result<bool> {
        let piped = files.iter().filter(|(_, path)| path.as_deref().is_some_and(is_standard_output));
        let flags =
            Vec::from_iter(piped.map(|(flag, _)| format!("--{flag} -")).chain(self.json.then(|| "--json".into())));
        match &flags[..] {
            [one, other, ..] => {
                Err(Error::Input(format!("{one} and {other} cannot share standard output: name a file")))
            }
            flags => Ok(!flags.is_empty() && !self.json),
        }
    }
}
