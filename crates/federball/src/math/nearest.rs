//! The points of segments and triangles that are nearest to the origin.

use super::Vec3;

/// How far along the segment its nearest point lies, from 0 to 1.
#[inline]
pub(crate) fn nearest_on_segment(from: Vec3, to: Vec3) -> f32 {
    let along = to - from;
    let (reached, whole) = (-from.dot(along), along.length_squared());
    if reached <= 0.0 {
        0.0
    } else if reached >= whole {
        1.0
    } else {
        reached / whole
    }
}

/// The weights of the corners that give the nearest point. One at least is zero if that lies on an edge.
#[inline]
pub(crate) fn nearest_on_triangle(corners: [Vec3; 3]) -> [f32; 3] {
    let [a, b, c] = corners;
    let normal = (b - a).cross(c - a).direction().unwrap_or_default();
    let areas = [normal.dot(b.cross(c - b)), normal.dot(c.cross(a - c)), normal.dot(a.cross(b - a))];
    if areas.iter().all(|&area| area > 0.0) {
        let whole = areas[0] + areas[1] + areas[2];
        return areas.map(|area| area / whole);
    }
    let (mut least, mut weights) = (f32::INFINITY, [1.0, 0.0, 0.0]);
    for opposite in (0..3).filter(|&corner| areas[corner] <= 0.0) {
        let (from, to) = ((opposite + 1) % 3, (opposite + 2) % 3);
        let share = nearest_on_segment(corners[from], corners[to]);
        let distance = (corners[from] + (corners[to] - corners[from]) * share).length_squared();
        if distance < least {
            (least, weights) = (distance, [0.0; 3]);
            (weights[from], weights[to]) = (1.0 - share, share);
        }
    }
    weights
}

/// How far along each of two segments their nearest points lie, from 0 to 1.
#[inline]
pub(crate) fn nearest_on_segments([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> [f32; 2] {
    let normal = (b - a).cross(d - c);
    let on_lines = (c - a).cross(d - c).dot(normal) / normal.length_squared();
    let guess = a + (b - a) * if on_lines > 0.0 { on_lines.min(1.0) } else { 0.0 };
    let second = nearest_on_segment(c - guess, d - guess);
    let point = c + (d - c) * second;
    [nearest_on_segment(a - point, b - point), second]
}

/// The distance between two segments.
pub(crate) fn segment_distance([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> f32 {
    let [first, second] = nearest_on_segments([a, b], [c, d]);
    ((a - c) + (b - a) * first - (d - c) * second).length()
}
