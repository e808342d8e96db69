//! Bending: the energy `k·θ²/2` of a kink `θ`, with the `k` that a beam or a plate of that stiffness would have.

use crate::math::Vec3;

/// How far something is bent, and how that changes with each of its balls.
pub(crate) struct Kink {
    pub angle: f32,
    pub gradients: [Vec3; 4],
}

/// Of a rope at a ball, from which `before` and `after` lead to its neighbours: `θ = |t₂ − t₁|`, with the links'
/// directions `t`. For links of length `l`, `k = E·I/l` (Bergou and others 2008). The balls come in the order: the
/// middle one, the one before, the one after. A straight rope has none.
pub(crate) fn of_rope(before: Vec3, after: Vec3) -> Option<Kink> {
    let (back, on) = (before.direction()?, after.direction()?);
    let inwards = (back + on).direction()?;
    let [first, last] = [(back, before), (on, after)].map(|(way, link)| inwards.across(way) * (1.0 / link.length()));
    Some(Kink { angle: (back + on).length(), gradients: [-(first + last), first, last, Vec3::ZERO] })
}

/// Of two triangles at their common edge (Bridson and others 2003): the angle between their planes. `edge` leads to that
/// edge's other end, and `wings` to their third corners. The balls come in that order.
pub(crate) fn of_sheet(edge: Vec3, wings: [Vec3; 2]) -> Option<Kink> {
    let (normals, length) = ([edge.cross(wings[0]), wings[1].cross(edge)], edge.length());
    let [first, second] = [normals[0].direction()?, normals[1].direction()?];
    let angle = libm::atan2f(second.cross(first).dot(edge) / length, first.dot(second));
    let [c, d] = [(first, normals[0]), (second, normals[1])].map(|(unit, normal)| unit * (length / normal.length()));
    let shares = wings.map(|wing| wing.dot(edge) / (length * length));
    let b = -(c * shares[0] + d * shares[1]);
    Some(Kink { angle, gradients: [-(b + c + d), b, c, d] })
}

/// The `k` of a sheet's edge over the bending stiffness `D`: `|e|²/(A₁ + A₂)` (Grinspun and others 2003). A square grid
/// that folded only along its rows would then have the stiffness `D`.
pub(crate) fn sheet_factor(edge: Vec3, wings: [Vec3; 2]) -> f32 {
    2.0 * edge.length_squared() / (edge.cross(wings[0]).length() + edge.cross(wings[1]).length())
}
