//! The command, run as users run it. One binary keeps the build short.

mod analysis;
mod cups;
mod evolve;
mod explain;
mod games;
mod gpu;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod locks;
mod model;
mod outputs;
mod patterns;
mod releases;
mod replay;
mod search;
mod serve;
mod sources;
mod support;
