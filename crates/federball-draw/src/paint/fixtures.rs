//! Obstacles, emitters, sinks and attractors.

use federball::{AnyDim, Obstacle, Pose, Shape};
use glam::Vec3;

use super::shapes::{circle, rectangle};
use super::{Painter, faded};
use crate::fit::posed_obstacles;
use crate::palette::{mix, opaque};
use crate::{Bounds, Dot, Rgba};

/// A plane is drawn this many times as wide as the region on show.
const PLANE_REACH: f32 = 40.0;

impl Painter<'_> {
    pub(super) fn obstacles(&mut self) {
        // Balls are left out of this, or walls would thicken as one flies off.
        let size = self.view.bounds.or_else(|| Bounds::of_obstacles(self.world)).map_or(self.stage, |all| all.size());
        for (obstacle, pose) in posed_obstacles(self.world) {
            if obstacle.sensor {
                self.sensor(obstacle, &pose, 0.003 * size);
                continue;
            }
            self.obstacle(obstacle, &pose, 0.003 * size);
            if !self.list.is_3d {
                self.marks(obstacle, &pose, 0.003 * size);
            }
        }
    }

    /// Its shape, see-through: in 2D behind the balls, and in 3D as glass.
    fn sensor(&mut self, obstacle: &Obstacle<AnyDim>, pose: &Pose<AnyDim>, thin: f32) {
        let solids = std::mem::take(&mut self.list.solids);
        self.obstacle(obstacle, pose, thin);
        let own = std::mem::replace(&mut self.list.solids, solids);
        let color = faded(obstacle.color.map_or(self.palette.emitter, opaque), 0.25);
        if self.list.is_3d { &mut self.list.glass } else { &mut self.list.backdrop }.add_in_color(own, color);
    }

    /// `thin` is the radius of what has no thickness.
    fn obstacle(&mut self, obstacle: &Obstacle<AnyDim>, pose: &Pose<AnyDim>, thin: f32) {
        let place = |point: &[f32; 3]| Vec3::from(pose.apply(*point));
        let corners = |min, max, margin: f32| {
            let [min, max] = [Vec3::from(min) - margin, Vec3::from(max) + margin].map(Vec3::into);
            Bounds { min, max }.corners().map(|corner| place(&corner.into()))
        };
        let color = obstacle.color.map_or(self.palette.obstacle, opaque);
        let floor = obstacle.color.map_or(self.palette.floor, opaque);
        let list = &mut *self.list;
        match (&obstacle.shape, list.is_3d) {
            (&Shape::Container { min, max }, false) => {
                let flat = |corners: [Vec3; 8]| rectangle(&corners.map(|corner| corner.with_z(0.0)));
                list.backdrop.area(&[&flat(corners(min, max, 0.0))], self.palette.interior);
                list.solids.outline(&flat(corners(min, max, thin)), thin, color);
            }
            (&Shape::Container { min, max }, true) => {
                list.backdrop.surface.cuboid(&corners(min, max, 0.0), true, floor);
                list.glass.box_edges(&corners(min, max, 0.0), 0.6 * thin, faded(color, 0.8));
            }
            (&Shape::Bowl { center, radius }, _) => self.bowl(obstacle, pose, place(&center), radius, thin),
            (Shape::Plane { point, normal }, _) => {
                self.plane(obstacle, place(point), Vec3::from(pose.rotate(*normal)).normalize_or(Vec3::Y), thin);
            }
            (Shape::Segment { from, to, radius }, _) => {
                list.solids.line(place(from), place(to), if *radius > 0.0 { *radius } else { 0.6 * thin }, color);
            }
            (Shape::Polyline { points, radius }, _) => {
                let points: Vec<_> = points.iter().map(place).collect();
                list.solids.chain(&points, if *radius > 0.0 { *radius } else { 0.6 * thin }, color);
            }
            (Shape::Polygon { points }, _) => list.solids.area(&[&points.iter().map(place).collect::<Vec<_>>()], color),
            (&Shape::Block { min, max }, false) => list.solids.area(&[&rectangle(&corners(min, max, 0.0))], color),
            (&Shape::Block { min, max }, true) => list.solids.surface.cuboid(&corners(min, max, 0.0), false, color),
            (&Shape::Peg { center, radius }, _) => {
                list.solids.dots.push(Dot { center: place(&center).into(), radius, color });
            }
            (Shape::Mesh { vertices, triangles }, _) => {
                // A mesh is often a vessel, so it is see-through unless it was given a colour.
                let (layer, opacity) =
                    if obstacle.color.is_some() { (&mut list.solids, 1.0) } else { (&mut list.glass, 0.4) };
                for triangle in triangles {
                    layer
                        .surface
                        .face(&triangle.map(|corner| place(&vertices[corner as usize])), faded(color, opacity));
                }
            }
            _ => {}
        }
    }

    fn bowl(&mut self, obstacle: &Obstacle<AnyDim>, pose: &Pose<AnyDim>, center: Vec3, radius: f32, thin: f32) {
        let color = obstacle.color.map_or(self.palette.obstacle, opaque);
        let [x, y, z] = Vec3::AXES.map(|axis| Vec3::from(pose.rotate(axis.into())));
        let turns = obstacle.angular_velocity != [0.0; 3] || obstacle.hinge.is_some();
        if self.list.is_3d {
            self.list.backdrop.surface.hollow(center, radius, obstacle.color.map_or(self.palette.floor, opaque));
            for &axes in &[[x, z], [x, y], [y, z]][..if turns { 3 } else { 1 }] {
                self.list.glass.outline(&circle(center, radius, axes), 0.6 * thin, faded(color, 0.8));
            }
        } else {
            let wall = if turns { 2.5 } else { 1.0 } * thin;
            let rim = circle(center, radius + wall, [x, y]);
            self.list.backdrop.area(&[&rim], self.palette.interior);
            self.list.solids.outline(&rim, wall, color);
            // Rivets show the turning.
            for rivet in rim.iter().step_by(4).filter(|_| turns) {
                let color = self.palette.background;
                self.list.glass.dots.push(Dot { center: rivet.to_array(), radius: 0.5 * wall, color });
            }
        }
    }

    fn plane(&mut self, obstacle: &Obstacle<AnyDim>, point: Vec3, normal: Vec3, thin: f32) {
        let offset = self.center - point;
        let (middle, reach) = (self.center - normal * offset.dot(normal), PLANE_REACH * self.stage);
        if self.list.is_3d {
            let (u, v) = normal.any_orthonormal_pair();
            let corners = [u, v, -u, -v].map(|towards| middle + reach * towards);
            self.list.backdrop.surface.face(&corners, obstacle.color.map_or(self.palette.floor, opaque));
        } else {
            let color = obstacle.color.map_or(self.palette.obstacle, opaque);
            let [from, to] = [reach, -reach].map(|along| middle + normal.cross(Vec3::Z) * along);
            let strip = |depth: f32| [from, to, to - normal * depth, from - normal * depth];
            self.list.backdrop.area(&[&strip(reach)], mix(self.palette.background, color, 0.22));
            self.list.solids.area(&[&strip(2.0 * thin)], color);
        }
    }

    pub(super) fn sources(&mut self) {
        let (is_3d, glass) = (self.list.is_3d, &mut self.list.glass);
        for (_, sink) in self.world.sinks() {
            let corners = Bounds { min: sink.min, max: sink.max }.corners();
            let (fill, edge) = (faded(self.palette.sink, 0.1), faded(self.palette.sink, 0.5));
            if is_3d {
                // All of a vast sink would tint the whole picture.
                let min = Vec3::from(sink.min).max(self.center - 0.5 * self.stage);
                let max = Vec3::from(sink.max).min(self.center + 0.5 * self.stage);
                let on_show = Bounds { min: min.into(), max: max.into() };
                let corners = if min.cmplt(max).all() { on_show.corners() } else { corners };
                glass.surface.cuboid(&corners, false, fill);
                glass.box_edges(&corners, 0.0, edge);
            } else {
                self.list.backdrop.area(&[&rectangle(&corners)], fill);
                self.list.backdrop.outline(&rectangle(&corners), 0.0, edge);
            }
        }
        for (_, attractor) in self.world.attractors() {
            let color = faded(self.palette.force, 0.15);
            glass.dots.push(Dot { center: attractor.position, radius: attractor.radius, color });
        }
        for (_, emitter) in self.world.emitters() {
            let color: Rgba = emitter.color.map_or(self.palette.emitter, opaque);
            let forward = Vec3::from(emitter.velocity).normalize_or(Vec3::NEG_Y);
            let (radius, half_width) = (emitter.radius[1], emitter.spread + 1.6 * emitter.radius[1]);
            let (mouth, back) = (Vec3::from(emitter.position) + forward * radius, forward * 2.6 * radius);
            if is_3d {
                glass.outline(&circle(mouth, half_width, forward.any_orthonormal_pair().into()), 0.3 * radius, color);
            } else {
                let side = forward.cross(Vec3::Z) * half_width;
                let cup = [mouth - side, mouth - side - back, mouth + side - back, mouth + side];
                glass.area(&[&cup], faded(color, 0.25));
                glass.chain(&cup, 0.3 * radius, color);
            }
        }
    }
}
