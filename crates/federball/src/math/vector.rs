// Indexed loops, because closures and iterators can stop SIMD code from being inlined into its target features.
#![allow(clippy::needless_range_loop)]

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub, SubAssign};

use super::Real;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector<T, const D: usize>(pub [T; D]);

/// An axial vector. In 2D it has one component, kept in place 0; place 1 is zero.
pub(crate) type Spin<T, const D: usize> = Vector<T, D>;

/// What code outside the hot loops uses in both dimensions, with z = 0 in 2D.
pub(crate) type Vec3 = Vector<f32, 3>;

impl<T: Real, const D: usize> Vector<T, D> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> T {
        self.dot(self).root()
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Spin<T, D> {
        let (a, b) = (self.0, other.0);
        let mut product = [a[0].zero(); D];
        if D == 2 {
            product[0] = a[0] * b[1] - a[1] * b[0];
        } else {
            for axis in 0..D {
                let (next, last) = ((axis + 1) % D, (axis + 2) % D);
                product[axis] = a[next] * b[last] - a[last] * b[next];
            }
        }
        Self(product)
    }

    /// The velocity that this spin gives to the tip of `arm`.
    #[inline(always)]
    pub fn turning(self, arm: Self) -> Self {
        if D == 3 {
            return self.cross(arm);
        }
        let mut velocity = arm;
        velocity.0[0] = -(self.0[0] * arm.0[1]);
        velocity.0[1] = self.0[0] * arm.0[0];
        velocity
    }

    /// The part at right angles to a unit vector.
    #[inline(always)]
    pub fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    /// A vector from the first numbers of a row.
    #[inline(always)]
    pub fn from_row(row: [T; 4]) -> Self {
        let mut vector = [row[0]; D];
        vector.copy_from_slice(&row[..D]);
        Self(vector)
    }

    /// A row that begins with this vector and ends with `last`.
    #[inline(always)]
    pub fn to_row(self, last: T) -> [T; 4] {
        [self.0[0], self.0[1], if D == 3 { self.0[D - 1] } else { last.zero() }, last]
    }

    /// Itself where `mask` holds, zero elsewhere.
    #[inline(always)]
    pub fn only(self, mask: T::Mask) -> Self {
        Self::select(mask, self, Self([self.0[0].zero(); D]))
    }

    /// [`limited`](Self::limited) for a spin, which in 2D needs no root.
    #[inline(always)]
    pub fn limited_spin(mut self, limit: T) -> Self {
        if D == 3 {
            return self.limited(limit);
        }
        self.0[0] = self.0[0].at_most(limit).at_least(-limit);
        self.0[1] = limit.zero();
        self
    }

    /// Shortened to `limit` if it is longer.
    #[inline(always)]
    pub fn limited(self, limit: T) -> Self {
        let length = self.length();
        self * T::select(limit.below(length), limit / length, limit.constant(1.0))
    }

    #[inline(always)]
    pub fn select(mask: T::Mask, mut then: Self, otherwise: Self) -> Self {
        for axis in 0..D {
            then.0[axis] = T::select(mask, then.0[axis], otherwise.0[axis]);
        }
        then
    }
}

impl<const D: usize> Vector<f32, D> {
    pub const ZERO: Self = Self([0.0; D]);

    pub fn axis(axis: usize) -> Self {
        let mut unit = Self::ZERO;
        unit.0[axis] = 1.0;
        unit
    }

    /// The unit vector, unless there is no direction. Safe for lengths whose square would leave the range of `f32`.
    #[inline]
    pub fn direction(self) -> Option<Self> {
        let largest = self.0.iter().fold(0.0f32, |largest, part| largest.max(part.abs()));
        let scaled = Self(self.0.map(|part| part / largest));
        (largest > 0.0).then(|| scaled * (1.0 / scaled.length()))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis].at_most(other.0[axis])))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis].at_least(other.0[axis])))
    }

    /// The same vector with components dropped or zeros added.
    #[inline(always)]
    pub fn resize<const E: usize>(self) -> Vector<f32, E> {
        let mut resized = [0.0; E];
        resized[..D.min(E)].copy_from_slice(&self.0[..D.min(E)]);
        Vector(resized)
    }

    /// A spin from its three components.
    #[inline(always)]
    pub fn from_axial(axial: Vec3) -> Spin<f32, D> {
        if D == 2 { Vector([axial[2], 0.0]).resize() } else { axial.resize() }
    }

    /// A spin's three components.
    #[inline(always)]
    pub fn axial(self) -> Vec3 {
        if D == 2 { Vector([0.0, 0.0, self[0]]) } else { self.resize() }
    }
}

impl<const D: usize> Default for Vector<f32, D> {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! componentwise {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl<T: Real, const D: usize> $operator for Vector<T, D> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for axis in 0..D {
                    self.0[axis] = self.0[axis].$method(other.0[axis]);
                }
                self
            }
        }

        impl<T: Real, const D: usize> $assign for Vector<T, D> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

componentwise!(Add add, AddAssign add_assign);
componentwise!(Sub sub, SubAssign sub_assign);

impl<T: Real, const D: usize> Mul<T> for Vector<T, D> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, factor: T) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] * factor;
        }
        self
    }
}

impl<T: Real, const D: usize> Neg for Vector<T, D> {
    type Output = Self;

    #[inline(always)]
    fn neg(mut self) -> Self {
        for axis in 0..D {
            self.0[axis] = -self.0[axis];
        }
        self
    }
}

impl<T, const D: usize> Index<usize> for Vector<T, D> {
    type Output = T;

    #[inline(always)]
    fn index(&self, axis: usize) -> &T {
        &self.0[axis]
    }
}

impl<T, const D: usize> IndexMut<usize> for Vector<T, D> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut T {
        &mut self.0[axis]
    }
}
