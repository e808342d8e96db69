//! The worst that the contacts showed in a solve.

use fearless_simd::Simd;

use crate::laws::contact::{ContactImpulse, ContactPoint, buckling_load, misfit};
use crate::math::Real;
use crate::math::lanes::{Pack, Wide};
use crate::solver::tuning::{ELASTIC_CLOSING, LANDING_OVERLAP};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct ContactStats<T = f32> {
    /// Over the smaller radius.
    pub overlap: T,
    /// The same for the [`misfit`] of contacts that are awake.
    pub misfit: T,
    /// The substeps a second that the parties' motion needs.
    pub motion_rate: T,
    /// The impulse of a closed contact over its [`buckling_load`].
    pub load: T,
}

/// What decides how fast a contact's parties may close.
#[derive(Clone, Copy)]
pub(super) struct Closing<T: Real> {
    /// Whether impacts alone stop them, so that no overlap comes of it.
    pub is_exact: T::Mask,
    /// The most substeps a second that such a contact may ask for.
    pub accuracy_limit: f32,
}

impl<T: Real> ContactStats<T> {
    #[inline(always)]
    pub(super) fn of<const D: usize>(
        point: &ContactPoint<T, D>,
        impulse: &ContactImpulse<T, D>,
        friction: T,
        closing: Closing<T>,
    ) -> Self {
        let radius = point.radius;
        let depth = T::select(closing.is_exact, radius.constant(ELASTIC_CLOSING), radius.constant(LANDING_OVERLAP));
        let rate = point.closing_rate(depth);
        let separation = point.separation / radius;
        Self {
            overlap: -separation,
            misfit: misfit(separation, impulse.is_closed),
            motion_rate: T::select(closing.is_exact, rate.at_most(rate.constant(closing.accuracy_limit)), rate),
            load: (impulse.normal / buckling_load(radius, friction)).only(impulse.is_closed),
        }
    }

    /// Keeps only the overlap where a contact is not solved.
    #[inline(always)]
    pub(super) fn only(self, is_solved: T::Mask) -> Self {
        Self {
            overlap: self.overlap,
            misfit: self.misfit.only(is_solved),
            motion_rate: self.motion_rate.only(is_solved),
            load: self.load.only(is_solved),
        }
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            overlap: self.overlap.at_least(other.overlap),
            misfit: self.misfit.at_least(other.misfit),
            motion_rate: self.motion_rate.at_least(other.motion_rate),
            load: self.load.at_least(other.load),
        }
    }
}

impl ContactStats {
    /// The substeps a second that the loads need, after a substep of length `h`.
    pub fn bearing_rate(self, h: f32) -> f32 {
        (self.load / h).sqrt()
    }

    /// Those that loads and motion need.
    pub fn rate(self, h: f32) -> f32 {
        self.bearing_rate(h).max(self.motion_rate)
    }
}

impl<S: Simd> ContactStats<Wide<S>> {
    #[inline(always)]
    pub(super) fn blank(simd: S) -> Self {
        let zero = simd.splat_f32x8(0.0);
        Self { overlap: zero, misfit: zero, motion_rate: zero, load: zero }
    }

    #[inline(always)]
    pub(super) fn worst_lane(self) -> ContactStats {
        ContactStats {
            overlap: Pack(self.overlap.into()).largest(),
            misfit: Pack(self.misfit.into()).largest(),
            motion_rate: Pack(self.motion_rate.into()).largest(),
            load: Pack(self.load.into()).largest(),
        }
    }
}
