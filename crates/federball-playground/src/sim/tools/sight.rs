//! What lies under the pointer, in 2D and 3D alike.

use federball::{AnyWorld, BallId, Shape};
use glam::{Quat, Vec3};

use super::room::nearest_share;
use crate::protocol::Pointer;

impl Pointer {
    fn start(&self) -> Vec3 {
        self.origin.into()
    }

    fn along(&self) -> Vec3 {
        self.direction.into()
    }

    fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.start()).dot(self.along())
    }

    /// The size of a point on the screen, in world units at `point`.
    pub(super) fn scale_at(&self, point: Vec3) -> f32 {
        self.scale[0] + self.scale[1] * self.depth_of(point).max(0.0)
    }

    /// Where it meets the upright plane through `point` that faces the camera; from straight above, the level one.
    pub(super) fn on_plane_through(&self, point: Vec3) -> Vec3 {
        let normal = if self.along().dot(self.facing.into()) < -0.3 { self.facing.into() } else { Vec3::Y };
        let at = self.start() + self.along() * ((point - self.start()).dot(normal) / self.along().dot(normal));
        // Rounding must not lift a point out of a 2D world.
        if self.scale[1] == 0.0 { at.with_z(0.0) } else { at }
    }

    /// How far the edge of a ball is from the pointer, in points on the screen; negative under it.
    pub(super) fn gap_to(&self, center: Vec3, radius: f32) -> f32 {
        let offset = center - self.start() - self.along() * self.depth_of(center);
        (offset.length() - radius) / self.scale_at(center)
    }

    /// How far a line between two points is from the pointer, in points on the screen.
    pub(super) fn gap_to_line(&self, ends: [Vec3; 2]) -> f32 {
        let seen = ends.map(|end| end - self.along() * self.depth_of(end));
        self.gap_to(ends[0].lerp(ends[1], nearest_share(seen, self.start())), 0.0)
    }

    /// The index of each ball within `reach` points, and its gap.
    pub(super) fn balls_within(self, world: &AnyWorld, reach: f32) -> impl Iterator<Item = (usize, f32)> {
        let balls = world.positions().iter().zip(world.radii());
        balls
            .map(move |(&center, &radius)| self.gap_to(center.into(), radius))
            .enumerate()
            .filter(move |&(_, gap)| gap <= reach)
    }

    /// The foremost ball under the pointer, or else the nearest within `reach` points.
    pub(super) fn pick(&self, world: &AnyWorld, reach: f32) -> Option<(BallId, Vec3)> {
        let position = |index: usize| Vec3::from(world.positions()[index]);
        let rank = |&(index, gap): &(usize, f32)| (gap.max(0.0), self.scale[1] * self.depth_of(position(index)), gap);
        let order = |one: &_, other: &_| rank(one).partial_cmp(&rank(other)).unwrap_or(std::cmp::Ordering::Equal);
        self.balls_within(world, reach).min_by(order).map(|(index, _)| (world.ball_ids()[index], position(index)))
    }

    /// Whether a stroke from here to `next` crosses the line between two points, as seen on the screen.
    pub(super) fn crosses(&self, next: &Self, [from, to]: [Vec3; 2]) -> bool {
        let sweep = next.start() + next.along() * next.depth_of(from) - self.start();
        let normal = sweep.cross(self.along()).normalize_or_zero();
        let [before, after] = [from, to].map(|end| (end - self.start()).dot(normal));
        if (before < 0.0) == (after < 0.0) {
            return false;
        }
        let crossing = from.lerp(to, before / (before - after));
        let side = |pointer: &Self| (crossing - pointer.start()).dot(normal.cross(pointer.along())) < 0.0;
        side(self) != side(next)
    }

    /// Pointers from here to `next`, that one included, about `step` points apart at `point`.
    pub(super) fn stroke_to(self, next: Self, point: Vec3, step: f32) -> impl Iterator<Item = Self> {
        let length = self.on_plane_through(point).distance(next.on_plane_through(point)) / self.scale_at(point);
        let steps = ((length / step).ceil() as u16).clamp(1, 100);
        (1..=steps).map(move |index| self.towards(&next, f32::from(index) / f32::from(steps)))
    }

    pub(super) fn towards(&self, next: &Self, share: f32) -> Self {
        let direction = self.along().lerp(next.along(), share).normalize().into();
        Self { origin: self.start().lerp(next.start(), share).into(), direction, ..*next }
    }
}

/// The nearest place to `point` that is `margin` inside a container, where the world has any, and above every plane.
pub fn indoors(world: &AnyWorld, point: Vec3, margin: f32) -> Vec3 {
    let obstacles =
        || world.obstacles().filter_map(|(id, obstacle)| Some((&obstacle.shape, world.obstacle_pose(id).ok()?)));
    let places = obstacles().filter_map(|(shape, pose)| {
        let local = Quat::from_array(pose.rotation).inverse() * (point - Vec3::from(pose.translation));
        let inside = match *shape {
            Shape::Container { min, max } => {
                let (min, max) = (Vec3::from(min), Vec3::from(max));
                local.clamp((min + margin).min(min.midpoint(max)), (max - margin).max(min.midpoint(max)))
            }
            Shape::Bowl { center, radius } => {
                Vec3::from(center) + (local - Vec3::from(center)).clamp_length_max((radius - margin).max(0.0))
            }
            _ => return None,
        };
        Some(Vec3::from(pose.apply(inside.into())))
    });
    let inside = places.min_by(|one, other| one.distance(point).total_cmp(&other.distance(point))).unwrap_or(point);
    obstacles().fold(inside, |at, (shape, pose)| match *shape {
        Shape::Plane { point, normal } => {
            let normal = Vec3::from(pose.rotate(normal)).normalize();
            at + normal * (margin - (at - Vec3::from(pose.apply(point))).dot(normal)).max(0.0)
        }
        _ => at,
    })
}
