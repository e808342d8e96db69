//! The pairs' cohesion.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batch};
use crate::laws::contact::is_cohering;
use crate::math::Real;
use crate::math::lanes::{Pack, Wide, bits, mask};
use crate::solver::bodies::{Axis, SolverBodies};
use crate::solver::context::Substep;

impl<const D: usize> Batch<D> {
    /// The `pulls` of the pairs that touch.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(&self, simd: S, axis: &Axis<S, D>, pulls: &Pack) -> Wide<S> {
        let separation = axis.distance - self.contact_distance.get(simd);
        pulls.get(simd).only(is_cohering(separation, self.radius.get(simd), mask(simd, self.impulse.closed)))
    }
}

impl<const D: usize> BallBall<D> {
    /// Lets the balls that touch pull on each other for `seconds`.
    pub fn cohere(&mut self, bodies: &mut SolverBodies<D>, seconds: f32, substep: &Substep) {
        let executor = substep.step.executor;
        self.sweep(executor, &mut bodies.records, |region, records| {
            dispatch!(executor.level, simd => {
                for ((ends, batch), pulls) in region.ends.iter().zip(&region.contents.hot).zip(&region.contents.pulls) {
                    let axis = Axis::gather(simd, records, ends, &batch.offset);
                    let pull = batch.pull(simd, &axis, pulls);
                    if bits(pull.positive()) != 0 {
                        let ([mut a, mut b], impulse) = (axis.bodies(simd, records, ends), axis.direction * (pull * seconds));
                        a.velocity += impulse * a.inverse_mass.only(a.activity.is_awake());
                        b.velocity -= impulse * b.inverse_mass.only(b.activity.is_awake());
                        a.scatter_velocity(records, &ends.a);
                        b.scatter_velocity(records, &ends.b);
                    }
                }
            });
        });
    }
}
