//! What is done to pairs outside the solve: filling new lanes, the warm start, and keeping them in the cache.

use fearless_simd::{Simd, dispatch};

use super::batch::{BallBall, Batch, Batches, ColdBatch, cached};
use crate::BallId;
use crate::laws::contact::{CachedContact, CachedRows, ContactImpulse, Surface, impact_threshold};
use crate::math::lanes::{self, LANES, LaneIndices, Pack, Packs, Row, Wide, bits, lanes_of, mask};
use crate::math::{Random, Real, Vector};
use crate::model::Model;
use crate::solver::bodies::{
    ANCHOR_ROW, BodyIndex, Crossing, Ends, Field, Motion, Properties, Record, SURFACE_ROW, SolverBodies,
};
use crate::solver::contacts::cache::ContactCache;
use crate::solver::contacts::stats::ContactStats;
use crate::solver::context::{Stretch, Substep};
use crate::solver::graph::{Label, Region, resize_snugly};
use crate::solver::threads::Executor;
use crate::solver::tuning::ELASTIC;

/// The contact distance of spare lanes, at which nothing ever touches.
const OUT_OF_REACH: f32 = -1e18;

impl<const D: usize> BallBall<D> {
    /// Fills in the lanes of newly coloured pairs, whose tags are places in the cache.
    pub fn fill(&mut self, bodies: &SolverBodies<D>, model: &Model, cache: &ContactCache, executor: Executor) {
        let has_cohesion = model.has_cohesion();
        executor.each(&mut self.regions, |_, region| {
            region.contents.crossings.clear();
            region.contents.pulls.clear();
            (0..region.ends.len()).filter(|_| has_cohesion).for_each(|batch| fill_pulls(region, batch, bodies, model));
            resize_snugly(&mut region.contents.hot, region.ends.len());
            resize_snugly(&mut region.contents.cold, region.ends.len());
            region.contents.clear_notes();
            dispatch!(executor.level, simd => {
                for batch in 0..region.ends.len() {
                    fill(simd, region, batch, bodies, cache);
                }
            });
        });
    }

    /// Makes the pairs that were appended to the overflow after the first `known` ready for the next solve.
    pub fn fill_overflow(
        &mut self,
        known: usize,
        bodies: &SolverBodies<D>,
        model: &Model,
        cache: &ContactCache,
        substep: &Substep,
    ) {
        let Some(overflow) = self.regions.last_mut() else { return };
        overflow.contents.hot.resize(overflow.ends.len(), Batch::default());
        overflow.contents.cold.resize(overflow.ends.len(), ColdBatch::default());
        for slot in self.overflow_slots[known..].iter().filter(|_| substep.step.has_cohesion) {
            fill_pulls(overflow, slot.batch as usize, bodies, model);
        }
        dispatch!(substep.step.executor.level, simd => {
            for slot in &self.overflow_slots[known..] {
                if overflow.labels[slot.batch as usize].fresh != 0 {
                    fill(simd, overflow, slot.batch as usize, bodies, cache);
                    prepare(simd, overflow, slot.batch as usize, &bodies.records, &bodies.properties, bodies.field(), substep);
                }
            }
        });
    }

    /// Readies all pairs for a new substep, and adds their impulses to the velocities.
    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, stretch: Stretch, substep: &Substep) {
        let executor = substep.step.executor;
        let (records, properties, field) = bodies.split();
        self.sweep(executor, records, |region, records| {
            region.has_awake = false;
            region.has_sleepers = false;
            let properties = &properties.0[region.first.get()..];
            dispatch!(executor.level, simd => {
                let mut overlap = simd.splat_f32x8(0.0);
                let mut loaded = 0;
                for batch in 0..region.ends.len() {
                    let (bodies, own_overlap) = prepare(simd, region, batch, records, properties, field, substep);
                    overlap = overlap.at_least(own_overlap);
                    loaded |= bits(region.contents.hot[batch].impulse.normal.get(simd).positive());
                    apply(simd, region, batch, bodies, records, stretch, substep);
                }
                // A region that sleeps is not solved, and reports this.
                region.contents.stats = ContactStats { overlap: Pack(overlap.into()).largest(), ..Default::default() };
                region.contents.is_any_loaded = loaded != 0;
            });
        });
    }

    pub fn store(&self, bodies: &SolverBodies<D>, cache: &mut ContactCache, executor: Executor) {
        dispatch!(executor.level, simd => {
            for region in &self.regions {
                store(simd, region, &bodies.ids.0[region.first.get()..], cache);
            }
        });
    }
}

/// Turns what pairs keep from the order of their bodies to that of their ids, or back.
#[inline(always)]
fn orient<S: Simd, const D: usize>(simd: S, cached: &mut CachedContact<Wide<S>, D>, ends: &Ends, ids: &[BallId]) {
    let mut signs = Pack::default();
    for lane in 0..LANES {
        signs.0[lane] = if ids[ends.a[lane] as usize] < ids[ends.b[lane] as usize] { 1.0 } else { -1.0 };
    }
    cached.impulse.linear = cached.impulse.linear * signs.get(simd);
    cached.rolling = cached.rolling * signs.get(simd);
}

fn fill_pulls<const D: usize>(region: &mut Region<Batches<D>>, batch: usize, bodies: &SolverBodies<D>, model: &Model) {
    region.contents.pulls.resize(region.ends.len(), Pack::default());
    for lane in lanes_of(region.labels[batch].used) {
        let balls = region.bodies(batch, lane).map(|body| bodies.model_indices[body].get());
        region.contents.pulls[batch].0[lane] = model.pull(balls);
    }
}

/// The surface of each lane, one by one, in a region that starts at the body `first`.
fn paired_surfaces<const D: usize>(first: usize, ends: &Ends, bodies: &SolverBodies<D>) -> [[Row; 1]; LANES] {
    let body = |offset: u32| BodyIndex(first as u32 + offset);
    std::array::from_fn(|lane| [bodies.surface_between(body(ends.a[lane]), body(ends.b[lane])).to_row()])
}

#[inline(always)]
fn fill<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    bodies: &SolverBodies<D>,
    cache: &ContactCache,
) {
    let (first, ends) = (region.first.get(), &region.ends[number]);
    let Label { mut tags, used, fresh } = region.labels[number];
    let (hot, cold) = (&mut region.contents.hot[number], &mut region.contents.cold[number]);
    let (records, properties) = (&bodies.records.0[first..], &bodies.properties.0[first..]);
    region.labels[number].fresh = 0;

    let (a, b) = (Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b));
    let anchor_a = lanes::gather(simd, properties, &ends.a, ANCHOR_ROW);
    let anchor_b = lanes::gather(simd, properties, &ends.b, ANCHOR_ROW);
    let surface_a = Surface::from_row(lanes::gather(simd, properties, &ends.a, SURFACE_ROW));
    let mut surface = surface_a.mixed(Surface::from_row(lanes::gather(simd, properties, &ends.b, SURFACE_ROW)));
    if bodies.has_material_pairs() {
        surface = Surface::from_row(lanes::gather(simd, &paired_surfaces(first, ends, bodies), &lanes::IN_ORDER, 0));
    }
    let radii = anchor_a[3] + anchor_b[3];
    let radius = anchor_a[3].at_most(anchor_b[3]);
    let one = radius.constant(1.0);
    let mass = one / (a.inverse_mass + b.inverse_mass);
    hot.mass.set(mass);
    hot.tangent_mass.set(one / (mass * (a.inverse_inertia + b.inverse_inertia) + 1.0));
    hot.friction.set(surface.friction);
    hot.radius.set(radius);
    hot.contact_distance.set(Real::select(mask(simd, used), radii, radii.constant(OUT_OF_REACH)));
    hot.elastic = bits(!surface.restitution.below(one * ELASTIC));
    cold.restitution.set(surface.restitution);
    cold.rolling_friction.set(surface.rolling_friction);
    cold.lever.set(anchor_b[3] / radii);

    // The tags of older lanes are places in a cache that has since been cleared.
    for lane in lanes_of(!fresh) {
        tags[lane] = ContactCache::NEW_PAIR;
    }
    let (rows, tags) = (&cache.pair_rows, LaneIndices::new(tags));
    let mut cached = CachedContact::from_rows([
        lanes::gather(simd, rows, &tags, 0),
        lanes::gather(simd, rows, &tags, 1),
        lanes::gather(simd, rows, &tags, 2),
    ]);
    orient(simd, &mut cached, ends, &bodies.ids.0[first..]);

    let new = mask(simd, fresh | !used);
    hot.impulse.set(ContactImpulse::select(new, cached.impulse, hot.impulse.get(simd)));
    cold.rolling.merge(new, cached.rolling);
}

/// Works out what depends on the anchors and the substep, and returns the bodies and their overlap.
#[inline(always)]
fn prepare<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    records: &[Record<D>],
    properties: &[Properties],
    field: Field,
    substep: &Substep,
) -> ([Motion<Wide<S>, D>; 2], Wide<S>) {
    let ends = &region.ends[number];
    let (hot, cold) = (&mut region.contents.hot[number], &region.contents.cold[number]);
    let (a, b) = (Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b));
    let anchor_a = lanes::gather(simd, properties, &ends.a, ANCHOR_ROW);
    let anchor_b = lanes::gather(simd, properties, &ends.b, ANCHOR_ROW);
    let offset = Vector::from_row(anchor_b) - Vector::from_row(anchor_a);
    let radii = anchor_a[3] + anchor_b[3];
    hot.offset.set(offset);
    if let Some(images) = substep.images() {
        let mut between = Packs::default();
        between.set(offset + (b.shift - a.shift));
        region.contents.crossings.resize(region.ends.len(), Crossing::default());
        region.contents.crossings[number] = Crossing::find(&mut hot.offset, &between, &images);
    }
    let distance = (hot.offset.get(simd) + (b.shift - a.shift)).length();
    let (radius, field) = (hot.radius.get(simd), field.at_ends(region.first, ends).get(simd));
    hot.impact_threshold.set(impact_threshold(cold.restitution.get(simd), radius, radii, field, substep.h));
    // Balls on one spot have no normal, so they are given one.
    for lane in lanes_of(bits(distance.below(radii * 1e-6))) {
        let [a, b] = region.bodies(number, lane);
        let nudge = Random::new(a.0.into(), b.0.into()).in_unit_ball(D).resize() * (1e-3 * radii[lane]);
        let offset = &mut region.contents.hot[number].offset;
        offset.set_lane(lane, offset.lane(lane) + nudge);
    }
    region.has_awake |= bits(a.activity.is_awake() | b.activity.is_awake()) != 0;
    region.has_sleepers |= bits(a.activity.is_asleep() | b.activity.is_asleep()) != 0;
    ([a, b], (radii - distance) / radius)
}

#[inline(always)]
fn apply<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    [mut a, mut b]: [Motion<Wide<S>, D>; 2],
    records: &mut [Record<D>],
    stretch: Stretch,
    substep: &Substep,
) {
    let (hot, cold) = (&mut region.contents.hot[number], &mut region.contents.cold[number]);
    let mass = hot.mass.get(simd);
    let mut cached = cached(simd, hot, cold);
    if stretch != Stretch::NONE {
        cached.scale(stretch.of(&cached.impulse));
        hot.impulse.set(cached.impulse);
        cold.rolling.set_spin(cached.rolling);
    }
    let (mut angular_a, mut angular_b) = (-cached.impulse.angular, -cached.impulse.angular);
    if substep.step.has_rolling_friction {
        angular_a -= cached.rolling * cold.lever.get(simd);
        angular_b += cached.rolling * (-cold.lever.get(simd) + 1.0);
    }
    a.apply_impulse(-cached.impulse.linear, angular_a, mass);
    b.apply_impulse(cached.impulse.linear, angular_b, mass);
    a.scatter_velocity_and_rim(records, &region.ends[number].a);
    b.scatter_velocity_and_rim(records, &region.ends[number].b);
}

#[inline(always)]
fn store<S: Simd, const D: usize>(simd: S, region: &Region<Batches<D>>, ids: &[BallId], cache: &mut ContactCache) {
    let mut rows = [CachedRows::default(); LANES];
    for ((ends, hot), cold) in region.ends.iter().zip(&region.contents.hot).zip(&region.contents.cold) {
        let mut cached = cached(simd, hot, cold);
        let lanes = bits(cached.matters());
        if lanes != 0 {
            orient(simd, &mut cached, ends, ids);
            for (row, columns) in cached.to_rows().into_iter().enumerate() {
                lanes::scatter(&mut rows, &lanes::IN_ORDER, row, columns);
            }
            for lane in lanes_of(lanes) {
                cache.keep_pair([ids[ends.a[lane] as usize], ids[ends.b[lane] as usize]], rows[lane]);
            }
        }
    }
}
