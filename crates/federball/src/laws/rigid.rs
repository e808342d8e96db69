//! Rigid bodies. One of mass `M` and inertia `I` has the angular momentum `L = I·ω`, and an impulse `J` at the arm `r`
//! from its centre of mass changes its velocity by `J/M` and `L` by `r × J`.

use super::contact::{ContactImpulse, ContactPoint, Friction};
use crate::math::{DMat3, DVec3, Spin, Vec3, Vector};

/// An inertia tensor, while it is summed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inertia(DMat3);

impl Inertia {
    /// Adds a ball with its `own` moment of inertia, by the parallel axis theorem: `own + m·(r² − r⊗r)`.
    #[inline]
    pub fn add(&mut self, mass: f64, own: f64, arm: DVec3) {
        for (column, axis) in self.0.0.iter_mut().zip(DVec3::AXES) {
            *column += axis * (own + mass * arm.dot(arm)) - arm * (mass * arm.dot(axis));
        }
    }

    /// By Cramer's rule. Mass points in a row have no inertia about it, so a trace is added to the diagonal.
    pub fn inverse(self) -> DMat3 {
        let columns = self.0.0;
        let trace = self.trace();
        if trace <= 0.0 {
            return DMat3::default();
        }
        let [a, b, c] = [0, 1, 2].map(|axis| columns[axis] * (1.0 / trace) + DVec3::AXES[axis] * 1e-12);
        DMat3([b.cross(c), c.cross(a), a.cross(b)].map(|row| row * (1.0 / (trace * a.dot(b.cross(c))))))
    }

    /// Of mass points: that about z in 2D, which is `trace/2`, and in 3D between a third of the least and all of it.
    pub fn least_moment(&self, dimensions: usize) -> f64 {
        let [a, b, c] = self.0.0;
        let minors = b.cross(c).0[0] + c.cross(a).0[1] + a.cross(b).0[2];
        if dimensions == 2 { 0.5 * self.trace() } else { a.dot(b.cross(c)) / minors.max(f64::MIN_POSITIVE) }
    }

    /// The inverse for mass points, which in a row cannot turn about it. They count as in one if their least moment is
    /// below `least`. The others are then `trace/2`.
    pub fn inverse_across(self, least: f64, dimensions: usize) -> DMat3 {
        let moment = 0.5 * self.trace();
        if dimensions == 3 && self.least_moment(3) > least {
            self.inverse()
        } else if moment > 0.0 {
            DMat3(self.0.0.map(|column| column * (1.0 / (moment * moment))))
        } else {
            DMat3::default()
        }
    }

    pub fn trace(&self) -> f64 {
        (0..3).map(|axis| self.0.0[axis].0[axis]).sum()
    }
}

/// How a body that keeps its angular momentum turns in `seconds`: by the midpoint rule for Euler's equations,
/// `ω = I⁻¹·(L + R(−ω·t)·L)/2`, with `I` as it is at the start. Seen from the body, `L` then changes at right angles to
/// `ω`, which keeps the energy.
pub(crate) fn free_rotation(inverse_inertia: &DMat3, momentum: DVec3, seconds: f64, dimensions: usize) -> DMat3 {
    /// Each gains a factor of about the angle.
    const ROUNDS: usize = 3;
    let turn = |mean_momentum: DVec3| DMat3::rotation(inverse_inertia.apply(mean_momentum) * seconds);
    let rounds = if dimensions == 2 { 0 } else { ROUNDS };
    (0..rounds).fold(turn(momentum), |rotation, _| turn((momentum + rotation.apply_transposed(momentum)) * 0.5))
}

/// How the parties of a contact give way at its point: the matrix `K` in `Δv = K·J` (Mirtich 1996, "Impulse-based
/// Dynamic Simulation of Rigid Body Systems"), as far as the contact needs it.
#[derive(Clone, Copy)]
pub(crate) struct Mobility {
    /// `K·n`.
    to_normal: DVec3,
    /// `n·K·n`, the inverse of the effective mass.
    pub normal: f64,
    /// The most that `t·K·t` is for any tangent.
    tangent: f64,
}

impl Mobility {
    /// `response` is the change of the relative velocity by an impulse.
    #[inline(always)]
    pub fn of<const D: usize>(normal: Vector<f32, D>, response: impl Fn(DVec3) -> DVec3) -> Self {
        let normal = DVec3::lifted(normal);
        let aside = DVec3::AXES[if D == 2 || normal.0[2].abs() < 0.5 { 2 } else { 0 }].turning::<D>(normal);
        let first = if D == 2 { aside } else { aside.unit() };
        let (to_normal, to_first) = (response(normal), response(first));
        let mut tangent = first.dot(to_first);
        if D == 3 {
            let second = normal.cross(first);
            let (other, mixed) = (second.dot(response(second)), second.dot(to_first));
            tangent = 0.5 * (tangent + other) + (0.25 * (tangent - other) * (tangent - other) + mixed * mixed).sqrt();
        }
        Self { to_normal, normal: normal.dot(to_normal), tangent }
    }
}

/// What the law of contacts needs to know of two parties that are not both lone balls.
#[derive(Clone, Copy)]
pub(crate) struct RigidContact<const D: usize> {
    pub point: ContactPoint<f32, D>,
    /// The mass that the impulses are given per, which need not be the effective one.
    pub mass: f32,
    pub friction: f32,
    /// The sum of the balls' rim speeds.
    pub rims: Spin<f32, D>,
    pub impact_cooldown: f32,
}

impl<const D: usize> RigidContact<D> {
    /// The mass that impulses are given per, over the effective one.
    #[inline]
    pub fn mass_ratio(&self, mobility: &Mobility) -> f32 {
        (f64::from(self.mass) * mobility.normal) as f32
    }

    /// The same law as for balls, per effective mass. Friction also sees the slip that the normal impulse causes.
    #[inline(always)]
    pub fn solve(
        &self,
        last: &ContactImpulse<f32, D>,
        mobility: &Mobility,
        closing_gap: f32,
        h: f32,
    ) -> ContactImpulse<f32, D> {
        let ratio = self.mass_ratio(mobility);
        if !ratio.is_normal() {
            return *last;
        }
        let (mut last, mut point) = (*last, self.point);
        last.scale(ratio);
        let normal = point.solve_normal(&last, closing_gap, h);
        let coupling: Vec3 = (mobility.to_normal * (1.0 / mobility.normal)).rounded();
        point.velocity += coupling.resize() * (normal.impulse - last.linear.dot(point.normal));
        let tangent_mass = (mobility.normal / mobility.tangent) as f32;
        let friction = Friction { coefficient: self.friction, rims: self.rims, tangent_mass };
        let mut impulse = point.solve_friction(&last, normal, self.impact_cooldown, friction);
        impulse.scale(1.0 / ratio);
        impulse
    }
}
