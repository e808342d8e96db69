//! Parts boxes into groups along empty slabs, by one axis after another: the recursive X-Y cut.

use crate::math::Bounds;

/// Cuts within cuts. Only a spiral needs more, and is left whole.
const DEEPEST: u32 = 12;
/// The most bins that gaps are looked for in. A gap within one is found by a later cut, or not at all.
const MOST_BINS: usize = 1024;

/// Reorders the items, and calls `found` with each group. No two groups' bounds meet.
pub(super) fn cut<T>(items: &mut [(T, Bounds)], dimensions: usize, found: &mut impl FnMut(&[(T, Bounds)])) {
    if !items.is_empty() {
        cut_from(items, Turn { axis: 0, dimensions, depth: 0 }, found);
    }
}

#[derive(Clone, Copy)]
struct Turn {
    axis: usize,
    dimensions: usize,
    depth: u32,
}

fn cut_from<T>(items: &mut [(T, Bounds)], turn: Turn, found: &mut impl FnMut(&[(T, Bounds)])) {
    if items.len() > 1 && turn.depth < DEEPEST {
        for axis in (turn.axis..).take(turn.dimensions).map(|axis| axis % turn.dimensions) {
            if let Some(slab_of) = slabs(items, axis) {
                items.sort_unstable_by_key(|(_, bounds)| slab_of(bounds));
                for slab in items.chunk_by_mut(|a, b| slab_of(&a.1) == slab_of(&b.1)) {
                    cut_from(slab, Turn { axis: axis + 1, depth: turn.depth + 1, ..turn }, found);
                }
                return;
            }
        }
    }
    found(items);
}

/// The number of the slab that a box lies in, if gaps along the axis leave more than one.
fn slabs<T>(items: &[(T, Bounds)], axis: usize) -> Option<impl Fn(&Bounds) -> u32 + use<T>> {
    let [first, last] = items.iter().fold([f32::MAX, f32::MIN], |[first, last], (_, bounds)| {
        [first.min(bounds.min[axis]), last.max(bounds.min[axis])]
    });
    let count = (2 * items.len()).min(MOST_BINS);
    let density = count as f32 / (last - first);
    let bin_of = move |bounds: &Bounds| (((bounds.min[axis] - first) * density) as usize).min(count - 1);
    let mut spans = vec![[f32::INFINITY, f32::NEG_INFINITY]; count];
    for (_, bounds) in items {
        let [start, end] = &mut spans[bin_of(bounds)];
        *start = start.min(bounds.min[axis]);
        *end = end.max(bounds.max[axis]);
    }
    let (mut slab, mut reach) = (0, f32::NEG_INFINITY);
    let slabs = Vec::from_iter(spans.into_iter().map(|[start, end]| {
        slab += u32::from(reach < start && start <= end);
        reach = reach.max(end);
        slab
    }));
    (slab > 1).then_some(move |bounds: &Bounds| slabs[bin_of(bounds)])
}
