//! Vectors in double precision, for equations whose terms differ by more than `f32` can hold.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Precise<const D: usize>(pub [f64; D]);

impl<const D: usize> Precise<D> {
    pub const ZERO: Self = Self([0.0; D]);

    #[inline]
    pub fn of(vector: Vector<f32, D>) -> Self {
        Self(vector.0.map(f64::from))
    }

    #[inline]
    pub fn rounded(self) -> Vector<f32, D> {
        Vector(self.0.map(|part| part as f32))
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        (1..D).fold(self.0[0] * other.0[0], |sum, axis| sum + self.0[axis] * other.0[axis])
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Its part at right angles to a `unit` vector.
    #[inline]
    pub fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }
}

impl<const D: usize> Add for Precise<D> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<const D: usize> Sub for Precise<D> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl<const D: usize> Mul<f64> for Precise<D> {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(from_fn(|axis| self.0[axis] * factor))
    }
}

impl<const D: usize> AddAssign for Precise<D> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const D: usize> SubAssign for Precise<D> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const D: usize> Neg for Precise<D> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl<const D: usize> Default for Precise<D> {
    fn default() -> Self {
        Self::ZERO
    }
}

pub(crate) type DVec3 = Precise<3>;

impl DVec3 {
    pub const AXES: [Self; 3] = [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    /// With z = 0 for a vector in 2D.
    #[inline]
    pub fn lifted<const D: usize>(vector: Vector<f32, D>) -> Self {
        Self::of(vector.resize())
    }

    #[inline]
    pub fn cross(self, Self(b): Self) -> Self {
        let a = self.0;
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    /// `self × other` for two vectors of a world with `D` dimensions. No compiler may drop the products with zeros.
    #[inline(always)]
    pub fn moment<const D: usize>(self, other: Self) -> Self {
        if D == 2 { Self([0.0, 0.0, self.cross(other).0[2]]) } else { self.cross(other) }
    }

    /// The same for a spin and an arm.
    #[inline(always)]
    pub fn turning<const D: usize>(self, arm: Self) -> Self {
        if D == 2 { Self([-self.0[2] * arm.0[1], self.0[2] * arm.0[0], 0.0]) } else { self.cross(arm) }
    }

    /// The unit vector, or zero if there is no direction.
    pub fn unit(self) -> Self {
        if self == Self::ZERO { self } else { self * (1.0 / self.length()) }
    }
}
