use std::cell::Cell;

use super::{Real, Vec3, Vector};

/// More than a test of distance loses to rounding, as a fraction of the largest coordinate in it.
pub(crate) const ROUNDING: f32 = 4e-6;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vector([f32::INFINITY; 3]), max: Vector([f32::NEG_INFINITY; 3]) };
    pub const EVERYWHERE: Self = Self { min: Vector([f32::MIN; 3]), max: Vector([f32::MAX; 3]) };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.with(Self { min: point, max: point }))
    }

    #[inline]
    pub fn around(center: Vec3, radius: f32) -> Self {
        Self { min: center, max: center }.widened(radius)
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn widened(self, by: f32) -> Self {
        Self { min: self.min - Vector([by; 3]), max: self.max + Vector([by; 3]) }
    }

    /// A length that covers the rounding of tests on points inside it.
    #[inline]
    pub fn rounding(&self) -> f32 {
        let [x, y, z] = self.max.max(-self.min).0;
        ROUNDING * x.at_least(y).at_least(z)
    }

    /// Wide enough that an exact test on what it holds finds nothing that a test on the box would miss.
    #[inline]
    pub fn padded(self) -> Self {
        self.widened(self.rounding())
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|corner| Vector([0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])))
    }

    #[inline]
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    #[inline]
    pub fn holds(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, axis| all & (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis]))
    }

    /// Whether `start + travel·t` is inside for some `t` from 0 to `limit`.
    #[inline]
    pub fn is_crossed(&self, start: Vec3, travel: Vec3, limit: f32) -> bool {
        let (mut enters, mut leaves) = (0.0f32, limit);
        for axis in 0..3 {
            let (low, high) = (self.min[axis] - start[axis], self.max[axis] - start[axis]);
            if travel[axis] != 0.0 {
                let (first, second) = (low / travel[axis], high / travel[axis]);
                (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        enters <= leaves
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    after: u32,
    /// For a leaf, the number of its item.
    item: Option<u32>,
}

/// A hierarchy of boxes, stored in the order of a depth-first walk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// A tree whose items are numbered in the order given.
    pub fn of(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut tree = Self::default();
        tree.plant(&mut Vec::from_iter((0..).zip(boxes)));
        tree
    }

    /// Replaces its contents with the numbered boxes, which it reorders.
    pub fn plant(&mut self, items: &mut [(u32, Bounds)]) {
        self.nodes.clear();
        self.nodes.reserve_exact((2 * items.len()).saturating_sub(1));
        if !items.is_empty() {
            self.branch(items);
        }
    }

    fn branch(&mut self, items: &mut [(u32, Bounds)]) {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, (_, bounds)| all.with(*bounds));
        let after = (self.nodes.len() + 2 * items.len() - 1) as u32;
        self.nodes.push(Node { bounds, after, item: (items.len() == 1).then(|| items[0].0) });
        if items.len() > 1 {
            let size = bounds.max - bounds.min;
            let axis = (0..3).max_by(|&a, &b| size[a].total_cmp(&size[b])).unwrap_or(0);
            let middle = items.len() / 2;
            items.select_nth_unstable_by_key(middle, |(number, Bounds { min, max })| {
                // The order of `f32::total_cmp` and then of the numbers, as one key: comparing is most of the work.
                let bits = ((min[axis] + max[axis]) * 0.5).to_bits() as i32;
                i64::from(bits ^ (bits >> 31 & i32::MAX)) << 32 | i64::from(*number)
            });
            let (low, high) = items.split_at_mut(middle);
            self.branch(low);
            self.branch(high);
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.first().map(|root| root.bounds)
    }

    /// Each node's box, the first node that is not below it, and a leaf's item.
    pub fn nodes(&self) -> impl Iterator<Item = (Bounds, u32, Option<u32>)> {
        self.nodes.iter().map(|node| (node.bounds, node.after, node.item))
    }

    pub fn len(&self) -> usize {
        self.nodes.len().div_ceil(2)
    }

    pub fn leaves(&self) -> impl Iterator<Item = (u32, Bounds)> {
        self.nodes.iter().filter_map(|node| Some((node.item?, node.bounds)))
    }

    /// Calls `found` for each item whose box is `wanted`. A box around a wanted one must be wanted, too.
    #[inline]
    pub fn search(&self, wanted: impl Fn(&Bounds) -> bool, mut found: impl FnMut(u32)) {
        let mut place = 0;
        while let Some(node) = self.nodes.get(place) {
            place = if wanted(&node.bounds) {
                node.item.into_iter().for_each(&mut found);
                place + 1
            } else {
                node.after as usize
            };
        }
    }

    /// Whether the box of any item meets a region.
    #[inline]
    pub fn meets(&self, region: &Bounds) -> bool {
        let is_met = Cell::new(false);
        self.search(|bounds| !is_met.get() && bounds.meets(region), |_| is_met.set(true));
        is_met.get()
    }

    /// As [`Self::search`], roughly from a point outwards, so that what is `found` first can narrow what is `wanted`.
    pub fn search_outward(&self, from: Vec3, wanted: &dyn Fn(&Bounds) -> bool, found: &mut dyn FnMut(u32)) {
        if self.nodes.first().is_some_and(|root| wanted(&root.bounds)) {
            self.descend(0, from, wanted, found);
        }
    }

    fn descend(&self, place: usize, from: Vec3, wanted: &dyn Fn(&Bounds) -> bool, found: &mut dyn FnMut(u32)) {
        if let Some(item) = self.nodes[place].item {
            return found(item);
        }
        let (low, high) = (place + 1, self.nodes[place + 1].after as usize);
        let distance = |child: usize| (self.nodes[child].bounds.center() - from).length_squared();
        for child in if distance(high) < distance(low) { [high, low] } else { [low, high] } {
            if wanted(&self.nodes[child].bounds) {
                self.descend(child, from, wanted, found);
            }
        }
    }
}
