//! Finds things by their boxes, while things are added and moved between the searches.
//!
//! New and moved things are *loose*, and a search looks at each of them. Once that has cost about as much as a tree
//! would, they are planted in one, which takes in the earlier trees of its size (the logarithmic method of Bentley and
//! Saxe). So a few searches cost a scan each, and many cost about `log² n` each. What is found never depends on this,
//! but the order in which it is found does.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::{Bounds, Tree, Vec3};

/// Planting a tree costs about as much as scanning its boxes this often.
const SCANS_PER_PLANTING: usize = 32;

/// The trees over a list of things that is kept elsewhere. Things may be added to its end without notice.
#[derive(Debug, Default)]
pub(crate) struct SpatialIndex {
    /// Locked, since queries only borrow the world, and may do so from several threads.
    forest: RwLock<Forest>,
    /// The loose boxes that searches have looked at since the last planting.
    scanned: AtomicUsize,
}

#[derive(Debug, Default)]
struct Forest {
    /// Their sizes fall, with at most one between two powers of two.
    trees: Vec<Tree>,
    /// For each thing that has been planted, the tree whose leaf for it is valid. It has none once it has moved.
    homes: Vec<Option<u8>>,
    moved: Vec<u32>,
    /// Whether any thing may have moved without notice.
    is_in_doubt: bool,
}

impl Forest {
    fn loose(&self, count: usize) -> impl Iterator<Item = usize> {
        self.moved.iter().map(|&item| item as usize).chain(self.homes.len()..count)
    }

    fn valid_leaves(&self, number: usize) -> impl Iterator<Item = (u32, Bounds)> {
        self.trees[number].leaves().filter(move |&(item, _)| self.homes[item as usize] == Some(number as u8))
    }

    fn loosen(&mut self, item: usize) {
        if self.homes.get_mut(item).and_then(Option::take).is_some() {
            self.moved.push(item as u32);
        }
    }

    /// Loosens what has moved, so that things at rest keep their trees.
    fn verify(&mut self, bounds_of: &dyn Fn(usize) -> Bounds) {
        let leaves = (0..self.trees.len()).flat_map(|number| self.valid_leaves(number));
        let stale =
            Vec::from_iter(leaves.filter(|&(item, bounds)| bounds != bounds_of(item as usize)).map(|leaf| leaf.0));
        stale.into_iter().for_each(|item| self.loosen(item as usize));
        if 2 * self.moved.len() > self.homes.len() {
            *self = Self::default();
        }
    }

    fn plant(&mut self, count: usize, bounds_of: &dyn Fn(usize) -> Bounds) {
        let mut leaves = Vec::from_iter(self.loose(count).map(|item| (item as u32, bounds_of(item))));
        if leaves.is_empty() {
            return;
        }
        while self.trees.last().is_some_and(|tree| tree.len().ilog2() <= leaves.len().ilog2()) {
            leaves.extend(self.valid_leaves(self.trees.len() - 1));
            self.trees.pop();
        }
        self.moved.clear();
        self.homes.resize(count, None);
        for &(item, _) in &leaves {
            self.homes[item as usize] = Some(self.trees.len() as u8);
        }
        self.trees.push_mut(Tree::default()).plant(&mut leaves);
    }
}

/// A copy starts empty, as it may never be searched.
impl Clone for SpatialIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpatialIndex {
    fn forest_mut(&mut self) -> &mut Forest {
        self.forest.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// The box of one thing has changed.
    pub fn note_move(&mut self, item: usize) {
        self.forest_mut().loosen(item);
    }

    /// The box of any thing may have changed.
    pub fn note_motion(&mut self) {
        self.forest_mut().is_in_doubt = true;
    }

    /// Things have been removed, which renumbers the rest.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Joins it with its list of `count` things.
    pub fn over<F: Fn(usize) -> Bounds>(&self, count: usize, bounds_of: F) -> Boxes<'_, F> {
        Boxes { index: self, count, bounds_of, screens_loose: true }
    }

    /// The trees, ready for one search.
    fn prepared(&self, count: usize, bounds_of: &dyn Fn(usize) -> Bounds) -> RwLockReadGuard<'_, Forest> {
        let read = || self.forest.read().unwrap_or_else(PoisonError::into_inner);
        let forest = read();
        let loose = forest.moved.len() + count - forest.homes.len();
        let is_due = loose > 0 && self.scanned.fetch_add(loose, Ordering::Relaxed) >= SCANS_PER_PLANTING * loose;
        if !is_due && !forest.is_in_doubt {
            return forest;
        }
        drop(forest);
        let mut forest = self.forest.write().unwrap_or_else(PoisonError::into_inner);
        self.scanned.store(0, Ordering::Relaxed);
        if std::mem::take(&mut forest.is_in_doubt) {
            forest.verify(bounds_of);
        } else {
            forest.plant(count, bounds_of);
        }
        drop(forest);
        read()
    }
}

/// Things that can be searched. A search holds a lock, so what it calls must not search the same things.
pub(crate) struct Boxes<'a, F> {
    index: &'a SpatialIndex,
    count: usize,
    bounds_of: F,
    screens_loose: bool,
}

impl<F: Fn(usize) -> Bounds> Boxes<'_, F> {
    /// Has searches find every loose thing, for a caller whose exact test is quicker than one on a box.
    pub fn unscreened(self) -> Self {
        Self { screens_loose: false, ..self }
    }

    /// As [`Tree::search_outward`].
    pub fn search_outward(&self, from: Vec3, wanted: impl Fn(&Bounds) -> bool, mut found: impl FnMut(usize)) {
        let forest = self.index.prepared(self.count, &self.bounds_of);
        for (number, tree) in (0..).zip(&forest.trees) {
            tree.search_outward(from, &wanted, &mut |item| {
                if forest.homes[item as usize] == Some(number) {
                    found(item as usize);
                }
            });
        }
        for item in forest.loose(self.count) {
            if !self.screens_loose || wanted(&(self.bounds_of)(item)) {
                found(item);
            }
        }
    }

    /// The things whose box meets a region and that pass the test, in ascending order.
    pub fn all_in(&self, region: Bounds, passes: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut items = Vec::new();
        let add = |item| items.extend(passes(item).then_some(item));
        self.search_outward(region.center(), |bounds| bounds.meets(&region), add);
        items.sort_unstable();
        items
    }

    /// Whether there is any such thing.
    pub fn any_in(&self, region: Bounds, mut passes: impl FnMut(usize) -> bool) -> bool {
        let is_found = Cell::new(false);
        let wanted = |bounds: &Bounds| !is_found.get() && bounds.meets(&region);
        self.search_outward(region.center(), wanted, |item| is_found.set(is_found.get() || passes(item)));
        is_found.get()
    }

    /// The first of the things that are nearest to a point. None may be much nearer than its box.
    pub fn nearest(&self, point: Vec3, distance_squared: impl Fn(usize) -> f64) -> Option<usize> {
        let (mut best, region) = (None, Cell::new(Bounds::EVERYWHERE));
        let compare = |item| {
            let candidate = (distance_squared(item), item);
            if best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
                region.set(Bounds::around(point, candidate.0.sqrt() as f32).padded());
            }
        };
        self.search_outward(point, |bounds| bounds.meets(&region.get()), compare);
        best.map(|(_, item)| item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Vector;

    /// Counts the boxes that are tested or worked out, while each addition and each move is followed by a search.
    fn work_for(count: usize) -> usize {
        let (mut index, mut points, work) = (SpatialIndex::default(), Vec::new(), Cell::new(0));
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..2 * count {
            let point = Vector([random.f32(), random.f32(), 0.0]);
            let item = if round < count { round } else { random.usize(..count) };
            points.resize(points.len().max(item + 1), point);
            points[item] = point;
            index.note_move(item);
            let counted = |bounds: Bounds| {
                work.set(work.get() + 1);
                bounds
            };
            let (boxes, mut hits) = (index.over(points.len(), |item| counted(Bounds::around(points[item], 0.0))), 0);
            let wanted = |bounds: &Bounds| counted(*bounds).meets(&Bounds::around(point, 0.0));
            boxes.search_outward(point, wanted, |found| hits += usize::from(found == item));
            assert_eq!(hits, 1);
        }
        work.get()
    }

    #[test]
    fn ten_times_the_things_are_far_from_a_hundred_times_the_work() {
        assert!(work_for(20_000) < 20 * work_for(2_000));
    }
}
