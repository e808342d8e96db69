//! Draws pictures with wgpu into textures that egui shows. It asks for nothing that WebGL2 lacks.

mod buffers;
mod pipelines;
mod viewer;

use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use federball_draw::{Bounds, Camera};
use wgpu::TextureUsages;

use crate::protocol::Picture;
use buffers::LayerBuffers;
use pipelines::{COLOR_FORMAT, DEPTH_FORMAT, Finish, Pipelines, SAMPLES};
use viewer::{SHADOW_SIZE, Viewer};

const FINISHES_2D: [Finish; 4] = [Finish::Flat, Finish::Discs, Finish::Flat, Finish::Flat];
const FINISHES_3D: [Finish; 4] = [Finish::Backdrop, Finish::Solid, Finish::Glass, Finish::Flat];
const SOLIDS: usize = 1;

/// One picture and the texture that it is drawn into.
#[derive(Default)]
pub struct Canvas {
    layers: [LayerBuffers; 4],
    background: [u8; 4],
    target: Option<Target>,
    /// The camera of the texture's content, while that is up to date.
    drawn_with: Option<Camera>,
}

struct Target {
    id: TextureId,
    size: [u32; 2],
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
}

pub struct Renderer {
    gpu: RenderState,
    pipelines: Pipelines,
    /// The camera's and the light's.
    viewers: [(wgpu::Buffer, wgpu::BindGroup); 2],
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
}

impl Renderer {
    pub fn new(gpu: &RenderState) -> Self {
        let device = &gpu.device;
        let pipelines = Pipelines::new(device);
        let viewers = std::array::from_fn(|_| {
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("viewer"),
                size: size_of::<Viewer>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let group = bind_group(device, &pipelines.viewer_layout, [buffer.as_entire_binding()]);
            (buffer, group)
        });
        let shadow_map = texture(device, [SHADOW_SIZE; 2], DEPTH_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let resources = [wgpu::BindingResource::TextureView(&shadow_map), wgpu::BindingResource::Sampler(&sampler)];
        let shadow_group = bind_group(device, &pipelines.shadow_layout, resources);
        Self { gpu: gpu.clone(), pipelines, viewers, shadow_map, shadow_group }
    }

    /// The name of the graphics interface in use.
    pub fn interface(&self) -> &'static str {
        match self.gpu.adapter.get_info().backend {
            wgpu::Backend::BrowserWebGpu => "WebGPU",
            wgpu::Backend::Gl if cfg!(target_arch = "wasm32") => "WebGL2",
            wgpu::Backend::Gl => "OpenGL",
            wgpu::Backend::Vulkan => "Vulkan",
            wgpu::Backend::Metal => "Metal",
            wgpu::Backend::Dx12 => "DirectX 12",
            other => other.to_str(),
        }
    }

    /// Lets the device finish its work and call back.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn poll(&self) {
        let timeout = Some(std::time::Duration::from_secs(5));
        self.gpu.device.poll(wgpu::PollType::Wait { submission_index: None, timeout }).ok();
    }

    pub fn upload(&self, canvas: &mut Canvas, picture: &Picture) {
        for (buffers, layer) in canvas.layers.iter_mut().zip(&picture.layers) {
            buffers.write(&self.gpu.device, &self.gpu.queue, layer);
        }
        canvas.layers[SOLIDS].set_live_balls(&self.gpu.device, &self.gpu.queue, picture.live_balls.as_ref());
        canvas.background = picture.background;
        canvas.drawn_with = None;
    }

    /// Brings the canvas's texture up to date. `size` is in pixels; shadows are cast within `bounds`.
    pub fn draw(&mut self, canvas: &mut Canvas, camera: &Camera, bounds: Bounds, size: [f32; 2]) -> TextureId {
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let pixels = size.map(|side| (side.round() as u32).clamp(1, largest));
        let target = match canvas.target.take() {
            Some(target) if target.size == pixels => target,
            old => {
                canvas.drawn_with = None;
                self.target(pixels, old.map(|target| target.id))
            }
        };
        if canvas.drawn_with != Some(*camera) {
            let mut viewers = Viewer::of_camera_and_light(camera, size, bounds);
            if let Some(balls) = &canvas.layers[SOLIDS].live_balls {
                viewers[0].color(balls);
            }
            for ((buffer, _), viewer) in self.viewers.iter().zip(viewers) {
                self.gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&viewer));
            }
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            if camera.is_3d {
                self.cast_shadows(&mut encoder, &canvas.layers[SOLIDS]);
            }
            self.paint(&mut encoder, canvas, &target, if camera.is_3d { FINISHES_3D } else { FINISHES_2D });
            self.gpu.queue.submit([encoder.finish()]);
            canvas.drawn_with = Some(*camera);
        }
        canvas.target.insert(target).id
    }

    fn cast_shadows(&mut self, encoder: &mut wgpu::CommandEncoder, solids: &LayerBuffers) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared_depth(&self.shadow_map, wgpu::StoreOp::Store)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.viewers[1].1, &[]);
        solids.draw(&mut pass, &mut self.pipelines, Finish::Shadow);
    }

    fn paint(&mut self, encoder: &mut wgpu::CommandEncoder, canvas: &Canvas, target: &Target, finishes: [Finish; 4]) {
        let [r, g, b, _] = canvas.background.map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.samples,
                depth_slice: None,
                resolve_target: Some(&target.resolved),
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(cleared_depth(&target.depth, wgpu::StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.viewers[0].1, &[]);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        for (layer, finish) in canvas.layers.iter().zip(finishes) {
            layer.draw(&mut pass, &mut self.pipelines, finish);
        }
    }

    fn target(&self, size: [u32; 2], id: Option<TextureId>) -> Target {
        let device = &self.gpu.device;
        let resolved = texture(device, size, COLOR_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        let mut egui = self.gpu.renderer.write();
        let filter = wgpu::FilterMode::Linear;
        let id = id
            .inspect(|&id| egui.update_egui_texture_from_wgpu_texture(device, &resolved, filter, id))
            .unwrap_or_else(|| egui.register_native_texture(device, &resolved, filter));
        let [samples, depth] =
            [COLOR_FORMAT, DEPTH_FORMAT].map(|format| texture(device, size, format, SAMPLES, TextureUsages::empty()));
        Target { id, size, samples, depth, resolved }
    }
}

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn cleared_depth(view: &wgpu::TextureView, store: wgpu::StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
