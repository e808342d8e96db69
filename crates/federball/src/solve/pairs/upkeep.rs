//! What is done to pairs outside the substeps.

use fearless_simd::{Simd, dispatch};

use super::{Batch, Batches, Notes, Pairs};
use crate::laws::contact::{History, Kept, KeptOf, Surface, impact_threshold};
use crate::math::lanes::{self, LANES, Pack, Places, Wide, bits, lanes_of, mask};
use crate::math::{Random, Real, Vector};
use crate::solve::Tick;
use crate::solve::memory::Memory;
use crate::solve::regions::{Label, Region, resize_snugly};
use crate::solve::swarm::{ANCHOR_ROW, Facts, Motion, Record, SURFACE_ROW, Swarm};

/// A reach that no spare lane ever touches at.
const OUT_OF_REACH: f32 = -1e18;

/// The worst that contacts showed at the end of a step.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solve) struct Survey {
    /// Over the smaller radius.
    pub overlap: f32,
    /// See [`History::sag`].
    pub sag: f32,
}

impl Survey {
    /// Advances the history of a single contact by a step of `seconds`.
    pub fn of<const D: usize>(
        kept: &mut KeptOf<f32, D>,
        gap: f32,
        radius: f32,
        friction: f32,
        seconds: f32,
        tick: Tick,
    ) -> Self {
        let overlap = (kept.history.forgiven - gap) / radius;
        kept.history = kept.history.advanced(kept.hold.pressing / tick.h, gap, radius, seconds);
        Self { overlap, sag: kept.history.sag(friction, radius, tick.softness).only(kept.hold.pressing > 0.0) }
    }

    pub fn with(self, other: Self) -> Self {
        Self { overlap: self.overlap.max(other.overlap), sag: self.sag.max(other.sag) }
    }
}

impl<const D: usize> Pairs<D> {
    /// Fills in the lanes of newly arranged pairs. Their tags are places in the memory, which is in terms of the lower
    /// id. A pair that is not remembered is forgiven an overlap deeper than `tolerated`.
    pub fn fill(&mut self, swarm: &Swarm<D>, memory: &Memory, tolerated: f32, tick: Tick) {
        tick.crew.each(&mut self.all, |_, region| {
            resize_snugly(&mut region.contents.batches, region.ends.len());
            resize_snugly(&mut region.contents.notes, region.ends.len());
            region.contents.flagged.clear();
            region.contents.landings.clear();
            dispatch!(tick.crew.level, simd => {
                for batch in 0..region.ends.len() {
                    fill(simd, region, batch, swarm, memory, tolerated);
                }
            });
        });
    }

    /// Makes the pairs that were appended to the tail after the first `known` ready for the next kick.
    pub fn fill_tail(&mut self, known: usize, swarm: &Swarm<D>, memory: &Memory, tick: Tick) {
        let Some(tail) = self.all.last_mut() else { return };
        tail.contents.batches.resize(tail.ends.len(), Batch::default());
        tail.contents.notes.resize(tail.ends.len(), Notes::default());
        dispatch!(tick.crew.level, simd => {
            for slot in &self.tail_slots[known..] {
                if tail.labels[slot.batch as usize].fresh != 0 {
                    fill(simd, tail, slot.batch as usize, swarm, memory, f32::INFINITY);
                    prepare(simd, tail, slot.batch as usize, &swarm.records, &swarm.facts, &tick);
                }
            }
        });
    }

    /// Readies all pairs for substeps `stretch` times as long as the last, and adds their impulses to the velocities.
    pub fn warm_start(&mut self, swarm: &mut Swarm<D>, stretch: f32, tick: Tick) {
        let facts = &swarm.facts;
        self.sweep(tick.crew, &mut swarm.records, |region, records| {
            (region.is_active, region.has_sleepers, region.contents.is_loaded) = (false, false, true);
            let facts = &facts[region.first as usize..];
            dispatch!(tick.crew.level, simd => {
                for batch in 0..region.ends.len() {
                    let balls = prepare(simd, region, batch, records, facts, &tick);
                    apply(simd, region, batch, balls, records, stretch, &tick);
                }
            });
        });
    }

    /// Smooths the forces after a step of `seconds`.
    pub fn survey(&mut self, seconds: f32, tick: Tick) -> Survey {
        tick.crew.each(&mut self.all, |_, region| {
            if region.is_active || region.has_sleepers {
                region.contents.survey =
                    dispatch!(tick.crew.level, simd => survey(simd, &mut region.contents, seconds, &tick));
            } else {
                region.contents.survey = Survey::default();
            }
        });
        self.all.iter().fold(Survey::default(), |worst, region| worst.with(region.contents.survey))
    }

    pub fn remember(&self, ids: &[u32], memory: &mut Memory, tick: Tick) {
        dispatch!(tick.crew.level, simd => {
            for region in &self.all {
                remember(simd, region, &ids[region.first as usize..], memory);
            }
        });
    }
}

#[inline(always)]
fn kept<S: Simd, const D: usize>(simd: S, batch: &Batch<D>, notes: &Notes<D>) -> KeptOf<Wide<S>, D> {
    let history =
        History { load: [notes.load[0].get(simd), notes.load[1].get(simd)], forgiven: notes.forgiven.get(simd) };
    Kept { hold: batch.hold.get(simd), history, roll: notes.roll.get_spin(simd) }
}

/// Turns what pairs keep from the order of their places to that of their ids, or back.
#[inline(always)]
fn orient<S: Simd, const D: usize>(simd: S, kept: &mut KeptOf<Wide<S>, D>, [a, b]: [&Places; 2], ids: &[u32]) {
    let mut signs = Pack::default();
    for lane in 0..LANES {
        signs.0[lane] = if ids[a[lane] as usize] < ids[b[lane] as usize] { 1.0 } else { -1.0 };
    }
    (kept.hold.impulse, kept.roll) = (kept.hold.impulse * signs.get(simd), kept.roll * signs.get(simd));
}

#[inline(always)]
fn fill<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    swarm: &Swarm<D>,
    memory: &Memory,
    tolerated: f32,
) {
    let (first, ends, Label { tags, used, fresh }) =
        (region.first as usize, &region.ends[number], region.labels[number]);
    let (batch, notes) = (&mut region.contents.batches[number], &mut region.contents.notes[number]);
    let (records, facts) = (&swarm.records[first..], &swarm.facts[first..]);
    region.labels[number].fresh = 0;

    let (a, b) = (Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b));
    let (anchor_a, anchor_b) =
        (lanes::gather(simd, facts, &ends.a, ANCHOR_ROW), lanes::gather(simd, facts, &ends.b, ANCHOR_ROW));
    let surface_a = Surface::from_row(lanes::gather(simd, facts, &ends.a, SURFACE_ROW));
    let surface = surface_a.mixed(Surface::from_row(lanes::gather(simd, facts, &ends.b, SURFACE_ROW)));
    let (radii, radius, one) = (anchor_a[3] + anchor_b[3], anchor_a[3].at_most(anchor_b[3]), anchor_a[3].constant(1.0));
    let mass = one / (a.inverse_mass + b.inverse_mass);
    batch.mass.set(mass);
    batch.grip.set(one / (mass * (a.inverse_inertia + b.inverse_inertia) + 1.0));
    notes.friction.set(surface.friction);
    notes.radius.set(radius);
    notes.restitution.set(surface.restitution);
    notes.rolling_friction.set(surface.rolling_friction);
    notes.lever.set(anchor_b[3] / radii);

    // The tags of older lanes are of a memory that is gone.
    let (rows, mut tags) = (&memory.pair_rows, tags);
    lanes_of(!fresh).for_each(|lane| tags[lane] = 0);
    let tags = Places::new(tags);
    let (first_row, second_row) = (lanes::gather(simd, rows, &tags, 0), lanes::gather(simd, rows, &tags, 1));
    let mut kept = Kept::from_rows([
        first_row,
        second_row,
        lanes::gather(simd, rows, &tags, 2),
        lanes::gather(simd, rows, &tags, 3),
    ]);
    orient(simd, &mut kept, [&ends.a, &ends.b], &swarm.ids[first..]);
    let depth = radii - (Vector::from_row(anchor_b) - Vector::from_row(anchor_a) + (b.shift - a.shift)).length();
    let is_born_inside = !kept.matters() & (radius * tolerated).below(depth) & mask(simd, used);
    let forgiven = Real::select(is_born_inside, depth, kept.history.forgiven);

    let new = mask(simd, fresh | !used);
    batch.hold.impulse.merge(new, kept.hold.impulse);
    batch.hold.twist.merge(new, kept.hold.twist);
    batch.hold.pressing.merge(new, kept.hold.pressing);
    batch.hold.cooling.merge(new, kept.hold.cooling);
    notes.load[0].merge(new, kept.history.load[0]);
    notes.load[1].merge(new, kept.history.load[1]);
    notes.forgiven.merge(new, forgiven);
    notes.roll.merge(new, kept.roll);
}

/// Works out what depends on the anchors and the substep, and returns the balls.
#[inline(always)]
fn prepare<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    records: &[Record<D>],
    facts: &[Facts],
    tick: &Tick,
) -> [Motion<Wide<S>, D>; 2] {
    let (ends, used) = (&region.ends[number], mask(simd, region.labels[number].used));
    let (batch, notes) = (&mut region.contents.batches[number], &region.contents.notes[number]);
    let (a, b) = (Motion::gather(simd, records, &ends.a), Motion::gather(simd, records, &ends.b));
    let (anchor_a, anchor_b) =
        (lanes::gather(simd, facts, &ends.a, ANCHOR_ROW), lanes::gather(simd, facts, &ends.b, ANCHOR_ROW));
    let (offset, radii) = (Vector::from_row(anchor_b) - Vector::from_row(anchor_a), anchor_a[3] + anchor_b[3]);
    let distance = (offset + (b.shift - a.shift)).length();
    let reach = Real::select(used, radii - notes.forgiven.get(simd), radii.constant(OUT_OF_REACH));
    batch.offset.set(offset);
    batch.reach.set(reach);
    batch.gap.set(distance - reach);
    batch.threshold.set(impact_threshold(
        notes.restitution.get(simd),
        notes.radius.get(simd),
        radii,
        tick.pull,
        tick.h,
    ));
    let (friction, radius, history) =
        (notes.friction.get(simd), notes.radius.get(simd), kept(simd, batch, notes).history);
    batch.friction.set(tick.friction(friction, history, radius));
    batch.preload.set(history.preload(friction, tick.softness, tick.h));
    // Balls on one spot have no normal, so they are given one.
    for lane in lanes_of(bits(distance.below(radii * 1e-6))) {
        let [a, b] = region.balls(number, lane);
        let nudge = Random::new(a.into(), b.into()).in_unit_ball(D).resize() * (1e-3 * radii[lane]);
        let offset = &mut region.contents.batches[number].offset;
        offset.set_lane(lane, offset.lane(lane) + nudge);
    }
    region.is_active |= bits(a.state.positive() | b.state.positive()) != 0;
    region.has_sleepers |= bits(a.state.negative() | b.state.negative()) != 0;
    [a, b]
}

#[inline(always)]
fn apply<S: Simd, const D: usize>(
    simd: S,
    region: &mut Region<Batches<D>>,
    number: usize,
    [mut a, mut b]: [Motion<Wide<S>, D>; 2],
    records: &mut [Record<D>],
    stretch: f32,
    tick: &Tick,
) {
    let (batch, notes) = (&mut region.contents.batches[number], &mut region.contents.notes[number]);
    let (mut kept, mass) = (kept(simd, batch, notes), batch.mass.get(simd));
    if stretch != 1.0 {
        kept.scale(mass.constant(stretch));
        batch.hold.set(kept.hold);
        notes.roll.set_spin(kept.roll);
    }
    let (mut twist_a, mut twist_b) = (-kept.hold.twist, -kept.hold.twist);
    if tick.has_rolling_friction {
        twist_a -= kept.roll * notes.lever.get(simd);
        twist_b += kept.roll * (-notes.lever.get(simd) + 1.0);
    }
    a.receive(-kept.hold.impulse, twist_a, mass);
    b.receive(kept.hold.impulse, twist_b, mass);
    a.scatter_velocity_and_rim(records, &region.ends[number].a);
    b.scatter_velocity_and_rim(records, &region.ends[number].b);
}

#[inline(always)]
fn survey<S: Simd, const D: usize>(simd: S, contents: &mut Batches<D>, seconds: f32, tick: &Tick) -> Survey {
    let (mut overlap, mut sag) = (simd.splat_f32x8(0.0), simd.splat_f32x8(0.0));
    for (batch, notes) in contents.batches.iter().zip(&mut contents.notes) {
        let (Kept { hold, history, .. }, gap, radius) =
            (kept(simd, batch, notes), batch.gap.get(simd), notes.radius.get(simd));
        overlap = overlap.at_least((history.forgiven - gap) / radius);
        let history = history.advanced(hold.pressing * (1.0 / tick.h), gap, radius, seconds);
        sag = sag.at_least(history.sag(notes.friction.get(simd), radius, tick.softness).only(hold.pressing.positive()));
        notes.load[0].set(history.load[0]);
        notes.load[1].set(history.load[1]);
        notes.forgiven.set(history.forgiven);
    }
    Survey { overlap: Pack(overlap.into()).largest(), sag: Pack(sag.into()).largest() }
}

#[inline(always)]
fn remember<S: Simd, const D: usize>(simd: S, region: &Region<Batches<D>>, ids: &[u32], memory: &mut Memory) {
    let mut rows = [[[0.0; 4]; 4]; LANES];
    for ((ends, batch), notes) in region.ends.iter().zip(&region.contents.batches).zip(&region.contents.notes) {
        let mut kept = kept(simd, batch, notes);
        let lanes = bits(kept.matters());
        if lanes != 0 {
            orient(simd, &mut kept, [&ends.a, &ends.b], ids);
            for (row, columns) in kept.to_rows().into_iter().enumerate() {
                lanes::scatter(&mut rows, &lanes::IN_ORDER, row, columns);
            }
            for lane in lanes_of(lanes) {
                memory.keep_pair([ids[ends.a[lane] as usize], ids[ends.b[lane] as usize]], rows[lane]);
            }
        }
    }
}
