//! The hottest loop: one Gauss-Seidel pass over all pairs.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batches, ColdBatch, Landing};
use crate::laws::contact::{ContactImpulse, Friction, settling_speed, solve_rolling};
use crate::math::lanes::{Wide, bits, lanes_of, mask, prefetch};
use crate::math::{Real, Vector};
use crate::solver::bodies::{Axis, Field, Motion, RUN, Record, SolverBodies};
use crate::solver::contacts::stats::{Closing, ContactStats};
use crate::solver::context::Substep;
use crate::solver::graph::Region;

impl<const D: usize> BallBall<D> {
    pub fn solve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let step = &substep.step;
        let (records, _, field) = bodies.split();
        self.sweep(step.executor, records, |region, records| {
            region.contents.clear_notes();
            if !region.has_awake {
                return;
            }
            let is_unusual = step.reports_impacts || substep.firmness < 1.0 || substep.is_sheared();
            if region.has_sleepers || step.has_rolling_friction || is_unusual {
                dispatch!(step.executor.level, simd => solve::<_, D, true>(simd, region, records, field, substep));
            } else {
                dispatch!(step.executor.level, simd => solve::<_, D, false>(simd, region, records, field, substep));
            }
        });
    }
}

/// Without `EXTRAS` it leaves out sleepers, rolling friction, events, softening and shear, which frees registers.
#[inline(always)]
fn solve<S: Simd, const D: usize, const EXTRAS: bool>(
    simd: S,
    region: &mut Region<Batches<D>>,
    records: &mut [Record<D>],
    field: Field,
    substep: &Substep,
) {
    let Batches { hot, cold, crossings, flagged, bordering, landings, .. } = &mut region.contents;
    let Substep { h, step, .. } = *substep;
    let closing_gap = substep.closing_gap();
    let mut stats = ContactStats::blank(simd);
    let mut loaded = 0;
    let mut axes = [Axis::blank(simd); RUN];
    for (run, (all_ends, batches)) in region.ends.chunks(RUN).zip(hot.chunks_mut(RUN)).enumerate() {
        for ((ends, batch), axis) in all_ends.iter().zip(&*batches).zip(&mut axes) {
            axis.store::<EXTRAS>(Axis::gather(simd, records, ends, &batch.offset));
        }
        for (number, ((ends, batch), axis)) in (run * RUN..).zip(all_ends.iter().zip(batches).zip(&axes)) {
            prefetch(ends);
            prefetch(&*batch);
            if EXTRAS && bits(axis.activities()[0].is_awake() | axis.activities()[1].is_awake()) == 0 {
                let overlap = (batch.contact_distance.get(simd) - axis.distance) / batch.radius.get(simd);
                stats.overlap = stats.overlap.at_least(overlap);
                continue;
            }
            let [mut a, mut b] = axis.bodies(simd, records, ends);
            let mut velocity = b.velocity - a.velocity;
            if EXTRAS && let Some(crossing) = crossings.get(number) {
                velocity[0] += crossing.speed.get(simd);
            }
            let point = batch.point(simd, axis, velocity, h);

            let last = batch.impulse.get(simd);
            let (cooldown, is_impact) = point.classify(&last, batch.impact_threshold.get(simd));
            let mut normal = point.solve_normal(&last, closing_gap, h);
            normal.impulse = normal.impulse.only(!is_impact);
            let is_speculative = normal.impulse.positive() & !(last.is_loaded() | normal.is_closed);
            if bits(is_speculative) != 0 {
                normal.impulse = normal.impulse.only(!(is_speculative & point.is_passing()));
            }
            let friction = Friction {
                coefficient: batch.friction.get(simd),
                rims: a.rim + b.rim,
                tangent_mass: batch.tangent_mass.get(simd),
            };
            let mut impulse = point.solve_friction(&last, normal, cooldown, friction);
            if EXTRAS {
                impulse = substep.soften(impulse, &last);
            }
            let closing = Closing { is_exact: mask(simd, batch.elastic), accuracy_limit: step.accuracy_limit };
            let mut shown = ContactStats::of(&point, &impulse, friction.coefficient, closing);
            let mut is_flagged = is_impact & point.will_touch(h);
            if EXTRAS {
                let (mut is_solved, may_wake) =
                    (a.activity.is_solved_with(b.activity), a.activity.may_wake(b.activity));
                is_flagged &= is_solved;
                if bits(may_wake) != 0 {
                    bordering.push((number as u32, bits(may_wake)));
                    let fall = field.at_ends(region.first, ends).get(simd) * h;
                    let is_unbearable = point.is_unbearable([&last, &impulse], fall, step.overlap_target);
                    let is_touched = point.will_touch(h) | last.is_loaded();
                    let wakes = may_wake & ((is_solved & is_unbearable) | (!is_solved & is_touched));
                    is_flagged |= wakes;
                    is_solved &= !wakes;
                }
                impulse = ContactImpulse::select(is_solved, impulse, last);
                shown = shown.only(is_solved);
                if step.reports_impacts {
                    let settling = settling_speed(point.radius, field.at_ends(region.first, ends).get(simd), h);
                    let is_new = impulse.is_loaded() & !last.is_cooling() & !last.is_loaded();
                    for lane in lanes_of(bits(is_new & point.normal_velocity.below(-settling))) {
                        let approach = -point.normal_velocity[lane];
                        landings.push(Landing { batch: number as u32, lane: lane as u8, approach });
                    }
                }
            }
            batch.impulse.set(impulse);
            stats = stats.with(shown);
            loaded |= bits(impulse.is_loaded());
            let lanes = bits(is_flagged);
            if lanes != 0 {
                flagged.push((number as u32, lanes));
            }

            let mass = batch.mass.get(simd);
            let (linear, angular) = (impulse.linear - last.linear, last.angular - impulse.angular);
            a.apply_impulse(-linear, angular, if EXTRAS { mass.only(a.activity.is_awake()) } else { mass });
            b.apply_impulse(linear, angular, if EXTRAS { mass.only(b.activity.is_awake()) } else { mass });
            if EXTRAS && step.has_rolling_friction {
                resist_rolling(simd, &mut cold[number], [&mut a, &mut b], mass, impulse.normal);
            }
            a.scatter_velocity_and_rim(records, &ends.a);
            b.scatter_velocity_and_rim(records, &ends.b);
        }
    }
    region.contents.is_any_loaded = loaded != 0;
    region.contents.stats = stats.worst_lane();
}

#[inline(always)]
fn resist_rolling<S: Simd, const D: usize>(
    simd: S,
    cold: &mut ColdBatch<D>,
    [a, b]: [&mut Motion<Wide<S>, D>; 2],
    mass: Wide<S>,
    normal_impulse: Wide<S>,
) {
    let lever_a = cold.lever.get(simd);
    let lever_b = -lever_a + 1.0;
    let (mobility_a, mobility_b) = (mass * a.inverse_inertia * lever_a, mass * b.inverse_inertia * lever_b);
    let last = cold.rolling.get_spin(simd);
    let limit = cold.rolling_friction.get(simd) * normal_impulse;
    let rolling = b.rim * lever_b - a.rim * lever_a;
    let impulse = solve_rolling(last, rolling, mobility_a * lever_a + mobility_b * lever_b, limit);
    let impulse = Vector::select(a.activity.is_solved_with(b.activity), impulse, last);
    cold.rolling.set_spin(impulse);
    a.rim -= (impulse - last) * mobility_a.only(a.activity.is_awake());
    b.rim += (impulse - last) * mobility_b.only(b.activity.is_awake());
}
