//! The GPU back end, on the device that draws the window.

#[cfg(not(feature = "gpu"))]
mod absent;

use std::sync::Arc;

#[cfg(not(feature = "gpu"))]
pub use absent::{Gpu, GpuWorld, check};
use eframe::egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetup};
#[cfg(feature = "gpu")]
pub use federball_gpu::{Gpu, GpuWorld, check};

/// Asks for a device with the limits that large worlds need.
pub fn configuration() -> WgpuConfiguration {
    let mut configuration = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
        let for_drawing = setup.device_descriptor.clone();
        setup.device_descriptor =
            Arc::new(move |adapter| if can_compute(adapter) { Gpu::descriptor(adapter) } else { for_drawing(adapter) });
    }
    configuration
}

/// The back end, or why there is none.
pub fn on_device_of(state: &RenderState) -> Result<Gpu, String> {
    if !can_compute(&state.adapter) {
        return Err(match (cfg!(feature = "gpu"), crate::platform::IS_BROWSER) {
            (false, _) => "this build was made without the cargo feature `gpu`",
            (true, true) => "this browser draws with WebGL2, which has no compute shaders; it needs WebGPU",
            (true, false) => "the graphics driver lacks compute shaders; it needs Vulkan, Metal or DirectX 12",
        }
        .to_owned());
    }
    Gpu::from_device(&state.adapter, state.device.clone(), state.queue.clone()).map_err(|error| error.to_string())
}

fn can_compute(adapter: &wgpu::Adapter) -> bool {
    cfg!(feature = "gpu")
        && adapter.get_info().backend != wgpu::Backend::Gl
        && adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
}
