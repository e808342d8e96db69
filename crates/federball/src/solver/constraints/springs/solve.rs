//! One pass over all springs. Stiffness, damping and impulses are per reduced mass.

use fearless_simd::{Simd, dispatch};

use crate::laws::spring::{implicit_damping, impulse, swing};
use crate::math::lanes::{self, LaneBits, Pack, Packs, Wide, bits, mask};
use crate::math::{Real, Vector};
use crate::solver::bodies::{ANCHOR_ROW, Axis, Crossing, Ends, Motion, Properties, RUN, Record, Relief, SolverBodies};
use crate::solver::context::{Substep, WarmStart};
use crate::solver::graph::{ConstraintGraph, Region, Slot};

/// In the order of how often a pass reads it, so that plain springs take few lines of the cache.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Batch<const D: usize> {
    pub quadratic: LaneBits,
    pub pull_only: LaneBits,
    pub rigid: LaneBits,
    pub yielding: LaneBits,
    pub damped: LaneBits,
    /// Those whose length a relief must keep: they are rigid, or a strain could break them or make them yield.
    pub guarded: LaneBits,
    /// Those that have `bounds`, and those that have a `jerk`.
    pub bounded: LaneBits,
    pub solid: LaneBits,
    /// Whether shear carries the second end of any along.
    slides: bool,
    offset: Packs<D>,
    /// On the first ball.
    pub impulse: Packs<D>,
    pub length: Pack,
    pub stiffness: Pack,
    pub mass: Pack,
    /// The impulse's part along the spring. A pass keeps it only where a spring is guarded.
    pub tension: Pack,
    pub damping: Pack,
    /// A change of impulse that moves an end this far in a substep may take it out of its margin unforeseen.
    pub jerk: Pack,
    /// Outside these lengths a spring is flagged.
    pub bounds: [Pack; 2],
    /// The most that `stiffness·h²` may be.
    pub cap: Pack,
    /// The elongation at which a ringing spring yields.
    pub yield_elongation: Pack,
    /// How fast a rigid muscle's length grows, which its damping must not resist.
    pub growth: Pack,
    crossing: Crossing,
}

#[derive(Clone, Default)]
pub(super) struct Batches<const D: usize> {
    pub batches: Vec<Batch<D>>,
    pub flagged: Vec<(u32, LaneBits)>,
    pub jerked: Vec<(u32, LaneBits)>,
}

pub(super) type SpringGraph<const D: usize> = ConstraintGraph<Batches<D>>;

impl<const D: usize> SpringGraph<D> {
    pub(super) fn batch(&self, slot: Slot) -> &Batch<D> {
        &self.regions[slot.region as usize].contents.batches[slot.batch as usize]
    }

    pub(super) fn batch_mut(&mut self, slot: Slot) -> &mut Batch<D> {
        &mut self.regions[slot.region as usize].contents.batches[slot.batch as usize]
    }

    pub(super) fn tension(&self, slot: Slot) -> f32 {
        self.batch(slot).tension.0[slot.lane()]
    }

    pub(super) fn solve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let executor = substep.step.executor;
        self.sweep(executor, &mut bodies.records, |region, records| {
            region.contents.flagged.clear();
            region.contents.jerked.clear();
            if region.has_awake {
                dispatch!(executor.level, simd => solve(simd, region, records, substep.h));
            }
        });
    }

    /// At the start of a step it points the impulses along the springs, and those of ringing springs follow from their
    /// state. Within a step they must stay what the velocities have received, or the difference would add energy.
    pub(super) fn prepare(&mut self, bodies: &SolverBodies<D>, kind: WarmStart, substep: &Substep) {
        let executor = substep.step.executor;
        executor.each(&mut self.regions, |_, region| {
            let first = region.first.get();
            let (records, properties) = (&bodies.records.0[first..], &bodies.properties.0[first..]);
            dispatch!(executor.level, simd => prepare(simd, region, records, properties, kind, substep));
        });
    }

    pub(super) fn relieve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let (executor, records) = (substep.step.executor, &bodies.records.0);
        self.sweep(executor, &mut bodies.reliefs, |region, reliefs| {
            let records = &records[region.first.get()..];
            dispatch!(executor.level, simd => {
                for (ends, batch) in region.ends.iter().zip(&region.contents.batches) {
                    if batch.guarded != 0 {
                        let axis = Axis::gather(simd, records, ends, &batch.offset);
                        let is_taut = mask(simd, batch.guarded) & (mask(simd, !batch.pull_only) | batch.tension.get(simd).positive());
                        let pair = Relief::gather_pair(simd, reliefs, ends);
                        let change = (pair[0].shift - pair[1].shift).dot(axis.direction).only(is_taut);
                        Relief::scatter_pair(pair, change, is_taut, &axis, reliefs, ends);
                    }
                }
            });
        });
    }

    /// Moves the copies that a sheared box carries along on by `seconds`.
    pub(super) fn slide(&mut self, seconds: f32) {
        let batches = self.regions.iter_mut().flat_map(|region| &mut region.contents.batches);
        batches.filter(|batch| batch.slides).for_each(|batch| batch.crossing.slide(&mut batch.offset, seconds));
    }

    /// Adds the impulses to the velocities.
    pub(super) fn warm_start(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let executor = substep.step.executor;
        self.sweep(executor, &mut bodies.records, |region, records| {
            dispatch!(executor.level, simd => {
                for (ends, batch) in region.ends.iter().zip(&region.contents.batches) {
                    let balls = [Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b)];
                    apply(balls, batch.impulse.get(simd) * batch.mass.get(simd), records, ends);
                }
            });
        });
    }
}

#[inline(always)]
fn apply<S: Simd, const D: usize>(
    [mut a, mut b]: [Motion<Wide<S>, D>; 2],
    impulse: Vector<Wide<S>, D>,
    records: &mut [Record<D>],
    ends: &Ends,
) {
    a.velocity += impulse * a.inverse_mass;
    b.velocity -= impulse * b.inverse_mass;
    a.scatter_velocity(records, &ends.a);
    b.scatter_velocity(records, &ends.b);
}

/// The impulse that follows on `last`.
#[inline(always)]
fn next_impulse<S: Simd, const D: usize>(
    simd: S,
    batch: &Batch<D>,
    &Axis { direction: along, distance, inverse_distance, .. }: &Axis<S, D>,
    [a, b]: &[Motion<Wide<S>, D>; 2],
    last: Vector<Wide<S>, D>,
    h: f32,
) -> Vector<Wide<S>, D> {
    let (length, stiffness) = (batch.length.get(simd), batch.stiffness.get(simd));
    let (elongation, is_hookean) =
        (distance - length, batch.quadratic | batch.pull_only | batch.rigid | batch.yielding == 0);
    if is_hookean && batch.damped == 0 {
        return along * (stiffness * elongation * h);
    }
    let (mut velocity, damping) = (b.velocity - a.velocity, batch.damping.get(simd));
    if batch.slides {
        velocity[0] += batch.crossing.speed.get(simd);
    }
    let lengthening = velocity.dot(along);
    let swinging = swing(velocity.length_squared() - lengthening * lengthening, distance, inverse_distance, h)
        .only((length * 0.5).below(distance) & length.positive());
    let free = lengthening + swinging + last.dot(along);
    if is_hookean {
        return along * impulse(stiffness * elongation, damping, free, h);
    }

    let (quadratic, rigid, cap) =
        (mask(simd, batch.quadratic), mask(simd, batch.rigid), batch.cap.get(simd) * (1.0 / (h * h)));
    let free = free - batch.growth.get(simd);
    let yielding = batch.yield_elongation.get(simd);
    let elongation = elongation.at_most(yielding).at_least(-yielding);
    let lawful = Wide::select(quadratic, stiffness * elongation.magnitude(), stiffness);
    let secant = lawful.at_most(cap);
    let tangent = Wide::select(quadratic, (secant * 2.0).at_most(cap), secant);
    // Damping is capped in step with the stiffness, or the spring would creep to its length.
    let damping = Wide::select(rigid, implicit_damping(damping * (cap / lawful.at_least(cap)), tangent, h), damping);
    let taut = impulse(secant * elongation, damping, free, h);
    // A slack string that is rigid is caught just as it becomes taut.
    let slack = (free + elongation * (1.0 / h)).only(rigid & !quadratic);
    let string = Wide::select(elongation.negative(), slack, taut).at_least(distance.zero());
    let tension = Wide::select(mask(simd, batch.pull_only), string, taut);
    // A rigid spring without length is a joint, and holds in every direction.
    if bits(rigid & !length.positive()) == 0 {
        return along * tension;
    }
    let joint =
        (along * (distance * secant) + (velocity + last) * damping) * (distance.constant(h) / (damping * h + 1.0));
    Vector::select(rigid & !length.positive(), joint, along * tension)
}

#[inline(always)]
fn solve<S: Simd, const D: usize>(simd: S, region: &mut Region<Batches<D>>, records: &mut [Record<D>], h: f32) {
    let (Batches { batches, flagged, jerked }, has_sleepers) = (&mut region.contents, region.has_sleepers);
    let mut axes = [Axis::blank(simd); RUN];
    for (run, (all_ends, batches)) in region.ends.chunks(RUN).zip(batches.chunks_mut(RUN)).enumerate() {
        for ((ends, batch), axis) in all_ends.iter().zip(&*batches).zip(&mut axes) {
            axis.store::<true>(Axis::gather(simd, records, ends, &batch.offset));
        }
        for (number, ((ends, batch), axis)) in (run * RUN..).zip(all_ends.iter().zip(batches).zip(&axes)) {
            let (balls, last, &Axis { direction: along, distance, .. }) =
                (axis.bodies(simd, records, ends), batch.impulse.get(simd), axis);
            let impulse = next_impulse(simd, batch, axis, &balls, last, h);
            if has_sleepers {
                let is_solved = balls[0].activity.is_solved_with(balls[1].activity);
                batch.impulse.merge(is_solved, impulse);
                batch.tension.merge(is_solved, impulse.dot(along));
            } else {
                batch.impulse.set(impulse);
                if batch.guarded != 0 {
                    batch.tension.set(impulse.dot(along));
                }
            }
            if batch.bounded != 0 {
                let lanes = bits(distance.below(batch.bounds[0].get(simd)) | batch.bounds[1].get(simd).below(distance));
                if lanes != 0 {
                    flagged.push((number as u32, lanes));
                }
            }
            if batch.solid != 0 {
                let jerk = batch.jerk.get(simd) * (1.0 / h);
                let lanes = bits((jerk * jerk).below((impulse - last).length_squared()));
                if lanes != 0 {
                    jerked.push((number as u32, lanes));
                }
            }
            let mut change = (impulse - last) * batch.mass.get(simd);
            if has_sleepers {
                change = change.only(balls[0].activity.is_solved_with(balls[1].activity));
            }
            apply(balls, change, records, ends);
        }
    }
}

#[inline(always)]
fn prepare<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    records: &[Record<D>],
    properties: &[Properties],
    kind: WarmStart,
    substep: &Substep,
) {
    let h = substep.h;
    region.has_awake = false;
    region.has_sleepers = false;
    for (ends, batch) in region.ends.iter().zip(&mut region.contents.batches) {
        let balls = [Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b)];
        let anchor_a = Vector::from_row(lanes::gather(simd, properties, &ends.a, ANCHOR_ROW));
        let mut offset = Vector::from_row(lanes::gather(simd, properties, &ends.b, ANCHOR_ROW)) - anchor_a;
        // Ends on one spot have no direction to part in, so they are given one.
        let is_apart = (offset + (balls[1].shift - balls[0].shift)).length_squared().positive();
        offset[0] += (batch.length.get(simd) * 1e-6).only(!is_apart);
        batch.offset.set(offset);
        batch.slides = false;
        if let Some(images) = substep.images() {
            let mut between = Packs::default();
            between.set(offset + (balls[1].shift - balls[0].shift));
            batch.crossing = Crossing::find(&mut batch.offset, &between, &images);
            batch.slides = batch.crossing.lanes != 0;
        }
        let axis @ Axis { direction: along, distance, .. } = Axis::gather(simd, records, ends, &batch.offset);
        if let WarmStart::Step { .. } = kind {
            // The velocities have the elastic force in them already, so damping must not answer it again.
            let (elongation, stiffness) = (distance - batch.length.get(simd), batch.stiffness.get(simd));
            let bent = (stiffness * elongation.magnitude()).at_most(batch.cap.get(simd) * (1.0 / (h * h)));
            let elastic = along * (Wide::select(mask(simd, batch.quadratic), bent, stiffness) * elongation * h);
            let impulse = next_impulse(simd, batch, &axis, &balls, elastic, h);
            batch.tension.merge(mask(simd, !batch.rigid), impulse.dot(along));
            batch.impulse.set(along * batch.tension.get(simd));
        }
        if let WarmStart::Resize { stretch } = kind {
            batch.tension.set(batch.tension.get(simd) * stretch);
            batch.impulse.set(batch.impulse.get(simd) * distance.constant(stretch));
        }
        region.has_awake |= bits(balls[0].activity.is_awake() | balls[1].activity.is_awake()) != 0;
        region.has_sleepers |= bits(balls[0].activity.is_asleep() | balls[1].activity.is_asleep()) != 0;
    }
}
