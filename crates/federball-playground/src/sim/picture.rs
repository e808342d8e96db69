//! Draw lists on their way to the graphics card.

use federball_draw::{Bounds, DrawList, Layer, Surface};
use glam::Vec3;

use crate::protocol::{PackedLayer, Picture};

/// Every graphics interface takes buffers of this size.
const MAX_BUFFER_BYTES: usize = 128 << 20;
/// Painting the whole view more often than this for one picture would stall the graphics card, and the page with it.
const MAX_OVERDRAW: f32 = 300.0;

pub fn pack(list: &DrawList) -> Picture {
    Picture { background: list.background, layers: list.layers().map(pack_layer) }
}

fn pack_layer(layer: &Layer) -> PackedLayer {
    let surface = triangles_of(layer);
    let fits = size_of_val(&surface.vertices[..]).max(size_of_val(&surface.triangles[..])) <= MAX_BUFFER_BYTES;
    PackedLayer {
        vertices: bytes(&surface.vertices),
        indices: if fits { bytes(&surface.triangles) } else { Vec::new() },
        lines: bytes(&layer.lines),
        dots: bytes(&layer.dots),
    }
}

fn triangles_of(layer: &Layer) -> Surface {
    let mut surface = layer.surface.clone();
    layer.areas.iter().for_each(|area| area.triangulate(&mut surface));
    surface
}

fn bytes<T: bytemuck::Pod>(items: &[T]) -> Vec<u8> {
    bytemuck::cast_slice(&items[..items.len().min(MAX_BUFFER_BYTES / size_of::<T>())]).to_vec()
}

/// Whether so much is heaped within `bounds` that it cannot be drawn in good time.
pub fn is_heaped(list: &DrawList, bounds: Bounds) -> bool {
    let (min, max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
    let side = (max - min).max_element();
    let share = |low: Vec3, high: Vec3, area: f32| {
        let is_in_view = low.cmple(max + side).all() && high.cmpge(min - side).all();
        if is_in_view { (area / (side * side)).min(1.0) } else { 0.0 }
    };
    let capsule = |from: Vec3, to: Vec3, radius: f32| {
        share(from.min(to) - radius, from.max(to) + radius, 2.0 * radius * (2.0 * radius + from.distance(to)))
    };
    let overdraw = |layer: &Layer| {
        let surface = triangles_of(layer);
        let triangles = surface.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| Vec3::from(surface.vertices[corner as usize].position));
            share(a.min(b).min(c), a.max(b).max(c), 0.5 * (b - a).cross(c - a).length())
        });
        let dots = layer.dots.iter().map(|dot| capsule(dot.center.into(), dot.center.into(), dot.radius));
        let lines = layer.lines.iter().map(|line| capsule(line.from.into(), line.to.into(), line.radius));
        triangles.chain(dots).chain(lines).sum::<f32>()
    };
    list.layers().map(overdraw).iter().sum::<f32>() > MAX_OVERDRAW
}
