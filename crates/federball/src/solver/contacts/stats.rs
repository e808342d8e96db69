//! The worst that the contacts show.

use crate::laws::contact::CachedContact;
use crate::math::Real;
use crate::solver::context::Substep;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct ContactStats {
    /// Over the smaller radius.
    pub overlap: f32,
    /// See [`History::sag`](crate::laws::contact::History::sag).
    pub sag: f32,
}

impl ContactStats {
    /// Advances the history of a single contact by a step of `seconds`.
    pub fn of<const D: usize>(
        cached: &mut CachedContact<f32, D>,
        separation: f32,
        radius: f32,
        friction: f32,
        seconds: f32,
        substep: &Substep,
    ) -> Self {
        let overlap = (cached.history.forgiven - separation) / radius;
        cached.history = cached.history.advanced(cached.impulse.normal / substep.h, separation, radius, seconds);
        Self { overlap, sag: cached.history.sag(friction, radius, substep.softness).only(cached.impulse.is_loaded()) }
    }

    pub fn with(self, other: Self) -> Self {
        Self { overlap: self.overlap.max(other.overlap), sag: self.sag.max(other.sag) }
    }
}
