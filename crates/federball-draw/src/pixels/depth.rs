//! Drawing in 3D: find the nearest surface under several samples of each pixel, then light what shows.

use glam::{Vec2, Vec3};

use super::Image;
use super::lens::Lens;
use super::lighting::{Lighting, Occlusion, Shadows};
use super::raster::{center_of, fragments};
use crate::{Camera, DrawList, Rgba};

/// Pictures larger than this take one sample a pixel instead of four, to bound the memory.
const MAX_SUPERSAMPLED_PIXELS: usize = 4096 * 4096;
const EMPTY: f32 = f32::INFINITY;

#[derive(Clone, Copy, Default)]
struct Sample {
    color: [u8; 3],
    normal: [i8; 3],
    glossy: bool,
}

/// Memory that is kept between frames.
#[derive(Clone, Default)]
pub(super) struct Buffers {
    depths: Vec<f32>,
    samples: Vec<Sample>,
    shadow_depths: Vec<f32>,
}

impl Buffers {
    pub fn draw(&mut self, image: &mut Image, list: &DrawList, camera: &Camera) {
        let factor = if image.pixels.len() <= MAX_SUPERSAMPLED_PIXELS { 2 } else { 1 };
        let (width, height) = (image.width * factor, image.height * factor);
        let lens = Lens::of_camera(camera, [width as f32, height as f32]);
        self.find_surfaces(list, &lens);

        let lighting = Lighting::new(camera, &lens);
        let shadows = Shadows::cast(&list.solids, camera, &lens, &mut self.shadow_depths);
        let occlusion = Occlusion::new(&self.depths, &list.solids, camera, &lens);
        let same_surface = 2.0 * camera.height / image.height as f32;
        let offsets = &[0, 1, width, width + 1][..factor * factor];
        for (y, row) in image.pixels.chunks_exact_mut(image.width).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let first = (y * width + x) * factor;
                if offsets.iter().all(|offset| self.depths[first + offset] == EMPTY) {
                    continue;
                }
                // Shadow and occlusion are costly and smooth, so samples on one surface share them.
                let (mut shaded_depth, mut sun, mut sky) = (EMPTY, 0.0, 0.0);
                let mut sum = Vec3::ZERO;
                for (index, offset) in offsets.iter().enumerate() {
                    let (depth, sample) = (self.depths[first + offset], self.samples[first + offset]);
                    if depth == EMPTY {
                        sum += Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
                        continue;
                    }
                    let normal = Vec3::from(sample.normal.map(f32::from)) * (1.0 / 127.0);
                    if (depth - shaded_depth).abs() > same_surface {
                        let at = [x * factor + index % 2, y * factor + index / 2];
                        let position = lens.sight(center_of(at[0], at[1])).1 * depth;
                        (shaded_depth, sun, sky) = (depth, shadows.sun(position, normal), occlusion.sky(at, depth));
                    }
                    sum += lighting.shade(sample.color, normal, sample.glossy, sun, sky);
                }
                *pixel = with_opacity(sum / offsets.len() as f32, 255);
            }
        }

        let share = 1.0 / offsets.len() as f32;
        fragments(&list.glass, &lens, false, |x, y, fragment| {
            if fragment.depth < self.depths[y * width + x] + same_surface {
                let [red, green, blue, opacity] = fragment.color;
                let color = lighting.shade([red, green, blue], fragment.normal.normalize_or_zero(), true, 1.0, 1.0);
                image.blend(x / factor, y / factor, with_opacity(color, opacity), share);
            }
        });
    }

    fn find_surfaces(&mut self, list: &DrawList, lens: &Lens) {
        let Vec2 { x: width, y: height } = lens.size;
        let (width, count) = (width as usize, width as usize * height as usize);
        self.depths.clear();
        self.depths.resize(count, EMPTY);
        self.samples.resize(count, Sample::default());
        for (layer, is_backdrop) in [(&list.solids, false), (&list.backdrop, true)] {
            fragments(layer, lens, is_backdrop, |x, y, fragment| {
                let index = y * width + x;
                if fragment.depth < self.depths[index] {
                    let [red, green, blue, _] = fragment.color;
                    let normal = (fragment.normal * (127.0 / fragment.normal.length())).to_array().map(|n| n as i8);
                    self.depths[index] = fragment.depth;
                    self.samples[index] = Sample { color: [red, green, blue], normal, glossy: !is_backdrop };
                }
            });
        }
    }
}

fn with_opacity(color: Vec3, opacity: u8) -> Rgba {
    let [red, green, blue] = (color + 0.5).to_array().map(|channel| channel as u8);
    [red, green, blue, opacity]
}
