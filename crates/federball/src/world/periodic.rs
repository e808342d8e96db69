//! The periodic box, and the stress in it.

use super::{Core, World};
use crate::model::check;
use crate::{Dimension, Periodic, Result};

/// The fewest diameters of any ball in a period. A ball then meets one copy of another at most.
const FEWEST_DIAMETERS: f32 = 3.0;

impl<D: Dimension> World<D> {
    /// The box that repeats itself, if there is one.
    pub fn periodic(&self) -> Option<Periodic<D>> {
        self.core.model.periodic.map(Periodic::cast)
    }

    /// Changes [`periodic`](Self::periodic). The next step brings every ball into the box. It is an error to step with a
    /// soft or rigid body, or with a ball that is wider than a third of a period.
    pub fn set_periodic(&mut self, periodic: Option<Periodic<D>>) -> Result<()> {
        let periodic = periodic.map(Periodic::cast);
        periodic.iter().try_for_each(|periodic| periodic.check(self.dimensions()))?;
        self.core.model.periodic = periodic;
        self.core.upset();
        Ok(())
    }

    /// The mean stress in the periodic box during the last step, from motion, impacts, contacts and springs together, as
    /// force per length in 2D and per area in 3D. Compression is positive. Its rows and columns are x, y and z.
    pub fn stress(&self) -> Option<[[f32; 3]; 3]> {
        self.core.model.periodic.map(|_| self.core.model.stress)
    }
}

impl Core {
    pub fn check_periodic(&self) -> Result<()> {
        let Some(images) = self.model.images() else { return Ok(()) };
        let widest = 2.0 * self.model.balls.radii.iter().copied().fold(0.0, f32::max);
        if !self.model.bodies.is_empty() {
            check::invalid("periodic", "holds balls and springs, but no soft or rigid bodies")
        } else if !self.model.hinges.is_empty() {
            check::invalid("periodic", "holds balls and springs, but no hinges")
        } else if FEWEST_DIAMETERS * widest > images.shortest_period() {
            let problem =
                format!("must be at least {FEWEST_DIAMETERS} times as wide as any ball, but one is {widest} wide");
            check::invalid("periodic", problem)
        } else {
            Ok(())
        }
    }

    /// Lets the periodic box shear for `seconds`, and replaces the balls outside it by their copies inside.
    pub fn wrap_balls(&mut self, seconds: f64) {
        let Some(periodic) = &mut self.model.periodic else { return };
        periodic.advance(seconds);
        let balls = &mut self.model.balls;
        for index in 0..balls.len() {
            let image = periodic.image_inside(balls.positions.get(index));
            if image.shift != crate::math::Vec3::ZERO {
                balls.positions.set(index, balls.positions.get(index) + image.shift);
                if !balls.table.items[index].pinned {
                    balls.velocities.set(index, balls.velocities.get(index) + image.velocity());
                }
                balls.is_touched = true;
                self.model.whereabouts.balls.note_move(index);
            }
        }
    }
}
