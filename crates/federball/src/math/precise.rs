//! Vectors in double precision, for equations whose terms differ by more than `f32` can hold.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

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
