use std::fmt::Debug;

use crate::math::{Vec3, Vector};

/// The space that a [`World`](crate::World) lives in: [`Dim2`], [`Dim3`] or [`AnyDim`].
pub trait Dimension: Layout<Self::Vector, Self::Spin> + Copy + Debug + Default + PartialEq + 'static {
    /// A point, velocity or force.
    type Vector: Copy + Debug + Default + PartialEq + Send + Sync;
    /// An angular velocity or a torque, anticlockwise positive.
    type Spin: Copy + Debug + Default + PartialEq + Send + Sync;
}

/// How a dimension's vectors lie in memory. It cannot be named outside the crate, which seals [`Dimension`].
pub trait Layout<V, S> {
    const VECTOR_WIDTH: usize;
    const SPIN_WIDTH: usize;
    fn vector_to_xyz(vector: V) -> [f32; 3];
    fn vector_from_xyz(xyz: [f32; 3]) -> V;
    fn spin_to_xyz(spin: S) -> [f32; 3];
    fn spin_from_xyz(xyz: [f32; 3]) -> S;
    fn vectors(numbers: &[f32]) -> &[V];
    fn spins(numbers: &[f32]) -> &[S];
}

/// The plane: vectors are `[f32; 2]` and a spin is an `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dim2;

/// Space: vectors and spins are `[f32; 3]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dim3;

/// Either, chosen at run time. Vectors and spins are `[f32; 3]`; in 2D a vector's z and a spin's x and y are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnyDim;

impl Dimension for Dim2 {
    type Vector = [f32; 2];
    type Spin = f32;
}

impl Layout<[f32; 2], f32> for Dim2 {
    const VECTOR_WIDTH: usize = 2;
    const SPIN_WIDTH: usize = 1;

    fn vector_to_xyz([x, y]: [f32; 2]) -> [f32; 3] {
        [x, y, 0.0]
    }

    fn vector_from_xyz([x, y, _]: [f32; 3]) -> [f32; 2] {
        [x, y]
    }

    fn spin_to_xyz(spin: f32) -> [f32; 3] {
        [0.0, 0.0, spin]
    }

    fn spin_from_xyz(xyz: [f32; 3]) -> f32 {
        xyz[2]
    }

    fn vectors(numbers: &[f32]) -> &[[f32; 2]] {
        numbers.as_chunks().0
    }

    fn spins(numbers: &[f32]) -> &[f32] {
        numbers
    }
}

macro_rules! three_components {
    ($($dimension:ty),*) => {$(
        impl Dimension for $dimension {
            type Vector = [f32; 3];
            type Spin = [f32; 3];
        }

        impl Layout<[f32; 3], [f32; 3]> for $dimension {
            const VECTOR_WIDTH: usize = 3;
            const SPIN_WIDTH: usize = 3;

            fn vector_to_xyz(vector: [f32; 3]) -> [f32; 3] {
                vector
            }

            fn vector_from_xyz(xyz: [f32; 3]) -> [f32; 3] {
                xyz
            }

            fn spin_to_xyz(spin: [f32; 3]) -> [f32; 3] {
                spin
            }

            fn spin_from_xyz(xyz: [f32; 3]) -> [f32; 3] {
                xyz
            }

            fn vectors(numbers: &[f32]) -> &[[f32; 3]] {
                numbers.as_chunks().0
            }

            fn spins(numbers: &[f32]) -> &[[f32; 3]] {
                numbers.as_chunks().0
            }
        }
    )*};
}

three_components!(Dim3, AnyDim);

/// A caller's vector as the engine holds it.
pub(crate) fn inward<D: Dimension>(vector: D::Vector) -> Vec3 {
    Vector(D::vector_to_xyz(vector))
}

/// The engine's vector as the caller holds it.
pub(crate) fn outward<D: Dimension>(vector: Vec3) -> D::Vector {
    D::vector_from_xyz(vector.0)
}

pub(crate) fn cast_vector<D: Dimension, E: Dimension>(vector: D::Vector) -> E::Vector {
    E::vector_from_xyz(D::vector_to_xyz(vector))
}

pub(crate) fn cast_spin<D: Dimension, E: Dimension>(spin: D::Spin) -> E::Spin {
    E::spin_from_xyz(D::spin_to_xyz(spin))
}
