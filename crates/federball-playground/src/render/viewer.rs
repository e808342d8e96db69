//! What the shader knows of the camera and the light.

use bytemuck::{Pod, Zeroable};
use federball_draw::{Bounds, Camera, ColorBy, MIN_RADIUS_PIXELS};
use glam::{Mat4, Vec3, Vec4};

use crate::protocol::LiveBalls;

/// The shadow map's width and height in texels.
pub const SHADOW_SIZE: u32 = 2048;

/// Mirrors `Viewer` in the shader, which documents the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Viewer {
    world_to_clip: [f32; 16],
    world_to_shadow: [f32; 16],
    eye: [f32; 4],
    back: [f32; 4],
    light: [f32; 4],
    sizes: [f32; 4],
    scales: [f32; 4],
    ramp: [[f32; 4]; 16],
}

impl Viewer {
    /// The views from the camera and from the light, whose shadows cover `bounds`.
    pub fn of_camera_and_light(camera: &Camera, size: [f32; 2], bounds: Bounds) -> [Self; 2] {
        let (min, max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
        let (center, reach) = (min.midpoint(max), 0.6 * min.distance(max));
        let light = Vec3::from(camera.light());
        let (right, up) = light.any_orthonormal_pair();
        let row = |axis: Vec3, scale: f32, middle: f32| (axis * scale).extend(middle - center.dot(axis) * scale);
        let rows = [row(right, 1.0 / reach, 0.0), row(up, 1.0 / reach, 0.0), row(light, -0.25 / reach, 0.5), Vec4::W];
        let world_to_shadow = Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose().to_cols_array();
        let texel = 2.0 * reach / SHADOW_SIZE as f32;

        let view = Mat4::from_cols_array_2d(&camera.view_matrix());
        let eye = Vec3::from(camera.eye());
        let depth = if camera.is_3d { eye.distance(camera.center.into()) } else { 1.0 };
        let seen = Self {
            world_to_clip: (Mat4::from_cols_array_2d(&camera.projection_matrix(size)) * view).to_cols_array(),
            world_to_shadow,
            eye: eye.extend(f32::from(camera.is_3d)).into(),
            back: view.row(2).with_w(camera.height / (size[1] * depth)).into(),
            light: light.extend(texel).into(),
            sizes: [MIN_RADIUS_PIXELS, 1.0 / SHADOW_SIZE as f32, 0.0, 0.0],
            ..Self::zeroed()
        };
        [seen, Self { world_to_clip: world_to_shadow, eye: [0.0; 4], back: seen.light, ..seen }]
    }

    /// Sets the colours of balls that are drawn from the GPU back end's buffer.
    pub fn color(&mut self, balls: &LiveBalls) {
        let scale = |color_by| if balls.color_by == color_by { 1.0 / balls.color_max.max(1e-30) } else { 0.0 };
        self.scales =
            [scale(ColorBy::Speed), scale(ColorBy::Pressure), f32::from(balls.color_by != ColorBy::Ball), 0.0];
        let stop = |index: usize| balls.color_by.ramp(index as f32 / 15.0).map(|channel| f32::from(channel) / 255.0);
        self.ramp = std::array::from_fn(stop);
    }
}
