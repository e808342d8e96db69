//! Counts what a frame asks of a device, on any adapter: its dispatches, and the bytes that they move.
//!
//! A dispatch moves each sector that it reads once, and each that it writes once. That is the traffic of a device whose
//! cache serves all repeats within a dispatch, and keeps nothing for the next.

mod rewrite;
mod tests;

use std::collections::{BTreeMap, HashMap};

use crate::Gpu;
use crate::buffers::{Buffers, SLOTS, TURN_STRIDE};
use crate::kernels::{self, Key, Pipeline};
use crate::launch::Call;

/// The bytes that memory moves at a time, and how many such sectors of a buffer are told apart.
const SECTOR: u64 = 32;
const SECTORS: u64 = 1 << 19;
const MOST_CALLS: u64 = 1 << 15;
const MOST_KERNELS: u64 = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    /// The dispatches that the host recorded, and those of them that started any workgroup.
    pub recorded: u64,
    pub launched: u64,
    pub bytes: u64,
}

pub struct Census {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    pipelines: HashMap<Key, Pipeline>,
    layout: wgpu::BindGroupLayout,
    group: wgpu::BindGroup,
    tags: wgpu::Buffer,
    counts: wgpu::Buffer,
    /// For each kernel, in the order of `counts`, its name and its dispatches.
    recorded: Vec<(String, u64)>,
    dispatches: u32,
}

impl Census {
    pub fn new(gpu: &Gpu, dimensions: usize) -> Self {
        use wgpu::{BufferBindingType as Kind, BufferUsages as Usages};
        let device = &gpu.device;
        let constants = format!("const SECTOR = {SECTOR}u;\nconst SECTORS = {SECTORS}u;\n");
        let source =
            wgpu::ShaderSource::Wgsl((rewrite::instrumented(&kernels::source(dimensions)) + &constants).into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let buffers = [
            (MOST_CALLS * u64::from(TURN_STRIDE), Usages::UNIFORM | Usages::COPY_DST),
            (8 * SECTORS * SLOTS.len() as u64, Usages::STORAGE),
            (8 * MOST_KERNELS, Usages::STORAGE | Usages::COPY_SRC),
        ]
        .map(|(size, usage)| create(device, size, usage));
        let kinds = [0, 1, 2].map(|binding| {
            let ty = if binding == 0 { Kind::Uniform } else { Kind::Storage { read_only: false } };
            let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: binding == 0, min_binding_size: None };
            wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
        });
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
        let entries = [0, 1, 2].map(|binding| {
            let size = wgpu::BufferSize::new(if binding == 0 { 16 } else { 0 });
            let whole = wgpu::BufferBinding { buffer: &buffers[binding as usize], offset: 0, size };
            wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(whole) }
        });
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });
        let ([tags, _, counts], pipelines) = (buffers, HashMap::new());
        Self { gpu: gpu.clone(), module, pipelines, layout, group, tags, counts, recorded: Vec::new(), dispatches: 0 }
    }

    /// Stands in for the courier's own dispatching.
    pub fn dispatch(&mut self, encoder: &mut wgpu::CommandEncoder, buffers: &Buffers, calls: &[Call]) {
        let device = &self.gpu.device;
        let mut pass = encoder.begin_compute_pass(&Default::default());
        let mut tags = Vec::new();
        for (offset, call) in (0..).step_by(TURN_STRIDE as usize).zip(calls) {
            let name = call.kernel.entry_point();
            let place = self.recorded.iter().position(|known| known.0 == name).unwrap_or_else(|| {
                self.recorded.push((name, 0));
                self.recorded.len() - 1
            });
            self.recorded[place].1 += 1;
            self.dispatches += 1;
            tags.extend([self.dispatches, 2 * place as u32]);
            tags.resize((offset + TURN_STRIDE) as usize / 4, 0);
            let compile = || kernels::compile(device, &self.module, call.kernel, Some(&self.layout));
            let pipeline = self.pipelines.entry(call.kernel.key()).or_insert_with(compile);
            pass.set_pipeline(&pipeline.compute);
            pass.set_bind_group(1, &self.group, &[offset]);
            call.record(&mut pass, &buffers.bind(call.kernel, &pipeline.layout), buffers);
        }
        self.gpu.queue.write_buffer(&self.tags, 0, bytemuck::cast_slice(&tags));
    }

    /// By the names of the kernels.
    pub fn counts(&self) -> BTreeMap<String, Count> {
        let Gpu { device, queue, .. } = &self.gpu;
        let staging = create(device, self.counts.size(), wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&self.counts, 0, &staging, 0, None);
        queue.submit([encoder.finish()]);
        staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.gpu.wait().unwrap();
        let counts: Vec<[u32; 2]> = bytemuck::pod_collect_to_vec(&staging.get_mapped_range(..).unwrap());
        let count = |((name, recorded), [launched, sectors]): ((String, u64), [u32; 2])| {
            (name, Count { recorded, launched: launched.into(), bytes: SECTOR * u64::from(sectors) })
        };
        self.recorded.iter().cloned().zip(counts).map(count).collect()
    }
}

fn create(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
