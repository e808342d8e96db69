//! Spreads a mark from body to body, through a few layers of contacts and through all springs.

use super::Links;
use crate::solver::bodies::{BodyIndex, ModelIndex, PerBody, SolverBodies};

#[derive(Clone, Default)]
pub(super) struct Flood {
    /// For a marked body, the layers that the mark goes on for.
    layers_left: PerBody<Option<u32>>,
    pub marked: Vec<BodyIndex>,
    pending: Vec<BodyIndex>,
}

impl Flood {
    pub fn reset(&mut self, count: usize) {
        self.marked.drain(..).for_each(|body| self.layers_left[body] = None);
        self.layers_left.resize(count, None);
    }

    pub fn is_marked(&self, body: BodyIndex) -> bool {
        self.layers_left[body].is_some()
    }

    #[inline]
    pub fn mark(&mut self, body: BodyIndex, layers: u32) {
        if self.layers_left[body] < Some(layers) {
            if self.layers_left[body].replace(layers).is_none() {
                self.marked.push(body);
            }
            self.pending.push(body);
        }
    }

    /// Spreads among the bodies that it `may_enter`. The contacts of one that `is_tied` count as no layer. The
    /// adjacency must be up to date.
    pub fn spread<const D: usize>(
        &mut self,
        bodies: &SolverBodies<D>,
        links: Links<D>,
        may_enter: impl Fn(BodyIndex) -> bool,
        is_tied: impl Fn(BodyIndex) -> bool,
    ) {
        let mut next = 0;
        while let Some(&body) = self.pending.get(next) {
            next += 1;
            let layers = self.layers_left[body].unwrap_or_default();
            for &partner in links.filter.partners(bodies.model_indices[body].get()) {
                let partner = bodies.at(ModelIndex(partner));
                if may_enter(partner) {
                    self.mark(partner, layers);
                }
            }
            for (other, slot) in links.contacts.adjacency.of(body).filter(|&(other, _)| may_enter(other)) {
                let left = if is_tied(body) || is_tied(other) { Some(layers) } else { layers.checked_sub(1) };
                if let Some(left) = left
                    && self.layers_left[other] < Some(left)
                    && links.touch(slot, [body, other], bodies)
                {
                    self.mark(other, left);
                }
            }
        }
        self.pending.clear();
    }
}
