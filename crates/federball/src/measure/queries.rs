use std::cell::Cell;

use crate::math::{Bounds, Boxes, Vec3, Vector};
use crate::model::piece::{Mover, Piece};
use crate::model::{Model, Placed, cast_vector};
use crate::{AnyDim, Collider, Dimension, Groups, ObstacleId, Shape};

/// Where a ray met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Dimension> {
    /// What it met.
    pub collider: Collider,
    /// The length from the ray's origin.
    pub distance: f32,
    /// On the surface.
    pub point: D::Vector,
    /// The surface's unit normal, against the ray.
    pub normal: D::Vector,
}

impl Hit<AnyDim> {
    pub(crate) fn cast<E: Dimension>(self) -> Hit<E> {
        let [point, normal] = [self.point, self.normal].map(cast_vector::<AnyDim, E>);
        Hit { collider: self.collider, distance: self.distance, point, normal }
    }
}

/// By the number of edges that lie to the right of the point.
fn is_inside(outline: &[[f32; 3]], Vector([x, y, _]): Vec3) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])).count() % 2
        == 1
}

impl Placed {
    /// How far it is from a point at `time`, if that is within `reach`.
    pub fn distance(&self, point: Vec3, reach: f32, time: f64) -> Option<f32> {
        let point = self.frame(time).point_to_shape(point);
        let (region, mut least) = (Bounds::around(point, reach), None);
        let mut consider = |distance: f32| {
            if distance <= least.unwrap_or(reach) {
                least = Some(distance);
            }
        };
        let is_near = self.solid.bounds().is_none_or(|bounds| bounds.meets(&region));
        if is_near && matches!(&self.obstacle.shape, Shape::Polygon { points } if is_inside(points, point)) {
            consider(0.0);
        } else if self.solid.acts_on(point, reach) {
            let touch = |_, piece: &Piece| consider(piece.touch(point, Vec3::ZERO).distance);
            self.solid.search(|bounds| bounds.meets(&region), touch);
        }
        least
    }

    /// When, up to `limit`, a ray first meets it as it lies at `time`, and its normal there.
    pub fn hit(&self, origin: Vec3, velocity: Vec3, limit: f32, time: f64) -> Option<(f32, Vec3)> {
        let (frame, mut first) = (self.frame(time), None);
        let (anchor, along) = (frame.point_to_shape(origin), frame.vector_to_shape(velocity));
        let size =
            self.solid.bounds().map_or(0.0, |bounds| (bounds.max - anchor).length() + (bounds.min - anchor).length());
        let tolerance = 1e-6 * (size + anchor.length());
        let ray = Mover { anchor, shift: Vec3::ZERO, velocity: along, radius: 0.0, tolerance };
        let examine = |_, piece: &Piece| {
            if let Some((time, touch)) = piece.first_touch(ray, first.map_or(limit, |(time, _)| time))
                && touch.distance >= -tolerance
                && self.solid.acts_on(anchor + along * time, tolerance + 1e-5 * (along * time).length())
            {
                first = Some((time, -frame.vector_to_world(touch.normal)));
            }
        };
        self.solid.search(|bounds| bounds.widened(tolerance).is_crossed(anchor, along, limit), examine);
        first
    }
}

/// The first of the things that a ray meets up to the time `limit`; of several at once, the last in their list.
/// `hit` gives the time and the normal for one thing, and `name` says what that is.
fn first_hit(
    things: Boxes<impl Fn(usize) -> Bounds>,
    [origin, velocity]: [Vec3; 2],
    limit: f32,
    hit: impl Fn(usize) -> Option<(f32, Vec3)>,
    name: impl Fn(usize) -> Collider,
) -> Option<Hit<AnyDim>> {
    let (rounding, earliest) = (2.0 * Bounds::around(origin, 0.0).rounding(), Cell::new(limit));
    let mut first: Option<(usize, Vec3)> = None;
    let compare = |item| {
        if let Some((time, normal)) = hit(item)
            && (time < earliest.get() || time == earliest.get() && first.is_none_or(|(other, _)| other < item))
        {
            earliest.set(time);
            first = Some((item, normal));
        }
    };
    let is_ahead =
        |bounds: &Bounds| bounds.widened(rounding + bounds.rounding()).is_crossed(origin, velocity, earliest.get());
    things.search_outward(origin, is_ahead, compare);
    let (distance, (item, normal)) = (earliest.get(), first?);
    Some(Hit { collider: name(item), distance, point: (origin + velocity * distance).0, normal: normal.0 })
}

impl Model {
    /// The indices of the balls that reach within `radius` of `center`, the nearest centre first.
    pub fn balls_near(&self, center: Vec3, radius: f32) -> Vec<usize> {
        let offset = |index: usize| self.shortest(self.balls.positions.get(index) - center);
        let reaches = |index: usize| offset(index).length() <= radius + self.balls.radii[index];
        let around = |center: Vec3| self.ball_boxes().all_in(Bounds::around(center, radius.max(0.0)).padded(), reaches);
        let mut near = around(center);
        if let Some(periodic) = &self.periodic {
            let inside = center + periodic.image_inside(center).shift;
            near.extend(periodic.images().around().flat_map(|image| around(inside + image.shift)));
            near.sort_unstable();
            near.dedup();
        }
        near.sort_by(|&a, &b| offset(a).length_squared().total_cmp(&offset(b).length_squared()));
        near
    }

    /// The indices of the balls whose centre is in a region, ascending.
    pub fn balls_in(&self, region: Bounds) -> Vec<usize> {
        self.ball_boxes().all_in(region, |index| region.meets(&Bounds::around(self.balls.positions.get(index), 0.0)))
    }

    /// The nearest obstacle within `reach` whose groups `count`; of several, that with the highest id.
    pub fn obstacle_near(&self, point: Vec3, reach: f32, count: &dyn Fn(Groups) -> bool) -> Option<ObstacleId> {
        // A container is within reach from outside if each of its walls is, and a corner is up to √3 times as far.
        let region = Bounds::around(point, 1.75 * reach.max(0.0)).padded();
        let mut nearest = (reach, None);
        let compare = |place: usize| {
            let (id, placed) = (self.obstacles.ids[place], &self.obstacles.items[place]);
            if !placed.obstacle.sensor
                && count(placed.obstacle.groups)
                && let Some(distance) = placed.distance(point, reach, self.time)
                && (distance < nearest.0 || distance == nearest.0 && nearest.1 < Some(id))
            {
                nearest = (distance, Some(id));
            }
        };
        self.obstacle_boxes().search_outward(point, |bounds| bounds.meets(&region), compare);
        nearest.1
    }

    /// The first obstacle whose groups `count` on the way from `origin` at `velocity`. The hit's distance is a time, at
    /// most `limit`.
    pub fn obstacle_hit(
        &self,
        origin: Vec3,
        velocity: Vec3,
        limit: f32,
        count: &dyn Fn(Groups) -> bool,
    ) -> Option<Hit<AnyDim>> {
        let hit = |place: usize| {
            let placed = Some(&self.obstacles.items[place])
                .filter(|placed| !placed.obstacle.sensor && count(placed.obstacle.groups))?;
            placed.hit(origin, velocity, limit, self.time)
        };
        let name = |place: usize| Collider::Obstacle(self.obstacles.ids[place]);
        first_hit(self.obstacle_boxes(), [origin, velocity], limit, hit, name)
    }

    /// The first ball that `counts` within `reach` along a unit vector.
    pub fn ball_hit(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(usize) -> bool,
    ) -> Option<Hit<AnyDim>> {
        let hit = |index: usize| {
            let (center, radius) = (self.balls.positions.get(index) - origin, self.balls.radii[index]);
            let half_chord = (radius * radius - center.across(direction).length_squared()).sqrt();
            let distance = center.dot(direction) - half_chord;
            let normal = || (direction * distance - center).direction().unwrap_or(-direction);
            (half_chord > 0.0 && distance >= 0.0 && counts(index)).then(|| (distance, normal()))
        };
        let name = |index: usize| Collider::Ball(self.balls.table.ids[index]);
        first_hit(self.ball_boxes().unscreened(), [origin, direction], reach, hit, name)
    }
}
