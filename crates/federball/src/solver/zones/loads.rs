//! The loads that sleepers put on obstacles, where no solver sums them.

use std::collections::BTreeMap;

use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::{BallId, Collider, ObstacleId};

#[derive(Clone, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RestingLoads {
    /// By the ids of a ball and an obstacle: the force, and the torque about the pivot.
    loads: BTreeMap<[u32; 2], [[f32; 3]; 2]>,
}

impl RestingLoads {
    /// Adds a force that acts at a point.
    pub fn add(&mut self, ball: BallId, obstacle: ObstacleId, force: Vec3, point: Vec3, model: &Model) {
        if let Ok(placed) = model.obstacles.get(obstacle) {
            let torque = placed.frame(model.time).arm(point).cross(force);
            let load = self.loads.entry([ball.0, obstacle.0]).or_default();
            *load = [(Vector(load[0]) + force).0, (Vector(load[1]) + torque).0];
        }
    }

    /// Drops a ball's loads, and returns an obstacle that took one.
    pub fn remove(&mut self, ball: BallId) -> Option<ObstacleId> {
        let own = self.loads.extract_if([ball.0, 0]..=[ball.0, u32::MAX], |_, _| true);
        own.last().map(|([_, obstacle], _)| ObstacleId(obstacle))
    }

    /// Makes the net force on a sleeper a load on the obstacle that it lies above. The sleepers in between pass it on
    /// as one rigid body would, so that the loads still add up to the weight.
    pub fn pass_on(&mut self, ball: BallId, force: Vec3, model: &Model) {
        let index = model.index_of(ball);
        let position = model.balls.positions.get(index);
        let below = || {
            let down = (model.gravity + model.attraction(position)).direction().or(force.direction())?;
            match model
                .obstacle_hit(position, down, f32::INFINITY, &|groups| {
                    groups.meets(model.balls.table.items[index].groups)
                })?
                .collider
            {
                Collider::Obstacle(obstacle) => Some(obstacle),
                Collider::Ball(_) => None,
            }
        };
        if let Some(obstacle) = self.remove(ball).or_else(below) {
            self.add(ball, obstacle, force, position, model);
        }
    }

    /// Drops those of the balls that are gone or awake.
    pub fn keep_sleepers(&mut self, model: &Model) {
        self.loads.retain(|&[ball, _], _| model.balls.table.get(BallId(ball)).is_ok_and(|ball| !ball.is_active()));
    }

    /// Adds them to the obstacles' loads.
    pub fn report(&self, model: &mut Model) {
        for (&[_, obstacle], &[force, torque]) in &self.loads {
            if let Some(place) = model.obstacles.find(ObstacleId(obstacle)) {
                let load = &mut model.obstacles.items[place].load;
                *load = [load[0] + Vector(force), load[1] + Vector(torque)];
            }
        }
    }
}
