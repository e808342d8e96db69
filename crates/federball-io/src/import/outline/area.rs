//! Parts of the plane, and their unions, intersections and differences.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::FloatOverlay;

use crate::limits::OUTLINE_CROSSINGS;
use crate::{Error, Result};

type Point = [f64; 2];
pub(super) type Ring = Vec<Point>;

/// The share of an area that may be lost or gained where corners are rounded.
const ROUNDING: f64 = 1e-4;

#[derive(Clone)]
pub(super) struct Area {
    /// They do not cross, and those of holes run the other way.
    rings: Vec<Ring>,
    min: Point,
    max: Point,
    size: f64,
}

impl Area {
    pub(super) fn empty() -> Self {
        Self::inside(Vec::new())
    }

    /// What any rings enclose.
    pub(super) fn new(rings: &[Ring], rule: usvg::FillRule) -> Result<Self> {
        let rule = if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
        overlay(rings, &[], OverlayRule::Subject, rule)
    }

    fn inside(rings: Vec<Ring>) -> Self {
        let corner = |start: f64, pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| rings.iter().flatten().map(|point| point[axis]).fold(start, pick))
        };
        let min = corner(f64::INFINITY, f64::min);
        let max = corner(f64::NEG_INFINITY, f64::max);
        let size = edges(&rings).map(|edge| turn(edge, min)).sum::<f64>().abs() / 2.0;
        Self { rings, min, max, size }
    }

    pub(super) fn rings(&self) -> &[Ring] {
        &self.rings
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    pub(super) fn union(mut self, other: &Self) -> Result<Self> {
        if self.box_meets(other.min, other.max) {
            return self.combine(other, OverlayRule::Union);
        }
        self.rings.extend_from_slice(&other.rings);
        Ok(Self::inside(self.rings))
    }

    pub(super) fn difference(self, other: &Self) -> Result<Self> {
        if self.box_meets(other.min, other.max) { self.combine(other, OverlayRule::Difference) } else { Ok(self) }
    }

    pub(super) fn intersection(&self, other: &Self) -> Result<Self> {
        self.combine(other, OverlayRule::Intersect)
    }

    /// Whether it holds all of `other`, and more.
    pub(super) fn surrounds(&self, other: &Self) -> Result<bool> {
        let fits_box = |axis: usize| {
            let slack = ROUNDING * (other.max[axis] - other.min[axis]);
            self.min[axis] - slack <= other.min[axis] && other.max[axis] <= self.max[axis] + slack
        };
        if other.is_empty() || self.size <= (1.0 + ROUNDING) * other.size || !(fits_box(0) && fits_box(1)) {
            return Ok(false);
        }
        // An overlay of a detailed shape with each of many small ones would take long, and most are far from its edges.
        let comes_near = |[from, to]: [Point; 2]| {
            other.box_meets([0, 1].map(|axis| from[axis].min(to[axis])), [0, 1].map(|axis| from[axis].max(to[axis])))
        };
        if !edges(&self.rings).any(comes_near) {
            return Ok(self.contains(other.min));
        }
        Ok(other.combine(self, OverlayRule::Difference)?.size <= ROUNDING * other.size)
    }

    /// Whether a ray from the point along x crosses an odd number of edges.
    fn contains(&self, point: Point) -> bool {
        let is_crossed = |&[from, to]: &[Point; 2]| {
            (from[1] > point[1]) != (to[1] > point[1]) && (turn([from, to], point) > 0.0) == (to[1] > from[1])
        };
        edges(&self.rings).filter(is_crossed).count() % 2 == 1
    }

    fn box_meets(&self, min: Point, max: Point) -> bool {
        (0..2).all(|axis| self.min[axis] <= max[axis] && min[axis] <= self.max[axis])
    }

    fn combine(&self, other: &Self, operation: OverlayRule) -> Result<Self> {
        overlay(&self.rings, &other.rings, operation, FillRule::NonZero)
    }
}

fn overlay(subject: &[Ring], clip: &[Ring], operation: OverlayRule, rule: FillRule) -> Result<Area> {
    check_crossings(edges(subject).chain(edges(clip)).collect())?;
    let shapes = FloatOverlay::with_subj_and_clip(subject, clip).overlay(operation, rule);
    Ok(Area::inside(shapes.into_iter().flatten().collect()))
}

/// An overlay stores every crossing, and a scribble of 100,000 edges has a billion.
fn check_crossings(mut edges: Vec<[Point; 2]>) -> Result<()> {
    if edges.len().saturating_mul(edges.len()) / 2 <= OUTLINE_CROSSINGS {
        return Ok(());
    }
    edges.iter_mut().filter(|[from, to]| from[0] > to[0]).for_each(|edge| edge.reverse());
    edges.sort_unstable_by(|[a, _], [b, _]| a[0].total_cmp(&b[0]));
    let parts = |edge: [Point; 2], [from, to]: [Point; 2]| turn(edge, from) * turn(edge, to) < 0.0;
    let mut crossings = 0;
    for (place, &edge) in edges.iter().enumerate() {
        let alongside = edges[place + 1..].iter().take_while(|[from, _]| from[0] < edge[1][0]);
        crossings += alongside.filter(|&&other| parts(edge, other) && parts(other, edge)).count();
        if crossings > OUTLINE_CROSSINGS {
            return Err(Error::input(format!("the drawing's edges cross too often: the limit is {OUTLINE_CROSSINGS}")));
        }
    }
    Ok(())
}

fn edges(rings: &[Ring]) -> impl Iterator<Item = [Point; 2]> {
    rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]))
}

/// Twice the signed area of the triangle between an edge and a point.
fn turn([from, to]: [Point; 2], point: Point) -> f64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}
