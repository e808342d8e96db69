//! The render pipelines, each made when first used.

use std::collections::HashMap;
use std::mem::offset_of;

use federball_draw::{Dot, Line, Vertex};
use wgpu::VertexFormat::{Float32, Float32x3, Float32x4, Unorm8x4};

pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

/// How a layer is lit, blended and hidden.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    /// Painted over what is there.
    Flat,
    /// Like `Flat`, with dots that look slightly round.
    Discs,
    /// Lit, with its back faces left out.
    Backdrop,
    Solid,
    /// Blended, and hidden by solids.
    Glass,
    /// Depth alone, as the light sees it.
    Shadow,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Triangles,
    Lines,
    Dots,
    /// Dots in the buffer of the GPU back end.
    LiveBalls,
}

pub struct Pipelines {
    pub viewer_layout: wgpu::BindGroupLayout,
    pub shadow_layout: wgpu::BindGroupLayout,
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    made: HashMap<(Finish, Primitive), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |visibility, types: &[wgpu::BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let depth_texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            viewer_layout: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform]),
            shadow_layout: layout(wgpu::ShaderStages::FRAGMENT, &[depth_texture, comparison]),
            device: device.clone(),
            shader: device.create_shader_module(wgpu::include_wgsl!("scene.wgsl")),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, finish: Finish, primitive: Primitive) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(finish, primitive)) {
            self.made.insert((finish, primitive), self.make(finish, primitive));
        }
        &self.made[&(finish, primitive)]
    }

    fn make(&self, finish: Finish, primitive: Primitive) -> wgpu::RenderPipeline {
        let is_quad = primitive != Primitive::Triangles;
        let is_shadow = finish == Finish::Shadow;
        let is_opaque = matches!(finish, Finish::Backdrop | Finish::Solid);
        let groups = [Some(&self.viewer_layout), Some(&self.shadow_layout)];
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: if is_shadow { &groups[..1] } else { &groups },
            immediate_size: 0,
        });
        let layouts = vertex_layouts(primitive);
        let step_mode = if is_quad { wgpu::VertexStepMode::Instance } else { wgpu::VertexStepMode::Vertex };
        let buffers = layouts.iter().map(|(stride, attributes)| {
            Some(wgpu::VertexBufferLayout { array_stride: *stride as u64, step_mode, attributes })
        });
        let target = [Some(wgpu::ColorTargetState {
            format: COLOR_FORMAT,
            blend: (!is_opaque).then_some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        })];
        let is_painted = matches!(finish, Finish::Flat | Finish::Discs);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment_shader(finish, primitive)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(vertex_shader(primitive)),
                compilation_options: Default::default(),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: wgpu::PrimitiveState {
                topology: match is_quad {
                    true => wgpu::PrimitiveTopology::TriangleStrip,
                    false => wgpu::PrimitiveTopology::TriangleList,
                },
                cull_mode: (finish == Finish::Backdrop && !is_quad).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(is_opaque || is_shadow),
                depth_compare: Some(match is_painted {
                    true => wgpu::CompareFunction::Always,
                    false => wgpu::CompareFunction::LessEqual,
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_shadow { 1 } else { SAMPLES },
                alpha_to_coverage_enabled: is_opaque && is_quad,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(fragment_shader(finish, primitive)),
                compilation_options: Default::default(),
                targets: if is_shadow { &[] } else { &target },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn fragment_shader(finish: Finish, primitive: Primitive) -> &'static str {
    match (finish, primitive) {
        (Finish::Flat | Finish::Discs, Primitive::Triangles) => "flat_triangle",
        (Finish::Backdrop, Primitive::Triangles) => "matte_triangle",
        (Finish::Solid | Finish::Glass, Primitive::Triangles) => "glossy_triangle",
        (Finish::Shadow, Primitive::Triangles) => "shadow_triangle",
        (Finish::Discs, Primitive::Dots | Primitive::LiveBalls) => "disc_quad",
        (Finish::Flat | Finish::Discs | Finish::Glass, _) => "flat_quad",
        (Finish::Backdrop | Finish::Solid, _) => "solid_quad",
        (Finish::Shadow, _) => "shadow_quad",
    }
}

fn vertex_shader(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Triangles => "corner",
        Primitive::Lines | Primitive::Dots => "quad",
        Primitive::LiveBalls => "live_ball",
    }
}

/// The stride and attributes of each buffer, with which the items are read as they are.
fn vertex_layouts(primitive: Primitive) -> Vec<(usize, Vec<wgpu::VertexAttribute>)> {
    let quad = |offsets: [usize; 4]| offsets.into_iter().zip([Float32x3, Float32x3, Float32, Unorm8x4]).collect();
    let buffers: Vec<(usize, Vec<_>)> = match primitive {
        Primitive::Triangles => vec![(
            size_of::<Vertex>(),
            vec![
                (offset_of!(Vertex, position), Float32x3),
                (offset_of!(Vertex, normal), Float32x3),
                (offset_of!(Vertex, color), Unorm8x4),
            ],
        )],
        Primitive::Lines => vec![(
            size_of::<Line>(),
            quad([offset_of!(Line, from), offset_of!(Line, to), offset_of!(Line, radius), offset_of!(Line, color)]),
        )],
        Primitive::Dots => vec![(
            size_of::<Dot>(),
            quad([offset_of!(Dot, center), offset_of!(Dot, center), offset_of!(Dot, radius), offset_of!(Dot, color)]),
        )],
        Primitive::LiveBalls => vec![(32, vec![(0, Float32x4), (16, Float32x4)]), (4, vec![(0, Unorm8x4)])],
    };
    let mut locations = 0..;
    let attribute =
        |((offset, format), shader_location)| wgpu::VertexAttribute { format, offset: offset as u64, shader_location };
    let layout =
        |(stride, fields): (usize, Vec<_>)| (stride, fields.into_iter().zip(&mut locations).map(attribute).collect());
    buffers.into_iter().map(layout).collect()
}
