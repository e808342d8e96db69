//! The pairs' two passes of the coarse damping.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batches, ColdBatch};
use crate::math::Real;
use crate::math::lanes::{self, LaneBits, LaneIndices, Row, Wide, bits, lanes_of, mask};
use crate::solver::bodies::{Axis, BodyIndex, Motion, PerBody, Record, SolverBodies};
use crate::solver::contacts::sums::{Correction, LoadRows, LoadSums};
use crate::solver::context::Substep;
use crate::solver::graph::Region;

impl<const D: usize> BallBall<D> {
    pub fn is_any_loaded(&self) -> bool {
        self.regions.iter().any(|region| region.has_awake && region.contents.is_any_loaded)
    }

    /// Adds the steady pairs to their bodies' sums.
    pub fn sum_loads(&mut self, bodies: &SolverBodies<D>, sums: &mut PerBody<LoadRows<D>>, substep: &Substep) {
        let executor = substep.step.executor;
        self.sweep(executor, sums, |region, sums| {
            if region.has_awake {
                let records = &bodies.records.0[region.first.get()..];
                dispatch!(executor.level, simd => sum_loads(simd, region, records, sums, substep.h));
            }
        });
    }

    /// Calls `found` for each loaded pair of bodies that are both awake, as [`sum_loads`](Self::sum_loads) found them.
    #[inline]
    pub fn for_each_link(&self, found: impl FnMut([BodyIndex; 2])) {
        self.for_each_marked(|_| true, |cold| cold.linking, found);
    }

    /// The same for the loaded pairs of a sleeper and a body that is awake.
    pub fn for_each_borne(&self, found: impl FnMut([BodyIndex; 2])) {
        self.for_each_marked(|region| region.has_sleepers, |cold| cold.borne, found);
    }

    #[inline]
    fn for_each_marked(
        &self,
        may_have: impl Fn(&Region<Batches<D>>) -> bool,
        marks: impl Fn(&ColdBatch<D>) -> LaneBits,
        mut found: impl FnMut([BodyIndex; 2]),
    ) {
        for region in self.regions.iter().filter(|region| region.has_awake && may_have(region)) {
            for (number, cold) in region.contents.cold.iter().enumerate() {
                lanes_of(marks(cold)).for_each(|lane| found(region.bodies(number, lane)));
            }
        }
    }

    pub fn correct(&mut self, bodies: &mut SolverBodies<D>, corrections: &PerBody<[Row; 1]>, substep: &Substep) {
        let executor = substep.step.executor;
        self.sweep(executor, &mut bodies.records, |region, records| {
            if region.has_awake {
                let corrections = &corrections.0[region.first.get()..];
                dispatch!(executor.level, simd => correct(simd, region, records, corrections));
            }
        });
    }
}

#[inline(always)]
fn add<S: Simd, const D: usize>(simd: S, sums: &mut [LoadRows<D>], bodies: &LaneIndices, added: LoadSums<Wide<S>, D>) {
    let added = added.to_rows();
    #[allow(clippy::needless_range_loop)]
    for row in 0..D {
        let ([a, b, c, d], more) = (lanes::gather(simd, sums, bodies, row), added[row]);
        lanes::scatter(sums, bodies, row, [a + more[0], b + more[1], c + more[2], d + more[3]]);
    }
}

#[inline(always)]
fn sum_loads<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    records: &[Record<D>],
    sums: &mut [LoadRows<D>],
    h: f32,
) {
    let Batches { hot, cold, crossings, .. } = &mut region.contents;
    for (number, ((ends, batch), cold)) in region.ends.iter().zip(&*hot).zip(cold).enumerate() {
        let mut impulse = batch.impulse.get(simd);
        // The grid does not reach across the sides of a periodic box, so it takes them for free surfaces.
        if let Some(crossing) = crossings.get(number) {
            impulse.normal = impulse.normal.only(mask(simd, !crossing.lanes));
        }
        cold.steady = 0;
        cold.linking = 0;
        cold.borne = 0;
        if bits(impulse.is_loaded()) == 0 {
            continue;
        }
        let axis = Axis::gather(simd, records, ends, &batch.offset);
        let [a, b] = axis.bodies(simd, records, ends);
        let point = batch.point(simd, &axis, b.velocity - a.velocity, h);
        let is_steady = point.is_steady(&impulse, h) & a.activity.is_solved_with(b.activity);
        let are_free = a.activity.is_awake() & b.activity.is_awake();
        cold.steady = bits(is_steady);
        let is_link = are_free & impulse.is_loaded();
        cold.linking = bits(is_link);
        cold.borne = bits(a.activity.may_wake(b.activity) & impulse.is_loaded());

        let mass = batch.mass.get(simd).only(is_steady);
        let power = point.power(&impulse, a.rim + b.rim, batch.friction.get(simd), h).only(is_steady) * mass;
        let power = Wide::select(are_free, power * 0.5, power);
        let moment = (impulse.normal * mass * point.contact_distance * 0.5).only(are_free);
        let [pressure, shear] = LoadSums::stress(point.normal, moment);
        let agitation = (point.normal_velocity * point.normal_velocity * batch.mass.get(simd)).only(is_link);
        let force = impulse.linear * mass;
        add(simd, sums, &ends.a, LoadSums { force: -force, power, agitation, pressure, shear });
        add(simd, sums, &ends.b, LoadSums { force, power, agitation, pressure, shear });
    }
}

#[inline(always)]
fn correct<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    records: &mut [Record<D>],
    corrections: &[[Row; 1]],
) {
    let Batches { hot, cold, .. } = &mut region.contents;
    for ((ends, batch), cold) in region.ends.iter().zip(hot).zip(&*cold) {
        if cold.steady | cold.linking == 0 {
            continue;
        }
        let of_a = Correction::from_row(lanes::gather(simd, corrections, &ends.a, 0));
        let of_b = Correction::from_row(lanes::gather(simd, corrections, &ends.b, 0));
        // A pinned or sleeping ball has no correction, so the other's counts in full.
        let half = of_a.extra.constant(0.5);
        let weight = Wide::select(mask(simd, cold.linking), half, half + half);
        let mass = ((of_a.extra + of_b.extra) * weight * batch.mass.get(simd)).only(mask(simd, cold.steady));
        let mut impulse = batch.impulse.get(simd);
        let (mut a, mut b) = (Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b));
        a.apply_impulse(-impulse.linear, -impulse.angular, mass.only(a.activity.is_awake()));
        b.apply_impulse(impulse.linear, -impulse.angular, mass.only(b.activity.is_awake()));
        a.scatter_velocity_and_rim(records, &ends.a);
        b.scatter_velocity_and_rim(records, &ends.b);
        let released = (of_a.released + of_b.released) * weight;
        if bits(released.positive()) != 0 {
            impulse.scale(-released + 1.0);
            batch.impulse.set(impulse);
        }
    }
}
