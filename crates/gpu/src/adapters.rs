//! The devices of this machine, and the choice of one.

use wgpu::DeviceType;

/// A device that could play games.
#[derive(Clone, Debug)]
pub struct Adapter(pub(crate) wgpu::Adapter);

impl Adapter {
    /// Those that can run compute shaders, the likely fastest first.
    pub fn all() -> Vec<Adapter> {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        wanted.flags = wgpu::InstanceFlags::empty();
        let mut adapters = pollster::block_on(wgpu::Instance::new(wanted).enumerate_adapters(wgpu::Backends::PRIMARY));
        adapters.retain(|adapter| {
            adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        });
        adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        });
        adapters.into_iter().map(Adapter).collect()
    }

    /// As its driver gives it.
    pub fn name(&self) -> String {
        self.0.get_info().name
    }

    /// What it is reached through. On Windows a card is listed once for Vulkan and once for Direct3D 12.
    pub fn api(&self) -> &'static str {
        match self.0.get_info().backend {
            wgpu::Backend::Vulkan => "Vulkan",
            wgpu::Backend::Metal => "Metal",
            wgpu::Backend::Dx12 => "Direct3D 12",
            other => other.to_str(),
        }
    }

    /// Whether it is a program on the CPU, and so slower than the CPU's own kernels.
    pub fn is_software(&self) -> bool {
        self.0.get_info().device_type == DeviceType::Cpu
    }

    /// The one that a user's text stands for, or without any the first that is hardware.
    pub(crate) fn choose(wanted: Option<&str>) -> Result<Adapter, String> {
        let all = Adapter::all();
        let index = match wanted {
            Some(wanted) => position(&Vec::from_iter(all.iter().map(Adapter::name)), wanted),
            None => all.iter().position(|adapter| !adapter.is_software()),
        };
        index.map(|index| all[index].clone()).ok_or_else(|| {
            let listed = |(index, adapter): (usize, &Adapter)| format!("{index}: {} ({})", adapter.name(), adapter.api());
            let names = Vec::from_iter(all.iter().enumerate().map(listed)).join(", ");
            match wanted {
                _ if all.is_empty() => "no GPU was found: it needs a driver for Vulkan, Metal or Direct3D 12".into(),
                Some(wanted) => format!("no GPU has {wanted:?} as its index or in its name: there is {names}"),
                None => format!("the only GPU is software, and slower than the CPU: to use {names} anyway, name it with ‹gpu_device›"),
            }
        })
    }
}

/// The device of this index, or else the first whose name has this part in any letter case, such as `4090`.
pub(crate) fn position(names: &[String], wanted: &str) -> Option<usize> {
    match wanted.parse::<usize>() {
        Ok(index) if index < names.len() => Some(index),
        // An index that is too large must not find some other card by a digit of its name.
        Ok(..100) => None,
        _ => names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())),
    }
}
