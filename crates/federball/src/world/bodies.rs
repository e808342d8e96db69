use super::springs::reduced_mass;
use super::{Core, World};
use crate::math::Vector;
use crate::model::body::BodyPlan;
use crate::model::check;
use crate::model::spring::Joined;
use crate::{BallId, Body, BodyId, Dimension, Pose, Result};

impl Core {
    /// Adds all of a body, or nothing.
    pub fn add_body(&mut self, BodyPlan { balls, mut springs, mut body }: BodyPlan) -> Result<BodyId> {
        self.model.balls.table.room_for(balls.len(), "balls", self.model.capacity.balls)?;
        self.model.springs.room_for(springs.len(), "springs", self.model.capacity.springs)?;
        check::between("pressure", body.gas, 0.0, f32::MAX)?;
        let masses = balls.iter().map(|ball| self.weigh(ball)).collect::<Result<Vec<f32>>>()?;
        self.model.balls.admit(balls.iter().map(|ball| ball.radius).zip(masses.iter().copied()), None)?;
        for spring in &mut springs {
            let [a, b] = spring.balls.map(|place| place.0 as usize);
            let distance = (Vector(balls[b].position) - Vector(balls[a].position)).length();
            *spring = spring.settled(distance, reduced_mass([a, b].map(|end| (masses[end], balls[end].pinned))))?;
        }
        let first = self.model.balls.table.next;
        body.balls = (first..).take(balls.len()).map(BallId).collect();
        let corners = body.skin.iter_mut().flatten().chain(body.cells.iter_mut().flat_map(|cell| &mut cell.balls));
        corners.chain(springs.iter_mut().flat_map(|spring| &mut spring.balls)).for_each(|place| place.0 += first);
        let is_rigid = body.rigid;
        let id = self.model.bodies.push(body)?;
        for (ball, mass) in balls.iter().zip(masses) {
            // Those of a rigid body come as free ones, and so keep their spin.
            self.model.balls.push(&ball.stopped_if_pinned(), mass, Some(id).filter(|_| !is_rigid))?;
        }
        if is_rigid {
            self.model.mark_rigid(id)?;
        }
        for spring in springs {
            self.model.springs.push(Joined::new(spring))?;
        }
        self.edited = true;
        Ok(id)
    }
}

impl<D: Dimension> World<D> {
    /// One body.
    pub fn body(&self, id: BodyId) -> Result<&Body> {
        self.core.model.bodies.get(id)
    }

    /// All bodies, in id order.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (BodyId, &Body)> {
        self.core.model.bodies.iter()
    }

    /// The rigid motion that takes a body from where it was made to where it is, as a sprite needs it. For a soft body
    /// it is the best fit. It follows the centres of the balls, so it misses a turn about a line that they all lie on.
    pub fn body_pose(&self, id: BodyId) -> Result<Pose<D>> {
        Ok(self.core.model.pose_of(&self.body(id)?.balls))
    }

    /// Removes a body with its balls and springs.
    pub fn remove_body(&mut self, id: BodyId) -> Result<()> {
        let balls = self.body(id)?.balls.clone();
        self.remove_balls(&balls)
    }
}
