//! One pass of relief over all pairs.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batches};
use crate::laws::contact::{ReliefPoint, relief};
use crate::math::Real;
use crate::math::lanes::{Row, mask};
use crate::solver::bodies::{Axis, RUN, Record, Relief, SolverBodies};
use crate::solver::context::Substep;
use crate::solver::graph::Region;

impl<const D: usize> BallBall<D> {
    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let (step, records) = (&substep.step, &bodies.records.0);
        self.sweep(step.executor, &mut bodies.reliefs, |region, reliefs| {
            if region.has_awake {
                let records = &records[region.first.get()..];
                dispatch!(step.executor.level, simd => relieve(simd, region, records, reliefs, step.overlap_target));
            }
        });
    }
}

#[inline(always)]
fn relieve<S: Simd, const D: usize>(
    simd: S,
    region: &Region<Batches<D>>,
    records: &[Record<D>],
    reliefs: &mut [[Row; 1]],
    overlap_target: f32,
) {
    let mut axes = [Axis::blank(simd); RUN];
    for (all_ends, batches) in region.ends.chunks(RUN).zip(region.contents.hot.chunks(RUN)) {
        for ((ends, batch), axis) in all_ends.iter().zip(batches).zip(&mut axes) {
            *axis = Axis::gather(simd, records, ends, &batch.offset);
        }
        for ((ends, batch), axis) in all_ends.iter().zip(batches).zip(&axes) {
            let [mut a, mut b] = Relief::gather_pair(simd, reliefs, ends);
            let point = ReliefPoint {
                separation: axis.distance - batch.contact_distance.get(simd),
                radius: batch.radius.get(simd),
                parting: (b.shift - a.shift).dot(axis.direction),
                is_stirred: a.is_stirred() | b.is_stirred(),
                is_squeezed: a.is_squeezed() | b.is_squeezed(),
                is_loaded: batch.impulse.normal.get(simd).positive(),
                is_closed: mask(simd, batch.impulse.closed),
            };
            a.squeeze(point.squeezes(overlap_target));
            b.squeeze(point.squeezes(overlap_target));
            Relief::scatter_pair([a, b], relief(point, overlap_target), point.is_loaded, axis, reliefs, ends);
        }
    }
}
