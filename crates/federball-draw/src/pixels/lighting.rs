//! A sun that casts soft shadows, and a sky that creases and corners see less of.

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::lens::Lens;
use super::raster::fragments;
use crate::{Camera, Layer};

/// Points that cover the unit disc evenly: a spiral by the golden angle.
fn spiral<const COUNT: usize>() -> [Vec2; COUNT] {
    std::array::from_fn(|i| Vec2::from_angle(2.399_963 * i as f32) * ((i as f32 + 0.5) / COUNT as f32).sqrt())
}

/// Directions in the lens's local coordinates.
pub(super) struct Lighting {
    sun: Vec3,
    halfway: Vec3,
    up: Vec3,
}

impl Lighting {
    pub fn new(camera: &Camera, lens: &Lens) -> Self {
        let sun = lens.local_direction(camera.light());
        Self { sun, halfway: (sun - Vec3::Z).normalize(), up: lens.local_direction(Vec3::Y) }
    }

    /// The sRGB colour, from 0 to 255, of a surface that sees the shares `sun` and `sky` of those two.
    pub fn shade(&self, color: [u8; 3], normal: Vec3, glossy: bool, sun: f32, sky: f32) -> Vec3 {
        let ambient = sky * (0.25 + 0.11 * normal.dot(self.up) - 0.14 * normal.z);
        let direct = sun * normal.dot(self.sun).max(0.0);
        let light = Vec3::new(0.92, 0.96, 1.1) * ambient.max(0.0) + Vec3::new(0.74, 0.7, 0.62) * direct;
        let highlight = if glossy { 0.38 * sun * normal.dot(self.halfway).max(0.0).powi(48) } else { 0.0 };
        // Light adds up linearly; squaring is close enough to the sRGB curve.
        let albedo = Vec3::from(color.map(f32::from));
        (albedo * albedo * light + highlight * 255.0 * 255.0).map(f32::sqrt).min(Vec3::splat(255.0))
    }
}

/// The depth of the solids as the sun sees them.
pub(super) struct Shadows<'a> {
    depths: &'a [f32],
    side: usize,
    /// From the camera's local coordinates to the map's pixels, and depth in world units.
    to_map: Affine3A,
    texel: f32,
    taps: [Vec2; 10],
}

impl<'a> Shadows<'a> {
    /// The radius of the penumbra, in the map's pixels.
    const SOFTNESS: f32 = 2.6;

    pub fn cast(solids: &Layer, camera: &Camera, lens: &Lens, depths: &'a mut Vec<f32>) -> Self {
        let side = (0.7 * lens.size.max_element()).clamp(512.0, 1536.0) as usize;
        let texel = 1.15 * camera.height * lens.size.length() / lens.size.y / side as f32;
        let forward = -Vec3::from(camera.light());
        let (right, down) = forward.any_orthonormal_pair();
        let sun = Lens::parallel(camera.center.into(), [right, down, forward], Vec2::splat(side as f32), texel.recip());
        depths.clear();
        depths.resize(side * side, f32::INFINITY);
        fragments(solids, &sun, false, |x, y, fragment| {
            depths[y * side + x] = depths[y * side + x].min(fragment.depth)
        });

        let [x, y, z] = [right / texel, down / texel, forward].map(|axis| lens.local_direction(axis));
        let eye = sun.local(camera.eye());
        let to_map =
            Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z).transpose(), sun.pixel(eye).extend(eye.z));
        Self { depths, side, to_map, texel, taps: spiral().map(|tap| tap * Self::SOFTNESS) }
    }

    /// The share of the sun that a point sees.
    pub fn sun(&self, position: Vec3, normal: Vec3) -> f32 {
        // Lifted off its surface, which would otherwise shade itself.
        let point = self.to_map.transform_point3(position + normal * (self.texel * (Self::SOFTNESS + 0.8)));
        let lit = self.taps.iter().filter(|tap| {
            let [x, y] = [point.x + tap.x, point.y + tap.y].map(|coordinate| coordinate as i32 as usize);
            x >= self.side || y >= self.side || self.depths[y * self.side + x] > point.z
        });
        lit.count() as f32 / self.taps.len() as f32
    }
}

/// Ambient occlusion from the depth picture: a point deeper than the middle of two opposite neighbours is in a crease.
pub(super) struct Occlusion<'a> {
    depths: &'a [f32],
    size: [usize; 2],
    radius: f32,
    taps: [[isize; 2]; 8],
}

impl<'a> Occlusion<'a> {
    pub fn new(depths: &'a [f32], solids: &Layer, camera: &Camera, lens: &Lens) -> Self {
        let mean_radius = solids.dots.iter().map(|dot| dot.radius).sum::<f32>() / solids.dots.len().max(1) as f32;
        let radius = (1.5 * mean_radius).max(0.01 * camera.height).min(0.025 * camera.height);
        let pixels = radius * lens.size.y / camera.height;
        let taps = spiral().map(|tap| (tap * pixels).round().to_array().map(|offset| offset as isize));
        Self { depths, size: lens.size.to_array().map(|side| side as usize), radius, taps }
    }

    /// The share of the sky that the surface under a sample sees.
    pub fn sky(&self, [x, y]: [usize; 2], depth: f32) -> f32 {
        let per_radius = self.radius.recip();
        let rise = |across: isize, down: isize| {
            let (x, y) = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            let inside = x < self.size[0] && y < self.size[1];
            if inside { (depth - self.depths[y * self.size[0] + x]) * per_radius } else { f32::NEG_INFINITY }
        };
        let hidden = self.taps.iter().map(|&[across, down]| {
            let crease = rise(across, down) + rise(-across, -down);
            // What stands far in front does not darken what is behind it.
            crease.min(2.4 - 0.3 * crease).clamp(0.0, 1.0)
        });
        1.0 - 0.85 * hidden.sum::<f32>() / self.taps.len() as f32
    }
}
