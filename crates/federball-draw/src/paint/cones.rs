//! Cones and cylinders.

use federball::{AnyDim, Obstacle};
use glam::Vec3;

use super::shapes::circle;
use super::{Painter, faded};
use crate::Vertex;
use crate::palette::opaque;

/// The points around each end, anticlockwise about the axis, after `place` has moved them.
pub(crate) fn rims<T>(ends: [[f32; 3]; 2], radii: [f32; 2], place: impl Fn(Vec3) -> T) -> [Vec<T>; 2] {
    let ends = ends.map(Vec3::from);
    let across = (ends[1] - ends[0]).normalize_or(Vec3::Y).any_orthonormal_pair().into();
    [0, 1].map(|end| circle(ends[end], radii[end], across).into_iter().map(&place).collect())
}

impl Painter<'_> {
    /// A hollow one is a vessel, so it is see-through unless it was given a colour.
    pub(super) fn cone(
        &mut self,
        obstacle: &Obstacle<AnyDim>,
        [low, high]: [Vec<Vec3>; 2],
        is_hollow: bool,
        thin: f32,
    ) {
        let (solid, count) = (obstacle.color.map_or(self.palette.obstacle, opaque), low.len());
        let is_glass = is_hollow && obstacle.color.is_none();
        let (surface, color) = match is_glass {
            true => (&mut self.list.glass.surface, faded(solid, 0.25)),
            false => (&mut self.list.solids.surface, solid),
        };
        let first = surface.vertices.len() as u32;
        for step in 0..count {
            let [before, after] = [count - 1, 1].map(|on| (step + on) % count);
            let around = (low[after] - low[before]) + (high[after] - high[before]);
            let normal = around.normalize_or_zero().cross(high[step] - low[step]).normalize_or(Vec3::Y).into();
            surface.vertices.extend([low[step], high[step]].map(|at| Vertex { position: at.into(), normal, color }));
            let [own, next] = [step, after].map(|line| first + 2 * line as u32);
            surface.triangles.extend([[own, next, next + 1], [own, next + 1, own + 1]]);
        }
        if !is_hollow {
            surface.face(&Vec::from_iter(low.iter().rev().copied()), color);
            surface.face(&high, color);
        }
        let lines = &mut self.list.glass;
        for rim in [&low, &high].into_iter().filter(|_| is_glass) {
            lines.outline(rim, 0.6 * thin, faded(solid, 0.8));
        }
        // Ribs show the turning.
        let turns = obstacle.angular_velocity != [0.0; 3] || obstacle.hinge.is_some();
        for step in (0..count).step_by(count / 8).filter(|_| turns) {
            lines.line(
                low[step],
                high[step],
                0.6 * thin,
                if is_glass { faded(solid, 0.8) } else { self.palette.background },
            );
        }
    }
}
