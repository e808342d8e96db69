//! The GPU back end, on the device that draws the window.

pub use federball_backend::Gpu;
pub use shared_device::{configuration, live_balls, on_device_of};

#[cfg(feature = "gpu")]
mod shared_device {
    use std::sync::Arc;

    use eframe::egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetup};
    use federball::BallId;
    use federball_backend::{Gpu, Simulation};

    /// Asks for a device with the limits that large worlds need.
    pub fn configuration() -> WgpuConfiguration {
        let mut configuration = WgpuConfiguration::default();
        if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
            let for_drawing = setup.device_descriptor.clone();
            setup.device_descriptor =
                Arc::new(
                    move |adapter| if can_compute(adapter) { Gpu::descriptor(adapter) } else { for_drawing(adapter) },
                );
        }
        configuration
    }

    /// The back end, or why there is none.
    pub fn on_device_of(state: &RenderState) -> Result<Gpu, String> {
        if can_compute(&state.adapter) {
            Gpu::from_device(&state.adapter, state.device.clone(), state.queue.clone())
                .map_err(|error| error.to_string())
        } else if crate::IS_BROWSER {
            Err("this browser draws with WebGL2, which has no compute shaders; it needs WebGPU".into())
        } else {
            Err("the graphics driver lacks compute shaders; it needs Vulkan, Metal or DirectX 12".into())
        }
    }

    /// The buffer to draw the balls from, and their ids.
    pub fn live_balls(simulation: &Simulation) -> Option<(&wgpu::Buffer, &[BallId])> {
        simulation.resident().map(|resident| (resident.ball_buffer(), resident.buffer_ids()))
    }

    fn can_compute(adapter: &wgpu::Adapter) -> bool {
        adapter.get_info().backend != wgpu::Backend::Gl
            && adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    }
}

#[cfg(not(feature = "gpu"))]
mod shared_device {
    use eframe::egui_wgpu::{RenderState, WgpuConfiguration};
    use federball::BallId;
    use federball_backend::{Error, Gpu, Simulation};

    pub fn configuration() -> WgpuConfiguration {
        WgpuConfiguration::default()
    }

    pub fn on_device_of(_: &RenderState) -> Result<Gpu, String> {
        Err(Error::NotBuilt.to_string())
    }

    pub fn live_balls(_: &Simulation) -> Option<(&wgpu::Buffer, &[BallId])> {
        None
    }
}
