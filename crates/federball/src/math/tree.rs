use super::{Vec3, Vector};

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vector([f32::INFINITY; 3]), max: Vector([f32::NEG_INFINITY; 3]) };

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

    pub fn corners(&self) -> [Vec3; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|corner| Vector([0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])))
    }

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
            items.select_nth_unstable_by(middle, |(first, a), (second, b)| {
                a.center()[axis].total_cmp(&b.center()[axis]).then(first.cmp(second))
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
}
