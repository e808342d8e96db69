//! The constraint graph, coloured so that lanes and threads never write to the same body at once.
//!
//! The sorted bodies are cut into blocks. Region `k` holds the edges whose first body is in block `k` and whose second is
//! in that block or the next, so all even regions can run at once, and then all odd ones. Within a region, edges are
//! coloured so that those of one colour share no body, and each colour is cut into batches of one edge a lane. A last
//! region, the overflow, runs alone and takes whatever fits nowhere else. None of this depends on the number of threads.

use super::bodies::{BodyIndex, Ends, PerBody};
use super::threads::Executor;
use crate::math::lanes::{LANES, LaneBits, LaneIndices, lanes_of};

/// One bit for each colour.
type Colors = u32;
const COLORS: usize = Colors::BITS as usize;

/// Resizes a large list without doubling its room.
pub(super) fn resize_snugly<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    if length > list.capacity() {
        list.reserve_exact(length + length / 16 - list.len());
    }
    list.resize(length, T::default());
}

/// Two bodies, the lower first, and a number that is the caller's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub a: BodyIndex,
    pub b: BodyIndex,
    pub tag: u32,
}

/// Where an edge is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub region: u32,
    pub batch: u32,
    pub lane: u8,
}

impl Slot {
    #[inline(always)]
    pub fn lane(self) -> usize {
        self.lane.into()
    }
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
    pub first: BodyIndex,
    pub ends: Vec<Ends>,
    pub labels: Vec<Label>,
    pub contents: T,
    pub has_awake: bool,
    pub has_sleepers: bool,
    /// Edges that wait for their colour.
    pub edges: Vec<Edge>,
    /// Edges that it has found or been left with, but cannot hold.
    pub misfits: Vec<Edge>,
    edge_colors: Vec<u8>,
    body_colors: Vec<Colors>,
}

impl<T> Region<T> {
    #[inline]
    fn put(&mut self, batch: usize, lane: usize, edge: Edge) {
        let (ends, label) = (&mut self.ends[batch], &mut self.labels[batch]);
        let (a, b) = (edge.a.0 - self.first.0, edge.b.0 - self.first.0);
        debug_assert!(
            lanes_of(label.used).all(|used| [a, b].iter().all(|body| ![ends.a[used], ends.b[used]].contains(body))),
            "no body is twice in a batch"
        );
        if lane == 0 {
            *ends = Ends { a: LaneIndices::new([a; LANES]), b: LaneIndices::new([b; LANES]) };
        }
        ends.a.set(lane, a);
        ends.b.set(lane, b);
        label.tags[lane] = edge.tag;
        label.used |= 1 << lane;
        label.fresh |= 1 << lane;
    }

    /// Greedy colouring: each edge gets the lowest colour that neither of its bodies has yet.
    fn color(&mut self, body_count: usize) {
        let edges = std::mem::take(&mut self.edges);
        let mut colors = std::mem::take(&mut self.edge_colors);
        let mut counts = [0usize; COLORS + 1];
        self.body_colors.clear();
        self.body_colors.resize(body_count, 0);
        colors.clear();
        colors.extend(edges.iter().map(|edge| {
            let [a, b] = [edge.a, edge.b].map(|body| body.get() - self.first.get());
            let taken = self.body_colors[a] | self.body_colors[b];
            let lowest_free = !taken & taken.wrapping_add(1);
            self.body_colors[a] |= lowest_free;
            self.body_colors[b] |= lowest_free;
            counts[taken.trailing_ones() as usize] += 1;
            taken.trailing_ones() as u8
        }));

        let mut next_lanes = [0; COLORS];
        let mut lanes = 0;
        for (next, count) in next_lanes.iter_mut().zip(counts) {
            *next = lanes;
            lanes += count.next_multiple_of(LANES);
        }
        resize_snugly(&mut self.ends, lanes / LANES);
        resize_snugly(&mut self.labels, lanes / LANES);
        for (&edge, &color) in edges.iter().zip(&colors) {
            match next_lanes.get_mut(usize::from(color)) {
                Some(next) => {
                    self.put(*next / LANES, *next % LANES, edge);
                    *next += 1;
                }
                None => self.misfits.push(edge),
            }
        }
        self.edges = edges;
        self.edge_colors = colors;
    }

    #[inline]
    pub fn bodies(&self, batch: usize, lane: usize) -> [BodyIndex; 2] {
        [self.ends[batch].a[lane], self.ends[batch].b[lane]].map(|offset| BodyIndex(self.first.0 + offset))
    }
}

#[derive(Clone, Default)]
pub(super) struct ConstraintGraph<T> {
    /// The last is the overflow.
    pub regions: Vec<Region<T>>,
    /// The bodies in a block.
    pub block: usize,
    /// The overflow's edges in the order that they came.
    pub overflow_slots: Vec<Slot>,
    /// For each body, the first batch of the overflow after all that hold it.
    free_from: PerBody<u32>,
    /// The first batch of the overflow that may have room.
    first_open: usize,
}

impl<T: Default + Send> ConstraintGraph<T> {
    pub fn clear(&mut self, body_count: usize, block: usize) {
        let blocks = body_count.div_ceil(block);
        self.regions.resize_with(blocks + 1, Region::default);
        for (number, region) in self.regions.iter_mut().enumerate() {
            region.first = BodyIndex(if number < blocks { (number * block) as u32 } else { 0 });
            region.ends.clear();
            region.labels.clear();
            region.edges.clear();
            region.misfits.clear();
        }
        self.overflow_slots.clear();
        self.free_from.reset(body_count, 0);
        self.block = block;
        self.first_open = 0;
    }

    /// All regions but the overflow.
    pub fn blocks_mut(&mut self) -> &mut [Region<T>] {
        let blocks = self.regions.len().saturating_sub(1);
        &mut self.regions[..blocks]
    }

    /// Hands an edge to the region that it belongs in.
    #[inline]
    pub fn assign(&mut self, edge: Edge) {
        let (number, overflow) = (edge.a.get() / self.block, self.regions.len() - 1);
        let fits = edge.b.get() < (number + 2) * self.block;
        self.regions[if fits { number } else { overflow }].edges.push(edge);
    }

    fn drain_misfits(&mut self, take: fn(&mut Self, Edge)) {
        for number in 0..self.regions.len() {
            let mut misfits = std::mem::take(&mut self.regions[number].misfits);
            misfits.drain(..).for_each(|edge| take(self, edge));
            self.regions[number].misfits = misfits;
        }
    }

    /// Puts all edges and misfits into batches.
    pub fn color(&mut self, executor: Executor) {
        self.drain_misfits(Self::assign);
        let body_count = 2 * self.block;
        executor.each(self.blocks_mut(), |_, region| region.color(body_count));
        if let Some(overflow) = self.regions.last_mut() {
            overflow.misfits.append(&mut overflow.edges);
        }
        self.drain_misfits(Self::append);
    }

    /// Adds an edge to the overflow, in the first batch with room that comes after all others of its bodies.
    pub fn append(&mut self, edge: Edge) {
        let region = self.regions.len() - 1;
        let overflow = &mut self.regions[region];
        let is_full = |batch: usize| overflow.labels.get(batch).is_some_and(|label| label.used == LaneBits::MAX);
        while is_full(self.first_open) {
            self.first_open += 1;
        }
        let mut batch = self.first_open.max(self.free_from[edge.a].max(self.free_from[edge.b]) as usize);
        while is_full(batch) {
            batch += 1;
        }
        if batch == overflow.ends.len() {
            overflow.ends.push(Ends::default());
            overflow.labels.push(Label::default());
        }
        let lane = overflow.labels[batch].used.trailing_ones() as u8;
        overflow.put(batch, lane.into(), edge);
        self.free_from[edge.a] = batch as u32 + 1;
        self.free_from[edge.b] = batch as u32 + 1;
        self.overflow_slots.push(Slot { region: region as u32, batch: batch as u32, lane });
    }

    pub fn batch_count(&self) -> usize {
        self.regions.iter().map(|region| region.ends.len()).sum()
    }

    /// Calls `work` for each region, with the `rows` from its first body on, which it alone may write.
    pub fn sweep<R: Send>(
        &mut self,
        executor: Executor,
        rows: &mut PerBody<R>,
        work: impl Fn(&mut Region<T>, &mut [R]) + Sync,
    ) {
        let Some((overflow, blocks)) = self.regions.split_last_mut() else { return };
        for parity in 0..blocks.len().min(2) {
            let (regions, rows) = (&mut blocks[parity..], &mut rows.0[parity * self.block..]);
            executor.in_chunks((regions, 2), (rows, 2 * self.block), |regions, rows| work(&mut regions[0], rows));
        }
        work(overflow, rows);
    }

    /// Every edge's slot and bodies. Those of the overflow come last, in the order that they were added.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, [BodyIndex; 2])> {
        let blocks = (0..).zip(&self.regions[..self.regions.len().saturating_sub(1)]);
        let in_blocks = blocks.flat_map(|(number, region)| {
            (0..).zip(&region.labels).flat_map(move |(batch, label)| {
                (0..label.used.trailing_ones() as u8).map(move |lane| Slot { region: number, batch, lane })
            })
        });
        in_blocks.chain(self.overflow_slots.iter().copied()).map(|slot| (slot, self.bodies(slot)))
    }

    #[inline]
    pub fn bodies(&self, slot: Slot) -> [BodyIndex; 2] {
        self.regions[slot.region as usize].bodies(slot.batch as usize, slot.lane())
    }
}
