//! Hinges between balls and bodies.

use super::{Core, World};
use crate::math::{DVec3, Rotation, Vec3, Vector};
use crate::model::hinge::Hinged;
use crate::model::{Model, check};
use crate::{AnyDim, Dimension, Hinge, HingeId, Joint, Motor, Result, limits};

impl Core {
    /// Checks all but its frames and arms.
    pub fn check_hinge(&self, Hinge { balls, joint, .. }: &Hinge<AnyDim>) -> Result<()> {
        let (all, model) = (&self.model.balls, &self.model);
        let [a, b] = [all.table.index(balls[0])?, all.table.index(balls[1])?];
        if a == b || all.bodies[a].is_some() && all.bodies[a] == all.bodies[b] {
            return check::invalid("balls", "must be two that are not of one body");
        }
        model.hinges.room_for(1, "hinges", limits::HINGES)?;
        joint.check_as_hinge(model.dimensions)
    }

    fn add_hinge(&mut self, hinge: Hinge<AnyDim>) -> Result<HingeId> {
        self.check_hinge(&hinge)?;
        let Hinge { balls, point, joint } = hinge;
        let point = point.map_or_else(|| self.model.position_of(balls[1]), Vector);
        check::vector("point", point.0, self.model.dimensions)?;
        let first = Rotation::from_z_to(joint.direction().rounded());
        let frames = [first.0, first.following(Rotation::after(Vec3::axis(2), joint.position)).0];
        let joint = Joint { axis: None, ..joint };
        let mut hinged = Hinged { balls, joint, frames, arms: Default::default(), load: Default::default() };
        hinged.arms = self.model.arms_to([DVec3::of(point); 2], &hinged);
        balls.into_iter().for_each(|ball| self.model.rouse(ball));
        self.edited = true;
        self.model.hinges.push(hinged)
    }

    fn hinge(&self, hinged: &Hinged) -> Hinge<AnyDim> {
        let axis = (self.model.dimensions == 3).then(|| Rotation(hinged.frames[0]).apply(Vec3::axis(2)).0);
        let point = self.model.anchors_of(hinged)[1].rounded().0;
        Hinge { balls: hinged.balls, point: Some(point), joint: Joint { axis, ..hinged.joint } }
    }

    /// Removes those that are `chosen`, and wakes their balls.
    pub(super) fn remove_hinges(&mut self, chosen: impl Fn(&Model, &Hinged) -> bool) {
        let kept = Vec::from_iter(self.model.hinges.items.iter().map(|hinged| !chosen(&self.model, hinged)));
        for place in (0..kept.len()).filter(|&place| !kept[place]) {
            self.model.hinges.items[place].balls.into_iter().for_each(|ball| self.model.rouse(ball));
        }
        self.model.hinges.keep(&kept);
    }
}

impl<D: Dimension> World<D> {
    /// Adds a hinge. It is removed with either of its balls.
    pub fn add_hinge(&mut self, hinge: Hinge<D>) -> Result<HingeId> {
        self.core.add_hinge(hinge.cast())
    }

    /// One hinge, with its point, axis and position as they are now.
    pub fn hinge(&self, id: HingeId) -> Result<Hinge<D>> {
        Ok(self.core.hinge(self.core.model.hinges.get(id)?).cast())
    }

    /// All hinges, in id order.
    pub fn hinges(&self) -> impl ExactSizeIterator<Item = (HingeId, Hinge<D>)> + '_ {
        self.core.model.hinges.iter().map(|(id, hinged)| (id, self.core.hinge(hinged).cast()))
    }

    /// Starts, changes or removes a hinge's motor. This is cheap enough to call before every step.
    pub fn set_hinge_motor(&mut self, id: HingeId, motor: Option<Motor>) -> Result<()> {
        motor.map_or(Ok(()), Motor::check)?;
        let hinged = self.core.model.hinges.get_mut(id)?;
        if std::mem::replace(&mut hinged.joint.motor, motor) != motor {
            hinged.balls.into_iter().for_each(|ball| self.core.model.rouse(ball));
        }
        Ok(())
    }

    /// Removes a hinge.
    pub fn remove_hinge(&mut self, id: HingeId) -> Result<()> {
        self.core.model.hinges.remove(id)?.balls.into_iter().for_each(|ball| self.core.model.rouse(ball));
        self.core.edited = true;
        Ok(())
    }
}
