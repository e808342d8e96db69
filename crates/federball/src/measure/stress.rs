//! The stress in each ball (Love 1927, Weber 1966): `σ·V = m·u⊗u − Σ f⊗a`, over the forces `f` that act at an arm `a`
//! from its centre. Compression is positive. `σ·V` is called a *moment*; summed over a periodic box it is the virial.

use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::model::ball::ball_volume;
use crate::{AnyDim, BallId, Collider, Contact};

/// A symmetric tensor: xx, yy, zz, xy, xz and yz.
pub(crate) type Moment = Vector<f32, 6>;

/// The symmetric part of `a⊗b`.
#[inline]
pub(crate) fn moment(a: Vec3, b: Vec3) -> Moment {
    Vector([[0, 0], [1, 1], [2, 2], [0, 1], [0, 2], [1, 2]].map(|[i, j]| 0.5 * (a[i] * b[j] + a[j] * b[i])))
}

pub(super) fn matrix(Vector([xx, yy, zz, xy, xz, yz]): Moment) -> [[f32; 3]; 3] {
    [[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]]
}

impl Model {
    /// Of each ball, from what acts on its surface.
    pub fn surface_moments(&self, contacts: &[Contact<AnyDim>], impacts: &[(BallId, Moment)]) -> Vec<Moment> {
        let mut moments = vec![Moment::ZERO; self.balls.len()];
        for contact in contacts {
            let other = if let Collider::Ball(other) = contact.other { Some((other, 1.0)) } else { None };
            for (ball, sign) in other.into_iter().chain([(contact.ball, -1.0)]) {
                let index = self.index_of(ball);
                let arm = self.shortest(Vector(contact.point) - self.balls.positions.get(index));
                moments[index] += moment(Vector(contact.force) * sign, arm);
            }
        }
        for &(ball, moment) in impacts {
            self.balls.table.find(ball).into_iter().for_each(|index| moments[index] += moment);
        }
        moments
    }

    /// Of each spring: its ends, the way from the first to the second, and the moment of its tension.
    pub(super) fn spring_moments(&self) -> impl Iterator<Item = ([usize; 2], Vec3, Moment)> {
        self.springs.items.iter().map(|joined| {
            let ends = joined.spring.balls.map(|ball| self.index_of(ball));
            let way = self.shortest(self.balls.positions.get(ends[1]) - self.balls.positions.get(ends[0]));
            (ends, way, moment(way.direction().unwrap_or_default() * -self.spring_state(joined).force, way))
        })
    }

    /// A ball's velocity less that of the shear where it is.
    pub fn unsheared(&self, index: usize) -> Vec3 {
        self.balls.velocities.get(index) - self.flow_at(self.balls.positions.get(index))
    }

    /// The mean of that over the free balls of a periodic box. Elsewhere the walls say what rest is.
    pub fn drift(&self) -> Vec3 {
        if self.periodic.is_none() {
            return Vec3::ZERO;
        }
        let masses = &self.balls.masses;
        let free = || (0..masses.len()).filter(|&index| !self.balls.table.items[index].pinned);
        let weighted =
            |axis: usize| free().map(|index| f64::from(masses[index] * self.unsheared(index)[axis])).sum::<f64>();
        let mass: f64 = free().map(|index| f64::from(masses[index])).sum();
        Vector([0, 1, 2].map(|axis| (weighted(axis) / mass) as f32))
    }

    /// From the [`surface_moments`](Self::surface_moments).
    pub fn stresses(&self, mut moments: Vec<Moment>) -> Vec<[[f32; 3]; 3]> {
        for (ends, _, moment) in self.spring_moments() {
            ends.into_iter().for_each(|index| moments[index] += moment * 0.5);
        }
        let (balls, drift) = (&self.balls, self.drift());
        let stress = |(index, own): (usize, Moment)| {
            let velocity = if balls.table.items[index].pinned { Vec3::ZERO } else { self.unsheared(index) - drift };
            let volume = ball_volume(balls.radii[index], self.dimensions);
            let all = own + moment(velocity * balls.masses[index], velocity);
            matrix(if volume > 0.0 { all * (1.0 / volume) } else { Moment::ZERO })
        };
        moments.into_iter().enumerate().map(stress).collect()
    }
}
