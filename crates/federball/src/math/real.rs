use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// One `f32`, or one for each SIMD lane.
///
/// Every operation here rounds the same way on every platform. Fused multiply-adds, approximate reciprocals and the
/// hardware's `min` and `max` do not, so they are left out.
pub(crate) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. It takes `self` because a SIMD value carries the proof that its instructions exist.
    fn constant(self, value: f32) -> Self;
    fn root(self) -> Self;
    fn magnitude(self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, then: Self, otherwise: Self) -> Self;

    #[inline(always)]
    fn zero(self) -> Self {
        self.constant(0.0)
    }

    #[inline(always)]
    fn positive(self) -> Self::Mask {
        self.zero().below(self)
    }

    #[inline(always)]
    fn negative(self) -> Self::Mask {
        self.below(self.zero())
    }

    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        Self::select(limit.below(self), limit, self)
    }

    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        Self::select(self.below(limit), limit, self)
    }

    /// Itself where `mask` holds, zero elsewhere.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.zero())
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline(always)]
    fn constant(self, value: f32) -> f32 {
        value
    }

    #[inline(always)]
    fn root(self) -> f32 {
        self.sqrt()
    }

    #[inline(always)]
    fn magnitude(self) -> f32 {
        self.abs()
    }

    #[inline(always)]
    fn below(self, other: f32) -> bool {
        self < other
    }

    #[inline(always)]
    fn select(mask: bool, then: f32, otherwise: f32) -> f32 {
        if mask { then } else { otherwise }
    }
}
