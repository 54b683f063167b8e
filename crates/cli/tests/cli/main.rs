//! The command, run as users run it. One binary keeps the build short.

mod analysis;
mod evolve;
mod explain;
mod games;
mod patterns;
mod replay;
mod serve;
mod support;
