//! Vectors and matrices in double precision, for the few sums whose rounding would add up over many substeps.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use super::{Vec3, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DVec3(pub [f64; 3]);

impl DVec3 {
    pub const ZERO: Self = Self([0.0; 3]);
    pub const AXES: [Self; 3] = [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    #[inline(always)]
    pub fn of<const D: usize>(vector: Vector<f32, D>) -> Self {
        Self(vector.resize().0.map(f64::from))
    }

    #[inline(always)]
    pub fn single(self) -> Vec3 {
        Vector(self.0.map(|part| part as f32))
    }

    #[inline(always)]
    pub fn dot(self, Self(b): Self) -> f64 {
        self.0[0] * b[0] + self.0[1] * b[1] + self.0[2] * b[2]
    }

    #[inline(always)]
    pub fn cross(self, Self(b): Self) -> Self {
        let a = self.0;
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The unit vector, or zero if there is no direction.
    pub fn unit(self) -> Self {
        if self == Self::ZERO { self } else { self * (1.0 / self.length()) }
    }
}

impl Add for DVec3 {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self(b): Self) -> Self {
        Self([self.0[0] + b[0], self.0[1] + b[1], self.0[2] + b[2]])
    }
}

impl AddAssign for DVec3 {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for DVec3 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self(b): Self) -> Self {
        Self([self.0[0] - b[0], self.0[1] - b[1], self.0[2] - b[2]])
    }
}

impl Neg for DVec3 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for DVec3 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

/// By its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DMat3(pub [DVec3; 3]);

impl DMat3 {
    /// The rotation about `turn` by its length, by Rodrigues' formula.
    pub fn rotation(turn: DVec3) -> Self {
        let (sine, cosine) = libm::sincos(0.5 * turn.length());
        let half = turn.unit() * sine;
        Self(DVec3::AXES.map(|axis| {
            let twice = half.cross(axis) * 2.0;
            axis + twice * cosine + half.cross(twice)
        }))
    }

    #[inline(always)]
    pub fn apply(&self, DVec3([x, y, z]): DVec3) -> DVec3 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn apply_transposed(&self, vector: DVec3) -> DVec3 {
        DVec3(self.0.map(|column| column.dot(vector)))
    }

    /// A tensor as it is after a rotation: `R·T·Rᵀ`.
    pub fn rotated(&self, rotation: &Self) -> Self {
        Self(DVec3::AXES.map(|axis| rotation.apply(self.apply(rotation.apply_transposed(axis)))))
    }
}
