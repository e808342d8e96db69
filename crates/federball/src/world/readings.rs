use super::{Core, World};
use crate::math::{Bounds, Vec3};
use crate::model::{inward, outward};
use crate::{AnyDim, BallId, BodyId, BodyState, Contact, Dimension, Energy, Hit, Load, ObstacleId, Result};
use crate::{SpringId, SpringState};

impl Core {
    fn contacts(&self) -> Vec<Contact<AnyDim>> {
        let mut contacts: Vec<_> = self.robust.contacts(&self.model).into_iter().map(Contact::ordered).collect();
        contacts.sort_by_key(|contact| (contact.ball, contact.other));
        contacts
    }
}

impl<D: Dimension> World<D> {
    /// The energy of the world, by kind.
    pub fn energy(&self) -> Energy {
        self.core.model.energy()
    }

    /// The momentum of all balls, in mass · length a second.
    pub fn momentum(&self) -> D::Vector {
        outward::<D>(self.core.model.momenta()[0])
    }

    /// The angular momentum of all balls about the origin, their spin included, in mass · length² a second.
    pub fn angular_momentum(&self) -> D::Spin {
        D::spin_from_xyz(self.core.model.momenta()[1].0)
    }

    /// The contacts that carried force at the end of the last step, ordered by their parties. The textbook method has
    /// none.
    pub fn contacts(&self) -> Vec<Contact<D>> {
        self.core.contacts().into_iter().map(Contact::cast).collect()
    }

    /// For each ball, the normal forces of its contacts over its surface: force per area, and in 2D per length.
    pub fn pressures(&self) -> Vec<f32> {
        self.core.model.pressures(&self.core.robust.contacts(&self.core.model))
    }

    /// What balls did to an obstacle, as a mean over the last step with impacts included.
    pub fn obstacle_load(&self, id: ObstacleId) -> Result<Load<D>> {
        let [force, torque] = self.core.model.obstacles.get(id)?.load;
        Ok(Load { force: outward::<D>(force), torque: D::spin_from_xyz(torque.0) })
    }

    /// One spring's force and strain.
    pub fn spring_state(&self, id: SpringId) -> Result<SpringState> {
        Ok(self.core.model.spring_state(self.core.model.springs.get(id)?))
    }

    /// The force and strain of all springs, in id order.
    pub fn spring_states(&self) -> impl ExactSizeIterator<Item = SpringState> + '_ {
        self.core.model.springs.items.iter().map(|joined| self.core.model.spring_state(joined))
    }

    /// A soft body's place, motion and size.
    pub fn body_state(&self, id: BodyId) -> Result<BodyState<D>> {
        Ok(self.core.model.body_state(self.body(id)?).cast())
    }

    /// The ball that covers a point; of several, that whose centre is nearest.
    pub fn ball_at(&self, point: D::Vector) -> Option<BallId> {
        self.balls_near(point, 0.0).first().copied()
    }

    /// The balls that reach within `radius` of `center`, the nearest centre first.
    pub fn balls_near(&self, center: D::Vector, radius: f32) -> Vec<BallId> {
        let (model, center) = (&self.core.model, inward::<D>(center));
        let distance = |index: usize| (model.balls.positions.get(index) - center).length_squared();
        let mut near: Vec<usize> = model.balls_near(center, radius).collect();
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        near.into_iter().map(|index| model.balls.table.ids[index]).collect()
    }

    /// The balls whose centre is in a box, in id order.
    pub fn balls_in(&self, min: D::Vector, max: D::Vector) -> Vec<BallId> {
        let region = Bounds { min: inward::<D>(min), max: inward::<D>(max) };
        let places = self.ball_ids().iter().zip(self.positions());
        places.filter(|(_, at)| region.meets(&Bounds::around(inward::<D>(**at), 0.0))).map(|(id, _)| *id).collect()
    }

    /// The nearest obstacle that covers a point or comes within the length `reach` of it.
    pub fn obstacle_at(&self, point: D::Vector, reach: f32) -> Option<ObstacleId> {
        self.core.model.obstacle_near(inward::<D>(point), reach, None)
    }

    /// The first ball or obstacle that a ray meets within the length `reach`, which may be infinite. A ray passes out
    /// of what it starts in, and into containers.
    pub fn raycast(&self, origin: D::Vector, direction: D::Vector, reach: f32) -> Option<Hit<D>> {
        let (origin, direction): (Vec3, _) = (inward::<D>(origin), inward::<D>(direction).direction()?);
        self.core.model.raycast(origin, direction, reach).map(Hit::cast)
    }
}
