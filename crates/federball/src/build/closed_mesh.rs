//! What a closed mesh encloses, where its parts may overlap, touch, or lie inside each other.
//!
//! A *part* is a set of triangles that are joined by their edges. Parts unite, except that one which lies wholly inside
//! another is a cavity in it, unless both are wound the same way.

use std::collections::HashMap;

use super::surface::{Face, Surface};
use crate::math::{Bounds, Vec3, Vector};

/// As a share of the mesh's size: gaps narrower than this are shut. It is twice the grain of the welding.
const HAIR: f32 = 1.0 / 32_768.0;

pub(super) struct ClosedMesh {
    surface: Surface,
    part_of_face: Vec<usize>,
    parts: Vec<Part>,
    /// [`HAIR`] as a length.
    hair: f32,
}

#[derive(Clone)]
struct Part {
    bounds: Bounds,
    /// Whether all its faces are wound alike, so that each edge is passed as often one way as the other.
    is_oriented: bool,
    /// Negative if it is wound inside out.
    volume: f64,
    is_cavity: bool,
}

impl ClosedMesh {
    pub fn new(surface: Surface) -> Self {
        let Bounds { min, max } = surface.bounds();
        let largest = |vector: Vec3| vector.0.into_iter().map(f32::abs).fold(0.0, f32::max);
        let rounding = 4.0 * f32::EPSILON * largest(min).max(largest(max));
        let (part_of_face, parts) = parts_of(surface.faces());
        let mut mesh = Self { surface, part_of_face, parts, hair: rounding.max(HAIR * largest(max - min)) };
        mesh.find_cavities();
        mesh
    }

    pub fn bounds(&self) -> Bounds {
        self.surface.bounds()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.parts_around(point).map(|part| if self.parts[part].is_cavity { -1 } else { 1 }).sum::<i32>() > 0
    }

    /// Whether a whole ball lies inside.
    pub fn holds(&self, point: Vec3, reach: f32) -> bool {
        if !self.contains(point) {
            return false;
        }
        // Where two parts cross, the nearest points of both can be buried while the crease between them is not.
        let is_clear_of_creases = || directions().all(|direction| self.contains(point + direction * reach));
        self.surface.nearest(point, reach).is_none() || (self.nearest(point, reach).is_none() && is_clear_of_creases())
    }

    /// The nearest point within `reach` of a face that is not buried there.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        // The nearest of all is nearly always exposed, which spares looking at the others.
        let (face, nearest) = self.surface.nearest_where(point, reach, |_, _| true)?;
        if self.is_exposed(face, nearest) {
            return Some(nearest);
        }
        self.surface.nearest_where(point, reach, |face, at| self.is_exposed(face, at)).map(|(_, nearest)| nearest)
    }

    fn is_exposed(&self, [a, b, c]: Face, point: Vec3) -> bool {
        let unit = |vector: Vec3| vector.direction().unwrap_or_default();
        let Some(normal) = unit(b - a).cross(unit(c - a)).direction() else { return false };
        // Off the face's rim, where its neighbours would decide.
        let to_middle = (a + b + c) * (1.0 / 3.0) - point;
        let within = point + unit(to_middle) * to_middle.length().min(4.0 * self.hair);
        !(self.contains(within + normal * self.hair) && self.contains(within - normal * self.hair))
    }

    /// By the winding number, which holds for a part that passes through itself; by its parity for one not oriented.
    fn parts_around(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let mut windings = Vec::<(usize, i32)>::new();
        self.surface.each_pierced(point, |face, winding| {
            let part = self.part_of_face[face];
            match windings.iter_mut().find(|(other, _)| *other == part) {
                Some((_, sum)) => *sum += winding,
                None => windings.push((part, winding)),
            }
        });
        let encloses = |&(part, sum): &(usize, i32)| if self.parts[part].is_oriented { sum != 0 } else { sum % 2 != 0 };
        windings.into_iter().filter(encloses).map(|(part, _)| part)
    }

    fn find_cavities(&mut self) {
        if self.parts.len() < 2 {
            return;
        }
        let sizes = Vec::from_iter(self.parts.iter().map(|part| (part.bounds.max - part.bounds.min).length()));
        let mut hosts = vec![None::<Vec<usize>>; self.parts.len()];
        for (&[a, b, c], &part) in self.surface.faces().iter().zip(&self.part_of_face) {
            for point in [a, b, c, (a + b + c) * (1.0 / 3.0)] {
                if hosts[part].as_ref().is_some_and(Vec::is_empty) {
                    break;
                }
                // A little inwards, since a cavity may reach the surface.
                let inwards = (self.parts[part].bounds.center() - point).direction().unwrap_or_default();
                let around = self.parts_around(point + inwards * (2.0 * self.hair));
                let is_host = |host: &usize| {
                    hosts[part].as_ref().map_or(sizes[*host] > sizes[part], |hosts| hosts.contains(host))
                };
                hosts[part] = Some(around.filter(is_host).collect());
            }
        }
        let mut largest_first = Vec::from_iter(0..self.parts.len());
        largest_first.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
        for part in largest_first {
            if let Some(&host) = hosts[part].iter().flatten().min_by(|&&a, &&b| sizes[a].total_cmp(&sizes[b])) {
                let [inner, outer] = [&self.parts[part], &self.parts[host]];
                let is_wound_alike = inner.is_oriented && outer.is_oriented && inner.volume * outer.volume > 0.0;
                self.parts[part].is_cavity = outer.is_cavity == is_wound_alike;
            }
        }
    }
}

/// Each face's part, and the parts.
fn parts_of(faces: &[Face]) -> (Vec<usize>, Vec<Part>) {
    struct Edge {
        faces: Vec<usize>,
        /// How much more often it is passed one way than the other.
        excess: i32,
    }
    let sides = |face: Face| {
        let [a, b, c] = face.map(|corner| corner.0.map(|part| (part + 0.0).to_bits()));
        [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| from != to)
    };
    let mut edges = HashMap::new();
    for (place, &face) in faces.iter().enumerate() {
        for [from, to] in sides(face) {
            let edge = edges.entry([from.min(to), from.max(to)]).or_insert(Edge { faces: Vec::new(), excess: 0 });
            edge.faces.push(place);
            edge.excess += if from < to { 1 } else { -1 };
        }
    }

    let mut part_of_face = vec![None; faces.len()];
    let mut parts = Vec::new();
    for first in 0..faces.len() {
        if part_of_face[first].is_some() {
            continue;
        }
        let mut part = Part { bounds: Bounds::EMPTY, is_oriented: true, volume: 0.0, is_cavity: false };
        let mut pending = vec![first];
        while let Some(place) = pending.pop() {
            if part_of_face[place].replace(parts.len()).is_some() {
                continue;
            }
            part.bounds = part.bounds.with(Bounds::of(faces[place]));
            part.volume += cone_volume(faces[first][0], faces[place]);
            for edge in sides(faces[place]).filter_map(|[from, to]| edges.remove(&[from.min(to), from.max(to)])) {
                part.is_oriented &= edge.excess == 0;
                pending.extend(edge.faces);
            }
        }
        parts.push(part);
    }
    (part_of_face.into_iter().flatten().collect(), parts)
}

fn cone_volume(apex: Vec3, face: Face) -> f64 {
    let [a, b, c] = face.map(|corner| (corner - apex).0.map(f64::from));
    (0..3).map(|x| a[x] * (b[(x + 1) % 3] * c[(x + 2) % 3] - b[(x + 2) % 3] * c[(x + 1) % 3])).sum::<f64>() / 6.0
}

/// 98 directions, through the points on the faces of a cube of 5 by 5 by 5.
fn directions() -> impl Iterator<Item = Vec3> {
    let points = (0..125i16).map(|place| [place % 5, place / 5 % 5, place / 25].map(|step| f32::from(step - 2)));
    points.filter(|point| point.iter().any(|part| part.abs() == 2.0)).filter_map(|point| Vector(point).direction())
}
