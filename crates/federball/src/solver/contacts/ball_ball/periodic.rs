//! What a periodic box adds to the pairs: those that meet across its sides, and their part of the stress.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batches};
use crate::math::Real;
use crate::math::lanes::{Pack, Wide, bits};
use crate::solver::bodies::{Axis, Record, SolverBodies};
use crate::solver::context::Substep;
use crate::solver::graph::Region;
use crate::solver::stress::Virial;

impl<const D: usize> BallBall<D> {
    /// Moves the copies that a sheared box carries along on by `seconds`.
    pub fn slide(&mut self, seconds: f32) {
        for Batches { hot, crossings, .. } in self.regions.iter_mut().map(|region| &mut region.contents) {
            hot.iter_mut().zip(&*crossings).for_each(|(batch, crossing)| crossing.slide(&mut batch.offset, seconds));
        }
    }

    /// Adds the impulses of the coming substep.
    pub fn add_virial(&self, bodies: &SolverBodies<D>, virial: &mut Virial, substep: &Substep) {
        let may_have_forces = |region: &&Region<Batches<D>>| {
            region.contents.is_any_loaded || region.has_sleepers || substep.step.has_cohesion
        };
        for region in self.regions.iter().filter(may_have_forces) {
            let records = &bodies.records.0[region.first.get()..];
            dispatch!(substep.step.executor.level, simd => add_virial(simd, region, records, virial, substep.h));
        }
    }
}

#[inline(always)]
fn add_virial<S: Simd, const D: usize>(
    simd: S,
    region: &Region<Batches<D>>,
    records: &[Record<D>],
    virial: &mut Virial,
    h: f32,
) {
    let mut sums: [[Wide<S>; D]; D] = [[simd.splat_f32x8(0.0); D]; D];
    for (number, (ends, batch)) in region.ends.iter().zip(&region.contents.hot).enumerate() {
        let (impulse, pulls) = (batch.impulse.get(simd), region.contents.pulls.get(number));
        if bits(impulse.is_loaded()) == 0 && pulls.is_none() {
            continue;
        }
        let axis = Axis::gather(simd, records, ends, &batch.offset);
        let mut linear = impulse.linear * batch.mass.get(simd);
        if let Some(pulls) = pulls {
            linear -= axis.direction * (batch.pull(simd, &axis, pulls) * h);
        }
        let between = (axis.direction * axis.distance).only(batch.contact_distance.get(simd).positive());
        for (row, sums) in sums.iter_mut().enumerate() {
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum += linear[row] * between[column];
            }
        }
    }
    for (totals, sums) in virial.0.iter_mut().zip(sums) {
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total += Pack(sum.into()).0.into_iter().map(f64::from).sum::<f64>();
        }
    }
}
