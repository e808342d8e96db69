//! What the coarse damping and the contacts tell each other, for each body.

use crate::math::lanes::Row;
use crate::math::{Real, Vector};

/// Sums over a body's steady contacts, in impulses.
#[derive(Clone, Copy)]
pub(in crate::solver) struct LoadSums<T, const D: usize> {
    /// The net impulse.
    pub force: Vector<T, D>,
    /// Its share of the contacts' power.
    pub power: T,
    /// `Σ m·vₙ²`, over all its loaded contacts with free balls.
    pub agitation: T,
    /// The diagonal of `σ = Σ λ·n⊗n·d/2`, over contacts with free balls at the distance `d`.
    pub pressure: Vector<T, D>,
    /// The rest of it: `xy`, and in 3D `yz` and `zx`.
    pub shear: Vector<T, D>,
}

pub(in crate::solver) type LoadRows<const D: usize> = [Row; D];

impl<T: Real, const D: usize> LoadSums<T, D> {
    /// Of one contact between two free balls. `moment` is `λ·d/2`.
    #[inline(always)]
    pub fn stress(normal: Vector<T, D>, moment: T) -> [Vector<T, D>; 2] {
        let (mut pressure, mut shear) = (normal * moment, normal * moment);
        for axis in 0..D {
            pressure[axis] = pressure[axis] * normal[axis];
            shear[axis] = shear[axis] * normal[(axis + 1) % D];
        }
        [pressure, shear]
    }

    #[inline(always)]
    pub fn from_rows(rows: [[T; 4]; D]) -> Self {
        let shear = if D == 2 { [rows[1][3]; 4] } else { rows[D - 1] };
        Self {
            force: Vector::from_row(rows[0]),
            power: rows[0][3],
            agitation: if D == 2 { rows[0][2] } else { rows[D - 1][3] },
            pressure: Vector::from_row(rows[1]),
            shear: Vector::from_row(shear),
        }
    }

    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; D] {
        let mut rows = [self.shear.to_row(self.agitation); D];
        rows[0] = self.force.to_row(self.power);
        rows[1] = self.pressure.to_row(self.shear[0]);
        if D == 2 {
            rows[0][2] = self.agitation;
        }
        rows
    }

    /// The squared length of the stress's row along an axis.
    #[inline(always)]
    pub fn traction_squared(&self, axis: usize) -> T {
        let squared = self.pressure[axis] * self.pressure[axis] + self.shear[axis] * self.shear[axis];
        if D == 2 { squared } else { squared + self.shear[(axis + 2) % D] * self.shear[(axis + 2) % D] }
    }
}

/// What is to be done to a body's contacts. Between two free balls the mean of both counts.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Correction<T> {
    /// The share of its own impulse that a steady contact applies once more.
    pub extra: T,
    /// The share of its impulse that a contact loses for good.
    pub released: T,
}

impl<T: Real> Correction<T> {
    #[inline(always)]
    pub fn from_row([extra, released, ..]: [T; 4]) -> Self {
        Self { extra, released }
    }

    #[inline(always)]
    pub fn to_row(self) -> [T; 4] {
        [self.extra, self.released, self.extra.zero(), self.extra.zero()]
    }
}
