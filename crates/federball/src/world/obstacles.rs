use std::sync::Arc;

use super::{Core, World};
use crate::math::{Rotation, Vector};
use crate::model::obstacle::Placement;
use crate::model::{Placed, check};
use crate::{AnyDim, Dimension, Error, Motor, Obstacle, ObstacleId, Pose, Result, limits};

impl Core {
    /// Checks an obstacle that is to take the place of `replaced` pieces, and counts its own.
    pub fn admit(&mut self, obstacle: Obstacle<AnyDim>, placement: Placement, replaced: usize) -> Result<Placed> {
        let pieces = self.piece_count - replaced + obstacle.shape.piece_count();
        if pieces > self.model.capacity.pieces {
            return Err(Error::Limit {
                what: "segments and triangles of obstacles",
                limit: self.model.capacity.pieces,
            });
        }
        self.model.obstacles.room_for(usize::from(replaced == 0), "obstacles", limits::OBSTACLES)?;
        obstacle.check(self.model.dimensions)?;
        self.model.material(obstacle.material)?;
        let placed = Placed::new(obstacle, placement, self.model.dimensions);
        if placed.obstacle.hinge.is_some() && placed.moments.gyration < f64::from(limits::SMALLEST_RADIUS).powi(2) {
            return check::invalid("hinge", "needs a shape with some extent around its axis");
        }
        self.piece_count = pieces;
        self.rearrange(&placed);
        Ok(placed)
    }

    /// Checks an obstacle and puts it in the place of another.
    pub fn replace_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle<AnyDim>, placement: Placement) -> Result<()> {
        let place = self.model.obstacles.index(id)?;
        let replaced = self.model.obstacles.items[place].obstacle.shape.piece_count();
        let placed = self.admit(obstacle, placement, replaced)?;
        let old = std::mem::replace(&mut self.model.obstacles.items[place], placed);
        self.rearrange(&old);
        self.rouse_tethers(|_, tether| tether.obstacle == id);
        self.model.whereabouts.obstacles.note_move(place);
        Ok(())
    }

    /// Changes the motion of the obstacle at a place, from where it is now.
    pub(super) fn steer(&mut self, place: usize, change: impl FnOnce(&mut Obstacle<AnyDim>)) {
        let (id, placed) = (self.model.obstacles.ids[place], &mut self.model.obstacles.items[place]);
        placed.placement = placed.placement.advanced(&placed.obstacle, self.model.time);
        self.model.whereabouts.obstacles.note_move(place);
        let obstacle = Arc::make_mut(&mut placed.obstacle);
        let moved = obstacle.moves();
        change(obstacle);
        if obstacle.moves() != moved {
            let placed = placed.clone();
            self.rearrange(&placed);
            self.rouse_tethers(|_, tether| tether.obstacle == id);
        }
    }

    /// The place, position and speed of each obstacle that has a joint. A step changes them as it goes.
    pub fn joint_states(&self) -> Vec<(usize, f64, f64)> {
        let state = |&place: &u32| {
            let obstacle = &self.model.obstacles.items[place as usize].obstacle;
            Some((place as usize, obstacle.joint()?.position, obstacle.joint_speed()))
        };
        self.scenery.moving.iter().filter_map(state).collect()
    }

    /// Takes them back, after a step that has failed.
    pub fn restore_joints(&mut self, states: Vec<(usize, f64, f64)>) {
        for (place, position, speed) in states {
            let placed = &mut self.model.obstacles.items[place];
            Arc::make_mut(&mut placed.obstacle).set_joint_state(position, speed);
            placed.placement.since = self.model.time;
        }
    }

    /// Moves an obstacle's `rotation` into the placement that it starts with.
    fn start(&self, obstacle: &mut Obstacle<AnyDim>) -> Result<Placement> {
        check::spin("rotation", obstacle.rotation, self.model.dimensions)?;
        let rotation = Rotation::after(Vector(std::mem::take(&mut obstacle.rotation)), 1.0).0;
        Ok(Placement { rotation, ..Placement::new(self.model.time) })
    }

    /// For an obstacle that comes, goes or changes.
    fn rearrange(&mut self, placed: &Placed) {
        self.scenery.forget();
        self.containers = None;
        self.sensors = None;
        self.next_cue = placed.obstacle.schedule.first().map_or(self.next_cue, |cue| cue.time.min(self.next_cue));
        self.edited = true;
        self.rearranged = true;
        let frame = placed.frame(self.model.time);
        match placed.solid.extent() {
            Some(extent) => self.stir(frame.bounds_to_world(extent)),
            None => self.disturbed = true,
        }
    }
}

impl<D: Dimension> World<D> {
    /// Adds an [`Obstacle`], or a [`Shape`](crate::Shape) that stands still.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle<D>>) -> Result<ObstacleId> {
        let mut obstacle = obstacle.into().cast();
        let placement = self.core.start(&mut obstacle)?;
        let placed = self.core.admit(obstacle, placement, 0)?;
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

    /// Replaces an obstacle. With the same shape and pivot, and no `rotation`, it stays where it has moved to;
    /// otherwise it starts anew.
    pub fn set_obstacle(&mut self, id: ObstacleId, obstacle: impl Into<Obstacle<D>>) -> Result<()> {
        let (old, mut new) = (self.core.model.obstacles.get(id)?, obstacle.into().cast());
        let placement = if (&old.obstacle.shape, old.obstacle.pivot, [0.0; 3]) == (&new.shape, new.pivot, new.rotation)
        {
            let now = old.placement.advanced(&old.obstacle, self.time());
            if new.joint().is_some() { now } else { now.with_joint(&old.obstacle) }
        } else {
            self.core.start(&mut new)?
        };
        self.core.replace_obstacle(id, new, placement)
    }

    /// Steers an obstacle from where it is now, in lengths and radians a second. This is cheap enough to call before
    /// every step. One with a mass goes on from that motion by itself.
    pub fn set_obstacle_motion(
        &mut self,
        id: ObstacleId,
        velocity: D::Vector,
        angular_velocity: D::Spin,
    ) -> Result<()> {
        let (velocity, spin) = (self.checked("velocity", velocity)?.0, D::spin_to_xyz(angular_velocity));
        check::spin("angular_velocity", spin, self.dimensions())?;
        let place = self.core.model.obstacles.index(id)?;
        let placed = &self.core.model.obstacles.items[place];
        placed.obstacle.check_joint_motion(velocity, spin)?;
        if (placed.obstacle.velocity, placed.obstacle.angular_velocity) != (velocity, spin) {
            self.core.steer(place, |obstacle| (obstacle.velocity, obstacle.angular_velocity) = (velocity, spin));
        }
        Ok(())
    }

    /// Starts, changes or removes the motor of an obstacle's hinge or slider. This is cheap enough to call before every
    /// step.
    pub fn set_motor(&mut self, id: ObstacleId, motor: Option<Motor>) -> Result<()> {
        motor.map_or(Ok(()), Motor::check)?;
        let obstacle = Arc::make_mut(&mut self.core.model.obstacles.get_mut(id)?.obstacle);
        match obstacle.hinge.as_mut().or(obstacle.slider.as_mut()) {
            Some(joint) => joint.motor = motor,
            None => return check::invalid("motor", "needs an obstacle with a `hinge` or a `slider`"),
        }
        Ok(())
    }

    /// Removes an obstacle and its tethers.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        let old = self.core.model.obstacles.remove(id)?;
        self.core.piece_count -= old.obstacle.shape.piece_count();
        self.core.rearrange(&old);
        self.core.remove_tethers(|_, tether| tether.obstacle == id);
        self.core.model.whereabouts.obstacles.clear();
        Ok(())
    }
}
