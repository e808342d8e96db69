use super::cone::{Cone, QUARTERS};
use super::piece::Piece;
use crate::math::{Bounds, Tree, Vec3, Vector};
use crate::{AnyDim, Shape};

/// A shape as pieces, with a tree to find them by.
#[derive(Debug)]
pub(crate) struct Solid {
    pub pieces: Vec<Piece>,
    /// Empty if the pieces are planes or a bowl.
    tree: Tree,
    /// The box around a container, which acts only on what is inside it.
    pub enclosure: Option<Bounds>,
}

impl Solid {
    pub fn new(shape: &Shape<AnyDim>, dimensions: usize) -> Self {
        let capsule =
            |from: &[f32; 3], to: &[f32; 3], radius| Piece::Capsule { from: Vector(*from), to: Vector(*to), radius };
        let chain = |points: &[[f32; 3]], links: usize, radius| {
            (0..links).map(|k| capsule(&points[k], &points[(k + 1) % points.len()], radius)).collect()
        };
        let round = |cone: Cone, hollow: bool| match hollow {
            true => (0..QUARTERS).map(|quarter| Piece::Quarter(cone, quarter)).collect(),
            false => vec![Piece::Cone(cone)],
        };
        let pieces: Vec<Piece> = match shape {
            Shape::Container { min, max } => (0..dimensions)
                .flat_map(|axis| [(*min, Vec3::axis(axis)), (*max, -Vec3::axis(axis))])
                .map(|(point, normal)| Piece::Plane { point: Vector(point), normal })
                .collect(),
            Shape::Bowl { center, radius } => vec![Piece::Bowl { center: Vector(*center), radius: *radius }],
            Shape::Plane { point, normal } => {
                vec![Piece::Plane { point: Vector(*point), normal: Vector(*normal).direction().unwrap_or_default() }]
            }
            Shape::Segment { from, to, radius } => vec![capsule(from, to, *radius)],
            Shape::Polyline { points, radius } => chain(points, points.len() - 1, *radius),
            Shape::Polygon { points } => chain(points, points.len(), 0.0),
            Shape::Block { min, max } => vec![Piece::Block(Bounds { min: Vector(*min), max: Vector(*max) })],
            Shape::Peg { center, radius } => vec![capsule(center, center, *radius)],
            &Shape::Cylinder { from, to, radius, hollow } => round(Cone::new(from, to, [radius; 2]), hollow),
            &Shape::Cone { from, to, radius, hollow } => round(Cone::new(from, to, radius), hollow),
            Shape::Mesh { vertices, triangles } => {
                triangles.iter().map(|corners| Piece::Triangle(corners.map(|k| Vector(vertices[k as usize])))).collect()
            }
        };
        let mut boxes: Vec<_> =
            (0..).zip(&pieces).filter_map(|(number, piece)| Some((number, piece.bounds()?))).collect();
        let mut tree = Tree::default();
        tree.plant(&mut boxes);
        let enclosure = match *shape {
            Shape::Container { min, max } => Some(Bounds::of([min, max].map(Vector))),
            Shape::Bowl { center, radius } => Some(Bounds::around(Vector(center), radius)),
            _ => None,
        };
        Self { pieces, tree, enclosure }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    /// The box around all that it acts on. Only a plane has none.
    pub fn extent(&self) -> Option<Bounds> {
        self.enclosure.or(self.bounds())
    }

    /// Whether it acts on a centre at `point`, which may be outside a container by `tolerance`.
    #[inline]
    pub fn acts_on(&self, point: Vec3, tolerance: f32) -> bool {
        self.enclosure.is_none()
            || self.pieces.iter().all(|piece| piece.touch(point, Vec3::ZERO).distance >= -tolerance)
    }

    /// Calls `found` for the pieces whose box is `wanted`, and for those that have no box.
    #[inline]
    pub fn search(&self, wanted: impl Fn(&Bounds) -> bool, mut found: impl FnMut(u32, &Piece)) {
        if self.tree.bounds().is_some() {
            self.tree.search(wanted, |number| found(number, &self.pieces[number as usize]));
        } else {
            (0..).zip(&self.pieces).for_each(|(number, piece)| found(number, piece));
        }
    }
}
