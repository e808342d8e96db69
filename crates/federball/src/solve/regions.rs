//! Arranges pairs of balls so that lanes and threads never write to the same ball at once.
//!
//! The sorted balls are cut into blocks. Region `k` holds the pairs whose first ball is in block `k` and whose second is
//! in that block or the next, so all even regions can run at once, and then all odd ones. Within a region, pairs are
//! coloured so that those of one colour share no ball, and each colour is cut into batches of one pair a lane. A last
//! region, the tail, runs alone and takes whatever fits nowhere else. None of this depends on the number of threads.

use super::Crew;
use super::swarm::Record;
use crate::math::lanes::{LANES, LaneBits, Places};

const COLORS: usize = 32;

/// Resizes a large list without doubling its room.
pub(super) fn resize_snugly<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    if length > list.capacity() {
        list.reserve_exact(length + length / 16 - list.len());
    }
    list.resize(length, T::default());
}

/// Two balls by their places, the lower first, and a number that is the caller's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub a: u32,
    pub b: u32,
    pub tag: u32,
}

/// The balls of one batch, counted from the start of its region. Spare lanes repeat the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    pub a: Places,
    pub b: Places,
}

/// Where a pair is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub region: u32,
    pub batch: u32,
    pub lane: u8,
}

/// What a batch needs only outside the substeps.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub tags: [u32; LANES],
    pub used: LaneBits,
    /// The lanes whose contents have yet to be filled in.
    pub fresh: LaneBits,
}

#[derive(Clone, Default)]
pub(super) struct Region<T> {
    /// The place of its first ball.
    pub first: u32,
    pub ends: Vec<Ends>,
    pub labels: Vec<Label>,
    pub contents: T,
    /// Whether any of its balls is awake, and whether any sleeps.
    pub is_active: bool,
    pub has_sleepers: bool,
    /// Pairs waiting to be arranged, and those that it has found or been left with but cannot hold.
    pub entries: Vec<Entry>,
    pub strays: Vec<Entry>,
    colors: Vec<u8>,
    taken: Vec<u32>,
}

impl<T> Region<T> {
    #[inline]
    fn put(&mut self, batch: usize, lane: usize, entry: Entry) {
        let (ends, label) = (&mut self.ends[batch], &mut self.labels[batch]);
        let (a, b) = (entry.a - self.first, entry.b - self.first);
        if lane == 0 {
            *ends = Ends { a: Places::new([a; LANES]), b: Places::new([b; LANES]) };
        }
        ends.a.set(lane, a);
        ends.b.set(lane, b);
        label.tags[lane] = entry.tag;
        label.used |= 1 << lane;
        label.fresh |= 1 << lane;
    }

    /// Gives each entry the lowest colour that neither of its balls has yet.
    fn color(&mut self, span: usize) {
        let (entries, mut colors) = (std::mem::take(&mut self.entries), std::mem::take(&mut self.colors));
        let mut counts = [0usize; COLORS + 1];
        self.taken.clear();
        self.taken.resize(span, 0);
        colors.clear();
        colors.extend(entries.iter().map(|entry| {
            let (a, b) = ((entry.a - self.first) as usize, (entry.b - self.first) as usize);
            let taken = self.taken[a] | self.taken[b];
            let lowest_free = !taken & taken.wrapping_add(1);
            self.taken[a] |= lowest_free;
            self.taken[b] |= lowest_free;
            counts[taken.trailing_ones() as usize] += 1;
            taken.trailing_ones() as u8
        }));
        let lanes = counts[..COLORS]
            .iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start).next_multiple_of(LANES));
        resize_snugly(&mut self.ends, lanes / LANES);
        resize_snugly(&mut self.labels, lanes / LANES);
        for (&entry, &color) in entries.iter().zip(&colors) {
            if usize::from(color) == COLORS {
                self.strays.push(entry);
            } else {
                let next = &mut counts[usize::from(color)];
                self.put(*next / LANES, *next % LANES, entry);
                *next += 1;
            }
        }
        (self.entries, self.colors) = (entries, colors);
    }

    /// The places of the balls in one lane.
    #[inline]
    pub fn balls(&self, batch: usize, lane: usize) -> [u32; 2] {
        [self.ends[batch].a[lane] + self.first, self.ends[batch].b[lane] + self.first]
    }
}

#[derive(Clone, Default)]
pub(super) struct Regions<T> {
    /// The last is the tail.
    pub all: Vec<Region<T>>,
    pub block: usize,
    /// The tail's pairs in the order that they came.
    pub tail_slots: Vec<Slot>,
    /// For each ball, the first batch of the tail after all that hold it.
    free_from: Vec<u32>,
    first_open: usize,
}

impl<T: Default + Send> Regions<T> {
    pub fn clear(&mut self, balls: usize, block: usize) {
        let blocks = balls.div_ceil(block);
        self.all.resize_with(blocks + 1, Region::default);
        for (number, region) in self.all.iter_mut().enumerate() {
            region.first = if number < blocks { (number * block) as u32 } else { 0 };
            region.ends.clear();
            region.labels.clear();
            region.entries.clear();
            region.strays.clear();
        }
        self.tail_slots.clear();
        self.free_from.clear();
        self.free_from.resize(balls, 0);
        (self.block, self.first_open) = (block, 0);
    }

    pub fn blocks_mut(&mut self) -> &mut [Region<T>] {
        let blocks = self.all.len().saturating_sub(1);
        &mut self.all[..blocks]
    }

    /// Hands an entry to the region that it belongs in.
    #[inline]
    pub fn assign(&mut self, entry: Entry) {
        let (number, tail) = (entry.a as usize / self.block, self.all.len() - 1);
        let fits = (entry.b as usize) < (number + 2) * self.block;
        self.all[if fits { number } else { tail }].entries.push(entry);
    }

    fn drain_strays(&mut self, take: fn(&mut Self, Entry)) {
        for number in 0..self.all.len() {
            let mut strays = std::mem::take(&mut self.all[number].strays);
            strays.drain(..).for_each(|entry| take(self, entry));
            self.all[number].strays = strays;
        }
    }

    /// Puts all entries and strays into batches.
    pub fn arrange(&mut self, crew: Crew) {
        self.drain_strays(Self::assign);
        let span = 2 * self.block;
        crew.each(self.blocks_mut(), |_, region| region.color(span));
        if let Some(tail) = self.all.last_mut() {
            tail.strays.append(&mut tail.entries);
        }
        self.drain_strays(Self::append);
    }

    /// Adds a pair to the tail, in the first batch with room that comes after all others of its balls.
    pub fn append(&mut self, entry: Entry) {
        let region = self.all.len() - 1;
        let (tail, [a, b]) = (&mut self.all[region], [entry.a as usize, entry.b as usize]);
        let is_full = |batch: usize| tail.labels.get(batch).is_some_and(|label| label.used == LaneBits::MAX);
        while is_full(self.first_open) {
            self.first_open += 1;
        }
        let mut batch = self.first_open.max(self.free_from[a].max(self.free_from[b]) as usize);
        while is_full(batch) {
            batch += 1;
        }
        if batch == tail.ends.len() {
            tail.ends.push(Ends::default());
            tail.labels.push(Label::default());
        }
        let lane = tail.labels[batch].used.trailing_ones() as u8;
        tail.put(batch, lane.into(), entry);
        (self.free_from[a], self.free_from[b]) = (batch as u32 + 1, batch as u32 + 1);
        self.tail_slots.push(Slot { region: region as u32, batch: batch as u32, lane });
    }

    pub fn batch_count(&self) -> usize {
        self.all.iter().map(|region| region.ends.len()).sum()
    }

    /// Calls `work` for each region, with the records from its first ball on.
    pub fn sweep<const D: usize>(
        &mut self,
        crew: Crew,
        records: &mut [Record<D>],
        work: impl Fn(&mut Region<T>, &mut [Record<D>]) + Sync,
    ) {
        let Some((tail, blocks)) = self.all.split_last_mut() else { return };
        for odd in 0..blocks.len().min(2) {
            let (regions, records) = (&mut blocks[odd..], &mut records[odd * self.block..]);
            crew.in_chunks((regions, 2), (records, 2 * self.block), |regions, records| work(&mut regions[0], records));
        }
        work(tail, records);
    }

    /// Every pair's slot and balls. Those of the tail come last, in the order that they were added.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, [u32; 2])> {
        let blocks = (0..).zip(&self.all[..self.all.len().saturating_sub(1)]);
        let in_blocks = blocks.flat_map(|(number, region)| {
            (0..).zip(&region.labels).flat_map(move |(batch, label)| {
                (0..label.used.trailing_ones() as u8).map(move |lane| Slot { region: number, batch, lane })
            })
        });
        in_blocks.chain(self.tail_slots.iter().copied()).map(|slot| (slot, self.balls(slot)))
    }

    #[inline]
    pub fn balls(&self, slot: Slot) -> [u32; 2] {
        self.all[slot.region as usize].balls(slot.batch as usize, slot.lane.into())
    }
}
