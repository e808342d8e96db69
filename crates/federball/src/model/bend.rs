//! The places where ropes and sheets resist bending. They follow from a body's links and skin, so they go with a cut.

use std::f32::consts::{PI, TAU};

use super::Model;
use crate::laws::bending::{self, Kink};
use crate::math::Vec3;
use crate::{Body, BodyKind};

/// A ball of a rope with its two neighbours, or an edge of a sheet with the third corners of its two triangles.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    /// By their index in the model. In a rope the last repeats the first.
    pub balls: [u32; 4],
    /// Torque per radian.
    pub stiffness: f32,
    rest_angle: f32,
}

impl Bend {
    pub fn is_in_rope(&self) -> bool {
        self.balls[0] == self.balls[3]
    }

    /// Beyond its angle at rest, with its other balls at `arms` from its first.
    #[inline]
    pub fn kink(&self, [b, c, d]: [Vec3; 3]) -> Option<Kink> {
        if self.is_in_rope() {
            return bending::of_rope(b, c);
        }
        let kink = bending::of_sheet(b, [c, d])?;
        let angle = kink.angle - self.rest_angle;
        Some(Kink { angle: if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }, ..kink })
    }

    /// From its first ball to the others, as they were made.
    pub fn arms_at_rest(&self, model: &Model) -> [Vec3; 3] {
        let [a, b, c, d] = self.balls.map(|ball| model.balls.table.items[ball as usize].rest);
        [b - a, c - a, d - a]
    }

    pub fn energy(&self, model: &Model) -> f64 {
        let arms = [1, 2, 3].map(|other| model.separation([0, other].map(|place| self.balls[place] as usize)));
        self.kink(arms).map_or(0.0, |kink| 0.5 * f64::from(self.stiffness) * f64::from(kink.angle * kink.angle))
    }
}

impl Model {
    /// Body by body, in an order that does not depend on the other bodies.
    pub fn bends(&self) -> Vec<Bend> {
        let stiff = Vec::from_iter(self.bodies.items.iter().filter(|body| body.bending_stiffness > 0.0));
        let has_ropes = stiff.iter().any(|body| body.kind == BodyKind::Rope);
        let links = if has_ropes { self.whole_links() } else { Vec::new() };
        let mut bends = Vec::new();
        for body in stiff {
            if body.kind == BodyKind::Rope {
                let is_whole = |row: &&[_]| {
                    [[row[0], row[1]], [row[1], row[2]]].iter().all(|link| links.binary_search(link).is_ok())
                };
                bends.extend(body.balls.windows(3).filter(is_whole).map(|row| {
                    let balls = [row[1], row[0], row[2], row[1]].map(|ball| self.index_of(ball) as u32);
                    let bend = Bend { balls, stiffness: 0.0, rest_angle: 0.0 };
                    let [before, after, _] = bend.arms_at_rest(self);
                    Bend { stiffness: 2.0 * body.bending_stiffness / (before.length() + after.length()), ..bend }
                }));
            } else if self.dimensions == 3 {
                self.add_folds(body, &mut bends);
            }
        }
        bends.retain(|bend| bend.stiffness.is_finite());
        bends
    }

    /// Adds each edge of a skin that two triangles share.
    fn add_folds(&self, body: &Body, bends: &mut Vec<Bend>) {
        let faces = body.skin.iter().map(|face| face.map(|ball| self.index_of(ball) as u32));
        let sides = faces.flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
        let mut sides = Vec::from_iter(sides.map(|[from, to, wing]| [from.min(to), from.max(to), wing]));
        sides.sort_unstable();
        for shared in sides.chunk_by(|a, b| a[..2] == b[..2]) {
            let &[[from, to, first], [_, _, second]] = shared else { continue };
            let bend = Bend { balls: [from, to, first, second], stiffness: 0.0, rest_angle: 0.0 };
            let arms @ [edge, wings @ ..] = bend.arms_at_rest(self);
            let stiffness = body.bending_stiffness * bending::sheet_factor(edge, wings);
            bends.extend(bend.kink(arms).map(|kink| Bend { stiffness, rest_angle: kink.angle, ..bend }));
        }
    }
}
