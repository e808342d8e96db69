//! Matrices in double precision, for the few sums whose rounding would add up over many substeps.

use super::{DVec3, Precise};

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
    pub fn apply(&self, Precise([x, y, z]): DVec3) -> DVec3 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn apply_transposed(&self, vector: DVec3) -> DVec3 {
        Precise(self.0.map(|column| column.dot(vector)))
    }

    /// A tensor as it is after a rotation: `R·T·Rᵀ`.
    pub fn rotated(&self, rotation: &Self) -> Self {
        Self(DVec3::AXES.map(|axis| rotation.apply(self.apply(rotation.apply_transposed(axis)))))
    }
}
