//! Each body's pairs. Only impacts and sleep need this, so it is made when first asked for.

use std::num::NonZeroU32;

use super::ball_ball::BallBall;
use crate::solver::bodies::{BodyIndex, PerBody};
use crate::solver::graph::Slot;

/// A link, by the length that the list had once it was added.
type LinkNumber = NonZeroU32;

#[derive(Clone, Copy)]
struct Link {
    other: BodyIndex,
    slot: Slot,
    next: Option<LinkNumber>,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Adjacency {
    first: PerBody<Option<LinkNumber>>,
    links: Vec<Link>,
    /// How many pairs of the overflow it holds, if it has been made for the present list.
    known_overflow: Option<usize>,
}

impl Adjacency {
    pub fn forget(&mut self) {
        self.known_overflow = None;
    }

    pub fn update<const D: usize>(&mut self, pairs: &BallBall<D>, body_count: usize) {
        if let Some(known) = self.known_overflow.replace(pairs.overflow_slots.len()) {
            pairs.overflow_slots[known..].iter().for_each(|&slot| self.add(slot, pairs.bodies(slot)));
        } else {
            self.links.clear();
            self.first.reset(body_count, None);
            pairs.slots().for_each(|(slot, bodies)| self.add(slot, bodies));
        }
    }

    #[inline]
    fn add(&mut self, slot: Slot, [a, b]: [BodyIndex; 2]) {
        for (own, other) in [(a, b), (b, a)] {
            self.links.push(Link { other, slot, next: self.first[own] });
            self.first[own] = LinkNumber::new(self.links.len() as u32);
        }
    }

    #[inline]
    fn link(&self, number: Option<LinkNumber>) -> Option<&Link> {
        number.map(|number| &self.links[number.get() as usize - 1])
    }

    #[inline]
    pub fn of(&self, body: BodyIndex) -> impl Iterator<Item = (BodyIndex, Slot)> {
        debug_assert!(self.known_overflow.is_some(), "the adjacency is updated after a rebuild");
        let links = std::iter::successors(self.link(self.first[body]), |link| self.link(link.next));
        links.map(|link| (link.other, link.slot))
    }
}
