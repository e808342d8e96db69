//! Bodies as smooth shapes.

use std::collections::BinaryHeap;

use federball::{Body, BodyKind};
use glam::Vec3;

use super::{Painter, faded, index_of};
use crate::palette::mix;
use crate::{ColorBy, Dot, Rgba, Vertex};

const WHITE: Rgba = [255; 4];
const SHADE: Rgba = [40, 16, 70, 255];

/// A body with its balls as places in the world's slices.
struct Parts {
    kind: BodyKind,
    is_rigid: bool,
    balls: Vec<usize>,
    skin: Vec<[usize; 3]>,
    springs: Vec<[usize; 2]>,
}

impl Painter<'_> {
    pub(super) fn bodies(&mut self) {
        let ids: Vec<_> = self.world.bodies().map(|(id, _)| id).collect();
        let mut springs = vec![Vec::new(); ids.len()];
        for link in &self.links {
            if let Some(body) = link.body {
                springs[ids.partition_point(|&id| id < body)].push(link.ends);
            }
        }
        for ((_, body), springs) in self.world.bodies().zip(springs) {
            let parts = self.parts(body, springs);
            if self.view.springs {
                // Dimmed, so that the springs stand out.
                parts
                    .balls
                    .iter()
                    .for_each(|&ball| self.colors[ball] = mix(self.colors[ball], self.palette.interior, 0.7));
            }
            let drawn = match parts.kind {
                BodyKind::Rope | BodyKind::Clump => false,
                _ if self.list.is_3d => self.surface(&parts),
                _ => self.silhouette(&parts),
            };
            if !drawn && parts.is_rigid {
                self.clump(&parts);
            } else if !drawn {
                self.strands(&parts);
            }
        }
    }

    fn parts(&self, body: &Body, mut springs: Vec<[usize; 2]>) -> Parts {
        let index = |id| index_of(self.world, id);
        if body.kind == BodyKind::Rope {
            // Not those that resist bending.
            springs.retain(|ends| ends[0].abs_diff(ends[1]) == 1);
        }
        let skin = body.skin.iter().map(|face| face.map(index)).collect();
        Parts {
            kind: body.kind,
            is_rigid: body.rigid,
            balls: body.balls.iter().copied().map(index).collect(),
            skin,
            springs,
        }
    }

    /// Fused balls, in 2D inside one rim. A bar leads to each that touches none of those just before it.
    fn clump(&mut self, parts: &Parts) {
        /// The balls before one that are looked at, so that a large clump takes no long search.
        const LOOK_BACK: usize = 32;
        let radii = self.world.radii();
        let color = mean_color(parts.balls.iter().map(|&ball| self.colors[ball]));
        let edge = mix(color, SHADE, 0.3);
        for (place, &ball) in parts.balls.iter().enumerate() {
            let gap = |&other: &usize| self.position(ball).distance(self.position(other)) - radii[ball] - radii[other];
            let nearest =
                parts.balls[place.saturating_sub(LOOK_BACK)..place].iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            if let Some(&other) = nearest.filter(|other| gap(other) > -0.05 * radii[ball]) {
                self.list.solids.line(
                    self.position(ball),
                    self.position(other),
                    0.35 * radii[ball].min(radii[other]),
                    edge,
                );
            }
        }
        if self.list.is_3d {
            return parts.balls.iter().for_each(|&ball| self.body_ball(ball));
        }
        let rim =
            0.15 * parts.balls.iter().map(|&ball| radii[ball]).filter(|&radius| radius > 0.0).fold(f32::MAX, f32::min);
        for (inset, color) in [(0.0, edge), (rim, color)] {
            for &ball in parts.balls.iter().filter(|&&ball| radii[ball] > 0.0) {
                self.list.solids.line(self.position(ball), self.position(ball), radii[ball] - inset, color);
            }
        }
    }

    /// Springs as thick as their balls: a rope, or a body that has been cut open.
    fn strands(&mut self, parts: &Parts) {
        let mut joined = vec![false; parts.balls.len()];
        let longest = if parts.kind == BodyKind::Rope { f32::INFINITY } else { 1.5 * self.shortest_spring(parts) };
        for &[from, to] in &parts.springs {
            let (ends, color) =
                ([self.position(from), self.position(to)], mix(self.colors[from], self.colors[to], 0.5));
            if parts.kind == BodyKind::Jelly || ends[0].distance(ends[1]) <= longest {
                self.list.solids.line(ends[0], ends[1], self.world.radii()[from], color);
                for end in [from, to] {
                    joined[parts.balls.partition_point(|&ball| ball < end)] = true;
                }
            }
        }
        for (&ball, _) in parts.balls.iter().zip(joined).filter(|(_, joined)| !joined) {
            self.body_ball(ball);
        }
    }

    fn shortest_spring(&self, parts: &Parts) -> f32 {
        let lengths = parts.springs.iter().map(|&[from, to]| self.position(from).distance(self.position(to)));
        lengths.fold(f32::INFINITY, f32::min)
    }

    fn body_ball(&mut self, ball: usize) {
        let (center, radius) = (self.world.positions()[ball], self.world.radii()[ball]);
        self.list.solids.dots.push(Dot { center, radius, color: self.colors[ball] });
    }

    /// A 3D skin, pushed out to its balls' surface. Returns false for a jelly that has been cut open.
    fn surface(&mut self, parts: &Parts) -> bool {
        let local = |ball: usize| parts.balls.partition_point(|&other| other < ball);
        let mut normals = vec![Vec3::ZERO; parts.balls.len()];
        // Around a corner of a closed skin, each neighbour comes once before it and once after.
        let mut open = vec![0_usize; parts.balls.len()];
        for face in &parts.skin {
            let corners = face.map(|ball| self.position(ball));
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            for (turn, corner) in face.map(local).into_iter().enumerate() {
                normals[corner] += normal;
                open[corner] = open[corner].wrapping_add(face[(turn + 1) % 3]).wrapping_sub(face[(turn + 2) % 3]);
            }
        }
        if parts.kind == BodyKind::Jelly && (parts.skin.is_empty() || open.iter().any(|&sum| sum != 0)) {
            return false;
        }
        let first = self.list.solids.surface.vertices.len() as u32;
        for (&ball, normal) in parts.balls.iter().zip(normals) {
            if normal == Vec3::ZERO && parts.kind != BodyKind::Jelly {
                self.body_ball(ball);
            }
            let normal = normal.normalize_or(Vec3::Y);
            let lift = if parts.kind == BodyKind::Cloth { 0.0 } else { self.world.radii()[ball] };
            let position = (self.position(ball) + lift * normal).into();
            self.list.solids.surface.vertices.push(Vertex {
                position,
                normal: normal.into(),
                color: self.colors[ball],
            });
        }
        let triangles = parts.skin.iter().map(|face| face.map(|ball| first + local(ball) as u32));
        self.list.solids.surface.triangles.extend(triangles);
        true
    }

    /// A 2D skin, filled. Returns false if it is not closed.
    fn silhouette(&mut self, parts: &Parts) -> bool {
        let Some(loops) = closed_loops(&parts.skin) else { return false };
        let loops: Vec<Vec<Vec3>> =
            loops.iter().map(|ring| ring.iter().map(|&ball| self.position(ball)).collect()).collect();
        let radius = self.world.radii()[parts.skin[0][0]];
        let color = mean_color(parts.balls.iter().map(|&ball| self.colors[ball]));
        let (outlines, holes): (Vec<_>, Vec<_>) = loops.iter().partition(|ring| signed_area(ring) >= 0.0);
        if outlines.is_empty() {
            return false;
        }
        if parts.is_rigid {
            // Its true form: the skin, as thick as its balls. Their inner edge shows as a frame.
            for outline in outlines {
                let own_holes = holes.iter().copied().filter(|hole| encloses(outline, hole[0]));
                self.list
                    .solids
                    .area(&Vec::from_iter([outline].into_iter().chain(own_holes).map(Vec::as_slice)), color);
            }
            for (radius, color) in [(radius, mix(color, SHADE, 0.3)), (0.7 * radius, color)] {
                loops.iter().for_each(|ring| self.list.solids.outline(ring, radius, color));
            }
            return true;
        }
        for outline in outlines {
            let thickness = signed_area(outline).sqrt();
            let rim = (0.035 * thickness).min(radius);
            let rings = |inset: f32| -> Vec<Vec<Vec3>> {
                let own_holes = holes.iter().copied().filter(|hole| encloses(outline, hole[0]));
                [outline].into_iter().chain(own_holes).map(|ring| smoothed(&grown(ring, radius - inset))).collect()
            };
            let inside = if parts.kind == BodyKind::Balloon { mix(color, self.palette.interior, 0.45) } else { color };
            let edge = if parts.kind == BodyKind::Balloon { color } else { mix(color, SHADE, 0.3) };
            for (inset, color) in [(0.0, edge), (rim, inside)] {
                self.list.solids.area(&rings(inset).iter().map(Vec::as_slice).collect::<Vec<_>>(), color);
            }
            if self.view.color_by == ColorBy::Ball && !self.view.springs {
                self.glint(&smoothed(&grown(outline, radius - 3.6 * rim)), 0.8 * rim, inside);
            }
        }
        if self.view.color_by != ColorBy::Ball && parts.kind == BodyKind::Jelly {
            for &[from, to] in &parts.springs {
                let color = faded(mix(self.colors[from], self.colors[to], 0.5), 0.5);
                self.list.solids.line(self.position(from), self.position(to), 0.6 * radius, color);
            }
        }
        true
    }

    /// A highlight along the part of a ring that lies towards the top left.
    fn glint(&mut self, ring: &[Vec3], radius: f32, color: Rgba) {
        let center = ring.iter().sum::<Vec3>() / ring.len() as f32;
        for ends in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let facing = (ends.0.midpoint(*ends.1) - center).normalize_or_zero().dot(Vec3::new(-0.6, 0.8, 0.0));
            let strength = (facing - 0.86) / 0.14;
            if strength > 0.1 && (ends.0 - center).cross(ends.1 - center).z > 0.0 {
                self.list.solids.line(*ends.0, *ends.1, radius * strength.sqrt(), mix(color, WHITE, 0.6));
            }
        }
    }
}

/// Joins directed edges into loops; `None` if there are none, or if any is left open.
fn closed_loops(skin: &[[usize; 3]]) -> Option<Vec<Vec<usize>>> {
    // A heap takes far less code than a sort, which matters on the web.
    let edges: BinaryHeap<_> = skin.iter().map(|&[from, to, _]| (from, to, false)).collect();
    let mut edges = edges.into_sorted_vec();
    let mut loops = Vec::new();
    for first in 0..edges.len() {
        let (start, mut ring, mut edge) = (edges[first].0, Vec::new(), first);
        while !edges[edge].2 {
            let (from, to, _) = edges[edge];
            edges[edge].2 = true;
            ring.push(from);
            if to != start {
                let leaving = edges.partition_point(|edge| edge.0 < to)..edges.partition_point(|edge| edge.0 <= to);
                edge = leaving.into_iter().find(|&next| !edges[next].2)?;
            }
        }
        if ring.len() > 2 {
            loops.push(ring);
        }
    }
    (!loops.is_empty()).then_some(loops)
}

fn sides(ring: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn signed_area(ring: &[Vec3]) -> f32 {
    0.5 * sides(ring).map(|(from, to)| (from - ring[0]).cross(to - ring[0]).z).sum::<f32>()
}

fn encloses(ring: &[Vec3], point: Vec3) -> bool {
    let crosses = |&(from, to): &(Vec3, Vec3)| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).cross(point - from).z > 0.0) == (to.y > from.y)
    };
    sides(ring).filter(crosses).count() % 2 == 1
}

/// The ring moved outwards, which is to the right of its direction.
fn grown(ring: &[Vec3], distance: f32) -> Vec<Vec3> {
    let at = |index: usize| ring[index % ring.len()];
    let outward = |index: usize| (at(index + 2) - at(index)).cross(Vec3::Z).normalize_or_zero();
    (0..ring.len()).map(|index| at(index + 1) + distance * outward(index)).collect()
}

/// Chaikin's corner cutting, twice.
fn smoothed(ring: &[Vec3]) -> Vec<Vec3> {
    let cut = |ring: &[Vec3]| sides(ring).flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect::<Vec<_>>();
    cut(&cut(ring))
}

fn mean_color(colors: impl ExactSizeIterator<Item = Rgba>) -> Rgba {
    let count = colors.len().max(1);
    let sums = colors.fold([0; 4], |sums: [usize; 4], color| std::array::from_fn(|i| sums[i] + usize::from(color[i])));
    sums.map(|sum| (sum / count) as u8)
}
