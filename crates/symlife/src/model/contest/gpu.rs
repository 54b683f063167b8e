//! The GPUs of this machine, and an engine's use of one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;
use symlife_engine::{Device, Match};

use crate::{Error, Result};

/// A device that could play games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GpuDevice {
    /// Its place in the list, from 0, by which `gpu_device` can choose it.
    pub index: usize,
    /// As its driver gives it.
    pub name: String,
    /// What it is reached through: `Vulkan`, `Metal` or `Direct3D 12`.
    pub api: &'static str,
    /// Whether it is a program on the CPU. Such a one is used only when it is named.
    pub software: bool,
}

impl GpuDevice {
    /// Those of this machine, the likely fastest first, or `None` without the Cargo feature `gpu`.
    pub fn all() -> Option<Vec<GpuDevice>> {
        #[cfg(feature = "gpu")]
        return Some(Vec::from_iter(symlife_gpu::Adapter::all().iter().enumerate().map(|(index, adapter)| {
            GpuDevice { index, name: adapter.name(), api: adapter.api(), software: adapter.is_software() }
        })));
        #[cfg(not(feature = "gpu"))]
        None
    }
}

/// What an engine on a GPU adds to a result's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GpuUse {
    /// The device's name.
    pub device: String,
    /// The share of the games whose boards it could not take, and which the CPU played.
    pub cpu_share: f64,
}

/// An open device, and the games of all engines that came from the one that opened it.
pub(super) struct Gpu {
    pub device: Arc<dyn Device>,
    name: String,
    /// Those that it left to the CPU, and those that it took.
    games: [AtomicU64; 2],
}

impl Gpu {
    #[cfg(feature = "gpu")]
    pub fn open(part: Option<&str>) -> Result<Gpu> {
        let gpu = symlife_gpu::Gpu::open(part).map_err(Error::Input)?;
        Ok(Gpu { name: gpu.name().into(), device: gpu, games: Default::default() })
    }

    #[cfg(not(feature = "gpu"))]
    pub fn open(_: Option<&str>) -> Result<Gpu> {
        Err(Error::Input("this symlife was built without its GPU back end: build it with the Cargo feature gpu".into()))
    }

    pub fn count(&self, matches: &[Match]) {
        for played in matches {
            self.games[usize::from(self.device.takes(played.torus))].fetch_add(played.games.into(), Relaxed);
        }
    }

    pub fn usage(&self) -> GpuUse {
        let [left, taken] = self.games.each_ref().map(|games| games.load(Relaxed));
        GpuUse { device: self.name.clone(), cpu_share: left as f64 / (left + taken).max(1) as f64 }
    }
}
