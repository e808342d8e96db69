//! The GPU, and how fast its memory is.

use std::time::Instant;

use anyhow::{Context, Result};
use federball_gpu::Gpu;

const COPIES: u32 = 20;

pub struct Device {
    pub gpu: Gpu,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Device {
    pub fn open() -> Result<Self> {
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        (options.backends, options.flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let wish = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let instance = wgpu::Instance::new(options.with_env());
        let adapter = pollster::block_on(instance.request_adapter(&wish)).context("there is no GPU")?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Gpu::descriptor(&adapter)))?;
        Ok(Self { gpu: Gpu::from_device(&adapter, device.clone(), queue.clone())?, device, queue })
    }

    /// Bytes read and written in a second, in copies between two buffers of this size.
    pub fn copy_bandwidth(&self, bytes: u64) -> Result<f64> {
        let size = bytes.min(self.device.limits().max_buffer_size) & !3;
        let usage = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let [from, to] = [(); 2].map(|()| self.device.create_buffer(&descriptor));
        let seconds_for = |copies: u32| -> Result<f64> {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            (0..copies).for_each(|_| encoder.copy_buffer_to_buffer(&from, 0, &to, 0, size));
            let (commands, start) = (encoder.finish(), Instant::now());
            self.queue.submit([commands]);
            self.device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(start.elapsed().as_secs_f64())
        };
        // The first copy also clears the buffers.
        seconds_for(1)?;
        Ok(2.0 * size as f64 * f64::from(COPIES) / seconds_for(COPIES)?)
    }
}
