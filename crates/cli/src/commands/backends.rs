//! `symlife backends`.

use symlife::Result;
use symlife::contest::{Engine, GpuDevice};
use symlife::verbs::{self, Backends, BackendsRequest, Rate};

use crate::context::Context;
use crate::output;

pub const HELP: &str = "Examples:
  symlife backends
  symlife backends --benchmark --backend gpu";

pub fn run(request: &BackendsRequest, context: &Context) -> Result<()> {
    let (backends, engine) = context.call(verbs::backends, request)?;
    context.print(&backends, &engine, |backends| describe(backends, &engine))
}

fn describe(backends: &Backends, engine: &Engine) -> String {
    let cpu = Vec::from_iter(backends.cpu.iter().map(ToString::to_string));
    let mut lines = vec![format!("CPU: {} (auto takes the first)", cpu.join(", "))];
    match backends.gpus.as_deref() {
        None => lines.push("GPU: this symlife was built without the Cargo feature gpu".into()),
        Some([]) => lines.push("GPU: none was found".into()),
        Some(gpus) => lines.extend(gpus.iter().map(|GpuDevice { index, name, api, software, .. }| {
            let software = if *software { " (software: used only if --gpu-device names it)" } else { "" };
            format!("GPU {index}: {name}, through {api}{software}")
        })),
    }
    if !backends.rates.is_empty() {
        let tried = engine.gpu_use().map_or(engine.to_string(), |gpu| gpu.device);
        lines.push(format!("\nThis gives the same results as one core: {tried}. In 10^9 cell updates a second:\n"));
        let rows = backends.rates.iter().map(|Rate { work, one_core, tried, .. }| {
            format!("{:.1}\t{:.1}\t{:.2}\t{work}", one_core / 1e9, tried / 1e9, tried / one_core)
        });
        lines.push(output::table("one core\tit\tratio\twork", rows));
    }
    lines.join("\n")
}
