//! Signed areas and volumes, for the cells of jellies and the gas in balloons.

use crate::math::{Vec3, Vector};

/// The area of the triangle, or the volume of the tetrahedron, between the origin and `corners`, and how it changes
/// with each corner. In 2D the third corner is not used.
#[inline]
pub(crate) fn simplex([a, b, c]: [Vec3; 3], dimensions: usize) -> (f32, [Vec3; 3]) {
    let gradients = if dimensions == 2 {
        [Vector([b[1], -b[0], 0.0]) * 0.5, Vector([-a[1], a[0], 0.0]) * 0.5, Vec3::ZERO]
    } else {
        [b.cross(c), c.cross(a), a.cross(b)].map(|area| area * (1.0 / 6.0))
    };
    (a.dot(gradients[0]), gradients)
}

/// The force of a unit pressure on each corner of a face of a skin.
#[inline]
pub(crate) fn face_push([a, b, c]: [Vec3; 3], dimensions: usize) -> Vec3 {
    let side = b - a;
    if dimensions == 2 { Vector([side[1], -side[0], 0.0]) * 0.5 } else { side.cross(c - a) * (1.0 / 6.0) }
}

/// Boyle's law, `p = gas / V`. A skin that is crushed flat or turned inside out counts as holding a little still.
pub(crate) fn pressure(gas: f32, volume: f32, rest_volume: f32) -> f32 {
    let volume = volume.max(0.05 * rest_volume.abs());
    if volume > 0.0 { gas / volume } else { 0.0 }
}
