//! The simple forms that obstacles are made of.

use super::cone::Cone;
use crate::math::{Bounds, Vec3, Vector, nearest_on_segment, nearest_on_segments, nearest_on_triangle};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    /// The unit normal points out of the solid.
    Plane {
        point: Vec3,
        normal: Vec3,
    },
    Bowl {
        center: Vec3,
        radius: f32,
    },
    Capsule {
        from: Vec3,
        to: Vec3,
        radius: f32,
    },
    Triangle([Vec3; 3]),
    Block(Bounds),
    Cone(Cone),
    /// Of the side of a hollow cone, by its number.
    Quarter(Cone, u8),
}

/// The point of a piece that is nearest to a ball's centre.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touch {
    /// The unit vector from the centre into the piece.
    pub normal: Vec3,
    /// Negative if the centre is inside.
    pub distance: f32,
    /// Whether it is on an end, an edge or a corner, which may be a seam with another piece.
    pub on_edge: bool,
}

impl Touch {
    #[inline]
    pub(super) fn towards(point: Vec3, thickness: f32, on_edge: bool) -> Self {
        let length = point.length();
        let normal = if length > 0.0 { point * (1.0 / length) } else { -Vec3::axis(1) };
        Self { normal, distance: length - thickness, on_edge }
    }
}

impl Piece {
    /// Planes and bowls have none.
    pub fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::Plane { .. } | Self::Bowl { .. } => None,
            Self::Capsule { from, to, radius } => Some(Bounds::of([from, to]).widened(radius)),
            Self::Triangle(corners) => Some(Bounds::of(corners)),
            Self::Block(bounds) => Some(bounds),
            Self::Cone(cone) | Self::Quarter(cone, _) => Some(cone.bounds()),
        }
    }

    /// For a centre at `anchor + shift`. The two are kept apart so that a small shift is not rounded away.
    #[inline]
    pub fn touch(&self, anchor: Vec3, shift: Vec3) -> Touch {
        let seen = |point: Vec3| (point - anchor) - shift;
        match *self {
            Self::Plane { point, normal } => {
                Touch { normal: -normal, distance: (anchor - point).dot(normal) + shift.dot(normal), on_edge: false }
            }
            Self::Bowl { center, radius } => {
                let outwards = Touch::towards(-seen(center), radius, false);
                Touch { distance: -outwards.distance, ..outwards }
            }
            Self::Capsule { from, to, radius } => {
                let (from, to) = (seen(from), seen(to));
                let share = nearest_on_segment(from, to);
                match (to - from).direction() {
                    // Projecting twice leaves no trace of rounding along a long segment.
                    Some(along) if share > 0.0 && share < 1.0 => {
                        Touch::towards(from.across(along).across(along), radius, false)
                    }
                    _ => Touch::towards(if share == 0.0 { from } else { to }, radius, true),
                }
            }
            Self::Triangle(corners @ [a, b, c]) => {
                let corners = corners.map(seen);
                let weights = nearest_on_triangle(corners);
                match (b - a).cross(c - a).direction() {
                    Some(normal) if !weights.contains(&0.0) => {
                        let height = corners[0].dot(normal);
                        Touch { normal: normal * 1f32.copysign(height), distance: height.abs(), on_edge: false }
                    }
                    _ => {
                        let point = corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
                        Touch::towards(point, 0.0, true)
                    }
                }
            }
            Self::Cone(ref cone) => cone.touch(-seen(cone.base)),
            Self::Quarter(ref cone, quarter) => cone.touch_quarter(quarter, -seen(cone.base)),
            Self::Block(Bounds { min, max }) => {
                let (min, max) = (seen(min), seen(max));
                let point = Vec3::ZERO.max(min).min(max);
                if point != Vec3::ZERO {
                    return Touch::towards(point, 0.0, point.0.iter().filter(|&&part| part != 0.0).count() > 1);
                }
                let sides = (0..3).filter(|&axis| min[axis] < max[axis]);
                let exits = sides.flat_map(|axis| [(min[axis], Vec3::axis(axis)), (-max[axis], -Vec3::axis(axis))]);
                let (distance, normal) =
                    exits.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Vector([0.0, -1.0, 0.0])));
                Touch { normal, distance, on_edge: false }
            }
        }
    }

    /// The touch of the nearest point of a segment from `anchor + shift`, and how far `along` that lies, from 0 to 1. The
    /// piece must be convex, so that the distance has one minimum.
    pub fn touch_along(&self, anchor: Vec3, shift: Vec3, along: Vec3) -> (f32, Touch) {
        let at = |share: f32| (share, self.touch(anchor, shift + along * share));
        if let Self::Capsule { from, to, .. } = *self {
            let [share, _] = nearest_on_segments([Vec3::ZERO, along], [from, to].map(|end| (end - anchor) - shift));
            return at(share);
        }
        // Where the segment runs level with the surface, an end is as near as any point.
        let (level, nearing) = (1e-3 * along.length(), |(_, touch): (f32, Touch)| touch.normal.dot(along));
        let (mut low, mut high) = (at(0.0), at(1.0));
        if nearing(low) <= level || nearing(high) >= -level {
            return if low.1.distance <= high.1.distance { low } else { high };
        }
        let mut middle = low;
        for round in 0..16 {
            // Near one edge or corner, the slope of the squared distance is linear. Halving copes with several.
            let [before, after] = [low, high].map(|end| (nearing(end) * end.1.distance).abs() + f32::MIN_POSITIVE);
            middle = at(low.0 + (high.0 - low.0) * if round % 2 == 0 { before / (before + after) } else { 0.5 });
            if nearing(middle).abs() <= level {
                break;
            }
            *if nearing(middle) > 0.0 { &mut low } else { &mut high } = middle;
        }
        middle
    }

    /// When, up to `limit`, a ball that moves at `velocity` first touches it while approaching, and with what normal.
    pub fn first_touch(&self, ball: Mover, limit: f32) -> Option<(f32, Touch)> {
        let Mover { anchor, shift, velocity, radius, tolerance } = ball;
        let at = |time: f32| self.touch(anchor, shift + velocity * time);
        if let Self::Bowl { center, radius: inner } = *self {
            let (from_center, room) = ((anchor - center) + shift, inner - radius);
            let (speed_squared, outwards) = (velocity.length_squared(), from_center.dot(velocity));
            let slack = ((room - from_center.length()) * (room + from_center.length())).max(0.0);
            let root = (outwards * outwards + speed_squared * slack).sqrt();
            let time = if outwards > 0.0 { slack / (root + outwards) } else { (root - outwards) / speed_squared };
            return (time <= limit).then(|| (time, at(time)));
        }
        if let Self::Quarter(ref cone, quarter) = *self {
            let center = |time: f32| (anchor - cone.base) + shift + velocity * time;
            let plugs = |time: f32| cone.plugging(center(time)).is_some() && at(time).distance < 2.0 * radius;
            if !plugs(0.0) {
                let (time, touch) = cone.first_touch_of_side(ball, limit)?;
                if !plugs(time) {
                    return cone.is_in(quarter, center(time)).then_some((time, touch));
                }
            }
        }
        // The other pieces are convex, and so is the line along which a quarter holds a ball that plugs it. So advancing to the
        // tangent plane never goes too far.
        let (mut time, mut touch) = (0.0, at(0.0));
        for _ in 0..24 {
            let (gap, approach) = (touch.distance - radius, velocity.dot(touch.normal));
            if approach <= 0.0 {
                return None;
            } else if gap <= tolerance {
                break;
            }
            time += gap / approach;
            if time > limit {
                return None;
            }
            let next = at(time);
            // A ray ends on the surface itself, where rounding decides the normal.
            if next.distance <= tolerance {
                break;
            }
            touch = next;
        }
        Some((time, touch))
    }
}

/// A ball in straight flight, or with no radius a ray.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub anchor: Vec3,
    pub shift: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    /// A gap that counts as touching.
    pub tolerance: f32,
}
