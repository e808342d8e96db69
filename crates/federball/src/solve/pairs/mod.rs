//! Contacts between two balls, a batch of lanes at a time.

mod kernel;
mod upkeep;

use fearless_simd::Simd;

use super::regions::{Region, Regions, Slot};
use crate::laws::contact::{Hold, HoldOf};
use crate::math::lanes::{LaneBits, Pack, Packs, Wide};
pub(super) use upkeep::Survey;

/// What every substep needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch<const D: usize> {
    /// From the first ball's anchor to the second's.
    offset: Packs<D>,
    /// The sum of the radii, less the overlap that is forgiven.
    pub reach: Pack,
    pub threshold: Pack,
    preload: Pack,
    /// The reduced mass.
    pub mass: Pack,
    grip: Pack,
    friction: Pack,
    pub gap: Pack,
    pub hold: Hold<Pack, Packs<D>>,
}

/// What is needed once a step, or only with rolling friction.
#[derive(Clone, Copy, Default)]
struct Notes<const D: usize> {
    load: [Pack; 2],
    forgiven: Pack,
    /// The smaller radius.
    radius: Pack,
    restitution: Pack,
    friction: Pack,
    rolling_friction: Pack,
    /// The reduced radius over the first ball's.
    lever: Pack,
    roll: Packs<D>,
}

#[derive(Clone, Default)]
pub(super) struct Batches<const D: usize> {
    batches: Vec<Batch<D>>,
    notes: Vec<Notes<D>>,
    /// Batches with pairs that the last kick left to the impacts, or in which one ball is about to touch a sleeper.
    flagged: Vec<(u32, LaneBits)>,
    /// Pairs that met without an impact, by batch and lane, and their speed of approach.
    landings: Vec<(u32, u8, f32)>,
    survey: Survey,
    /// Whether any pair carried force in the last kick.
    is_loaded: bool,
}

pub(super) type Pairs<const D: usize> = Regions<Batches<D>>;

impl<const D: usize> Hold<Pack, Packs<D>> {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> HoldOf<Wide<S>, D> {
        Hold {
            impulse: self.impulse.get(simd),
            twist: self.twist.get_spin(simd),
            pressing: self.pressing.get(simd),
            cooling: self.cooling.get(simd),
        }
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, hold: HoldOf<Wide<S>, D>) {
        self.impulse.set(hold.impulse);
        self.twist.set_spin(hold.twist);
        self.pressing.set(hold.pressing);
        self.cooling.set(hold.cooling);
    }
}

impl<const D: usize> Pairs<D> {
    #[inline]
    pub fn batch(&self, slot: Slot) -> &Batch<D> {
        &self.all[slot.region as usize].contents.batches[slot.batch as usize]
    }

    #[inline]
    pub fn is_loaded(&self, slot: Slot) -> bool {
        self.all[slot.region as usize].contents.is_loaded
            && self.batch(slot).hold.pressing.0[usize::from(slot.lane)] > 0.0
    }

    #[inline]
    pub fn batch_mut(&mut self, slot: Slot) -> &mut Batch<D> {
        &mut self.all[slot.region as usize].contents.batches[slot.batch as usize]
    }

    fn numbered(&self) -> impl Iterator<Item = (u32, &Region<Batches<D>>)> {
        (0..).zip(&self.all)
    }

    pub fn flagged(&self) -> impl Iterator<Item = Slot> {
        self.numbered().flat_map(|(region, contents)| {
            contents.contents.flagged.iter().flat_map(move |&(batch, lanes)| {
                crate::math::lanes::lanes_of(lanes).map(move |lane| Slot { region, batch, lane: lane as u8 })
            })
        })
    }

    pub fn landings(&self) -> impl Iterator<Item = (Slot, f32)> {
        self.numbered().flat_map(|(region, contents)| {
            contents.contents.landings.iter().map(move |&(batch, lane, speed)| (Slot { region, batch, lane }, speed))
        })
    }
}
