//! Each ball's pairs. Only impacts need this, so it is made when first asked for.

use super::pairs::Pairs;
use super::regions::Slot;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    other: u32,
    slot: Slot,
    next: u32,
}

#[derive(Clone, Default)]
pub(super) struct Neighbors {
    first: Vec<u32>,
    links: Vec<Link>,
    /// How many pairs of the tail it holds.
    known: Option<usize>,
}

impl Neighbors {
    pub fn forget(&mut self) {
        self.known = None;
    }

    pub fn update<const D: usize>(&mut self, pairs: &Pairs<D>, balls: usize) {
        if let Some(known) = self.known.replace(pairs.tail_slots.len()) {
            pairs.tail_slots[known..].iter().for_each(|&slot| self.add(slot, pairs.balls(slot)));
        } else {
            self.links.clear();
            self.first.clear();
            self.first.resize(balls, END);
            pairs.slots().for_each(|(slot, balls)| self.add(slot, balls));
        }
    }

    #[inline]
    fn add(&mut self, slot: Slot, [a, b]: [u32; 2]) {
        for (own, other) in [(a, b), (b, a)] {
            let next = std::mem::replace(&mut self.first[own as usize], self.links.len() as u32);
            self.links.push(Link { other, slot, next });
        }
    }

    #[inline]
    pub fn of(&self, ball: u32) -> impl Iterator<Item = (u32, Slot)> {
        let first = self.links.get(self.first[ball as usize] as usize);
        std::iter::successors(first, |link| self.links.get(link.next as usize)).map(|link| (link.other, link.slot))
    }
}
