//! Balls that are pulled to a point, as by a hand.

use super::World;
use crate::model::{Grab, outward};
use crate::{BallId, Dimension, Result};

impl<D: Dimension> World<D> {
    /// Takes hold of a ball, letting go of any other, and pulls it to `target`. The pull is limited, so walls stop it.
    pub fn grab(&mut self, id: BallId, target: D::Vector) -> Result<()> {
        self.add_grab(id, target)?;
        self.core.model.grabs.retain(|grab| grab.ball == id);
        Ok(())
    }

    /// As [`grab`](Self::grab), but the other balls stay held. For one that is held already, it moves the target.
    pub fn add_grab(&mut self, id: BallId, target: D::Vector) -> Result<()> {
        self.ball_index(id)?;
        let target = self.checked("target", target)?;
        match self.core.model.grabs.iter_mut().find(|grab| grab.ball == id) {
            Some(grab) => grab.target = target,
            None => self.core.model.grabs.push(Grab { ball: id, target }),
        }
        self.core.model.rouse(id);
        Ok(())
    }

    /// Moves the target of the ball that was grabbed last, if there is one.
    pub fn drag(&mut self, target: D::Vector) -> Result<()> {
        self.grabbed().map_or(Ok(()), |(id, _)| self.add_grab(id, target))
    }

    /// Lets go of all grabbed balls, which fly on.
    pub fn release(&mut self) {
        self.core.model.grabs.clear();
    }

    /// Lets go of one ball, if it is held.
    pub fn remove_grab(&mut self, id: BallId) {
        self.core.model.grabs.retain(|grab| grab.ball != id);
    }

    /// The ball that was grabbed last, and its target.
    pub fn grabbed(&self) -> Option<(BallId, D::Vector)> {
        self.grabs().last()
    }

    /// Each grabbed ball and its target, the latest last.
    pub fn grabs(&self) -> impl ExactSizeIterator<Item = (BallId, D::Vector)> + '_ {
        self.core.model.grabs.iter().map(|grab| (grab.ball, outward::<D>(grab.target)))
    }
}
