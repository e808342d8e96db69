//! Vectors and rotations, written once for single numbers and for SIMD lanes.

mod double;
pub(crate) mod lanes;
mod nearest;
mod placings;
mod precise;
mod random;
mod real;
mod rotation;
mod sparse;
mod spatial_index;
mod tree;
mod union_find;
mod vector;

pub(crate) use double::DMat3;
pub(crate) use nearest::{nearest_on_segment, nearest_on_segments, nearest_on_triangle, segment_distance};
pub(crate) use placings::Placings;
pub(crate) use precise::{DVec3, Precise};
pub(crate) use random::Random;
pub(crate) use real::Real;
pub(crate) use rotation::Rotation;
pub(crate) use sparse::{Coupling, Factors, Pattern};
pub(crate) use spatial_index::{Boxes, SpatialIndex};
pub(crate) use tree::{Bounds, ROUNDING, Tree};
pub(crate) use union_find::UnionFind;
pub(crate) use vector::{Spin, Vec3, Vector};
