use super::totals::Sum;
use crate::laws::rigid::Inertia;
use crate::laws::{spring, volume};
use crate::math::{DMat3, DVec3, Vec3, Vector};
use crate::model::ball::inertia_factor;
use crate::model::spring::Joined;
use crate::model::{Model, cast_spin, cast_vector};
use crate::{AnyDim, BallId, Body, BodyKind, Dimension};

/// A spring at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpringState {
    /// The distance of its ends now; that at rest is the [`length`](field@crate::Spring::length) of the spring.
    pub distance: f32,
    /// Its elongation over its length at rest; 0 if that is 0.
    pub strain: f32,
    /// Its elastic force in mass · length a second², positive when it pulls.
    pub force: f32,
    /// Whether it is too stiff to ring.
    pub rigid: bool,
}

/// A body at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState<D: Dimension> {
    /// The sum of the masses of its balls.
    pub mass: f32,
    /// Its centre of mass.
    pub center: D::Vector,
    /// Of its centre of mass, in lengths a second.
    pub velocity: D::Vector,
    /// That of a rigid body with the same form and angular momentum, in radians a second.
    pub angular_velocity: D::Spin,
    /// The area or volume inside its skin; 0 for a rope, a cloth or a clump. It is approximate once the skin is torn.
    pub volume: f32,
}

impl BodyState<AnyDim> {
    pub(crate) fn cast<E: Dimension>(self) -> BodyState<E> {
        let [center, velocity] = [self.center, self.velocity].map(cast_vector::<AnyDim, E>);
        let angular_velocity = cast_spin::<AnyDim, E>(self.angular_velocity);
        BodyState { mass: self.mass, center, velocity, angular_velocity, volume: self.volume }
    }
}

impl Model {
    pub fn spring_state(&self, joined: &Joined) -> SpringState {
        let distance = self.separation(joined.spring.balls.map(|ball| self.index_of(ball))).length();
        let rest = joined.rest_length(self.time);
        let force =
            joined.rigid.map_or_else(|| spring::tension(&joined.spring, distance - rest), |rigid| rigid.tension);
        SpringState {
            distance,
            strain: if rest > 0.0 { distance / rest - 1.0 } else { 0.0 },
            force,
            rigid: joined.rigid.is_some(),
        }
    }

    fn enclosed(&self, body: &Body, place: impl Fn(BallId) -> Vec3) -> f32 {
        if matches!(body.kind, BodyKind::Rope | BodyKind::Cloth) {
            return 0.0;
        }
        let middle =
            body.balls.iter().fold(Vec3::ZERO, |sum, &ball| sum + place(ball)) * (1.0 / body.balls.len() as f32);
        body.skin.iter().map(|face| volume::simplex(face.map(|ball| place(ball) - middle), self.dimensions).0).sum()
    }

    pub fn volume(&self, body: &Body) -> f32 {
        self.enclosed(body, |ball| self.position_of(ball))
    }

    pub fn rest_volume(&self, body: &Body) -> f32 {
        self.enclosed(body, |ball| self.balls.table.items[self.index_of(ball)].rest)
    }

    /// The inverse inertia and the angular momentum about a point that moves, with those that each ball has of its own.
    fn rigid_moments(&self, body: &Body, center: Vec3, velocity: Vec3) -> (DMat3, DVec3) {
        let (balls, mut inertia, mut momentum) = (&self.balls, Inertia::default(), DVec3::ZERO);
        for index in body.balls.iter().map(|&ball| self.index_of(ball)) {
            let (mass, radius) = (f64::from(balls.masses[index]), f64::from(balls.radii[index]));
            let own = mass * f64::from(inertia_factor(self.dimensions)) * radius * radius;
            let arm = DVec3::lifted(balls.positions.get(index) - center);
            inertia.add(mass, own, arm);
            momentum += arm.cross(DVec3::lifted(balls.velocities.get(index) - velocity)) * mass;
            momentum += DVec3::lifted(balls.spins.get(index)) * own;
        }
        (inertia.inverse(), momentum)
    }

    /// A lower bound of the effective mass that a rigid body has at one of its balls, in any direction.
    pub fn least_mass_at(&self, body: &Body, index: usize) -> f32 {
        let BodyState { mass, center, .. } = self.body_state(body);
        let (inverse_inertia, _) = self.rigid_moments(body, Vector(center), Vec3::ZERO);
        let arm = DVec3::lifted(self.balls.positions.get(index) - Vector(center));
        let torques = DVec3::AXES.into_iter().take(self.dimensions).map(|axis| arm.cross(axis));
        (1.0 / (1.0 / f64::from(mass) + torques.map(|it| it.dot(inverse_inertia.apply(it))).sum::<f64>())) as f32
    }

    pub fn body_state(&self, body: &Body) -> BodyState<AnyDim> {
        let balls = &self.balls;
        let members = || {
            let indices = body.balls.iter().map(|&ball| self.index_of(ball));
            indices.map(|index| (balls.masses[index], balls.positions.get(index), balls.velocities.get(index)))
        };
        let (mut mass, [mut moment, mut momentum, mut turning]) = (0.0, [Sum::default(); 3]);
        for (weight, position, velocity) in members() {
            mass += f64::from(weight);
            moment.add(position, weight);
            momentum.add(velocity, weight);
        }
        let (center, mean_velocity, mut spread) = (moment.over(mass), momentum.over(mass), [Sum::default(); 3]);
        for (weight, position, velocity) in members() {
            let arm = position - center;
            turning.add(arm.cross(velocity - mean_velocity), weight);
            spread.iter_mut().zip(arm.0).for_each(|(row, part)| row.add(arm * part, weight));
        }
        let spread = spread.map(|row| row.over(mass));
        let trace = spread[0][0] + spread[1][1] + spread[2][2];
        let inertia = [0, 1, 2].map(|axis| Vec3::axis(axis) * trace - spread[axis]);
        let angular_velocity = if body.rigid {
            let (inverse_inertia, momentum) = self.rigid_moments(body, center, mean_velocity);
            inverse_inertia.apply(momentum).rounded().0
        } else {
            divide(turning.over(mass), inertia).0
        };
        BodyState {
            mass: mass as f32,
            center: center.0,
            velocity: mean_velocity.0,
            angular_velocity,
            volume: self.volume(body),
        }
    }
}

/// Solves `inertia · ω = momentum` by Cramer's rule. A little is added to the diagonal for the sake of straight ropes.
fn divide(momentum: Vec3, inertia: [Vec3; 3]) -> Vec3 {
    let trace = inertia[0][0] + inertia[1][1] + inertia[2][2];
    if trace <= 0.0 {
        return Vec3::ZERO;
    }
    let [a, b, c] = [0, 1, 2].map(|axis| inertia[axis] * (1.0 / trace) + Vec3::axis(axis) * 1e-5);
    Vector([b.cross(c), c.cross(a), a.cross(b)].map(|row| row.dot(momentum) / trace)) * (1.0 / a.dot(b.cross(c)))
}
