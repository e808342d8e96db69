//! The three names of a ball: its [`BallId`](crate::BallId), its index in the model, and its index in the solver.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::math::lanes::LANES;

/// A ball's index in the model, which is in id order. It changes when a ball is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) struct ModelIndex(pub u32);

impl ModelIndex {
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

/// A body's index in the solver, which sorts by position. It changes with each rebuild of the neighbour list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solver) struct BodyIndex(pub u32);

impl BodyIndex {
    #[inline(always)]
    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// Its block among those of [`LANES`] bodies each.
    #[inline(always)]
    pub fn block(self) -> usize {
        self.get() / LANES
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.get() % LANES
    }
}

/// A list that only a [`BodyIndex`] reads.
#[derive(Clone, Debug)]
pub(in crate::solver) struct PerBody<T>(pub Vec<T>);

impl<T> Default for PerBody<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> PerBody<T> {
    /// Makes it `count` times `value`.
    pub fn reset(&mut self, count: usize, value: T) {
        self.0.clear();
        self.0.resize(count, value);
    }

    /// Puts the items in the given order, through `spare`. Padding stays at the end.
    pub fn permute(&mut self, spare: &mut Vec<T>, order: impl ExactSizeIterator<Item = BodyIndex>) {
        let count = order.len();
        spare.clear();
        spare.extend(order.map(|body| self[body]));
        spare.extend_from_slice(&self.0[count..]);
        std::mem::swap(&mut self.0, spare);
    }
}

impl<T> Index<BodyIndex> for PerBody<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, body: BodyIndex) -> &T {
        &self.0[body.get()]
    }
}

impl<T> IndexMut<BodyIndex> for PerBody<T> {
    #[inline(always)]
    fn index_mut(&mut self, body: BodyIndex) -> &mut T {
        &mut self.0[body.get()]
    }
}

impl<T> Deref for PerBody<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for PerBody<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
