use crate::math::{Bounds, Vec3, Vector};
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
}

impl Model {
    /// The indices of the balls that reach within `radius` of `center`.
    pub fn balls_near(&self, center: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        let balls = &self.balls;
        (0..balls.len())
            .filter(move |&index| (balls.positions.get(index) - center).length() <= radius + balls.radii[index])
    }

    fn obstacles_met_by(&self, groups: Option<Groups>) -> impl Iterator<Item = (ObstacleId, &Placed)> {
        self.obstacles
            .iter()
            .filter(move |(_, placed)| groups.is_none_or(|groups| groups.meets(placed.obstacle.groups)))
    }

    pub fn obstacle_near(&self, point: Vec3, reach: f32, groups: Option<Groups>) -> Option<ObstacleId> {
        let mut nearest = (reach, None);
        for (id, placed) in self.obstacles_met_by(groups) {
            if let Some(distance) = placed.distance(point, reach, self.time).filter(|&distance| distance <= nearest.0) {
                nearest = (distance, Some(id));
            }
        }
        nearest.1
    }

    /// The first obstacle on the way from `origin` at `velocity`. The hit's distance is a time, at most `limit`.
    pub fn obstacle_hit(
        &self,
        origin: Vec3,
        velocity: Vec3,
        limit: f32,
        groups: Option<Groups>,
    ) -> Option<Hit<AnyDim>> {
        let mut first: Option<Hit<AnyDim>> = None;
        for (id, placed) in self.obstacles_met_by(groups) {
            let frame = placed.frame(self.time);
            let (anchor, along) = (frame.point_to_shape(origin), frame.vector_to_shape(velocity));
            let size = placed
                .solid
                .bounds()
                .map_or(0.0, |bounds| (bounds.max - anchor).length() + (bounds.min - anchor).length());
            let tolerance = 1e-6 * (size + anchor.length());
            let ray = Mover { anchor, shift: Vec3::ZERO, velocity: along, radius: 0.0, tolerance };
            placed.solid.search(
                |bounds| bounds.widened(tolerance).is_crossed(anchor, along, limit),
                |_, piece| {
                    let Some((time, touch)) = piece.first_touch(ray, first.map_or(limit, |hit| hit.distance)) else {
                        return;
                    };
                    if touch.distance >= -tolerance
                        && placed.solid.acts_on(anchor + along * time, tolerance + 1e-5 * (along * time).length())
                    {
                        let (point, normal) = (origin + velocity * time, -frame.vector_to_world(touch.normal));
                        first = Some(Hit {
                            collider: Collider::Obstacle(id),
                            distance: time,
                            point: point.0,
                            normal: normal.0,
                        });
                    }
                },
            );
        }
        first
    }

    pub fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit<AnyDim>> {
        let mut first = self.obstacle_hit(origin, direction, reach.min(f32::MAX), None);
        for (index, (&id, &radius)) in self.balls.table.ids.iter().zip(&self.balls.radii).enumerate() {
            let center = self.balls.positions.get(index) - origin;
            let half_chord = (radius * radius - center.across(direction).length_squared()).sqrt();
            let distance = center.dot(direction) - half_chord;
            if half_chord > 0.0 && (0.0..=first.map_or(reach, |hit| hit.distance)).contains(&distance) {
                let normal = (direction * distance - center).direction().unwrap_or(-direction);
                first = Some(Hit {
                    collider: Collider::Ball(id),
                    distance,
                    point: (origin + direction * distance).0,
                    normal: normal.0,
                });
            }
        }
        first
    }
}
