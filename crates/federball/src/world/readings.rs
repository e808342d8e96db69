use super::{Core, World};
use crate::model::outward;
use crate::{
    AnyDim, BallId, BodyId, BodyState, Collider, Contact, Dimension, Energy, Load, ObstacleId, Result, SpringId,
    SpringState,
};

impl Core {
    pub(super) fn contacts(&self) -> Vec<Contact<AnyDim>> {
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

    /// Those of [`contacts`](Self::contacts) that one ball has, each with it as the first party. It takes as long as
    /// listing all.
    pub fn ball_contacts(&self, id: BallId) -> Result<Vec<Contact<D>>> {
        self.ball_index(id)?;
        let all = self.core.robust.contacts(&self.core.model).into_iter();
        let seen = all.map(|contact| if contact.other == Collider::Ball(id) { contact.swapped() } else { contact });
        let mut own = Vec::from_iter(seen.filter(|contact| contact.ball == id));
        own.sort_by_key(|contact| contact.other);
        Ok(own.into_iter().map(Contact::cast).collect())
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
}
