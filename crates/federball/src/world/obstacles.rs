use std::sync::Arc;

use super::{Core, World};
use crate::model::obstacle::Placement;
use crate::model::{Placed, check};
use crate::{AnyDim, Dimension, Error, Obstacle, ObstacleId, Pose, Result, limits};

impl Core {
    /// Checks an obstacle that is to take the place of `replaced` pieces, and counts its own.
    pub fn admit(&mut self, obstacle: Obstacle<AnyDim>, placement: Placement, replaced: usize) -> Result<Placed> {
        let pieces = self.piece_count - replaced + obstacle.shape.piece_count();
        if pieces > limits::OBSTACLE_PIECES {
            return Err(Error::Limit { what: "obstacle pieces", limit: limits::OBSTACLE_PIECES });
        }
        obstacle.check(self.model.dimensions)?;
        self.model.material(obstacle.material)?;
        self.piece_count = pieces;
        self.rearrange();
        Ok(Placed::new(obstacle, placement, self.model.dimensions))
    }

    fn rearrange(&mut self) {
        self.scenery.forget();
        self.upset();
    }
}

impl<D: Dimension> World<D> {
    /// Adds an [`Obstacle`], or a [`Shape`](crate::Shape) that stands still.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle<D>>) -> Result<ObstacleId> {
        let placed = self.core.admit(obstacle.into().cast(), Placement::new(self.time()), 0)?;
        self.core.model.obstacles.push(placed)
    }

    /// One obstacle, with its shape where it was added; see [`obstacle_pose`](Self::obstacle_pose).
    pub fn obstacle(&self, id: ObstacleId) -> Result<Obstacle<D>> {
        Ok(self.core.model.obstacles.get(id)?.obstacle.cast())
    }

    /// All obstacles, in id order. They are lent in the form of [`AnyDim`], since a mesh is costly to copy.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, &Obstacle<AnyDim>)> {
        self.core.model.obstacles.iter().map(|(id, placed)| (id, &*placed.obstacle))
    }

    /// Where an obstacle has moved to.
    pub fn obstacle_pose(&self, id: ObstacleId) -> Result<Pose<D>> {
        Ok(self.core.model.obstacles.get(id)?.frame(self.time()).pose())
    }

    /// Replaces an obstacle. If its shape and pivot are the same it stays where it has moved to; if not it starts anew.
    pub fn set_obstacle(&mut self, id: ObstacleId, obstacle: impl Into<Obstacle<D>>) -> Result<()> {
        let (old, new) = (self.core.model.obstacles.get(id)?, obstacle.into().cast());
        let placement = if (&old.obstacle.shape, old.obstacle.pivot) == (&new.shape, new.pivot) {
            old.placement.advanced(&old.obstacle, self.time())
        } else {
            Placement::new(self.time())
        };
        let placed = self.core.admit(new, placement, old.obstacle.shape.piece_count())?;
        *self.core.model.obstacles.get_mut(id)? = placed;
        Ok(())
    }

    /// Steers an obstacle from where it is now. This is cheap enough to call before every step.
    pub fn set_obstacle_motion(
        &mut self,
        id: ObstacleId,
        velocity: D::Vector,
        angular_velocity: D::Spin,
    ) -> Result<()> {
        let (velocity, spin, time) =
            (self.checked("velocity", velocity)?.0, D::spin_to_xyz(angular_velocity), self.time());
        check::spin("angular_velocity", spin, self.dimensions())?;
        let placed = self.core.model.obstacles.get_mut(id)?;
        if (placed.obstacle.velocity, placed.obstacle.angular_velocity) != (velocity, spin) {
            placed.placement = placed.placement.advanced(&placed.obstacle, time);
            let obstacle = Arc::make_mut(&mut placed.obstacle);
            let moved = obstacle.moves();
            (obstacle.velocity, obstacle.angular_velocity) = (velocity, spin);
            if obstacle.moves() != moved {
                self.core.rearrange();
            }
        }
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        self.core.piece_count -= self.core.model.obstacles.remove(id)?.obstacle.shape.piece_count();
        self.core.rearrange();
        Ok(())
    }
}
