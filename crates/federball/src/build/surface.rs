//! Outlines and closed meshes. A face is a triangle, or in 2D an edge whose third corner repeats the second.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

use crate::laws::volume::simplex;
use crate::math::{Bounds, Tree, Vec3, Vector, nearest_on_triangle};

pub(super) type Face = [Vec3; 3];

pub(super) struct Surface {
    faces: Vec<Face>,
    tree: Tree,
    dimensions: usize,
}

impl Surface {
    pub fn new(faces: Vec<Face>, dimensions: usize) -> Self {
        let tree = Tree::of(faces.iter().copied().map(Bounds::of));
        Self { faces, tree, dimensions }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub fn bounds(&self) -> Bounds {
        self.tree.bounds().unwrap_or(Bounds::EMPTY)
    }

    /// A point on the rim of a hole, if there is one: in a closed surface, the faces' boundaries cancel in pairs.
    pub fn opening(&self) -> Option<Vec3> {
        let mut unpaired = BTreeSet::new();
        for face in &self.faces {
            let [a, b, c] = face.map(|corner| corner.0.map(|part| (part + 0.0).to_bits()));
            let sides = [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| from != to);
            let boundary: Vec<_> = if self.dimensions == 2 { vec![[a, a], [b, b]] } else { sides.collect() };
            for key in boundary.into_iter().map(|[from, to]| [from.min(to), from.max(to)]) {
                if !unpaired.remove(&key) {
                    unpaired.insert(key);
                }
            }
        }
        unpaired.first().map(|[end, _]| Vector(end.map(f32::from_bits)))
    }

    /// Whether a ray from the point along x crosses an odd number of faces.
    pub fn encloses(&self, point: Vec3) -> bool {
        let mut inside = false;
        if self.dimensions == 2 {
            self.each_face_in(ray_from(point), |_, [a, b, _]| inside ^= passes(a, b, point, 0));
        } else {
            self.each_pierced(point, |_, _| inside = !inside);
        }
        inside
    }

    /// Gives the place of each triangle that a ray from the point along x goes through, with 1 if it leaves by the
    /// side that is wound anticlockwise and -1 if it enters there.
    pub fn each_pierced(&self, point: Vec3, mut found: impl FnMut(usize, i32)) {
        self.each_face_in(ray_from(point), |place, face| {
            if let Some(winding) = piercing(face, point) {
                found(place, winding);
            }
        });
    }

    /// The nearest point of the surface, if it is within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        self.nearest_where(point, reach, |_, _| true).map(|(_, nearest)| nearest)
    }

    /// As [`Self::nearest`] and with the face, among the faces that `count` at their nearest point.
    pub fn nearest_where(&self, point: Vec3, reach: f32, counts: impl Fn(Face, Vec3) -> bool) -> Option<(Face, Vec3)> {
        let mut nearest = None;
        let least = Cell::new(reach);
        let compare = |place: u32| {
            let face = self.faces[place as usize];
            let corners = face.map(|corner| corner - point);
            let weights = nearest_on_triangle(corners);
            let way = (0..3).fold(Vec3::ZERO, |sum, corner| sum + corners[corner] * weights[corner]);
            if way.length() < least.get() && counts(face, point + way) {
                nearest = Some((face, point + way));
                least.set(way.length());
            }
        };
        self.tree.search(|bounds| bounds.meets(&Bounds::around(point, least.get())), compare);
        nearest
    }

    fn each_face_in(&self, region: Bounds, mut found: impl FnMut(usize, Face)) {
        self.tree.search(|bounds| bounds.meets(&region), |place| found(place as usize, self.faces[place as usize]));
    }
}

fn ray_from(point: Vec3) -> Bounds {
    Bounds { min: point, max: Vector([f32::MAX, point[1], point[2]]) }
}

/// Whether an edge crosses the point's height, beyond the point along `axis`. Both faces of an edge get the same
/// answer, so a ray through it is counted exactly once.
fn passes(a: Vec3, b: Vec3, point: Vec3, axis: usize) -> bool {
    let [low, high, point] = if a[1] < b[1] { [a, b, point] } else { [b, a, point] }.map(|at| at.0.map(f64::from));
    (low[1]..high[1]).contains(&point[1])
        && (high[axis] - low[axis]) * (point[1] - low[1]) > (point[axis] - low[axis]) * (high[1] - low[1])
}

/// If a ray from the point along x goes through a triangle, the sign of its normal's x.
fn piercing([a, b, c]: Face, point: Vec3) -> Option<i32> {
    // The winding number of its shadow about the ray, which is exact where the normal of a sliver is not.
    let sides = [[a, b], [b, c], [c, a]].into_iter().filter(|&[from, to]| passes(from, to, point, 2));
    let winding: i32 = sides.map(|[from, to]| if from[1] > to[1] { 1 } else { -1 }).sum();
    let normal = || (b - a).direction().unwrap_or_default().cross((c - a).direction().unwrap_or_default());
    (winding != 0 && (normal().dot(a - point) > 0.0) == (normal()[0] > 0.0)).then_some(winding)
}

/// Makes corners that differ only by rounding the same, as those along the seam of a turned shape do.
pub(super) fn welded(vertices: &[[f32; 3]]) -> Vec<Vec3> {
    let Bounds { min, max } = Bounds::of(vertices.iter().copied().map(Vector));
    let grain = (max - min).0.into_iter().fold(f32::MIN_POSITIVE, f32::max) / 65_536.0;
    let mut first = HashMap::new();
    let key = |vertex: Vec3| (vertex - min).0.map(|part| (part / grain).round() as u32);
    vertices.iter().copied().map(Vector).map(|vertex| *first.entry(key(vertex)).or_insert(vertex)).collect()
}

/// The area or volume inside faces that are anticlockwise from outside.
pub(super) fn enclosed_volume(nodes: &[Vec3], faces: &[[usize; 3]], dimensions: usize) -> f32 {
    let cone = |face: &[usize; 3]| f64::from(simplex(face.map(|node| nodes[node] - nodes[0]), dimensions).0);
    faces.iter().map(cone).sum::<f64>() as f32
}
