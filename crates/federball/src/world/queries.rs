//! Searches of a world by place.

use super::World;
use crate::math::Bounds;
use crate::model::{inward, setters};
use crate::{BallId, BodyId, Dimension, Groups, Hit, ObstacleId};

/// What a [`Query`] can find; by default everything. An id that names nothing skips nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryFilter {
    /// One bit for each collision group. If it is given, only members of one of them are found.
    pub member_of: Option<u32>,
    /// Whether balls are found.
    pub balls: bool,
    /// Whether obstacles are found.
    pub obstacles: bool,
    /// A ball that is not found.
    pub skip_ball: Option<BallId>,
    /// A soft body whose balls are not found.
    pub skip_body: Option<BodyId>,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self { member_of: None, balls: true, obstacles: true, skip_ball: None, skip_body: None }
    }
}

impl QueryFilter {
    setters!(member_of?: u32, balls: bool, obstacles: bool, skip_ball?: BallId, skip_body?: BodyId);

    fn admits(&self, groups: Groups) -> bool {
        self.member_of.is_none_or(|wanted| wanted & groups.member_of != 0)
    }
}

/// The searches of a world, among what a [`QueryFilter`] lets through.
///
/// ```
/// use federball::{Ball, Collider, QueryFilter, World2};
///
/// let mut world = World2::new();
/// let near = world.add_ball(Ball::new([1.0, 0.0], 0.1))?;
/// let far = world.add_ball(Ball::new([2.0, 0.0], 0.1))?;
/// let hit = world.query(QueryFilter::default().skip_ball(near)).raycast([0.0, 0.0], [1.0, 0.0], 10.0);
/// assert_eq!(hit.map(|hit| hit.collider), Some(Collider::Ball(far)));
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query<'a, D: Dimension> {
    world: &'a World<D>,
    filter: QueryFilter,
}

impl<D: Dimension> Query<'_, D> {
    fn finds_ball(&self, index: usize) -> bool {
        let (balls, filter) = (&self.world.core.model.balls, &self.filter);
        filter.balls
            && filter.admits(balls.table.items[index].groups)
            && filter.skip_ball != Some(balls.table.ids[index])
            && filter.skip_body.is_none_or(|body| balls.bodies[index] != Some(body))
    }

    fn finds_obstacle(&self, groups: Groups) -> bool {
        self.filter.obstacles && self.filter.admits(groups)
    }

    fn ids(&self, indices: Vec<usize>) -> Vec<BallId> {
        let found = indices.into_iter().filter(|&index| self.finds_ball(index));
        found.map(|index| self.world.ball_ids()[index]).collect()
    }

    /// As [`World::ball_at`].
    pub fn ball_at(&self, point: D::Vector) -> Option<BallId> {
        self.balls_near(point, 0.0).first().copied()
    }

    /// As [`World::balls_near`].
    pub fn balls_near(&self, center: D::Vector, radius: f32) -> Vec<BallId> {
        self.ids(self.world.core.model.balls_near(inward::<D>(center), radius))
    }

    /// As [`World::balls_in`].
    pub fn balls_in(&self, min: D::Vector, max: D::Vector) -> Vec<BallId> {
        self.ids(self.world.core.model.balls_in(Bounds { min: inward::<D>(min), max: inward::<D>(max) }))
    }

    /// As [`World::obstacle_at`].
    pub fn obstacle_at(&self, point: D::Vector, reach: f32) -> Option<ObstacleId> {
        self.world.core.model.obstacle_near(inward::<D>(point), reach, &|groups| self.finds_obstacle(groups))
    }

    /// As [`World::raycast`]. The ray passes through what the filter leaves out.
    pub fn raycast(&self, origin: D::Vector, direction: D::Vector, reach: f32) -> Option<Hit<D>> {
        let (model, origin) = (&self.world.core.model, inward::<D>(origin));
        let direction = inward::<D>(direction).direction()?;
        let cast = |start, reach: f32| {
            let wall = model.obstacle_hit(start, direction, reach.min(f32::MAX), &|groups| self.finds_obstacle(groups));
            let reach = wall.map_or(reach, |hit| hit.distance);
            let ball = || model.ball_or_copy_hit(start, direction, reach, &|index| self.finds_ball(index));
            self.filter.balls.then(ball).flatten().or(wall)
        };
        model.follow_ray([origin, direction], reach, cast).map(Hit::cast)
    }
}

impl<D: Dimension> World<D> {
    /// The five searches below, among what a filter lets through.
    ///
    /// With or without a filter, the first searches after a step look at every ball that has moved. When there are
    /// many, the rest go through an index.
    pub fn query(&self, filter: QueryFilter) -> Query<'_, D> {
        Query { world: self, filter }
    }

    /// The ball that covers a point; of several, that whose centre is nearest.
    pub fn ball_at(&self, point: D::Vector) -> Option<BallId> {
        self.query(QueryFilter::default()).ball_at(point)
    }

    /// The balls that reach within `radius` of `center`, the nearest centre first.
    pub fn balls_near(&self, center: D::Vector, radius: f32) -> Vec<BallId> {
        self.query(QueryFilter::default()).balls_near(center, radius)
    }

    /// The balls whose centre is in a box, in id order.
    pub fn balls_in(&self, min: D::Vector, max: D::Vector) -> Vec<BallId> {
        self.query(QueryFilter::default()).balls_in(min, max)
    }

    /// The nearest obstacle that covers a point or comes within the length `reach` of it.
    pub fn obstacle_at(&self, point: D::Vector, reach: f32) -> Option<ObstacleId> {
        self.query(QueryFilter::default()).obstacle_at(point, reach)
    }

    /// The first ball or obstacle that a ray meets within the length `reach`, which may be infinite. A ray passes out
    /// of what it starts in, and into containers. In a periodic box it goes round, and the hit's point lies inside.
    pub fn raycast(&self, origin: D::Vector, direction: D::Vector, reach: f32) -> Option<Hit<D>> {
        self.query(QueryFilter::default()).raycast(origin, direction, reach)
    }
}
