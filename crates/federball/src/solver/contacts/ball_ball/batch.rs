//! How the contacts between two balls are stored.

use fearless_simd::Simd;

use crate::laws::contact::{CachedContact, ContactImpulse, ContactPoint};
use crate::laws::rigid::RigidContact;
use crate::math::Vector;
use crate::math::lanes::{LaneBits, Pack, Packs, Wide, bits, lanes_of, mask};
use crate::solver::bodies::{Axis, Crossing, Motion, SolverBodies};
use crate::solver::contacts::stats::{Closing, ContactStats};
use crate::solver::graph::{ConstraintGraph, Slot};

/// What every substep needs.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Batch<const D: usize> {
    /// From the first ball's anchor to the second's.
    pub(super) offset: Packs<D>,
    /// The sum of the radii.
    pub contact_distance: Pack,
    pub impact_threshold: Pack,
    /// The smaller radius.
    pub(super) radius: Pack,
    /// The reduced mass.
    pub mass: Pack,
    pub(super) tangent_mass: Pack,
    pub(super) friction: Pack,
    pub(super) impulse: PackedImpulse<D>,
    /// The lanes whose restitution is so high that impacts alone stop them.
    pub(super) elastic: LaneBits,
}

/// A [`ContactImpulse`] in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedImpulse<const D: usize> {
    linear: Packs<D>,
    angular: Packs<D>,
    pub normal: Pack,
    impact_cooldown: Pack,
    pub closed: LaneBits,
}

/// What is needed once a step, or only with rolling friction.
#[derive(Clone, Copy, Default)]
pub(super) struct ColdBatch<const D: usize> {
    pub restitution: Pack,
    pub rolling_friction: Pack,
    /// The reduced radius over the first ball's.
    pub lever: Pack,
    pub rolling: Packs<D>,
    /// The lanes that the coarse damping acts on, and those that join two bodies into one of its islands.
    pub steady: LaneBits,
    pub linking: LaneBits,
    /// Those in which a sleeper bears a body that is awake.
    pub borne: LaneBits,
}

/// A pair that met without an impact.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub batch: u32,
    pub lane: u8,
    pub approach: f32,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Batches<const D: usize> {
    pub(super) hot: Vec<Batch<D>>,
    pub(super) cold: Vec<ColdBatch<D>>,
    /// For each batch, in a periodic box.
    pub(super) crossings: Vec<Crossing>,
    /// For each batch, if any material has cohesion: its force.
    pub(super) pulls: Vec<Pack>,
    /// Batches with pairs that the last solve left to the impacts, or in which a sleeper must wake.
    pub(super) flagged: Vec<(u32, LaneBits)>,
    /// Those with pairs of a sleeper and a ball that is awake.
    pub(super) bordering: Vec<(u32, LaneBits)>,
    pub(super) landings: Vec<Landing>,
    pub(super) stats: ContactStats,
    /// Whether any pair carried force in the last solve.
    pub(super) is_any_loaded: bool,
}

pub(in crate::solver) type BallBall<const D: usize> = ConstraintGraph<Batches<D>>;

impl<const D: usize> Batches<D> {
    /// Forgets what the last solve noted.
    pub(super) fn clear_notes(&mut self) {
        self.flagged.clear();
        self.bordering.clear();
        self.landings.clear();
    }
}

impl<const D: usize> PackedImpulse<D> {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> ContactImpulse<Wide<S>, D> {
        ContactImpulse {
            linear: self.linear.get(simd),
            angular: self.angular.get_spin(simd),
            normal: self.normal.get(simd),
            impact_cooldown: self.impact_cooldown.get(simd),
            is_closed: mask(simd, self.closed),
        }
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, impulse: ContactImpulse<Wide<S>, D>) {
        self.linear.set(impulse.linear);
        self.angular.set_spin(impulse.angular);
        self.normal.set(impulse.normal);
        self.impact_cooldown.set(impulse.impact_cooldown);
        self.closed = bits(impulse.is_closed);
    }
}

impl<const D: usize> Batch<D> {
    /// `velocity` is that of the second ball relative to the first.
    #[inline(always)]
    pub(super) fn point<S: Simd>(
        &self,
        simd: S,
        axis: &Axis<S, D>,
        velocity: Vector<Wide<S>, D>,
        h: f32,
    ) -> ContactPoint<Wide<S>, D> {
        let contact_distance = self.contact_distance.get(simd);
        let mut point = ContactPoint {
            normal: axis.direction,
            separation: axis.distance - contact_distance,
            contact_distance,
            radius: self.radius.get(simd),
            velocity,
            normal_velocity: velocity.dot(axis.direction),
        };
        point.curve(axis.inverse_distance, mask(simd, self.impulse.closed), h);
        point
    }
}

#[inline(always)]
pub(super) fn cached<S: Simd, const D: usize>(
    simd: S,
    hot: &Batch<D>,
    cold: &ColdBatch<D>,
) -> CachedContact<Wide<S>, D> {
    CachedContact { impulse: hot.impulse.get(simd), rolling: cold.rolling.get_spin(simd) }
}

impl<const D: usize> BallBall<D> {
    #[inline]
    pub fn batch(&self, slot: Slot) -> &Batch<D> {
        &self.regions[slot.region as usize].contents.hot[slot.batch as usize]
    }

    #[inline]
    pub fn impulse(&self, slot: Slot) -> ContactImpulse<f32, D> {
        let (impulse, lane) = (&self.batch(slot).impulse, slot.lane());
        ContactImpulse {
            linear: impulse.linear.lane(lane),
            angular: impulse.angular.lane(lane),
            normal: impulse.normal.0[lane],
            impact_cooldown: impulse.impact_cooldown.0[lane],
            is_closed: impulse.closed >> lane & 1 != 0,
        }
    }

    pub fn set_impulse(&mut self, slot: Slot, impulse: ContactImpulse<f32, D>) {
        let (packed, lane) =
            (&mut self.regions[slot.region as usize].contents.hot[slot.batch as usize].impulse, slot.lane());
        packed.linear.set_lane(lane, impulse.linear);
        packed.angular.set_lane(lane, impulse.angular);
        packed.normal.0[lane] = impulse.normal;
        packed.closed = packed.closed & !(1 << lane) | LaneBits::from(impulse.is_closed) << lane;
    }

    /// One pair as the solve sees it, for parties that move so.
    #[inline(always)]
    pub fn rigid_contact(&self, slot: Slot, [a, b]: &[Motion<f32, D>; 2], h: f32) -> RigidContact<D> {
        let (batch, lane) = (self.batch(slot), slot.lane());
        let (between, contact_distance) =
            (batch.offset.lane(lane) + (b.shift - a.shift), batch.contact_distance.0[lane]);
        let (distance, velocity) = (between.length(), b.velocity - a.velocity);
        let inverse_distance = 1.0 / distance.max(1e-30);
        let mut point = ContactPoint {
            normal: between * inverse_distance,
            separation: distance - contact_distance,
            contact_distance,
            radius: batch.radius.0[lane],
            velocity,
            normal_velocity: velocity.dot(between) * inverse_distance,
        };
        point.curve(inverse_distance, batch.impulse.closed >> lane & 1 != 0, h);
        let (mass, friction) = (batch.mass.0[lane], batch.friction.0[lane]);
        RigidContact {
            point,
            mass,
            friction,
            rims: a.rim + b.rim,
            impact_cooldown: batch.impulse.impact_cooldown.0[lane],
        }
    }

    /// What one pair asks of the substep.
    pub fn stats_of(&self, slot: Slot, bodies: &SolverBodies<D>) -> ContactStats {
        let (batch, lane, [a, b]) = (self.batch(slot), slot.lane(), self.bodies(slot));
        let (between, contact_distance) = (bodies.between(a, b), batch.contact_distance.0[lane]);
        let (normal, velocity) = (
            between.direction().unwrap_or_default(),
            bodies.with_sliding(bodies.motion(b).velocity - bodies.motion(a).velocity, a, b),
        );
        let point = ContactPoint {
            normal,
            separation: between.length() - contact_distance,
            contact_distance,
            radius: batch.radius.0[lane],
            velocity,
            normal_velocity: velocity.dot(normal),
        };
        let closing = Closing { is_exact: batch.elastic >> lane & 1 != 0, accuracy_limit: f32::INFINITY };
        ContactStats::of(&point, &self.impulse(slot), batch.friction.0[lane], closing)
    }

    /// In a gas this answers without a look at the batch.
    #[inline]
    pub fn is_loaded(&self, slot: Slot) -> bool {
        self.regions[slot.region as usize].contents.is_any_loaded && self.impulse(slot).is_loaded()
    }

    pub fn set_impact_cooldown(&mut self, slot: Slot, substeps: f32) {
        let batch = &mut self.regions[slot.region as usize].contents.hot[slot.batch as usize];
        batch.impulse.impact_cooldown.0[slot.lane()] = substeps;
    }

    /// The worst of the last solve.
    pub fn stats(&self) -> ContactStats {
        self.regions.iter().fold(ContactStats::default(), |worst, region| worst.with(region.contents.stats))
    }

    pub fn flagged(&self) -> impl Iterator<Item = Slot> {
        self.noted(|batches| &batches.flagged)
    }

    pub fn bordering(&self) -> impl Iterator<Item = Slot> {
        self.noted(|batches| &batches.bordering)
    }

    fn noted(&self, notes: fn(&Batches<D>) -> &[(u32, LaneBits)]) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.regions).flat_map(move |(region, batches)| {
            notes(&batches.contents).iter().flat_map(move |&(batch, lanes)| {
                lanes_of(lanes).map(move |lane| Slot { region, batch, lane: lane as u8 })
            })
        })
    }

    /// Each with its speed of approach.
    pub fn landings(&self) -> impl Iterator<Item = (Slot, f32)> {
        (0..).zip(&self.regions).flat_map(|(region, batches)| {
            let landings = batches.contents.landings.iter();
            landings.map(move |&Landing { batch, lane, approach }| (Slot { region, batch, lane }, approach))
        })
    }
}
