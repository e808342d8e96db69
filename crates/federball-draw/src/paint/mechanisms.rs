//! Fluids, and the marks that show a hinge, a conveyor or a bumper.

use federball::{AnyDim, Obstacle, Pose, Shape, internals};
use glam::Vec3;

use super::shapes::rectangle;
use super::{Painter, faded, index_of};
use crate::palette::opaque;
use crate::{Bounds, Dot, Rgba};

const WATER: Rgba = [64, 156, 255, 255];
/// The most marks on a conveyor.
const MOST_MARKS: f32 = 48.0;

impl Painter<'_> {
    pub(super) fn fluids(&mut self) {
        for (_, fluid) in self.world.fluids() {
            let (color, glass) = (fluid.color.map_or(WATER, opaque), &mut self.list.glass);
            // All of a sea would lie around the camera.
            let reach = if self.list.is_3d { 0.5 } else { 40.0 } * self.stage;
            let (min, max) =
                (Vec3::from(fluid.min).max(self.center - reach), Vec3::from(fluid.max).min(self.center + reach));
            if min.cmpgt(max).any() {
                continue;
            }
            let corners = Bounds { min: min.into(), max: max.into() }.corners();
            if self.list.is_3d {
                glass.surface.cuboid(&corners, false, faded(color, 0.2));
            } else {
                glass.area(&[&rectangle(&corners)], faded(color, 0.3));
                let top = if self.view.y_down { max.with_y(min.y) } else { max };
                glass.line(top.with_x(min.x), top, 0.0015 * self.stage, faded(color, 0.8));
            }
        }
    }

    /// The pin of each hinge between balls.
    pub(super) fn hinges(&mut self) {
        for (_, hinge) in self.world.hinges() {
            let [a, b] = hinge.balls.map(|ball| self.world.radii()[index_of(self.world, ball)]);
            let (point, size, ink) = (Vec3::from(hinge.point.unwrap_or_default()), a.max(b), self.palette.ink);
            let radius = (0.25 * size).clamp(0.003 * self.stage, 0.008 * self.stage);
            if let Some(axis) = hinge.joint.axis.map(Vec3::from) {
                self.list.solids.line(point - axis * size, point + axis * size, radius, ink);
            } else {
                let pin = [(radius, ink), (0.45 * radius, self.palette.background)];
                self.list.glass.dots.extend(pin.map(|(radius, color)| Dot { center: point.into(), radius, color }));
            }
        }
    }

    /// In 2D. `thin` is the radius of what has no thickness.
    pub(super) fn marks(&mut self, obstacle: &Obstacle<AnyDim>, pose: &Pose<AnyDim>, thin: f32) {
        let (ink, background) = (self.palette.ink, self.palette.background);
        let mut mark = |point: Vec3, radius: f32, color: Rgba| {
            self.list.glass.dots.push(Dot { center: pose.apply(point.into()), radius, color });
        };
        if obstacle.hinge.is_some() {
            let pivot = Vec3::from(internals::pivot(obstacle));
            mark(pivot, 2.6 * thin, ink);
            mark(pivot, 1.2 * thin, background);
            if let Shape::Peg { center, radius } = obstacle.shape {
                mark(Vec3::from(center) + Vec3::X * 0.7 * radius, 0.12 * radius, background);
            }
        }
        if let Shape::Peg { center, radius } = obstacle.shape
            && obstacle.kick > 0.0
        {
            mark(center.into(), 0.72 * radius, faded(background, 0.55));
            mark(center.into(), 0.5 * radius, faded(ink, 0.9));
        }
        if let Shape::Segment { from, to, radius } = obstacle.shape
            && obstacle.surface_velocity != [0.0; 3]
        {
            let (from, along, radius) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from), radius.max(2.0 * thin));
            let count = (along.length() / (8.0 * radius)).ceil().min(MOST_MARKS);
            let laps = f64::from(Vec3::from(obstacle.surface_velocity).dot(along) / along.length_squared())
                * self.world.time();
            for number in 0..count as u32 {
                mark(
                    from + along * (f64::from(number as f32 / count) + laps).rem_euclid(1.0) as f32,
                    0.5 * radius,
                    ink,
                );
            }
        }
    }
}
