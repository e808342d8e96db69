//! Cones and cylinders. A point's nearest point on them lies in its *meridian*, the half-plane from the axis through it,
//! where the side is a straight line. Coordinates in a meridian are the distance from the axis and the height along it.

use super::check;
use super::piece::{Mover, Touch};
use crate::math::{Bounds, Vec3, Vector};
use crate::{Result, limits};

type Flat = Vector<f32, 2>;

/// A hollow cone is this many pieces, since each piece is one contact and a ball that plugs it is held from all sides.
pub(crate) const QUARTERS: u8 = 4;
/// The tangent of the angle by which a quarter reaches past its seams: the way of a loaded ball in a few substeps.
const SEAM_OVERLAP: f32 = 0.25;
/// A ball plugs a cone when its centre is this many radii from the axis, or fewer.
const PLUGGING: f32 = 0.25;

/// A cone that is cut off square at both ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub base: Vec3,
    /// A unit vector.
    pub axis: Vec3,
    pub length: f32,
    /// At the base and at the other end.
    pub radii: [f32; 2],
}

impl Cone {
    /// `name` is the key that a 2D world lacks, and `ends` those of the two points.
    pub fn check(
        [from, to]: [[f32; 3]; 2],
        radii: [f32; 2],
        dimensions: usize,
        name: &'static str,
        ends: [&'static str; 2],
    ) -> Result<()> {
        if dimensions == 2 {
            return check::invalid(name, "needs `dimensions = 3`");
        }
        check::vector(ends[0], from, dimensions)?;
        check::vector(ends[1], to, dimensions)?;
        radii.into_iter().try_for_each(|radius| check::not_negative("radius", radius))?;
        check::positive("radius", radii[0].max(radii[1]), limits::MAGNITUDE)?;
        if (Vector(to) - Vector(from)).length() < limits::SMALLEST_RADIUS {
            return check::invalid(ends[1], "must give the axis a length, but both of its ends are at one point");
        }
        Ok(())
    }

    pub fn new(from: [f32; 3], to: [f32; 3], radii: [f32; 2]) -> Self {
        let along = Vector(to) - Vector(from);
        Self { base: Vector(from), axis: along.direction().unwrap_or_default(), length: along.length(), radii }
    }

    pub fn bounds(&self) -> Bounds {
        let spread = Vector([0, 1, 2].map(|axis| Vec3::axis(axis).across(self.axis).length()));
        let rim = |center: Vec3, radius: f32| [center - spread * radius, center + spread * radius];
        Bounds::of([rim(self.base, self.radii[0]), rim(self.base + self.axis * self.length, self.radii[1])].concat())
    }

    /// The two directions across the axis that bound a quarter. They are askew, so that balls seldom rest on a seam.
    fn seams(&self, quarter: u8) -> [Vec3; 2] {
        let askew = Vector(if self.axis[0].abs() < 0.5 { [0.9, 0.3, 0.2] } else { [0.1, 0.9, -0.4] });
        let other = if askew.across(self.axis).length_squared() > 0.01 { askew } else { Vec3::axis(2) };
        let first = other.across(self.axis).direction().unwrap_or_default();
        (0..quarter).fold([first, self.axis.cross(first)], |[first, second], _| [second, -first])
    }

    /// The direction of a point's meridian, and its place in that. The point is relative to the base.
    #[inline]
    fn meridian(&self, point: Vec3) -> (Vec3, Flat) {
        let radial = point.across(self.axis).across(self.axis);
        (radial.direction().unwrap_or_else(|| self.seams(0)[0]), Vector([radial.length(), point.dot(self.axis)]))
    }

    fn lifted(&self, outward: Vec3, flat: Flat) -> Vec3 {
        outward * flat[0] + self.axis * flat[1]
    }

    /// The side's unit normal, away from the axis.
    fn side_normal(&self) -> Flat {
        Vector([self.length, self.radii[0] - self.radii[1]]).direction().unwrap_or_default()
    }

    /// The way from a place to the nearest point of the side, and whether that is on a rim.
    #[inline]
    fn way_to_side(&self, place: Flat) -> (Flat, bool) {
        let (start, side) =
            (Vector([self.radii[0], 0.0]) - place, Vector([self.radii[1] - self.radii[0], self.length]));
        match -start.dot(side) / side.length_squared() {
            ..0.0 => (start, true),
            1.0.. => (start + side, true),
            _ => (self.side_normal() * start.dot(self.side_normal()), false),
        }
    }

    /// For the solid, and a point relative to the base.
    pub fn touch(&self, point: Vec3) -> Touch {
        let (outward, place @ Vector([radius, height])) = self.meridian(point);
        let beside = (place - Vector([self.radii[0], 0.0])).dot(self.side_normal());
        let side = Touch { normal: -self.lifted(outward, self.side_normal()), distance: beside, on_edge: false };
        let ends = [(self.axis, -height), (-self.axis, height - self.length)];
        let ends = ends.map(|(normal, distance)| Touch { normal, distance, on_edge: false });
        if let Some(end) = (0..2).find(|&end| ends[end].distance > 0.0 && radius <= self.radii[end]) {
            return ends[end];
        }
        let outermost = ends.into_iter().fold(side, |a, b| if b.distance > a.distance { b } else { a });
        match self.way_to_side(place) {
            _ if outermost.distance <= 0.0 => outermost,
            (way, true) => Touch::towards(self.lifted(outward, way), 0.0, true),
            _ => side,
        }
    }

    /// Whether a point, relative to the base, lies in the quarter. The axis lies in all.
    pub fn is_in(&self, quarter: u8, point: Vec3) -> bool {
        let [first, second] = self.seams(quarter).map(|seam| seam.dot(point));
        first > 0.0 && second >= 0.0 || [first, second] == [0.0; 2]
    }

    /// Whether a point is so near the axis that a ball there would touch the side all round. Then how much nearer.
    pub fn plugging(&self, point: Vec3) -> Option<f32> {
        let (_, place) = self.meridian(point);
        Some(PLUGGING * self.way_to_side(place).0.length() - place[0]).filter(|&margin| margin >= 0.0)
    }

    /// For a quarter of the side alone, and a point relative to the base. Just past a seam it still gives the touch of
    /// the whole side, as an edge, which the next quarter hides. So a ball that rolls on hands its load over unchanged.
    pub fn touch_quarter(&self, quarter: u8, point: Vec3) -> Touch {
        let (seams, plugging) = (self.seams(quarter), self.plugging(point));
        let ([first, second], (outward, place)) = (seams.map(|seam| seam.dot(point)), self.meridian(point));
        let (way, on_rim) = self.way_to_side(place);
        let is_within = first > 0.0 && second >= 0.0;
        if plugging.is_none() && first.min(second) > -SEAM_OVERLAP * first.max(second) {
            return Touch::towards(self.lifted(outward, way), 0.0, on_rim || !is_within);
        }
        // On the axis every direction is as near as any other, so there each quarter holds the ball with its middle.
        let leaning = [first, second].map(|part| (part + plugging.unwrap_or(0.0)).max(0.0));
        let nearer_seam = if first > second { seams[0] } else { seams[1] };
        let outward = (seams[0] * leaning[0] + seams[1] * leaning[1]).direction().unwrap_or(nearer_seam);
        let (way_to_line, _) = self.way_to_side(Vector([point.dot(outward), place[1]]));
        let touch =
            Touch::towards(self.lifted(outward, way_to_line) - point.across(self.axis).across(outward), 0.0, true);
        Touch { distance: if is_within { way.length() } else { touch.distance }, ..touch }
    }

    /// When, up to `limit`, a ball first touches the whole side while approaching. It advances to the side's tangent in
    /// the meridian, which is a cone in space, and never goes too far since the side is convex in the meridian.
    pub fn first_touch_of_side(&self, ball: Mover, limit: f32) -> Option<(f32, Touch)> {
        let (start, velocity) = ((ball.anchor - self.base) + ball.shift, ball.velocity);
        let (mut time, mut normal, mut has_arrived) = (0.0, self.side_normal(), false);
        for round in 0..=24 {
            let (outward, place) = self.meridian(start + velocity * time);
            let (way, on_edge) = self.way_to_side(place);
            // A ray ends on the surface itself, where rounding decides the side that it is on.
            if round == 0 || way.length() > ball.tolerance {
                normal = way.direction().unwrap_or(normal);
            }
            let touch = Touch { normal: self.lifted(outward, normal), distance: way.length(), on_edge };
            let (gap, approach) = ((touch.distance - ball.radius).max(0.0), velocity.dot(touch.normal));
            if approach > 0.0 && gap <= ball.tolerance || has_arrived || round == 24 {
                return Some((time, touch));
            }
            let wait = if normal[0] > 0.0 {
                self.time_to_leave(place[0], [velocity.dot(outward), velocity.dot(self.axis)], velocity, normal, gap)
            } else {
                gap / approach
            };
            if !(wait >= 0.0 && time + wait <= limit) || normal[0] <= 0.0 && approach <= 0.0 {
                return None;
            }
            has_arrived = time + wait == time;
            time += wait;
        }
        None
    }

    /// When a point at `radius` from the axis has gained `gap` along a `normal` that leads away from the axis: the root of
    /// `n_ρ·ρ(t) = n_ρ·ρ₀ + gap − n_z·v_z·t`, with `ρ(t)² = ρ₀² + 2·ρ₀·v_ρ·t + v_⊥²·t²`. Negative or no number if never.
    fn time_to_leave(&self, radius: f32, [outwards, upwards]: [f32; 2], velocity: Vec3, normal: Flat, gap: f32) -> f32 {
        let (own, rising) = (normal[0] * radius, normal[1] * upwards);
        let square = normal[0] * normal[0] * velocity.across(self.axis).length_squared() - rising * rising;
        let (linear, slack) = (own * normal[0] * outwards + (own + gap) * rising, gap * (2.0 * own + gap));
        let root = (linear * linear + square * slack).max(0.0).sqrt();
        match linear > 0.0 {
            true => slack / (root + linear),
            false if square > 0.0 => (root - linear) / square,
            false => f32::NAN,
        }
    }

    /// For a point within the side that touches it along `normal`: how far back along that the axis lies. There is the
    /// centre of the sphere that is curved as the side is.
    pub fn way_back_to_axis(&self, point: Vec3, normal: Vec3) -> Option<f32> {
        let (outward, place) = self.meridian(point);
        Some(normal.dot(outward)).filter(|&slant| slant > 1e-3).map(|slant| place[0] / slant)
    }
}
