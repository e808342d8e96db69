use super::{Model, Placed, cast_vector, setters};
use crate::math::{Vec3, Vector};
use crate::{AnyDim, BallId, Dimension, Law, ObstacleId, Spring};

/// A spring between a ball and a point that an obstacle carries along. It also pulls on an obstacle that has a mass. Its
/// id is one of those of springs, and its other fields are those of a [`Spring`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tether<D: Dimension> {
    /// One end. It still collides with the obstacle.
    pub ball: BallId,
    /// What carries the other end.
    pub obstacle: ObstacleId,
    /// Where that end is now.
    pub point: D::Vector,
    /// Force per length, or per length squared.
    pub stiffness: f32,
    /// The distance of its ends at rest. Left out, it is the distance when it is added.
    pub length: Option<f32>,
    /// Hooke's by default.
    pub law: Law,
    /// Force per speed at which the ends part.
    pub damping: f32,
    /// Force on the ball per speed of the ball.
    pub drag: f32,
    /// A string: it goes slack instead of pushing.
    pub pull_only: bool,
}

impl<D: Dimension> Tether<D> {
    /// An undamped Hooke spring that is at rest as the ball lies.
    pub fn new(ball: BallId, obstacle: ObstacleId, point: D::Vector, stiffness: f32) -> Self {
        let (length, law) = (None, Law::Hooke);
        Self { ball, obstacle, point, stiffness, length, law, damping: 0.0, drag: 0.0, pull_only: false }
    }

    setters!(length?: f32, law: Law, damping: f32, drag: f32, pull_only: bool);

    pub(crate) fn cast<E: Dimension>(self) -> Tether<E> {
        let Self { ball, obstacle, point, stiffness, length, law, damping, drag, pull_only } = self;
        Tether { ball, obstacle, point: cast_vector::<D, E>(point), stiffness, length, law, damping, drag, pull_only }
    }

    /// A spring with the same law, between two balls that stand for its ends.
    pub(crate) fn spring(&self) -> Spring {
        let Self { length, law, damping, drag, pull_only, .. } = *self;
        Spring { length, law, damping, drag, pull_only, ..Spring::new([BallId(0), BallId(1)], self.stiffness) }
    }
}

/// A tether in a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tied {
    /// Its point is in the coordinates of the obstacle's shape.
    pub tether: Tether<AnyDim>,
    /// Its last force on the ball.
    pub force: [f32; 3],
}

impl Model {
    /// The obstacle of a tether. That never outlives it.
    pub fn holder(&self, tied: &Tied) -> &Placed {
        self.obstacles.get(tied.tether.obstacle).expect("a tether is removed with its obstacle")
    }

    /// Where a tether's end on its obstacle is at a time.
    pub fn tether_point(&self, tied: &Tied, time: f64) -> Vec3 {
        self.holder(tied).frame(time).point_to_world(Vector(tied.tether.point))
    }

    /// Adds the tethers' last forces to the loads on their obstacles.
    pub fn report_tether_loads(&mut self, time: f64) {
        for tied in &self.tethers.items {
            let (force, arm) = (-Vector(tied.force), self.holder(tied).frame(time).arm(self.tether_point(tied, time)));
            if let Ok(Placed { load, .. }) = self.obstacles.get_mut(tied.tether.obstacle) {
                *load = [load[0] + force, load[1] + arm.cross(force)];
            }
        }
    }
}
