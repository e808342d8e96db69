//! Which pixels a shape covers, and in 3D at what depth.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::lens::{Capsule, Lens, clip};
use crate::{Layer, Rgba, Vertex};

/// The nearest point of a shape under one pixel, in the lens's local coordinates.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub depth: f32,
    /// Towards the viewer's side; not always of unit length.
    pub normal: Vec3,
    pub color: Rgba,
}

/// The pixels whose centres lie from `low` up to `high`.
fn centers(low: f32, high: f32, count: f32) -> Range<usize> {
    (low + 0.5) as usize..(high + 0.5).min(count) as usize
}

pub(super) fn center_of(x: usize, y: usize) -> Vec2 {
    Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5
}

/// Visits every pixel within `reach` of a segment, and some more.
pub(super) fn pixels_near([from, to]: [Vec2; 2], reach: f32, size: Vec2, mut visit: impl FnMut(usize, usize)) {
    let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
    let rise = (bottom.y - top.y).max(1e-6);
    let x_at = |y: f32| top.x + (bottom.x - top.x) * ((y - top.y) / rise).clamp(0.0, 1.0);
    for y in centers(top.y - reach, bottom.y + reach, size.y) {
        let middle = y as f32 + 0.5;
        let (first, last) = (x_at(middle - reach), x_at(middle + reach));
        let beyond = (top.y - middle).max(middle - bottom.y).max(0.0);
        let half_width = (reach * reach - beyond * beyond).max(0.0).sqrt();
        for x in centers(first.min(last) - half_width, first.max(last) + half_width, size.x) {
            visit(x, y);
        }
    }
}

/// Visits the fragments of everything in a 3D layer. If `one_sided`, triangles seen from behind have none.
pub(super) fn fragments(layer: &Layer, lens: &Lens, one_sided: bool, mut visit: impl FnMut(usize, usize, Fragment)) {
    for dot in &layer.dots {
        if let Some(shape) = lens.dot(dot) {
            capsule::<false>(&shape, dot.color, lens, &mut visit);
        }
    }
    for line in &layer.lines {
        if let Some(shape) = lens.line(line) {
            capsule::<true>(&shape, line.color, lens, &mut visit);
        }
    }
    for indices in &layer.surface.triangles {
        let corners = indices.map(|index| Corner::new(&layer.surface.vertices[index as usize], lens));
        if corners.iter().all(|corner| corner.position.z >= lens.near) {
            triangle(corners, lens, one_sided, &mut visit);
        } else {
            let kept = clip(&corners, |corner| corner.position.z - lens.near, Corner::between);
            for last in 2..kept.len() {
                triangle([kept[0], kept[last - 1], kept[last]], lens, one_sided, &mut visit);
            }
        }
    }
}

/// Each line of sight meets the sphere around the point of the axis that it passes most closely.
fn capsule<const LONG: bool>(
    shape: &Capsule,
    color: Rgba,
    lens: &Lens,
    visit: &mut impl FnMut(usize, usize, Fragment),
) {
    let (start, axis) = (shape.ends[0], shape.ends[1] - shape.ends[0]);
    let per_radius = shape.radius.recip();
    pixels_near(shape.pixels, shape.pixel_radius * lens.distortion(shape), lens.size, |x, y| {
        let (origin, step) = lens.sight(center_of(x, y));
        let per_step = step.length_squared().recip();
        let mut center = start - origin;
        if LONG {
            let across = axis - step * (axis.dot(step) * per_step);
            center += axis * (-center.dot(across) / across.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        }
        let closest = center.dot(step) * per_step;
        let miss = (step * closest - center) * per_radius;
        let inside = 1.0 - miss.length_squared();
        if inside > 0.0 {
            let nearer = (inside * per_step).sqrt();
            visit(x, y, Fragment { depth: closest - nearer * shape.radius, normal: miss - step * nearer, color });
        }
    });
}

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    color: Vec4,
}

impl Corner {
    fn new(vertex: &Vertex, lens: &Lens) -> Self {
        let color = Vec4::from(vertex.color.map(f32::from));
        Self { position: lens.local(vertex.position), normal: lens.local_direction(vertex.normal), color }
    }

    fn between(self, to: Self, along: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, along),
            normal: self.normal.lerp(to.normal, along),
            color: self.color.lerp(to.color, along),
        }
    }
}

fn triangle(corners: [Corner; 3], lens: &Lens, one_sided: bool, visit: &mut impl FnMut(usize, usize, Fragment)) {
    let pixels = corners.map(|corner| lens.pixel(corner.position));
    let area = (pixels[1] - pixels[0]).perp_dot(pixels[2] - pixels[0]);
    // With y down, anticlockwise corners enclose a negative area.
    if !area.is_normal() || one_sided && area > 0.0 {
        return;
    }
    let normals = corners.map(|corner| corner.normal * -area.signum());
    let depths = Vec3::from(corners.map(|corner| corner.position.z));
    let scales = depths.map(|depth| lens.scale(depth)) / area;
    let plain = corners.iter().all(|corner| corner.color == corners[0].color);
    let bytes = |color: Vec4| (color + 0.5).to_array().map(|channel| channel as u8);
    let first_color = bytes(corners[0].color);

    let mut by_height = pixels;
    by_height.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [top, middle, bottom] = by_height;
    let x_at = |from: Vec2, to: Vec2, y: f32| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y).max(1e-6);
    for y in centers(top.y, bottom.y, lens.size.y) {
        let level = y as f32 + 0.5;
        let long = x_at(top, bottom, level);
        let short = if level <= middle.y { x_at(top, middle, level) } else { x_at(middle, bottom, level) };
        for x in centers(long.min(short), long.max(short), lens.size.x) {
            let [a, b, c] = pixels.map(|pixel| pixel - center_of(x, y));
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) * scales;
            let weights = weights * weights.element_sum().recip();
            let normal = normals[0] * weights.x + normals[1] * weights.y + normals[2] * weights.z;
            let blend = || corners[0].color * weights.x + corners[1].color * weights.y + corners[2].color * weights.z;
            let color = if plain { first_color } else { bytes(blend()) };
            visit(x, y, Fragment { depth: weights.dot(depths), normal, color });
        }
    }
}
