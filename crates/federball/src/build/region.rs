use super::closed_mesh::ClosedMesh;
use super::surface::{Surface, welded};
use crate::math::{Bounds, Vec3, Vector};
use crate::model::cone::Cone;
use crate::model::{cast_vector, check};
use crate::{AnyDim, Dimension, Error, Result, Shape, limits};

/// A part of space, for a [`Jelly`](crate::Jelly) or a [`Fill`](crate::Fill) to take up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Region<D: Dimension> {
    /// A box.
    Block {
        /// The lowest corner.
        min: D::Vector,
        /// The highest corner.
        max: D::Vector,
    },
    /// A disc or a sphere.
    Ball {
        /// Its centre.
        center: D::Vector,
        /// Its radius.
        radius: f32,
    },
    /// 2D only: what lies inside an odd number of polygons, so that a ring inside another is a hole.
    Outline {
        /// The corners of each polygon, in either direction.
        rings: Vec<Vec<D::Vector>>,
    },
    /// 3D only: what a closed surface of triangles encloses. They may face either way, and repeat their corners.
    ///
    /// Closed parts that overlap are one solid. A part wholly inside another is a cavity, unless the triangles of both
    /// all face outwards, or all inwards.
    Mesh {
        /// The corners.
        vertices: Vec<D::Vector>,
        /// Three places in `vertices` each.
        triangles: Vec<[u32; 3]>,
    },
    /// 3D only: a cone with flat ends, or with equal radii a cylinder.
    Cone {
        /// The centres of its ends.
        ends: [D::Vector; 2],
        /// At each of them; one may be 0.
        radius: [f32; 2],
    },
}

impl<D: Dimension> Region<D> {
    pub(super) fn cast(&self) -> Region<AnyDim> {
        let one = cast_vector::<D, AnyDim>;
        let all = |points: &Vec<D::Vector>| points.iter().copied().map(one).collect();
        match self {
            Self::Block { min, max } => Region::Block { min: one(*min), max: one(*max) },
            Self::Ball { center, radius } => Region::Ball { center: one(*center), radius: *radius },
            Self::Cone { ends, radius } => Region::Cone { ends: ends.map(one), radius: *radius },
            Self::Outline { rings } => Region::Outline { rings: rings.iter().map(all).collect() },
            Self::Mesh { vertices, triangles } => {
                Region::Mesh { vertices: all(vertices), triangles: triangles.clone() }
            }
        }
    }
}

/// A region that has been checked, and can say what lies in it.
pub(super) enum Solid {
    Block { min: Vec3, max: Vec3, dimensions: usize },
    Ball { center: Vec3, radius: f32, dimensions: usize },
    Cone(Cone),
    Outline(Surface),
    Mesh(ClosedMesh),
}

impl Solid {
    pub fn new(region: &Region<AnyDim>, dimensions: usize) -> Result<Self> {
        match *region {
            Region::Block { min, max } => {
                check::corners(min, max, dimensions)?;
                Ok(Self::Block { min: Vector(min), max: Vector(max), dimensions })
            }
            Region::Ball { center, radius } => {
                Shape::<AnyDim>::Peg { center, radius }.check(dimensions)?;
                Ok(Self::Ball { center: Vector(center), radius, dimensions })
            }
            Region::Cone { ends, radius } => {
                Cone::check(ends, radius, dimensions, "ends", ["ends"; 2])?;
                Ok(Self::Cone(Cone::new(ends[0], ends[1], radius)))
            }
            Region::Outline { .. } if dimensions == 3 => {
                check::invalid("points", "make an outline in 2D only; use a mesh")
            }
            Region::Mesh { .. } if dimensions == 2 => check::invalid("mesh", "exists in 3D only; use an outline"),
            Region::Outline { ref rings } => closed_surface("points", edges(rings)?, 2).map(Self::Outline),
            Region::Mesh { ref vertices, ref triangles } => {
                Shape::<AnyDim>::Mesh { vertices: vertices.clone(), triangles: triangles.clone() }.check(3)?;
                let vertices = welded(vertices);
                let faces = triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize]));
                closed_surface("triangles", faces.collect(), 3).map(ClosedMesh::new).map(Self::Mesh)
            }
        }
    }

    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Block { min, max, .. } => Bounds { min, max },
            Self::Ball { center, radius, dimensions } => {
                let reach = Vector([radius, radius, if dimensions == 2 { 0.0 } else { radius }]);
                Bounds { min: center - reach, max: center + reach }
            }
            Self::Cone(ref cone) => cone.bounds(),
            Self::Outline(ref surface) => surface.bounds(),
            Self::Mesh(ref mesh) => mesh.bounds(),
        }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.holds(point, 0.0)
    }

    /// Whether a whole ball lies inside.
    pub fn holds(&self, point: Vec3, reach: f32) -> bool {
        match *self {
            Self::Block { min, max, dimensions } => {
                (0..dimensions).all(|axis| point[axis] - reach >= min[axis] && point[axis] + reach <= max[axis])
            }
            Self::Ball { center, radius, .. } => (point - center).length() + reach <= radius,
            Self::Cone(ref cone) => cone.touch(point - cone.base).distance <= -reach,
            Self::Outline(ref surface) => surface.encloses(point) && surface.nearest(point, reach).is_none(),
            Self::Mesh(ref mesh) => mesh.holds(point, reach),
        }
    }

    /// For a point within `reach` of a curved surface. A block gives none: lattices fit it as they are.
    pub fn nearest_on_surface(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        match *self {
            Self::Block { .. } => None,
            Self::Ball { center, radius, .. } => (point - center).direction().map(|outward| center + outward * radius),
            Self::Cone(ref cone) => {
                let touch = cone.touch(point - cone.base);
                Some(point + touch.normal * touch.distance)
            }
            Self::Outline(ref surface) => surface.nearest(point, reach),
            Self::Mesh(ref mesh) => mesh.nearest(point, reach),
        }
    }
}

fn closed_surface(field: &'static str, faces: Vec<[Vec3; 3]>, dimensions: usize) -> Result<Surface> {
    if faces.len() > limits::OBSTACLE_PIECES {
        return Err(Error::Limit { what: "sides of a region", limit: limits::OBSTACLE_PIECES });
    }
    let surface = Surface::new(faces, dimensions);
    let Bounds { min, max } = surface.bounds();
    if let Some(Vector([x, y, z])) = surface.opening() {
        check::invalid(field, format!("must form a closed surface, but there is an open edge at ({x}, {y}, {z})"))
    } else if (0..dimensions).any(|axis| max[axis] <= min[axis]) {
        check::invalid(field, "must enclose some space")
    } else {
        Ok(surface)
    }
}

fn edges(rings: &[Vec<[f32; 3]>]) -> Result<Vec<[Vec3; 3]>> {
    if rings.is_empty() {
        return check::invalid("points", "must not be empty");
    }
    let mut edges = Vec::new();
    for ring in rings {
        Shape::<AnyDim>::Polygon { points: ring.clone() }.check(2)?;
        edges.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to, to].map(Vector)));
    }
    Ok(edges)
}
