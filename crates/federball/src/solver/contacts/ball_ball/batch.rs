//! How the contacts between two balls are stored.

use fearless_simd::Simd;

use crate::laws::contact::{Cached, CachedContact, ContactImpulse, History, Impulses};
use crate::math::lanes::{LaneBits, Pack, Packs, Wide, lanes_of};
use crate::solver::contacts::stats::ContactStats;
use crate::solver::graph::{ConstraintGraph, Slot};

/// What every substep needs.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Batch<const D: usize> {
    /// From the first ball's anchor to the second's.
    pub(super) offset: Packs<D>,
    /// The sum of the radii, less the overlap that is forgiven.
    pub contact_distance: Pack,
    pub impact_threshold: Pack,
    pub(super) preload: Pack,
    /// The reduced mass.
    pub mass: Pack,
    pub(super) tangent_mass: Pack,
    pub(super) friction: Pack,
    pub(super) separation: Pack,
    pub(super) impulse: Impulses<Pack, Packs<D>>,
}

/// What is needed once a step, or only with rolling friction.
#[derive(Clone, Copy, Default)]
pub(super) struct ColdBatch<const D: usize> {
    pub load: [Pack; 2],
    pub forgiven: Pack,
    /// The smaller radius.
    pub radius: Pack,
    pub restitution: Pack,
    pub friction: Pack,
    pub rolling_friction: Pack,
    /// The reduced radius over the first ball's.
    pub lever: Pack,
    pub rolling: Packs<D>,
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
    /// Batches with pairs that the last solve left to the impacts, or in which a ball is about to touch a sleeper.
    pub(super) flagged: Vec<(u32, LaneBits)>,
    pub(super) landings: Vec<Landing>,
    pub(super) stats: ContactStats,
    /// Whether any pair carried force in the last solve.
    pub(super) is_any_loaded: bool,
}

pub(in crate::solver) type BallBall<const D: usize> = ConstraintGraph<Batches<D>>;

impl<const D: usize> Impulses<Pack, Packs<D>> {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> ContactImpulse<Wide<S>, D> {
        Impulses {
            linear: self.linear.get(simd),
            angular: self.angular.get_spin(simd),
            normal: self.normal.get(simd),
            impact_cooldown: self.impact_cooldown.get(simd),
        }
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, impulse: ContactImpulse<Wide<S>, D>) {
        self.linear.set(impulse.linear);
        self.angular.set_spin(impulse.angular);
        self.normal.set(impulse.normal);
        self.impact_cooldown.set(impulse.impact_cooldown);
    }
}

#[inline(always)]
pub(super) fn cached<S: Simd, const D: usize>(
    simd: S,
    hot: &Batch<D>,
    cold: &ColdBatch<D>,
) -> CachedContact<Wide<S>, D> {
    let history = History { load: [cold.load[0].get(simd), cold.load[1].get(simd)], forgiven: cold.forgiven.get(simd) };
    Cached { impulse: hot.impulse.get(simd), history, rolling: cold.rolling.get_spin(simd) }
}

impl<const D: usize> BallBall<D> {
    #[inline]
    pub fn batch(&self, slot: Slot) -> &Batch<D> {
        &self.regions[slot.region as usize].contents.hot[slot.batch as usize]
    }

    #[inline]
    pub fn impulse(&self, slot: Slot) -> ContactImpulse<f32, D> {
        let (impulse, lane) = (&self.batch(slot).impulse, slot.lane());
        Impulses {
            linear: impulse.linear.lane(lane),
            angular: impulse.angular.lane(lane),
            normal: impulse.normal.0[lane],
            impact_cooldown: impulse.impact_cooldown.0[lane],
        }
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

    pub fn flagged(&self) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.regions).flat_map(|(region, batches)| {
            batches.contents.flagged.iter().flat_map(move |&(batch, lanes)| {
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
