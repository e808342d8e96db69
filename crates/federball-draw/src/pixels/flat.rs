//! Painting shapes one over the other, with smooth edges.

use glam::Vec2;
use zeno::{Command, Fill, Mask, PathBuilder};

use super::Image;
use super::lens::{Capsule, Lens, clip};
use super::raster::{center_of, pixels_near};
use crate::palette::mix;
use crate::{Area, Layer, Rgba};

/// Smaller discs are plain: a gloss would not show, and would only swell a GIF.
const GLOSS_FROM_PIXELS: f32 = 4.5;

pub(super) fn draw(image: &mut Image, layer: &Layer, lens: &Lens, glossy: bool) {
    for area in &layer.areas {
        fill(image, area, lens);
    }
    for line in &layer.lines {
        if let Some(shape) = lens.line(line) {
            stroke(image, &shape, lens, |_| line.color);
        }
    }
    for dot in &layer.dots {
        match lens.dot(dot) {
            Some(shape) if glossy && shape.pixel_radius >= GLOSS_FROM_PIXELS => {
                stroke(image, &shape, lens, |offset| gloss(dot.color, offset / shape.pixel_radius));
            }
            Some(shape) => stroke(image, &shape, lens, |_| dot.color),
            None => {}
        }
    }
}

/// A disc's colour at an offset from its centre, in radii: lighter at the top left, darker at the far rim.
fn gloss(color: Rgba, offset: Vec2) -> Rgba {
    let distance = offset.distance(Vec2::new(-0.35, -0.4));
    if distance < 0.7 {
        mix(color, [255, 255, 255, color[3]], 0.42 * (1.0 - distance / 0.7).powi(2))
    } else {
        mix(color, [20, 16, 60, color[3]], 0.42 * (distance - 0.7).powi(2))
    }
}

fn stroke(image: &mut Image, shape: &Capsule, lens: &Lens, color_at: impl Fn(Vec2) -> Rgba) {
    let [from, to] = shape.pixels;
    let axis = to - from;
    let along = axis / axis.length_squared().max(1e-12);
    let reach = shape.pixel_radius + 0.5;
    pixels_near(shape.pixels, reach, lens.size, |x, y| {
        let offset = center_of(x, y) - from;
        let offset = offset - axis * offset.dot(along).clamp(0.0, 1.0);
        let coverage = reach - offset.length();
        if coverage > 0.0 {
            image.blend(x, y, color_at(offset), coverage.min(1.0));
        }
    });
}

/// The rings of an area in pixels, cut to the picture: far points would overflow a rasteriser.
pub(super) fn visible_rings(area: &Area, lens: &Lens) -> Vec<Vec<Vec2>> {
    let sides = [(Vec2::X, 0.0), (Vec2::Y, 0.0), (-Vec2::X, lens.size.x), (-Vec2::Y, lens.size.y)];
    let rings = area.rings().map(|ring| {
        let ring = ring.iter().map(|&[x, y]| lens.pixel(lens.local([x, y, 0.0]))).collect();
        let cut =
            |ring: Vec<Vec2>, (inward, offset): (Vec2, f32)| clip(&ring, |at| at.dot(inward) + offset, Vec2::lerp);
        let ring = sides.into_iter().fold(ring, cut);
        ring.into_iter().map(|point| point.clamp(Vec2::ZERO, lens.size)).collect::<Vec<_>>()
    });
    rings.filter(|ring| ring.len() > 2 && ring.iter().all(|point| point.is_finite())).collect()
}

fn fill(image: &mut Image, area: &Area, lens: &Lens) {
    let rings = visible_rings(area, lens);
    let corner = rings.iter().flatten().fold(lens.size, |low, &point| low.min(point)).floor();
    let extent = rings.iter().flatten().fold(corner, |high, &point| high.max(point)).ceil() - corner;
    if extent.min_element() < 1.0 {
        return;
    }
    let mut path = Vec::<Command>::new();
    for ring in &rings {
        path.move_to((ring[0] - corner).to_array());
        for &point in &ring[1..] {
            path.line_to((point - corner).to_array());
        }
        path.close();
    }
    let (mask, _) = Mask::new(&path).style(Fill::EvenOdd).size(extent.x as u32, extent.y as u32).render();
    for (y, row) in mask.chunks_exact(extent.x as usize).enumerate() {
        for (x, &coverage) in row.iter().enumerate().filter(|&(_, &coverage)| coverage > 0) {
            image.blend(corner.x as usize + x, corner.y as usize + y, area.color, f32::from(coverage) / 255.0);
        }
    }
}
