//! How an obstacle's mass is spread: evenly over its shape. Containers, bowls, meshes and what is hollow are thin shells.

use std::f64::consts::PI;

use crate::math::{DVec3, Vec3, Vector};
use crate::{AnyDim, Shape};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    /// The centre of mass, in the shape's coordinates.
    pub center: Vec3,
    /// The moment of inertia about a hinge, over the mass.
    pub gyration: f64,
}

impl Moments {
    /// About the unit `axis` through `pivot`, both in the shape's coordinates.
    pub fn of(shape: &Shape<AnyDim>, pivot: Vec3, axis: DVec3, dimensions: usize) -> Self {
        let mut sums = Sums { axis, dimensions, size: 0.0, first: DVec3::ZERO, second: 0.0 };
        let arm = |point: &[f32; 3]| DVec3::lifted(Vector(*point)) - DVec3::lifted(pivot);
        match shape {
            Shape::Plane { .. } => {}
            Shape::Block { min, max } => sums.add_box(1.0, (arm(min) + arm(max)) * 0.5, arm(max) - arm(min)),
            Shape::Container { min, max } => {
                let (middle, sides) = ((arm(min) + arm(max)) * 0.5, arm(max) - arm(min));
                for (normal, side) in DVec3::AXES.into_iter().zip(sides.0).take(dimensions) {
                    for end in [-0.5, 0.5] {
                        sums.add_box(1.0 / side, middle + normal * (end * side), sides - normal * side);
                    }
                }
            }
            Shape::Bowl { center, radius } => {
                sums.add(1.0, arm(center), 2.0 * f64::from(*radius) * f64::from(*radius) / dimensions as f64);
            }
            Shape::Peg { center, radius } => sums.add_capsule([arm(center); 2], (*radius).into()),
            Shape::Segment { from, to, radius } => sums.add_capsule([arm(from), arm(to)], (*radius).into()),
            Shape::Cylinder { from, to, radius, hollow } => sums.add_cone([arm(from), arm(to)], [*radius; 2], *hollow),
            Shape::Cone { from, to, radius, hollow } => sums.add_cone([arm(from), arm(to)], *radius, *hollow),
            Shape::Polyline { points, radius } => {
                points.windows(2).for_each(|ends| sums.add_capsule([arm(&ends[0]), arm(&ends[1])], (*radius).into()));
            }
            Shape::Polygon { points } => {
                for ends in points[1..].windows(2) {
                    sums.add_triangle([&points[0], &ends[0], &ends[1]].map(arm), |normal| normal.0[2]);
                }
            }
            Shape::Mesh { vertices, triangles } => {
                for corners in triangles {
                    sums.add_triangle(corners.map(|corner| arm(&vertices[corner as usize])), DVec3::length);
                }
            }
        }
        if sums.size == 0.0 {
            return Self { center: shape.center(), gyration: 0.0 };
        }
        Self { center: pivot + (sums.first * (1.0 / sums.size)).rounded(), gyration: sums.second / sums.size }
    }
}

/// Over the parts of a shape, each weighed by its size.
struct Sums {
    axis: DVec3,
    dimensions: usize,
    size: f64,
    first: DVec3,
    second: f64,
}

impl Sums {
    fn off_axis_squared(&self, arm: DVec3) -> f64 {
        let across = self.axis.cross(arm);
        across.dot(across)
    }

    /// `own` is the part's gyration about its own centre.
    fn add(&mut self, size: f64, center: DVec3, own: f64) {
        self.size += size;
        self.first += center * size;
        self.second += size * (own + self.off_axis_squared(center));
    }

    fn add_box(&mut self, size: f64, center: DVec3, sides: DVec3) {
        let edges = DVec3::AXES.into_iter().zip(sides.0);
        self.add(size, center, edges.map(|(axis, side)| self.off_axis_squared(axis * side) / 12.0).sum());
    }

    fn add_triangle(&mut self, corners @ [a, b, c]: [DVec3; 3], size: fn(DVec3) -> f64) {
        let center = (a + b + c) * (1.0 / 3.0);
        let own = corners.iter().map(|&corner| self.off_axis_squared(corner - center) / 12.0).sum();
        self.add(size((b - a).cross(c - a)), center, own);
    }

    /// As three rings or discs, by Gauss's rule, which is exact for the polynomials of up to fourth degree that occur.
    fn add_cone(&mut self, [from, to]: [DVec3; 2], radii: [f32; 2], is_hollow: bool) {
        let (slant, node) = (self.off_axis_squared((to - from).unit()), 0.15f64.sqrt());
        for (share, weight) in [(0.5 - node, 5.0), (0.5, 8.0), (0.5 + node, 5.0)] {
            let radius = f64::from(radii[0]) * (1.0 - share) + f64::from(radii[1]) * share;
            let (size, across) = if is_hollow { (radius, 0.5) } else { (radius * radius, 0.25) };
            self.add(weight * size, from + (to - from) * share, across * radius * radius * (2.0 - slant));
        }
    }

    fn add_capsule(&mut self, [from, to]: [DVec3; 2], radius: f64) {
        let (length, squared) = ((to - from).length(), radius * radius);
        // Of the shaft and of both caps: the size, and the mean square of a coordinate along and across the capsule.
        let (shaft, caps) = (length * length / 12.0, length * length / 4.0);
        let parts = match self.dimensions {
            _ if radius == 0.0 => [[length, shaft, 0.0], [0.0; 3]],
            2 => [
                [2.0 * radius * length, shaft, squared / 3.0],
                [PI * squared, caps + 4.0 / (3.0 * PI) * radius * length + squared / 4.0, squared / 4.0],
            ],
            _ => [
                [PI * squared * length, shaft, squared / 4.0],
                [4.0 / 3.0 * PI * squared * radius, caps + 3.0 / 8.0 * radius * length + squared / 5.0, squared / 5.0],
            ],
        };
        let slant = self.off_axis_squared((to - from).unit());
        for [size, along, across] in parts {
            self.add(size, (from + to) * 0.5, along * slant + across * (2.0 - slant));
        }
    }
}
