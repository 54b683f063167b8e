//! `symlife backends`.

use symlife::Result;
use symlife::backends::{Backends, Rate};

use crate::context::Context;
use crate::output::{self, counted};
use crate::progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife backends
  symlife backends --benchmark --backend gpu")]
pub struct Args {
    /// Check the chosen back end against one core, and time both. It takes under a minute
    #[arg(long)]
    benchmark: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (mut backends, mut engine) = (Backends::find(), context.engine()?);
    if args.benchmark {
        progress::show_games(engine.monitor().clone(), 0, "timing", || backends.benchmark(&mut engine))?;
    }
    if context.json {
        return output::json(&backends);
    }
    let cpu = Vec::from_iter(backends.cpu.iter().map(ToString::to_string));
    let mut lines = vec![format!("CPU: {} (auto takes the first)", cpu.join(", "))];
    match backends.gpus.as_deref() {
        None => lines.push("GPU: this symlife was built without the Cargo feature gpu".into()),
        Some([]) => lines.push("GPU: none was found".into()),
        Some(gpus) => lines.extend(gpus.iter().map(|gpu| {
            format!(
                "GPU {}: {}, through {}{}",
                gpu.index,
                gpu.name,
                gpu.api,
                if gpu.software { " (software: used only if --gpu-device names it)" } else { "" }
            )
        })),
    }
    if args.benchmark {
        let threads = || format!("{} on {}", engine.backend(), counted(engine.threads() as u64, "thread"));
        let tried = engine.gpu_use().map_or_else(threads, |gpu| gpu.device);
        lines.push(format!("\n{tried} gives the same results as one core. In 10^9 cell updates a second:\n"));
        lines.push(format!("{:<20}{:>10}{:>10}{:>10}", "", "one core", "it", "ratio"));
        lines.extend(backends.rates.iter().map(|Rate { work, one_core, tried, .. }| {
            format!("{work:<20}{:>10.1}{:>10.1}{:>10.2}", one_core / 1e9, tried / 1e9, tried / one_core)
        }));
    }
    output::line(lines.join("\n"))
}
