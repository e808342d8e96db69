//! Simple shapes as triangles, areas and lines.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::{Area, Layer, Line, Rgba, Surface, Vertex};

const CIRCLE_POINTS: usize = 128;

/// The corners of a box's faces, anticlockwise from outside. Bit 0, 1 and 2 of a corner tell its side in x, y and z.
const BOX_FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

pub(super) fn circle(center: Vec3, radius: f32, [u, v]: [Vec3; 2]) -> Vec<Vec3> {
    let around = (0..CIRCLE_POINTS).map(|step| Vec2::from_angle(TAU * step as f32 / CIRCLE_POINTS as f32));
    around.map(|direction| center + radius * (u * direction.x + v * direction.y)).collect()
}

/// The outline of a box in 2D.
pub(super) fn rectangle(corners: &[Vec3; 8]) -> Vec<Vec3> {
    [0, 1, 3, 2].map(|corner| corners[corner]).to_vec()
}

impl Layer {
    /// Adds all that another holds, in one colour.
    pub(super) fn add_in_color(&mut self, other: Self, color: Rgba) {
        let first = self.surface.vertices.len() as u32;
        self.surface.triangles.extend(other.surface.triangles.iter().map(|corners| corners.map(|it| first + it)));
        self.surface.vertices.extend(other.surface.vertices.into_iter().map(|vertex| Vertex { color, ..vertex }));
        self.areas.extend(other.areas.into_iter().map(|area| Area { color, ..area }));
        self.lines.extend(other.lines.into_iter().map(|line| Line { color, ..line }));
        self.dots.extend(other.dots.into_iter().map(|dot| crate::Dot { color, ..dot }));
    }

    pub(super) fn clear(&mut self) {
        self.areas.clear();
        self.surface.vertices.clear();
        self.surface.triangles.clear();
        self.lines.clear();
        self.dots.clear();
    }

    pub(super) fn line(&mut self, from: Vec3, to: Vec3, radius: f32, color: Rgba) {
        self.lines.push(Line { from: from.into(), to: to.into(), radius, color });
    }

    pub(super) fn chain(&mut self, points: &[Vec3], radius: f32, color: Rgba) {
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1], radius, color));
    }

    pub(super) fn outline(&mut self, points: &[Vec3], radius: f32, color: Rgba) {
        self.chain(points, radius, color);
        if let [first, _, .., last] = *points {
            self.line(last, first, radius, color);
        }
    }

    pub(super) fn box_edges(&mut self, corners: &[Vec3; 8], radius: f32, color: Rgba) {
        for (corner, axis) in (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))) {
            if corner & axis == 0 {
                self.line(corners[corner], corners[corner | axis], radius, color);
            }
        }
    }

    /// Fills the first ring, but for the others.
    pub(super) fn area(&mut self, rings: &[&[Vec3]], color: Rgba) {
        let mut area = Area { points: Vec::new(), holes: Vec::new(), color };
        for ring in rings {
            if !area.points.is_empty() {
                area.holes.push(area.points.len() as u32);
            }
            area.points.extend(ring.iter().map(|point| [point.x, point.y]));
        }
        self.areas.push(area);
    }
}

impl Surface {
    /// A flat convex face, anticlockwise from its front.
    pub(super) fn face(&mut self, corners: &[Vec3], color: Rgba) {
        let [a, b, c, ..] = *corners else { return };
        let normal = (b - a).normalize_or_zero().cross(c - a).normalize_or(Vec3::Y).into();
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&corner| Vertex { position: corner.into(), normal, color }));
        self.triangles.extend((first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]));
    }

    pub(super) fn cuboid(&mut self, corners: &[Vec3; 8], inside_out: bool, color: Rgba) {
        for mut face in BOX_FACES {
            if inside_out {
                face.reverse();
            }
            self.face(&face.map(|corner| corners[corner]), color);
        }
    }

    /// A sphere that faces inwards.
    pub(super) fn hollow(&mut self, center: Vec3, radius: f32, color: Rgba) {
        const RINGS: u32 = 32;
        const AROUND: u32 = 2 * RINGS;
        let first = self.vertices.len() as u32;
        let index = |ring: u32, step: u32| first + ring * AROUND + step % AROUND;
        for (ring, step) in (0..=RINGS).flat_map(|ring| (0..AROUND).map(move |step| (ring, step))) {
            let [down, around] = [ring, step].map(|count| Vec2::from_angle(PI * count as f32 / RINGS as f32));
            let outward = Vec3::new(down.y * around.x, down.x, down.y * around.y);
            self.vertices.push(Vertex {
                position: (center + radius * outward).into(),
                normal: (-outward).into(),
                color,
            });
            if ring < RINGS {
                let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, on)| index(ring + down, step + on));
                self.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
    }
}
