//! A picture's geometry on the graphics card.

use std::sync::Arc;

use federball_draw::{Dot, Line, Rgba};

use super::pipelines::{Finish, Pipelines, Primitive};
use crate::protocol::{LiveBalls, PackedLayer};

/// A buffer that grows to fit what is written to it.
#[derive(Default)]
struct Growing {
    buffer: Option<wgpu::Buffer>,
    used: u64,
}

impl Growing {
    fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, usage: wgpu::BufferUsages, bytes: &[u8]) {
        self.used = bytes.len() as u64;
        if bytes.is_empty() {
            return;
        }
        let buffer = self.buffer.take().filter(|buffer| buffer.size() >= self.used).unwrap_or_else(|| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: self.used.next_power_of_two(),
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        queue.write_buffer(&buffer, 0, bytes);
        self.buffer = Some(buffer);
    }

    fn slice(&self) -> Option<wgpu::BufferSlice<'_>> {
        self.buffer.as_ref().filter(|_| self.used > 0).map(|buffer| buffer.slice(..self.used))
    }

    fn count<T>(&self) -> u32 {
        (self.used / size_of::<T>() as u64) as u32
    }
}

#[derive(Default)]
pub struct LayerBuffers {
    vertices: Growing,
    indices: Growing,
    lines: Growing,
    dots: Growing,
    pub live_balls: Option<LiveBalls>,
    /// The colours of the live balls, and what was last written there.
    live_colors: (Growing, Arc<[Rgba]>),
}

impl LayerBuffers {
    pub fn write(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, layer: &PackedLayer) {
        self.vertices.write(device, queue, wgpu::BufferUsages::VERTEX, &layer.vertices);
        self.indices.write(device, queue, wgpu::BufferUsages::INDEX, &layer.indices);
        self.lines.write(device, queue, wgpu::BufferUsages::VERTEX, &layer.lines);
        self.dots.write(device, queue, wgpu::BufferUsages::VERTEX, &layer.dots);
    }

    pub fn set_live_balls(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, balls: Option<&LiveBalls>) {
        let (buffer, written) = &mut self.live_colors;
        if let Some(balls) = balls.filter(|balls| !Arc::ptr_eq(&balls.colors, written)) {
            buffer.write(device, queue, wgpu::BufferUsages::VERTEX, balls.colors.as_flattened());
            *written = balls.colors.clone();
        }
        self.live_balls = balls.cloned();
    }

    /// Four draw calls at most, however many balls there are.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &mut Pipelines, finish: Finish) {
        if let (Some(vertices), Some(indices)) = (self.vertices.slice(), self.indices.slice()) {
            pass.set_pipeline(pipelines.get(finish, Primitive::Triangles));
            pass.set_vertex_buffer(0, vertices);
            pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.indices.count::<u32>(), 0, 0..1);
        }
        let lines = (Primitive::Lines, self.lines.slice(), self.lines.count::<Line>());
        let dots = (Primitive::Dots, self.dots.slice(), self.dots.count::<Dot>());
        for (primitive, instances, count) in [lines, dots] {
            if let Some(instances) = instances {
                pass.set_pipeline(pipelines.get(finish, primitive));
                pass.set_vertex_buffer(0, instances);
                pass.draw(0..4, 0..count);
            }
        }
        if let (Some(balls), Some(colors)) = (&self.live_balls, self.live_colors.0.slice()) {
            pass.set_pipeline(pipelines.get(finish, Primitive::LiveBalls));
            pass.set_vertex_buffer(0, balls.buffer.slice(..));
            pass.set_vertex_buffer(1, colors);
            pass.draw(0..4, 0..balls.colors.len() as u32);
        }
    }
}
