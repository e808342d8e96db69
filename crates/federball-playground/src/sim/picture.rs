//! Draw lists on their way to the graphics card.

use federball_draw::{DrawList, Layer, Surface};
use glam::Vec3;

use crate::protocol::{Framing, PackedLayer, Picture};

/// Every graphics interface takes buffers of this size.
const MAX_BUFFER_BYTES: usize = 128 << 20;
/// Painting the whole view more often than this for one picture would stall the graphics card, and the page with it.
const MAX_OVERDRAW: f32 = 300.0;
/// The least radius that is painted, as a share of the view: about a pixel.
const HAIRLINE: f32 = 0.001;

/// `None` if so much is heaped in view that it cannot be drawn in good time.
pub fn pack(list: &DrawList, framing: &Framing) -> Option<Picture> {
    let layers = list.layers().map(|layer| (layer, triangles_of(layer)));
    let sight = Sight::of(framing);
    let overdraw: f32 = layers.iter().map(|(layer, surface)| sight.overdraw(layer, surface)).sum();
    (overdraw <= MAX_OVERDRAW).then(|| Picture {
        background: list.background,
        layers: layers.map(|(layer, surface)| pack_layer(layer, &surface)),
        live_balls: None,
    })
}

fn pack_layer(layer: &Layer, surface: &Surface) -> PackedLayer {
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

/// The view of the whole scene, for estimates of how much of it things cover.
struct Sight {
    is_3d: bool,
    /// The eye in 3D, and the middle of the view in 2D.
    origin: Vec3,
    /// The view's side; in 3D, at unit distance from the eye.
    side: f32,
}

impl Sight {
    fn of(framing: &Framing) -> Self {
        let camera = framing.camera([1.0; 2]);
        let (eye, center) = (Vec3::from(camera.eye()), Vec3::from(camera.center));
        match framing.is_3d {
            true => Self { is_3d: true, origin: eye, side: camera.height / eye.distance(center) },
            false => Self { is_3d: false, origin: center, side: camera.height },
        }
    }

    /// The view's side where it meets a thing whose nearest point is this far from the origin; `None` out of view.
    fn side_at(&self, distance: f32) -> Option<f32> {
        if self.is_3d { Some(self.side * distance.max(0.0)) } else { (distance < 2.0 * self.side).then_some(self.side) }
    }

    fn capsule(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let (axis, offset) = (to - from, self.origin - from);
        let along = (offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        self.side_at(offset.distance(axis * along) - radius).map_or(0.0, |side| {
            let width = 2.0 * (radius / side).max(HAIRLINE);
            (width * (width + (axis.length() / side).min(2.0))).min(1.0)
        })
    }

    fn triangle(&self, [a, b, c]: [Vec3; 3]) -> f32 {
        let nearest = self.origin.max(a.min(b).min(c)).min(a.max(b).max(c));
        let share = |side: f32| (0.5 * ((b - a) / side).cross((c - a) / side).length()).min(1.0);
        self.side_at(nearest.distance(self.origin)).map_or(0.0, share)
    }

    /// How many times a layer covers the view.
    fn overdraw(&self, layer: &Layer, surface: &Surface) -> f32 {
        let corner = |index: u32| Vec3::from(surface.vertices[index as usize].position);
        let triangles = surface.triangles.iter().map(|corners| self.triangle(corners.map(corner)));
        let dots = layer.dots.iter().map(|dot| self.capsule(dot.center.into(), dot.center.into(), dot.radius));
        let lines = layer.lines.iter().map(|line| self.capsule(line.from.into(), line.to.into(), line.radius));
        triangles.chain(dots).chain(lines).map(f64::from).sum::<f64>() as f32
    }
}
