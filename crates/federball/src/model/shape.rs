use super::cone::{Cone, QUARTERS};
use super::{cast_vector, check};
use crate::math::{Vec3, Vector};
use crate::{AnyDim, Dimension, Result, limits};

/// The form of an [`Obstacle`](crate::Obstacle), where it lies before it has moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<D: Dimension> {
    /// A closed box that keeps in the balls whose centre is inside it.
    Container {
        /// The lowest corner.
        min: D::Vector,
        /// The highest corner.
        max: D::Vector,
    },
    /// A closed round container.
    Bowl {
        /// Its centre.
        center: D::Vector,
        /// Its inner radius.
        radius: f32,
    },
    /// Solid behind its normal, without end.
    Plane {
        /// Any point on it.
        point: D::Vector,
        /// Points out of the solid; of any length.
        normal: D::Vector,
    },
    /// A line, or with a radius a capsule, solid from all sides.
    Segment {
        /// One end.
        from: D::Vector,
        /// The other end.
        to: D::Vector,
        /// Half its thickness; may be 0.
        radius: f32,
    },
    /// Segments that join at least two points in turn.
    Polyline {
        /// The corners.
        points: Vec<D::Vector>,
        /// Half its thickness; may be 0.
        radius: f32,
    },
    /// 2D only: a solid outline, convex or not.
    Polygon {
        /// At least three corners, in either direction.
        points: Vec<D::Vector>,
    },
    /// A solid box.
    Block {
        /// The lowest corner.
        min: D::Vector,
        /// The highest corner.
        max: D::Vector,
    },
    /// A solid disc or sphere.
    Peg {
        /// Its centre.
        center: D::Vector,
        /// Its radius.
        radius: f32,
    },
    /// 3D only: triangles, solid from both sides.
    Mesh {
        /// The corners.
        vertices: Vec<D::Vector>,
        /// Three places in `vertices` each.
        triangles: Vec<[u32; 3]>,
    },
    /// 3D only: a solid cylinder with flat ends, or a tube.
    Cylinder {
        /// The centre of one end.
        from: D::Vector,
        /// The centre of the other.
        to: D::Vector,
        /// Its radius.
        radius: f32,
        /// Whether it is only the thin side, open at the ends and solid from within and without.
        hollow: bool,
    },
    /// 3D only: a solid cone with flat ends, or a funnel.
    Cone {
        /// The centre of one end.
        from: D::Vector,
        /// The centre of the other.
        to: D::Vector,
        /// At `from` and at `to`; one may be 0.
        radius: [f32; 2],
        /// Whether it is only the thin side, open at the ends and solid from within and without.
        hollow: bool,
    },
}

impl<D: Dimension> Shape<D> {
    pub(crate) fn cast<E: Dimension>(&self) -> Shape<E> {
        let one = |vector: &D::Vector| cast_vector::<D, E>(*vector);
        let all = |vectors: &[D::Vector]| vectors.iter().map(one).collect();
        match self {
            Self::Container { min, max } => Shape::Container { min: one(min), max: one(max) },
            Self::Bowl { center, radius } => Shape::Bowl { center: one(center), radius: *radius },
            Self::Plane { point, normal } => Shape::Plane { point: one(point), normal: one(normal) },
            Self::Segment { from, to, radius } => Shape::Segment { from: one(from), to: one(to), radius: *radius },
            Self::Polyline { points, radius } => Shape::Polyline { points: all(points), radius: *radius },
            Self::Polygon { points } => Shape::Polygon { points: all(points) },
            Self::Block { min, max } => Shape::Block { min: one(min), max: one(max) },
            Self::Peg { center, radius } => Shape::Peg { center: one(center), radius: *radius },
            Self::Mesh { vertices, triangles } => Shape::Mesh { vertices: all(vertices), triangles: triangles.clone() },
            Self::Cylinder { from, to, radius, hollow } => {
                Shape::Cylinder { from: one(from), to: one(to), radius: *radius, hollow: *hollow }
            }
            Self::Cone { from, to, radius, hollow } => {
                Shape::Cone { from: one(from), to: one(to), radius: *radius, hollow: *hollow }
            }
        }
    }
}

impl Shape<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        let corners = |field, points: &[[f32; 3]], least: usize| {
            if points.len() < least {
                return check::invalid(field, format!("must hold at least {least} points, but holds {}", points.len()));
            }
            points.iter().try_for_each(|&point| check::vector(field, point, dimensions))
        };
        match self {
            Self::Container { min, max } | Self::Block { min, max } => check::corners(*min, *max, dimensions),
            Self::Bowl { center, radius } | Self::Peg { center, radius } => {
                check::vector("center", *center, dimensions)?;
                check::positive("radius", *radius, limits::MAGNITUDE)
            }
            Self::Plane { point, normal } => {
                check::vector("point", *point, dimensions)?;
                check::vector("normal", *normal, dimensions)?;
                if *normal == [0.0; 3] { check::invalid("normal", "must not be zero") } else { Ok(()) }
            }
            Self::Segment { from, to, radius } => {
                check::vector("from", *from, dimensions)?;
                check::vector("to", *to, dimensions)?;
                check::not_negative("radius", *radius)
            }
            Self::Polyline { points, radius } => {
                corners("points", points, 2).and(check::not_negative("radius", *radius))
            }
            &Self::Cylinder { from, to, radius, .. } => {
                Cone::check([from, to], [radius; 2], dimensions, "cylinder", ["from", "to"])
            }
            &Self::Cone { from, to, radius, .. } => Cone::check([from, to], radius, dimensions, "cone", ["from", "to"]),
            Self::Polygon { .. } if dimensions == 3 => check::invalid("polygon", "exists in 2D only; use a mesh"),
            Self::Polygon { points } => corners("points", points, 3),
            Self::Mesh { .. } if dimensions == 2 => check::invalid("mesh", "exists in 3D only; use a polygon"),
            Self::Mesh { triangles, .. } if triangles.is_empty() => check::invalid("triangles", "must not be empty"),
            Self::Mesh { vertices, triangles } => {
                corners("vertices", vertices, 3)?;
                match triangles.as_flattened().iter().find(|&&corner| corner as usize >= vertices.len()) {
                    Some(corner) => check::invalid("triangles", format!("names vertex {corner}, which does not exist")),
                    None => Ok(()),
                }
            }
        }
    }

    pub(crate) fn piece_count(&self) -> usize {
        match self {
            Self::Polyline { points, .. } | Self::Polygon { points } => points.len(),
            Self::Mesh { triangles, .. } => triangles.len(),
            Self::Cylinder { hollow: true, .. } | Self::Cone { hollow: true, .. } => QUARTERS.into(),
            _ => 1,
        }
    }

    /// The middle of the box around it; for a plane, its point, and for a cone the middle of its axis.
    pub(crate) fn center(&self) -> Vec3 {
        let middle = |points: &[[f32; 3]]| {
            let corner = |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().map(Vector).reduce(pick);
            (corner(Vec3::min).unwrap_or_default() + corner(Vec3::max).unwrap_or_default()) * 0.5
        };
        match self {
            Self::Container { min, max } | Self::Block { min, max } => middle(&[*min, *max]),
            Self::Bowl { center, .. } | Self::Peg { center, .. } | Self::Plane { point: center, .. } => Vector(*center),
            Self::Segment { from, to, .. } | Self::Cylinder { from, to, .. } | Self::Cone { from, to, .. } => {
                middle(&[*from, *to])
            }
            Self::Polyline { points, .. } | Self::Polygon { points } | Self::Mesh { vertices: points, .. } => {
                middle(points)
            }
        }
    }
}
