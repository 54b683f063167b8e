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

    /// Whether it is a program on the CPU, and so slower than the CPU's own kernels.
    pub fn is_software(&self) -> bool {
        self.0.get_info().device_type == DeviceType::Cpu
    }

    /// The first whose name has this part, in any letter case, or without one the first that is hardware.
    pub(crate) fn choose(part: Option<&str>) -> Result<Adapter, String> {
        let all = Adapter::all();
        let is_wanted = |adapter: &&Adapter| match part {
            Some(part) => adapter.name().to_lowercase().contains(&part.to_lowercase()),
            None => !adapter.is_software(),
        };
        all.iter().find(is_wanted).cloned().ok_or_else(|| {
            let names = Vec::from_iter(all.iter().map(Adapter::name)).join(", ");
            match part {
                _ if all.is_empty() => "no GPU was found: it needs a driver for Vulkan, Metal or Direct3D 12".into(),
                Some(part) => format!("no GPU has {part:?} in its name: there is {names}"),
                None => format!("the only GPU is software, and slower than the CPU: to use {names} anyway, name it with `gpu_device`"),
            }
        })
    }
}
