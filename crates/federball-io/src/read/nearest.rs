//! Finds the ball nearest to a point, with a k-d tree.

use federball::{AnyWorld, BallId};

use crate::geometry::Vector;

#[derive(Clone, Copy)]
struct Node {
    center: Vector,
    id: BallId,
    /// Along this axis, the nodes before it lie no higher and those after it no lower.
    axis: usize,
}

/// The root of each part of the list is in its middle.
pub(super) struct Centers(Vec<Node>);

impl Centers {
    pub(super) fn of(world: &AnyWorld) -> Self {
        let node = |(&center, &id)| Node { center, id, axis: 0 };
        let mut nodes = Vec::from_iter(world.positions().iter().zip(world.ball_ids()).map(node));
        arrange(&mut nodes);
        Self(nodes)
    }

    /// Of several that are as near, that with the lowest id.
    pub(super) fn nearest(&self, point: Vector) -> Option<BallId> {
        let mut best = (f64::INFINITY, None);
        search(&self.0, point, &mut best);
        best.1
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let extent = |axis: usize| {
        let parts = nodes.iter().map(|node| node.center[axis]);
        parts.clone().fold(f32::MIN, f32::max) - parts.fold(f32::MAX, f32::min)
    };
    let extents = [0, 1, 2].map(extent);
    let axis = (0..3).max_by(|&a, &b| extents[a].total_cmp(&extents[b])).unwrap_or(0);
    let (low, root, high) =
        nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| a.center[axis].total_cmp(&b.center[axis]));
    root.axis = axis;
    arrange(low);
    arrange(high);
}

/// `best` holds a squared distance.
fn search(nodes: &[Node], point: Vector, best: &mut (f64, Option<BallId>)) {
    let (low, [root, high @ ..]) = nodes.split_at(nodes.len() / 2) else { return };
    let away = [0, 1, 2].map(|axis| f64::from(point[axis]) - f64::from(root.center[axis]));
    let found = (away.iter().map(|part| part * part).sum(), Some(root.id));
    if found < *best {
        *best = found;
    }
    let beyond = away[root.axis];
    let [near, far] = if beyond < 0.0 { [low, high] } else { [high, low] };
    search(near, point, best);
    if beyond * beyond <= best.0 {
        search(far, point, best);
    }
}
