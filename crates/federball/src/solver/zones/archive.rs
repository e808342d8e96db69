//! The contacts that are in no zone: those of dormant balls, and those on their way from one zone to another.

use rustc_hash::FxHashMap;

use super::loads::RestingLoads;
use crate::math::Vector;
use crate::model::Model;
use crate::solver::contacts::cache::{CacheEntry, ContactCache, EdgeKey};
use crate::solver::transfer::handover::Carried;
use crate::{AnyDim, BallId, Collider, Contact};

/// The contacts whose first party is one ball.
#[derive(Clone, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
struct File {
    entries: Vec<CacheEntry>,
    /// The deepest of their overlaps.
    overlap: f32,
}

/// Impulses are those of a substep of one second.
#[derive(Clone, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Archive {
    files: FxHashMap<u32, File>,
    pub loads: RestingLoads,
    /// The deepest overlap, unless the file that had it was taken since.
    overlap: Option<f32>,
}

/// A contact and its overlap, unless a party is gone.
fn measure(entry: CacheEntry, model: &Model) -> Option<(Contact<AnyDim>, f32)> {
    match entry {
        CacheEntry::Edge(key, edge) => edge.measure(key, model, 1.0),
        _ => Some(Carried::of(entry, model)?.measure(model, 1.0)),
    }
}

impl Archive {
    /// Keeps a contact from substeps of length `h`, unless a party is gone.
    pub fn put(&mut self, entry: CacheEntry, h: f32, model: &Model) {
        self.file(entry.stretched(1.0 / h), model);
    }

    fn file(&mut self, entry: CacheEntry, model: &Model) {
        let Some((contact, overlap)) = measure(entry, model) else { return };
        let file = self.files.entry(entry.balls()[0]).or_default();
        file.entries.reserve_exact(1);
        file.entries.push(entry);
        file.overlap = file.overlap.max(overlap);
        self.overlap = self.overlap.map(|deepest| deepest.max(overlap));
        if let Contact { other: Collider::Obstacle(obstacle), point, force, .. } = contact {
            self.loads.add(BallId(entry.balls()[0]), obstacle, -Vector(force), Vector(point), model);
        }
    }

    /// Takes out the contacts whose first party is this ball.
    pub fn remove(&mut self, ball: BallId) -> Vec<CacheEntry> {
        let Some(File { entries, overlap }) = self.files.remove(&ball.0) else { return Vec::new() };
        self.overlap = self.overlap.filter(|&deepest| deepest > overlap);
        if entries
            .iter()
            .any(|entry| matches!(entry, CacheEntry::Obstacle(..) | CacheEntry::Edge(EdgeKey::Wall(..), _)))
        {
            self.loads.remove(ball);
        }
        entries
    }

    /// Moves the contacts among some balls, which are in id order, to their cache for substeps of length `h`.
    pub fn withdraw(&mut self, balls: &[BallId], cache: &mut ContactCache, h: f32, model: &Model) {
        if self.files.is_empty() {
            return;
        }
        let is_member = |&id: &u32| balls.binary_search(&BallId(id)).is_ok();
        // A ball that moves has all its neighbours in its zone, so a contact with any other was ended by an edit.
        let is_still = |&id: &u32| model.balls.table.get(BallId(id)).is_ok_and(|ball| !ball.is_active());
        for &ball in balls {
            for entry in self.remove(ball) {
                if entry.balls().iter().all(is_member) {
                    cache.insert(entry.stretched(h));
                } else if entry.balls().iter().all(is_still) {
                    self.file(entry, model);
                }
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = CacheEntry> {
        self.files.values().flat_map(|file| file.entries.iter().copied())
    }

    /// Those that carry load.
    pub fn contacts(&self, model: &Model) -> impl Iterator<Item = Contact<AnyDim>> {
        self.entries().filter(|entry| entry.is_loaded()).filter_map(|entry| Some(measure(entry, model)?.0))
    }

    pub fn overlap(&mut self) -> f32 {
        *self.overlap.get_or_insert_with(|| self.files.values().map(|file| file.overlap).fold(0.0, f32::max))
    }
}
