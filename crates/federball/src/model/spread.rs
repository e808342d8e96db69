//! How unlike each other the balls of a world are.

use super::balls::Balls;
use super::check;
use crate::Result;
use crate::limits::{MASS_RATIO, RADIUS_RATIO};

/// The least and the greatest radius and mass of some balls. Mass points have no radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    radius: [f32; 2],
    mass: [f32; 2],
}

impl Spread {
    pub const EMPTY: Self = Self { radius: [f32::INFINITY, 0.0], mass: [f32::INFINITY, 0.0] };

    pub fn with(self, (radius, mass): (f32, f32)) -> Self {
        let widened = |[least, most]: [f32; 2], value: f32| [least.min(value), most.max(value)];
        let radius = if radius > 0.0 { widened(self.radius, radius) } else { self.radius };
        Self { radius, mass: widened(self.mass, mass) }
    }

    fn check(self) -> Result<()> {
        for (field, [least, most], limit) in [("radius", self.radius, RADIUS_RATIO), ("mass", self.mass, MASS_RATIO)] {
            // A ratio of exactly the limit passes, however its two numbers were rounded.
            if most / least > 1.0001 * limit {
                let [least, most] = [least, most].map(check::readable);
                let problem =
                    format!("would range from {least} to {most} in this world; the limit is a ratio of {limit:e}");
                return check::invalid(field, problem);
            }
        }
        Ok(())
    }
}

impl Balls {
    /// Checks the radii and masses of `new` balls against those of the present ones, but for the one that they replace.
    pub fn admit(&mut self, new: impl Iterator<Item = (f32, f32)> + Clone, replaced: Option<usize>) -> Result<()> {
        if new.clone().fold(self.spread, Spread::with).check().is_ok() {
            return Ok(());
        }
        // The record also covers balls that have been changed or removed since.
        let size = |index: usize| (self.radii[index], self.masses[index]);
        let others =
            (0..self.len()).filter(|&index| Some(index) != replaced).map(size).fold(Spread::EMPTY, Spread::with);
        self.spread = replaced.map_or(others, |index| others.with(size(index)));
        new.fold(others, Spread::with).check()
    }
}
